//! A rule for a material, whose bounds fade in and out and wiggle, so that its borders are soft.

use super::Found;
use super::batch::{Batch, between, by_lane};
use crate::base::content::Keyed;
use crate::base::math::smoothstep;
use crate::spec::{Biome, Earthwork, MaterialRule, Notation};
use crate::terrain::fields::{Field, Fields, Quantity};

/// All that the rules can read at the points of a batch.
pub(super) struct Setting<'a, const N: usize> {
    pub batch: &'a Batch<N>,
    pub found: &'a Found<N>,
    /// Degrees.
    pub slope: [f32; N],
    /// Moves each border, by a share of its feather.
    pub wiggle: [f32; N],
    /// The biomes of the four samples around each point, with their shares.
    pub biomes: [[(u8, f32); 4]; N],
}

pub(super) struct SoftRule {
    pub keys: MaterialRule,
    /// A position among the materials in use.
    pub material: usize,
    bounds: Vec<SoftBound>,
    /// Whether it applies on each biome. None for all of them.
    biomes: Option<Vec<bool>>,
}

/// One end of a range, which fades over `feather` to each side.
struct SoftBound {
    source: Source,
    end: f32,
    /// Negative for an upper end.
    feather: f32,
}

/// The surface knows some signals more finely than the grid does.
#[derive(Clone)]
enum Source {
    Height { above: f32 },
    Slope,
    Rock,
    Grid(Keyed<Field>),
}

/// How far to each side of `end` a rule with a `feather` of 1 fades.
fn widest_feather(field: &Field, end: f32) -> f32 {
    let notation = match field.quantity {
        Quantity::Signal(signal) => signal.notation,
        Quantity::Custom(custom) => custom.notation,
        Quantity::Trait(_) | Quantity::Mask => Notation::Share,
    };
    match notation {
        Notation::Degrees => 7.0,
        Notation::Celsius => 1.5,
        Notation::Share => 0.2,
        Notation::Metres => (0.4 * end.abs()).clamp(0.5, 30.0),
        Notation::Area | Notation::Whole => (0.3 * end.abs()).max(1.0),
    }
}

fn soft_bounds(rule: &MaterialRule, fields: &Fields, sea_level: f32) -> Vec<SoftBound> {
    let mut bounds = Vec::new();
    for (name, range) in &rule.when {
        let field = fields.named(name);
        let source = match name.as_str() {
            "height" => Source::Height { above: 0.0 },
            "altitude" => Source::Height { above: sea_level },
            "slope" => Source::Slope,
            "rock" => Source::Rock,
            _ => Source::Grid(field.clone()),
        };
        let (low, high) = range.inclusive();
        let (least, most) = field.number().limits;
        // An end that no value can pass would only fade the rule out.
        let ends = [(low, 1.0, f64::from(low) > least), (high, -1.0, f64::from(high) < most)];
        for (end, side, _) in ends.into_iter().filter(|&(_, _, binds)| binds) {
            let feather = side * rule.feather.max(1e-3) * widest_feather(field, end);
            bounds.push(SoftBound { source: source.clone(), end, feather });
        }
    }
    bounds
}

impl SoftRule {
    pub fn new(
        keys: &MaterialRule,
        material: usize,
        biomes: &[Biome],
        fields: &Fields,
        sea_level: f32,
    ) -> Self {
        let allowed =
            |names: &Vec<String>| biomes.iter().map(|biome| names.contains(&biome.id)).collect();
        Self {
            bounds: soft_bounds(keys, fields, sea_level),
            biomes: keys.biomes.as_ref().map(allowed),
            keys: keys.clone(),
            material,
        }
    }

    /// How far it holds at each point, from 0 to 1.
    #[inline(always)]
    pub fn fit<const N: usize>(&self, setting: &Setting<N>) -> [f32; N] {
        let found = setting.found;
        let mut fit = if self.keys.riverbed { found.riverbed } else { [1.0; N] };
        if let Some(earthwork) = self.keys.earthwork {
            let shares = if earthwork == Earthwork::Road { &found.road } else { &found.pad };
            fit = by_lane(|lane| fit[lane] * shares[lane]);
        }
        for bound in &self.bounds {
            let values = match &bound.source {
                Source::Height { above } => by_lane(|lane| found.height[lane] - above),
                Source::Slope => setting.slope,
                Source::Rock => found.rock,
                Source::Grid(field) => from_the_grid(field, setting.batch),
            };
            for lane in 0..N {
                let past = (values[lane] - bound.end) / bound.feather;
                fit[lane] *= smoothstep(-1.0, 1.0, past + setting.wiggle[lane]);
            }
        }
        if let Some(allowed) = &self.biomes {
            for (fit, around) in fit.iter_mut().zip(&setting.biomes) {
                let wanted = around.iter().filter(|(biome, _)| allowed[usize::from(*biome)]);
                *fit *= wanted.map(|(_, share)| share).sum::<f32>();
            }
        }
        fit
    }
}

#[inline(always)]
fn from_the_grid<const N: usize>(field: &Field, batch: &Batch<N>) -> [f32; N] {
    let mut values = [0.0; N];
    let shape = field.shape();
    batch.for_each_cell(|cell, lanes| {
        let around = [(0, 0), (1, 0), (0, 1), (1, 1)]
            .map(|(east, south)| field.at(shape.clamped(cell.column + east, cell.row + south)))
            // A walk that cannot be made is infinite, and would give no number when it is blended.
            .map(|value| value.clamp(-1e30, 1e30));
        for &lane in lanes {
            values[lane] = between(around, batch.cells[lane]);
        }
    });
    values
}
