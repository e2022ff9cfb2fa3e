//! The fields that a region defines for itself.

use serde::{Deserialize, Serialize};

use super::{EntryKind, EntryRef, Expression, PaintStroke, Reach, Stage};
use crate::base::geometry::Point;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CustomField {
    pub id: String,
    seed: Option<String>,
    pub enabled: bool,
    area: Option<Vec<Point>>,
    pub feather: Option<f32>,
    strokes: Option<Vec<PaintStroke>>,
    pub ruggedness: Option<f32>,
    image: Option<String>,
    pub channel: Option<String>,
    noise: Option<FieldNoise>,
    distance: Option<String>,
    walk: Option<Reach>,
    visible: Option<Sight>,
    expr: Option<String>,
    /// Its `expr`, once that has been checked.
    #[serde(skip)]
    pub expression: Option<Expression>,
    /// The stage after which it can be made.
    #[serde(skip)]
    pub stage: Stage,
}

/// What a field's values come from.
#[derive(Clone, Copy)]
pub(crate) enum FieldSource<'a> {
    Area(&'a [Point]),
    Strokes(&'a [PaintStroke]),
    Image(&'a String),
    Noise(FieldNoise),
    Distance(&'a String),
    Walk(&'a Reach),
    Visible(&'a Sight),
    Expr(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FieldNoise {
    pub wavelength: Option<f64>,
    pub octaves: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sight {
    pub from: String,
    /// Metres above the ground: of the eye, and of what it looks for.
    pub eye: f32,
    pub target: f32,
}

impl FieldSource<'_> {
    pub const KEYS: [&'static str; 8] =
        ["area", "strokes", "image", "noise", "distance", "walk", "visible", "expr"];

    /// The key that gives it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Area(_) => "area",
            Self::Strokes(_) => "strokes",
            Self::Image(_) => "image",
            Self::Noise(_) => "noise",
            Self::Distance(_) => "distance",
            Self::Walk(_) => "walk",
            Self::Visible(_) => "visible",
            Self::Expr(_) => "expr",
        }
    }
}

impl CustomField {
    pub fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(&self.id)
    }

    pub fn entry(&self) -> EntryRef {
        EntryRef::new(EntryKind::Field, &self.id)
    }

    pub fn key(&self) -> String {
        self.entry().to_string()
    }

    /// All that are written. A checked field has exactly one.
    pub fn sources(&self) -> impl Iterator<Item = FieldSource<'_>> {
        let written = [
            self.area.as_deref().map(FieldSource::Area),
            self.strokes.as_deref().map(FieldSource::Strokes),
            self.image.as_ref().map(FieldSource::Image),
            self.noise.map(FieldSource::Noise),
            self.distance.as_ref().map(FieldSource::Distance),
            self.walk.as_ref().map(FieldSource::Walk),
            self.visible.as_ref().map(FieldSource::Visible),
            self.expr.as_deref().map(FieldSource::Expr),
        ];
        written.into_iter().flatten()
    }

    /// None while it is disabled, when it is 0 everywhere.
    pub fn source(&self) -> Option<FieldSource<'_>> {
        self.sources().next().filter(|_| self.enabled)
    }

    /// Each name that may stand for a water, an anchor, a course or patterns.
    pub fn landmark_names(&self) -> Vec<&String> {
        match self.source() {
            Some(FieldSource::Distance(name)) => vec![name],
            Some(FieldSource::Walk(walk)) => walk.names().collect(),
            Some(FieldSource::Visible(sight)) => vec![&sight.from],
            _ => Vec::new(),
        }
    }

    /// The signals, the fields and the coordinates that its expression reads.
    pub fn names_read(&self) -> Vec<&str> {
        let expression = self.expression.iter().filter(|_| self.enabled);
        expression.flat_map(Expression::names).map(|(name, _)| name).collect()
    }
}
