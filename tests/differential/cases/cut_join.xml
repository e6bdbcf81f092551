<!-- With `async`, the calls after the join nest so deeply that the way to the join is cut. -->
<workflow-process>
  <name>CutJoin</name>
  <wdos>
    <wdo>
      <wdo-name>In</wdo-name>
      <attributes>
        <attribute><attribute-name>way</attribute-name><type>UINT8</type><initial-value>0</initial-value></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="idle">
      <join type="xor"/>
      <event-wait>
        <events>
          <event event-class="GO" event-type="START">
            <event-field name="way"><wdo-attribute wdo-name="In" name="way"/></event-field>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="fork">
      <split type="and">
        <transition-id idref="fork-left"/>
        <transition-id idref="fork-right"/>
      </split>
      <bpo-mapping method-name="fork"/>
    </automatic-activity>
    <automatic-activity id="left"><bpo-mapping method-name="left"/></automatic-activity>
    <automatic-activity id="right"><bpo-mapping method-name="right"/></automatic-activity>
    <automatic-activity id="join">
      <join type="and"/>
      <split type="xor">
        <transition-id idref="join-step0"/>
        <transition-id idref="join-idle"/>
      </split>
      <bpo-mapping method-name="join"/>
    </automatic-activity>
    <automatic-activity id="step0">
      <split type="xor">
        <transition-id idref="step0-step1"/>
        <transition-id idref="step0-idle"/>
      </split>
      <bpo-mapping method-name="step0"/>
    </automatic-activity>
    <automatic-activity id="step1">
      <split type="xor">
        <transition-id idref="step1-step2"/>
        <transition-id idref="step1-idle"/>
      </split>
      <bpo-mapping method-name="step1"/>
    </automatic-activity>
    <automatic-activity id="step2"><bpo-mapping method-name="step2"/></automatic-activity>
  </activities>
  <transitions>
    <transition id="start-idle" from-activity-idref="start" to-activity-idref="idle"/>
    <transition id="idle-fork" from-activity-idref="idle" to-activity-idref="fork"/>
    <transition id="fork-left" from-activity-idref="fork" to-activity-idref="left"/>
    <transition id="fork-right" from-activity-idref="fork" to-activity-idref="right"/>
    <transition id="left-join" from-activity-idref="left" to-activity-idref="join"/>
    <transition id="right-join" from-activity-idref="right" to-activity-idref="join"/>
    <transition id="join-step0" from-activity-idref="join" to-activity-idref="step0">
      <condition><expression data-item-lhs="In.way" operation="&gt;" data-item-rhs="0"/></condition>
    </transition>
    <transition id="join-idle" from-activity-idref="join" to-activity-idref="idle"/>
    <transition id="step0-step1" from-activity-idref="step0" to-activity-idref="step1">
      <condition><expression data-item-lhs="In.way" operation="&gt;" data-item-rhs="1"/></condition>
    </transition>
    <transition id="step0-idle" from-activity-idref="step0" to-activity-idref="idle"/>
    <transition id="step1-step2" from-activity-idref="step1" to-activity-idref="step2">
      <condition><expression data-item-lhs="In.way" operation="&gt;" data-item-rhs="2"/></condition>
    </transition>
    <transition id="step1-idle" from-activity-idref="step1" to-activity-idref="idle"/>
    <transition id="step2-idle" from-activity-idref="step2" to-activity-idref="idle"/>
  </transitions>
</workflow-process>
