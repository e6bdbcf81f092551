//! The structural checks, the lints and the page that documents every diagnostic.

mod assigned;
mod cases;
mod children;
mod conditions;
mod manual;
mod nesting;
mod size;
mod sketch;
