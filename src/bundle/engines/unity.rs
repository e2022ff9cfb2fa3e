//! Unity's terrain: left-handed, with X east, Y up and Z north, from the south-west corner.

use std::io;

use serde_json::{Value, json};

use super::{Engine, EngineFolder, EngineTerrain, Resampling, typed};
use crate::bundle::png_stream::Pixels;
use crate::spec::Edition;

pub(super) const ENGINE: Engine = Engine {
    name: "unity",
    title: "Unity",
    is_legal: |side| (33..=4097).contains(&side) && (side - 1).is_power_of_two(),
    legal: "33, 65, 129, 257, 513, 1025, 2049 or 4097",
    since: Edition::First,
    write: |job, folder| RESAMPLING.write(job, folder),
};

const RESAMPLING: Resampling = Resampling {
    is_square: true,
    placed: |terrain, entity| {
        let at = entity.shape.centre;
        ([at.x, entity.height, terrain.lattice.depth() - at.z], entity.yaw)
    },
    write,
};

fn write(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let shape = terrain.lattice.shape;
    let side = shape.columns;
    folder.stream("height.raw", |file| {
        // The south row comes first.
        for row in (0..side).rev() {
            let bytes: Vec<u8> = terrain.steps(row).flat_map(u16::to_le_bytes).collect();
            file.write_all(&bytes)?;
        }
        Ok(())
    })?;

    let mut splats = Vec::new();
    let mut listing = String::new();
    for (number, four) in terrain.biomes().chunks(4).enumerate() {
        let file = format!("splat_{number}.png");
        folder.png(&file, shape, Pixels::Rgba, |row| {
            let mut pixels = vec![[0; 4]; side];
            for (channel, &(biome, _)) in four.iter().enumerate() {
                for (pixel, weight) in pixels.iter_mut().zip(terrain.weights(biome, row)) {
                    pixel[channel] = weight;
                }
            }
            pixels.into_flattened()
        })?;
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
