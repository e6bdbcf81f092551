//! What the resolver makes of a sound definition.

use std::assert_matches;

use workflow_compiler::model::{
    Activity, Argument, EventValue, Formula, Operand, Origin, Program, Shape, Transfer, Type,
    Value, Work, Workflow,
};

use crate::support::{EVERYTHING, check_one, edit, program};

fn root(program: &Program) -> &Workflow {
    program.workflows.values().last().unwrap()
}

fn activity<'p>(program: &'p Program, id: &str) -> &'p Activity {
    let (id, _) = root(program).graph.nodes.iter().find(|(_, node)| node.id == id).unwrap();
    &root(program).activities[id]
}

fn shape(program: &Program, of: Shape) -> String {
    let (Shape::Record(record) | Shape::List(record)) = of else {
        let Shape::Scalar(ty) = of else { unreachable!() };
        return ty.to_string();
    };
    let fields = program.records[record].fields.iter().map(|field| {
        format!(
            "{}{}: {}",
            field.name,
            if field.optional { "?" } else { "" },
            shape(program, field.shape)
        )
    });
    let fields = fields.collect::<Vec<_>>().join(", ");
    if matches!(of, Shape::List(_)) { format!("[{fields}]") } else { format!("{{{fields}}}") }
}

fn signatures(program: &Program) -> Vec<String> {
    let signature = |method: &workflow_compiler::model::Method| {
        let parameters: Vec<_> =
            method.parameters.iter().map(|it| shape(program, it.shape)).collect();
        let result = method.result.map_or_default(|it| format!(" -> {}", shape(program, it)));
        format!("{}({}){result}", method.name, parameters.join(", "))
    };
    program.methods.values().map(signature).collect()
}

fn edited(old: &str, new: &str) -> Program {
    program(check_one(edit(EVERYTHING, old, new)))
}

#[test]
fn signatures_have_what_is_mapped_or_tested() {
    assert_eq!(
        signatures(&program(check_one(EVERYTHING))),
        [
            "inspect(INT64, STRING, DATETIME) -> INT32",
            "listSites(INT64, {state: STRING}) -> {sum: INT64, dtls: [key: INT64], rebate: {percent: INT16}}",
            "overdue()",
            "pick(INT64)",
            "ROUTING({Facts.case: INT64})",
            "Site Routing({Choice.site: INT64, Choice.rooms.Room: [number: INT64]})",
            "Everything({Case.id: INT64})",
        ]
    );
}

#[test]
fn a_result_has_the_narrowest_type_of_its_destinations() {
    let second = r#"<field name="sum"><base-type><wdo-attribute wdo-name="Case" name="level"/></base-type></field>"#;
    let program = edited(r#"<field name="dtls">"#, &format!(r#"{second}<field name="dtls">"#));
    assert!(signatures(&program)[1].contains("sum: UINT8"));
}

#[test]
fn an_untyped_result_takes_the_type_of_the_other_operand() {
    for (operand, ty) in
        [("5", "INT64"), ("0.5", "DOUBLE"), ("&quot;x&quot;", "STRING"), ("Case.day", "DATE")]
    {
        let program = edited(r#"rhs="Case.limit""#, &format!(r#"rhs="{operand}""#));
        assert!(signatures(&program)[1].ends_with(&format!("{{percent: {ty}}}}}")), "{operand}");
    }
}

#[test]
fn a_field_that_is_a_list_anywhere_is_a_list() {
    let parameter = |object, name| {
        format!(
            "<formal-parameter><struct type='L'><field name='dtls'><struct type='I'><field name='{name}'><base-type>\
             <wdo-attribute wdo-name='{object}' name='{name}'/></base-type></field></struct></field></struct></formal-parameter>"
        )
    };
    let both = format!(
        "<formal-parameters>{}{}</formal-parameters>",
        parameter("Case", "id"),
        parameter("Sites", "site")
    );
    let list = "{dtls: [id: INT64, site: INT64]}";
    assert_eq!(
        signatures(&edited("<formal-parameters/>", &both))[2],
        format!("overdue({list}, {list})")
    );
}

#[test]
fn a_rule_set_takes_a_struct_if_any_call_maps_an_input() {
    let arguments = |identifier| {
        let program = edited(
            r#"type="target" identifier="DESK""#,
            &format!("type='rule' identifier='{identifier}'"),
        );
        let notification = activity(&program, "tell").notification.clone().unwrap();
        let Some(workflow_compiler::model::Allocation::Call(call)) = notification.allocation else {
            panic!()
        };
        assert_eq!(call.arguments.len(), program.methods[call.method].parameters.len());
        call.arguments
    };
    assert_matches!(&arguments("ROUTING")[..], [Argument::Record(fields)] if fields.is_empty());
    assert!(arguments("OTHER").is_empty());
}

#[test]
fn a_literal_takes_the_type_of_the_other_side_if_it_fits() {
    let cases = [
        ("Case.level", "255", "UINT8", Value::Integer(255)),
        ("Case.level", "-1", "INT64", Value::Integer(-1)),
        ("Case.level", "18446744073709551615", "UINT64", Value::Integer(u64::MAX.into())),
        ("Case.level", "1.5", "DOUBLE", Value::Float(1.5)),
        ("Case.ratio", "0.1", "FLOAT", Value::Float(0.1_f32.into())),
        ("Case.ratio", "16777217", "INT64", Value::Integer(16_777_217)),
        ("Case.fee", "-19.95", "MONEY", Value::Money(-1995)),
        ("Case.fee", "92233720368547758.07", "MONEY", Value::Money(i64::MAX)),
        ("Case.fee", "12e2", "MONEY", Value::Money(120_000)),
        ("Case.fee", "0.125", "DOUBLE", Value::Float(0.125)),
        ("Case.grade", "\"ä\"", "CHAR", Value::Char('ä')),
        ("Case.state", "\" a.b \"", "STRING", Value::String(" a.b ".into())),
        ("Case.moment", "00010101T000000", "DATETIME", Type::DateTime.zero()),
        ("Case.day", "\"00010101\"", "DATE", Type::Date.zero()),
    ];
    for (left, right, ty, value) in cases {
        let old = r#"data-item-lhs="Context_Decision.grant" operation="==" data-item-rhs="true""#;
        let program =
            edited(old, &format!("data-item-lhs='{left}' operation='==' data-item-rhs='{right}'"));
        let condition = root(&program).conditions.values().flatten().last().unwrap();
        let Formula::Compare(_, _, literal) = &condition.formula else { panic!() };
        assert_eq!(
            (literal.ty.to_string(), &literal.operand),
            (ty.to_owned(), &Operand::Literal(value))
        );
    }
}

#[test]
fn and_binds_tighter_than_or() {
    let structure = |text: String| {
        let program = check_one(text).units.remove(0).program;
        root(&program).conditions.values().flatten().nth(1).unwrap().formula.clone()
    };
    let bracketed = structure(EVERYTHING.to_owned());
    assert!(
        matches!(&bracketed, Formula::All(parts) if matches!(parts[..], [Formula::Compare(..), Formula::Any(_)]))
    );
    let bare = structure(EVERYTHING.replace(r#"-brackets="1""#, r#"-brackets="0""#));
    assert!(
        matches!(&bare, Formula::Any(parts) if matches!(parts[..], [Formula::All(_), Formula::Compare(..)]))
    );
}

#[test]
fn a_child_gets_the_runtime_information_that_it_reads() {
    let program = program(check_one(EVERYTHING));
    let Work::Subflow(subflow) = &activity(&program, "survey").work else { panic!() };
    let sources = subflow.inputs[2..].iter().map(|input| match input {
        Transfer::Value { from, .. } => &from.operand,
        Transfer::List { .. } => panic!(),
    });
    let [Operand::Place(id), user, Operand::Now] = sources.collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!(
        root(&program).attribute_path(id.attribute),
        "Context_RuntimeInformation.processInstanceID"
    );
    assert_eq!(root(&program).attributes[id.attribute].origin, Origin::Input);
    assert_eq!(*user, Operand::Literal(Value::String("SYSTEM".into())));
}

#[test]
fn events_have_what_any_wait_wants_of_them() {
    let program = program(check_one(EVERYTHING));
    let events =
        program.events.values().map(|it| (it.name(), it.key, it.fields.len(), it.values.len()));
    let key = Some(Type::INT64);
    let expected = [
        ("FEE.PAID", key, 1, 3),
        ("SITE.SEEN", key, 0, 3),
        ("TASK.CLOSED", key, 0, 0),
        ("DECISION.Everything.rule", key, 0, 0),
        ("DECISION.Everything.rate", key, 0, 0),
        ("CASE.DROPPED", None, 0, 0),
    ];
    assert_eq!(
        events.collect::<Vec<_>>(),
        expected.map(|(name, key, fields, values)| (name.to_owned(), key, fields, values))
    );
}

#[test]
fn metadata_is_carried_along() {
    let program = program(check_one(EVERYTHING));
    let workflow = root(&program);
    let values: Vec<_> = workflow.metadata.iter().map(|(_, value)| value.as_str()).collect();
    let mapping = "Case.id from org.town.Request.id";
    assert_eq!(
        values,
        [
            "7",
            "1.0",
            "true",
            "PC1",
            "ann",
            "20260101T080000",
            "The handbook",
            "true",
            "Done",
            mapping
        ]
    );
    assert_eq!(workflow.display_name.translations, [("de_AT".to_owned(), "Prüfung".to_owned())]);
    assert_eq!(workflow.description.preferred(), Some("One of each"));
}

#[test]
fn a_value_that_a_condition_reads_is_added_to_the_events_of_its_wait() {
    let text = edit(EVERYTHING, r#"<raised-by wdo-name="Case" name="user"/>"#, "");
    let has_user = |text| {
        program(check_one(text))
            .events
            .values()
            .filter(|it| it.values.contains(&EventValue::RaisedBy))
            .count()
    };
    let old =
        r#"data-item-lhs="Context_Deadline.deadlineExpired" operation="==" data-item-rhs="true""#;
    assert_eq!(
        has_user(edit(
            &text,
            old,
            "function='isNothing' data-item-rhs='Context_Event.raisedByUserName'"
        )),
        2
    );
    assert_eq!(has_user(text), 0);
}

fn signature(program: &Program, method: &str) -> String {
    signatures(program).into_iter().find(|it| it.starts_with(method)).unwrap()
}

#[test]
fn a_declared_parameter_may_be_narrower_than_its_source() {
    let program = edited(r#"<base-type type="INT64">"#, r#"<base-type type="INT8">"#);
    assert!(signature(&program, "listSites").starts_with("listSites(INT8, "));
}

#[test]
fn a_result_that_is_compared_with_a_whole_number_and_a_fraction_is_a_double() {
    let text = edit(EVERYTHING, r#"rhs="Case.limit""#, r#"rhs="1""#);
    let second = r#"lhs="Context_Result.rebate:percent" operation="==" data-item-rhs="0.5""#;
    let text = edit(&text, r#"lhs="Case.count" operation="==" data-item-rhs="7""#, second);
    assert!(signature(&program(check_one(text)), "listSites").contains("percent: DOUBLE"));
}

#[test]
fn an_asynchronous_child_need_not_get_a_list_that_it_does_not_require() {
    let list = r#"<mapping><source-attribute wdo-name="Rooms" name="room"/>
        <target-attribute wdo-name="Sites" name="site"/></mapping>"#;
    let first = r#"<mapping><source-attribute wdo-name="Case" name="total"/>"#;
    let program = edited(first, &format!("{list}{first}"));
    assert_eq!(
        signature(&program, "Everything"),
        "Everything({Case.id: INT64, Sites?: [site?: INT64]})"
    );
}
