<!-- Each timer is alone or ends the whole block, so `run` fires one at most. -->
<workflow-process>
  <name>OneTimer</name>
  <activities>
    <start-process-activity id="start"/>
    <route-activity id="race">
      <join type="xor"/>
      <split type="and">
        <transition-id idref="race-first"/>
        <transition-id idref="race-second"/>
      </split>
    </route-activity>
    <event-wait-activity id="first">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>500</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="second">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>500</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="pause">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>1000</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
  </activities>
  <transitions>
    <transition id="start-race" from-activity-idref="start" to-activity-idref="race"/>
    <transition id="race-first" from-activity-idref="race" to-activity-idref="first"/>
    <transition id="race-second" from-activity-idref="race" to-activity-idref="second"/>
    <transition id="first-pause" from-activity-idref="first" to-activity-idref="pause" cancel-block="true"/>
    <transition id="second-race" from-activity-idref="second" to-activity-idref="race" cancel-block="true"/>
    <transition id="pause-race" from-activity-idref="pause" to-activity-idref="race"/>
  </transitions>
</workflow-process>
