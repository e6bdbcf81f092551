//! Any name works, and the generated items raise no warning even when nothing uses them.

#![deny(warnings, missing_docs, unreachable_pub, clippy::pedantic)]

/// Everything in it is public, so that `missing_docs` looks at it.
pub mod plain {
    // The user's own items must not capture the generated code's names.
    #[allow(dead_code)]
    struct Result;

    workflow_runtime::include_workflow!("tests/definitions/names.xml");
}

mod with_every_option {
    workflow_runtime::include_workflow!(
        "tests/definitions/names.xml",
        async,
        serde,
        capacity(string = 8, list = 2)
    );
}

mod caseless {
    workflow_runtime::include_workflow!(
        "tests/definitions/caseless_parent.xml",
        subflows("tests/definitions/caseless.xml")
    );
}

#[test]
fn a_module_and_a_struct_of_one_name_stay_apart() {
    assert_eq!(caseless::注文::DEFINITION.name(), "注文");
    assert_eq!(caseless::注文2::default().count, 0);
}

#[test]
fn colliding_names_keep_their_own_text() {
    use plain::Activity;
    let activities = [
        Activity::Self_,
        Activity::_3rdTry,
        Activity::AB,
        Activity::AB2,
        Activity::AB3,
        Activity::Größe,
    ];
    assert_eq!(activities.map(Activity::name), ["Self", "3rd try", "a-b", "a b", "A_B", "Größe"]);
    assert_eq!(Activity::FnPanic.name(), r#"fn","]; panic!(); //"#);
}

#[test]
fn colliding_attributes_stay_apart() {
    let mut instance = plain::Instance::new(plain::Input { option_type: "a".into() });
    instance.set_set_a_b(1);
    instance.set_set_a_b_2(2);
    assert_eq!(
        (instance.set_a_b(), instance.set_a_b_2(), instance.set_x()),
        (Some(1), Some(2), None)
    );
}
