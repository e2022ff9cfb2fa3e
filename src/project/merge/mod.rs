//! Merges unsaved edits with what was saved elsewhere meanwhile.
//!
//! The data says what the result must mean, and where both sides changed one key. The text says how it is
//! spelled, with both sides' comments. Where the merged text means anything else, guarded edits put it right.

mod data;
mod stretches;
mod text;

use serde_json::Value;

use crate::yaml::{self, YamlFile};
use data::DataMerge;
use text::merged_text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Side {
    /// The studio's unsaved edits.
    Mine,
    /// The file.
    Theirs,
}

impl Side {
    fn pick<T>(self, mine: T, theirs: T) -> T {
        if self == Self::Mine { mine } else { theirs }
    }
}

/// Something that both sides have changed, each in its own way.
#[derive(Debug, PartialEq)]
pub(crate) struct Clash {
    /// A dotted key, or else words.
    pub key: String,
    pub mine: String,
    pub theirs: String,
}

pub(crate) struct Merge {
    /// The base, mine and theirs.
    files: [YamlFile; 3],
    method: Method,
    pub clashes: Vec<Clash>,
}

#[derive(PartialEq)]
enum Method {
    ByKey,
    /// A text is half typed, or its keys cannot be edited, so the lines alone are merged.
    ByLine,
}

impl Merge {
    pub fn new(base: &str, mine: &str, theirs: &str) -> Self {
        // Line ends that an editor has converted are no change to every line.
        let like_theirs = |text: &str| {
            let plain = text.replace("\r\n", "\n");
            match (text.contains("\r\n"), theirs.contains("\r\n")) {
                (true, false) => plain,
                (false, true) => plain.replace('\n', "\r\n"),
                _ => text.to_owned(),
            }
        };
        let files = [base, mine, theirs].map(|text| YamlFile::new("", like_theirs(text)));
        let mut merge = Self { files, method: Method::ByKey, clashes: Vec::new() };
        if merge.find_clashes_by_key().is_none() {
            merge.method = Method::ByLine;
            let [mine, theirs] = [Side::Mine, Side::Theirs].map(|side| merge.lines(side));
            merge.clashes = Vec::from_iter(clash_of_lines("Lines", &mine, &theirs));
        }
        merge
    }

    /// The text that both sides started from.
    pub fn base(&self) -> &str {
        self.files[0].text()
    }

    /// The merged text, with a choice for each clash. None if those choices cannot be written together.
    pub fn text(&self, choices: &[Side]) -> Option<String> {
        // A clash of wording is always the last.
        let wording = choices.last().copied().unwrap_or(Side::Mine);
        match self.method {
            Method::ByKey => self.spelled(&self.data(choices)?.0, wording),
            Method::ByLine => Some(self.lines(wording)),
        }
    }

    fn find_clashes_by_key(&mut self) -> Option<()> {
        let (wanted, mut clashes) = self.data(&[])?;
        let mine = self.spelled(&wanted, Side::Mine)?;
        let theirs = self.spelled(&wanted, Side::Theirs)?;
        let (all_theirs, _) = self.data(&vec![Side::Theirs; clashes.len()])?;
        self.spelled(&all_theirs, Side::Theirs)?;
        // The comments of an entry that clashes go with that entry.
        if clashes.iter().all(|clash| clash.mine != "removed" && clash.theirs != "removed") {
            let [mine, theirs] =
                [&mine, &theirs].map(|text| Vec::from_iter(yaml::comments(text)).join("\n"));
            clashes.extend(clash_of_lines("A comment", &mine, &theirs));
        }
        self.clashes = clashes;
        Some(())
    }

    fn data(&self, choices: &[Side]) -> Option<(Value, Vec<Clash>)> {
        let [base, mine, theirs] = self.files.each_ref().map(|file| file.tree().ok());
        let [base, mine, theirs] = [base?, mine?, theirs?].map(yaml::Node::to_written);
        let mut merge = DataMerge::new(choices);
        Some((merge.value("", [&base, &mine, &theirs]), merge.clashes))
    }

    fn lines(&self, preferred: Side) -> String {
        merged_text(self.files.each_ref().map(YamlFile::text), preferred)
    }

    /// A text that means `wanted`. It is made from the merged lines or, failing that, from one side's text.
    fn spelled(&self, wanted: &Value, preferred: Side) -> Option<String> {
        let [_, mine, theirs] = &self.files;
        let starts = [mine.with_text(self.lines(preferred)), preferred.pick(mine, theirs).clone()];
        starts.into_iter().find_map(|start| corrected(start, wanted))
    }
}

fn corrected(mut file: YamlFile, wanted: &Value) -> Option<String> {
    for difference in yaml::changes(&file.tree().ok()?.to_written(), wanted) {
        let (path, change) = difference.as_edit()?;
        file = yaml::apply(&file, path, &change).ok()?;
    }
    Some(file.text().to_owned())
}

/// The lines that only one of two texts has, if they differ.
fn clash_of_lines(name: &str, mine: &str, theirs: &str) -> Option<Clash> {
    let alone = |own: &str, other: &str| {
        let others = std::collections::BTreeSet::from_iter(other.lines());
        Vec::from_iter(own.lines().filter(|line| !others.contains(line))).join("\n")
    };
    (mine != theirs).then(|| Clash {
        key: name.to_owned(),
        mine: alone(mine, theirs),
        theirs: alone(theirs, mine),
    })
}

#[cfg(test)]
mod tests;
