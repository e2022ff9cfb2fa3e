//! What each of several starts has: its walk to the nearest of something, and its territory.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::walk::Walk;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::grid::Grid;
use crate::base::shapes::MapShape;
use crate::base::walks::{came_from, walks_until};

/// The land that is nearest to each start by walking.
pub(crate) struct Territories {
    /// One more than the position of a sample's start, or 0 where no walk leads.
    pub owners: Grid<u32>,
    pub square_metres: Vec<f64>,
}

impl Walk<'_> {
    /// For each start, the metres to the nearest of `to` other than itself. They are infinite if there is no way.
    pub fn metres_to(&self, to: &str, cancel: &Cancel) -> Result<Vec<f64>, Cancelled> {
        let map = self.relief.lattice;
        let open = self.open();
        let goals = self.landmarks.shapes(to).unwrap_or_default();
        let mut ends = self.starts_by_shape(to, &open);
        for (samples, goal) in
            ends.iter_mut().zip(&goals).filter(|(_, goal)| goal.footprint().is_some())
        {
            // The ground nearest to a crag will do to set out from, and not to have arrived.
            *samples = goal.samples(map);
        }
        let mut goals_at: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        let mut is_an_end = Grid::filled(map.shape, false);
        for (goal, samples) in ends.iter().enumerate() {
            for &sample in samples {
                is_an_end[sample] = true;
                goals_at.entry(sample).or_default().push(goal);
            }
        }
        let shapes = self.landmarks.shapes(&self.keys.from).unwrap_or_default();
        let walk = |(starts, own): (Vec<usize>, &MapShape)| {
            cancel.check()?;
            let is_another = |&goal: &usize| {
                goals.get(goal).is_none_or(|goal| goal.footprint() != own.footprint())
            };
            let mut end = None;
            let has_arrived = |sample: usize, _: &Grid<f32>| {
                end = Some(sample)
                    .filter(|sample| is_an_end[*sample] && goals_at[sample].iter().any(is_another));
                end.is_some()
            };
            let cells = walks_until(&open, &starts, has_arrived);
            Ok(end.map_or(f64::INFINITY, |end| f64::from(cells[end]) * map.cell))
        };
        self.starts_by_shape(&self.keys.from, &open)
            .into_par_iter()
            .zip(&shapes)
            .map(walk)
            .collect()
    }

    pub fn territories(&self) -> Territories {
        let map = self.relief.lattice;
        let open = self.open();
        let starts = self.starts_by_shape(&self.keys.from, &open);
        let mut owners = Grid::filled(map.shape, 0);
        for (owner, samples) in (1..).zip(&starts) {
            for &sample in samples {
                owners[sample] = owner;
            }
        }
        walks_until(&open, &starts.concat(), |sample, walked| {
            if let Some(before) = came_from(&open, walked, sample) {
                owners[sample] = owners[before];
            }
            false
        });
        let mut square_metres = vec![0.0; starts.len()];
        for &owner in owners.values().iter().filter(|&&owner| owner > 0) {
            square_metres[owner as usize - 1] += map.cell * map.cell;
        }
        Territories { owners, square_metres }
    }
}
