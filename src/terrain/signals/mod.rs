//! Gives each signal of `spec/model/signal.rs` its values, from the result of its stage.

use std::sync::Arc;

use super::biomes::BiomeMap;
use super::climate::ClimateMap;
use super::fields::{Field, Quantity, Samples};
use super::relief::Relief;
use super::water::Drainage;
use super::weather::Weather;
use crate::base::content::Keyed;
use crate::base::grid::{Grid, Shape};
use crate::spec::{Edition, Signal, Stage};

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
        ("volcanic", |relief| or_zero(relief.volcanic.as_ref(), relief.lattice.shape)),
        ("curvature", |relief| or_zero(relief.curvature.as_ref(), relief.lattice.shape)),
        ("sediment", |relief| or_zero(relief.sediment.as_ref(), relief.lattice.shape)),
        ("rock", |relief| or_zero(relief.rock.as_ref(), relief.lattice.shape)),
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
        ("warmth", |climate| of_weather(climate, |weather| &weather.warmth)),
        ("rain", |climate| of_weather(climate, |weather| &weather.rain)),
        ("sun", |climate| of_weather(climate, |weather| &weather.sun)),
    ];
}

impl SignalSource for BiomeMap {
    const STAGE: Stage = Stage::Biomes;
    const SOURCES: &[Source<Self>] =
        &[("cost", |biomes| Samples::view(biomes, |biomes| &biomes.cost, f32::from))];
}

/// The signals that come from one stage's result.
pub(crate) fn signals_of<T: SignalSource>(
    result: &Keyed<T>,
    edition: Edition,
) -> Vec<Keyed<Field>> {
    let mut fields = Vec::new();
    for &(name, samples) in T::SOURCES {
        let signal = Signal::named(name).expect("each source has a row in the table of signals");
        assert_eq!(signal.stage, T::STAGE, "the stage of `{name}`");
        if signal.since > edition {
            continue;
        }
        let field = Field::new(name, Quantity::Signal(signal), samples(Keyed::shared(result)));
        fields.push(Keyed::new(Keyed::key_of(result).and(name), field));
    }
    fields
}

fn altitude(relief: &Arc<Relief>) -> Samples {
    let sea_level = relief.sea_level;
    Samples::view(relief, |relief| &relief.height, move |height| height - sea_level)
}

fn or_zero(grid: Option<&Arc<Grid<f32>>>, shape: Shape) -> Samples {
    match grid {
        Some(grid) => Samples::view(grid, |grid| grid, f32::from),
        None => Samples::by_row(shape, vec![0.0; shape.rows]),
    }
}

fn of_weather(climate: &ClimateMap, grid: fn(&Weather) -> &Arc<Grid<f32>>) -> Samples {
    or_zero(climate.weather.as_ref().map(grid), climate.growth.shape())
}

fn catchment(drainage: &Arc<Drainage>) -> Samples {
    let cell = drainage.lattice.cell;
    let square_metres = move |samples: u32| (f64::from(samples) * cell * cell) as f32;
    Samples::view(drainage, |drainage| &drainage.drained, square_metres)
}

fn temperature(climate: &Arc<ClimateMap>) -> Samples {
    Samples::by_row(climate.growth.shape(), climate.temperature.clone())
}
