//! The built-in themes and map palettes, and the designer's own, which are reloaded as they change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use serde_json::Value;

use super::Theme;
use crate::base::color::Color;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::files::{FileSource, extension};
use crate::base::words::suggest;
use crate::disk::{DiskError, Folder, write_atomically};
use crate::paint::{ATLAS, Palette};
use crate::project::{Wake, Watch};
use crate::spec::keys::{Number, same_word};
use crate::spec::read_tree;
use crate::ui::settings::Settings;
use crate::yaml::{self, Content, Node};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/themes");
const USUAL_THEME: &str = "dark";
const USUAL_PALETTE: &str = "atlas";

/// Each theme and palette by name, with what it extends filled in.
type Resolved = BTreeMap<String, Value>;

pub(in crate::ui) struct Themes {
    folder: Option<PathBuf>,
    watch: Watch,
    all: Resolved,
    /// The names that were last put into effect.
    applied: Option<(String, String)>,
    pub palette: Arc<Palette>,
    pub problems: Vec<Diagnostic>,
}

impl Themes {
    /// `folder` holds the designer's own.
    pub fn new(folder: Option<PathBuf>, wake: Wake) -> Self {
        let palette = Arc::new(ATLAS.clone());
        let mut themes = Self {
            folder,
            watch: Watch::new(wake),
            all: Resolved::new(),
            applied: None,
            palette,
            problems: Vec::new(),
        };
        themes.reload();
        themes
    }

    /// The names of the map palettes, or else of the window's themes.
    pub fn names(&self, palettes: bool) -> impl Iterator<Item = &String> {
        self.all.iter().filter(move |(_, keys)| is_palette(keys) == palettes).map(|(name, _)| name)
    }

    pub fn follow(&mut self, context: &Context, settings: &Settings) {
        if self.watch.take_changes().is_some() {
            self.reload();
        }
        let wanted = Some((settings.theme.clone(), settings.palette.clone()));
        if self.applied != wanted {
            self.applied = wanted;
            self.chosen::<Theme>(&settings.theme, USUAL_THEME).apply(context);
            self.palette = Arc::new(self.chosen(&settings.palette, USUAL_PALETTE));
        }
    }

    fn chosen<'a, T: Deserialize<'a>>(&'a self, name: &str, usual: &str) -> T {
        [name, usual]
            .into_iter()
            .find_map(|name| T::deserialize(self.all.get(name)?).ok())
            .expect("the built-in themes are valid")
    }

    /// Writes a file that starts as a copy of a theme or a palette, and returns its name and its path.
    pub fn copy(&mut self, name: &str) -> Result<(String, PathBuf), DiskError> {
        let Some(folder) = &self.folder else {
            let why = std::io::Error::other("there is no settings folder");
            return Err(DiskError::new("write", Path::new("a theme"), &why));
        };
        let file = |name: &String| folder.join(format!("{name}.yml"));
        let own = (1..)
            .map(|number| format!("my_{name}_{number}"))
            .find(|own| !file(own).exists())
            .unwrap_or_default();
        let keys = self.all.get(name).and_then(Value::as_object).into_iter().flatten();
        let lines: String =
            keys.map(|(key, value)| format!("{key}: {}\n", yaml::flow(value))).collect();
        let path = file(&own);
        let base = yaml::flow(&name.into());
        let text =
            format!("# The studio follows each save of this file.\nextends: {base}\n{lines}");
        write_atomically(&path, text.as_bytes())?;
        self.reload();
        Ok((own, path))
    }

    fn reload(&mut self) {
        let parsed = |file: &include_dir::File| {
            let name = stem(file.path().to_str()?);
            let tree = yaml::parse("", file.contents_utf8()?).ok()?;
            Some((name, tree))
        };
        let earlier = std::mem::take(&mut self.all);
        let mut problems = Vec::new();
        self.resolve(BUILT_IN.files().filter_map(parsed).collect(), &mut problems);
        if let Some(folder) = self.folder.clone() {
            self.load_own(&folder, earlier, &mut problems);
        }
        self.applied = None;
        self.problems = problems;
    }

    /// Adds the designer's own files, and watches them.
    fn load_own(&mut self, folder: &Path, earlier: Resolved, problems: &mut Vec<Diagnostic>) {
        let files = Folder(folder.to_owned());
        let mut names: Vec<_> = files.list(".").into_iter().flatten().collect();
        names.retain(|name| matches!(&*extension(name), "yml" | "yaml"));
        let paths = names.iter().map(|name| folder.join(name));
        self.watch.follow(None, paths.chain([folder.to_owned()]));

        let mut own = Vec::new();
        for name in &names {
            // A theme has no text that its encoding could garble.
            match read_tree(&files, name, &mut Vec::new()) {
                Ok(tree) => own.push((stem(name), tree)),
                Err(errors) => problems.extend(errors),
            }
        }
        self.resolve(own, problems);

        // A file that no longer parses keeps its last good colours.
        for (name, keys) in earlier {
            if names.iter().any(|file| stem(file) == name) {
                self.all.entry(name).or_insert(keys);
            }
        }
    }

    fn named(&self, name: &str) -> Option<&Value> {
        self.all.get(name).or_else(|| {
            self.all.iter().find(|(known, _)| same_word(known, name)).map(|(_, keys)| keys)
        })
    }

    /// Takes each file once what it extends is known.
    fn resolve(&mut self, mut waiting: Vec<(String, Node)>, problems: &mut Vec<Diagnostic>) {
        while let Some(next) = waiting
            .iter()
            .position(|(_, tree)| base_of(tree).is_none_or(|base| self.named(base).is_some()))
        {
            let (name, tree) = waiting.remove(next);
            let keys = match base_of(&tree).and_then(|base| self.named(base)) {
                Some(base) => overridden(base.clone(), &tree, problems),
                None => tree.to_value(),
            };
            if self.named(&name).is_some_and(|known| is_palette(known) != is_palette(&keys)) {
                let warning =
                    Diagnostic::warning(format!("`{name}` is taken by another kind of theme"));
                problems.push(warning.with_hint("rename the file").at(tree.span.place()));
                continue;
            }
            self.all.insert(name, keys);
        }
        for (_, tree) in waiting {
            let base = base_of(&tree).unwrap_or_default();
            let place = tree.get("extends").unwrap_or(&tree).span.place();
            let hint = suggest(base, self.all.keys().map(String::as_str));
            problems.push(
                Diagnostic::warning(format!("there is no theme `{base}` to extend"))
                    .with_hint(hint)
                    .at(place),
            );
        }
    }
}

fn stem(file_name: &str) -> String {
    file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).to_owned()
}

/// Tells a map palette from a theme of the window, once all its keys are filled in.
fn is_palette(keys: &Value) -> bool {
    keys.get("land").is_some()
}

/// A designer's file that does not say extends the usual theme or, if it has a palette's keys, the usual palette.
fn base_of(tree: &Node) -> Option<&str> {
    if let Some(base) = tree.get("extends").and_then(Node::text) {
        return Some(base);
    }
    let is_built_in = tree.span.source.path.is_empty();
    if is_built_in {
        return None;
    }
    let has_palette_keys =
        ["land", "sea", "signal", "biomes"].iter().any(|key| tree.get(key).is_some());
    Some(if has_palette_keys { USUAL_PALETTE } else { USUAL_THEME })
}

/// A position on a ramp may be quoted, or be a percentage.
fn value_of(node: &Node) -> Value {
    if let Content::List(items) = &node.content {
        return items.iter().map(value_of).collect();
    }
    if let Some(text) = node.text()
        && text.parse::<Color>().is_err()
        && let Ok(share) = Number::SHARE.parse(text)
    {
        return share.into();
    }
    node.to_value()
}

/// `keys` with each of the file's values that is valid.
fn overridden(mut keys: Value, tree: &Node, problems: &mut Vec<Diagnostic>) -> Value {
    for entry in tree.entries() {
        if entry.node.is_null()
            && let Some(error) = entry.unquoted_color()
        {
            problems.push(Diagnostic { severity: Severity::Warning, ..error });
        }
    }
    for entry in tree.entries() {
        if entry.key == "extends" || entry.node.is_null() {
            continue;
        }
        let mut changed = keys.clone();
        changed[&entry.key] = value_of(&entry.node);
        let fault = if is_palette(&keys) {
            Palette::deserialize(&changed).err()
        } else {
            Theme::deserialize(&changed).err()
        };
        let problem = match (keys.get(&entry.key), fault) {
            (Some(_), None) => {
                keys = changed;
                continue;
            }
            (Some(old), Some(fault)) => Diagnostic::warning(format!("`{}`: {fault}", entry.key))
                .with_hint(format!("write it like {}, with colours in quotes", yaml::flow(old))),
            (None, _) => {
                let known =
                    keys.as_object().into_iter().flat_map(|keys| keys.keys()).map(String::as_str);
                Diagnostic::warning(format!("unknown key `{}`", entry.key))
                    .with_hint(suggest(&entry.key, known))
            }
        };
        problems.push(problem.at(entry.key_span.place()));
    }
    keys
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_theme_cannot_take_the_name_of_a_palette() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("atlas.yml"), "extends: dark").unwrap();
        let themes = Themes::new(Some(folder.path().to_owned()), Arc::new(|| ()));
        assert!(Palette::deserialize(&themes.all["atlas"]).is_ok());
        assert!(themes.problems[0].message.contains("another kind of theme"));
    }

    #[test]
    fn a_theme_in_any_spelling_gives_the_same_colours() {
        let read = |name: &str, bytes: Vec<u8>| {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join(name), bytes).unwrap();
            let themes = Themes::new(Some(folder.path().to_owned()), Arc::new(|| ()));
            (
                Palette::deserialize(&themes.all["mön pâle"]).unwrap(),
                themes.problems.iter().map(ToString::to_string).collect::<String>(),
            )
        };
        let clean = read(
            "mön pâle.yml",
            "extends: atlas\nlake: '#123456'\nriver: '#123456'\nsea: [[0, '#000'], [0.5, '#fff']]"
                .into(),
        );
        assert_eq!((clean.0.river, &*clean.1), (Color::hex(0x123456), ""));
        let loose = "---\r\n# é\r\nextends: Atlas\r\nland:\r\n<<: {lake: &blue '#123456'}\r\nriver: *blue\r\nsea: [['0', '#000'], [50%, '#FFF']]\r\n";
        let marked = format!("\u{feff}{loose}");
        for bytes in [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.into(),
            loose.chars().map(|letter| letter as u8).collect(),
        ] {
            assert_eq!(read("mön pâle.YAML", bytes), clean);
        }
        assert!(
            read("mön pâle.yml", "extends: atlas\nlake: #123456".into())
                .1
                .contains(":2:1: `#` starts a comment")
        );
    }

    #[test]
    fn every_built_in_theme_is_whole_and_its_text_can_be_read() {
        let themes = Themes::new(None, Arc::new(|| ()));
        assert_eq!(
            (themes.problems.len(), themes.names(false).count(), themes.names(true).count()),
            (0, 3, 2)
        );
        for name in themes.names(true) {
            Palette::deserialize(&themes.all[name]).unwrap();
        }
        let luminance = |color: eframe::egui::Color32| {
            let [red, green, blue, _] = eframe::egui::Rgba::from(color).to_array();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        };
        for name in themes.names(false) {
            let theme = Theme::deserialize(&themes.all[name]).unwrap();
            for ink in
                [theme.text, theme.muted, theme.accent, theme.good, theme.warning, theme.error]
            {
                let ratio = luminance(ink) / luminance(theme.panel);
                assert!(
                    ratio.max(1.0 / ratio) >= if name == "high_contrast" { 7.0 } else { 4.5 },
                    "{name}: {ink:?}"
                );
            }
        }
    }
}
