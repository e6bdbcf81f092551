<!-- The child of purchase.xml: asks for a price and waits for it. -->
<workflow-process>
  <name>Quote</name>
  <wdos>
    <wdo>
      <wdo-name>Quote</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>quantity</attribute-name>
          <type>UINT32</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>price</attribute-name>
          <type>UINT32</type>
          <initial-value>0</initial-value>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="ask">
      <bpo-mapping method-name="ask">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="UINT32"><wdo-attribute wdo-name="Quote" name="quantity"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <event-wait-activity id="answer">
      <event-wait>
        <events>
          <event event-class="SUPPLIER" event-type="QUOTED">
            <event-field name="price"><wdo-attribute wdo-name="Quote" name="price"/></event-field>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="ask"/>
    <transition id="2" from-activity-idref="ask" to-activity-idref="answer"/>
    <transition id="3" from-activity-idref="answer" to-activity-idref="end"/>
  </transitions>
</workflow-process>
