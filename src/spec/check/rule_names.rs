//! Finds the names in a pattern's rules, wherever the table of keys says that a name stands.

use serde_json::Value;

use crate::spec::keys::{Kind, RULES};
use crate::spec::model::{RuleReference, Rules};

/// In the order of the table.
pub(super) fn in_rules(rules: &Rules) -> Vec<RuleReference> {
    let written = serde_json::to_value(rules).expect("rules are plain data");
    let mut found = Vec::new();
    collect(&RULES, &written, &mut Vec::new(), &mut found);
    found
}

fn collect(kind: &Kind, value: &Value, path: &mut Vec<String>, found: &mut Vec<RuleReference>) {
    let mut children = Vec::new();
    match (kind, value) {
        (Kind::Reference(referent), Value::String(name)) => {
            found.push(RuleReference {
                key: path.join("."),
                referent: *referent,
                name: name.clone(),
            });
        }
        (Kind::List { item, .. }, Value::Array(items)) => {
            for (position, child) in items.iter().enumerate() {
                children.push((position.to_string(), &**item, child));
            }
        }
        (Kind::Record { keys, .. }, Value::Object(values)) => {
            for key in keys {
                if let Some(child) = values.get(key.name) {
                    children.push((key.name.to_owned(), &key.kind, child));
                }
            }
        }
        _ => {}
    }
    for (step, kind, child) in children {
        path.push(step);
        collect(kind, child, path, found);
        path.pop();
    }
}
