//! Places instances in the slots beside a line.

use std::collections::{BTreeMap, BTreeSet};

use super::judge::Judge;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::geometry::{Footprint, Outline, Point};
use crate::base::limits::INSTANCES;
use crate::base::point_grid::PointGrid;
use crate::base::shapes::ShapeIndex;
use crate::placement::instance::{Instance, outline};
use crate::placement::lines::{Line, Lines};
use crate::placement::placed::Placed;
use crate::placement::remarks::cut_to_the_limit;
use crate::placement::rules::Rule;
use crate::placement::scene::Scene;
use crate::placement::weights::weights;
use crate::spec::{Along, Facing, Pattern, Side};
use crate::terrain::SHOULDER;

/// Metres between slots for a pattern of points.
const USUAL_INTERVAL: f64 = 25.0;
/// Metres that a shape keeps from its line by default.
const VERGE: f64 = 1.0;
/// A line's indices start at this many times its number.
const INDICES: usize = 1000;

struct Slot {
    index: usize,
    at: Point,
    /// The way that an instance here faces.
    facing: Point,
    /// For a bridge, the shape that fits it.
    outline: Option<Outline>,
    genome: Genome,
}

/// The metres around each shape that no other may enter. Pads that touched would have to share one height.
fn berth(pattern: &Pattern) -> f64 {
    pattern.pad_margin().map_or(0.0, |margin| margin + SHOULDER + 0.1)
}

/// The most that a shape measures along its line and across it, with its berth.
fn sides(pattern: &Pattern) -> (f64, f64) {
    match outline(pattern.geometry(), 1.0).grown(berth(pattern)) {
        Outline::Rectangle { width, height } if pattern.facing() == Some(Facing::Line) => {
            (width, height)
        }
        other => (2.0 * other.outer_radius(), 2.0 * other.outer_radius()),
    }
}

fn interval(pattern: &Pattern, along: &Along) -> f64 {
    let (length, _) = sides(pattern);
    let closest = if pattern.pad_margin().is_some() { length + 1.0 } else { length };
    along.every.unwrap_or(if pattern.shape_width() > 0.0 {
        closest.max(0.5)
    } else {
        USUAL_INTERVAL
    })
}

fn slots_of(line: &Line, first_index: usize, scene: &Scene, along: &Along) -> Vec<Slot> {
    let pattern = &scene.pattern;
    let length = line.path.length();
    let is_a_bridge = matches!(scene.lines, Some(Lines::Bridges(_)));
    let every = interval(pattern, along);
    let count = if is_a_bridge { 1.0 } else { (length / every).floor() };
    let first = (length - (count - 1.0) * every) / 2.0;
    let metres = |shift: f64| {
        (0..count as usize)
            .map(move |slot| (first + every * slot as f64 + shift).clamp(0.0, length))
    };
    // The chord under a shape says which way it lies, so that the ends of a fence meet.
    let half = (sides(pattern).0 / 2.0).max(2.0);
    let [behind, middle, ahead] = [-half, 0.0, half].map(|shift| line.path.places(metres(shift)));
    let signs: &[f64] = match along.side {
        _ if is_a_bridge || along.offset == Some(0.0) => &[0.0],
        Side::Both => &[-1.0, 1.0],
        Side::Left => &[-1.0],
        Side::Right => &[1.0],
    };
    let mut slots = Vec::new();
    for (number, &(on_the_line, step)) in middle.iter().enumerate() {
        let forward = (ahead[number].0 - behind[number].0).unit();
        let clear = line.half_widths[step] + sides(pattern).1 / 2.0 + VERGE + along.jitter / 2.0;
        for &sign in signs {
            let index = first_index + 2 * number + usize::from(sign > 0.0);
            let genome = scene.genome.derive("slots").at(index as u64);
            let stray = forward * genome.at(0).between(-1.0, 1.0)
                + forward.right() * genome.at(1).between(-0.5, 0.5);
            let at = on_the_line
                + forward.right() * (sign * along.offset.unwrap_or(clear))
                + stray * along.jitter;
            let facing = if sign > 0.0 { forward.right() * -1.0 } else { forward.right() };
            let deck = Outline::Rectangle {
                width: 2.0 * (line.half_widths[0] - SHOULDER),
                height: length,
            };
            let (facing, outline) =
                if is_a_bridge { (forward, Some(deck)) } else { (facing, None) };
            slots.push(Slot {
                index,
                at: scene.ground.lattice().wrapped(at),
                facing,
                outline,
                genome,
            });
        }
    }
    slots
}

fn slots(scene: &Scene, along: &Along, placed: &mut Placed) -> Vec<Slot> {
    let mut lines = scene.lines.as_ref().map_or(Vec::new(), |lines| lines.lines(&scene.ground));
    lines.sort_by_key(|line| line.number);
    let mut slots: Vec<Slot> = Vec::new();
    for line in &lines {
        let asked =
            slots.len() + (line.path.length() / interval(&scene.pattern, along)) as usize * 2;
        if asked > INSTANCES {
            placed.remarks.push(cut_to_the_limit(&scene.pattern, asked));
            break;
        }
        let free = slots.last().map_or(0, |slot| (slot.index + 1).next_multiple_of(2));
        slots.extend(slots_of(line, free.max(INDICES * line.number), scene, along));
    }
    slots
}

pub(super) fn place(
    along: &Along,
    rules: &[Rule],
    judge: &mut Judge,
    placed: &mut Placed,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let scene = judge.scene;
    let pattern = &scene.pattern;
    let slots = slots(scene, along, placed);
    let parents = scene.parents().unwrap_or_default();
    let parent_index = ShapeIndex::new(judge.map, parents.iter().map(|parent| parent.footprint));
    // How many slots are left after each rule, and then for each of the tests that follow.
    let mut left = vec![0; rules.len() + 2];
    let mut passing = Vec::new();
    let dragged = BTreeSet::from_iter(
        pattern.pins.iter().filter(|pin| pin.from.is_some()).map(|pin| pin.index),
    );
    let mut vacated = Vec::new();
    for slot in
        slots.iter().filter(|slot| !judge.is_pinned(slot.index) || dragged.contains(&slot.index))
    {
        cancel.check()?;
        let Some(site) = judge.spot(slot.at) else { continue };
        let parent = parent_index.nearest(site.at).map(|(number, _)| &parents[number]);
        let mut instance =
            Instance { index: slot.index, ..judge.builder.build(site.at, site.at, parent) };
        if pattern.facing() == Some(Facing::Line) {
            instance = instance.turned(instance.yaw + slot.facing.yaw());
        }
        instance.footprint.outline =
            slot.outline.map_or(instance.footprint.outline, Outline::rounded);
        if dragged.contains(&slot.index) {
            vacated.push(instance);
            continue;
        }
        let passed = rules
            .iter()
            .take_while(|rule| rule.holds(site) && rule.test.holds_under(instance.footprint))
            .count();
        let is_dry =
            passed == rules.len() && instance.is_clear_of(pattern.rules.clear_of(), &scene.ground);
        for count in &mut left[..passed + usize::from(is_dry)] {
            *count += 1;
        }
        let kept = pattern
            .thin
            .as_ref()
            .map_or(1.0, |name| scene.ground.fields.named(name).at(site.sample));
        let kept = kept * scene.mask.as_ref().map_or(1.0, |mask| mask.at(site.sample));
        if is_dry && slot.genome.at(2).unit() < f64::from(kept) {
            passing.push((slot.genome.at(3).unit(), instance));
        }
    }
    if pattern.instances.is_some() {
        // Each waits for a time that is shorter the more its place is wanted.
        let weights = weights(scene, &judge.candidates.map(|_| true));
        for (turn, instance) in &mut passing {
            *turn = -libm::log(1.0 - *turn) / f64::from(weights[instance.sample]);
        }
        passing.sort_by(|a, b| a.0.total_cmp(&b.0));
    }
    left[rules.len() + 1] =
        fill(passing.into_iter().map(|(_, instance)| instance), &vacated, judge, placed);
    let labels = rules
        .iter()
        .map(|rule| rule.label.clone())
        .chain(["dry under the whole shape", "apart from the others"].map(str::to_owned));
    placed.funnel = vec![(slots.len(), format!("slots along {}", along.of))];
    placed.funnel.extend(left.into_iter().zip(labels));
    Ok(())
}

/// Takes each instance that has room, until there are as many as are asked for. Gives how many it took.
/// `vacated` are those that have been dragged away, whose room stays empty so that no other moves.
fn fill(
    passing: impl Iterator<Item = Instance>,
    vacated: &[Instance],
    judge: &mut Judge,
    placed: &mut Placed,
) -> usize {
    let scene = judge.scene;
    let pattern = &scene.pattern;
    let map = judge.map;
    let (least, most) = pattern.count_range();
    let count_for = |parent: Option<usize>| {
        let genome = parent.map_or(scene.genome, |parent| scene.genome.at(parent as u64));
        least + genome.derive("count").pick(most - least + 1)
    };
    // Shapes that stand end to end, as a fence's do, touch a little on a bend.
    let room = |instance: &Instance| match (berth(pattern), instance.footprint.outline) {
        (0.0, Outline::Rectangle { width, height }) if width > 3.0 * height => Footprint {
            outline: Outline::Rectangle { width: 0.8 * width, height },
            ..instance.footprint
        },
        (berth, _) => instance.footprint.grown(berth - 1e-3),
    };
    let reach = pattern.shape_width() + 3.0 * berth(pattern);
    let mut centres = PointGrid::new(map, reach);
    let mut taken = Vec::new();
    let mut counts: BTreeMap<Option<usize>, usize> = BTreeMap::new();
    for instance in vacated {
        judge.take(instance.at());
        centres.add(instance.at());
        taken.push(room(instance));
    }
    let pins = std::mem::take(&mut placed.instances);
    for instance in pins.iter().copied().chain(passing) {
        let shape = room(&instance);
        let count = counts.entry(instance.parent).or_default();
        if !instance.pinned {
            let is_in_the_way = |number: usize| {
                let other: &Footprint = &taken[number];
                shape.overlaps(other, map.offset(shape.centre, other.centre))
            };
            if pattern.instances.is_some() && *count >= count_for(instance.parent) {
                continue;
            }
            if reach > 0.0 && centres.is_any_near(shape.centre, reach, is_in_the_way)
                || judge.is_crowded(instance.at(), 0.0)
            {
                judge.was_crowded = true;
                continue;
            }
            judge.take(instance.at());
        }
        *count += 1;
        centres.add(shape.centre);
        taken.push(shape);
        if instance.pinned || !judge.is_dropped(instance.at()) {
            placed.instances.push(instance);
        }
    }
    if pattern.instances.is_some() {
        let families = scene.parents().map_or(vec![None], |parents| {
            parents.iter().map(|parent| Some(parent.index)).collect()
        });
        placed.shortfall = families
            .iter()
            .map(|family| least.saturating_sub(counts.get(family).copied().unwrap_or(0)))
            .sum();
    }
    taken.len() - pins.len() - vacated.len()
}
