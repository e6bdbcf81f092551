//! The links of a task or a notification.

use core::fmt;

use crate::{LocalizedText, Message, Value};

/// The links to pages of the application, with a repeated link once for each item of its list.
#[derive(Clone, Copy, PartialEq)]
pub struct Actions<'a>(#[doc(hidden)] pub &'a [ActionRows<'a>]);

/// What the definition says of a link.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ActionTemplate {
    pub page: Option<&'static str>,
    pub is_principal: bool,
    pub opens_modal: bool,
    pub caption: LocalizedText,
    pub caption_parameters: usize,
    pub parameter_names: &'static [&'static str],
}

/// A link and how often it occurs. Each row of `values` has the parameters of the caption and then
/// those of the page.
#[derive(Debug, PartialEq)]
#[allow(missing_docs)]
pub struct ActionRows<'a> {
    pub template: &'a ActionTemplate,
    pub rows: usize,
    pub values: &'a [Value<'a>],
}

impl<'a> Actions<'a> {
    /// The links, in the declared order.
    pub fn iter(&self) -> impl Iterator<Item = Action<'a>> + use<'a> {
        self.0.iter().flat_map(|link| (0..link.rows).filter_map(|row| link.row(row)))
    }
}

impl<'a> ActionRows<'a> {
    fn row(&self, row: usize) -> Option<Action<'a>> {
        let template = self.template;
        let width = template.caption_parameters + template.parameter_names.len();
        let row = self.values.get(row * width..(row + 1) * width)?;
        let (parameters, values) = row.split_at_checked(template.caption_parameters)?;
        Some(Action {
            page: template.page,
            is_principal: template.is_principal,
            opens_modal: template.opens_modal,
            caption: Message { text: template.caption, parameters },
            names: template.parameter_names,
            values,
        })
    }
}

impl fmt::Debug for Actions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// A link to a page of the application.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action<'a> {
    /// The page; none for the link to a decision's question.
    pub page: Option<&'static str>,
    /// Whether the work is done there.
    pub is_principal: bool,
    /// Whether it opens in a modal window.
    pub opens_modal: bool,
    /// The text of the link.
    pub caption: Message<'a>,
    names: &'static [&'static str],
    values: &'a [Value<'a>],
}

impl<'a> Action<'a> {
    /// The names and values of the page's parameters.
    pub fn parameters(&self) -> impl Iterator<Item = (&'static str, Value<'a>)> + use<'a> {
        self.names.iter().copied().zip(self.values.iter().copied())
    }
}
