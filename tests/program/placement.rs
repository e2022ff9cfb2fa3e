//! Checks what was placed from a bundle's files alone, as a game would read them.

use serde_json::{Value, json};

use crate::Desk;

const REGION: &str = "
meta: {name: isle, coordinate_space: 'named:north'}
terrain:
  resolution: 129
  erosion: {}
  layers: [{id: land, kind: island}, {id: hills, kind: noise, style: ridged, amplitude: 300}]
traits: {noise: {levels: [quiet, loud]}, soil: {tags: [peat, clay]}, wet: {range: {min: 0, max: 1}}}
anchors:
  - {id: shoreline, radius: 2500, features: [{id: dock, use: harbor, instances: 3, spacing: 400}]}
features:
  - id: town
    instances: 6
    spacing: 900
    origin: [3, 4]
    geometry: {rectangle: {width: 400, height: {min: 100, max: 200}}}
    influence: {noise: loud, soil: [clay], wet: 0.4}
    where:
      slope: {max: 12}
      cost: {max: 300}
      biomes: [temperate_forest, temperate_grassland, coastal_lowland]
      near: [{of: river, within: 700}]
      avoid: [{of: dock, within: 600}]
      reach: {from: sea, max_slope: 14}
  - {id: well, instances: 2, per: {of: town, within: 500}, where: {traits: {noise: quiet}}}
  - {id: pine, density: 60, spacing: 50, where: {elev_pct: {min: 0.6}, water_dist: {min: 5}}}
";
const SIDE: usize = 129;
const CELL: f64 = 12_000.0 / 128.0;

type Place = [f64; 2];

fn place(snapshot: &Value) -> Place {
    ["x", "z"].map(|axis| snapshot["location"]["position"][axis].as_f64().unwrap())
}

fn sample([x, z]: Place) -> usize {
    (z / CELL).round() as usize * SIDE + (x / CELL).round() as usize
}

fn place_of(sample: usize) -> Place {
    [sample % SIDE, sample / SIDE].map(|steps| steps as f64 * CELL)
}

fn distance(a: Place, b: Place) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// From a place to the edge of an instance's shape.
fn gap(from: Place, snapshot: &Value) -> f64 {
    let shape = &snapshot["geometry"]["shape"];
    let [x, z] = place(snapshot);
    let (sin, cos) = snapshot["yaw"].as_f64().unwrap().to_radians().sin_cos();
    let across = (from[0] - x) * cos + (from[1] - z) * sin;
    let along = (from[0] - x) * sin - (from[1] - z) * cos;
    let beyond = |offset: f64, side: &str| {
        (offset.abs() - shape["rectangle"][side].as_f64().unwrap_or(0.0) / 2.0).max(0.0)
    };
    (beyond(across, "width").hypot(beyond(along, "height"))
        - shape["circle"]["radius"].as_f64().unwrap_or(0.0))
    .max(0.0)
}

fn around(sample: usize) -> impl Iterator<Item = usize> {
    let near = [1, SIDE - 1, SIDE, SIDE + 1]
        .into_iter()
        .flat_map(move |step| [sample.wrapping_sub(step), sample + step]);
    near.filter(move |&near| near < SIDE * SIDE && (near % SIDE).abs_diff(sample % SIDE) <= 1)
}

fn field(desk: &Desk, name: &str) -> Vec<f64> {
    let bytes = desk.read(&format!("b/fields/{name}"));
    match image::load_from_memory(&bytes) {
        Ok(image::DynamicImage::ImageLuma8(codes)) => {
            codes.iter().map(|&code| code.into()).collect()
        }
        Ok(wide) => wide.into_luma16().iter().map(|&code| code.into()).collect(),
        Err(_) => {
            bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value).into()).collect()
        }
    }
}

/// The samples that can be walked to from the sea.
fn walkable(water: &[f64], slope: &[f64]) -> Vec<bool> {
    let mut reached = vec![false; water.len()];
    let mut front = Vec::from_iter((0..water.len()).filter(|&at| water[at] == 1.0));
    while let Some(at) = front.pop() {
        let open =
            around(at).filter(|&near| slope[near] <= 14.0 && [0.0, 3.0].contains(&water[near]));
        front.extend(open.filter(|&near| !std::mem::replace(&mut reached[near], true)));
    }
    reached
}

#[test]
fn every_exported_instance_keeps_its_rules_and_fits_the_schema() {
    let schema: Value =
        serde_json::from_str(include_str!("../../resources/feature_snapshot.schema.json")).unwrap();
    let schema = jsonschema::validator_for(&schema).unwrap();
    let desk = Desk::new();
    desk.write("r.yml", REGION);
    for genome in 1..=4 {
        desk.expect(0, &format!("export r.yml --out b --genome {genome}"));
        let snapshots = desk.json("b/features.json").as_array().unwrap().clone();
        for snapshot in &snapshots {
            schema.validate(snapshot).unwrap();
        }
        let mut spoiled = snapshots[0].clone();
        spoiled["geometry"]["shape"] = json!({"circle": {}});
        assert!(!schema.is_valid(&spoiled));

        let [water, slope, cost, biome, noise, pct, water_dist] = [
            "water.png",
            "slope.r32",
            "cost.png",
            "biome.png",
            "traits/noise.png",
            "elev_pct.r32",
            "water_dist.png",
        ]
        .map(|name| field(&desk, name));
        let reached = walkable(&water, &slope);
        let manifest = desk.json("b/manifest.json");
        let covered_by = |codes: &[f64]| {
            Vec::from_iter((0..water.len()).filter(|&at| codes.contains(&water[at])).map(place_of))
        };
        let [docks, towns, wells] = ["dock", "town", "well"]
            .map(|id| Vec::from_iter(snapshots.iter().filter(|one| one["pattern_id"] == id)));
        assert_eq!([docks.len(), towns.len(), wells.len()], [3, 6, 12]);
        let are_apart = |all: &[Place], least| {
            (0..all.len()).all(|a| (0..a).all(|b| distance(all[a], all[b]) >= least))
        };

        for dock in &docks {
            let at = sample(place(dock));
            assert!(
                water[at] == 0.0 && around(at).any(|near| water[near] == 1.0) && slope[at] <= 12.0
            );
            assert!(distance(place(dock), place(&desk.json("b/anchors.json")[0])) <= 2500.0);
        }
        for town in &towns {
            let at = sample(place(town));
            let id = manifest["biomes"][biome[at] as usize]["id"].as_str().unwrap();
            assert!(water[at] == 0.0 && slope[at] <= 12.0 && cost[at] <= 300.0 && reached[at]);
            assert!(["temperate_forest", "temperate_grassland", "coastal_lowland"].contains(&id));
            assert_eq!(town["site"], json!({"biome": id, "cost": cost[at] as u16}));
            assert!(covered_by(&[3.0]).iter().any(|&river| distance(river, place_of(at)) <= 700.0));
            assert!(covered_by(&[1.0, 2.0]).iter().all(|&wet| gap(wet, town) > 0.0));
            assert!(docks.iter().all(|dock| gap(place(town), dock) > 600.0));
            assert_eq!(noise[at], 1.0);
        }
        for well in &wells {
            let town = towns
                .iter()
                .find(|town| town["location"]["location_id"] == well["location"]["parent_cell_id"])
                .unwrap();
            assert!(gap(place(well), town) <= 500.0 && noise[sample(place(well))] == 0.0);
        }
        let table = String::from_utf8(desk.read("b/features/pine.csv")).unwrap();
        let pines: Vec<Place> = table
            .lines()
            .skip(1)
            .map(|row| [1, 3].map(|column| row.split(',').nth(column).unwrap().parse().unwrap()))
            .collect();
        let suits = |at: usize| water[at] == 0.0 && pct[at] as f32 >= 0.6 && water_dist[at] >= 5.0;
        assert!(pines.iter().all(|&pine| suits(sample(pine))));
        assert_eq!(
            pines.len() as f64,
            (60.0 * (0..water.len()).filter(|&at| suits(at)).count() as f64 * CELL * CELL / 1e6)
                .round()
        );
        assert!(
            are_apart(&pines, 50.0)
                && are_apart(&Vec::from_iter(towns.iter().map(|town| place(town))), 900.0)
        );
    }
}

#[test]
fn explain_gives_the_funnel_the_values_and_a_fix_that_set_takes() {
    let desk = Desk::new();
    desk.write("r.yml", REGION.replace("slope: {max: 12}", "height: {min: 2000}"));
    let report = desk.report(0, "explain r.yml town --at 0,0");
    assert_eq!(
        (&report["instances"], &report["funnel"][0]),
        (&json!(0), &json!({"rule": "samples", "samples": 16_641}))
    );
    assert_eq!(
        report["checks"][0],
        json!({"rule": "land", "passed": false, "reading": "surface is sea"})
    );
    let changes =
        report["fixes"][0]["set"].as_array().unwrap().iter().map(|change| change.as_str().unwrap());
    assert!(desk.command("set r.yml").args(changes).status().unwrap().success());
    assert_eq!(desk.report(0, "explain r.yml town")["instances"], 6);
    assert!(
        String::from_utf8(desk.expect(2, "explain r.yml twon").stderr)
            .unwrap()
            .contains("did you mean `town`?")
    );
    desk.expect(2, "explain r.yml town --at -5,0");
}
