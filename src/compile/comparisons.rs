//! The expectations that give each start a figure, and compare those.

use serde::Serialize;

use super::World;
use super::expectations::Tested;
use super::stages::Stages;
use crate::base::cancel::Cancelled;
use crate::base::content::Keyed;
use crate::base::geometry::Footprint;
use crate::base::math::round_to;
use crate::base::shapes::ShapeIndex;
use crate::base::words::grouped;
use crate::placement::{Instance, Territories, Walk, parent_of};
use crate::spec::{Interval, Journey, Landmark, Walks, spread_of};

/// A warning lists this many figures.
const MOST_LISTED: usize = 12;

#[derive(Clone, Serialize)]
pub(crate) struct Comparison {
    /// What the starts are called in the file.
    pub of: String,
    /// What is measured, in a few words.
    pub measure: String,
    /// `m`, `m²`, or nothing for a count.
    pub unit: &'static str,
    pub figures: Vec<Figure>,
    pub spread: f64,
    #[serde(skip)]
    pub allowed: Option<Interval>,
    #[serde(skip)]
    pub territories: Option<Keyed<Territories>>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Figure {
    /// An anchor's, or that of the instance's pattern.
    pub id: String,
    pub index: Option<usize>,
    /// It is infinite, and so null in JSON, for a walk that cannot be made.
    pub value: f64,
    #[serde(skip)]
    shape: Footprint,
}

impl Figure {
    pub fn name(&self) -> String {
        self.index.map_or(self.id.clone(), |index| format!("{} {index}", self.id))
    }
}

impl Comparison {
    fn new(
        of: &str,
        measure: String,
        unit: &'static str,
        starts: Vec<Figure>,
        values: &[f64],
        allowed: Option<Interval>,
    ) -> Self {
        let figures = starts
            .into_iter()
            .zip(values)
            .map(|(start, &value)| Figure { value: round_to(value, 2), ..start });
        let spread = round_to(spread_of(values.iter().copied()), 4);
        Self {
            of: of.to_owned(),
            measure,
            unit,
            figures: figures.collect(),
            spread,
            allowed,
            territories: None,
        }
    }

    pub fn show(&self, value: f64) -> String {
        match self.unit {
            _ if value.is_infinite() => "no way".to_owned(),
            "m²" if value >= 1e5 => format!("{:.2} km²", value / 1e6),
            unit => format!("{} {unit}", grouped(value.round() as usize)).trim_end().to_owned(),
        }
    }

    /// "start 0 has 812 m, start 1 has 960 m"
    pub fn in_words(&self) -> String {
        let listed = self
            .figures
            .iter()
            .take(MOST_LISTED)
            .map(|one| format!("{} has {}", one.name(), self.show(one.value)));
        let more = if self.figures.len() > MOST_LISTED { ", and so on" } else { "" };
        Vec::from_iter(listed).join(", ") + more
    }

    /// `each_holds` says whether every figure is as it must be, by itself.
    fn tested(self, mut expectation: String, actual: f64, each_holds: bool) -> Tested {
        if let Some(allowed) = self.allowed {
            expectation = format!("{expectation}, with a spread that {}", allowed.in_words());
        }
        let is_even = self.allowed.is_none_or(|allowed| allowed.contains(self.spread as f32));
        let fault = if self.figures.is_empty() {
            Some(format!("there is no {}", self.of))
        } else if !each_holds || !is_even && self.spread.is_infinite() {
            Some(self.in_words())
        } else {
            (!is_even).then(|| format!("it is {:.3}: {}", self.spread, self.in_words()))
        };
        Tested { comparison: Some(self), ..Tested::new(expectation, actual, fault) }
    }
}

/// What a name stands for, in the order in which walks take them, and with no values yet.
fn starts(world: &World, name: &str) -> Vec<Figure> {
    let region = world.region();
    let start = |id: &str, index, shape| Figure { id: id.to_owned(), index, value: 0.0, shape };
    match region.landmark(name, None) {
        Some(Landmark::Anchor(anchor)) => world.anchors[anchor]
            .iter()
            .map(|site| start(name, None, Footprint::point(site.at)))
            .collect(),
        Some(Landmark::Patterns(patterns)) => {
            let of_one = |position: usize| {
                let instances = world.unsettled[position].instances.iter();
                instances.map(move |one| {
                    start(&region.patterns[position].id, Some(one.index), one.footprint)
                })
            };
            patterns.into_iter().flat_map(of_one).collect()
        }
        _ => Vec::new(),
    }
}

/// An instance counts for its parent if that is one of the starts, and else for the nearest. The figure of the
/// whole is a count that is wrong, or else the least.
pub(super) fn counts(
    world: &World,
    id: &str,
    per: &str,
    wanted: Interval,
    allowed: Option<Interval>,
) -> Tested {
    let region = world.region();
    let starts = starts(world, per);
    let by_place = ShapeIndex::new(world.ground.lattice(), starts.iter().map(|start| start.shape));
    let by_name = std::collections::BTreeMap::from_iter(
        starts.iter().enumerate().map(|(position, start)| ((&start.id, start.index), position)),
    );
    let pattern = region.pattern_index(id).map(|position| &region.patterns[position]);
    let own_parent = |one: &Instance| {
        let (parent, index) = parent_of(pattern?, one, region, &world.unsettled)?;
        by_name.get(&(&region.patterns[parent].id, Some(index))).copied()
    };
    let mut counts = vec![0.0; starts.len()];
    for one in world.instances(id) {
        if let Some(start) = own_parent(one).or_else(|| Some(by_place.nearest(one.at())?.0)) {
            counts[start] += 1.0;
        }
    }
    let wrong = counts.iter().copied().find(|&count| !wanted.contains(count as f32));
    let actual = wrong.or(counts.iter().copied().reduce(f64::min)).unwrap_or_default();
    let count = match wanted {
        Interval { min: Some(min), max: Some(max), .. } if min == max => min.to_string(),
        _ => wanted.to_string(),
    };
    let comparison = Comparison::new(per, id.to_owned(), "", starts, &counts, allowed);
    comparison.tested(format!("each {per} has {count} of {id}"), actual, wrong.is_none())
}

pub(super) fn walks(
    world: &World,
    journey: &Journey,
    allowed: Option<Interval>,
    stages: &mut Stages,
) -> Result<Tested, Cancelled> {
    let Journey { walk: keys, to } = journey;
    let landmarks = world.so_far().landmarks(keys.names().chain([to]), None);
    let walk = Walk::on(&world.ground, keys, &landmarks);
    let metres =
        stages.run("walks", 0, (walk, to), |(walk, to), cancel| walk.metres_to(to, cancel))?;
    let comparison = Comparison::new(
        &keys.from,
        format!("walk to {to}"),
        "m",
        starts(world, &keys.from),
        &metres,
        allowed,
    );
    let expectation = format!("each {} can walk to {to} under {}°", keys.from, keys.max_slope);
    let spread = comparison.spread;
    Ok(comparison.tested(expectation, spread, !metres.contains(&f64::INFINITY)))
}

pub(super) fn territories(
    world: &World,
    walks: &Walks,
    allowed: Option<Interval>,
    stages: &mut Stages,
) -> Result<Tested, Cancelled> {
    let keys = walks.as_reach();
    let landmarks = world.so_far().landmarks(keys.names(), None);
    let walk = Walk::on(&world.ground, &keys, &landmarks);
    let found = stages.run("walks", 4 * world.ground.lattice().shape.len(), walk, |walk, _| {
        Ok(walk.territories())
    })?;
    let areas = &found.square_metres;
    let comparison = Comparison::new(
        &walks.of,
        "territory".to_owned(),
        "m²",
        starts(world, &walks.of),
        areas,
        allowed,
    );
    let expectation = format!("each {} has a territory under {}°", walks.of, keys.max_slope);
    let spread = comparison.spread;
    Ok(Comparison { territories: Some(found.clone()), ..comparison }.tested(
        expectation,
        spread,
        !areas.contains(&0.0),
    ))
}
