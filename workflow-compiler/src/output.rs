//! The generated code of several units as one file.

use proc_macro2::{Ident, Span, TokenStream};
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
    items.to_string()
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
