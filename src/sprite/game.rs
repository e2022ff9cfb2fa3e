//! A game's own data as a catalog: `units/*.json`, `buildings/*.json` and `races/*.json`.

use serde_json::Value;

use super::file_stem;
use crate::base::color::Color;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::{FileSource, cause, extension, file_name, join};
use crate::base::limits::{CATALOG_ENTRIES, TEXT_BYTES};
use crate::spec::{Catalog, CatalogEntry, Race, Word};
use crate::yaml::decode;

/// The most bytes in an entry's id.
const LONGEST_ID: usize = 80;

/// The game's files are not the designer's to mend, so a bad one is a warning and the rest are read.
pub(super) struct GameData<'a> {
    pub files: &'a dyn FileSource,
    pub problems: &'a mut Vec<Diagnostic>,
    /// Files that were read and gave nothing.
    pub unused: &'a mut Vec<String>,
}

impl GameData<'_> {
    /// `own_groups` are the further folders to read.
    pub fn read(&mut self, folder: &str, own_groups: &[String]) -> Catalog {
        let races = self
            .objects(&join(folder, "races"))
            .into_iter()
            .map(|(id, keys)| Race { id, color: color(&keys["color"]) })
            .collect();
        let units = self.objects(&join(folder, "units")).into_iter().map(entry).collect();
        let (buildings, wonders): (Vec<_>, Vec<_>) = self
            .objects(&join(folder, "buildings"))
            .into_iter()
            .partition(|(_, keys)| keys["wonder_type"].is_null());
        let buildings = buildings.into_iter().map(entry).collect();
        let wonders = wonders.into_iter().map(entry).collect();
        let mut catalog = Catalog { races, units, buildings, wonders, ..Catalog::default() };
        for group in own_groups {
            let entries = self.objects(&join(folder, &file_stem(group)));
            if !entries.is_empty() {
                catalog.own_groups.push((group.clone(), entries.into_iter().map(entry).collect()));
            }
        }
        let built_in = [&catalog.units, &catalog.buildings, &catalog.wonders];
        if built_in.iter().all(|group| group.is_empty()) && catalog.own_groups.is_empty() {
            let message = format!("`{folder}` has no units or buildings");
            let hint = "a folder holds `units/*.json`, `buildings/*.json` and `races/*.json`";
            self.problems.push(Diagnostic::warning(message).with_hint(hint));
        }
        catalog
    }

    /// Each object of each file in a folder, with its id.
    fn objects(&mut self, folder: &str) -> Vec<(String, Value)> {
        let mut all = Vec::new();
        for name in self.files.list(folder).into_iter().flatten().filter(|name| is_data(name)) {
            let path = join(folder, &name);
            let objects = self.objects_in_file(&path, file_name(folder));
            if objects.is_empty() {
                self.unused.push(path);
            }
            all.extend(objects);
            if all.len() > CATALOG_ENTRIES {
                let message = format!("`{folder}` has over {CATALOG_ENTRIES} entries");
                self.problems.push(Diagnostic::error(message));
                break;
            }
        }
        all
    }

    /// Each object of one file that has a usable id, with that id.
    fn objects_in_file(&mut self, path: &str, group: &str) -> Vec<(String, Value)> {
        let entries = match self.parse(path) {
            Ok(data) => entries_in(data, group),
            Err(problem) => {
                self.problems.push(*problem);
                return Vec::new();
            }
        };
        let count = entries.len();
        let mut objects = Vec::new();
        for keys in entries {
            let id = keys["id"].as_str().unwrap_or_default().to_owned();
            if (1..=LONGEST_ID).contains(&id.len()) {
                objects.push((id, keys));
            }
        }
        if objects.len() < count {
            let message = format!("`{path}` has an entry with no usable `id`");
            let hint = format!("an id is text of up to {LONGEST_ID} bytes; the entry is left out");
            self.problems.push(Diagnostic::warning(message).with_hint(hint));
        }
        objects
    }

    fn parse(&mut self, path: &str) -> Result<Value, Box<Diagnostic>> {
        let bytes = self.files.read(path, TEXT_BYTES).map_err(|error| {
            Diagnostic::warning(format!("cannot read `{path}`: {}", cause(&error)))
        })?;
        let (text, encoding) = decode(&bytes);
        self.problems.extend(encoding.remark(path, &bytes));
        serde_json::from_str(&text).map_err(|error| Box::new(not_json(path, &text, &error)))
    }
}

fn not_json(path: &str, text: &str, error: &serde_json::Error) -> Diagnostic {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let at = line_start + error.column().saturating_sub(1);
    // The diagnostic shows the place itself, so the error's own words for it are cut off.
    let description = error.to_string();
    let reason = description.split(" at line").next().unwrap_or_default();
    Diagnostic::warning(format!("this is not JSON: {reason}"))
        .with_hint("the file is left out")
        .at(Place::new(path, text, at..at))
}

/// macOS leaves a `._` file beside each on other systems' disks.
fn is_data(name: &str) -> bool {
    extension(name) == "json" && !name.starts_with("._")
}

/// The entries of a file: one, a list, or a mapping from ids, perhaps under the name of their `group`.
fn entries_in(data: Value, group: &str) -> Vec<Value> {
    let mut keys = match data {
        Value::Array(entries) => return entries,
        Value::Object(keys) if !keys.get("id").is_some_and(Value::is_string) => keys,
        one => return vec![one],
    };
    if let Some(inner @ (Value::Array(_) | Value::Object(_))) = keys.get_mut(group) {
        return entries_in(inner.take(), group);
    }
    // Keys such as `$schema` and `version` may stand beside the entries.
    if keys.contains_key("id") || !keys.values().any(Value::is_object) {
        return vec![keys.into()];
    }
    let with_id = |(id, mut entry): (String, Value)| {
        if !entry["id"].is_string() {
            entry["id"] = id.into();
        }
        entry
    };
    keys.into_iter().filter(|(_, entry)| entry.is_object()).map(with_id).collect()
}

fn entry((id, keys): (String, Value)) -> CatalogEntry {
    let text = |key: &str| keys[key].as_str().map(str::to_lowercase);
    let gender = text("gender").and_then(|word| Word::from_name(&word));
    let role = text("role").and_then(|word| Word::from_name(&word));
    CatalogEntry {
        id,
        race: text("race_required"),
        gender,
        role,
        category: text("category"),
        color: color(&keys["color"]),
        ..CatalogEntry::default()
    }
}

/// `[r, g, b]` to 255 or, as engines often have it, in fractions to 1.
fn color(written: &Value) -> Option<Color> {
    if let Some(text) = written.as_str() {
        return text.parse().ok();
    }
    let channels = [written[0].as_f64()?, written[1].as_f64()?, written[2].as_f64()?];
    let is_fractions = channels.iter().all(|&channel| channel <= 1.0)
        && (0..3).any(|channel| written[channel].is_f64());
    let scale = if is_fractions { 255.0 } else { 1.0 };
    Some(Color(channels.map(|channel| (scale * channel).round() as u8)))
}
