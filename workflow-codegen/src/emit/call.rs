//! Calls of the host, with their arguments and their error paths.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use workflow_core::lean::LeanIterator;
use workflow_core::model::{Allocation, Argument, Call, Output, RecordId, Shape};

use super::block::End;
use super::expr::local;
use super::function::Context;
use super::workflow::WorkflowEmitter;
use crate::lower::code::{HostCall, Request, Site, Subject};
use crate::names::ident;

impl<'m> WorkflowEmitter<'_, 'm> {
    pub fn host_call(&self, call: &HostCall<'m>, context: Context<'_, 'm>) -> TokenStream {
        let site = call.site;
        let invocation = self.invocation(call);
        let park = site.park.map(|(cursor, state)| self.set(cursor, state));
        // A future can be dropped at any await, which has to leave its branch parked.
        let (before, on_error) = if self.shared.is_async() { (park, None) } else { (None, park) };
        let waypoint = site.park.and_then(|(cursor, _)| {
            self.shared.waypoint(|| {
                let step = self.step_at(cursor);
                quote!(Call(#step))
            })
        });
        let recovery = (!call.recovery.is_empty()).then(|| {
            let recovery = self.block(&call.recovery, context, End::Open);
            quote!(if !host.is_transient(&error) { #recovery })
        });
        let failure = match self.park(site) {
            Some(park) => quote!(#recovery return #park;),
            None => {
                let activity = self.activity(site.activity);
                quote!(#recovery #on_error return #activity.failed(error);)
            }
        };
        if call.binds {
            quote!(#before #waypoint let result = match #invocation { Ok(result) => result, Err(error) => { #failure } };)
        } else {
            quote!(#before #waypoint if let Err(error) = #invocation { #failure })
        }
    }

    /// The expression that gives the host's `Result`.
    pub fn invocation(&self, call: &HostCall<'m>) -> TokenStream {
        let mut setup = TokenStream::new();
        let (name, arguments) = self.request(&call.request, call.site, &mut setup);
        let awaiting = self.shared.awaiting();
        let invocation = quote!(host.#name(#(#arguments),*) #awaiting);
        if setup.is_empty() { invocation } else { quote!(({ #setup #invocation })) }
    }

    /// The method and the arguments. `setup` gets the statements that they need.
    fn request(
        &self,
        request: &Request<'m>,
        site: Site,
        setup: &mut TokenStream,
    ) -> (Ident, Vec<TokenStream>) {
        let method = |call: &Call, work: Option<TokenStream>| {
            let parameters =
                call.arguments.iter().zip(&self.shared.program.methods[call.method].parameters);
            let arguments = parameters
                .map(|(argument, parameter)| self.argument(Some(argument), parameter.shape, site));
            (
                self.shared.names.methods[call.method].name.clone(),
                work.into_iter().chain(arguments).collect_vec(),
            )
        };
        let task = || self.slot(self.machine.tasks[&site.activity]);
        match *request {
            Request::Method(call) => {
                let (name, mut arguments) = method(call, None);
                self.check_destinations(call, site, &mut arguments, setup);
                (name, arguments)
            }
            Request::ReserveTaskId => (ident("reserve_task_id"), Vec::new()),
            Request::CreateTask(task) => (ident("create_task"), vec![self.task(task, site, setup)]),
            Request::Allocate(Allocation::Target(target)) => {
                (ident("assign_task"), vec![task(), quote!(#target)])
            }
            Request::Allocate(Allocation::Call(call)) => {
                let task = task();
                method(call, Some(quote!(runtime::Work::Task(#task))))
            }
            Request::CloseTask => (ident("close_task"), vec![task()]),
            Request::Notify(notification) => {
                match (self.notification(notification, site, setup), &notification.allocation) {
                    (value, Some(Allocation::Call(call))) => {
                        method(call, Some(quote!(runtime::Work::Notification(#value))))
                    }
                    (value, _) => (ident("notify"), vec![value]),
                }
            }
        }
    }

    /// Makes sure before the call that the result has somewhere to go.
    fn check_destinations(
        &self,
        call: &'m Call,
        site: Site,
        arguments: &mut [TokenStream],
        setup: &mut TokenStream,
    ) {
        let checks = (call.outputs.iter()).filter_map(|output| match output {
            Output::Value { to, .. } if to.index.is_some() => Some(self.require(to, site)),
            _ => None,
        });
        let checks = quote!(#(#checks)*);
        if !checks.is_empty() {
            for (number, argument) in arguments.iter_mut().enumerate() {
                let name = local(number);
                setup.extend(quote!(let #name = #argument;));
                *argument = name;
            }
            setup.extend(checks);
        }
    }

    /// The value of an argument, or the blank one where it is not mapped.
    fn argument(&self, argument: Option<&Argument>, shape: Shape, site: Site) -> TokenStream {
        let fields = match argument {
            Some(Argument::Record(fields) | Argument::List(_, fields)) => &fields[..],
            _ => &[],
        };
        match (shape, argument) {
            (Shape::Scalar(ty), Some(Argument::Value(read))) => self.read(read, ty, site),
            (Shape::Scalar(ty), _) => self.shared.literal(&ty.zero(), ty),
            (Shape::Record(record), None) => {
                let name = &self.shared.names.records[record].name;
                quote!(#name::default())
            }
            (Shape::Record(record), _) => self.record_value(record, fields, site),
            (Shape::List(_), None) => self.shared.new_list(),
            (Shape::List(record), Some(Argument::List(list, _))) => self
                .collect(&self.list(Subject::Own, *list), &self.record_value(record, fields, site)),
            (Shape::List(record), _) => {
                let (list, item) =
                    (self.shared.new_list(), self.record_value(record, fields, site));
                quote!({ let mut list = #list; support::push(&mut list, #item); list })
            }
        }
    }

    fn record_value(
        &self,
        record: RecordId,
        mapped: &[(String, Argument)],
        site: Site,
    ) -> TokenStream {
        let names = &self.shared.names.records[record];
        let fields = self.shared.program.records[record].fields.iter().zip(&names.fields).map(
            |(field, name)| {
                let argument = mapped
                    .iter()
                    .find(|(name, _)| *name == field.name)
                    .map(|(_, argument)| argument);
                let value = match argument {
                    _ if !field.optional => self.argument(argument, field.shape, site),
                    _ => super::types::option(
                        argument.map(|_| self.argument(argument, field.shape, site)),
                    ),
                };
                quote!(#name: #value)
            },
        );
        let name = &names.name;
        quote!(#name { #(#fields),* })
    }

    /// A list with `item` for `each` of `source`.
    pub fn collect(&self, source: &TokenStream, item: &TokenStream) -> TokenStream {
        self.shared.uses.lists.set(true);
        quote!({
            let mut list: List<_> = support::list_for(#source.len());
            for each in #source.iter() {
                support::push(&mut list, #item);
            }
            list
        })
    }
}
