//! One test for each machine that the build script has generated.

// The glue is the same whether or not a type has fields.
#![allow(unused_mut, unused_variables, clippy::match_single_binding)]

include!(concat!(env!("OUT_DIR"), "/machines.rs"));
