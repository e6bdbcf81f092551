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
fn no_file_of_the_user_is_overwritten() {
    let desk = Desk::new();
    desk.write("main.rs", "fn main() {}");
    desk.write("logo.svg", "<svg/>");
    std::fs::hard_link(desk.path("workflows/tender.xml"), desk.path("link.xml")).unwrap();
    for file in ["workflows/tender.xml", "workflows/award.xml", "link.xml", "main.rs", "logo.svg"] {
        let before = desk.read(file);
        for command in ["expand", "expand --host", "graph --format svg"] {
            let command = format!("{command} workflows/tender.xml --subflows workflows -o {file}");
            assert_has(&desk.expect(2, &command).stderr, "was left as it is");
            assert_eq!(desk.read(file), before);
        }
    }
}

#[test]
fn a_command_replaces_its_own_output_and_an_empty_file() {
    let desk = Desk::new();
    for command in ["expand", "graph --format svg", "graph --format mermaid", "graph --format dot"]
    {
        desk.write("out", "");
        for sample in ["hearing", "charger"] {
            let command = format!("{command} workflows/{sample}.xml");
            desk.expect(0, &format!("{command} -o out"));
            assert_eq!(desk.read("out"), desk.expect(0, &command).stdout);
        }
    }
    desk.expect(2, "expand workflows/hearing.xml -o out");
}

#[test]
fn a_dash_is_stdout() {
    let desk = Desk::new();
    for command in ["expand", "expand --host", "graph"] {
        let command = format!("{command} workflows/hearing.xml");
        let printed = desk.expect(0, &command).stdout;
        assert_eq!(desk.expect(0, &format!("{command} -o -")).stdout, printed);
    }
    assert_has(&desk.expect(0, "new -").stdout, "<name>Process</name>");
    for arguments in ["--check", "--check -o -"] {
        desk.expect(2, &format!("expand workflows/hearing.xml {arguments}"));
    }
    assert!(!desk.path("-").exists());
}
