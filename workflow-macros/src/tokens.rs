//! Reads the few kinds of token that the arguments have. `syn` would lengthen a first build.

use std::iter::Peekable;
use std::vec;

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote_spanned;
use rustc_literal_escaper::unescape_str;

pub(crate) type Result<T> = std::result::Result<T, Error>;

pub(crate) struct Error {
    span: Span,
    message: String,
}

impl Error {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    pub fn into_compile_error(self) -> TokenStream {
        let Self { span, message } = self;
        quote_spanned!(span=> ::core::compile_error! { #message })
    }
}

/// A string literal.
pub(crate) struct Text {
    pub value: String,
    pub span: Span,
}

pub(crate) struct Tokens {
    rest: Peekable<vec::IntoIter<TokenTree>>,
    /// What is blamed for a missing token.
    end: Span,
}

impl Tokens {
    pub fn new(stream: TokenStream, end: Span) -> Self {
        let mut tokens = Vec::new();
        unwrap_fragments(stream, &mut tokens);
        Self { rest: tokens.into_iter().peekable(), end }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.len() == 0
    }

    /// Takes a token and converts it. If that fails, `what` was expected.
    fn expect<T>(&mut self, what: &str, convert: impl Fn(TokenTree) -> Option<T>) -> Result<T> {
        let token = self.rest.next();
        let span = token.as_ref().map_or(self.end, TokenTree::span);
        token.and_then(convert).ok_or_else(|| Error::new(span, format!("expected {what}")))
    }

    /// Takes what stands before the next semicolon, and drops that.
    pub fn until_semicolon(&mut self) -> TokenStream {
        self.rest.by_ref().take_while(|token| token.to_string() != ";").collect()
    }

    pub fn symbol(&mut self, symbol: &str) -> Result<()> {
        self.expect(&format!("`{symbol}`"), |token| (token.to_string() == symbol).then_some(()))
    }

    pub fn word(&mut self, what: &str) -> Result<Ident> {
        self.expect(what, |token| match token {
            TokenTree::Ident(word) => Some(word),
            _ => None,
        })
    }

    pub fn number(&mut self, what: &str) -> Result<usize> {
        self.expect(what, |token| match token {
            TokenTree::Literal(number) => number.to_string().replace('_', "").parse().ok(),
            _ => None,
        })
    }

    pub fn text(&mut self, what: &str) -> Result<Text> {
        self.expect(what, |token| {
            Some(Text { value: string_value(&token.to_string())?, span: token.span() })
        })
    }

    /// Whether a comma follows, or should: the next word is another item.
    pub fn is_at_end_of_item(&mut self) -> bool {
        self.rest
            .peek()
            .is_none_or(|token| matches!(token, TokenTree::Ident(_)) || token.to_string() == ",")
    }

    pub fn has_list(&mut self) -> bool {
        self.rest.peek().cloned().and_then(brackets).is_some()
    }

    /// Reads items in brackets, with commas between them.
    pub fn list(&mut self, item: &mut dyn FnMut(&mut Self) -> Result<()>) -> Result<()> {
        let mut content = self.expect("`(`", brackets)?;
        while !content.is_empty() {
            item(&mut content)?;
            if !content.is_empty() {
                content.symbol(",")?;
            }
        }
        Ok(())
    }
}

fn brackets(token: TokenTree) -> Option<Tokens> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
            Some(Tokens::new(group.stream(), group.span_close()))
        }
        _ => None,
    }
}

/// A caller's own macro hands on what it has matched in invisible groups.
fn unwrap_fragments(stream: TokenStream, tokens: &mut Vec<TokenTree>) {
    for token in stream {
        match token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                unwrap_fragments(group.stream(), tokens);
            }
            _ => tokens.push(token),
        }
    }
}

fn string_value(literal: &str) -> Option<String> {
    let quoted = literal.strip_prefix('r').map_or(literal, |raw| raw.trim_matches('#'));
    let content = quoted.strip_circumfix('"', '"')?;
    if literal.starts_with('r') {
        return Some(content.to_owned());
    }
    // rustc has refused a wrong escape already.
    let mut value = String::new();
    unescape_str(content, |_, character| value.extend(character));
    Some(value)
}

#[cfg(test)]
mod tests {
    use super::string_value;

    #[test]
    fn a_string_has_the_value_that_rustc_gives_it() {
        macro_rules! check {
            ($($literal:literal)*) => {
                $(assert_eq!(string_value(stringify!($literal)).as_deref(), Some($literal));)*
            };
        }
        check!("" "a.xml" "in\\a \"b\"\x21\u{e9}.xml" "a\
            b" r"in\a.xml" r##"#"a"#"##);
    }

    #[test]
    fn other_tokens_are_no_strings() {
        for token in ["r", "r#type", "b\"a\"", "c\"a\"", "\"a\"suffix", "'\"'", "(\"a\")", "7"] {
            assert_eq!(string_value(token), None, "{token}");
        }
    }
}
