//! What is drawn after erosion: it changes nothing outside itself, and a drawn river is a real one.

use serde_json::{Value, json};

use super::*;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::shapes::{MapShape, Polygon, Polyline, ShapeIndex};
use crate::spec::{Brush, Word};
use crate::terrain::{Cover, River};
use crate::yaml::Change;

/// A random thing to draw: the list that it goes in, its keys, its shape, and how far beyond that it may reach.
fn random_drawing(chance: Genome) -> (&'static str, Value, MapShape, f64) {
    let number = |name: &str, low: f64, high: f64| chance.derive(name).between(low, high).round();
    let first = Point::new(number("x", -100.0, 4100.0), number("z", -100.0, 4100.0));
    let points = Vec::from_iter((0..4).map(|step| {
        let [east, south] =
            [0, 1].map(|axis| chance.at(step).at(axis).between(-600.0, 600.0).round());
        first + Point::new(east, south)
    }));
    let line = Polyline::new(points.clone());
    let size = number("size", 60.0, 400.0);
    let blend = ["add", "max", "min", "replace"][chance.derive("blend").pick(4)];
    let common = json!({"id": "drawn", "height": number("height", 20.0, 300.0), "blend": blend, "ruggedness": 1});
    let with = |more: Value| {
        Value::from_iter(
            [&common, &more].into_iter().flat_map(|keys| keys.as_object().unwrap().clone()),
        )
    };
    let kinds = [
        "peak", "plateau", "basin", "volcano", "island", "ridge", "valley", "level", "sculpt",
        "course",
    ];
    match kinds[chance.pick(kinds.len())] {
        kind @ ("ridge" | "valley") => (
            "terrain.finish",
            with(json!({"kind": kind, "path": points, "width": 2.0 * size})),
            line.into(),
            size,
        ),
        "level" => {
            let keys = json!({"id": "drawn", "kind": "level", "area": points, "feather": size});
            ("terrain.finish", keys, Polygon::new(points).into(), size)
        }
        "sculpt" => {
            let strokes = Brush::NAMES
                .iter()
                .map(|brush| json!({"brush": brush, "path": points, "radius": size, "amount": 7}));
            (
                "terrain.finish",
                json!({"id": "drawn", "kind": "sculpt", "strokes": Value::from_iter(strokes)}),
                line.into(),
                size,
            )
        }
        "course" => {
            let on_the_map = points
                .iter()
                .map(|at| Point::new(at.x.clamp(0.0, 4000.0), at.z.clamp(0.0, 4000.0)));
            let ends = Vec::from_iter(on_the_map.take(2));
            (
                "water.courses",
                json!({"id": "drawn", "path": ends, "valley": size}),
                Polyline::new(ends).into(),
                size,
            )
        }
        kind => (
            "terrain.finish",
            with(json!({"kind": kind, "at": first, "radius": size})),
            Polyline::new(vec![first]).into(),
            size,
        ),
    }
}

#[test]
fn nothing_that_is_drawn_changes_a_height_or_a_rank_outside_its_extent() {
    let world = rolling(257, "");
    let before = world.ground.relief();
    let map = before.lattice;
    let mut effective = 0;
    for case in 0..80 {
        let (list, keys, shape, reach) = random_drawing(Genome::from_name("drawing").at(case));
        let drawn = after(&world, &[Edit::new(list, Change::Insert(0, keys.clone()))]);
        let relief = drawn.ground.relief();
        let extent = ShapeIndex::new(map, [shape]);
        for sample in (0..map.shape.len())
            .filter(|&sample| !extent.is_any_within(map.point_of(sample), reach + 1e-3))
        {
            assert_eq!(relief.height[sample].to_bits(), before.height[sample].to_bits(), "{keys}");
            assert_eq!(relief.elev_pct[sample], before.elev_pct[sample], "{keys}");
        }
        effective += usize::from(relief.height != before.height);
    }
    assert!(effective > 60, "{effective}");
}

#[test]
fn drawing_after_erosion_does_not_erode_again() {
    let text = rolling_text(129, "water: {courses: []}").replace("layers:", "finish: [], layers:");
    let mut compiler = Compiler::default();
    compiler.world(&text);
    for (from, to) in [
        (
            "finish: []",
            "finish: [{id: a, kind: sculpt, strokes: [{brush: raise, path: [900, 900]}]}]",
        ),
        ("courses: []", "courses: [{id: a, path: [[900, 900], [900, 3900]]}]"),
    ] {
        let (_, stages) =
            compiler.outcome(&request(&text.replace(from, to), MemoryFiles::default()));
        assert!(stages.contains(&"finish") && !stages.contains(&"terrain"), "{stages:?}");
    }
}

#[test]
fn a_level_area_is_level_on_the_surface_before_erosion_or_after_it() {
    let square = json!({"id": "square", "kind": "level", "area": [[1600, 1400], [1800, 1400], [1800, 1560], [1600, 1560]], "height": 190});
    for list in ["terrain.finish", "terrain.layers"] {
        let world = after(
            &rolling(513, ""),
            &[Edit::new(list, Change::Insert(usize::MAX, square.clone()))],
        );
        let places = (0..400).map(|step| {
            Point::new(1630.0 + 7.0 * f64::from(step % 20), 1430.0 + 5.0 * f64::from(step / 20))
        });
        let worst =
            quantile(0.95, places.map(|at| (world.ground.standing_height(at) - 190.0).abs()));
        assert!(worst < 0.01, "{list}: {worst}");
    }
}

#[test]
fn each_brush_does_what_it_says() {
    let world = Compiler::default().world(&rolling_text(257, "").replace("rolling", "badlands"));
    let map = world.ground.lattice();
    let middle = Point::new(2000.0, 1500.0);
    let brushed = |stroke: Value| {
        let mut stroke = stroke;
        stroke["path"] = json!([[1800, 1500], [2200, 1500]]);
        stroke["radius"] = json!(300);
        after(
            &world,
            &[Edit::set(
                "terrain.finish",
                json!([{"id": "a", "kind": "sculpt", "strokes": [stroke]}]),
            )],
        )
    };
    let height = |world: &World| world.ground.relief().height[map.nearest(middle)];
    let mean_bend = |world: &World| {
        quantile(
            0.5,
            map.square(middle, 120.0)
                .map(|sample| world.fields.signal("curvature").at(sample).abs()),
        )
    };
    assert_eq!(height(&brushed(json!({"brush": "raise", "amount": 6}))), height(&world) + 6.0);
    assert_eq!(height(&brushed(json!({"brush": "lower", "amount": 6}))), height(&world) - 6.0);
    assert_eq!(height(&brushed(json!({"brush": "flatten", "height": 77}))), 77.0);
    assert!(mean_bend(&brushed(json!({"brush": "smooth"}))) < 0.5 * mean_bend(&world));
}

fn drawn_river<'a>(world: &'a World, id: &str) -> &'a River {
    let mut own =
        world.ground.drainage().rivers.iter().filter(|river| river.id.as_deref() == Some(id));
    let river = own.next().unwrap();
    assert!(own.next().is_none());
    river
}

#[test]
fn a_course_across_a_ridge_reaches_its_mouth_never_climbs_and_carries_the_lake_above_it() {
    for (genome, resolution) in [(1, 257), (2, 513), (3, 257), (4, 129)] {
        let layers = "[{id: land, kind: coast, facing: 180, land: 0.85, height: 120, ruggedness: 0.1}, \
                      {id: tarn, kind: basin, at: [2000, 800], radius: 450, height: 50}, \
                      {id: wall, kind: ridge, path: [[300, 1900], [3700, 1900]], width: 900, height: 220}]";
        let text = format!(
            "edition: 2\nmeta: {{name: t, genome: '{genome}'}}\nterrain: {{size: 4000, resolution: {resolution}, erosion: {{}}, layers: {layers}}}"
        );
        let natural = Compiler::default().world(&text);
        let path = json!([[2000, 800], [2150, 1500], [1900, 2300], [2000, 3950]]);
        let world = after(
            &natural,
            &[Edit::set(
                "water.courses",
                json!([{"id": "gorge", "path": path, "width": 14, "depth": 2}]),
            )],
        );
        let drainage = world.ground.drainage();
        let map = drainage.lattice;
        let river = drawn_river(&world, "gorge");
        assert!(river.course.is_sorted_by(|a, b| a.level >= b.level));
        assert_eq!(json!(river.end), "sea");
        assert_eq!(river.course.last().unwrap().at, Point::new(2000.0, 3950.0));
        let surface = world.ground.surface.as_ref().unwrap();
        for station in &river.course {
            assert!(
                station.depth >= 2.0 && station.level - surface.height_at(station.at) > 1.95,
                "{station:?}"
            );
        }

        let lake = map.nearest(Point::new(2000.0, 800.0));
        assert_eq!(drainage.cover[lake], Cover::Lake);
        assert!(
            (drainage.water_level[lake] - natural.ground.drainage().water_level[lake]).abs() < 1.0
        );
        let line = ShapeIndex::new(map, [river.line()]);
        let downstream = std::iter::successors(Some(lake), |&sample| {
            Some(drainage.receiver(sample)).filter(|&next| next != sample)
        });
        let running =
            Vec::from_iter(downstream.filter(|&sample| drainage.cover[sample] != Cover::Lake));
        assert_eq!(drainage.cover[running[running.len() - 1]], Cover::Sea);
        assert!(
            running.iter().all(|&sample| line.is_any_within(map.point_of(sample), 3.0 * map.cell)),
            "genome {genome}"
        );
    }
}

#[test]
fn any_courses_fall_all_the_way_and_leave_no_water_in_a_loop() {
    for wraps in [false, true] {
        let world = Compiler::default().world(
            &rolling_text(129, "").replace("size: 4000", &format!("size: 4000, wrap: {wraps}")),
        );
        for chance in (0..25).map(|case| Genome::from_name("courses").at(case)) {
            let course = |number: u64| {
                let point = |step: u64| {
                    [0, 1].map(|axis| {
                        chance.at(number).at(step).at(axis).between(-300.0, 4300.0).round()
                    })
                };
                json!({"id": format!("c{number}"), "path": Vec::from_iter((0..4).map(point)), "meander": number as f64 / 2.0})
            };
            let drawn =
                after(&world, &[Edit::set("water.courses", Value::from_iter((0..3).map(course)))]);
            let drainage = drawn.ground.drainage();
            let outlets = (0..drainage.lattice.shape.len())
                .filter(|&sample| drainage.receiver(sample) == sample);
            assert_eq!(
                outlets.map(|sample| drainage.drained[sample] as usize).sum::<usize>(),
                drainage.lattice.shape.len()
            );
            assert!(["c0", "c1", "c2"].iter().all(|id| drawn_river(&drawn, id).course.len() > 1));
            assert!(
                drainage
                    .rivers
                    .iter()
                    .all(|river| river.course.is_sorted_by(|a, b| a.level >= b.level))
            );
        }
    }
}

#[test]
fn a_course_that_is_drawn_uphill_says_so() {
    let (_, said) = compiled(
        &rolling_text(129, "water: {courses: [{id: a, path: [[2000, 3900], [2000, 1000]]}]}"),
        MemoryFiles::default(),
    );
    assert!(said.contains("embankment") && said.contains("turn it round"), "{said}");
}

#[test]
fn a_tributary_is_the_same_wherever_it_is_listed_and_a_dam_is_named() {
    let layers = "[{id: land, kind: coast, facing: 180, height: 60}, {id: hills, kind: noise, wavelength: 1500, amplitude: 40}]";
    let with = |first: &str, second: &str| {
        let terrain = format!(
            "{{size: 4000, resolution: 129, layers: {layers}, erosion: {{landscape: rolling}}}}"
        );
        let text = format!(
            "edition: 2\nmeta: {{name: r, genome: '15'}}\nterrain: {terrain}\nwater: {{courses: [{first}, {second}]}}"
        );
        let (world, said) = compiled(&text, MemoryFiles::default());
        (world.unwrap().ground.relief().height.clone(), said)
    };
    let main = "{id: gorge, path: [[2300, 500], [2250, 1650], [1950, 3600]]}";
    let side = "{id: side, path: [[1500, 1700], [2220, 1900]]}";
    assert!(with(main, side).0 == with(side, main).0);
    assert!(!with(main, side).1.contains("dams"));
    let (_, said) = with(main, "{id: across, path: [[1500, 800], [2800, 800]]}");
    assert!(said.contains("`across` dams `gorge`"), "{said}");
}

#[test]
fn a_pin_cannot_follow_a_layer_that_has_no_place() {
    let text = rolling_text(129, "features: [{id: a, pins: [{index: 0, follows: hills}]}]");
    let (_, said) = compiled(&text, MemoryFiles::default());
    assert!(said.contains("covers the whole map"), "{said}");
}

#[test]
fn a_pin_moves_with_what_it_follows_and_keeps_its_looks() {
    let features = "anchors: [{id: summit}]\nfeatures: [{id: castle, pins: [{index: 0, follows: crag}, {index: 1, follows: summit, at: [10, 20]}]}]";
    let text = rolling_text(129, features).replace(
        "layers:",
        "finish: [{id: crag, kind: plateau, at: [900, 900], radius: 200, height: 30}], layers:",
    );
    let world = Compiler::default().world(&text);
    let moved = after(&world, &[Edit::set("terrain.finish.crag.at", json!([1200, 900]))]);
    let [here, there] = [&world, &moved].map(|world| world.instances("castle")[0]);
    assert_eq!(
        (here.at(), there.at(), here.yaw),
        (Point::new(900.0, 900.0), Point::new(1200.0, 900.0), there.yaw)
    );
    assert_eq!(
        world.instances("castle")[1].at(),
        world.anchors[0].as_ref().unwrap().at + Point::new(10.0, 20.0)
    );
    assert!(
        refusal("features: [{id: a, pins: [{index: 0, follows: hils}]}]")
            .contains("did you mean `hills`?")
    );
}

#[test]
fn too_much_drawing_is_refused_with_its_limit() {
    let zigzag = Value::from_iter((0..1000).map(|step| json!([step % 2 * 4000, step])));
    let heavy = json!([{"id": "a", "strokes": vec![json!({"path": zigzag, "radius": 4000}); 5]}]);
    assert!(refusal(&format!("fields: {heavy}")).contains("cover the map over 4096 times"));
    let many = json!([{"id": "a", "strokes": vec![json!({"path": [1, 1]}); 10_001]}]);
    assert!(refusal(&format!("fields: {many}")).contains("the most is 10,000"));
    assert!(refusal("fields: [{id: a, area: [[0, 0], [9, 9]]}]").contains("three corners"));
    assert!(refusal("water: {courses: [{id: a, path: [5, 5]}]}").contains("two points"));
}
