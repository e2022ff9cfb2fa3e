//! The smallest changes that give a pattern the instances it lacks. Each has been tried, not guessed.

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::math::round_down;
use crate::compile::World;
use crate::placement::Loosening;
use crate::spec::{Edit, Pattern};
use crate::yaml::{Change, flow};

const MOST: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remedy {
    pub edits: Vec<Edit>,
    /// "where.slope.max: 4 → 7.5"
    pub summary: String,
    /// How many the pattern then has.
    pub instances: usize,
    /// Whether that is as many as it asks for.
    pub suffices: bool,
    size: f64,
}

/// The best first. None if the pattern at this position lacks nothing, or if nothing tried helps.
pub(crate) fn remedies(
    world: &World,
    pattern: usize,
    cancel: &Cancel,
) -> Result<Vec<Remedy>, Cancelled> {
    let mut found = Vec::new();
    if !world.placed[pattern].is_wanting() {
        return Ok(found);
    }
    for ladder in ladders(world, pattern, cancel)? {
        found.extend(climb(world, pattern, ladder, cancel)?);
    }
    found.sort_by(|a, b| b.suffices.cmp(&a.suffices).then(a.size.total_cmp(&b.size)));
    // One that changes all that a better one does, and perhaps more, is no alternative.
    let covers = |remedy: &Remedy, better: &Remedy| {
        better.edits.iter().all(|edit| remedy.edits.iter().any(|own| own.path == edit.path))
    };
    let is_new = |&(rank, remedy): &(usize, &Remedy)| {
        !found[..rank].iter().any(|better| covers(remedy, better))
    };
    let suffices = found.first().is_some_and(|best| best.suffices);
    Ok(found
        .iter()
        .enumerate()
        .filter(is_new)
        .map(|(_, remedy)| remedy.clone())
        .filter(|remedy| remedy.suffices == suffices)
        .take(MOST)
        .collect())
}

/// Lists of ever larger changes, each list of one kind.
fn ladders(world: &World, index: usize, cancel: &Cancel) -> Result<Vec<Vec<Loosening>>, Cancelled> {
    let region = world.region();
    let pattern = &world.region().patterns[index];
    let mut ladders = world.inquire(index).loosenings();
    let closer = |factor: f64| Loosening {
        edits: vec![set(pattern, "spacing", round_down(factor * pattern.spacing()))],
        size: 2.0 - factor,
    };
    // Any closer, and they would be a heap.
    if pattern.spacing() > 0.0 && !world.placed[index].instances.is_empty() {
        ladders.push(
            [0.85, 0.7, 0.5, 0.3, 0.15]
                .into_iter()
                .filter(|factor| factor * pattern.spacing() >= pattern.shape_width())
                .map(closer)
                .collect(),
        );
    }
    // What it must be near may be what is missing. Patterns form no loop, so this ends.
    let needed = |other: &usize| {
        let names = pattern.rules.near.iter().chain(&pattern.per).map(|to| &to.of);
        let mut names = names.chain(pattern.rules.reach.iter().map(|reach| &reach.from));
        world.placed[*other].instances.is_empty()
            && names.any(|name| region.patterns[*other].answers_to(name))
    };
    if let Some(other) = region.prerequisites(pattern).into_iter().find(needed) {
        let theirs = remedies(world, other, cancel)?.into_iter().take(1);
        ladders.push(theirs.map(|Remedy { edits, size, .. }| Loosening { edits, size }).collect());
    }
    // Until the pattern has its turn no rule matters, so every change starts with that.
    let turn = a_turn(world, index);
    ladders.push(Vec::from_iter(
        (!turn.is_empty()).then_some(Loosening { edits: Vec::new(), size: 0.0 }),
    ));
    for rung in ladders.iter_mut().flatten() {
        rung.edits.extend_from_slice(&turn);
    }
    Ok(ladders)
}

/// The edits without which a pattern places nothing, whatever the land offers.
fn a_turn(world: &World, index: usize) -> Vec<Edit> {
    let region = world.region();
    let pattern = &world.region().patterns[index];
    let anchor = pattern.anchor.as_ref().and_then(|id| region.anchor_index(id));
    let absent = anchor
        .filter(|&anchor| world.anchors[anchor].is_err())
        .map(|anchor| &region.anchors[anchor]);
    let (least, most) = pattern.count_range();
    let placed = &world.placed[index];
    let edits = [
        (!pattern.enabled).then(|| set(pattern, "enabled", true)),
        (placed.absence.is_some() && pattern.presence < 1.0).then(|| set(pattern, "presence", 1)),
        (most == 0).then(|| set(pattern, "instances", 1)),
        (least == 0 && most > 0).then(|| set(pattern, "instances.min", 1)),
        absent
            .filter(|anchor| !anchor.enabled)
            .map(|anchor| Edit::set(&format!("{}.enabled", anchor.key()), true)),
        absent
            .filter(|anchor| anchor.enabled && anchor.rank > 1)
            .map(|anchor| Edit::set(&format!("{}.rank", anchor.key()), 1)),
    ];
    edits.into_iter().flatten().collect()
}

fn set(pattern: &Pattern, key: &str, value: impl Into<serde_json::Value>) -> Edit {
    Edit::set(&format!("{}.{key}", pattern.key()), value)
}

/// The first rung that suffices or, if none does, the first that gives the most.
fn climb(
    world: &World,
    pattern: usize,
    ladder: Vec<Loosening>,
    cancel: &Cancel,
) -> Result<Option<Remedy>, Cancelled> {
    let mut best: Option<Remedy> = None;
    for Loosening { edits, size } in ladder {
        let Ok(varied) = world.varied(&edits, cancel)? else { continue };
        let instances = varied.placed[pattern].instances.len();
        let suffices = !varied.placed[pattern].is_wanting();
        if instances
            > best.as_ref().map_or(world.placed[pattern].instances.len(), |best| best.instances)
        {
            let summary =
                summary(world, &edits, &format!("{}.", world.region().patterns[pattern].key()));
            best = Some(Remedy { edits, summary, instances, suffices, size });
        }
        if suffices {
            break;
        }
    }
    Ok(best)
}

/// The edits in words, with `prefix` left off their keys.
pub(super) fn summary(world: &World, edits: &[Edit], prefix: &str) -> String {
    let one = |edit: &Edit| {
        let key = edit.key();
        let name = key.strip_prefix(prefix).unwrap_or(&key);
        let old = world.definition.tree.find(&key).map(|old| flow(&old.to_value()));
        match (&edit.change, old) {
            (Change::Set(new), Some(old)) => format!("{name}: {old} → {}", flow(new)),
            (Change::Set(new) | Change::Insert(_, new), _) => format!("{name}: add {}", flow(new)),
            (_, old) => format!("{name}: remove {}", old.unwrap_or_default()),
        }
    };
    edits.iter().map(one).collect::<Vec<_>>().join("; ")
}
