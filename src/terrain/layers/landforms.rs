//! Layers that draw one landform around a position.

use serde::Deserialize;

use super::drawing::{Canvas, Drawing, Stroke, raise};
use super::kind::{LayerExtent, LayerKind};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::spec::Blend;
use crate::spec::Edition;
use crate::terrain::noise::Fractal;

/// A mountain's side: 1 at the top, steepest there, and meeting the ground level at `out` = 1.
pub(super) fn flank(out: f32) -> f32 {
    let inward = (1.0 - out).max(0.0);
    inward * inward.sqrt()
}

/// A hollow's `height` is a depth when it is added, and otherwise the height of its floor.
pub(super) fn sunken(height: f32, canvas: Canvas) -> f32 {
    if canvas.blend == Blend::Add { -height.abs() } else { height }
}

/// Distance from the centre in radii. Noise scales it, so the outline wanders and the centre stays.
fn radii_from_centre(keys: &Landform, wander: f32, canvas: Canvas) -> Grid<f32> {
    let (centre, radius) = keys.centre_and_radius(canvas.map);
    let noise = Fractal::fbm(canvas.genome, 1.2 * radius, 4).render_smooth(canvas.lattice);
    Grid::from_fn(
        canvas.lattice.shape,
        #[inline(always)]
        |column, row| {
            let out = (canvas.map.distance(centre, canvas.point(column, row)) / radius) as f32;
            let noise = noise.row(row)[column];
            // A confined outline only draws inward.
            let noise = if canvas.is_confined { 0.6 * smoothstep(-0.7, 0.9, noise) } else { noise };
            out * (1.0 + wander * keys.ruggedness * noise).max(0.4)
        },
    )
}

/// A landform at a position.
#[derive(Debug, Deserialize)]
struct Landform {
    at: Option<Point>,
    radius: Option<f64>,
    height: f32,
    ruggedness: f32,
}

impl Landform {
    fn centre_and_radius(&self, map: Lattice) -> (Point, f64) {
        (self.at.unwrap_or(map.centre()), self.radius.unwrap_or(map.width() / 6.0))
    }

    fn extent(&self, map: Lattice, crater: Option<f64>) -> LayerExtent {
        let (centre, radius) = self.centre_and_radius(map);
        LayerExtent::Round { centre, radius, crater }
    }
}

/// One mountain.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Peak(Landform);

impl LayerKind for Peak {
    fn stroke(&self, canvas: Canvas, _drawing: &mut Drawing) -> Stroke {
        Stroke::Landform {
            value: self.0.height,
            cover: radii_from_centre(&self.0, 0.9, canvas).map(flank),
        }
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        self.0.extent(map, None)
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.0.height))
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Plateau {
    #[serde(flatten)]
    table: Landform,
    edge: f32,
}

impl LayerKind for Plateau {
    fn stroke(&self, canvas: Canvas, _drawing: &mut Drawing) -> Stroke {
        let cover = radii_from_centre(&self.table, 0.9, canvas)
            .map(|out| smoothstep(1.0, 1.0 - self.edge, out));
        Stroke::Landform { value: self.table.height, cover }
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        self.table.extent(map, None)
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.table.height))
    }
}

/// A hollow, which holds a lake.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Basin(Landform);

impl LayerKind for Basin {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let (centre, _) = self.0.centre_and_radius(canvas.map);
        drawing.hollows.push(centre);
        let cover = radii_from_centre(&self.0, 1.1, canvas).map(|out| smoothstep(1.0, 0.15, out));
        Stroke::Landform { value: sunken(self.0.height, canvas), cover }
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        self.0.extent(map, None)
    }
}

#[derive(Debug, Deserialize)]
pub(super) struct Volcano {
    #[serde(flatten)]
    cone: Landform,
    crater: Option<f64>,
    crater_depth: Option<f32>,
}

/// As a share of the crater's depth. A deeper notch in the rim would drain its lake.
const DEEPEST_NOTCH: f32 = 0.35;

impl Volcano {
    fn crater_radius(&self, map: Lattice) -> f64 {
        let (_, radius) = self.cone.centre_and_radius(map);
        self.crater.unwrap_or(radius / 8.0).min(0.9 * radius)
    }
}

impl LayerKind for Volcano {
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke {
        let (centre, radius) = self.cone.centre_and_radius(canvas.map);
        let crater = self.crater_radius(canvas.map);
        let crater_depth = self.crater_depth.unwrap_or(crater as f32 / 2.0);
        // The depth is a share of the cone's height, and the rim a share of its radius.
        let depth = crater_depth / self.cone.height.abs().max(1.0);
        let rim = (crater / radius) as f32;
        let outward = radii_from_centre(&self.cone, 0.45, canvas);
        // A rim of one height would look turned on a lathe.
        let notches = Fractal::fbm(canvas.genome.derive("rim"), 1.5 * crater.max(radius / 16.0), 3)
            .render_smooth(canvas.lattice);
        let mut notch = 0.3 * self.cone.ruggedness;
        if canvas.edition > Edition::First {
            notch = notch.min(DEEPEST_NOTCH * depth);
        }
        let cover = Grid::from_index(outward.shape(), |index| {
            let out = outward[index];
            let cone = flank((out - rim).max(0.0) / (1.0 - rim));
            let crest = 1.0 - notch * cone * cone * smoothstep(0.5, -0.7, notches[index]);
            if out < rim {
                lerp(1.0 - depth, crest, smoothstep(0.3, 1.7, out / rim) * 2.0)
            } else {
                crest * cone * lerp(0.55, 1.0, cone)
            }
        });
        let flows = Fractal::fbm(canvas.genome.derive("lava"), radius / 3.0, 5)
            .render(canvas.lattice, None);
        let lava = |index| {
            let down_the_flank = (outward[index] - rim) / (1.0 - rim);
            // Noise cuts some flows shorter than others, and none runs past the foot.
            let shortening = (1.6 + 0.9 * flows[index]).max(1.0);
            smoothstep(1.0, 0.0, down_the_flank * shortening)
        };
        raise(&mut drawing.volcanic, Grid::from_index(outward.shape(), lava));
        drawing.hollows.push(centre);
        Stroke::Landform { value: self.cone.height, cover }
    }

    fn extent(&self, map: Lattice) -> LayerExtent {
        self.cone.extent(map, Some(self.crater_radius(map)))
    }

    fn rise(&self) -> Option<(&'static str, f32)> {
        Some(("height", self.cone.height))
    }
}
