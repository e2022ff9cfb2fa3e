//! A region's own fields: their sources, and all that reads them.

use serde_json::json;

use super::*;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, STEPS};
use crate::base::lattice::Lattice;
use crate::spec::restructure::Item;
use crate::study::remedies;

const WOOD: &str =
    "{id: wood, area: [[500, 500], [1500, 500], [1500, 1500], [500, 1500]], feather: 400}";

fn value(world: &World, name: &str, x: f64, z: f64) -> f32 {
    world.fields.named(name).at(world.ground.lattice().nearest(Point::new(x, z)))
}

/// Small worlds, flat and wrapped, with three pinned huts, of which one stands by the seam.
fn small_worlds(field: &str) -> impl Iterator<Item = Arc<World>> {
    [(1, false), (2, true), (3, true)].into_iter().map(move |(genome, wraps)| {
        Compiler::default().world(&format!(
            "edition: 2\nmeta: {{name: t, genome: '{genome}'}}\nterrain: {{size: [2000, 1200], resolution: 41, wrap: {wraps}, sea_level: -70, \
             layers: [{{id: a, kind: noise, amplitude: 120, wavelength: 700}}]}}\nfields: [{{id: f, {field}}}]\n\
             features: [{{id: hut, geometry: point, pins: [{{index: 0, at: [1950, 300]}}, {{index: 1, at: [712, 941]}}, {{index: 2, at: [1200, 500]}}]}}]"
        ))
    })
}

/// The ways from one place to another and to its copies beyond the seam, the shortest first.
fn shortest_way(from: Point, to: Point, map: Lattice) -> Point {
    let turns: &[f64] = if map.shape.wrap { &[-1.0, 0.0, 1.0] } else { &[0.0] };
    let ways = turns.iter().map(|turn| to + Point::new(turn * map.width(), 0.0) - from);
    ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap()
}

#[test]
fn distances_match_brute_force() {
    for (name, few) in [("hut", true), ("hut", false), ("sea", true)] {
        for mut world in small_worlds(&format!("distance: {name}")) {
            if !few {
                world = after(&world, &[Edit::set("features.hut.instances", 40)]);
            }
            let map = world.ground.lattice();
            let sea = (0..map.shape.len()).filter(|&sample| {
                world.ground.drainage().cover[sample] == crate::terrain::Cover::Sea
            });
            let places: Vec<Point> = if name == "sea" {
                sea.map(|sample| map.point_of(sample)).collect()
            } else {
                world.instances("hut").iter().map(|one| one.at()).collect()
            };
            for sample in 0..map.shape.len() {
                let wanted = places
                    .iter()
                    .map(|&at| shortest_way(map.point_of(sample), at, map).length())
                    .fold(f64::INFINITY, f64::min);
                let found = f64::from(world.fields.named("f").at(sample));
                assert!(found == wanted || (found - wanted).abs() < 0.01, "{found} and {wanted}");
            }
        }
    }
}

#[test]
fn walks_match_brute_force() {
    for world in small_worlds("walk: {from: hut, max_slope: 30}") {
        let map = world.ground.lattice();
        let shape = map.shape;
        let found = world.fields.named("f").to_grid();
        let is_open = |sample: Option<usize>| {
            sample.is_some_and(|sample| {
                world.ground.relief().slope[sample] <= 30.0
                    && !world.ground.drainage().cover[sample].is_standing()
            })
        };
        assert!(
            world
                .instances("hut")
                .iter()
                .all(|hut| found[hut.sample] == 0.0 || !is_open(Some(hut.sample)))
        );
        let mut wanted = found.map(|metres| if metres == 0.0 { 0.0 } else { f32::INFINITY });
        // Every step is tried again and again, until no walk can be shortened.
        for _ in 0..shape.len() {
            let shorter = Grid::from_fn(shape, |column, row| {
                let beside = |east: isize, south: isize| {
                    shape.checked(column as isize + east, row as isize + south)
                };
                let can_step = |&(east, south): &(isize, isize)| {
                    is_open(beside(0, 0))
                        && beside(east, south).is_some()
                        && (east * south == 0
                            || is_open(beside(east, 0))
                            || is_open(beside(0, south)))
                };
                let walks = STEPS.into_iter().filter(can_step).map(|(east, south)| {
                    wanted[beside(east, south).unwrap()]
                        + (east as f32).hypot(south as f32) * map.cell as f32
                });
                walks.fold(wanted[shape.index(column, row)], f32::min)
            });
            if std::mem::replace(&mut wanted, shorter) == wanted {
                break;
            }
        }
        assert!((0..shape.len()).all(|sample| found[sample] == wanted[sample]
            || (found[sample] - wanted[sample]).abs() < 0.1));
        assert!(
            (0.2..0.98).contains(&share(found.values().iter().map(|metres| metres.is_finite())))
        );
    }
}

#[test]
fn sight_matches_brute_force() {
    for world in small_worlds("visible: {from: hut, eye: 12}") {
        let ground = &world.ground;
        let map = ground.lattice();
        let surface = Grid::from_index(map.shape, |sample| {
            ground
                .drainage()
                .standing_level(map.point_of(sample))
                .unwrap_or(ground.relief().height[sample])
        });
        let height = |at: Point| map.bilinear(&surface, map.confine(at)).unwrap();
        // By how many metres the best line of sight clears the ground, tried at 400 places.
        let clearance = |from: Point, eye: Point| {
            let way = shortest_way(from, eye, map);
            let beyond_its_own_cell = (1..400)
                .map(|step| f64::from(step) / 400.0)
                .filter(|share| share * way.x.abs().max(way.z.abs()) > 0.99 * map.cell);
            let over = |share: f64| {
                height(from) + (height(eye) + 12.0 - height(from)) * share as f32
                    - height(from + way * share)
            };
            beyond_its_own_cell.map(over).fold(f32::INFINITY, f32::min)
        };
        let mut agreements = Vec::new();
        for sample in 0..map.shape.len() {
            let best = world
                .instances("hut")
                .iter()
                .map(|hut| clearance(map.point_of(sample), hut.at()))
                .fold(f32::NEG_INFINITY, f32::max);
            let is_seen = world.fields.named("f").at(sample) == 1.0;
            // Only what rises between the grid's lines can make them differ.
            assert!(is_seen == (best >= 0.0) || best.abs() < 4.0, "{best} m");
            agreements.push(is_seen == (best >= 0.0));
        }
        assert!(share(agreements) > 0.98);
        assert!((0.1..0.9).contains(&share(
            world.fields.named("f").to_grid().values().iter().map(|&seen| seen == 1.0)
        )));
    }
}

#[test]
fn drawn_fields_images_noise_and_expressions_have_their_values() {
    let picture = image::RgbImage::from_fn(2, 2, |x, _| image::Rgb([255 * x as u8, 0, 0]));
    let fields = format!(
        "fields: [{WOOD}, {{id: sand, strokes: [{{path: [[3000, 500], [3000, 1500]], radius: 200, value: 0.8}}, {{path: [3000, 1500], value: 0}}]}}, \
         {{id: planted, image: splat.png, channel: red}}, {{id: patches, noise: {{wavelength: 400}}}}, \
         {{id: mixed, expr: '10 * wood + sand + x / 1000 + 0 * slope'}}, {{id: off, expr: '5', enabled: false}}]"
    );
    let files = MemoryFiles::default().with("splat.png", crate::raster::encode_png(picture));
    let world = compiled(&rolling_text(201, &fields), files).0.unwrap();
    let at = |name: &str, places: [(f64, f64); 3]| places.map(|(x, z)| value(&world, name, x, z));
    assert_eq!(at("wood", [(1500.0, 1000.0), (1700.0, 1000.0), (1900.0, 1000.0)]), [1.0, 0.5, 0.0]);
    assert_eq!(at("sand", [(3000.0, 800.0), (3200.0, 800.0), (3000.0, 1500.0)]), [0.8, 0.0, 0.0]);
    assert_eq!(at("planted", [(0.0, 0.0), (2000.0, 0.0), (4000.0, 0.0)]), [0.0, 0.5, 1.0]);
    assert_eq!(at("mixed", [(1000.0, 1000.0), (3000.0, 800.0), (4000.0, 0.0)]), [11.0, 3.8, 4.0]);
    assert_eq!(world.fields.named("off").to_grid().extent(), (0.0, 0.0));
    let (low, high) = world.fields.named("patches").to_grid().extent();
    assert!((0.0..0.2).contains(&low) && (0.8..=1.0).contains(&high));
}

#[test]
fn biomes_masks_and_materials_read_fields() {
    let others = format!(
        "fields: [{WOOD}, {{id: from_camp, distance: camp}}, {{id: from_top, distance: summit}}]\nanchors: [{{id: summit}}]\n\
         features: [{{id: camp, pins: [{{index: 0, at: [3000, 1000]}}]}}]\n\
         biomes: {{rules: [{{id: desert, when: {{fields: {{wood: {{min: 0.99}}}}}}}}, {{id: cap, biome: volcanic, when: {{fields: {{from_top: {{max: 100}}}}}}}}]}}\n\
         materials: {{rules: [{{id: pad, when: {{fields: {{from_camp: {{max: 100}}}}}}}}]}}"
    );
    let world = after(
        &rolling(129, &others),
        &[Edit::new(
            "biomes.rules.desert",
            crate::yaml::Change::Set(
                json!({"id": "dunes", "biome": "desert", "when": {"fields": {"wood": {"min": 0.99}}}}),
            ),
        )],
    );
    let ground = &world.ground;
    let map = ground.lattice();
    assert_eq!(ground.biomes.at(map.nearest(Point::new(700.0, 1400.0))).id, "desert");
    assert_eq!(ground.biomes.at(world.anchors[0].as_ref().unwrap().sample).id, "volcanic");
    let material = |at: Point| {
        &ground.materials.as_ref().unwrap().at(ground.surface.as_ref().unwrap(), at).0.id
    };
    assert!(
        material(Point::new(3000.0, 1000.0)) == "pad"
            && material(Point::new(3300.0, 1000.0)) != "pad"
    );

    let raised = after(
        &world,
        &[Edit::set(
            "terrain.finish",
            json!([{"id": "up", "kind": "remap", "curve": [[0, 50]], "mask": {"field": "wood"}}]),
        )],
    );
    let rise = |x: f64| value(&raised, "height", x, 1000.0) - value(&world, "height", x, 1000.0);
    assert!((rise(1000.0) - 50.0).abs() < 1e-3 && rise(2000.0) == 0.0);
}

#[test]
fn a_field_that_is_made_too_late_shows_the_loop() {
    let fields = "fields: [{id: near, distance: camp}, {id: mix, expr: 'near + slope'}]\nfeatures: [{id: camp}]\n";
    let said = refusal(&format!(
        "{fields}biomes: {{rules: [{{id: r, biome: desert, when: {{fields: {{mix: {{max: 1}}}}}}}}]}}"
    ));
    assert!(said.contains("r → mix → near → camp → the biomes → r"), "{said}");
    let said = refusal(&fields.replace("{id: camp}", "{id: camp, thin: mix}"));
    assert!(said.contains("in a loop: camp → mix → near → camp"), "{said}");
    assert!(refusal("fields: [{id: a, expr: b}, {id: b, expr: a}]").contains("a → b → a"));
}

#[test]
fn a_bad_field_gets_its_place_and_a_suggestion() {
    for (field, wanted) in [
        (
            "{id: a, expr: \"1 + slop\"}",
            "4:29: no signal or field is called `slop`, at column 5 of `expr`; did you mean `slope`?",
        ),
        ("{id: a, expr: 2 * * 3}", "4:28: `*` is not expected, at column 5"),
        ("{id: a}", "has no source"),
        ("{id: a, noise: {}, distance: sea}", "has `noise` and `distance`"),
        ("{id: slope, noise: {}}", "built-in signal"),
        ("{id: a, walk: {from: rivr}}", "did you mean `river`?"),
    ] {
        let said = refusal(&format!("fields: [{field}]"));
        assert!(said.contains(wanted), "{said}");
    }
}

#[test]
fn thin_keeps_its_share_of_the_same_scatter() {
    let world = rolling(
        257,
        &format!("fields: [{WOOD}]\nfeatures: [{{id: pine, density: 3000, spacing: 6}}]"),
    );
    let thinned = after(&world, &[Edit::set("features.pine.thin", "wood")]);
    let wood = world.fields.named("wood");
    let kept = |range: std::ops::RangeInclusive<f32>| {
        let there =
            world.instances("pine").iter().filter(|one| range.contains(&wood.at(one.sample)));
        share(there.map(|one| thinned.placed[0].instance(one.index) == Some(one)))
    };
    assert_eq!([kept(1.0..=1.0), kept(0.0..=0.0)], [1.0, 0.0]);
    assert!((kept(0.4..=0.6) - 0.5).abs() < 0.06);
}

#[test]
fn the_funnel_the_checklist_and_the_fixes_know_fields_and_relief() {
    let pattern = "{id: farm, instances: 3, geometry: {rectangle: {width: {min: 80, max: 160}, height: 90}}, where: {fields: {wood: {min: 2}}, relief: {max: 12}}}";
    let world = rolling(257, &format!("fields: [{WOOD}]\nfeatures: [{pattern}]"));
    assert!(world.placed[0].funnel_text().contains("0 with wood ≥ 2"));
    let checks = world.inquire(0).at(Point::new(1000.0, 1000.0));
    assert!(checks.iter().any(|check| check.reading == "wood is 1.00, needs ≥ 2"));
    assert!(checks.iter().any(|check| check.reading.starts_with("relief is about")));
    let fix = remedies(&world, 0, &Cancel::default()).unwrap().remove(0);
    assert!(fix.suffices && fix.summary.contains("where.fields.wood.min"), "{fix:?}");

    let many = after(
        &world,
        &[
            Edit::set("features.farm.where.fields.wood.min", 0),
            Edit::set("features.farm.instances", 60),
        ],
    );
    assert_eq!(many.instances("farm").len(), 60);
    for farm in many.instances("farm") {
        let heights = Vec::from_iter(
            crate::base::shapes::samples_under(farm.footprint, many.ground.lattice())
                .map(|sample| many.ground.relief().height[sample]),
        );
        assert!(quantile(1.0, heights.clone()) - quantile(0.0, heights) <= 12.0);
    }
}

#[test]
fn a_pattern_repaints_its_ground_after_all_are_placed() {
    let world = rolling(
        257,
        "features: [{id: swamp, instances: 3, geometry: {circle: {radius: 150}}}, {id: reed, instances: 9, where: {biomes: [volcanic]}}]",
    );
    let painted = after(&world, &[Edit::set("features.swamp.biome", "volcanic")]);
    let map = world.ground.lattice();
    for sample in 0..map.shape.len() {
        let is_under = world
            .instances("swamp")
            .iter()
            .any(|one| map.distance(one.at(), map.point_of(sample)) <= 150.0);
        let wanted = if is_under { "volcanic" } else { &world.ground.biomes.at(sample).id };
        assert_eq!(painted.ground.biomes.at(sample).id, wanted);
    }
    assert!(painted.instances("reed").is_empty());
    assert_ne!(painted.ground.biomes.cost, world.ground.biomes.cost);
}

#[test]
fn enclosed_holds_until_the_wall_has_a_gap() {
    let text = "edition: 2\nmeta: {name: t}\nanchors: [{id: town, at: [1000, 1000]}]\nexpect: [{enclosed: {from: town, max_slope: 45}}]\n\
                water: {lakes: {min_area: 1e9}}\n\
                terrain: {size: 2000, resolution: 129, sea: none, finish: [{id: wall, kind: sculpt, strokes: \
                [{brush: raise, path: [[300, 300], [1700, 300], [1700, 1700], [300, 1700], [300, 300]], radius: 100, amount: 300}]}]}";
    let walled = Compiler::default().world(text);
    assert!(walled.expectations[0].passed);
    let open =
        after(&walled, &[Edit::set("terrain.finish.wall.strokes.0.path.4", json!([300, 700]))]);
    let failure = open.expectations[0].failure.clone().unwrap();
    assert!(failure.message.contains("one does, at [0, "), "{failure}");
}

#[test]
fn renaming_and_deleting_follow_every_use_of_a_field() {
    let others = format!(
        "fields: [{WOOD}, {{id: mix, expr: 'wood * (wood + near)'}}, {{id: near, walk: town}}]\nanchors: [{{id: town, at: [900, 900]}}]\n\
         biomes: {{rules: [{{id: r, biome: desert, when: {{fields: {{wood: {{min: 0.5}}}}}}}}]}}\n\
         features: [{{id: a, instances: 5, thin: wood, biome: desert, where: {{fields: {{wood: {{min: 0.1}}}}}}, prefer: {{fields: {{wood: high}}}}}}, {{id: b, pins: [{{index: 0, follows: town}}]}}]"
    );
    let world = rolling(65, &others);
    let item = |key| Item::at(&world.definition.tree, key).unwrap();
    let renamed = after(&world, &item("fields.wood").renamed("grove").unwrap());
    assert_eq!(renamed.instances("a"), world.instances("a"));
    assert_eq!(renamed.fields.named("mix").to_grid(), world.fields.named("mix").to_grid());
    assert_eq!(renamed.ground.biomes.index, world.ground.biomes.index);

    let text = |key| after(&world, &item(key).deleted()).request.file.text().to_owned();
    assert!(!text("fields.wood").contains("wood") && !text("fields.wood").contains("id: r,"));
    assert!(
        !text("anchors.town").contains("town")
            && text("anchors.town").contains("wood * (wood + 0)")
    );
}
