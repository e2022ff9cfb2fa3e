//! The smallest changes that give a pattern the instances it lacks. Each has been tried, not guessed.

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::limits::CHOSEN_TOGETHER;
use crate::base::math::round_down;
use crate::compile::World;
use crate::placement::Loosening;
use crate::spec::{CustomField, Edit, Edition, Pattern};
use crate::yaml::{Change, flow};

/// More would be a list to study rather than a choice.
const MOST_OFFERED: usize = 3;
const OTHER_SEEDS: u32 = 6;
/// The shares of its spacing that a crowded pattern is tried at.
const SPACING_FACTORS: [f64; 5] = [0.85, 0.7, 0.5, 0.3, 0.15];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Remedy {
    pub edits: Vec<Edit>,
    /// "where.slope.max: 4 → 7.5"
    pub summary: String,
    /// How many the pattern then has, or how many of its places the route then reaches.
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
        let measure = |world: &World| {
            (world.placed[pattern].instances.len(), !world.placed[pattern].is_wanting())
        };
        found.extend(climb(
            world,
            &world.region().patterns[pattern].key(),
            measure,
            ladder,
            cancel,
        )?);
    }
    Ok(best_of(found))
}

pub(super) fn best_of(mut found: Vec<Remedy>) -> Vec<Remedy> {
    found.sort_by(|a, b| b.suffices.cmp(&a.suffices).then(a.size.total_cmp(&b.size)));
    // One that changes all that a better one does, and perhaps more, is no alternative.
    let covers = |remedy: &Remedy, better: &Remedy| {
        better.edits.iter().all(|edit| remedy.edits.iter().any(|own| own.path == edit.path))
    };
    let any_suffices = found.iter().any(|remedy| remedy.suffices);
    let mut offered = Vec::new();
    for (rank, remedy) in found.iter().enumerate() {
        let is_alternative = !found[..rank].iter().any(|better| covers(remedy, better));
        if is_alternative && remedy.suffices == any_suffices && offered.len() < MOST_OFFERED {
            offered.push(remedy.clone());
        }
    }
    offered
}

/// Lists of ever larger changes, each list of one kind.
fn ladders(world: &World, index: usize, cancel: &Cancel) -> Result<Vec<Vec<Loosening>>, Cancelled> {
    let region = world.region();
    let pattern = &world.region().patterns[index];
    let mut ladders = world.inquire(index).loosenings();
    if pattern.spacing() > 0.0 && !world.placed[index].instances.is_empty() {
        ladders.push(closer_spacings(pattern));
    }
    ladders.extend(along_a_line(pattern));
    if !world.placed[index].instances.is_empty() {
        ladders.extend(other_sites(world, pattern));
    }
    // What it must be near may be what is missing. Patterns form no loop, so this ends.
    let needed = |other: &usize| {
        let names = pattern.rules.near.iter().chain(&pattern.per).map(|to| &to.of);
        let names = names.chain(pattern.rules.reach.iter().map(|reach| &reach.from));
        let fields = pattern.field_names().into_iter().filter_map(|name| region.field(&name));
        let mut names = names.chain(fields.flat_map(CustomField::landmark_names));
        world.placed[*other].instances.is_empty()
            && names.any(|name| region.patterns[*other].answers_to(name))
    };
    if let Some(other) = region.prerequisites(index).into_iter().find(needed) {
        let theirs = remedies(world, other, cancel)?.into_iter().take(1);
        ladders.push(theirs.map(|Remedy { edits, size, .. }| Loosening { edits, size }).collect());
    }
    // Until the pattern has its turn no rule matters, so every change starts with that.
    let turn = enabling_edits(world, index);
    if !turn.is_empty() {
        ladders.push(vec![Loosening { edits: Vec::new(), size: 0.0 }]);
    }
    for rung in ladders.iter_mut().flatten() {
        rung.edits.extend_from_slice(&turn);
    }
    Ok(ladders)
}

/// The room may be there, and the first sites have been unlucky.
fn other_sites(world: &World, pattern: &Pattern) -> Vec<Vec<Loosening>> {
    if pattern.edition == Edition::First || pattern.is_scatter() || pattern.along.is_some() {
        return Vec::new();
    }
    let rung = |key, value: String, size| Loosening { edits: vec![set(pattern, key, value)], size };
    let seeds =
        (2..2 + OTHER_SEEDS).map(|roll| rung("seed", format!("{}-{roll}", pattern.id), 0.2));
    let mut ladders = vec![seeds.collect()];
    let is_arranged = pattern.arrange.is_some() || pattern.balance.is_some();
    if !is_arranged && world.instances(&pattern.id).len() <= CHOSEN_TOGETHER {
        ladders.push(vec![rung("arrange", "spread".to_owned(), 0.1)]);
    }
    ladders
}

/// Its slots may be too near their line, too far from it, or too few.
fn along_a_line(pattern: &Pattern) -> Vec<Vec<Loosening>> {
    let Some(along) = &pattern.along else { return Vec::new() };
    let written = [("offset", along.offset), ("every", along.every)]
        .into_iter()
        .filter(|(_, value)| value.is_some());
    let removal = |key| Edit::new(&format!("{}.along.{key}", pattern.key()), Change::Remove);
    written.map(|(key, _)| vec![Loosening { edits: vec![removal(key)], size: 1.0 }]).collect()
}

fn closer_spacings(pattern: &Pattern) -> Vec<Loosening> {
    let mut ladder = Vec::new();
    for factor in SPACING_FACTORS {
        let spacing = factor * pattern.spacing();
        // Any closer, and they would be a heap.
        if spacing >= pattern.shape_width() {
            let edits = vec![set(pattern, "spacing", round_down(spacing))];
            ladder.push(Loosening { edits, size: 2.0 - factor });
        }
    }
    ladder
}

/// The edits without which a pattern places nothing, whatever the land offers.
fn enabling_edits(world: &World, index: usize) -> Vec<Edit> {
    let region = world.region();
    let pattern = &region.patterns[index];
    let mut edits = Vec::new();
    if !pattern.enabled {
        edits.push(set(pattern, "enabled", true));
    }
    if world.placed[index].absence.is_some() && pattern.presence < 1.0 {
        edits.push(set(pattern, "presence", 1));
    }
    let (least, most) = pattern.count_range();
    if most == 0 {
        edits.push(set(pattern, "instances", 1));
    } else if least == 0 {
        edits.push(set(pattern, "instances.min", 1));
    }
    if let Some(id) = &pattern.anchor
        && let Some(position) = region.anchor_index(id)
        && world.anchors[position].is_err()
    {
        let anchor = &region.anchors[position];
        if !anchor.enabled {
            edits.push(Edit::set(&format!("{}.enabled", anchor.key()), true));
        } else if anchor.rank > 1 {
            edits.push(Edit::set(&format!("{}.rank", anchor.key()), 1));
        }
    }
    edits
}

fn set(pattern: &Pattern, key: &str, value: impl Into<serde_json::Value>) -> Edit {
    Edit::set(&format!("{}.{key}", pattern.key()), value)
}

/// The first rung that suffices or, if none does, the first that gives the most. `measure` says how many a
/// world has of what the entry at `key` asks for, and whether that is enough.
pub(super) fn climb(
    world: &World,
    key: &str,
    measure: impl Fn(&World) -> (usize, bool),
    ladder: Vec<Loosening>,
    cancel: &Cancel,
) -> Result<Option<Remedy>, Cancelled> {
    let prefix = format!("{key}.");
    let (mut most_instances, _) = measure(world);
    let mut best = None;
    for Loosening { edits, size } in ladder {
        let Ok(varied) = world.varied(&edits, cancel)? else { continue };
        let (instances, suffices) = measure(&varied);
        if instances > most_instances {
            most_instances = instances;
            let summary = summary(world, &edits, &prefix);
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
            (Change::Set(new), None) if new.is_number() => format!("{name}: set to {}", flow(new)),
            (Change::Set(new) | Change::Insert(_, new), _) => format!("{name}: add {}", flow(new)),
            (_, old) => format!("{name}: remove {}", old.unwrap_or_default()),
        }
    };
    edits.iter().map(one).collect::<Vec<_>>().join("; ")
}
