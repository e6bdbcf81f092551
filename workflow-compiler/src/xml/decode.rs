//! From a file's bytes to its text.

use quick_xml::Reader;
use quick_xml::encoding::{DetectedEncoding, detect_encoding};
use quick_xml::events::Event;

use crate::diagnostic::{Code, Diagnostic, FileId, Report, Span};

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

    let bytes = &bytes[detected.bom_len()..];
    let (text, is_malformed) = match str::from_utf8(bytes) {
        // The standard library is optimised even where a macro's dependencies are not.
        Ok(text) if encoding.name() == "UTF-8" => (text.into(), false),
        _ => encoding.decode_without_bom_handling(bytes),
    };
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
    if !text.contains('\r') {
        return text.to_owned();
    }
    let mut buffer = vec![0; text.len()];
    let (mut rest, unified, mut length) = (text.as_bytes(), buffer.as_mut_slice(), 0);
    loop {
        let (byte, after) = match rest {
            [] => return String::from_utf8_lossy(&unified[..length]).into_owned(),
            [b'\r', b'\n', after @ ..] | [b'\r', after @ ..] => (b'\n', after),
            [byte, after @ ..] => (*byte, after),
        };
        unified[length] = byte;
        length += 1;
        rest = after;
    }
}
