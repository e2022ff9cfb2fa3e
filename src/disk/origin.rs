//! Where a region's text comes from, and where the files that it names are found.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::Folder;
use super::{DiskError, Sample, parent_of};
use crate::base::files::{FileSource, extension};
use crate::base::limits::TEXT_BYTES;
use crate::base::words::to_id;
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
}

pub(crate) struct Opened {
    pub text: String,
    pub encoding: Encoding,
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Origin {
    /// A region file, a heightmap, or a folder that holds a region or a bundle.
    pub fn at(path: &Path) -> Self {
        if raster::EXTENSIONS.contains(&&*extension(&name_of(path))) {
            return Self::Heightmap(path.to_owned());
        }
        let inside = [Sample::FILE, "region.yaml", "source/region.yml"].map(|name| path.join(name));
        Self::File(
            inside.into_iter().find(|file| file.is_file()).unwrap_or_else(|| path.to_owned()),
        )
    }

    /// The folder that the region's paths start from, unless it is built in.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Heightmap(path) => Some(parent_of(path)),
            Self::Sample(_) => None,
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
            Self::Sample(sample) => (sample.text().to_owned(), Encoding::default()),
        };
        Ok(Opened { text, encoding })
    }

    pub fn request(&self, text: String, sprites: SpriteMode) -> Request {
        let files: Arc<dyn FileSource> = match self {
            Self::File(path) | Self::Heightmap(path) => {
                Arc::new(Folder(parent_of(path).to_owned()))
            }
            Self::Sample(sample) => Arc::new(*sample),
        };
        let name =
            if let Self::File(path) = self { name_of(path) } else { Sample::FILE.to_owned() };
        Request { name, text, files, sprites }
    }
}
