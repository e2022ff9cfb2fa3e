//! The rule about what lies under the centre: land, shore or a water.

use super::{Condition, DROPPING, Rule, Spot};
use crate::placement::scene::Scene;
use crate::spec::{Edit, Surface, Word};
use crate::terrain::{Cover, Ground};

struct OnSurface {
    ground: Ground,
    allowed: [bool; 5],
}

pub(super) fn rules(scene: &Scene) -> Vec<Rule> {
    let pattern = &scene.pattern;
    let listed = &pattern.rules.surface;
    let allowed = std::array::from_fn(|index| listed.contains(&Surface::ALL[index]));
    let names: Vec<_> = listed.iter().map(|surface| surface.name()).collect();
    vec![Rule::new(
        names.join(" or "),
        pattern,
        "where.surface",
        OnSurface { ground: scene.ground.clone(), allowed },
    )]
}

impl OnSurface {
    fn under(&self, spot: Spot) -> Surface {
        let drainage = self.ground.drainage();
        match drainage.cover[spot.sample] {
            Cover::Land if drainage.is_shore(spot.sample) => Surface::Shore,
            Cover::Land => Surface::Land,
            Cover::Sea => Surface::Sea,
            Cover::Lake => Surface::Lake,
            Cover::River => Surface::River,
        }
    }
}

impl Condition for OnSurface {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        let [land, shore, sea, lake, river] = self.allowed;
        let drainage = self.ground.drainage();
        let cover = drainage.cover[spot.sample] as u8;
        let by_cover =
            u8::from(land) | u8::from(sea) << 1 | u8::from(lake) << 2 | u8::from(river) << 3;
        (by_cover >> cover & 1 == 1) | (shore && drainage.is_shore(spot.sample))
    }

    fn reading(&self, spot: Spot) -> String {
        format!("surface is {}", self.under(spot).name())
    }

    // A harbour inland or a village at sea is another thing altogether, so this is the last resort.
    fn miss(&self, _spot: Spot) -> f64 {
        3.0 * DROPPING
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let wanted = |surface: &&Surface| {
            self.allowed[**surface as usize]
                || spots.iter().any(|&spot| self.under(spot) == **surface)
        };
        vec![Edit::set(
            key,
            Vec::from_iter(Surface::ALL.iter().filter(wanted).map(|surface| surface.name())),
        )]
    }
}
