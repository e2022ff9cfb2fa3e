//! Chooses sites that are far apart and, where they are few, have even shares of the land.

use std::collections::BTreeMap;

use super::candidate::{Candidate, Drawer, Family};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::lattice::Lattice;
use crate::placement::measures::{CoarseWalks, Walk};
use crate::spec::{Reach, spread_of};

const POOL: usize = 1200;
/// How many first sites are tried, and how often each site then moves to where it has most room.
const BEGINNINGS: usize = 12;
const SWEEPS: usize = 4;
/// More instances than this are not given even territories.
const MOST_TERRITORIES: usize = 16;
/// The moves that are tried to even them out, and the spread at which they are even enough.
const MOVES: u64 = 900;
const EVEN: f64 = 0.05;
/// The share of the widest gap that those moves keep.
const KEPT_GAP: f64 = 0.7;
/// Degrees that are walked, unless the pattern has `reach`.
const USUAL_SLOPE: f32 = 25.0;

/// Candidates, with how near each is to a pin or to its own copies.
struct Pool {
    candidates: Vec<Candidate>,
    room: Vec<f64>,
    map: Lattice,
}

pub(super) fn choose(family: &Family, drawer: &mut Drawer) -> Result<Vec<Candidate>, Cancelled> {
    let judge = drawer.judge;
    let candidates = drawer.pool(family, POOL)?;
    let is_few = family.wanted * drawer.copies() + family.pins.len() <= MOST_TERRITORIES;
    let land = (is_few && family.parents.is_empty()).then(|| walkable(drawer));
    let together = land.as_ref().and_then(|land| on_one_piece(&candidates, land));
    let mut chosen = Vec::new();
    if let Some((land, candidates)) = land.as_ref().zip(together) {
        let pool = Pool::new(candidates, family, judge.map);
        let mut sites = pool.farthest(family.wanted, drawer.cancel)?;
        if sites.len() == family.wanted && pool.least_gap(&sites) >= judge.spacing {
            let least = judge.spacing.max(KEPT_GAP * pool.least_gap(&sites));
            pool.even_out(&mut sites, least, land, family, judge.scene.genome, drawer.cancel)?;
            chosen = pool.at(&sites);
        }
    }
    if chosen.is_empty() {
        let pool = Pool::new(candidates, family, judge.map);
        let mut sites = pool.farthest(family.wanted, drawer.cancel)?;
        // Where the spacing turns some of those away, there may be room for others between the rest.
        sites.extend(0..pool.candidates.len());
        let mut is_listed = vec![false; pool.candidates.len()];
        sites.retain(|&site| !std::mem::replace(&mut is_listed[site], true));
        chosen = pool.at(&sites);
    }
    let mut taken = Vec::new();
    for candidate in chosen {
        if taken.len() < family.wanted && drawer.has_room(&candidate) {
            drawer.take(&candidate);
            taken.push(candidate);
        }
    }
    Ok(taken)
}

fn walkable(drawer: &Drawer) -> CoarseWalks {
    let scene = drawer.judge.scene;
    let keys = scene.pattern.rules.reach.clone().unwrap_or_else(|| Reach::overland(USUAL_SLOPE));
    CoarseWalks::new(&Walk::on(&scene.ground, &keys, &scene.landmarks).open(), drawer.judge.map)
}

/// Those on the piece of walkable land that has most of them, unless that is under a third.
fn on_one_piece(candidates: &[Candidate], land: &CoarseWalks) -> Option<Vec<Candidate>> {
    let mut pieces: BTreeMap<usize, Vec<Candidate>> = BTreeMap::new();
    for candidate in candidates {
        if let Some(piece) = land.piece_at(candidate.members[0].sample)
            && candidate.members.iter().all(|one| land.piece_at(one.sample) == Some(piece))
        {
            pieces.entry(piece).or_default().push(candidate.clone());
        }
    }
    pieces.into_values().max_by_key(Vec::len).filter(|most| 3 * most.len() >= candidates.len())
}

impl Pool {
    fn new(candidates: Vec<Candidate>, family: &Family, map: Lattice) -> Self {
        let room = |one: &Candidate| {
            family.pins.iter().map(|pin| one.gap_to(pin.at(), map)).fold(one.own_gap(map), f64::min)
        };
        Self { room: candidates.iter().map(room).collect(), candidates, map }
    }

    fn at(&self, sites: &[usize]) -> Vec<Candidate> {
        sites.iter().map(|&site| self.candidates[site].clone()).collect()
    }

    fn gap(&self, site: usize, other: usize) -> f64 {
        self.candidates[site].gap(&self.candidates[other], self.map)
    }

    /// The room that a site would have in the place of one of the chosen.
    fn room_in_place_of(&self, site: usize, slot: usize, sites: &[usize]) -> f64 {
        let others = sites.iter().enumerate().filter(|&(other, _)| other != slot);
        others.map(|(_, &other)| self.gap(site, other)).fold(self.room[site], f64::min)
    }

    fn least_gap(&self, sites: &[usize]) -> f64 {
        (0..sites.len())
            .map(|slot| self.room_in_place_of(sites[slot], slot, sites))
            .fold(f64::INFINITY, f64::min)
    }

    /// Of several sets of sites, the one whose nearest two are farthest apart.
    fn farthest(&self, count: usize, cancel: &Cancel) -> Result<Vec<usize>, Cancelled> {
        let count = count.min(self.candidates.len());
        // The work of a sweep grows with the square of the count.
        let sweeps = if count <= 4 * MOST_TERRITORIES { SWEEPS } else { 0 };
        let beginnings = if count <= MOST_TERRITORIES { BEGINNINGS } else { 1 };
        let mut best = (Vec::new(), -1.0);
        for first in (0..self.candidates.len()).take(beginnings) {
            let mut sites = self.one_by_one(first, count);
            for slot in (0..sweeps).flat_map(|_| 0..count) {
                cancel.check()?;
                let rooms = (0..self.candidates.len())
                    .map(|site| self.room_in_place_of(site, slot, &sites));
                sites[slot] = roomiest(rooms);
            }
            let gap = self.least_gap(&sites);
            if gap > best.1 {
                best = (sites, gap);
            }
        }
        Ok(best.0)
    }

    /// Each is the farthest from those before it.
    fn one_by_one(&self, first: usize, count: usize) -> Vec<usize> {
        let mut rooms = self.room.clone();
        let mut sites = Vec::new();
        let mut next = first;
        while sites.len() < count {
            sites.push(next);
            for (site, room) in rooms.iter_mut().enumerate() {
                *room = room.min(self.gap(site, next));
            }
            next = roomiest(rooms.iter().copied());
        }
        sites
    }

    /// Moves one site at a time, wherever that makes the territories more even and keeps `least` metres.
    fn even_out(
        &self,
        sites: &mut [usize],
        least: f64,
        land: &CoarseWalks,
        family: &Family,
        genome: Genome,
        cancel: &Cancel,
    ) -> Result<(), Cancelled> {
        // The spread, and the sum of the squares, which also falls as those in between get nearer to even.
        let unevenness = |sites: &[usize]| {
            let members =
                sites.iter().flat_map(|&site| &self.candidates[site].members).chain(&family.pins);
            let territories = land.territories(&Vec::from_iter(members.map(|one| one.sample)));
            let areas = territories.iter().map(|&samples| samples as f64);
            (spread_of(areas.clone()), areas.map(|area| area * area).sum::<f64>())
        };
        let mut current = unevenness(sites);
        for attempt in 0..MOVES {
            if current.0 <= EVEN || sites.is_empty() {
                break;
            }
            cancel.check()?;
            let chance = genome.derive("territories").at(attempt);
            let slot = chance.at(0).pick(sites.len());
            let has_room = |&site: &usize| self.room_in_place_of(site, slot, sites) >= least;
            let open = Vec::from_iter((0..self.candidates.len()).filter(has_room));
            let Some(&site) = open.get(chance.at(1).pick(open.len())) else { continue };
            let before = std::mem::replace(&mut sites[slot], site);
            match unevenness(sites) {
                moved if moved.1 < current.1 => current = moved,
                _ => sites[slot] = before,
            }
        }
        Ok(())
    }
}

/// The position of the greatest, or of the first of several.
fn roomiest(rooms: impl Iterator<Item = f64>) -> usize {
    rooms.enumerate().min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(site, _)| site)
}
