//! Rules about the ground under the centre.

use std::sync::Arc;

use super::{DROPPING, Rule, Spot, Test, effort, extremes};
use crate::base::grid::Grid;
use crate::base::math::{round_down, round_up};
use crate::placement::Scene;
use crate::spec::{Edit, Interval, Pattern, Signal, Surface, Word};
use crate::terrain::{Cover, Ground};

struct OnSurface {
    ground: Ground,
    allowed: [bool; 5],
}

pub(super) fn surface(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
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

impl Test for OnSurface {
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

struct InBiome {
    ground: Ground,
    names: Vec<String>,
    allowed: Vec<bool>,
}

pub(super) fn biomes(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
    let rule = |names: &Vec<String>| {
        let allowed =
            scene.region.biomes.types.iter().map(|biome| names.contains(&biome.id)).collect();
        Rule::new(
            "in biome",
            pattern,
            "where.biomes",
            InBiome { ground: scene.ground.clone(), names: names.clone(), allowed },
        )
    };
    pattern.rules.biomes.iter().map(rule).collect()
}

impl Test for InBiome {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        self.allowed[usize::from(self.ground.biomes.index[spot.sample])]
    }

    fn reading(&self, spot: Spot) -> String {
        format!("biome is {}", self.ground.biomes.at(spot.sample).id)
    }

    // Each biome misses by its own amount, so that they are offered one by one, the largest first.
    fn miss(&self, spot: Spot) -> f64 {
        let biomes = &self.ground.biomes;
        0.9 - 0.1 * f64::from(biomes.shares[usize::from(biomes.index[spot.sample])])
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        let mut names = self.names.clone();
        for id in spots.iter().map(|spot| &self.ground.biomes.at(spot.sample).id) {
            if !names.contains(id) {
                names.push(id.clone());
            }
        }
        vec![Edit::set(key, names)]
    }
}

struct InRange {
    ground: Ground,
    signal: Signal,
    interval: Interval,
    ends: (f32, f32),
}

pub(super) fn signals(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
    let rule = |(&signal, &interval): (&Signal, &Interval)| {
        let name = signal.name();
        let test =
            InRange { ground: scene.ground.clone(), signal, interval, ends: interval.inclusive() };
        Rule::new(format!("with {name} {interval}"), pattern, &format!("where.{name}"), test)
    };
    pattern.rules.signals.iter().map(rule).collect()
}

impl InRange {
    #[inline(always)]
    fn value(&self, spot: Spot) -> f32 {
        self.ground.signal(self.signal, spot.sample)
    }
}

impl Test for InRange {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        let value = self.value(spot);
        (self.ends.0 <= value) & (value <= self.ends.1)
    }

    fn reading(&self, spot: Spot) -> String {
        format!(
            "{} is {}, needs {}",
            self.signal.name(),
            self.signal.show(self.value(spot)),
            self.interval
        )
    }

    fn miss(&self, spot: Spot) -> f64 {
        let value = self.value(spot);
        let (from, to) = self.signal.number().usual;
        effort((self.ends.0 - value).max(value - self.ends.1).into(), (to - from) / 4.0)
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        widened(key, self.interval, extremes(spots, |spot| self.value(spot).into()))
    }
}

/// Moves whichever ends of an interval keep it from holding `low` to `high`.
pub(super) fn widened(key: &str, interval: Interval, (low, high): (f64, f64)) -> Vec<Edit> {
    let ends = [
        ("min", interval.min.filter(|&min| low < min), round_down(low)),
        ("max", interval.max.filter(|&max| high > max), round_up(high)),
        ("above", interval.above.filter(|&above| low <= above), round_down(low - 1e-6 * low.abs())),
        (
            "below",
            interval.below.filter(|&below| high >= below),
            round_up(high + 1e-6 * high.abs()),
        ),
    ];
    ends.into_iter()
        .filter(|(_, stated, _)| stated.is_some())
        .map(|(end, _, value)| Edit::set(&format!("{key}.{end}"), value))
        .collect()
}

struct InMask(Arc<Grid<f32>>);

pub(super) fn mask(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
    Vec::from_iter(
        scene
            .mask
            .map(|mask| Rule::new("inside the mask", pattern, "where.mask", InMask(mask.clone()))),
    )
}

impl Test for InMask {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        self.0[spot.sample] > 0.0
    }

    fn reading(&self, spot: Spot) -> String {
        format!("mask is {:.0}% white", 100.0 * self.0[spot.sample])
    }
}
