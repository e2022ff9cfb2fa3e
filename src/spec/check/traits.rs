//! Works out the region's traits, and checks what patterns write to them and ask of them.

use std::collections::{BTreeMap, BTreeSet};

use super::Problems;
use crate::base::limits::{TRAIT_VALUES, TRAITS};
use crate::base::words::{is_id, suggest, to_id};
use crate::spec::model::{Amount, Complaint, Pattern, Region, Scale, Trait, TraitDeclaration};

impl Problems {
    pub(super) fn traits(&mut self, region: &Region) -> BTreeMap<String, Trait> {
        let candidates: Vec<_> = match &region.declared_traits {
            Some(all) => all
                .iter()
                .map(|(name, one)| (name, format!("traits.{name}"), declared(one)))
                .collect(),
            None => {
                let mut uses: BTreeMap<&String, (String, Vec<&Amount>)> = BTreeMap::new();
                for pattern in &region.patterns {
                    for (name, amount) in &pattern.influence {
                        let first_use = || (format!("{}.influence.{name}", pattern.key()), vec![]);
                        uses.entry(name).or_insert_with(first_use).1.push(amount);
                    }
                }
                uses.into_iter()
                    .map(|(name, (key, amounts))| (name, key, inferred(&amounts)))
                    .collect()
            }
        };
        if let Some((_, key, _)) = candidates.get(TRAITS) {
            self.error(
                key,
                format!("a region can have at most {TRAITS} traits"),
                "put the game's own data in `properties`",
            );
        }
        let mut traits = BTreeMap::new();
        for (name, key, outcome) in candidates {
            if !is_id(name) {
                self.error(
                    &key,
                    format!("`{name}` is not an id"),
                    format!("try `{}`", to_id(name)),
                );
            }
            match outcome {
                Ok(complete) => drop(traits.insert(name.clone(), complete)),
                Err((message, hint)) => self.error(key, message, hint),
            }
        }
        traits
    }

    pub(super) fn uses_of_traits(&mut self, region: &Region, pattern: &Pattern) {
        let scale = |name: &str| {
            let known = region.traits.keys().map(String::as_str);
            let unknown = || (format!("no trait is called `{name}`"), suggest(name, known));
            region.traits.get(name).map(|found| &found.scale).ok_or_else(unknown)
        };
        let written = pattern.influence.iter().map(|(name, amount)| {
            (format!("influence.{name}"), scale(name).and_then(|scale| scale.encode(amount)).err())
        });
        let asked = pattern.rules.traits.iter().map(|(name, test)| {
            (format!("where.traits.{name}"), scale(name).and_then(|scale| scale.test(test)).err())
        });
        for (key, complaint) in written.chain(asked) {
            if let Some((message, hint)) = complaint {
                self.error(format!("{}.{key}", pattern.key()), message, hint);
            }
        }
    }
}

fn declared(declaration: &TraitDeclaration) -> Result<Trait, Complaint> {
    let TraitDeclaration { levels, tags, range, default, .. } = declaration.clone();
    let (scale, least) = match (levels, tags, range) {
        (Some(names), None, None) if !names.is_empty() => {
            (Scale::Levels { names, ordered: true }, 0.0)
        }
        (None, Some(names), None) => (Scale::Tags(names), 0.0),
        (None, None, Some(range)) => {
            let (min, max) = range.inclusive();
            (Scale::Range { min, max }, if min.is_finite() { min } else { max.min(0.0) })
        }
        _ => {
            let hint = "give it exactly one of `levels`, `tags` and `range`";
            return Err(("this trait does not say what its values are".into(), hint.into()));
        }
    };
    let default = default.map_or(Ok(least), |amount| scale.encode(&amount))?;
    Ok(Trait { scale, default })
}

/// Numbers make a range, any list makes tags, and words make levels over a default of `none`.
fn inferred(amounts: &[&Amount]) -> Result<Trait, Complaint> {
    let words: BTreeSet<String> = amounts.iter().flat_map(|amount| amount.words()).collect();
    let scale = if amounts.iter().all(|amount| matches!(amount, Amount::Number(_))) {
        let numbers = words.iter().filter_map(|word| word.parse::<f32>().ok());
        Scale::Range { min: numbers.clone().fold(0.0, f32::min), max: numbers.fold(0.0, f32::max) }
    } else if amounts.iter().any(|amount| matches!(amount, Amount::Words(_))) {
        Scale::Tags(words.into_iter().collect())
    } else {
        let others = words.into_iter().filter(|word| word != "none");
        Scale::Levels {
            names: ["none".to_owned()].into_iter().chain(others).collect(),
            ordered: false,
        }
    };
    if scale.words().len() > TRAIT_VALUES {
        let message = format!("a trait can have at most {TRAIT_VALUES} levels or tags");
        return Err((message, "split it into two traits".into()));
    }
    Ok(Trait { scale, default: 0.0 })
}
