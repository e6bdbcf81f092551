<!--
  Stores an event in the first item of a list, which may be empty.
-->
<workflow-process>
  <name>Tally</name>
  <wdos>
    <wdo is-list-wdo="true">
      <wdo-name>Counts</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>value</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <loop-begin-activity id="each">
      <loop-type name="do-while"/>
      <condition>
        <expression data-item-lhs="Context_Loop.loopCount" operation="&lt;" data-item-rhs="Counts.size()"/>
      </condition>
      <block-endpoint-ref activity-id="next"/>
    </loop-begin-activity>
    <event-wait-activity id="count">
      <event-wait>
        <events>
          <event event-class="ITEM" event-type="COUNTED">
            <event-field name="value"><wdo-attribute wdo-name="Counts[Context_Loop.loopCount]" name="value"/></event-field>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <loop-end-activity id="next">
      <block-endpoint-ref activity-id="each"/>
    </loop-end-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="each"/>
    <transition id="2" from-activity-idref="each" to-activity-idref="count"/>
    <transition id="3" from-activity-idref="count" to-activity-idref="next"/>
    <transition id="4" from-activity-idref="next" to-activity-idref="end"/>
  </transitions>
</workflow-process>
