//! The per-sample fields, north row first. Each is written a row at a time.

use std::io;

use serde_json::{Map, Value, json};

use super::png_stream::{self, Pixels};
use super::{Writer, short};
use crate::base::file_names::portable_name;
use crate::base::grid::Shape;
use crate::compile::World;
use crate::spec::{CustomField, FieldFile, FieldSource, Scale};

/// How each sample is stored.
#[derive(Clone, Copy)]
enum Format {
    R32,
    Png8,
    Png16,
}

impl Format {
    fn extension(self) -> &'static str {
        match self {
            Self::R32 => "r32",
            Self::Png8 | Self::Png16 => "png",
        }
    }

    fn encode(self, values: &[f32]) -> Vec<u8> {
        match self {
            Self::R32 => values.iter().flat_map(|value| value.to_le_bytes()).collect(),
            Self::Png8 => values.iter().map(|&value| value as u8).collect(),
            Self::Png16 => values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect(),
        }
    }
}

/// Writes `fields/<name>`, and gives its whole path. A wrapped grid's first column is repeated in the east.
fn write_field(
    writer: &mut Writer,
    name: &str,
    format: Format,
    shape: Shape,
    values_of_row: impl Fn(usize) -> Vec<f32>,
) -> io::Result<String> {
    let bytes_of_row = |row| {
        let mut values = values_of_row(row);
        if shape.wrap {
            values.push(values[0]);
        }
        format.encode(&values)
    };
    let path = format!("fields/{name}.{}", format.extension());
    writer.stream(&path, |file| match format {
        Format::R32 => (0..shape.rows).try_for_each(|row| file.write_all(&bytes_of_row(row))),
        Format::Png8 => png_stream::write(file, shape.unwrapped(), Pixels::Grey8, bytes_of_row),
        Format::Png16 => png_stream::write(file, shape.unwrapped(), Pixels::Grey16, bytes_of_row),
    })?;
    Ok(path)
}

fn floats<T: Copy>(row: &[T], convert: impl Fn(T) -> u8) -> Vec<f32> {
    row.iter().map(|&value| convert(value).into()).collect()
}

/// Where a bundle has one of the region's own fields, without its extension.
fn custom_name(id: &str) -> String {
    format!("custom/{}", portable_name(id))
}

/// The region's own fields as the manifest lists them.
pub(super) fn listed(world: &World) -> Value {
    let entry = |keys: &CustomField| {
        let source = keys.sources().next().map(FieldSource::key);
        json!({"id": keys.id, "source": source, "file": format!("fields/{}.r32", custom_name(&keys.id))})
    };
    world.region().fields.iter().map(entry).collect()
}

/// Returns the legends of the trait fields, for the manifest.
pub(super) fn write(world: &World, writer: &mut Writer) -> io::Result<Value> {
    let shape = world.ground.lattice().shape;
    for (signal, field) in world.fields.signals() {
        let format = match signal.file {
            Some(FieldFile::Floats) => Format::R32,
            Some(FieldFile::WholeNumbers) => Format::Png16,
            None => continue,
        };
        write_field(writer, signal.name, format, shape, |row| field.row(row))?;
    }

    for field in world.fields.customs() {
        write_field(writer, &custom_name(&field.name), Format::R32, shape, |row| field.row(row))?;
    }
    let drainage = world.ground.drainage();
    let biomes = &world.ground.biomes.index;
    write_field(writer, "water_level", Format::R32, shape, |row| {
        drainage.water_level.row(row).to_vec()
    })?;
    write_field(writer, "flow", Format::Png8, shape, |row| {
        floats(drainage.flow.row(row), u8::from)
    })?;
    write_field(writer, "water", Format::Png8, shape, |row| {
        floats(drainage.cover.row(row), |cover| cover as u8)
    })?;
    write_field(writer, "biome", Format::Png8, shape, |row| floats(biomes.row(row), u8::from))?;

    let mut legends = Map::new();
    for (declared, field) in world.fields.traits() {
        let (format, mut legend) = match &declared.scale {
            Scale::Levels { names, .. } => (Format::Png8, json!({"levels": names})),
            Scale::Tags(names) => (Format::Png16, json!({"tags": names})),
            Scale::Range { min, max } => {
                (Format::R32, json!({"range": {"min": short(*min), "max": short(*max)}}))
            }
        };
        let name = format!("traits/{}", portable_name(&field.name));
        legend["default"] = short(declared.default).into();
        legend["file"] = write_field(writer, &name, format, shape, |row| field.row(row))?.into();
        legends.insert(field.name.clone(), legend);
    }
    Ok(legends.into())
}
