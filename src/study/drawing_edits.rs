//! The edits that write what a designer draws: strokes, areas, rivers, and things that are added at a place.
//!
//! They look at the text's own tree, since the world lags behind it.

use serde_json::{Value, json};

use crate::base::geometry::Point;
use crate::base::math::{round_down, round_step, round_to, round_up};
use crate::base::shapes::Polyline;
use crate::spec::keys::same_word;
use crate::spec::{Brush, Edit, EntryKind, EntryRef, Pattern, Route, Word};
use crate::terrain::{Ground, River};
use crate::yaml::{Change, Node};

/// A painted biome's edge is this ragged, so that it does not look drawn with a compass.
const RAGGED: f64 = 0.4;
/// Trees for each square kilometre of a drawn forest, and the most that one is given in all.
const FOREST_DENSITY: f64 = 6000.0;
const MOST_TREES: f64 = 20_000.0;
/// A river that becomes a course keeps its line within this many cells, or this many widths.
const COURSE_CELLS: f64 = 2.0;
const COURSE_WIDTHS: f64 = 3.0;

/// Some edits, and the entry that they make or add to.
pub(crate) struct Drawn {
    pub edits: Vec<Edit>,
    pub entry: EntryRef,
}

/// Where a new stroke goes, and the edits that put it there.
pub(crate) struct NewStroke {
    pub drawn: Drawn,
    /// The stroke's own key, by which it can be changed as it grows.
    pub key: String,
}

/// What a drawn area becomes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum AreaUse {
    #[default]
    Field,
    Level,
    Forest,
}

/// What a brush paints.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Paint {
    Biome(String),
    /// It is made if the region has no field of this id.
    Field(String),
}

/// The edit that adds an entry, with its id first, at the end of its list.
pub(crate) fn addition(entry: &EntryRef, keys: Value) -> Edit {
    let mut written = json!({"id": entry.id});
    for (key, value) in keys.as_object().into_iter().flatten() {
        written[key] = value.clone();
    }
    Edit::new(&entry.list().key(), Change::Insert(usize::MAX, written))
}

fn added(kind: EntryKind, name: &str, keys: Value, tree: &Node) -> Drawn {
    let entry = EntryRef::new(kind, tree.unused_id(name));
    Drawn { edits: vec![addition(&entry, keys)], entry }
}

/// Adds a stroke to an entry, which is made with `keys` if it is not there yet.
fn stroke_on(entry: EntryRef, mut keys: Value, stroke: Value, tree: &Node) -> NewStroke {
    let list = format!("{entry}.strokes");
    let count = tree.find(&list).map_or(0, |strokes| strokes.items().len());
    let edit = if tree.find(&entry.to_string()).is_none() {
        keys["strokes"] = json!([stroke]);
        addition(&entry, keys)
    } else if count == 0 {
        Edit::set(&list, json!([stroke]))
    } else {
        Edit::new(&list, Change::Insert(usize::MAX, stroke))
    };
    NewStroke { drawn: Drawn { edits: vec![edit], entry }, key: format!("{list}.{count}") }
}

/// A stroke joins the selected layer if that is sculpted, or else the last of `finish` if that is.
pub(crate) fn sculpt(brush: Brush, mut keys: Value, selected: &EntryRef, tree: &Node) -> NewStroke {
    let is_sculpted = |entry: &EntryRef| {
        let text = |key: &str| tree.find(&format!("{entry}.{key}")).and_then(Node::text);
        entry.kind.is_layer()
            && text("kind").is_some_and(|kind| same_word("sculpt", kind))
            && text("enabled") != Some("false")
    };
    let last = tree.find("terrain.finish").and_then(|finish| finish.items().last()?.id());
    let last = last.map(|id| EntryRef::new(EntryKind::FinishLayer, id));
    let entry = [Some(selected.clone()), last].into_iter().flatten().find(is_sculpted);
    let entry =
        entry.unwrap_or_else(|| EntryRef::new(EntryKind::FinishLayer, tree.unused_id("sculpted")));
    if let Some(keys) = keys.as_object_mut() {
        keys.shift_insert(0, "brush".to_owned(), brush.name().into());
    }
    stroke_on(entry, json!({"kind": "sculpt"}), keys, tree)
}

/// Painting a biome also makes its field and its rule, unless they are there.
pub(crate) fn paint(paint: &Paint, stroke: Value, tree: &Node) -> NewStroke {
    let biome = match paint {
        Paint::Field(id) => {
            return stroke_on(EntryRef::new(EntryKind::Field, id), json!({}), stroke, tree);
        }
        Paint::Biome(biome) => biome,
    };
    let id = painted_field(biome, tree);
    let rule = EntryRef::new(EntryKind::BiomeRule, &id);
    let mut new = stroke_on(
        EntryRef::new(EntryKind::Field, &id),
        json!({"ruggedness": RAGGED}),
        stroke,
        tree,
    );
    if tree.find(&rule.to_string()).is_none() {
        let keys = json!({"id": id, "biome": biome, "when": {"fields": {&id: {"min": 0.5}}}});
        // The first rule that matches wins, so the newest paint lies on top.
        let mut written = Edit::new("biomes.rules", Change::Insert(0, keys.clone()));
        if tree.find("biomes.rules").is_some_and(|rules| {
            rules.items().iter().all(|rule| rule.entry("id").is_none_or(|id| id.inherited))
        }) {
            written = addition(&rule, keys);
        }
        new.drawn.edits.push(written);
    }
    new
}

/// The field that is painted for a biome: the one that a rule for it reads, or else a new one.
fn painted_field(biome: &str, tree: &Node) -> String {
    let rules = tree.find("biomes.rules").map_or(&[][..], Node::items);
    let own = rules.iter().filter(|rule| rule.get("biome").and_then(Node::text) == Some(biome));
    let is_painted = |id: &&str| {
        tree.find(&format!("fields.{id}.strokes")).is_some()
            && tree.find(&format!("biomes.rules.{id}.when.fields.{id}")).is_some()
    };
    match own.filter_map(Node::id).find(is_painted) {
        Some(id) => id.to_owned(),
        None => tree.unused_id(&format!("painted_{biome}")),
    }
}

/// Square metres, by the shoelace formula.
fn area_of(corners: &[Point]) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(from, to)| from.x * to.z - to.x * from.z).sum::<f64>().abs() / 2.0
}

pub(crate) fn area(purpose: AreaUse, corners: &[Point], ground: &Ground, tree: &Node) -> Drawn {
    let across = area_of(corners).sqrt().max(ground.lattice().cell);
    let feather = round_up(across / 4.0);
    let field = json!({"area": corners, "feather": feather});
    match purpose {
        AreaUse::Field => added(EntryKind::Field, "area", field, tree),
        AreaUse::Level => {
            let places = corners.iter().copied().chain([Polyline::new(corners.to_vec()).middle()]);
            let total: f64 = places.map(|at| f64::from(ground.standing_height(at))).sum();
            let height = round_to(total / (corners.len() + 1) as f64, 1);
            let keys =
                json!({"kind": "level", "area": corners, "height": height, "feather": feather});
            added(EntryKind::FinishLayer, "level", keys, tree)
        }
        AreaUse::Forest => {
            let mut wood = added(
                EntryKind::Field,
                "wood",
                json!({"area": corners, "feather": feather, "ruggedness": RAGGED}),
                tree,
            );
            let trees = json!({
                "type": "feature.terrain.tree",
                "density": round_down(FOREST_DENSITY.min(MOST_TREES * 1e6 / (across * across))),
                "thin": wood.entry.id,
                "where": {"slope": {"max": 35}},
            });
            wood.edits.extend(
                added(EntryKind::Pattern, &format!("{}_trees", wood.entry.id), trees, tree).edits,
            );
            wood
        }
    }
}

/// A river that is drawn uphill is turned round.
pub(crate) fn course(mut path: Vec<Point>, width: f64, ground: &Ground, tree: &Node) -> Drawn {
    if ground.standing_height(path[0]) < ground.standing_height(path[path.len() - 1]) {
        path.reverse();
    }
    added(EntryKind::Course, "stream", json!({"path": path, "width": width, "meander": 0.6}), tree)
}

/// A road of some preset: just as it is drawn, or else finding its own way from point to point.
pub(crate) fn road(points: &[Point], preset: &str, finds_its_way: bool, tree: &Node) -> Drawn {
    let key = if finds_its_way { "via" } else { "path" };
    added(EntryKind::Route, preset, json!({"use": preset, key: points}), tree)
}

/// One more point for a route to pass through.
pub(crate) fn via(route: &Route, at: Point) -> Drawn {
    let edit = Edit::new(&format!("{}.via", route.key()), Change::Insert(usize::MAX, json!(at)));
    Drawn { edits: vec![edit], entry: route.entry() }
}

/// A course that follows a natural river, with few enough points to be moved by hand.
pub(crate) fn course_along(river: &River, ground: &Ground, tree: &Node) -> Drawn {
    let cell = ground.lattice().cell;
    let [source, mouth] =
        [0, river.course.len() - 1].map(|end| round_to(river.course[end].width.into(), 1));
    let line = river.line().simplified((COURSE_CELLS * cell).max(COURSE_WIDTHS * mouth));
    let step = round_step(cell / 4.0);
    let rounded =
        |at: &Point| [at.x, at.z].map(|metres| round_to((metres / step).round() * step, 6));
    let path = Vec::from_iter(line.points().iter().map(rounded));
    let keys = json!({"path": path, "width": mouth, "source_width": source, "meander": 0.6});
    added(EntryKind::Course, "stream", keys, tree)
}

/// A landform of a kind that has a centre, after erosion or before it.
pub(crate) fn landform(
    kind: &str,
    list: EntryKind,
    at: Point,
    ground: &Ground,
    tree: &Node,
) -> Drawn {
    let share_of_the_map = if list == EntryKind::FinishLayer { 0.06 } else { 0.12 };
    let radius = round_down(share_of_the_map * ground.lattice().width());
    let steepness = if kind == "basin" { 0.1 } else { 0.3 };
    let keys = json!({"kind": kind, "at": at, "radius": radius, "height": round_down((steepness * radius).min(400.0))});
    added(list, kind, keys, tree)
}

pub(crate) fn anchor(at: Point, tree: &Node) -> Drawn {
    added(EntryKind::Anchor, "place", json!({"at": at}), tree)
}

/// A new pattern from a template, with one instance that is pinned here.
pub(crate) fn pinned_pattern(template: &str, at: Point, tree: &Node) -> Drawn {
    let keys = json!({"use": template, "instances": 1, "pins": [{"index": 0, "at": at}]});
    added(EntryKind::Pattern, template, keys, tree)
}

/// One more instance of a pattern, pinned here. A pin takes a place in the count, so that is raised too.
pub(crate) fn pinned_instance(
    pattern: &Pattern,
    taken: impl Iterator<Item = usize>,
    at: Point,
) -> Drawn {
    let index = taken.max().map_or(0, |highest| highest + 1);
    let pin = json!({"index": index, "at": at});
    let mut edits =
        vec![Edit::new(&format!("{}.pins", pattern.key()), Change::Insert(usize::MAX, pin))];
    if pattern.density.is_none() && pattern.per.is_none() && pattern.along.is_none() {
        let (least, most) = pattern.count_range();
        let count = if least == most {
            json!(least + 1)
        } else {
            json!({"min": least + 1, "max": most + 1})
        };
        edits.push(Edit::set(&format!("{}.instances", pattern.key()), count));
    }
    Drawn { edits, entry: pattern.entry() }
}
