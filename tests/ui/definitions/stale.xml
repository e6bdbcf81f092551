<workflow-process released="true">
  <name>Stale</name>
  <activities>
    <start-process-activity id="start">
      <split type="none"><transition-id idref="77"/></split>
    </start-process-activity>
    <automatic-activity id="greet"><bpo-mapping method-name="sayHello"/></automatic-activity>
    <end-process-activity id="end"/>
  </activities>
  <transitions>
    <transition id="1" from-activity-idref="start" to-activity-idref="greet"/>
    <transition id="2" from-activity-idref="greet" to-activity-idref="end"/>
  </transitions>
</workflow-process>
