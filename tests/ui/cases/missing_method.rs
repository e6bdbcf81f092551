mod stale {
    workflow_runtime::include_workflow!("definitions/stale.xml", allow(stale_idref));
}

struct Silent;

impl stale::Host for Silent {
    type Error = ();
}

fn main() {}
