//! `workflow explain`

use clap::builder::{PossibleValuesParser, TypedValueParser};
use workflow_compiler::diagnostic::{Code, Level};

use crate::failure::Failure;
use crate::terminal::{self, STRONG, paint};

/// `docs/diagnostics.md`, or its copy in a package.
const MANUAL: &str = include_str!(concat!("../", env!("CARGO_PKG_README")));

const EXAMPLES: &str = "\
Examples:
  workflow explain unset_read
  workflow explain";

/// Explain an error or a warning
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// The name in the brackets of a message; without it, all are listed
    #[arg(value_parser = codes(), hide_possible_values = true)]
    code: Option<Code>,
}

/// As a list of values, the codes get completions and suggestions.
fn codes() -> impl TypedValueParser<Value = Code> {
    PossibleValuesParser::new(Code::ALL.iter().map(|code| code.name())).try_map(|name| {
        Code::ALL.iter().copied().find(|it| it.name() == name).ok_or("no such code")
    })
}

impl Explain {
    pub fn execute(self) -> Result<(), Failure> {
        let Some(code) = self.code else {
            return terminal::print(Code::ALL.iter().map(|&code| entry(code)).collect::<String>());
        };
        let page = page(code)
            .ok_or_else(|| Failure::Unusable(format!("the manual has no page on `{code}`")))?;
        terminal::print(format_args!("{}\n\n{page}\n", paint(STRONG, code.name())))
    }
}

fn entry(code: Code) -> String {
    let kind = match (code.is_lint(), code.default_level()) {
        (false, _) => "error",
        (true, Level::Error) => "lint, denied by default",
        (true, Level::Warning) => "lint, warns by default",
        (true, Level::Allow) => "lint, allowed by default",
    };
    format!("{code:24}{kind}\n")
}

fn page(code: Code) -> Option<&'static str> {
    let mut sections = MANUAL.split("\n## ").filter_map(|section| section.split_once('\n'));
    sections.find(|(heading, _)| heading.trim() == code.name()).map(|(_, page)| page.trim())
}
