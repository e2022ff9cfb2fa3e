//! Drives the real application by the names of its controls, with no window and no OpenGL.

mod drawing;
mod editing;
mod editions;
mod gallery;
mod libraries;
mod patterns;
mod room;
mod safety;
mod snags;
mod stored;
mod studies;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{self, Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::app::Studio;
use super::*;
use crate::disk::Origin;

const REGION: &str = "\
meta: {name: isle}
terrain:
  resolution: 65
  layers: [{id: land, kind: island}]
features:
  - id: camp # by the shore
    instances: {min: 2, max: 2}
";

fn studio(origin: Origin) -> Harness<'static, Studio> {
    launched(Launch { origin: Some(origin), ..Launch::default() })
}

fn launched(launch: Launch) -> Harness<'static, Studio> {
    let builder = Harness::builder().with_size([1440.0, 900.0]);
    builder.build_eframe(|creation| Studio::new(creation, launch, Ending::default()).unwrap())
}

fn studio_on(folder: &Path) -> Harness<'static, Studio> {
    studio_with(folder, REGION)
}

/// The region's first pattern must have two instances.
fn studio_with(folder: &Path, region: &str) -> Harness<'static, Studio> {
    std::fs::write(folder.join("region.yml"), region).unwrap();
    let mut harness = launched(Launch {
        origin: Some(Origin::at(folder)),
        home: Some(folder.join("home")),
        ..Launch::default()
    });
    wait_for(&mut harness, "2 instances placed");
    harness
}

/// Runs frames until some text shows. The deadline only keeps a failure from hanging.
#[track_caller]
fn wait_for(harness: &mut Harness<Studio>, text: &str) {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        harness.run_steps(2);
        if !harness.state().state.project.is_compiling()
            && harness.query_all_by_label_contains(text).next().is_some()
        {
            return harness.run_steps(2);
        }
        assert!(
            Instant::now() < deadline,
            "never saw {text:?}; the text is:\n{}",
            harness.state().state.project.document().text()
        );
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn click(harness: &mut Harness<Studio>, name: &str) {
    harness.get_by_label(name).click_accesskit();
    harness.run_steps(3);
}

fn start_typing(harness: &mut Harness<Studio>, name: &str, text: &str) {
    harness.get_by_label(name).focus();
    harness.run_steps(2);
    harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    harness.event(egui::Event::Text(text.to_owned()));
    harness.run_steps(2);
}

fn type_into(harness: &mut Harness<Studio>, name: &str, text: &str) {
    start_typing(harness, name, text);
    press(harness, Modifiers::NONE, Key::Enter);
}

#[test]
fn the_inspector_changes_a_pattern_and_only_its_own_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    type_into(&mut harness, "instances min value", "7");
    wait_for(&mut harness, "7 instances placed");
    assert_eq!(harness.state().state.project.world.as_ref().unwrap().instances("camp").len(), 7);

    harness.key_press_modifiers(Modifiers::COMMAND, Key::S);
    wait_for(&mut harness, "Saved");
    let saved = std::fs::read_to_string(folder.path().join("region.yml")).unwrap();
    assert_eq!(saved, REGION.replace("{min: 2, max: 2}", "{min: 7, max: 7}"));

    harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    wait_for(&mut harness, "2 instances placed");
}

#[test]
fn a_broken_save_shows_its_line_over_the_last_good_world() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    std::fs::write(folder.path().join("region.yml"), format!("{REGION}    presense: 1\n")).unwrap();
    wait_for(&mut harness, "region.yml:8:5");
    for shown in [
        "did you mean `presence`?",
        "showing the last good world",
        "2 instances placed",
        "Heightmap view",
    ] {
        harness.get_by_label_contains(shown);
    }
}

#[test]
fn biomes_can_be_added_and_changed_in_the_inspector() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    harness.get_all_by_label("Biomes").next().unwrap().click_accesskit();
    harness.run_steps(3);
    type_into(&mut harness, "biomes types Add by id…", "moor");
    type_into(&mut harness, "biomes rules Add by id…", "moor");
    wait_for(&mut harness, "Up to date");
    let world = harness.state().state.project.world.clone().unwrap();
    assert_eq!(world.ground.biomes.ranked()[0].0.id, "moor");
}

#[test]
fn opening_another_region_asks_before_losing_edits() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    click(&mut harness, "Add to features");
    click(&mut harness, "Boulder field");
    assert!(
        harness
            .state()
            .state
            .project
            .document()
            .text()
            .ends_with("  - id: boulder_field\n    use: boulder_field\n")
    );

    let ramp = image::ImageBuffer::from_fn(40, 20, |x, _| image::Luma([1000 * x as u16]));
    std::fs::write(folder.path().join("My Ramp.png"), crate::raster::encode_png(ramp)).unwrap();
    harness.input_mut().dropped_files.push(Arc::new(Dropped(folder.path().join("My Ramp.png"))));
    wait_for(&mut harness, "Save your edits?");
    click(&mut harness, "Discard");
    wait_for(&mut harness, "40 × 20 samples");
    assert_eq!(harness.state().state.project.world.as_ref().unwrap().region().meta.name, "my_ramp");
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn merely_looking_at_everything_changes_nothing() {
    let mut harness = studio(Origin::Sample(crate::disk::Sample::Pictou));
    wait_for(&mut harness, "Up to date");
    for entry in [
        "Meta",
        "Terrain",
        "Water",
        "Climate",
        "Traits",
        "Expect",
        "Chunks",
        "estuary",
        "hills",
        "harbor_mouth",
        "mill",
        "old_peat_bog",
    ] {
        type_into(&mut harness, "Search the outline", entry);
        harness.get_all_by_label(entry).next().unwrap().click_accesskit();
        harness.run_steps(3);
        assert_eq!(harness.state().state.selection.entry.id, entry.to_lowercase());
    }
    assert!(!harness.state().state.project.document().is_modified());
    harness.get_by_label_contains("3D cannot be drawn here");
}

fn text(harness: &Harness<Studio>) -> String {
    harness.state().state.project.document().text().to_owned()
}

fn world(harness: &Harness<Studio>) -> Arc<crate::compile::World> {
    harness.state().state.project.world.clone().unwrap()
}

/// Where a place on the ground is in the heightmap pane, which shows the whole of a square map.
fn on_the_map(harness: &Harness<Studio>, at: crate::base::geometry::Point) -> egui::Pos2 {
    let pane = harness.get_by_label("Heightmap view").rect();
    egui::Rect::from_center_size(pane.center(), egui::Vec2::splat(pane.size().min_elem()))
        .lerp_inside([at.x as f32 / 12e3, at.z as f32 / 12e3])
}

fn drag(harness: &mut Harness<Studio>, from: egui::Pos2, to: egui::Pos2) {
    tools::hold_and_move(harness, from, to);
    harness.drop_at(to);
    wait_for(harness, "Up to date");
}

fn press(harness: &mut Harness<Studio>, modifiers: Modifiers, key: Key) {
    harness.key_press_modifiers(modifiers, key);
    harness.run_steps(3);
}

/// Runs the first command that the palette finds.
fn command(harness: &mut Harness<Studio>, words: &str) {
    press(harness, Modifiers::COMMAND, Key::P);
    type_into(harness, "Command or entry", words);
}

fn hold(harness: &mut Harness<Studio>, modifiers: Modifiers) {
    harness.event(egui::Event::ModifiersChanged(modifiers));
    harness.run_steps(2);
}

/// Each text that the last frame painted, with where it was.
fn painted_texts(harness: &Harness<Studio>) -> Vec<(String, egui::Rect)> {
    let texts = harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) => {
            let shown = text.galley.rows.iter().flat_map(|row| &row.glyphs).map(|glyph| glyph.chr);
            Some((shown.collect(), text.visual_bounding_rect()))
        }
        _ => None,
    });
    texts.collect()
}

/// Runs frames until every view is up to date.
fn settle(harness: &mut Harness<Studio>) {
    harness.run_steps(2);
    let deadline = Instant::now() + Duration::from_secs(120);
    while !harness.state().is_settled {
        assert!(Instant::now() < deadline, "the views never settled");
        std::thread::sleep(Duration::from_millis(2));
        harness.run_steps(2);
    }
}
