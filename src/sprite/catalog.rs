//! Reads the catalogs that a region names, and finds each entry's authored art.

use std::collections::{BTreeMap, BTreeSet};

use super::art_folder::ArtFolder;
use super::game::GameData;
use super::{Design, Group, SpriteMode};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Bytes, FileSource, cause, join};
use crate::base::limits::ASSET_BYTES;
use crate::spec::keys::CATALOG;
use crate::spec::{Catalog, CatalogEntry, PathUse, Race, Reader, Sprites, read_tree};

/// All that a set of sprites is made from.
#[derive(Default)]
pub(crate) struct Sources {
    pub entries: Vec<SpriteSource>,
    /// Where the catalogs name other files.
    pub paths: Vec<PathUse>,
    pub problems: Vec<Diagnostic>,
    /// Files that were read and are not part of the world.
    pub unused: Vec<String>,
}

pub(crate) struct SpriteSource {
    pub id: String,
    pub group: Group,
    pub design: Design,
    pub art: Option<(String, Bytes)>,
    /// It is listed in `sprites.procedural`.
    pub declines_art: bool,
}

pub(super) fn unusable_art(path: &str, cause: &str) -> Diagnostic {
    Diagnostic::warning(format!("cannot use `{path}`: {cause}"))
        .with_hint("a procedural sprite stands in")
        .about("sprites")
}

impl Sources {
    /// `markers` are the sprites that anchors and patterns ask for; those in no catalog are added.
    pub fn gather(
        keys: &Sprites,
        markers: &[&str],
        mode: SpriteMode,
        files: &dyn FileSource,
    ) -> Self {
        let mut sources = Self::default();
        let (races, mut listed) = sources.read_catalogs(&keys.catalog, files);
        let mut known: BTreeSet<String> =
            listed.iter().map(|(_, entry)| entry.id.clone()).collect();
        for &id in markers {
            if known.insert(id.to_owned()) {
                let entry = CatalogEntry { id: id.to_owned(), ..CatalogEntry::default() };
                listed.push((Group::Markers, entry));
            }
        }
        listed.sort_by_key(|(group, _)| *group);

        let mut folders: BTreeMap<Group, ArtFolder> = BTreeMap::new();
        let declining: BTreeSet<&String> = keys.procedural.iter().collect();
        for (group, entry) in listed {
            let name = group.name_of(&entry.id);
            let declines_art = declining.contains(&name) || declining.contains(&entry.id);
            let path = if mode != SpriteMode::Authored {
                None
            } else if let Some(named) = keys.art.get(&name).or(entry.sprite.as_ref()) {
                Some(named.clone())
            } else if let Some(authored) = &keys.authored {
                let path = join(authored, group.name());
                let folder = folders.entry(group).or_insert_with(|| ArtFolder::list(path, files));
                folder.find(&entry.id, &mut sources.problems)
            } else {
                None
            };
            let mut art = None;
            if let Some(path) = path {
                match files.read(&path, ASSET_BYTES) {
                    Ok(bytes) => art = Some((path, bytes)),
                    Err(error) => sources.problems.push(unusable_art(&path, &cause(&error))),
                }
            }
            sources.entries.push(SpriteSource {
                design: Design::new(group, &entry, &races),
                id: entry.id,
                group,
                art,
                declines_art,
            });
        }
        sources
    }

    /// A later catalog's entry takes the place of an earlier one with its group and id.
    fn read_catalogs(
        &mut self,
        paths: &[String],
        files: &dyn FileSource,
    ) -> (Vec<Race>, Vec<(Group, CatalogEntry)>) {
        let mut races = Vec::new();
        let mut listed = Vec::new();
        let mut positions: BTreeMap<(Group, String), usize> = BTreeMap::new();
        for (number, path) in paths.iter().enumerate() {
            let mut reader = Reader::default();
            let catalog = self.read_catalog(path, files, &mut reader);
            for error in reader.errors {
                self.problems.push(error.about(format!("sprites.catalog.{number}")));
            }
            self.paths.extend(reader.paths);
            // A later catalog's races go first, since the first race with a name is the one used.
            races.splice(0..0, catalog.races);
            let Catalog { units, buildings, wonders, cities, .. } = catalog;
            for (group, entries) in [
                (Group::Units, units),
                (Group::Buildings, buildings),
                (Group::Wonders, wonders),
                (Group::Cities, cities),
            ] {
                for entry in entries {
                    let key = (group, entry.id.clone());
                    if let Some(&position) = positions.get(&key) {
                        listed[position] = (group, entry);
                    } else {
                        positions.insert(key, listed.len());
                        listed.push((group, entry));
                    }
                }
            }
        }
        (races, listed)
    }

    /// Reads a YAML catalog, or a folder of a game's own data.
    fn read_catalog(&mut self, path: &str, files: &dyn FileSource, reader: &mut Reader) -> Catalog {
        let is_folder = files.list(path).is_ok();
        if is_folder {
            let mut game =
                GameData { files, problems: &mut reader.errors, unused: &mut self.unused };
            return game.read(path);
        }
        match read_tree(files, path, &mut self.problems) {
            Ok(tree) => reader.typed::<Catalog>(&tree, &CATALOG).unwrap_or_default(),
            Err(errors) => {
                reader.errors.extend(errors);
                Catalog::default()
            }
        }
    }
}
