//! The loader: the only part of the compiler that reads files.

use std::fs::{self, File};
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use workflow_core::diagnostic::{Code, Diagnostic, FileId, Report, Span};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::table::{Id, Table};

use crate::{limits, xml};

/// A definition file to compile.
#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    content: Content,
    is_root: bool,
}

#[derive(Clone, Debug)]
enum Content {
    File(PathBuf),
    Memory(Vec<u8>),
}

impl Source {
    /// The file at this path.
    pub fn file(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), content: Content::File(path), is_root: true }
    }

    /// A file's bytes, and the path that it goes by.
    pub fn memory(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), content: Content::Memory(bytes.into()), is_root: true }
    }

    /// The file at `path`, or each `.xml` file in or below that folder, in the order of their paths.
    ///
    /// Hidden entries and links to folders are passed over.
    pub fn find(path: impl AsRef<Path>) -> io::Result<Vec<Self>> {
        let path = path.as_ref();
        if !path.is_dir() {
            return Ok(vec![Self::file(path)]);
        }
        let (mut folders, mut files) = (vec![path.to_owned()], Vec::new());
        while let Some(folder) = folders.pop() {
            let named = |error: io::Error| {
                io::Error::new(error.kind(), format!("cannot list `{}`: {error}", folder.display()))
            };
            for entry in fs::read_dir(&folder).map_err(named)? {
                let entry = entry.map_err(named)?;
                let path = entry.path();
                if entry.file_name().as_encoded_bytes().starts_with(b".") {
                    continue;
                } else if entry.file_type().map_err(named)?.is_dir() {
                    folders.push(path);
                } else if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("xml")) {
                    files.push(path);
                }
            }
        }
        files.order_by(Ord::cmp);
        Ok(files.into_iter().map(Self::file).collect_vec())
    }

    /// Sets what diagnostics call the file.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Makes it a file that is compiled only as the child of another.
    #[must_use]
    pub fn subflow(self) -> Self {
        Self { is_root: false, ..self }
    }

    /// The same for any two ways to name a file on disk.
    fn identity(&self) -> Option<PathBuf> {
        match &self.content {
            Content::File(path) => Some(path.canonicalize().unwrap_or_else(|_| path.clone())),
            Content::Memory(_) => None,
        }
    }
}

/// The files that were loaded, which [`Span`]s point into.
#[derive(Debug, Default)]
pub struct Sources {
    files: Table<FileId, Loaded>,
}

#[derive(Debug)]
struct Loaded {
    name: String,
    /// Where the file is, as far as choosing between children goes.
    path: PathBuf,
    text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// A position in a file, as an editor counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location<'a> {
    /// The name of the file.
    pub file: &'a str,
    /// The line, from 1.
    pub line: usize,
    /// The character in the line, from 1.
    pub column: usize,
}

impl Sources {
    /// Loads each file once, and tells which are more than children.
    #[doc(hidden)]
    pub fn load(files: Vec<Source>, report: &mut Report) -> (Self, Vec<FileId>) {
        let (mut sources, mut known) = (Self::default(), Map::new());
        let mut are_roots = Table::default();
        for source in files {
            let (is_root, next) = (source.is_root, FileId::from_index(are_roots.len()));
            let identity = source.identity();
            let file = identity.clone().map_or(next, |path| *known.or_insert(path, next));
            if file == next {
                sources.add(source, identity, report);
                are_roots.push(false);
            }
            are_roots[file] |= is_root;
        }
        (sources, are_roots.ids().filter(|&file| are_roots[file]).collect_vec())
    }

    /// Reads and decodes a file. One that fails is reported, and still gets an id.
    fn add(&mut self, source: Source, identity: Option<PathBuf>, report: &mut Report) {
        let file = FileId::from_index(self.files.len());
        let path = identity.unwrap_or_else(|| PathBuf::from(&source.name));
        let Source { name, content, .. } = source;
        let bytes = match content {
            Content::File(path) => read(&path),
            Content::Memory(bytes) => Ok(bytes),
        };
        let mut refuse = |code, message| {
            report.push(Diagnostic::new(code, Span::new(file, 0..0), message));
            String::new()
        };
        let text = match bytes {
            Err(error) => refuse(Code::UnreadableFile, format!("cannot read `{name}`: {error}")),
            Ok(bytes) if bytes.len() > limits::FILE_SIZE => {
                let limit = limits::FILE_SIZE >> 20;
                refuse(Code::LimitExceeded, format!("`{name}` is larger than {limit} MiB"))
            }
            Ok(bytes) => xml::decode(&bytes, file, report),
        };
        self.files.push(Loaded { name, path, text, line_starts: OnceLock::new() });
    }

    /// The files, in the order in which they were given.
    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        self.files.ids()
    }

    /// What diagnostics call the file.
    pub fn name(&self, file: FileId) -> &str {
        &self.files[file].name
    }

    /// The decoded text of the file, with `\n` for each line break.
    pub fn text(&self, file: FileId) -> &str {
        &self.files[file].text
    }

    /// Where `span` starts.
    pub fn location(&self, span: Span) -> Location<'_> {
        let before = &self.text(span.file)[self.line_range(span).start..span.start as usize];
        Location {
            file: self.name(span.file),
            line: self.line_number(span),
            column: before.chars().count() + 1,
        }
    }

    pub(crate) fn path(&self, file: FileId) -> &Path {
        &self.files[file].path
    }

    /// The line in which `span` starts, without its line break.
    pub(crate) fn line_range(&self, span: Span) -> Range<usize> {
        let (starts, line) = (self.line_starts(span.file), self.line_number(span));
        starts[line - 1]..starts.get(line).map_or(self.text(span.file).len(), |next| next - 1)
    }

    fn line_number(&self, span: Span) -> usize {
        self.line_starts(span.file).partition_point(|&start| start <= span.start as usize)
    }

    fn line_starts(&self, file: FileId) -> &[usize] {
        self.files[file].line_starts.get_or_init(|| {
            let breaks = self.text(file).match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(breaks).collect_vec()
        })
    }
}

impl std::fmt::Display for Location<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    // Opening a pipe or a device could block the build for good.
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Err(io::Error::other("there is no such file"))
        }
        Ok(entry) if entry.is_dir() => Err(io::Error::other("it is a folder, not a file")),
        Ok(entry) if !entry.is_file() => Err(io::Error::other("it is not a regular file")),
        _ => {
            let mut bytes = Vec::new();
            File::open(path)?.take(limits::FILE_SIZE as u64 + 1).read_to_end(&mut bytes)?;
            Ok(bytes)
        }
    }
}
