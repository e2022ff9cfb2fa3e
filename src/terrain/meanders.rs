//! Lets a river wander over its valley floor, as far as the floor has room.

use std::f64::consts::TAU;

use super::rhythm::Rhythm;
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
/// In wavelengths. At a sixth, the line would stop and turn back at the tip of a bend.
const MOST_FULLNESS: f64 = 0.1;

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

    let wavelengths =
        Vec::from_iter(stations.iter().map(|station| WAVELENGTH * bend_width(station)));
    let rhythm = Rhythm::new(&line, &wavelengths, genome);
    let phases = Vec::from_iter((0..=last).map(|position| rhythm.at(position).phase()));
    // How many times shorter than usual each bend is.
    let pace_at = |position: usize| {
        let position = position.min(last - 1);
        let turns = (phases[position + 1] - phases[position]).rem_euclid(1.0);
        let metres = (line[position + 1] - line[position]).length();
        (turns * wavelengths[position] / metres.max(1e-9)).clamp(1.0, 3.0)
    };
    let mut paces = Vec::from_iter((0..=last).map(pace_at));
    smooth(&mut paces, 8, |before, own, after| (before + own + after) / 3.0);

    let mut travelled = 0.0;
    for position in 1..last {
        let width = bend_width(&stations[position]);
        travelled += (line[position] - line[position - 1]).length();
        let beat = rhythm.at(position);
        let (sine, cosine) = libm::sincos(TAU * phases[position]);
        let from_an_end = travelled.min(length - travelled) / (0.4 * wavelengths[position]);
        let [left, right] = rooms[position];
        let room = lerp(left, right, 0.5 + 0.5 * sine as f32);
        let share = f64::from(amount * room * smoothstep(0.0, 1.0, from_an_end as f32));
        let swing = share * SWING * width * (0.7 + 0.5 * beat.wander(1, 1.3)) / paces[position];
        let drift = 0.6 * share * SWING * width * beat.wander(2, 0.45);
        // Moving along the valley as well turns a sine's points into a meander's full loops.
        let ahead = forward(position);
        let fullest = MOST_FULLNESS * wavelengths[position] / paces[position];
        let fullness = (0.6 * share * swing).min(fullest) * sine * cosine;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::shapes::Segment;

    /// A river over level ground, through some points.
    fn winding(points: &[[f64; 2]], width: f32) -> Vec<Point> {
        let map = Lattice::covering(4000.0, 4000.0, 257, false);
        let station =
            |&[x, z]: &[f64; 2]| Station { at: Point::new(x, z), level: 0.0, width, depth: 1.0 };
        let course = Vec::from_iter(points.iter().map(station));
        let stations =
            meander(&course, &Grid::filled(map.shape, 0.0), map, 1.0, Genome::from_name("a"));
        stations.into_iter().map(|station| station.at).collect()
    }

    /// The farthest that the middle of one line lies from another.
    fn parting(line: &[Point], other: &[Point]) -> f64 {
        let map = Lattice::covering(4000.0, 4000.0, 257, false);
        let gap = |&at: &Point| {
            let gaps = other.windows(2).map(|ends| Segment::new(ends[0], ends[1]).gap(map, at));
            gaps.fold(f64::INFINITY, f64::min)
        };
        line.iter().filter(|at| (1500.0..2500.0).contains(&at.x)).map(gap).fold(0.0, f64::max)
    }

    #[test]
    fn bends_stay_when_the_river_changes_far_away_or_grows_a_little() {
        let valley = [[100.0, 900.0], [700.0, 1000.0], [3300.0, 1900.0], [3900.0, 2000.0]];
        let usual = winding(&valley, 5.0);
        assert!(parting(&usual, &valley.map(|[x, z]| Point::new(x, z))) > 10.0);
        let [source, upper, lower, mouth] = valley;
        for (points, width) in [
            ([source, upper, lower, [3500.0, 3333.0]], 5.0),
            ([[433.0, 100.0], upper, lower, mouth], 5.0),
            (valley, 5.02),
        ] {
            let moved = parting(&winding(&points, width), &usual);
            assert!(moved < 0.5, "{moved} m for {points:?} at {width} m");
        }
    }

    #[test]
    fn the_line_never_turns_back_on_itself() {
        let line = winding(&[[100.0, 100.0], [2000.0, 700.0], [3900.0, 3900.0]], 8.0);
        for three in line.windows(3) {
            let [before, after] = [three[1] - three[0], three[2] - three[1]].map(Point::unit);
            assert!(before.dot(after) > 0.0, "{three:?}");
        }
    }
}
