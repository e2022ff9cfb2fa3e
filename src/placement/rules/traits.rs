//! Rules about what other patterns have written.

use super::ground::widened;
use super::{DROPPING, Rule, Spot, Test, effort, extremes, removal};
use crate::base::grid::Grid;
use crate::placement::{Scene, trait_field};
use crate::spec::{Edit, Pattern, Scale, TraitTest};
use crate::yaml::flow;

struct HasTrait {
    name: String,
    /// The test as the file has it.
    written: String,
    scale: Scale,
    test: TraitTest,
    field: Grid<f32>,
}

pub(super) fn rules(pattern: &Pattern, scene: Scene) -> Vec<Rule> {
    let rule = |(name, written): (&String, _)| {
        let scale = scene.region.traits.get(name)?.scale.clone();
        let field = trait_field(name, &scene.region.writers(name, Some(pattern)), scene);
        let test = HasTrait {
            name: name.clone(),
            written: flow(written),
            test: scale.test(written).ok()?,
            scale,
            field,
        };
        Some(Rule::new(
            format!("with the right {name}"),
            pattern,
            &format!("where.traits.{name}"),
            test,
        ))
    };
    pattern.rules.traits.iter().filter_map(rule).collect()
}

impl Test for HasTrait {
    #[inline(always)]
    fn holds(&self, spot: Spot) -> bool {
        self.scale.passes(&self.test, self.field[spot.sample])
    }

    fn reading(&self, spot: Spot) -> String {
        format!(
            "{} is {}, needs {}",
            self.name,
            self.scale.show(self.field[spot.sample]),
            self.written
        )
    }

    fn miss(&self, spot: Spot) -> f64 {
        let (TraitTest::Number(interval), Scale::Range { min, max }) = (&self.test, &self.scale)
        else {
            return DROPPING;
        };
        let value = self.field[spot.sample];
        let (low, high) = interval.inclusive();
        let span = Some(max - min).filter(|span| span.is_finite()).unwrap_or(1.0);
        effort((low - value).max(value - high).into(), f64::from(span) / 4.0)
    }

    fn loosened(&self, key: &str, spots: &[Spot]) -> Vec<Edit> {
        match self.test {
            TraitTest::Number(interval) => {
                widened(key, interval, extremes(spots, |spot| self.field[spot.sample].into()))
            }
            TraitTest::Words { .. } => removal(key),
        }
    }
}
