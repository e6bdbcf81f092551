//! `run`

use std::fs::File;

use crate::{Desk, Outcome, assert_has, repository};

const HEARING: &str = "workflows/hearing.xml --set Case.id=7 Case.urgency=3";
const TENDER: &str = "workflows/tender.xml --subflows workflows";
const PERMIT: &str = "workflows/PermitReview_v2.xml -A stale_idref \
    --set Permit.permitID=4 Permit.type=shed Permit.expiryDate=2031-07-04 \
    Permit.reviewSeconds=60 Permit.priority=high Permit.note= \
    Context_RuntimeInformation.enactingUser=ada Context_RuntimeInformation.processInstanceID=1";

impl Desk {
    #[track_caller]
    fn script(&self, status: i32, arguments: &str, script: &str) -> Outcome {
        self.write("script.txt", script);
        self.expect(status, &format!("run {arguments} --script script.txt"))
    }

    fn answer(&self, arguments: &str, lines: &str) -> Outcome {
        self.write("typed.txt", lines);
        let typed = File::open(self.path("typed.txt")).unwrap();
        Outcome::of(self.command(&format!("run {arguments}")).stdin(typed))
    }
}

#[test]
fn each_step_and_each_reason_is_shown() {
    let outcome = Desk::new().answer("workflows/hearing.xml --set Case.id=7", "high\n3\n1\n");
    assert_eq!(outcome.status, 0);
    assert_eq!(outcome.stderr, "error: `high` is not a value of INT32\n");
    insta::assert_snapshot!(outcome.stdout);
}

#[test]
fn the_end_of_input_tells_where_the_instance_waits() {
    let story = Desk::new().expect(0, &format!("run {HEARING}")).stdout;
    assert!(story.ends_with("The run ends with the process waiting at Schedule hearing.\n"));
}

#[test]
fn inputs_have_to_be_known_complete_and_in_range() {
    let desk = Desk::new();
    for (settings, cause) in [
        ("Case.id=7", "no value for `Case.urgency`"),
        ("Case.urgancy=1", "unknown name `Case.urgancy`; did you mean `Case.urgency`?"),
        ("Case.urgency=2147483648", "not a value of INT32"),
        ("Case.id", "expected `NAME=VALUE`"),
    ] {
        let outcome = desk.expect(2, &format!("run workflows/hearing.xml --set {settings}"));
        assert_has(&outcome.stderr, cause);
    }
}

#[test]
fn the_script_in_the_manual_passes() {
    let manual = std::fs::read_to_string(repository().join("docs/command.md")).unwrap();
    let script = &manual[manual.find("# urgent.txt").unwrap()..];
    Desk::new().script(0, "workflows/hearing.xml", &script[..script.find("```").unwrap()]);
}

#[test]
fn a_script_stops_at_the_line_that_fails() {
    let desk = Desk::new();
    for (status, line, cause) in [
        (1, "expect complete", "the process is waiting at Schedule hearing"),
        (1, "expect waiting 'Book a room'", "waiting at Schedule hearing"),
        (1, "expect parked 1", "waiting at Schedule hearing"),
        (1, "expect called notifyParties", "the calls were notifyParties, gatherEvidence"),
        (1, "expect data Case.id=8", "`Case.id` is 7"),
        (1, "raise HEARING.SCHEDULED key=8", "nothing awaits"),
        (1, "advance", "no timer is set"),
        (2, "raise HEARING.SCHEDULD", "did you mean `HEARING.SCHEDULED`?"),
        (2, "expect waiting Shedule", "unknown activity"),
        (2, "returns bookRom", "unknown method"),
        (2, "advance soon", "expected a duration"),
        (2, "expect 'complete", "quote is not closed"),
        (2, "rase", "did you mean `raise`?"),
        (2, "raise", "expected `raise EVENT [NAME=VALUE]...`"),
        (2, "expect waiting", "`expect waiting ACTIVITY...`"),
        (2, "expect called notifyParty", "did you mean `notifyParties`?"),
    ] {
        let outcome = desk.script(status, HEARING, &format!("# first\n{line}\nabort"));
        assert_has(&outcome.stderr, "script.txt:2: ");
        assert_has(&outcome.stderr, cause);
        assert!(!outcome.stdout.contains("abort\n"));
    }
    assert_eq!(desk.answer(HEARING, "expect complete\n1\n").status, 1);
}

#[test]
fn a_failure_fails_a_script_unless_it_is_expected_or_repaired() {
    let desk = Desk::new();
    let script = "fails bookRoom no room\nraise HEARING.SCHEDULED\n";
    assert_has(&desk.script(1, HEARING, script).stdout, "Book a room fails: no room");
    desk.script(0, HEARING, &format!("{script}expect parked 32"));
    desk.script(0, HEARING, &format!("{script}retry\nexpect complete"));
    desk.script(0, HEARING, &format!("{script}abort\nexpect aborted"));
}

#[test]
fn the_clock_stops_at_each_timer() {
    let script = "raise CELL.INSERTED
        advance 49ms
        expect waiting measure time-limit
        raise ADC.SAMPLE millivolts=3900
        expect data Cell.voltage=3900
        advance 1h
        expect waiting latched
        expect called enableCharger cutPower";
    let story = Desk::new().script(0, "workflows/charger.xml", script).stdout;
    assert_has(&story, "It is 2030-01-01T00:00:00.099.\nmeasure reaches its deadline");
}

#[test]
fn lists_decisions_and_children_take_part() {
    let script = "set Tender.title='A bridge' Bids[0].bidder=Ada Bids[1].bidder=Bo
        raise BID.SCORED key=2 score=9
        raise BID.SCORED
        4
        expect data Bids[0].score=4 Bids[1].score=9
        expect waiting Award/ruling
        raise DECISION.Award.ruling answer=award
        expect complete";
    Desk::new().script(0, TENDER, script);
}

#[test]
fn a_result_is_given_ahead_or_when_asked_or_part_by_part() {
    let desk = Desk::new();
    let returns = "returns listSites dtls[0].siteID=11 dtls[1].siteID=12";
    let checks = "expect data Sites[1].siteID=12\nexpect called listSites orderSurvey orderSurvey";
    desk.script(0, PERMIT, &format!("{returns}\n{checks}"));
    for answers in [returns, "2\n11\n12"] {
        let outcome = desk.answer(PERMIT, &format!("{answers}\n{checks}"));
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    }
    assert_has(&desk.script(2, PERMIT, checks).stderr, "no value for `dtls`");
}

#[test]
fn a_command_is_never_taken_for_an_answer() {
    let tender = "workflows/tender.xml --subflows workflows --set Bids=[]";
    let outcome = Desk::new().script(2, tender, "expect complete");
    assert_has(&outcome.stderr, "no value for `Tender.title`");
}

#[test]
fn texts_do_not_steer_the_terminal() {
    let desk = Desk::new();
    desk.vary_hearing("odd.xml", "Open case", "Open\u{9b}2J");
    let mut command = desk.command("run odd.xml --set Case.id=1 Case.urgency=1");
    assert_has(&Outcome::of(command.env("CLICOLOR_FORCE", "1")).stdout, r"Open\u{9b}2J");
}

#[test]
fn the_file_may_follow_the_settings() {
    let desk = Desk::new();
    let story = desk.expect(0, &format!("run {HEARING}")).stdout;
    for arguments in [
        "--set Case.id=7 Case.urgency=3 workflows/hearing.xml",
        "--set Case.id=7 workflows/hearing.xml --set Case.urgency=3",
    ] {
        assert_eq!(desk.expect(0, &format!("run {arguments}")).stdout, story);
    }
    assert_has(&desk.expect(2, "run --set Case.id=7").stderr, "no definition is given");
}

#[test]
fn the_clock_starts_at_the_moment_meant() {
    let desk = Desk::new();
    for start in ["2031-07-04T09:15+02:00", "2031-07-04T07:15Z", "2031-07-04T07:15"] {
        let story = desk.script(0, &format!("{HEARING} --start {start}"), "advance 2 days").stdout;
        assert_has(&story, "It is 2031-07-06T07:15:00.");
    }
}

#[test]
fn an_answer_may_be_empty_or_start_with_a_hash() {
    let desk = Desk::new();
    for title in ["#1 hit", ""] {
        let lines =
            format!("{title}\n1\nAda\nexpect data 'Tender.title={title}' Bids[0].bidder=Ada");
        desk.script(0, TENDER, &lines);
        let outcome = desk.answer(TENDER, &lines);
        assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""));
    }
}

#[test]
fn a_comment_is_passed_over_unless_it_could_be_the_answer() {
    let desk = Desk::new();
    desk.script(
        0,
        TENDER,
        "# top\n\nset Tender.title=A\n# how many\n1\n# who\nset Bids[0].bidder=Z",
    );
    let outcome = desk.script(2, TENDER, "# of hits\n1\nAda");
    assert_has(&outcome.stderr, "script.txt:1: a comment stands where `Tender.title` is asked for");
}

#[test]
fn an_emptied_list_has_only_the_items_given_since() {
    let desk = Desk::new();
    let start = "set Tender.title=A Bids[0].bidder=Ada Bids[1].bidder=Bo";
    let only_z = "Bids=[] Bids[0].bidder=Z";
    for between in ["\n", "\nstatus\n"] {
        let script = format!("{start}{between}set {only_z}\ndata\nexpect data {only_z}");
        assert!(!desk.script(0, TENDER, &script).stdout.contains("  Bids[1].bidder"));
    }
    let outcome =
        desk.script(1, TENDER, &format!("{start}\nexpect data Bids=[] Bids[0].bidder=Ada"));
    assert_has(&outcome.stderr, "`Bids` has 2 items");
    let outcome = desk.script(2, TENDER, &format!("{start} Bids=[] Bids[1].bidder=Z"));
    assert_has(&outcome.stderr, "no value for `Bids[0].bidder`");
}

#[test]
fn a_reply_that_no_call_uses_fails_a_script() {
    let desk = Desk::new();
    for (script, cause) in [
        ("fails callDutyJudge\n1", "script.txt:1: no call of `callDutyJudge` used this line"),
        ("returns bookRoom\nreturns bookRoom\n1\nquit", "script.txt:2: no call of `bookRoom`"),
    ] {
        assert_has(&desk.script(1, HEARING, script).stderr, cause);
    }
}

#[test]
fn a_method_may_be_named_with_its_interface() {
    let method = "org.town.permits.intf.Sites.listSites";
    let script = format!("returns {method} dtls=[]\nexpect called {method} pickInspector");
    Desk::new().script(0, PERMIT, &script);
}

#[test]
fn a_script_is_decoded_before_it_runs() {
    let desk = Desk::new();
    let run = |status, bytes: &[u8]| {
        std::fs::write(desk.path("script.txt"), bytes).unwrap();
        desk.expect(status, &format!("run {TENDER} --script script.txt"))
    };
    let script = "\u{feff}set Tender.title=Brücke Bids[0].bidder=Z\r\ndata\r\n";
    let story = run(0, script.as_bytes()).stdout;
    assert_has(&story, "Tender.title = \"Brücke\"");
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        assert_eq!(run(0, &Vec::from_iter(script.encode_utf16().flat_map(bytes))).stdout, story);
    }
    let outcome = run(2, b"set Bids=[]\nset Tender.title=Br\xfccke");
    assert_has(&outcome.stderr, "script.txt:2: the line is not valid UTF-8");
    assert_eq!(outcome.stdout, "");
}

#[test]
fn exit_is_quit() {
    let story = Desk::new().script(0, HEARING, "exit\nabort").stdout;
    assert!(story.ends_with("waiting at Schedule hearing.\n"));
}
