//! Resolves subflows, and checks their mappings against the child.

use workflow_core::diagnostic::{Code, Diagnostic, FileId, Report, Span};
use workflow_core::lean::{LeanIterator, LeanVec};
use workflow_core::map::Map;
use workflow_core::model::{
    Argument, AttributeId, Call, Operand, Origin, Place, Purpose, Read, RecordId, Subflow,
    Transfer, Value, Work,
};
use workflow_core::table::Id;

use super::data::{Data, ENACTING_USER, INSTANCE_ID};
use super::interface::Signature;
use super::reference::{Site, Written};
use super::slot::{Claim, Evidence};
use super::{Draft, Resolver};
use crate::definition::{self as written, Mapping, Text};

/// The user in whose name a child runs.
const SYSTEM_USER: &str = "SYSTEM";

impl<'a> Resolver<'_, '_, 'a> {
    pub(super) fn subflow(&mut self, subflow: &written::Subflow<'a>, site: Site) -> Option<Work> {
        let (file, definition) = self.shared.catalog.child(subflow.child, self.report)?;
        if !subflow.is_synchronous {
            let known = self.shared.started.get_mut(&file).and_then(Option::take);
            let mut child = known.unwrap_or_else(|| Data::new(definition, self.report));
            let inputs = inputs(subflow, self.data, site, &mut child, self.report);
            let call = self.start_child(subflow.child, file, &child, inputs);
            self.shared.started.insert(file, Some(child));
            return call.map(Work::Call);
        }
        // A child without a draft is part of a cycle, which has been reported.
        let id = *self.shared.ids.get(&file)?;
        let child = &mut self.earlier[id.index()].data;
        let inputs = inputs(subflow, self.data, site, child, self.report);
        let (outputs, _) =
            transfers(&subflow.outputs, (child, Site::PROCESS), (self.data, site), self.report);
        Some(Work::Subflow(Subflow { child: id, inputs, outputs }))
    }

    fn start_child(
        &mut self,
        name: Text<'a>,
        file: FileId,
        child: &Data<'_>,
        inputs: Vec<Transfer>,
    ) -> Option<Call> {
        let signature = Signature {
            name: name.value,
            interface: None,
            purpose: Purpose::StartChild,
            child: Some(file),
        };
        let (method, slots) =
            self.shared.interface.method(signature, &["input"], name.span, self.report)?;
        let mut fields = Vec::new();
        for input in inputs {
            let record = self.input_struct(slots[0], format!("{name} input"), false, name.span)?;
            fields.push(match input {
                Transfer::Value { from, to } => {
                    self.child_input(record, child.path(to.attribute), child, to.attribute, from)
                }
                Transfer::List { from, to, columns } => {
                    let list = &child.objects[to];
                    let is_optional = !list.attributes.iter().any(|&it| is_required(child, it));
                    let slot =
                        self.shared.interface.field(record, &list.name, is_optional, name.span);
                    let item =
                        self.input_struct(slot, format!("{name} {}", list.name), true, name.span)?;
                    let column = |(from, to): (Read, AttributeId)| {
                        self.child_input(item, child.attributes[to].name.clone(), child, to, from)
                    };
                    (
                        list.name.clone(),
                        Argument::List(from, columns.into_iter().map(column).collect_vec()),
                    )
                }
            });
        }
        Some(Call { method, arguments: vec![Argument::Record(fields)], outputs: Vec::new() })
    }

    fn child_input(
        &mut self,
        record: RecordId,
        name: String,
        child: &Data<'_>,
        to: AttributeId,
        from: Read,
    ) -> (String, Argument) {
        let slot = self.shared.interface.field(record, &name, !is_required(child, to), from.span);
        let claim =
            Claim { evidence: Evidence::Declared, ty: child.attributes[to].ty, span: from.span };
        self.shared.interface.use_value(slot, claim, self.report);
        (name, Argument::Value(from))
    }
}

fn is_required(data: &Data<'_>, attribute: AttributeId) -> bool {
    let attribute = &data.attributes[attribute];
    attribute.origin == Origin::Input && Some(attribute.object) != data.runtime
}

fn inputs(
    subflow: &written::Subflow<'_>,
    parent: &mut Data<'_>,
    site: Site,
    child: &mut Data<'_>,
    report: &mut Report,
) -> Vec<Transfer> {
    let (inputs, covered) =
        transfers(&subflow.inputs, (parent, site), (child, Site::PROCESS), report);
    let Some(covered) = covered else { return inputs };
    for missing in
        child.attributes.ids().filter(|&it| is_required(child, it) && !covered.contains(it))
    {
        let message =
            format!("`{}` needs an input mapping for `{}`", subflow.child, child.path(missing));
        let error = Diagnostic::new(Code::MissingInput, subflow.child.span, message);
        child.fail::<()>(
            error.label(child.attributes[missing].span, "it is required at enactment"),
            report,
        );
    }
    inputs
}

/// The transfers from one workflow's data to another's, and their targets if those are all valid.
fn transfers(
    mappings: &[Mapping<'_>],
    (source, source_site): (&mut Data<'_>, Site),
    (target, target_site): (&mut Data<'_>, Site),
    report: &mut Report,
) -> (Vec<Transfer>, Option<Written>) {
    // A target list gets its items from the first list that is mapped to it.
    let mut lists = Map::new();
    for Mapping { from, to } in mappings {
        if let (Some(from), Some(to)) =
            (source.find_list(from.object.value), target.find_list(to.object.value))
        {
            lists.or_insert(to, (from, Vec::new()));
        }
    }
    let (mut transfers, mut written, mut are_targets_valid) =
        (Vec::new(), Written::default(), true);
    for mapping in mappings {
        let to_list = target.find_list(mapping.to.object.value);
        let list = to_list.and_then(|to| lists.get_mut(&to));
        let from_site = Site { each: list.as_ref().map(|(from, _)| *from), ..source_site };
        let from = source.read(mapping.from, from_site, report);
        let to = target.target(mapping.to, Site { each: to_list, ..target_site }, report);
        let to = to.and_then(|(to, ty)| Some((written.add(to, target, report)?, ty)));
        are_targets_valid &= to.is_some();
        let (Some(from), Some((to, ty))) = (from, to) else { continue };
        match list {
            _ if !from.ty.converts_to(ty) => report.push(target.cannot_hold(to, from.ty)),
            Some((_, columns)) => columns.push((from, to.attribute)),
            None if to_list.is_some() => {
                let message = format!(
                    "`{}` is a list, but `{}` is one value",
                    mapping.to.object, mapping.from
                );
                source.fail::<()>(Diagnostic::new(Code::ListMismatch, to.span, message), report);
            }
            None => transfers.push(Transfer::Value { from, to }),
        }
    }
    transfers.push_all(lists.into_iter().map(|(to, (from, columns))| Transfer::List {
        from,
        to,
        columns,
    }));
    (transfers, are_targets_valid.then_some(written))
}

/// Gives each synchronous child the run-time information that it reads.
pub(super) fn pass_runtime_information(drafts: &mut [Draft<'_>]) {
    // Children come first, so what one needs for its own children is known by then.
    for index in 0..drafts.len() {
        let (children, [parent, ..]) = drafts.split_at_mut(index) else { continue };
        for (activity, written) in parent.activities.iter_mut().zip(&parent.definition.activities) {
            if let Some(Work::Subflow(subflow)) =
                activity.as_mut().map(|activity| &mut activity.work)
            {
                let child = &children[subflow.child.index()].data;
                let needed =
                    child.runtime.iter().flat_map(|&runtime| &child.objects[runtime].attributes);
                subflow.inputs.push_all(
                    needed.map(|&it| runtime_input(child, it, &mut parent.data, written.id.span)),
                );
            }
        }
    }
}

fn runtime_input(
    child: &Data<'_>,
    attribute: AttributeId,
    parent: &mut Data<'_>,
    span: Span,
) -> Transfer {
    let place = |attribute| Place { attribute, index: None, span };
    let ty = child.attributes[attribute].ty;
    let operand = match child.attributes[attribute].name.as_str() {
        INSTANCE_ID => Operand::Place(place(parent.require_runtime(INSTANCE_ID, ty, span))),
        ENACTING_USER => Operand::Literal(Value::String(SYSTEM_USER.to_owned())),
        _ => Operand::Now,
    };
    Transfer::Value { from: Read { operand, ty, span }, to: place(attribute) }
}
