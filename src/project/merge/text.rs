//! Merges three texts by their lines and, where both sides changed the same lines, by their words.

use super::Side;
use super::stretches::{Stretch, stretches};

/// Where both sides changed the same words, those of `preferred` are taken.
pub(super) fn merged_text(texts: [&str; 3], preferred: Side) -> String {
    let [base, mine, theirs] = texts.map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let mut merged = String::new();
    for stretch in stretches([&base, &mine, &theirs], escaped) {
        match stretch {
            Stretch::Agreed(lines) => merged.extend(lines.iter().copied()),
            // Both have added lines at one place.
            Stretch::Disputed { base: [], mine, theirs } if theirs.concat().ends_with('\n') => {
                merged.extend(theirs.iter().chain(mine).copied());
            }
            Stretch::Disputed { base, mine, theirs } => {
                merged +=
                    &merged_words([base, mine, theirs].map(|lines| lines.concat()), preferred);
            }
        }
    }
    merged
}

fn merged_words(texts: [String; 3], preferred: Side) -> String {
    let [base, mine, theirs] = texts.each_ref().map(|text| words(text));
    let mut merged = String::new();
    for stretch in stretches([&base, &mine, &theirs], escaped) {
        let taken = match stretch {
            Stretch::Agreed(words) => words,
            Stretch::Disputed { mine, theirs, .. } => preferred.pick(mine, theirs),
        };
        merged.extend(taken.iter().copied());
    }
    merged
}

fn escaped(text: &&str) -> String {
    text.escape_debug().to_string()
}

/// The words of a text, and each space and mark between them. A comment is one word.
fn words(mut text: &str) -> Vec<&str> {
    let is_a_mark = |letter: char| letter.is_whitespace() || ",{}[]".contains(letter);
    let mut words = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = match first {
            '#' => text.find(['\r', '\n']),
            _ if is_a_mark(first) => Some(first.len_utf8()),
            _ => text.find(is_a_mark),
        };
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        words.push(word);
        text = rest;
    }
    words
}
