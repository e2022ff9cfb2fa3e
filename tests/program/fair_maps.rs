//! The `skirmish` sample is fair, by measurements that share no code with the compiler.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::process::Command;

use serde_json::Value;

use crate::Desk;

fn skirmish() -> Desk {
    let desk = Desk::new();
    desk.expect(0, "new s --from skirmish");
    desk
}

/// A bundle's walkable ground, under 25°.
struct Land {
    side: usize,
    cell: f64,
    open: Vec<bool>,
}

impl Land {
    fn read(desk: &Desk) -> Self {
        let grid = &desk.json("b/manifest.json")["grid"];
        let water = image::open(desk.path("b/fields/water.png")).unwrap().into_luma8().into_raw();
        let slopes = desk.read("b/fields/slope.r32");
        let slopes = slopes.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes));
        Self {
            side: grid["columns"].as_u64().unwrap() as usize,
            cell: grid["cell"].as_f64().unwrap(),
            open: slopes
                .zip(water)
                .map(|(slope, water)| slope <= 25.0 && !matches!(water, 1 | 2))
                .collect(),
        }
    }

    /// The samples under an instance's circle.
    fn under(&self, instance: &Value) -> Vec<usize> {
        let [x, z] =
            ["x", "z"].map(|axis| instance["location"]["position"][axis].as_f64().unwrap());
        let radius = instance["geometry"]["shape"]["circle"]["radius"].as_f64().unwrap();
        let gap = |sample: usize| {
            ((sample % self.side) as f64 * self.cell - x)
                .hypot((sample / self.side) as f64 * self.cell - z)
        };
        (0..self.open.len()).filter(|&sample| gap(sample) <= radius).collect()
    }

    /// Millimetres to each sample, by Dijkstra's search over eight neighbours.
    fn walks_from(&self, starts: &[usize]) -> Vec<u64> {
        let side = self.side as isize;
        let is_open = |x: isize, z: isize| {
            (0..side).contains(&x) && (0..side).contains(&z) && self.open[(z * side + x) as usize]
        };
        let mut best = vec![u64::MAX; self.open.len()];
        let starts = starts.iter().filter(|&&start| self.open[start]);
        let mut front = BinaryHeap::from_iter(starts.map(|&start| Reverse((0, start))));
        while let Some(Reverse((walked, sample))) = front.pop() {
            if walked >= best[sample] {
                continue;
            }
            best[sample] = walked;
            let x = sample as isize % side;
            let z = sample as isize / side;
            for (dx, dz) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)] {
                if is_open(x + dx, z + dz) && (is_open(x + dx, z) || is_open(x, z + dz)) {
                    let step = 1000.0 * self.cell * (dx as f64).hypot(dz as f64);
                    front
                        .push(Reverse((walked + step as u64, ((z + dz) * side + x + dx) as usize)));
                }
            }
        }
        best
    }
}

fn spread(figures: &[f64]) -> f64 {
    let least = figures.iter().copied().fold(f64::INFINITY, f64::min);
    (figures.iter().copied().fold(0.0, f64::max) - least) / least
}

fn figures(manifest: &Value, measure: &str) -> Vec<f64> {
    let all = manifest["expectations"].as_array().unwrap();
    let found = all.iter().find(|one| one["measure"] == measure).unwrap();
    found["figures"].as_array().unwrap().iter().map(|one| one["value"].as_f64().unwrap()).collect()
}

#[test]
fn a_plain_search_of_the_exported_fields_finds_the_same_walks_and_territories() {
    let desk = skirmish();
    for genome in ["1", "2b", "c0ffee", "777"] {
        desk.expect(0, &format!("export s --out b --strict --genome {genome}"));
        let land = Land::read(&desk);
        let under = |id: &str| {
            Vec::from_iter(
                (0..4)
                    .map(|index| land.under(&desk.json(&format!("b/features/{id}/{index}.json")))),
            )
        };
        let walks = Vec::from_iter(under("start").iter().map(|start| land.walks_from(start)));
        let gold = under("rich_gold").concat();
        let to_gold = |walks: &Vec<u64>| {
            gold.iter().map(|&sample| walks[sample]).min().unwrap() as f64 / 1000.0
        };
        let metres = Vec::from_iter(walks.iter().map(to_gold));
        let mut areas = vec![0.0; 4];
        for sample in 0..land.open.len() {
            let nearest = walks.iter().map(|walks| walks[sample]).zip(0..).min();
            if let Some((_, start)) = nearest.filter(|&(walk, _)| walk < u64::MAX) {
                areas[start] += land.cell * land.cell;
            }
        }
        assert!(spread(&metres) <= 0.15 && spread(&areas) <= 0.25, "{metres:?} {areas:?}");

        let manifest = desk.json("b/manifest.json");
        for (ours, measure) in [(metres, "walk to rich_gold"), (areas, "territory")] {
            for (our, their) in ours.iter().zip(figures(&manifest, measure)) {
                assert!((our / their - 1.0).abs() < 0.02, "{measure}: {our} and {their}");
            }
        }
    }
}

#[test]
fn no_start_stands_in_a_river_and_no_mine_on_a_crag() {
    // Without the sample's rules against them, each of these has one or the other.
    for genome in [4, 10, 36, 40] {
        let mut region = landwright::Region::sample("skirmish").unwrap();
        region.set_genome(genome).unwrap();
        let world = region.compile().unwrap();
        for [x, _, z] in world.find("start").unwrap().iter().map(|start| start.position) {
            assert_eq!(world.water_depth(x, z), Some(0.0), "{genome}");
            for mine in world.find("rich_gold").unwrap() {
                let way = world.way_overland([x, z], [mine.position[0], mine.position[2]], 25.0);
                assert!(way.is_some(), "{genome}: {mine:?}");
            }
        }
    }
}

#[test]
fn a_sweep_of_skirmish_passes_and_mostly_at_the_first_attempt() {
    let desk = skirmish();
    let swept = desk.report(0, "sweep s --count 40 --require 100%");
    let worlds = swept["worlds"].as_array().unwrap();
    assert!(worlds.iter().filter(|world| world["attempt"] == 0).count() >= 32);
    desk.expect(0, "set s terrain.symmetry=rotate_4");
    desk.expect(0, "sweep s --count 4 --require 100%");
}

#[test]
fn failed_expectations_stop_a_strict_export_and_a_sweep_that_requires_them() {
    let desk = Desk::new();
    let region = "edition: 2\nmeta: {name: t}\nterrain: {resolution: 33, layers: [{id: land, kind: island}]}\n";
    desk.write(
        "r.yml",
        format!("{region}features: [{{id: a}}]\nexpect: [{{pattern: a, count: 2}}]"),
    );
    desk.expect(1, "export r.yml --out b --strict");
    assert!(!desk.path("b").exists());
    desk.expect(0, "export r.yml --out b");
    assert_eq!(desk.json("b/manifest.json")["expectations"][0]["passed"], false);
    assert!(String::from_utf8(desk.read("b/report.html")).unwrap().contains("the count of a"));
    desk.expect(0, "sweep r.yml --count 2");
    desk.expect(1, "sweep r.yml --count 2 --require 50%");
    assert!(desk.refusal("sweep r.yml --count 2 --require 150%").contains("95%"));
}

#[test]
fn the_board_lists_each_snapped_instance_on_a_tile_of_its_own_and_names_reach_every_export() {
    let desk = skirmish();
    desk.expect(0, "export s --out b --target all");
    let board = desk.json("b/board.json");
    let tiles = board["tiles"].as_array().unwrap();
    assert_eq!(
        tiles.len() as u64,
        board["columns"].as_u64().unwrap() * board["rows"].as_u64().unwrap()
    );
    let listed = tiles.iter().map(|tile| tile["features"].as_array().unwrap());
    assert!(listed.clone().all(|features| features.len() <= 1));
    assert!(tiles.iter().all(|tile| tile["water"].is_null() || tile["features"][0].is_null()));
    let ids = BTreeSet::from_iter(listed.flatten().map(Value::to_string));
    let features = desk.json("b/features.json");
    assert_eq!(ids, features.as_array().unwrap().iter().map(|one| one["id"].to_string()).collect());

    let name = desk.json("b/features/village/0.json")["properties"]["name"].to_string();
    for file in [
        "unity/features.json",
        "unreal/features.json",
        "godot/features.json",
        "raw/features.json",
        "tiled/map.tmj",
        "gltf/terrain.glb",
    ] {
        assert!(
            String::from_utf8_lossy(&desk.read(&format!("b/engines/{file}"))).contains(&name),
            "{file}"
        );
    }
}

#[test]
fn a_road_leaves_each_tile_by_the_side_at_which_it_enters_the_next() {
    let desk = skirmish();
    desk.expect(0, "set s board.kind=square");
    let routes = "routes: [{id: lane, connect: [start], max_slope: 14}]";
    desk.write("s/region.yml", [desk.read("s/region.yml"), routes.into()].concat());
    desk.expect(0, "export s --out b");
    let board = desk.json("b/board.json");
    let tiles = board["tiles"].as_array().unwrap();
    let sides = |tile: usize| tiles[tile]["route_sides"].as_array().unwrap();
    assert!(tiles.iter().filter(|tile| tile["routes"][0] == "lane").count() > 60);
    for tile in 0..tiles.len() {
        for side in sides(tile).iter().map(|side| side.as_u64().unwrap() as usize) {
            let next = tile.strict_add_signed([1, 64, -1, -64][side]);
            assert!(sides(next).contains(&((side + 2) % 4).into()));
        }
    }
}

#[test]
#[ignore = "needs Tiled"]
fn tiled_draws_each_tile_of_a_board_where_it_lies() {
    let desk = skirmish();
    for kind in ["hex", "square"] {
        desk.expect(0, &format!("set s board.kind={kind}"));
        desk.expect(0, "export s --out b --target tiled");
        let draw = |layer: &str| {
            let mut tiled = Command::new("tmxrasterizer");
            tiled.args(["--show-layer", layer, "b/engines/tiled/map.tmj", "drawn.png"]);
            tiled.env("QT_QPA_PLATFORM", "offscreen").current_dir(desk.0.path());
            assert!(tiled.output().unwrap().status.success());
            image::open(desk.path("drawn.png")).unwrap().into_rgba8()
        };
        let [biomes, rivers, features] = ["biomes", "rivers", "features"].map(draw);
        let manifest = desk.json("b/manifest.json");
        for tile in desk.json("b/board.json")["tiles"].as_array().unwrap() {
            let [column, row] = ["column", "row"].map(|key| tile[key].as_u64().unwrap() as u32);
            let middle = match kind {
                "hex" => (28 * column + 14 + 14 * (row % 2), 24 * row + 16),
                _ => (28 * column + 14, 28 * row + 14),
            };
            let [red, green, blue, _] = biomes[middle].0;
            let biome = manifest["biomes"]
                .as_array()
                .unwrap()
                .iter()
                .find(|one| one["id"] == tile["biome"]);
            assert_eq!(biome.unwrap()["color"], format!("#{red:02x}{green:02x}{blue:02x}"));
            let has = |key: &str| !tile[key].as_array().unwrap().is_empty();
            assert_eq!(rivers[middle][3] > 0, has("rivers"), "{tile}");
            assert!(!has("features") || features[middle][3] > 0, "{tile}");
        }
    }
}
