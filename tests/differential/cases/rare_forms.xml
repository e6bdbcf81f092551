<!-- Long waits for all events, a character compared with a string, and a blank struct with a date. -->
<workflow-process>
  <name>RareForms</name>
  <wdos>
    <wdo>
      <wdo-name>In</wdo-name>
      <attributes>
        <attribute><attribute-name>text</attribute-name><type>STRING</type><required-at-enactment>true</required-at-enactment></attribute>
        <attribute><attribute-name>day</attribute-name><type>DATE</type><required-at-enactment>true</required-at-enactment></attribute>
      </attributes>
    </wdo>
    <wdo is-list-wdo="true">
      <wdo-name>Rows</wdo-name>
      <attributes>
        <attribute><attribute-name>amount</attribute-name><type>INT32</type><required-at-enactment>true</required-at-enactment></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="all">
      <event-wait wait-on-all-events="true">
        <events>
          <event event-class="GO" event-type="A"/>
          <event event-class="GO" event-type="B"/>
          <event event-class="GO" event-type="C"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <parallel-activity id="each">
      <list-wdo-name>Rows</list-wdo-name>
      <manual-activity>
        <event-wait wait-on-all-events="true">
          <events>
            <event event-class="GO" event-type="A"/>
            <event event-class="GO" event-type="B"/>
            <event event-class="GO" event-type="D"/>
          </events>
        </event-wait>
      </manual-activity>
    </parallel-activity>
    <decision-activity id="grade">
      <split type="xor">
        <transition-id idref="grade-full"/>
        <transition-id idref="grade-blank"/>
      </split>
      <question><message><message-text>Grade?</message-text></message><free-text type="CHAR"/></question>
    </decision-activity>
    <automatic-activity id="full">
      <bpo-mapping method-name="file">
        <formal-parameters><formal-parameter><struct type="Outer">
          <field name="inner"><struct type="Inner">
            <field name="day"><base-type><wdo-attribute wdo-name="In" name="day"/></base-type></field>
            <field name="text"><base-type><wdo-attribute wdo-name="In" name="text"/></base-type></field>
          </struct></field>
        </struct></formal-parameter></formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="blank">
      <bpo-mapping method-name="file">
        <formal-parameters><formal-parameter><struct type="Outer">
          <field name="text"><base-type><wdo-attribute wdo-name="In" name="text"/></base-type></field>
        </struct></formal-parameter></formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end"><join type="xor"/></end-process-activity>
  </activities>
  <transitions>
    <transition id="start-all" from-activity-idref="start" to-activity-idref="all"/>
    <transition id="all-each" from-activity-idref="all" to-activity-idref="each"/>
    <transition id="each-grade" from-activity-idref="each" to-activity-idref="grade"/>
    <transition id="grade-full" from-activity-idref="grade" to-activity-idref="full">
      <condition><expression data-item-lhs="Context_Decision.value" operation="==" data-item-rhs="In.text"/></condition>
    </transition>
    <transition id="grade-blank" from-activity-idref="grade" to-activity-idref="blank"/>
    <transition id="full-end" from-activity-idref="full" to-activity-idref="end"/>
    <transition id="blank-end" from-activity-idref="blank" to-activity-idref="end"/>
  </transitions>
</workflow-process>
