//! The procedural macro behind `workflow_runtime::include_workflow!`. Use that instead.

mod arguments;
mod tokens;

use std::env;
use std::path::{Path, PathBuf};

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};
use workflow_compiler::diagnostic::{Code, Diagnostic, Level, Style};
use workflow_compiler::{Checked, Grouping, Source, check};

use arguments::Arguments;
use tokens::{Error, Text};

/// Takes the path of the runtime crate, a semicolon, and the arguments of `include_workflow!`.
#[doc(hidden)]
#[proc_macro]
pub fn expand_workflow(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    Arguments::parse(input.into()).map_or_else(Error::into_compile_error, |it| expand(&it)).into()
}

fn expand(arguments: &Arguments) -> TokenStream {
    let Arguments { runtime, path, subflows, options } = arguments;
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let source = |path: &Text| Source::file(package.join(&path.value)).named(&path.value);
    let children = subflows.iter().map(|path| source(path).subflow());
    let checked = check([source(path)].into_iter().chain(children), Grouping::Separate, options);

    let paths = || [path].into_iter().chain(subflows);
    let literal = |diagnostic: &Diagnostic| {
        let name = checked.sources.name(diagnostic.span.file);
        paths().find(|path| path.value == name).unwrap_or(path)
    };
    let mut output = TokenStream::new();
    for diagnostic in &checked.diagnostics {
        output.extend(show(diagnostic, literal(diagnostic), &package, &checked));
    }
    // A failed build is always repeated, and rustc keeps quiet about the names that are missing.
    let Some(unit) = checked.units.first().filter(|_| !checked.has_errors()) else {
        return output;
    };
    let tracking = paths().filter_map(|path| track(&package.join(&path.value)));
    let items = unit.generate(options, runtime);
    quote!(#output #(#tracking)* #items)
}

/// Makes rustc show a diagnostic at the path of its file.
fn show(diagnostic: &Diagnostic, path: &Text, package: &Path, checked: &Checked) -> TokenStream {
    let mut diagnostic = diagnostic.clone();
    if diagnostic.code == Code::UnreadableFile && !package.join(&path.value).exists() {
        diagnostic.help = Some(match beside_caller(path, package) {
            Some(found) => format!(
                "paths start at the package's `Cargo.toml`; did you mean `{}`?",
                found.display()
            ),
            None => "paths start at the package's `Cargo.toml`".to_owned(),
        });
    }
    let text = checked.sources.render(&diagnostic, Style::Embedded);
    if diagnostic.level == Level::Error {
        return Error::new(path.span, text).into_compile_error();
    }
    warning(&text, path.span)
}

/// Stable Rust has no warnings for macros, but it shows the note of a deprecated item.
fn warning(text: &str, span: Span) -> TokenStream {
    let name = format_ident!("WORKFLOW_WARNING", span = span);
    quote! {
        const _: () = {
            #[deprecated(note = #text)]
            const #name: () = ();
            #name
        };
    }
}

/// Makes cargo rebuild when the file changes. Inside an unused function, its bytes are kept nowhere.
fn track(path: &Path) -> Option<TokenStream> {
    let path = std::path::absolute(path).ok()?;
    let path = path.to_str()?;
    Some(quote! {
        const _: () = {
            fn _track() {
                let _ = ::core::include_bytes!(#path);
            }
        };
    })
}

/// The right spelling of a path that was written relative to the source file, as for `include!`.
fn beside_caller(path: &Text, package: &Path) -> Option<PathBuf> {
    let found = path.span.unwrap().local_file()?.parent()?.join(&path.value).canonicalize().ok()?;
    Some(found.strip_prefix(package.canonicalize().ok()?).ok()?.to_owned())
}
