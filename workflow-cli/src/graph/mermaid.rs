//! A diagram as a Mermaid flowchart.

use std::fmt;

use super::diagram::{Diagram, Direction, Kind};

pub struct Mermaid<'a>(pub &'a Diagram);

impl fmt::Display for Mermaid<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagram { direction, shapes, arrows, .. } = self.0;
        writeln!(f, "flowchart {}", if *direction == Direction::Down { "TD" } else { "LR" })?;
        for (id, shape) in shapes.iter().enumerate() {
            let (open, close) = match shape.kind {
                Kind::Start | Kind::End | Kind::Interrupt => ("([", "])"),
                Kind::Gate => ("{", "}"),
                Kind::Subflow => ("[[", "]]"),
                _ => ("(", ")"),
            };
            let (fill, stroke) = shape.kind.colors();
            writeln!(f, "  n{id}{open}{}{close}", quoted(shape.lines()))?;
            writeln!(f, "  style n{id} fill:{fill},stroke:{stroke},color:#1f2933")?;
        }
        for arrow in arrows {
            write!(f, "  n{} {}", arrow.from, if arrow.is_dashed { "-.->" } else { "-->" })?;
            if !arrow.label.is_empty() {
                write!(f, "|{}|", quoted(&arrow.numbered_label()))?;
            }
            writeln!(f, " n{}", arrow.to)?;
        }
        Ok(())
    }
}

/// Mermaid reads HTML, Markdown, icons and formulas in a label, so only what is known to be
/// harmless goes unescaped.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let escape = |c: char| {
        if c.is_alphanumeric() || " .,=()'/?".contains(c) {
            c.to_string()
        } else {
            format!("#{};", u32::from(c))
        }
    };
    let lines: Vec<String> = lines.into_iter().map(|it| it.chars().map(escape).collect()).collect();
    format!("\"{}\"", lines.join("<br>"))
}
