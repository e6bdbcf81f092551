//! Files as people save them, and files that are no definitions.

use workflow_compiler::diagnostic::{Code, Style};
use workflow_compiler::{Grouping, Source, check};

use crate::support::{EVERYTHING, check_one, codes, edit, options, program};

/// The program without its positions, which differ between spellings.
fn meaning(bytes: impl Into<Vec<u8>>) -> String {
    let text = format!("{:?}", program(check_one(bytes)));
    text.split("Span {")
        .map(|piece| {
            piece
                .split_once(", end: ")
                .map_or(piece, |(_, rest)| rest.trim_start_matches(char::is_numeric))
        })
        .collect()
}

fn declaring(encoding: &str) -> String {
    edit(EVERYTHING, "UTF-8", encoding)
}

#[test]
fn encodings_and_spellings_mean_the_same() {
    let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("{mark}{}", declaring("UTF-16")).encode_utf16().flat_map(bytes).collect()
    };
    let latin1 = |name| declaring(name).chars().map(|c| u8::try_from(c).unwrap()).collect();
    let variants: [(&str, Vec<u8>); 15] = [
        ("BOM", format!("\u{feff}{EVERYTHING}").into()),
        ("UTF-16LE", utf16("\u{feff}", u16::to_le_bytes)),
        ("UTF-16BE", utf16("\u{feff}", u16::to_be_bytes)),
        ("UTF-16 without BOM", utf16("", u16::to_be_bytes)),
        ("ISO-8859-1", latin1("ISO-8859-1")),
        ("windows-1252", latin1("windows-1252")),
        ("CRLF", EVERYTHING.replace('\n', "\r\n").into()),
        ("CR", EVERYTHING.replace('\n', "\r").into()),
        ("single quotes", EVERYTHING.replace('"', "'").into()),
        ("space around `=`", EVERYTHING.replace(" id=", "\n\tid\n =\t").into()),
        ("references", EVERYTHING.replace('ü', "&#xFC;").replace("Case", "C&#97;se").into()),
        ("CDATA", edit(EVERYTHING, ">NEW<", "><![CDATA[NE]]>W<").into()),
        ("comments", edit(EVERYTHING, "Pay now", "Pay<!-- > --> <?pi?>now").into()),
        ("DOCTYPE", edit(EVERYTHING, "?>", "?><!DOCTYPE workflow-process SYSTEM 'w.dtd'>").into()),
        ("one line", EVERYTHING.replace('\n', "").into()),
    ];
    let expected = meaning(EVERYTHING);
    assert!(expected.contains("Prüfung"));
    for (name, bytes) in variants {
        assert!(meaning(bytes) == expected, "{name}");
    }
}

#[test]
fn ill_formed_xml_is_refused_at_its_position() {
    let cases: [(&[u8], usize, &str); 38] = [
        (b"<a><b></a>", 7, "expected `</b>`"),
        (b"<a><b>", 5, "ends before `<b>` is closed"),
        (b"<a/><b/>", 6, "second root"),
        (b"<a/> text", 6, "outside the root"),
        (b"<a/></a>", 5, "does not match"),
        (b"<1a/>", 1, "not a valid element name"),
        (b"< a/>", 1, "not a valid element name"),
        (b"<a 1b='c'/>", 4, "not a valid attribute name"),
        ("<a\u{a0}b='c'/>".as_bytes(), 3, "U+00A0 is no space"),
        ("<a b='c'\u{2003}d='e'/>".as_bytes(), 9, "U+2003 is no space"),
        (b"<a b='<'/>", 7, "&lt;"),
        (b"<a b='&'/>", 7, "&amp;"),
        (b"<a>x & y</a>", 6, "&amp;"),
        (b"<a b='c'd='e'/>", 9, "space is missing"),
        (b"<a b='c' b='d'/>", 10, "twice"),
        (b"<a b=c/>", 6, "quotes"),
        (b"<a b/>", 5, "expected `=`"),
        (b"<a b c='d'/>", 6, "expected `=`"),
        (b"<a b= />", 7, "expected a value"),
        (b"<a ='c'/>", 4, "expected the name"),
        (b"<a b$='c'/>", 4, "`b$` is not a valid attribute name"),
        (b"<a$ b='c'/>", 1, "`a$` is not a valid element name"),
        (b"<a b='c'/ >", 11, "expected `=`"),
        (b"<a b='c/>", 1, "not closed"),
        (b"<a b='\x1b'/>", 7, "U+001B"),
        (b"<a b='&#27;'/>", 7, "U+001B"),
        (b"<a>&#27;</a>", 4, "U+001B"),
        (b"<a>&nbsp;</a>", 4, "unknown entity"),
        (b"<a>]]></a>", 4, "]]&gt;"),
        (b"<a><!-- -- --></a>", 9, "--"),
        (b" <?xml version='1.0'?><a/>", 2, "very first"),
        (b"<!DOCTYPE a [<!ENTITY b 'c'>]><a>&b;</a>", 1, "never expanded"),
        (b"<a/><!DOCTYPE a>", 5, "before the root"),
        (b"<a>\xfc</a>", 4, "not valid UTF-8"),
        (b"<?xml version='1.0' encodng='latin1'?><a/>", 21, "the XML declaration takes"),
        (b"<?xml version='1.0' standalone='maybe'?><a/>", 21, "the XML declaration takes"),
        (b"<?xml version='1.0' encoding='klingon'?><a/>", 21, "unknown encoding"),
        (b"<?xml version='1.0' encoding='UTF-16'?><a/>", 21, "not in the declared encoding"),
    ];
    for (bytes, column, words) in cases {
        let checked = check_one(bytes);
        let text = checked.render(Style::Plain);
        assert_eq!(codes(&checked), [Code::MalformedXml], "{text}");
        assert!(checked.diagnostics[0].message.contains(words), "{text}");
        assert!(text.contains(&format!("main.xml:1:{column}\n")), "{text}");
    }
}

#[test]
fn a_repeated_attribute_is_found_among_many() {
    let many: String = (0..40).map(|n| format!(" b{n}=''")).collect();
    assert_eq!(codes(&check_one(format!("<a{many}/>"))), [Code::NotAWorkflow]);
    for name in ["b0", "b16", "b39"] {
        assert_eq!(codes(&check_one(format!("<a{many} {name}=''/>"))), [Code::MalformedXml]);
    }
}

#[test]
fn other_files_are_called_what_they_are() {
    let memory = |text: &str| Source::memory("main.xml", text);
    let cases = [
        (memory(""), Code::NotAWorkflow, "is empty"),
        (memory(" \n"), Code::NotAWorkflow, "is empty"),
        (memory("{}"), Code::NotAWorkflow, "not XML"),
        (memory("<!-- soon -->"), Code::NotAWorkflow, "no element"),
        (memory("<bpmn:definitions/>"), Code::NotAWorkflow, "a BPMN file"),
        (memory("<scxml/>"), Code::NotAWorkflow, "an SCXML file"),
        (memory("<project/>"), Code::NotAWorkflow, "root `<project>`"),
        (Source::file("src"), Code::UnreadableFile, "a folder"),
        (Source::file("absent.xml"), Code::UnreadableFile, "no such file"),
    ];
    for (source, code, words) in cases {
        let checked = check([source], Grouping::Shared, &options());
        assert_eq!(codes(&checked), [code]);
        assert!(checked.render(Style::Plain).contains(words), "{}", checked.render(Style::Plain));
        assert!(checked.units.is_empty());
    }
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for text in [
        edit(EVERYTHING, "<type>FLOAT", "<type>\u{1b}[2J"),
        edit(EVERYTHING, "<type>FLOAT", "<type>\u{9b}2J\u{7f}\u{202e}&#13;&#10;x"),
    ] {
        let checked =
            check([Source::memory("a\u{1b}[1m.xml", text)], Grouping::Separate, &options());
        let shown = checked.render(Style::Plain);
        assert!(checked.has_errors());
        assert!(
            !shown.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{shown:?}"
        );
    }
}

#[test]
fn a_position_in_a_very_long_line_is_exact() {
    let text = edit(EVERYTHING, "<type>FLOAT", "<type>FLAOT").replace('\n', " ");
    let column = text.split("FLAOT").next().unwrap().chars().count() + 1;
    let shown = check_one(text).render(Style::Plain);
    assert!(
        shown.contains(&format!("main.xml:1:{column}\n")) && shown.contains("^^^^^"),
        "{shown}"
    );
    assert!(shown.len() < 1_000 && !shown.contains(":::"), "{shown}");
}
