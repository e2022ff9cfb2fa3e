//! The world in each engine's own formats, sizes, axes and units.

mod engine_terrain;
mod gltf;
mod godot;
mod tiled;
mod unity;
mod unreal;

use std::fmt;
use std::io;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Writer;
use super::png_stream::{self, Pixels};
use crate::base::grid::Shape;
use crate::base::words::suggest;
use crate::compile::World;
use engine_terrain::{EngineTerrain, Entity};

pub(crate) struct Engine {
    pub name: &'static str,
    pub title: &'static str,
    /// Whether it takes this many samples along a side.
    is_legal: fn(usize) -> bool,
    /// The sizes that it takes, in words.
    legal: &'static str,
    /// Whether a region that is not square is padded until it is.
    is_square: bool,
    /// An entity's position, and its turn about the vertical in degrees.
    placed: fn(&EngineTerrain, &Entity) -> ([f64; 3], f64),
    /// Writes its own files, and returns the numbers of `import.json` and the text of `IMPORT.md`.
    write: fn(&EngineTerrain, &mut EngineFolder) -> io::Result<(Value, String)>,
}

pub(crate) const ENGINES: [&Engine; 5] =
    [&unity::ENGINE, &unreal::ENGINE, &godot::ENGINE, &tiled::ENGINE, &gltf::ENGINE];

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
    name: &'static str,
}

impl EngineFolder<'_, '_> {
    fn write(&mut self, file: &str, bytes: &[u8]) -> io::Result<()> {
        self.stream(file, |out| out.write_all(bytes))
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
        self.writer.stream(&format!("engines/{}/{file}", self.name), fill)
    }
}

pub(super) fn write(world: &World, target: Target, writer: &mut Writer) -> io::Result<()> {
    let engine = ENGINES[target.engine];
    let terrain = EngineTerrain::new(world, target.side(world), engine.is_square);
    let mut folder = EngineFolder { writer, name: engine.name };
    let (engine_numbers, instructions) = (engine.write)(&terrain, &mut folder)?;
    let shape = terrain.lattice.shape;
    let mut numbers = json!({
        "target": engine.name,
        "columns": shape.columns,
        "rows": shape.rows,
        "spacing": terrain.lattice.cell,
        "height_min": terrain.low,
        "height_max": terrain.high,
        "sea_level": world.ground.relief().sea_level,
    });
    for (key, value) in engine_numbers.as_object().into_iter().flatten() {
        numbers[key] = value.clone();
    }
    folder.write("import.json", format!("{numbers:#}\n").as_bytes())?;
    let title = engine.title;
    let guide =
        format!("# Into {title}\n\n{instructions}\n`import.json` has these numbers for scripts.\n");
    folder.write("IMPORT.md", guide.as_bytes())?;

    let line = |entity: Entity| {
        let (position, rotation) = (engine.placed)(&terrain, &entity);
        let [x, y, z] = position.map(|part| crate::base::math::round_to(part, 4));
        let mut entry = entity.identity();
        entry["position"] = json!({"x": x, "y": y, "z": z});
        // Adding zero turns -0.0 into 0.0.
        entry["rotation"] = json!(rotation + 0.0);
        entry["scale"] = json!(entity.scale);
        entry.to_string()
    };
    folder.stream("features.json", |file| {
        writeln!(file, "[")?;
        for (number, entity) in terrain.entities().enumerate() {
            let separator = if number == 0 { "" } else { ",\n" };
            write!(file, "{separator}{}", line(entity))?;
        }
        writeln!(file, "\n]")
    })
}
