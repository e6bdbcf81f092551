<!-- Runs a synchronous child, and runs it again if its price is too high. -->
<workflow-process>
  <name>Purchase</name>
  <wdos>
    <wdo>
      <wdo-name>Purchase</wdo-name>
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
    <subflow-activity id="quote">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="2"/>
        <transition-id idref="4"/>
      </split>
      <subflow workflow-process="Quote" synchronous="true"/>
      <input-mappings>
        <mapping>
          <source-attribute wdo-name="Purchase" name="quantity"/>
          <target-attribute wdo-name="Quote" name="quantity"/>
        </mapping>
      </input-mappings>
      <output-mappings>
        <mapping>
          <source-attribute wdo-name="Quote" name="price"/>
          <target-attribute wdo-name="Purchase" name="price"/>
        </mapping>
      </output-mappings>
    </subflow-activity>
    <automatic-activity id="buy">
      <bpo-mapping method-name="buy">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="UINT32"><wdo-attribute wdo-name="Purchase" name="price"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="decline"><bpo-mapping method-name="decline"/></automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="quote"/>
    <transition id="2" from-activity-idref="quote" to-activity-idref="buy">
      <condition><expression data-item-lhs="Purchase.price" operation="&lt;" data-item-rhs="500"/></condition>
    </transition>
    <transition id="3" from-activity-idref="buy" to-activity-idref="end"/>
    <transition id="4" from-activity-idref="quote" to-activity-idref="decline"/>
    <transition id="5" from-activity-idref="decline" to-activity-idref="quote"/>
  </transitions>
</workflow-process>
