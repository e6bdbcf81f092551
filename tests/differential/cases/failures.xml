<!-- An arm ahead of the one for a failure, and a deadline whose output may have no item. -->
<workflow-process>
  <name>Failures</name>
  <wdos>
    <wdo>
      <wdo-name>In</wdo-name>
      <attributes>
        <attribute><attribute-name>way</attribute-name><type>UINT8</type><required-at-enactment>true</required-at-enactment></attribute>
      </attributes>
    </wdo>
    <wdo is-list-wdo="true">
      <wdo-name>Rows</wdo-name>
      <attributes>
        <attribute><attribute-name>late</attribute-name><type>BOOLEAN</type><required-at-enactment>true</required-at-enactment></attribute>
      </attributes>
    </wdo>
  </wdos>
  <activities>
    <start-process-activity id="start"/>
    <loop-begin-activity id="begin">
      <loop-type name="while"/>
      <condition><expression data-item-lhs="Context_Loop.loopCount" operation="&lt;" data-item-rhs="4"/></condition>
      <block-endpoint-ref activity-id="next"/>
    </loop-begin-activity>
    <automatic-activity id="try">
      <split type="xor">
        <transition-id idref="try-next"/>
        <transition-id idref="try-repair"/>
        <transition-id idref="try-pause"/>
      </split>
      <bpo-mapping method-name="try"/>
    </automatic-activity>
    <automatic-activity id="repair"><bpo-mapping method-name="repair"/></automatic-activity>
    <event-wait-activity id="pause">
      <join type="xor"/>
      <event-wait>
        <deadline>
          <duration><seconds>1</seconds></duration>
          <deadline-output-mappings>
            <duration-expired wdo-name="Rows[Context_Loop.loopCount]" name="late"/>
          </deadline-output-mappings>
        </deadline>
      </event-wait>
    </event-wait-activity>
    <loop-end-activity id="next">
      <join type="xor"/>
      <block-endpoint-ref activity-id="begin"/>
    </loop-end-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="start-begin" from-activity-idref="start" to-activity-idref="begin"/>
    <transition id="begin-try" from-activity-idref="begin" to-activity-idref="try"/>
    <transition id="try-next" from-activity-idref="try" to-activity-idref="next">
      <condition><expression data-item-lhs="In.way" operation="&gt;" data-item-rhs="2"/></condition>
    </transition>
    <transition id="try-repair" from-activity-idref="try" to-activity-idref="repair">
      <condition><expression data-item-lhs="Context_Error.exceptionOccurred" operation="==" data-item-rhs="true"/></condition>
    </transition>
    <transition id="try-pause" from-activity-idref="try" to-activity-idref="pause"/>
    <transition id="repair-pause" from-activity-idref="repair" to-activity-idref="pause"/>
    <transition id="pause-next" from-activity-idref="pause" to-activity-idref="next"/>
    <transition id="next-end" from-activity-idref="next" to-activity-idref="end"/>
  </transitions>
</workflow-process>
