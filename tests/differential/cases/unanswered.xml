<!-- A decision whose deadline passes before anything is picked, and a test of when. -->
<workflow-process>
  <name>Unanswered</name>
  <activities>
    <start-process-activity id="start"/>
    <decision-activity id="ask">
      <join type="xor"/>
      <split type="xor">
        <transition-id idref="ask-end"/>
        <transition-id idref="ask-late"/>
        <transition-id idref="ask-ask"/>
      </split>
      <deadline complete-activity="true"><duration><seconds>1</seconds></duration></deadline>
      <question>
        <message><message-text>Go on?</message-text></message>
        <answers><answer name="yes"/><answer name="no"/></answers>
      </question>
    </decision-activity>
    <automatic-activity id="late"><bpo-mapping method-name="late"/></automatic-activity>
    <end-process-activity id="end"><join type="xor"/></end-process-activity>
  </activities>
  <transitions>
    <transition id="start-ask" from-activity-idref="start" to-activity-idref="ask"/>
    <transition id="ask-end" from-activity-idref="ask" to-activity-idref="end">
      <condition><expression data-item-lhs="Context_Decision.yes" operation="==" data-item-rhs="true"/></condition>
    </transition>
    <transition id="ask-late" from-activity-idref="ask" to-activity-idref="late">
      <condition><expression data-item-lhs="Context_Deadline.expiryTime" operation="&gt;" data-item-rhs="19700101T000005"/></condition>
    </transition>
    <transition id="ask-ask" from-activity-idref="ask" to-activity-idref="ask"/>
    <transition id="late-end" from-activity-idref="late" to-activity-idref="end"/>
  </transitions>
</workflow-process>
