<!-- Starts a meter as an asynchronous child, and ends. -->
<workflow-process process-version="1">
  <name>House</name>
  <wdos>
    <wdo>
      <wdo-name>House</wdo-name>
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
    <subflow-activity id="install">
      <subflow workflow-process="Meter" synchronous="false"/>
      <input-mappings>
        <mapping>
          <source-attribute wdo-name="House" name="id"/>
          <target-attribute wdo-name="Meter" name="id"/>
        </mapping>
      </input-mappings>
    </subflow-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-install" from-activity-idref="start" to-activity-idref="install"/>
    <transition id="install-end" from-activity-idref="install" to-activity-idref="end"/>
  </transitions>
</workflow-process>
