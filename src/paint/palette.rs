//! The colours of maps, other than the biomes' own.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::color::Color;

pub(crate) static PALETTE: LazyLock<Palette> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../themes/atlas.yml"))
        .expect("the built-in palette is valid")
});

#[derive(Debug, Deserialize)]
pub(crate) struct Palette {
    pub land: Ramp,
    pub sea: Ramp,
    pub signal: Ramp,
    pub allowed: Ramp,
    pub categories: Vec<Color>,
    pub plain: Color,
    pub lake: Color,
    pub river: Color,
    pub contour: Color,
    pub shadow: Color,
    pub sunlight: Color,
    pub rock: Color,
    pub sky: Color,
    pub haze: Color,
}

/// Colours at rising positions from 0 to 1.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Ramp(Vec<(f32, Color)>);

impl Ramp {
    pub fn grey() -> Self {
        Self(vec![(0.0, Color::BLACK), (1.0, Color::WHITE)])
    }

    pub fn at(&self, position: f32) -> Color {
        let next = self.0.partition_point(|stop| stop.0 < position).clamp(1, self.0.len() - 1);
        let ((from, low), (to, high)) = (self.0[next - 1], self.0[next]);
        low.mix(high, ((position - from) / (to - from)).clamp(0.0, 1.0))
    }
}
