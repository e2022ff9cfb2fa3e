//! The first stage: heights, and the signals that follow from heights alone.

use std::borrow::Cow;
use std::sync::Arc;

use super::edition1;
use super::erosion::{self, Character};
use super::layers::Drawing;
use super::plan::{Budget, Plan};
use super::rock::{curvature, rock};
use super::sea::Sea;
use super::slope::slope;
use super::station::CutCourse;
use super::symmetry::{NARROW_SEAM, Sectors};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Grid;
use crate::base::later::Later;
use crate::base::lattice::Lattice;
use crate::base::math::{ranked, ranked_index};
use crate::spec::{Edition, Landscape};

/// A preview with fewer cells shows too little, and one with more is not quick.
const FEWEST_PREVIEW_CELLS: usize = 100;
const MOST_PREVIEW_CELLS: usize = 1024;
/// Ground with no erosion has no coarse levels to show, so from this size up one is drawn specially.
const SLOW_TO_DRAW_CELLS: usize = 1024;
const UNERODED_PREVIEW_CELLS: usize = 256;

#[derive(Debug)]
pub(crate) struct Relief {
    pub edition: Edition,
    pub lattice: Lattice,
    /// What altitudes are measured from, whether or not there is a sea.
    pub sea_level: f32,
    pub sea: Sea,
    pub budget: Budget,
    pub height: Grid<f32>,
    pub slope: Grid<f32>,
    pub elev_pct: Grid<f32>,
    /// None without a volcano layer.
    pub volcanic: Option<Arc<Grid<f32>>>,
    /// None in edition 1.
    pub curvature: Option<Arc<Grid<f32>>>,
    pub rock: Option<Arc<Grid<f32>>>,
    /// None in edition 1, and without erosion.
    pub sediment: Option<Arc<Grid<f32>>>,
    /// How far `level` layers have made it level, so that the surface leaves it so.
    pub(super) levelled: Option<Grid<f32>>,
    /// The drawn rivers, which the water must follow.
    pub(super) courses: Vec<CutCourse>,
    pub(super) finish_remarks: Vec<Diagnostic>,
    /// The heights of the land from the lowest up, once finished ground has been ranked against them.
    land_in_order: Later<Vec<f32>>,
    /// That of its landscape. Ground with no erosion is detailed as mountains are.
    pub(super) character: &'static Character,
    pub(super) is_eroded: bool,
    pub(super) sectors: Option<Sectors>,
    /// The lowest and the highest sample.
    pub extent: (f32, f32),
}

/// Hears of the same ground on coarser lattices, while the full one is computed.
pub(crate) type Previews<'a> = Option<&'a mut (dyn FnMut(Relief) + Send)>;

impl Relief {
    pub fn shape(plan: &Plan, cancel: &Cancel, mut previews: Previews) -> Result<Self, Cancelled> {
        let mut offer_preview = |drawing: &Drawing| {
            // A level is worth showing if it is coarse enough to be quick, and not the last.
            let cells = drawing.lattice.cells();
            let most_cells = (plan.lattice.cells() / 4).min(MOST_PREVIEW_CELLS);
            let is_worth_showing = (FEWEST_PREVIEW_CELLS..=most_cells).contains(&cells);
            if is_worth_showing && let Some(show) = &mut previews {
                show(Self::measure(plan, drawing.clone(), None));
            }
        };
        let erode = match plan.edition {
            Edition::First => edition1::erode,
            Edition::Second => erosion::erode,
        };
        let mut drawing = match &plan.erosion {
            // Inside the pool, each of the many small parallel steps starts without waking a thread.
            Some(erosion) => rayon::scope(|_| erode(plan, erosion, cancel, &mut offer_preview))?,
            None => {
                if plan.lattice.cells() >= SLOW_TO_DRAW_CELLS {
                    let coarse = plan.lattice.with_cells(UNERODED_PREVIEW_CELLS);
                    offer_preview(&plan.stack.draw(coarse, cancel)?);
                }
                plan.stack.draw(plan.lattice, cancel)?
            }
        };
        if let Some(sectors) = Sectors::of(plan.stack.symmetry, plan.lattice)
            && plan.erosion.is_some()
        {
            sectors.copy_drawing(&mut drawing, NARROW_SEAM);
        }
        cancel.check()?;
        Ok(Self::measure(plan, drawing, None))
    }

    /// For ground that has been finished, `before` is what it was, against which its heights are ranked.
    pub(super) fn measure(plan: &Plan, drawing: Drawing, before: Option<&Self>) -> Self {
        let Drawing { lattice, height, volcanic, sediment, levelled, .. } = drawing;
        let extent = height.extent();
        let landscape = plan.erosion.as_ref().map_or(Landscape::Mountain, |keys| keys.landscape);
        let character = Character::of(landscape);
        let sectors = Sectors::of(plan.stack.symmetry, lattice);
        let ((sea, elev_pct), (slope, curvature, rock)) = rayon::join(
            || {
                let sea = Sea::new(&height, plan.sea_level, plan.sea);
                let elev_pct = match before {
                    Some(before) => before.percentiles_of(&height),
                    None => percentiles(&sea.without_closed_hollows(&height), sea.level, extent),
                };
                (sea, elev_pct)
            },
            || {
                let slope = slope(&height, lattice);
                let curvature =
                    (plan.edition > Edition::First).then(|| curvature(&height, lattice));
                let rock = curvature.as_ref().map(|curvature| {
                    rock(
                        &slope,
                        curvature,
                        sediment.as_ref(),
                        character,
                        lattice,
                        plan.stack.genome,
                    )
                });
                let rock = rock.map(|rock| {
                    sectors.map(|sectors| sectors.copied(&rock, NARROW_SEAM)).unwrap_or(rock)
                });
                (slope, curvature, rock)
            },
        );
        Self {
            edition: plan.edition,
            slope,
            elev_pct,
            extent,
            sea,
            sea_level: plan.sea_level,
            budget: plan.budget,
            lattice,
            height,
            character,
            is_eroded: plan.erosion.is_some(),
            sectors,
            volcanic: volcanic.map(Arc::new),
            curvature: curvature.map(Arc::new),
            rock: rock.map(Arc::new),
            sediment: sediment.map(Arc::new),
            levelled,
            courses: Vec::new(),
            finish_remarks: Vec::new(),
            land_in_order: Later::default(),
        }
    }

    /// For each of some other heights, the share of this land that is strictly lower.
    fn percentiles_of(&self, heights: &Grid<f32>) -> Grid<f32> {
        let land = self.land_in_order.get_or_make(|| {
            let mut land = self.height_over_the_sea().values().to_vec();
            land.retain(|&height| height > self.sea.level);
            land.sort_unstable_by(f32::total_cmp);
            land
        });
        Grid::from_index(heights.shape(), |sample| {
            if heights[sample] == self.height[sample] {
                return self.elev_pct[sample];
            }
            let lower = land.partition_point(|&other| other < heights[sample]);
            (lower as f64 / land.len().max(1) as f64) as f32
        })
    }

    /// The heights, with all that is at or below the level of [`Self::sea`] being sea.
    pub fn height_over_the_sea(&self) -> Cow<'_, Grid<f32>> {
        self.sea.without_closed_hollows(&self.height)
    }

    /// The span that the land is graded and tinted over.
    pub fn land_span(&self) -> (f32, f32) {
        let floor = self.budget.min.max(self.sea.level);
        (floor, self.budget.max.max(floor + 1.0))
    }

    /// The span from the lowest land to the highest.
    pub fn own_land_span(&self) -> (f32, f32) {
        let floor = self.extent.0.max(self.sea.level);
        (floor, self.extent.1.max(floor + 1.0))
    }

    pub fn remarks(&self) -> Vec<Diagnostic> {
        let (low, high) = self.extent;
        let Budget { min, max, .. } = self.budget;
        let runs = format!("the ground runs from {low:.0} to {high:.0} m");
        let slack = (max - min) * 1e-4;
        let mut remarks = self.finish_remarks.clone();
        if low < min - slack || high > max + slack {
            let message = format!("{runs}, outside the budget of {min:.0} to {max:.0} m");
            let hint = "widen `terrain.elevation` or lower a layer; heights are never clipped";
            remarks.push(Diagnostic::warning(message).with_hint(hint).about("terrain.elevation"));
        }
        // Level ground is a region that has no layers yet.
        if high <= self.sea.level && low < high {
            let message =
                format!("there is no land: {runs}, and `sea_level` is {}", self.sea_level);
            let hint = format!("for a dry world, set `terrain.sea_level` to {}", low.floor() - 1.0);
            remarks.push(Diagnostic::warning(message).with_hint(hint).about("terrain.sea_level"));
        }
        remarks
    }
}

/// The share of non-sea samples that are strictly lower than each.
fn percentiles(height: &Grid<f32>, sea_level: f32, (lowest, highest): (f32, f32)) -> Grid<f32> {
    // Dealing the samples into bands of height first leaves little to sort.
    let bands = height.shape().len() / 16 + 1;
    let lowest = lowest.max(sea_level);
    let per_metre = bands as f32 / (highest - lowest).max(1e-6);
    let band = |height: f32| (((height - lowest) * per_metre) as u32 as usize).min(bands - 1);
    let land =
        || height.values().iter().copied().enumerate().filter(|&(_, height)| height > sea_level);
    // `next` holds where each band's next sample goes: first its start, and once it is full, its end.
    let mut next = vec![0_u32; bands + 1];
    for (_, height) in land() {
        next[band(height) + 1] += 1;
    }
    for band in 0..bands {
        next[band + 1] += next[band];
    }
    let mut order = vec![0; next[bands] as usize];
    for (index, height) in land() {
        order[next[band(height)] as usize] = ranked(height, index);
        next[band(height)] += 1;
    }
    let mut start = 0;
    for &end in &next {
        order[start..end as usize].sort_unstable();
        start = end as usize;
    }

    let mut shares = Grid::filled(height.shape(), 0.0);
    let mut lower = 0;
    // A ranked sample has its height in the upper 32 bits.
    for equals in order.chunk_by(|a, b| a >> 32 == b >> 32) {
        let share = (lower as f64 / order.len() as f64) as f32;
        for &sample in equals {
            shares[ranked_index(sample)] = share;
        }
        lower += equals.len();
    }
    shares
}
