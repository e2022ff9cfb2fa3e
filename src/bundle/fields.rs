//! The per-sample fields, north row first.

use std::io;

use image::{DynamicImage, ImageBuffer, Luma, Primitive};
use serde_json::{Map, Value, json};

use super::{Writer, short};
use crate::base::grid::Grid;
use crate::base::portable::portable_name;
use crate::compile::World;
use crate::raster::encode_png;
use crate::spec::{Scale, Signal, Word};

fn r32(grid: &Grid<f32>) -> Vec<u8> {
    grid.unwrapped().values().iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn png<T: Primitive + Default + Send + Sync>(grid: &Grid<T>) -> Vec<u8>
where
    DynamicImage: From<ImageBuffer<Luma<T>, Vec<T>>>,
{
    let shape = grid.shape().unwrapped();
    encode_png(ImageBuffer::from_fn(shape.columns as u32, shape.rows as u32, |x, y| {
        Luma([grid.at(x as isize, y as isize)])
    }))
}

/// Returns the legends of the trait fields, for the manifest.
pub(super) fn write(world: &World, writer: &mut Writer) -> io::Result<Value> {
    use Signal::{Catchment, ElevPct, Growth, Height, Slope, Temperature, Volcanic};
    let ground = &world.ground;
    let drainage = world.ground.drainage();
    for signal in [Height, Slope, ElevPct, Temperature, Volcanic, Growth, Catchment] {
        let field = Grid::from_index(ground.lattice().shape, |index| ground.signal(signal, index));
        writer.bytes(&format!("fields/{}.r32", signal.name()), &r32(&field))?;
    }
    writer.bytes("fields/water_level.r32", &r32(&drainage.water_level))?;
    writer.bytes("fields/flow.png", &png(&drainage.flow))?;
    writer.bytes("fields/water.png", &png(&drainage.cover.map(|cover| cover as u8)))?;
    writer.bytes("fields/biome.png", &png(&ground.biomes.index))?;
    writer.bytes("fields/water_dist.png", &png(&ground.land.climate.water_dist))?;
    writer.bytes("fields/cost.png", &png(&ground.biomes.cost))?;

    let mut legends = Map::new();
    for (name, field) in &world.traits {
        let declared = &world.region().traits[name];
        let (extension, bytes, mut legend) = match &declared.scale {
            Scale::Levels { names, .. } => {
                ("png", png(&field.map(|level| level as u8)), json!({"levels": names}))
            }
            Scale::Tags(names) => {
                ("png", png(&field.map(|bits| bits as u16)), json!({"tags": names}))
            }
            Scale::Range { min, max } => {
                ("r32", r32(field), json!({"range": {"min": short(*min), "max": short(*max)}}))
            }
        };
        let path = format!("fields/traits/{}.{extension}", portable_name(name));
        writer.bytes(&path, &bytes)?;
        legend["default"] = short(declared.default).into();
        legend["file"] = path.into();
        legends.insert(name.clone(), legend);
    }
    Ok(legends.into())
}
