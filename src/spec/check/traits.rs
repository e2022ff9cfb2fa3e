//! Works out the region's traits, and checks what patterns write to them and ask of them.

use std::collections::{BTreeMap, BTreeSet};

use super::Problems;
use crate::base::limits::{TRAIT_VALUES, TRAITS};
use crate::base::words::{is_id, suggest, to_id};
use crate::spec::model::{
    Amount, Complaint, Edition, Pattern, Region, Scale, Trait, TraitDeclaration,
};

/// From edition 2, inferred levels rank in this order, and any other words after them.
const ORDINARY_LEVELS: [&str; 6] = ["none", "low", "reduced", "normal", "medium", "high"];

/// A trait that the region declares or uses, which may yet prove faulty.
struct Candidate<'a> {
    name: &'a str,
    /// Where its errors are shown.
    key: String,
    outcome: Result<Trait, Complaint>,
}

/// The declared traits or, in a region that declares none, those that its patterns write to.
fn candidates(region: &Region) -> Vec<Candidate<'_>> {
    let mut candidates = Vec::new();
    if let Some(declarations) = &region.declared_traits {
        for (name, declaration) in declarations {
            let key = format!("traits.{name}");
            candidates.push(Candidate { name, key, outcome: declared(declaration) });
        }
        return candidates;
    }
    let mut uses: BTreeMap<&String, (String, Vec<&Amount>)> = BTreeMap::new();
    for pattern in &region.patterns {
        for (name, amount) in &pattern.influence {
            let first_use = || (format!("{}.influence.{name}", pattern.key()), vec![]);
            let (_, amounts) = uses.entry(name).or_insert_with(first_use);
            amounts.push(amount);
        }
    }
    for (name, (key, amounts)) in uses {
        candidates.push(Candidate { name, key, outcome: inferred(&amounts, region.edition) });
    }
    candidates
}

impl Problems {
    pub(super) fn traits(&mut self, region: &Region) -> BTreeMap<String, Trait> {
        let candidates = candidates(region);
        if let Some(extra) = candidates.get(TRAITS) {
            let message = format!("a region can have at most {TRAITS} traits");
            self.error(&extra.key, message, "put the game's own data in `properties`");
        }
        let mut traits = BTreeMap::new();
        for Candidate { name, key, outcome } in candidates {
            if !is_id(name) {
                let hint = format!("try `{}`", to_id(name));
                self.error(&key, format!("`{name}` is not an id"), hint);
            }
            match outcome {
                Ok(complete) => {
                    traits.insert(name.to_owned(), complete);
                }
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
        for (name, amount) in &pattern.influence {
            if let Err((message, hint)) = scale(name).and_then(|scale| scale.encode(amount)) {
                self.error(format!("{}.influence.{name}", pattern.key()), message, hint);
            }
        }
        for (name, test) in &pattern.rules.traits {
            if let Err((message, hint)) = scale(name).and_then(|scale| scale.test(test)) {
                self.error(format!("{}.where.traits.{name}", pattern.key()), message, hint);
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
    let default = match default {
        Some(amount) => scale.encode(&amount)?,
        None => least,
    };
    Ok(Trait { scale, default })
}

/// Numbers make a range, any list makes tags, and words make levels over a default of `none`.
fn inferred(amounts: &[&Amount], edition: Edition) -> Result<Trait, Complaint> {
    let words: BTreeSet<String> = amounts.iter().flat_map(|amount| amount.words()).collect();
    let scale = if amounts.iter().all(|amount| matches!(amount, Amount::Number(_))) {
        let numbers = words.iter().filter_map(|word| word.parse::<f32>().ok());
        Scale::Range { min: numbers.clone().fold(0.0, f32::min), max: numbers.fold(0.0, f32::max) }
    } else if amounts.iter().any(|amount| matches!(amount, Amount::Words(_))) {
        Scale::Tags(words.into_iter().collect())
    } else {
        let mut others = Vec::from_iter(words.into_iter().filter(|word| word != "none"));
        if edition > Edition::First {
            let rank = |word: &String| {
                ORDINARY_LEVELS.iter().position(|level| level.eq_ignore_ascii_case(word))
            };
            others.sort_by_key(|word| rank(word).unwrap_or(ORDINARY_LEVELS.len()));
        }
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
