//! The world in each engine's own formats, sizes, axes and units.

mod bilinear;
mod engine_terrain;
mod entity;
mod estimate;
mod geotiff;
mod gltf;
mod godot;
mod layout;
mod maps;
mod raw;
mod sampling;
mod scene;
mod tiled;
mod tiled_board;
mod unity;
mod unreal;

use std::fmt;
use std::io;
use std::str::FromStr;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Writer;
use super::png_stream::{self, Pixels};
use crate::base::grid::Shape;
use crate::base::lattice::Lattice;
use crate::base::words::suggest;
use crate::compile::World;
use crate::spec::Edition;
use engine_terrain::{EngineTerrain, Resampling};
use entity::{Axes, Entity, Footing};
pub(crate) use estimate::Estimate;
pub(crate) use layout::Layout;
use layout::Sizing;
pub(crate) use sampling::{Crop, Sampling};

pub(crate) struct Engine {
    pub name: &'static str,
    pub title: &'static str,
    /// Whether it takes this many samples along a side.
    is_legal: fn(usize) -> bool,
    /// The sizes that it takes, in words.
    legal: &'static str,
    /// The first edition whose worlds it takes.
    pub since: Edition,
    /// The first edition in which `all` stands for it.
    pub among_all_since: Edition,
    sizing: Sizing,
    /// Says what it cannot take of a world, at any size.
    pub misfit_of_a_world: fn(&World) -> Option<String>,
    write: fn(Job, &mut EngineFolder) -> io::Result<()>,
}

pub(crate) const ENGINES: [&Engine; 8] = [
    &unity::ENGINE,
    &unreal::ENGINE,
    &godot::ENGINE,
    &tiled::ENGINE,
    &gltf::ENGINE,
    &gltf::BLENDER,
    &geotiff::ENGINE,
    &raw::ENGINE,
];

/// The most samples along a side that any engine takes.
const LARGEST_SIZE: usize = 8448;

impl Engine {
    pub fn sizes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (2..=LARGEST_SIZE).filter(|&size| (self.is_legal)(size))
    }
}

/// An engine and perhaps a size, written `unreal` or `unreal:1009`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Target {
    /// A position in [`ENGINES`].
    pub engine: usize,
    /// With none, the smallest that covers the grid.
    pub size: Option<usize>,
}

impl FromStr for Target {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, size) = match text.split_once([':', '=']) {
            Some((name, size)) => (name, Some(size)),
            None => (text, None),
        };
        let found = ENGINES.iter().position(|engine| engine.name.eq_ignore_ascii_case(name.trim()));
        let Some(engine) = found else {
            let hint = suggest(name, ENGINES.map(|engine| engine.name));
            return Err(format!("there is no target `{name}`; {hint}"));
        };
        let Some(size) = size else { return Ok(Self { engine, size: None }) };
        let Engine { title, legal, is_legal, .. } = ENGINES[engine];
        match size.trim().parse() {
            Ok(size) if is_legal(size) => Ok(Self { engine, size: Some(size) }),
            _ => Err(format!("{title} takes a size of {legal}")),
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(ENGINES[self.engine].name)?;
        if let Some(size) = self.size {
            write!(formatter, ":{size}")?;
        }
        Ok(())
    }
}

impl TryFrom<String> for Target {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Target> for String {
    fn from(target: Target) -> Self {
        target.to_string()
    }
}

impl Target {
    pub const RAW: Self = Self { engine: 7, size: None };

    /// The samples that it comes to on one map. The error says what to change.
    pub fn layout(self, map: Lattice, sampling: Sampling) -> Result<Layout, String> {
        Layout::new(ENGINES[self.engine], self.size, sampling, map)
    }
}

/// A number as it is to be typed: with no more digits than an engine's field holds.
fn typed(number: f64) -> f32 {
    number as f32
}

/// A PNG that is still to be written.
struct Picture<'a> {
    file: String,
    pixels: Pixels,
    bytes_of_row: Box<dyn Fn(usize) -> Vec<u8> + Sync + 'a>,
}

impl<'a> Picture<'a> {
    fn new(
        file: String,
        pixels: Pixels,
        bytes_of_row: impl Fn(usize) -> Vec<u8> + Sync + 'a,
    ) -> Self {
        Self { file, pixels, bytes_of_row: Box::new(bytes_of_row) }
    }
}

/// One engine's folder in the bundle.
struct EngineFolder<'a, 'w> {
    writer: &'a mut Writer<'w>,
    engine: &'static Engine,
}

impl EngineFolder<'_, '_> {
    fn write(&mut self, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.stream(file, |out| out.write_all(bytes))
    }

    /// `import.json` and `IMPORT.md`.
    fn write_guides(&mut self, numbers: &Value, instructions: &str) -> io::Result<()> {
        self.write("import.json", format!("{numbers:#}\n").as_bytes())?;
        let title = self.engine.title;
        let guide = format!(
            "# Into {title}\n\n{instructions}\n`import.json` has these numbers for scripts.\n"
        );
        self.write("IMPORT.md", guide.as_bytes())
    }

    /// Compresses some pictures side by side, as many at a time as there are threads.
    fn pngs(&mut self, shape: Shape, pictures: &[Picture]) -> io::Result<()> {
        for some in pictures.chunks(rayon::current_num_threads()) {
            let encode = |picture: &Picture| {
                let mut bytes = Vec::new();
                png_stream::write(&mut bytes, shape, picture.pixels, &picture.bytes_of_row)
                    .map(|()| bytes)
            };
            let encoded = some.par_iter().map(encode).collect::<io::Result<Vec<_>>>()?;
            for (picture, bytes) in some.iter().zip(encoded) {
                self.write(&picture.file, &bytes)?;
            }
        }
        Ok(())
    }

    fn stream(
        &mut self,
        file: &str,
        fill: impl FnOnce(&mut dyn io::Write) -> io::Result<()>,
    ) -> io::Result<()> {
        self.writer.stream(&format!("engines/{}/{file}", self.engine.name), fill)
    }
}

/// What one target is asked to write.
#[derive(Clone, Copy)]
struct Job<'a> {
    world: &'a World,
    target: Target,
    layout: &'a Layout,
    /// Whether no spacing, crop or tile was asked for.
    is_unsampled: bool,
}

impl Job<'_> {
    /// As `import.json`: what every target has, and then the keys of `more`.
    fn numbers(
        self,
        engine: &Engine,
        [low, high]: [f64; 2],
        more: impl IntoIterator<Item = Value>,
    ) -> Value {
        let whole = &self.layout.whole;
        let mut numbers = json!({
            "target": engine.name,
            "columns": whole.columns.len(),
            "rows": whole.rows.len(),
            "spacing": whole.spacing,
            "height_min": low,
            "height_max": high,
            "sea_level": self.world.ground.relief().sea_level,
            "origin": whole.origin,
        });
        if let Some(side) = self.layout.tile {
            let [across, down] = self.layout.tile_counts();
            numbers["tile"] = side.into();
            numbers["tiles"] = json!({"across": across, "down": down});
        }
        for keys in more {
            for (key, value) in keys.as_object().into_iter().flatten() {
                numbers[key] = value.clone();
            }
        }
        numbers
    }

    fn words_on_tiles(self) -> String {
        let Some(side) = self.layout.tile else { return String::new() };
        let [across, down] = self.layout.tile_counts();
        let shares_edges = ENGINES[self.target.engine].sizing.shares_edges;
        let metres = typed((side - usize::from(shares_edges)) as f64 * self.layout.whole.spacing);
        let border = if shares_edges {
            "its first column is that tile's last"
        } else {
            "they share no sample"
        };
        format!(
            "\nEach map is cut into {across} by {down} tiles of {side} samples a side, whose names end in their places.\n\
             `_x1_y0` is east of `_x0_y0`, and {border}. So each name above stands for one file\n\
             for each tile. The tiles begin {metres} m apart, eastwards and southwards from the export's north-west corner.\n\
             An importer places them all. By hand, move each by that much.\n"
        )
    }
}

pub(super) fn write(
    world: &World,
    target: Target,
    sampling: Sampling,
    writer: &mut Writer,
) -> io::Result<()> {
    let engine = ENGINES[target.engine];
    let mut folder = EngineFolder { writer, engine };
    let layout = &target.layout(world.ground.lattice(), sampling).map_err(io::Error::other)?;
    (engine.write)(
        Job { world, target, layout, is_unsampled: sampling == Sampling::default() },
        &mut folder,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_of_a_bare_spacing_is_raw() {
        assert_eq!(Target::RAW.to_string(), "raw");
    }
}
