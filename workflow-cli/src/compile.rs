//! The compiler's options as arguments, and the way from paths to checked definitions.

use std::path::{Path, PathBuf};

use workflow_compiler::diagnostic::{Code, Level, Style};
use workflow_compiler::model::{Program, WorkflowId};
use workflow_compiler::{Capacity, Checked, Concurrency, Grouping, Layout, Options, Source, Unit};

use crate::failure::Failure;
use crate::terminal::{self, count};

/// The options of `include_workflow!`.
#[derive(clap::Args)]
#[command(next_help_heading = "Compiler options")]
pub struct Compiler {
    /// Also look for child processes in this file or folder
    #[arg(long, value_name = "PATH")]
    subflows: Vec<PathBuf>,
    /// Silence a lint
    #[arg(long, short = 'A', value_name = "LINT", value_delimiter = ',', value_parser = Code::lint)]
    allow: Vec<Code>,
    /// Make a lint an error
    #[arg(long, short = 'D', value_name = "LINT", value_delimiter = ',', value_parser = Code::lint)]
    deny: Vec<Code>,
    /// Keep strings and lists inside the instance, as in `string=32,list=8`
    #[arg(long, value_name = "SIZES", value_parser = capacity)]
    capacity: Option<Capacity>,
    /// Make the host async
    #[arg(long = "async", value_name = "FUTURES", require_equals = true)]
    #[arg(num_args = 0..=1, default_missing_value = "send")]
    futures: Option<Futures>,
    /// Make `Instance` and `Event` `Serialize` and `Deserialize`
    #[arg(long)]
    serde: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Futures {
    Send,
    Local,
}

/// One definition without errors, and its children.
pub struct Definition {
    pub program: Program,
    pub root: WorkflowId,
}

impl Compiler {
    pub fn options(&self) -> Result<Options, Failure> {
        if let Some(lint) = self.allow.iter().find(|lint| self.deny.contains(lint)) {
            return Err(Failure::Unusable(format!("`{lint}` is both allowed and denied")));
        }
        let allowed = self.allow.iter().map(|&lint| (lint, Level::Allow));
        let denied = self.deny.iter().map(|&lint| (lint, Level::Error));
        let options = Options {
            capacity: self.capacity,
            concurrency: match self.futures {
                None => Concurrency::Sync,
                Some(Futures::Send) => Concurrency::Async,
                Some(Futures::Local) => Concurrency::AsyncLocal,
            },
            serde: self.serde,
            levels: allowed.chain(denied).collect(),
        };
        options.validate().map_err(Failure::Unusable)?;
        Ok(options)
    }

    pub fn check(&self, mut files: Vec<Source>, grouping: Grouping) -> Result<Checked, Failure> {
        files.extend(find(&self.subflows)?.into_iter().map(Source::subflow));
        let mut checked = workflow_compiler::check(files, grouping, &self.options()?);
        for diagnostic in &mut checked.diagnostics {
            diagnostic.notes.extend(option_note(diagnostic.code).map(String::from));
        }
        Ok(checked)
    }

    /// Checks what a command works on, and shows the diagnostics as messages.
    pub fn load_unit(&self, path: &Path, grouping: Grouping) -> Result<Unit, Failure> {
        let files = match grouping {
            Grouping::Separate => vec![Source::file(path)],
            Grouping::Shared => find(&[path.to_owned()])?,
        };
        let mut checked = self.check(files, grouping)?;
        terminal::tell(checked.render(Style::Colored));
        verdict(&checked)?;
        checked.units.pop().ok_or_else(|| no_definition(path))
    }

    pub fn load(&self, file: &Path) -> Result<Definition, Failure> {
        match self.load_unit(file, Grouping::Separate)? {
            Unit { program, layout: Layout::Single(root) } => Ok(Definition { program, root }),
            Unit { layout: Layout::Shared, .. } => Err(no_definition(file)),
        }
    }
}

fn no_definition(path: &Path) -> Failure {
    Failure::Rejected(format!("`{}` holds no definition", path.display()))
}

/// The command's option for a problem whose help gives the macro's.
fn option_note(code: Code) -> Option<&'static str> {
    match code {
        Code::UnknownSubflow => {
            Some("`--subflows PATH` adds a file or a folder of child processes")
        }
        Code::CapacityExceeded => Some("`--capacity string=BYTES,list=ITEMS` sets the capacities"),
        _ => None,
    }
}

/// The definition files at these paths.
pub fn find(paths: &[PathBuf]) -> Result<Vec<Source>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let found = Source::find(path).map_err(|error| Failure::Unusable(error.to_string()))?;
        if found.is_empty() {
            let message = format!("there is no `.xml` file in `{}`", path.display());
            return Err(Failure::Unusable(message));
        }
        files.extend(found);
    }
    Ok(files)
}

/// The summary of a check, which is a failure if it found an error.
pub fn verdict(checked: &Checked) -> Result<String, Failure> {
    let at = |level| checked.diagnostics.iter().filter(move |it| it.level == level);
    let summary = format!(
        "{} and {} in {}",
        count(at(Level::Error).count(), "error"),
        count(at(Level::Warning).count(), "warning"),
        count(checked.sources.files().count(), "file"),
    );
    let Some(first) = at(Level::Error).next() else { return Ok(summary) };
    if at(Level::Error).any(|error| error.code == Code::UnreadableFile) {
        return Err(Failure::Unusable(summary));
    }
    Err(Failure::Rejected(format!("{summary}; for help, try `workflow explain {}`", first.code)))
}

fn capacity(text: &str) -> Result<Capacity, String> {
    let mut capacity = Capacity::default();
    for part in text.split(',') {
        let (slot, size) = match part.split_once('=').map(|(name, size)| (name.trim(), size)) {
            Some(("string", size)) => (&mut capacity.string, size),
            Some(("list", size)) => (&mut capacity.list, size),
            _ => return Err("expected `string=BYTES`, `list=ITEMS`, or both with a comma".into()),
        };
        *slot = size.trim().parse().map_err(|_| format!("`{size}` is not a size"))?;
    }
    Ok(capacity)
}
