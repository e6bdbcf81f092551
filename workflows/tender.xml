<!--
  Each bid of a tender is scored by its own task, all at once. Then the child process in
  award.xml asks the board whether to award the contract.
-->
<workflow-process>
  <name>Tender</name>
  <wdos>
    <wdo>
      <wdo-name>Tender</wdo-name>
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
    <wdo is-list-wdo="true">
      <wdo-name>Bids</wdo-name>
      <attributes>
        <attribute>
          <attribute-name>bidder</attribute-name>
          <type>STRING</type>
          <required-at-enactment>true</required-at-enactment>
        </attribute>
        <attribute>
          <attribute-name>score</attribute-name>
          <type>UINT8</type>
        </attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <parallel-activity id="score">
      <list-wdo-name>Bids</list-wdo-name>
      <manual-activity>
        <task>
          <message>
            <message-text>
              <localized-text><locale language="en">Score the bid of %1s</locale></localized-text>
            </message-text>
            <message-parameters>
              <wdo-attribute wdo-name="Bids[Context_Parallel.occurrenceCount]" name="bidder"/>
            </message-parameters>
          </message>
        </task>
        <event-wait>
          <events>
            <event event-class="BID" event-type="SCORED">
              <event-match-attribute wdo-name="Context_Task" name="taskID"/>
              <event-field name="score"><wdo-attribute wdo-name="Bids[Context_Parallel.occurrenceCount]" name="score"/></event-field>
            </event>
          </events>
        </event-wait>
      </manual-activity>
    </parallel-activity>
    <subflow-activity id="decide">
      <subflow workflow-process="Award" synchronous="true"/>
      <input-mappings>
        <mapping>
          <source-attribute wdo-name="Tender" name="title"/>
          <target-attribute wdo-name="Contract" name="title"/>
        </mapping>
      </input-mappings>
      <output-mappings>
        <mapping>
          <source-attribute wdo-name="Contract" name="awarded"/>
          <target-attribute wdo-name="Tender" name="awarded"/>
        </mapping>
      </output-mappings>
    </subflow-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="opened" from-activity-idref="start" to-activity-idref="score"/>
    <transition id="scored" from-activity-idref="score" to-activity-idref="decide"/>
    <transition id="decided" from-activity-idref="decide" to-activity-idref="end"/>
  </transitions>
</workflow-process>
