//! Text in the encodings that editors save, and back again.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::diagnostic::{Diagnostic, Place};

type Charset = &'static encoding_rs::Encoding;

/// How a text file was stored, so that saving stores it the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Encoding {
    charset: Charset,
    byte_order_mark: bool,
    /// Every line ends in a carriage return alone.
    bare_returns: bool,
}

impl Default for Encoding {
    fn default() -> Self {
        Self { charset: UTF_8, byte_order_mark: false, bare_returns: false }
    }
}

/// Of a file with no byte-order mark. Released versions read these, so they stay; no more are to be added.
fn unmarked_charset(bytes: &[u8]) -> Charset {
    match bytes {
        // YAML starts with an ASCII character, so a zero beside it gives UTF-16 away.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    }
}

/// The text of a file, without its byte-order mark. Its lines end in LF or CRLF, as they did, or in
/// LF if they ended in CR.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (text, charset, _) = unmarked_charset(bytes).decode(bytes);
    let byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    let bare_returns = text.contains('\r') && !text.contains('\n');
    let text = if bare_returns { text.replace('\r', "\n") } else { text.into_owned() };
    (text, Encoding { charset, byte_order_mark, bare_returns })
}

impl Encoding {
    /// A notice if the file at `path`, of these bytes, is not Unicode. One stray byte in a UTF-8 file is
    /// enough for that, and garbles all its other accents, so the notice points at the first such byte.
    pub fn remark(self, path: &str, bytes: &[u8]) -> Option<Diagnostic> {
        if self.charset != WINDOWS_1252 {
            return self.loss(path, bytes);
        }
        let stray = str::from_utf8(bytes).err()?.valid_up_to();
        let at = WINDOWS_1252.decode_without_bom_handling(&bytes[..stray]).0.len();
        let message = format!(
            "the byte 0x{:02X} here is not UTF-8, so the whole file is read as Windows-1252",
            bytes[stray]
        );
        let hint = "if other letters look wrong, retype this one and save the file as UTF-8";
        let place = Place::new(path, &decode(bytes).0, at..at);
        Some(Diagnostic::notice(message).with_hint(hint).at(place))
    }

    /// A warning if a file that says what it is has bytes that are no letter of that.
    fn loss(self, path: &str, bytes: &[u8]) -> Option<Diagnostic> {
        let (_, _, has_errors) = self.charset.decode(bytes);
        let (text, _) = has_errors.then(|| decode(bytes))?;
        let at = text.find(char::REPLACEMENT_CHARACTER)?;
        let warning = Diagnostic::warning(format!("a letter here is not {}", self.charset.name()));
        Some(warning.with_hint("retype it, or a save will lose it").at(Place::new(
            path,
            &text,
            at..at,
        )))
    }

    /// The bytes of `text`. Text that Windows-1252 cannot hold is stored as UTF-8, not mangled.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.byte_order_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        let text =
            if self.bare_returns { text.replace("\r\n", "\n").replace('\n', "\r") } else { text };
        // The library reads UTF-16, and does not write it.
        if self.charset == UTF_16LE {
            return text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        if self.charset == UTF_16BE {
            return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        }
        match self.charset.encode(&text) {
            (bytes, _, false) => bytes.into_owned(),
            (_, _, true) => text.as_bytes().to_vec(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stray_byte_after_a_mark_is_pointed_out() {
        let bytes = b"\xef\xbb\xbfa: b\ntitle: C\xf4te\n";
        assert_eq!(decode(bytes).1.remark("r.yml", bytes).unwrap().place.line, 2);
        let sound = "\u{feff}title: C\u{fffd}te".as_bytes();
        assert!(decode(sound).1.remark("r.yml", sound).is_none());
    }

    #[test]
    fn every_encoding_gives_the_same_text_and_its_own_bytes_back() {
        let text = "title: Côte\r\n";
        let marked = format!("\u{feff}{text}");
        let files: [Vec<u8>; 6] = [
            text.into(),
            marked.clone().into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            b"title: C\xf4te\r\n".into(),
        ];
        for bytes in files {
            let (decoded, encoding) = decode(&bytes);
            assert_eq!(decoded, text);
            assert_eq!(encoding.encode(text), bytes);
        }
    }

    #[test]
    fn bare_carriage_returns_are_line_ends_and_are_saved_as_they_were() {
        let (text, encoding) = decode(b"a: 1\rb: 2\r");
        assert_eq!(text, "a: 1\nb: 2\n");
        assert_eq!(encoding.encode(&(text + "c: 3\n")), b"a: 1\rb: 2\rc: 3\r");
    }

    #[test]
    fn text_that_outgrows_its_encoding_is_kept() {
        let (_, legacy) = decode(b"a: \xf4");
        assert_eq!(decode(&legacy.encode("a: 島")).0, "a: 島");
    }
}
