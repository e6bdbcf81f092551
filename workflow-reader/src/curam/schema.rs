//! Which elements and attributes the format has, and where. `workflow.xsd` is made from this.

/// What an element may contain.
pub(super) struct Kind {
    #[cfg(test)]
    pub name: &'static str,
    pub attributes: &'static [AttributeRule],
    /// The children that this kind shares with others, and its own.
    pub children: &'static [&'static [ChildRule]],
    pub text: Option<Format>,
    /// The part of the definition that an error in here spoils, if not the same as around it.
    pub area: Option<Area>,
}

pub(super) struct AttributeRule {
    pub name: &'static str,
    pub is_required: bool,
    pub format: Format,
}

pub(super) struct ChildRule {
    pub name: &'static str,
    pub kind: &'static Kind,
    pub is_required: bool,
    pub repeats: bool,
}

/// What a value may be. An empty one counts as left out.
#[derive(Clone, Copy)]
pub(super) enum Format {
    Any,
    /// Any text but the empty one.
    Name,
    Boolean,
    Count,
    Keyword(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub(super) enum Area {
    Everything,
    Data,
    Graph,
    /// Only the element's own activity or transition.
    Local,
}

impl Kind {
    pub(super) fn child_rules(&self) -> impl Iterator<Item = &'static ChildRule> + Clone + use<> {
        self.children.iter().copied().flatten()
    }

    /// The rule for a child, and its position among the rules.
    pub(super) fn child_rule(&self, name: &str) -> Option<(usize, &'static ChildRule)> {
        let mut position = 0;
        for &group in self.children {
            for rule in group {
                if rule.name == name {
                    return Some((position, rule));
                }
                position += 1;
            }
        }
        None
    }
}

impl AttributeRule {
    const fn of(self, format: Format) -> Self {
        Self { format, ..self }
    }
}

const fn required(name: &'static str) -> AttributeRule {
    AttributeRule { name, is_required: true, format: Format::Any }
}

const fn optional(name: &'static str) -> AttributeRule {
    AttributeRule { name, is_required: false, format: Format::Any }
}

const fn flag(name: &'static str) -> AttributeRule {
    optional(name).of(Format::Boolean)
}

const fn one(name: &'static str, kind: &'static Kind) -> ChildRule {
    ChildRule { name, kind, is_required: true, repeats: false }
}

const fn maybe(name: &'static str, kind: &'static Kind) -> ChildRule {
    ChildRule { name, kind, is_required: false, repeats: false }
}

const fn many(name: &'static str, kind: &'static Kind) -> ChildRule {
    ChildRule { name, kind, is_required: false, repeats: true }
}

const fn some(name: &'static str, kind: &'static Kind) -> ChildRule {
    ChildRule { name, kind, is_required: true, repeats: true }
}

/// Declares kinds, each as `NAME in Area (attributes) SHARED + [children] text Format;`.
macro_rules! kinds {
    (@option) => { None };
    (@option $value:expr) => { Some($value) };
    ($(
        $name:ident $(in $area:ident)? ($($attribute:expr),*)
        $($shared:ident +)* [$($child:expr),* $(,)?] $(text $text:ident)?;
    )*) => {$(
        pub(super) static $name: Kind = Kind {
            #[cfg(test)]
            name: stringify!($name),
            attributes: &[$($attribute),*],
            children: &[$($shared,)* &[$($child),*]],
            text: kinds!(@option $(Format::$text)?),
            area: kinds!(@option $(Area::$area)?),
        };
    )*};
}

pub(super) const ROOT: &str = "workflow-process";

const GATE: Format = Format::Keyword(&["none", "xor", "and"]);
const UNIT: Format = Format::Keyword(&["seconds", "milliseconds"]);
const STRATEGY: Format = Format::Keyword(&["target", "function", "rule", "curam express rule"]);

// The process and its data.
kinds! {
    PROCESS in Everything (
        optional("id"), optional("process-version").of(Format::Count), optional("language-version"),
        flag("released"), optional("category"), optional("createdBy"), optional("creationDate")
    ) [
        one("name", &NAME),
        maybe("process-display-name", &LOCALIZED),
        maybe("description", &LOCALIZED),
        maybe("documentation", &TEXT),
        maybe("web-service", &WEB_SERVICE),
        maybe("failure-allocation-strategy", &FAILURE_ALLOCATION),
        maybe("enactment-mappings", &ENACTMENT_MAPPINGS),
        maybe("wdos", &WDOS),
        maybe("interrupts", &INTERRUPTS),
        one("activities", &ACTIVITIES),
        one("transitions", &TRANSITIONS),
    ];
    TEXT () [] text Any;
    NAME () [] text Name;
    BOOLEAN () [] text Boolean;
    LOCALIZED in Local () [maybe("localized-text", &LOCALIZED_TEXT)] text Any;
    LOCALIZED_TEXT () [some("locale", &LOCALE)];
    LOCALE (required("language"), optional("country")) [] text Any;
    WEB_SERVICE in Local (flag("expose")) [maybe("callback-service", &TEXT)];
    FAILURE_ALLOCATION in Local () [maybe("allocation-strategy", &ALLOCATION)];
    ENACTMENT_MAPPINGS in Local () [many("mapping", &ENACTMENT_MAPPING)];
    ENACTMENT_MAPPING () [one("source-attribute", &STRUCT_FIELD), one("target-attribute", &REFERENCE)];
    STRUCT_FIELD (optional("struct-name"), required("name")) [];
    REFERENCE (required("wdo-name"), required("name")) [];
    MAPPED () [maybe("wdo-attribute", &REFERENCE)];
    NAMED_REFERENCE (required("name")) [one("wdo-attribute", &REFERENCE)];
    LIST_NAME () [maybe("list-wdo-name", &TEXT)];

    WDOS in Data () [many("wdo", &WDO)];
    WDO (flag("is-list-wdo"), flag("initialize-attributes")) [
        one("wdo-name", &NAME),
        maybe("display-name", &LOCALIZED),
        maybe("description", &LOCALIZED),
        one("attributes", &ATTRIBUTES),
    ];
    ATTRIBUTES () [many("attribute", &ATTRIBUTE)];
    ATTRIBUTE () [
        one("attribute-name", &NAME),
        maybe("display-name", &LOCALIZED),
        one("type", &NAME),
        maybe("required-at-enactment", &BOOLEAN),
        maybe("process-output", &BOOLEAN),
        maybe("constant-value", &TEXT),
        maybe("initial-value", &TEXT),
    ];
}

static COMMON: &[ChildRule] = &[
    maybe("name", &LOCALIZED),
    maybe("join", &JOIN),
    maybe("split", &SPLIT),
    maybe("description", &LOCALIZED),
    maybe("notification", &NOTIFICATION),
];

static MANUAL: &[ChildRule] = &[
    maybe("task", &TASK),
    maybe("allocation-strategy", &ALLOCATION),
    maybe("event-wait", &EVENT_WAIT),
    maybe("biz-object-associations", &BUSINESS_OBJECTS),
];

static DECISION: &[ChildRule] = &[
    maybe("allocation-strategy", &ALLOCATION),
    maybe("message", &MESSAGE),
    maybe("decision-action", &MESSAGE_HOLDER),
    maybe("secondary-actions", &SECONDARY_ACTIONS),
    maybe("deadline", &DEADLINE),
    one("question", &QUESTION),
];

// The graph.
kinds! {
    ACTIVITIES in Graph () [
        many("automatic-activity", &AUTOMATIC_ACTIVITY),
        many("route-activity", &PLAIN_ACTIVITY),
        many("event-wait-activity", &EVENT_WAIT_ACTIVITY),
        many("manual-activity", &MANUAL_ACTIVITY),
        many("start-process-activity", &PLAIN_ACTIVITY),
        many("end-process-activity", &PLAIN_ACTIVITY),
        many("loop-begin-activity", &LOOP_BEGIN_ACTIVITY),
        many("loop-end-activity", &LOOP_END_ACTIVITY),
        many("decision-activity", &DECISION_ACTIVITY),
        many("subflow-activity", &SUBFLOW_ACTIVITY),
        many("parallel-activity", &PARALLEL_ACTIVITY),
    ];
    PLAIN_ACTIVITY (required("id"), optional("category")) COMMON + [];
    AUTOMATIC_ACTIVITY (required("id"), optional("category")) COMMON + [one("bpo-mapping", &BPO_MAPPING)];
    EVENT_WAIT_ACTIVITY (required("id"), optional("category")) COMMON + [one("event-wait", &EVENT_WAIT)];
    MANUAL_ACTIVITY (required("id"), optional("category")) COMMON + MANUAL + [];
    DECISION_ACTIVITY (required("id"), optional("category")) COMMON + DECISION + [];
    LOOP_BEGIN_ACTIVITY (required("id"), optional("category")) COMMON + [
        one("loop-type", &LOOP_TYPE),
        one("condition", &CONDITION),
        one("block-endpoint-ref", &BLOCK_ENDPOINT),
    ];
    LOOP_END_ACTIVITY (required("id"), optional("category")) COMMON + [
        one("block-endpoint-ref", &BLOCK_ENDPOINT),
    ];
    SUBFLOW_ACTIVITY (required("id"), optional("category")) COMMON + [
        one("subflow", &SUBFLOW),
        maybe("input-mappings", &MAPPINGS),
        maybe("output-mappings", &MAPPINGS),
    ];
    PARALLEL_ACTIVITY (required("id"), optional("category")) COMMON + [
        one("list-wdo-name", &NAME),
        maybe("manual-activity", &WRAPPED_MANUAL_ACTIVITY),
        maybe("decision-activity", &WRAPPED_DECISION_ACTIVITY),
    ];
    WRAPPED_MANUAL_ACTIVITY (optional("id"), optional("category")) COMMON + MANUAL + [];
    WRAPPED_DECISION_ACTIVITY (optional("id"), optional("category")) COMMON + DECISION + [];
    JOIN (required("type").of(GATE)) [];
    SPLIT (required("type").of(GATE)) [many("transition-id", &TRANSITION_ID)];
    TRANSITION_ID (required("idref")) [];
    LOOP_TYPE in Local (required("name").of(Format::Keyword(&["while", "do-while"]))) [];
    BLOCK_ENDPOINT (required("activity-id")) [];

    TRANSITIONS in Graph () [some("transition", &TRANSITION)];
    TRANSITION (
        required("id"), required("from-activity-idref"), required("to-activity-idref"),
        flag("cancel-block")
    ) [maybe("condition", &CONDITION)];
    CONDITION in Local () [some("expression", &EXPRESSION)];
    EXPRESSION (
        optional("id"), optional("data-item-lhs"), optional("operation"), required("data-item-rhs"),
        optional("conjunction").of(Format::Keyword(&["and", "or"])),
        optional("function").of(Format::Keyword(&["not", "isNothing", "isZero"])),
        optional("opening-brackets").of(Format::Count), optional("closing-brackets").of(Format::Count)
    ) [];
    INTERRUPTS in Graph () [many("interrupt", &INTERRUPT)];
    INTERRUPT (required("to-activity-idref")) [one("event", &EVENT)];
}

// Calls and subflows.
kinds! {
    BPO_MAPPING in Local (optional("interface-name"), required("method-name")) [
        maybe("formal-parameters", &FORMAL_PARAMETERS),
        maybe("return", &RETURN),
    ];
    FORMAL_PARAMETERS () [many("formal-parameter", &FORMAL_PARAMETER)];
    FORMAL_PARAMETER (optional("index").of(Format::Count)) SHAPE + [];
    RETURN () SHAPE + [];
    BASE_TYPE (optional("type")) [maybe("wdo-attribute", &REFERENCE)];
    STRUCT (optional("type")) [many("field", &FIELD)];
    FIELD (required("name")) SHAPE + [];

    SUBFLOW in Local (required("workflow-process"), required("synchronous").of(Format::Boolean)) [];
    MAPPINGS in Local () [many("mapping", &MAPPING)];
    MAPPING () [one("source-attribute", &REFERENCE), one("target-attribute", &REFERENCE)];
}

static SHAPE: &[ChildRule] = &[maybe("base-type", &BASE_TYPE), maybe("struct", &STRUCT)];

static LITERAL_TIME: &[ChildRule] = &[maybe("seconds", &TEXT), maybe("milliseconds", &TEXT)];

// Waits.
kinds! {
    EVENT_WAIT in Local (flag("wait-on-all-events")) [
        maybe("events", &EVENTS),
        maybe("deadline", &DEADLINE),
        maybe("event-output-mappings", &EVENT_OUTPUTS),
    ];
    EVENTS () [many("event", &EVENT)];
    EVENT in Local (required("event-class"), required("event-type"), optional("identifier")) [
        maybe("event-match-attribute", &REFERENCE),
        maybe("multiple-occurring-event", &LIST_NAME),
        many("event-field", &NAMED_REFERENCE),
    ];
    EVENT_OUTPUTS () [
        maybe("event-type", &REFERENCE),
        maybe("output-data", &REFERENCE),
        maybe("raised-by", &REFERENCE),
        maybe("time-raised", &REFERENCE),
    ];
    DEADLINE in Local (flag("complete-activity")) [
        one("duration", &DURATION),
        maybe("deadline-handler", &DEADLINE_HANDLER),
        maybe("deadline-output-mappings", &DEADLINE_OUTPUTS),
        maybe("reminders", &REMINDERS),
    ];
    DURATION () LITERAL_TIME + [maybe("mapped-duration", &MAPPED_TIME)];
    MAPPED_TIME (optional("unit").of(UNIT)) [one("wdo-attribute", &REFERENCE)];
    DEADLINE_HANDLER (optional("interface-name"), required("method-name")) [
        maybe("formal-parameters", &FORMAL_PARAMETERS),
    ];
    DEADLINE_OUTPUTS () [maybe("duration-expired", &REFERENCE), maybe("deadline-expiry-time", &REFERENCE)];
    REMINDERS () [many("reminder", &REMINDER)];
    REMINDER (optional("id"), optional("delivery-offset").of(Format::Keyword(&["DO1"]))) [
        one("delivery-time", &DELIVERY_TIME),
        one("notification", &NOTIFICATION),
    ];
    DELIVERY_TIME () LITERAL_TIME + [maybe("mapped-delivery-time", &MAPPED_TIME)];
}

// Tasks, decisions and notifications.
kinds! {
    MESSAGE in Local () [one("message-text", &LOCALIZED), maybe("message-parameters", &MESSAGE_PARAMETERS)];
    MESSAGE_PARAMETERS () [many("wdo-attribute", &REFERENCE)];
    MESSAGE_HOLDER in Local () [maybe("message", &MESSAGE)];
    TASK in Local () [
        maybe("message", &MESSAGE),
        maybe("actions", &ACTIONS),
        maybe("task-priority", &PRIORITY),
        maybe("allow-deadline-override", &BOOLEAN),
        maybe("allow-task-forwarding", &BOOLEAN),
        maybe("administration-sid", &TEXT),
        maybe("initial-comment", &MAPPED),
    ];
    PRIORITY () [maybe("priority", &TEXT), maybe("mapped-priority", &MAPPED)];
    ACTIONS () [many("action", &ACTION)];
    SECONDARY_ACTIONS in Local () [many("secondary-action", &ACTION)];
    ACTION (required("page-id"), flag("principal-action"), flag("open-modal")) [
        maybe("message", &MESSAGE),
        many("link-parameter", &NAMED_REFERENCE),
        maybe("multiple-occurring-action", &LIST_NAME),
    ];
    BUSINESS_OBJECTS in Local () [many("biz-object-association", &BUSINESS_OBJECT)];
    BUSINESS_OBJECT (required("biz-object-type")) [one("wdo-attribute", &REFERENCE)];

    QUESTION in Local () [maybe("message", &MESSAGE), maybe("answers", &ANSWERS), maybe("free-text", &BASE_TYPE)];
    ANSWERS (flag("multiple-selection")) [some("answer", &ANSWER)];
    ANSWER (required("name")) [maybe("answer-text", &LOCALIZED), maybe("choice-output-mapping", &CHOICE_OUTPUT)];
    CHOICE_OUTPUT () [
        one("wdo-attribute", &REFERENCE),
        maybe("selected-value", &TEXT),
        maybe("not-selected-value", &TEXT),
    ];

    NOTIFICATION in Local (optional("delivery-mechanism")) [
        one("subject", &MESSAGE_HOLDER),
        maybe("body", &MESSAGE_HOLDER),
        maybe("allocation-strategy", &ALLOCATION),
        maybe("actions", &ACTIONS),
    ];
    ALLOCATION in Local (required("type").of(STRATEGY), required("identifier")) [
        maybe("function-mappings", &FUNCTION_MAPPINGS),
        maybe("ruleset-mappings", &RULESET_MAPPINGS),
        maybe("cer-set-mappings", &CER_MAPPINGS),
    ];
    FUNCTION_MAPPINGS () [maybe("formal-parameters", &FORMAL_PARAMETERS)];
    RULESET_MAPPINGS () [many("rdo-mapping", &RDO_MAPPING)];
    RDO_MAPPING () [one("source-attribute", &REFERENCE), one("target-attribute", &RDO_ATTRIBUTE)];
    RDO_ATTRIBUTE (required("rdo-name"), required("name")) [];
    CER_MAPPINGS (required("primary-class")) [many("cer-class-mapping", &CER_MAPPING)];
    CER_MAPPING () [one("source-attribute", &REFERENCE), one("target-attribute", &CER_ATTRIBUTE)];
    CER_ATTRIBUTE (required("cer-class-name"), required("name")) [];
}
