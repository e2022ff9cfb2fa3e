//! What a dull world lacks, and which key of its own file would give it that.

use crate::spec::{Layer, Region};
use crate::terrain::layer_rise;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    Land,
    Relief,
    Detail,
    /// It has detail, but as static.
    Shapes,
    Peaks,
    Valleys,
    Biomes,
    Hues,
    Skyline,
    /// It repeats itself.
    Irregularity,
}

/// The layer that raises the ground most, the key that says how far, and that key's value.
pub(crate) fn tallest(region: &Region) -> Option<(&Layer, &'static str, f32)> {
    rises(region).max_by(|a, b| a.2.total_cmp(&b.2))
}

pub(crate) fn rises(region: &Region) -> impl Iterator<Item = (&Layer, &'static str, f32)> {
    enabled_layers(region).filter_map(|layer| {
        let (key, rise) = layer_rise(layer)?;
        if rise > 0.0 { Some((layer, key, rise)) } else { None }
    })
}

/// Advice on how to make the ground higher.
fn how_to_raise(region: &Region) -> String {
    if let Some((layer, key, _)) = tallest(region) {
        return format!("raise `{}.{key}`", layer.key());
    }
    match enabled_layers(region).find(|layer| layer.kind == "heightmap") {
        Some(layer) => format!("widen `{}.range`", layer.key()),
        None => "add a peak to `terrain.layers`".to_owned(),
    }
}

fn enabled_layers(region: &Region) -> impl DoubleEndedIterator<Item = &Layer> {
    region.terrain.layers.iter().filter(|layer| layer.enabled)
}

impl Lack {
    /// The advice, and the first key that it names. A bare heightmap has no file.
    pub(super) fn advice(self, region: Option<&Region>) -> (String, String) {
        let Some(region) = region else {
            return (self.for_a_heightmap().to_owned(), String::new());
        };
        let raised = how_to_raise(region);
        let noise = enabled_layers(region).rfind(|layer| layer.kind == "noise").map(Layer::key);
        let words = match (self, noise) {
            (Self::Land, _) => "lower `terrain.sea_level`, or add an island layer".to_owned(),
            (Self::Relief | Self::Peaks, _) => {
                format!("{raised}, or lower `terrain.elevation.max`")
            }
            (Self::Skyline, _) => format!("{raised}, or lower `terrain.size`"),
            (Self::Valleys, _) => "raise `terrain.elevation.min`, or add a valley layer".to_owned(),
            (Self::Detail | Self::Shapes, _) if region.terrain.erosion.is_none() => {
                "add `terrain.erosion`".to_owned()
            }
            (Self::Detail, Some(noise)) => format!("raise `{noise}.amplitude` or its `roughness`"),
            (Self::Shapes, Some(noise)) => {
                format!("raise `{noise}.wavelength`, or lower its `roughness`")
            }
            (Self::Detail | Self::Shapes | Self::Irregularity, _) => {
                "add a noise layer to `terrain.layers`".to_owned()
            }
            (Self::Biomes, _) => "spread `climate.latitude`, or change `biomes.rules`".to_owned(),
            (Self::Hues, _) => {
                "add or recolour a biome under `biomes.types`, or spread `climate.latitude`"
                    .to_owned()
            }
        };
        let key = words.split('`').nth(1).unwrap_or_default().to_owned();
        (words, key)
    }

    fn for_a_heightmap(self) -> &'static str {
        match self {
            Self::Land => "all of it is at or under 0 m",
            Self::Relief | Self::Peaks | Self::Valleys | Self::Skyline => {
                "stretch its heights, or check `--relief`"
            }
            Self::Detail | Self::Shapes | Self::Irregularity => {
                "open it in the studio, and add erosion or a noise layer"
            }
            Self::Biomes | Self::Hues => "give it more biomes, of different hues",
        }
    }
}
