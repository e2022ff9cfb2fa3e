//! One level of erosion: it starts from the level before, and cuts the streams of its own size.

use super::incision::{self, Cutting};
use super::lakes::LakeProtection;
use super::refinement::Refinement;
use super::routing::{self, Routes};
use super::setting::Setting;
use super::{hillsides, summits};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{greater, lerp, lesser, smoothstep};
use crate::terrain::layers::Drawing;
use crate::terrain::symmetry::{NARROW_SEAM, Sectors};

/// Rounds on the first levels, of which the first has the main valleys to settle. Each finer one has one.
const ROUNDS: [usize; 3] = [10, 4, 2];
/// Rounds that are enough to tell which hollows lie in valleys.
const TRIAL_ROUNDS: usize = 4;
/// The share of the way back to the drawn shape that the first level rises in each round. It is the
/// stream-power law's `U`, without which so many rounds would wear the land flat.
const FIRST_UPLIFT: f32 = 0.3;
/// On a finer level, a stream that drains more samples than this already has its valley.
const LARGEST_NEW_STREAM: f32 = 120.0;
/// In cells: how widely the ground rises again around what a stream has taken.
const REBOUND_REACH: f32 = 2.0;
/// Metres. What the layers draw at a smaller size than this would be worn away, so it is not drawn.
const FINE_CELL: f64 = 36.0;

/// Ground that is spared more than this turns streams aside. Less only weakens the result.
const HARD_GROUND: [f32; 2] = [0.6, 1.0];
/// A river that drains these shares of the map begins to cut a gorge through a kept layer, and cuts all of it.
const GORGE_SHARES: [f32; 2] = [0.025, 0.05];

/// A level before it is eroded: all that can be made without the level below.
#[derive(Clone)]
pub(super) struct Level {
    drawn: Drawing,
    number: usize,
    rounds: usize,
    /// The envelope of the drawn summits, on the coarse levels, which raise theirs back toward it.
    tops: Option<Grid<f32>>,
    refinement: Refinement,
}

pub(super) struct Eroded {
    pub drawn: Drawing,
    pub height: Grid<f32>,
    /// Those of the last round.
    pub routes: Routes,
    /// On its own lattice.
    pub lakes: LakeProtection,
}

impl Eroded {
    pub fn as_drawing(&self) -> Drawing {
        Drawing { height: self.height.clone(), ..self.drawn.clone() }
    }

    fn needs_drawing_on(&self, finer: Lattice, setting: &Setting) -> bool {
        finer.cell >= FINE_CELL || setting.spares_any_of(&self.drawn)
    }

    /// The drawing for a finer level, if that has no need of the layers' own detail.
    pub fn enlarged_drawing(&self, lattice: Lattice, setting: &Setting) -> Option<Drawing> {
        if self.needs_drawing_on(lattice, setting) {
            return None;
        }
        let height = self.drawn.height.resampled(lattice.shape);
        Some(Drawing { lattice, height, levelled: None, ..self.drawn.clone() })
    }
}

/// 1 along the rivers that are large enough to cut through a kept layer, and 0 away from them.
pub(super) fn gorges(routes: &Routes, lattice: Lattice) -> Grid<f32> {
    let [least, full] = GORGE_SHARES.map(|share| share * lattice.shape.len() as f32);
    let rivers = routes.network.samples.map(|samples| smoothstep(least, full, samples as f32));
    rivers.dilated(2).blurred(1.0)
}

impl Level {
    pub fn new(mut drawn: Drawing, number: usize, setting: &Setting) -> Self {
        setting.raise_hollows(&mut drawn.height);
        let lattice = drawn.lattice;
        let is_coarse = (1..ROUNDS.len()).contains(&number);
        Self {
            rounds: ROUNDS.get(number).copied().unwrap_or(1),
            tops: is_coarse.then(|| summits::envelope(&drawn.height, lattice, 1.0)),
            refinement: Refinement::new(lattice, number, setting),
            drawn,
            number,
        }
    }

    /// The same level, to be eroded only roughly.
    pub fn trial(&self) -> Self {
        Self { rounds: TRIAL_ROUNDS, ..self.clone() }
    }

    /// How far each sample turns streams aside. None if nothing does.
    fn hardness(&self, routes: Option<&Routes>, setting: &Setting) -> Option<Grid<f32>> {
        if !setting.spares_any_of(&self.drawn) {
            return None;
        }
        let lattice = self.drawn.lattice;
        let gorges =
            routes.map_or(Grid::filled(lattice.shape, 0.0), |routes| gorges(routes, lattice));
        let spared = setting.spared(&self.drawn, &setting.worked(&self.drawn), &gorges);
        Some(spared.map(|spared| smoothstep(HARD_GROUND[0], HARD_GROUND[1], spared)))
    }

    fn cutting<'a>(&self, falls: &'a Grid<f32>, setting: &Setting) -> Cutting<'a> {
        let character = setting.character;
        let strength = setting.keys.strength;
        if self.number == 0 {
            return Cutting {
                rate: character.trunk_cutting * strength,
                largest: f32::INFINITY,
                falls,
            };
        }
        let rate = character.branch_cutting * strength / self.rounds as f32;
        Cutting { rate, largest: LARGEST_NEW_STREAM, falls }
    }

    pub fn erode(
        self,
        coarser: Option<Eroded>,
        setting: &Setting,
        cancel: &Cancel,
    ) -> Result<Eroded, Cancelled> {
        let lattice = self.drawn.lattice;
        let drawn = &self.drawn.height;
        let mut height = match coarser {
            Some(mut coarser) => {
                // Each level starts from symmetric ground, so the valleys of two sectors meet at their seam.
                if let Some(sectors) =
                    Sectors::of(setting.plan.stack.symmetry, coarser.drawn.lattice)
                {
                    coarser.height = sectors.copied(&coarser.height, NARROW_SEAM);
                }
                let hard = self.hardness(None, setting);
                let has_detail = self.tops.is_some() || coarser.needs_drawing_on(lattice, setting);
                self.refinement.refined(
                    &coarser.drawn.height,
                    &coarser.height,
                    has_detail.then_some(drawn),
                    hard.as_ref(),
                )
            }
            None => drawn.clone(),
        };
        let mut falls = hillsides::mean_falls(&height);
        self.refinement.add_bumps(&mut height, &falls, setting.datum);

        let lakes = setting.lakes.resampled(lattice.shape);
        let genome = setting.genome.derive("route").at(self.number as u64);
        let route = |height: &Grid<f32>| routing::route(height, setting.datum.base_level, genome);
        let mut routes = route(&height);
        if let Some(tops) = &self.tops {
            summits::restore(&mut height, tops, setting.datum, lattice);
        }
        for round in 1..=self.rounds {
            cancel.check()?;
            if round > 1 {
                routes = route(&height);
                falls = hillsides::mean_falls(&height);
            }
            if self.number == 0 {
                height.update(|index, now| lerp(now, drawn[index], FIRST_UPLIFT));
            }
            lakes.hold(&mut height, drawn);
            let channels = incision::channels(&routes, lattice, setting.character);
            let cutting = self.cutting(&falls, setting);
            let cut = incision::cut(&height, &routes, &channels, &lakes, cutting, setting, lattice);
            let before = std::mem::replace(&mut height, cut);
            if self.number > 0 {
                rebound(&mut height, before, &channels, setting);
            }
            hillsides::settle(&mut height, &channels, self.rounds, setting, lattice);
            lakes.hold(&mut height, drawn);
            if let Some(hard) = self.hardness(Some(&routes), setting) {
                height.update(|index, now| lerp(now, drawn[index], hard[index]));
            }
        }
        Ok(Eroded { drawn: self.drawn, height, routes, lakes })
    }
}

/// Raises the ground between the channels by some of what they have taken, so that it keeps its height.
fn rebound(height: &mut Grid<f32>, mut before: Grid<f32>, channels: &Grid<f32>, setting: &Setting) {
    before.update(
        #[inline(always)]
        |index, before| greater(before - height[index], 0.0),
    );
    let taken = before.blurred(REBOUND_REACH);
    let share = setting.character.rebound;
    let foot = setting.datum.foot();
    height.update(
        #[inline(always)]
        |index, height| {
            // The shore stays where it is.
            let rise = lesser(share * taken[index], 0.5 * greater(height - foot, 0.0));
            height + rise * (1.0 - channels[index])
        },
    );
}
