//! Where a region's text comes from, and where the files that it names are found.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::folder::Folder;
use super::{DiskError, Sample, parent_of};
use super::{check_free_for, open_bundle, write_atomically};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileSource, extension};
use crate::base::limits::TEXT_BYTES;
use crate::base::words::to_id;
use crate::bundle::{MANIFEST, Stored};
use crate::compile::Request;
use crate::raster;
use crate::spec::Reading;
use crate::sprite::SpriteMode;
use crate::yaml::YamlFile;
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
    /// About how the file is stored.
    pub remarks: Vec<Diagnostic>,
}

impl Opened {
    pub fn of_text(text: String) -> Self {
        Self { text, encoding: Encoding::default(), remarks: Vec::new() }
    }

    pub fn of_file(name: &str, bytes: &[u8]) -> Self {
        let (text, encoding) = yaml::decode(bytes);
        Self { text, encoding, remarks: Vec::from_iter(encoding.remark(name, bytes)) }
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn source_text(bundle: &Stored) -> io::Result<Opened> {
    Ok(Opened::of_file(Sample::FILE, &bundle.source().read(Sample::FILE, TEXT_BYTES)?))
}

/// The file that stands for a region's folder.
pub(crate) fn region_file_in(folder: &Path) -> Option<PathBuf> {
    let names = Folder(folder.to_owned()).list(".").unwrap_or_default();
    let called = |usual: &str| names.iter().rfind(|name| name.eq_ignore_ascii_case(usual));
    let name = called(Sample::FILE).or_else(|| called("region.yaml"))?;
    Some(folder.join(name))
}

/// A region may have any extension, so a file of an unknown one is a heightmap only if it lacks the
/// one key that every region has. If it is neither, it then gets the list of heightmap formats.
fn is_a_heightmap(path: &Path) -> bool {
    let ending = extension(&name_of(path));
    if raster::EXTENSIONS.contains(&&*ending) {
        return true;
    }
    if !path.is_file() || ["yml", "yaml", "json", "zip"].contains(&&*ending) {
        return false;
    }
    match Folder::default().read(&path.to_string_lossy(), TEXT_BYTES) {
        Ok(bytes) => {
            let (text, _) = yaml::decode(&bytes);
            let is_binary = text.contains('\0');
            let may_be_a_region = text.is_empty() || text.contains("meta");
            is_binary || !may_be_a_region
        }
        Err(_) => path.metadata().is_ok_and(|metadata| metadata.len() > TEXT_BYTES as u64),
    }
}

impl Origin {
    /// A region file, a heightmap, a bundle, or a folder that holds a region.
    pub fn at(path: &Path) -> Self {
        if is_a_heightmap(path) {
            return Self::Heightmap(path.to_owned());
        }
        let bundle = if name_of(path) == MANIFEST { parent_of(path) } else { path };
        let is_bundle_folder =
            bundle.join(MANIFEST).is_file() && !bundle.join(Sample::FILE).exists();
        if extension(&name_of(path)) == "zip" || is_bundle_folder {
            return Self::Bundle(bundle.to_owned());
        }
        Self::File(region_file_in(path).unwrap_or_else(|| path.to_owned()))
    }

    /// A warning if this is a file inside a bundle, where an edit does not last.
    pub fn warning_about_editing(&self) -> Option<Diagnostic> {
        let Self::File(path) = self else { return None };
        let path = path.canonicalize().ok()?;
        let is_a_bundle =
            |folder: &&Path| folder.join(MANIFEST).is_file() && open_bundle(folder).is_ok();
        let bundle = path.ancestors().skip(1).find(is_a_bundle)?;
        let message = format!(
            "this file lies in the bundle {}; an edit makes `verify` fail, and the next export moves it aside",
            bundle.display()
        );
        let hint = "edit the region that was exported, or start a copy with `landwright new DIR --from BUNDLE`";
        Some(Diagnostic::warning(message).with_hint(hint))
    }

    /// The folder that the region's paths start from, unless it is built in or in a bundle.
    pub fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Heightmap(path) => Some(parent_of(path)),
            Self::Sample(_) | Self::Bundle(_) => None,
        }
    }

    pub fn open(&self) -> Result<Opened, DiskError> {
        match self {
            Self::File(path) => {
                let name = name_of(path);
                let read = Folder(parent_of(path).to_owned()).read(&name, TEXT_BYTES);
                let bytes = read.map_err(|error| DiskError::new("read", path, &error))?;
                Ok(Opened::of_file(&name, &bytes))
            }
            Self::Heightmap(path) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                let text = include_str!("../../resources/samples/from_heightmap.yml")
                    .replace("NAME", &yaml::flow(&to_id(&stem).into()))
                    .replace("PATH", &yaml::flow(&name_of(path).into()));
                Ok(Opened::of_text(text))
            }
            Self::Bundle(path) => source_text(&open_bundle(path)?)
                .map_err(|error| DiskError::new("open", path, &error)),
            Self::Sample(sample) => Ok(Opened::of_text(sample.text().to_owned())),
        }
    }

    pub fn request(&self, text: String, sprites: SpriteMode) -> Request {
        let bundle = if let Self::Bundle(path) = self { open_bundle(path).ok() } else { None };
        let mut expected_fingerprint = None;
        if let Some(bundle) = &bundle
            && source_text(bundle).is_ok_and(|stored| stored.text == text)
        {
            expected_fingerprint = Some(bundle.manifest.fingerprint.clone());
        }
        let reading = bundle.as_ref().map_or(Reading::default(), |bundle| bundle.manifest.reading);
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
        let file = YamlFile::new(name, text);
        Request { file, files, sprites, expected_fingerprint, reading, remarks: Vec::new() }
    }

    /// Writes the files that come with the region into a folder. None that is there already is changed.
    pub fn copy_assets(&self, folder: &Path) -> Result<(), DiskError> {
        match self {
            Self::Sample(sample) => sample.copy_assets(folder),
            Self::Bundle(path) => copy_bundle_assets(path, folder),
            Self::File(_) | Self::Heightmap(_) => Ok(()),
        }
    }
}

/// Copies the source of the bundle at `path` into `folder`, other than the region file itself.
fn copy_bundle_assets(path: &Path, folder: &Path) -> Result<(), DiskError> {
    let bundle = open_bundle(path)?;
    let mut assets = Vec::new();
    for stored in bundle.manifest.files.keys() {
        if let Some(name) = stored.strip_prefix("source/")
            && name != Sample::FILE
        {
            assets.push((stored, folder.join(name)));
        }
    }
    // The files may not fit in memory together, so each is read once to check it and again to write it.
    let read =
        |stored: &str| bundle.read(stored).map_err(|error| DiskError::new("read", path, &error));
    for (stored, target) in &assets {
        // Another file of the same name would make the copy another world.
        check_free_for(target, &read(stored)?)?;
    }
    for (stored, target) in &assets {
        write_atomically(target, &read(stored)?)?;
    }
    Ok(())
}
