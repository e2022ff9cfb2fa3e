//! Rules about how far a spot is from something: its anchor, its parent, `near` and `avoid`.

use super::{DROPPING, Rule, Spot, Test, effort, extremes, removal};
use crate::base::geometry::Footprint;
use crate::base::math::{round_down, round_up};
use crate::placement::Scene;
use crate::placement::nearby::Nearby;
use crate::spec::{Edit, Landmark, Pattern, Water, Within};
use crate::terrain::Ground;

enum MeasuredTo {
    Water(Ground, Water),
    Shapes(Nearby),
}

struct Distance {
    name: String,
    target: MeasuredTo,
    within: f64,
    near: bool,
    /// The key that holds `within`.
    limit_key: String,
}

pub(super) fn domain(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
    let rule = |name: &String| {
        let index = scene.region.anchor_index(name)?;
        let site = scene.anchors[index].as_ref().ok();
        let within = site.map_or(0.0, |site| site.radius);
        let centre = Vec::from_iter(site.map(|site| Footprint::point(site.at)));
        let target = MeasuredTo::Shapes(Nearby::of(scene.ground.lattice(), &centre, within));
        let limit_key = format!("{}.radius", scene.region.anchors[index].key());
        let test = Distance { name: name.clone(), target, within, near: true, limit_key };
        Some(Rule::new(format!("in the domain of {name}"), pattern, "id", test))
    };
    pattern.anchor.iter().filter_map(rule).collect()
}

pub(super) fn relations(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
    let rule = |keys: &Within, near: bool, key: String| {
        let target = match scene.region.landmark(&keys.of, pattern) {
            Some(Landmark::Water(water)) => {
                // Measured now, in parallel, and not by whichever thread asks first.
                scene.ground.drainage().cells_to(water);
                MeasuredTo::Water(scene.ground.clone(), water)
            }
            landmark => {
                let shapes =
                    landmark.map(|landmark| scene.footprints(&landmark)).unwrap_or_default();
                MeasuredTo::Shapes(Nearby::of(scene.ground.lattice(), &shapes, keys.within))
            }
        };
        let limit_key = format!("{}.{key}.within", pattern.key());
        let test = Distance { name: keys.of.clone(), target, within: keys.within, near, limit_key };
        Rule::new(
            format!("{} {}", if near { "near" } else { "clear of" }, keys.of),
            pattern,
            &key,
            test,
        )
    };
    let per = pattern.per.iter().map(|keys| rule(keys, true, "per".to_owned()));
    let near = (0..)
        .zip(&pattern.rules.near)
        .map(|(entry, keys)| rule(keys, true, format!("where.near.{entry}")));
    let avoid = (0..)
        .zip(&pattern.rules.avoid)
        .map(|(entry, keys)| rule(keys, false, format!("where.avoid.{entry}")));
    per.chain(near).chain(avoid).collect()
}

impl Distance {
    /// Infinite if there is nothing to measure to.
    #[inline(always)]
    fn metres(&self, spot: Spot) -> f64 {
        match &self.target {
            MeasuredTo::Water(ground, water) => {
                f64::from(ground.drainage().cells_to(*water)[spot.sample]) * ground.lattice().cell
            }
            MeasuredTo::Shapes(shapes) => shapes.least_gap(spot.at),
        }
    }

    /// Whether some value of `within` would let a spot this far away pass.
    fn can_admit(&self, metres: f64) -> bool {
        if self.near { metres.is_finite() } else { metres > 0.0 }
    }
}

impl Test for Distance {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        let MeasuredTo::Shapes(shapes) = &self.target else {
            return (self.metres(spot) <= self.within) == self.near;
        };
        let limit = if self.near { self.within + spot.slack } else { self.within - spot.slack };
        shapes.any(spot.at, limit.max(0.0), |shape, offset| shape.gap(offset) <= limit) == self.near
    }

    fn holds_along(&self, z: f64, slack: f64) -> Option<bool> {
        let MeasuredTo::Shapes(shapes) = &self.target else { return None };
        shapes.is_plainly_beyond(z, self.within + slack).then_some(!self.near)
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
        match self.near {
            true if self.can_admit(farthest) => {
                vec![Edit::set(&self.limit_key, round_up(farthest))]
            }
            false if self.can_admit(nearest) => {
                vec![Edit::set(&self.limit_key, round_down(0.999 * nearest))]
            }
            _ => removal(key),
        }
    }
}
