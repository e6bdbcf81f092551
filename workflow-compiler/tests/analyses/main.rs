//! The structural checks, the lints and the page that documents every diagnostic.

mod cases;
mod children;
mod conditions;
mod manual;
mod nesting;
mod size;
mod sketch;
