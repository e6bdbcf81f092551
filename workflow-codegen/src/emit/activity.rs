//! The `Activity` enum, and the table with the definition's names.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use workflow_core::model::{LocalizedText, Workflow};
use workflow_core::table::Id;

use super::docs::{doc, escape, paragraph};
use super::types::{number, table_u16, table_u32};
use super::workflow::WorkflowEmitter;

pub fn translations(text: &LocalizedText) -> TokenStream {
    let pairs = text.translations.iter().map(|(locale, text)| quote!((#locale, #text)));
    quote!(&[#(#pairs),*])
}

fn ids<'a>(all: impl Iterator<Item = &'a String>) -> TokenStream {
    let (mut text, mut starts) = (String::new(), vec![0]);
    for id in all {
        text.push_str(id);
        text.push(' ');
        starts.push(text.len());
    }
    let starts = table_u32(&starts);
    quote!(support::Ids { text: #text, starts: #starts })
}

impl WorkflowEmitter<'_, '_> {
    pub fn activities(&self) -> TokenStream {
        let docs = self.workflow.activities.values().map(|activity| {
            let texts = [&activity.name, &activity.description].into_iter().filter_map(paragraph);
            let category =
                activity.category.iter().map(|code| format!("Category: {}", escape(code)));
            doc(texts.chain(category))
        });
        let variants = self.own.activities.values();
        let (definition, transitions) = (self.definition(), self.followed());
        let workflow = number(self.id.index());
        quote! {
            #[doc = " The activities of the workflow."]
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub enum Activity { #(#docs #variants),* }

            impl Activity {
                #[doc = " The id in the definition."]
                pub fn id(self) -> &'static str {
                    self.erased().id()
                }

                #[doc = " The English name, or else the first, or else the id."]
                pub fn name(self) -> &'static str {
                    self.erased().name()
                }

                #[doc = " The name for a locale such as `de_AT`."]
                pub fn name_in(self, locale: &str) -> &'static str {
                    self.erased().name_in(locale)
                }

                #[inline]
                fn erased(self) -> runtime::ActivityRef {
                    DEFINITION.activity(self as u16)
                }

                #[inline]
                fn failed<T, E>(self, error: E) -> Result<T, support::Failure<E, Fault>> {
                    Err(support::Failure::Host(#workflow, self as u16, error))
                }

                #[inline]
                fn fault<T, E>(self, fault: Fault) -> Result<T, support::Failure<E, Fault>> {
                    Err(support::Failure::Fault(#workflow, self as u16, fault))
                }
            }

            impl From<Activity> for runtime::ActivityRef {
                fn from(activity: Activity) -> Self {
                    activity.erased()
                }
            }

            impl PartialEq<Activity> for runtime::ActivityRef {
                fn eq(&self, activity: &Activity) -> bool {
                    *self == activity.erased()
                }
            }

            impl ::core::fmt::Debug for Activity {
                fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    f.pad(self.name())
                }
            }

            #definition

            #transitions
        }
    }

    /// The names of the transitions, and the function that reports one to the host.
    fn followed(&self) -> TokenStream {
        let (names, ty, position) = match &self.transitions {
            Some(names) => {
                let names = names.values();
                (Some(quote!(enum Via { #(#names),* })), quote!(Via), quote!(transition as usize))
            }
            None => (None, quote!(usize), quote!(transition)),
        };
        quote! {
            #names

            #[inline(always)]
            fn followed<H: Host>(host: &mut H, transition: #ty) {
                host.observe(runtime::Observation::Followed(DEFINITION.transition(#position)));
            }
        }
    }

    fn definition(&self) -> TokenStream {
        let Workflow { name, version, graph, activities, .. } = self.workflow;
        let version = Literal::u32_unsuffixed(*version);
        let activity_ids = ids(graph.nodes.values().map(|node| &node.id));
        let named =
            activities.values().rposition(|activity| !activity.name.translations.is_empty());
        let names = activities
            .values()
            .take(named.map_or(0, |last| last + 1))
            .map(|activity| translations(&activity.name));
        let transition_ids = ids(graph.transitions.values().map(|transition| &transition.id));
        let mut ends = Vec::new();
        for transition in graph.transitions.values() {
            ends.extend_from_slice(&[transition.from.index(), transition.to.index()]);
        }
        let ends = table_u16(&ends);
        let positions = self.fault_subjects.borrow();
        let mut subjects = vec![""; positions.len()];
        for &(ref name, position) in positions.iter() {
            subjects[position] = name;
        }
        quote! {
            #[doc = " The name, version and activities of the workflow."]
            pub static DEFINITION: runtime::Definition = runtime::Definition {
                name: #name,
                version: #version,
                names: || &NAMES,
                transition_ends: #ends,
                fault_subjects: &[#(#subjects),*],
            };

            static NAMES: support::Names = support::Names {
                activity_ids: #activity_ids,
                activity_names: &[#(#names),*],
                transition_ids: #transition_ids,
            };
        }
    }
}
