//! Finds authored art by its name. The folder is listed once, and not asked for every file that might exist.

use std::collections::{BTreeMap, BTreeSet};

use super::file_stem;
use super::sources::unusable_art;
use crate::base::diagnostic::Diagnostic;
use crate::base::file_names::portable_name;
use crate::base::files::{FileSource, extension, join};

/// The formats that art may be in. Of several files for one sprite, the earlier here wins.
pub(crate) const ART_EXTENSIONS: [&str; 8] =
    ["png", "webp", "gif", "bmp", "jpg", "jpeg", "aseprite", "ase"];
/// Formats that artists save in, which cannot be read.
const OTHER_PICTURES: [&str; 11] =
    ["psd", "kra", "xcf", "svg", "tga", "tif", "tiff", "dds", "exr", "avif", "jxl"];

pub(super) struct ArtFolder {
    path: String,
    /// Each file's name, keyed by that name in lower case.
    names: BTreeMap<String, String>,
}

impl ArtFolder {
    pub fn list(path: String, files: &dyn FileSource) -> Self {
        let names = files.list(&path).unwrap_or_default();
        Self { path, names: names.into_iter().map(|name| (name.to_lowercase(), name)).collect() }
    }

    fn file(&self, id: &str, extensions: &[&str]) -> Option<String> {
        let stem = file_stem(id);
        for extension in extensions {
            let plain = format!("{stem}.{extension}");
            for name in [portable_name(&plain), plain] {
                if let Some(found) = self.names.get(&name.to_lowercase()) {
                    return Some(join(&self.path, found));
                }
            }
        }
        None
    }

    /// The path and the stem of each picture that is named after none of these ids.
    pub fn strays<'a>(&self, ids: impl Iterator<Item = &'a str>) -> Vec<(String, &str)> {
        let mut stems = BTreeSet::new();
        for stem in ids.map(file_stem) {
            stems.insert(portable_name(&stem).to_lowercase());
            stems.insert(stem.to_lowercase());
        }
        let mut strays = Vec::new();
        for name in self.names.values().filter(|name| !name.starts_with('.')) {
            let Some((stem, _)) = name.rsplit_once('.') else { continue };
            if ART_EXTENSIONS.contains(&&*extension(name)) && !stems.contains(&stem.to_lowercase())
            {
                strays.push((join(&self.path, name), stem));
            }
        }
        strays
    }

    /// The path of an entry's art. If all that it has is in another format, a warning says so.
    pub fn find(&self, id: &str, problems: &mut Vec<Diagnostic>) -> Option<String> {
        let art = self.file(id, &ART_EXTENSIONS);
        if art.is_none()
            && let Some(other) = self.file(id, &OTHER_PICTURES)
        {
            problems.push(unusable_art(&other, "art is PNG, WebP, GIF, BMP, JPEG or Aseprite"));
        }
        art
    }
}
