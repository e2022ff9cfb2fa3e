//! What lies on each tile of the board.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use serde::Serialize;
use serde_json::json;

use super::Items;
use super::features::metres;
use crate::base::board::Board;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::shapes::Polyline;
use crate::compile::World;
use crate::spec::{Biomes, BoardKeys};

/// A line is followed in steps of this share of a tile.
const STEP: f64 = 0.1;

pub(crate) struct Tiles<'a> {
    world: &'a World,
    keys: BoardKeys,
    pub board: Board,
    pub all: Vec<Tile<'a>>,
}

#[derive(Clone, Default)]
pub(crate) struct Tile<'a> {
    /// The one that most of it has.
    pub biome: u8,
    /// At its centre.
    pub height: f32,
    pub cost: u16,
    pub is_passable: bool,
    /// Rivers go by their positions in `rivers.json`.
    pub rivers: Crossings<usize>,
    pub routes: Crossings<&'a str>,
    features: Vec<String>,
}

/// The lines of one kind that cross a tile.
#[derive(Clone, Default)]
pub(crate) struct Crossings<Id> {
    pub ids: BTreeSet<Id>,
    /// A bit for each side by which one leaves it.
    pub sides: u8,
}

impl<'a> Tiles<'a> {
    pub fn of(world: &'a World) -> Option<Self> {
        let keys = world.region().board?;
        let board = world.board()?;
        let mut tiles = Self { world, keys, board, all: Vec::new() };
        tiles.survey();
        for (position, river) in world.ground.drainage().rivers.iter().enumerate() {
            tiles.follow(&river.line(), position, |tile| &mut tile.rivers);
        }
        for (route, laid) in world.routes() {
            for road in laid.roads() {
                tiles.follow(&road.line(), route.id.as_str(), |tile| &mut tile.routes);
            }
        }
        let name = &world.region().meta.name;
        for (pattern, placed) in world.patterns() {
            for one in &placed.instances {
                tiles.all[board.tile_at(one.at())]
                    .features
                    .push(format!("{name}.{}.{}", pattern.id, one.index));
            }
        }
        Some(tiles)
    }

    fn survey(&mut self) {
        let Self { world, keys, board, .. } = *self;
        let ground = &world.ground;
        let map = ground.lattice();
        let tiles =
            Grid::from_index(map.shape, |sample| board.tile_at(map.point_of(sample)) as u32);
        let mut samples = vec![Vec::new(); board.shape.len()];
        for (sample, &tile) in tiles.values().iter().enumerate() {
            samples[tile as usize].push(sample);
        }
        for (tile, mut samples) in samples.into_iter().enumerate() {
            let centre = map.wrapped(board.centre(tile));
            if samples.is_empty() {
                samples.push(map.nearest(centre));
            }
            let mut biomes = BTreeMap::<u8, usize>::new();
            for &sample in &samples {
                *biomes.entry(ground.biomes.index[sample]).or_default() += 1;
            }
            let is_open = |&&sample: &&usize| {
                !ground.drainage().cover[sample].is_standing()
                    && f64::from(ground.relief().slope[sample]) <= keys.max_slope
            };
            let cost: usize =
                samples.iter().map(|&sample| usize::from(ground.biomes.cost[sample])).sum();
            let wet: usize = biomes.range(..=Biomes::LAKE).map(|(_, count)| count).sum();
            biomes.retain(|&biome, _| (biome <= Biomes::LAKE) == (2 * wet >= samples.len()));
            let biome =
                biomes.into_iter().max_by_key(|&(_, count)| count).map_or(0, |(biome, _)| biome);
            self.all.push(Tile {
                biome,
                height: ground.standing_height(centre),
                cost: ((cost + samples.len() / 2) / samples.len()) as u16,
                is_passable: biome > Biomes::LAKE
                    && 2 * samples.iter().filter(is_open).count() >= samples.len(),
                ..Tile::default()
            });
        }
    }

    fn follow<Id: Ord + Copy>(
        &mut self,
        line: &Polyline,
        id: Id,
        of: for<'t> fn(&'t mut Tile<'a>) -> &'t mut Crossings<Id>,
    ) {
        let board = self.board;
        let map = self.world.ground.lattice();
        let mut way: Vec<usize> = Vec::new();
        for &at in line.in_steps(STEP * board.pitch.x).points() {
            let tile = board.tile_at(map.wrapped(at));
            // A line that only brushes a tile, and comes back, does not cross it.
            if let Some(before) = way.iter().rev().take(3).position(|&earlier| earlier == tile) {
                way.truncate(way.len() - before);
                continue;
            }
            if let Some(&last) = way.last() {
                // Squares that meet at a corner are joined through one that is beside both.
                let beside = board.centre(last)
                    + board.across(board.side_toward(last, tile)) * board.pitch.x;
                way.extend(
                    Some(board.tile_at(map.wrapped(beside)))
                        .filter(|&beside| beside != tile && beside != last),
                );
            }
            way.push(tile);
        }
        for &tile in &way {
            of(&mut self.all[tile]).ids.insert(id);
        }
        for (tile, other) in
            way.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])])
        {
            of(&mut self.all[tile]).sides |= 1 << board.side_toward(tile, other);
        }
    }

    /// As `board.json`.
    pub fn write(&self, file: &mut dyn io::Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Written<T> {
            #[serde(flatten)]
            head: serde_json::Value,
            tiles: T,
        }
        let Self { world, keys, board, .. } = *self;
        let sides =
            |bits: u8| Vec::from_iter((0..board.sides()).filter(|side| bits >> side & 1 == 1));
        let written = |(position, tile): (usize, &Tile)| {
            let (column, row) = board.shape.column_row(position);
            let Point { x, z } = board.centre(position);
            let biome = &world.ground.biomes.table.types[usize::from(tile.biome)].id;
            json!({
                "column": column, "row": row, "x": metres(x), "z": metres(z), "biome": biome,
                "height": metres(tile.height), "cost": tile.cost,
                "water": Some(biome).filter(|_| tile.biome <= Biomes::LAKE), "passable": tile.is_passable,
                "rivers": tile.rivers.ids, "river_sides": sides(tile.rivers.sides),
                "routes": tile.routes.ids, "route_sides": sides(tile.routes.sides), "features": tile.features,
            })
        };
        let head = json!({"kind": keys.kind, "columns": board.shape.columns, "rows": board.shape.rows, "tile_width": metres(board.pitch.x)});
        let tiles = Items(|| self.all.iter().enumerate().map(written));
        serde_json::to_writer(&mut *file, &Written { head, tiles })?;
        writeln!(file)
    }
}
