<!-- Four parallel waits with a call each, and one call at the join. -->
<workflow-process>
  <name>Fork</name>
  <activities>
    <start-process-activity id="start">
      <split type="and">
        <transition-id idref="1"/>
        <transition-id idref="4"/>
        <transition-id idref="7"/>
        <transition-id idref="10"/>
      </split>
    </start-process-activity>
    <event-wait-activity id="await-north">
      <event-wait><events><event event-class="GATE" event-type="NORTH"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="north"><bpo-mapping method-name="north"/></automatic-activity>
    <event-wait-activity id="await-east">
      <event-wait><events><event event-class="GATE" event-type="EAST"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="east"><bpo-mapping method-name="east"/></automatic-activity>
    <event-wait-activity id="await-south">
      <event-wait><events><event event-class="GATE" event-type="SOUTH"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="south"><bpo-mapping method-name="south"/></automatic-activity>
    <event-wait-activity id="await-west">
      <event-wait><events><event event-class="GATE" event-type="WEST"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="west"><bpo-mapping method-name="west"/></automatic-activity>
    <automatic-activity id="joined">
      <join type="and"/>
      <bpo-mapping method-name="joined"/>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="await-north"/>
    <transition id="2" from-activity-idref="await-north" to-activity-idref="north"/>
    <transition id="3" from-activity-idref="north" to-activity-idref="joined"/>
    <transition id="4" from-activity-idref="start" to-activity-idref="await-east"/>
    <transition id="5" from-activity-idref="await-east" to-activity-idref="east"/>
    <transition id="6" from-activity-idref="east" to-activity-idref="joined"/>
    <transition id="7" from-activity-idref="start" to-activity-idref="await-south"/>
    <transition id="8" from-activity-idref="await-south" to-activity-idref="south"/>
    <transition id="9" from-activity-idref="south" to-activity-idref="joined"/>
    <transition id="10" from-activity-idref="start" to-activity-idref="await-west"/>
    <transition id="11" from-activity-idref="await-west" to-activity-idref="west"/>
    <transition id="12" from-activity-idref="west" to-activity-idref="joined"/>
    <transition id="13" from-activity-idref="joined" to-activity-idref="end"/>
  </transitions>
</workflow-process>
