//! sRGB colours as designers write them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::math::lerp;

/// An opaque sRGB colour, written `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Self = Self([255; 3]);
    pub const BLACK: Self = Self([0; 3]);

    /// From `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// This colour moved `share` of the way to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|channel| {
            (lerp(self.0[channel].into(), other.0[channel].into(), share) + 0.5) as u8
        }))
    }
}

impl FromStr for Color {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.strip_prefix('#').unwrap_or(text);
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
        match (digits.len(), value) {
            (6, Some(rgb)) => Ok(Self::hex(rgb)),
            (3, Some(rgb)) => Ok(Self([8, 4, 0].map(|shift| (rgb >> shift & 15) as u8 * 17))),
            _ => Err(format!("`{text}` is not a colour")),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Color {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_and_short_forms_parse() {
        assert_eq!("#B5651d".parse(), Ok(Color([181, 101, 29])));
        assert_eq!("f80".parse(), Ok(Color([255, 136, 0])));
        assert!("#12345".parse::<Color>().is_err());
    }
}
