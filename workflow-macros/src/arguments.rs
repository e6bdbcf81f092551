//! The arguments of the macro.

use proc_macro2::{Ident, Span, TokenStream};
use workflow_compiler::diagnostic::{Code, Level};
use workflow_compiler::{Capacity, Concurrency, Options};

use crate::tokens::{Error, Result, Text, Tokens};

const PATH: &str = "a path as a string literal, such as \"workflows/order.xml\"";
const OPTIONS: &str = "`capacity`, `async`, `serde`, `subflows`, `allow` or `deny`";

pub(crate) struct Arguments {
    /// The path of the runtime crate. It is `$crate`, which only survives as a token.
    pub runtime: TokenStream,
    pub path: Text,
    pub subflows: Vec<Text>,
    pub options: Options,
}

impl Arguments {
    pub fn parse(stream: TokenStream) -> Result<Self> {
        let input = &mut Tokens::new(stream, Span::call_site());
        let (runtime, path) = (input.until_semicolon(), input.text(PATH)?);
        let mut arguments =
            Self { runtime, path, subflows: Vec::new(), options: Options::default() };
        while !input.is_empty() {
            input.symbol(",")?;
            if !input.is_empty() {
                arguments.option(input)?;
            }
        }
        Ok(arguments)
    }

    fn option(&mut self, input: &mut Tokens) -> Result<()> {
        let name = input.word(OPTIONS)?;
        let options = &mut self.options;
        let form = |form| Error::new(name.span(), format!("`{name}` is written {form}"));
        let (ends, has_list) = (input.is_at_end_of_item(), input.has_list());
        let is_repeated = match name.to_string().as_str() {
            "capacity" if !ends && !has_list => {
                return Err(form("`capacity(string = 32, list = 8)`"));
            }
            "async" if !ends && !has_list => return Err(form("`async` or `async(local)`")),
            "serde" if !ends => return Err(form("alone, without a value")),
            "subflows" if !has_list => return Err(form("`subflows(\"child.xml\")`")),
            "allow" | "deny" if !has_list => return Err(form("with lints in round brackets")),
            "capacity" => options.capacity.replace(capacity(input)?).is_some(),
            "async" => {
                std::mem::replace(&mut options.concurrency, concurrency(input)?)
                    != Concurrency::Sync
            }
            "serde" => std::mem::replace(&mut options.serde, true),
            "subflows" => {
                return input
                    .list(&mut |item| item.text(PATH).map(|path| self.subflows.push(path)));
            }
            "allow" => return levels(input, Level::Allow, options),
            "deny" => return levels(input, Level::Error, options),
            _ => {
                return Err(Error::new(
                    name.span(),
                    format!("unknown option `{name}`; expected {OPTIONS}"),
                ));
            }
        };
        if is_repeated {
            return Err(repeated(&name));
        }
        options.validate().map_err(|message| Error::new(name.span(), message))
    }
}

fn capacity(input: &mut Tokens) -> Result<Capacity> {
    let (mut string, mut items) = (None, None);
    if input.has_list() {
        input.list(&mut |item| {
            let name = item.word("`string` or `list`")?;
            let size = match name.to_string().as_str() {
                "string" => &mut string,
                "list" => &mut items,
                _ => return Err(Error::new(name.span(), "expected `string` or `list`")),
            };
            item.symbol("=")?;
            let what = format!("a number from 1 to {}, in digits alone", Capacity::MAX);
            size.replace(item.number(&what)?).map_or(Ok(()), |_| Err(repeated(&name)))
        })?;
    }
    let default = Capacity::default();
    Ok(Capacity { string: string.unwrap_or(default.string), list: items.unwrap_or(default.list) })
}

fn concurrency(input: &mut Tokens) -> Result<Concurrency> {
    let mut concurrency = Concurrency::Async;
    if input.has_list() {
        input.list(&mut |item| {
            let word = item.word("`local`")?;
            concurrency = Concurrency::AsyncLocal;
            (word == "local").ok_or_else(|| Error::new(word.span(), "expected `local`"))
        })?;
    }
    Ok(concurrency)
}

fn levels(input: &mut Tokens, level: Level, options: &mut Options) -> Result<()> {
    input.list(&mut |item| {
        let name = item.word("the name of a lint, without quotes")?;
        let lint =
            Code::lint(&name.to_string()).map_err(|message| Error::new(name.span(), message))?;
        // As with rustc's own lints, the last word counts.
        options.levels.insert(lint, level);
        Ok(())
    })
}

fn repeated(name: &Ident) -> Error {
    Error::new(name.span(), format!("`{name}` is given twice"))
}
