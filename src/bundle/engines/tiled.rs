//! A Tiled map, with a tile centred on each sample.

use std::io;

use image::{Rgb, RgbImage};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Axes, Engine, EngineFolder, EngineTerrain, Entity, Footing, Resampling, Sizing};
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
    among_all_since: Edition::First,
    sizing: Sizing { shares_edges: false, largest: 4097, ..Sizing::ANY },
    misfit_of_a_world: |_| None,
    write: |job, folder| match Tiles::of(job.world)
        .filter(|_| job.target.size.is_none() && job.is_unsampled)
    {
        Some(tiles) => super::tiled_board::write(job.world, &tiles, folder),
        None => {
            Resampling { axes: AXES, maps: |_| Vec::new(), write_piece, finish }.write(job, folder)
        }
    },
};

const AXES: Axes = Axes {
    placed: |layout, entity| {
        let Point { x, z } = pixel(layout.whole.spacing, entity.shape.centre);
        ([x, z, entity.height], entity.yaw)
    },
    direction: |[east, up, south]| [east, south, up],
    is_triangulated: false,
};

fn pixels(spacing: f64, metres: f64) -> f64 {
    round_to(metres / spacing * f64::from(TILE), 4)
}

fn pixel(spacing: f64, at: Point) -> Point {
    Point::new(pixels(spacing, at.x + spacing / 2.0), pixels(spacing, at.z + spacing / 2.0))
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

/// An instance's influence on each trait, the entity's own height, yaw, scale, sprite and parent, and its properties.
pub(super) fn properties(entity: &Entity) -> Vec<Value> {
    let mut properties = Vec::new();
    if let Some(pattern) = entity.pattern() {
        for (name, amount) in &pattern.influence {
            let value = match amount {
                Amount::Number(number) => json!(number.as_f64()),
                words => words.words().join(",").into(),
            };
            properties.push(property(name, value));
        }
    }
    // A trait's name has no dot, so these never clash with one.
    let site =
        [("site.height", entity.height), ("site.yaw", entity.yaw), ("site.scale", entity.scale)];
    for (name, value) in site {
        properties.push(property(name, json!(round_to(value, 3))));
    }
    properties.push(property("site.sprite", entity.sprite().into()));
    properties
        .extend(entity.parent.as_deref().map(|parent| property("site.parent", parent.into())));
    for (name, value) in &entity.properties {
        let is_taken = entity.pattern().is_some_and(|pattern| pattern.influence.contains_key(name))
            || name.starts_with("site.");
        properties.push(property(
            &format!("{}{name}", if is_taken { "properties." } else { "" }),
            value.clone(),
        ));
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
    let corner = pixel(terrain.lattice.cell, top_left - terrain.piece.offset());
    let mut object = json!({
        "id": number + 1, "name": entity.name, "type": entity.type_name, "visible": true,
        "x": corner.x, "y": corner.z, "width": pixels(terrain.lattice.cell, width),
        "height": pixels(terrain.lattice.cell, height), "rotation": rotation,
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

fn write_piece(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<()> {
    let footing = Footing::of(terrain.job, false);
    let entities = &|| {
        footing
            .entities()
            .filter(|entity| terrain.holds(entity.shape.centre, terrain.lattice.cell / 2.0))
    };
    let shape = terrain.lattice.shape;
    let biomes = &terrain.world.ground.biomes;
    let (tileset, _) = tileset(&biomes.table.types);
    let tilesets = json!([tileset]);
    let head = json!({
        "type": "map", "version": "1.8", "orientation": "orthogonal", "renderorder": "right-down",
        "infinite": false,
        "width": shape.columns, "height": shape.rows, "tilewidth": TILE, "tileheight": TILE,
        "nextlayerid": 4, "nextobjectid": entities().count() + 1,
    });
    let tile = |index: usize| {
        let (column, row) = shape.column_row(index);
        u16::from(biomes.index[terrain.nearest(column, row)]) + 1
    };
    let objects = |of_anchors: bool| {
        Items(move || {
            let entities = entities().enumerate();
            let wanted =
                entities.filter(move |(_, entity)| entity.instance.is_none() == of_anchors);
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
    folder.stream(&terrain.piece.file("map", "tmj"), |file| {
        serde_json::to_writer(&mut *file, &Map { head, layers, tilesets })?;
        writeln!(file)
    })
}

fn finish(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let shape = terrain.lattice.shape;
    folder.write("biomes.png", &encode_png(tileset(&terrain.world.ground.biomes.table.types).1))?;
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
