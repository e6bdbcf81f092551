<!--
  The parts of the language that the samples do not have, one after the other.
-->
<workflow-process>
  <name>Claim</name>
  <failure-allocation-strategy>
    <allocation-strategy type="target" identifier="FALLBACK"/>
  </failure-allocation-strategy>
  <wdos>
    <wdo>
      <wdo-name>Claim</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>id</attribute-name>
          <type>INT64</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>owner</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>amount</attribute-name>
          <type>MONEY</type>
          <initial-value>19.95</initial-value>
        </attribute>
        <attribute>
          <attribute-name>grade</attribute-name>
          <type>CHAR</type>
          <initial-value>B</initial-value>
        </attribute>
        <attribute>
          <attribute-name>rate</attribute-name>
          <type>DOUBLE</type>
          <initial-value>0.5</initial-value>
        </attribute>
        <attribute>
          <attribute-name>due</attribute-name>
          <type>DATETIME</type>
          <initial-value>19700101T000100</initial-value>
        </attribute>
        <attribute>
          <attribute-name>lead</attribute-name>
          <type>INT32</type>
          <initial-value>10</initial-value>
        </attribute>
        <attribute>
          <attribute-name>event</attribute-name>
          <type>STRING</type>
        </attribute>
        <attribute>
          <attribute-name>data</attribute-name>
          <type>INT64</type>
        </attribute>
        <attribute>
          <attribute-name>by</attribute-name>
          <type>STRING</type>
        </attribute>
        <attribute>
          <attribute-name>at</attribute-name>
          <type>DATETIME</type>
        </attribute>
        <attribute>
          <attribute-name>late</attribute-name>
          <type>BOOLEAN</type>
        </attribute>
        <attribute>
          <attribute-name>lateAt</attribute-name>
          <type>DATETIME</type>
        </attribute>
        <attribute>
          <attribute-name>urgent</attribute-name>
          <type>BOOLEAN</type>
        </attribute>
        <attribute>
          <attribute-name>months</attribute-name>
          <type>INT32</type>
          <process-output>true</process-output>
        </attribute>
      </attributes>
    </wdo>
    <wdo is-list-wdo="true">
      <wdo-name>Parts</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>number</attribute-name>
          <type>INT32</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <manual-activity id="check">
      <task>
        <message>
          <message-text>
            <localized-text><locale language="en">Claim %1n over %2n, grade %3s, rate %4n</locale></localized-text>
          </message-text>
          <message-parameters>
            <wdo-attribute wdo-name="Claim" name="id"/>
            <wdo-attribute wdo-name="Claim" name="amount"/>
            <wdo-attribute wdo-name="Claim" name="grade"/>
            <wdo-attribute wdo-name="Claim" name="rate"/>
          </message-parameters>
        </message>
        <actions>
          <action page-id="Part_view" principal-action="true" open-modal="true">
            <message>
              <message-text>
                <localized-text><locale language="en">Part %1n</locale></localized-text>
              </message-text>
              <message-parameters>
                <wdo-attribute wdo-name="Parts" name="number"/>
              </message-parameters>
            </message>
            <link-parameter name="part"><wdo-attribute wdo-name="Parts" name="number"/></link-parameter>
            <link-parameter name="claim"><wdo-attribute wdo-name="Claim" name="id"/></link-parameter>
            <multiple-occurring-action><list-wdo-name>Parts</list-wdo-name></multiple-occurring-action>
          </action>
        </actions>
        <task-priority><priority>TP2</priority></task-priority>
        <allow-deadline-override>true</allow-deadline-override>
        <administration-sid>CLAIMS</administration-sid>
      </task>
      <allocation-strategy type="rule" identifier="ROUTING">
        <ruleset-mappings>
          <rdo-mapping>
            <source-attribute wdo-name="Claim" name="id"/>
            <target-attribute rdo-name="Facts" name="claim"/>
          </rdo-mapping>
        </ruleset-mappings>
      </allocation-strategy>
      <event-wait>
        <events>
          <event event-class="CLAIM" event-type="CHECKED">
            <event-match-attribute wdo-name="Claim" name="id"/>
          </event>
        </events>
        <deadline>
          <duration>
            <mapped-duration>
              <wdo-attribute wdo-name="Claim" name="due"/>
            </mapped-duration>
          </duration>
          <deadline-output-mappings>
            <duration-expired wdo-name="Claim" name="late"/>
            <deadline-expiry-time wdo-name="Claim" name="lateAt"/>
          </deadline-output-mappings>
          <reminders>
            <reminder id="1" delivery-offset="DO1">
              <delivery-time>
                <seconds>30</seconds>
              </delivery-time>
              <notification delivery-mechanism="DM1">
                <subject>
                  <message>
                    <message-text>
                      <localized-text><locale language="en">Half a minute left</locale></localized-text>
                    </message-text>
                  </message>
                </subject>
                <allocation-strategy type="target" identifier="DESK"/>
              </notification>
            </reminder>
            <reminder id="2" delivery-offset="DO1">
              <delivery-time>
                <mapped-delivery-time>
                  <wdo-attribute wdo-name="Claim" name="lead"/>
                </mapped-delivery-time>
              </delivery-time>
              <notification delivery-mechanism="DM1">
                <subject>
                  <message>
                    <message-text>
                      <localized-text><locale language="en">Hurry</locale></localized-text>
                    </message-text>
                  </message>
                </subject>
                <allocation-strategy type="function" identifier="org.example.Routing.pick">
                  <function-mappings>
                    <formal-parameters>
                      <formal-parameter index="0">
                        <base-type type="INT64"><wdo-attribute wdo-name="Claim" name="id"/></base-type>
                      </formal-parameter>
                    </formal-parameters>
                  </function-mappings>
                </allocation-strategy>
              </notification>
            </reminder>
          </reminders>
        </deadline>
        <event-output-mappings>
          <event-type wdo-name="Claim" name="event"/>
          <output-data wdo-name="Claim" name="data"/>
          <raised-by wdo-name="Claim" name="by"/>
          <time-raised wdo-name="Claim" name="at"/>
        </event-output-mappings>
      </event-wait>
    </manual-activity>
    <decision-activity id="flags">
      <split type="xor">
        <transition-id idref="costly"/>
        <transition-id idref="cheap"/>
      </split>
      <allocation-strategy type="curam express rule" identifier="Board Routing">
        <cer-set-mappings primary-class="Choice">
          <cer-class-mapping>
            <source-attribute wdo-name="Claim" name="owner"/>
            <target-attribute cer-class-name="Choice" name="owner"/>
          </cer-class-mapping>
        </cer-set-mappings>
      </allocation-strategy>
      <message>
        <message-text>
          <localized-text><locale language="en">Flags</locale></localized-text>
        </message-text>
      </message>
      <decision-action>
        <message>
          <message-text>
            <localized-text><locale language="en">Set flags</locale></localized-text>
          </message-text>
        </message>
      </decision-action>
      <secondary-actions>
        <secondary-action page-id="Claim_view">
          <message>
            <message-text>
              <localized-text><locale language="en">View</locale></localized-text>
            </message-text>
          </message>
          <link-parameter name="task"><wdo-attribute wdo-name="Context_Task" name="taskID"/></link-parameter>
        </secondary-action>
      </secondary-actions>
      <question>
        <message>
          <message-text>
            <localized-text><locale language="en">Which apply to %1n?</locale></localized-text>
          </message-text>
          <message-parameters>
            <wdo-attribute wdo-name="Claim" name="id"/>
          </message-parameters>
        </message>
        <answers multiple-selection="true">
          <answer name="urgent">
            <answer-text>
              <localized-text><locale language="en">Urgent</locale></localized-text>
            </answer-text>
            <choice-output-mapping>
              <wdo-attribute wdo-name="Claim" name="urgent"/>
              <selected-value>true</selected-value>
              <not-selected-value>false</not-selected-value>
            </choice-output-mapping>
          </answer>
          <answer name="costly">
            <answer-text>
              <localized-text><locale language="en">Costly</locale></localized-text>
            </answer-text>
          </answer>
        </answers>
      </question>
    </decision-activity>
    <decision-activity id="term">
      <message>
        <message-text>
          <localized-text><locale language="en">Term</locale></localized-text>
        </message-text>
      </message>
      <decision-action>
        <message>
          <message-text>
            <localized-text><locale language="en">Set the term</locale></localized-text>
          </message-text>
        </message>
      </decision-action>
      <question>
        <message>
          <message-text>
            <localized-text><locale language="en">For how many months?</locale></localized-text>
          </message-text>
        </message>
        <free-text type="INT32">
          <wdo-attribute wdo-name="Claim" name="months"/>
        </free-text>
      </question>
    </decision-activity>
    <automatic-activity id="pay">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="bounced"/>
        <transition-id idref="paid"/>
        <transition-id idref="unpaid"/>
      </split>
      <bpo-mapping method-name="pay">
        <formal-parameters>
          <formal-parameter index="0">
            <struct type="org.example.PartList">
              <field name="dtls">
                <struct type="org.example.Part">
                  <field name="number">
                    <base-type type="INT64"><wdo-attribute wdo-name="Parts" name="number"/></base-type>
                  </field>
                </struct>
              </field>
            </struct>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <subflow-activity id="appeal">
      <join type="xor"/>
      <subflow workflow-process="Hearing" synchronous="false"/>
      <input-mappings>
        <mapping>
          <source-attribute wdo-name="Claim" name="id"/>
          <target-attribute wdo-name="Case" name="id"/>
        </mapping>
        <mapping>
          <source-attribute wdo-name="Claim" name="lead"/>
          <target-attribute wdo-name="Case" name="urgency"/>
        </mapping>
      </input-mappings>
    </subflow-activity>
    <end-process-activity id="end">
      <join type="xor"/>
    </end-process-activity>
  </activities>
  <transitions>
    <transition id="begin" from-activity-idref="start" to-activity-idref="check"/>
    <transition id="checked" from-activity-idref="check" to-activity-idref="flags"/>
    <transition id="costly" from-activity-idref="flags" to-activity-idref="term">
      <condition>
        <expression data-item-lhs="Context_Decision.costly" operation="==" data-item-rhs="true"/>
      </condition>
    </transition>
    <transition id="cheap" from-activity-idref="flags" to-activity-idref="pay"/>
    <transition id="termed" from-activity-idref="term" to-activity-idref="pay"/>
    <transition id="bounced" from-activity-idref="pay" to-activity-idref="appeal">
      <condition>
        <expression data-item-lhs="Context_Error.exceptionOccurred" operation="==" data-item-rhs="true"/>
      </condition>
    </transition>
    <transition id="paid" from-activity-idref="pay" to-activity-idref="end">
      <condition>
        <expression data-item-lhs="Context_Result.receipt:ok" operation="==" data-item-rhs="true"/>
      </condition>
    </transition>
    <transition id="unpaid" from-activity-idref="pay" to-activity-idref="appeal"/>
    <transition id="appealed" from-activity-idref="appeal" to-activity-idref="end"/>
  </transitions>
</workflow-process>
