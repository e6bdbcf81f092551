use workflow_runtime::include_workflow;

include_workflow!("definitions/absent.xml");
include_workflow!("definitions");
include_workflow!("definitions/stale.xml", allow(stale_idref), subflows("child.xml"));

fn main() {}
