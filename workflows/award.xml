<!--
  The child process of tender.xml: the board decides, and an awarded contract is signed.
-->
<workflow-process>
  <name>Award</name>
  <wdos>
    <wdo>
      <wdo-name>Contract</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>title</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>awarded</attribute-name>
          <type>BOOLEAN</type>
          <process-output>true</process-output>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <decision-activity id="ruling">
      <split type="xor">
        <transition-id idref="awarded"/>
        <transition-id idref="withdrawn"/>
      </split>
      <allocation-strategy type="target" identifier="BOARD"/>
      <message>
        <message-text>
          <localized-text><locale language="en">Rule on %1s</locale></localized-text>
        </message-text>
        <message-parameters>
          <wdo-attribute wdo-name="Contract" name="title"/>
        </message-parameters>
      </message>
      <decision-action>
        <message>
          <message-text>
            <localized-text><locale language="en">Give a ruling</locale></localized-text>
          </message-text>
        </message>
      </decision-action>
      <question>
        <message>
          <message-text>
            <localized-text><locale language="en">Is the contract to be awarded?</locale></localized-text>
          </message-text>
        </message>
        <answers multiple-selection="false">
          <answer name="award">
            <answer-text>
              <localized-text><locale language="en">Award it</locale></localized-text>
            </answer-text>
            <choice-output-mapping>
              <wdo-attribute wdo-name="Contract" name="awarded"/>
              <selected-value>true</selected-value>
              <not-selected-value>false</not-selected-value>
            </choice-output-mapping>
          </answer>
          <answer name="withdraw">
            <answer-text>
              <localized-text><locale language="en">Withdraw the tender</locale></localized-text>
            </answer-text>
          </answer>
        </answers>
      </question>
    </decision-activity>
    <automatic-activity id="sign">
      <bpo-mapping method-name="signContract">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="STRING"><wdo-attribute wdo-name="Contract" name="title"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end">
      <join type="xor"/>
    </end-process-activity>
  </activities>
  <transitions>
    <transition id="asked" from-activity-idref="start" to-activity-idref="ruling"/>
    <transition id="awarded" from-activity-idref="ruling" to-activity-idref="sign">
      <condition>
        <expression data-item-lhs="Context_Decision.award" operation="==" data-item-rhs="true"/>
      </condition>
    </transition>
    <transition id="withdrawn" from-activity-idref="ruling" to-activity-idref="end"/>
    <transition id="signed" from-activity-idref="sign" to-activity-idref="end"/>
  </transitions>
</workflow-process>
