//! A world's anchors and instances.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::LwTerrain;
use super::chunks::LwChunk;
use super::lending::{List, LwBool, Texts};
use super::status::{LwStatus, failure, given, guard, text_at};
use super::world::LwWorld;
use crate::api::Place;

/// An anchor, or one instance of a pattern.
#[repr(C)]
pub struct LwPlace {
    /// Such as "region::vale/features/village/3/" or "region::vale/anchors/summit/".
    pub address: *const c_char,
    /// The id of the anchor, or of the instance's pattern.
    pub id: *const c_char,
    /// A pattern's `type`, such as "feature.settlement.town", or an anchor's `kind`.
    pub kind: *const c_char,
    /// The id to hand to `lw_world_sprite`.
    pub sprite: *const c_char,
    /// The address of the instance that it was placed `per`, or "".
    pub parent: *const c_char,
    /// Its `properties`, with what `vary` drew for it, as a JSON object.
    pub properties: *const c_char,
    /// An instance's number within its pattern, of up to 53 bits. An anchor's is 0.
    pub index: u64,
    /// Metres east.
    pub x: f64,
    /// Metres up: on the surface, or afloat on the sea or a lake.
    pub y: f64,
    /// Metres south.
    pub z: f64,
    /// Degrees clockwise from north.
    pub yaw: f64,
    /// For its model.
    pub scale: f64,
    /// Metres from its centre to the farthest part of its shape.
    pub radius: f64,
    /// The `width` of its rectangle, or the diameter of its circle.
    pub width: f64,
    /// The `height` of its rectangle, or the diameter of its circle.
    pub depth: f64,
    /// False for an instance.
    pub is_anchor: LwBool,
}

impl LwPlace {
    fn new(place: &Place, texts: &Texts) -> Self {
        let [x, y, z] = place.position;
        let [width, depth] = place.size;
        Self {
            address: texts.lend(&place.address()),
            id: texts.lend(place.id),
            kind: texts.lend(place.kind),
            sprite: texts.lend(place.sprite),
            parent: texts.lend(&place.parent().map(|parent| parent.address()).unwrap_or_default()),
            properties: texts.lend(&place.properties()),
            index: place.index.unwrap_or_default(),
            x,
            y,
            z,
            yaw: place.yaw,
            scale: place.scale,
            radius: place.radius,
            width,
            depth,
            is_anchor: place.index.is_none().into(),
        }
    }
}

/// Lists the places that a name stands for. It is the id of an anchor or a pattern, a type or a namespace of
/// types, an address or the start of one, or "" for all. A name that the region lacks gives `NotFound`.
///
/// # Safety
/// `name` is null or ends in a zero byte, and `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_find(
    world: Option<&LwWorld>,
    name: *const c_char,
    items: *mut LwPlace,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let LwWorld { world, texts } = given(world, "world")?;
        // SAFETY: as above.
        let found = match unsafe { text_at(name, "name") }? {
            "" => world.places().collect(),
            name => world.find(name).map_err(failure)?,
        };
        list.fill(&found, |place| LwPlace::new(place, texts))
    })
}

/// Lists the places whose centres are within `radius` metres on the map, the nearest first.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_near(
    world: Option<&LwWorld>,
    x: f64,
    z: f64,
    radius: f64,
    items: *mut LwPlace,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let LwWorld { world, texts } = given(world, "world")?;
        list.fill(&world.near(x, z, radius), |place| LwPlace::new(place, texts))
    })
}

/// Lists the places whose centres lie in one chunk of the world's terrain. Each place is in just one.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_places_in_chunk(
    world: Option<&LwWorld>,
    terrain: Option<&LwTerrain>,
    chunk: LwChunk,
    items: *mut LwPlace,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let LwWorld { world, texts } = given(world, "world")?;
        let terrain = given(terrain, "terrain")?;
        let (id, _) = terrain.checked_chunk(chunk)?;
        let found = world.places_in_chunk(terrain.window.tiling, id);
        list.fill(&found, |place| LwPlace::new(place, texts))
    })
}
