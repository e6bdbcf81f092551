//! `expand`

use std::process::Command;

use crate::{Desk, Outcome, assert_has, repository};

#[test]
fn check_tells_a_stale_file_and_writes_nothing() {
    let desk = Desk::new();
    let expand = "expand workflows/hearing.xml -o hearing.rs";
    desk.expect(1, &format!("{expand} --check"));
    assert!(!desk.path("hearing.rs").exists());
    desk.expect(0, expand);
    let code = desk.read("hearing.rs");
    assert_eq!(code, desk.expect(0, "expand workflows/hearing.xml").stdout);
    desk.expect(0, &format!("{expand} --check"));

    desk.vary_hearing("workflows/hearing.xml", "bookRoom\"", "bookHall\"");
    assert_has(&desk.expect(1, &format!("{expand} --check")).stderr, "not up to date");
    assert_eq!(desk.read("hearing.rs"), code);
}

#[test]
fn a_definition_with_errors_leaves_the_output_alone() {
    let desk = Desk::new();
    desk.write("bad.xml", "<");
    desk.write("out.rs", "old");
    assert_has(&desk.expect(1, "expand bad.xml -o out.rs").stderr, "malformed_xml");
    assert_eq!(desk.read("out.rs"), "old");
}

#[test]
fn options_reach_the_generator() {
    let desk = Desk::new();
    let expand =
        |options| desk.expect(0, &format!("expand {options} workflows/hearing.xml")).stdout;
    assert_has(&expand("--host --async"), "async fn book_room");
    assert_has(&expand("--serde"), "Serialize");
    assert_has(&expand("--runtime-path crate::engine"), "crate::engine");
    assert_ne!(expand("--async"), expand("--async=local"));
    desk.expect(2, "expand workflows/hearing.xml --runtime-path 'a; b'");
}

#[test]
fn the_code_and_its_host_make_a_program_without_the_macro() {
    let desk = Desk::new();
    let runtime = repository().join("workflow-runtime");
    desk.write(
        "Cargo.toml",
        &format!(
            "[package]\nname = 'shop'\nedition = '2024'\n[workspace]\n\
             [dependencies]\nworkflow-runtime = {{ path = {runtime:?}, default-features = false }}"
        ),
    );
    desk.expect(0, "new order.xml");
    let host = desk.expect(0, "expand order.xml --host").stdout;
    let main = r#"
        mod order;
        use order::*;
        fn main() {
            let mut order = Instance::new(Input { order_id: 7, order_quantity: 20 });
            order.run(&mut MyHost).unwrap();
            print!("{} ", order.is_complete());
            order.raise(Event::OrderApproved { key: 7 }, &mut MyHost).unwrap();
            print!("{}", order.is_complete());
        }"#;
    desk.write("src/main.rs", &(host + main));
    desk.expect(0, "expand order.xml -o src/order.rs");

    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--target-dir", "target"]);
    let outcome = Outcome::of(cargo.current_dir(desk.path("")));
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("false true", ""));
}

#[test]
fn a_shared_folder_has_one_host() {
    let desk = Desk::new();
    let expand = "expand workflows --shared";
    let (code, host) =
        (desk.expect(0, expand).stdout, desk.expect(0, &format!("{expand} --host")).stdout);
    assert_eq!(code.matches("pub trait Host").count(), 1);
    assert_has(&code, "pub mod turnstile");
    for method in ["fn book_room", "fn pay_out", "fn enable_charger"] {
        assert_eq!(host.matches(method).count(), 1, "{method}");
    }
}
