<!-- Splits on one integer, with bounds at and past the ends of its type. -->
<workflow-process>
  <name>Ranges</name>
  <wdos>
    <wdo>
      <wdo-name>In</wdo-name>
      <attributes>
        <attribute><attribute-name>signed</attribute-name><type>INT8</type><initial-value>0</initial-value></attribute>
        <attribute><attribute-name>byte</attribute-name><type>UINT8</type><initial-value>0</initial-value></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <event-wait-activity id="read">
      <join type="xor"/>
      <event-wait>
        <events>
          <event event-class="GO" event-type="READ">
            <event-field name="signed"><wdo-attribute wdo-name="In" name="signed"/></event-field>
            <event-field name="byte"><wdo-attribute wdo-name="In" name="byte"/></event-field>
          </event>
        </events>
      </event-wait>
    </event-wait-activity>
    <route-activity id="ends">
      <split type="xor">
        <transition-id idref="ends-ends0"/>
        <transition-id idref="ends-ends1"/>
        <transition-id idref="ends-ends2"/>
        <transition-id idref="ends-ends3"/>
        <transition-id idref="ends-ends4"/>
        <transition-id idref="ends-ends5"/>
        <transition-id idref="ends-below"/>
      </split>
    </route-activity>
    <route-activity id="ends0"/>
    <route-activity id="ends1"/>
    <route-activity id="ends2"/>
    <route-activity id="ends3"/>
    <route-activity id="ends4"/>
    <route-activity id="ends5"/>
    <route-activity id="below">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="below-below0"/>
        <transition-id idref="below-below1"/>
        <transition-id idref="below-above"/>
      </split>
    </route-activity>
    <route-activity id="below0"/>
    <route-activity id="below1"/>
    <route-activity id="above">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="above-above0"/>
        <transition-id idref="above-above1"/>
        <transition-id idref="above-beyond"/>
      </split>
    </route-activity>
    <route-activity id="above0"/>
    <route-activity id="above1"/>
    <route-activity id="beyond">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="beyond-beyond0"/>
        <transition-id idref="beyond-beyond1"/>
        <transition-id idref="beyond-read"/>
      </split>
    </route-activity>
    <route-activity id="beyond0"/>
    <route-activity id="beyond1"/>
  </activities>
  <transitions>
    <transition id="start-read" from-activity-idref="start" to-activity-idref="read"/>
    <transition id="read-ends" from-activity-idref="read" to-activity-idref="ends"/>
    <transition id="ends-ends0" from-activity-idref="ends" to-activity-idref="ends0">
      <condition><expression data-item-lhs="In.signed" operation="==" data-item-rhs="-128"/></condition>
    </transition>
    <transition id="ends0-below" from-activity-idref="ends0" to-activity-idref="below"/>
    <transition id="ends-ends1" from-activity-idref="ends" to-activity-idref="ends1">
      <condition><expression data-item-lhs="In.signed" operation="&gt;" data-item-rhs="126"/></condition>
    </transition>
    <transition id="ends1-below" from-activity-idref="ends1" to-activity-idref="below"/>
    <transition id="ends-ends2" from-activity-idref="ends" to-activity-idref="ends2">
      <condition><expression data-item-lhs="In.signed" operation="&lt;=" data-item-rhs="-1"/></condition>
    </transition>
    <transition id="ends2-below" from-activity-idref="ends2" to-activity-idref="below"/>
    <transition id="ends-ends3" from-activity-idref="ends" to-activity-idref="ends3">
      <condition><expression data-item-lhs="In.signed" operation="&gt;=" data-item-rhs="3"/></condition>
    </transition>
    <transition id="ends3-below" from-activity-idref="ends3" to-activity-idref="below"/>
    <transition id="ends-ends4" from-activity-idref="ends" to-activity-idref="ends4">
      <condition><expression data-item-lhs="In.signed" operation="&lt;" data-item-rhs="1"/></condition>
    </transition>
    <transition id="ends4-below" from-activity-idref="ends4" to-activity-idref="below"/>
    <transition id="ends-ends5" from-activity-idref="ends" to-activity-idref="ends5">
      <condition><expression data-item-lhs="In.signed" operation="&gt;" data-item-rhs="1"/></condition>
    </transition>
    <transition id="ends5-below" from-activity-idref="ends5" to-activity-idref="below"/>
    <transition id="ends-below" from-activity-idref="ends" to-activity-idref="below"/>
    <transition id="below-below0" from-activity-idref="below" to-activity-idref="below0">
      <condition><expression data-item-lhs="In.byte" operation="&lt;" data-item-rhs="0"/></condition>
    </transition>
    <transition id="below0-above" from-activity-idref="below0" to-activity-idref="above"/>
    <transition id="below-below1" from-activity-idref="below" to-activity-idref="below1">
      <condition><expression data-item-lhs="In.byte" operation="&lt;=" data-item-rhs="1"/></condition>
    </transition>
    <transition id="below1-above" from-activity-idref="below1" to-activity-idref="above"/>
    <transition id="below-above" from-activity-idref="below" to-activity-idref="above"/>
    <transition id="above-above0" from-activity-idref="above" to-activity-idref="above0">
      <condition><expression data-item-lhs="In.byte" operation="&gt;" data-item-rhs="255"/></condition>
    </transition>
    <transition id="above0-beyond" from-activity-idref="above0" to-activity-idref="beyond"/>
    <transition id="above-above1" from-activity-idref="above" to-activity-idref="above1">
      <condition><expression data-item-lhs="In.byte" operation="&gt;=" data-item-rhs="255"/></condition>
    </transition>
    <transition id="above1-beyond" from-activity-idref="above1" to-activity-idref="beyond"/>
    <transition id="above-beyond" from-activity-idref="above" to-activity-idref="beyond"/>
    <transition id="beyond-beyond0" from-activity-idref="beyond" to-activity-idref="beyond0">
      <condition><expression data-item-lhs="In.signed" operation="&gt;=" data-item-rhs="200"/></condition>
    </transition>
    <transition id="beyond0-read" from-activity-idref="beyond0" to-activity-idref="read"/>
    <transition id="beyond-beyond1" from-activity-idref="beyond" to-activity-idref="beyond1">
      <condition><expression data-item-lhs="In.signed" operation="&lt;" data-item-rhs="-1"/></condition>
    </transition>
    <transition id="beyond1-read" from-activity-idref="beyond1" to-activity-idref="read"/>
    <transition id="beyond-read" from-activity-idref="beyond" to-activity-idref="read"/>
  </transitions>
</workflow-process>
