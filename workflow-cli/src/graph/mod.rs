//! `workflow graph`

mod diagram;
mod dot;
mod layout;
mod mermaid;
mod svg;

use std::path::PathBuf;

use self::diagram::{Diagram, Direction};
use crate::compile::Compiler;
use crate::failure::Failure;
use crate::output::{Marks, Output};

const EXAMPLES: &str = "\
Examples:
  workflow graph order.xml -o order.svg
  workflow graph order.xml --format mermaid --direction right";

const MARKS: Marks = Marks { command: "graph", beginnings: &[svg::MARK, mermaid::MARK, dot::MARK] };

/// Draw a definition as SVG, Mermaid or DOT
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Graph {
    /// The definition
    file: PathBuf,
    /// Write to this file, unless it holds something else; `-` is stdout
    #[arg(long, short, value_name = "OUT", default_value = "-", hide_default_value = true)]
    output: Output,
    /// The format [default: by the extension of OUT, or else svg]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Which way the process flows
    #[arg(long, value_enum, default_value_t)]
    direction: Direction,
    #[command(flatten)]
    compiler: Compiler,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Mermaid,
    Dot,
}

impl Graph {
    pub fn execute(self) -> Result<(), Failure> {
        let format = self.format()?;
        let diagram = Diagram::of(&self.compiler.load(&self.file)?, self.direction);
        let text = match format {
            Format::Svg => svg::Svg(&diagram, &layout::arrange(&diagram)?).to_string(),
            Format::Mermaid => mermaid::Mermaid(&diagram).to_string(),
            Format::Dot => dot::Dot(&diagram).to_string(),
        };
        self.output.update(&text, &MARKS)
    }

    fn format(&self) -> Result<Format, Failure> {
        let (None, Output::File(path)) = (self.format, &self.output) else {
            return Ok(self.format.unwrap_or(Format::Svg));
        };
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Format::Svg),
            Some("mmd" | "mermaid") => Ok(Format::Mermaid),
            Some("dot" | "gv") => Ok(Format::Dot),
            _ => Err(Failure::Unusable(format!(
                "`{}` does not end in `.svg`, `.mmd` or `.dot`; choose with `--format`",
                path.display()
            ))),
        }
    }
}
