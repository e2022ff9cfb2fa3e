//! Godot's Terrain3D, whose axes and units are the region's own.

use std::io::{self, Cursor};

use exr::prelude::{
    Blocks, Compression, Encoding, Image, LineOrder, SpecificChannels, Vec2, WritableImage,
};
use serde_json::{Value, json};

use super::maps::{self, CONTROL_TEXTURES, Map, NEUTRAL_ROUGHNESS};
use super::{
    Axes, Engine, EngineFolder, EngineTerrain, Footing, Layout, Picture, Resampling, Sizing, scene,
    typed,
};
use crate::base::math::round_to;
use crate::bundle::png_stream::Pixels;
use crate::compile::World;
use crate::spec::Edition;

/// Terrain3D holds its vertex spacing between these, and its inspector snaps that to this step.
const LEAST_SPACING: f64 = 0.25;
const WIDEST_SPACING: f64 = 100.0;
const SPACING_STEP: f64 = 0.05;
/// It has this many regions from its origin to each edge, of at most this many samples.
const REGIONS: usize = 16;
const LARGEST_REGION: usize = 2048;

pub(super) const ENGINE: Engine = Engine {
    name: "godot",
    title: "Godot",
    is_legal: |side| (256..=8448).contains(&side) && side.is_multiple_of(256),
    legal: "a multiple of 256, up to 8448",
    since: Edition::First,
    among_all_since: Edition::First,
    sizing: Sizing {
        is_square: true,
        shares_edges: false,
        largest: 8448,
        kept_spacing,
        widest_spacing: WIDEST_SPACING,
        misfit,
    },
    misfit_of_a_world: too_many_textures,
    write: |job, folder| Resampling { axes: AXES, maps, write_piece, finish }.write(job, folder),
};

const AXES: Axes = Axes {
    // A node faces along -Z, which is north, and turns anticlockwise.
    placed: |_, entity| {
        ([entity.shape.centre.x, entity.height, entity.shape.centre.z], -entity.yaw)
    },
    direction: |direction| direction,
    is_triangulated: false,
};

/// Rounded up, so that the samples still cover the ground.
fn kept_spacing(spacing: f64) -> f64 {
    round_to((spacing / SPACING_STEP - 1e-6).ceil() * SPACING_STEP, 2).max(LEAST_SPACING)
}

/// The smallest from the usual one up, with which all of the ground fits.
fn region_size(layout: &Layout) -> usize {
    let covered = layout.covered().shape();
    covered.columns.max(covered.rows).div_ceil(REGIONS).next_power_of_two().max(256)
}

fn misfit(layout: &Layout) -> Option<String> {
    let region = region_size(layout);
    if layout.whole.spacing > WIDEST_SPACING {
        Some(format!(
            "Terrain3D's spacing is at most 100 m, and this is {} m; use a larger size, or a crop",
            layout.whole.spacing
        ))
    } else if region > LARGEST_REGION {
        Some(format!(
            "Terrain3D takes at most {} samples a side; use a wider spacing, or a crop",
            REGIONS * LARGEST_REGION
        ))
    } else {
        let splits_a_region = layout.tile.is_some_and(|side| !side.is_multiple_of(region));
        splits_a_region.then(|| format!("Terrain3D needs regions of {region} for so many samples; use tiles that are a multiple of that"))
    }
}

fn too_many_textures(world: &World) -> Option<String> {
    let count = maps::materials(world).len();
    (count > CONTROL_TEXTURES).then(|| format!("Terrain3D takes {CONTROL_TEXTURES} textures, and this has {count}; the control map leaves the last out"))
}

fn maps(world: &World) -> Vec<Map> {
    let color = world.ground.surface.is_some().then_some(Map::ColorAndRoughness);
    [Map::Control, Map::Normal].into_iter().chain(color).collect()
}

fn write_piece(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<()> {
    let shape = terrain.lattice.shape;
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
    folder.write(&terrain.piece.file("height", "exr"), bytes.get_ref())?;
    drop(bytes);
    if terrain.world.ground.surface.is_some() {
        return Ok(());
    }
    // The painted pixels lie between the samples, so the last row and column are repeated.
    let cells =
        (terrain.world.ground.lattice().longer_side() / terrain.lattice.cell).round() as usize;
    let colors = terrain.colors(cells.max(1));
    let picture = Picture::new("color.png".to_owned(), Pixels::Rgba, |row| {
        let y = (row as u32).min(colors.height() - 1);
        let pixel = |column: usize| colors[((column as u32).min(colors.width() - 1), y)].0;
        (0..shape.columns)
            .map(pixel)
            .flat_map(|[red, green, blue]| [red, green, blue, NEUTRAL_ROUGHNESS])
            .collect()
    });
    folder.pngs(shape, &[picture])
}

fn finish(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    scene::write(&Footing::of(terrain.job, false), [terrain.low, terrain.high], folder)?;
    folder.write(
        "import_landwright.gd",
        include_bytes!("../../../resources/importers/import_landwright.gd"),
    )?;
    let spacing = terrain.lattice.cell;
    let region = region_size(terrain.job.layout);
    let instructions = format!(
        "Put the bundle in a project that has Terrain3D 1.0. Open a 3D scene, open `import_landwright.gd`, and choose
**File > Run**. Run it again after each export. Or, by hand:

1. Open Terrain3D's importer scene, `addons/terrain_3d/tools/importer.tscn`.
2. Set its Region Size to {region}, and its Vertex Spacing to {spacing}.
3. Set the height file to `height.exr` and the colour file to `color.png`. Both are {side} by {side}.
4. Leave the import position at 0, 0, the import scale at 1 and the height offset at 0, since the
   heights are metres. Run the import, and save it.
5. Only the script can apply `control.raw`, which chooses the textures.
6. `features.json` and any `scatter.json` have world positions in metres. `rotation` is the Y rotation in degrees.
",
        side = terrain.lattice.shape.columns,
        spacing = typed(spacing)
    );
    Ok((json!({"vertex_spacing": spacing, "region_size": region}), instructions))
}
