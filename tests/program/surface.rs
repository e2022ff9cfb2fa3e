//! Exports of the surface: the `raw` target, its spacing, crops and tiles.

use serde_json::Value;

use crate::{Desk, files_in};

const REGION: &str = "\
edition: 2
meta: {name: vale}
terrain:
  size: 1000
  resolution: 129
  erosion: {landscape: rolling}
  layers: [{id: land, kind: coast, height: 20}, {id: hills, kind: noise, style: ridged, amplitude: 60}]
water: {rivers: {min_catchment: 20000}}
features: [{id: hut, instances: 30}]
";

fn vale() -> Desk {
    let desk = Desk::new();
    desk.write("r.yml", REGION);
    desk
}

fn heights(desk: &Desk, path: &str) -> Vec<f32> {
    desk.read(path).as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect()
}

fn weights(desk: &Desk, path: &str) -> Vec<u8> {
    image::load_from_memory(&desk.read(path)).unwrap().into_luma8().into_raw()
}

fn materials(numbers: &Value) -> impl Iterator<Item = &str> {
    numbers["materials"].as_array().unwrap().iter().map(|id| id.as_str().unwrap())
}

#[test]
fn tiles_and_crops_are_the_same_samples_as_the_whole() {
    let desk = vale();
    desk.expect(0, "export r.yml --out whole --target raw --spacing 2");
    desk.expect(0, "export r.yml --out tiles --spacing 2 --crop 200,100,400,300 --tile 101");
    let [whole, cut] =
        ["whole", "tiles"].map(|bundle| desk.json(&format!("{bundle}/engines/raw/import.json")));
    assert_eq!(
        [&whole["columns"], &whole["rows"], &cut["columns"], &cut["rows"]],
        [501, 501, 201, 151]
    );
    assert_eq!(cut["origin"], serde_json::json!([200.0, 100.0]));
    assert_eq!(cut["tiles"], serde_json::json!({"across": 2, "down": 2}));

    let in_the_whole = |index: usize, x: usize, y: usize| {
        501 * (50 + 100 * y + index / 101) + 100 + 100 * x + index % 101
    };
    let all = heights(&desk, "whole/engines/raw/height.r32");
    let mut totals = vec![0; 501 * 501];
    for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
        let tile = heights(&desk, &format!("tiles/engines/raw/height_x{x}_y{y}.r32"));
        assert!(tile == Vec::from_iter((0..101 * 101).map(|index| all[in_the_whole(index, x, y)])));
    }
    for id in materials(&whole) {
        let all = weights(&desk, &format!("whole/engines/raw/material_{id}.png"));
        let tile = weights(&desk, &format!("tiles/engines/raw/material_{id}_x1_y1.png"));
        assert!(
            tile == Vec::from_iter((0..101 * 101).map(|index| all[in_the_whole(index, 1, 1)])),
            "{id}"
        );
        for (total, weight) in totals.iter_mut().zip(all) {
            *total += u32::from(weight);
        }
    }
    assert!(totals.iter().all(|&total| total == 255));

    let listed = |bundle: &str| {
        desk.json(&format!("{bundle}/engines/raw/features.json")).as_array().unwrap().clone()
    };
    let mut inside = listed("whole");
    inside.retain(|hut| {
        let [x, z] = ["x", "z"].map(|axis| hut["position"][axis].as_f64().unwrap());
        (200.0..=600.0).contains(&x) && (100.0..=400.0).contains(&z)
    });
    assert!(!inside.is_empty() && inside == listed("tiles"));
    desk.expect(0, "verify tiles");
}

#[test]
fn no_spacing_changes_anything_outside_its_target() {
    let desk = vale();
    let [fine, coarse] = [("a", 2.5), ("b", 20.0)].map(|(out, spacing)| {
        let report = desk.report(0, &format!("export r.yml --out {out} --spacing {spacing}"));
        let mut files = files_in(&desk.path(out));
        files.retain(|path, _| !path.starts_with("engines/") && path != "manifest.json");
        (report["fingerprint"].clone(), files)
    });
    assert!(fine == coarse && fine.1.contains_key("fields/rain.r32"));
}

#[test]
fn the_exported_ground_lies_under_each_river_by_its_depth() {
    let desk = vale();
    desk.expect(0, "export r.yml --out b --spacing 1");
    let ground = heights(&desk, "b/engines/raw/height.r32");
    let rivers = desk.json("b/rivers.json");
    assert!(rivers.as_array().unwrap().len() > 3);
    for river in rivers.as_array().unwrap() {
        let points: Vec<[f64; 3]> = serde_json::from_value(river["points"].clone()).unwrap();
        let depths: Vec<f64> = serde_json::from_value(river["depths"].clone()).unwrap();
        assert_eq!(points.len(), depths.len());
        for ([x, level, z], depth) in points.into_iter().zip(depths) {
            let found = level - f64::from(ground[1001 * z.round() as usize + x.round() as usize]);
            assert!(depth >= 0.4 && found > 0.6 * depth, "{found} m of {depth} at {x}, {z}");
        }
    }
}

#[test]
fn the_other_targets_take_their_heights_from_the_surface() {
    let desk = vale();
    desk.expect(0, "export r.yml --out b --target raw:513,unity:513");
    let numbers = desk.json("b/engines/unity/import.json");
    let [low, high] = ["height_min", "height_max"].map(|key| numbers[key].as_f64().unwrap());
    let steps = desk.read("b/engines/unity/height.raw");
    let south_first = steps.as_chunks::<2>().0.chunks(513).rev().flatten();
    for (step, height) in south_first.zip(heights(&desk, "b/engines/raw/height.r32")) {
        let found = low + (high - low) * f64::from(u16::from_le_bytes(*step)) / 65_535.0;
        assert!((found - f64::from(height)).abs() < 0.01);
    }
}

#[test]
fn sampling_that_cannot_work_is_refused_with_its_cause() {
    let desk = vale();
    for (flags, cause) in [
        ("--spacing 0", "above 0"),
        ("--spacing NaN", "above 0"),
        ("--spacing 0.0001", "wider spacing"),
        ("--crop 900,0,200,200", "passes the edge"),
        ("--crop -5,0,200,200", "passes the edge"),
        ("--crop 0,0,0,200", "is empty"),
        ("--crop 1,2,3", "four numbers"),
        ("--tile 1", "from 2 to"),
        ("--spacing 1 --tile 3", "tiles"),
        ("--spacing 0.1 --target unity", "use tiles of 4097"),
        ("--tile 500 --target unreal", "505"),
        ("--spacing 1 --target raw:513", "not both"),
    ] {
        let said = desk.refusal(&format!("export r.yml --out b {flags}"));
        assert!(said.contains(cause) && !desk.path("b").exists(), "{flags}: {said}");
    }
    desk.write("old.yml", "meta: {name: t}\nterrain: {resolution: 33}");
    for flags in ["--target raw", "--spacing 1"] {
        assert!(desk.refusal(&format!("export old.yml --out b {flags}")).contains("upgrade"));
    }
}

#[test]
fn diff_sees_the_keys_that_shape_only_the_surface() {
    let desk = vale();
    desk.expect(0, "export r.yml --out b");
    desk.expect(0, "diff b r.yml");
    for (change, words) in [
        ("terrain.detail=0.5", "detail 1.0 → 0.5"),
        ("materials.types.rock.color=#102030", "rock has another colour"),
        ("materials.rules.cliff.when.slope.min=20", "rules for materials"),
    ] {
        desk.write("r.yml", REGION);
        desk.expect(0, &format!("set r.yml {change}"));
        let found = desk.report(1, "diff b r.yml")["surface"].to_string();
        assert!(found.contains(words), "{found}");
    }
}
