//! The board of a strategy game.

use super::World;
use crate::base::board;
use crate::base::geometry::Point;
use crate::bundle::Tiles;
use crate::compile;

/// The tiles of a region's `board`, as `board.json` has them.
#[derive(Clone, Debug)]
pub struct Board {
    /// Hexes have a corner to the north, and each odd row lies half a tile further east.
    pub is_hex: bool,
    /// Tiles from west to east.
    pub columns: usize,
    /// Tiles from north to south.
    pub rows: usize,
    /// Metres between two neighbours in a row.
    pub tile_width: f64,
    /// Row by row, from the north-west.
    pub tiles: Vec<Tile>,
    layout: board::Board,
}

/// One tile of a [`Board`]. Its sides are numbered clockwise from the east one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tile {
    /// Tiles from the west edge.
    pub column: usize,
    /// Tiles from the north edge.
    pub row: usize,
    /// Its centre, on the ground or the water.
    pub position: [f64; 3],
    /// The id of the biome that most of it has.
    pub biome: String,
    /// Its mean build cost.
    pub cost: u16,
    /// Whether most of it is dry, and no steeper than the board's `max_slope`.
    pub is_passable: bool,
    /// A bit for each side that a river crosses.
    pub river_sides: u8,
    /// A bit for each side that a road crosses.
    pub route_sides: u8,
}

impl Board {
    fn of(world: &compile::World) -> Option<Self> {
        let surveyed = Tiles::of(world)?;
        let layout = surveyed.board;
        let tiles = surveyed.all.iter().enumerate().map(|(number, tile)| {
            let (column, row) = layout.shape.column_row(number);
            let Point { x, z } = layout.centre(number);
            Tile {
                column,
                row,
                position: [x, tile.height.into(), z],
                biome: world.ground.biomes.table.types[usize::from(tile.biome)].id.clone(),
                cost: tile.cost,
                is_passable: tile.is_passable,
                river_sides: tile.rivers.sides,
                route_sides: tile.routes.sides,
            }
        });
        Some(Self {
            is_hex: layout.is_hex,
            columns: layout.shape.columns,
            rows: layout.shape.rows,
            tile_width: layout.pitch.x,
            tiles: tiles.collect(),
            layout,
        })
    }
}

impl World {
    /// `None` if the region has no `board`.
    pub fn board(&self) -> Option<&Board> {
        self.0.board.get_or_make(|| self.on_its_threads(|| Board::of(self.compiled()))).as_ref()
    }

    /// The tile of the board whose centre is nearest.
    pub fn tile_at(&self, x: f64, z: f64) -> Option<&Tile> {
        let board = self.board()?;
        Some(&board.tiles[board.layout.tile_at(self.point_at(x, z)?)])
    }
}
