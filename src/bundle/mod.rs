//! Writes a world as a snapshot bundle. The same world always gives the same bytes.

mod board;
mod engines;
mod features;
mod fields;
mod lakes;
mod line_ends;
mod png_stream;
mod report;
mod routes;
mod source;
mod stored;
mod writer;

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

pub(crate) use board::Tiles;
pub(crate) use engines::{Crop, ENGINES, Estimate, Layout, Sampling, Target};
pub(crate) use features::{address, polyline, snapshot};
pub(crate) use routes::{graph, pads};
pub(crate) use stored::{Feature, HEIGHTS, Stored, is_contained};
pub(crate) use writer::{Hashing, hash};

use crate::base::cancel::Cancel;
use crate::base::files::{FileSink, Progress};
use crate::compile::World;
use crate::model::{Kind, procedural_files};
use crate::paint::{self, MapLayer, Style};
use crate::raster::encode_png;
use crate::spec::Pattern;
use crate::sprite::{Atlas, AtlasLayout, TEXTURE_PACKER};
use writer::{Items, Writer};

pub(crate) const MANIFEST: &str = "manifest.json";
pub(crate) const ENGINE: &str = "landwright";
const FORMAT: u32 = 1;
pub(crate) const SOURCE: &str = "source";
const SPRITE_SIZE: u32 = 64;
const PREVIEW_SIDE: usize = 1024;
/// The viewpoints that the report has pictures from.
const MOST_VIEWS: usize = 12;

fn engine() -> Value {
    json!({"name": ENGINE, "version": env!("CARGO_PKG_VERSION")})
}

/// The number that an `f32` prints as, so that JSON shows `1.3` rather than `1.2999999523162842`.
fn short(value: f32) -> f64 {
    value.to_string().parse().unwrap_or_default()
}

/// The sprites as a bundle has them.
pub(crate) fn atlas(world: &World) -> io::Result<Atlas> {
    let size = SPRITE_SIZE.min(Atlas::largest_size(&world.sprites));
    let layout = AtlasLayout { size, keys: world.region().sprites.atlas };
    Atlas::new(&world.sprites, layout).map_err(io::Error::other)
}

/// What a bundle holds for engines.
#[derive(Clone, Copy, Default)]
pub(crate) struct EngineFiles<'a> {
    /// Of two targets for one engine, the later is taken.
    pub targets: &'a [Target],
    pub sampling: Sampling,
}

impl EngineFiles<'_> {
    /// What their engines would not take as it is, and what would fit.
    pub fn misfits(self, world: &World) -> Vec<String> {
        let mut misfits = Vec::new();
        for target in self.targets {
            misfits.extend(
                target
                    .layout(world.ground.lattice(), self.sampling)
                    .ok()
                    .and_then(|layout| layout.misfit()),
            );
            misfits.extend((ENGINES[target.engine].misfit_of_a_world)(world));
        }
        misfits
    }

    /// The error says why they cannot be written for this world.
    pub fn check(self, world: &World) -> Result<(), String> {
        for target in self.targets {
            let engine = ENGINES[target.engine];
            if engine.since > world.region().edition {
                return Err(format!(
                    "the `{}` target needs edition {}; `landwright upgrade` moves a region to it",
                    engine.name, engine.since
                ));
            }
            target.layout(world.ground.lattice(), self.sampling)?;
        }
        Ok(())
    }
}

/// Returns the number of files written.
pub(crate) fn write(
    world: &World,
    EngineFiles { targets, sampling }: EngineFiles,
    sink: &mut dyn FileSink,
    progress: &mut dyn Progress,
    cancel: &Cancel,
) -> io::Result<usize> {
    let mut writer = Writer { sink, cancel, hashes: BTreeMap::new() };
    progress.begin("source");
    let mixed_line_ends = source::write(world, &mut writer)?;
    progress.begin("fields");
    let traits = fields::write(world, &mut writer)?;
    progress.begin("snapshots");
    features::write(world, &mut writer)?;
    if world.ground.surface.is_some() {
        writer.stream("routes.json", |file| writeln!(file, "{}", graph(world)))?;
        writer.json("pads.json", &pads(world))?;
        writer.stream("lakes.json", |file| {
            writeln!(file, "{}", json!(lakes::lakes(&world.ground)))
        })?;
        let kinds = BTreeSet::from_iter(world.region().patterns.iter().filter_map(Kind::of));
        for (name, bytes) in procedural_files(kinds) {
            writer.bytes(&format!("models/{name}"), &bytes)?;
        }
    }
    if let Some(tiles) = board::Tiles::of(world) {
        writer.stream("board.json", |file| tiles.write(file))?;
    }
    writer.json("grade.json", world.grade())?;

    progress.begin("pictures");
    write_pictures(world, &mut writer)?;

    let targets: BTreeMap<usize, Target> =
        targets.iter().map(|&target| (target.engine, target)).collect();
    for &target in targets.values() {
        progress.begin(ENGINES[target.engine].name);
        engines::write(world, target, sampling, &mut writer)?;
    }
    let targets = Vec::from_iter(targets.keys().map(|&engine| ENGINES[engine].name));
    let files = std::mem::take(&mut writer.hashes);
    let about = about(world, &traits, &targets);
    let mut manifest = WrittenManifest { about, mixed_line_ends, files, checksum: None };
    manifest.checksum = Some(checksum(&manifest)?);
    writer.json(MANIFEST, &manifest)?;
    Ok(manifest.files.len() + 1)
}

/// The sprite atlas, the previews, and the report that shows them.
fn write_pictures(world: &World, writer: &mut Writer) -> io::Result<()> {
    let mut atlas = atlas(world)?;
    writer.json("sprites/atlas.json", &atlas.index)?;
    writer.json(&format!("sprites/{TEXTURE_PACKER}"), &atlas.for_texture_packer())?;
    let mut sheet = encode_png(atlas.sheet);
    writer.bytes("sprites/atlas.png", &sheet)?;
    if world.region().sprites.atlas.native {
        // The report shows them all at one size.
        atlas = Atlas::of_squares(&world.sprites, SPRITE_SIZE);
        sheet = encode_png(atlas.sheet);
    }
    let map = |layer| {
        paint::map(&world.ground, Style { layer, side: PREVIEW_SIDE, shaded: true }, &paint::ATLAS)
    };
    let viewpoints = &world.region().viewpoints;
    let ((height, biomes), views) = rayon::join(
        || {
            rayon::join(
                || encode_png(map(MapLayer::Relief)),
                || encode_png(paint::with_markers(map(MapLayer::Biomes), world)),
            )
        },
        || {
            let views = paint::vistas(world, &viewpoints[..viewpoints.len().min(MOST_VIEWS)]);
            views.into_par_iter().map(encode_png).collect()
        },
    );
    let radar = encode_png(paint::radar::picture(world.grade()));
    let pictures = report::Pictures { height, biomes, radar, atlas: sheet, views };
    writer.bytes("previews/height.png", &pictures.height)?;
    writer.bytes("previews/biomes.png", &pictures.biomes)?;
    writer.bytes("previews/radar.png", &pictures.radar)?;
    writer.bytes("report.html", report::page(world, &pictures, &atlas.index).as_bytes())
}

#[derive(Serialize)]
struct WrittenManifest {
    #[serde(flatten)]
    about: Value,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    mixed_line_ends: BTreeMap<String, String>,
    files: BTreeMap<String, String>,
    /// The hash of all the rest, so that an edit to the manifest itself can be detected.
    #[serde(skip_serializing_if = "Option::is_none")]
    checksum: Option<String>,
}

/// The hash of a value as compact JSON.
fn checksum(value: &impl Serialize) -> io::Result<String> {
    let mut hashing = Hashing::new(io::sink());
    serde_json::to_writer(&mut hashing, value)?;
    Ok(hashing.finish())
}

fn about(world: &World, traits: &Value, targets: &[&str]) -> Value {
    let region = world.region();
    let relief = world.ground.relief();
    let shape = relief.lattice.shape.unwrapped();
    let biomes = region.biomes.types.iter().enumerate();
    let biomes = biomes.map(|(index, biome)| {
        json!({
            "index": index, "id": biome.id, "color": biome.color, "base_cost": biome.cost,
        })
    });
    let patterns = world.patterns().map(|(pattern, placed)| {
        json!({
            "id": pattern.id, "type": pattern.type_name, "count": placed.instances.len(),
            "table": pattern.exports_table(), "sprite": pattern.sprite(),
            "path": features::path_of(pattern),
        })
    });
    let mut about = json!({
            "format": FORMAT,
            "edition": region.edition,
            "reading": world.request.reading,
            "engine": engine(),
            "region": region.meta.name,
            "title": region.title(),
            "genome": region.genome(),
            "fingerprint": world.fingerprint(),
            "grid": {
                "columns": shape.columns,
                "rows": shape.rows,
                "cell": relief.lattice.cell,
                "wrap": relief.lattice.shape.wrap,
                "sea_level": short(relief.sea_level),
                "elevation": {"min": short(relief.budget.min), "max": short(relief.budget.max)},
            },
            "biomes": biomes.collect::<Value>(),
            "traits": traits,
            "patterns": patterns.collect::<Value>(),
            "sprites": world.request.sprites,
            "targets": targets,
    "attempt": region.attempt,
    "expectations": world.expectations,
    });
    if let Some(keys) = region.board {
        about["board"] = json!(keys);
    }
    if let Some(surface) = surface_keys(world) {
        about["surface"] = surface;
        about["fields"] = fields::listed(world);
        about["viewpoints"] = json!(region.viewpoints);
        for (position, pattern) in region.patterns.iter().enumerate() {
            about["patterns"][position]["model"] = model_of(pattern, world);
        }
    }
    about
}

/// What the surface is made with, besides the world. None in edition 1.
pub(crate) fn surface_keys(world: &World) -> Option<Value> {
    let region = world.region();
    let in_use = &world.ground.materials.as_ref()?.in_use;
    let materials =
        in_use.iter().map(|material| json!({"id": material.id, "color": material.color}));
    let rules = region.materials.rules.iter().filter(|rule| rule.enabled).map(|rule| {
        let when = rule.when.iter().map(|(name, range)| (name.clone(), range.to_string()));
        json!({
            "material": rule.material(), "when": Value::from_iter(when), "biomes": rule.biomes,
            "riverbed": rule.riverbed, "earthwork": rule.earthwork, "feather": short(rule.feather),
        })
    });
    Some(json!({
        "detail": short(region.terrain.detail),
        "materials": Value::from_iter(materials),
        "rules": Value::from_iter(rules),
    }))
}

/// What the manifest says of a pattern's model: its procedural kind, and its authored file with that file's hash.
pub(crate) fn model_of(pattern: &Pattern, world: &World) -> Value {
    let authored = world.models.in_use(pattern).map(|authored| &authored.path);
    json!({
        "kind": Kind::of(pattern).map(Kind::name),
        "file": authored.map(|path| source::stored_path(world, path)),
        "sha256": authored.and_then(|path| world.files.get(path)).map(|bytes| hash(bytes)),
    })
}
