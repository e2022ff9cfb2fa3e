//! Checks the tables of biomes and of materials, and puts each rule that names a `before` in its place.

use super::Problems;
use crate::spec::model::{BiomePreset, Edition, Region, trying_order};
use crate::spec::read::UPGRADE_HINT;

impl Problems {
    pub(super) fn biomes(&mut self, region: &mut Region) {
        if region.biomes.preset == BiomePreset::Climate && region.edition == Edition::First {
            self.error("biomes.preset", "`climate` needs edition 2", UPGRADE_HINT);
        }
        for rule in &region.biomes.rules {
            let key = format!("biomes.rules.{}.biome", rule.id);
            self.land_biome(region, key, rule.biome(), "a rule");
        }
        self.put_in_order("biomes.rules", &mut region.biomes.rules, |rule| {
            (&rule.id, &rule.before)
        });
    }

    pub(super) fn materials(&mut self, region: &mut Region) {
        let soils = region.biomes.types.iter().map(|biome| biome.id.as_str());
        let names = region.materials.types.iter().map(|material| material.id.as_str()).chain(soils);
        for rule in &region.materials.rules {
            let key = format!("materials.rules.{}", rule.id);
            self.known(format!("{key}.material"), "material", rule.material(), names.clone());
            for (position, biome) in rule.biomes.iter().flatten().enumerate() {
                self.known_biome(region, format!("{key}.biomes.{position}"), biome);
            }
        }
        let rules = &mut region.materials.rules;
        self.put_in_order("materials.rules", rules, |rule| (&rule.id, &rule.before));
    }

    /// `names` gives a rule's id and its `before`.
    fn put_in_order<Rule: Clone>(
        &mut self,
        list: &str,
        rules: &mut Vec<Rule>,
        names: fn(&Rule) -> (&String, &Option<String>),
    ) {
        let all = rules.iter().map(names);
        let all = Vec::from_iter(all.map(|(id, before)| (id.as_str(), before.as_deref())));
        let errors = self.0.len();
        for &(id, before) in &all {
            let Some(before) = before else { continue };
            let others = all.iter().map(|&(other, _)| other).filter(|&other| other != id);
            self.known(format!("{list}.{id}.before"), "other rule", before, others);
        }
        let order = trying_order(&all);
        let are_all_known = self.0.len() == errors;
        if are_all_known && let Some(looped) = (0..all.len()).find(|rule| !order.contains(rule)) {
            let key = format!("{list}.{}.before", all[looped].0);
            self.error(key, "rules come before each other in a loop", "remove one `before`");
        }
        *rules = order.into_iter().map(|rule| rules[rule].clone()).collect();
    }
}
