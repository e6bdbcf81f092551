//! Does not compile: the definition has dates and strings, whose features are off.

pub mod permit {
    workflow_runtime::include_workflow!(
        "../../../workflows/PermitReview_v2.xml",
        allow(stale_idref)
    );
}

pub fn is_complete(instance: &permit::Instance) -> bool {
    instance.is_complete()
}
