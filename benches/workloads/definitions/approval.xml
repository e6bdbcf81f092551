<!-- Two tasks in a row, each created, allocated, awaited by its id and closed. -->
<workflow-process>
  <name>Approval</name>
  <wdos>
    <wdo>
      <wdo-name>Claim</wdo-name>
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
    <manual-activity id="review">
      <task>
        <message>
          <message-text><localized-text><locale language="en">Review claim %1n</locale></localized-text></message-text>
          <message-parameters><wdo-attribute wdo-name="Claim" name="id"/></message-parameters>
        </message>
      </task>
      <allocation-strategy type="target" identifier="REVIEWERS"/>
    </manual-activity>
    <manual-activity id="sign">
      <task>
        <message>
          <message-text><localized-text><locale language="en">Sign claim %1n</locale></localized-text></message-text>
          <message-parameters><wdo-attribute wdo-name="Claim" name="id"/></message-parameters>
        </message>
      </task>
      <allocation-strategy type="target" identifier="SIGNERS"/>
    </manual-activity>
    <automatic-activity id="pay">
      <bpo-mapping method-name="pay">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Claim" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="review"/>
    <transition id="2" from-activity-idref="review" to-activity-idref="sign"/>
    <transition id="3" from-activity-idref="sign" to-activity-idref="pay"/>
    <transition id="4" from-activity-idref="pay" to-activity-idref="end"/>
  </transitions>
</workflow-process>
