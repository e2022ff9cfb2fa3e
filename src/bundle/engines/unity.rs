//! Unity's terrain: left-handed, with X east, Y up and Z north, from the south-west corner.

use std::io;

use image::Rgba;
use serde_json::{Value, json};

use super::{Engine, EngineFolder, EngineTerrain, typed};
use crate::raster::encode_png;

pub(super) const ENGINE: Engine = Engine {
    name: "unity",
    title: "Unity",
    is_legal: |side| (33..=4097).contains(&side) && (side - 1).is_power_of_two(),
    legal: "33, 65, 129, 257, 513, 1025, 2049 or 4097",
    is_square: true,
    placed: |terrain, entity| {
        let at = entity.shape.centre;
        ([at.x, entity.height, terrain.lattice.depth() - at.z], entity.yaw)
    },
    write,
};

fn write(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let steps = terrain.steps();
    let side = terrain.lattice.shape.columns;
    let south_first: Vec<u8> = (0..side)
        .rev()
        .flat_map(|row| steps.row(row))
        .flat_map(|step| step.to_le_bytes())
        .collect();
    folder.write("height.raw", &south_first)?;

    let mut splats = Vec::new();
    let mut listing = String::new();
    for (number, four) in terrain.biomes().chunks(4).enumerate() {
        let file = format!("splat_{number}.png");
        let weights = Vec::from_iter(four.iter().map(|&(biome, _)| terrain.weights(biome)));
        let pixel = |sample: usize| {
            Rgba(std::array::from_fn(|channel| {
                weights.get(channel).map_or(0, |weight| weight[sample])
            }))
        };
        folder.write(&file, &encode_png(terrain.picture(pixel)))?;
        let ids: Vec<_> = four.iter().map(|(_, biome)| biome.id.as_str()).collect();
        listing += &format!("   - `{file}`: {}\n", ids.join(", "));
        splats.push(json!({"file": file, "biomes": ids}));
    }
    let size = terrain.lattice.width();
    let low = terrain.low;
    let range = terrain.high - terrain.low;
    let numbers = json!({
        "resolution": side, "terrain_size": {"x": size, "y": range, "z": size},
        "terrain_position": {"x": 0, "y": low, "z": 0}, "splat_maps": splats,
    });
    let instructions = format!(
        "1. Create a Terrain, and choose **Terrain Settings > Import Raw** on `height.raw`:
   - Depth: Bit 16
   - Resolution: {side}
   - Byte Order: Windows
   - Flip Vertically: off
   - Terrain Size: X {size}, Y {range}, Z {size}
2. Set the terrain's position to X 0, Y {low}, Z 0.
3. Import the splat maps with sRGB off, Non-Power of 2 set to None and Read/Write on, and apply them with
   the Terrain Toolbox. Their red, green, blue and alpha are these layers:
{listing}4. `features.json` has world positions in metres. `rotation` is the Y rotation.
", size = typed(size), range = typed(range), low = typed(low)
    );
    Ok((numbers, instructions))
}
