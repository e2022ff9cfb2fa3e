//! Reads the catalogs that a region names, and lays each over the last.

use std::collections::{BTreeMap, BTreeSet};

use super::Group;
use super::design::race_named;
use super::game::GameData;
use crate::base::diagnostic::Diagnostic;
use crate::base::files::FileSource;
use crate::base::limits::PROBLEMS;
use crate::base::words::suggest;
use crate::spec::{self, Catalog, CatalogEntry, PathUse, Race, Reader, Sheet, Sprites, read_tree};
use crate::yaml::Span;

/// What all of a region's catalogs come to.
#[derive(Default)]
pub(super) struct Catalogs {
    pub races: Vec<Race>,
    pub entries: Vec<(Group, CatalogEntry)>,
    pub sheets: Vec<Sheet>,
    /// Where the catalogs name other files.
    pub paths: Vec<PathUse>,
    pub problems: Vec<Diagnostic>,
    /// Files that were read and gave nothing.
    pub unused: Vec<String>,
    positions: BTreeMap<(Group, String), usize>,
    /// Where units name their races, in the catalogs that are YAML.
    named_races: Vec<Span>,
}

impl Catalogs {
    pub fn read(keys: &Sprites, files: &dyn FileSource) -> Self {
        let mut all = Self::default();
        for (number, path) in keys.catalog.iter().enumerate() {
            let mut reader = Reader::default();
            let catalog = all.read_one(path, &keys.groups, files, &mut reader);
            for error in reader.errors {
                all.problems.push(error.about(format!("sprites.catalog.{number}")));
            }
            all.paths.extend(reader.paths);
            all.take(catalog);
        }
        all.sheets.extend_from_slice(&keys.sheets);
        for sheet in all.sheets.clone() {
            for sprite in sheet.sprites {
                all.add_unless_listed(Group::named(&sheet.group), &sprite.id);
            }
        }
        all.notice_unknown_races();
        all
    }

    pub fn add_unless_listed(&mut self, group: Group, id: &str) {
        if !self.positions.contains_key(&(group.clone(), id.to_owned())) {
            self.add(group, CatalogEntry { id: id.to_owned(), ..CatalogEntry::default() });
        }
    }

    /// An entry takes the place of an earlier one with its group and id.
    fn add(&mut self, group: Group, entry: CatalogEntry) {
        let key = (group.clone(), entry.id.clone());
        if let Some(&position) = self.positions.get(&key) {
            self.entries[position] = (group, entry);
        } else {
            self.positions.insert(key, self.entries.len());
            self.entries.push((group, entry));
        }
    }

    fn take(&mut self, catalog: Catalog) {
        let Catalog { races, units, buildings, wonders, cities, sheets, own_groups } = catalog;
        // A later catalog's races go first, since the first race with a name is the one used.
        self.races.splice(0..0, races);
        self.sheets.extend(sheets);
        let mut groups = vec![
            (Group::Units, units),
            (Group::Buildings, buildings),
            (Group::Wonders, wonders),
            (Group::Cities, cities),
        ];
        groups.extend(own_groups.into_iter().map(|(name, entries)| (Group::named(&name), entries)));
        for (group, entries) in groups {
            for entry in entries {
                self.add(group.clone(), entry);
            }
        }
    }

    /// Reads a YAML catalog, or a folder of a game's own data.
    fn read_one(
        &mut self,
        path: &str,
        own_groups: &[String],
        files: &dyn FileSource,
        reader: &mut Reader,
    ) -> Catalog {
        let is_folder = files.list(path).is_ok();
        if is_folder {
            let mut game =
                GameData { files, problems: &mut reader.errors, unused: &mut self.unused };
            return game.read(path, own_groups);
        }
        match read_tree(files, path, &mut self.problems) {
            Ok(tree) => {
                let (catalog, named_races) = spec::read_catalog(tree, reader);
                self.named_races.extend(named_races);
                catalog
            }
            Err(errors) => {
                reader.errors.extend(errors);
                Catalog::default()
            }
        }
    }

    /// A game that lists no races has nothing to get wrong.
    fn notice_unknown_races(&mut self) {
        if self.races.is_empty() {
            return;
        }
        let named = self.entries.iter().filter_map(|(_, entry)| entry.race.as_deref());
        let unknown = BTreeSet::from_iter(named)
            .into_iter()
            .filter(|name| race_named(name, &self.races).is_none());
        for name in unknown.take(PROBLEMS) {
            let hint = suggest(name, self.races.iter().map(|race| race.id.as_str()));
            let message = format!("no race is called `{name}`, so its colour comes from its name");
            let notice = Diagnostic::notice(message).with_hint(hint).about("sprites.catalog");
            let is_its = |span: &&Span| span.text().trim_matches(['"', '\'']) == name;
            self.problems.push(match self.named_races.iter().find(is_its) {
                Some(span) => notice.at(span.place()),
                None => notice,
            });
        }
    }
}
