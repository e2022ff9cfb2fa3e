//! Unreal's landscape: left-handed centimetres, with X east, Y south and Z up.

use std::io;

use image::Luma;
use serde_json::{Value, json};

use super::{Engine, EngineFolder, Sheet, typed};
use crate::raster::encode_png;

pub(super) const ENGINE: Engine = Engine {
    name: "unreal",
    title: "Unreal",
    is_legal: |side| [127, 253, 505, 1009, 2017, 4033, 8129].contains(&side),
    legal: "127, 253, 505, 1009, 2017, 4033 or 8129",
    is_square: true,
    // A yaw of 0 faces along X.
    placed: |_, thing| {
        (
            [thing.shape.centre.x, thing.shape.centre.z, thing.height].map(|metres| 100.0 * metres),
            crate::base::math::round_to(thing.yaw - 90.0, 1),
        )
    },
    write,
};

fn write(sheet: &Sheet, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let steps = sheet.steps();
    folder.write("height.png", &encode_png(sheet.picture(|sample| Luma([steps[sample]]))))?;
    let mut maps = Vec::new();
    for (index, biome) in sheet.biomes() {
        let file = format!("weight_{}.png", biome.id);
        let weights = sheet.weights(index);
        folder.write(&file, &encode_png(sheet.picture(|sample| Luma([weights[sample]]))))?;
        maps.push(json!({"file": file, "biome": biome.id}));
    }
    // At a Z scale of 100 the 16 bits span 512 m, with the middle value at the actor's own height.
    let side = sheet.lattice.shape.columns;
    let xy_scale = 100.0 * sheet.lattice.cell;
    // Unreal divides that span by 65,536 and not 65,535, so the actor is raised by half a step to share the error out.
    let z_scale = (sheet.high - sheet.low) * 100.0 / 512.0;
    let actor_z = 50.0 * (sheet.low + sheet.high + (sheet.high - sheet.low) / 65_536.0);
    let instructions = format!(
        "1. In Landscape mode choose **Import from File**, and pick `height.png`, which is {side} by {side}.
2. Set Scale to X {xy_scale}, Y {xy_scale}, Z {z_scale}, and leave Flip Y Axis off.
3. Give each weight-blended layer of your material its `weight_<biome>.png`, and import.
4. Set the landscape actor's Location to X 0, Y 0, Z {actor_z}.
5. `features.json` has world positions in centimetres. `rotation` is the yaw.
", xy_scale = typed(xy_scale), z_scale = typed(z_scale), actor_z = typed(actor_z)
    );
    Ok((
        json!({
            "resolution": side, "xy_scale": xy_scale, "z_scale": z_scale, "actor_z": actor_z,
            "weight_maps": maps,
        }),
        instructions,
    ))
}
