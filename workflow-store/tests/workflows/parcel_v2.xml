<!-- Has a call in place of the second wait of version 1. -->
<workflow-process process-version="2">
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
        </events>
      </event-wait>
    </event-wait-activity>
    <automatic-activity id="label">
      <bpo-mapping method-name="label">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="INT64"><wdo-attribute wdo-name="Parcel" name="id"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-packing" from-activity-idref="start" to-activity-idref="packing"/>
    <transition id="packing-label" from-activity-idref="packing" to-activity-idref="label"/>
    <transition id="label-end" from-activity-idref="label" to-activity-idref="end"/>
  </transitions>
</workflow-process>
