//! The world in each engine's own formats, sizes, axes and units.

mod engine_terrain;
mod entity;
mod gltf;
mod godot;
mod raw;
mod sampling;
mod tiled;
mod tiled_board;
mod unity;
mod unreal;

use std::fmt;
use std::io;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Writer;
use super::png_stream::{self, Pixels};
use crate::base::grid::Shape;
use crate::base::words::suggest;
use crate::compile::World;
use crate::spec::Edition;
use engine_terrain::{EngineTerrain, Resampling};
use entity::Entity;
pub(crate) use sampling::{Crop, Layout, Sampling};

pub(crate) struct Engine {
    pub name: &'static str,
    pub title: &'static str,
    /// Whether it takes this many samples along a side.
    is_legal: fn(usize) -> bool,
    /// The sizes that it takes, in words.
    legal: &'static str,
    /// The first edition whose worlds it takes.
    pub since: Edition,
    write: fn(Job, &mut EngineFolder) -> io::Result<()>,
}

pub(crate) const ENGINES: [&Engine; 6] =
    [&unity::ENGINE, &unreal::ENGINE, &godot::ENGINE, &tiled::ENGINE, &gltf::ENGINE, &raw::ENGINE];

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
    pub const RAW: Self = Self { engine: ENGINES.len() - 1, size: None };

    /// Whether it takes a [`Sampling`].
    pub fn is_raw(self) -> bool {
        self.engine == Self::RAW.engine
    }

    /// Samples along the longer side.
    pub fn side(self, world: &World) -> usize {
        if let Some(size) = self.size {
            return size;
        }
        let engine = ENGINES[self.engine];
        let samples = world.ground.lattice().cells() + 1;
        let smallest_covering = engine.sizes().find(|&size| size >= samples);
        let largest = engine.sizes().next_back();
        smallest_covering.or(largest).unwrap_or(samples)
    }
}

/// A number as it is to be typed: with no more digits than an engine's field holds.
fn typed(number: f64) -> f32 {
    number as f32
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

    fn png(
        &mut self,
        file: &str,
        shape: Shape,
        pixels: Pixels,
        bytes_of_row: impl FnMut(usize) -> Vec<u8>,
    ) -> io::Result<()> {
        self.stream(file, |out| png_stream::write(out, shape, pixels, bytes_of_row))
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
    sampling: Sampling,
}

pub(super) fn write(
    world: &World,
    target: Target,
    sampling: Sampling,
    writer: &mut Writer,
) -> io::Result<()> {
    let engine = ENGINES[target.engine];
    let mut folder = EngineFolder { writer, engine };
    (engine.write)(Job { world, target, sampling }, &mut folder)
}
