//! The `Host` trait, and the implementations of it that are generated.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use workflow_core::Concurrency;
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::model::{Activity, Method, Purpose, Work};

use super::Emitter;
use super::docs::{Doc, doc, escape, paragraph};
use super::record::Spelling;
use crate::names::ident;

/// A fallible method of the host.
struct Signature {
    doc: Doc,
    name: Ident,
    parameters: Vec<(Ident, TokenStream)>,
    result: TokenStream,
}

impl Signature {
    /// Everything up to the return type.
    fn head(&self) -> TokenStream {
        let (name, parameters) =
            (&self.name, self.parameters.iter().map(|(name, ty)| quote!(#name: #ty)));
        quote!(fn #name(&mut self #(, #parameters)*))
    }
}

impl Emitter<'_> {
    fn signatures(&self) -> Vec<Signature> {
        let mut signatures = Vec::new();
        let mut callers = self.program.methods.map(|_| None);
        for activity in
            self.program.workflows.values().flat_map(|workflow| workflow.activities.values())
        {
            if let Work::Call(call) = &activity.work {
                callers[call.method].get_or_insert(activity);
            }
        }
        for (id, method) in self.program.methods.iter() {
            let names = &self.names.methods[id];
            let allocates =
                matches!(method.purpose, Purpose::AllocationFunction | Purpose::AllocationRules);
            let mut parameters =
                Vec::from_iter(allocates.then(|| (ident("work"), quote!(runtime::Work<'_>))));
            for (name, parameter) in names.parameters.iter().zip(&method.parameters) {
                parameters.push((name.clone(), self.shape(parameter.shape, Spelling::Parameter)));
            }
            let result = match method.result {
                _ if allocates => quote!(bool),
                Some(shape) => self.shape(shape, Spelling::Owned),
                None => quote!(()),
            };
            signatures.push(Signature {
                doc: method_doc(method, callers[id]),
                name: names.name.clone(),
                parameters,
                result,
            });
        }

        let services = self.names.services;
        let mut add =
            |is_used: bool, text: &str, name, parameters: &[(&str, TokenStream)], result| {
                let parameters =
                    parameters.iter().map(|(name, ty)| (ident(name), ty.clone())).collect_vec();
                signatures.push_all(is_used.then(|| Signature {
                    doc: doc([text.into()]),
                    name: ident(name),
                    parameters,
                    result,
                }));
            };
        let (task, id) = (("task", quote!(runtime::Task<'_>)), ("task", quote!(i64)));
        add(
            services.tasks,
            "Creates a task and returns its id.",
            "create_task",
            &[task],
            quote!(i64),
        );
        let text =
            "Picks the id for a task that shows it. `create_task` then gets it as `reserved_id`.";
        add(services.task_ids, text, "reserve_task_id", &[], quote!(i64));
        let text = "Gives a task to an allocation target, and tells whether anybody got it.";
        add(
            services.targets,
            text,
            "assign_task",
            &[id.clone(), ("target", quote!(&str))],
            quote!(bool),
        );
        add(services.tasks, "Closes a task whose wait has ended.", "close_task", &[id], quote!(()));
        let notification = ("notification", quote!(runtime::Notification<'_>));
        add(
            services.notifications,
            "Delivers a notification.",
            "notify",
            &[notification],
            quote!(()),
        );
        signatures
    }

    pub(super) fn host(&self) -> TokenStream {
        let is_send = self.options.concurrency == Concurrency::Async;
        let (bound, plus) =
            if is_send { (quote!(: Send), quote!(+ Send)) } else { (quote!(), quote!()) };
        let signatures = self.signatures();
        let methods = signatures.iter().map(|signature| {
            let (doc, head, result) = (&signature.doc, signature.head(), &signature.result);
            if self.is_async() {
                quote!(#doc #head -> impl ::core::future::Future<Output = Result<#result, Self::Error>> #plus;)
            } else {
                quote!(#doc #head -> Result<#result, Self::Error>;)
            }
        });
        let clock = self.names.services.clock.then(|| {
            quote! {
                #[doc = " The current time. It must not go backwards."]
                fn now(&mut self) -> runtime::Time;
            }
        });
        let supervised = self.options.is_supervised().then(|| self.supervised_host(&signatures));
        let steering = self.options.is_supervised().then(|| {
            quote! {
                #[doc(hidden)]
                #[inline(always)]
                fn __passes(&mut self, waypoint: runtime::Waypoint) -> bool { true }
            }
        });
        quote! {
            #[doc = " What the outside world does for the workflow."]
            pub trait Host #bound {
                #[doc = " Why a method can fail; `!` if none can."]
                type Error #bound;

                #(#methods)*
                #clock

                #[doc = " Is told what the instance does."]
                #[inline(always)]
                fn observe(&mut self, observation: runtime::Observation<'_, Self::Error>) {}

                #[doc = " Whether a call may succeed later, so that no transition for failures is taken."]
                #[inline(always)]
                fn is_transient(&self, error: &Self::Error) -> bool {
                    false
                }

                #steering
            }

            #supervised
        }
    }

    /// The statement that tells a store where the instance is, if there can be a store.
    pub(super) fn waypoint(&self, waypoint: impl FnOnce() -> TokenStream) -> Option<TokenStream> {
        let waypoint = self.options.is_supervised().then(waypoint)?;
        Some(quote!(host.__passes(runtime::Waypoint::#waypoint);))
    }

    /// The host through which a store sees each call.
    fn supervised_host(&self, signatures: &[Signature]) -> TokenStream {
        let methods = signatures.iter().map(|signature| {
            let (head, Signature { name, result, .. }) = (signature.head(), signature);
            let (label, arguments) = (
                name.to_string(),
                Vec::from_iter(signature.parameters.iter().map(|(name, _)| name)),
            );
            quote! {
                async #head -> Result<#result, H::Error> {
                    self.supervisor.calling(#label, &[#(&#arguments),*]);
                    self.supervisor.pause().await;
                    let result = Host::#name(&mut self.host #(, #arguments)*).await;
                    self.supervisor.returned(result.as_ref().err());
                    result
                }
            }
        });
        let clock = self.names.services.clock.then(|| {
            quote!(
                fn now(&mut self) -> runtime::Time {
                    self.host.now()
                }
            )
        });
        quote! {
            impl<H: Host, S: runtime::Supervisor<H::Error>> Host for runtime::Supervised<H, S> {
                type Error = H::Error;

                #(#methods)*
                #clock

                fn observe(&mut self, observation: runtime::Observation<'_, H::Error>) {
                    self.supervisor.observe(observation);
                    self.host.observe(observation);
                }

                fn is_transient(&self, error: &H::Error) -> bool {
                    self.host.is_transient(error)
                }

                fn __passes(&mut self, waypoint: runtime::Waypoint) -> bool {
                    self.supervisor.passes(waypoint)
                }
            }
        }
    }

    /// An implementation for the user to fill in. It expects the generated items in scope.
    pub fn host_skeleton(&self) -> TokenStream {
        let (signatures, asyncness) = (self.signatures(), self.asyncness());
        let methods = signatures.iter().map(|signature| {
            let (doc, head, result) = (&signature.doc, signature.head(), &signature.result);
            let value = match result.to_string().as_str() {
                "()" => quote!(()),
                "bool" => quote!(true),
                _ => quote!(Default::default()),
            };
            quote!(#doc #asyncness #head -> Result<#result, Self::Error> { Ok(#value) })
        });
        let clock = self.names.services.clock.then(|| {
            quote! {
                #[doc = " In the store, use `Tx::now`; without `std`, `Time::from_millis`."]
                fn now(&mut self) -> runtime::Time {
                    runtime::Time::now()
                }
            }
        });
        quote! {
            #[allow(unused_imports)]
            use workflow_runtime as runtime;

            #[doc = " Does the work of the workflow."]
            pub struct MyHost;

            #[allow(unused_variables)]
            impl Host for MyHost {
                type Error = !;

                #(#methods)*
                #clock
            }
        }
    }
}

/// Says what the name does not, with the texts of the first activity that calls it.
fn method_doc(method: &Method, caller: Option<&Activity>) -> Doc {
    let name = || match &method.interface {
        Some(interface) => escape(&format!("{interface}.{}", method.name)),
        None => escape(&method.name),
    };
    let allocates = "Assigns a task or delivers a notification, and tells whether anybody got it.";
    match method.purpose {
        Purpose::Business => {
            let texts = caller.into_iter().flat_map(|caller| [&caller.name, &caller.description]);
            let origin = method.interface.as_ref().map(|_| format!("The method {}.", name()));
            doc(texts.filter_map(paragraph).chain(origin))
        }
        Purpose::AllocationFunction => {
            doc([format!("The allocation function {}.", name()), allocates.into()])
        }
        Purpose::AllocationRules => doc([format!("The rule set {}.", name()), allocates.into()]),
        Purpose::StartChild => {
            doc([format!("Starts an instance of {} that runs by itself.", name())])
        }
    }
}
