//! The structs in the signatures of host methods.

use proc_macro2::TokenStream;
use quote::quote;
use workflow_core::model::{Record, RecordId, Shape, Type};
use workflow_core::table::Table;

use super::Emitter;
use super::docs::{doc, escape};

/// Where a type stands, which decides how it holds strings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// In a result.
    Owned,
    Parameter,
    /// In a struct that is passed as an argument.
    Field,
}

impl Emitter<'_> {
    pub(super) fn records(&self) -> TokenStream {
        let records = self.program.records.iter().map(|(id, record)| {
            let spelling = if record.is_result { Spelling::Owned } else { Spelling::Field };
            let fields = record.fields.iter().zip(&self.names.records[id].fields).map(|(field, name)| {
                let (doc, ty) = (doc([escape(&field.name)]), self.shape(field.shape, spelling));
                if field.optional { quote!(#doc pub #name: Option<#ty>) } else { quote!(#doc pub #name: #ty) }
            });
            let doc = doc([match &record.qualified_name {
                Some(name) => format!("The mapped fields of {}.", escape(name)),
                None if record.is_result => "The mapped fields of a result.".to_owned(),
                None => "The mapped inputs of a child process or a rule set.".to_owned(),
            }]);
            let name = self.shape(Shape::Record(id), spelling);
            let blank = self.blank_with_dates(id);
let default = blank.is_none().then(|| quote!(Default,));
quote!(#doc #[derive(Clone, Debug, #default PartialEq)] pub struct #name { #(#fields),* } #blank)
        });
        quote!(#(#records)*)
    }

    /// `Default` for a struct that cannot derive it, since jiff's default date is not the blank one.
    fn blank_with_dates(&self, id: RecordId) -> Option<TokenStream> {
        let (record, mut has_date, mut values) = (&self.program.records[id], false, Vec::new());
        for (field, name) in record.fields.iter().zip(&self.names.records[id].fields) {
            let value = match field.shape {
                Shape::Scalar(ty @ (Type::Date | Type::DateTime)) if !field.optional => {
                    has_date = true;
                    self.literal(&ty.zero(), ty)
                }
                _ => quote!(Default::default()),
            };
            values.push(quote!(#name: #value));
        }
        let name = self.shape(
            Shape::Record(id),
            if record.is_result { Spelling::Owned } else { Spelling::Parameter },
        );
        has_date.then(
            || quote!(impl Default for #name { fn default() -> Self { Self { #(#values),* } } }),
        )
    }

    pub(super) fn shape(&self, shape: Shape, spelling: Spelling) -> TokenStream {
        match (shape, spelling) {
            (Shape::Scalar(Type::String), Spelling::Field) => quote!(&'a str),
            (Shape::Scalar(ty), Spelling::Parameter) => self.borrowed(ty),
            (Shape::Scalar(ty), _) => self.owned(ty),
            (Shape::List(id), _) => self.list_of(&self.shape(Shape::Record(id), spelling)),
            (Shape::Record(id), _) => {
                let name = &self.names.records[id].name;
                match spelling {
                    Spelling::Parameter if self.has_text[id] => quote!(#name<'_>),
                    Spelling::Field if self.has_text[id] => quote!(#name<'a>),
                    _ => quote!(#name),
                }
            }
        }
    }

    /// The type of the field at `path` in a value of `shape`, and the Rust that selects it.
    pub(super) fn select(&self, mut shape: Shape, path: &[String]) -> (Shape, TokenStream) {
        let mut selection = TokenStream::new();
        for name in path {
            let (Shape::Record(id) | Shape::List(id)) = shape else { break };
            let mut fields =
                self.program.records[id].fields.iter().zip(&self.names.records[id].fields);
            if let Some((field, name)) = fields.find(|(field, _)| field.name == *name) {
                shape = field.shape;
                selection.extend(quote!(.#name));
            }
        }
        (shape, selection)
    }
}

/// Whether each record holds a string, at any depth.
pub fn has_text(records: &Table<RecordId, Record>) -> Table<RecordId, bool> {
    let (mut holders, mut found) = (records.map(|_| Vec::new()), Vec::new());
    for (id, record) in records.iter() {
        for field in &record.fields {
            match field.shape {
                Shape::Scalar(Type::String) => found.push(id),
                Shape::Scalar(_) => {}
                Shape::Record(inner) | Shape::List(inner) => holders[inner].push(id),
            }
        }
    }
    let mut has_text = records.map(|_| false);
    while let Some(id) = found.pop() {
        has_text[id] = true;
        found.append(&mut holders[id]);
    }
    has_text
}
