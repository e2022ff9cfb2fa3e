//! Models and viewpoints, in the commands and in a bundle.

use crate::{Desk, files_in};

const REGION: &str = "\
edition: 2
meta: {name: t}
terrain: {size: 2000, resolution: 65, layers: [{id: land, kind: island}]}
features:
  - {id: keep, use: castle, model: ../art/tower_1.glb}
  - {id: pine, type: feature.terrain.pine, density: 500}
viewpoints: [{id: gate, at: [1000, 1000], yaw: 90}]
";

fn with_art() -> Desk {
    let desk = Desk::new();
    desk.expect(0, "models --out art");
    desk.write("r/region.yml", REGION);
    desk
}

#[test]
fn the_procedural_models_are_written_over_nothing_else() {
    let desk = with_art();
    assert_eq!(files_in(&desk.path("art")).len(), 16 * 8);
    desk.expect(0, "models --out art");
    desk.write("art/house_2.glb", "mine");
    assert!(desk.refusal("models --out art").contains("house_2.glb"));
    assert_eq!(desk.read("art/house_2.glb"), b"mine");
}

#[test]
fn a_bundle_holds_the_models_and_the_views_and_diff_sees_a_changed_model() {
    let desk = with_art();
    desk.expect(0, "export r --out b");
    let patterns = &desk.json("b/manifest.json")["patterns"];
    let file = patterns[0]["model"]["file"].as_str().unwrap();
    assert_eq!(desk.read(&format!("b/{file}")), desk.read("art/tower_1.glb"));
    assert_eq!(patterns[1]["model"]["kind"], "conifer");
    assert_eq!(desk.read("b/models/conifer_7.glb"), desk.read("art/conifer_7.glb"));
    assert!(String::from_utf8(desk.read("b/report.html")).unwrap().contains("The view from gate"));
    desk.expect(0, "diff b r");

    desk.write("art/tower_1.glb", desk.read("art/mill_0.glb"));
    assert_eq!(desk.report(1, "diff b r")["sprites"][0]["group"], "models");
    std::fs::remove_dir_all(desk.path("art")).unwrap();
    desk.expect(0, "verify b");
    assert!(desk.expect(0, "check b/source").stderr.is_empty());
}

#[test]
#[ignore = "needs node with gltf-validator on NODE_PATH"]
fn the_validator_takes_every_procedural_model() {
    const VALIDATE: &str = "const fs = require('fs');
        Promise.all(fs.readdirSync('art').map(name => require('gltf-validator').validateBytes(new Uint8Array(fs.readFileSync('art/' + name)))))
        .then(reports => console.log(reports.filter(({issues}) => issues.numErrors + issues.numWarnings == 0).length))";
    let desk = with_art();
    let report = std::process::Command::new("node")
        .args(["-e", VALIDATE])
        .current_dir(desk.0.path())
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&report.stdout).trim(),
        "128",
        "{}",
        String::from_utf8_lossy(&report.stderr)
    );
}

/// One triangle, whose points are in `points.bin`, with some more buffers and images that no mesh uses.
fn write_gltf(desk: &Desk, folder: &str, buffer: &str, more: &str, images: &str) {
    let points = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes);
    desk.write(&format!("{folder}/{buffer}"), points.as_flattened());
    let text = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
"meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
"accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}}],
"bufferViews": [{{"buffer": 0, "byteLength": 36}}],
"buffers": [{{"uri": "{buffer}", "byteLength": 36}}{more}], "images": [{images}]}}"#
    );
    desk.write(&format!("{folder}/keep.gltf"), text);
    desk.write(
        "r/region.yml",
        REGION.replace("../art/tower_1.glb", &format!("../{folder}/keep.gltf")),
    );
}

#[test]
fn a_model_cannot_have_a_private_file_copied_into_a_bundle() {
    let secret = "password: correct horse battery!";
    let named = r#"{"uri": "../private/key", "byteLength": 1}"#;
    for (more, images) in [(&*format!(", {named}"), ""), ("", r#"{"uri": "../private/key"}"#)] {
        let desk = Desk::new();
        desk.write("private/key", secret);
        write_gltf(&desk, "art", "points.bin", more, images);
        desk.expect(0, "export r --out b");
        assert!(files_in(&desk.path("b")).values().all(|bytes| bytes != secret.as_bytes()));
    }
}

#[test]
fn a_model_finds_its_file_in_a_folder_beside_its_own_in_a_bundle_too() {
    let desk = Desk::new();
    desk.write("art/models/.keep", "");
    write_gltf(&desk, "art/models", "../data/points.bin", "", "");
    assert!(desk.expect(0, "export r --out b").stderr.is_empty());
    std::fs::remove_dir_all(desk.path("art")).unwrap();
    assert!(desk.expect(0, "check b/source").stderr.is_empty());
}

#[test]
fn a_prefab_for_scatter_stands_once_for_each_instance_and_is_not_stretched() {
    let desk = with_art();
    let grove = "type: feature.terrain.grove, density: 20, geometry: {circle: {radius: 20}}, properties: {prefab: oak}";
    desk.write("r/region.yml", REGION.replace("type: feature.terrain.pine, density: 500", grove));
    desk.expect(0, "export r --out b --target raw");
    let count = desk.json("b/manifest.json")["patterns"][1]["count"].as_u64().unwrap() as usize;
    let scene = desk.json("b/engines/raw/scene.json");
    let things = scene["scatter"][0]["things"].as_array().unwrap();
    let stands = Vec::from_iter(
        things.iter().flat_map(|thing| thing["stands"].as_array().unwrap().chunks(7)),
    );
    assert!(count > 3 && stands.len() == count);
    assert!(stands.iter().all(|stand| stand[4..].iter().all(|scale| scale.as_f64() == Some(1.0))));
}
