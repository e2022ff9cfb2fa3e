//! The settings and the layout that a released version stored.

use std::collections::BTreeMap;

use eframe::{App, CreationContext, Storage};

use super::*;
use crate::ui::settings::PaneId;

const SETTINGS: &str = include_str!("../../../tests/released/settings/settings.ron");
const LAYOUT: &str = include_str!("../../../tests/released/settings/layout.ron");

#[derive(Default)]
struct Memory(BTreeMap<String, String>);

impl Storage for Memory {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// Starts a studio on what was stored, and gives what it stores in its turn.
fn restarted(settings: &str, layout: &str) -> (Studio, Memory) {
    let mut stored = Memory::default();
    stored.set_string("settings", settings.to_owned());
    stored.set_string("layout", layout.to_owned());
    let mut creation = CreationContext::_new_kittest(egui::Context::default());
    creation.storage = Some(&stored);
    let launch =
        Launch { origin: Some(Origin::Sample(crate::disk::Sample::Blank)), ..Launch::default() };
    let mut studio = Studio::new(&creation, launch, Ending::default()).unwrap();
    let mut saved = Memory::default();
    studio.save(&mut saved);
    (studio, saved)
}

#[test]
fn released_settings_and_layouts_open_and_are_stored_as_they_were() {
    // A share that the designer has dragged tells the stored layout from the usual one.
    let (studio, saved) = restarted(SETTINGS, &LAYOUT.replace("1.14", "1.375"));
    assert_eq!(studio.state.settings.side, Some(PaneId("Sweep")));
    assert_eq!(saved.0["settings"], SETTINGS.trim_end());
    for kept in
        ["1.375", "Pane(Heightmap)", "Pane(Biomes)", "Pane(Chunks)", "Pane(Sprites)", "Pane(Radar)"]
    {
        assert!(saved.0["layout"].contains(kept), "{kept}");
    }
}

#[test]
fn a_layout_with_an_unknown_pane_gives_way_to_the_usual_one() {
    let (_, saved) = restarted(SETTINGS, &LAYOUT.replace("Radar", "Weather"));
    assert!(saved.0["layout"].contains("Pane(Radar)") && !saved.0["layout"].contains("Weather"));
}
