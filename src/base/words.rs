//! Wording that messages share.

/// Comparing long text is slow, and no mistyped word has more bytes than this.
const LONGEST_TYPO: usize = 200;
/// How alike, from 0 to 1, an option must be to a word to be suggested for it.
const LEAST_LIKENESS: f64 = 0.6;

/// The option that `word` is most likely a typo for.
pub(crate) fn closest<'a>(
    word: &str,
    options: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    if word.len() > LONGEST_TYPO {
        return None;
    }
    let word = word.to_lowercase();
    let likeness = |option: &str| {
        let contained = word.len() >= 3 && (option.contains(&word) || word.contains(option));
        let spelling = strsim::normalized_damerau_levenshtein(&word, option);
        if contained && option.len() >= 3 { spelling.max(LEAST_LIKENESS) } else { spelling }
    };
    let scored = options.into_iter().map(|option| (likeness(option), option));
    let (best_likeness, best) =
        scored.reduce(|best, next| if next.0 > best.0 { next } else { best })?;
    if best_likeness >= LEAST_LIKENESS { Some(best) } else { None }
}

/// A hint that names the option that was probably meant, or else lists them all.
pub(crate) fn suggest<'a>(word: &str, options: impl IntoIterator<Item = &'a str>) -> String {
    let mut seen = std::collections::BTreeSet::new();
    let options: Vec<&str> = options.into_iter().filter(|option| seen.insert(*option)).collect();
    match closest(word, options.iter().copied()) {
        Some(option) => format!("did you mean `{option}`?"),
        None if options.is_empty() => "none is defined".to_owned(),
        None => format!("use one of: {}", options.join(", ")),
    }
}

/// A count with thousands separators: `263,169`.
pub(crate) fn grouped(count: usize) -> String {
    match count {
        0..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// A count and a regular noun that agrees with it: `1 lake`, `2 lakes`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A share in whole percent, which is never rounded to none or to all.
pub(crate) fn percent(share: impl Into<f64>) -> String {
    match 100.0 * share.into() {
        few if few > 0.0 && few < 1.0 => "<1%".to_owned(),
        most if most > 99.0 && most < 100.0 => ">99%".to_owned(),
        other => format!("{other:.0}%"),
    }
}

pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// An id as a label: `old_peat_bog` becomes `Old peat bog`.
pub(crate) fn label(id: &str) -> String {
    let spaced = id.replace('_', " ");
    let mut letters = spaced.chars();
    let Some(first) = letters.next() else { return String::new() };
    first.to_uppercase().chain(letters).collect()
}

/// Whether `text` matches `[a-z][a-z0-9_]*`.
pub(crate) fn is_id(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_lowercase())
        && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
}

/// The id nearest to any text.
pub(crate) fn to_id(text: &str) -> String {
    let lower = text.to_ascii_lowercase();
    let words = lower.split(|letter: char| !letter.is_ascii_alphanumeric());
    let id = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_");
    if is_id(&id) { id } else { format!("region_{id}").trim_end_matches('_').to_owned() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slips_get_one_suggestion_and_strangers_get_the_list() {
        assert_eq!(suggest("presense", ["prefer", "presence"]), "did you mean `presence`?");
        assert_eq!(suggest("zzz", ["min", "max", "min"]), "use one of: min, max");
    }

    #[test]
    fn any_text_becomes_an_id() {
        assert_eq!(to_id("Old Peat-Bog!"), "old_peat_bog");
        assert_eq!(to_id("3 isles"), "region_3_isles");
        assert_eq!(to_id("島"), "region");
    }

    #[test]
    fn a_share_is_never_rounded_to_none_or_all() {
        assert_eq!(
            [0.0, 0.002, 0.374, 0.998, 1.0].map(percent),
            ["0%", "<1%", "37%", ">99%", "100%"]
        );
    }

    #[test]
    fn counts_are_grouped() {
        assert_eq!(counted(1_002_030, "sample"), "1,002,030 samples");
    }
}
