//! How much the skyline rises and falls, seen from eye level.

use super::calibration::Calibration;
use super::survey::Survey;
use super::{Evidence, Lack, Measurement, curve};
use crate::base::geometry::Point;

/// Metres above the ground.
const EYE: f32 = 1.7;
const VIEWPOINTS: usize = 96;
const RAYS: u32 = 32;
/// A ray starts this many cells out, where the viewer's own slope no longer fills the view.
const NEAREST_CELLS: f64 = 3.0;
/// Each step along a ray goes this much farther, since far ground takes up less of the view.
const STEP_GROWTH: f64 = 1.08;
/// Steps of this share spread the viewpoints evenly over the land, without lining them up.
const GOLDEN_RATIO: f64 = 0.618_033_989;

/// What is seen from one viewpoint.
struct View {
    /// The horizon's angle along each ray, in degrees.
    skyline: Vec<f32>,
    /// The viewpoint, and then where each ray meets the skyline.
    places: Vec<Point>,
}

pub(super) fn measure(survey: &Survey) -> Measurement {
    let land: Vec<usize> = survey.land().collect();
    let mut views = Vec::new();
    for number in 0..VIEWPOINTS {
        let share = (number as f64 * GOLDEN_RATIO).fract();
        let sample = land[(share * land.len() as f64) as usize];
        views.push(view(survey, sample));
    }
    views.sort_by(|a, b| spread(&a.skyline).total_cmp(&spread(&b.skyline)));
    let median = views.swap_remove(VIEWPOINTS / 2);
    of_skyline(median.skyline, median.places, survey.calibration)
}

/// `places` are the viewpoint, and then where each ray meets the skyline.
pub(super) fn of_skyline(
    skyline: Vec<f32>,
    places: Vec<Point>,
    calibration: &Calibration,
) -> Measurement {
    let measure = spread(&skyline);
    let points = places.iter().take(1).copied().collect();
    // The line ends where it started, which closes it.
    let line = places.iter().skip(1).chain(places.get(1)).copied().collect();
    Measurement {
        score: curve(&calibration.skyline, measure),
        finding: format!("The skyline rises and falls by {measure:.1}°"),
        lack: Lack::Skyline,
        evidence: Evidence {
            caption: "A typical viewpoint, and its skyline",
            points,
            line,
            skyline,
            ..Evidence::default()
        }
        .into(),
        measure,
    }
}

/// The standard deviation.
fn spread(angles: &[f32]) -> f32 {
    let mean = angles.iter().sum::<f32>() / angles.len() as f32;
    let squares = angles.iter().map(|angle| (angle - mean) * (angle - mean));
    let variance = squares.sum::<f32>() / angles.len() as f32;
    variance.sqrt()
}

fn view(survey: &Survey, sample: usize) -> View {
    let from = survey.lattice.point_of(sample);
    let eye = survey.scaled[sample] * survey.span + EYE;
    let mut view = View { skyline: Vec::new(), places: vec![from] };
    for ray in 0..RAYS {
        let toward = Point::toward(360.0 * f64::from(ray) / f64::from(RAYS));
        let (angle, place) = horizon_along(survey, from, eye, toward);
        view.skyline.push(angle);
        view.places.push(place);
    }
    view
}

/// The horizon's angle in one direction, and where it lies. Where the ground falls away, or the map
/// ends, the horizon is level.
fn horizon_along(survey: &Survey, from: Point, eye: f32, toward: Point) -> (f32, Point) {
    let Survey { lattice, scaled, span, .. } = survey;
    let mut steepest = f32::NEG_INFINITY;
    let mut place = from;
    let mut distance = NEAREST_CELLS * lattice.cell;
    while distance < lattice.longer_side() {
        let at = from + toward * distance;
        let Some(height) = lattice.bilinear(scaled, lattice.wrapped(at)) else { break };
        let slope = (height * span - eye) / distance as f32;
        if slope > steepest {
            steepest = slope;
            place = at;
        }
        distance = distance * STEP_GROWTH + lattice.cell / 2.0;
    }
    (libm::atanf(steepest.max(0.0)).to_degrees(), place)
}
