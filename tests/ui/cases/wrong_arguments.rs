use workflow_runtime::include_workflow;

include_workflow!(stale);
include_workflow!("definitions/stale.xml" serde);
include_workflow!("definitions/stale.xml", asynk);
include_workflow!("definitions/stale.xml", async(send));
include_workflow!("definitions/stale.xml", async, async(local));
include_workflow!("definitions/stale.xml", capacity(strings = 8));
include_workflow!("definitions/stale.xml", capacity(list = 0));
include_workflow!("definitions/stale.xml", allow(stale_idrefs));
include_workflow!("definitions/stale.xml", allow(dead_end));

fn main() {}
