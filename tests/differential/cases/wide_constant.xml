<!-- A constant that does not fit its parameter. -->
<workflow-process>
  <name>WideConstant</name>
  <wdos>
    <wdo>
      <wdo-name>Data</wdo-name>
      <attributes>
        <attribute><attribute-name>none</attribute-name><type>INT64</type><constant-value>-1</constant-value></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="count">
      <bpo-mapping method-name="count">
        <formal-parameters>
          <formal-parameter index="0">
            <base-type type="UINT32"><wdo-attribute wdo-name="Data" name="none"/></base-type>
          </formal-parameter>
        </formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-count" from-activity-idref="start" to-activity-idref="count"/>
    <transition id="count-end" from-activity-idref="count" to-activity-idref="end"/>
  </transitions>
</workflow-process>
