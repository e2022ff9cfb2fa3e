//! The line of a drawn river, and a floor along it that always falls toward the mouth.

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;
use crate::base::shapes::Polyline;
use crate::spec::Course;
use crate::terrain::layers::Drawing;
use crate::terrain::meanders::meander;
use crate::terrain::plan::Plan;
use crate::terrain::sea::Sea;
use crate::terrain::spill::water_level;
use crate::terrain::station::Station;

/// The least fall for each metre.
const LEAST_FALL: f32 = 0.0008;
/// A course leaves a lake this many metres below the lake's own outlet, and so takes all of its water.
const TAPPING: f32 = 0.3;
/// Stations lie at most this many cells apart, and this many widths unless that is under a fifth of it.
const STEP_CELLS: f64 = 0.5;
const STEP_WIDTHS: f64 = 0.6;

pub(super) struct Profile {
    /// Each one's level is that of the floor.
    pub stations: Vec<Station>,
    /// The ground at each, or the water that stands there.
    pub surfaces: Vec<f32>,
    /// Where water stood before the valley was cut.
    pub is_flooded: Grid<bool>,
    /// How many come before the sea or the lake that it ends in.
    pub running: usize,
}

impl Profile {
    pub fn new(course: &Course, drawing: &Drawing, plan: &Plan) -> Self {
        let Drawing { lattice, height, .. } = drawing;
        let sea = Sea::new(height, plan.sea_level, plan.sea);
        let spill = water_level(&sea.without_closed_hollows(height), sea.level);
        let mut stations = line(course, drawing, plan);
        let samples = Vec::from_iter(stations.iter().map(|station| lattice.nearest(station.at)));
        let surfaces = Vec::from_iter(samples.iter().map(|&sample| spill[sample]));
        let mouth = surfaces[surfaces.len() - 1];
        let is_flooded = Grid::from_index(lattice.shape, |sample| {
            spill[sample] > height[sample] || spill[sample] <= sea.level
        });
        let is_in_the_mouth = |&&sample: &&usize| spill[sample] == mouth && is_flooded[sample];
        let running = stations.len() - samples.iter().rev().take_while(is_in_the_mouth).count();

        let falls = Vec::from_iter(
            stations.windows(2).map(|two| LEAST_FALL * (two[1].at - two[0].at).length() as f32),
        );
        let mut level = f32::INFINITY;
        for number in 0..running {
            // The floor lies no higher than either bank.
            let way =
                stations[(number + 1).min(falls.len())].at - stations[number.saturating_sub(1)].at;
            let to_a_bank = (0.5 * f64::from(stations[number].width)).max(0.6 * lattice.cell);
            let across = way.right() * (to_a_bank / way.length().max(1e-9));
            for side in [-1.0, 0.0, 1.0] {
                let sample = lattice.nearest(stations[number].at + across * side);
                level = level.min(spill[sample] - if is_flooded[sample] { TAPPING } else { 0.0 });
            }
            stations[number].level = level;
            if !is_flooded[samples[number]] {
                level -= falls.get(number).unwrap_or(&0.0);
            }
        }
        // Nor does it lie lower than its mouth lets it drain from.
        let mut least = mouth;
        for number in (0..stations.len()).rev() {
            if number >= running || number == falls.len() {
                stations[number].level = mouth;
            } else {
                least += falls[number];
                stations[number].level = stations[number].level.max(least);
            }
        }
        Self { stations, surfaces, is_flooded, running }
    }

    /// The most metres by which the floor lies above the ground, where it must be built up.
    pub fn highest_lift(&self, drawing: &Drawing) -> f32 {
        let lift = |(station, surface): (&Station, &f32)| {
            let ground = drawing.height[drawing.lattice.nearest(station.at)];
            (station.level > surface + TAPPING).then_some(station.level - ground)
        };
        self.stations.iter().zip(&self.surfaces).filter_map(lift).fold(0.0, f32::max)
    }
}

/// A smooth line through the course's points. It winds between each two by itself, so that moving one
/// point changes only the bends beside it.
fn line(course: &Course, drawing: &Drawing, plan: &Plan) -> Vec<Station> {
    let lattice = drawing.lattice;
    let mut points = Vec::from_iter(course.path.iter().map(|&point| on_the_map(point, lattice)));
    points.dedup();
    if let [only] = points[..] {
        points.push(only);
    }
    let drawn = Polyline::new(points);
    let most = STEP_CELLS * lattice.cell;
    let step = (STEP_WIDTHS * f64::from(course.width)).clamp(most / 5.0, most);
    let whole = drawn.length().max(1e-9);
    let mut travelled = 0.0;
    let mut stations = Vec::new();
    for (curve, ends) in drawn.curves(step).iter().zip(drawn.points().windows(2)) {
        let chord = (ends[1] - ends[0]).length();
        let steps = (curve.points().len() - 1) as f64;
        let station = |(number, &at): (usize, &Point)| {
            let share = (travelled + chord * number as f64 / steps) / whole;
            let width =
                lerp(course.source_width.unwrap_or(course.width), course.width, share as f32);
            Station {
                at: on_the_map(at, lattice),
                level: 0.0,
                width,
                depth: course.depth.unwrap_or_default(),
            }
        };
        let mut span = Vec::from_iter(curve.points().iter().enumerate().map(station));
        if course.meander > 0.0 && span.len() > 2 {
            let genome =
                plan.stack.genome.derive("course").at(ends[1].x.to_bits()).at(ends[1].z.to_bits());
            span = meander(&span, &drawing.height, lattice, course.meander, genome);
        }
        stations.pop();
        stations.extend(span);
        travelled += chord;
    }
    stations
}

/// On a wrapped map a line may run on past the seam, for one more turn.
fn on_the_map(at: Point, map: Lattice) -> Point {
    let beyond = if map.shape.wrap { map.width() } else { 0.0 };
    Point::new(at.x.clamp(-beyond, map.width() + beyond), at.z.clamp(0.0, map.depth()))
}
