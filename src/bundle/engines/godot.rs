//! Godot's Terrain3D, whose axes and units are the region's own.

use std::io::{self, Cursor};

use exr::prelude::{
    Blocks, Compression, Encoding, Image, LineOrder, SpecificChannels, Vec2, WritableImage,
};
use serde_json::{Value, json};

use super::{Engine, EngineFolder, EngineTerrain, Resampling, typed};
use crate::bundle::png_stream::Pixels;
use crate::spec::Edition;

pub(super) const ENGINE: Engine = Engine {
    name: "godot",
    title: "Godot",
    is_legal: |side| (256..=8448).contains(&side) && side.is_multiple_of(256),
    legal: "a multiple of 256, up to 8448",
    since: Edition::First,
    write: |job, folder| RESAMPLING.write(job, folder),
};

const RESAMPLING: Resampling = Resampling {
    is_square: true,
    // A node faces along -Z, which is north, and turns anticlockwise.
    placed: |_, entity| {
        ([entity.shape.centre.x, entity.height, entity.shape.centre.z], -entity.yaw)
    },
    write,
};

fn write(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let shape = terrain.lattice.shape;
    let spacing = terrain.lattice.cell;
    let heights = &terrain.field.heights;
    let grey = |Vec2(column, row): Vec2<usize>| {
        let height = heights.row(row)[column];
        (height, height, height)
    };
    let encoding = Encoding {
        compression: Compression::ZIP16,
        blocks: Blocks::ScanLines,
        line_order: LineOrder::Increasing,
    };
    // The format begins with the places of its blocks, so it cannot be written in one pass.
    let mut bytes = Cursor::new(Vec::new());
    Image::from_encoded_channels(
        (shape.columns, shape.rows),
        encoding,
        SpecificChannels::rgb(grey),
    )
    .write()
    .to_buffered(&mut bytes)
    .map_err(io::Error::other)?;
    folder.write("height.exr", bytes.get_ref())?;

    // The painted pixels lie between the samples, so the last row and column are repeated.
    let colors = terrain.colors(shape.columns - 1);
    folder.png("color.png", shape, Pixels::Rgb, |row| {
        let y = (row as u32).min(colors.height() - 1);
        let pixel = |column: usize| colors[((column as u32).min(colors.width() - 1), y)].0;
        (0..shape.columns).flat_map(pixel).collect()
    })?;
    let instructions = format!(
        "1. Open Terrain3D's importer scene, `addons/terrain_3d/tools/importer.tscn`.
2. Set the height file to `height.exr` and the colour file to `color.png`. Both are {side} by {side}.
3. Leave the import position at 0, 0, the import scale at 1 and the height offset at 0, since the
   heights are metres. Run the import, and save it.
4. Set the terrain's Vertex Spacing to {spacing}.
5. `features.json` has world positions in metres. `rotation` is the Y rotation in degrees.
",
        side = shape.columns, spacing = typed(spacing)
    );
    Ok((json!({"vertex_spacing": spacing}), instructions))
}
