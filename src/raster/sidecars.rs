//! The small files beside a heightmap that give its place, its units and its gaps.

use super::crs::{Crs, PlanUnit};
use super::file::{Header, RasterFile};
use super::formats::geotiff;
use super::gdal_metadata;
use super::georeference::Placing;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Bytes, FileSource, extension, file_name};
use crate::base::grid::Shape;
use crate::base::limits::{ASSET_BYTES, TEXT_BYTES};
use crate::yaml::decode;

#[derive(Clone)]
struct Sidecar {
    path: String,
    bytes: Bytes,
}

impl Sidecar {
    fn text(&self) -> String {
        decode(&self.bytes).0
    }

    fn is_projection(&self) -> bool {
        Crs::from_text(&self.text()).is_some()
    }

    fn is_world_file(&self) -> bool {
        world_file(&self.text(), Shape::flat(2, 2)).is_some()
    }

    fn is_metadata(&self) -> bool {
        gdal_metadata::describes_samples(&self.text())
    }

    fn is_mask(&self) -> bool {
        geotiff::open(&self.bytes).is_ok()
    }
}

/// Only files that read as what their names say are kept, since they are copied into bundles.
#[derive(Clone, Default)]
pub(crate) struct Sidecars {
    projection: Option<Sidecar>,
    world_file: Option<Sidecar>,
    metadata: Option<Sidecar>,
    mask: Option<Sidecar>,
    /// Those that are there and cannot be understood, or say nothing of use.
    unused: Vec<String>,
}

impl Sidecars {
    /// Finds the sidecars of the heightmap at `path`.
    pub fn find(path: &str, files: &dyn FileSource) -> Self {
        let ending = extension(path);
        let stem = if ending.is_empty() { path } else { &path[..path.len() - ending.len() - 1] };
        // A world file takes the first and last letters of the extension and a `w`: .tif has .tfw.
        let letters = ending.chars().take(1).chain(ending.chars().last());
        let short = letters.chain(['w']).collect::<String>();
        let long = format!("{ending}w");

        let mut unused = Vec::new();
        let mut find = |base: &str, endings: &[&str], limit, is_valid: fn(&Sidecar) -> bool| {
            let found = read_first(path, base, endings, limit, files)?;
            if is_valid(&found) {
                return Some(found);
            }
            unused.push(found.path);
            None
        };
        Self {
            projection: find(stem, &["prj"], TEXT_BYTES, Sidecar::is_projection),
            world_file: find(stem, &[&short, &long, "wld"], TEXT_BYTES, Sidecar::is_world_file),
            metadata: find(path, &["aux.xml"], TEXT_BYTES, Sidecar::is_metadata),
            mask: find(path, &["msk"], ASSET_BYTES, Sidecar::is_mask),
            unused,
        }
    }

    /// The path and the contents of each.
    pub fn files(&self) -> impl Iterator<Item = (&str, &Bytes)> {
        let all = [&self.projection, &self.world_file, &self.metadata, &self.mask];
        all.into_iter().flatten().map(|sidecar| (sidecar.path.as_str(), &sidecar.bytes))
    }

    pub fn unused(&self) -> &[String] {
        &self.unused
    }

    /// Adds what they say to what the file says itself.
    pub(super) fn complete(&self, header: &mut Header) {
        if header.placing.is_none()
            && let Some(file) = &self.world_file
        {
            header.placing = world_file(&file.text(), header.shape);
        }
        if header.crs.plan == PlanUnit::Unstated
            && let Some(file) = &self.projection
        {
            header.crs = Crs::from_text(&file.text()).unwrap_or_default();
        }
        if let Some(file) = &self.metadata {
            gdal_metadata::read_sidecar(&file.text(), header);
        }
    }

    /// A raster that is 0 where one of this shape has no data.
    pub(super) fn mask(&self, shape: Shape) -> Option<RasterFile> {
        let mask = geotiff::open(&self.mask.as_ref()?.bytes).ok()?;
        if mask.header.shape == shape { Some(mask) } else { None }
    }

    /// A warning for each that would have given the size of the cells, had it been understood.
    pub(super) fn doubts(&self) -> impl Iterator<Item = Diagnostic> {
        let placing = self.unused.iter().filter(|path| !matches!(&*extension(path), "xml" | "msk"));
        placing.map(|path| {
            Diagnostic::warning(format!("`{}` is not understood, and is left out", file_name(path)))
                .with_hint("set `terrain.size` to the heightmap's width in metres")
        })
    }
}

/// The first file, other than the heightmap itself, that is named `base` with one of `endings`, as it
/// is written or in capitals.
fn read_first(
    heightmap: &str,
    base: &str,
    endings: &[&str],
    limit: usize,
    files: &dyn FileSource,
) -> Option<Sidecar> {
    for ending in endings {
        for path in [format!("{base}.{ending}"), format!("{base}.{}", ending.to_uppercase())] {
            if let Ok(bytes) = files.read(&path, limit)
                && path != heightmap
            {
                return Some(Sidecar { path, bytes });
            }
        }
    }
    None
}

/// Six numbers: the steps of a column and of a row, and the centre of the first sample.
fn world_file(text: &str, shape: Shape) -> Option<Placing> {
    let numbers = text.split_whitespace().map(|word| word.replace(',', ".").parse::<f64>().ok());
    let [a, c, b, d, x, y] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
    let placing = Placing::from_corner([x, y], [a, c], [b, d], shape)?;
    Some(placing.moved(-0.5, -0.5))
}
