//! What an axis saw, for a designer to look at.

use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::base::grid::Grid;

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Evidence {
    /// What the marks on the map stand for.
    pub caption: &'static str,
    /// On a grid of its own, which covers the map.
    pub area: Option<Grid<bool>>,
    /// In the place of `area`: the ground of this biome.
    pub biome: Option<u8>,
    pub points: Vec<Point>,
    pub line: Vec<Point>,
    /// The horizon's angle in degrees, from the north all the way round.
    pub skyline: Vec<f32>,
    pub colors: Vec<Color>,
}
