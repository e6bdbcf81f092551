<!-- `limit` is open as long as its block is, and none of the other timers. -->
<workflow-process>
  <name>TimeLimit</name>
  <activities>
    <start-process-activity id="start"/>
    <route-activity id="race">
      <join type="xor"/>
      <split type="and">
        <transition-id idref="race-limit"/>
        <transition-id idref="race-inner"/>
        <transition-id idref="race-poll"/>
      </split>
    </route-activity>
    <event-wait-activity id="limit">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>5000</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="poll">
      <join type="xor"/>
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>1000</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="sample"><bpo-mapping method-name="sample"/></automatic-activity>
    <route-activity id="inner">
      <split type="and">
        <transition-id idref="inner-nested"/>
        <transition-id idref="inner-stop"/>
      </split>
    </route-activity>
    <event-wait-activity id="nested">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>500</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="stop">
      <event-wait>
        <events>
          <event event-class="GO" event-type="ON"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <route-activity id="inner-join"><join type="and"/></route-activity>
    <route-activity id="both">
      <split type="and">
        <transition-id idref="both-pause"/>
        <transition-id idref="both-work"/>
      </split>
    </route-activity>
    <event-wait-activity id="pause">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>500</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="work">
      <event-wait>
        <events>
          <event event-class="GO" event-type="ON"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <route-activity id="join"><join type="and"/></route-activity>
  </activities>
  <transitions>
    <transition id="start-race" from-activity-idref="start" to-activity-idref="race"/>
    <transition id="race-limit" from-activity-idref="race" to-activity-idref="limit"/>
    <transition id="race-inner" from-activity-idref="race" to-activity-idref="inner"/>
    <transition id="race-poll" from-activity-idref="race" to-activity-idref="poll"/>
    <transition id="limit-both" from-activity-idref="limit" to-activity-idref="both" cancel-block="true"/>
    <transition id="poll-sample" from-activity-idref="poll" to-activity-idref="sample"/>
    <transition id="sample-poll" from-activity-idref="sample" to-activity-idref="poll"/>
    <transition id="inner-nested" from-activity-idref="inner" to-activity-idref="nested"/>
    <transition id="inner-stop" from-activity-idref="inner" to-activity-idref="stop"/>
    <transition id="nested-inner-join" from-activity-idref="nested" to-activity-idref="inner-join"/>
    <transition id="stop-inner-join" from-activity-idref="stop" to-activity-idref="inner-join"/>
    <transition id="inner-join-both" from-activity-idref="inner-join" to-activity-idref="both" cancel-block="true"/>
    <transition id="both-pause" from-activity-idref="both" to-activity-idref="pause"/>
    <transition id="both-work" from-activity-idref="both" to-activity-idref="work"/>
    <transition id="pause-join" from-activity-idref="pause" to-activity-idref="join"/>
    <transition id="work-join" from-activity-idref="work" to-activity-idref="join"/>
    <transition id="join-race" from-activity-idref="join" to-activity-idref="race"/>
  </transitions>
</workflow-process>
