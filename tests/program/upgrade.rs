//! `landwright upgrade`, on every released region.

use serde_json::Value;

use crate::released::released;
use crate::{Desk, files_in};

fn comments(text: &[u8]) -> Vec<String> {
    let lines = str::from_utf8(text).unwrap().lines();
    lines.filter_map(|line| Some(line.split_once("# ")?.1.to_owned())).collect()
}

/// The id, the place and the looks of each instance that is not scatter.
fn instances(desk: &Desk, bundle: &str) -> Vec<Value> {
    let mut all = desk.json(&format!("{bundle}/features.json")).as_array().unwrap().clone();
    for instance in &mut all {
        // That is on the surface in edition 2.
        instance["location"]["position"]["y"].take();
    }
    all
}

#[test]
fn with_keep_every_released_region_keeps_its_heights_water_and_ids() {
    for folder in ["edition-1", "with-files"] {
        let desk = released();
        for name in desk.json(&format!("{folder}/fingerprints.json")).as_object().unwrap().keys() {
            let region = format!("{folder}/{name}.yml");
            let before = desk.read(&region);
            desk.expect(0, &format!("export {region} --out old"));
            desk.expect(0, &format!("upgrade {region} --keep"));
            desk.expect(0, &format!("export {region} --out new"));
            assert_eq!(desk.json("new/manifest.json")["edition"], 2);

            let [old, new] =
                ["old", "new"].map(|bundle| files_in(&desk.path(bundle).join("fields")));
            for (file, bytes) in old {
                assert!(new[&file] == bytes, "{name}: {file}");
            }
            assert!(instances(&desk, "old") == instances(&desk, "new"), "{name}");
            let after = comments(&desk.read(&region));
            assert!(comments(&before).iter().all(|comment| after.contains(comment)), "{name}");
        }
    }
}

#[test]
fn a_plain_upgrade_changes_one_line_and_says_what_follows() {
    let desk = released();
    let region = "edition-1/pictou.yml";
    let before = String::from_utf8(desk.read(region)).unwrap();
    let files = files_in(&desk.path("edition-1"));
    for flags in ["--dry-run", "--dry-run --keep"] {
        assert_eq!(desk.report(0, &format!("upgrade {region} {flags}"))["changed"], false);
        assert!(files_in(&desk.path("edition-1")) == files);
    }

    let report = desk.report(0, &format!("upgrade {region}"));
    assert!(report["difference"]["height"]["changed"].as_f64().unwrap() > 0.5);
    assert_eq!(
        String::from_utf8(desk.read(region)).unwrap(),
        before.replace("edition: 1", "edition: 2")
    );
    assert_eq!(desk.report(0, &format!("upgrade {region} --keep"))["changed"], false);
}

#[test]
fn an_upgrade_overwrites_no_file_and_leaves_a_broken_region_alone() {
    let desk = Desk::new();
    let text = "meta: {name: t}\nterrain: {resolution: 33, layers: [{id: a, kind: island}]}\n";
    desk.write("r.yml", text);
    desk.write("kept_ground.r32", "mine");
    assert_eq!(desk.report(0, "upgrade r.yml --keep")["ground"], "kept_ground_2.r32");
    assert_eq!(desk.read("kept_ground.r32"), b"mine");

    let broken = format!("{text}featurs: []");
    desk.write("r.yml", &broken);
    assert!(desk.refusal("upgrade r.yml").contains("featurs"));
    assert_eq!(desk.read("r.yml"), broken.as_bytes());
}
