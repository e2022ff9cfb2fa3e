//! A drainage tree: who drains to whom, in what order, and how much.

use crate::base::grid::Grid;

pub(super) struct Network {
    /// Each sample before the one that it drains to.
    pub order: Vec<u32>,
    /// How many samples drain through each, itself included.
    pub samples: Grid<u32>,
}

impl Network {
    /// `receivers` gives the sample that each drains to; an outlet names itself.
    pub fn new(receivers: &Grid<u32>) -> Self {
        // Few enough samples to stay in the cache, and enough that many streams are followed side by side.
        const BATCH: usize = 2048;
        let shape = receivers.shape();
        let receivers = receivers.values();
        // Each sample waits for those that drain into it, and for its own batch.
        let mut waiting = vec![1_u8; shape.len()];
        for (sample, &receiver) in receivers.iter().enumerate() {
            waiting[receiver as usize] += u8::from(receiver as usize != sample);
        }
        let mut order = vec![0; shape.len() + 1];
        let mut samples = vec![1; shape.len()];
        let mut done = 0;
        let mut ready = 0;
        // Written always and kept only if it is due, since a branch here could not be predicted.
        let mut offer = |order: &mut [u32], ready: &mut usize, sample: usize| {
            waiting[sample] = waiting[sample].wrapping_sub(1);
            order[*ready] = sample as u32;
            *ready += usize::from(waiting[sample] == 0);
        };
        for first in (0..shape.len()).step_by(BATCH) {
            for sample in first..shape.len().min(first + BATCH) {
                offer(&mut order, &mut ready, sample);
            }
            while done < ready {
                let sample = order[done] as usize;
                let receiver = receivers[sample] as usize;
                samples[receiver] += if receiver == sample { 0 } else { samples[sample] };
                offer(&mut order, &mut ready, receiver);
                done += 1;
            }
        }
        order.truncate(ready);
        Self { order, samples: Grid::from_values(shape, samples) }
    }
}
