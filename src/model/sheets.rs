//! Water and roads as flat meshes, for an engine to lay over its terrain.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::builder::{Builder, build};
use super::things::Thing;
use crate::base::color::Color;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::shapes::copies;
use crate::terrain::{Cover, Ground};

const SEA: Color = Color::hex(0x3f7fa8);
const FRESH_WATER: Color = Color::hex(0x4a8aab);
const ROAD: Color = Color::hex(0x9b8567);
/// Metres by which a road lies over its bed, and by which a river reaches into its banks.
const OVER_THE_BED: f32 = 0.05;
const INTO_THE_BANKS: f32 = 0.8;
/// Metres by which a river lies under its level, since it would flicker in the plane of the water that it meets.
const UNDER_ITS_LEVEL: f32 = 0.03;

/// None if it has no triangle. Its origin is at the first of the corners, at a height of 0.
fn sheet(
    name: &'static str,
    corners: [Point; 2],
    recipe: impl Fn(&mut Builder),
) -> Option<(&'static str, Thing)> {
    let model = build(Genome::from_name(name), |builder| {
        if builder.is_fine {
            recipe(builder);
        }
    });
    (model.fine.triangle_count() > 0)
        .then(|| (name, Thing::new(&Arc::new(model), corners[0], 0.0, Point::new(0.0, 1.0))))
}

fn offset(at: Point, height: f32, corners: [Point; 2]) -> Vec3 {
    vec3((at.x - corners[0].x) as f32, height, (at.z - corners[0].z) as f32)
}

/// The sea and the lakes between two corners. Each covers every cell that it touches, and the ground hides the rest.
pub(crate) fn waters(ground: &Ground, corners: [Point; 2]) -> Vec<(&'static str, Thing)> {
    let map = ground.lattice();
    let drainage = ground.drainage();
    let cells = |from: f64, to: f64| (from / map.cell) as isize..(to / map.cell).ceil() as isize;
    let water = |name, cover: Cover, color: Color| {
        let level = |column: isize, row: isize| {
            let samples = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(east, south)| map.shape.clamped(column + east, row + south));
            samples
                .into_iter()
                .find(|&sample| drainage.cover[sample] == cover)
                .map(|sample| drainage.water_level[sample])
        };
        sheet(name, corners, |builder| {
            for row in cells(corners[0].z, corners[1].z) {
                let levels = Vec::from_iter(
                    cells(corners[0].x, corners[1].x).map(|column| (column, level(column, row))),
                );
                for run in levels.chunk_by(|a, b| a.1 == b.1) {
                    let (west, Some(level)) = run[0] else { continue };
                    let east = west + run.len() as isize;
                    let corner = |(column, row): (isize, isize)| {
                        let x = (column as f64 * map.cell).clamp(corners[0].x, corners[1].x);
                        let z = (row as f64 * map.cell).clamp(corners[0].z, corners[1].z);
                        offset(Point::new(x, z), level, corners)
                    };
                    builder.face(
                        &[(west, row), (west, row + 1), (east, row + 1), (east, row)].map(corner),
                        color,
                    );
                }
            }
        })
    };
    [water("sea", Cover::Sea, SEA), water("lakes", Cover::Lake, FRESH_WATER)]
        .into_iter()
        .flatten()
        .collect()
}

/// Each point has its height and its width. No edge is left higher than `ceiling` gives for its place.
fn ribbon(
    builder: &mut Builder,
    map: Lattice,
    points: &[(Point, f32, f32)],
    corners: [Point; 2],
    color: Color,
    ceiling: impl Fn(Point) -> f32,
) {
    let confined = |at: Point| {
        Point::new(at.x.clamp(corners[0].x, corners[1].x), at.z.clamp(corners[0].z, corners[1].z))
    };
    let edges = |number: usize, shift: Point| {
        let (at, height, width) = points[number];
        let at = at + shift;
        let along =
            points[(number + 1).min(points.len() - 1)].0 - points[number.saturating_sub(1)].0;
        [-0.5, 0.5].map(|side| {
            let edge = confined(at + along.unit().right() * (side * f64::from(width)));
            offset(edge, height.min(ceiling(edge)), corners)
        })
    };
    // On a wrapped map, a line or the corners may run on across the seam.
    for shift in copies(map) {
        let is_inside =
            |number: usize| confined(points[number].0 + shift) == points[number].0 + shift;
        for step in (1..points.len()).filter(|&step| is_inside(step - 1) || is_inside(step)) {
            let [[left, right], [next_left, next_right]] =
                [step - 1, step].map(|number| edges(number, shift));
            builder.face(&[left, right, next_right, next_left], color);
        }
    }
}

/// The rivers and the roads between two corners.
pub(crate) fn lines(ground: &Ground, corners: [Point; 2]) -> Vec<(&'static str, Thing)> {
    let rivers = sheet("rivers", corners, |builder| {
        for river in &ground.drainage().rivers {
            // Edition 1's rivers have no beds, and lie on the ground.
            let lift = if ground.surface.is_some() { -UNDER_ITS_LEVEL } else { OVER_THE_BED };
            let points = river
                .course
                .iter()
                .map(|one| (one.at, one.level + lift, 1.4 * one.width + 2.0 * INTO_THE_BANKS));
            let mut points = Vec::from_iter(points);
            let is_at_sea = |&(at, ..): &(Point, f32, f32)| {
                ground.drainage().cover[ground.lattice().nearest(at)] == Cover::Sea
            };
            // Two points past the shore, the sea's own sheet has taken over.
            points.truncate(
                points.iter().rposition(|point| !is_at_sea(point)).map_or(0, |last| last + 3),
            );
            // Where the bank falls away, the water runs down it and does not hang in the air.
            let bank = |at: Point| ground.standing_height(at) + OVER_THE_BED;
            ribbon(builder, ground.lattice(), &points, corners, FRESH_WATER, bank);
        }
    });
    let roads = sheet("roads", corners, |builder| {
        for road in ground.earthworks().iter().flat_map(|works| &works.roads) {
            let points = road
                .points
                .iter()
                .map(|one| (one.at, one.height + OVER_THE_BED, road.width as f32));
            ribbon(builder, ground.lattice(), &Vec::from_iter(points), corners, ROAD, |_| {
                f32::INFINITY
            });
        }
    });
    [rivers, roads].into_iter().flatten().collect()
}
