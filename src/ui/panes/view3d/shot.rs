//! All that one picture depends on.

use super::budget::Budget;
use super::lens::Sight;
use super::population::Population;
use super::scenery::Scenery;
use super::stream::Stream;
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::chunk::Quad;
use crate::paint::Overlay;
use crate::ui::mark::Mark;

#[derive(Clone, PartialEq)]
pub(super) struct Shot {
    pub scenery: Keyed<Scenery>,
    pub stream: Keyed<Stream>,
    pub population: Option<Keyed<Population>>,
    pub sight: Sight,
    pub budget: Budget,
    /// Its place, and the height of its feet.
    pub figure: Option<(Point, f64)>,
    pub selected: Option<Mark>,
    pub tint: Option<Keyed<Overlay>>,
    pub shows_chunks: bool,
}

impl Shot {
    pub fn may_see(&self, quad: Quad) -> bool {
        let [from, to] = self.stream.tree.corners(quad);
        let (low, high) = self.stream.patches[&quad].extent;
        // On the map's edge it has a wall below it.
        let map = self.stream.tree.map;
        let has_a_wall = from.x.min(from.z) == 0.0 || to.x == map.width() || to.z == map.depth();
        self.sight
            .may_see([from, to], [if has_a_wall { self.floor() } else { low.into() }, high.into()])
    }

    /// The height at which the walls around the map end.
    pub fn floor(&self) -> f64 {
        f64::from(self.scenery.land.extent.0) - 0.015 * self.stream.tree.map.longer_side()
    }
}
