//! Rules about how far a spot is from something: its anchor, its parent, `near` and `avoid`.

use super::{Condition, DROPPING, Rule, Spot, effort, extremes, removal};
use crate::base::geometry::Footprint;
use crate::base::math::{round_down, round_up};
use crate::base::shapes::ShapeIndex;
use crate::placement::scene::Scene;
use crate::spec::{Edit, Water, Within};
use crate::terrain::Ground;

enum MeasuredTo {
    Water(Ground, Water),
    Shapes(ShapeIndex),
}

struct Distance {
    name: String,
    target: MeasuredTo,
    within: f64,
    near: bool,
    /// The key that holds `within`.
    limit_key: String,
}

pub(super) fn domain(scene: &Scene) -> Vec<Rule> {
    let Some(domain) = &scene.domain else { return Vec::new() };
    let site = scene.anchor_site();
    let centre = site.map(|(at, _)| Footprint::point(at));
    let test = Distance {
        name: domain.id.clone(),
        target: MeasuredTo::Shapes(ShapeIndex::new(scene.ground.lattice(), centre)),
        within: site.map_or(0.0, |(_, radius)| radius),
        near: true,
        limit_key: format!("{}.radius", domain.key),
    };
    vec![Rule::new(format!("in the domain of {}", domain.id), &scene.pattern, "id", test)]
}

pub(super) fn relations(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let mut rules = Vec::new();
    if let Some(keys) = &pattern.per {
        rules.push(relation(scene, keys, true, "per"));
    }
    for (position, keys) in pattern.rules.near.iter().enumerate() {
        rules.push(relation(scene, keys, true, &format!("where.near.{position}")));
    }
    for (position, keys) in pattern.rules.avoid.iter().enumerate() {
        rules.push(relation(scene, keys, false, &format!("where.avoid.{position}")));
    }
    rules
}

fn relation(scene: &Scene, keys: &Within, near: bool, key: &str) -> Rule {
    let target = if let Some(water) = scene.landmarks.water(&keys.of) {
        // Measured now, in parallel, and not by whichever thread asks first.
        scene.ground.drainage().cells_to(water);
        MeasuredTo::Water(scene.ground.clone(), water)
    } else {
        let shapes = scene.landmarks.shapes(&keys.of).unwrap_or_default();
        MeasuredTo::Shapes(ShapeIndex::new(scene.ground.lattice(), shapes))
    };
    let limit_key = format!("{}.{key}.within", scene.pattern.key());
    let label = format!("{} {}", if near { "near" } else { "clear of" }, keys.of);
    let test = Distance { name: keys.of.clone(), target, within: keys.within, near, limit_key };
    Rule::new(label, &scene.pattern, key, test)
}

impl Distance {
    /// Infinite if there is nothing to measure to.
    #[inline(always)]
    fn metres(&self, spot: Spot) -> f64 {
        match &self.target {
            MeasuredTo::Water(ground, water) => {
                f64::from(ground.drainage().cells_to(*water)[spot.sample]) * ground.lattice().cell
            }
            MeasuredTo::Shapes(shapes) => {
                shapes.nearest(spot.at).map_or(f64::INFINITY, |(_, gap)| gap)
            }
        }
    }

    /// Whether some value of `within` would let a spot this far away pass.
    fn can_admit(&self, metres: f64) -> bool {
        if self.near { metres.is_finite() } else { metres > 0.0 }
    }
}

impl Condition for Distance {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        let MeasuredTo::Shapes(shapes) = &self.target else {
            return (self.metres(spot) <= self.within) == self.near;
        };
        let limit = if self.near { self.within + spot.slack } else { self.within - spot.slack };
        shapes.is_any_within(spot.at, limit) == self.near
    }

    fn holds_along(&self, z: f64, slack: f64) -> Option<bool> {
        let MeasuredTo::Shapes(shapes) = &self.target else { return None };
        if shapes.may_reach_row(z, self.within + slack) { None } else { Some(!self.near) }
    }

    fn takes_slack(&self) -> bool {
        matches!(self.target, MeasuredTo::Shapes(_))
    }

    fn reading(&self, spot: Spot) -> String {
        match self.metres(spot) {
            f64::INFINITY => format!("there is no {}", self.name),
            metres => format!(
                "{} is {metres:.0} m away, needs {} {}",
                self.name,
                if self.near { "≤" } else { ">" },
                self.within
            ),
        }
    }

    fn miss(&self, spot: Spot) -> f64 {
        let metres = self.metres(spot);
        if self.can_admit(metres) {
            effort(metres - self.within, self.within.max(100.0))
        } else {
            DROPPING
        }
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let (nearest, farthest) = extremes(spots, |spot| self.metres(spot));
        let hardest = if self.near { farthest } else { nearest };
        if !self.can_admit(hardest) {
            return removal(key);
        }
        // A spot at exactly the distance to avoid still fails, so that limit is a little less.
        let within = if self.near { round_up(farthest) } else { round_down(0.999 * nearest) };
        vec![Edit::set(&self.limit_key, within)]
    }
}
