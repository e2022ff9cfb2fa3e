//! Carves valleys into the drawn shape, from a coarse lattice up to the world's own.
//!
//! The coarsest level settles the main valleys. Each finer level starts from the one before, adds
//! the detail that the layers have at its size, and cuts only streams of that size. So large valleys
//! stay wide, the work is dominated by a few rounds on the last level, and every resolution passes
//! through the same levels and is the same place.

mod floodplain;
mod incision;
mod level;

use incision::Cutting;
use level::Level;

use crate::base::cancel::{Cancel, Cancelled};
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::spec::Erosion;
use crate::terrain::erosion::datum::Datum;
use crate::terrain::erosion::lakes::LakeProtection;
use crate::terrain::erosion::{routing, summits};
use crate::terrain::layers::Drawing;
use crate::terrain::plan::Plan;

/// Cells along the longer side of the first level.
const COARSEST: usize = 64;
/// Rounds on the first levels; the first has the main valleys to settle.
const ROUNDS: [usize; 3] = [14, 5, 3];
/// Rounds on each finer level: one to cut, and one to mend the drainage after it.
const FINE_ROUNDS: usize = 2;

/// `K dt` of the stream-power law (see [`incision`]) at a strength of 1, in each round of the first level.
const FIRST_RATE: f32 = 0.7;
/// The same for a finer level, shared among its rounds so that each level cuts about as much.
const FINER_RATE: f32 = 0.55;
/// On a finer level, a stream that drains more samples than this already has its valley.
const LARGEST_NEW_STREAM: f32 = 120.0;
/// The share of the way back to the drawn shape that the first level rises in each round. It is the
/// law's `U`, without which so many rounds would wear the land flat.
const FIRST_UPLIFT: f32 = 0.3;

/// What holds on every level.
struct Setting {
    keys: Erosion,
    genome: Genome,
    datum: Datum,
    lakes: LakeProtection,
}

/// `passing` is shown each level before the last.
pub(in crate::terrain) fn erode(
    plan: &Plan,
    keys: &Erosion,
    cancel: &Cancel,
    passing: &mut (dyn FnMut(&Drawing) + Send),
) -> Result<Drawing, Cancelled> {
    let drawn = |cells| plan.stack.draw(plan.lattice.with_cells(cells), cancel);
    let (first, survey) = rayon::join(|| drawn(COARSEST), || drawn(2 * COARSEST));
    let first = first?;
    let survey = survey?;
    let mut setting = Setting::new(&survey, plan, keys);
    let mut level = Level::new(first, 0, &setting);
    let worn = setting.erode_level(level.clone(), None, cancel)?.1.height;
    setting.lakes =
        LakeProtection::choose(&survey, &worn.resampled(survey.lattice.shape), setting.datum, keys);

    // A world between two levels takes the place of the nearer one.
    let is_last = |number: usize| 10 * plan.lattice.cells() <= 14 * (COARSEST << number);
    let mut survey = Some(survey);
    let mut coarser = None;
    while !is_last(level.number) {
        let number = level.number + 1;
        let lattice = if is_last(number) {
            plan.lattice
        } else {
            plan.lattice.with_cells(COARSEST << number)
        };
        let at_hand = survey.take().filter(|drawing| drawing.lattice == lattice);
        // Much of erosion runs on one thread, so the next level is drawn meanwhile.
        let (eroded, next) = rayon::join(
            || setting.erode_level(level, coarser, cancel).inspect(|(_, eroded)| passing(eroded)),
            || {
                at_hand
                    .map_or_else(|| plan.stack.draw(lattice, cancel), Ok)
                    .map(|drawing| Level::new(drawing, number, &setting))
            },
        );
        coarser = Some(eroded?);
        level = next?;
    }
    let mut drawing = setting.erode_level(level, coarser, cancel)?.1;
    let shape = plan.lattice.shape;
    if drawing.height.shape() != shape {
        drawing.height = drawing.height.resampled(shape);
        drawing.volcanic = drawing.volcanic.map(|field| field.resampled(shape));
    }
    drawing.lattice = plan.lattice;
    Ok(drawing)
}

/// A level's heights as they were drawn, and its drawing once eroded.
type Eroded = (Grid<f32>, Drawing);

impl Setting {
    fn new(survey: &Drawing, plan: &Plan, keys: &Erosion) -> Self {
        Self {
            keys: keys.clone(),
            genome: plan.stack.genome.derive("erosion"),
            datum: Datum::new(&survey.height, plan.sea_level, keys.inlets),
            lakes: LakeProtection::default(),
        }
    }

    fn erode_level(
        &self,
        level: Level,
        coarser: Option<Eroded>,
        cancel: &Cancel,
    ) -> Result<Eroded, Cancelled> {
        let mut height = level.start(coarser, self);
        let (number, mut drawing, tops) = level.into_parts();
        let lattice = drawing.lattice;
        let genome = self.genome.at(number as u64);
        let protection = self.lakes.resampled(lattice.shape);
        let rounds = ROUNDS.get(number).copied().unwrap_or(FINE_ROUNDS);
        let strength = self.keys.strength;
        let (rate, largest, uplift) = match number {
            0 => (FIRST_RATE * strength, f32::INFINITY, FIRST_UPLIFT),
            _ => (FINER_RATE * strength / rounds as f32, LARGEST_NEW_STREAM, 0.0),
        };
        for round in 1..=rounds {
            cancel.check()?;
            let routes = routing::route(&height, self.datum.base_level, genome.derive("route"));
            // These come before the last round, which then mends the drainage and smooths the scree.
            if round + 1 == rounds {
                floodplain::widen(&mut height, &routes, &protection, self, lattice);
            }
            if number > 0 && (round + 1 == rounds || round + 3 == rounds) {
                summits::restore(&mut height, &tops, self.datum, lattice);
            }
            let cutting = Cutting { rate, largest, uplift, slides: round < rounds };
            incision::cut(
                &mut height,
                &drawing.height,
                &routes,
                &protection,
                &cutting,
                self,
                lattice,
            );
        }
        Ok((std::mem::replace(&mut drawing.height, height), drawing))
    }
}
