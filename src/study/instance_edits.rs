//! The edits by which a designer takes single instances out of chance's hands.
//!
//! Pins are looked up in the text's own tree, since during a drag the world lags behind it.

use serde_json::{Value, json};

use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::compile::World;
use crate::placement::{Instance, followed_place};
use crate::spec::{Edit, Pattern, Pin};
use crate::yaml::{Change, Node};

/// Each pin is a line of the file, and more than this are no longer a designer's to keep.
pub(crate) const MOST_PINNED: usize = 500;

/// The key and the node of an instance's pin.
fn pin_of<'a>(
    tree: &'a Node,
    pattern: &Pattern,
    instance: &Instance,
) -> Option<(String, &'a Node)> {
    let key = format!("{}.pins", pattern.key());
    let is_its = |pin: &&Node| {
        pin.get("index").and_then(Node::text).and_then(|index| index.parse().ok())
            == Some(instance.index)
    };
    let (position, pin) =
        tree.find(&key)?.items().iter().enumerate().find(|(_, pin)| is_its(pin))?;
    Some((format!("{key}.{position}"), pin))
}

fn append(pattern: &Pattern, list: &str, item: Value) -> Edit {
    Edit::new(&format!("{}.{list}", pattern.key()), Change::Insert(usize::MAX, item))
}

/// Without this the pin would go to the nearest parent, and its own would get another instance in its place.
fn with_parent(mut pin: Value, instance: &Instance) -> Value {
    if let Some(parent) = instance.parent {
        pin["parent"] = parent.into();
    }
    pin
}

/// Pins an instance at `to`. The site that it leaves stays empty, so that no other instance moves.
pub(crate) fn move_to(tree: &Node, pattern: &Pattern, instance: &Instance, to: Point) -> Vec<Edit> {
    let Some((key, pin)) = pin_of(tree, pattern, instance) else {
        let mut pin = json!({"index": instance.index, "at": to, "from": instance.at()});
        // A pin is on no line, so it has none to face.
        if pattern.along.is_some() {
            pin["yaw"] = instance.yaw.into();
        }

        return vec![append(pattern, "pins", with_parent(pin, instance))];
    };
    let placed_by = pattern.pins.iter().find(|pin| pin.index == instance.index);
    if let Some(Pin { follows: Some(_), at: offset, .. }) = placed_by {
        let offset = *offset + (to - instance.at());
        return vec![Edit::set(
            &format!("{key}.at"),
            json!([offset.x, offset.z].map(|metres| round_to(metres, 2))),
        )];
    }
    let mut edits = Vec::new();
    if pin.get("from").is_none() {
        edits.push(Edit::set(&format!("{key}.from"), json!(instance.at())));
    }
    edits.push(Edit::set(&format!("{key}.at"), json!(to)));
    edits
}

/// If an edit changes what a pin follows, the one that keeps its instance where it stands.
pub(crate) fn keep_in_place(edit: &Edit, world: &World) -> Option<Edit> {
    let key = edit.key();
    let pin_key = key.strip_suffix(".follows")?;
    let (pattern_key, position) = pin_key.rsplit_once(".pins.")?;
    let (pattern, placed) = world.patterns().find(|(pattern, _)| pattern.key() == pattern_key)?;
    let pin = pattern.pins.get(position.parse::<usize>().ok()?)?;
    let instance = placed.instances.iter().find(|one| one.index == pin.index)?;
    let map = world.ground.lattice();
    let at = match &edit.change {
        Change::Set(Value::String(name)) => {
            let followed = followed_place(name, world.region(), map, &world.anchors)?.ok()?;
            map.offset(followed, instance.at())
        }
        Change::Remove => instance.at(),
        _ => return None,
    };
    Some(Edit::set(&format!("{pin_key}.at"), json!([at.x, at.z].map(|metres| round_to(metres, 2)))))
}

/// Pins those of the instances that are not pinned yet, where they stand and facing as they do.
pub(crate) fn pin(tree: &Node, pattern: &Pattern, instances: &[Instance]) -> Vec<Edit> {
    let loose = instances.iter().filter(|instance| pin_of(tree, pattern, instance).is_none());
    let in_place = |one: &Instance| json!({"index": one.index, "at": one.at(), "yaw": one.yaw});
    let pins: Vec<Value> = loose.map(|one| with_parent(in_place(one), one)).collect();
    let key = format!("{}.pins", pattern.key());
    match tree.find(&key) {
        None if !pins.is_empty() => vec![Edit::set(&key, pins)],
        _ => pins.into_iter().map(|pin| append(pattern, "pins", pin)).collect(),
    }
}

pub(crate) fn unpin(tree: &Node, pattern: &Pattern, instance: &Instance) -> Vec<Edit> {
    Vec::from_iter(pin_of(tree, pattern, instance).map(|(key, _)| Edit::new(&key, Change::Remove)))
}

/// Leaves the instance's site empty. A pinned one goes back to its site first.
pub(crate) fn drop(tree: &Node, pattern: &Pattern, instance: &Instance) -> Vec<Edit> {
    let from = pin_of(tree, pattern, instance).and_then(|(_, pin)| pin.get("from"));
    let site = from.map_or(json!(instance.at()), Node::to_value);
    let mut edits = unpin(tree, pattern, instance);
    edits.push(append(pattern, "drop", site));
    edits
}

/// Gives the layer or the pattern at `key` its next seed: `bog`, `bog-2`, `bog-3`.
pub(crate) fn reroll(tree: &Node, key: &str) -> Option<Edit> {
    let entry = tree.find(key)?;
    let seed = entry.get("seed").and_then(Node::text).or(entry.id())?;
    let numbered =
        seed.rsplit_once('-').and_then(|(stem, roll)| Some((stem, roll.parse::<u32>().ok()?)));
    let (stem, roll) = numbered.unwrap_or((seed, 1));
    Some(Edit::set(&format!("{key}.seed"), format!("{stem}-{}", u64::from(roll) + 1)))
}
