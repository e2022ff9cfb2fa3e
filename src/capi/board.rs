//! The board of a strategy game.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::lending::{List, LwBool, Texts};
use super::status::{Fallible, LwStatus, given, guard, outside};
use super::world::LwWorld;
use crate::api::{Board, Tile, World};

/// The size of a board.
#[repr(C)]
pub struct LwBoard {
    /// Metres between two neighbours in a row.
    pub tile_width: f64,
    /// Tiles from west to east.
    pub columns: u32,
    /// Tiles from north to south.
    pub rows: u32,
    /// Hexes have a corner to the north, and each odd row lies half a tile further east.
    pub is_hex: LwBool,
}

/// One tile of a board. Its sides are numbered clockwise from the east one.
#[repr(C)]
pub struct LwTile {
    /// The id of the biome that most of it has.
    pub biome: *const c_char,
    /// Metres east, of its centre.
    pub x: f64,
    /// Metres up, on the ground or the water.
    pub y: f64,
    /// Metres south.
    pub z: f64,
    /// Tiles from the west edge.
    pub column: u32,
    /// Tiles from the north edge.
    pub row: u32,
    /// Its mean build cost.
    pub cost: u32,
    /// A bit for each side that a river crosses.
    pub river_sides: u32,
    /// A bit for each side that a road crosses.
    pub route_sides: u32,
    /// Whether most of it is dry, and no steeper than the board's `max_slope`.
    pub is_passable: LwBool,
}

impl LwTile {
    fn new(tile: &Tile, texts: &Texts) -> Self {
        let [x, y, z] = tile.position;
        Self {
            biome: texts.lend(&tile.biome),
            x,
            y,
            z,
            column: tile.column as u32,
            row: tile.row as u32,
            cost: tile.cost.into(),
            river_sides: tile.river_sides.into(),
            route_sides: tile.route_sides.into(),
            is_passable: tile.is_passable.into(),
        }
    }
}

fn board_of(world: &World) -> Fallible<&Board> {
    world.board().ok_or_else(|| (LwStatus::NotFound, "the region has no `board`".to_owned()))
}

/// Describes the board. A region with no `board` gives `NotFound`, here and for its tiles.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_board(
    world: Option<&LwWorld>,
    board: Option<&mut MaybeUninit<LwBoard>>,
) -> LwStatus {
    guard(|| {
        let found = board_of(&given(world, "world")?.world)?;
        given(board, "board")?.write(LwBoard {
            tile_width: found.tile_width,
            columns: found.columns as u32,
            rows: found.rows as u32,
            is_hex: found.is_hex.into(),
        });
        Ok(())
    })
}

/// Lists the board's tiles, row by row from the north-west.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_tiles(
    world: Option<&LwWorld>,
    items: *mut LwTile,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let LwWorld { world, texts } = given(world, "world")?;
        list.fill(&board_of(world)?.tiles, |tile| LwTile::new(tile, texts))
    })
}

/// The tile whose centre is nearest to a position. Off the map it returns `Outside`.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_tile_at(
    world: Option<&LwWorld>,
    x: f64,
    z: f64,
    tile: Option<&mut MaybeUninit<LwTile>>,
) -> LwStatus {
    guard(|| {
        let LwWorld { world, texts } = given(world, "world")?;
        board_of(world)?;
        let found = world.tile_at(x, z).ok_or_else(|| outside(x, z))?;
        given(tile, "tile")?.write(LwTile::new(found, texts));
        Ok(())
    })
}
