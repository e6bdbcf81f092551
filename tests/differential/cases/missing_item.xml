<!-- Only one of two entries for an event stores to a list item, which may be missing. -->
<workflow-process>
  <name>MissingItem</name>
  <wdos>
    <wdo>
      <wdo-name>Keys</wdo-name>
      <attributes>
        <attribute><attribute-name>stored</attribute-name><type>INT32</type><initial-value>1</initial-value></attribute>
        <attribute><attribute-name>dropped</attribute-name><type>INT32</type><initial-value>2</initial-value></attribute>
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
    <loop-begin-activity id="begin">
      <loop-type name="while"/>
      <condition><expression data-item-lhs="Context_Loop.loopCount" operation="&lt;" data-item-rhs="4"/></condition>
      <block-endpoint-ref activity-id="next"/>
    </loop-begin-activity>
    <event-wait-activity id="count">
      <event-wait>
        <events>
          <event event-class="GO" event-type="COUNTED">
            <event-match-attribute wdo-name="Keys" name="stored"/>
            <event-field name="amount"><wdo-attribute wdo-name="Rows[Context_Loop.loopCount]" name="amount"/></event-field>
          </event>
          <event event-class="GO" event-type="COUNTED">
            <event-match-attribute wdo-name="Keys" name="dropped"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <loop-end-activity id="next"><block-endpoint-ref activity-id="begin"/></loop-end-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-begin" from-activity-idref="start" to-activity-idref="begin"/>
    <transition id="begin-count" from-activity-idref="begin" to-activity-idref="count"/>
    <transition id="count-next" from-activity-idref="count" to-activity-idref="next"/>
    <transition id="next-end" from-activity-idref="next" to-activity-idref="end"/>
  </transitions>
</workflow-process>
