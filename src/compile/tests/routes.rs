//! Roads, bridges and pads, measured on the surface itself.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::{Polygon, ShapeIndex};
use crate::bundle::graph;
use crate::disk::Sample;
use crate::routing::edges;
use crate::study::{Difference, Digest, route_remedies};
use crate::terrain::{Road, Window};

const PLACES: &str = "features: [{id: village, use: village, instances: 5, spacing: 800, geometry: {circle: {radius: 100}}}, \
    {id: castle, use: castle}, {id: pine, density: 1500}]\n";
const HIGH_ROAD: &str = "{id: high_road, connect: [village, castle], width: 6, max_slope: 8}";

fn joined() -> Arc<World> {
    rolling(257, &format!("{PLACES}routes: [{HIGH_ROAD}]"))
}

/// 1.5 km of ground whose height is a function of the place, with no rivers but those that are drawn.
fn shaped(height: impl Fn(f64, f64) -> f64, others: &str) -> (Arc<World>, String) {
    let row = |row: u32| {
        Vec::from_iter((0..151).map(|column| {
            format!("{:.2}", height(10.0 * f64::from(column), 10.0 * f64::from(row)))
        }))
        .join(" ")
    };
    let file = format!(
        "ncols 151\nnrows 151\ncellsize 10\n{}",
        Vec::from_iter((0..151).map(row)).join("\n")
    );
    let text = format!(
        "edition: 2\nmeta: {{name: t}}\nterrain: {{layers: [{{id: a, kind: heightmap, path: a.asc}}]}}\n{others}"
    );
    let text = if text.contains("water:") {
        text
    } else {
        text + "\nwater: {rivers: {min_catchment: 1e9}}"
    };
    let (world, said) = compiled(&text, MemoryFiles::default().with("a.asc", file));
    (world.unwrap_or_else(|| panic!("{said}")), said)
}

const ENDS: &str = "anchors: [{id: a, at: [750, 200]}, {id: b, at: [750, 1300]}]\n";
const STREAM: &str = "water: {rivers: {min_catchment: 1e9}, courses: [{id: brook, path: [[0, 500], [1500, 1000]], width: 12}]}\n";

/// The height and the water's level as an export at one metre has them, read between its samples.
fn exported(ground: &Ground, at: Point) -> (f32, f32) {
    let window = Window {
        origin: Point::new(at.x.floor(), at.z.floor()),
        spacing: 1.0,
        columns: 0..2,
        rows: 0..2,
    };
    let tile = ground.surface.as_ref().unwrap().tile(&window, None);
    (tile.height.bilinear(at.x.fract() as f32, at.z.fract() as f32), tile.water_level.extent().1)
}

/// Tests every promise that a road or a pad makes.
#[track_caller]
fn audit(world: &World) {
    let ground = &world.ground;
    let map = ground.lattice();
    let works = ground.earthworks().unwrap();
    let natural = world.bare.ground.surface.as_ref().unwrap();
    let pads = ShapeIndex::new(map, works.pads.iter().map(|pad| pad.shape));
    let deepest = works.roads.iter().map(|road| road.max_cut).fold(0.0, f32::max);
    for edge in world.network().into_iter().flat_map(edges) {
        let road = &edge.road;
        let mut along = vec![0.0];
        for (step, ends) in road.points.windows(2).enumerate() {
            let way = ends[1].at - ends[0].at;
            along.push(along[step] + way.length());
            assert!(way.length() <= 10.0);
            let point = road.point_at(step as f64 + 0.4);
            let (height, water) = exported(ground, map.wrapped(point.at));
            let place = format!("{} at {:?}", edge.route, point.at);
            if road.is_bridged(step) {
                assert!(
                    point.height > water && point.height > height - 0.3,
                    "{place}: the deck is buried"
                );
                continue;
            }
            assert!(
                (height - point.height).abs() <= 0.3,
                "{place}: the ground is at {height} and the road at {}",
                point.height
            );
            assert!(
                height > water && ground.drainage().standing_level(point.at).is_none(),
                "{place} is in the water"
            );
            for metres in [0.0, -0.5, 0.5, -1.0, 1.0, -2.0, 2.0].map(|widths| widths * road.width) {
                let at = point.at + way.unit().right() * metres;
                let moved = ground.surface.as_ref().unwrap().height_at(at) - natural.height_at(at);
                assert!(
                    moved.abs() <= deepest || pads.is_any_within(at, 29.0),
                    "{place}: {moved} m of earth"
                );
            }
        }
        for (first, from) in road.points.iter().enumerate() {
            let Some(last) = (first..along.len()).find(|&last| along[last] - along[first] >= 20.0)
            else {
                break;
            };
            let rise = f64::from(road.points[last].height - from.height).abs();
            let degrees = (rise / (along[last] - along[first])).atan().to_degrees();
            assert!(
                degrees <= f64::from(road.max_slope) + 0.2,
                "{} climbs at {degrees}° at {:?}",
                edge.route,
                from.at
            );
        }
    }
    for pad in &works.pads {
        let border = Polygon::around(pad.shape.grown(-0.6)).unwrap();
        for &at in border
            .border()
            .points()
            .iter()
            .chain([&pad.shape.centre])
            .filter(|&&at| map.contains(at))
        {
            let (height, water) = exported(ground, at);
            assert!(
                (height - pad.height).abs() <= 0.1 && height > water,
                "{} {} is not level at {at:?}",
                pad.pattern,
                pad.index
            );
        }
    }
    let lines = Vec::from_iter(works.roads.iter().map(|road| road.line()));
    let roads = ShapeIndex::new(map, lines);
    for (_, placed) in world.patterns().filter(|(pattern, _)| {
        pattern.is_scatter() && pattern.over_built.is_none() && pattern.pad_margin().is_none()
    }) {
        for at in placed.instances.iter().map(|one| one.at()) {
            assert!(!pads.is_any_within(at, 0.0));
            assert!(
                roads.nearest(at).is_none_or(|(road, gap)| gap > works.roads[road].width / 2.0)
            );
        }
    }
}

/// Each edge by its two ends.
fn lines(world: &World) -> BTreeMap<String, Value> {
    let edges = graph(world)["edges"].as_array().unwrap().clone();
    edges.into_iter().map(|edge| (edge["id"].to_string(), edge["points"].clone())).collect()
}

fn only_road(world: &World) -> &Road {
    let [road] = world.laid(0).roads() else { panic!("{}", world.laid(0).in_words()) };
    road
}

#[test]
fn roads_keep_their_promises_under_any_genome() {
    let streets = "{id: street, per: village, width: 3}";
    let features = PLACES.replace("{id: pine", "{id: house, use: house, along: street}, {id: pine");
    for (genome, (landscape, amplitude)) in
        [("rolling", 200), ("mountain", 380), ("mesa", 260), ("glacial", 420)]
            .into_iter()
            .enumerate()
    {
        let terrain = hills(landscape, amplitude);
        let text = format!(
            "edition: 2\nmeta: {{name: t, genome: '{genome}'}}\nterrain: {{resolution: 257, {terrain}}}\n{features}routes: [{HIGH_ROAD}, {streets}]"
        );
        let world = Compiler::default().world(&text);
        assert!(
            world.laid(0).figures().length > 2000.0 && world.instances("house").len() > 20,
            "{landscape}"
        );
        audit(&world);
    }
}

#[test]
#[ignore = "needs other people's heightmaps"]
fn outside_mountains_get_roads_that_keep_their_promises() {
    let folder = std::env::var("LANDWRIGHT_DATA").unwrap();
    let file = std::fs::read(format!("{folder}/dem/bigtujunga.tif")).unwrap();
    let text = format!(
        "edition: 2\nmeta: {{name: t}}\nterrain: {{layers: [{{id: a, kind: heightmap, path: a.tif}}]}}\n\
         features: [{{id: village, use: village, instances: 5, spacing: 4000}}, {{id: castle, use: castle}}]\nroutes: [{HIGH_ROAD}]"
    );
    let world = compiled(&text, MemoryFiles::default().with("a.tif", file)).0.unwrap();
    assert!(world.laid(0).cut_off.is_empty() && world.laid(0).figures().length > 30_000.0);
    audit(&world);
}

#[test]
fn a_slope_that_is_too_steep_is_climbed_by_switchbacks() {
    let (world, _) = shaped(
        |_, z| 50.0 + 0.4 * z,
        &format!("{ENDS}routes: [{{id: road, connect: [a, b], width: 6, max_slope: 8}}]"),
    );
    let road = only_road(&world);
    let eastward = Vec::from_iter(road.points.windows(2).map(|ends| ends[1].at.x > ends[0].at.x));
    let legs = eastward.chunk_by(|a, b| a == b).filter(|leg| leg.len() > 15).count();
    let shortest = 440.0 / 8_f64.to_radians().tan();
    assert!((5..25).contains(&legs), "{legs}");
    assert!(road.line().length() < 1.35 * shortest);
    // No bend is a corner.
    for three in road.points.windows(3) {
        assert!(
            (three[1].at - three[0].at).unit().dot((three[2].at - three[1].at).unit())
                > 30_f64.to_radians().cos()
        );
    }
    audit(&world);
}

#[test]
fn on_level_ground_a_road_runs_straight_at_any_angle() {
    for end in [[1300, 390], [1300, 830], [500, 1300]] {
        let anchors = format!("anchors: [{{id: a, at: [200, 200]}}, {{id: b, at: {end:?}}}]");
        let (world, _) =
            shaped(|_, _| 50.0, &format!("{anchors}\nroutes: [{{id: road, connect: [a, b]}}]"));
        let straight =
            (Point::new(end[0].into(), end[1].into()) - Point::new(200.0, 200.0)).length();
        assert!(only_road(&world).line().length() < 1.015 * straight, "{end:?}");
    }
}

#[test]
fn a_river_is_crossed_on_a_short_square_bridge_and_is_not_dammed() {
    let features = "features: [{id: bridge, use: bridge}]\n";
    let (world, _) = shaped(
        |x, _| 60.0 - 0.01 * x,
        &format!("{ENDS}{STREAM}{features}routes: [{{id: road, connect: [a, b]}}]"),
    );
    let road = only_road(&world);
    let [bridge] = &road.bridges[..] else { panic!("{:?}", road.bridges) };
    let span = road.points[*bridge.end()].at - road.points[*bridge.start()].at;
    assert!(
        span.length() < 30.0 && span.unit().dot(Point::new(3.0, 1.0).unit()).abs() < 0.3,
        "{span:?}"
    );
    let before = world.bare.ground.surface.as_ref().unwrap();
    for station in &world.ground.drainage().rivers[0].course {
        assert_eq!(
            world.ground.surface.as_ref().unwrap().height_at(station.at),
            before.height_at(station.at)
        );
    }
    let [deck] = world.instances("bridge") else { panic!() };
    assert!((deck.height - road.points[bridge.start().midpoint(*bridge.end())].height).abs() < 0.3);
    assert!(deck.footprint.forward.dot(span.unit()) > 0.99);
    audit(&world);
}

#[test]
fn a_place_that_is_cut_off_is_named_with_its_barrier_and_a_fix_that_works() {
    let cliff = |_: f64, z: f64| 50.0 + (2.5 * (z - 700.0)).clamp(0.0, 60.0);
    let level = |x: f64, _: f64| 60.0 - 0.01 * x;
    for (height, others, keys, reason) in [
        (&level as &dyn Fn(f64, f64) -> f64, STREAM, "bridges: false", "by a river near"),
        (&level, STREAM, "bridges: {max_span: 9}", "no bridge of up to 9 m"),
        (&level, STREAM, "avoid: [{of: brook, within: 30}]", "by `brook` near"),
        (&cliff, "", "max_cut: 4", "too steep for a grade of 10°"),
    ] {
        let (world, said) = shaped(
            height,
            &format!(
                "{ENDS}{others}routes: [{{id: road, connect: [a, b], {keys}}}]\nexpect: [{{connected: road}}]"
            ),
        );
        assert!(said.contains("`road` cannot reach") && said.contains(reason), "{said}");
        assert!(!world.expectations[0].passed);
        assert_eq!(graph(&world)["cut_off"].as_array().unwrap().len(), 1);
        let fixes = route_remedies(&world, 0, &Cancel::default()).unwrap();
        let fixed = after(&world, &fixes[0].edits);
        assert!(fixed.expectations[0].passed, "{keys}");
        audit(&fixed);
    }
}

#[test]
fn a_network_is_a_tree_until_it_is_given_loops() {
    let cycles = |world: &World| {
        let graph = graph(world);
        graph["edges"].as_array().unwrap().len() + 1 - graph["nodes"].as_array().unwrap().len()
    };
    let ring = (0..6).map(|number| {
        Point::new(750.0, 750.0)
            + Point::toward(60.0 * f64::from(number)) * (500.0 + 5.0 * f64::from(number))
    });
    let pins = json!(Vec::from_iter(
        ring.enumerate().map(|(index, at)| json!({"index": index, "at": at}))
    ));
    let (tree, _) = shaped(
        |_, _| 50.0,
        &format!("features: [{{id: farm, pins: {pins}}}]\nroutes: [{{id: road, connect: farm}}]"),
    );
    let looped = after(&tree, &[Edit::set("routes.road.loops", 0.2)]);
    assert_eq!([cycles(&tree), cycles(&looped), cycles(&joined())], [0, 1, 0]);
    assert_eq!(looped.laid(0).roads()[..tree.laid(0).roads().len()], *tree.laid(0).roads());
    audit(&looped);
}

#[test]
fn a_route_passes_its_via_points_and_a_path_stays_as_drawn() {
    let routes = "routes: [{id: road, connect: [a, b], via: [[1200, 700]]}, {id: trail, use: footpath, path: [[300, 400], [800, 500], [1400, 450]]}]";
    let (world, said) = shaped(|x, z| 50.0 + 0.03 * x + 0.02 * z, &format!("{ENDS}{routes}"));
    assert_eq!(said, "");
    let gap = |route: usize, at: Point| {
        ShapeIndex::new(
            world.ground.lattice(),
            world.laid(route).roads().iter().map(|road| road.line()),
        )
        .nearest(at)
        .unwrap()
        .1
    };
    assert!(gap(0, Point::new(1200.0, 700.0)) < 0.01 && gap(1, Point::new(800.0, 500.0)) < 0.1);
    // They cross at a junction, which cuts each in two.
    assert_eq!(lines(&world).keys().filter(|id| id.contains("trail")).count(), 2);
    audit(&world);
    let (steep, said) =
        shaped(|_, z| 0.4 * z + 5.0, "routes: [{id: trail, path: [[700, 400], [700, 900]]}]");
    assert!(said.contains("cannot be built as it is drawn"), "{said}");
    let fixes = route_remedies(&steep, 0, &Cancel::default()).unwrap();
    assert!(fixes.iter().any(|fix| fix.suffices && fix.summary.starts_with("via")), "{fixes:?}");
}

#[test]
fn moving_a_village_leaves_the_roads_that_it_does_not_touch() {
    let world = joined();
    let before = lines(&world);
    let mut kept = 0;
    for village in world.instances("village") {
        let pin = json!([{"index": village.index, "at": village.at() + Point::new(130.0, -90.0), "from": village.at()}]);
        let moved = after(&world, &[Edit::set("features.village.pins", pin)]);
        let name = format!("village.{}", village.index);
        for (id, points) in lines(&moved).iter().filter(|(id, _)| !id.contains(&name)) {
            assert!(
                before.get(id).is_none_or(|old| old == points),
                "{id} changed when {name} moved"
            );
            kept += usize::from(before.contains_key(id));
        }
    }
    assert!(kept >= 10, "{kept}");
}

#[test]
fn adding_a_route_changes_only_scatter_and_what_refers_to_it() {
    let bare = rolling(257, PLACES);
    let world = joined();
    for id in ["village", "castle"] {
        let shapes =
            |world: &World| Vec::from_iter(world.instances(id).iter().map(|one| one.footprint));
        assert_eq!(shapes(&bare), shapes(&world));
    }
    assert_eq!(bare.ground.earthworks().unwrap().pads, world.ground.earthworks().unwrap().pads);
    assert!(bare.ground.relief == world.ground.relief && bare.ground.biomes == world.ground.biomes);
    let pines = &bare.placed[2];
    assert!(world.instances("pine").len() < pines.instances.len());
    assert!(
        world
            .instances("pine")
            .iter()
            .all(|one| pines.instance(one.index).is_some_and(|old| old.at() == one.at()))
    );
    let lane = Edit::new(
        "routes",
        crate::yaml::Change::Insert(
            1,
            json!({"id": "lane", "use": "lane", "connect": "village", "loops": 0.5}),
        ),
    );
    let with_a_lane = after(&world, &[lane]);
    assert_eq!(with_a_lane.laid(0).roads(), world.laid(0).roads());
    let said = Difference::between(&Digest::of(&bare), &Digest::of(&world)).overview().join("\n");
    assert!(said.contains("route: high_road added") && !said.contains("pads"), "{said}");
    // The amount of detail is no part of the world.
    assert_eq!(
        after(&world, &[Edit::set("terrain.detail", 0.5)]).fingerprint(),
        world.fingerprint()
    );
    assert_ne!(
        after(&world, &[Edit::set("routes.high_road.width", 5)]).fingerprint(),
        world.fingerprint()
    );
}

#[test]
fn earthworks_are_the_same_in_any_tile_and_lay_their_materials() {
    let world = joined();
    let surface = world.ground.surface.as_ref().unwrap();
    let materials = world.ground.materials.as_ref().unwrap();
    let castle = world.instances("castle")[0].at();
    let window = Window {
        origin: castle - Point::new(90.0, 90.0),
        spacing: 1.0,
        columns: 0..180,
        rows: 0..180,
    };
    let whole = surface.tile(&window, None);
    let part = surface.tile(&Window { columns: 35..170, rows: 13..161, ..window.clone() }, None);
    for row in 13..161 {
        assert_eq!(part.height.row(row - 13), &whole.height.row(row)[35..170]);
    }
    let road = &world.laid(0).roads()[0];
    let on_the_road = road.points[road.points.len() / 2].at;
    assert_eq!(
        [castle, on_the_road].map(|at| materials.at(surface, at).0.id.as_str()),
        ["pad", "road"]
    );
    assert_eq!(world.instances("castle")[0].height, surface.height_at(castle));
}

#[test]
fn pads_that_overlap_share_one_height() {
    let pins =
        "[{index: 0, at: [700, 700]}, {index: 1, at: [700, 750]}, {index: 2, at: [700, 900]}]";
    let features = format!(
        "features: [{{id: yard, geometry: {{circle: {{radius: 30}}}}, level: true, pins: {pins}}}]"
    );
    let (world, _) = shaped(|_, z| 50.0 + 0.1 * z, &features);
    let heights = Vec::from_iter(world.instances("yard").iter().map(|one| one.height));
    assert!(
        heights[0] == heights[1]
            && (heights[0] - 122.5).abs() < 0.2
            && (heights[2] - 140.0).abs() < 0.2,
        "{heights:?}"
    );
    audit(&world);
}

#[test]
fn houses_face_their_street_from_both_sides_and_do_not_overlap() {
    let features = "features: [{id: village, type: feature.settlement.village, pins: [{index: 0, at: [750, 750]}], where: {}}, \
        {id: house, use: house, along: {of: street, every: 18, offset: 12}}, {id: oak, density: 3000}, {id: weed, density: 3000, over_built: true}]";
    let (world, _) = shaped(
        |x, _| 50.0 + 0.04 * x,
        &format!("{features}\nroutes: [{{id: street, per: village, branches: 4, width: 3}}]"),
    );
    let village = world.instances("village")[0].footprint;
    let streets = world.laid(0).roads();
    assert_eq!(streets.len(), 4);
    assert!(
        streets
            .iter()
            .flat_map(|road| &road.points)
            .all(|point| village.gap(point.at - village.centre) == 0.0)
    );
    let index = ShapeIndex::new(world.ground.lattice(), streets.iter().map(|road| road.line()));
    let houses = Vec::from_iter(world.instances("house").iter().map(|one| one.footprint));
    assert!(houses.len() > 30, "{}", houses.len());
    for (number, house) in houses.iter().enumerate() {
        assert!(index.is_any_within(house.centre + house.forward * 12.0, 0.3));
        assert!(
            houses[..number]
                .iter()
                .all(|other: &Footprint| !house.overlaps(other, other.centre - house.centre))
        );
    }
    let inside = |id: &str| {
        world
            .instances(id)
            .iter()
            .filter(|one| village.gap(one.at() - village.centre) == 0.0)
            .count()
    };
    assert!(inside("oak") == 0 && inside("weed") > 100);
    assert_eq!(
        after(&world, &[Edit::set("features.house.instances", 7)]).instances("house").len(),
        7
    );
    audit(&world);
}

#[test]
fn rules_fields_and_rows_follow_a_route_a_river_and_the_shore() {
    let others = PLACES.replace("{id: pine, density: 1500}", "\
        {id: inn, instances: 5, where: {near: [{of: high_road, within: 30}], reach: {from: high_road}}}, \
        {id: camp, instances: 5, where: {avoid: [{of: high_road, within: 300}], fields: {seen: {max: 0}}}}, \
        {id: quay, along: {of: shore, every: 200, offset: 15}}, {id: reed, along: {of: river, every: 100}}");
    let world = rolling(
        257,
        &format!(
            "{others}routes: [{HIGH_ROAD}]\nfields: [{{id: seen, visible: high_road}}, {{id: away, distance: high_road}}]"
        ),
    );
    let map = world.ground.lattice();
    let roads = ShapeIndex::new(map, world.laid(0).roads().iter().map(|road| road.line()));
    let gaps = |id: &str| {
        Vec::from_iter(world.instances(id).iter().map(|one| roads.nearest(one.at()).unwrap().1))
    };
    assert!(gaps("inn").len() == 5 && gaps("inn").iter().all(|&gap| gap <= 30.1));
    assert!(gaps("camp").len() == 5 && gaps("camp").iter().all(|&gap| gap > 299.9));
    for sample in (0..map.shape.len()).step_by(997) {
        assert!(
            (f64::from(world.fields.named("away").at(sample))
                - roads.nearest(map.point_of(sample)).unwrap().1)
                .abs()
                < 0.1
        );
    }
    let faces_the_sea = |one: &crate::placement::Instance| {
        world.ground.drainage().standing_level(one.at() + one.footprint.forward * 30.0).is_some()
    };
    assert!(
        world.instances("quay").len() > 10
            && share(world.instances("quay").iter().map(faces_the_sea)) > 0.8
    );
    assert!(world.instances("reed").len() > 50);
    let rivers =
        ShapeIndex::new(map, world.ground.drainage().rivers.iter().map(|river| river.line()));
    assert!(world.instances("reed").iter().all(|one| rivers.is_any_within(one.at(), 20.0)));
}

#[test]
fn a_road_crosses_the_seam_of_a_wrapped_map() {
    let text = "edition: 2\nmeta: {name: t}\nterrain: {size: [4000, 2000], wrap: true, resolution: 129, erosion: {landscape: rolling, lakes: 0}, layers: [{id: floor, kind: remap, curve: [[0, 90]]}, {id: hills, kind: noise, amplitude: 30}]}\n\
        anchors: [{id: a, at: [300, 900]}, {id: b, at: [3600, 1100]}]\nroutes: [{id: road, connect: [a, b]}]";
    let world = Compiler::default().world(text);
    assert!(only_road(&world).line().length() < 1500.0);
    audit(&world);
}

#[test]
fn mistakes_in_routes_are_named() {
    for (others, expected) in [
        ("routes: [{id: a}]", "`a` does not say where it goes"),
        ("routes: [{id: a, connect: [nowhere]}]", "no anchor, pattern or type is called `nowhere`"),
        ("routes: [{id: a, path: [[1, 1]]}]", "a path needs two points"),
        ("routes: [{id: a, path: [[1, 1], [9, 9]], via: [[3, 3]]}]", "takes no `via`"),
        ("features: [{id: a}]\nroutes: [{id: a, connect: a}]", "the id `a` is used twice"),
        ("features: [{id: b, density: 1}]\nroutes: [{id: a, connect: b}]", "`b` is scatter"),
        ("features: [{id: b, along: a}]\nroutes: [{id: a, connect: b}]", "in a loop: a → b → a"),
        ("features: [{id: b, along: streat}]", "no route, course or line is called `streat`"),
        ("features: [{id: b, facing: line}]", "there is no line to face"),
        ("expect: [{connected: a}]", "no route is called `a`"),
    ] {
        let said = refusal(others);
        assert!(said.contains(expected), "{others}: {said}");
    }
}

#[test]
fn the_vale_is_the_place_of_its_brief() {
    let (world, said) = compiled(Sample::Vale.text(), Sample::Vale);
    let world = world.unwrap();
    assert_eq!(said, "");
    assert!(world.laid(0).figures().bridges > 0 && world.instances("house").len() > 60);
    audit(&world);
    let castle = world.instances("castle")[0].at();
    let moved = after(
        &world,
        &[Edit::set("terrain.finish.crag.at", json!(castle + Point::new(0.0, 300.0)))],
    );
    assert_eq!(moved.instances("castle")[0].at(), castle + Point::new(0.0, 300.0));
    assert!(moved.laid(0).cut_off.is_empty());
    for id in ["town", "village"] {
        let places = |world: &World| Vec::from_iter(world.instances(id).iter().map(|one| one.at()));
        assert_eq!(places(&moved), places(&world));
    }
    audit(&moved);
}

#[test]
fn a_via_point_bends_one_link_and_leaves_the_earlier_ones() {
    let world = joined();
    let [earlier @ .., last] = world.laid(0).roads() else { panic!() };
    let beside = last.points[last.points.len() / 2].at + Point::new(25.0, 25.0);
    let bent = after(&world, &[Edit::set("routes.high_road.via", json!([beside]))]);
    assert!(bent.laid(0).cut_off.is_empty());
    assert_eq!(bent.laid(0).roads()[..earlier.len()], *earlier);
    assert!(bent.network().unwrap().nearest(beside, 1.0).is_some());
    audit(&bent);
}

#[test]
fn a_house_that_is_dragged_still_faces_its_street() {
    let world = compiled(Sample::Vale.text(), Sample::Vale).0.unwrap();
    let pattern = &world.region().patterns[world.region().pattern_index("house").unwrap()];
    let house = &world.instances("house")[5];
    let to = house.at() + Point::new(1.0, 0.0);
    let edits = crate::study::instance_edits::move_to(&world.definition.tree, pattern, house, to);
    let moved = after(&world, &edits);
    let pinned = moved.instances("house").iter().find(|one| one.pinned).unwrap();
    assert_eq!((pinned.index, pinned.yaw), (house.index, house.yaw));
}

#[test]
fn a_via_point_is_passed_even_if_an_earlier_road_joins_the_places() {
    let routes =
        "routes: [{id: first, connect: [a, b]}, {id: second, connect: [a, b], via: [[1100, 750]]}]";
    let (world, _) = shaped(|_, _| 20.0, &format!("{ENDS}{routes}"));
    assert!(world.network().unwrap().nearest(Point::new(1100.0, 750.0), 1.0).is_some());
}

#[test]
fn roads_are_the_same_however_many_threads_lay_links_ahead() {
    let text = rolling_text(129, &format!("{PLACES}\nroutes: [{HIGH_ROAD}]"));
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Compiler::default().world(&text).fingerprint())
    };
    assert_eq!(on(6), on(1));
}
