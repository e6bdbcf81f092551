//! From files to checked programs, through the public API.

mod builder;
mod input;
mod limits;
mod mistakes;
mod model;
mod mutant;
mod mutation;
mod samples;
mod subflows;
mod support;
mod versions;
