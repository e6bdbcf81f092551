//! Rust types, literals and conversions for the data types.
//!
//! Expressions hold a string as `&str`; only what stores one makes it a `Text`.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use workflow_core::model::{Date, Integer, Type, Value};

use super::Emitter;

impl Emitter<'_> {
    /// The type in which a value is stored.
    pub(super) fn owned(&self, ty: Type) -> TokenStream {
        match ty {
            Type::Bool => quote!(bool),
            Type::Integer(Integer { bits, signed }) => {
                format_ident!("{}{bits}", if signed { 'i' } else { 'u' }).into_token_stream()
            }
            Type::Float => quote!(f32),
            Type::Double => quote!(f64),
            Type::Money => quote!(runtime::Money),
            Type::Char => quote!(char),
            Type::String => {
                self.uses.text.set(true);
                quote!(Text)
            }
            Type::Date | Type::DateTime => {
                self.uses.dates.set(true);
                if ty == Type::Date { quote!(runtime::Date) } else { quote!(runtime::DateTime) }
            }
        }
    }

    /// The type in which a value is passed.
    pub(super) fn borrowed(&self, ty: Type) -> TokenStream {
        if ty == Type::String { quote!(&str) } else { self.owned(ty) }
    }

    pub(super) fn list_of(&self, item: &impl ToTokens) -> TokenStream {
        self.uses.lists.set(true);
        quote!(List<#item>)
    }

    pub(super) fn new_list(&self) -> TokenStream {
        self.uses.lists.set(true);
        quote!(List::new())
    }

    /// The aliases for strings and lists, as far as they are used.
    pub(super) fn storage(&self) -> TokenStream {
        let (text, list) = match self.options.capacity {
            None => (quote!(support::String), quote!(support::Vec<T>)),
            Some(capacity) => {
                let (string, list) = (number(capacity.string), number(capacity.list));
                (
                    quote!(runtime::heapless::String<#string>),
                    quote!(runtime::heapless::Vec<T, #list>),
                )
            }
        };
        let text = self
            .uses
            .text
            .get()
            .then(|| quote!(#[doc = " How a string is stored."] pub type Text = #text;));
        let list = self
            .uses
            .lists
            .get()
            .then(|| quote!(#[doc = " How a list is stored."] pub type List<T> = #list;));
        quote!(#text #list)
    }

    /// A literal whose type has to follow from where it stands.
    pub(super) fn literal(&self, value: &Value, ty: Type) -> TokenStream {
        let date = |Date { year, month, day }: Date| {
            self.uses.dates.set(true);
            let [year, month, day] = [year, month.into(), day.into()].map(Literal::i16_unsuffixed);
            quote!(runtime::Date::constant(#year, #month, #day))
        };
        match *value {
            Value::Bool(value) => quote!(#value),
            Value::Integer(value) => {
                signed(value < 0, Literal::u128_unsuffixed(value.unsigned_abs()))
            }
            Value::Float(value) if ty == Type::Float => {
                signed(value.is_sign_negative(), Literal::f32_unsuffixed(value.abs() as f32))
            }
            Value::Float(value) => {
                signed(value.is_sign_negative(), Literal::f64_unsuffixed(value.abs()))
            }
            Value::Money(cents) => {
                let cents = self.literal(&Value::Integer(cents.into()), Type::INT64);
                quote!(runtime::Money::from_cents(#cents))
            }
            Value::Char(value) => quote!(#value),
            Value::String(ref value) => quote!(#value),
            Value::Date(day) => date(day),
            Value::DateTime(day, seconds) => {
                let day = date(day);
                let [hour, minute, second] =
                    [seconds / 3600, seconds / 60 % 60, seconds % 60].map(Literal::u32_unsuffixed);
                quote!(#day.at(#hour, #minute, #second, 0))
            }
        }
    }

    /// A literal that has its type wherever it stands.
    pub(super) fn typed_literal(&self, value: &Value, ty: Type) -> TokenStream {
        let literal = self.literal(value, ty);
        match value {
            // An integer beyond 64 bits occurs in comparisons only.
            Value::Integer(value) if !matches!(ty, Type::Integer(ty) if ty.range().contains(value)) =>
            {
                quote!((#literal as i128))
            }
            Value::Integer(_) | Value::Float(_) => {
                let ty = self.owned(ty);
                quote!((#literal as #ty))
            }
            _ => literal,
        }
    }

    /// The stored form of a literal.
    pub(super) fn initial(&self, value: &Value, ty: Type) -> TokenStream {
        match value {
            Value::String(text) if text.is_empty() => {
                let text = self.owned(ty);
                quote!(#text::new())
            }
            _ => to_owned(self.literal(value, ty), ty),
        }
    }

    /// `value` as a type that can hold each value of its own.
    pub(super) fn widen(&self, value: TokenStream, from: Type, to: Type) -> TokenStream {
        match to {
            _ if from == to => value,
            Type::Money => quote!(runtime::Money::from_cents(i64::from(#value) * 100)),
            _ => {
                let to = self.owned(to);
                quote!(#to::from(#value))
            }
        }
    }
}

fn signed(is_negative: bool, magnitude: Literal) -> TokenStream {
    if is_negative { quote!(-#magnitude) } else { magnitude.into_token_stream() }
}

pub fn number(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// The byte string that `support::u16_at` reads.
pub fn table_u16(entries: &[usize]) -> Literal {
    table(entries, size_of::<u16>())
}

/// The byte string that `support::u32_at` reads.
pub fn table_u32(entries: &[usize]) -> Literal {
    table(entries, size_of::<u32>())
}

fn table(entries: &[usize], width: usize) -> Literal {
    let mut bytes = Vec::with_capacity(entries.len() * width);
    for entry in entries {
        bytes.extend_from_slice(&entry.to_le_bytes()[..width]);
    }
    Literal::byte_string(&bytes)
}

/// The value in a place, as expressions hold it.
pub fn borrow(place: TokenStream, ty: Type) -> TokenStream {
    if ty == Type::String { quote!(#place.as_str()) } else { place }
}

/// An expression's value, as it is stored.
pub fn to_owned(value: TokenStream, ty: Type) -> TokenStream {
    if ty == Type::String { quote!(support::text(#value)) } else { value }
}

pub fn option(value: Option<impl ToTokens>) -> TokenStream {
    value.map_or_else(|| quote!(None), |value| quote!(Some(#value)))
}
