//! Collects diagnostics: applies the lint levels, drops repeats and keeps floods in check.

use std::collections::HashMap;

use super::{Code, Diagnostic, FileId, Level, Span, one_of, suggest};
use crate::lean::LeanIterator;
use crate::map::{Map, Set};

/// The errors of one file that are shown.
const ERRORS_PER_FILE: usize = 100;
/// The names that all searches for a suggestion may look at together.
const SUGGESTION_BUDGET: usize = 200_000;
/// The most alternatives that are worth listing.
const LISTED_ALTERNATIVES: usize = 12;
/// The further uses of an unknown name that are shown with the first.
const REPEATED_USES: usize = 4;

/// Where every phase sends its diagnostics.
pub struct Report {
    levels: HashMap<Code, Level>,
    diagnostics: Vec<Diagnostic>,
    /// A child is checked with each of its parents, and would be reported as often.
    seen: Set<(Code, Span, String)>,
    /// Where each message about an unknown name stands among the diagnostics.
    unknown_names: Map<(FileId, String), usize>,
    errors: Map<FileId, usize>,
    faults: usize,
    suggestion_budget: usize,
}

impl Report {
    /// An empty report, in which these lints do not have their default level.
    pub fn new(levels: &HashMap<Code, Level>) -> Self {
        Self {
            levels: levels.clone(),
            diagnostics: Vec::new(),
            seen: Set::new(),
            unknown_names: Map::new(),
            errors: Map::new(),
            faults: 0,
            suggestion_budget: SUGGESTION_BUDGET,
        }
    }

    /// A report that nobody will read, so it spends no time on suggestions.
    pub fn silent() -> Self {
        Self { suggestion_budget: 0, ..Self::new(&HashMap::new()) }
    }

    /// The level that a diagnostic with this code gets.
    pub fn level(&self, code: Code) -> Level {
        let chosen = self.levels.get(&code).filter(|_| code.is_lint());
        chosen.copied().unwrap_or(code.default_level())
    }

    /// Adds a diagnostic, unless it is allowed, a repeat, or one too many.
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        let Diagnostic { code, span, .. } = diagnostic;
        diagnostic.level = self.level(code);
        self.faults += usize::from(!code.is_lint());
        if diagnostic.level == Level::Allow {
            return;
        }
        if !self.seen.insert((code, span, diagnostic.message.clone())) {
            return;
        }
        // A declaration that is misspelt, gone or no list is one mistake, however often it is used.
        let name = matches!(code, Code::UnknownActivity | Code::UnknownData | Code::ListMismatch)
            .then(|| (span.file, diagnostic.message.clone()));
        if let Some(&first) = name.as_ref().and_then(|name| self.unknown_names.get(name)) {
            let labels = &mut self.diagnostics[first].labels;
            if labels.len() < REPEATED_USES {
                labels.push((span, "also used here".to_owned()));
            }
            return;
        }
        if diagnostic.level == Level::Error {
            let errors = self.errors.or_default(span.file);
            *errors += 1;
            if *errors > ERRORS_PER_FILE {
                return;
            }
        }
        if let Some(name) = name {
            self.unknown_names.insert(name, self.diagnostics.len());
        }
        self.diagnostics.push(diagnostic);
    }

    /// Reports a diagnostic in place of the value that could not be made.
    pub fn fail<T>(&mut self, diagnostic: Diagnostic) -> Option<T> {
        self.push(diagnostic);
        None
    }

    /// Counts a fault whose cause has been reported elsewhere.
    pub fn add_consequence(&mut self) {
        self.faults += 1;
    }

    /// A count that grows with each problem that leaves the model incomplete, repeats included.
    pub fn faults(&self) -> usize {
        self.faults
    }

    /// Whether an error points into the file.
    pub fn has_errors_in(&self, file: FileId) -> bool {
        self.errors.contains_key(&file)
    }

    /// Whether further errors in this file would not be shown.
    pub fn is_flooded(&self, file: FileId) -> bool {
        self.errors.get(&file).is_some_and(|&errors| errors > ERRORS_PER_FILE)
    }

    /// Reports a name that is not among the candidates, with the nearest one or else all of a few.
    pub fn unknown<'a, T>(
        &mut self,
        diagnostic: Diagnostic,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<T> {
        let candidates = candidates.into_iter().take(self.suggestion_budget).collect_vec();
        self.push_with_advice(diagnostic, word, candidates);
        None
    }

    fn push_with_advice(&mut self, mut diagnostic: Diagnostic, word: &str, candidates: Vec<&str>) {
        let are_all = candidates.len() < self.suggestion_budget;
        self.suggestion_budget -= candidates.len();
        if let Some(near) = suggest::closest(word, candidates.iter().copied()) {
            diagnostic.help = Some(format!("did you mean `{near}`?"));
        } else if are_all && (1..=LISTED_ALTERNATIVES).contains(&candidates.len()) {
            diagnostic.help.get_or_insert_with(|| format!("expected {}", one_of(candidates)));
        }
        self.push(diagnostic);
    }

    /// The diagnostics, in the order of the files and of their text.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        Diagnostic::sort(&mut self.diagnostics);
        for file in self.diagnostics.chunk_by_mut(|a, b| a.span.file == b.span.file) {
            let last = file.iter_mut().rfind(|diagnostic| diagnostic.level == Level::Error);
            if let Some(last) = last.filter(|last| self.errors[&last.span.file] > ERRORS_PER_FILE) {
                last.notes.push(format!("only {ERRORS_PER_FILE} errors of this file are shown"));
            }
        }
        self.diagnostics
    }
}
