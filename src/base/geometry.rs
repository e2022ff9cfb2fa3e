//! Points on the ground and the shapes that features cover.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::math::round_to;

/// A position or an offset in metres: `x` runs east and `z` runs south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub(crate) struct Point {
    pub x: f64,
    pub z: f64,
}

impl Point {
    pub const fn new(x: f64, z: f64) -> Self {
        Self { x, z }
    }

    /// The unit offset toward `yaw`, in degrees clockwise from north.
    pub fn toward(yaw: f64) -> Self {
        let (sin, cos) = libm::sincos(yaw.to_radians());
        Self::new(sin, -cos)
    }

    /// The direction of this offset, in degrees clockwise from north.
    pub fn yaw(self) -> f64 {
        libm::atan2(self.x, -self.z).to_degrees().rem_euclid(360.0)
    }

    /// This offset turned a quarter clockwise.
    pub fn right(self) -> Self {
        Self::new(-self.z, self.x)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.z * other.z
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    /// This offset with a length of 1, or of 0 if it has none.
    pub fn unit(self) -> Self {
        self * (1.0 / self.length().max(1e-9))
    }

    /// This offset turned clockwise by as much as the unit offset `turn` is from the east.
    pub fn turned(self, turn: Self) -> Self {
        self * turn.x + self.right() * turn.z
    }
}

impl From<[f64; 2]> for Point {
    fn from([x, z]: [f64; 2]) -> Self {
        Self { x, z }
    }
}

impl From<Point> for [f64; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.z]
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.z * factor)
    }
}

/// The ground that a feature covers. A rectangle's `height` runs the way the feature faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Outline {
    Point,
    Circle { radius: f64 },
    Rectangle { width: f64, height: f64 },
}

impl Outline {
    /// From the centre to the farthest point of the outline.
    pub fn outer_radius(self) -> f64 {
        match self {
            Self::Point => 0.0,
            Self::Circle { radius } => radius,
            Self::Rectangle { width, height } => Point::new(width, height).length() / 2.0,
        }
    }

    /// To the centimetre.
    pub fn rounded(self) -> Self {
        match self {
            Self::Point => self,
            Self::Circle { radius } => Self::Circle { radius: round_to(radius, 2) },
            Self::Rectangle { width, height } => {
                Self::Rectangle { width: round_to(width, 2), height: round_to(height, 2) }
            }
        }
    }

    /// The same outline with a margin on every side.
    pub fn grown(self, margin: f64) -> Self {
        match self {
            Self::Rectangle { width, height } => {
                Self::Rectangle { width: width + 2.0 * margin, height: height + 2.0 * margin }
            }
            round => Self::Circle { radius: round.outer_radius() + margin },
        }
    }

    /// From the centre to the nearest point of the outline.
    pub fn inner_radius(self) -> f64 {
        match self {
            Self::Rectangle { width, height } => width.min(height) / 2.0,
            round => round.outer_radius(),
        }
    }
}

/// An outline set on the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Footprint {
    pub centre: Point,
    /// The unit offset that the feature faces.
    pub forward: Point,
    pub outline: Outline,
}

impl Footprint {
    pub fn point(centre: Point) -> Self {
        Self { centre, forward: Point::new(0.0, -1.0), outline: Outline::Point }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { outline: self.outline.grown(margin), ..self }
    }

    /// Metres from the edge to the straight line between two offsets from the centre; zero if they meet.
    pub fn gap_to_line(&self, from: Point, to: Point) -> f64 {
        // The gap is convex along the line, so its least is found by cutting off a third at a time.
        let gap_at = |share: f64| self.gap(from + (to - from) * share);
        let mut low = 0.0;
        let mut high = 1.0;
        for _ in 0..16 {
            let third = (high - low) / 3.0;
            if gap_at(low + third) < gap_at(high - third) { high -= third } else { low += third }
        }
        gap_at(low).min(gap_at(high))
    }

    /// Metres from the edge to the place at `offset` from the centre; zero inside.
    #[inline]
    pub fn gap(&self, offset: Point) -> f64 {
        match self.outline {
            Outline::Rectangle { width, height } => Point::new(
                (offset.dot(self.forward.right()).abs() - width / 2.0).max(0.0),
                (offset.dot(self.forward).abs() - height / 2.0).max(0.0),
            )
            .length(),
            round => (offset.length() - round.outer_radius()).max(0.0),
        }
    }

    /// Whether this shares ground with `other`, whose centre lies at `offset` from this one's.
    pub fn overlaps(&self, other: &Self, offset: Point) -> bool {
        let half_extent = |of: &Self, axis: Point| match of.outline {
            Outline::Rectangle { width, height } => {
                (axis.dot(of.forward.right()).abs() * width + axis.dot(of.forward).abs() * height)
                    / 2.0
            }
            round => round.outer_radius(),
        };
        match (self.outline, other.outline) {
            (Outline::Point, Outline::Point) => false,
            (Outline::Rectangle { .. }, Outline::Rectangle { .. }) => {
                [self.forward, self.forward.right(), other.forward, other.forward.right()]
                    .into_iter()
                    .all(|axis| {
                        offset.dot(axis).abs() < half_extent(self, axis) + half_extent(other, axis)
                    })
            }
            (_, Outline::Rectangle { .. }) => other.overlaps(self, offset * -1.0),
            (_, round) => self.gap(offset) <= round.outer_radius(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plank(yaw: f64) -> Footprint {
        let outline = Outline::Rectangle { width: 100.0, height: 10.0 };
        Footprint { centre: Point::default(), forward: Point::toward(yaw), outline }
    }

    #[test]
    fn yaw_runs_clockwise_from_north() {
        assert_eq!(Point::new(1.0, 0.0).yaw(), 90.0);
        assert_eq!(Point::new(0.0, 1.0).yaw(), 180.0);
        assert!((Point::toward(270.0).x + 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_rectangle_is_measured_to_its_turned_edge() {
        let east = Point::new(60.0, 0.0);
        assert!((plank(0.0).gap(east) - 10.0).abs() < 1e-9);
        assert!((plank(90.0).gap(east) - 55.0).abs() < 1e-9);
    }

    #[test]
    fn rectangles_overlap_only_where_they_cross() {
        let south = Point::new(0.0, 30.0);
        assert!(!plank(0.0).overlaps(&plank(0.0), south));
        assert!(plank(0.0).overlaps(&plank(90.0), south));
    }
}
