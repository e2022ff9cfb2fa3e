//! The rule that a land feature's shape stays out of the water.

use serde_json::json;

use super::{Condition, DROPPING, Rule, Spot, extremes};
use crate::base::geometry::Outline;
use crate::base::math::{lesser, round_down};
use crate::placement::instance::outline;
use crate::placement::scene::Scene;
use crate::spec::{Edit, Water};
use crate::terrain::Ground;

/// Rules out the samples where not even the pattern's smallest shape would stay dry. Whether an
/// instance's own shape does is known only once it has a size and a yaw.
struct Dry {
    ground: Ground,
    waters: Vec<Water>,
    smallest: Outline,
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let waters = pattern.rules.clear_of().to_vec();
    let smallest = outline(pattern.geometry(), 0.0);
    if waters.is_empty() || smallest == Outline::Point {
        return Vec::new();
    }
    // Measured now, in parallel, and not by whichever thread asks first.
    for &water in &waters {
        scene.ground.drainage().cells_to(water);
    }
    vec![Rule::new(
        "with dry room for the shape",
        pattern,
        "geometry",
        Dry { ground: scene.ground.clone(), waters, smallest },
    )]
}

impl Dry {
    /// Metres from the spot's sample to the nearest of the waters.
    #[inline(always)]
    fn room(&self, spot: Spot) -> f64 {
        let mut least = f32::INFINITY;
        for &water in &self.waters {
            least = lesser(least, self.ground.drainage().cells_to(water)[spot.sample]);
        }
        f64::from(least) * self.ground.lattice().cell
    }
}

impl Condition for Dry {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        let lattice = self.ground.lattice();
        let lacking = self.smallest.inner_radius() - self.room(spot) - spot.slack;
        lacking < 0.0
            || lacking < lattice.cell
                && lacking < lattice.distance(lattice.point_of(spot.sample), spot.at)
    }

    fn takes_slack(&self) -> bool {
        true
    }

    fn reading(&self, spot: Spot) -> String {
        match self.room(spot) {
            f64::INFINITY => "no water is in the shape's way".to_owned(),
            room => {
                format!("dry for {room:.0} m, the shape needs {:.0}", self.smallest.inner_radius())
            }
        }
    }

    fn miss(&self, spot: Spot) -> f64 {
        match self.room(spot) {
            0.0 => DROPPING,
            room => 1.0 - room / self.smallest.outer_radius(),
        }
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let factor = extremes(spots, |spot| self.room(spot)).0 / self.smallest.outer_radius();
        let shrunk = |length: f64| round_down(0.95 * factor * length);
        let geometry = match self.smallest {
            _ if factor == 0.0 => json!("point"),
            Outline::Rectangle { width, height } => {
                json!({"rectangle": {"width": shrunk(width), "height": shrunk(height)}})
            }
            round => json!({"circle": {"radius": shrunk(round.outer_radius())}}),
        };
        vec![Edit::set(key, geometry)]
    }
}
