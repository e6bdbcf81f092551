//! A quick look at a large file, to refuse it without the cost of building its tree.

use quick_xml::Reader;
use quick_xml::events::Event;
use workflow_core::diagnostic::{FileId, Span};

/// The name of the element at `position` in the root's child `section`. If the file is ill-formed
/// before that, there is none, and the parser will say why.
pub(crate) fn skim(text: &str, file: FileId, section: &str, position: usize) -> Option<Span> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0);
    let (mut is_inside, mut passed) = (false, 0);
    loop {
        let name_at = reader.buffer_position() as usize + 1;
        let (tag, level) = match reader.read_event().ok()? {
            Event::Start(tag) => {
                depth += 1;
                (tag, depth)
            }
            Event::Empty(tag) => (tag, depth + 1),
            Event::End(_) if is_inside && depth == 2 => return None,
            Event::End(_) => {
                depth -= 1;
                continue;
            }
            Event::Eof => return None,
            _ => continue,
        };
        match level {
            2 => is_inside = tag.name().0 == section,
            3 if is_inside && passed == position => {
                return Some(Span::new(file, name_at..name_at + tag.name().0.len()));
            }
            3 if is_inside => passed += 1,
            _ => {}
        }
    }
}
