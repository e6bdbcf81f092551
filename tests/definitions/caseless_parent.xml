<!-- The parent of caseless.xml. -->
<workflow-process>
  <name>Parent</name>
  <activities>
    <start-process-activity id="start"/>
    <subflow-activity id="child"><subflow workflow-process="注文" synchronous="true"/></subflow-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-child" from-activity-idref="start" to-activity-idref="child"/>
    <transition id="child-end" from-activity-idref="child" to-activity-idref="end"/>
  </transitions>
</workflow-process>
