//! From a file's bytes to its text.

use quick_xml::Reader;
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;
use workflow_core::diagnostic::{Code, Diagnostic, FileId, Report, Span};

/// The text of a file, with `\n` for each line break. If it does not decode, that is reported, and
/// the text is only good for showing where.
pub(crate) fn decode(bytes: &[u8], file: FileId, report: &mut Report) -> String {
    let detected = detect_encoding(bytes).unwrap_or(DetectedEncoding::AsciiCompatible);
    let mut encoding = detected.encoding();
    let mut refusal = None;
    // A byte order mark, or the byte order of UTF-16, is better evidence than the declaration.
    if matches!(detected, DetectedEncoding::AsciiCompatible)
        && let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event()
        && let Some(Ok(label)) = declaration.encoding()
    {
        match declaration.encoder() {
            Some(declared) if declared.is_ascii_compatible() => encoding = declared,
            Some(_) => {
                refusal = Some(format!("the file is not in the declared encoding `{label}`"))
            }
            None => refusal = Some(format!("unknown encoding `{label}`")),
        }
    }

    let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[detected.bom_len()..]);
    let text = unify_line_breaks(&text);
    let error = |word: &str, message| {
        let range = text.find(word).map_or(0..0, |at| at..at + word.len());
        Diagnostic::new(Code::MalformedXml, Span::new(file, range), message)
            .help("save the file as UTF-8, or name its real encoding in the XML declaration")
    };
    if let Some(message) = refusal {
        report.push(error("encoding", message));
    } else if is_malformed {
        report.push(error("\u{fffd}", format!("the file is not valid {}", encoding.name())));
    }
    text
}

fn unify_line_breaks(text: &str) -> String {
    let mut unified = String::with_capacity(text.len());
    for (index, piece) in text.split('\r').enumerate() {
        if index > 0 && !piece.starts_with('\n') {
            unified.push('\n');
        }
        unified.push_str(piece);
    }
    unified
}
