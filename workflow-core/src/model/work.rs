//! What activities do.

use super::{
    AttributeId, Condition, LocalizedText, MethodId, ObjectId, Place, Read, Wait, WorkflowId,
};

/// An activity, apart from its place in the graph.
#[derive(Clone, Debug)]
pub struct Activity {
    /// The name for people; empty where the activity goes by its id.
    pub name: LocalizedText,
    /// A note for maintainers.
    pub description: LocalizedText,
    /// The classification code.
    pub category: Option<String>,
    /// Sent when the activity executes.
    pub notification: Option<Notification>,
    /// What it does.
    pub work: Work,
}

/// What an activity does.
#[derive(Clone, Debug)]
pub enum Work {
    /// Nothing: a start, an end, a route or a loop-end.
    Nothing,
    /// Opens a loop.
    Loop(Loop),
    /// Calls the host: an automatic activity, or the start of an asynchronous child.
    Call(Call),
    /// Waits: an event wait, a timer, a manual activity, a decision, or a parallel one of these.
    Wait(Box<Wait>),
    /// Runs a synchronous child to its end.
    Subflow(Subflow),
}

/// A loop, on its loop-begin.
#[derive(Clone, Debug)]
pub struct Loop {
    /// Whether the condition is also tested before the first pass.
    pub tests_first: bool,
    /// When there is another pass.
    pub condition: Condition,
}

/// A call of a host method.
#[derive(Clone, Debug)]
pub struct Call {
    /// The method.
    pub method: MethodId,
    /// One for each parameter.
    pub arguments: Vec<Argument>,
    /// Where the result goes. Each value widens to its destination.
    pub outputs: Vec<Output>,
}

/// The value of a parameter or of a field of one.
#[derive(Clone, Debug)]
pub enum Argument {
    /// One value, which converts to the type in the signature.
    Value(Read),
    /// The mapped fields of a struct. Where the signature has a list, this is its only item.
    Record(Vec<(String, Argument)>),
    /// One struct for each item of a list, which the fields read through [`super::Index::Each`].
    /// It contains no further list of this kind.
    List(ObjectId, Vec<(String, Argument)>),
}

/// A part of a method's result that is stored.
#[derive(Clone, Debug)]
pub enum Output {
    /// One value.
    Value {
        /// The field names that lead to it; none for a primitive result.
        path: Vec<String>,
        /// The destination.
        to: Place,
    },
    /// A list, which replaces the items of its destination.
    List {
        /// The field names that lead to the list.
        path: Vec<String>,
        /// The destination. No other list output of the call has it.
        to: ObjectId,
        /// The path of a value in each item, and its destination.
        columns: Vec<(Vec<String>, AttributeId)>,
    },
}

/// The call of a synchronous child.
#[derive(Clone, Debug)]
pub struct Subflow {
    /// The child.
    pub child: WorkflowId,
    /// From the parent to the child. They cover each input attribute of the child, also those of
    /// its run-time information.
    pub inputs: Vec<Transfer>,
    /// From the child to the parent.
    pub outputs: Vec<Transfer>,
}

/// Data that passes from one workflow to another. Each value converts to its destination.
#[derive(Clone, Debug)]
pub enum Transfer {
    /// One value.
    Value {
        /// The source.
        from: Read,
        /// The destination.
        to: Place,
    },
    /// A list, which replaces the items of its destination.
    List {
        /// The source.
        from: ObjectId,
        /// The destination. No other list transfer in the same direction has it.
        to: ObjectId,
        /// What each item holds, read through [`super::Index::Each`], and its destination.
        columns: Vec<(Read, AttributeId)>,
    },
}

impl Transfer {
    /// What it reads, each with the attribute that gets the value.
    pub fn assignments(&self) -> impl Iterator<Item = (&Read, AttributeId)> {
        let (value, columns) = match self {
            Self::Value { from, to } => (Some((from, to.attribute)), &[][..]),
            Self::List { columns, .. } => (None, &columns[..]),
        };
        value.into_iter().chain(columns.iter().map(|(from, to)| (from, *to)))
    }
}

/// A text with placeholders, and their values.
#[derive(Clone, Debug, Default)]
pub struct Message {
    /// The text, with placeholders such as `%1n`.
    pub text: LocalizedText,
    /// The values, in the order of their numbers.
    pub parameters: Vec<Read>,
}

/// Work for a person.
#[derive(Clone, Debug)]
pub struct Task {
    /// The subject; the activity's name where the definition gives none.
    pub subject: Message,
    /// Links to pages. For a decision, the decision action comes first.
    pub actions: Vec<Action>,
    /// The priority code, a string.
    pub priority: Option<Read>,
    /// Whether the deadline may be changed.
    pub allows_deadline_override: bool,
    /// Whether the task may be passed on.
    pub allows_forwarding: bool,
    /// Who may administer the task.
    pub administration_sid: Option<String>,
    /// The first comment, a string.
    pub initial_comment: Option<Read>,
    /// The type code and the id of each business object. The id widens to 64 bits.
    pub business_objects: Vec<(String, Read)>,
    /// The text of the question, for a decision.
    pub question: Option<Message>,
    /// What can be answered to it, with the texts of this version of the process.
    pub answer: Option<super::Answer>,
    /// Who gets it.
    pub allocation: Option<Allocation>,
}

impl Task {
    /// What is read to create it.
    pub fn reads(&self) -> impl Iterator<Item = &Read> {
        let texts = [&self.subject].into_iter().chain(&self.question);
        (texts.flat_map(|text| &text.parameters))
            .chain(self.actions.iter().flat_map(Action::reads))
            .chain(self.priority.iter().chain(&self.initial_comment))
            .chain(self.business_objects.iter().map(|(_, id)| id))
    }

    /// Whether it contains its own id, which the host then has to reserve beforehand.
    pub fn shows_own_id(&self) -> bool {
        self.reads().any(|read| read.operand == super::Operand::TaskId)
    }
}

/// A link to a page of the application.
#[derive(Clone, Debug)]
pub struct Action {
    /// The page; none for the decision action.
    pub page: Option<String>,
    /// Whether the work is done there.
    pub is_principal: bool,
    /// Whether it opens in a modal window.
    pub opens_modal: bool,
    /// The caption.
    pub caption: Message,
    /// The page's parameters.
    pub parameters: Vec<(String, Read)>,
    /// The list for each of whose items it is repeated, read through [`super::Index::Each`].
    pub each: Option<ObjectId>,
}

impl Action {
    /// The parameters of the caption, and then those of the page.
    pub fn reads(&self) -> impl Iterator<Item = &Read> {
        self.caption.parameters.iter().chain(self.parameters.iter().map(|(_, read)| read))
    }
}

/// Information for people that asks for no work.
#[derive(Clone, Debug)]
pub struct Notification {
    /// The code for the way of delivery.
    pub delivery_mechanism: Option<String>,
    /// The subject.
    pub subject: Message,
    /// The body.
    pub body: Option<Message>,
    /// Links to pages.
    pub actions: Vec<Action>,
    /// Who gets it.
    pub allocation: Option<Allocation>,
}

/// Who gets a task or a notification.
#[derive(Clone, Debug)]
pub enum Allocation {
    /// The allocation target with this id.
    Target(String),
    /// Whomever this function or rule set picks.
    Call(Call),
}
