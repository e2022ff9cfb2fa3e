//! An opaque colour in one integer, so that a loop over many mixes them in vectors.

use crate::base::color::Color;
use crate::base::math::{ROUNDER, greater, lesser};

#[derive(Clone, Copy, Default)]
pub(super) struct Pixel(u32);

impl From<Color> for Pixel {
    #[inline(always)]
    fn from(Color([red, green, blue]): Color) -> Self {
        Self(u32::from_le_bytes([red, green, blue, 0]))
    }
}

/// A share of 0 to 1 as a whole number of `steps`.
#[inline(always)]
fn in_steps(share: f32, steps: f32) -> u32 {
    (lesser(1.0, greater(0.0, share)) * steps + ROUNDER).to_bits() & 0xffff
}

impl Pixel {
    /// This colour moved `share` of the way to `other`.
    #[inline(always)]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let theirs = in_steps(share, 256.0);
        let blend = |channels: u32| {
            let sum = (self.0 & channels)
                .wrapping_mul(256_u32.wrapping_sub(theirs))
                .wrapping_add((other.0 & channels).wrapping_mul(theirs));
            sum.wrapping_add(0x80_8080 & channels) >> 8 & channels
        };
        Self(blend(0xff_00ff) | blend(0x00_ff00))
    }

    #[inline(always)]
    pub fn rgba(self) -> [u8; 4] {
        (self.0 | 0xff00_0000).to_le_bytes()
    }
}

/// A ramp's colours at even steps, to be looked up.
pub(super) struct Swatches([Pixel; 1024]);

impl Swatches {
    pub fn of(color: impl Fn(f32) -> Color) -> Self {
        Self(std::array::from_fn(|step| color(step as f32 / 1023.0).into()))
    }

    #[inline(always)]
    pub fn at(&self, position: f32) -> Pixel {
        self.0[in_steps(position, 1023.0) as usize % 1024]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_colours_mix_as_plain_ones_do() {
        let (from, to) = (Color([255, 0, 77]), Color([3, 255, 200]));
        for share in [0.0, 0.25, 0.5, 1.0] {
            assert_eq!(
                Pixel::from(from).mix(to.into(), share).rgba(),
                Pixel::from(from.mix(to, share)).rgba()
            );
        }
    }
}
