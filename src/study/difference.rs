//! What differs between two worlds.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use serde_json::Value;

use super::digest::{Name, Thing};
use super::key_changes::ChangedKey;
use super::new_names::NewNames;
use super::sprite_digest::SpriteChange;
use super::{Digest, SpriteDigest};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::round_to;
use crate::base::words::grouped;
use crate::spec::{Axis, Biomes, EntryKind, Word};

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
    /// The box in which they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    biomes_within: Option<Within>,
    /// Around the land that has become sea or lake.
    #[serde(skip_serializing_if = "Option::is_none")]
    flooded_within: Option<Within>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fields: Vec<EntryChange>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    courses: Vec<EntryChange>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    routes: Vec<EntryChange>,
    /// By the pattern that levels them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pads: Vec<EntryChange>,
    /// What differs about the surface between the samples, in words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    surface: Vec<String>,
    /// The keys of the two boards, if they differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    boards: Option<[Option<Value>; 2]>,
    /// The keys of the two regions that differ, which may leave the worlds the same.
    pub keys: Vec<ChangedKey>,
    #[serde(skip)]
    has_renames: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Within>,
}

/// The north-west and the south-east corner of the box around some samples.
#[derive(Clone, Copy, Serialize)]
struct Within([Point; 2]);

impl Within {
    fn of(lattice: Lattice, differs: impl Fn(usize) -> bool) -> Option<Self> {
        let samples = (0..lattice.shape.len()).filter(|&sample| differs(sample));
        Self::around(samples.map(|sample| lattice.point_of(sample)))
    }

    /// Around the edges or the pads that only one of two lists has.
    fn of_items(before: &[Value], after: &[Value]) -> Option<Self> {
        let alone = |own: &[Value], others: &[Value]| {
            let others = BTreeMap::from_iter(others.iter().map(|item| (item["id"].as_str(), item)));
            Vec::from_iter(
                own.iter()
                    .filter(|item| others.get(&item["id"].as_str()) != Some(item))
                    .flat_map(places_of),
            )
        };
        Self::around(alone(before, after).into_iter().chain(alone(after, before)))
    }

    fn around(mut points: impl Iterator<Item = Point>) -> Option<Self> {
        let first = points.next()?;
        let corners = points.fold([first; 2], |[from, to], at| {
            [
                Point::new(from.x.min(at.x), from.z.min(at.z)),
                Point::new(to.x.max(at.x), to.z.max(at.z)),
            ]
        });
        Some(Self(corners.map(|at| Point::new(round_to(at.x, 2), round_to(at.z, 2)))))
    }

    fn words(within: Option<Self>) -> String {
        let words = |Self([from, to])| {
            format!(", between [{:.0}, {:.0}] and [{:.0}, {:.0}]", from.x, from.z, to.x, to.z)
        };
        within.map(words).unwrap_or_default()
    }
}

/// The points of an edge, or the centre of a pad.
fn places_of(item: &Value) -> Vec<Point> {
    let points =
        item["points"].as_array().into_iter().flatten().map(|point| (&point[0], &point[2]));
    let all = points.chain([(&item["position"]["x"], &item["position"]["z"])]);
    all.filter_map(|(x, z)| Some(Point::new(x.as_f64()?, z.as_f64()?))).collect()
}

/// A field, a course, a route or the pads of a pattern, which differ.
#[derive(Serialize)]
struct EntryChange {
    id: String,
    /// `added`, `removed` or `changed`.
    change: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    within: Option<Within>,
}

/// `within` says where an entry that both have differs.
fn entry_changes<T: PartialEq>(
    first: &BTreeMap<String, T>,
    second: &BTreeMap<String, T>,
    names: &NewNames,
    within: impl Fn(&T, &T) -> Option<Within>,
) -> Vec<EntryChange> {
    let first = BTreeMap::from_iter(first.iter().map(|(id, entry)| (names.of(id), entry)));
    let mut changes = Vec::new();
    for id in BTreeSet::from_iter(first.keys().chain(second.keys())) {
        let (change, within) = match (first.get(id).copied(), second.get(id)) {
            (Some(before), Some(after)) if before == after => continue,
            (Some(before), Some(after)) => ("changed", within(before, after)),
            (None, _) => ("added", None),
            (_, None) => ("removed", None),
        };
        changes.push(EntryChange { id: id.clone(), change, within });
    }
    changes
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
    pub index: Option<u64>,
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
        let both = first.keys.as_ref().zip(second.keys.as_ref());
        let (keys, renames) = both.map(|(old, new)| old.changes_to(new)).unwrap_or_default();
        // These four kinds share one set of ids.
        let kinds = [EntryKind::Anchor, EntryKind::Pattern, EntryKind::Course, EntryKind::Route];
        let names = &NewNames::among(&renames, &kinds);
        let biome_names = NewNames::among(&renames, &[EntryKind::Biome]);
        let old_biomes = Vec::from_iter(first.biome_ids.iter().map(|id| biome_names.of(id)));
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
            within: Within::of(second.lattice, |index| rise[index] != 0.0),
        };
        let has_another_biome = |index: usize| {
            old_biomes.get(usize::from(biomes[index]))
                != second.biome_ids.get(usize::from(second.biomes[index]))
        };
        let biomes_within = Within::of(second.lattice, has_another_biome);
        let is_flooded =
            |index: usize| second.biomes[index] <= Biomes::LAKE && biomes[index] > Biomes::LAKE;
        let flooded_within = Within::of(second.lattice, is_flooded);
        let biomes = share(&has_another_biome);
        let field_names = &NewNames::among(&renames, &[EntryKind::Field]);
        let fields = entry_changes(&first.fields, &second.fields, field_names, |before, after| {
            let before = before.nearest_resampled(shape);
            Within::of(second.lattice, |index| before[index] != after[index])
        });
        let old_things = BTreeMap::from_iter(
            first
                .things
                .iter()
                .map(|(name, thing)| (Name { id: names.of(&name.id), ..*name }, thing)),
        );
        let old_courses =
            first.courses.iter().map(|(id, course)| (id.clone(), names.within(course)));
        let things: BTreeSet<&Name> = old_things.keys().chain(second.things.keys()).collect();
        let (anchors, instances): (Vec<_>, Vec<_>) = things
            .into_iter()
            .filter_map(|name| change(name, old_things.get(name).copied(), second.things.get(name)))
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
        let boards =
            (first.board != second.board).then(|| [first.board.clone(), second.board.clone()]);
        let is_renamed = !names.is_empty();
        let has_same_things =
            !is_renamed && anchors.is_empty() && instances.is_empty() && boards.is_none();
        let courses = entry_changes(&old_courses.collect(), &second.courses, names, |_, _| None);
        let works = |before, after| {
            entry_changes(&names.within_each(before), after, names, |before, after| {
                Within::of_items(before, after)
            })
        };
        let routes = works(&first.routes, &second.routes);
        let pads = works(&first.pads, &second.pads);
        let has_same_lines = courses.is_empty() && routes.is_empty() && pads.is_empty();
        Self {
            same: has_same_fingerprint && has_same_ground && has_same_things && has_same_lines,
            has_same_fingerprint,
            grids: (first.lattice != second.lattice).then(|| [first, second].map(grid_in_words)),
            axes,
            height,
            biomes,
            biomes_within,
            flooded_within,
            fields,
            courses,
            routes,
            pads,
            surface,
            boards,
            keys,
            has_renames: !renames.is_empty(),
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
        let Heights { changed, lowest, highest, within } = self.height;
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
            let place = Within::words(within);
            lines.push(format!(
                "height: {share} of the ground, by {lowest:+.1} to {highest:+.1} m{place}"
            ));
        }
        if self.biomes > 0.0 {
            let place = Within::words(self.biomes_within);
            lines.push(format!("biomes: {} of the ground{place}", percent(self.biomes)));
        }
        if self.flooded_within.is_some() {
            lines.push(format!(
                "water: land has become sea or lake{}",
                Within::words(self.flooded_within)
            ));
        }
        for (kind, changes) in [
            ("field", &self.fields),
            ("course", &self.courses),
            ("route", &self.routes),
            ("pads", &self.pads),
        ] {
            for EntryChange { id, change, within } in changes {
                lines.push(format!("{kind}: {id} {change}{}", Within::words(*within)));
            }
        }
        lines.extend(self.surface.iter().map(|change| format!("surface: {change}")));
        if let Some(boards) = &self.boards {
            let [from, to] = boards
                .each_ref()
                .map(|keys| keys.as_ref().map_or("none".to_owned(), crate::yaml::flow));
            lines.push(format!("board: {from} → {to}"));
        }
        if !self.instances.is_empty() {
            lines.push(format!("instances: {}", tally(count)));
        }
        if self.same {
            lines.push("The worlds are the same.".to_owned());
        } else if lines.is_empty() && self.anchors.is_empty() && self.has_renames {
            lines.push("Nothing has moved.".to_owned());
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

fn change(name: &Name, before: Option<&Thing>, after: Option<&Thing>) -> Option<ThingChange> {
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
