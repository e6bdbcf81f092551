<workflow-process>
  <name>Payment</name>
  <wdos>
    <wdo>
      <wdo-name>Payment</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>amount</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="confirm">
      <event-wait><events><event event-class="BANK" event-type="CONFIRMED"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="book">
      <bpo-mapping method-name="book">
        <formal-parameters>
          <formal-parameter><base-type><wdo-attribute wdo-name="Payment" name="amount"/></base-type></formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="confirm"/>
    <transition id="2" from-activity-idref="confirm" to-activity-idref="book"/>
    <transition id="3" from-activity-idref="book" to-activity-idref="end"/>
  </transitions>
</workflow-process>
