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
        UnreadableFile "unreadable_file",
        MalformedXml "malformed_xml",
        NotAWorkflow "not_a_workflow",
        MissingElement "missing_element",
        MissingAttribute "missing_attribute",
        DuplicateElement "duplicate_element",
        InvalidValue "invalid_value",
        DuplicateId "duplicate_id",
        DuplicateName "duplicate_name",
        UnknownActivity "unknown_activity",
        UnknownTransition "unknown_transition",
        InvalidSplit "invalid_split",
        InvalidJoin "invalid_join",
        InvalidStartOrEnd "invalid_start_or_end",
        InvalidLoop "invalid_loop",
        InvalidCondition "invalid_condition",
        InvalidWait "invalid_wait",
        InvalidMapping "invalid_mapping",
        DuplicateMapping "duplicate_mapping",
        UnknownData "unknown_data",
        ContextOutOfScope "context_out_of_scope",
        ListMismatch "list_mismatch",
        TypeMismatch "type_mismatch",
        ReadOnlyTarget "read_only_target",
        ConflictingSignature "conflicting_signature",
        ConflictingEvent "conflicting_event",
        UnknownSubflow "unknown_subflow",
        AmbiguousSubflow "ambiguous_subflow",
        RecursiveSubflow "recursive_subflow",
        MissingInput "missing_input",
        CapacityExceeded "capacity_exceeded",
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
        MissingParameter "missing_parameter" Error,
        StaleIdref "stale_idref" Warning,
        DuplicateProcess "duplicate_process" Warning,
        MixedConjunctions "mixed_conjunctions" Warning,
        SimilarEvent "similar_event" Warning,
        NotBlockStructured "not_block_structured" Allow,
        ShadowedTransition "shadowed_transition" Warning,
        ImpossibleCondition "impossible_condition" Warning,
        NonExhaustiveSplit "non_exhaustive_split" Warning,
        UnsetRead "unset_read" Warning,
        ParallelWrite "parallel_write" Warning,
        EndlessLoop "endless_loop" Warning,
        UnusedDeadline "unused_deadline" Warning,
    }
}

impl Code {
    /// The lint with this name, or a message that says why there is none.
    pub fn lint(name: &str) -> Result<Self, String> {
        match Self::ALL.iter().find(|code| code.name() == name) {
            Some(&code) if code.is_lint() => Ok(code),
            Some(_) => Err(format!("`{name}` is always an error; only lints have a level")),
            None => {
                let lints = Self::ALL.iter().filter(|code| code.is_lint()).map(|code| code.name());
                Err(match super::suggest::closest(name, lints.clone()) {
                    Some(near) => format!("unknown lint `{name}`; did you mean `{near}`?"),
                    None => format!("unknown lint `{name}`; expected {}", super::one_of(lints)),
                })
            }
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(self.name())
    }
}
