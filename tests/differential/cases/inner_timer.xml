<!-- Each timer ends a block, but `first` leaves `limit` to fire in the same `run`. -->
<workflow-process>
  <name>InnerTimer</name>
  <activities>
    <start-process-activity id="start"/>
    <route-activity id="race">
      <join type="xor"/>
      <split type="and">
        <transition-id idref="race-inner"/>
        <transition-id idref="race-limit"/>
      </split>
    </route-activity>
    <route-activity id="inner">
      <split type="and">
        <transition-id idref="inner-first"/>
        <transition-id idref="inner-work"/>
      </split>
    </route-activity>
    <event-wait-activity id="first">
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
    <event-wait-activity id="rest">
      <join type="xor"/>
      <event-wait>
        <events>
          <event event-class="GO" event-type="ON"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="limit">
      <event-wait>
        <deadline complete-activity="true"><duration><milliseconds>501</milliseconds></duration></deadline>
      </event-wait>
    </event-wait-activity>
  </activities>
  <transitions>
    <transition id="start-race" from-activity-idref="start" to-activity-idref="race"/>
    <transition id="race-inner" from-activity-idref="race" to-activity-idref="inner"/>
    <transition id="race-limit" from-activity-idref="race" to-activity-idref="limit"/>
    <transition id="inner-first" from-activity-idref="inner" to-activity-idref="first"/>
    <transition id="inner-work" from-activity-idref="inner" to-activity-idref="work"/>
    <transition id="first-rest" from-activity-idref="first" to-activity-idref="rest" cancel-block="true"/>
    <transition id="work-rest" from-activity-idref="work" to-activity-idref="rest" cancel-block="true"/>
    <transition id="rest-race" from-activity-idref="rest" to-activity-idref="race" cancel-block="true"/>
    <transition id="limit-race" from-activity-idref="limit" to-activity-idref="race" cancel-block="true"/>
  </transitions>
</workflow-process>
