//! The values of the region's own fields that need no ground: drawn ones, images, noise and arithmetic.

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{feathered, lerp, smoothstep};
use crate::base::shapes::{Polygon, gaps_around};
use crate::spec::{CustomField, Expression, FieldSource, PaintStroke};
use crate::terrain::noise::Fractal;
use crate::terrain::strokes::for_each_stroke;

/// A stroke paints its full value within this share of its radius.
const SOLID: f32 = 0.6;
/// At a `ruggedness` of 1, noise draws an edge in by up to this many times what is left of it.
const MOST_RAGGED: f32 = 1.2;
/// The largest bays of a ragged edge, and the patches of noise by default, as shares of the map's width.
const RAGGED_BAYS: f64 = 0.04;
const USUAL_PATCHES: f64 = 0.1;

/// It is 0 for a field with another source. `image` is the field's own, if it has one.
pub(crate) fn drawn_values(
    keys: &CustomField,
    image: Option<&Grid<f32>>,
    genome: Genome,
    map: Lattice,
    cancel: &Cancel,
) -> Result<Grid<f32>, Cancelled> {
    let genome = genome.derive("field").derive(keys.seed());
    Ok(match (keys.source(), image) {
        (Some(FieldSource::Area(corners)), _) => {
            let feather = keys.feather.unwrap_or_default();
            let stretch = raggedness(keys, genome, map);
            let mut gaps = gaps_around(&Polygon::new(corners.to_vec()), feather.into(), map);
            gaps.update(|sample, gap| feathered(gap * stretch[sample], feather));
            gaps
        }
        (Some(FieldSource::Strokes(strokes)), _) => {
            painted(strokes, &raggedness(keys, genome, map), map, cancel)?
        }
        (Some(FieldSource::Noise(noise)), _) => {
            let wavelength = noise.wavelength.unwrap_or(USUAL_PATCHES * map.width());
            let patches = Fractal::fbm(genome, wavelength, noise.octaves).render(map, None);
            patches.map(|value| (0.5 + 0.5 * value).clamp(0.0, 1.0))
        }
        (_, Some(image)) => image.stretched(map.shape).map(|white| white.clamp(0.0, 1.0)),
        _ => Grid::filled(map.shape, 0.0),
    })
}

/// How many times its true distance each sample counts as. It is never under 1, so nothing spreads.
fn raggedness(keys: &CustomField, genome: Genome, map: Lattice) -> Grid<f32> {
    let most = MOST_RAGGED * keys.ruggedness.unwrap_or_default();
    if most == 0.0 {
        return Grid::filled(map.shape, 1.0);
    }
    let bays = Fractal { roughness: 0.6, ..Fractal::fbm(genome, RAGGED_BAYS * map.width(), 4) };
    bays.render(map, None).map(|noise| 1.0 + most * smoothstep(-0.5, 0.9, noise))
}

fn painted(
    strokes: &[PaintStroke],
    stretch: &Grid<f32>,
    map: Lattice,
    cancel: &Cancel,
) -> Result<Grid<f32>, Cancelled> {
    let mut values = Grid::filled(map.shape, 0.0);
    for_each_stroke(
        strokes,
        |stroke| (&stroke.path, stroke.radius),
        map,
        cancel,
        |stroke, near| {
            let radius = stroke.radius as f32;
            for (sample, gap) in near.samples().filter(|&(_, gap)| gap < radius) {
                let weight = smoothstep(radius, SOLID * radius, gap * stretch[sample]);
                let under = values[sample];
                values[sample] =
                    if weight < 1.0 { lerp(under, stroke.value, weight) } else { stroke.value };
            }
        },
    )?;
    Ok(values)
}

/// `read` gives a row of a signal or a field, or none for a coordinate. What is no number counts as 0.
pub(crate) fn expression_values(
    expression: &Expression,
    read: impl Fn(&str, usize) -> Option<Vec<f32>> + Sync,
    map: Lattice,
) -> Grid<f32> {
    Grid::from_rows(map.shape, |row, values| {
        let coordinate = |name: &str| {
            let points = (0..map.shape.columns).map(|column| map.point(column, row));
            points.map(|at| if name == "x" { at.x as f32 } else { at.z as f32 }).collect()
        };
        let read = |name: &str| read(name, row).unwrap_or_else(|| coordinate(name));
        for (slot, value) in values.iter_mut().zip(expression.values(map.shape.columns, &read)) {
            *slot = if value.is_nan() { 0.0 } else { value };
        }
    })
}
