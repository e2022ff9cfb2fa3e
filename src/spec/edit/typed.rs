//! The value that a designer means by what is typed on the command line or in a field.

use serde_json::Value;

use crate::base::diagnostic::Diagnostic;
use crate::spec::keys::{Kind, LIBRARY, REGION};
use crate::yaml;

/// None for a key that only some kinds of layer have.
pub(super) fn kind_at(key: &str) -> Option<&'static Kind> {
    let root = if key.starts_with("patterns.") { &*LIBRARY } else { &*REGION };
    key.split('.').try_fold(root, |kind, step| kind.child(step, None))
}

/// Numbers, lists and mappings are read as YAML, in their own spelling. Anything else is the whole
/// text, even where YAML would take part of it for a comment or an anchor.
pub(crate) fn typed_value(kind: Option<&Kind>, typed: &str) -> Value {
    let is_text = matches!(kind, Some(Kind::Genome | Kind::Text | Kind::Prose | Kind::Expression));
    let holds_no_text = matches!(kind, Some(Kind::Number(_) | Kind::Flag | Kind::Choice(_)));
    let Ok(node) = yaml::parse("", typed) else { return typed.into() };
    let is_read_whole = node.span.bytes.len() == typed.len();
    let is_unquoted_text = is_text && !typed.starts_with(['"', '\'']);
    let would_lose_text = !is_read_whole && !holds_no_text;
    if node.is_null() || is_unquoted_text || would_lose_text {
        return typed.into();
    }
    node.to_written()
}

/// A notice if the game will get something that does not read as it was typed, such as a version.
pub(crate) fn doubt_about_typed(key: &str, typed: &str) -> Option<Diagnostic> {
    let kind = kind_at(key).filter(|kind| matches!(kind, Kind::Anything))?;
    let message = match (typed.parse::<serde_json::Number>(), typed_value(Some(kind), typed)) {
        (Ok(number), _) if number.to_string() != typed => {
            format!("`{typed}` is a number, which exports write as {number}")
        }
        (_, value @ (Value::Object(_) | Value::Array(_))) if !typed.starts_with(['{', '[']) => {
            format!("`{typed}` is read as YAML, which makes it `{}`", yaml::flow(&value))
        }
        _ => return None,
    };
    let hint = format!("for text, put it in quotes: `{}`", Value::from(typed));
    Some(Diagnostic::notice(message).with_hint(hint))
}
