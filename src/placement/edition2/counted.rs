//! Places a number of instances, each from its own stream of sites.
//!
//! Where a site fails a rule, a few places close by are tried before the next site. So an instance that has to
//! move mostly moves a little, and seldom lands on another or frees the ground that another would like.

use std::collections::BTreeMap;

use super::judge::Judge;
use super::site_stream::SiteStream;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::limits::{INDEX, INSTANCES};
use crate::placement::instance::Instance;
use crate::placement::placed::Placed;
use crate::placement::remarks::cut_to_the_limit;

/// A child's index is its parent's times this, plus its own number.
const CHILDREN: usize = 1000;
/// How many places are tried around a site, within this share of the square that covers the map.
const NUDGES: u64 = 12;
const NUDGE_REACH: f64 = 1.0 / 96.0;
/// The sites that the first instance tries, and the fewest that any does. Those between try ever fewer, which
/// bounds the work on a map that is full.
const MOST_TRIES: usize = 20_000;
const FEWEST_TRIES: usize = 128;
/// Once this many instances of one parent in a row have found no site, the rest do not look.
const MOST_FAILURES: u8 = 3;

/// One instance that is to be placed, or whose pin stands for it.
struct Slot<'a> {
    index: usize,
    parent: Option<&'a Instance>,
    /// The parent's position, or 0.
    family: usize,
    /// How far `max` must be above `min` for it to exist, and then its number. Slots are placed in this order,
    /// so one that a higher `max` adds comes after all the others.
    rank: (f64, usize),
}

pub(super) fn place(
    judge: &mut Judge,
    placed: &mut Placed,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let scene = judge.scene;
    let pattern = &scene.pattern;
    let reach = NUDGE_REACH * judge.square_side();
    let mut stream = judge.site_stream(reach);
    let left_sites =
        BTreeMap::from_iter(pattern.pins.iter().filter_map(|pin| Some((pin.index, pin.from?))));

    let parents = scene.parents();
    let (slots, mut lacking) = slots(judge, parents.as_deref(), placed);
    let mut failures = vec![0; lacking.len()];
    let streams = scene.genome.derive("sites");
    for (turn, slot) in slots.iter().enumerate() {
        cancel.check()?;
        if judge.is_pinned(slot.index) {
            // A pin's old site goes on repelling, so that moving one instance frees no other site.
            if let Some(&site) = left_sites.get(&slot.index) {
                judge.take(site);
            }
            continue;
        }
        if failures[slot.family] == MOST_FAILURES {
            continue;
        }
        stream.start(streams.at(slot.index as u64));
        let tries = (MOST_TRIES / (1 + turn / 4)).max(FEWEST_TRIES);
        let Some(instance) = search(slot, &mut stream, tries, reach, judge) else {
            failures[slot.family] += 1;
            continue;
        };
        failures[slot.family] = 0;
        lacking[slot.family] = lacking[slot.family].saturating_sub(1);
        judge.take(instance.at());
        if !judge.is_dropped(instance.at()) {
            placed.instances.push(instance);
        }
    }
    placed.shortfall = lacking.iter().sum();
    Ok(())
}

/// The slots in the order of their placing, and for each parent how many its stated minimum needs of chance.
fn slots<'a>(
    judge: &Judge,
    parents: Option<&'a [Instance]>,
    placed: &mut Placed,
) -> (Vec<Slot<'a>>, Vec<usize>) {
    let scene = judge.scene;
    let (least, most) = scene.pattern.count_range();
    let parents = match parents {
        Some(parents) => parents.iter().map(Some).collect(),
        None => vec![None],
    };
    let mut pins_by_parent: BTreeMap<Option<usize>, usize> = BTreeMap::new();
    for pin in &placed.instances {
        *pins_by_parent.entry(pin.parent).or_default() += 1;
    }
    let most_each = INSTANCES / parents.len().max(1);
    let mut slots = Vec::new();
    let mut needed = Vec::new();
    let mut asked = 0;
    for (family, &parent) in parents.iter().enumerate() {
        let genome = parent.map_or(scene.genome, |parent| scene.genome.at(parent.index as u64));
        let luck = genome.derive("count").unit();
        let count = least + (luck * (most - least + 1) as f64) as usize;
        asked += count;
        let pins = pins_by_parent.get(&parent.map(|parent| parent.index)).copied().unwrap_or(0);
        needed.push(least.min(most_each).saturating_sub(pins));
        let mut left = count.min(most_each).saturating_sub(pins);
        for number in 0.. {
            let index = parent.map_or(number, |parent| child_index(parent.index, number));
            if !judge.is_pinned(index) {
                if left == 0 {
                    break;
                }
                left -= 1;
            }
            let extra = (number + 1).saturating_sub(least) as f64;
            slots.push(Slot { index, parent, family, rank: (extra / luck.max(1e-12), number) });
        }
    }
    if asked > INSTANCES {
        placed.remarks.push(cut_to_the_limit(&scene.pattern, asked));
    }
    slots.sort_by(|a, b| a.rank.0.total_cmp(&b.rank.0).then(a.rank.1.cmp(&b.rank.1)));
    (slots, needed)
}

/// Those that do not fit the plain scheme are hashed into the upper half of the indices.
pub(super) fn child_index(parent: usize, number: usize) -> usize {
    let upper_half = INDEX / 2 + 1;
    if number < CHILDREN && parent < upper_half / CHILDREN {
        return parent * CHILDREN + number;
    }
    let hash = Genome::from_name("child").at(parent as u64).at(number as u64);
    upper_half + hash.bits() as usize % upper_half
}

fn search(
    slot: &Slot,
    stream: &mut SiteStream,
    tries: usize,
    reach: f64,
    judge: &mut Judge,
) -> Option<Instance> {
    let map = judge.map;
    let pattern = &judge.scene.pattern;
    let within = pattern.per.as_ref().map_or(0.0, |per| per.within);
    let is_far = |centre: Point, radius: f64| {
        slot.parent.is_some_and(|parent| {
            parent.footprint.gap(map.offset(parent.at(), centre)) > within + reach + radius
        })
    };
    let mut is_crowded = false;
    for _ in 0..tries {
        let is_hopeless = |centre: Point, radius: f64| {
            is_far(centre, radius)
                || is_crowded && map.contains(centre) && judge.is_crowded(centre, radius + reach)
        };
        let (home, genome) = stream.next(is_hopeless)?;
        let Some(instance) = first_that_passes(home, genome, reach, slot, judge) else { continue };
        if !judge.is_crowded(instance.at(), 0.0) {
            return Some(instance);
        }
        is_crowded = true;
        judge.was_crowded = true;
    }
    None
}

/// At a site itself, or else at the nearest of the places around it.
fn first_that_passes(
    home: Point,
    genome: Genome,
    reach: f64,
    slot: &Slot,
    judge: &Judge,
) -> Option<Instance> {
    let map = judge.map;
    let radius = judge.scene.pattern.shape_width() / 2.0;
    let overhangs = |at: Point| {
        [at - Point::new(radius, radius), at + Point::new(radius, radius)]
            .iter()
            .any(|&corner| !map.contains(map.wrapped(corner)))
    };
    (0..=NUDGES).find_map(|nudge| {
        let mut at = home;
        if nudge > 0 {
            let way = Point::toward(360.0 * genome.at(nudge).unit());
            at = map.wrapped(home + way * (reach * nudge as f64 / NUDGES as f64));
            if overhangs(at) && !overhangs(home) {
                return None;
            }
        }
        judge.instance(judge.site(at)?, slot.index, slot.parent)
    })
}
