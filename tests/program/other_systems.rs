//! What Windows and macOS need, as far as it can be checked from any system.

use std::collections::BTreeSet;
use std::path::Path;

use crate::reexport::zip_up;
use crate::{Desk, files_in};

#[test]
#[cfg(target_os = "linux")]
fn no_path_in_a_bundle_is_a_device_or_differs_from_another_only_in_case() {
    let desk = Desk::new();
    desk.write("Region.yml", "include: [lib/nul.yml, Lib/more.yml]");
    desk.write("lib/nul.yml", "patterns: [{id: hut, instances: 2, influence: {com1: 1}}]");
    desk.write("Lib/more.yml", "patterns: []");
    image::RgbImage::new(4, 4).save(desk.path("art.png")).unwrap();
    desk.write("art/markers/aux.png", desk.read("art.png"));
    let features = "[{id: aux, use: hut}, {id: con, density: 1}]";
    desk.write(
        "isle.yml",
        format!(
            "meta: {{name: t}}\ninclude: Region.yml\nsprites: {{authored: art}}
terrain: {{resolution: 33, sea_level: -1}}\nfeatures: {features}"
        ),
    );
    desk.expect(0, "export isle.yml --out b");
    desk.expect(0, "verify b");
    desk.expect(0, "diff b/source b");

    let files = files_in(&desk.path("b"));
    let mut spellings = BTreeSet::new();
    for path in files.keys() {
        let is_device =
            |step: &str| ["aux", "con", "nul", "com1"].contains(&step.split('.').next().unwrap());
        assert!(!path.split('/').any(is_device), "{path}");
        spellings.extend(Path::new(path).ancestors().map(|part| part.to_str().unwrap()));
    }
    let folded = BTreeSet::from_iter(spellings.iter().map(|path| path.to_lowercase()));
    assert_eq!(folded.len(), spellings.len());
    let manifest = desk.json("b/manifest.json");
    assert!(
        files
            .contains_key(&format!("{}/0.json", manifest["patterns"][0]["path"].as_str().unwrap()))
    );
    assert!(files.contains_key(manifest["traits"]["com1"]["file"].as_str().unwrap()));
}

#[test]
fn a_zip_with_backslashes_is_read() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 17");
    desk.expect(0, "export isle --out b");
    zip_up(&desk, "b", "\\");
    desk.expect(0, "verify b.zip");
}

#[test]
#[cfg(feature = "gui")]
fn the_program_for_a_double_click_has_no_console() {
    assert!(
        include_str!("../../src/main_studio.rs").contains(r#"#![windows_subsystem = "windows"]"#)
    );
    let studio = std::process::Command::new(env!("CARGO_BIN_EXE_landwright-studio"))
        .arg("--version")
        .output();
    assert_eq!(studio.unwrap().stdout, Desk::new().expect(0, "--version").stdout);
}

#[test]
fn no_shader_has_a_smoothstep_with_reversed_edges() {
    let mut checked = 0;
    for (path, bytes) in
        files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/ui/panes/view3d"))
    {
        let text = String::from_utf8(bytes).unwrap();
        for call in text.split("smoothstep(").skip(1).filter(|_| !path.ends_with(".rs")) {
            let edges =
                Vec::from_iter(call.split(',').take(2).map(|edge| edge.trim().parse::<f32>()));
            if let [Ok(low), Ok(high)] = edges[..] {
                assert!(low < high, "{path}: smoothstep({low}, {high}, …)");
                checked += 1;
            }
        }
    }
    assert!(checked > 5);
}
