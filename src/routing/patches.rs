//! The surface on a fine lattice, sampled in small squares wherever a road is tried.

use rustc_hash::FxHashMap;

use super::network::Network;
use super::worksite::Worksite;
use crate::base::geometry::Point;
use crate::base::math::{floor, greater, lerp};
use crate::terrain::{FAR_FROM_WATER, Sounding};

/// Metres between samples.
const CELL: f64 = 4.0;
/// Samples along a patch's side. The last are the first of the next patch.
const SIDE: usize = 8;
const CELLS: isize = SIDE as isize - 1;
/// Metres beyond a road's edge within which a patch looks for what is in the way.
const LOOKOUT: f64 = 8.0;

struct Patch {
    soundings: Vec<Sounding>,
    units: Vec<f32>,
    is_busy: bool,
    has_roads: bool,
}

/// The ground at one place.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub height: f32,
    /// The rise for each metre to the east and to the south.
    pub gradient: Point,
    pub dry: f32,
    pub water_level: f32,
    pub unit: f32,
    /// Whether a pad, a building or something that is avoided may be near, and whether a road may.
    pub is_busy: bool,
    pub has_roads: bool,
}

impl Spot {
    /// Whether there is only plain ground around.
    pub fn is_open(self) -> bool {
        self.dry >= FAR_FROM_WATER && !self.is_busy && !self.has_roads
    }
}

pub(super) struct Patches<'a> {
    site: &'a Worksite<'a>,
    network: &'a Network,
    patches: Vec<Patch>,
    positions: FxHashMap<(isize, isize), usize>,
    /// The one that was read last, which is mostly the next too.
    last: ((isize, isize), usize),
}

impl<'a> Patches<'a> {
    pub fn new(site: &'a Worksite<'a>, network: &'a Network) -> Self {
        Self {
            site,
            network,
            patches: Vec::new(),
            positions: FxHashMap::default(),
            last: ((isize::MAX, 0), 0),
        }
    }

    #[inline(always)]
    pub fn at(&mut self, at: Point) -> Spot {
        let place = at * (1.0 / CELL);
        let column = floor(place.x);
        let row = floor(place.z);
        let key = (column.div_euclid(CELLS), row.div_euclid(CELLS));
        if self.last.0 != key {
            self.last =
                (key, self.positions.get(&key).copied().unwrap_or_else(|| self.sample(key)));
        }
        let patch = &self.patches[self.last.1];
        let first = (row - key.1 * CELLS) as usize * SIDE + (column - key.0 * CELLS) as usize;
        let corners = [first, first + 1, first + SIDE, first + SIDE + 1];
        let across = (place.x - column as f64) as f32;
        let down = (place.z - row as f64) as f32;
        let between = |[a, b, c, d]: [f32; 4]| lerp(lerp(a, b, across), lerp(c, d, across), down);
        let soundings = corners.map(|corner| patch.soundings[corner]);
        let [a, b, c, d] = soundings.map(|one| one.height);
        Spot {
            height: between([a, b, c, d]),
            gradient: Point::new(
                lerp(b - a, d - c, down).into(),
                lerp(c - a, d - b, across).into(),
            ) * (1.0 / CELL),
            dry: between(soundings.map(|one| one.dry)),
            water_level: soundings
                .iter()
                .fold(f32::NEG_INFINITY, |level, one| greater(level, one.water_level)),
            unit: between(corners.map(|corner| patch.units[corner])),
            is_busy: patch.is_busy,
            has_roads: patch.has_roads,
        }
    }

    #[cold]
    fn sample(&mut self, key: (isize, isize)) -> usize {
        let site = self.site;
        let side = CELLS as f64 * CELL;
        let corner = Point::new(key.0 as f64, key.1 as f64) * side;
        let points = Vec::from_iter((0..SIDE * SIDE).map(|sample| {
            corner + Point::new((sample % SIDE) as f64, (sample / SIDE) as f64) * CELL
        }));
        let centre = corner + Point::new(side, side) * 0.5;
        let reach = 0.71 * side + LOOKOUT;
        self.patches.push(Patch {
            soundings: site.brief.surface.soundings(&points),
            units: points.iter().map(|&at| site.unit_cost(at)).collect(),
            is_busy: site.is_busy(centre, reach),
            has_roads: self.network.may_reach(centre, reach + site.gauge.core),
        });
        self.positions.insert(key, self.patches.len() - 1);
        self.patches.len() - 1
    }
}
