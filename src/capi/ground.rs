//! What a world's ground is like at a position.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::LwVector;
use super::lending::copy_out;
use super::status::{LwStatus, failure, given, guard, outside, text_at};
use super::world::LwWorld;

/// The ground at one position.
#[repr(C)]
pub struct LwGround {
    /// The id of the biome.
    pub biome: *const c_char,
    /// The id of the material that covers most of the spot. Edition 1 has none, and gives the biome.
    pub material: *const c_char,
    /// Of unit length, and measured over one metre.
    pub normal: LwVector,
    /// As `lw_world_height` gives it.
    pub height: f32,
    /// Metres of sea, lake or river, which are 0 on dry ground.
    pub water_depth: f32,
    /// The build cost, which is 100 on flat grassland.
    pub cost: u32,
}

/// A trait at one position.
#[repr(C)]
pub struct LwTraitValue {
    /// The name of its level, its tags with commas between, or its number.
    pub text: *const c_char,
    /// Levels are numbered from 0, and tags are bits.
    pub number: f32,
}

/// The height of the surface, with its detail, river beds and roads. Off the map it returns `Outside`.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_height(
    world: Option<&LwWorld>,
    x: f64,
    z: f64,
    height: Option<&mut MaybeUninit<f32>>,
) -> LwStatus {
    guard(|| {
        let height = given(height, "height")?;
        height.write(given(world, "world")?.world.height(x, z).ok_or_else(|| outside(x, z))?);
        Ok(())
    })
}

/// Many heights at once, which is quicker: rows from north to south, of samples that lie `spacing` metres
/// apart from (`west`, `north`). Off the map they are those of the nearest edge.
///
/// # Safety
/// `heights` is null or has room for `room` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_heights(
    world: Option<&LwWorld>,
    west: f64,
    north: f64,
    spacing: f64,
    columns: u32,
    rows: u32,
    heights: *mut f32,
    room: usize,
) -> LwStatus {
    guard(|| {
        let world = &given(world, "world")?.world;
        let counts = [columns as usize, rows as usize];
        let found = world.heights([west, north], spacing, counts).map_err(failure)?;
        // SAFETY: the caller vouches for it.
        unsafe { copy_out(&found, heights, "heights", room) }
    })
}

/// All that is known of the ground at a position. Off the map it returns `Outside`.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_ground(
    world: Option<&LwWorld>,
    x: f64,
    z: f64,
    ground: Option<&mut MaybeUninit<LwGround>>,
) -> LwStatus {
    guard(|| {
        let ground = given(ground, "ground")?;
        let LwWorld { world, texts } = given(world, "world")?;
        let read = || {
            Some(LwGround {
                biome: texts.lend(world.biome(x, z)?),
                material: texts.lend(world.material(x, z)?),
                normal: world.normal(x, z).map(|[x, y, z]| LwVector { x, y, z })?,
                height: world.height(x, z)?,
                water_depth: world.water_depth(x, z)?,
                cost: world.cost(x, z)?.into(),
            })
        };
        ground.write(read().ok_or_else(|| outside(x, z))?);
        Ok(())
    })
}

/// A signal such as "slope", or one of the region's own fields, at the nearest sample of the grid. Off the map
/// it returns `Outside`.
///
/// # Safety
/// `name` is null or ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_field(
    world: Option<&LwWorld>,
    name: *const c_char,
    x: f64,
    z: f64,
    value: Option<&mut MaybeUninit<f32>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let name = unsafe { text_at(name, "name") }?;
        let field = given(world, "world")?.world.field(name).map_err(failure)?;
        given(value, "value")?.write(field.at(x, z).ok_or_else(|| outside(x, z))?);
        Ok(())
    })
}

/// One of the traits that the region's patterns spread, at the nearest sample of the grid. Off the map it
/// returns `Outside`.
///
/// # Safety
/// `name` is null or ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_trait(
    world: Option<&LwWorld>,
    name: *const c_char,
    x: f64,
    z: f64,
    value: Option<&mut MaybeUninit<LwTraitValue>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let name = unsafe { text_at(name, "name") }?;
        let LwWorld { world, texts } = given(world, "world")?;
        let field = world.trait_field(name).map_err(failure)?;
        let (number, text) =
            field.at(x, z).zip(field.text_at(x, z)).ok_or_else(|| outside(x, z))?;
        given(value, "value")?.write(LwTraitValue { text: texts.lend(&text), number });
        Ok(())
    })
}
