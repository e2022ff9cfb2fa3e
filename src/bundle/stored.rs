//! Reads a bundle back. Nothing in it is trusted.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{ENGINE, FORMAT, MANIFEST, SOURCE, checksum, line_ends};
use crate::base::files::{Bytes, FileSource, cause, join};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::base::lattice::Lattice;
use crate::base::limits::{ASSET_BYTES, SAMPLES};
use crate::spec::Reading;
use crate::sprite::SpriteMode;
use crate::terrain::Cover;

pub(crate) const HEIGHTS: &str = "fields/height.r32";

#[derive(Deserialize)]
pub(crate) struct Manifest {
    pub region: String,
    pub genome: Genome,
    pub fingerprint: String,
    grid: GridKeys,
    pub biomes: Vec<BiomeKeys>,
    pub patterns: Vec<PatternKeys>,
    pub sprites: SpriteMode,
    /// Absent in edition 1.
    pub surface: Option<Value>,
    pub board: Option<Value>,
    #[serde(default)]
    pub fields: Vec<FieldKeys>,
    /// The SHA-256 of each.
    pub files: BTreeMap<String, String>,
    #[serde(default)]
    mixed_line_ends: BTreeMap<String, String>,
    /// How its source's heightmaps are read. The first release did not say.
    #[serde(default = "first_reading")]
    pub reading: Reading,
}

impl Manifest {
    /// Everything in it that is used as a path. A pattern's id may stand in for its path.
    fn paths(&self) -> impl Iterator<Item = &String> {
        let of_patterns =
            self.patterns.iter().flat_map(|pattern| pattern.path.iter().chain([&pattern.id]));
        self.files.keys().chain(of_patterns).chain(self.fields.iter().map(|field| &field.file))
    }
}

fn first_reading() -> Reading {
    Reading::First
}

#[derive(Deserialize)]
struct GridKeys {
    columns: usize,
    rows: usize,
    cell: f64,
    wrap: bool,
}

#[derive(Deserialize)]
pub(crate) struct BiomeKeys {
    pub id: String,
}

#[derive(Deserialize)]
pub(crate) struct PatternKeys {
    pub id: String,
    #[serde(rename = "type")]
    pub type_name: String,
    /// Whether its instances are rows of a CSV file rather than snapshots.
    table: bool,
    /// The first release gave neither of these.
    path: Option<String>,
    pub sprite: Option<String>,
    /// Absent in edition 1.
    pub model: Option<Value>,
}

/// One of the region's own fields.
#[derive(Deserialize)]
pub(crate) struct FieldKeys {
    pub id: String,
    pub file: String,
}

pub(crate) struct Feature {
    /// A position in the manifest's patterns.
    pub pattern: usize,
    pub index: u64,
    pub at: Point,
    pub height: f64,
    pub yaw: f64,
    pub scale: f64,
    /// As compact JSON; none for a row of a table.
    pub snapshot: Option<String>,
    /// Those in a table's last column.
    pub properties: Option<Value>,
}

impl Feature {
    /// None if the snapshot lacks a key, or names none of the `patterns`.
    fn of_snapshot(written: &RawValue, patterns: &[PatternKeys]) -> Option<Self> {
        let snapshot: Value = serde_json::from_str(written.get()).ok()?;
        let position = |axis: &str| snapshot["location"]["position"][axis].as_f64();
        Some(Self {
            pattern: patterns.iter().position(|pattern| snapshot["pattern_id"] == *pattern.id)?,
            index: snapshot["instance_index"].as_u64()?,
            at: Point::new(position("x")?, position("z")?),
            height: position("y")?,
            yaw: snapshot["yaw"].as_f64()?,
            scale: snapshot["scale"].as_f64()?,
            snapshot: Some(snapshot.to_string()),
            properties: None,
        })
    }

    /// None unless the row of the table is six numbers.
    fn of_row(row: &str, pattern: usize) -> Option<Self> {
        let numbers: Vec<f64> = row.split(',').map_while(|number| number.parse().ok()).collect();
        let [index, x, height, z, yaw, scale] = numbers[..] else { return None };
        let at = Point::new(x, z);
        let quoted = row.split_once('"').and_then(|(_, rest)| rest.trim_end().strip_suffix('"'));
        let properties =
            quoted.and_then(|text| serde_json::from_str(&text.replace("\"\"", "\"")).ok());
        Some(Self {
            pattern,
            index: index as u64,
            at,
            height,
            yaw,
            scale,
            snapshot: None,
            properties,
        })
    }
}

pub(crate) struct Stored {
    pub manifest: Manifest,
    pub files: Arc<dyn FileSource>,
}

/// A bundle's `source/`, out of which no path leads.
struct SourceFolder(Arc<dyn FileSource>);

/// Whether a path stays inside the folder that it starts from, on any system.
pub(crate) fn is_contained(path: &str) -> bool {
    !path.contains(['\\', ':']) && path.split('/').all(|step| !matches!(step, "" | ".."))
}

fn in_source(path: &str) -> io::Result<String> {
    if is_contained(path) {
        Ok(join(SOURCE, path))
    } else {
        Err(io::Error::other("it lies outside the bundle"))
    }
}

impl FileSource for SourceFolder {
    fn read(&self, path: &str, limit: usize) -> io::Result<Bytes> {
        self.0.read(&in_source(path)?, limit)
    }

    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        self.0.list(&in_source(folder)?)
    }
}

fn damaged(path: &str, why: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("`{path}` is damaged: {why}"))
}

fn read(files: &dyn FileSource, path: &str) -> io::Result<Bytes> {
    files
        .read(path, ASSET_BYTES)
        .map_err(|error| io::Error::other(format!("`{path}` cannot be read: {}", cause(&error))))
}

fn json<T: DeserializeOwned>(files: &dyn FileSource, path: &str) -> io::Result<T> {
    serde_json::from_slice(&read(files, path)?).map_err(|error| damaged(path, error))
}

impl Stored {
    pub fn open(files: Arc<dyn FileSource>) -> io::Result<Self> {
        let written: Value = json(&*files, MANIFEST)?;
        if written["engine"]["name"] != ENGINE {
            return Err(io::Error::other("it is not a Landwright bundle"));
        }
        if let Some(format) = written["format"].as_u64()
            && format > FORMAT.into()
        {
            return Err(io::Error::other(format!(
                "it is in bundle format {format}, and the newest known is {FORMAT}; update Landwright"
            )));
        }
        let manifest = Manifest::deserialize(written).map_err(|error| damaged(MANIFEST, error))?;
        let GridKeys { columns, rows, cell, .. } = manifest.grid;
        if columns.min(rows) < 2
            || columns.saturating_mul(rows) > SAMPLES
            || !(1e-9..1e12).contains(&cell)
        {
            return Err(damaged(MANIFEST, "no world has such a grid"));
        }
        if let Some(path) = manifest.paths().find(|path| !is_contained(path)) {
            return Err(damaged(MANIFEST, format!("`{path}` leads outside the bundle")));
        }
        Ok(Self { manifest, files })
    }

    pub fn lattice(&self) -> Lattice {
        let GridKeys { columns, rows, cell, wrap } = self.manifest.grid;
        Lattice { shape: Shape { columns: columns - usize::from(wrap), rows, wrap }, cell }
    }

    pub fn read(&self, path: &str) -> io::Result<Bytes> {
        read(&*self.files, path)
    }

    pub fn json<T: DeserializeOwned>(&self, path: &str) -> io::Result<T> {
        json(&*self.files, path)
    }

    /// The first release's manifests have no checksum, and count as unedited.
    pub fn has_an_edited_manifest(&self) -> io::Result<bool> {
        let mut written: serde_json::Map<String, Value> = self.json(MANIFEST)?;
        let Some(stated) = written.shift_remove("checksum") else { return Ok(false) };
        Ok(stated != checksum(&written)?)
    }

    /// Whether a file whose hash is not the listed one has only had its line ends changed.
    pub fn differs_only_in_line_ends(&self, path: &str) -> bool {
        let Manifest { files, mixed_line_ends, .. } = &self.manifest;
        let Some(listed) = mixed_line_ends.get(path).or(files.get(path)) else { return false };
        let Ok(bytes) = self.read(path) else { return false };
        line_ends::hashes(path, &bytes).is_some_and(|hashes| hashes.contains(listed))
    }

    /// The files that its region names.
    pub fn source(&self) -> Arc<dyn FileSource> {
        Arc::new(SourceFolder(self.files.clone()))
    }

    /// An error unless a field of floats of this many bytes fits the grid.
    pub fn check_length(&self, path: &str, bytes: u64) -> io::Result<()> {
        let expected = 4 * self.lattice().shape.unwrapped().len() as u64;
        if bytes == expected {
            Ok(())
        } else {
            Err(damaged(path, format!("it has {bytes} bytes and not {expected}")))
        }
    }

    pub fn samples(&self, path: &str) -> io::Result<Grid<f32>> {
        let bytes = self.read(path)?;
        let shape = self.lattice().shape;
        self.check_length(path, bytes.len() as u64)?;
        Ok(Grid::from_fn(shape, |column, row| {
            f32::from_le_bytes(bytes.as_chunks().0[shape.unwrapped().index(column, row)])
        }))
    }

    /// The same, for a field that must be finite everywhere.
    pub fn floats(&self, path: &str) -> io::Result<Grid<f32>> {
        let field = self.samples(path)?;
        if field.values().iter().all(|value| value.is_finite()) {
            Ok(field)
        } else {
            Err(damaged(path, "it holds something that is not a number"))
        }
    }

    /// Whether each of these features is on the sea or a lake.
    pub fn are_afloat(&self, features: &[Feature]) -> io::Result<Vec<bool>> {
        let path = "fields/water.png";
        let image =
            image::load_from_memory(&self.read(path)?).map_err(|error| damaged(path, error))?;
        let covers = image.into_luma8();
        let lattice = self.lattice();
        let is_afloat = |feature: &Feature| {
            let sample = lattice.nearest(feature.at);
            let column = (sample % lattice.shape.columns) as u32;
            let row = (sample / lattice.shape.columns) as u32;
            let standing = [Cover::Sea as u8, Cover::Lake as u8];
            covers.get_pixel_checked(column, row).is_some_and(|cover| standing.contains(&cover[0]))
        };
        Ok(features.iter().map(is_afloat).collect())
    }

    /// By pattern, and then by index.
    pub fn features(&self) -> io::Result<Vec<Feature>> {
        let patterns = &self.manifest.patterns;
        // One at a time, since a snapshot takes several times its text once it is parsed.
        let bytes = self.read("features.json")?;
        let all: Vec<&RawValue> =
            serde_json::from_slice(&bytes).map_err(|error| damaged("features.json", error))?;
        let mut features = Vec::new();
        for written in all {
            let Some(feature) = Feature::of_snapshot(written, patterns) else {
                return Err(damaged("features.json", "a snapshot lacks a key"));
            };
            features.push(feature);
        }
        for (pattern, keys) in patterns.iter().enumerate().filter(|(_, keys)| keys.table) {
            let path = keys.path.clone().unwrap_or_else(|| format!("features/{}.csv", keys.id));
            let table = self.read(&path)?;
            let table = String::from_utf8_lossy(&table);
            // The first line is the heading.
            for (line, row) in (1..).zip(table.lines()).skip(1) {
                let Some(feature) = Feature::of_row(row, pattern) else {
                    return Err(damaged(&path, format!("line {line} is not six numbers")));
                };
                features.push(feature);
            }
        }
        features.sort_by_key(|feature| (feature.pattern, feature.index));
        Ok(features)
    }
}
