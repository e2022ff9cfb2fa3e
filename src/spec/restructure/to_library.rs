//! Moves an entry out of a region and into a library, with its comments, and without changing the world.

use serde_json::{Value, json};

use super::Item;
use crate::base::files::{FileSource, OverlaidFiles, is_absolute};
use crate::spec::{Definition, Edit, EntryKind, load, with_paths_replaced};
use crate::yaml::{self, Change, EditError, Node, YamlFile};

/// These say which of a pattern's instances stand where, which holds for one region only.
const KEYS_THAT_STAY: [&str; 5] = ["id", "seed", "pins", "drop", "enabled"];

/// A region and one of its libraries, whose path leads from the region's folder.
pub(crate) struct TwoFiles {
    pub region: YamlFile,
    pub library: YamlFile,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum MoveError {
    #[error("fix the errors first")]
    HasErrors,
    #[error("the library has a `{0}` already")]
    Taken(String),
    #[error("it would make another world from there, so it stays")]
    ChangesTheWorld,
    #[error("its comment `{0}` would be lost; move it in the text")]
    LosesAComment(String),
    #[error(transparent)]
    Edit(#[from] EditError),
}

impl Item<'_> {
    pub fn can_move_to_a_library(self) -> bool {
        use EntryKind::{Biome, BiomeRule, Material, MaterialRule, Pattern, Trait};
        self.is_own()
            && matches!(self.kind, Pattern | Trait | Biome | BiomeRule | Material | MaterialRule)
    }

    /// Both files after the move, and the entry's key in the library. A pattern leaves its id and its pins behind,
    /// and uses the library's. `way_back` leads from the library's folder to the region's.
    pub fn moved_to(
        self,
        before: &TwoFiles,
        way_back: &str,
        files: &dyn FileSource,
    ) -> Result<(TwoFiles, String), MoveError> {
        let definition = load(&before.region, files).map_err(|_| MoveError::HasErrors)?;
        let (list, name) = match self.kind {
            EntryKind::Pattern => ("patterns", self.unused_template_name(&definition)),
            _ => (self.list, self.id.to_owned()),
        };
        let key = format!("{list}.{name}");
        if before.library.tree().map_err(EditError::from)?.find(&key).is_some() {
            return Err(MoveError::Taken(key));
        }
        let source = self.with_paths_from(way_back, &before.region, &definition);
        let mut library = self.copied(&source, &before.library, list)?;
        let mut region = before.region.clone();
        if self.kind == EntryKind::Pattern {
            library = self.as_template(library, &name)?;
            region = self.using(&name, region)?;
        } else {
            region = Edit::new(self.key, Change::Remove).apply(&region, files)?;
        }
        let path = library.path();
        let mut included = crate::spec::libraries_of(self.tree, files).into_iter();
        if !included.any(|tree| tree.span.source.path == path) {
            region = Edit::new("include", Change::Insert(usize::MAX, path.into()))
                .apply(&region, files)?;
        }
        let after = TwoFiles { region, library };
        check(before, &after, &definition, files)?;
        Ok((after, key))
    }

    /// A template of its own name would take the place of the preset that other patterns use.
    fn unused_template_name(self, definition: &Definition) -> String {
        let region = &definition.region.meta.name;
        let numbered = (2..).map(|number| format!("{region}_{}_{number}", self.id));
        let mut names =
            [self.id.to_owned(), format!("{region}_{}", self.id)].into_iter().chain(numbered);
        names.find(|name| !definition.templates.contains(name)).unwrap_or_default()
    }

    /// The region's file with paths that lead from the library's folder.
    fn with_paths_from(
        self,
        way_back: &str,
        region: &YamlFile,
        definition: &Definition,
    ) -> YamlFile {
        let own = definition.paths.iter().filter(|named| {
            !way_back.is_empty()
                && named.span.source.path == region.path()
                && !is_absolute(&named.target)
        });
        let moved = own.map(|named| (named, format!("{way_back}/{}", named.target)));
        with_paths_replaced(moved).map_or(region.clone(), |text| region.with_text(text))
    }

    /// The library with a copy of the entry at the end of `list`: of its very text, where that can stand there.
    fn copied(
        self,
        source: &YamlFile,
        library: &YamlFile,
        list: &str,
    ) -> Result<YamlFile, EditError> {
        let missing = || EditError::Missing(self.key.to_owned());
        let value = source.tree()?.find(self.key).ok_or_else(missing)?.to_written();
        if self.kind == EntryKind::Trait {
            let plain = changed(library, self.key, Change::Set(value))?;
            return Ok(yaml::transplant(source, self.key, &plain, self.key).unwrap_or(plain));
        }
        let position = library.tree()?.find(list).map_or(0, |items| items.items().len());
        let plain = changed(library, list, Change::Insert(position, value))?;
        let place = format!("{list}.{position}");
        Ok(yaml::transplant(source, self.key, &plain, &place).unwrap_or(plain))
    }

    /// Makes the library's last pattern one that any region can use.
    fn as_template(self, mut library: YamlFile, name: &str) -> Result<YamlFile, EditError> {
        let patterns = library.tree()?.get("patterns").map(Node::items).unwrap_or_default();
        let key = format!("patterns.{}", patterns.len().saturating_sub(1));
        for own in KEYS_THAT_STAY[1..].iter().filter(|own| self.written(own).is_some()) {
            library = changed(&library, &format!("{key}.{own}"), Change::Remove)?;
        }
        // A pattern takes the rules of its type only while it has no `use`.
        if self.node.get("use").is_none()
            && let Some(rules) =
                self.node.get("where").filter(|rules| rules.span.source.path.is_empty())
        {
            library = changed(&library, &format!("{key}.where"), Change::Set(rules.to_written()))?;
        }
        changed(&library, &format!("{key}.id"), Change::Set(name.into()))
    }

    /// A key that the region's own file gives it, if only through `<<`.
    fn written(self, key: &str) -> Option<Value> {
        let is_own = |node: &&Node| node.span.source.path == self.tree.span.source.path;
        self.node.get(key).filter(is_own).map(Node::to_written)
    }

    /// The region with this pattern cut down to what stays.
    fn using(self, name: &str, mut region: YamlFile) -> Result<YamlFile, EditError> {
        let written = region.tree()?.find(self.key).map(Node::entries).unwrap_or_default().to_vec();
        if written.iter().any(|entry| entry.inherited) {
            let mut rest = json!({"id": self.id, "use": name});
            for key in KEYS_THAT_STAY {
                if let Some(value) = self.written(key) {
                    rest[key] = value;
                }
            }
            return changed(&region, self.key, Change::Set(rest));
        }
        region = changed(&region, &format!("{}.use", self.key), Change::Set(name.into()))?;
        for entry in written {
            if entry.key != "use" && !KEYS_THAT_STAY.contains(&&*entry.key) {
                region = changed(&region, &format!("{}.{}", self.key, entry.key), Change::Remove)?;
            }
        }
        Ok(region)
    }
}

fn changed(file: &YamlFile, key: &str, change: Change) -> Result<YamlFile, EditError> {
    let Edit { path, change } = Edit::new(key, change);
    yaml::apply(file, &path, &change)
}

fn check(
    before: &TwoFiles,
    after: &TwoFiles,
    definition: &Definition,
    files: &dyn FileSource,
) -> Result<(), MoveError> {
    let library = (after.library.path().to_owned(), after.library.text().as_bytes().into());
    let files = OverlaidFiles { over: [library].into(), under: files };
    let moved = load(&after.region, &files).map_err(|_| MoveError::ChangesTheWorld)?;
    let is_about_the_move = |change: &yaml::KeyChange| {
        change.path[0] == "include" || change.path.last().is_some_and(|last| last == "use")
    };
    if !yaml::changes(&definition.settings(), &moved.settings()).iter().all(is_about_the_move) {
        return Err(MoveError::ChangesTheWorld);
    }
    let is_kept = |comment: &&str| {
        after.region.text().contains(comment) || after.library.text().contains(comment)
    };
    match yaml::comments(before.region.text()).find(|comment| !is_kept(comment)) {
        Some(lost) => Err(MoveError::LosesAComment(lost.to_owned())),
        None => Ok(()),
    }
}
