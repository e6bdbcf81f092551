<!-- One wait, and then 32 calls in a row. -->
<workflow-process>
  <name>Chain</name>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="ready">
      <event-wait><events><event event-class="CHAIN" event-type="PULLED"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="link0"><bpo-mapping method-name="link0"/></automatic-activity>
    <automatic-activity id="link1"><bpo-mapping method-name="link1"/></automatic-activity>
    <automatic-activity id="link2"><bpo-mapping method-name="link2"/></automatic-activity>
    <automatic-activity id="link3"><bpo-mapping method-name="link3"/></automatic-activity>
    <automatic-activity id="link4"><bpo-mapping method-name="link4"/></automatic-activity>
    <automatic-activity id="link5"><bpo-mapping method-name="link5"/></automatic-activity>
    <automatic-activity id="link6"><bpo-mapping method-name="link6"/></automatic-activity>
    <automatic-activity id="link7"><bpo-mapping method-name="link7"/></automatic-activity>
    <automatic-activity id="link8"><bpo-mapping method-name="link8"/></automatic-activity>
    <automatic-activity id="link9"><bpo-mapping method-name="link9"/></automatic-activity>
    <automatic-activity id="link10"><bpo-mapping method-name="link10"/></automatic-activity>
    <automatic-activity id="link11"><bpo-mapping method-name="link11"/></automatic-activity>
    <automatic-activity id="link12"><bpo-mapping method-name="link12"/></automatic-activity>
    <automatic-activity id="link13"><bpo-mapping method-name="link13"/></automatic-activity>
    <automatic-activity id="link14"><bpo-mapping method-name="link14"/></automatic-activity>
    <automatic-activity id="link15"><bpo-mapping method-name="link15"/></automatic-activity>
    <automatic-activity id="link16"><bpo-mapping method-name="link16"/></automatic-activity>
    <automatic-activity id="link17"><bpo-mapping method-name="link17"/></automatic-activity>
    <automatic-activity id="link18"><bpo-mapping method-name="link18"/></automatic-activity>
    <automatic-activity id="link19"><bpo-mapping method-name="link19"/></automatic-activity>
    <automatic-activity id="link20"><bpo-mapping method-name="link20"/></automatic-activity>
    <automatic-activity id="link21"><bpo-mapping method-name="link21"/></automatic-activity>
    <automatic-activity id="link22"><bpo-mapping method-name="link22"/></automatic-activity>
    <automatic-activity id="link23"><bpo-mapping method-name="link23"/></automatic-activity>
    <automatic-activity id="link24"><bpo-mapping method-name="link24"/></automatic-activity>
    <automatic-activity id="link25"><bpo-mapping method-name="link25"/></automatic-activity>
    <automatic-activity id="link26"><bpo-mapping method-name="link26"/></automatic-activity>
    <automatic-activity id="link27"><bpo-mapping method-name="link27"/></automatic-activity>
    <automatic-activity id="link28"><bpo-mapping method-name="link28"/></automatic-activity>
    <automatic-activity id="link29"><bpo-mapping method-name="link29"/></automatic-activity>
    <automatic-activity id="link30"><bpo-mapping method-name="link30"/></automatic-activity>
    <automatic-activity id="link31"><bpo-mapping method-name="link31"/></automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="ready"/>
    <transition id="2" from-activity-idref="ready" to-activity-idref="link0"/>
    <transition id="3" from-activity-idref="link0" to-activity-idref="link1"/>
    <transition id="4" from-activity-idref="link1" to-activity-idref="link2"/>
    <transition id="5" from-activity-idref="link2" to-activity-idref="link3"/>
    <transition id="6" from-activity-idref="link3" to-activity-idref="link4"/>
    <transition id="7" from-activity-idref="link4" to-activity-idref="link5"/>
    <transition id="8" from-activity-idref="link5" to-activity-idref="link6"/>
    <transition id="9" from-activity-idref="link6" to-activity-idref="link7"/>
    <transition id="10" from-activity-idref="link7" to-activity-idref="link8"/>
    <transition id="11" from-activity-idref="link8" to-activity-idref="link9"/>
    <transition id="12" from-activity-idref="link9" to-activity-idref="link10"/>
    <transition id="13" from-activity-idref="link10" to-activity-idref="link11"/>
    <transition id="14" from-activity-idref="link11" to-activity-idref="link12"/>
    <transition id="15" from-activity-idref="link12" to-activity-idref="link13"/>
    <transition id="16" from-activity-idref="link13" to-activity-idref="link14"/>
    <transition id="17" from-activity-idref="link14" to-activity-idref="link15"/>
    <transition id="18" from-activity-idref="link15" to-activity-idref="link16"/>
    <transition id="19" from-activity-idref="link16" to-activity-idref="link17"/>
    <transition id="20" from-activity-idref="link17" to-activity-idref="link18"/>
    <transition id="21" from-activity-idref="link18" to-activity-idref="link19"/>
    <transition id="22" from-activity-idref="link19" to-activity-idref="link20"/>
    <transition id="23" from-activity-idref="link20" to-activity-idref="link21"/>
    <transition id="24" from-activity-idref="link21" to-activity-idref="link22"/>
    <transition id="25" from-activity-idref="link22" to-activity-idref="link23"/>
    <transition id="26" from-activity-idref="link23" to-activity-idref="link24"/>
    <transition id="27" from-activity-idref="link24" to-activity-idref="link25"/>
    <transition id="28" from-activity-idref="link25" to-activity-idref="link26"/>
    <transition id="29" from-activity-idref="link26" to-activity-idref="link27"/>
    <transition id="30" from-activity-idref="link27" to-activity-idref="link28"/>
    <transition id="31" from-activity-idref="link28" to-activity-idref="link29"/>
    <transition id="32" from-activity-idref="link29" to-activity-idref="link30"/>
    <transition id="33" from-activity-idref="link30" to-activity-idref="link31"/>
    <transition id="34" from-activity-idref="link31" to-activity-idref="end"/>
  </transitions>
</workflow-process>
