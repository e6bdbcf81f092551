<!-- An order is shipped once it is paid, and cancelled if that takes more than an hour. -->
<workflow-process process-version="1">
  <name>Order</name>
  <wdos>
    <wdo>
      <wdo-name>Order</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>id</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>cents</attribute-name>
          <type>INT64</type>
          <initial-value>0</initial-value>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="reserve">
      <bpo-mapping method-name="reserve">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Order" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <event-wait-activity id="payment">
      <split type="xor">
        <transition-id idref="payment-cancel"/>
        <transition-id idref="payment-charge"/>
      </split>
      <event-wait>
        <events>
          <event event-class="PAYMENT" event-type="RECEIVED">
            <event-match-attribute wdo-name="Order" name="id"/>
            <event-field name="cents"><wdo-attribute wdo-name="Order" name="cents"/></event-field>
          </event>
        </events>
        <deadline complete-activity="true">
          <duration><seconds>3600</seconds></duration>
          <reminders>
            <reminder id="soon" delivery-offset="DO1">
              <delivery-time><seconds>600</seconds></delivery-time>
              <notification delivery-mechanism="DM1">
                <subject>
                  <message>
                    <message-text>
                      <localized-text><locale language="en">Ten minutes left</locale></localized-text>
                    </message-text>
                  </message>
                </subject>
                <allocation-strategy type="target" identifier="CUSTOMER"/>
              </notification>
            </reminder>
          </reminders>
        </deadline>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="cancel">
      <bpo-mapping method-name="cancel">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Order" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="charge">
      <bpo-mapping method-name="charge">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Order" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="ship">
      <bpo-mapping method-name="ship">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Order" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end">
      <join type="xor"/>
    </end-process-activity>
  </activities>
  <transitions>
    <transition id="start-reserve" from-activity-idref="start" to-activity-idref="reserve"/>
    <transition id="reserve-payment" from-activity-idref="reserve" to-activity-idref="payment"/>
    <transition id="payment-cancel" from-activity-idref="payment" to-activity-idref="cancel">
      <condition>
        <expression data-item-lhs="Context_Deadline.deadlineExpired" operation="==" data-item-rhs="true"/>
      </condition>
    </transition>
    <transition id="cancel-end" from-activity-idref="cancel" to-activity-idref="end"/>
    <transition id="payment-charge" from-activity-idref="payment" to-activity-idref="charge"/>
    <transition id="charge-ship" from-activity-idref="charge" to-activity-idref="ship"/>
    <transition id="ship-end" from-activity-idref="ship" to-activity-idref="end"/>
  </transitions>
</workflow-process>
