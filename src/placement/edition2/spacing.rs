//! Keeps scatter apart: in the order of their thresholds, each site is taken unless an earlier one is too near.
//!
//! Most sites are settled by the others of their own tile, so the tiles are worked on side by side. Only those
//! whose fate hangs on another tile wait for the rest.

use std::cmp::Ordering;

use rayon::prelude::*;

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::point_grid::PointGrid;

/// A site that passes the rules.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    /// The density from which it is used.
    pub threshold: f64,
    pub index: usize,
    pub at: Point,
    /// False if `thin` leaves it empty. It still repels, so that thinning moves no other.
    pub is_kept: bool,
}

impl Offer {
    pub fn turn(&self, other: &Self) -> Ordering {
        self.threshold.total_cmp(&other.threshold).then(self.index.cmp(&other.index))
    }
}

/// What became of some offers.
#[derive(Default)]
pub(super) struct Spaced {
    /// Those that have room and are kept.
    pub taken: Vec<Offer>,
    doubtful: Vec<Offer>,
    pub is_any_turned_away: bool,
}

pub(super) struct Spacing {
    metres: f64,
    /// Metres from a tile's border within which a site may be too near to one of another tile.
    margin: f64,
    map: Lattice,
    occupied: PointGrid,
}

impl Spacing {
    /// A site may lie up to `stray` metres outside its own tile. None is taken near those that are `reserved`.
    pub fn new(metres: f64, stray: f64, reserved: &[Point], map: Lattice) -> Self {
        let mut occupied = PointGrid::new(map, metres);
        for &at in reserved {
            occupied.add(at);
        }
        Self { metres, margin: metres + stray, map, occupied }
    }

    pub fn within_a_tile(&self, mut offers: Vec<Offer>, corner: Point, side: f64) -> Spaced {
        if self.metres == 0.0 || offers.is_empty() {
            offers.retain(|offer| offer.is_kept);
            return Spaced { taken: offers, ..Spaced::default() };
        }
        offers.sort_unstable_by(Offer::turn);
        let tile = Lattice::covering(side, side, 3, false);
        let bucket = (2.0 * self.metres).max(side / (offers.len() as f64).sqrt());
        let mut taken = PointGrid::new(tile, bucket);
        let mut doubtful = PointGrid::new(tile, bucket);
        // The seam of a wrapped map is a border too.
        let width = side.min(self.map.width() - corner.x);
        let mut spaced = Spaced::default();
        for offer in offers {
            let at = offer.at - corner;
            let to_a_border = at.x.min(at.z).min(width - at.x).min(side - at.z);
            if taken.is_any_nearer(at, self.metres)
                || self.occupied.is_any_nearer(offer.at, self.metres)
            {
                spaced.is_any_turned_away = true;
            } else if to_a_border < self.margin || doubtful.is_any_nearer(at, self.metres) {
                doubtful.add(at);
                spaced.doubtful.push(offer);
            } else {
                taken.add(at);
                spaced.taken.extend(offer.is_kept.then_some(offer));
            }
        }
        spaced
    }

    /// Settles the doubtful sites. None of them is near one that its tile has taken, or it would not be in doubt.
    pub fn across_tiles(mut self, tiles: Vec<Spaced>) -> Spaced {
        let mut doubtful = Vec::from_iter(tiles.iter().flat_map(|tile| &tile.doubtful).copied());
        doubtful.par_sort_unstable_by(Offer::turn);
        let mut all = Spaced::default();
        all.taken
            .reserve(tiles.iter().map(|tile| tile.taken.len()).sum::<usize>() + doubtful.len());
        for tile in tiles {
            all.taken.extend(tile.taken);
            all.is_any_turned_away |= tile.is_any_turned_away;
        }
        for offer in doubtful {
            if self.occupied.is_any_nearer(offer.at, self.metres) {
                all.is_any_turned_away = true;
            } else {
                self.occupied.add(offer.at);
                all.taken.extend(offer.is_kept.then_some(offer));
            }
        }
        all
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;

    #[test]
    fn tile_by_tile_takes_what_one_pass_over_the_whole_map_takes() {
        const SIDE: f64 = 128.0;
        for (wrap, metres) in [(false, 3.0), (true, 7.0), (true, 40.0), (false, 200.0)] {
            let map = Lattice::covering(350.0, 256.0, 176, wrap);
            let offer = |index: usize| {
                let chance = Genome::from_name("offers").at(index as u64);
                let at = Point::new(350.0 * chance.at(0).unit(), 256.0 * chance.at(1).unit());
                Offer { threshold: chance.unit(), index, at, is_kept: !index.is_multiple_of(5) }
            };
            let mut offers = Vec::from_iter((0..6000).map(offer));
            let pin = Point::new(60.0, 60.0);
            let spacing = Spacing::new(metres, 0.0, &[pin], map);
            let tiles = (0..6).map(|tile| {
                let corner = Point::new(f64::from(tile % 3), f64::from(tile / 3)) * SIDE;
                let is_in_it = |offer: &Offer| {
                    let at = offer.at - corner;
                    (0.0..SIDE).contains(&at.x) && (0.0..SIDE).contains(&at.z)
                };
                spacing.within_a_tile(
                    offers.iter().copied().filter(is_in_it).collect(),
                    corner,
                    SIDE,
                )
            });
            let tiles = tiles.collect();
            let mut taken = spacing.across_tiles(tiles).taken;
            taken.sort_by(Offer::turn);

            offers.sort_by(Offer::turn);
            let mut occupied = vec![pin];
            offers.retain(|offer| {
                let has_room = occupied.iter().all(|&at| map.distance(at, offer.at) >= metres);
                occupied.extend(has_room.then_some(offer.at));
                has_room && offer.is_kept
            });
            let indices = |offers: &[Offer]| Vec::from_iter(offers.iter().map(|offer| offer.index));
            assert!(!offers.is_empty());
            assert_eq!(indices(&taken), indices(&offers));
        }
    }
}
