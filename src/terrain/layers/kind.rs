//! What every kind of layer can do.

use super::drawing::{Canvas, Drawing, Stroke};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::base::shapes::{NearLine, Polyline};

/// The type that implements this holds the keys of its kind.
pub(in crate::terrain) trait LayerKind: Send + Sync {
    /// What the layer gives, on top of the ground that is drawn so far.
    fn stroke(&self, canvas: Canvas, drawing: &mut Drawing) -> Stroke;

    fn extent(&self, _map: Lattice) -> LayerExtent {
        LayerExtent::WholeMap
    }

    /// The key that says how far the layer raises the ground, and its value.
    fn rise(&self) -> Option<(&'static str, f32)> {
        None
    }
}

/// Where a layer lies, with its defaults worked out. The maps give it handles to match.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LayerExtent {
    WholeMap,
    /// From the keys `at`, `radius` and `crater`.
    Round {
        centre: Point,
        radius: f64,
        crater: Option<f64>,
    },
    /// From the keys `path` and `width`.
    Path {
        path: Polyline,
        width: f64,
    },
    /// From the key `area`.
    Area(Vec<Point>),
    /// The paths in `strokes`.
    Strokes(Vec<Polyline>),
}

/// Ground that is confined to an extent fades out over this outer share of it.
const CONFINING: f32 = 0.08;

impl LayerExtent {
    /// The place that a pin follows.
    pub fn middle(&self, map: Lattice) -> Point {
        match self {
            Self::Round { centre, .. } => *centre,
            Self::Path { path, .. } => path.middle(),
            Self::Area(corners) => Polyline::new(corners.clone()).middle(),
            Self::Strokes(paths) if let Some(first) = paths.first() => first.middle(),
            Self::Strokes(_) | Self::WholeMap => map.centre(),
        }
    }

    /// 1 inside a radius or a width, falling to 0 at its edge. None for what cannot wander beyond itself.
    pub(super) fn confinement(&self, lattice: Lattice) -> Option<Grid<f32>> {
        let (line, reach) = match self {
            Self::Round { centre, radius, .. } => (&Polyline::new(vec![*centre]), *radius),
            Self::Path { path, width } => (path, width / 2.0),
            Self::WholeMap | Self::Area(_) | Self::Strokes(_) => return None,
        };
        let mut weights = Grid::filled(lattice.shape, 0.0);
        for (sample, gap) in NearLine::new(line, reach, lattice).iter().flat_map(NearLine::samples)
        {
            weights[sample] = smoothstep(1.0, 1.0 - CONFINING, gap / reach as f32);
        }
        Some(weights)
    }
}
