//! What released versions made, which every later one must open and make again. Never regenerate these:
//! a change to the output needs a new opt-in key or a new edition.

use std::path::Path;

use serde_json::Value;

use crate::{Desk, files_in};

pub(super) fn released() -> Desk {
    let desk = Desk::new();
    for (path, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")) {
        desk.write(&path, bytes);
    }
    desk
}

#[test]
fn edition_1_regions_make_the_same_worlds() {
    let desk = released();
    for (folder, count) in [("edition-1", 5), ("with-files", 8)] {
        let fingerprints = desk.json(&format!("{folder}/fingerprints.json"));
        assert_eq!(fingerprints.as_object().unwrap().len(), count);
        for (name, fingerprint) in fingerprints.as_object().unwrap() {
            let report = desk.report(0, &format!("check {folder}/{name}.yml"));
            assert_eq!(&report["fingerprint"], fingerprint, "{name}");
        }
    }
}

/// Keys may be added. Times vary, and words for people may be put another way.
#[track_caller]
fn assert_holds(now: &Value, then: &Value, path: &str) {
    match then {
        Value::Object(keys) => {
            for (key, value) in keys {
                let own = now.get(key).unwrap_or_else(|| panic!("{path} has lost `{key}`"));
                match key.as_str() {
                    "message" | "hint" | "version" => {
                        assert_eq!(own.is_string(), value.is_string())
                    }
                    _ if path.ends_with("timings") => assert!(own.is_number()),
                    _ => assert_holds(own, value, &format!("{path}.{key}")),
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{path}");
            for (position, item) in items.iter().enumerate() {
                assert_holds(&now[position], item, &format!("{path}.{position}"));
            }
        }
        _ => assert_eq!(now, then, "{path}"),
    }
}

#[test]
fn each_command_prints_the_json_that_it_did() {
    let names = files_in(&released().path("json"));
    assert_eq!(names.len(), 14);
    for (name, bytes) in names {
        let then: Value = serde_json::from_slice(&bytes).unwrap();
        let status = then["status"].as_i64().unwrap() as i32;
        let now = released().report(status, then["arguments"].as_str().unwrap());
        assert_holds(&now, &then["output"], &name);
    }
    let desk = Desk::new();
    assert_eq!(desk.report(0, "schema")["title"], "Landwright region");
    if cfg!(target_os = "linux") {
        let written = desk.report(0, "desktop");
        assert!(
            ["entry", "icon"].iter().all(|key| Path::new(written[key].as_str().unwrap()).is_file())
        );
    }
}

#[test]
fn a_bundle_s_data_files_are_the_bytes_that_they_were() {
    let desk = released();
    desk.expect(0, "export with-files/families.yml --out b --target all");
    assert_holds(
        &desk.json("b/manifest.json"),
        &desk.json("with-files/families-bundle.json"),
        "manifest",
    );
}

#[test]
fn a_world_from_misread_files_can_still_be_had() {
    let desk = released();
    let then = desk.report(0, "verify misread.zip")["fingerprint"].clone();
    let corrected = desk.report(0, "check misread");
    let notices = corrected["diagnostics"].as_array().unwrap().iter();
    assert_eq!(notices.filter(|one| one["hint"].to_string().contains("`reading: 1`")).count(), 4);
    assert_ne!(corrected["fingerprint"], then);

    let keys =
        ["ground", "more", "hills"].map(|id| format!("terrain.layers.{id}.reading=1")).join(" ");
    desk.expect(0, &format!("set misread {keys} features.camp.where.mask.reading=1"));
    desk.expect(0, "new copy --from misread.zip");
    desk.expect(0, "export misread.zip --out again");
    desk.expect(0, "verify again");
    for region in ["misread", "copy", "again"] {
        assert_eq!(desk.report(0, &format!("check {region}"))["fingerprint"], then, "{region}");
    }
}

#[test]
fn sprites_replaces_what_the_first_release_wrote_unless_it_was_painted_over() {
    let again = "sprites with-files/catalog.yml --out sprite-sheet --size 16";
    released().expect(0, again);
    let desk = released();
    desk.write("sprite-sheet/units/scout.png", desk.read("sprite-sheet/units/archer.png"));
    assert!(desk.refusal(again).contains("scout.png"));
}

#[test]
fn a_format_1_bundle_verifies_and_starts_an_editable_copy() {
    let desk = released();
    desk.expect(0, "verify format-1.zip");
    desk.expect(0, "new copy --from format-1.zip");
    desk.expect(0, "diff copy format-1.zip");
}
