//! What a numeric key accepts, and how a slider presents it.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    /// Values outside these are errors.
    pub limits: (f64, f64),
    /// The span that a slider covers.
    pub usual: (f64, f64),
    pub unit: &'static str,
    pub whole: bool,
}

impl Number {
    pub const SHARE: Self = Self::new(0.0, 1.0);
    pub const HEIGHT: Self = Self::new(-1e6, 1e6).usually(-500.0, 2000.0).unit("m");
    pub const RISE: Self = Self::new(0.0, 1e6).usually(0.0, 1500.0).unit("m");
    pub const DISTANCE: Self = Self::new(0.0, 1e9).usually(0.0, 5000.0).unit("m");
    pub const LENGTH: Self = Self::new(0.001, 1e9).usually(10.0, 10_000.0).unit("m");
    pub const POSITION: Self = Self::new(-1e9, 1e9).usually(0.0, 12_000.0).unit("m");
    pub const AREA: Self = Self::new(0.0, 1e18).usually(1e3, 1e7).unit("m²");
    pub const SLOPE: Self = Self::new(0.0, 90.0).usually(0.0, 60.0).unit("°");
    pub const YAW: Self = Self::new(-360.0, 360.0).usually(0.0, 360.0).unit("°");
    pub const ANY: Self = Self::new(-1e18, 1e18).usually(0.0, 1.0);

    pub const fn new(least: f64, most: f64) -> Self {
        Self { limits: (least, most), usual: (least, most), unit: "", whole: false }
    }

    pub const fn count(least: usize, most: usize) -> Self {
        Self { whole: true, ..Self::new(least as f64, most as f64) }
    }

    pub const fn usually(self, from: f64, to: f64) -> Self {
        Self { usual: (from, to), ..self }
    }

    pub const fn unit(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// The number that `text` spells, or what is wrong with it and how to fix it.
    pub fn parse(self, text: &str) -> Result<f64, (String, String)> {
        let digits = text.trim().replace('_', "");
        let digits = digits.strip_suffix(self.unit).unwrap_or(&digits).trim_end();
        let (digits, divisor) = match digits.strip_suffix('%') {
            Some(percent) if self.limits == Self::SHARE.limits => (percent.trim_end(), 100.0),
            _ => (digits, 1.0),
        };
        let value = match digits.parse::<f64>() {
            Ok(value) if value.is_finite() => value / divisor,
            _ if digits.contains(',') && digits.replace(',', "").parse::<f64>().is_ok() => {
                let hint = "use a point for decimals, and nothing between thousands";
                return Err((format!("`{text}` has a comma in it"), hint.to_owned()));
            }
            _ => return Err((format!("`{text}` is not a number"), format!("write {self}"))),
        };
        if self.whole && value.fract() != 0.0 {
            return Err((format!("{text} is not a whole number"), format!("write {self}")));
        }
        if !(self.limits.0..=self.limits.1).contains(&value) {
            return Err((format!("{text} is out of range"), self.hint_on_its_range()));
        }
        Ok(value)
    }

    /// Its words leave out ends that are far off, and one of those may be what was passed.
    fn hint_on_its_range(&self) -> String {
        let (least, most) = self.limits;
        let words = self.to_string();
        let plain = words.split(" from ").next().unwrap_or_default();
        format!("write {plain} from {least} to {most}")
    }
}

impl fmt::Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (least, most) = self.limits;
        formatter.write_str(if self.whole { "a whole number" } else { "a number" })?;
        if !self.unit.is_empty() {
            write!(
                formatter,
                " in {}",
                self.unit.replace("°C", "degrees Celsius").replace('°', "degrees")
            )?;
        }
        match (self.whole || most < 1e6, least > -1e6) {
            (true, _) => write!(formatter, " from {least} to {most}"),
            (false, true) => write!(formatter, " from {least} up"),
            (false, false) => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn everyday_spellings_are_read_and_ambiguous_ones_are_not() {
        assert_eq!(Number::SHARE.parse("50%"), Ok(0.5));
        assert_eq!(Number::LENGTH.parse("12_000 m"), Ok(12_000.0));
        assert!(Number::LENGTH.parse("1,500").unwrap_err().0.contains("comma"));
        for bad in ["NaN", ".inf", "inf", "50%", "-1", "2 km"] {
            assert!(Number::LENGTH.parse(bad).is_err(), "{bad}");
        }
        assert!(Number::count(0, 9).parse("1.5").is_err());
    }
}
