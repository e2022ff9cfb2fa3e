//! Layouts, the outline, markers, and an inspector that holds still.

use super::*;
use crate::base::geometry::Point;
use crate::disk::Sample;

fn rect(harness: &Harness<Studio>, name: &str) -> egui::Rect {
    harness.get_by_label(name).rect()
}

fn has(harness: &Harness<Studio>, name: &str) -> bool {
    harness.query_all_by_label(name).next().is_some()
}

/// Two instances of a pattern, pinned side by side in the middle of the map.
fn pinned(id: &str, keys: &str, x: u32) -> String {
    let pins = format!("[{{index: 0, at: [{x}, 6000]}}, {{index: 1, at: [{x}, 8000]}}]");
    format!("  - {{id: {id}, instances: 2, pins: {pins}{keys}}}\n")
}

fn with_patterns(folder: &Path, patterns: &[String]) -> Harness<'static, Studio> {
    let (head, _) = REGION.split_once("  - id").unwrap();
    studio_with(folder, &format!("{head}{}", patterns.concat()))
}

#[test]
fn the_maps_have_the_most_room_and_each_layout_is_one_key_away() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let usual = rect(&harness, "Heightmap view");
    assert!(
        usual.size().min_elem() > 400.0
            && usual.area() > 2.0 * rect(&harness, "Radar chart").area()
    );

    press(&mut harness, Modifiers::NONE, Key::F8);
    assert!(
        rect(&harness, "Heightmap view").size().min_elem() > 680.0 && !has(&harness, "Radar chart")
    );
    press(&mut harness, Modifiers::NONE, Key::F7);
    assert!(has(&harness, "3D chunks tab") && !has(&harness, "Biome map view"));
    press(&mut harness, Modifiers::NONE, Key::F9);
    assert!(has(&harness, "markers/camp") && !has(&harness, "Heightmap view"));
    click(&mut harness, "Layout: Art");
    click(&mut harness, "Layout: Review");
    assert!(rect(&harness, "Radar chart").width() > 380.0);
    press(&mut harness, Modifiers::NONE, Key::F4);
    assert_eq!(rect(&harness, "Heightmap view"), usual);

    std::fs::write(folder.path().join("region.yml"), format!("{REGION}oops: 1")).unwrap();
    wait_for(&mut harness, "PROBLEMS (1)");
    assert_eq!(rect(&harness, "Heightmap view"), usual);
    assert!(has(&harness, "unknown key `oops`"));
    click(&mut harness, "PROBLEMS (1)");
    assert!(!has(&harness, "unknown key `oops`"));
}

#[test]
fn the_outline_folds_is_searched_and_has_a_divider() {
    let mut harness = studio(Origin::Sample(Sample::Pictou));
    wait_for(&mut harness, "Up to date");
    assert!(!has(&harness, "hills") && has(&harness, "mill"));
    assert!(rect(&harness, "Fold or unfold Layers").top() < 200.0);
    click(&mut harness, "Fold or unfold Layers");
    assert!(has(&harness, "hills"));

    type_into(&mut harness, "Search the outline", "HARBOR");
    assert!(has(&harness, "harbor_mouth") && !has(&harness, "hills") && !has(&harness, "Terrain"));
    click(&mut harness, "Clear the search");

    let before = rect(&harness, "Re-roll").top();
    let menu = harness.get_by_label_contains("Actions on features.").rect();
    let divider = egui::pos2(150.0, menu.top() - 8.0);
    drag(&mut harness, divider, divider + egui::vec2(0.0, 150.0));
    assert!((rect(&harness, "Re-roll").top() - before - 150.0).abs() < 5.0);
}

#[test]
fn several_entries_are_changed_together_in_one_step() {
    let folder = tempfile::tempdir().unwrap();
    let patterns =
        ["a", "b", "c", "d"].map(|id| format!("  - {{id: {id}, instances: 2, presence: 1}}\n"));
    let mut harness = with_patterns(folder.path(), &patterns);
    let first = text(&harness);
    for (modifiers, id) in [(Modifiers::SHIFT, "d"), (Modifiers::COMMAND, "b")] {
        hold(&mut harness, modifiers);
        click(&mut harness, id);
    }
    hold(&mut harness, Modifiers::NONE);
    harness.get_by_label("d and 2 more");

    type_into(&mut harness, "d presence value", "0.5");
    assert_eq!(text(&harness).matches("presence: 0.5").count(), 3);
    press(&mut harness, Modifiers::NONE, Key::Delete);
    assert!(text(&harness).ends_with(&format!("features:\n{}", patterns[1])));
    for _ in 0..2 {
        press(&mut harness, Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(text(&harness), first);
}

#[test]
fn the_selected_pattern_lies_on_top_and_those_of_one_type_are_told_apart() {
    let folder = tempfile::tempdir().unwrap();
    let ore = ", type: feature.resource";
    let patterns =
        [pinned("gold", ore, 6000), pinned("gems", ore, 6060), pinned("food", ore, 3000)];
    let mut harness = with_patterns(folder.path(), &patterns);
    let on_the_heightmap = |harness: &Harness<Studio>, words: &str| {
        let pane = rect(harness, "Heightmap view");
        painted_texts(harness)
            .iter()
            .filter(|(text, at)| text == words && pane.intersects(*at))
            .count()
    };
    // The crowded markers have become dots, and each pattern that shows is named once.
    assert_eq!(
        ["G", "Ge", "F", "gold", "food"].map(|words| on_the_heightmap(&harness, words)),
        [2, 0, 2, 1, 1]
    );

    for (id, index, z) in [("gold", 0, 6000.0), ("gems", 1, 8000.0)] {
        harness.get_all_by_label(id).next().unwrap().click_accesskit();
        harness.run_steps(3);
        let from = on_the_map(&harness, Point::new(6030.0, z));
        drag(&mut harness, from, from + egui::vec2(60.0, 0.0));
        assert!(world(&harness).instances(id)[index].at().x > 7000.0, "{id}");
    }
}

#[test]
fn the_inspector_s_rows_stay_put_and_the_funnel_is_bars() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness =
        studio_with(folder.path(), &format!("{REGION}    where: {{height: {{min: 1}}}}\n"));
    let before = rect(&harness, "instances min value");
    let marker = on_the_map(&harness, world(&harness).instances("camp")[1].at());
    harness.hover_at(marker);
    harness.drag_at(marker);
    harness.drop_at(marker);
    wait_for(&mut harness, "No. 1, at ");
    assert_eq!(rect(&harness, "instances min value"), before);

    harness
        .state_mut()
        .state
        .edit(&[crate::spec::Edit::set("features.camp.where.height.min", 500)]);
    wait_for(&mut harness, "Apply where.height.min");
    assert_eq!(rect(&harness, "instances min value"), before);
    assert!(rect(&harness, "4,225 samples").top() < rect(&harness, "0 with height ≥ 500").top());
}

#[test]
fn a_new_layer_shows_every_size_that_it_has() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    for (kind, row) in [("Ridge", "ridge width value"), ("Volcano", "Set volcano crater")] {
        click(&mut harness, "Add to terrain.layers");
        click(&mut harness, kind);
        wait_for(&mut harness, row);
    }
}

#[test]
fn a_first_start_offers_the_samples_a_heightmap_and_a_blank_region() {
    let mut harness = launched(Launch::default());
    wait_for(&mut harness, "Start a region");
    assert!(has(&harness, "From a heightmap…") && has(&harness, "Start from Vale"));
    click(&mut harness, "Start from Blank");
    assert_eq!(*harness.state().state.project.document().origin(), Origin::Sample(Sample::Blank));
    assert!(!has(&harness, "Start a region"));
}
