//! A Tiled map, with a tile centred on each sample.

use std::io;

use image::{Rgb, RgbImage};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Engine, EngineFolder, Sheet, Thing};
use crate::base::geometry::{Outline, Point};
use crate::base::math::round_to;
use crate::bundle::Items;
use crate::raster::encode_png;
use crate::spec::Amount;

/// Pixels along a tile's side.
const TILE: u32 = 8;

pub(super) const ENGINE: Engine = Engine {
    name: "tiled",
    title: "Tiled",
    is_legal: |side| (2..=4097).contains(&side),
    legal: "2 to 4097",
    is_square: false,
    placed: |sheet, thing| {
        let Point { x, z } = pixel(sheet, thing.shape.centre);
        ([x, z, thing.height], thing.yaw)
    },
    write,
};

fn pixels(sheet: &Sheet, metres: f64) -> f64 {
    round_to(metres / sheet.lattice.cell * f64::from(TILE), 4)
}

fn pixel(sheet: &Sheet, at: Point) -> Point {
    let half = sheet.lattice.cell / 2.0;
    Point::new(pixels(sheet, at.x + half), pixels(sheet, at.z + half))
}

fn property(name: &str, value: Value) -> Value {
    let kind = if value.is_u64() {
        "int"
    } else if value.is_number() {
        "float"
    } else {
        "string"
    };
    json!({"name": name, "type": kind, "value": value})
}

fn object(sheet: &Sheet, number: usize, thing: &Thing) -> Value {
    let (width, height) = match thing.shape.outline {
        Outline::Point => (0.0, 0.0),
        Outline::Circle { radius } => (2.0 * radius, 2.0 * radius),
        Outline::Rectangle { width, height } => (width, height),
    };
    // An object is placed by its top left corner and turns about it. A circle is not turned.
    let rotation =
        if matches!(thing.shape.outline, Outline::Rectangle { .. }) { thing.yaw } else { 0.0 };
    let forward = Point::toward(rotation);
    let corner = pixel(
        sheet,
        thing.shape.centre + forward * (height / 2.0) - forward.right() * (width / 2.0),
    );
    let influence =
        thing.pattern.iter().flat_map(|(pattern, _)| &pattern.influence).map(|(name, amount)| {
            match amount {
                Amount::Number(number) => property(name, json!(number.as_f64())),
                words => property(name, words.words().join(",").into()),
            }
        });
    // A trait's name has no dot, so these never clash with one.
    let own = [("site.height", thing.height), ("site.yaw", thing.yaw), ("site.scale", thing.scale)]
        .map(|(name, value)| property(name, json!(round_to(value, 3))));
    let mut object = json!({
        "id": number + 1, "name": thing.name, "type": thing.type_name, "visible": true,
        "x": corner.x, "y": corner.z, "width": pixels(sheet, width),
        "height": pixels(sheet, height), "rotation": rotation,
        "properties": influence.chain(own).collect::<Value>(),
    });
    match thing.shape.outline {
        Outline::Point => object["point"] = true.into(),
        Outline::Circle { .. } => object["ellipse"] = true.into(),
        Outline::Rectangle { .. } => {}
    }
    object
}

// The parts that grow with the world are made as they are written.

#[derive(Serialize)]
struct Map<Layers> {
    #[serde(flatten)]
    head: Value,
    layers: Layers,
    tilesets: Value,
}

#[derive(Serialize)]
struct TileLayer<Tiles> {
    #[serde(flatten)]
    head: Value,
    width: usize,
    height: usize,
    data: Tiles,
}

#[derive(Serialize)]
struct ObjectLayer<Objects> {
    #[serde(flatten)]
    head: Value,
    objects: Objects,
}

fn layer(id: u8, name: &str, kind: &str) -> Value {
    json!({"id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true})
}

fn write(sheet: &Sheet, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let shape = sheet.lattice.shape;
    let biomes = &sheet.world.ground.biomes;
    let types = &biomes.table.types;
    let tileset = RgbImage::from_fn(TILE * types.len() as u32, TILE, |x, _| {
        Rgb(types[(x / TILE) as usize].color.0)
    });
    let tiles = types.iter().enumerate().map(|(id, biome)| {
        json!({
            "id": id, "type": biome.id, "properties": [property("base_cost", biome.cost.into())],
        })
    });
    let head = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false,
        "width": shape.columns, "height": shape.rows, "tilewidth": TILE, "tileheight": TILE,
        "nextlayerid": 4, "nextobjectid": sheet.things().count() + 1,
    });
    let tilesets = json!([{
        "firstgid": 1, "name": "biomes", "image": "biomes.png", "imagewidth": tileset.width(),
        "imageheight": TILE,
        "tilewidth": TILE, "tileheight": TILE, "tilecount": types.len(), "columns": types.len(),
        "margin": 0, "spacing": 0,
        "tiles": tiles.collect::<Value>(),
    }]);
    let tile = |index: usize| {
        let (column, row) = shape.column_row(index);
        u16::from(biomes.index[sheet.nearest(column, row)]) + 1
    };
    let objects = |of_anchors: bool| {
        Items(move || {
            let things = sheet.things().enumerate();
            let wanted = things.filter(move |(_, thing)| thing.pattern.is_none() == of_anchors);
            wanted.map(|(number, thing)| object(sheet, number, &thing))
        })
    };
    let layers = (
        TileLayer {
            head: layer(1, "biomes", "tilelayer"),
            width: shape.columns,
            height: shape.rows,
            data: Items(|| (0..shape.len()).map(tile)),
        },
        ObjectLayer { head: layer(2, "anchors", "objectgroup"), objects: objects(true) },
        ObjectLayer { head: layer(3, "features", "objectgroup"), objects: objects(false) },
    );
    folder.stream("map.tmj", |file| {
        serde_json::to_writer(&mut *file, &Map { head, layers, tilesets })?;
        writeln!(file)
    })?;
    folder.write("biomes.png", &encode_png(tileset))?;
    let instructions = format!(
        "Open `map.tmj`, with `biomes.png` beside it. It is {} by {} tiles of {TILE} pixels, north up, and each tile is
{} m across. Anchors and features are objects, with their influence as properties.

In `features.json`, `x` and `y` are the pixels of a centre, `z` is its height in metres, and `rotation` is
clockwise.
",
        shape.columns, shape.rows, super::typed(sheet.lattice.cell)
    );
    Ok((json!({"tile_size": TILE}), instructions))
}
