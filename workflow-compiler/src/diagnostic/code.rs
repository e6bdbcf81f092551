//! The stable names of the diagnostics.

/// What becomes of a diagnostic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// It is not reported.
    Allow,
    /// It is reported, and code is generated all the same.
    Warning,
    /// It is reported, and no code is generated.
    Error,
}

macro_rules! codes {
    (errors { $($error:ident $error_name:literal,)* } lints { $($lint:ident $lint_name:literal $level:ident,)* }) => {
        /// A kind of problem. `docs/diagnostics.md` has an example of each.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("The error `", $error_name, "`.")] $error,)*
            $(#[doc = concat!("The lint `", $lint_name, "`.")] $lint,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$error,)* $(Self::$lint,)*];

            /// The name in messages and in `allow(...)` and `deny(...)`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$error => $error_name,)*
                    $(Self::$lint => $lint_name,)*
                }
            }

            /// Whether the options can change its level.
            pub fn is_lint(self) -> bool {
                matches!(self, $(Self::$lint)|*)
            }

            /// Its level when the options do not name it.
            pub fn default_level(self) -> Level {
                match self {
                    $(Self::$lint => Level::$level,)*
                    _ => Level::Error,
                }
            }
        }
    };
}

codes! {
    errors {
        LimitExceeded "limit_exceeded",
        UnreachableActivity "unreachable_activity",
        DeadEnd "dead_end",
        MismatchedJoin "mismatched_join",
        UnreachableJoin "unreachable_join",
        LeavesBlock "leaves_block",
        EntersBlock "enters_block",
        OverlappingBlocks "overlapping_blocks",
        InvalidCancel "invalid_cancel",
        InvalidInterrupt "invalid_interrupt",
    }
    lints {
        UnknownElement "unknown_element" Error,
        UnknownAttribute "unknown_attribute" Error,
        StaleIdref "stale_idref" Warning,
        MixedConjunctions "mixed_conjunctions" Warning,
        NotBlockStructured "not_block_structured" Allow,
        ShadowedTransition "shadowed_transition" Warning,
        ImpossibleCondition "impossible_condition" Warning,
        NonExhaustiveSplit "non_exhaustive_split" Warning,
        UnsetRead "unset_read" Warning,
        ParallelWrite "parallel_write" Warning,
        EndlessLoop "endless_loop" Warning,
    }
}
