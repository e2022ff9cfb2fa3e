//! The second stage: where water stands and where it runs.

mod flow;
mod profiles;
mod rivers;

use serde::Serialize;

pub(super) use flow::Flow;
pub(crate) use rivers::River;

use super::relief::Relief;
use crate::base::geometry::Point;

use crate::base::components::components;
use crate::base::distance::distance_to;
use crate::base::grid::Grid;
use crate::base::later::Later;
use crate::base::lattice::Lattice;
use crate::spec::{Edition, LakeRule, Region, RiverRule, Water};
use profiles::Fitting;

/// The default `min_catchment` of a river is the square of the map's width, divided by this.
const RIVER_CATCHMENT_DIVISOR: f64 = 240.0;
/// The default `min_area` of a lake is the square of the map's width, divided by this.
const LAKE_AREA_DIVISOR: f64 = 7200.0;

/// Metres. The floors that erosion lays have dips shallower than this, which are no lakes.
const PUDDLE_DEPTH: f32 = 1.0;

/// What covers a sample. The numbers are the codes of `water.png`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cover {
    #[default]
    Land = 0,
    Sea = 1,
    Lake = 2,
    River = 3,
}

impl Cover {
    /// Sea or lake.
    pub fn is_standing(self) -> bool {
        matches!(self, Self::Sea | Self::Lake)
    }
}

impl From<Water> for Cover {
    fn from(water: Water) -> Self {
        match water {
            Water::Sea => Self::Sea,
            Water::Lake => Self::Lake,
            Water::River => Self::River,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Drainage {
    pub lattice: Lattice,
    pub water_level: Grid<f32>,
    /// 0 at an outlet, else one more than the direction that the sample drains in.
    pub flow: Grid<u8>,
    /// How many samples drain through each, itself included.
    pub drained: Grid<u32>,
    pub cover: Grid<Cover>,
    pub rivers: Vec<River>,
    shore: Grid<bool>,
    distances: [Later<Grid<f32>>; 3],
}

/// All that the water is made from, besides the relief.
#[derive(Clone, Copy, Serialize)]
pub(crate) struct WaterRules {
    rivers: RiverRule,
    lakes: LakeRule,
    /// None in edition 1, whose rivers are lines on the grid alone.
    fitting: Option<Fitting>,
}

impl WaterRules {
    pub fn of(region: &Region) -> Self {
        let has_beds = region.terrain.detail > 0.0;
        let fitting = Fitting {
            meander: region.water.rivers.meander.unwrap_or(f32::from(has_beds)),
            genome: region.terrain_genome().derive("rivers"),
            has_beds,
        };
        Self {
            rivers: region.water.rivers,
            lakes: region.water.lakes,
            fitting: (region.edition > Edition::First).then_some(fitting),
        }
    }
}

impl Drainage {
    pub fn new(relief: &Relief, rules: WaterRules) -> Self {
        let lattice = &relief.lattice;
        let height = &*relief.height_over_the_sea();
        let sea_level = &relief.sea.level;
        let shape = lattice.shape;
        let cell_area = lattice.cell * lattice.cell;
        let Flow { water_level, directions: flow, drained } =
            Flow::new(height, *sea_level, &relief.courses);

        let width_squared = lattice.width() * lattice.width();
        let min_catchment =
            rules.rivers.min_catchment.unwrap_or(width_squared / RIVER_CATCHMENT_DIVISOR);
        let mut cover = Grid::from_index(shape, |index| {
            if height[index] <= *sea_level {
                Cover::Sea
            } else if f64::from(drained[index]) * cell_area >= min_catchment {
                Cover::River
            } else {
                Cover::Land
            }
        });
        let min_area = rules.lakes.min_area.unwrap_or(width_squared / LAKE_AREA_DIVISOR);
        let flooded =
            |index: usize| height[index] > *sea_level && water_level[index] > height[index];
        let has_puddles = relief.is_eroded && rules.fitting.is_some();
        let min_depth =
            rules.lakes.min_depth.unwrap_or(if has_puddles { PUDDLE_DEPTH } else { 0.0 });
        let is_deep = |&index: &usize| water_level[index] - relief.height[index] >= min_depth;
        for hollow in components(shape, flooded) {
            if hollow.len() as f64 * cell_area >= min_area && hollow.iter().any(is_deep) {
                for index in hollow {
                    cover[index] = Cover::Lake;
                }
            }
        }

        for course in &relief.courses {
            let mouth = course.samples.last().copied();
            let beyond = std::iter::successors(mouth, |&sample| {
                Some(flow::receiver(&flow, sample)).filter(|&next| next != sample)
            });
            for sample in course.samples.iter().copied().chain(beyond) {
                if cover[sample] == Cover::Land {
                    cover[sample] = Cover::River;
                }
            }
        }

        let shore = cover.map_around(
            #[inline(always)]
            |around| {
                (around.value == Cover::Land)
                    & around.values.into_iter().fold(false, |any, near| any | (near == Cover::Sea))
            },
        );
        let mut drainage = Self {
            lattice: *lattice,
            water_level,
            flow,
            drained,
            cover,
            rivers: Vec::new(),
            shore,
            distances: Default::default(),
        };
        let mut rivers = rivers::trace(&drainage, &relief.courses);
        if let Some(fitting) = rules.fitting {
            profiles::fit(&mut rivers, relief, fitting, |at| drainage.standing_level(at));
        }
        drainage.rivers = rivers;
        drainage
    }

    /// The level of the sea or the lake that is at a place, if one is.
    pub fn standing_level(&self, at: Point) -> Option<f32> {
        let sample = self.lattice.nearest(at);
        if self.cover[sample].is_standing() { Some(self.water_level[sample]) } else { None }
    }

    /// The sample that this one drains to; an outlet gives itself.
    pub fn receiver(&self, index: usize) -> usize {
        flow::receiver(&self.flow, index)
    }

    /// The samples that drain straight into this one.
    pub fn donors(&self, index: usize) -> impl Iterator<Item = usize> {
        flow::donors(&self.flow, index)
    }

    /// Square metres that drain through a sample.
    pub fn catchment(&self, index: usize) -> f32 {
        (f64::from(self.drained[index]) * self.lattice.cell * self.lattice.cell) as f32
    }

    /// Land with sea among its eight neighbours.
    #[inline]
    pub fn is_shore(&self, index: usize) -> bool {
        self.shore[index]
    }

    /// Cells from each sample to the nearest of one kind of water, worked out when first asked for.
    #[inline(always)]
    pub fn cells_to(&self, water: Water) -> &Grid<f32> {
        self.distances[water as usize].get_or_make(|| self.measure(water))
    }

    #[cold]
    fn measure(&self, water: Water) -> Grid<f32> {
        let cover = self.cover.values();
        let wanted = Cover::from(water);
        distance_to(self.lattice.shape, |index| cover[index] == wanted)
    }
}
