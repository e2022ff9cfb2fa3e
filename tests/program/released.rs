//! What released versions made, which every later one must open and make again. Never regenerate these:
//! a change to the output needs a new opt-in key or a new edition.

use std::io::Cursor;
use std::path::Path;

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::{Desk, files_in};

pub(super) fn released() -> Desk {
    let desk = Desk::new();
    for (path, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")) {
        desk.write(&path, bytes);
    }
    desk
}

#[test]
fn released_regions_make_the_same_worlds() {
    let desk = released();
    for (folder, count) in [("edition-1", 5), ("with-files", 8), ("edition-2", 11)] {
        let fingerprints = desk.json(&format!("{folder}/fingerprints.json"));
        assert_eq!(fingerprints.as_object().unwrap().len(), count);
        for (name, fingerprint) in fingerprints.as_object().unwrap() {
            let report = desk.report(0, &format!("check {folder}/{name}.yml"));
            assert_eq!(&report["fingerprint"], fingerprint, "{name}");
        }
    }
}

fn hash(bytes: &[u8]) -> String {
    String::from_iter(Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")))
}

#[test]
fn edition_2_s_surface_has_the_same_heights_and_materials() {
    let desk = released();
    let tiles = desk.json("edition-2/tiles.json");
    for name in ["vale", "highlands"] {
        let crop = tiles[name]["crop"].as_str().unwrap();
        desk.expect(
            0,
            &format!("export edition-2/{name}.yml --out {name} --spacing 1 --crop {crop}"),
        );
        let files = tiles[name]["files"].as_object().unwrap();
        assert!(files.len() > 2);
        for (file, then) in files {
            let path = format!("{name}/engines/raw/{file}");
            // A picture may be compressed another way, so its pixels are what is hashed.
            let bytes = if file.ends_with(".png") {
                image::open(desk.path(&path)).unwrap().into_bytes()
            } else {
                desk.read(&path)
            };
            assert_eq!(*then, hash(&bytes), "{path}");
        }
    }
}

/// Keys and files may be added. Times vary, and words for people may be put another way.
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
                    "files" if value.is_number() => assert!(own.as_u64() >= value.as_u64()),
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
    assert_eq!(names.len(), 16);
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
    let mut then = desk.json("with-files/families-bundle.json");
    for (path, bytes) in files_in(&desk.path("with-files/families-bundle")) {
        let listed = then["files"].as_object_mut().unwrap().remove(&path).unwrap();
        assert_eq!(listed, hash(&bytes), "{path} is not the released file");
        let now = desk.json(&format!("b/{path}"));
        assert_holds(&now, &corrected(&desk, &path, &now), &path);
    }
    assert_holds(&desk.json("b/manifest.json"), &then, "manifest");
}

/// A released file of an engine's, with what has since been corrected in it, or added to its lists.
fn corrected(desk: &Desk, path: &str, now: &Value) -> Value {
    let mut then = desk.json(&format!("with-files/families-bundle/{path}"));
    let is_godot = path.contains("godot");
    let snapshots = desk.json("b/features.json");
    let snapshot = |id: &Value| snapshots.as_array().unwrap().iter().find(|one| one["id"] == *id);
    // Three instances are in a lake, and used to be on its bed.
    let level = |id: &Value| {
        let is_afloat =
            ["barn.0", "barn.7", "cairn.3"].iter().any(|end| id.as_str().unwrap().ends_with(end));
        is_afloat.then(|| snapshot(id).unwrap()["location"]["position"]["y"].as_f64().unwrap())
    };
    let take = |then: &mut Value, now: &Value, wanted: f64, within: f64| {
        assert!((now.as_f64().unwrap() - wanted).abs() <= within, "{path}: {now} for {wanted}");
        *then = now.clone();
    };
    if path.ends_with("features.json") {
        let up = if path.contains("unreal") || path.contains("tiled") { "z" } else { "y" };
        let unit = if path.contains("unreal") { 100.0 } else { 1.0 };
        for (old, new) in then.as_array_mut().unwrap().iter_mut().zip(now.as_array().unwrap()) {
            let height = &mut old["position"][up];
            match level(&new["id"]) {
                Some(level) => take(height, &new["position"][up], unit * level, unit * 0.01),
                // Its samples have moved with its spacing.
                None if is_godot => {
                    take(height, &new["position"][up], height.as_f64().unwrap(), 0.6)
                }
                None => {}
            }
        }
    } else if path.ends_with("map.tmj") {
        for layer in 1..3 {
            let objects = then["layers"][layer]["objects"].as_array_mut().unwrap();
            for (old, new) in
                objects.iter_mut().zip(now["layers"][layer]["objects"].as_array().unwrap())
            {
                let properties = old["properties"].as_array_mut().unwrap();
                if let Some(level) = level(&new["name"]) {
                    take(&mut properties[0]["value"], &new["properties"][0]["value"], level, 0.01);
                }
                properties
                    .extend_from_slice(&new["properties"].as_array().unwrap()[properties.len()..]);
            }
        }
    } else if is_godot {
        // Terrain3D snaps its spacing to 0.05 m.
        then["spacing"] = 15.7.into();
        then["vertex_spacing"] = 15.7.into();
        let highest = then["height_max"].as_f64().unwrap();
        take(&mut then["height_max"], &now["height_max"], highest, 0.1);
    }
    then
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
fn a_bundle_of_each_edition_verifies_and_starts_an_editable_copy() {
    for bundle in ["format-1.zip", "edition-2.zip"] {
        let desk = released();
        desk.expect(0, &format!("verify {bundle}"));
        desk.expect(0, &format!("new copy --from {bundle}"));
        desk.expect(0, &format!("diff copy {bundle}"));
    }
}

#[test]
fn an_edition_2_bundle_s_roads_pads_and_features_are_written_as_they_were() {
    let desk = released();
    desk.expect(0, "export edition-2.zip --out b --target raw");
    let mut archive = zip::ZipArchive::new(Cursor::new(desk.read("edition-2.zip"))).unwrap();
    for path in [
        "routes.json",
        "pads.json",
        "features.json",
        "engines/raw/import.json",
        "engines/raw/features.json",
    ] {
        let then: Value = serde_json::from_reader(archive.by_name(path).unwrap()).unwrap();
        assert_holds(&desk.json(&format!("b/{path}")), &then, path);
    }
}
