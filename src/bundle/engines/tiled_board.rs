//! The board as a hexagonal or a square Tiled map.

use std::io;

use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use super::entity::write_list;
use super::tiled::{layer, properties, property};
use super::{EngineFolder, Entity};
use crate::base::board::Board;
use crate::base::geometry::Point;
use crate::base::math::round_to;
use crate::base::shapes::Segment;
use crate::bundle::board::{Tile, Tiles};
use crate::compile::World;
use crate::raster::encode_png;
use crate::spec::{Biomes, Word};

/// Pixels across a tile, and down a hex from corner to corner. A hex's upright sides are half of that.
const WIDTH: u32 = 28;
const HEX_HEIGHT: u32 = 32;
/// Steps of elevation, from the lowest land to the highest.
const LEVELS: usize = 16;
/// The tiles in one row of a tileset's picture.
const SHEET_COLUMNS: usize = 16;
/// Pixels along an object's side.
const OBJECT: u32 = 30;
const CLEAR: [u8; 4] = [0; 4];

/// A map as it is put together.
struct TiledMap {
    board: Board,
    layers: Vec<Value>,
    tilesets: Vec<Value>,
    next_id: usize,
}

/// One layer, with the tileset of the same name.
struct TileLayer<'a> {
    name: &'static str,
    /// The properties of each tile of the set.
    kinds: Vec<Value>,
    /// The colour of one of those, at some pixels from its centre.
    paint: &'a dyn Fn(usize, Point) -> [u8; 4],
    kind_of: &'a dyn Fn(&Tile) -> Option<usize>,
}

impl TiledMap {
    fn tile_height(&self) -> u32 {
        if self.board.is_hex { HEX_HEIGHT } else { WIDTH }
    }

    fn pixel(&self, at: Point) -> Point {
        let Board { origin, pitch, is_hex, .. } = self.board;
        let height = f64::from(self.tile_height());
        let row = if is_hex { 0.75 * height } else { height };
        let east = ((at.x - origin.x) / pitch.x + 0.5) * f64::from(WIDTH);
        Point::new(round_to(east, 4), round_to((at.z - origin.z) / pitch.z * row + height / 2.0, 4))
    }

    fn is_inside(&self, offset: Point) -> bool {
        let height = f64::from(HEX_HEIGHT);
        !self.board.is_hex
            || offset.z.abs() <= height / 2.0 * (1.0 - offset.x.abs() / f64::from(WIDTH)) + 0.3
    }

    fn add_tiles(
        &mut self,
        keys: TileLayer,
        tiles: &Tiles,
        folder: &mut EngineFolder,
    ) -> io::Result<()> {
        let TileLayer { name, kinds, paint, kind_of } = keys;
        let height = self.tile_height();
        let columns = kinds.len().min(SHEET_COLUMNS);
        let rows = kinds.len().div_ceil(columns);
        let picture = RgbaImage::from_fn(WIDTH * columns as u32, height * rows as u32, |x, y| {
            let kind = (y / height) as usize * columns + (x / WIDTH) as usize;
            let from_centre =
                |pixel: u32, side: u32| f64::from(pixel % side) + 0.5 - f64::from(side) / 2.0;
            let offset = Point::new(from_centre(x, WIDTH), from_centre(y, height));
            Rgba(if kind < kinds.len() && self.is_inside(offset) {
                paint(kind, offset)
            } else {
                CLEAR
            })
        });
        let described = kinds
            .into_iter()
            .enumerate()
            .map(|(id, properties)| json!({"id": id, "properties": properties}));
        self.tilesets.push(json!({
            "firstgid": self.next_id, "name": name, "image": format!("{name}.png"),
            "imagewidth": picture.width(), "imageheight": picture.height(), "tilewidth": WIDTH, "tileheight": height,
            "tilecount": columns * rows, "columns": columns, "margin": 0, "spacing": 0, "tiles": Value::from_iter(described),
        }));
        let mut written = layer(self.layers.len() as u8 + 1, name, "tilelayer");
        written["width"] = self.board.shape.columns.into();
        written["height"] = self.board.shape.rows.into();
        written["data"] = tiles
            .all
            .iter()
            .map(|tile| kind_of(tile).map_or(0, |kind| self.next_id + kind))
            .collect();
        self.layers.push(written);
        self.next_id += columns * rows;
        folder.write(&format!("{name}.png"), &encode_png(picture))
    }

    fn add_ground(
        &mut self,
        world: &World,
        tiles: &Tiles,
        folder: &mut EngineFolder,
    ) -> io::Result<()> {
        let biomes = &world.ground.biomes.table.types;
        let kinds = biomes.iter().map(|biome| {
            json!([property("biome", json!(biome.id)), property("base_cost", biome.cost.into())])
        });
        let paint = &|kind: usize, _| {
            let [red, green, blue] = biomes[kind].color.0;
            [red, green, blue, 255]
        };
        self.add_tiles(
            TileLayer {
                name: "biomes",
                kinds: kinds.collect(),
                paint,
                kind_of: &|tile| Some(tile.biome.into()),
            },
            tiles,
            folder,
        )?;

        let (low, high) = world.ground.relief().own_land_span();
        let step = (high - low) / LEVELS as f32;
        let floor = |level: usize| json!(round_to(f64::from(low + step * level as f32), 2));
        let kinds = (0..LEVELS).map(|level| {
            json!([property("level", level.into()), property("height", floor(level))])
        });
        let paint = &|level: usize, _| [255, 255, 255, 10 * level as u8];
        let kind_of = &|tile: &Tile| {
            (tile.biome != Biomes::SEA)
                .then(|| (((tile.height - low) / step) as usize).min(LEVELS - 1))
        };
        self.add_tiles(
            TileLayer { name: "elevation", kinds: kinds.collect(), paint, kind_of },
            tiles,
            folder,
        )
    }

    /// A tile for each set of sides by which a line can leave.
    fn add_lines(
        &mut self,
        name: &'static str,
        color: [u8; 4],
        kind_of: &dyn Fn(&Tile) -> Option<usize>,
        tiles: &Tiles,
        folder: &mut EngineFolder,
    ) -> io::Result<()> {
        let board = self.board;
        let kinds =
            (0..1_usize << board.sides()).map(|sides| json!([property("sides", sides.into())]));
        let paint = &|sides: usize, offset: Point| {
            let spokes = (0..board.sides()).filter(|side| sides >> side & 1 == 1);
            let mut spokes = spokes
                .map(|side| Segment::new(Point::default(), board.across(side) * f64::from(WIDTH)));
            let is_on_it = offset.length() < 2.0
                || spokes.any(|spoke| spoke.squared_gap(offset - spoke.middle) < 4.0);
            if is_on_it { color } else { CLEAR }
        };
        self.add_tiles(TileLayer { name, kinds: kinds.collect(), paint, kind_of }, tiles, folder)
    }

    fn add_passability(&mut self, tiles: &Tiles, folder: &mut EngineFolder) -> io::Result<()> {
        let kinds =
            [true, false].map(|passable| json!([property("passable", passable.into())])).into();
        let is_hatched = |offset: Point| (offset.x + offset.z).rem_euclid(7.0) < 1.5;
        let paint = &|kind: usize, offset: Point| {
            if kind == 1 && is_hatched(offset) { [0, 0, 0, 70] } else { CLEAR }
        };
        self.add_tiles(
            TileLayer {
                name: "passability",
                kinds,
                paint,
                kind_of: &|tile| Some((!tile.is_passable).into()),
            },
            tiles,
            folder,
        )
    }

    /// Returns how many there are.
    fn add_objects(&mut self, world: &World, folder: &mut EngineFolder) -> io::Result<usize> {
        let atlas = crate::sprite::Atlas::of_squares(&world.sprites, crate::bundle::SPRITE_SIZE);
        let first = &atlas.index["sprites"][0];
        let [side, margin] = ["width", "x"].map(|key| first[key].as_u64().unwrap_or(1) as u32);
        self.tilesets.push(json!({
            "firstgid": self.next_id, "name": "atlas", "image": "atlas.png", "objectalignment": "center",
            "imagewidth": atlas.sheet.width(), "imageheight": atlas.sheet.height(), "tilewidth": side, "tileheight": side,
            "tilecount": world.sprites.sprites.len(), "columns": atlas.sheet.width() / (side + 2 * margin),
            "margin": margin, "spacing": 2 * margin,
        }));
        let mut anchors = Vec::new();
        let mut features = Vec::new();
        for (id, entity) in (1..).zip(entities(world)) {
            let sprite = entity.sprite();
            let at = self.pixel(entity.shape.centre);
            let mut object = json!({
                "id": id, "name": entity.name, "type": entity.type_name, "visible": true, "x": at.x, "y": at.z,
                "width": OBJECT, "height": OBJECT, "rotation": 0, "properties": properties(&entity),
            });
            if let Some(slot) = world.sprites.sprites.iter().rposition(|one| one.id == sprite) {
                object["gid"] = (self.next_id + slot).into();
            }
            if entity.instance.is_some() { &mut features } else { &mut anchors }.push(object);
        }
        let count = anchors.len() + features.len();
        for (name, objects) in [("anchors", anchors), ("features", features)] {
            let mut written = layer(self.layers.len() as u8 + 1, name, "objectgroup");
            written["objects"] = objects.into();
            self.layers.push(written);
        }
        folder.write("atlas.png", &encode_png(atlas.sheet))?;
        Ok(count)
    }
}

fn entities(world: &World) -> impl Iterator<Item = Entity<'_>> {
    Entity::all(world, |at, height| Some((at, height.into())))
}

pub(super) fn write(world: &World, tiles: &Tiles, folder: &mut EngineFolder) -> io::Result<()> {
    let board = tiles.board;
    let mut map = TiledMap { board, layers: Vec::new(), tilesets: Vec::new(), next_id: 1 };
    map.add_ground(world, tiles, folder)?;
    let river = &|tile: &Tile| (!tile.rivers.ids.is_empty()).then_some(tile.rivers.sides.into());
    map.add_lines("rivers", [58, 122, 190, 255], river, tiles, folder)?;
    let road = &|tile: &Tile| (!tile.routes.ids.is_empty()).then_some(tile.routes.sides.into());
    map.add_lines("roads", [122, 88, 54, 255], road, tiles, folder)?;
    map.add_passability(tiles, folder)?;
    let objects = map.add_objects(world, folder)?;
    let entry = |entity: Entity| {
        let at = map.pixel(entity.shape.centre);
        let mut entry = entity.identity();
        entry["position"] = json!({"x": at.x, "y": at.z, "z": round_to(entity.height, 3)});
        entry["rotation"] = entity.yaw.into();
        entry["scale"] = entity.scale.into();
        entry["sprite"] = entity.sprite().into();
        entry["parent"] = json!(entity.parent);
        entry["properties"] = entity.properties.into();
        entry
    };
    write_list(folder, "features.json", entities(world).map(entry))?;
    let (columns, rows) = (board.shape.columns, board.shape.rows);
    let mut written = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down", "infinite": false,
        "width": columns, "height": rows, "tilewidth": WIDTH, "tileheight": map.tile_height(),
        "nextlayerid": map.layers.len() + 1, "nextobjectid": objects + 1,
    });
    if board.is_hex {
        written["orientation"] = "hexagonal".into();
        written["hexsidelength"] = (HEX_HEIGHT / 2).into();
        written["staggeraxis"] = "y".into();
        written["staggerindex"] = "odd".into();
    }
    written["layers"] = map.layers.into();
    written["tilesets"] = map.tilesets.into();
    folder.stream("map.tmj", |file| writeln!(file, "{written}"))?;
    let kind = world.region().board.map(|keys| keys.kind.name());
    let numbers = json!({"target": "tiled", "kind": kind, "columns": columns, "rows": rows, "spacing": board.pitch.x, "tile_size": WIDTH});
    let instructions = format!(
        "Open `map.tmj`, with the pictures beside it. It is the region's board of {columns} by {rows} tiles, north up, and each tile
is {} m across. Its layers are the biomes, the elevation, the rivers, the roads and what is passable, and each tile's
properties say what it stands for. Anchors and features are objects that show their sprites from `atlas.png`.
In `features.json`, `x` and `y` are the pixels of a centre, `z` is its height in metres, and `rotation` is clockwise.
",
        super::typed(board.pitch.x)
    );
    folder.write_guides(&numbers, &instructions)
}
