//! Macros that pass on the import of the runtime if their feature is on, and else name the feature.
//!
//! The error stands in a module that takes the runtime's place. rustc keeps quiet about the names
//! that such a module lacks, so nothing follows from it.

#[rustfmt::skip]
macro_rules! requirement {
    ($name:ident, $feature:literal, $message:literal) => {
        #[cfg(feature = $feature)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($import:item) => {
                $import
            };
        }

        #[cfg(not(feature = $feature))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($import:item) => {
                mod runtime {
                    ::core::compile_error!($message);
                    $import
                }
            };
        }
    };
}

requirement!(
    __require_alloc,
    "alloc",
    "this workflow has strings or lists: enable the feature `alloc` of workflow-runtime, or `heapless` together with the option `capacity(...)`"
);

requirement!(
    __require_heapless,
    "heapless",
    "this workflow has the option `capacity(...)`: enable the feature `heapless` of workflow-runtime"
);

requirement!(
    __require_dates,
    "dates",
    "this workflow has DATE or DATETIME data: enable the feature `dates` of workflow-runtime"
);

requirement!(
    __require_serde,
    "serde",
    "this workflow has the option `serde`: enable the feature `serde` of workflow-runtime"
);

pub use {
    __require_alloc as require_alloc, __require_dates as require_dates,
    __require_heapless as require_heapless, __require_serde as require_serde,
};
