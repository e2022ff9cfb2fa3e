//! Unity's terrain: left-handed, with X east, Y up and Z north, from the south-west corner.

use std::io;

use serde_json::{Value, json};

use super::maps::{self, Heights, Map};
use super::{
    Axes, Engine, EngineFolder, EngineTerrain, Footing, Layout, Picture, Resampling, Sizing, scene,
    typed,
};
use crate::base::math::round_down;
use crate::bundle::png_stream::Pixels;
use crate::compile::World;
use crate::spec::Edition;
use crate::terrain::Window;

/// The metres across and the metres high that its inspector lets one terrain be.
const WIDEST: f64 = 100_000.0;
const HIGHEST: f32 = 10_000.0;

pub(super) const ENGINE: Engine = Engine {
    name: "unity",
    title: "Unity",
    is_legal: |side| (33..=4097).contains(&side) && (side - 1).is_power_of_two(),
    legal: "33, 65, 129, 257, 513, 1025, 2049 or 4097",
    since: Edition::First,
    among_all_since: Edition::First,
    sizing: Sizing { is_square: true, largest: 4097, misfit: too_wide, ..Sizing::ANY },
    misfit_of_a_world: too_high,
    write: |job, folder| {
        Resampling { axes: AXES, maps: |_| Vec::new(), write_piece, finish }.write(job, folder)
    },
};

const AXES: Axes = Axes {
    placed: |layout, entity| {
        let at = entity.shape.centre;
        ([at.x, entity.height, layout.depth() - at.z], entity.yaw)
    },
    direction: |[east, up, south]| [east, up, -south],
    is_triangulated: false,
};

fn too_wide(layout: &Layout) -> Option<String> {
    let cells = layout.tile.unwrap_or(layout.whole.columns.len()) - 1;
    let width = cells as f64 * layout.whole.spacing;
    (width > WIDEST).then(|| {
        format!(
            "a Unity terrain is at most 100 km across, and this is {:.0} km; use a crop, or tiles of {} at a spacing of {} m or less",
            width / 1e3,
            cells + 1,
            round_down(WIDEST / cells as f64)
        )
    })
}

fn too_high(world: &World) -> Option<String> {
    let (low, high) = world.ground.relief().extent;
    (high - low > HIGHEST).then(|| {
        format!(
            "a Unity terrain is at most 10 km high, and this is {:.0} m; lower the layers",
            high - low
        )
    })
}

fn write_piece(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<()> {
    let piece = &terrain.piece;
    let shape = terrain.lattice.shape;
    let side = shape.columns;
    folder.stream(&piece.file("height", "raw"), |file| {
        // The south row comes first.
        (0..side).rev().try_for_each(|row| {
            file.write_all(&Vec::from_iter(terrain.steps(row).flat_map(u16::to_le_bytes)))
        })
    })?;
    let biomes = terrain.biomes();
    let splats = biomes.chunks(4).enumerate().map(|(number, four)| {
        Picture::new(piece.file(&format!("splat_{number}"), "png"), Pixels::Rgba, move |row| {
            let mut pixels = vec![[0; 4]; side];
            for (channel, &(biome, _)) in four.iter().enumerate() {
                for (pixel, weight) in pixels.iter_mut().zip(terrain.weights(biome, row)) {
                    pixel[channel] = weight;
                }
            }
            pixels.into_flattened()
        })
    });
    folder.pngs(shape, &Vec::from_iter(splats))?;
    // Unity's maps are a power of two across, and reach from corner to corner.
    let window = Window {
        origin: piece.window.origin + piece.offset(),
        spacing: terrain.lattice.width() / (side - 2) as f64,
        columns: 0..side - 1,
        rows: 0..side - 1,
    };
    let splats = (0..maps::materials(terrain.world).len()).step_by(4).map(Map::Splat);
    maps::write(
        terrain.world,
        &window,
        &piece.ending,
        &Vec::from_iter(splats.chain([Map::Normal, Map::Color])),
        Heights::Unwanted,
        folder,
    )
}

fn finish(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let EngineTerrain { world, low, high, .. } = *terrain;
    scene::write(&Footing::of(terrain.job, false), [low, high], folder)?;
    // Each region's script has a name of its own, so that two can be in one project.
    let name: String = world
        .region()
        .meta
        .name
        .chars()
        .map(|letter| if letter.is_ascii_alphanumeric() { letter } else { '_' })
        .collect();
    let script = include_str!("../../../resources/importers/LandwrightImporter.cs")
        .replace("REGION_NAME", &name);
    folder.write("LandwrightImporter.cs", script.as_bytes())?;

    let biomes = terrain.biomes();
    let splats = biomes.chunks(4).enumerate().map(|(number, four)| {
        json!({"file": format!("splat_{number}.png"), "biomes": Vec::from_iter(four.iter().map(|(_, biome)| &biome.id))})
    });
    let mut layers = Vec::new();
    let mut listing = String::new();
    for (number, four) in maps::materials(world).chunks(4).enumerate() {
        let ids = Vec::from_iter(four.iter().map(|&(id, _)| id));
        listing += &format!("   - `layers_{number}.png`: {}\n", ids.join(", "));
        layers.push(json!({"file": format!("layers_{number}.png"), "materials": ids}));
    }
    let side = terrain.lattice.shape.columns;
    let size = terrain.lattice.width();
    let numbers = json!({
        "resolution": side,
        "terrain_size": {"x": size, "y": high - low, "z": size},
        "terrain_position": {"x": 0, "y": low, "z": 0},
        "splat_maps": Value::from_iter(splats),
        "layer_maps": layers,
    });
    let instructions = format!(
        "Put the bundle under `Assets`, and choose **Tools > Landwright > Import {name}**. Choose it again after each
export. Or, by hand:

1. Create a Terrain, and choose **Terrain Settings > Import Raw** on `height.raw`:
   - Depth: Bit 16
   - Resolution: {side}
   - Byte Order: Windows
   - Flip Vertically: off
   - Terrain Size: X {size}, Y {range}, Z {size}
2. Set the terrain's position to X 0, Y {low}, Z 0. With tiles, that is the south-west one's.
3. Add a terrain layer for each name below, in order. Then import these maps with sRGB off and Read/Write on, and
   apply them with the Terrain Toolbox. Their red, green, blue and alpha are the layers:
{listing}4. `features.json` and any `scatter.json` have world positions in metres. `rotation` is the Y rotation.
",
        size = typed(size),
        range = typed(high - low),
        low = typed(low)
    );
    Ok((numbers, instructions))
}
