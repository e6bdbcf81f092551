//! The generated code of several units as one file.

use std::mem::take;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;

use workflow_core::lean::LeanIterator;

use crate::{Checked, Options, Unit};
use workflow_codegen::module_names;

impl Checked {
    /// The code of all units, with a module for each definition.
    pub fn generate(&self, options: &Options, runtime: &TokenStream) -> TokenStream {
        let roots = self.units.iter().filter_map(Unit::root);
        let names = roots.map(|(_, root)| (root.name.as_str(), root.version)).collect_vec();
        let mut names = module_names(&names).into_iter();
        let module = |unit: &Unit| {
            let items = unit.generate(options, runtime);
            // A shared unit has its modules inside.
            let Some(name) = unit.root().and_then(|_| names.next()) else { return items };
            let documentation = format!("The workflow `{name}`.");
            let name = Ident::new(&name, Span::call_site());
            quote!(#[doc = #documentation] pub mod #name { #items })
        };
        let modules = self.units.iter().map(module);
        quote!(#(#modules)*)
    }
}

/// Generated items as source text, which is formatted if the feature `format` is on.
pub fn source_text(items: TokenStream) -> String {
    // Should the items not parse, rustc explains that better than a failure here would.
    #[cfg(feature = "format")]
    if let Ok(file) = syn::parse2(items.clone()) {
        return space_items(&prettyplease::unparse(&file));
    }
    unformatted(items)
}

/// Each function has its line. On a shared one, an edit would move all that follow, and rustc would
/// check them again.
pub(crate) fn unformatted(items: TokenStream) -> String {
    let mut text = String::new();
    write_lines(items, &mut text);
    text
}

fn write_lines(items: TokenStream, text: &mut String) {
    let (mut line, mut holds_items) = (TokenStream::new(), false);
    for token in items {
        match token {
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                text.push_str(&take(&mut line).to_string());
                if take(&mut holds_items) {
                    text.push_str(" {\n");
                    write_lines(body.stream(), text);
                    text.push_str("}\n");
                } else {
                    text.push_str(&format!(" {body}\n"));
                }
            }
            _ => {
                holds_items |=
                    matches!(&token, TokenTree::Ident(word) if word == "mod" || word == "impl");
                line.extend([token]);
            }
        }
    }
    text.push_str(&line.to_string());
}

/// Puts an empty line between items, which prettyplease does not.
#[cfg(feature = "format")]
fn space_items(code: &str) -> String {
    const STARTS: [&str; 10] =
        ["#[", "///", "pub ", "pub(", "fn ", "async ", "impl", "type ", "static ", "struct "];
    let (mut spaced, mut is_after_item) = (String::with_capacity(code.len()), false);
    for line in code.lines() {
        let content = line.trim_start();
        if is_after_item && STARTS.iter().any(|start| content.starts_with(start)) {
            spaced.push('\n');
        }
        spaced.extend([line, "\n"]);
        is_after_item = content.ends_with(['}', ';']) && !content.starts_with("///");
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_function_has_its_line() {
        let items = r#"mod m { impl I { fn a() { if x { "} fn" } } fn b() {} } }"#;
        let text = unformatted(items.parse().unwrap());
        let expected =
            ["mod m {", "impl I {", r#"fn a () { if x { "} fn" } }"#, "fn b () { }", "}", "}"];
        assert_eq!(Vec::from_iter(text.lines()), expected);
    }
}
