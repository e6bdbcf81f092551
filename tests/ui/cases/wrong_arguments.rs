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
include_workflow!();
include_workflow!(b"definitions/stale.xml");
include_workflow!("definitions/stale.xml", "serde");
include_workflow!("definitions/stale.xml", subflows);
include_workflow!("definitions/stale.xml", subflows(child));
include_workflow!("definitions/stale.xml", capacity(list =));
include_workflow!("definitions/stale.xml", capacity(list = -1));
include_workflow!("definitions/stale.xml", capacity(list = 1 string = 2));
include_workflow!("definitions/stale.xml", capacity = 32);
include_workflow!("definitions/stale.xml", capacity(list = 32usize));
include_workflow!("definitions/stale.xml", async = true);
include_workflow!("definitions/stale.xml", serde());
include_workflow!("definitions/stale.xml", serde async);
include_workflow!("definitions/stale.xml", allow);
include_workflow!("definitions/stale.xml", allow("stale_idref"));

fn main() {}
