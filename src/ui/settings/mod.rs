//! What the studio remembers from one start to the next, besides its layout.

mod export_choices;
mod pane_id;
mod quality;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

pub(super) use export_choices::ExportChoices;
pub(super) use pane_id::PaneId;
pub(super) use quality::Quality;

const KEY: &str = "settings";
const MOST_RECENT: usize = 10;

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Settings {
    pub theme: String,
    pub palette: String,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    /// What was open at the end, if it had a file.
    pub last_region: Option<PathBuf>,
    /// The pane beside the five views.
    pub side: Option<PaneId>,
    /// Whether the maps show where the selected pattern may go, and why.
    pub shows_rules: bool,
    /// None leaves it to the 3D view, which goes by the graphics driver.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub quality: Option<Quality>,
    /// How each region was last exported, by its file, since two regions may share a name.
    exports: BTreeMap<PathBuf, ExportChoices>,
    /// The same for the open region, while it has no file to be known by.
    #[serde(skip)]
    pub passing_export: Option<ExportChoices>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: "dark".into(),
            palette: "atlas".into(),
            recent: Vec::new(),
            last_region: None,
            side: None,
            shows_rules: true,
            quality: None,
            exports: BTreeMap::new(),
            passing_export: None,
        }
    }
}

/// A path that is not text cannot be stored, and would take the other settings with it.
fn storable(path: Option<&Path>) -> Option<&Path> {
    path.filter(|path| path.to_str().is_some())
}

impl Settings {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default()
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
    }

    pub fn last_export(&self, region: Option<&Path>) -> Option<&ExportChoices> {
        storable(region).map_or(self.passing_export.as_ref(), |path| self.exports.get(path))
    }

    pub fn note_export(&mut self, region: Option<&Path>, choices: ExportChoices) {
        match storable(region) {
            Some(path) => drop(self.exports.insert(path.to_owned(), choices)),
            None => self.passing_export = Some(choices),
        }
    }

    pub fn note_open(&mut self, path: Option<&Path>) {
        let path = storable(path);
        if self.last_region.as_deref() != path {
            self.last_region = path.map(Path::to_owned);
            self.recent.retain(|known| Some(known.as_path()) != path);
            self.recent.splice(0..0, self.last_region.clone());
            self.recent.truncate(MOST_RECENT);
        }
    }
}
