<!-- An order: runs of automatic steps, a three-way AND, an ordered XOR and a loop with a wait. -->
<workflow-process>
  <name>Order</name>
  <wdos>
    <wdo>
      <wdo-name>Order</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>amount</attribute-name>
          <type>UINT32</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>parcels</attribute-name>
          <type>INT32</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>risk</attribute-name>
          <type>UINT8</type>
          <initial-value>0</initial-value>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="validate"><bpo-mapping method-name="validate"/></automatic-activity>
    <automatic-activity id="reserve"><bpo-mapping method-name="reserve"/></automatic-activity>
    <automatic-activity id="price">
      <bpo-mapping method-name="price">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="UINT32"><wdo-attribute wdo-name="Order" name="amount"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="add-tax">
      <split type="and">
        <transition-id idref="5"/>
        <transition-id idref="9"/>
        <transition-id idref="13"/>
      </split>
      <bpo-mapping method-name="addTax"/>
    </automatic-activity>
    <automatic-activity id="request-payment"><bpo-mapping method-name="requestPayment"/></automatic-activity>
    <event-wait-activity id="payment">
      <event-wait><events><event event-class="PAYMENT" event-type="RECEIVED"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="book-payment"><bpo-mapping method-name="bookPayment"/></automatic-activity>
    <automatic-activity id="request-stock"><bpo-mapping method-name="requestStock"/></automatic-activity>
    <event-wait-activity id="stock">
      <event-wait><events><event event-class="STOCK" event-type="PICKED"/></events></event-wait>
    </event-wait-activity>
    <automatic-activity id="update-stock"><bpo-mapping method-name="updateStock"/></automatic-activity>
    <automatic-activity id="request-score"><bpo-mapping method-name="requestScore"/></automatic-activity>
    <event-wait-activity id="score">
      <event-wait>
        <events>
          <event event-class="FRAUD" event-type="SCORED">
            <event-field name="risk"><wdo-attribute wdo-name="Order" name="risk"/></event-field>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="record-score"><bpo-mapping method-name="recordScore"/></automatic-activity>
    <automatic-activity id="assess">
      <join type="and"/>
      <split type="xor">
        <transition-id idref="17"/>
        <transition-id idref="20"/>
        <transition-id idref="22"/>
      </split>
      <bpo-mapping method-name="assess"/>
    </automatic-activity>
    <automatic-activity id="refund"><bpo-mapping method-name="refund"/></automatic-activity>
    <automatic-activity id="apologize"><bpo-mapping method-name="apologize"/></automatic-activity>
    <automatic-activity id="insure"><bpo-mapping method-name="insure"/></automatic-activity>
    <loop-begin-activity id="each-parcel">
      <join type="xor"/>
      <loop-type name="while"/>
      <condition><expression data-item-lhs="Context_Loop.loopCount" operation="&lt;" data-item-rhs="Order.parcels"/></condition>
      <block-endpoint-ref activity-id="next-parcel"/>
    </loop-begin-activity>
    <automatic-activity id="pack"><bpo-mapping method-name="pack"/></automatic-activity>
    <automatic-activity id="label"><bpo-mapping method-name="label"/></automatic-activity>
    <event-wait-activity id="collection">
      <event-wait><events><event event-class="PARCEL" event-type="COLLECTED"/></events></event-wait>
    </event-wait-activity>
    <loop-end-activity id="next-parcel"><block-endpoint-ref activity-id="each-parcel"/></loop-end-activity>
    <automatic-activity id="invoice"><bpo-mapping method-name="invoice"/></automatic-activity>
    <automatic-activity id="thank"><bpo-mapping method-name="thank"/></automatic-activity>
    <automatic-activity id="archive">
      <join type="xor"/>
      <bpo-mapping method-name="archive"/>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="validate"/>
    <transition id="2" from-activity-idref="validate" to-activity-idref="reserve"/>
    <transition id="3" from-activity-idref="reserve" to-activity-idref="price"/>
    <transition id="4" from-activity-idref="price" to-activity-idref="add-tax"/>
    <transition id="5" from-activity-idref="add-tax" to-activity-idref="request-payment"/>
    <transition id="6" from-activity-idref="request-payment" to-activity-idref="payment"/>
    <transition id="7" from-activity-idref="payment" to-activity-idref="book-payment"/>
    <transition id="8" from-activity-idref="book-payment" to-activity-idref="assess"/>
    <transition id="9" from-activity-idref="add-tax" to-activity-idref="request-stock"/>
    <transition id="10" from-activity-idref="request-stock" to-activity-idref="stock"/>
    <transition id="11" from-activity-idref="stock" to-activity-idref="update-stock"/>
    <transition id="12" from-activity-idref="update-stock" to-activity-idref="assess"/>
    <transition id="13" from-activity-idref="add-tax" to-activity-idref="request-score"/>
    <transition id="14" from-activity-idref="request-score" to-activity-idref="score"/>
    <transition id="15" from-activity-idref="score" to-activity-idref="record-score"/>
    <transition id="16" from-activity-idref="record-score" to-activity-idref="assess"/>
    <transition id="17" from-activity-idref="assess" to-activity-idref="refund">
      <condition><expression data-item-lhs="Order.risk" operation="&gt;=" data-item-rhs="90"/></condition>
    </transition>
    <transition id="18" from-activity-idref="refund" to-activity-idref="apologize"/>
    <transition id="19" from-activity-idref="apologize" to-activity-idref="archive"/>
    <transition id="20" from-activity-idref="assess" to-activity-idref="insure">
      <condition><expression data-item-lhs="Order.amount" operation="&gt;=" data-item-rhs="5000"/></condition>
    </transition>
    <transition id="21" from-activity-idref="insure" to-activity-idref="each-parcel"/>
    <transition id="22" from-activity-idref="assess" to-activity-idref="each-parcel"/>
    <transition id="23" from-activity-idref="each-parcel" to-activity-idref="pack"/>
    <transition id="24" from-activity-idref="pack" to-activity-idref="label"/>
    <transition id="25" from-activity-idref="label" to-activity-idref="collection"/>
    <transition id="26" from-activity-idref="collection" to-activity-idref="next-parcel"/>
    <transition id="27" from-activity-idref="next-parcel" to-activity-idref="invoice"/>
    <transition id="28" from-activity-idref="invoice" to-activity-idref="thank"/>
    <transition id="29" from-activity-idref="thank" to-activity-idref="archive"/>
    <transition id="30" from-activity-idref="archive" to-activity-idref="end"/>
  </transitions>
</workflow-process>
