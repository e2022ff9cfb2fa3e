//! The project's own hash and random numbers.
//!
//! Nothing is drawn in sequence: every number is a function of a genome and a name or an index, so
//! adding or reordering things never shifts what the others get.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The seed of a world, or of one named part of it. Written as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Genome(u64);

/// 2⁶⁴ divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The SplitMix64 finaliser: each input bit flips about half of the output bits.
fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// A uniform number in `0..1` from 32-bit steps alone, which vectorise.
#[inline(always)]
pub(crate) fn quick_unit(index: u32, seed: u32) -> f32 {
    let mut bits = index.wrapping_mul(0x9e37_79b1) ^ seed;
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    (bits >> 8) as i32 as f32 / (1 << 24) as f32
}

impl Genome {
    /// The genome that a name stands for.
    pub fn from_name(name: &str) -> Self {
        Self(0).derive(name)
    }

    /// An independent stream for the part called `name`.
    pub fn derive(self, name: &str) -> Self {
        name.bytes().fold(self.at(name.len() as u64), |genome, byte| genome.at(u64::from(byte)))
    }

    /// An independent stream for the part numbered `index`.
    pub fn at(self, index: u64) -> Self {
        Self(scramble(self.0 ^ scramble(index.wrapping_add(1).wrapping_mul(GOLDEN))))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    /// This stream's uniform number in `0..1`.
    pub fn unit(self) -> f64 {
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// This stream's uniform number in `low..high`.
    pub fn between(self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.unit()
    }

    /// This stream's uniform choice among `count` things.
    pub fn pick(self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }
}

/// Text that is not 1 to 16 hex digits.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a genome, which is 1 to 16 hex digits (0-9, a-f)")]
pub(crate) struct InvalidGenome(String);

impl FromStr for Genome {
    type Err = InvalidGenome;

    fn from_str(text: &str) -> Result<Self, InvalidGenome> {
        let well_formed = text.len() <= 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let bits = u64::from_str_radix(text, 16).ok().filter(|_| well_formed);
        bits.map(Self).ok_or_else(|| InvalidGenome(text.to_owned()))
    }
}

impl fmt::Display for Genome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

impl TryFrom<String> for Genome {
    type Error = InvalidGenome;

    fn try_from(text: String) -> Result<Self, InvalidGenome> {
        text.parse()
    }
}

impl From<Genome> for String {
    fn from(genome: Genome) -> Self {
        genome.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_and_upper_case_genomes_are_the_same_genome() {
        assert_eq!("9E11".parse::<Genome>().unwrap().to_string(), "0000000000009e11");
        for bad in ["", "+1", "xyz", "00000000000000001"] {
            assert!(bad.parse::<Genome>().is_err(), "{bad}");
        }
    }

    #[test]
    fn names_do_not_run_together() {
        let genome = Genome::from_name("world");
        assert_ne!(genome.derive("ab").derive("c"), genome.derive("a").derive("bc"));
    }

    #[test]
    fn neighbouring_genomes_give_uniform_numbers() {
        let mut tenths = [0_u32; 10];
        for bits in 0..20_000 {
            tenths[Genome(bits).derive("presence").pick(10)] += 1;
        }
        assert!(tenths.iter().all(|count| count.abs_diff(2000) < 170), "{tenths:?}");
    }
}
