//! The procedural macro behind `workflow_runtime::include_workflow!`.
