//! A game's tiles, laid over the map from west to east.
//!
//! Hexes have a corner to the north, and each odd row lies half a tile further east.

use serde::Serialize;

use super::geometry::Point;
use super::grid::Shape;
use super::lattice::Lattice;

/// The distance between two rows of hexes, beside that between two columns.
const HEX_ROWS: f64 = 0.866_025_403_784_438_6;

/// A tile is known by its position in the rows, from the north-west.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Board {
    pub is_hex: bool,
    pub shape: Shape,
    /// Metres between two columns, and between two rows.
    pub pitch: Point,
    /// The centre of the first tile.
    pub origin: Point,
    map: Lattice,
}

impl Board {
    /// It has as many whole rows as fit, and lies midway between the north and the south edge.
    pub fn new(is_hex: bool, columns: usize, map: Lattice) -> Self {
        let stagger = if is_hex && !map.shape.wrap { 0.5 } else { 0.0 };
        let width = map.width() / (columns as f64 + stagger);
        let pitch = Point::new(width, if is_hex { HEX_ROWS * width } else { width });
        let depth = if is_hex { width / HEX_ROWS } else { width };
        // A little is added, so that a rounding error does not lose a row.
        let rows = ((map.depth() - depth) / pitch.z + 1e-6) as usize + 1;
        let origin = Point::new(width / 2.0, (map.depth() - (rows - 1) as f64 * pitch.z) / 2.0);
        Self { is_hex, shape: Shape { columns, rows, wrap: map.shape.wrap }, pitch, origin, map }
    }

    fn stagger(self, row: usize) -> f64 {
        if self.is_hex && row % 2 == 1 { 0.5 } else { 0.0 }
    }

    pub fn centre(self, tile: usize) -> Point {
        let (column, row) = self.shape.column_row(tile);
        let east = (column as f64 + self.stagger(row)) * self.pitch.x;
        self.origin + Point::new(east, row as f64 * self.pitch.z)
    }

    /// The one whose centre is nearest.
    pub fn tile_at(self, at: Point) -> usize {
        let from_origin = at - self.origin;
        let above = (from_origin.z / self.pitch.z).floor();
        let [first, second] = [above, above + 1.0].map(|row| {
            let row = (row as usize).min(self.shape.rows - 1);
            let column = (from_origin.x / self.pitch.x - self.stagger(row)).round();
            self.shape.clamped(column as isize, row as isize)
        });
        let away = |tile: usize| self.map.distance(at, self.centre(tile));
        if away(second) < away(first) { second } else { first }
    }

    pub fn sides(self) -> usize {
        if self.is_hex { 6 } else { 4 }
    }

    /// The way across one of a tile's sides, which are numbered clockwise from the east one.
    pub fn across(self, side: usize) -> Point {
        Point::toward(90.0 + 360.0 * side as f64 / self.sides() as f64)
    }

    /// The side of a tile that faces another.
    pub fn side_toward(self, tile: usize, other: usize) -> usize {
        let yaw = self.map.offset(self.centre(tile), self.centre(other)).yaw();
        let turns = (yaw - 90.0).rem_euclid(360.0) / 360.0;
        (turns * self.sides() as f64).round() as usize % self.sides()
    }

    /// The corner at which a side begins, going clockwise.
    pub fn corner(self, tile: usize, side: usize) -> Point {
        let half_turn = 180.0 / self.sides() as f64;
        let reach = self.pitch.x / 2.0 / libm::cos(half_turn.to_radians());
        self.centre(tile) + Point::toward(self.across(side).yaw() - half_turn) * reach
    }

    /// Lines that draw the tiles whose centres lie between two corners, with each side once.
    pub fn lines(self, north_west: Point, south_east: Point) -> impl Iterator<Item = Vec<Point>> {
        let Shape { columns, rows, .. } = self.shape;
        let span = |from: f64, to: f64, pitch: f64, count: usize| {
            (from / pitch - 1.0) as usize..((to / pitch + 2.0) as usize).min(count)
        };
        let [from, to] = [north_west - self.origin, south_east - self.origin];
        let across = span(from.x, to.x, self.pitch.x, columns);
        let down = span(from.z, to.z, self.pitch.z, rows);
        down.flat_map(move |row| across.clone().map(move |column| (column, row))).map(
            move |(column, row)| {
                // A tile's other sides are drawn by its neighbours, where it has them.
                let is_on_the_rim = column == 0 || row == 0 || column + 1 == columns;
                let sides = if is_on_the_rim { self.sides() } else { self.sides() / 2 };
                (0..=sides).map(|side| self.corner(self.shape.index(column, row), side)).collect()
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::genome::Genome;

    #[test]
    fn a_place_lies_on_the_tile_whose_centre_is_nearest() {
        for (is_hex, wrap) in [(true, false), (true, true), (false, false), (false, true)] {
            let map = Lattice::covering(1000.0, 700.0, 101, wrap);
            let board = Board::new(is_hex, 13, map);
            for number in 0..500 {
                let chance = Genome::from_name("tiles").at(number);
                let at =
                    Point::new(chance.at(0).between(0.0, 1000.0), chance.at(1).between(0.0, 700.0));
                let away = |tile: &usize| map.distance(at, board.centre(*tile));
                let nearest = (0..board.shape.len()).min_by(|a, b| away(a).total_cmp(&away(b)));
                assert_eq!(Some(board.tile_at(at)), nearest, "{at:?}");
            }
        }
    }

    #[test]
    fn neighbours_share_a_side() {
        for is_hex in [true, false] {
            let board = Board::new(is_hex, 10, Lattice::covering(1000.0, 1000.0, 101, false));
            for (tile, side) in [33, 44]
                .into_iter()
                .flat_map(|tile| (0..board.sides()).map(move |side| (tile, side)))
            {
                let other = board.tile_at(board.centre(tile) + board.across(side) * board.pitch.x);
                assert_eq!(board.side_toward(tile, other), side);
                let facing = board.side_toward(other, tile);
                assert!(
                    (board.corner(tile, side) - board.corner(other, facing + 1)).length() < 1e-6
                );
            }
        }
    }
}
