//! The library that games call, against what the program writes for the same region.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use landwright::{Chunk, Error, Place, Region, Severity, World};
use serde_json::Value;

use crate::Desk;

const HAMLETS: &str = "
edition: 2
meta: {name: hamlets, genome: '3'}
terrain:
  size: 2048
  resolution: 129
  layers:
    - {id: land, kind: island, radius: 950, height: 40, depth: 30}
    - {id: hills, kind: noise, wavelength: 600, amplitude: 25}
biomes: {preset: climate}
traits:
  mood: {levels: [calm, wild], default: calm}
fields:
  - {id: twice, expr: slope * 2}
anchors:
  - {id: summit}
board: {kind: hex, columns: 20}
features:
  - id: hamlet
    type: feature.settlement.hamlet
    instances: 5
    spacing: 350
    geometry: {circle: {radius: 25}}
    where: {slope: {max: 6}, avoid: [{of: sea, within: 80}]}
    influence: {mood: wild}
    vary: {people: {min: 10, max: 90}}
  - {id: well, type: feature.settlement.well, instances: 1, per: {of: hamlet, within: 90}}
  - {id: pine, type: feature.flora.tree, density: 400}
routes:
  - {id: lane, connect: [hamlet], loops: 0.5}
expect:
  - {pattern: hamlet, count: 5}
  - {pattern: well, count: 99}
";

fn hamlets() -> Region {
    Region::from_text(HAMLETS).unwrap()
}

/// The world, and its bundle in `b`.
fn exported(flags: &str) -> (World, Desk) {
    let desk = Desk::new();
    desk.write("r.yml", HAMLETS);
    desk.expect(0, &format!("export r.yml --out b {flags}"));
    (hamlets().compile().unwrap(), desk)
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect()
}

fn on_the_map(place: &Place) -> [f64; 2] {
    [place.position[0], place.position[2]]
}

fn distance([a, b]: [f64; 2], [c, d]: [f64; 2]) -> f64 {
    (a - c).hypot(b - d)
}

fn addresses(places: &[Place]) -> Vec<String> {
    places.iter().map(Place::address).collect()
}

#[test]
fn a_region_gives_the_programs_world_from_a_folder_a_bundle_or_memory() {
    let desk = Desk::new();
    desk.expect(0, "new r --from skirmish");
    desk.expect(0, "export r --out b.zip");
    let regions = [
        Region::sample("skirmish"),
        Region::open(desk.path("r")),
        Region::open(desk.path("b.zip")),
        Region::from_text(desk.read("r/region.yml")),
    ];
    desk.expect(0, "set r features.village.spacing=500");
    let checked = desk.report(0, "check r --genome 2a");
    for (threads, region) in regions.into_iter().enumerate() {
        let mut region = region.unwrap();
        region.set_genome(42).unwrap();
        region.set("features.village.spacing", "500").unwrap();
        let world = region.compile_with(threads, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(world.fingerprint(), checked["fingerprint"]);
        assert!(world.passes());
    }
}

#[test]
fn released_regions_give_the_programs_worlds() {
    let desk = Desk::new();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released");
    let mut compared = 0;
    for (name, bytes) in crate::files_in(&folder) {
        desk.write(&name, bytes);
    }
    for name in crate::files_in(&folder).into_keys().filter(|name| name.ends_with(".zip")) {
        let world = Region::open(desk.path(&name)).unwrap().compile().unwrap();
        let checked: Value = serde_json::from_slice(
            &desk.command(&format!("check {name} --json")).output().unwrap().stdout,
        )
        .unwrap();
        assert_eq!(world.fingerprint(), checked["fingerprint"], "{name}");
        let [x, z] = world.size().map(|side| side / 3.0);
        assert_eq!(world.material(x, z), world.biome(x, z));
        assert_eq!(world.heights([x, z], 1.0, [1, 1]).unwrap(), [world.height(x, z).unwrap()]);
        compared += 1;
    }
    assert!(compared > 0);
}

#[test]
fn a_region_from_memory_reads_only_the_files_that_were_added() {
    let desk = Desk::new();
    let library = "traits:\n  fear: {levels: [none, some], default: some}\n";
    desk.write("on_disk.yml", library);
    let mut region = hamlets();
    region.set("include", &Value::from([desk.path("on_disk.yml").to_str()]).to_string()).unwrap();
    assert!(region.compile().unwrap_err().to_string().contains("no such file"));

    let mut region = Region::from_text(format!("include: [lib/traits.yml]\n{HAMLETS}")).unwrap();
    region.add_file(".\\lib\\traits.yml", library);
    assert_eq!(region.compile().unwrap().trait_field("fear").unwrap().at(9.0, 9.0), Some(1.0));
}

#[test]
fn mistakes_name_their_place_and_the_likely_fix() {
    let text = HAMLETS.replace("spacing: 350", "spacng: 350");
    let Err(Error::Invalid(found)) = Region::from_text(&text).unwrap().compile() else { panic!() };
    let line = text.lines().position(|line| line.contains("spacng")).unwrap() + 1;
    assert_eq!((found[0].severity, found[0].line, found[0].column), (Severity::Error, line, 5));
    assert!(found[0].to_string().contains("`spacing`"));

    let world = hamlets().compile().unwrap();
    for (error, meant) in [
        (Region::sample("skirmsh").unwrap_err(), "`skirmish`"),
        (hamlets().set("features.hamlt.spacing", "1").unwrap_err(), "`hamlet`"),
        (world.find("hamlt").unwrap_err(), "`hamlet`"),
        (world.find("region::hamlets/features/wel/0/").unwrap_err(), "`well`"),
        (world.find("region::hamlets/features/well/first/").unwrap_err(), "<index>"),
        (world.find("feature.flora.tre").unwrap_err(), "`feature.flora.tree`"),
        (world.field("slop").unwrap_err(), "`slope`"),
        (world.trait_field("moods").unwrap_err(), "`mood`"),
        (world.sprite("unit/scout", 16).unwrap_err(), "`units`"),
    ] {
        assert!(matches!(&error, Error::NotFound(text) if text.contains(meant)), "{error}");
    }
    assert!(matches!(Region::open("no/such/file.yml"), Err(Error::Unreadable(_))));

    let tested = Vec::from_iter(world.expectations());
    assert_eq!((tested[0].passed, tested[0].failure, tested[1].actual), (true, None, 5.0));
    assert!(!world.passes() && tested[1].failure.unwrap().contains("well"));
}

#[test]
fn no_number_makes_a_query_panic() {
    for text in [HAMLETS.to_owned(), HAMLETS.replace("  size:", "  wrap: true\n  size:")] {
        let world = Region::from_text(text).unwrap().compile().unwrap();
        let mut chunks = world.chunks(8.0).unwrap();
        let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1e14, -1.0, 0.0, 2048.0];
        for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
            let is_on_the_map = world.height(a, b).is_some();
            assert!(!is_on_the_map || (0.0..=2048.0).contains(&b));
            assert_eq!(world.normal(a, b).is_some_and(|normal| normal[1] > 0.0), is_on_the_map);
            assert_eq!(world.material(a, b).is_some(), is_on_the_map);
            assert_eq!(world.water_depth(a, b).is_some_and(f32::is_finite), is_on_the_map);
            assert_eq!(world.tile_at(a, b).is_some(), is_on_the_map);
            world.near(a, a, b);
            world.way_by_road([a, a], [1000.0, 1000.0], b);
            world.way_overland([a, a], [1000.0, 1000.0], b as f32);
            let _ = world.heights([a, b], b, [3, 3]);
            let _ = chunks.move_viewer([a, b, b]);
            let _ = world.chunks(a);
        }
        assert!(chunks.mesh(Chunk { column: usize::MAX, row: 0, level: 0 }).is_err());
        assert!(chunks.places(Chunk { column: 0, row: 0, level: 99 }).is_err());
        assert!(world.heights([0.0, 0.0], 1.0, [usize::MAX, 2]).is_err());
    }
}

#[test]
fn progress_is_heard_on_the_callers_thread_and_can_cancel() {
    let caller = std::thread::current().id();
    let mut stages = BTreeSet::new();
    let listen = |stage: &str| {
        assert_eq!(std::thread::current().id(), caller);
        stages.insert(stage.to_owned());
        ControlFlow::Continue(())
    };
    hamlets().compile_with(1, listen).unwrap();
    assert!(stages.contains("terrain") && stages.contains("features"), "{stages:?}");
    assert!(!stages.contains("sprites") && !stages.contains("grade"), "{stages:?}");

    for last in stages {
        let stop = |stage: &str| {
            if stage == last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        assert_eq!(hamlets().compile_with(0, stop).unwrap_err(), Error::Cancelled);
    }
}

#[test]
fn the_ground_is_that_of_the_export() {
    let (world, desk) = exported("--target raw --spacing 4");
    let surface = floats(&desk.read("b/engines/raw/height.r32"));
    assert_eq!(world.heights([0.0, 0.0], 4.0, [513, 513]).unwrap(), surface);

    let slope = floats(&desk.read("b/fields/slope.r32"));
    let picture = |path: &str| image::load_from_memory(&desk.read(path)).unwrap();
    let costs = picture("b/fields/cost.png").into_luma16().into_raw();
    let mut materials = BTreeSet::new();
    for sample in (0..129 * 129).step_by(7) {
        let [column, row] = [sample % 129, sample / 129];
        let [x, z] = [column, row].map(|steps| 16.0 * steps as f64);
        assert_eq!(world.height(x, z), Some(surface[4 * (513 * row + column)]));
        assert_eq!(world.field("slope").unwrap().at(x, z), Some(slope[sample]));
        assert_eq!(world.field("twice").unwrap().at(x, z), Some(2.0 * slope[sample]));
        assert_eq!(world.cost(x, z), Some(costs[sample]));
        if world.biome(x, z) == Some("sea") && world.height(x, z) < Some(0.0) {
            assert_eq!(world.water_depth(x, z), world.height(x, z).map(|bed| -bed));
        }
        materials.insert(world.material(x, z).unwrap());
    }
    assert!(materials.len() > 3, "{materials:?}");
    for material in materials {
        assert!(desk.path(&format!("b/engines/raw/material_{material}.png")).exists());
    }

    let [x, z] = on_the_map(&world.find("hamlet").unwrap()[0]);
    let mood = world.trait_field("mood").unwrap();
    assert_eq!([mood.text_at(x, z).unwrap(), mood.text_at(0.0, 0.0).unwrap()], ["wild", "calm"]);
    assert_eq!(world.water_depth(x, z), Some(0.0));
}

#[test]
fn a_bare_heightmap_has_its_own_slope_and_the_programs_grade() {
    let ramp = Vec::from_iter((0..40 * 30).map(|sample| 100.0 + 1.5 * (sample % 40) as f32));
    let mut region = Region::from_heights(&ramp, 40, 2.0).unwrap();
    region.set("terrain.detail", "0").unwrap();
    let world = region.compile().unwrap();
    assert_eq!(world.size(), [78.0, 58.0]);
    let [east, up, south] = world.normal(30.0, 20.0).unwrap();
    assert!((east + 0.6).abs() < 1e-3 && (up - 0.8).abs() < 1e-3 && south.abs() < 1e-3);
    assert!(Region::from_heights(&ramp[1..], 40, 2.0).is_err());

    let (_, desk) = exported("");
    desk.write("h.r32", desk.read("b/fields/height.r32"));
    let graded = |path: &str| -> Value {
        let output = desk.command(&format!("grade {path} --json")).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let in_memory = Region::from_heights(&floats(&desk.read("h.r32")), 129, 16.0).unwrap();
    for (region, path) in [
        (hamlets(), "r.yml"),
        (Region::open(desk.path("h.r32")).unwrap(), "h.r32"),
        (in_memory, "h.r32"),
    ] {
        let world = region.compile().unwrap();
        let expected = graded(path);
        assert_eq!(world.grade().verdict, expected["verdict"]);
        for (axis, theirs) in world.grade().axes.iter().zip(expected["axes"].as_array().unwrap()) {
            assert_eq!(
                (axis.name, Some(axis.score)),
                (theirs["id"].as_str().unwrap(), theirs["score"].as_f64())
            );
        }
    }
}

#[test]
fn an_expectation_of_the_grade_is_tested_though_no_grade_was_asked_for() {
    let world = Region::from_text(format!("{HAMLETS}  - {{axis: local_contrast}}\n"))
        .unwrap()
        .compile()
        .unwrap();
    let axis = world.grade().axes.iter().find(|axis| axis.name == "local_contrast").unwrap();
    assert_eq!(world.expectations().last().unwrap().actual, axis.score);
}

#[test]
fn places_and_tiles_are_those_of_the_export() {
    let (world, desk) = exported("");
    let snapshots = desk.json("b/features.json");
    assert_eq!(snapshots.as_array().unwrap().len(), 10);
    for snapshot in snapshots.as_array().unwrap() {
        let pattern = snapshot["pattern_id"].as_str().unwrap();
        let address = format!("region::hamlets/features/{pattern}/{}/", snapshot["instance_index"]);
        let [place] = world.find(&address).unwrap()[..] else { panic!("{address}") };
        assert_eq!(place.address(), address);
        assert_eq!(addresses(&world.find(snapshot["id"].as_str().unwrap()).unwrap()), [address]);
        assert_eq!(place.position[0], snapshot["location"]["position"]["x"]);
        assert_eq!(place.properties(), snapshot["properties"].to_string());
        let parent = place.parent().map(|one| format!("hamlets.{}.{}", one.id, one.index.unwrap()));
        assert_eq!(Value::from(parent), snapshot["location"]["parent_cell_id"]);
    }
    assert_eq!(world.find("feature.settlement").unwrap().len(), 10);
    assert_eq!(addresses(&world.find("summit").unwrap()), ["region::hamlets/anchors/summit/"]);
    assert_eq!(world.find("region::hamlets/").unwrap().len(), world.places().count());
    assert!(world.find("region::hamlets/features/well/999999/").unwrap().is_empty());

    let written = desk.json("b/board.json");
    let board = world.board().unwrap();
    assert_eq!(board.tiles.len(), written["tiles"].as_array().unwrap().len());
    for (tile, theirs) in board.tiles.iter().zip(written["tiles"].as_array().unwrap()) {
        assert_eq!(tile.biome, theirs["biome"]);
        assert_eq!(tile.is_passable, theirs["passable"]);
        assert_eq!(
            tile.route_sides.count_ones() as usize,
            theirs["route_sides"].as_array().unwrap().len()
        );
        assert_eq!(world.tile_at(tile.position[0], tile.position[2]), Some(tile));
    }
}

#[test]
fn a_search_near_a_point_finds_what_looking_at_every_place_does() {
    let world = hamlets().compile().unwrap();
    for (centre, radius) in
        [([900.0, 1100.0], 300.0), ([-200.0, 900.0], 800.0), ([0.0; 2], f64::INFINITY)]
    {
        let away = |place: &Place| distance(on_the_map(place), centre);
        let mut expected = Vec::from_iter(world.places().filter(|place| away(place) <= radius));
        expected.sort_by(|a, b| away(a).total_cmp(&away(b)));
        assert!(expected.len() > 5);
        assert_eq!(addresses(&world.near(centre[0], centre[1], radius)), addresses(&expected));
    }
}

#[test]
fn a_way_by_road_is_the_shortest_in_the_exported_graph() {
    let (world, desk) = exported("");
    let graph = desk.json("b/routes.json");
    let nodes = graph["nodes"].as_array().unwrap();
    let number = |id: &Value| nodes.iter().position(|node| node["id"] == *id).unwrap();
    let mut metres = vec![vec![f64::INFINITY; nodes.len()]; nodes.len()];
    for edge in graph["edges"].as_array().unwrap() {
        let [from, to] = [number(&edge["from"]), number(&edge["to"])];
        let length = edge["length"].as_f64().unwrap().min(metres[from][to]);
        metres[from][to] = length;
        metres[to][from] = length;
    }
    let pairs = || (0..nodes.len()).flat_map(|a| (0..nodes.len()).map(move |b| (a, b)));
    for by in 0..nodes.len() {
        for (a, b) in pairs() {
            metres[a][b] = metres[a][b].min(metres[a][by] + metres[by][b]);
        }
    }
    let at = |node: usize| ["x", "z"].map(|axis| nodes[node]["position"][axis].as_f64().unwrap());
    let joined = Vec::from_iter(pairs().filter(|&(a, b)| a != b && metres[a][b].is_finite()));
    assert!(joined.len() >= 20);
    for (a, b) in joined {
        let way = world.way_by_road(at(a), at(b), 1.0).unwrap();
        // The graph's lengths are along the slope, and a way's are on the map.
        assert!((way.length / metres[a][b] - 1.0).abs() < 0.02, "{} {}", way.length, metres[a][b]);
        let flat = Vec::from_iter(way.points.iter().map(|&[x, _, z]| [x, z]));
        assert!(distance(flat[0], at(a)) < 1.0 && distance(flat[flat.len() - 1], at(b)) < 1.0);
        assert!(flat.windows(2).all(|step| distance(step[0], step[1]) < 6.0));
    }
    let start = on_the_map(&world.find("hamlet").unwrap()[0]);
    assert_eq!(world.way_by_road(start, [0.0, 0.0], 100.0), None);
    assert_eq!(world.way_by_road(start, start, 100.0).unwrap().length, 0.0);
}

#[test]
fn a_way_overland_goes_round_what_is_too_steep() {
    // A wall runs down the middle from the north edge, and ends 100 m short of the south one.
    let height = |sample: usize| if sample % 41 == 20 && sample / 41 < 30 { 300.0 } else { 100.0 };
    let region = Region::from_heights(&Vec::from_iter((0..41 * 41).map(height)), 41, 10.0).unwrap();
    let world = region.compile().unwrap();
    let [from, to] = [[50.0, 50.0], [350.0, 50.0]];
    assert_eq!(world.way_overland(from, to, 90.0).unwrap().length, 300.0);
    let around = world.way_overland(from, to, 20.0).unwrap();
    let beeline = 2.0 * distance(from, [200.0, 300.0]);
    assert!((beeline..1.15 * beeline).contains(&around.length), "{}", around.length);
    let slope = world.field("slope").unwrap();
    assert!(around.points.iter().all(|&[x, _, z]| slope.at(x, z) <= Some(20.0)));

    let island = hamlets().compile().unwrap();
    let start = on_the_map(&island.find("hamlet").unwrap()[0]);
    assert_eq!(island.way_overland(start, [0.0, 0.0], 90.0), None);
}

#[test]
fn chunks_lie_on_the_surface_and_share_out_the_places() {
    for text in [HAMLETS.to_owned(), HAMLETS.replace("  size:", "  wrap: true\n  size:")] {
        let world = Region::from_text(text).unwrap().compile().unwrap();
        let mut chunks = world.chunks(2.0).unwrap();
        let loaded = chunks.move_viewer([10.0, 50.0, 900.0]).unwrap().load;
        assert_eq!(loaded.len(), 16 * 16);
        assert_eq!(BTreeSet::from_iter(loaded.iter().map(|chunk| chunk.level)), [0, 1, 2].into());
        let mut found = Vec::new();
        for &chunk in &loaded {
            found.extend(addresses(&chunks.places(chunk).unwrap()));
        }
        let mut all = addresses(&Vec::from_iter(world.places()));
        all.sort();
        found.sort();
        assert_eq!(found, all);

        for chunk in loaded.into_iter().step_by(9).chain([Chunk { column: 15, row: 15, level: 0 }])
        {
            let mesh = chunks.mesh(chunk).unwrap();
            let side = (64 >> chunk.level) + 1;
            for &[x, y, z] in &mesh.positions[..side * side] {
                assert_eq!(world.height(x.into(), z.into()), Some(y), "{chunk:?}");
            }
        }
        chunks.set_view(100.0, 1 << 20).unwrap();
        assert!(chunks.move_viewer([10.0, 50.0, 900.0]).unwrap().unload.len() > 240);
    }
}

#[test]
fn sprites_are_the_programs_and_are_loaded_only_when_asked_for() {
    let desk = Desk::new();
    desk.expect(0, "new r --from skirmish");
    desk.expect(0, "sprites r/sprites/catalog.yml --authored r/sprites/authored --out s --size 32");
    let mut region = Region::from_text(desk.read("r/region.yml")).unwrap();
    let without = region.compile().unwrap();
    assert!(without.sprite("units/scout", 32).unwrap_err().to_string().contains("catalog.yml"));

    for (path, bytes) in crate::files_in(&desk.path("r")) {
        region.add_file(&path, bytes);
    }
    let world = region.compile().unwrap();
    let mut pictures = crate::files_in(&desk.path("s"));
    pictures.retain(|path, _| path.contains('/'));
    assert!(pictures.len() > 10);
    for (path, bytes) in pictures {
        let theirs = image::load_from_memory(&bytes).unwrap().into_rgba8().into_raw();
        assert!(world.sprite(path.trim_end_matches(".png"), 32).unwrap() == theirs, "{path}");
    }
    assert_ne!(
        world.sprite("units/unheard_of", 32).unwrap(),
        world.sprite("units/nor_this", 32).unwrap()
    );
    assert!(world.places().all(|place| world.sprite(place.sprite, 8).is_ok()));
}

#[test]
fn many_threads_get_the_answers_that_one_does() {
    let answers = |world: &World| {
        let [x, z] = on_the_map(&world.find("hamlet").unwrap()[1]);
        let chunk = Chunk { column: 3, row: 4, level: 0 };
        format!(
            "{:?}",
            (
                (world.fingerprint(), world.grade(), world.tile_at(x, z), world.near(x, z, 200.0)),
                (world.sprite("units/scout", 16), world.chunks(4.0).unwrap().mesh(chunk)),
                (world.material(x, z), world.way_overland([x, z], [1000.0, 1000.0], 30.0)),
            )
        )
    };
    let expected = answers(&hamlets().compile().unwrap());
    for threads in [0, 1] {
        let shared = hamlets().compile_with(threads, |_| ControlFlow::Continue(())).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| assert!(answers(&shared) == expected));
            }
        });
    }
}
