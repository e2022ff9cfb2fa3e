//! How much the skyline rises and falls, seen from eye level.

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
/// The score by the standard deviation of the skyline, in degrees.
const VARIATION: [(f32, f32); 4] = [(0.0, 0.0), (0.4, 0.3), (1.0, 0.6), (3.0, 1.0)];

pub(super) fn measure(survey: &Survey) -> Measurement {
    let land: Vec<usize> = survey.land().collect();
    // Steps of the golden ratio spread the viewpoints evenly, without lining them up.
    let viewpoints = (0..VIEWPOINTS)
        .map(|view| land[((view as f64 * 0.618_033_989).fract() * land.len() as f64) as usize]);
    let mut views: Vec<_> = viewpoints.map(|sample| view(survey, sample)).collect();
    views.sort_by(|a, b| spread(&a.0).total_cmp(&spread(&b.0)));
    let (skyline, places) = views.swap_remove(VIEWPOINTS / 2);
    of_skyline(skyline, places)
}

/// `places` are the viewpoint, and then where each ray meets the skyline.
pub(super) fn of_skyline(skyline: Vec<f32>, places: Vec<Point>) -> Measurement {
    let measure = spread(&skyline);
    let points = places.iter().take(1).copied().collect();
    let line = places.iter().skip(1).chain(places.get(1)).copied().collect();
    Measurement {
        score: curve(&VARIATION, measure),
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
    (angles.iter().map(|angle| (angle - mean) * (angle - mean)).sum::<f32>() / angles.len() as f32)
        .sqrt()
}

/// The horizon's angles around one viewpoint, and its places. Where the ground falls away, or the map
/// ends, the horizon is level.
fn view(survey: &Survey, sample: usize) -> (Vec<f32>, Vec<Point>) {
    let Survey { lattice, scaled, span, .. } = survey;
    let from = lattice.point_of(sample);
    let eye = scaled[sample] * span + EYE;
    let angle = |ray: u32| {
        let toward = Point::toward(360.0 * f64::from(ray) / f64::from(RAYS));
        let distances = std::iter::successors(Some(NEAREST_CELLS * lattice.cell), |last| {
            Some(last * STEP_GROWTH + lattice.cell / 2.0)
        });
        let rises = distances.take_while(|&distance| distance < lattice.longer_side()).map_while(
            |distance| {
                let at = from + toward * distance;
                Some((
                    (lattice.bilinear(scaled, lattice.wrapped(at))? * span - eye) / distance as f32,
                    at,
                ))
            },
        );
        let (rise, at) =
            rises.fold(
                (f32::NEG_INFINITY, from),
                |highest, next| if next.0 > highest.0 { next } else { highest },
            );
        (libm::atanf(rise.max(0.0)).to_degrees(), at)
    };
    let (angles, places): (Vec<f32>, Vec<Point>) = (0..RAYS).map(angle).unzip();
    (angles, [vec![from], places].concat())
}
