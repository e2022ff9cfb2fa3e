//! Ways between two positions.

use std::mem::MaybeUninit;

use super::lending::List;
use super::status::{Fallible, LwStatus, given, guard};
use super::world::LwWorld;
use crate::api::Way;
use crate::base::geometry::Point;

/// One point of a way. On a wrapped world a way runs on past the east or the west edge.
#[repr(C)]
pub struct LwWaypoint {
    /// Metres east.
    pub x: f64,
    /// Metres up: on the ground, or on a bridge's deck.
    pub y: f64,
    /// Metres south.
    pub z: f64,
    /// Metres on the map from the first point, so that the last one's is the way's length.
    pub distance: f64,
}

fn fill(list: List<LwWaypoint>, way: Option<Way>) -> Fallible {
    let mut last = None;
    let mut distance = 0.0;
    list.fill(&way.map(|way| way.points).unwrap_or_default(), |&[x, y, z]| {
        let at = Point::new(x, z);
        distance += last.replace(at).map_or(0.0, |last| (at - last).length());
        LwWaypoint { x, y, z, distance }
    })
}

/// Lists the points of the shortest way along the roads, which starts and ends on the roads nearest to two
/// positions. There are none if either has no road within `reach` metres, or no roads join them.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_way_by_road(
    world: Option<&LwWorld>,
    from_x: f64,
    from_z: f64,
    to_x: f64,
    to_z: f64,
    reach: f64,
    items: *mut LwWaypoint,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        fill(list, given(world, "world")?.world.way_by_road([from_x, from_z], [to_x, to_z], reach))
    })
}

/// Lists the points of the shortest walk between two positions, which fords rivers. There are none if the sea,
/// lakes and ground steeper than `max_slope` degrees leave no way, or either is off the map.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_way_overland(
    world: Option<&LwWorld>,
    from_x: f64,
    from_z: f64,
    to_x: f64,
    to_z: f64,
    max_slope: f64,
    items: *mut LwWaypoint,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let world = &given(world, "world")?.world;
        fill(list, world.way_overland([from_x, from_z], [to_x, to_z], max_slope as f32))
    })
}
