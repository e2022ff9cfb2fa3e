//! Places scatter, which is drawn and numbered by fixed tiles, with no count over the whole map.
//!
//! Each tile has an endless list of sites. A site is used once the density reaches its own threshold, so a
//! higher density only adds, and an edit in one place changes nothing far from it.

use rayon::prelude::*;

use super::ceilings::Ceilings;
use super::judge::Judge;
use super::spacing::{Offer, Spaced, Spacing};
use super::together::evened_out;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::geometry::Point;
use crate::base::limits::INSTANCES;
use crate::placement::instance::Instance;
use crate::placement::placed::Placed;
use crate::placement::remarks::cut_to_the_limit;
use crate::placement::weights::{mean_weight, weights};

/// Tiles along each side of the square that covers the map. An index is a site's number times the square of
/// this, plus the number of its tile.
const TILES: usize = 32;
/// The most sites that are drawn, and the most that are expected to pass before `thin` and the spacing.
const MOST_DRAWN: f64 = 2e8;
const MOST_PASSING: f64 = 8.0 * INSTANCES as f64;

/// Metres by which rounding may move a site.
const ROUNDING: f64 = 0.01;

/// Disks that are dropped at random, each unless it would touch an earlier one, cover at most this share.
const JAMMED: f64 = 0.547;
/// Fits the curve by which they approach that.
const APPROACH: f64 = 0.7;
/// No more are offered than would cover the ground this many times.
const MOST_OFFERED: f64 = 4.0;

/// How many sites must be offered for some number to be left once the spacing has turned others away.
/// All are counted for each square metre.
#[derive(Clone, Copy)]
struct Crowding {
    /// The area of a disk whose width is the spacing.
    disk: f64,
}

impl Crowding {
    fn left_of(self, offered: f64) -> f64 {
        if self.disk == 0.0 {
            return offered;
        }
        let crowd = libm::log1p(offered * self.disk / (APPROACH * JAMMED));
        -JAMMED * libm::expm1(-APPROACH * crowd) / self.disk
    }

    fn most_left(self) -> f64 {
        self.left_of(MOST_OFFERED / self.disk)
    }

    fn offered_for(self, wanted: f64) -> f64 {
        if self.disk == 0.0 {
            return wanted;
        }
        let crowd = -libm::log1p(-wanted.min(self.most_left()) * self.disk / JAMMED) / APPROACH;
        APPROACH * JAMMED * libm::expm1(crowd) / self.disk
    }
}

/// `density` is for each square kilometre.
pub(super) fn place(
    density: f64,
    judge: &mut Judge,
    placed: &mut Placed,
    cancel: &Cancel,
) -> Result<(), Cancelled> {
    let scene = judge.scene;
    let pattern = &scene.pattern;
    let map = judge.map;
    let mean = mean_weight(scene);
    let shares = weights(scene, judge.candidates).map(|weight| weight / mean);
    let ceilings = Ceilings::new(&shares, map);
    let crowding =
        Crowding { disk: std::f64::consts::FRAC_PI_4 * pattern.spacing() * pattern.spacing() };
    let side = judge.square_side() / TILES as f64;
    let corner = |tile: usize| Point::new((tile % TILES) as f64, (tile / TILES) as f64) * side;
    let thin = pattern.thin.as_ref().map(|name| scene.ground.fields.named(name));
    let kept =
        |sample: usize| thin.map_or(1.0, |field| f64::from(field.at(sample).clamp(0.0, 1.0)));

    let mut passing_area = 0.0;
    let mut kept_area = 0.0;
    for (sample, &share) in shares.values().iter().enumerate().filter(|(_, share)| **share > 0.0) {
        let area = f64::from(share) * map.cell * map.cell;
        passing_area += area;
        kept_area += area * kept(sample);
    }
    let asked = density / 1e6;
    let drawn_area: f64 = (0..TILES * TILES)
        .map(|tile| f64::from(ceilings.over(corner(tile), side)) * side * side)
        .sum();
    let most_offered = (MOST_DRAWN / drawn_area).min(MOST_PASSING / passing_area);
    let limit = crowding.left_of(most_offered).min(1.01 * INSTANCES as f64 / kept_area);
    let wanted = asked.min(limit);

    // What is copied or snapped is numbered afresh, and gives way to the pins only then.
    let is_evened_out = scene.symmetry.is_some() || scene.tiles.is_some();
    let pins = placed.instances.iter().map(Instance::at);
    let pins = pins.chain(pattern.pins.iter().filter_map(|pin| pin.from));
    let reserved = Vec::from_iter(pins.filter(|_| !is_evened_out));
    let stray = if scene.tiles.is_some() { f64::INFINITY } else { ROUNDING };
    let spacing = Spacing::new(judge.spacing, stray, &reserved, map);

    let tiles = scene.genome.derive("tiles").at(side.to_bits());
    let offers_of = |tile: usize| {
        cancel.check()?;
        let most = crowding.offered_for(wanted * f64::from(ceilings.over(corner(tile), side)));
        let sites = tiles.at(tile as u64);
        let mut offers = Vec::new();
        for number in 0..(most * side * side).ceil() as usize {
            let chance = sites.at(number as u64);
            let at = corner(tile) + Point::new(chance.at(0).unit(), chance.at(1).unit()) * side;
            let Some(site) = judge.site(at) else { continue };
            let offered = (number as f64 + chance.unit()) / (side * side);
            let threshold = crowding.left_of(offered) / f64::from(shares[site.sample]);
            let index = number * TILES * TILES + tile;
            let is_pinned = !is_evened_out && judge.is_pinned(index);
            if offered <= most && threshold <= wanted && !is_pinned {
                let is_kept = chance.at(2).unit() < kept(site.sample);
                if (is_kept || crowding.disk > 0.0)
                    && judge.instance_without_height(site, None).is_some()
                {
                    offers.push(Offer { threshold, index, at: site.at, is_kept });
                }
            }
        }
        Ok(spacing.within_a_tile(offers, corner(tile), side))
    };
    let by_tile: Vec<Spaced> =
        (0..TILES * TILES).into_par_iter().map(offers_of).collect::<Result<_, _>>()?;
    let spaced = spacing.across_tiles(by_tile);
    cancel.check()?;
    judge.was_crowded |= spaced.is_any_turned_away;
    if is_evened_out {
        let copied = evened_out(spaced.taken, &placed.instances, judge);
        placed.instances.extend(copied);
    } else {
        add_instances(spaced.taken, judge, &mut placed.instances);
    }

    let expected = (asked * kept_area).round() as usize;
    if crowding.disk > 0.0 && asked > crowding.most_left() && crowding.most_left() <= limit {
        placed.shortfall = expected.min(INSTANCES).saturating_sub(placed.instances.len());
    } else if wanted < asked || placed.instances.len() == INSTANCES {
        placed.remarks.push(cut_to_the_limit(pattern, expected));
    }
    Ok(())
}

/// Builds an instance on each site that is not dropped, as far as the limit allows.
fn add_instances(mut sites: Vec<Offer>, judge: &Judge, instances: &mut Vec<Instance>) {
    sites.retain(|site| !judge.is_dropped(site.at));
    let room = INSTANCES.saturating_sub(instances.len());
    if sites.len() > room {
        sites.select_nth_unstable_by(room, Offer::turn);
        sites.truncate(room);
    }
    sites.par_sort_unstable_by_key(|site| site.index);
    let places = Vec::from_iter(sites.iter().map(|site| site.at));
    let heights = judge.scene.ground.standing_heights(&places);
    instances.par_extend(sites.par_iter().zip(heights).map(
        |(&Offer { index, at, .. }, height)| Instance {
            index,
            height,
            ..judge.builder.without_height(at, at, None)
        },
    ));
}
