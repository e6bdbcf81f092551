<workflow-process>
  <name>Order</name>
  <wdos>
    <wdo>
      <wdo-name>Order</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>total</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <subflow-activity id="pay">
      <subflow workflow-process="Payment" synchronous="true"/>
      <input-mappings>
        <mapping>
          <source-attribute wdo-name="Order" name="total"/>
          <target-attribute wdo-name="Payment" name="amount"/>
        </mapping>
      </input-mappings>
    </subflow-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="pay"/>
    <transition id="2" from-activity-idref="pay" to-activity-idref="end"/>
  </transitions>
</workflow-process>
