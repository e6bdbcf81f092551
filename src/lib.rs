//! The examples and end-to-end tests live in `examples/` and `tests/`.
