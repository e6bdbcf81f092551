//! The structural checks, the lints and the page that documents every diagnostic.

mod manual;
