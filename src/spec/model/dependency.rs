//! What each pattern, field and route reads, and so must come after.

use std::collections::BTreeSet;

use super::{CommonLine, Followed, Landmark, Region};

/// A position among a region's patterns, its fields or its routes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dependency {
    Pattern(usize),
    Field(usize),
    Route(usize),
}

impl Dependency {
    pub fn pattern(self) -> Option<usize> {
        if let Self::Pattern(position) = self { Some(position) } else { None }
    }

    pub fn route(self) -> Option<usize> {
        if let Self::Route(position) = self { Some(position) } else { None }
    }
}

impl Region {
    /// The patterns, the fields and the routes that one of them names itself.
    pub fn needs(&self, part: Dependency) -> Vec<Dependency> {
        let mut all = Vec::new();
        let (asker, landmarks, fields) = match part {
            Dependency::Pattern(position) => {
                let pattern = &self.patterns[position];
                all.extend(
                    self.rivals
                        .get(position)
                        .into_iter()
                        .flatten()
                        .copied()
                        .map(Dependency::Pattern),
                );
                for name in pattern.rules.traits.keys() {
                    all.extend(
                        self.writers(name, Some(pattern)).into_iter().map(Dependency::Pattern),
                    );
                }
                match pattern.along.as_ref().and_then(|along| self.line(&along.of)) {
                    Some(Followed::Route(route)) => all.push(Dependency::Route(route)),
                    Some(Followed::Common(CommonLine::Bridges)) => {
                        all.extend((0..self.routes.len()).map(Dependency::Route))
                    }
                    _ => {}
                }
                (Some(pattern), pattern.landmark_names().collect(), pattern.field_names())
            }
            Dependency::Field(position) => {
                let field = &self.fields[position];
                let read = field.names_read().into_iter().map(str::to_owned);
                (None, field.landmark_names(), read.collect())
            }
            Dependency::Route(position) => {
                (None, self.routes[position].landmark_names().collect(), Vec::new())
            }
        };
        for name in landmarks {
            match self.landmark(name, asker) {
                Some(Landmark::Patterns(named)) => {
                    all.extend(named.into_iter().map(Dependency::Pattern))
                }
                Some(Landmark::Route(route)) => all.push(Dependency::Route(route)),
                _ => {}
            }
        }
        all.extend(fields.iter().filter_map(|name| self.field_index(name)).map(Dependency::Field));
        all.sort_unstable();
        all.dedup();
        all
    }

    /// The patterns that the one at this position reads, itself or through fields and routes.
    pub fn prerequisites(&self, position: usize) -> Vec<usize> {
        let mut found = BTreeSet::new();
        let mut pending = self.needs(Dependency::Pattern(position));
        while let Some(next) = pending.pop() {
            if found.insert(next) && next.pattern().is_none() {
                pending.extend(self.needs(next));
            }
        }
        found.into_iter().filter_map(Dependency::pattern).collect()
    }

    /// The patterns and the routes that are made before one of them, in order.
    pub fn made_before(&self, part: Dependency) -> impl Iterator<Item = Dependency> {
        self.placing_order.iter().copied().take_while(move |&other| other != part)
    }
}
