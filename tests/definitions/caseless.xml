<!-- A process and a struct of one name, in a script without case. -->
<workflow-process>
  <name>注文</name>
  <wdos>
    <wdo>
      <wdo-name>In</wdo-name>
      <attributes>
        <attribute><attribute-name>count</attribute-name><type>INT32</type><initial-value>0</initial-value></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="send">
      <bpo-mapping method-name="send">
        <formal-parameters><formal-parameter><struct type="注文">
          <field name="count"><base-type><wdo-attribute wdo-name="In" name="count"/></base-type></field>
        </struct></formal-parameter></formal-parameters>
      </bpo-mapping>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-send" from-activity-idref="start" to-activity-idref="send"/>
    <transition id="send-end" from-activity-idref="send" to-activity-idref="end"/>
  </transitions>
</workflow-process>
