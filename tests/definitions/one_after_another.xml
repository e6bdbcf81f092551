<!-- Runs two kinds of child in one lane. -->
<workflow-process>
  <name>OneAfterAnother</name>
  <activities>
    <start-process-activity id="start"/>
    <subflow-activity id="order"><subflow workflow-process="注文" synchronous="true"/></subflow-activity>
    <subflow-activity id="charge"><subflow workflow-process="Charger" synchronous="true"/></subflow-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-order" from-activity-idref="start" to-activity-idref="order"/>
    <transition id="order-charge" from-activity-idref="order" to-activity-idref="charge"/>
    <transition id="charge-end" from-activity-idref="charge" to-activity-idref="end"/>
  </transitions>
</workflow-process>
