//! Makes the Rust in the manual part of the tests. The examples and the other end-to-end tests are
//! in `examples/` and `tests/`.

#![cfg(doctest)]

#[doc = include_str!("../README.md")]
mod readme {}

#[doc = include_str!("../docs/tutorial.md")]
mod tutorial {}

#[doc = include_str!("../docs/api.md")]
mod api {}

#[doc = include_str!("../docs/embedded.md")]
mod embedded {}
