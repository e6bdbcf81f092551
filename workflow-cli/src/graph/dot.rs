//! A diagram in the language of Graphviz.

use std::fmt;

use super::diagram::{Diagram, Direction, Kind};

pub struct Dot<'a>(pub &'a Diagram);

impl fmt::Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Diagram { title, direction, shapes, arrows } = self.0;
        writeln!(f, "digraph {} {{", quoted([title]))?;
        writeln!(f, "  rankdir={};", if *direction == Direction::Down { "TB" } else { "LR" })?;
        writeln!(f, r#"  node [fontname="Helvetica", fontsize=11, style="filled,rounded"];"#)?;
        writeln!(f, r#"  edge [fontname="Helvetica", fontsize=10];"#)?;
        for (id, shape) in shapes.iter().enumerate() {
            let outline = match shape.kind {
                Kind::Start | Kind::End | Kind::Interrupt => "oval",
                Kind::Gate => "diamond, style=filled, margin=0",
                _ => "box",
            };
            let (label, (fill, stroke)) = (quoted(shape.lines()), shape.kind.colors());
            writeln!(
                f,
                r#"  n{id} [label={label}, shape={outline}, fillcolor="{fill}", color="{stroke}"];"#
            )?;
        }
        for arrow in arrows {
            let label = quoted(&arrow.numbered_label());
            let style = if arrow.is_dashed { ", style=dashed" } else { "" };
            writeln!(f, "  n{} -> n{} [label={label}{style}];", arrow.from, arrow.to)?;
        }
        writeln!(f, "}}")
    }
}

/// Graphviz expands both backslashes and entities in a label.
fn quoted<'a>(lines: impl IntoIterator<Item = &'a String>) -> String {
    let escape =
        |line: &String| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(escape).collect::<Vec<_>>().join(r"\n"))
}
