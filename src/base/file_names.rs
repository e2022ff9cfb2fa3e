//! File names that Windows, macOS and Linux can all hold side by side.
//!
//! A letter that cannot stand is written as `%` and hex digits, so `aux.png` becomes `%61ux.png`.

use std::collections::{BTreeMap, BTreeSet};

pub(crate) fn escaped(letter: char) -> String {
    letter.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect()
}

/// Whether Windows takes this name for a device, as it does whatever the extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    match stem.as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [b'c', b'o', b'm', digit] | [b'l', b'p', b't', digit] => digit.is_ascii_digit(),
        _ => false,
    }
}

pub(crate) fn portable_name(name: &str) -> String {
    let mut portable = String::new();
    for (at, letter) in name.char_indices() {
        let is_last = at + letter.len_utf8() == name.len();
        let is_refused = letter.is_control()
            || "<>:\"|?*\\".contains(letter)
            || (at == 0 && is_device(name))
            || (is_last && matches!(letter, '.' | ' '));
        if is_refused { portable += &escaped(letter) } else { portable.push(letter) }
    }
    portable
}

/// Gives paths portable names that differ in more than their case. The first to ask keeps its name.
#[derive(Default)]
pub(crate) struct DistinctPaths {
    given: BTreeMap<String, String>,
    /// In lower case.
    taken: BTreeSet<String>,
}

impl DistinctPaths {
    pub fn of(&mut self, path: &str) -> String {
        if let Some(given) = self.given.get(path) {
            return given.clone();
        }
        let (folder, name) = match path.rsplit_once('/') {
            Some((folder, name)) => (self.of(folder) + "/", name),
            None => (String::new(), path),
        };
        let mut portable = format!("{folder}{}", portable_name(name));
        let mut rest = name.chars();
        let mut start = folder;
        // One more letter is escaped each time, until the name differs from all that are taken.
        while self.taken.contains(&portable.to_lowercase()) {
            start += &escaped(rest.next().unwrap_or('_'));
            portable = format!("{start}{}", portable_name(rest.as_str()));
        }
        self.taken.insert(portable.to_lowercase());
        self.given.insert(path.to_owned(), portable.clone());
        portable
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_windows_refuses_is_changed() {
        for (path, portable) in [
            ("features/aux/0.json", "features/%61ux/0.json"),
            ("COM1.tar.gz", "%43OM1.tar.gz"),
            ("what?/end.", "what%3F/end%2E"),
            ("auxiliary/comb.é 1.png", "auxiliary/comb.é 1.png"),
        ] {
            assert_eq!(DistinctPaths::default().of(path), portable);
        }
    }

    #[test]
    fn names_that_differ_only_in_case_are_parted() {
        let mut paths = DistinctPaths::default();
        let given =
            ["Maps/a.png", "maps/a.png", "Maps/A.png", "Maps/a.png"].map(|path| paths.of(path));
        assert_eq!(given, ["Maps/a.png", "%6Daps/a.png", "Maps/%41.png", "Maps/a.png"]);
    }
}
