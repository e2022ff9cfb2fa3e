//! The rules that a pad stays out of the water, and that a pad or a shape beside a line stays off the roads.

use super::{Condition, Rule, Spot};
use crate::base::content::Keyed;
use crate::base::geometry::Footprint;

use crate::base::shapes::Polygon;
use crate::placement::instance::outline;
use crate::placement::lines::Lines;
use crate::placement::scene::Scene;
use crate::routing::Laid;
use crate::spec::{Edit, Water};
use crate::terrain::{Ground, SHOULDER, WATER_BERTH};

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let margin = pattern.pad_margin();
    let smallest = outline(pattern.geometry(), 0.0).inner_radius();
    let mut rules = Vec::new();
    if let Some(margin) = margin {
        // Measured now, in parallel, and not by whichever thread asks first.
        for water in WATERS {
            scene.ground.drainage().cells_to(water);
        }
        let test = DryPad { ground: scene.ground.clone(), margin, least: smallest + margin };
        rules.push(Rule::new("with dry room for the pad", pattern, "level", test));
    }
    let offset = pattern.along.as_ref().and_then(|along| along.offset);
    let is_on_its_line = offset == Some(0.0) || matches!(scene.lines, Some(Lines::Bridges(_)));
    if let Some(roads) = scene.roads.clone().filter(|_| margin.is_some() || !is_on_its_line) {
        let key = if offset.is_some() {
            "along.offset"
        } else if margin.is_some() {
            "level"
        } else {
            "along"
        };
        let margin = margin.map_or(0.0, |margin| margin + SHOULDER);
        rules.push(Rule::new(
            "off the roads",
            pattern,
            key,
            OffRoads { roads, margin, least: smallest + margin },
        ));
    }
    rules
}

const WATERS: [Water; 3] = [Water::Sea, Water::Lake, Water::River];

struct DryPad {
    ground: Ground,
    margin: f64,
    /// From the centre to the nearest edge of the smallest pad.
    least: f64,
}

impl DryPad {
    /// Metres from a sample to the nearest that is water.
    fn room(&self, sample: usize) -> f64 {
        let cells = WATERS.map(|water| self.ground.drainage().cells_to(water)[sample]);
        f64::from(cells.into_iter().fold(f32::INFINITY, f32::min)) * self.ground.lattice().cell
    }
}

impl Condition for DryPad {
    fn holds(&self, spot: Spot) -> bool {
        self.room(spot.sample) + 0.71 * self.ground.lattice().cell > self.least
    }

    fn holds_under(&self, shape: Footprint) -> bool {
        let map = self.ground.lattice();
        let pad = shape.grown(self.margin);
        let Some(surface) = &self.ground.surface else { return true };
        let reach = pad.outline.outer_radius() + map.cell;
        let is_under = |sample: usize| {
            self.room(sample) == 0.0 && pad.gap(map.offset(pad.centre, map.point_of(sample))) == 0.0
        };
        // The grid has water on the whole square around a sample.
        let is_by_a_shore = |at| self.ground.drainage().standing_level(at).is_some();
        let border = Polygon::around(pad.grown(SHOULDER));
        let is_on_dry_samples = self.room(map.nearest(pad.centre)) > reach + map.cell
            || !map.square(pad.centre, reach).any(is_under)
                && !border
                    .iter()
                    .flat_map(|area| area.border().points())
                    .any(|&at| is_by_a_shore(at));
        is_on_dry_samples && surface.is_clear_of_rivers(pad, f64::from(WATER_BERTH) + SHOULDER)
    }

    fn reading(&self, spot: Spot) -> String {
        match self.room(spot.sample) {
            f64::INFINITY => "no water is in the pad's way".to_owned(),
            room => format!("dry for {room:.0} m, the pad needs {:.0}", self.least),
        }
    }

    fn loosened(&self, key: &str, _spots: &[Spot]) -> Vec<Edit> {
        vec![Edit::set(key, false)]
    }
}

struct OffRoads {
    roads: Keyed<Laid>,
    margin: f64,
    least: f64,
}

impl Condition for OffRoads {
    // Only an instance's own shape is tested, since looking for a road from every sample would be slow.
    fn holds(&self, _spot: Spot) -> bool {
        true
    }

    fn holds_along(&self, _z: f64, _slack: f64) -> Option<bool> {
        Some(true)
    }

    fn holds_under(&self, shape: Footprint) -> bool {
        let verge = if self.margin > 0.0 { SHOULDER } else { 0.0 };
        self.roads.network.is_clear(shape.grown(self.margin), verge)
    }

    fn reading(&self, spot: Spot) -> String {
        match self.roads.network.nearest(spot.at, self.least + 50.0) {
            Some((_, gap)) => {
                format!("a road is {:.0} m away, the shape needs {:.0}", gap.max(0.0), self.least)
            }
            None => "no road is in the shape's way".to_owned(),
        }
    }
}
