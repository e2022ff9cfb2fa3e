//! Gives each signal of `spec/model/signal.rs` its values, from the result of its stage.

use std::sync::Arc;

use super::biomes::BiomeMap;
use super::climate::ClimateMap;
use super::fields::{Field, Quantity, Samples};
use super::relief::Relief;
use super::water::Drainage;
use crate::base::content::Keyed;
use crate::spec::{Signal, Stage};

/// A signal's name, and the function that gives its values.
type Source<T> = (&'static str, fn(&Arc<T>) -> Samples);

/// The result of a stage that signals come from.
pub(crate) trait SignalSource: Sized + 'static {
    const STAGE: Stage;
    const SOURCES: &[Source<Self>];
}

impl SignalSource for Relief {
    const STAGE: Stage = Stage::Relief;
    const SOURCES: &[Source<Self>] = &[
        ("height", |relief| Samples::view(relief, |relief| &relief.height, f32::from)),
        ("altitude", altitude),
        ("slope", |relief| Samples::view(relief, |relief| &relief.slope, f32::from)),
        ("elev_pct", |relief| Samples::view(relief, |relief| &relief.elev_pct, f32::from)),
        ("volcanic", volcanic),
    ];
}

impl SignalSource for Drainage {
    const STAGE: Stage = Stage::Water;
    const SOURCES: &[Source<Self>] = &[("catchment", catchment)];
}

impl SignalSource for ClimateMap {
    const STAGE: Stage = Stage::Climate;
    const SOURCES: &[Source<Self>] = &[
        ("water_dist", |climate| Samples::view(climate, |climate| &climate.water_dist, f32::from)),
        ("temperature", temperature),
        ("growth", |climate| Samples::view(climate, |climate| &climate.growth, f32::from)),
    ];
}

impl SignalSource for BiomeMap {
    const STAGE: Stage = Stage::Biomes;
    const SOURCES: &[Source<Self>] =
        &[("cost", |biomes| Samples::view(biomes, |biomes| &biomes.cost, f32::from))];
}

/// The signals that come from one stage's result.
pub(crate) fn signals_of<T: SignalSource>(result: &Keyed<T>) -> Vec<Keyed<Field>> {
    let mut fields = Vec::new();
    for &(name, samples) in T::SOURCES {
        let signal = Signal::named(name).expect("each source has a row in the table of signals");
        assert_eq!(signal.stage, T::STAGE, "the stage of `{name}`");
        let field = Field::new(name, Quantity::Signal(signal), samples(Keyed::shared(result)));
        fields.push(Keyed::new(Keyed::key_of(result).and(name), field));
    }
    fields
}

fn altitude(relief: &Arc<Relief>) -> Samples {
    let sea_level = relief.sea_level;
    Samples::view(relief, |relief| &relief.height, move |height| height - sea_level)
}

fn volcanic(relief: &Arc<Relief>) -> Samples {
    let shape = relief.lattice.shape;
    match &relief.volcanic {
        Some(grid) => Samples::view(grid, |grid| grid, f32::from),
        None => Samples::by_row(shape, vec![0.0; shape.rows]),
    }
}

fn catchment(drainage: &Arc<Drainage>) -> Samples {
    let cell = drainage.lattice.cell;
    let square_metres = move |samples: u32| (f64::from(samples) * cell * cell) as f32;
    Samples::view(drainage, |drainage| &drainage.drained, square_metres)
}

fn temperature(climate: &Arc<ClimateMap>) -> Samples {
    Samples::by_row(climate.growth.shape(), climate.temperature.clone())
}
