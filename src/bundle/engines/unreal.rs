//! Unreal's landscape: left-handed centimetres, with X east, Y south and Z up.

use std::io;

use serde_json::{Value, json};

use super::maps;
use super::{
    Axes, Engine, EngineFolder, EngineTerrain, Footing, Picture, Resampling, Sizing, scene, typed,
};
use crate::base::math::round_to;
use crate::bundle::png_stream::Pixels;
use crate::spec::Edition;

const SIZES: [usize; 7] = [127, 253, 505, 1009, 2017, 4033, 8129];
/// Cells along the side of the largest component, of which a larger landscape has a whole number.
const LARGEST_COMPONENT: usize = 510;

pub(super) const ENGINE: Engine = Engine {
    name: "unreal",
    title: "Unreal",
    is_legal: |side| SIZES.contains(&side),
    legal: "127, 253, 505, 1009, 2017, 4033 or 8129",
    since: Edition::First,
    among_all_since: Edition::First,
    sizing: Sizing { is_square: true, shares_edges: false, largest: 8129, ..Sizing::ANY },
    misfit_of_a_world: |_| None,
    write: |job, folder| {
        Resampling { axes: AXES, maps: maps::usual, write_piece, finish }.write(job, folder)
    },
};

const AXES: Axes = Axes {
    // A yaw of 0 faces along X.
    placed: |_, entity| {
        let at = entity.shape.centre;
        ([at.x, at.z, entity.height].map(|metres| 100.0 * metres), round_to(entity.yaw - 90.0, 1))
    },
    direction: |[east, up, south]| [east, south, up],
    is_triangulated: false,
};

fn write_piece(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<()> {
    let piece = &terrain.piece;
    let whole = |row| terrain.steps(row).flat_map(u16::to_be_bytes).collect();
    // The script's way to a landscape takes the high byte as red, and the low one as green.
    let split =
        |row| terrain.steps(row).flat_map(|step| [(step >> 8) as u8, step as u8, 0]).collect();
    let mut pictures = vec![
        Picture::new(piece.file("height", "png"), Pixels::Grey16, whole),
        Picture::new(piece.file("height_rg", "png"), Pixels::Rgb, split),
    ];
    for (index, biome) in terrain.biomes() {
        let file = piece.file(&format!("weight_{}", biome.id), "png");
        pictures.push(Picture::new(file, Pixels::Grey8, move |row| terrain.weights(index, row)));
    }
    folder.pngs(terrain.lattice.shape, &pictures)
}

fn finish(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    scene::write(&Footing::of(terrain.job, false), [terrain.low, terrain.high], folder)?;
    folder.write(
        "import_landwright.py",
        include_bytes!("../../../resources/importers/unreal/import_landwright.py"),
    )?;
    let weights = terrain
        .biomes()
        .into_iter()
        .map(|(_, biome)| json!({"file": format!("weight_{}.png", biome.id), "biome": biome.id}));
    let whole = terrain.job.layout.whole.shape();
    let longer = whole.columns.max(whole.rows);
    let side = SIZES
        .into_iter()
        .find(|&side| side >= longer)
        .unwrap_or((longer - 1).next_multiple_of(LARGEST_COMPONENT) + 1);
    let xy_scale = 100.0 * terrain.lattice.cell;
    // At a Z scale of 100 the 16 bits span 512 m, with the middle value at the actor's own height.
    let z_scale = (terrain.high - terrain.low) * 100.0 / 512.0;
    // Unreal divides that span by 65,536 and not 65,535, so the actor is raised by half a step to share the error out.
    let actor_z = 50.0 * (terrain.low + terrain.high + (terrain.high - terrain.low) / 65_536.0);
    let instructions = format!(
        "1. In Landscape mode choose **Import from File**, and pick `{file}`. Make the landscape {side} by {side}, which is
   the smallest legal size that holds the ground.
2. Set Scale to X {xy_scale}, Y {xy_scale}, Z {z_scale}, and leave Flip Y Axis off.
3. Give each weight-blended layer of your material its `material_<id>.png`, and import.
4. Set the landscape actor's Location to X 0, Y 0, Z {actor_z}.
5. Choose **Tools > Execute Python Script** on `import_landwright.py`, for the water, roads, scatter and features.
   After each export, that script alone brings the landscape up to date too, from `height_rg.png`.
6. `features.json` and any `scatter.json` have world positions in centimetres. `rotation` is the yaw.
",
        file = terrain.job.layout.pieces()[0].file("height", "png"),
        xy_scale = typed(xy_scale),
        z_scale = typed(z_scale),
        actor_z = typed(actor_z)
    );
    let numbers = json!({
        "resolution": side,
        "xy_scale": xy_scale,
        "z_scale": z_scale,
        "actor_z": actor_z,
        "weight_maps": Value::from_iter(weights),
    });
    Ok((numbers, instructions))
}
