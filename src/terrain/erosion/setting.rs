//! What holds on every level of erosion: its keys, its lakes, and the ground that it must spare.

use super::datum::Datum;
use super::lakes::LakeProtection;
use super::landscape::Character;
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::spec::{Erosion, SeaExtent};
use crate::terrain::layers::Drawing;
use crate::terrain::plan::Plan;
use crate::terrain::sea::Sea;

/// Below this strength erosion fades out altogether, so that it begins from the drawn shape.
const FULL_STRENGTH: f32 = 0.25;
/// How far above the sea a hollow that is closed to it is laid while rivers are cut, as a share of the relief.
const HOLLOW_FLOOR: f32 = 0.002;
/// A hollow within this many cells of the survey from a kept layer is taken to be dammed by it.
const DAMMED_CELLS: usize = 6;

pub(super) struct Setting<'a> {
    pub keys: &'a Erosion,
    pub character: &'static Character,
    pub genome: Genome,
    pub datum: Datum,
    pub lakes: LakeProtection,
    pub plan: &'a Plan,
    /// The heights as they are drawn, on a coarse lattice.
    surveyed: Grid<f32>,
    /// Where the survey is below the sea's level and closed to the sea, and one cell around that.
    closed: Option<Grid<f32>>,
    /// How far the survey was raised there, so that rivers do not end in it.
    raised: Option<Grid<f32>>,
}

impl<'a> Setting<'a> {
    pub fn new(survey: &Drawing, plan: &'a Plan, keys: &'a Erosion) -> Self {
        let sea = Sea::new(&survey.height, plan.sea_level, plan.sea);
        let closed = sea.closed().map(|closed| closed.map(f32::from).dilated(1));
        let datum = Datum::new(&sea.without_closed_hollows(&survey.height), sea.level, keys.inlets);
        let mut setting = Self {
            keys,
            character: Character::of(keys.landscape),
            genome: plan.stack.genome.derive("erosion"),
            lakes: LakeProtection::default(),
            raised: None,
            surveyed: survey.height.clone(),
            datum,
            plan,
            closed,
        };
        if setting.closed.is_some() {
            let mut raised = survey.height.clone();
            setting.raise_hollows(&mut raised);
            raised.update(|index, height| height - survey.height[index]);
            setting.raised = Some(raised);
        }
        setting
    }

    /// The rise for each metre across at which loose ground slides.
    pub fn talus(&self) -> f32 {
        libm::tanf(self.keys.talus.to_radians())
    }

    /// `worn` is the ground as erosion leaves it when no lake is kept.
    pub fn keep_lakes(&mut self, survey: &Drawing, worn: &Grid<f32>) {
        let mut survey = survey.clone();
        self.raise_hollows(&mut survey.height);
        let mut worn = worn.resampled(survey.lattice.shape);
        // A kept layer that dams a valley has not drawn a lake, so the water finds its way round.
        if let Some(kept) = &survey.kept {
            let beside_kept = kept.dilated(DAMMED_CELLS);
            worn.update(|index, height| if beside_kept[index] > 0.5 { f32::MIN } else { height });
        }
        let keys = Erosion { lakes: self.keys.lakes * self.character.lakes, ..self.keys.clone() };
        self.lakes = LakeProtection::choose(&survey, &worn, self.datum, &keys);
    }

    fn hollow_floor(&self) -> f32 {
        self.datum.sea_level + HOLLOW_FLOOR * self.datum.relief
    }

    /// Raises the hollows that are closed to the sea to just above its level.
    pub fn raise_hollows(&self, height: &mut Grid<f32>) {
        let Some(closed) = &self.closed else { return };
        let closed = closed.nearest_resampled(height.shape());
        let floor = self.hollow_floor();
        height.update(|index, height| if closed[index] > 0.0 { height.max(floor) } else { height });
    }

    /// Gives those that stayed lakes their depth again.
    pub fn deepen_hollows(&self, height: &mut Grid<f32>) {
        let Some(raised) = &self.raised else { return };
        let raised = raised.resampled(height.shape());
        let lakes = self.lakes.resampled(height.shape());
        height.update(
            |index, height| {
                if lakes.is_lake(index) { height - raised[index].max(0.0) } else { height }
            },
        );
    }

    /// Silts up what erosion has cut below the sea's level and then closed off from the sea.
    pub fn fill_pits_under_the_sea(&self, height: &mut Grid<f32>, map: Lattice, drawing: &Drawing) {
        if self.plan.sea == SeaExtent::None {
            return;
        }
        let sea = Sea::new(height, self.plan.sea_level, SeaExtent::Open);
        let Some(closed) = sea.closed() else { return };
        let lakes = self.lakes.resampled(map.shape);
        let was_under_the_sea = self.surveyed.resampled(map.shape);
        let keeps_drawn_pits = self.plan.sea == SeaExtent::All || !self.works_everywhere();
        let floor = self.hollow_floor();
        let worked = (!self.works_everywhere()).then(|| self.worked(drawing));
        height.update(|index, height| {
            let is_left_out = worked.as_ref().is_some_and(|worked| worked[index] <= 0.0);
            let is_drawn = was_under_the_sea[index] <= sea.level;
            let stays = !closed[index] || is_drawn && keeps_drawn_pits || lakes.is_lake(index);
            if stays || is_left_out { height } else { floor }
        });
    }

    fn works_everywhere(&self) -> bool {
        self.keys.mask.is_none() && self.keys.strength >= FULL_STRENGTH
    }

    pub fn spares_any_of(&self, drawing: &Drawing) -> bool {
        drawing.kept.is_some() || !self.works_everywhere()
    }

    /// How far erosion works on each sample at all, from 0 to 1.
    pub fn worked(&self, drawing: &Drawing) -> Grid<f32> {
        let faded = smoothstep(0.0, FULL_STRENGTH, self.keys.strength);
        match self.plan.erosion_weights(drawing) {
            Some(weights) => weights.map(|weight| weight * faded),
            None => Grid::filled(drawing.lattice.shape, faded),
        }
    }

    /// How far it leaves each sample as it was drawn, from 0 to 1. Kept layers give way to `gorges`.
    pub fn spared(&self, drawing: &Drawing, worked: &Grid<f32>, gorges: &Grid<f32>) -> Grid<f32> {
        Grid::from_index(drawing.lattice.shape, |index| {
            let kept = drawing.kept.as_ref().map_or(0.0, |kept| kept[index]);
            let kept = kept * (1.0 - gorges[index]).clamp(0.0, 1.0);
            1.0 - (1.0 - kept) * worked[index]
        })
    }
}
