<!-- workflows/reviewers.xml with a deadline on each review, which waiting instances do not have. -->
<workflow-process>
  <name>Reviewers</name>
  <wdos>
    <wdo>
      <wdo-name>Paper</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>title</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>first</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>second</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start">
      <split type="and">
        <transition-id idref="ask-first"/>
        <transition-id idref="ask-second"/>
      </split>
    </start-process-activity>
    <manual-activity id="first-review">
      <split type="xor">
        <transition-id idref="first-rejects"/>
        <transition-id idref="first-approves"/>
      </split>
      <task>
        <message>
          <message-text>
            <localized-text><locale language="en">%1s, please review %2s</locale></localized-text>
          </message-text>
          <message-parameters>
            <wdo-attribute wdo-name="Paper" name="first"/>
            <wdo-attribute wdo-name="Paper" name="title"/>
          </message-parameters>
        </message>
      </task>
      <event-wait>
        <events>
          <event event-class="REVIEW" event-type="APPROVED">
            <event-match-attribute wdo-name="Paper" name="first"/>
          </event>
          <event event-class="REVIEW" event-type="REJECTED">
            <event-match-attribute wdo-name="Paper" name="first"/>
          </event>
        </events>
        <deadline complete-activity="true"><duration><seconds>60</seconds></duration></deadline>
      </event-wait>
    </manual-activity>
    <manual-activity id="second-review">
      <split type="xor">
        <transition-id idref="second-rejects"/>
        <transition-id idref="second-approves"/>
      </split>
      <task>
        <message>
          <message-text>
            <localized-text><locale language="en">%1s, please review %2s</locale></localized-text>
          </message-text>
          <message-parameters>
            <wdo-attribute wdo-name="Paper" name="second"/>
            <wdo-attribute wdo-name="Paper" name="title"/>
          </message-parameters>
        </message>
      </task>
      <event-wait>
        <events>
          <event event-class="REVIEW" event-type="APPROVED">
            <event-match-attribute wdo-name="Paper" name="second"/>
          </event>
          <event event-class="REVIEW" event-type="REJECTED">
            <event-match-attribute wdo-name="Paper" name="second"/>
          </event>
        </events>
        <deadline complete-activity="true"><duration><seconds>60</seconds></duration></deadline>
      </event-wait>
    </manual-activity>
    <automatic-activity id="publish">
      <join type="and"/>
      <bpo-mapping method-name="publish">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="STRING"><wdo-attribute wdo-name="Paper" name="title"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <automatic-activity id="decline">
      <join type="xor"/>
      <bpo-mapping method-name="decline">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="STRING"><wdo-attribute wdo-name="Paper" name="title"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end">
      <join type="xor"/>
    </end-process-activity>
  </activities>
  <transitions>
    <transition id="ask-first" from-activity-idref="start" to-activity-idref="first-review"/>
    <transition id="first-rejects" from-activity-idref="first-review" to-activity-idref="decline" cancel-block="true">
      <condition>
        <expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"REVIEW.REJECTED"'/>
      </condition>
    </transition>
    <transition id="first-approves" from-activity-idref="first-review" to-activity-idref="publish"/>
    <transition id="ask-second" from-activity-idref="start" to-activity-idref="second-review"/>
    <transition id="second-rejects" from-activity-idref="second-review" to-activity-idref="decline" cancel-block="true">
      <condition>
        <expression data-item-lhs="Context_Event.fullyQualifiedEventType" operation="==" data-item-rhs='"REVIEW.REJECTED"'/>
      </condition>
    </transition>
    <transition id="second-approves" from-activity-idref="second-review" to-activity-idref="publish"/>
    <transition id="published" from-activity-idref="publish" to-activity-idref="end"/>
    <transition id="declined" from-activity-idref="decline" to-activity-idref="end"/>
  </transitions>
</workflow-process>
