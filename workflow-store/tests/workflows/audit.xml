<!-- Counts every payment. Its event has neither the key nor the field that it has in order.xml. -->
<workflow-process process-version="1">
  <name>Audit</name>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="idle">
      <join type="xor"/>
      <event-wait>
        <events>
          <event event-class="PAYMENT" event-type="RECEIVED"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="count">
      <bpo-mapping method-name="count"/>
    </automatic-activity>
  </activities>
  <transitions>
    <transition id="start-idle" from-activity-idref="start" to-activity-idref="idle"/>
    <transition id="idle-count" from-activity-idref="idle" to-activity-idref="count"/>
    <transition id="count-idle" from-activity-idref="count" to-activity-idref="idle"/>
  </transitions>
</workflow-process>
