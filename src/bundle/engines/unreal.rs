//! Unreal's landscape: left-handed centimetres, with X east, Y south and Z up.

use std::io;

use serde_json::{Value, json};

use super::{Engine, EngineFolder, EngineTerrain, Resampling, typed};
use crate::bundle::png_stream::Pixels;
use crate::spec::Edition;

pub(super) const ENGINE: Engine = Engine {
    name: "unreal",
    title: "Unreal",
    is_legal: |side| [127, 253, 505, 1009, 2017, 4033, 8129].contains(&side),
    legal: "127, 253, 505, 1009, 2017, 4033 or 8129",
    since: Edition::First,
    write: |job, folder| RESAMPLING.write(job, folder),
};

const RESAMPLING: Resampling = Resampling {
    is_square: true,
    // A yaw of 0 faces along X.
    placed: |_, entity| {
        let at = entity.shape.centre;
        let centimetres = [at.x, at.z, entity.height].map(|metres| 100.0 * metres);
        (centimetres, crate::base::math::round_to(entity.yaw - 90.0, 1))
    },
    write,
};

fn write(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let shape = terrain.lattice.shape;
    folder.png("height.png", shape, Pixels::Grey16, |row| {
        terrain.steps(row).flat_map(u16::to_be_bytes).collect()
    })?;
    let mut maps = Vec::new();
    for (index, biome) in terrain.biomes() {
        let file = format!("weight_{}.png", biome.id);
        folder.png(&file, shape, Pixels::Grey8, |row| terrain.weights(index, row))?;
        maps.push(json!({"file": file, "biome": biome.id}));
    }
    let side = terrain.lattice.shape.columns;
    let xy_scale = 100.0 * terrain.lattice.cell;
    // At a Z scale of 100 the 16 bits span 512 m, with the middle value at the actor's own height.
    let z_scale = (terrain.high - terrain.low) * 100.0 / 512.0;
    // Unreal divides that span by 65,536 and not 65,535, so the actor is raised by half a step to share the error out.
    let actor_z = 50.0 * (terrain.low + terrain.high + (terrain.high - terrain.low) / 65_536.0);
    let instructions = format!(
        "1. In Landscape mode choose **Import from File**, and pick `height.png`, which is {side} by {side}.
2. Set Scale to X {xy_scale}, Y {xy_scale}, Z {z_scale}, and leave Flip Y Axis off.
3. Give each weight-blended layer of your material its `weight_<biome>.png`, and import.
4. Set the landscape actor's Location to X 0, Y 0, Z {actor_z}.
5. `features.json` has world positions in centimetres. `rotation` is the yaw.
", xy_scale = typed(xy_scale), z_scale = typed(z_scale), actor_z = typed(actor_z)
    );
    let numbers = json!({
        "resolution": side, "xy_scale": xy_scale, "z_scale": z_scale, "actor_z": actor_z,
        "weight_maps": maps,
    });
    Ok((numbers, instructions))
}
