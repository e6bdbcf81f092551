//! Analyses of the control flow.
