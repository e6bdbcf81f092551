//! Whatever the compiler accepts, rustc has to accept without a warning.

include!(concat!(env!("OUT_DIR"), "/mutants.rs"));
