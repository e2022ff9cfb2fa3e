//! The `sprites` command, and which art wins.

use std::collections::BTreeSet;

use crate::{Desk, files_in};

#[test]
fn separate_processes_give_the_same_bytes_whatever_else_is_listed() {
    let desk = Desk::new();
    let ids: Vec<String> = (0..20)
        .map(|number| format!("{{id: {}_{number}, race: elf}}", ["archer", "oddity"][number % 2]))
        .collect();
    desk.write("a.yml", format!("units: [{}]", ids.join(", ")));
    desk.write(
        "b.yml",
        format!("units: [{{id: extra}}, {}]", Vec::from_iter(ids.iter().rev().cloned()).join(", ")),
    );
    desk.expect(0, "sprites a.yml --out a --threads 1");
    desk.expect(0, "sprites b.yml --out b");
    std::fs::remove_file(desk.path("b/units/extra.png")).unwrap();
    let pictures = files_in(&desk.path("a/units"));
    assert!(
        pictures == files_in(&desk.path("b/units"))
            && BTreeSet::from_iter(pictures.values()).len() == 20
    );

    let atlas = image::open(desk.path("a/atlas.png")).unwrap().into_rgba8();
    for entry in desk.json("a/atlas.json")["sprites"].as_array().unwrap() {
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| entry[key].as_u64().unwrap() as u32);
        let own = image::open(desk.path(&format!("a/units/{}.png", entry["id"].as_str().unwrap())))
            .unwrap()
            .into_rgba8();
        assert!(image::imageops::crop_imm(&atlas, x, y, width, height).to_image() == own);
        assert!(
            (y..y + height).all(|y| atlas[(x - 1, y)][3] == 0 && atlas[(x + width, y)][3] == 0)
        );
    }
}

#[test]
fn no_id_writes_outside_the_output_folder() {
    let desk = Desk::new();
    let ids = ["../../up", "..", "/abs", "a/b", "..\\..\\win", "c:evil", "nul\0", "%2F", "/"];
    desk.write(
        "game/units/all.json",
        serde_json::to_vec(&ids.map(|id| serde_json::json!({"id": id}))).unwrap(),
    );
    desk.expect(0, "sprites game --out deep/er/out");
    let written: Vec<String> = files_in(desk.0.path())
        .into_keys()
        .filter(|path| !path.starts_with("game/") && !path.contains("atlas"))
        .collect();
    assert!(
        written.len() == ids.len()
            && written.iter().all(|path| path
                .strip_prefix("deep/er/out/units/")
                .is_some_and(|name| !name.contains('/'))),
        "{written:?}"
    );

    desk.write("c.yml", "units: [{id: ../up}]");
    desk.expect(2, "sprites c.yml --out out");
    assert!(!desk.path("out").exists());
}

#[test]
fn the_flag_wins_over_the_variable_and_both_over_the_art() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 33");
    desk.expect(0, "set isle sprites.procedural=[units/elf_scout]");
    desk.write("isle/sprites/authored/units/elf_ranger.png", "not a picture");
    for (variable, flag, mode) in [
        ("", "", "authored"),
        ("0", "", "authored"),
        ("1", "", "procedural"),
        ("1", "--sprites authored", "authored"),
        ("0", "--sprites procedural", "procedural"),
    ] {
        let output = desk
            .command(&format!("export isle --out b {flag}"))
            .env("MC_USE_PROCEDURAL_SPRITES", variable)
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stderr).contains("elf_ranger.png"),
            mode == "authored"
        );
        let atlas = desk.json("b/sprites/atlas.json");
        let source = |id: &str| {
            atlas["sprites"].as_array().unwrap().iter().find(|sprite| sprite["id"] == id).unwrap()["source"].clone()
        };
        assert_eq!(
            ["elf_druid", "elf_scout", "elf_ranger", "elf_lancer"].map(source),
            [mode, "procedural", "procedural", "procedural"]
        );
        assert_eq!(desk.json("b/manifest.json")["sprites"], mode);
    }
    let art = files_in(&desk.path("isle"));
    desk.expect(2, "sprites isle/sprites/catalog.yml --authored isle/sprites/authored --out isle/sprites/authored");
    assert!(files_in(&desk.path("isle")) == art);
}

#[test]
fn a_native_atlas_with_a_group_of_the_game_s_own_is_exported_and_compared() {
    let desk = Desk::new();
    image::RgbaImage::from_pixel(48, 16, image::Rgba([9, 8, 7, 255]))
        .save(desk.path("s.png"))
        .unwrap();
    desk.write("game/resources/all.json", r#"{"gold": {}, "iron": {"color": [9, 9, 9]}}"#);
    let region = "\
meta: {name: t}
terrain: {resolution: 9}
sprites:
  catalog: game
  groups: resources
  sheets: [{image: s.png, group: resources, grid: [24, 16], pivot: [0.25, 1], sprites: [gold]}]
  atlas: {native: true}
";
    desk.write("r.yml", region);
    desk.expect(0, "export r.yml --out b");
    desk.expect(0, "verify b");
    desk.expect(0, "diff b b/source");
    let frames = &desk.json("b/sprites/atlas.texturepacker.json")["frames"];
    assert_eq!(frames["resources/gold"]["sourceSize"], serde_json::json!({"w": 24, "h": 16}));
    assert_eq!(frames["resources/gold"]["pivot"], serde_json::json!({"x": 0.25, "y": 1.0}));
    assert_eq!(frames["resources/iron"]["frame"]["w"], 64);

    desk.expect(0, "set r.yml sprites.pivots.resources/gold=[0,0]");
    assert_eq!(desk.report(1, "diff b r.yml")["sprites"][0]["id"], "gold");
    desk.expect(0, "sprites game --group resources --native --out sheet");
    assert!(desk.path("sheet/resources/iron.png").exists());
}
