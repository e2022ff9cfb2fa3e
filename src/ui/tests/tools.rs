//! Clicks and drags in the views.

use super::*;
use crate::base::geometry::Point;

/// Presses at `from`, and moves to `to` without letting go.
pub(super) fn hold_and_move(harness: &mut Harness<Studio>, from: egui::Pos2, to: egui::Pos2) {
    harness.hover_at(from);
    harness.drag_at(from);
    for step in 1..=4_u8 {
        harness.hover_at(from.lerp(to, f32::from(step) / 4.0));
        harness.run_steps(2);
    }
}

fn abandon_a_drag(harness: &mut Harness<Studio>, from: egui::Pos2) {
    let to = on_the_map(harness, Point::new(5000.0, 5000.0));
    let selection = harness.state().state.selection.clone();
    hold_and_move(harness, from, to);
    assert_ne!(text(harness), REGION);
    press(harness, Modifiers::NONE, Key::Escape);
    // The pointer goes on moving before the button is let go.
    harness.hover_at(to + egui::vec2(20.0, 20.0));
    harness.run_steps(2);
    harness.drop_at(to);
    wait_for(harness, "Up to date");
    assert_eq!(text(harness), REGION);
    assert_eq!(harness.state().state.selection, selection);
    assert!(!harness.state().state.project.document().can_undo());
}

#[test]
fn escape_abandons_the_drag_of_an_instance_or_a_handle() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let instance = on_the_map(&harness, world(&harness).instances("camp")[1].at());
    abandon_a_drag(&mut harness, instance);

    click(&mut harness, "land");
    let handle = harness.get_by_label("Heightmap handle radius").rect().center();
    abandon_a_drag(&mut harness, handle);
}

#[test]
fn each_drag_is_a_step_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    click(&mut harness, "land");
    let mut texts = vec![text(&harness)];
    for name in ["Heightmap handle at", "Biome map handle radius"] {
        let handle = harness.get_by_label(name).rect().center();
        drag(&mut harness, handle, handle + egui::vec2(-30.0, 24.0));
        assert!(!texts.contains(&text(&harness)));
        texts.push(text(&harness));
    }
    for earlier in texts.iter().rev().skip(1) {
        press(&mut harness, Modifiers::COMMAND, Key::Z);
        assert_eq!(text(&harness), *earlier);
    }
}

#[test]
fn a_click_on_a_marker_selects_its_instance_and_edits_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let marker = on_the_map(&harness, world(&harness).instances("camp")[1].at());
    harness.hover_at(marker);
    harness.drag_at(marker);
    harness.drop_at(marker);
    wait_for(&mut harness, "No. 1, at ");
    assert_eq!(text(&harness), REGION);
}
