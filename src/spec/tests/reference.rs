//! Writes `docs/region-reference.md` from the table of keys, and tests that the page is current.

use crate::spec::keys::{CATALOG, Fallback, Key, Kind, OWN_GROUP, REGION, Shorthand};
use crate::yaml::flow;

const INTRODUCTION: &str = "\
# Region reference

Every key of a region file, from the same table that checks the file and builds the inspector. Lengths
are metres and angles are degrees. X runs east and Z south from the north-west corner, and a position
is `[x, z]`. Ids match `[a-z][a-z0-9_]*`. Paths are relative to the file that names them.

One value may stand for a list of one, `50%` for 0.5, and `yes` or `no` for a flag. A key with no value
counts as absent. `landwright schema` prints this as JSON Schema, and `landwright new` wires that in.
";

/// The keys that a kind holds, through any lists and dictionaries. Ranges are said in their own row.
fn members(kind: &Kind) -> Vec<&Key> {
    match kind {
        Kind::List { item, .. } | Kind::Dictionary(item) => members(item),
        Kind::Record { keys, shorthand }
            if *shorthand == Shorthand::BothEnds || keys.iter().any(|key| key.name == "above") =>
        {
            Vec::new()
        }
        _ => kind.keys(None),
    }
}

fn rows(prefix: &str, key: &Key) -> String {
    let default = match &key.fallback {
        Fallback::Required => "required".to_owned(),
        Fallback::Value(value) if value.is_object() || flow(value) == "[]" => String::new(),
        Fallback::Value(value) => format!("`{}`", flow(value)),
        Fallback::Derived(words) => (*words).to_owned(),
    };
    let own =
        format!("| `{prefix}{}` | {} | {default} | {} |\n", key.name, key.kind, key.description());
    // An anchor's patterns are the same as the region's, and `finish` has the keys of `layers`.
    let inner =
        members(&key.kind).into_iter().filter(|_| !matches!(key.name, "features" | "finish"));
    own + &inner.map(|member| rows(&format!("{prefix}{}.", key.name), member)).collect::<String>()
}

fn section(title: &str, key: &Key) -> String {
    let table: String = members(&key.kind).into_iter().map(|member| rows("", member)).collect();
    let head = if table.is_empty() {
        ""
    } else {
        "\n| key | value | default | meaning |\n|---|---|---|---|\n"
    };
    format!("\n## {title}\n\n{}\n{head}{table}", key.description())
}

fn page() -> String {
    let mut page = INTRODUCTION.to_owned();
    for key in REGION.keys(None) {
        page += &section(&format!("`{}`", key.name), key);
        if let Some(Kind::Tagged { kinds, .. }) =
            key.kind.child("layers", None).and_then(|layers| layers.child("0", None))
        {
            page.extend(
                kinds.iter().map(|kind| section(&format!("Layer kind `{}`", kind.name), kind)),
            );
        }
    }
    page.extend(
        CATALOG
            .keys(None)
            .into_iter()
            .filter(|key| key.name != "sheets")
            .chain([&*OWN_GROUP])
            .map(|key| section(&format!("Sprite catalog: `{}`", key.name), key)),
    );
    page
}

#[test]
fn the_reference_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/region-reference.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(written == page(), "run `UPDATE_DOCS=1 cargo test reference` to write it again");
}
