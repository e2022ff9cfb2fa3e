//! Checks on expectations.

use super::Problems;
use crate::spec::model::{Expectation, Region};

impl Problems {
    pub(super) fn expectation(&mut self, region: &Region, expectation: &Expectation, key: &str) {
        if !is_about_one_thing(expectation) {
            let hint = "write {pattern, count}, {anchor}, {biome, share}, {axis, score}, {enclosed}, {connected}, {walk, spread} or {territory, spread}";
            self.error(key, "an expectation is about exactly one thing", hint);
        }
        if let Some(name) = &expectation.pattern {
            self.known_pattern(region, format!("{key}.pattern"), name);
        }
        if let Some(name) = &expectation.per {
            self.starts(region, format!("{key}.per"), name);
        }
        if let Some(name) = &expectation.connected {
            let routes = region.routes.iter().map(|route| route.id.as_str());
            self.known(format!("{key}.connected"), "route", name, routes);
        }
        if let Some(walk) = &expectation.enclosed {
            self.walk(region, walk, &format!("{key}.enclosed"));
        }
        if let Some(journey) = &expectation.walk {
            self.starts(region, format!("{key}.walk.from"), &journey.walk.from);
            self.landmark(region, None, format!("{key}.walk.to"), &journey.to);
            self.obstacles_of(region, &journey.walk, &format!("{key}.walk"));
        }
        if let Some(walks) = &expectation.territory {
            self.walks(region, walks, &format!("{key}.territory"));
        }
        if let Some(name) = &expectation.anchor {
            self.known_anchor(region, format!("{key}.anchor"), name);
        }
        if let Some(name) = &expectation.biome {
            self.known_biome(region, format!("{key}.biome"), name);
        }
    }
}

fn is_about_one_thing(one: &Expectation) -> bool {
    let subjects = [
        one.pattern.is_some(),
        one.anchor.is_some(),
        one.biome.is_some(),
        one.axis.is_some(),
        one.enclosed.is_some(),
        one.connected.is_some(),
        one.walk.is_some(),
        one.territory.is_some(),
    ];
    let has_several_figures = one.walk.is_some() || one.territory.is_some() || one.per.is_some();
    let has_stray_measure = ((one.count.is_some() || one.per.is_some()) && one.pattern.is_none())
        || (one.share.is_some() && one.biome.is_none())
        || (one.score.is_some() && one.axis.is_none())
        || (one.spread.is_some() && !has_several_figures);
    !has_stray_measure && subjects.into_iter().filter(|&given| given).count() == 1
}
