<!-- A block without a join, in which one branch waits for all of four events. -->
<workflow-process>
  <name>Gate</name>
  <wdos>
    <wdo>
      <wdo-name>Keys</wdo-name>
      <attributes>
        <attribute><attribute-name>one</attribute-name><type>INT32</type><constant-value>1</constant-value></attribute>
        <attribute><attribute-name>two</attribute-name><type>INT32</type><constant-value>2</constant-value></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start">
      <split type="and">
        <transition-id idref="start-all"/>
        <transition-id idref="start-stop"/>
      </split>
    </start-process-activity>
    <event-wait-activity id="all">
      <event-wait wait-on-all-events="true">
        <events>
          <event event-class="GO" event-type="PAID_LATE"/>
          <event event-class="GO" event-type="PAID"/>
          <event event-class="GO" event-type="SEEN">
            <event-match-attribute wdo-name="Keys" name="one"/>
          </event>
          <event event-class="GO" event-type="SEEN">
            <event-match-attribute wdo-name="Keys" name="two"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="stop">
      <event-wait>
        <events>
          <event event-class="GO" event-type="STOP"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="after">
      <event-wait>
        <events>
          <event event-class="GO" event-type="LEAVE"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-all" from-activity-idref="start" to-activity-idref="all"/>
    <transition id="all-after" from-activity-idref="all" to-activity-idref="after" cancel-block="true"/>
    <transition id="start-stop" from-activity-idref="start" to-activity-idref="stop"/>
    <transition id="stop-after" from-activity-idref="stop" to-activity-idref="after" cancel-block="true"/>
    <transition id="after-end" from-activity-idref="after" to-activity-idref="end"/>
  </transitions>
</workflow-process>
