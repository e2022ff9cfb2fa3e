use super::*;
use crate::base::genome::Genome;
use crate::base::geometry::Outline;

fn map(wrap: bool) -> Lattice {
    Lattice::covering(1000.0, 600.0, 11, wrap)
}

fn points(pairs: &[[f64; 2]]) -> Vec<Point> {
    pairs.iter().map(|&pair| pair.into()).collect()
}

fn gap(shape: impl Into<MapShape>, wrap: bool, at: [f64; 2]) -> f64 {
    ShapeIndex::new(map(wrap), [shape]).nearest(at.into()).unwrap().1
}

#[test]
fn a_line_runs_on_across_the_seam() {
    let line = || Polyline::new(points(&[[900.0, 100.0], [1100.0, 100.0], [1100.0, 300.0]]));
    assert_eq!(gap(line(), true, [50.0, 130.0]), 30.0);
    assert_eq!(gap(line(), true, [140.0, 200.0]), 40.0);
    assert_eq!(gap(line(), false, [140.0, 100.0]), 760.0);
    assert_eq!(gap(Polyline::new(points(&[[990.0, 0.0]])), true, [20.0, 40.0]), 50.0);
}

#[test]
fn an_area_holds_its_inside_but_not_its_notch() {
    let corners = [[800.0, 0.0], [1200.0, 0.0], [1200.0, 400.0], [1000.0, 100.0], [800.0, 400.0]];
    let area = Polygon::new(points(&corners));
    assert_eq!(gap(area.clone(), true, [150.0, 100.0]), 0.0);
    assert_eq!(gap(area.clone(), true, [250.0, 100.0]), 50.0);
    assert_eq!(gap(area.clone(), false, [150.0, 100.0]), 650.0);
    assert!(!area.contains(map(true), Point::new(0.0, 300.0)));
}

fn any_place(chance: Genome) -> Point {
    Point::new(chance.at(0).between(-100.0, 1100.0), chance.at(1).between(0.0, 600.0))
}

fn any_shape(chance: Genome) -> MapShape {
    let centre = any_place(chance);
    let size = [0.0, 3.0, 40.0, 150.0][chance.at(2).pick(4)];
    let corner = |step: u64| centre + Point::toward(chance.at(step).between(0.0, 360.0)) * size;
    let corners = (3..8).map(corner).collect();
    match chance.pick(3) {
        0 => Polyline::new(corners).into(),
        1 => Polygon::new(corners).into(),
        _ => {
            let outline = Outline::Rectangle { width: size, height: size / 4.0 };
            let forward = Point::toward(chance.at(3).between(0.0, 360.0));
            Footprint { centre, forward, outline }.into()
        }
    }
}

fn gap_with_no_index(shape: &MapShape, map: Lattice, point: Point) -> f64 {
    let to_line = |line: &Polyline| {
        line.segments().map(|segment| segment.gap(map, point)).fold(f64::INFINITY, f64::min)
    };
    match shape {
        MapShape::Footprint(footprint) => footprint.gap(map.offset(footprint.centre, point)),
        MapShape::Line(line) => to_line(line),
        MapShape::Area(area) if area.contains(map, point) => 0.0,
        MapShape::Area(area) => to_line(area.border()),
    }
}

#[test]
fn the_index_finds_what_a_look_at_every_shape_finds() {
    for map in [map(false), map(true)] {
        let shapes =
            Vec::from_iter((0..60).map(|at| any_shape(Genome::from_name("shapes").at(at))));
        let index = ShapeIndex::new(map, shapes.clone());
        for point in (0..2000).map(|at| any_place(Genome::from_name("points").at(at))) {
            let gaps = shapes.iter().map(|shape| gap_with_no_index(shape, map, point));
            let (number, least) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            assert_eq!(index.nearest(point), Some((number, least)));
            assert!(index.is_any_within(point, least));
            assert!(index.may_reach_row(point.z, least));
            assert!(!index.is_any_within(point, least - 1e-6));
        }
    }
}

#[test]
fn one_long_shape_does_not_widen_the_search_for_the_rest() {
    let road = Polyline::new((0..=100).map(|step| Point::new(10.0, 6.0) * step.into()).collect());
    let posts = (0..100).map(|step| Footprint::point(Point::new(10.0 * f64::from(step), 590.0)));
    let index = ShapeIndex::new(map(false), posts.map(MapShape::from).chain([road.into()]));
    let mut looked_at = Vec::new();
    index.for_each_near(Point::new(100.0, 590.0), 5.0, |number| looked_at.push(number));
    assert_eq!(looked_at, [10]);
}
