//! Lets a river wander over its valley floor, as far as the floor has room.

use std::f64::consts::TAU;

use super::station::Station;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};

/// In a river's widths: the length of two bends along the valley (Leopold and Wolman 1960 found 10 to 14),
/// and how far they swing to each side.
const WAVELENGTH: f64 = 13.0;
const SWING: f64 = 2.9;
/// A brook bends as if it were this many metres wider, since roots and stones turn it too.
const ADDED_WIDTH: f64 = 1.5;
/// Stations for each two bends.
const STATIONS: f64 = 26.0;
/// Stations lie at least this share of a cell apart, which bounds their number on a coarse grid.
const LEAST_STEP: f64 = 0.15;
/// In cells: the length over which the grid's own corners are smoothed out of the line.
const SMOOTHING: f64 = 1.1;
/// The rise for each metre of the ground beside a river that has all the room it wants, and none.
const OPEN_SIDE: f32 = 0.03;
const CLOSED_SIDE: f32 = 0.2;
/// The fall for each metre of a river that winds freely, and of one that runs straight down.
const GENTLE: f32 = 0.02;
const STEEP: f32 = 0.12;
/// The share of its swing that even a steep and confined stream keeps.
const LEAST_SWING: f32 = 0.12;

fn bend_width(station: &Station) -> f64 {
    f64::from(station.width) + ADDED_WIDTH
}

/// The same line with evenly spaced stations, close enough to show its bends.
fn respaced(course: &[Station], map: Lattice) -> Vec<Station> {
    let mut stations = vec![course[0]];
    let mut since = 0.0;
    for pair in course.windows(2) {
        let length = (pair[1].at - pair[0].at).length();
        let step = (WAVELENGTH * bend_width(&pair[0]) / STATIONS).max(LEAST_STEP * map.cell);
        let step = step.min(map.cell);
        let mut along = (step - since).max(0.0);
        while along < length {
            stations.push(pair[0].toward(pair[1], (along / length) as f32));
            along += step;
        }
        since = step - (along - length);
    }
    stations.push(course[course.len() - 1]);
    stations
}

/// Each pass takes the mean of each value with its neighbours. The ends stay.
fn smooth<T: Copy>(values: &mut [T], passes: usize, mean: impl Fn(T, T, T) -> T) {
    for _ in 0..passes {
        let mut before = values[0];
        for position in 1..values.len() - 1 {
            let own = values[position];
            values[position] = mean(before, own, values[position + 1]);
            before = own;
        }
    }
}

/// A number from -1 to 1 that changes smoothly along a line, and is new at each whole step.
fn wander(genome: Genome, along: f64) -> f64 {
    let whole = along as u64;
    let [from, to] = [whole, whole + 1].map(|step| genome.at(step).between(-1.0, 1.0) as f32);
    lerp(from, to, smoothstep(0.0, 1.0, (along - whole as f64) as f32)).into()
}

/// `amount` scales the bends. The line's ends stay where they are.
pub(super) fn meander(
    course: &[Station],
    height: &Grid<f32>,
    map: Lattice,
    amount: f32,
    genome: Genome,
) -> Vec<Station> {
    let mut stations = respaced(course, map);
    let last = stations.len() - 1;
    let mut line = Vec::from_iter(stations.iter().map(|station| station.at));
    let length: f64 = line.windows(2).map(|pair| (pair[1] - pair[0]).length()).sum();
    let reach = SMOOTHING * map.cell * last as f64 / length.max(1e-9);
    let passes = ((1.5 * reach * reach) as usize).min(80);
    smooth(&mut line, passes, |before, own, after| (before + own + after) * (1.0 / 3.0));

    let ground = |at: Point| map.bilinear(height, map.confine(at)).unwrap_or_default();
    let forward = |position: usize| {
        let way = line[(position + 3).min(last)] - line[position.saturating_sub(3)];
        way * (1.0 / way.length().max(1e-9))
    };
    let room_at = |position: usize| {
        let at = line[position];
        let swing = SWING * bend_width(&stations[position]);
        let ahead = forward(position) * swing;
        let here = ground(at);
        let fall = (ground(at - ahead) - ground(at + ahead)) / (2.0 * swing as f32);
        let winds = smoothstep(STEEP, GENTLE, fall);
        [-1.0, 1.0].map(|side| {
            let rise = (ground(at + ahead.right() * side) - here).abs() / swing as f32;
            lerp(LEAST_SWING, 1.0, winds * smoothstep(CLOSED_SIDE, OPEN_SIDE, rise))
        })
    };
    let mut rooms = Vec::from_iter((0..=last).map(room_at));
    smooth(&mut rooms, 8, |before, own, after| {
        [0, 1].map(|side| (before[side] + own[side] + after[side]) / 3.0)
    });

    // From the mouth upstream, so that a longer headwater moves no bend below it.
    let mut turns = 0.0;
    let mut travelled = 0.0;
    for position in (1..last).rev() {
        let width = bend_width(&stations[position]);
        let step = (line[position + 1] - line[position]).length();
        travelled += step;
        turns += step / (WAVELENGTH * width) * (1.0 + 0.55 * wander(genome.at(0), 1.7 * turns));
        let (sine, cosine) = libm::sincos(TAU * turns);
        let from_an_end = travelled.min(length - travelled) / (0.4 * WAVELENGTH * width);
        let [left, right] = rooms[position];
        let room = lerp(left, right, 0.5 + 0.5 * sine as f32);
        let share = f64::from(amount * room * smoothstep(0.0, 1.0, from_an_end as f32));
        let swing = share * SWING * width * (0.7 + 0.5 * wander(genome.at(1), 1.3 * turns));
        let drift = 0.6 * share * SWING * width * wander(genome.at(2), 0.45 * turns);
        // Moving along the valley as well turns a sine's points into a meander's full loops.
        let ahead = forward(position);
        let fullness = 0.6 * share * swing * sine * cosine;
        let at = line[position] + ahead.right() * (swing * sine + drift) + ahead * fullness;
        stations[position].at = on_the_map(at, map);
    }
    stations
}

/// A line may run on past a wrapped map's seam, but not past an edge.
fn on_the_map(at: Point, map: Lattice) -> Point {
    let x = if map.shape.wrap { at.x } else { at.x.clamp(0.0, map.width()) };
    Point::new(x, at.z.clamp(0.0, map.depth()))
}
