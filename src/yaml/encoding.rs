//! Text in the encodings that editors save, and back again.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::base::diagnostic::{Diagnostic, Place};

/// How a text file was stored, so that saving stores it the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Encoding {
    charset: Charset,
    byte_order_mark: bool,
    /// Every line ends in a carriage return alone.
    bare_returns: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Charset {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
    Windows1252,
}

/// The text of a file, without its byte-order mark. Its lines end in LF or CRLF, as they did, or in
/// LF if they ended in CR.
pub(crate) fn decode(bytes: &[u8]) -> (String, Encoding) {
    let (charset, mark) = match bytes {
        [0xef, 0xbb, 0xbf, ..] => (Charset::Utf8, 3),
        [0xff, 0xfe, ..] => (Charset::Utf16Little, 2),
        [0xfe, 0xff, ..] => (Charset::Utf16Big, 2),
        // YAML starts with an ASCII character, so a zero beside it gives UTF-16 away.
        [1..=255, 0, ..] => (Charset::Utf16Little, 0),
        [0, 1..=255, ..] => (Charset::Utf16Big, 0),
        _ if str::from_utf8(bytes).is_ok() => (Charset::Utf8, 0),
        _ => (Charset::Windows1252, 0),
    };
    let body = &bytes[mark..];
    let text = match charset {
        Charset::Utf8 => String::from_utf8_lossy(body),
        Charset::Utf16Little => UTF_16LE.decode_without_bom_handling(body).0,
        Charset::Utf16Big => UTF_16BE.decode_without_bom_handling(body).0,
        Charset::Windows1252 => WINDOWS_1252.decode_without_bom_handling(body).0,
    };
    let bare_returns = text.contains('\r') && !text.contains('\n');
    let text = if bare_returns { text.replace('\r', "\n") } else { text.into_owned() };
    (text, Encoding { charset, byte_order_mark: mark > 0, bare_returns })
}

impl Encoding {
    /// A notice if the file at `path`, of these bytes, is not Unicode. One stray byte in a UTF-8 file is
    /// enough for that, and garbles all its other accents, so the notice points at the first such byte.
    pub fn remark(self, path: &str, bytes: &[u8]) -> Option<Diagnostic> {
        if self.charset != Charset::Windows1252 {
            return None;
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

    /// The bytes of `text`. Text that Windows-1252 cannot hold is stored as UTF-8, not mangled.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.byte_order_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        let text =
            if self.bare_returns { text.replace("\r\n", "\n").replace('\n', "\r") } else { text };
        match self.charset {
            Charset::Utf8 => text.into_bytes(),
            Charset::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Charset::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Charset::Windows1252 => match WINDOWS_1252.encode(&text) {
                (bytes, _, false) => bytes.into_owned(),
                (_, _, true) => text.as_bytes().to_vec(),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
