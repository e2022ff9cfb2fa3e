//! What every kind of layer can do.

use super::drawing::{Canvas, Drawing, Stroke};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::shapes::Polyline;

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
}
