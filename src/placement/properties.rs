//! Each instance's own properties: the pattern's, then what `vary` draws, and then its pin's.
//!
//! A value is drawn from the instance's index and the property's name, so no other edit changes it.

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::{Map, Value};

use super::placed::Placed;
use crate::base::content::Keyed;
use crate::base::diagnostic::Diagnostic;
use crate::base::genome::Genome;
use crate::base::math::round_to;
use crate::base::words::grouped;
use crate::spec::{Pattern, Region, Variation};

/// All that one pattern's properties depend on.
#[derive(Serialize)]
pub(crate) struct PropertyKeys {
    key: String,
    genome: Genome,
    common: Map<String, Value>,
    vary: BTreeMap<String, Variation>,
    pinned: BTreeMap<usize, Map<String, Value>>,
    /// It is needed only if some value is to be unique.
    placed: Option<Keyed<Placed>>,
}

pub(crate) struct Properties {
    keys: PropertyKeys,
    /// For each unique property, which value each index has.
    dealt: BTreeMap<String, BTreeMap<usize, usize>>,
    pub remarks: Vec<Diagnostic>,
}

impl PropertyKeys {
    pub fn new(pattern: &Pattern, placed: &Keyed<Placed>, region: &Region) -> Self {
        let pins = pattern.pins.iter().filter(|pin| !pin.properties.is_empty());
        Self {
            key: pattern.key(),
            genome: region.attempted_genome().derive("vary").derive(pattern.seed()),
            common: pattern.properties.clone(),
            vary: pattern.vary.clone(),
            pinned: pins.map(|pin| (pin.index, pin.properties.clone())).collect(),
            placed: pattern
                .vary
                .values()
                .any(Variation::is_unique)
                .then(|| Placed::by_instances(placed)),
        }
    }

    /// Gives each instance a value of its own, as long as there are any. Says whether there were enough.
    fn deal(&self, name: &str, variation: &Variation) -> (BTreeMap<usize, usize>, bool) {
        let choices = variation.choices();
        let genome = self.genome.derive(name);
        let mut taken = HashSet::<String>::from_iter(
            self.pinned.values().filter_map(|own| Some(own.get(name)?.to_string())),
        );
        let instances = self.placed.iter().flat_map(|placed| &placed.instances);
        let is_pinned =
            |index: &usize| self.pinned.get(index).is_some_and(|own| own.contains_key(name));
        let mut dealt = BTreeMap::new();
        let mut waiting = Vec::new();
        // The indices below the number of values have one each, whatever other instances there are.
        for index in instances.map(|one| one.index).filter(|index| !is_pinned(index)) {
            match (index < choices).then(|| shuffled(index, choices, genome)) {
                Some(choice) if taken.insert(value(variation, choice).to_string()) => {
                    dealt.insert(index, choice);
                }
                _ => waiting.push(index),
            }
        }
        for index in waiting {
            let first = genome.at(index as u64).pick(choices);
            let mut onward = (first..choices).chain(0..first);
            let Some(choice) =
                onward.find(|&choice| taken.insert(value(variation, choice).to_string()))
            else {
                return (dealt, false);
            };
            dealt.insert(index, choice);
        }
        (dealt, true)
    }
}

/// Where a number lands when all those below `count` are shuffled. It is the swap-or-not shuffle (Hoang,
/// Morris and Rogaway 2012), which needs no list.
fn shuffled(number: usize, count: usize, genome: Genome) -> usize {
    const ROUNDS: u64 = 24;
    (0..ROUNDS).fold(number, |number, round| {
        let chance = genome.derive("shuffle").at(round);
        let partner = ((chance.pick(count) as u128 + count as u128 - number as u128)
            % count as u128) as usize;
        if chance.at(number.max(partner) as u64).unit() < 0.5 { partner } else { number }
    })
}

fn value(variation: &Variation, choice: usize) -> Value {
    if let Some(picked) = variation.pick.get(choice) {
        return picked.clone();
    }
    let (least, step, _) = variation.amounts();
    let amount = least + step * choice as f64;
    if least.fract() == 0.0 && step.fract() == 0.0 {
        (amount as i64).into()
    } else {
        round_to(amount, 9).into()
    }
}

impl Properties {
    pub fn new(keys: PropertyKeys) -> Self {
        let mut dealt = BTreeMap::new();
        let mut remarks = Vec::new();
        for (name, variation) in keys.vary.iter().filter(|(_, variation)| variation.is_unique()) {
            let (values, suffices) = keys.deal(name, variation);
            dealt.insert(name.clone(), values);
            if !suffices {
                let count = keys.placed.as_ref().map_or(0, |placed| placed.instances.len());
                let message = format!(
                    "`{name}` has too few values for {} instances, so some repeat",
                    grouped(count)
                );
                let warning =
                    Diagnostic::warning(message).with_hint("give it more, or remove `unique`");
                remarks.push(warning.about(format!("{}.vary.{name}", keys.key)));
            }
        }
        Self { keys, dealt, remarks }
    }

    fn drawn(&self, name: &str, index: usize) -> Option<Value> {
        let variation = self.keys.vary.get(name)?;
        let dealt = self.dealt.get(name).and_then(|dealt| dealt.get(&index)).copied();
        let by_chance = || self.keys.genome.derive(name).at(index as u64).pick(variation.choices());
        Some(value(variation, dealt.unwrap_or_else(by_chance)))
    }

    pub fn of(&self, index: usize) -> Map<String, Value> {
        let mut all = self.keys.common.clone();
        all.extend(
            self.keys.vary.keys().filter_map(|name| Some((name.clone(), self.drawn(name, index)?))),
        );
        all.extend(self.keys.pinned.get(&index).cloned().unwrap_or_default());
        all
    }

    /// Its `name`, as the maps show it.
    pub fn label(&self, index: usize) -> Option<String> {
        let pinned = self.keys.pinned.get(&index).and_then(|own| own.get("name")).cloned();
        match pinned
            .or_else(|| self.drawn("name", index))
            .or_else(|| self.keys.common.get("name").cloned())?
        {
            Value::String(name) => Some(name),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}
