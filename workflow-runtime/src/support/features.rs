//! Macros that are an error unless their feature is on, so that a missing one is named.

macro_rules! requirement {
    ($name:ident, $feature:literal, $message:literal) => {
        #[cfg(feature = $feature)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            () => {};
        }

        #[cfg(not(feature = $feature))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            () => {
                ::core::compile_error!($message);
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
