//! How much the skyline rises and falls, seen from eye level.

use super::survey::Survey;
use super::{Reading, curve, quantile};
use crate::base::geometry::Point;

const EYE: f32 = 1.7;
const VIEWPOINTS: usize = 96;
const RAYS: u32 = 32;

pub(super) fn measure(survey: &Survey) -> Reading {
    let land: Vec<usize> = survey.land().collect();
    // Steps of the golden ratio spread the viewpoints evenly, without lining them up.
    let viewpoints = (0..VIEWPOINTS)
        .map(|view| land[((view as f64 * 0.618_033_989).fract() * land.len() as f64) as usize]);
    let measure = quantile(viewpoints.map(|sample| spread(survey, sample)).collect(), 0.5);
    Reading {
        score: curve(&[(0.0, 0.0), (0.4, 0.3), (1.0, 0.6), (3.0, 1.0)], measure),
        finding: format!("The skyline rises and falls by {measure:.1}°"),
        advice: "add a `peak` or `ridge` layer, or lower `terrain.size`",
        measure,
    }
}

/// The standard deviation of the horizon's angle around one viewpoint. Where the ground falls away,
/// or the map ends, the horizon is level.
fn spread(survey: &Survey, sample: usize) -> f32 {
    let Survey { lattice, scaled, span, .. } = survey;
    let (from, eye) = (lattice.point_of(sample), scaled[sample] * span + EYE);
    let angle = |ray: u32| {
        let toward = Point::toward(360.0 * f64::from(ray) / f64::from(RAYS));
        let distances = std::iter::successors(Some(3.0 * lattice.cell), |last| {
            Some(last * 1.08 + lattice.cell / 2.0)
        });
        let rises = distances.take_while(|&distance| distance < lattice.longer_side()).map_while(
            |distance| {
                Some(
                    (lattice.bilinear(scaled, lattice.wrapped(from + toward * distance))? * span
                        - eye)
                        / distance as f32,
                )
            },
        );
        libm::atanf(rises.fold(0.0, f32::max)).to_degrees()
    };
    let angles: Vec<f32> = (0..RAYS).map(angle).collect();
    let mean = angles.iter().sum::<f32>() / RAYS as f32;
    (angles.iter().map(|angle| (angle - mean) * (angle - mean)).sum::<f32>() / RAYS as f32).sqrt()
}
