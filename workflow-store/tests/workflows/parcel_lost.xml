<!-- Version 1 with a further event in its first wait, and without a new version number. -->
<workflow-process process-version="1">
  <name>Parcel</name>
  <wdos>
    <wdo>
      <wdo-name>Parcel</wdo-name>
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
    <event-wait-activity id="packing">
      <event-wait>
        <events>
          <event event-class="PARCEL" event-type="PACKED">
            <event-match-attribute wdo-name="Parcel" name="id"/>
          </event>
          <event event-class="PARCEL" event-type="LOST"/>
        </events>
      </event-wait>
    </event-wait-activity>
    <event-wait-activity id="transit">
      <event-wait>
        <events>
          <event event-class="PARCEL" event-type="ARRIVED">
            <event-match-attribute wdo-name="Parcel" name="id"/>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-packing" from-activity-idref="start" to-activity-idref="packing"/>
    <transition id="packing-transit" from-activity-idref="packing" to-activity-idref="transit"/>
    <transition id="transit-end" from-activity-idref="transit" to-activity-idref="end"/>
  </transitions>
</workflow-process>
