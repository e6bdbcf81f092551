//! `graph`

use quick_xml::events::Event;

use crate::{Desk, assert_has, repository};

const MARKUP: &str = r#"<name>&lt;b&gt;"a\N" &amp; `c`&#x202e;</name>"#;

#[test]
fn the_picture_in_the_readme_is_up_to_date() {
    let picture = std::fs::read_to_string(repository().join("docs/hearing.svg")).unwrap();
    let drawn = Desk::new().expect(0, "graph workflows/hearing.xml").stdout;
    assert!(picture.lines().eq(drawn.lines()), "draw docs/hearing.svg again");
}

#[test]
fn the_extension_picks_the_format() {
    let desk = Desk::new();
    for (file, start) in [("a.SVG", "<svg "), ("a.mmd", "flowchart TD"), ("a.dot", "digraph ")] {
        desk.expect(0, &format!("graph workflows/hearing.xml -o {file}"));
        assert!(desk.read(file).lines().take(2).any(|line| line.starts_with(start)));
    }
    assert_has(&desk.expect(2, "graph workflows/hearing.xml -o a.png").stderr, "--format");
    desk.expect(0, "graph workflows/hearing.xml -o a.svg --format mermaid --direction right");
    assert_eq!(desk.read("a.svg").lines().nth(1), Some("flowchart LR"));
}

#[test]
fn kinds_gates_conditions_and_their_order_are_shown() {
    let desk = Desk::new();
    insta::assert_snapshot!(desk.expect(0, "graph workflows/hearing.xml --format mermaid").stdout);
    insta::assert_snapshot!(desk.expect(0, "graph workflows/charger.xml --format dot").stdout);
}

#[test]
fn names_stay_text() {
    let desk = Desk::new();
    desk.vary_hearing("odd.xml", "<name>Book a room</name>", MARKUP);
    for (format, text) in [
        ("svg", r">&lt;b&gt;&quot;a\N&quot; &amp; `c`\u{202e}</text>"),
        ("dot", r#"\n<b>\"a\\N\" &amp; `c`\\u{202e}\n"#),
        ("mermaid", "<br>#60;b#62;#34;a#92;N#34; #38; #96;c#96;#92;u#123;202e#125;<br>"),
    ] {
        assert_has(&desk.expect(0, &format!("graph odd.xml --format {format}")).stdout, text);
    }
}

#[test]
fn no_box_or_label_overlaps_another_or_leaves_the_picture() {
    let desk = Desk::new();
    for sample in std::fs::read_dir(desk.path("workflows")).unwrap() {
        let name = sample.unwrap().file_name().into_string().unwrap();
        for direction in ["down", "right"] {
            let graph =
                format!("graph workflows/{name} --subflows workflows --direction {direction}");
            let boxes = rectangles(&desk.expect(0, &graph).stdout);
            let (picture, boxes) = boxes.split_first().unwrap();
            assert!(boxes.len() > 2);
            for (position, a) in boxes.iter().enumerate() {
                let is_inside =
                    |axis: usize| picture[axis].0 < a[axis].0 && a[axis].1 < picture[axis].1;
                assert!(is_inside(0) && is_inside(1), "{graph}: {a:?}");
                for b in &boxes[..position] {
                    let is_apart = |axis: usize| a[axis].1 <= b[axis].0 || b[axis].1 <= a[axis].0;
                    assert!(is_apart(0) || is_apart(1), "{graph}: {a:?} and {b:?}");
                }
            }
        }
    }
}

/// The extent of each `rect` on both axes, the background first.
fn rectangles(svg: &str) -> Vec<[(f64, f64); 2]> {
    let (mut reader, mut found) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => return found,
            Event::Empty(element) if element.starts_with("rect ") => {
                let number = |name: &str| -> f64 {
                    element.try_get_attribute(name).unwrap().unwrap().value.parse().unwrap()
                };
                let extent = |start, size| (number(start), number(start) + number(size));
                found.push([extent("x", "width"), extent("y", "height")]);
            }
            _ => {}
        }
    }
}
