//! The world in each engine's own formats, sizes, axes and units.

mod gltf;
mod godot;
mod sheet;
mod tiled;
mod unity;
mod unreal;

use std::fmt;
use std::io;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Writer;
use crate::base::words::suggest;
use crate::compile::World;
use sheet::{Sheet, Thing};

pub(crate) struct Engine {
    pub name: &'static str,
    pub title: &'static str,
    /// The samples that it takes along a side, and that in words.
    is_legal: fn(usize) -> bool,
    legal: &'static str,
    /// Whether a region that is not square is padded until it is.
    is_square: bool,
    /// A thing's position, and its turn about the vertical in degrees.
    placed: fn(&Sheet, &Thing) -> ([f64; 3], f64),
    /// Writes its own files, and returns the numbers of `import.json` and the text of `IMPORT.md`.
    write: fn(&Sheet, &mut EngineFolder) -> io::Result<(Value, String)>,
}

pub(crate) const ENGINES: [&Engine; 5] =
    [&unity::ENGINE, &unreal::ENGINE, &godot::ENGINE, &tiled::ENGINE, &gltf::ENGINE];

impl Engine {
    pub fn sizes(&self) -> impl DoubleEndedIterator<Item = usize> {
        (2..=8448).filter(|&size| (self.is_legal)(size))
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
        let (name, size) =
            text.split_once([':', '=']).map_or((text, None), |(name, size)| (name, Some(size)));
        let unknown = || {
            format!(
                "there is no target `{name}`; {}",
                suggest(name, ENGINES.map(|engine| engine.name))
            )
        };
        let engine = ENGINES
            .iter()
            .position(|engine| engine.name.eq_ignore_ascii_case(name.trim()))
            .ok_or_else(unknown)?;
        let Engine { title, legal, is_legal, .. } = ENGINES[engine];
        let size = size.map(|size| {
            size.trim()
                .parse()
                .ok()
                .filter(|&size| is_legal(size))
                .ok_or_else(|| format!("{title} takes a size of {legal}"))
        });
        Ok(Self { engine, size: size.transpose()? })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(ENGINES[self.engine].name)?;
        self.size.iter().try_for_each(|size| write!(formatter, ":{size}"))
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
        let engine = ENGINES[self.engine];
        let samples = world.ground.lattice().cells() + 1;
        self.size
            .or(engine.sizes().find(|&size| size >= samples))
            .or(engine.sizes().next_back())
            .unwrap_or(samples)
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
    let sheet = Sheet::new(world, target.side(world), engine.is_square);
    let mut folder = EngineFolder { writer, name: engine.name };
    let (own, instructions) = (engine.write)(&sheet, &mut folder)?;
    let shape = sheet.lattice.shape;
    let mut numbers = json!({
        "target": engine.name,
        "columns": shape.columns,
        "rows": shape.rows,
        "spacing": sheet.lattice.cell,
        "height_min": sheet.low,
        "height_max": sheet.high,
        "sea_level": world.ground.relief().sea_level,
    });
    for (key, value) in own.as_object().into_iter().flatten() {
        numbers[key] = value.clone();
    }
    folder.write("import.json", format!("{numbers:#}\n").as_bytes())?;
    folder.write(
        "IMPORT.md",
        format!(
            "# Into {}\n\n{instructions}\n`import.json` has these numbers for scripts.\n",
            engine.title
        )
        .as_bytes(),
    )?;

    let line = |thing: Thing| {
        let (position, rotation) = (engine.placed)(&sheet, &thing);
        let [x, y, z] = position.map(|part| crate::base::math::round_to(part, 4));
        let mut entry = thing.identity();
        entry["position"] = json!({"x": x, "y": y, "z": z});
        entry["rotation"] = json!(rotation + 0.0);
        entry["scale"] = json!(thing.scale);
        entry.to_string()
    };
    folder.stream("features.json", |file| {
        writeln!(file, "[")?;
        for (number, thing) in sheet.things().enumerate() {
            let separator = if number == 0 { "" } else { ",\n" };
            write!(file, "{separator}{}", line(thing))?;
        }
        writeln!(file, "\n]")
    })
}
