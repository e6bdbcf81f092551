<!-- One wait, three ordered conditions and a default, one call. -->
<workflow-process>
  <name>Choice</name>
  <wdos>
    <wdo>
      <wdo-name>Reading</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>value</attribute-name>
          <type>UINT32</type>
          <initial-value>0</initial-value>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="read">
      <split type="xor">
        <transition-id idref="2"/>
        <transition-id idref="4"/>
        <transition-id idref="6"/>
        <transition-id idref="8"/>
      </split>
      <event-wait>
        <events>
          <event event-class="SENSOR" event-type="READ">
            <event-field name="value"><wdo-attribute wdo-name="Reading" name="value"/></event-field>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="low"><bpo-mapping method-name="low"/></automatic-activity>
    <automatic-activity id="medium"><bpo-mapping method-name="medium"/></automatic-activity>
    <automatic-activity id="high"><bpo-mapping method-name="high"/></automatic-activity>
    <automatic-activity id="extreme"><bpo-mapping method-name="extreme"/></automatic-activity>
    <end-process-activity id="end"><join type="xor"/></end-process-activity>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="read"/>
    <transition id="2" from-activity-idref="read" to-activity-idref="low">
      <condition><expression data-item-lhs="Reading.value" operation="&lt;" data-item-rhs="250"/></condition>
    </transition>
    <transition id="3" from-activity-idref="low" to-activity-idref="end"/>
    <transition id="4" from-activity-idref="read" to-activity-idref="medium">
      <condition><expression data-item-lhs="Reading.value" operation="&lt;" data-item-rhs="500"/></condition>
    </transition>
    <transition id="5" from-activity-idref="medium" to-activity-idref="end"/>
    <transition id="6" from-activity-idref="read" to-activity-idref="high">
      <condition><expression data-item-lhs="Reading.value" operation="&lt;" data-item-rhs="750"/></condition>
    </transition>
    <transition id="7" from-activity-idref="high" to-activity-idref="end"/>
    <transition id="8" from-activity-idref="read" to-activity-idref="extreme"/>
    <transition id="9" from-activity-idref="extreme" to-activity-idref="end"/>
  </transitions>
</workflow-process>
