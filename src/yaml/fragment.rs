//! Writes new values in the style of a tidy region file.

use serde_json::Value;

use super::tree::Quoting;

/// A mapping longer than this is spread over lines.
const LINE: usize = 72;

/// Starts a string that stands for a number or a flag in a spelling of its own. No typed text has it.
const VERBATIM: &str = "\0\u{fffe}";

/// A value that is written as exactly this plain scalar, so that `1.10` does not become `1.1`.
pub(super) fn verbatim(spelling: &str) -> Value {
    format!("{VERBATIM}{spelling}").into()
}

/// The text of a string, or the spelling that it stands for.
pub(super) fn spelling(text: &str) -> &str {
    text.strip_prefix(VERBATIM).unwrap_or(text)
}

/// A value on one line.
pub(crate) fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => quoted(text, Quoting::Plain),
        // A whole float is written as a designer would write it.
        Value::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(flow).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(entries) => {
            let pairs: Vec<String> = entries.iter().map(|(key, value)| pair(key, value)).collect();
            format!("{{{}}}", pairs.join(", "))
        }
        Value::Null | Value::Bool(_) => value.to_string(),
    }
}

pub(super) fn pair(key: &str, value: &Value) -> String {
    format!("{}: {}", quoted(key, Quoting::Plain), flow(value))
}

/// Text in the `preferred` quoting if that can hold it, else in double quotes.
pub(super) fn quoted(text: &str, preferred: Quoting) -> String {
    if let Some(spelling) = text.strip_prefix(VERBATIM) {
        return spelling.to_owned();
    }
    let printable = !text.contains(char::is_control);
    let safe_unquoted = || {
        !text.contains([',', '[', ']', '{', '}'])
            && !matches!(text.to_lowercase().as_str(), "yes" | "no" | "on" | "off" | "<<")
            && serde_yaml::to_string(text).is_ok_and(|written| written.trim_end() == text)
    };
    match preferred {
        Quoting::Plain if printable && !text.is_empty() && safe_unquoted() => text.to_owned(),
        Quoting::Single if printable => format!("'{}'", text.replace('\'', "''")),
        _ => Value::from(text).to_string(),
    }
}

/// The lines of one entry of a block mapping, not yet indented.
pub(super) fn entry_lines(key: &str, value: &Value) -> Vec<String> {
    let one_line = pair(key, value);
    let nested: Vec<String> = match value {
        Value::Array(items) if items.iter().any(is_entry) => {
            items.iter().flat_map(item_lines).collect()
        }
        Value::Object(entries) if one_line.len() > LINE || holds_entries(value) => {
            entries.iter().flat_map(|(key, value)| entry_lines(key, value)).collect()
        }
        _ => return vec![one_line],
    };
    under(key, nested)
}

/// As [`entry_lines`], for the top of a file, where a collection of mappings will grow.
pub(super) fn section_lines(key: &str, value: &Value) -> Vec<String> {
    match value {
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            under(key, items.iter().flat_map(item_lines))
        }
        Value::Object(entries) if entries.values().any(Value::is_object) => {
            under(key, entries.iter().flat_map(|(key, value)| entry_lines(key, value)))
        }
        _ => entry_lines(key, value),
    }
}

fn under(key: &str, nested: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = vec![format!("{}:", quoted(key, Quoting::Plain))];
    lines.extend(nested.into_iter().map(|line| format!("  {line}")));
    lines
}

/// Whether a list item has an id, or is a pin, which goes by its index, or a stroke, which has a path.
fn is_entry(item: &Value) -> bool {
    ["id", "index", "path"].iter().any(|key| item.get(key).is_some())
}

/// Whether a list of entries lies within, which will grow and so is never put on one line.
fn holds_entries(value: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().any(is_entry),
        Value::Object(entries) => entries.values().any(holds_entries),
        _ => false,
    }
}

/// The lines of one item of a block list, not yet indented.
pub(super) fn item_lines(value: &Value) -> Vec<String> {
    match value {
        Value::Object(entries) if entries.contains_key("id") => entries
            .iter()
            .flat_map(|(key, value)| entry_lines(key, value))
            .enumerate()
            .map(|(number, line)| format!("{} {line}", if number == 0 { '-' } else { ' ' }))
            .collect(),
        _ => vec![format!("- {}", flow(value))],
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn text_that_could_be_misread_is_quoted() {
        let value = json!(["peat", "a, b", "12", "no", "#fff", "", "a: b", "x\ny", 3.0, 0.25]);
        let expected = r##"[peat, "a, b", "12", "no", "#fff", "", "a: b", "x\ny", 3, 0.25]"##;
        assert_eq!(flow(&value), expected);
    }
}
