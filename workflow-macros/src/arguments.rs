//! The arguments of the macro.

use proc_macro2::{Ident, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Error, LitInt, LitStr, Result, Token, parenthesized, token};
use workflow_compiler::diagnostic::{Code, Level};
use workflow_compiler::{Capacity, Concurrency, Options};

pub(crate) struct Arguments {
    /// The path of the runtime crate. It is `$crate`, which only survives as a token.
    pub runtime: TokenStream,
    pub path: LitStr,
    pub subflows: Vec<LitStr>,
    pub options: Options,
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let mut runtime = TokenStream::new();
        while input.parse::<Option<Token![;]>>()?.is_none() {
            runtime.extend([input.parse::<TokenTree>()?]);
        }
        let path = input.parse().map_err(|error| {
            Error::new(
                error.span(),
                "expected the path of a definition, such as \"workflows/order.xml\"",
            )
        })?;
        let mut arguments =
            Self { runtime, path, subflows: Vec::new(), options: Options::default() };
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                arguments.option(input)?;
            }
        }
        Ok(arguments)
    }
}

impl Arguments {
    fn option(&mut self, input: ParseStream<'_>) -> Result<()> {
        let name = Ident::parse_any(input)?;
        let options = &mut self.options;
        let is_repeated = match name.to_string().as_str() {
            "capacity" => options.capacity.replace(capacity(input)?).is_some(),
            "async" => {
                std::mem::replace(&mut options.concurrency, concurrency(input)?)
                    != Concurrency::Sync
            }
            "serde" => std::mem::replace(&mut options.serde, true),
            "subflows" => {
                return list(input, |item| item.parse().map(|path| self.subflows.push(path)));
            }
            "allow" => return levels(input, Level::Allow, options),
            "deny" => return levels(input, Level::Error, options),
            _ => {
                let known = "`capacity`, `async`, `serde`, `subflows`, `allow` or `deny`";
                return Err(Error::new(
                    name.span(),
                    format!("unknown option `{name}`; expected {known}"),
                ));
            }
        };
        if is_repeated {
            return Err(repeated(&name));
        }
        options.validate().map_err(|message| Error::new(name.span(), message))
    }
}

fn capacity(input: ParseStream<'_>) -> Result<Capacity> {
    let (mut string, mut items) = (None, None);
    if input.peek(token::Paren) {
        list(input, |item| {
            let name = Ident::parse_any(item)?;
            let size = match name.to_string().as_str() {
                "string" => &mut string,
                "list" => &mut items,
                _ => return Err(Error::new(name.span(), "expected `string` or `list`")),
            };
            item.parse::<Token![=]>()?;
            size.replace(item.parse::<LitInt>()?.base10_parse()?)
                .map_or(Ok(()), |_| Err(repeated(&name)))
        })?;
    }
    let default = Capacity::default();
    Ok(Capacity { string: string.unwrap_or(default.string), list: items.unwrap_or(default.list) })
}

fn concurrency(input: ParseStream<'_>) -> Result<Concurrency> {
    let mut concurrency = Concurrency::Async;
    if input.peek(token::Paren) {
        list(input, |item| {
            let word = Ident::parse_any(item)?;
            concurrency = Concurrency::AsyncLocal;
            if word == "local" { Ok(()) } else { Err(Error::new(word.span(), "expected `local`")) }
        })?;
    }
    Ok(concurrency)
}

fn levels(input: ParseStream<'_>, level: Level, options: &mut Options) -> Result<()> {
    list(input, |item| {
        let name = Ident::parse_any(item)?;
        let lint =
            Code::lint(&name.to_string()).map_err(|message| Error::new(name.span(), message))?;
        // As with rustc's own lints, the last word counts.
        options.levels.insert(lint, level);
        Ok(())
    })
}

/// Parses items in brackets, with commas between them.
fn list(input: ParseStream<'_>, mut item: impl FnMut(ParseStream<'_>) -> Result<()>) -> Result<()> {
    let content;
    parenthesized!(content in input);
    while !content.is_empty() {
        item(&content)?;
        if !content.is_empty() {
            content.parse::<Token![,]>()?;
        }
    }
    Ok(())
}

fn repeated(name: &Ident) -> Error {
    Error::new(name.span(), format!("`{name}` is given twice"))
}
