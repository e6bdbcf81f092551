<!-- A connection that opens, carries data and closes, over and over. -->
<workflow-process>
  <name>Protocol</name>
  <wdos>
    <wdo>
      <wdo-name>Segment</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>length</attribute-name>
          <type>UINT16</type>
          <initial-value>0</initial-value>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="closed">
      <join type="xor"/>
      <event-wait><events><event event-class="USER" event-type="OPEN"/></events></event-wait>
    </event-wait-activity>
    <event-wait-activity id="opening">
      <split type="xor">
        <transition-id idref="4"/>
        <transition-id idref="6"/>
      </split>
      <event-wait>
        <events>
          <event event-class="PEER" event-type="ACK"/>
          <event event-class="PEER" event-type="RESET"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="open">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="9"/>
        <transition-id idref="15"/>
        <transition-id idref="18"/>
        <transition-id idref="19"/>
      </split>
      <event-wait>
        <events>
          <event event-class="PEER" event-type="DATA">
            <event-field name="length"><wdo-attribute wdo-name="Segment" name="length"/></event-field>
          </event>
          <event event-class="USER" event-type="CLOSE"/>
          <event event-class="PEER" event-type="FIN"/>
          <event event-class="PEER" event-type="RESET"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="closing">
      <split type="xor">
        <transition-id idref="20"/>
        <transition-id idref="21"/>
      </split>
      <event-wait>
        <events>
          <event event-class="PEER" event-type="ACK"/>
          <event event-class="PEER" event-type="RESET"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="send-syn"><bpo-mapping method-name="sendSyn"/></automatic-activity>
    <automatic-activity id="connected"><bpo-mapping method-name="connected"/></automatic-activity>
    <route-activity id="inspect">
      <split type="xor">
        <transition-id idref="10"/>
        <transition-id idref="12"/>
      </split>
    </route-activity>
    <automatic-activity id="keep-alive"><bpo-mapping method-name="keepAlive"/></automatic-activity>
    <automatic-activity id="receive">
      <bpo-mapping method-name="receive">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="UINT16"><wdo-attribute wdo-name="Segment" name="length"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="send-ack"><bpo-mapping method-name="sendAck"/></automatic-activity>
    <automatic-activity id="flush"><bpo-mapping method-name="flush"/></automatic-activity>
    <automatic-activity id="send-fin">
      <join type="xor"/>
      <bpo-mapping method-name="sendFin"/>
    </automatic-activity>
    <automatic-activity id="release">
      <join type="xor"/>
      <bpo-mapping method-name="release"/>
    </automatic-activity>
    <automatic-activity id="report-reset">
      <join type="xor"/>
      <bpo-mapping method-name="reportReset"/>
    </automatic-activity>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="closed"/>
    <transition id="2" from-activity-idref="closed" to-activity-idref="send-syn"/>
    <transition id="3" from-activity-idref="send-syn" to-activity-idref="opening"/>
    <transition id="4" from-activity-idref="opening" to-activity-idref="connected">
      <condition><expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"PEER.ACK"'/></condition>
    </transition>
    <transition id="5" from-activity-idref="connected" to-activity-idref="open"/>
    <transition id="6" from-activity-idref="opening" to-activity-idref="report-reset"/>
    <transition id="7" from-activity-idref="report-reset" to-activity-idref="release"/>
    <transition id="8" from-activity-idref="release" to-activity-idref="closed"/>
    <transition id="9" from-activity-idref="open" to-activity-idref="inspect">
      <condition><expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"PEER.DATA"'/></condition>
    </transition>
    <transition id="10" from-activity-idref="inspect" to-activity-idref="keep-alive">
      <condition><expression data-item-lhs="Segment.length" operation="==" data-item-rhs="0"/></condition>
    </transition>
    <transition id="11" from-activity-idref="keep-alive" to-activity-idref="open"/>
    <transition id="12" from-activity-idref="inspect" to-activity-idref="receive"/>
    <transition id="13" from-activity-idref="receive" to-activity-idref="send-ack"/>
    <transition id="14" from-activity-idref="send-ack" to-activity-idref="open"/>
    <transition id="15" from-activity-idref="open" to-activity-idref="flush">
      <condition><expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"USER.CLOSE"'/></condition>
    </transition>
    <transition id="16" from-activity-idref="flush" to-activity-idref="send-fin"/>
    <transition id="17" from-activity-idref="send-fin" to-activity-idref="closing"/>
    <transition id="18" from-activity-idref="open" to-activity-idref="send-fin">
      <condition><expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"PEER.FIN"'/></condition>
    </transition>
    <transition id="19" from-activity-idref="open" to-activity-idref="report-reset"/>
    <transition id="20" from-activity-idref="closing" to-activity-idref="release">
      <condition><expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"PEER.ACK"'/></condition>
    </transition>
    <transition id="21" from-activity-idref="closing" to-activity-idref="report-reset"/>
  </transitions>
</workflow-process>
