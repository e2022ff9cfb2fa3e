//! A Tiled map, with a tile centred on each sample.

use std::io;

use image::{Rgb, RgbImage};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Engine, EngineFolder, EngineTerrain, Entity, Resampling};
use crate::base::geometry::{Outline, Point};
use crate::base::math::round_to;
use crate::bundle::Items;
use crate::bundle::board::Tiles;
use crate::raster::encode_png;
use crate::spec::Edition;
use crate::spec::{Amount, Biome};

/// Pixels along a tile's side.
const TILE: u32 = 8;

pub(super) const ENGINE: Engine = Engine {
    name: "tiled",
    title: "Tiled",
    is_legal: |side| (2..=4097).contains(&side),
    legal: "2 to 4097",
    since: Edition::First,
    write: |job, folder| match Tiles::of(job.world).filter(|_| job.target.size.is_none()) {
        Some(tiles) => super::tiled_board::write(job.world, &tiles, folder),
        None => RESAMPLING.write(job, folder),
    },
};

const RESAMPLING: Resampling = Resampling {
    is_square: false,
    placed: |terrain, entity| {
        let Point { x, z } = pixel(terrain, entity.shape.centre);
        ([x, z, entity.height], entity.yaw)
    },
    write,
};

fn pixels(terrain: &EngineTerrain, metres: f64) -> f64 {
    round_to(metres / terrain.lattice.cell * f64::from(TILE), 4)
}

fn pixel(terrain: &EngineTerrain, at: Point) -> Point {
    let half = terrain.lattice.cell / 2.0;
    Point::new(pixels(terrain, at.x + half), pixels(terrain, at.z + half))
}

pub(super) fn property(name: &str, value: Value) -> Value {
    let (kind, value) = match value {
        // Tiled's integers have 32 bits.
        Value::Number(ref number)
            if number.as_i64().is_some_and(|whole| i32::try_from(whole).is_ok()) =>
        {
            ("int", value)
        }
        Value::Number(_) => ("float", value),
        Value::Bool(_) => ("bool", value),
        Value::String(_) => ("string", value),
        other => ("string", other.to_string().into()),
    };
    json!({"name": name, "type": kind, "value": value})
}

/// An instance's influence on each trait and its properties, and then the entity's own height, yaw and scale.
pub(super) fn properties(entity: &Entity) -> Vec<Value> {
    let mut properties = Vec::new();
    if let Some((pattern, _)) = entity.pattern {
        for (name, amount) in &pattern.influence {
            let value = match amount {
                Amount::Number(number) => json!(number.as_f64()),
                words => words.words().join(",").into(),
            };
            properties.push(property(name, value));
        }
        for (name, value) in entity.properties.iter().filter(|_| entity.shows_its_properties()) {
            let is_taken = pattern.influence.contains_key(name) || name.starts_with("site.");
            let prefix = if is_taken { "properties." } else { "" };
            properties.push(property(&format!("{prefix}{name}"), value.clone()));
        }
    }
    // A trait's name has no dot, so these never clash with one.
    let site =
        [("site.height", entity.height), ("site.yaw", entity.yaw), ("site.scale", entity.scale)];
    for (name, value) in site {
        properties.push(property(name, json!(round_to(value, 3))));
    }
    properties
}

fn object(terrain: &EngineTerrain, number: usize, entity: &Entity) -> Value {
    let (width, height) = match entity.shape.outline {
        Outline::Point => (0.0, 0.0),
        Outline::Circle { radius } => (2.0 * radius, 2.0 * radius),
        Outline::Rectangle { width, height } => (width, height),
    };
    // An object is placed by its top left corner and turns about it. A circle is not turned.
    let rotation =
        if matches!(entity.shape.outline, Outline::Rectangle { .. }) { entity.yaw } else { 0.0 };
    let forward = Point::toward(rotation);
    let top_left = entity.shape.centre + forward * (height / 2.0) - forward.right() * (width / 2.0);
    let corner = pixel(terrain, top_left);
    let mut object = json!({
        "id": number + 1, "name": entity.name, "type": entity.type_name, "visible": true,
        "x": corner.x, "y": corner.z, "width": pixels(terrain, width),
        "height": pixels(terrain, height), "rotation": rotation,
        "properties": properties(entity),
    });
    match entity.shape.outline {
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
struct TileLayer<Data> {
    #[serde(flatten)]
    head: Value,
    width: usize,
    height: usize,
    data: Data,
}

#[derive(Serialize)]
struct ObjectLayer<Objects> {
    #[serde(flatten)]
    head: Value,
    objects: Objects,
}

pub(super) fn layer(id: u8, name: &str, kind: &str) -> Value {
    json!({"id": id, "name": name, "type": kind, "x": 0, "y": 0, "opacity": 1, "visible": true})
}

/// A tileset with one tile of flat colour for each biome, and its picture.
fn tileset(biomes: &[Biome]) -> (Value, RgbImage) {
    let picture = RgbImage::from_fn(TILE * biomes.len() as u32, TILE, |x, _| {
        Rgb(biomes[(x / TILE) as usize].color.0)
    });
    let tiles = biomes.iter().enumerate().map(|(id, biome)| {
        json!({
            "id": id, "type": biome.id, "properties": [property("base_cost", biome.cost.into())],
        })
    });
    let tileset = json!({
        "firstgid": 1, "name": "biomes", "image": "biomes.png", "imagewidth": picture.width(),
        "imageheight": TILE,
        "tilewidth": TILE, "tileheight": TILE, "tilecount": biomes.len(), "columns": biomes.len(),
        "margin": 0, "spacing": 0,
        "tiles": tiles.collect::<Value>(),
    });
    (tileset, picture)
}

fn write(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let shape = terrain.lattice.shape;
    let biomes = &terrain.world.ground.biomes;
    let (tileset, tileset_picture) = tileset(&biomes.table.types);
    let tilesets = json!([tileset]);
    let head = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false,
        "width": shape.columns, "height": shape.rows, "tilewidth": TILE, "tileheight": TILE,
        "nextlayerid": 4, "nextobjectid": terrain.entities().count() + 1,
    });
    let tile = |index: usize| {
        let (column, row) = shape.column_row(index);
        u16::from(biomes.index[terrain.nearest(column, row)]) + 1
    };
    let objects = |of_anchors: bool| {
        Items(move || {
            let entities = terrain.entities().enumerate();
            let wanted = entities.filter(move |(_, entity)| entity.pattern.is_none() == of_anchors);
            wanted.map(|(number, entity)| object(terrain, number, &entity))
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
    folder.write("biomes.png", &encode_png(tileset_picture))?;
    let instructions = format!(
        "Open `map.tmj`, with `biomes.png` beside it. It is {} by {} tiles of {TILE} pixels, north up, and each tile is
{} m across. Anchors and features are objects, with their influence as properties.

In `features.json`, `x` and `y` are the pixels of a centre, `z` is its height in metres, and `rotation` is
clockwise.
",
        shape.columns, shape.rows, super::typed(terrain.lattice.cell)
    );
    Ok((json!({"tile_size": TILE}), instructions))
}
