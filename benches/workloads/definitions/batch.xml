<!-- A loop over a list, with a call and a keyed wait for each item. -->
<workflow-process>
  <name>Batch</name>
  <wdos>
    <wdo is-list-wdo="true">
      <wdo-name>Items</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>id</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <loop-begin-activity id="each-item">
      <loop-type name="while"/>
      <condition><expression data-item-lhs="Context_Loop.loopCount" operation="&lt;" data-item-rhs="Items.size()"/></condition>
      <block-endpoint-ref activity-id="next-item"/>
    </loop-begin-activity>
    <automatic-activity id="submit">
      <bpo-mapping method-name="submit">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Items[Context_Loop.loopCount]" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <event-wait-activity id="receipt">
      <event-wait>
        <events>
          <event event-class="ITEM" event-type="CONFIRMED">
            <event-match-attribute wdo-name="Items[Context_Loop.loopCount]" name="id"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <loop-end-activity id="next-item"><block-endpoint-ref activity-id="each-item"/></loop-end-activity>
    <automatic-activity id="report"><bpo-mapping method-name="report"/></automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="each-item"/>
    <transition id="2" from-activity-idref="each-item" to-activity-idref="submit"/>
    <transition id="3" from-activity-idref="submit" to-activity-idref="receipt"/>
    <transition id="4" from-activity-idref="receipt" to-activity-idref="next-item"/>
    <transition id="5" from-activity-idref="next-item" to-activity-idref="report"/>
    <transition id="6" from-activity-idref="report" to-activity-idref="end"/>
  </transitions>
</workflow-process>
