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
