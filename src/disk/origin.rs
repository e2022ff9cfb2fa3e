//! Where a region's text comes from, and where the files that it names are found.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::Folder;
use super::{DiskError, Sample, parent_of};
use super::{open_bundle, write_atomically};
use crate::base::files::{FileSource, extension};
use crate::base::limits::TEXT_BYTES;
use crate::base::words::to_id;
use crate::bundle::{MANIFEST, Stored};
use crate::compile::Request;
use crate::raster;
use crate::sprite::SpriteMode;
use crate::yaml::{self, Encoding};

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Origin {
    File(PathBuf),
    /// A region started from this heightmap, which has no file of its own yet.
    Heightmap(PathBuf),
    Sample(Sample),
    /// The source inside this bundle, which is never written to.
    Bundle(PathBuf),
}

pub(crate) struct Opened {
    pub text: String,
    pub encoding: Encoding,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn source_text(bundle: &Stored) -> io::Result<(String, Encoding)> {
    Ok(yaml::decode(&bundle.source().read(Sample::FILE, TEXT_BYTES)?))
}

impl Origin {
    /// A region file, a heightmap, a bundle, or a folder that holds a region.
    pub fn at(path: &Path) -> Self {
        if raster::EXTENSIONS.contains(&&*extension(&name_of(path))) {
            return Self::Heightmap(path.to_owned());
        }
        let bundle = if name_of(path) == MANIFEST { parent_of(path) } else { path };
        if extension(&name_of(path)) == "zip"
            || bundle.join(MANIFEST).is_file() && !bundle.join(Sample::FILE).exists()
        {
            return Self::Bundle(bundle.to_owned());
        }
        let names = Folder(path.to_owned()).list(".").unwrap_or_default();
        let inside = [Sample::FILE, "region.yaml"]
            .into_iter()
            .find_map(|usual| names.iter().rfind(|name| name.eq_ignore_ascii_case(usual)));
        Self::File(inside.map_or_else(|| path.to_owned(), |name| path.join(name)))
    }

    /// The folder that the region's paths start from, unless it is built in or in a bundle.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Heightmap(path) => Some(parent_of(path)),
            Self::Sample(_) | Self::Bundle(_) => None,
        }
    }

    pub fn open(&self) -> Result<Opened, DiskError> {
        let (text, encoding) = match self {
            Self::File(path) => {
                let read = Folder(parent_of(path).to_owned()).read(&name_of(path), TEXT_BYTES);
                yaml::decode(&read.map_err(|error| DiskError::new("read", path, &error))?)
            }
            Self::Heightmap(path) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let text = include_str!("../../resources/samples/from_heightmap.yml")
                    .replace("NAME", &yaml::flow(&to_id(&stem).into()))
                    .replace("PATH", &yaml::flow(&name_of(path).into()));
                (text, Encoding::default())
            }
            Self::Bundle(path) => source_text(&open_bundle(path)?)
                .map_err(|error| DiskError::new("open", path, &error))?,
            Self::Sample(sample) => (sample.text().to_owned(), Encoding::default()),
        };
        Ok(Opened { text, encoding })
    }

    pub fn request(&self, text: String, sprites: SpriteMode) -> Request {
        let bundle = if let Self::Bundle(path) = self { open_bundle(path).ok() } else { None };
        let unedited = bundle
            .as_ref()
            .filter(|bundle| source_text(bundle).is_ok_and(|(stored, _)| stored == text));
        let promised = unedited.map(|bundle| bundle.manifest.fingerprint.clone());
        let files: Arc<dyn FileSource> = match self {
            // If the bundle has gone, so have its files.
            Self::Bundle(_) => bundle.map_or(Arc::new(Sample::Blank), |bundle| bundle.source()),
            Self::File(path) | Self::Heightmap(path) => {
                Arc::new(Folder(parent_of(path).to_owned()))
            }
            Self::Sample(sample) => Arc::new(*sample),
        };
        let name =
            if let Self::File(path) = self { name_of(path) } else { Sample::FILE.to_owned() };
        Request { name, text, files, sprites, promised }
    }

    /// Writes the files that come with the region into a folder. None that is there already is changed.
    pub fn copy_assets(&self, folder: &Path) -> Result<(), DiskError> {
        match self {
            Self::Sample(sample) => sample.copy_assets(folder),
            Self::Bundle(path) => {
                let bundle = open_bundle(path)?;
                let assets = bundle
                    .manifest
                    .files
                    .keys()
                    .filter_map(|stored| Some((stored, stored.strip_prefix("source/")?)));
                // One at a time, since together they may not fit in memory.
                let assets =
                    assets.filter(|(_, name)| *name != Sample::FILE).map(|(stored, name)| {
                        Ok::<_, DiskError>((
                            folder.join(name),
                            bundle
                                .read(stored)
                                .map_err(|error| DiskError::new("read", path, &error))?,
                        ))
                    });
                for asset in assets.clone() {
                    let (target, bytes) = asset?;
                    // Another file of the same name would make the copy another world.
                    if std::fs::read(&target).is_ok_and(|other| other != *bytes) {
                        return Err(DiskError::new(
                            "write",
                            &target,
                            &io::Error::other("a different file is there; choose another folder"),
                        ));
                    }
                }
                assets.into_iter().try_for_each(|asset| {
                    asset.and_then(|(target, bytes)| write_atomically(&target, &bytes))
                })
            }
            Self::File(_) | Self::Heightmap(_) => Ok(()),
        }
    }
}
