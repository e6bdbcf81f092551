//! Synchronous children, and the data that passes to and from them.

use workflow_compiler::model::{ObjectId, Place, Subflow, Transfer, Work, Workflow};

use super::branch::{Branch, Process, Step, below};
use super::turn::{Stepped, Turn};
use crate::read::Reader;
use crate::{Data, Fault, Host, Item, Site, Value};

/// What some transfers have read.
#[derive(Default)]
struct Transferred {
    values: Vec<(Place, Value)>,
    lists: Vec<(ObjectId, Vec<Item>)>,
}

impl<'p, H: Host> Turn<'_, 'p, H> {
    pub(super) fn start_child(&mut self, path: &[usize]) -> Stepped<H> {
        let (subflow, now) = (self.subflow(path), self.host.now());
        let child = &self.instance.program.workflows[subflow.child];
        let transferred =
            self.read(path, |it| read_transfers(Reader { now, ..it }, &subflow.inputs, child))?;
        let mut data = Data::new(child);
        transferred.values.into_iter().for_each(|(to, value)| data.set(to.attribute, value));
        transferred.lists.into_iter().for_each(|(to, items)| data.set_list(to, items));

        let start = Site { workflow: subflow.child, activity: child.graph.start };
        self.instance.processes.insert(below(path, 0), Process::new(data));
        self.go(path, Step::StoreChildOutputs);
        self.fork(path, [Branch::new(below(path, 0), start, Step::Enter(start.activity))]);
        Ok(())
    }

    pub(super) fn store_child_outputs(&mut self, path: &[usize]) -> Stepped<H> {
        let (subflow, parent) = (self.subflow(path), self.workflow(path));
        let child = &self.instance.processes[&below(path, 0)];
        let transferred = self.read(path, |it| {
            read_transfers(Reader { data: &child.data, ..it }, &subflow.outputs, parent)
        })?;
        let mut writes = Vec::new();
        for (to, value) in transferred.values {
            writes.push((self.read(path, |reader| reader.cell(&to))?, value));
        }
        self.store(path, writes);
        transferred.lists.into_iter().for_each(|(to, items)| self.replace(path, to, items));
        self.instance.processes.remove(&below(path, 0));
        self.go(path, Step::Choose);
        Ok(())
    }

    fn subflow(&self, path: &[usize]) -> &'p Subflow {
        let Work::Subflow(subflow) = &self.activity(path).work else {
            unreachable!("only a subflow comes to this step")
        };
        subflow
    }
}

fn read_transfers(
    reader: Reader,
    transfers: &[Transfer],
    destination: &Workflow,
) -> Result<Transferred, Fault> {
    let mut transferred = Transferred::default();
    let ty = |attribute| destination.attributes[attribute].ty;
    for transfer in transfers {
        match transfer {
            Transfer::Value { from, to } => {
                transferred.values.push((*to, reader.read_as(from, ty(to.attribute))?));
            }
            Transfer::List { from, to, columns } => {
                let items = reader.items(Some(*from)).map(|item| {
                    columns
                        .iter()
                        .map(|(from, to)| Ok((*to, item.read_as(from, ty(*to))?)))
                        .collect()
                });
                transferred.lists.push((*to, items.collect::<Result<_, _>>()?));
            }
        }
    }
    Ok(transferred)
}
