//! Which tool the pointer holds in the views, how it is set, and what it has marked so far.

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::math::{round_down, round_up};
use crate::spec::Brush;
use crate::study::drawing_edits::{AreaUse, Paint};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::ui) enum ToolChoice {
    #[default]
    Select,
    Sculpt(Brush),
    Paint,
    Area,
    River,
    Road,
    Measure,
    /// Shows where a player can walk to from a place.
    Walk,
    /// Shows what can be seen from a place.
    Sight,
}

impl ToolChoice {
    pub fn is_a_brush(self) -> bool {
        matches!(self, Self::Sculpt(_) | Self::Paint)
    }

    /// Whether it is given its points by a drag or by clicks.
    pub fn marks_points(self) -> bool {
        matches!(self, Self::Area | Self::River | Self::Road | Self::Measure)
    }

    /// Whether it writes keys that only edition 2 has.
    pub fn draws(self) -> bool {
        self.is_a_brush() || matches!(self, Self::Area | Self::River | Self::Road)
    }

    /// Whether its strength is metres, and not a share.
    pub fn moves_earth(self) -> bool {
        matches!(self, Self::Sculpt(Brush::Raise | Brush::Lower))
    }
}

/// What can be set. Lengths are metres.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::ui) struct ToolSettings {
    /// None until it is set, when it suits the map.
    radius: Option<f64>,
    pub metres: f64,
    pub strength: f64,
    pub paint: Paint,
    pub erases: bool,
    pub area: AreaUse,
    pub river_width: f64,
    /// A road's preset, and whether it finds its own way between the points.
    pub road: &'static str,
    pub finds_its_way: bool,
    pub max_slope: f32,
    pub eye: f32,
}

impl Default for ToolSettings {
    fn default() -> Self {
        Self {
            radius: None,
            metres: 10.0,
            strength: 1.0,
            paint: Paint::Biome("desert".to_owned()),
            erases: false,
            area: AreaUse::default(),
            river_width: 10.0,
            road: "lane",
            finds_its_way: false,
            max_slope: 30.0,
            eye: 2.0,
        }
    }
}

/// A brush starts at this share of the map's width.
const USUAL_RADIUS: f64 = 0.03;

/// A value times a factor, with two digits. A small factor still moves it by one of the last.
fn scaled(value: f64, factor: f64) -> f64 {
    if factor > 1.0 { round_up(value * factor) } else { round_down(value * factor) }
}

impl ToolSettings {
    pub fn radius(&self, map: Lattice) -> f64 {
        self.radius.unwrap_or(round_down(USUAL_RADIUS * map.width()))
    }

    pub fn set_radius(&mut self, metres: f64, map: Lattice) {
        self.radius = Some(metres.clamp(round_up(map.cell), round_up(map.longer_side() / 2.0)));
    }

    pub fn scale_radius(&mut self, factor: f64, map: Lattice) {
        self.set_radius(scaled(self.radius(map), factor), map);
    }

    pub fn scale_strength(&mut self, factor: f64, tool: ToolChoice) {
        if tool.moves_earth() {
            self.metres = scaled(self.metres, factor).clamp(0.1, 2000.0);
        } else {
            self.strength = scaled(self.strength, factor).clamp(0.05, 1.0);
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(in crate::ui) struct Toolbox {
    pub choice: ToolChoice,
    pub settings: ToolSettings,
    /// The points of the area, the line or the measure that is being marked, or the place of a probe.
    pub points: Vec<Point>,
    /// The measure has all of its points, so that another click begins a new one.
    pub is_complete: bool,
}

impl Toolbox {
    pub fn choose(&mut self, choice: ToolChoice) {
        self.choice = choice;
        self.clear();
    }

    /// Whether a line has been begun, and waits for more clicks.
    pub fn is_marking(&self) -> bool {
        self.choice.marks_points() && !self.is_complete && !self.points.is_empty()
    }

    pub fn clear(&mut self) {
        self.points.clear();
        self.is_complete = false;
    }
}
