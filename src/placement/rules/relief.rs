//! The rule about how far the ground rises under the whole shape.

use super::ranges::widened;
use super::{Condition, Rule, Spot, effort, extremes};
use crate::base::content::Keyed;
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::{Polygon, samples_under};
use crate::placement::instance::outline;
use crate::placement::scene::Scene;
use crate::spec::{Edit, Interval};
use crate::terrain::Relief;

/// A spot is judged by this many points on each of two rings around it.
const SPOKES: u32 = 12;
/// A change of this many metres counts as half of dropping the rule.
const USUAL_CHANGE: f64 = 10.0;

/// A spot has no shape yet. So it is judged by the ground under the pattern's smallest shape against the
/// upper end, and under its largest against the lower. An instance's own shape is then tested in full.
struct UnderTheShape {
    relief: Keyed<Relief>,
    interval: Interval,
    /// From the centre to the points that are read, for those two.
    smallest: Vec<Point>,
    largest: Vec<Point>,
}

fn rings(radius: f64) -> Vec<Point> {
    let spoke = |number: u32| Point::toward(180.0 * f64::from(number) / f64::from(SPOKES));
    let outer = (0..SPOKES).map(|number| spoke(2 * number) * radius);
    let inner = (0..SPOKES).map(|number| spoke(2 * number + 1) * (radius / 2.0));
    outer.chain(inner).chain([Point::default()]).collect()
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let Some(interval) = pattern.rules.get::<Interval>("relief") else { return Vec::new() };
    let test = UnderTheShape {
        relief: scene.ground.relief.clone(),
        smallest: rings(outline(pattern.geometry(), 0.0).inner_radius()),
        largest: rings(outline(pattern.geometry(), 1.0).outer_radius()),
        interval,
    };
    vec![Rule::new(format!("with relief {interval}"), pattern, "where.relief", test)]
}

fn span(heights: impl Iterator<Item = f32>) -> f32 {
    let widen = |(low, high): (f32, f32), height: f32| (low.min(height), high.max(height));
    let (low, high) = heights.fold((f32::INFINITY, f32::NEG_INFINITY), widen);
    high - low
}

impl UnderTheShape {
    fn height_at(&self, at: Point) -> f32 {
        let map = self.relief.lattice;
        map.bilinear(&self.relief.height, map.confine(at)).unwrap_or_default()
    }

    /// The relief that tells against a spot or, if none does, that under the smallest shape.
    fn judged(&self, spot: Spot) -> f32 {
        let over = |offsets: &[Point]| {
            span(offsets.iter().map(|&offset| self.height_at(spot.at + offset)))
        };
        let (least, _) = self.interval.inclusive();
        let small = over(&self.smallest);
        if small >= least { small } else { over(&self.largest).min(least) }
    }
}

impl Condition for UnderTheShape {
    fn holds(&self, spot: Spot) -> bool {
        // Two points that are too far apart in height settle it, and most ground fails by those.
        let (_, most) = self.interval.inclusive();
        let rise = |spoke: usize| {
            self.height_at(spot.at + self.smallest[spoke])
                - self.height_at(spot.at + self.smallest[spoke + SPOKES as usize / 2])
        };
        if [0, SPOKES as usize / 4].into_iter().any(|spoke| rise(spoke).abs() > most) {
            return false;
        }
        self.interval.contains(self.judged(spot))
    }

    fn holds_under(&self, shape: Footprint) -> bool {
        let border = Polygon::around(shape);
        let border = border.iter().flat_map(|area| area.border().points()).chain([&shape.centre]);
        let inside =
            samples_under(shape, self.relief.lattice).map(|sample| self.relief.height[sample]);
        self.interval.contains(span(inside.chain(border.map(|&at| self.height_at(at)))))
    }

    fn reading(&self, spot: Spot) -> String {
        format!("relief is about {:.1} m, needs {}", self.judged(spot), self.interval)
    }

    fn miss(&self, spot: Spot) -> f64 {
        let (least, most) = self.interval.inclusive();
        let relief = self.judged(spot);
        effort((least - relief).max(relief - most).into(), USUAL_CHANGE)
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        widened(key, self.interval, extremes(spots, |spot| self.judged(spot).into()))
    }
}
