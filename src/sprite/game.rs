//! A game's own data as a catalog: `units/*.json`, `buildings/*.json` and `races/*.json`.

use serde_json::Value;

use crate::base::color::Color;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::base::files::{FileSource, cause, extension, file_name, join};
use crate::base::limits::{CATALOG_ENTRIES, TEXT_BYTES};
use crate::spec::{Catalog, CatalogEntry, Race, Word};
use crate::yaml::decode;

/// The game's files are not the designer's to mend, so a bad one is a warning and the rest are read.
pub(super) struct GameData<'a> {
    pub files: &'a dyn FileSource,
    pub problems: &'a mut Vec<Diagnostic>,
    /// Files that were read and gave nothing.
    pub unused: &'a mut Vec<String>,
}

impl GameData<'_> {
    pub fn read(&mut self, folder: &str) -> Catalog {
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
        let [buildings, wonders] =
            [buildings, wonders].map(|group| group.into_iter().map(entry).collect());
        let catalog = Catalog { races, units, buildings, wonders, cities: Vec::new() };
        if catalog.units.len() + catalog.buildings.len() + catalog.wonders.len() == 0 {
            self.problems.push(
                Diagnostic::warning(format!("`{folder}` has no units or buildings")).with_hint(
                    "a folder holds `units/*.json`, `buildings/*.json` and `races/*.json`",
                ),
            );
        }
        catalog
    }

    /// Each object of each file in a folder, with its id.
    fn objects(&mut self, folder: &str) -> Vec<(String, Value)> {
        let mut all = Vec::new();
        for name in self.files.list(folder).into_iter().flatten().filter(|name| is_data(name)) {
            let path = join(folder, &name);
            let before = all.len();
            let objects = match self.parse(&path) {
                Ok(data) => entries_in(data, file_name(folder)),
                Err(problem) => {
                    self.problems.push(*problem);
                    Vec::new()
                }
            };
            let count = objects.len();
            all.extend(objects.into_iter().filter_map(|keys| {
                Some((
                    keys["id"].as_str().filter(|id| (1..=80).contains(&id.len()))?.to_owned(),
                    keys,
                ))
            }));
            if all.len() - before < count {
                self.problems.push(
                    Diagnostic::warning(format!("`{path}` has an entry with no usable `id`"))
                        .with_hint("an id is text of up to 80 bytes; the entry is left out"),
                );
            }
            self.unused.extend((all.len() == before).then_some(path));
            if all.len() > CATALOG_ENTRIES {
                self.problems.push(Diagnostic::error(format!(
                    "`{folder}` has over {CATALOG_ENTRIES} entries"
                )));
                break;
            }
        }
        all
    }

    fn parse(&mut self, path: &str) -> Result<Value, Box<Diagnostic>> {
        let bytes = self.files.read(path, TEXT_BYTES).map_err(|error| {
            Diagnostic::warning(format!("cannot read `{path}`: {}", cause(&error)))
        })?;
        let (text, encoding) = decode(&bytes);
        self.problems.extend(encoding.remark(path, &bytes));
        match serde_json::from_str(&text) {
            Ok(data) => Ok(data),
            Err(error) => {
                let at = text
                    .split_inclusive('\n')
                    .take(error.line().saturating_sub(1))
                    .map(str::len)
                    .sum::<usize>()
                    + error.column().saturating_sub(1);
                let message = format!(
                    "this is not JSON: {}",
                    error.to_string().split(" at line").next().unwrap_or_default()
                );
                Err(Box::new(
                    Diagnostic::warning(message).with_hint("the file is left out").at(Place::new(
                        path,
                        &text,
                        at..at,
                    )),
                ))
            }
        }
    }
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
    Some(Color(
        channels
            .map(|channel| (if is_fractions { 255.0 * channel } else { channel }).round() as u8),
    ))
}
