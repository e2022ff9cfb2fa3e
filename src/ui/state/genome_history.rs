//! The genomes that have been tried, to step back and forth through.

use crate::base::genome::Genome;

#[derive(Default)]
pub(in crate::ui) struct GenomeHistory {
    earlier: Vec<Genome>,
    later: Vec<Genome>,
}

impl GenomeHistory {
    pub fn has_earlier(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn has_later(&self) -> bool {
        !self.later.is_empty()
    }

    /// Notes that `current` is left for a new genome.
    pub fn leave(&mut self, current: Genome) {
        self.later.clear();
        self.earlier.push(current);
    }

    pub fn back_from(&mut self, current: Genome) -> Option<Genome> {
        let earlier = self.earlier.pop()?;
        self.later.push(current);
        Some(earlier)
    }

    pub fn forward_from(&mut self, current: Genome) -> Option<Genome> {
        let later = self.later.pop()?;
        self.earlier.push(current);
        Some(later)
    }
}
