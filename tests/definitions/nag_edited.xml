<!-- The reminders in the other order, and one at another time. -->
<workflow-process>
  <name>Nag</name>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="wait">
      <event-wait>
        <deadline complete-activity="true">
          <duration><seconds>60</seconds></duration>
          <reminders>
            <reminder>
              <delivery-time><seconds>5</seconds></delivery-time>
              <notification><subject><message><message-text>late</message-text></message></subject></notification>
            </reminder>
            <reminder>
              <delivery-time><seconds>50</seconds></delivery-time>
              <notification><subject><message><message-text>early</message-text></message></subject></notification>
            </reminder>
          </reminders>
        </deadline>
      </event-wait>
    </event-wait-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="wait"/>
    <transition id="2" from-activity-idref="wait" to-activity-idref="end"/>
  </transitions>
</workflow-process>
