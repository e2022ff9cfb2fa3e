//! The lakes' outlines, as `lakes.json` has them.

use serde::Serialize;

use super::features::metres;
use crate::base::geometry::Point;
use crate::base::shapes::contours;
use crate::terrain::{Cover, Ground};

#[derive(Serialize)]
pub(super) struct Lake {
    pub level: f64,
    /// Its outer shore, clockwise. It ends where it starts, unless the map's edge cuts it.
    pub outline: Vec<Point>,
}

pub(super) fn lakes(ground: &Ground) -> Vec<Lake> {
    let map = ground.lattice();
    let drainage = ground.drainage();
    let is_lake = drainage.cover.map(|cover| if cover == Cover::Lake { 1.0 } else { -1.0 });
    let mut lakes = Vec::new();
    for shore in contours(&is_lake, map) {
        let points = shore.points();
        let twice_the_area: f64 = points
            .windows(2)
            .map(|ends| (ends[0] - points[0]).right().dot(ends[1] - points[0]))
            .sum();
        let is_an_island = points.first() == points.last() && twice_the_area < 0.0;
        let wet =
            map.square(points[0], map.cell).find(|&sample| drainage.cover[sample] == Cover::Lake);
        if let Some(sample) = wet.filter(|_| !is_an_island) {
            let outline = points.iter().map(|at| Point::new(metres(at.x), metres(at.z)));
            lakes.push(Lake {
                level: metres(drainage.water_level[sample]),
                outline: outline.collect(),
            });
        }
    }
    lakes
}
