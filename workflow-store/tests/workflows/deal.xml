<!-- Two branches call the same method, each after an event of its own. -->
<workflow-process process-version="1">
  <name>Deal</name>
  <wdos>
    <wdo>
      <wdo-name>Deal</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>buyer</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>seller</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start">
      <split type="and">
        <transition-id idref="start-greet"/>
        <transition-id idref="start-sell"/>
      </split>
    </start-process-activity>
    <automatic-activity id="greet">
      <bpo-mapping method-name="greet"/>
    </automatic-activity>
    <event-wait-activity id="buy">
      <event-wait>
        <events>
          <event event-class="DEAL" event-type="SIGNED">
            <event-match-attribute wdo-name="Deal" name="buyer"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="billBuyer">
      <bpo-mapping method-name="bill">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Deal" name="buyer"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <event-wait-activity id="sell">
      <event-wait>
        <events>
          <event event-class="DEAL" event-type="SIGNED">
            <event-match-attribute wdo-name="Deal" name="seller"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="billSeller">
      <bpo-mapping method-name="bill">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Deal" name="seller"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end">
      <join type="and"/>
    </end-process-activity>
  </activities>
  <transitions>
    <transition id="start-greet" from-activity-idref="start" to-activity-idref="greet"/>
    <transition id="greet-buy" from-activity-idref="greet" to-activity-idref="buy"/>
    <transition id="buy-billBuyer" from-activity-idref="buy" to-activity-idref="billBuyer"/>
    <transition id="billBuyer-end" from-activity-idref="billBuyer" to-activity-idref="end"/>
    <transition id="start-sell" from-activity-idref="start" to-activity-idref="sell"/>
    <transition id="sell-billSeller" from-activity-idref="sell" to-activity-idref="billSeller"/>
    <transition id="billSeller-end" from-activity-idref="billSeller" to-activity-idref="end"/>
  </transitions>
</workflow-process>
