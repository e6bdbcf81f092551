<!-- Each event closes one wait and opens another, so each step changes the index of waits. -->
<workflow-process process-version="1">
  <name>Relay</name>
  <wdos>
    <wdo>
      <wdo-name>Relay</wdo-name>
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
    <event-wait-activity id="off">
      <join type="xor"/>
      <event-wait>
        <events>
          <event event-class="RELAY" event-type="ON">
            <event-match-attribute wdo-name="Relay" name="id"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="close">
      <bpo-mapping method-name="switch"/>
    </automatic-activity>
    <event-wait-activity id="on">
      <event-wait>
        <events>
          <event event-class="RELAY" event-type="OFF">
            <event-match-attribute wdo-name="Relay" name="id"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="open">
      <bpo-mapping method-name="switch"/>
    </automatic-activity>
  </activities>
  <transitions>
    <transition id="start-off" from-activity-idref="start" to-activity-idref="off"/>
    <transition id="off-close" from-activity-idref="off" to-activity-idref="close"/>
    <transition id="close-on" from-activity-idref="close" to-activity-idref="on"/>
    <transition id="on-open" from-activity-idref="on" to-activity-idref="open"/>
    <transition id="open-off" from-activity-idref="open" to-activity-idref="off"/>
  </transitions>
</workflow-process>
