// A warning is a deprecation notice, so this makes it visible to the test.
#[deny(deprecated)]
mod warned {
    workflow_runtime::include_workflow!("definitions/stale.xml");
}

#[deny(deprecated)]
mod allowed {
    workflow_runtime::include_workflow!("definitions/stale.xml", allow(stale_idref));
}

mod denied {
    workflow_runtime::include_workflow!("definitions/stale.xml", deny(stale_idref));
}

fn main() {}
