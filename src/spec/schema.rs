//! The JSON Schema of the region file, from the table of keys.

use serde_json::{Map, Value, json};

use super::keys::{Fallback, Key, Kind, Number, REGION, Shorthand};

/// Describes the usual spelling of each key, for an editor's completion. The reader accepts more.
pub(crate) fn json_schema() -> Value {
    let mut schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Landwright region",
    });
    extend(&mut schema, of_kind(&REGION));
    schema
}

fn extend(schema: &mut Value, more: Value) {
    if let (Value::Object(schema), Value::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}

fn of_key(key: &Key) -> Value {
    let mut schema = json!({"description": key.description()});
    if let Fallback::Value(default) = &key.fallback {
        schema["default"] = default.clone();
    }
    extend(&mut schema, of_kind(&key.kind));
    schema
}

fn of_number(number: Number) -> Value {
    let kind = if number.whole { "integer" } else { "number" };
    json!({"type": kind, "minimum": number.limits.0, "maximum": number.limits.1})
}

fn of_record<'a>(keys: impl IntoIterator<Item = &'a Key> + Clone) -> Value {
    let properties: Map<_, _> =
        keys.clone().into_iter().map(|key| (key.name.to_owned(), of_key(key))).collect();
    let required = keys.into_iter().filter(|key| key.fallback == Fallback::Required);
    let required: Vec<_> = required.map(|key| key.name).collect();
    json!({
        "type": "object", "properties": properties, "required": required,
        "additionalProperties": false,
    })
}

fn of_kind(kind: &Kind) -> Value {
    let fixed =
        |item, count| json!({"type": "array", "items": item, "minItems": count, "maxItems": count});
    match kind {
        Kind::Number(number) => of_number(*number),
        Kind::Flag => json!({"type": "boolean"}),
        Kind::Text | Kind::Genome | Kind::Expression => json!({"type": ["string", "number"]}),
        Kind::Path | Kind::Reference(_) | Kind::TypeName => json!({"type": "string"}),
        Kind::Prose => json!({"type": ["string", "object"]}),
        Kind::Id => json!({"type": "string", "pattern": "^[a-z][a-z0-9_]*$"}),
        Kind::Color => json!({"anyOf": [{"type": "string"}, fixed(json!({"type": "integer"}), 3)]}),
        Kind::Choice(words) => json!({"enum": words}),
        Kind::Pair(number) => fixed(of_number(*number), 2),
        Kind::List { item, most } => {
            let many = json!({"type": "array", "items": of_kind(item), "maxItems": most});
            if item.keys(None).is_empty() { json!({"anyOf": [many, of_kind(item)]}) } else { many }
        }
        Kind::Record { keys, shorthand: Shorthand::BothEnds | Shorthand::First } => {
            json!({"anyOf": [of_record(keys), of_kind(&keys[0].kind)]})
        }
        Kind::Record { keys, shorthand: Shorthand::InOrder } => {
            json!({"anyOf": [of_record(keys), fixed(of_kind(&keys[0].kind), keys.len())]})
        }
        Kind::Record { keys, .. } => of_record(keys),
        Kind::OneOf(options) => {
            let option = |key: &Key| {
                if key.kind.keys(None).is_empty() {
                    json!({"const": key.name})
                } else {
                    of_record([key])
                }
            };
            json!({"anyOf": options.iter().map(option).collect::<Value>()})
        }
        Kind::Tagged { common, kinds } => {
            let case = |tag: &Key| {
                let keys: Vec<&Key> = common.iter().chain(tag.kind.keys(None)).collect();
                json!({
                    "if": {"properties": {"kind": {"const": tag.name}}}, "then": of_record(keys),
                })
            };
            let mut schema = of_record(common);
            schema["additionalProperties"] = true.into();
            schema["allOf"] = kinds.iter().map(case).collect();
            schema
        }
        Kind::Dictionary(item) => json!({"type": "object", "additionalProperties": of_kind(item)}),
        Kind::Amount => json!({"type": ["number", "string", "array"]}),
        Kind::Anything => json!({}),
    }
}
