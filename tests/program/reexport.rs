//! A bundle that lives in an engine's project or in git, and is exported again.

use std::io::{Read, Write};

use crate::{Desk, files_in};

const REGION: &str = "meta: {name: t}\ninclude: lib.yml\nterrain: {resolution: 33, sea_level: -1}
features: [{id: a, instances: 2}, {id: b, instances: 2, export: table}]\n";

const OF_TOOLS: [&str; 8] = [
    "manifest.json.meta",
    "features.meta",
    "features/a/1.json.meta",
    "previews/height.png.import",
    "source/region.yml.meta",
    "fields/._height.r32",
    ".gitattributes",
    ".git/HEAD",
];

fn exported() -> Desk {
    let desk = Desk::new();
    desk.write("r.yml", REGION);
    desk.write("lib.yml", "# two kinds of line end\r\npatterns: []\n");
    desk.expect(0, "export r.yml --out b --target tiled");
    desk
}

/// Zips a folder as a file manager would, with this between the steps of a path.
pub fn zip_up(desk: &Desk, folder: &str, separator: &str) {
    let file = std::fs::File::create(desk.path(&format!("{folder}.zip"))).unwrap();
    let mut zip = zip::ZipWriter::new(file);
    for (path, bytes) in files_in(&desk.path(folder)) {
        let name = format!("{folder}/{path}").replace('/', separator);
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[test]
fn the_files_of_engines_and_of_git_are_kept_and_passed_over() {
    let desk = exported();
    for path in OF_TOOLS {
        desk.write(&format!("b/{path}"), path);
    }
    std::fs::create_dir(desk.path("b/.git/refs")).unwrap();
    zip_up(&desk, "b", "/");
    assert!(desk.path("b/features/a/1.json").exists());
    desk.expect(0, "set r.yml features.a.instances=1");
    for bundle in ["b", "b.zip"] {
        desk.expect(0, &format!("verify {bundle}"));
        assert!(desk.report(0, &format!("export r.yml --out {bundle}"))["set_aside"].is_null());
        desk.expect(0, &format!("verify {bundle}"));
    }
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("b.zip")).unwrap()).unwrap();
    for path in OF_TOOLS {
        let mut zipped = Vec::new();
        zip.by_name(path).unwrap().read_to_end(&mut zipped).unwrap();
        assert!(zipped == path.as_bytes() && desk.read(&format!("b/{path}")) == zipped, "{path}");
    }
    assert!(desk.path("b/.git/refs").is_dir() && !desk.path("b/features/a/1.json").exists());

    desk.write("assets/tree.png.meta", "guid: 1");
    assert!(desk.refusal("export r.yml --out assets").contains("tree.png.meta"));
}

#[test]
fn what_was_edited_in_a_bundle_is_moved_aside() {
    let desk = exported();
    let warned = desk.expect(0, "set b/source/region.yml features.a.instances=5").stderr;
    assert!(String::from_utf8(warned).unwrap().contains("lies in the bundle"));
    desk.write("b/source/notes.txt", "mine");
    desk.write("b/engines/tiled/map.tmj", "painted");
    zip_up(&desk, "b", "/");
    let before = files_in(&desk.path("b"));

    for (bundle, aside) in [("b", "b-edited"), ("b.zip", "b-edited-2")] {
        let said = desk.expect(0, &format!("export r.yml --out {bundle}")).stderr;
        assert!(String::from_utf8(said).unwrap().contains(aside));
        let kept = files_in(&desk.path(aside));
        let paths =
            ["engines/tiled/map.tmj", "source/lib.yml", "source/notes.txt", "source/region.yml"];
        assert!(kept.keys().eq(paths) && paths.iter().all(|path| kept[*path] == before[*path]));
        desk.expect(0, &format!("check {aside}/source"));
        desk.expect(0, &format!("verify {bundle}"));
    }
}

#[test]
fn an_edited_manifest_is_moved_aside_and_a_damaged_one_is_named() {
    let desk = exported();
    let edited =
        String::from_utf8(desk.read("b/manifest.json")).unwrap().replace("\"T\"", "\"Mine\"");
    desk.write("b/manifest.json", &edited);
    assert!(desk.report(0, "export r.yml --out b")["set_aside"].is_string());
    assert_eq!(desk.read("b-edited/manifest.json"), edited.as_bytes());

    desk.write("b/.git/HEAD", "main");
    desk.write("b/manifest.json", format!("<<<<<<< HEAD\n{edited}"));
    assert!(desk.refusal("export r.yml --out b").contains("`manifest.json` is damaged"));
}

#[test]
fn a_bundle_whose_line_ends_git_has_changed_is_the_same_bundle() {
    for line_end in ["\r\n", "\n"] {
        let desk = exported();
        for (path, bytes) in
            files_in(&desk.path("b")).into_iter().filter(|file| !file.1.contains(&0))
        {
            if let (Ok(text), false) = (String::from_utf8(bytes), path.ends_with(".r32")) {
                desk.write(
                    &format!("b/{path}"),
                    text.replace("\r\n", "\n").replace('\n', line_end),
                );
            }
        }
        desk.expect(0, "verify b");
        desk.expect(0, "diff b r.yml");
        assert!(desk.report(0, "export r.yml --out b")["set_aside"].is_null());
    }
}

#[test]
fn tiles_and_sidecars_from_outside_come_along() {
    let desk = Desk::new();
    for (name, west) in [("a", 0), ("b", 200)] {
        desk.write(
            &format!("survey/{name}.asc"),
            format!("ncols 2 nrows 2 xllcorner {west} cellsize 100 1 2 3 {west}"),
        );
        desk.write(&format!("survey/{name}.prj"), "Projection STATEPLANE\nUnits FEET\nZunits FEET");
    }
    desk.write("survey/a.asc.aux.xml", "not what its name says");
    let layers = "[{id: a, kind: heightmap, path: '../survey/*.asc'}, {id: b, kind: heightmap, path: ../survey/b.asc}]";
    desk.write("isle/region.yml", format!("meta: {{name: t}}\nterrain: {{layers: {layers}}}"));
    desk.expect(0, "export isle --out b");
    std::fs::remove_dir_all(desk.path("survey")).unwrap();
    desk.expect(0, "verify b");
    assert!((desk.json("b/manifest.json")["grid"]["cell"].as_f64().unwrap() - 30.48).abs() < 0.001);
    let expected = ["0/a.asc", "0/a.prj", "0/b.asc", "0/b.prj", "1/b.asc", "1/b.prj"];
    assert!(files_in(&desk.path("b/source/external")).keys().eq(expected));
}

#[test]
fn diff_tells_bundles_apart_by_their_sprites() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 33");
    desk.expect(0, "export isle --out before");
    desk.write(
        "isle/sprites/authored/units/elf_scout.png",
        desk.read("isle/sprites/authored/units/elf_druid.png"),
    );
    desk.expect(0, "set isle features.village.sprite=town");
    desk.expect(0, "export isle --out after");
    desk.expect(0, "diff isle after");
    let changes = desk.report(1, "diff before after")["sprites"].clone();
    for (group, id) in [("units", "elf_scout"), ("patterns", "village")] {
        let change = serde_json::json!({"group": group, "id": id, "change": "changed"});
        assert!(changes.as_array().unwrap().contains(&change), "{changes}");
    }
}
