//! The rule that a player can walk to a spot.

use super::{Condition, DROPPING, Rule, Spot, effort, extremes, removal};
use crate::base::grid::Grid;
use crate::base::math::round_up;
use crate::base::walks::{any_walks, shortest_walks};
use crate::placement::measures::Walk;
use crate::placement::scene::Scene;
use crate::spec::{Edit, Reach};
use crate::terrain::Ground;

struct Reachable {
    ground: Ground,
    keys: Reach,
    unblocked: Grid<bool>,
    starts: Vec<usize>,
    /// Cells walked to each sample; infinite where there is no way. Without `within`, else zero.
    walked: Grid<f32>,
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let Some(keys) = &pattern.rules.reach else { return Vec::new() };
    let walk = Walk::on(&scene.ground, keys, &scene.landmarks);
    let unblocked = walk.unblocked();
    let open = Walk::walkable(&unblocked, &scene.ground.relief, keys.max_slope);
    let starts = walk.starts(&open);
    let walked = if keys.within.is_some() {
        shortest_walks(&open, &starts)
    } else {
        any_walks(&open, &starts)
    };
    let test =
        Reachable { ground: scene.ground.clone(), keys: keys.clone(), unblocked, starts, walked };
    vec![Rule::new(format!("reachable from {}", keys.from), pattern, "where.reach", test)]
}

impl Reachable {
    fn metres(&self, spot: Spot) -> f64 {
        f64::from(self.walked[spot.sample]) * self.ground.lattice().cell
    }
}

impl Condition for Reachable {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        self.metres(spot) <= self.keys.within.unwrap_or(f64::MAX)
    }

    fn reading(&self, spot: Spot) -> String {
        let Reach { from, max_slope, within, .. } = &self.keys;
        match (self.metres(spot), within) {
            (f64::INFINITY, _) => format!("no walk from {from} stays under {max_slope}°"),
            (metres, Some(within)) => {
                format!("{from} is a walk of {metres:.0} m, needs ≤ {within}")
            }
            (_, None) => format!("can be walked to from {from}"),
        }
    }

    fn miss(&self, spot: Spot) -> f64 {
        let slope = self.ground.relief().slope[spot.sample];
        match (self.metres(spot), self.keys.within) {
            (metres, Some(within)) if metres.is_finite() => effort(metres - within, within),
            _ if self.unblocked[spot.sample] => {
                0.7 + 0.3 * effort((slope - self.keys.max_slope).max(0.0).into(), 15.0)
            }
            _ => DROPPING,
        }
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let longest = extremes(spots, |spot| self.metres(spot)).1;
        if longest.is_finite() {
            return vec![Edit::set(&format!("{key}.within"), round_up(longest))];
        }
        let opens_a_way = |slope: &u8| {
            let open = Walk::walkable(&self.unblocked, &self.ground.relief, f32::from(*slope));
            let walked = any_walks(&open, &self.starts);
            spots.iter().any(|spot| walked[spot.sample].is_finite())
        };
        let steeper = (5..=90)
            .step_by(5)
            .filter(|&slope| f32::from(slope) > self.keys.max_slope)
            .find(opens_a_way);
        match steeper {
            Some(slope) => vec![Edit::set(&format!("{key}.max_slope"), slope)],
            None => removal(key),
        }
    }
}
