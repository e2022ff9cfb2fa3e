//! No command destroys a file that it did not write, or another command's edit.

use crate::{Desk, files_in};

#[track_caller]
fn assert_leaves_all_alone(desk: &Desk, arguments: &str, named: &str) {
    let before = files_in(&desk.path(""));
    let said = desk.refusal(arguments);
    assert!(said.contains(named) && files_in(&desk.path("")) == before, "{said}");
}

#[test]
fn sprites_replaces_its_own_files_and_no_others() {
    let desk = Desk::new();
    desk.expect(0, "new isle");
    let sprites = "sprites isle/sprites/catalog.yml --size 16 --out";
    assert_leaves_all_alone(&desk, &format!("{sprites} isle/sprites/authored"), "left alone");
    desk.write("mine/atlas.json", r#"{"frames": []}"#);
    assert_leaves_all_alone(&desk, &format!("{sprites} mine"), "atlas.json");

    desk.write("one.yml", "units: [{id: extra}]");
    for arguments in [
        format!("{sprites} out"),
        "sprites one.yml --out out".into(),
        format!("{sprites} out").replace("16", "8"),
    ] {
        desk.expect(0, &arguments);
    }
    desk.write("out/units/elf_scout.png", desk.read("isle/sprites/authored/units/elf_scout.png"));
    assert_leaves_all_alone(&desk, &format!("{sprites} out"), "elf_scout.png");
}

#[test]
fn new_writes_nothing_beside_a_region_or_over_a_schema_or_a_heightmap() {
    for theirs in ["region.yaml", "Region.YML", "region.schema.json", "a.asc", "a.prj"] {
        let desk = Desk::new();
        desk.write("a.asc", "ncols 2 nrows 2 cellsize 100 1 2 3 4");
        desk.write("a.prj", "Projection STATEPLANE\nUnits FEET\nZunits FEET");
        desk.write(&format!("isle/{theirs}"), "{}");
        assert_leaves_all_alone(&desk, "new isle --from a.asc", theirs);

        desk.expect(0, "new fresh --from a.asc");
        desk.expect(0, "diff fresh a.asc");
        assert!(!desk.report(0, "check fresh").to_string().contains("misread"));
        std::fs::remove_file(desk.path("fresh/region.yml")).unwrap();
        desk.expect(0, "new fresh --from a.asc");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn desktop_leaves_an_edited_entry_alone() {
    let desk = Desk::new();
    desk.expect(0, "desktop");
    desk.expect(0, "desktop");
    let entry = "settings/applications/landwright.desktop";
    desk.write(
        entry,
        String::from_utf8(desk.read(entry)).unwrap().replace(" %f", " --threads 2 %f"),
    );
    assert_leaves_all_alone(&desk, "desktop", "landwright.desktop");
}

#[test]
fn every_one_of_many_edits_at_once_lands() {
    let desk = Desk::new();
    desk.write("r.yml", "meta: {name: t}\nterrain: {resolution: 9}\nfeatures: [{id: a}]\n");
    let set = |number| {
        desk.command(&format!("set r.yml features.a.properties.p{number}=1")).spawn().unwrap()
    };
    for mut running in Vec::from_iter((0..24).map(set)) {
        assert!(running.wait().unwrap().success());
    }
    assert_eq!(String::from_utf8(desk.read("r.yml")).unwrap().matches(": 1").count(), 24);
    assert_eq!(files_in(&desk.path("")).len(), 1);
}
