//! What differs between two worlds.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use super::digest::Name;
use super::sprite_digest::SpriteChange;
use super::{Digest, SpriteDigest};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::math::round_to;
use crate::base::words::grouped;
use crate::spec::{Axis, Word};

#[derive(Serialize)]
pub(crate) struct Difference {
    pub same: bool,
    #[serde(skip)]
    has_same_fingerprint: bool,
    /// Each grid in words, if they differ. The first world is then stretched over the second.
    grids: Option<[String; 2]>,
    height: Heights,
    /// The share of the samples whose biome differs.
    biomes: f64,
    /// What differs about the surface between the samples, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    surface: Vec<String>,
    pub anchors: Vec<ThingChange>,
    pub instances: Vec<ThingChange>,
    axes: Vec<Rescored>,
    pub sprites: Vec<SpriteChange>,
    /// How far the second's ground is above the first's.
    #[serde(skip)]
    pub rise: Grid<f32>,
}

#[derive(Serialize)]
struct Heights {
    /// The share of the samples that differ.
    changed: f64,
    lowest: f64,
    highest: f64,
}

#[derive(Serialize)]
struct Rescored {
    id: Axis,
    from: f64,
    to: f64,
}

#[derive(Serialize)]
pub(crate) struct ThingChange {
    /// An anchor's or a pattern's.
    pub id: String,
    pub index: Option<u32>,
    /// `added`, `removed`, `moved`, or `changed` for one that differs where it stands.
    pub change: &'static str,
    pub from: Option<Point>,
    pub to: Option<Point>,
}

impl ThingChange {
    pub fn words(&self) -> String {
        let name = match self.index {
            Some(index) => format!("{} {index}", self.id),
            None => self.id.clone(),
        };
        if let (Some(from), Some(to)) = (self.from, self.to)
            && from != to
        {
            return format!(
                "{name} moved {:.0} m, to [{:.0}, {:.0}]",
                (to - from).length(),
                to.x,
                to.z
            );
        }
        let at = self.to.or(self.from).unwrap_or_default();
        format!("{name} {} at [{:.0}, {:.0}]", self.change, at.x, at.z)
    }
}

impl Difference {
    pub fn between(first: &Digest, second: &Digest) -> Self {
        let shape = second.lattice.shape;
        let heights = first.heights.resampled(shape);
        let biomes = first.biomes.nearest_resampled(shape);
        let rise = Grid::from_index(shape, |index| second.heights[index] - heights[index]);
        let share = |differs: &dyn Fn(usize) -> bool| {
            (0..shape.len()).filter(|&index| differs(index)).count() as f64 / shape.len() as f64
        };
        let (lowest, highest) = rise.extent();
        let height = Heights {
            changed: share(&|index| rise[index] != 0.0),
            lowest: round_to(lowest.into(), 3),
            highest: round_to(highest.into(), 3),
        };
        let biomes = share(&|index| {
            first.biome_ids.get(usize::from(biomes[index]))
                != second.biome_ids.get(usize::from(second.biomes[index]))
        });
        let names: BTreeSet<&Name> = first.things.keys().chain(second.things.keys()).collect();
        let (anchors, instances): (Vec<_>, Vec<_>) = names
            .into_iter()
            .filter_map(|name| change(name, first, second))
            .partition(|change| change.index.is_none());
        let mut axes = Vec::new();
        for ((&id, &from), &to) in Axis::ALL.iter().zip(&first.scores).zip(&second.scores) {
            if from != to {
                axes.push(Rescored { id, from, to });
            }
        }
        let has_same_fingerprint = first.fingerprint == second.fingerprint;
        let surface = surface_changes(first.surface.as_ref(), second.surface.as_ref());
        let has_same_ground = height.changed + biomes == 0.0 && surface.is_empty();
        let has_same_things = anchors.is_empty() && instances.is_empty();
        Self {
            same: has_same_fingerprint && has_same_ground && has_same_things,
            has_same_fingerprint,
            grids: (first.lattice != second.lattice).then(|| [first, second].map(grid_in_words)),
            axes,
            height,
            biomes,
            surface,
            anchors,
            instances,
            sprites: Vec::new(),
            rise,
        }
    }

    /// Sprites are no part of a world, and are compared only where they are asked for.
    pub fn with_sprites(self, first: &SpriteDigest, second: &SpriteDigest) -> Self {
        let sprites = first.changes_to(second);
        Self { same: self.same && sprites.is_empty(), sprites, ..self }
    }

    /// All but the single anchors and instances, in words.
    pub fn overview(&self) -> Vec<String> {
        let Heights { changed, lowest, highest } = self.height;
        let percent = |share: f64| {
            if share < 0.001 { "under 0.1%".to_owned() } else { format!("{:.1}%", 100.0 * share) }
        };
        let count = |kind| self.instances.iter().filter(|one| one.change == kind).count();
        let mut lines = Vec::new();
        if let Some([from, to]) = &self.grids {
            lines.push(format!("grid: {from} → {to}"));
        }
        if changed > 0.0 {
            let share = percent(changed);
            lines
                .push(format!("height: {share} of the ground, by {lowest:+.1} to {highest:+.1} m"));
        }
        if self.biomes > 0.0 {
            lines.push(format!("biomes: {} of the ground", percent(self.biomes)));
        }
        lines.extend(self.surface.iter().map(|change| format!("surface: {change}")));
        if !self.instances.is_empty() {
            lines.push(format!("instances: {}", tally(count)));
        }
        if self.same {
            lines.push("The worlds are the same.".to_owned());
        } else if lines.is_empty() && self.anchors.is_empty() && !self.has_same_fingerprint {
            let only = if self.sprites.is_empty() { "Only their" } else { "Their" };
            lines.push(format!("{only} water, climate, costs or traits differ."));
        }
        if !self.sprites.is_empty() {
            let count = |kind| self.sprites.iter().filter(|one| one.change == kind).count();
            lines.push(format!("sprites: {}", tally(count)));
        }
        for Rescored { id, from, to } in &self.axes {
            let decimals = if (to - from).abs() < 0.01 { 4 } else { 2 };
            lines.push(format!("{}: {from:.decimals$} → {to:.decimals$}", id.name()));
        }
        lines
    }
}

fn surface_changes(first: Option<&Value>, second: Option<&Value>) -> Vec<String> {
    let (first, second) = match (first, second) {
        (None, None) => return Vec::new(),
        (None, Some(_)) => return vec!["only the second has one".to_owned()],
        (Some(_), None) => return vec!["only the first has one".to_owned()],
        (Some(first), Some(second)) => (first, second),
    };
    let mut changes = Vec::new();
    if first["detail"] != second["detail"] {
        changes.push(format!("detail {} → {}", first["detail"], second["detail"]));
    }
    if first["rules"] != second["rules"] {
        changes.push("the rules for materials differ".to_owned());
    }
    let [before, after] =
        [first, second].map(|keys| keys["materials"].as_array().into_iter().flatten());
    for old in before {
        let new = after.clone().find(|new| new["id"] == old["id"]);
        if new.is_some_and(|new| new["color"] != old["color"]) {
            changes.push(format!("{} has another colour", old["id"].as_str().unwrap_or_default()));
        }
    }
    changes
}

fn grid_in_words(digest: &Digest) -> String {
    let lattice = digest.lattice;
    let columns = lattice.shape.unwrapped().columns;
    format!("{columns} × {} samples, {:.2} m apart", lattice.shape.rows, lattice.cell)
}

/// "2 added, 1 moved"
fn tally(count: impl Fn(&'static str) -> usize) -> String {
    let kinds = ["added", "removed", "moved", "changed"].map(|kind| (count(kind), kind));
    let found = kinds.into_iter().filter(|(count, _)| *count > 0);
    found.map(|(count, kind)| format!("{} {kind}", grouped(count))).collect::<Vec<_>>().join(", ")
}

fn change(name: &Name, first: &Digest, second: &Digest) -> Option<ThingChange> {
    let before = first.things.get(name);
    let after = second.things.get(name);
    let change = match (before, after) {
        (None, _) => "added",
        (_, None) => "removed",
        (Some(before), Some(after)) if before.at != after.at => "moved",
        _ if before != after => "changed",
        _ => return None,
    };
    Some(ThingChange {
        id: name.id.clone(),
        index: name.index,
        change,
        from: before.map(|thing| thing.at),
        to: after.map(|thing| thing.at),
    })
}
