//! What is compared between two worlds, whether compiled or stored in a bundle.

use std::collections::BTreeMap;
use std::io;

use serde_json::{Value, json};

use super::key_changes::Keys;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::limits::TEXT_BYTES;
use crate::bundle::{HEIGHTS, Stored, graph, pads, polyline, snapshot, surface_keys};
use crate::compile::World;
use crate::raster::{RasterError, decode_picture};
use crate::spec;
use crate::yaml::{self, YamlFile};

/// What an anchor or an instance is known by in both worlds.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Name {
    /// The anchor's, or that of the instance's pattern.
    pub id: String,
    /// None for an anchor.
    pub index: Option<u64>,
}

/// An anchor or an instance.
#[derive(PartialEq)]
pub(super) struct Thing {
    pub at: Point,
    /// Whatever else can change about it.
    details: String,
}

pub(crate) struct Digest {
    pub(super) fingerprint: String,
    pub(super) lattice: Lattice,
    pub(super) heights: Grid<f32>,
    /// Positions in `biome_ids`.
    pub(super) biomes: Grid<u8>,
    pub(super) biome_ids: Vec<String>,
    /// The region's own fields, by id.
    pub(super) fields: BTreeMap<String, Grid<f32>>,
    /// Each drawn river as a bundle has it, by id.
    pub(super) courses: BTreeMap<String, Value>,
    /// The edges of each route and the pads of each pattern, as a bundle has them.
    pub(super) routes: BTreeMap<String, Vec<Value>>,
    pub(super) pads: BTreeMap<String, Vec<Value>>,
    pub(super) things: BTreeMap<Name, Thing>,
    pub(super) scores: Vec<f64>,
    /// As a manifest has it. None in edition 1.
    pub(super) surface: Option<Value>,
    pub(super) board: Option<Value>,
    /// None for a bundle whose source cannot be read.
    pub(super) keys: Option<Keys>,
}

fn details(yaw: f64, scale: f64, snapshot: Option<&Value>, properties: Option<Value>) -> String {
    let kept = snapshot.map(|snapshot| {
        ["feature_type", "geometry", "influence", "properties"].map(|key| &snapshot[key])
    });
    // As text, which takes a tenth of the memory. The order of keys means nothing.
    let mut details = json!([yaw, scale, kept, properties]);
    details.sort_all_objects();
    details.to_string()
}

impl Digest {
    pub fn of(world: &World) -> Self {
        let mut things = BTreeMap::new();
        for (anchor, site) in world.sites() {
            let name = Name { id: anchor.id.clone(), index: None };
            things.insert(name, Thing { at: site.at, details: json!(site.radius).to_string() });
        }
        for (pattern, placed) in world.patterns() {
            for instance in &placed.instances {
                let name = Name { id: pattern.id.clone(), index: Some(instance.index as u64) };
                let snapshot =
                    (!pattern.exports_table()).then(|| snapshot(world, pattern, instance));
                let has_a_column = pattern.exports_table() && pattern.varies();
                let properties =
                    has_a_column.then(|| world.properties(pattern).of(instance.index).into());
                let details = details(instance.yaw, instance.scale, snapshot.as_ref(), properties);
                things.insert(name, Thing { at: instance.at(), details });
            }
        }
        Self {
            fingerprint: world.fingerprint(),
            lattice: world.ground.lattice(),
            heights: world.ground.relief().height.clone(),
            biomes: world.ground.biomes.index.clone(),
            biome_ids: world.region().biomes.types.iter().map(|biome| biome.id.clone()).collect(),
            things,
            fields: world
                .fields
                .customs()
                .map(|field| (field.name.clone(), field.to_grid()))
                .collect(),
            courses: courses(
                world
                    .ground
                    .drainage()
                    .rivers
                    .iter()
                    .filter(|river| river.id.is_some())
                    .map(|river| polyline(river, world.region().edition)),
            ),
            keys: Some(Keys::of(&world.definition)),
            surface: surface_keys(world),
            board: world.region().board.map(|keys| json!(keys)),
            routes: grouped_by("route", graph(world)["edges"].take()),
            pads: grouped_by("pattern", pads(world)),
            scores: world.grade().axes.iter().map(|axis| axis.score).collect(),
        }
    }

    /// From the stored fields and features, with nothing compiled.
    pub fn read(bundle: &Stored) -> io::Result<Self> {
        let lattice = bundle.lattice();
        let manifest = &bundle.manifest;
        let anchors: Vec<Value> = bundle.json("anchors.json")?;
        let grade: Value = bundle.json("grade.json")?;
        let mut things: BTreeMap<Name, Thing> = anchors.iter().filter_map(stored_anchor).collect();
        for feature in bundle.features()? {
            let id = manifest.patterns[feature.pattern].id.clone();
            let snapshot = feature.snapshot.and_then(|text| serde_json::from_str(&text).ok());
            let details =
                details(feature.yaw, feature.scale, snapshot.as_ref(), feature.properties);
            things
                .insert(Name { id, index: Some(feature.index) }, Thing { at: feature.at, details });
        }
        let biomes = stored_biomes(bundle)?;
        let mut fields = BTreeMap::new();
        for field in &manifest.fields {
            fields.insert(field.id.clone(), bundle.samples(&field.file)?);
        }
        let of_the_surface =
            |path: &str| if manifest.surface.is_some() { bundle.json(path) } else { Ok(json!({})) };
        let axes = grade["axes"].as_array().into_iter().flatten();
        Ok(Self {
            fingerprint: manifest.fingerprint.clone(),
            lattice,
            heights: bundle.floats(HEIGHTS)?,
            biomes,
            biome_ids: manifest.biomes.iter().map(|biome| biome.id.clone()).collect(),
            things,
            fields,
            courses: courses(bundle.json::<Vec<Value>>("rivers.json")?),
            keys: stored_keys(bundle),
            surface: manifest.surface.clone(),
            board: manifest.board.clone(),
            routes: grouped_by(
                "route",
                of_the_surface("routes.json")?
                    .get_mut("edges")
                    .map(Value::take)
                    .unwrap_or_default(),
            ),
            pads: grouped_by("pattern", of_the_surface("pads.json")?),
            scores: axes.filter_map(|axis| axis["score"].as_f64()).collect(),
        })
    }
}

fn stored_keys(bundle: &Stored) -> Option<Keys> {
    const REGION: &str = "region.yml";
    let source = bundle.source();
    let (text, _) = yaml::decode(&source.read(REGION, TEXT_BYTES).ok()?);
    Some(Keys::of(&spec::load(&YamlFile::new(REGION, text), &*source).ok()?))
}

fn courses(rivers: impl IntoIterator<Item = Value>) -> BTreeMap<String, Value> {
    rivers.into_iter().filter_map(|river| Some((river["id"].as_str()?.to_owned(), river))).collect()
}

/// The items of a list, by the text that each has at a key.
fn grouped_by(key: &str, list: Value) -> BTreeMap<String, Vec<Value>> {
    let mut groups: BTreeMap<String, Vec<Value>> = BTreeMap::new();
    let Value::Array(items) = list else { return groups };
    for item in items {
        groups.entry(item[key].as_str().unwrap_or_default().to_owned()).or_default().push(item);
    }
    groups
}

fn stored_anchor(written: &Value) -> Option<(Name, Thing)> {
    let name = Name { id: written["id"].as_str()?.to_owned(), index: None };
    let position = &written["location"]["position"];
    let at = Point::new(position["x"].as_f64()?, position["z"].as_f64()?);
    Some((name, Thing { at, details: written["radius"].to_string() }))
}

fn stored_biomes(bundle: &Stored) -> io::Result<Grid<u8>> {
    let shape = bundle.lattice().shape;
    let unwrapped = shape.unwrapped();
    let check_size = |width: u32, height: u32| {
        if width as usize == unwrapped.columns && height as usize == unwrapped.rows {
            Ok(())
        } else {
            Err(RasterError::new("it is not the size of the grid", ""))
        }
    };
    let damaged = |error: RasterError| {
        io::Error::other(format!("`fields/biome.png` is damaged: {}", error.cause))
    };
    let bytes = bundle.read("fields/biome.png")?;
    let picture = decode_picture(&bytes, check_size).map_err(damaged)?.into_luma8();
    Ok(Grid::from_fn(shape, |column, row| picture[(column as u32, row as u32)][0]))
}
