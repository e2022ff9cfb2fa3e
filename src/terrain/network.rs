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
        const DONE: u8 = u8::MAX;
        let shape = receivers.shape();
        let mut waiting = vec![0_u8; shape.len()];
        for (sample, &receiver) in receivers.values().iter().enumerate() {
            waiting[receiver as usize] += u8::from(receiver as usize != sample);
        }
        let mut order = Vec::with_capacity(shape.len());
        let mut samples = Grid::filled(shape, 1);
        for start in 0..shape.len() {
            // Walks downstream for as long as each sample has heard from all that drain into it.
            let mut sample = start;
            while waiting[sample] == 0 {
                waiting[sample] = DONE;
                order.push(sample as u32);
                let receiver = receivers[sample] as usize;
                if receiver != sample {
                    samples[receiver] += samples[sample];
                    waiting[receiver] -= 1;
                    sample = receiver;
                }
            }
        }
        Self { order, samples }
    }
}
