//! What has happened to an instance, for people to read.

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};
use sqlx::Row;
use workflow_runtime::{DateTime, Time};

use crate::database::{Statement, json_in, sql, time_in, to_json};
use crate::{InstanceId, Result, Store};

/// One line of an instance's history. It displays with its time in UTC.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The step that it belongs to, counted from 1.
    pub step: i64,
    /// When it was written.
    pub at: Time,
    /// What it is about.
    pub kind: EntryKind,
    /// What happened, on one line and with control characters escaped.
    pub text: String,
}

/// What an [`Entry`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum EntryKind {
    /// The instance was started, retried, suspended, resumed, edited, upgraded or aborted, or it
    /// has ended.
    Lifecycle,
    /// An event was received, held, dropped or raised.
    Event,
    /// A host call has finished.
    Call,
    /// A transition was followed, or an interrupt.
    Transition,
    /// A deadline has passed.
    Deadline,
    /// Something has failed.
    Error,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.3}Z  step {}  {}", DateTime::from(self.at), self.step, self.text)
    }
}

impl Store {
    /// The history of an instance, oldest first. It is empty if there is no such instance.
    pub async fn history(&self, id: InstanceId) -> Result<Vec<Entry>> {
        let query = sql!(
            "SELECT step, written_at, entries FROM workflow_history
            WHERE instance_id = ? ORDER BY step, part",
            id,
        );
        let mut history = Vec::new();
        for row in self.database().read(query).await? {
            let (step, at) =
                (row.try_get("step")?, time_in(&row, "written_at")?.unwrap_or_default());
            let Notes(notes) = json_in(&row, "entries")?;
            history.extend(notes.into_iter().map(|(kind, text)| Entry { step, at, kind, text }));
        }
        Ok(history)
    }
}

/// The entries of one step, which share a row so that a step costs one insert.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Notes(Vec<(EntryKind, String)>);

impl Notes {
    pub fn one(kind: EntryKind, text: impl fmt::Display) -> Self {
        Self(vec![(kind, one_line(text))])
    }

    /// Of a step with very many calls and transitions, only the first are recorded.
    pub fn add(&mut self, kind: EntryKind, text: impl fmt::Display) {
        const MOST: usize = 10_000;
        match (kind, self.0.len().cmp(&MOST)) {
            (EntryKind::Call | EntryKind::Transition, Ordering::Greater) => {}
            (EntryKind::Call | EntryKind::Transition, Ordering::Equal) => {
                self.0.push((kind, "further calls and transitions are left out".into()));
            }
            _ => self.0.push((kind, one_line(text))),
        }
    }

    pub fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn insert(&self, id: InstanceId, step: i64, part: i64, now: Time) -> Result<Statement> {
        Ok(sql!(
            "INSERT INTO workflow_history (instance_id, step, part, written_at, entries)
            VALUES (?, ?, ?, ?, ?)",
            id,
            step,
            part,
            now,
            to_json(self)?,
        ))
    }
}

/// Escapes what could forge a line, steer a terminal or be refused by PostgreSQL.
pub(crate) fn one_line(text: impl fmt::Display) -> String {
    let text = text.to_string();
    if !text.contains(char::is_control) {
        return text;
    }
    let mut line = String::new();
    for character in text.chars() {
        if character.is_control() {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}
