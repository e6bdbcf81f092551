<!-- Calls its host for as long as that says so, without a wait. -->
<workflow-process>
  <name>Spin</name>
  <activities>
    <start-process-activity id="start"/>
    <automatic-activity id="turn">
      <join type="xor"/>
      <split type="xor"><transition-id idref="again"/><transition-id idref="last"/></split>
      <bpo-mapping method-name="turn"/>
    </automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="first" from-activity-idref="start" to-activity-idref="turn"/>
    <transition id="again" from-activity-idref="turn" to-activity-idref="turn">
      <condition><expression data-item-lhs="Context_Result.value" operation="==" data-item-rhs="true"/></condition>
    </transition>
    <transition id="last" from-activity-idref="turn" to-activity-idref="end"/>
  </transitions>
</workflow-process>
