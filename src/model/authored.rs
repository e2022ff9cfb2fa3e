//! Finds each pattern's authored model, by the same rules as a sprite's art.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::gltf_reader;
use super::kind::Kind;
use super::mesh::Model;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Bytes, FileSource, cause, join};
use crate::base::limits::{MODEL_BYTES, MODEL_FILES};
use crate::spec::{Edition, Pattern, Region};
use crate::sprite::SpriteMode;

/// The group by which models are named among the sprites, and their folder among the authored art.
const GROUP: &str = "models";

/// All that a set of models is made from.
#[derive(Default)]
pub(crate) struct ModelSources {
    /// For each pattern that has a file: its id, its key, the file's path, and whether it is set aside.
    pub wanted: Vec<(String, String, String, bool)>,
    /// Each file, or why it cannot be read.
    pub files: BTreeMap<String, Result<Bytes, String>>,
    /// Each buffer and image, with the model that names it.
    pub companions: Vec<(String, String)>,
}

pub(crate) struct AuthoredModel {
    pub path: String,
    pub model: Arc<Model>,
    /// It is listed in `sprites.procedural`.
    pub is_declined: bool,
}

#[derive(Default)]
pub(crate) struct ModelSet {
    /// By the id of the pattern.
    pub authored: BTreeMap<String, AuthoredModel>,
    pub remarks: Vec<Diagnostic>,
}

impl ModelSources {
    pub fn gather(region: &Region, mode: SpriteMode, files: &dyn FileSource) -> Self {
        let mut sources = Self::default();
        if mode == SpriteMode::Procedural || region.edition == Edition::First {
            return sources;
        }
        let folder = region.sprites.authored.as_ref().map(|authored| join(authored, GROUP));
        let listed = folder.as_ref().and_then(|folder| files.list(folder).ok()).unwrap_or_default();
        let in_the_folder = |stem: &str| {
            let is_its = |name: &&String| {
                ["glb", "gltf"]
                    .iter()
                    .any(|end| name.eq_ignore_ascii_case(&format!("{stem}.{end}")))
            };
            Some(join(folder.as_ref()?, listed.iter().find(is_its)?))
        };
        for pattern in region.patterns.iter().filter(|pattern| pattern.enabled) {
            let by_kind = || in_the_folder(Kind::of_one(pattern)?.name());
            let Some(path) =
                pattern.model.clone().or_else(|| in_the_folder(&pattern.id)).or_else(by_kind)
            else {
                continue;
            };
            let is_declined = region.sprites.procedural.contains(&ModelSet::name_of(pattern));
            let key = if pattern.model.is_some() {
                format!("{}.model", pattern.key())
            } else {
                pattern.key()
            };
            sources.read(&path, files);
            sources.wanted.push((pattern.id.clone(), key, path, is_declined));
        }
        sources
    }

    fn read(&mut self, path: &str, files: &dyn FileSource) {
        if self.files.contains_key(path) {
            return;
        }
        let read = |path: &str| files.read(path, MODEL_BYTES).map_err(|error| cause(&error));
        let bytes = read(path);
        for (companion, kind) in
            bytes.iter().flat_map(|bytes| gltf_reader::companions(path, bytes)).take(MODEL_FILES)
        {
            let found = read(&companion).and_then(|bytes| kind.checked(&companion, bytes));
            if found.is_ok() {
                self.companions.push((companion.clone(), path.to_owned()));
            }
            self.files.insert(companion, found);
        }
        self.files.insert(path.to_owned(), bytes);
    }
}

impl ModelSet {
    pub fn new(sources: &ModelSources) -> Self {
        let mut set = Self::default();
        let mut read = BTreeMap::new();
        for (id, key, path, is_declined) in &sources.wanted {
            let found = read.entry(path).or_insert_with(|| {
                gltf_reader::read(path, &sources.files[path].clone()?, &sources.files).map(Arc::new)
            });
            match found.clone() {
                Ok(model) => {
                    set.authored.insert(
                        id.clone(),
                        AuthoredModel { path: path.clone(), model, is_declined: *is_declined },
                    );
                }
                Err(cause) => {
                    let warning = Diagnostic::warning(format!("cannot use `{path}`: {cause}"));
                    set.remarks
                        .push(warning.with_hint("a procedural model stands in").about(key.clone()));
                }
            }
        }
        set
    }

    /// As `sprites.procedural` lists it.
    pub fn name_of(pattern: &Pattern) -> String {
        format!("{GROUP}/{}", pattern.id)
    }

    /// None where a pattern is shown with procedural models.
    pub fn in_use(&self, pattern: &Pattern) -> Option<&AuthoredModel> {
        self.authored.get(&pattern.id).filter(|authored| !authored.is_declined)
    }
}
