//! What a designer draws on the map: strokes of a brush, and the courses of rivers.

use serde::{Deserialize, Serialize};

use super::{EntryKind, EntryRef};
use crate::base::geometry::Point;
use crate::base::shapes::Polyline;

words! {
    Brush { Raise = "raise", Lower = "lower", Smooth = "smooth", Flatten = "flatten" }
}

/// One stroke of a `sculpt` layer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SculptStroke {
    pub brush: Brush,
    pub path: Vec<Point>,
    pub radius: f64,
    pub amount: f32,
    /// What `flatten` levels to.
    pub height: Option<f32>,
}

/// One stroke of a painted field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PaintStroke {
    pub path: Vec<Point>,
    pub radius: f64,
    pub value: f32,
}

/// A drawn river.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Course {
    pub id: String,
    /// From its source to its mouth.
    pub path: Vec<Point>,
    pub width: f32,
    pub source_width: Option<f32>,
    pub depth: Option<f32>,
    pub valley: f64,
    pub meander: f32,
    pub enabled: bool,
}

impl Course {
    pub fn entry(&self) -> EntryRef {
        EntryRef::new(EntryKind::Course, &self.id)
    }

    pub fn key(&self) -> String {
        self.entry().to_string()
    }

    pub fn line(&self) -> Polyline {
        Polyline::new(self.path.clone())
    }
}
