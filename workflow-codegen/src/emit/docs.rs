//! Rustdoc in which the definition's text stays text.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use workflow_core::diagnostic::is_printable;
use workflow_core::lean::LeanIterator;
use workflow_core::model::{LocalizedText, Workflow};

/// `text` on one line, with nothing in it that Markdown or rustc would act on.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for word in
        text.split(|c: char| c.is_whitespace() || !is_printable(c)).filter(|word| !word.is_empty())
    {
        let is_first = escaped.is_empty();
        if !is_first {
            escaped.push(' ');
        }
        let starts_a_list = is_first && !word.contains(char::is_alphabetic);
        for c in word.chars() {
            if "\\`*_[]<>#|~&:$".contains(c) || (starts_a_list && c.is_ascii_punctuation()) {
                escaped.push('\\');
            }
            escaped.push(c);
        }
    }
    escaped
}

/// Doc attributes. Most items of a large machine have none, and even an empty `TokenStream` for
/// each would cost a call into rustc.
pub struct Doc(Vec<String>);

impl ToTokens for Doc {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        for (position, paragraph) in self.0.iter().enumerate() {
            let (gap, line) =
                ((position > 0).then(|| quote!(#[doc = ""])), format!(" {paragraph}"));
            tokens.extend(quote!(#gap #[doc = #line]));
        }
    }
}

/// Documentation with these paragraphs of Markdown.
pub fn doc(paragraphs: impl IntoIterator<Item = String>) -> Doc {
    Doc(paragraphs.into_iter().collect_vec())
}

pub fn paragraph(text: &LocalizedText) -> Option<String> {
    text.preferred().map(escape).filter(|text| !text.is_empty())
}

pub fn workflow(workflow: &Workflow) -> Doc {
    let title = format!("The workflow {}, version {}.", escape(&workflow.name), workflow.version);
    let texts = [&workflow.display_name, &workflow.description].into_iter().filter_map(paragraph);
    let metadata =
        workflow.metadata.iter().map(|(label, text)| format!("{label}: {}", escape(text)));
    doc([title].into_iter().chain(texts).chain(metadata))
}

#[cfg(test)]
mod tests {
    use super::escape;

    #[test]
    fn markup_stays_text() {
        assert_eq!(escape("\n    ```\n<b>[x](y)</b>\u{202e}"), r"\`\`\` \<b\>\[x\](y)\</b\>");
        assert_eq!(escape("1. first"), r"1\. first");
    }
}
