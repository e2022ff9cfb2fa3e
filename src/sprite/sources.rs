//! Finds the authored art of each entry of the catalogs, and says what matches nothing.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::art_folder::ArtFolder;
use super::catalog::Catalogs;
use super::design::is_built_in_marker;
use super::sheet::{Part, parts};
use super::{Design, Group, SpriteMode};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{Bytes, FileSource, cause, join};
use crate::base::limits::ASSET_BYTES;
use crate::base::words::{closest, grouped};
use crate::spec::{CatalogEntry, PathUse, Pivot, Sprites, Version};

/// Of the files that match no sprite, this many get a notice of their own.
const MOST_STRAYS: usize = 20;

/// All that a set of sprites is made from.
#[derive(Default)]
pub(crate) struct Sources {
    pub entries: Vec<SpriteSource>,
    /// The contents of each file of art.
    pub files: BTreeMap<String, Bytes>,
    /// Whether the art is kept as it was drawn, with all its frames.
    pub keeps_frames: bool,
    /// Where the catalogs name other files.
    pub paths: Vec<PathUse>,
    pub problems: Vec<Diagnostic>,
    /// Files that were read and are not part of the world.
    pub unused: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct SpriteSource {
    pub id: String,
    pub group: Group,
    pub design: Design,
    pub(super) art: Option<ArtSource>,
    pub(super) alternative: Option<ArtSource>,
    pub(super) winner: Option<Version>,
    pub(super) pivot: Option<Pivot>,
}

#[derive(Clone, Serialize)]
pub(super) struct ArtSource {
    pub path: String,
    pub part: Part,
    /// What its sheet says.
    pub pivot: Option<Pivot>,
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
        let mut catalogs = Catalogs::read(keys, files);
        let listed =
            BTreeSet::from_iter(catalogs.entries.iter().map(|(_, entry)| entry.id.clone()));
        for &id in markers.iter().filter(|&&id| !listed.contains(id)) {
            catalogs.add_unless_listed(Group::Markers, id);
        }
        let Catalogs { races, mut entries, sheets, paths, problems, unused, .. } = catalogs;
        entries.sort_by_key(|(group, _)| group.clone());

        let mut finder = ArtFinder {
            keys,
            files,
            on_sheets: BTreeMap::new(),
            folders: BTreeMap::new(),
            problems,
        };
        for sheet in &sheets {
            for (sprite, part) in parts(sheet) {
                let pivot = sprite.pivot.or(sheet.pivot);
                let source = ArtSource { path: sheet.image.clone(), part, pivot };
                finder.on_sheets.insert(Group::named(&sheet.group).name_of(&sprite.id), source);
            }
        }
        let mut sources =
            Self { paths, unused, keeps_frames: keys.atlas.native, ..Self::default() };
        let declining = BTreeSet::from_iter(&keys.procedural);
        for (group, entry) in entries {
            let name = group.name_of(&entry.id);
            let declines_art = declining.contains(&name) || declining.contains(&entry.id);
            let winner = keys.winners.get(&name).copied();
            let [art, alternative] = if mode == SpriteMode::Authored {
                finder.find(&group, &entry)
            } else {
                [None, None]
            };
            sources.entries.push(SpriteSource {
                design: Design::new(&group, &entry, &races),
                winner: winner.or(declines_art.then_some(Version::Procedural)),
                pivot: keys.pivots.get(&name).copied().or(entry.pivot),
                id: entry.id,
                group,
                art,
                alternative,
            });
        }
        sources.problems = finder.problems;
        sources.read_art(files);
        sources.notice_unknown_names(keys);
        if mode == SpriteMode::Authored {
            sources.notice_strays(keys, files);
        }
        sources
    }

    fn read_art(&mut self, files: &dyn FileSource) {
        let sources =
            self.entries.iter().flat_map(|entry| entry.art.iter().chain(&entry.alternative));
        for path in BTreeSet::from_iter(sources.map(|source| &source.path)) {
            match files.read(path, ASSET_BYTES) {
                Ok(bytes) => _ = self.files.insert(path.clone(), bytes),
                Err(error) => self.problems.push(unusable_art(path, &cause(&error))),
            }
        }
    }

    fn names(&self) -> BTreeSet<String> {
        self.entries.iter().map(|entry| entry.group.name_of(&entry.id)).collect()
    }

    /// Markers are passed over, since a library may speak of those that another region has.
    fn notice_unknown_names(&mut self, keys: &Sprites) {
        let mut written = Vec::new();
        written.extend(keys.art.keys().map(|name| ("art", name)));
        written.extend(keys.frames.keys().map(|name| ("frames", name)));
        written.extend(keys.pivots.keys().map(|name| ("pivots", name)));
        written.extend(keys.winners.keys().map(|name| ("winners", name)));
        written.retain(|(_, name)| !name.starts_with("markers/"));
        if written.is_empty() {
            return;
        }
        let names = self.names();
        written.retain(|(_, name)| !names.contains(*name));
        for (key, name) in written.into_iter().take(MOST_STRAYS) {
            let hint = match closest(name, names.iter().map(String::as_str)) {
                Some(likely) => format!("did you mean `{likely}`?"),
                None => "a sprite is named as in `units/elf_scout`".to_owned(),
            };
            let notice = Diagnostic::notice(format!("no sprite is called `{name}`"));
            self.problems.push(notice.with_hint(hint).about(format!("sprites.{key}.{name}")));
        }
    }

    /// Pictures in the folders of art that no sprite would ever look for.
    fn notice_strays(&mut self, keys: &Sprites, files: &dyn FileSource) {
        let mut groups = BTreeSet::from(Group::BUILT_IN);
        groups.extend(self.entries.iter().map(|entry| entry.group.clone()));
        let mut strays = Vec::new();
        for (key, root) in [("authored", &keys.authored), ("alternative", &keys.alternative)] {
            let Some(root) = root else { continue };
            for group in groups.iter().map(Some).chain([None]) {
                let path = group.map_or(root.clone(), |group| join(root, group.name()));
                let members = self.entries.iter().filter(|entry| Some(&entry.group) == group);
                let folder = ArtFolder::list(path, files);
                for (path, stem) in folder.strays(members.map(|entry| entry.id.as_str())) {
                    // Regions share a folder, and each has only some of the markers.
                    let is_a_spare = group == Some(&Group::Markers) && is_built_in_marker(stem);
                    if !is_a_spare && !self.files.contains_key(&path) {
                        strays.push((key, path, stem.to_owned(), group));
                    }
                }
            }
        }
        for (key, path, stem, group) in strays.iter().take(MOST_STRAYS) {
            let notice = Diagnostic::notice(format!("`{path}` matches no sprite"));
            let hint = self.hint_for(stem, *group);
            self.problems.push(notice.with_hint(hint).about(format!("sprites.{key}")));
        }
        if strays.len() > MOST_STRAYS {
            let more = grouped(strays.len() - MOST_STRAYS);
            let notice = Diagnostic::notice(format!("{more} more pictures match no sprite"));
            self.problems.push(notice.about("sprites"));
        }
    }

    /// The nearest id in a file's own group, or else in any.
    fn hint_for(&self, stem: &str, group: Option<&Group>) -> String {
        let nearest = |among: Vec<&SpriteSource>| {
            let id = closest(stem, among.iter().map(|entry| entry.id.as_str()))?;
            among.iter().find(|entry| entry.id == id).map(|entry| entry.group.name_of(id))
        };
        let namesakes = self.entries.iter().filter(|entry| entry.id == stem);
        let neighbours = self.entries.iter().filter(|entry| Some(&entry.group) == group);
        let likely = nearest(namesakes.collect())
            .or_else(|| nearest(neighbours.collect()))
            .or_else(|| nearest(self.entries.iter().collect()));
        match likely {
            Some(name) => format!("did you mean `{name}`?"),
            None => "art is called `<group>/<id>`, after an entry of a catalog".to_owned(),
        }
    }
}

struct ArtFinder<'a> {
    keys: &'a Sprites,
    files: &'a dyn FileSource,
    /// By the sprite's name.
    on_sheets: BTreeMap<String, ArtSource>,
    folders: BTreeMap<String, ArtFolder>,
    problems: Vec<Diagnostic>,
}

impl ArtFinder<'_> {
    /// An entry's art, and its alternative.
    fn find(&mut self, group: &Group, entry: &CatalogEntry) -> [Option<ArtSource>; 2] {
        let keys = self.keys;
        let name = group.name_of(&entry.id);
        let part = Part::Whole(keys.frames.get(&name).copied().or(entry.frames));
        let whole = |path: String| ArtSource { path, part, pivot: None };
        let named = keys.art.get(&name).or(entry.sprite.as_ref()).cloned().map(whole);
        let art = named
            .or_else(|| self.on_sheets.get(&name).cloned())
            .or_else(|| self.in_folder(keys.authored.as_ref()?, group, &entry.id).map(whole));
        let alternative =
            keys.alternative.as_ref().and_then(|root| self.in_folder(root, group, &entry.id));
        [art, alternative.map(whole)]
    }

    fn in_folder(&mut self, root: &str, group: &Group, id: &str) -> Option<String> {
        let folder = self.folders.entry(join(root, group.name()));
        let folder = folder.or_insert_with_key(|path| ArtFolder::list(path.clone(), self.files));
        folder.find(id, &mut self.problems)
    }
}
