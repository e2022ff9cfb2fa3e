//! Layers that say where the land is.
//!
//! Each makes a field that is 0 on the shoreline, negative at sea and about 1 deep inland.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke, raise};
use super::kind::{LayerExtent, LayerKind};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};

use crate::terrain::noise::{Fractal, Warp};

/// What the layers that part land from sea have in common.
#[derive(Debug, Deserialize)]
struct Shore {
    height: f32,
    depth: f32,
    ruggedness: f32,
}

#[derive(Debug, Deserialize)]
pub(super) struct Island {
    #[serde(flatten)]
    shore: Shore,
    at: Option<Point>,
    radius: Option<f64>,
}

impl Island {
    fn centre_and_radius(&self, map: Lattice) -> (Point, f64) {
        let centre = self.at.unwrap_or(map.centre());
        let radius = self.radius.unwrap_or(0.36 * map.width().min(map.depth()));
        (centre, radius)
    }
}

impl LayerKind for Island {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let map = canvas.map;
        let (centre, radius) = self.centre_and_radius(map);
        let mut field = raggedness(&self.shore, canvas, 1.5 * radius);
        field.update_rows(|row, values| {
            for (column, value) in values.iter_mut().enumerate() {
                let out = (map.distance(centre, canvas.point(column, row)) / radius) as f32;
                // Capes weaken with distance, so that the island stays whole and on the map.
                *value =
                    1.0 - out + 0.95 * self.shore.ruggedness * *value * smoothstep(1.9, 0.7, out);
            }
        });
        profile(&self.shore, field, radius, canvas, drawing)
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        let (centre, radius) = self.centre_and_radius(map);
        LayerExtent::Round { centre, radius, crater: None }
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.shore.height))
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Coast {
    #[serde(flatten)]
    shore: Shore,
    facing: f64,
    land: f32,
    wavelength: Option<f64>,
}

impl LayerKind for Coast {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let map = canvas.map;
        let wavelength = self.wavelength.unwrap_or(map.width() / 2.0);
        let seaward = Point::toward(self.facing);
        let scale = 0.4 * map.width().min(map.depth());
        let bays = 0.75 * self.shore.ruggedness * (wavelength / scale) as f32;
        let field = |canvas: Canvas| {
            let ragged = raggedness(&self.shore, canvas, wavelength);
            Grid::from_fn(
                canvas.lattice.shape,
                #[inline(always)]
                |column, row| {
                    let mut offset = canvas.point(column, row) - map.centre();
                    if map.shape.wrap {
                        // A slope to the east cannot go all the way round, so it comes back down.
                        offset.x = map.width() / 4.0
                            * libm::sin(std::f64::consts::TAU * offset.x / map.width());
                    }
                    bays * ragged.row(row)[column] - (offset.dot(seaward) / scale) as f32
                },
            )
        };
        let field = with_land_share(self.land, canvas, field);
        profile(&self.shore, field, scale, canvas, drawing)
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.shore.height))
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Continents {
    #[serde(flatten)]
    shore: Shore,
    land: f32,
    wavelength: Option<f64>,
}

impl LayerKind for Continents {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let wavelength = self.wavelength.unwrap_or(canvas.map.width() / 3.0);
        let field = |canvas: Canvas| {
            let mut field = raggedness(&self.shore, canvas, wavelength);
            let shape = field.shape();
            // A planet's map stretches each pole into a whole edge, which looks best as sea.
            let polar = |index: usize| {
                (2.0 * (index / shape.columns) as f32 / (shape.rows - 1) as f32 - 1.0).abs()
            };
            field.update(|index, value| {
                let sinking = if shape.wrap { smoothstep(0.7, 1.15, polar(index)) } else { 0.0 };
                1.4 * value - sinking
            });
            field
        };
        let field = with_land_share(self.land, canvas, field);
        profile(&self.shore, field, wavelength / 2.0, canvas, drawing)
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.shore.height))
    }
}

/// The noise that gives a shoreline its capes and bays.
fn raggedness(shore: &Shore, canvas: Canvas, wavelength: f64) -> Grid<f32> {
    let warp = Warp::new(
        canvas.genome.derive("warp"),
        0.7 * wavelength,
        0.07 * wavelength,
        canvas.lattice,
    );
    let roughness = lerp(0.38, 0.56, shore.ruggedness);
    Fractal { roughness, ..Fractal::fbm(canvas.genome, wavelength, 8) }
        .render(canvas.lattice, Some(&warp))
}

/// The field, shifted so that `share` of the map is above 0.
fn with_land_share(share: f32, canvas: Canvas, field: impl Fn(Canvas) -> Grid<f32>) -> Grid<f32> {
    // The last percent is pushed well over, so that 0 and 1 mean none and all.
    let margin = 0.2 * (smoothstep(0.01, 0.0, share) - smoothstep(0.99, 1.0, share));
    let shoreline = canvas.quantile(1.0 - share, &field) + margin;
    field(canvas).map(|value| value - shoreline)
}

/// Turns the field into a shelf, a coastal plain and an interior. `scale` is its unit in metres.
fn profile(
    shore: &Shore,
    mut field: Grid<f32>,
    scale: f64,
    canvas: Canvas,
    drawing: &mut Drawing,
) -> Stroke {
    // Some stretches of coast are bold, with hills down to the water, and others are low.
    let boldness =
        Fractal::fbm(canvas.genome.derive("bold"), scale, 2).render_smooth(canvas.lattice);
    let inland = Grid::from_index(field.shape(), |index| {
        let plain = lerp(0.85, 0.3, smoothstep(-0.35, 0.45, boldness[index]));
        smoothstep(-0.08, plain, field[index])
    });
    raise(&mut drawing.inland, inland);
    field.update(|_, inward| {
        let (size, out) =
            if inward > 0.0 { (shore.height, inward) } else { (-shore.depth, -1.5 * inward) };
        // Starts gently, steepens, and levels off toward 1 without ever going flat.
        let rise = 0.45 * out + 2.5 * out * out;
        size * rise / (1.0 + rise * rise).sqrt()
    });
    Stroke::Field(field)
}
