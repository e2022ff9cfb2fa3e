//! Chooses sites so that each start has about the same walk to its nearest one.
//!
//! They are dealt in rounds. A round has a shortest walk, which nothing in it comes under, and gives each start
//! a site that is no more than the allowed spread beyond that.

use rayon::prelude::*;

use super::candidate::{Candidate, Drawer, Family};
use crate::base::cancel::Cancelled;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits::BALANCED_BETWEEN;
use crate::base::shapes::MapShape;
use crate::base::walks::shortest_walks;
use crate::placement::instance::Instance;
use crate::placement::measures::Walk;
use crate::spec::{Balance, spread_of};

const POOL: usize = 2500;
/// The shortest walks that a round tries, for each spread.
const TRIES: usize = 300;
/// If no sites are within the allowed spread, it is widened by each of these in turn.
const WIDENINGS: [f64; 7] = [0.0, 0.05, 0.1, 0.2, 0.4, 1.0, f64::INFINITY];
/// Rounds after this many would not be noticed.
const MOST_ROUNDS: usize = 8;

/// A candidate, and the metres from each start to it.
struct Offer {
    candidate: Candidate,
    walks: Vec<f64>,
    shortest: f64,
}

struct Dealer<'a, 'd> {
    drawer: &'a mut Drawer<'d>,
    offers: Vec<Offer>,
    /// For each family, how many it still wants.
    left: Vec<usize>,
    chosen: Vec<Candidate>,
}

fn least(walks: &[f64]) -> f64 {
    walks.iter().copied().fold(f64::INFINITY, f64::min)
}

pub(super) fn choose(
    keys: &Balance,
    families: &[Family],
    drawer: &mut Drawer,
    remarks: &mut Vec<Diagnostic>,
) -> Result<Vec<Candidate>, Cancelled> {
    let mut candidates = Vec::new();
    for family in families {
        candidates.extend(drawer.pool(family, POOL)?);
    }
    let groups = candidates.iter().map(|one| &one.members[..]).chain([drawer.pins]);
    let mut walks = walks_to(&Vec::from_iter(groups), keys, drawer);
    let mut nearest = walks.pop().unwrap_or_default();
    let offer = |(candidate, walks): (Candidate, Vec<f64>)| Offer {
        shortest: least(&walks),
        candidate,
        walks,
    };
    let offers = candidates.into_iter().zip(walks).map(offer).collect();
    let left = families.iter().map(|family| family.wanted).collect();
    let mut dealer = Dealer { drawer, offers, left, chosen: Vec::new() };
    let mut floor = 0.0;
    for round in 0..MOST_ROUNDS {
        let mut walks =
            if round == 0 { nearest.clone() } else { vec![f64::INFINITY; nearest.len()] };
        if round > 0 && dealer.wanted() * dealer.drawer.copies() < walks.len() {
            break;
        }
        dealer.deal(&mut walks, floor, keys.spread)?;
        if round == 0 {
            // Nothing later may be any start's nearest by more than the spread.
            floor = Some(least(&walks)).filter(|floor| floor.is_finite()).unwrap_or_default();
            nearest = walks;
        }
    }
    dealer.deal_the_rest(floor, &mut nearest);
    if !dealer.chosen.is_empty() && !nearest.is_empty() {
        remarks.extend(unbalanced(&nearest, keys, dealer.drawer));
    }
    Ok(dealer.chosen)
}

/// For each group of instances, the metres from each start to the nearest of them.
fn walks_to(groups: &[&[Instance]], keys: &Balance, drawer: &Drawer) -> Vec<Vec<f64>> {
    let scene = drawer.judge.scene;
    let map = drawer.judge.map;
    let reach = keys.walks.as_reach();
    let walk = Walk::on(&scene.ground, &reach, &scene.landmarks);
    let open = walk.open();
    let under = |group: &&[Instance]| {
        Vec::from_iter(group.iter().flat_map(|one| MapShape::from(one.footprint).samples(map)))
    };
    let ends: Vec<Vec<usize>> = groups.par_iter().map(under).collect();
    let from_one = |starts: &Vec<usize>| {
        let cells = shortest_walks(&open, starts);
        let nearest = |samples: &Vec<usize>| {
            samples.iter().map(|&sample| cells[sample]).fold(f32::INFINITY, f32::min)
        };
        Vec::from_iter(ends.iter().map(|samples| f64::from(nearest(samples)) * map.cell))
    };
    let starts = walk.starts_by_shape(&reach.from, &open);
    let by_start: Vec<Vec<f64>> = starts.par_iter().take(BALANCED_BETWEEN).map(from_one).collect();
    (0..groups.len()).map(|group| by_start.iter().map(|walks| walks[group]).collect()).collect()
}

impl Dealer<'_, '_> {
    fn wanted(&self) -> usize {
        self.left.iter().sum()
    }

    fn is_open(&self, offer: &Offer) -> bool {
        self.left[offer.candidate.family] > 0 && self.drawer.has_room(&offer.candidate)
    }

    /// `walks` gains what the offer is nearer than.
    fn take(&mut self, position: usize, walks: &mut [f64]) {
        let offer = &self.offers[position];
        for (walk, &own) in walks.iter_mut().zip(&offer.walks) {
            *walk = walk.min(own);
        }
        self.left[offer.candidate.family] -= 1;
        self.drawer.take(&offer.candidate);
        self.chosen.push(offer.candidate.clone());
    }

    fn deal(&mut self, walks: &mut [f64], floor: f64, spread: f64) -> Result<(), Cancelled> {
        let ceiling = least(walks);
        self.offers = std::mem::take(&mut self.offers)
            .into_iter()
            .filter(|offer| self.is_open(offer))
            .collect();
        let usable = self
            .offers
            .iter()
            .map(|offer| offer.shortest)
            .filter(|&walk| walk > 0.0 && (floor..ceiling).contains(&walk));
        let tried = Vec::from_iter(
            Some(ceiling).filter(|walk| walk.is_finite()).into_iter().chain(usable).take(TRIES),
        );
        for widening in WIDENINGS {
            for &shortest in &tried {
                self.drawer.cancel.check()?;
                // A little is taken off, so that a rounding error does not put it over.
                let longest = (shortest * (1.0 + 0.999 * spread + widening)).min(f64::MAX);
                if let Some(round) = self.round(walks, shortest, longest) {
                    for position in round {
                        self.take(position, walks);
                    }
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Offers that bring every start's walk between two lengths, if there are such.
    fn round(&self, walks: &[f64], shortest: f64, longest: f64) -> Option<Vec<usize>> {
        let Drawer { judge, .. } = *self.drawer;
        let mut waiting = Vec::from_iter((0..walks.len()).filter(|&start| walks[start] > longest));
        let fitting =
            Vec::from_iter((0..self.offers.len()).filter(|&position| {
                (shortest..=longest).contains(&self.offers[position].shortest)
            }));
        let mut left = self.left.clone();
        let mut round: Vec<usize> = Vec::new();
        while let Some(&start) = waiting.first() {
            let is_open = |&&position: &&usize| {
                let offer = &self.offers[position];
                let has_room = |&other: &usize| {
                    offer.candidate.gap(&self.offers[other].candidate, judge.map) >= judge.spacing
                };
                offer.walks[start] <= longest
                    && left[offer.candidate.family] > 0
                    && round.iter().all(has_room)
            };
            let served = |position: usize| {
                waiting
                    .iter()
                    .filter(|&&other| self.offers[position].walks[other] <= longest)
                    .count()
            };
            // Each gets one of its own if there are enough, and else they share.
            let needed = waiting.len().div_ceil(left.iter().sum::<usize>().max(1));
            let position = *fitting
                .iter()
                .filter(is_open)
                .min_by_key(|&&position| served(position).abs_diff(needed))?;
            waiting.retain(|&other| self.offers[position].walks[other] > longest);
            left[self.offers[position].candidate.family] -= 1;
            round.push(position);
        }
        Some(round)
    }

    /// The likeliest that upset nothing, and then any that have room.
    fn deal_the_rest(&mut self, floor: f64, walks: &mut [f64]) {
        for is_choosy in [true, false] {
            for position in 0..self.offers.len() {
                let offer = &self.offers[position];
                let is_harmless = (floor..f64::INFINITY).contains(&offer.shortest);
                if is_harmless == is_choosy && self.is_open(offer) {
                    self.take(position, walks);
                }
            }
        }
    }
}

fn unbalanced(walks: &[f64], keys: &Balance, drawer: &Drawer) -> Option<Diagnostic> {
    let pattern = &drawer.judge.scene.pattern;
    let of = &keys.walks.of;
    let spread = spread_of(walks.iter().copied());
    let (fault, hint) = if spread <= keys.spread {
        return None;
    } else if walks.contains(&f64::INFINITY) {
        (
            format!("one `{of}` cannot walk to any"),
            "raise `balance.max_slope`, or give the starts `where.reach`",
        )
    } else {
        let metres = Vec::from_iter(walks.iter().map(|walk| format!("{walk:.0}"))).join(", ");
        let fault = format!(
            "the walks from `{of}` are {metres} m, a spread of {spread:.2} and not {}",
            keys.spread
        );
        (
            fault,
            "loosen its rules or its `spacing`, ask for one for each start, or raise `balance.spread`",
        )
    };
    let warning = Diagnostic::warning(format!("`{}` is not balanced: {fault}", pattern.id));
    Some(warning.with_hint(hint).about(format!("{}.balance", pattern.key())))
}
