//! What people expect of any command.

use crate::{Desk, Outcome, assert_has};

#[test]
fn each_help_has_examples() {
    let desk = Desk::new();
    for command in ["", "check", "graph", "run", "expand", "explain", "new", "completions"] {
        assert_has(&desk.expect(0, &format!("{command} --help")).stdout, "Examples:");
    }
}

#[test]
fn completions_know_options_and_codes() {
    let script = Desk::new().expect(0, "completions bash").stdout;
    assert_has(&script, "--subflows");
    assert_has(&script, "unset_read");
}

#[test]
fn colour_is_off_in_a_pipe_and_with_no_color() {
    let desk = Desk::new();
    desk.write("bad.xml", "<");
    let is_coloured = |variables: &[&str]| {
        let variables = variables.iter().map(|name| (name, "1"));
        let outcome = Outcome::of(desk.command("check bad.xml").envs(variables));
        (outcome.stdout + &outcome.stderr).contains('\x1b')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_closed_pipe_is_no_error_and_hides_none() {
    let desk = Desk::new();
    desk.write("bad.xml", "<");
    let closed = |arguments| {
        let (_, writer) = std::io::pipe().unwrap();
        Outcome::of(desk.command(arguments).stdout(writer))
    };
    for arguments in ["expand workflows/hearing.xml", "completions zsh", "explain"] {
        let outcome = closed(arguments);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    }
    assert_eq!(closed("check bad.xml").status, 1);
}

#[test]
fn the_definition_is_never_the_output() {
    let desk = Desk::new();
    let before = desk.read("workflows/hearing.xml");
    for command in ["expand", "expand --host", "graph --format svg"] {
        desk.expect(2, &format!("{command} workflows/hearing.xml -o ./workflows/hearing.xml"));
    }
    assert_eq!(desk.read("workflows/hearing.xml"), before);
}
