//! Small things that would trip a designer up in the middle of a task.

use super::*;
use crate::base::geometry::Point;

const CASTLE: &str = "
edition: 2
meta: {name: a}
terrain:
  size: 400
  resolution: 65
  sea_level: -50
  finish: [{id: crag, kind: plateau, at: [120, 150], radius: 60, height: 20}]
features:
  - {id: well, instances: 2}
  - {id: castle, instances: 1, pins: [{index: 0, at: [130, 140]}]}
  - {id: camp, instances: 1, where: {slope: {min: 80}}}
  - id: field
    use: field
    instances: 1
    geometry: {rectangle: {width: 40, height: 30}}
    pins: [{index: 0, at: [300, 300]}]
";

fn place_of(harness: &Harness<Studio>, pattern: &str) -> Point {
    world(harness).instances(pattern)[0].at()
}

#[test]
fn a_pin_stays_where_it_is_when_it_begins_or_ceases_to_follow() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), CASTLE);
    command(&mut harness, "go to castle");
    click(&mut harness, "Add to pins 0");
    click(&mut harness, "Follows");
    settle(&mut harness);
    assert!(text(&harness).contains("at: [10, -10], follows: crag"), "{}", text(&harness));
    assert_eq!(place_of(&harness, "castle"), Point::new(130.0, 140.0));
    click(&mut harness, "Remove 0 follows");
    settle(&mut harness);
    assert_eq!(text(&harness), CASTLE);
}

#[test]
fn a_second_end_that_is_added_to_a_range_is_no_error() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), CASTLE);
    command(&mut harness, "go to camp");
    click(&mut harness, "Add to where slope");
    harness.get_all_by_role_and_label(egui::accesskit::Role::Button, "Max").last().unwrap().click();
    harness.run_steps(3);
    settle(&mut harness);
    assert!(world(&harness).request.file.text().contains("max"));
    assert!(!harness.state().state.project.has_errors());
}

#[test]
fn an_instance_of_the_selected_pattern_is_dragged_by_its_shape() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), CASTLE);
    command(&mut harness, "go to field");
    settle(&mut harness);
    // The map is a thirtieth of the usual size.
    let [from, to] = [308.0, 208.0].map(|x| on_the_map(&harness, Point::new(x, 308.0) * 30.0));
    drag(&mut harness, from, to);
    settle(&mut harness);
    assert!((place_of(&harness, "field") - Point::new(200.0, 300.0)).length() < 3.0);
}

#[test]
fn a_right_click_on_a_landform_s_centre_offers_what_the_ground_does() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), CASTLE);
    command(&mut harness, "go to crag");
    settle(&mut harness);
    harness.get_by_label("Heightmap handle at").click_secondary();
    wait_for(&mut harness, "Add here");
}

#[test]
fn a_crop_is_taken_from_the_map_and_enter_in_it_exports_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), CASTLE);
    for name in ["Export…", "raw", "Crop"] {
        click(&mut harness, name);
    }
    let crop = |harness: &Harness<Studio>| harness.get_by_label("Crop depth").value().unwrap();
    let whole = crop(&harness);
    type_into(&mut harness, "Crop depth", "120");
    assert!(crop(&harness).contains("120"));
    click(&mut harness, "As on the map");
    assert_eq!(crop(&harness), whole);
}

const STARTS: &str = "
edition: 2
meta: {name: a}
terrain: {size: 2000, resolution: 65, sea_level: -50}
features:
  - {id: well, instances: 2}
  - {id: start, instances: 4, arrange: spread}
  - {id: gold, per: {of: start, within: 100}, instances: 2}
";

#[test]
fn the_fairness_pane_writes_the_first_comparisons() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), STARTS);
    command(&mut harness, "show or hide: fairness");
    click(&mut harness, "Compare each start");
    settle(&mut harness);
    let compared = |harness: &Harness<Studio>| {
        world(harness).expectations.iter().filter(|tested| tested.comparison.is_some()).count()
    };
    assert_eq!(compared(&harness), 4, "{}", text(&harness));

    command(&mut harness, "undo");
    click(&mut harness, "Expect");
    for kind in ["Equal territories", "Equal walks", "Equal counts for each start"] {
        click(&mut harness, "Add to expect");
        click(&mut harness, kind);
        settle(&mut harness);
    }
    assert_eq!(compared(&harness), 3, "{}", text(&harness));
}

#[test]
fn the_export_dialog_names_an_expectation_that_fails() {
    let folder = tempfile::tempdir().unwrap();
    let region = format!("{STARTS}expect: [{{pattern: start, count: 5}}]");
    let mut harness = studio_with(folder.path(), &region);
    click(&mut harness, "Export…");
    wait_for(&mut harness, "The region expected");
}

#[test]
fn a_board_a_count_and_names_are_added_by_mouse_with_no_error_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_with(folder.path(), &format!("{STARTS}  - {{id: inn, vary: {{}}}}\n"));
    click(&mut harness, "Board");
    click(&mut harness, "Add a board");
    command(&mut harness, "go to inn");
    click(&mut harness, "Set inn instances");
    type_into(&mut harness, "inn vary Add by name…", "name");
    settle(&mut harness);
    assert!(!harness.state().state.project.has_errors());
    type_into(&mut harness, "name pick", "Ashby, Carrow, 7");
    settle(&mut harness);
    assert!(text(&harness).contains("pick: [Ashby, Carrow, 7]"), "{}", text(&harness));
    assert!(world(&harness).board().is_some() && text(&harness).contains("instances: {min: 1"));
}

#[test]
fn a_renamed_pattern_keeps_its_art_and_compare_sees_new_art() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir_all(folder.path().join("art/markers")).unwrap();
    let art = image::RgbaImage::from_pixel(8, 8, image::Rgba([200, 160, 0, 255]));
    art.save(folder.path().join("art/markers/gold.png")).unwrap();
    let mut harness = studio_with(folder.path(), STARTS);
    command(&mut harness, "pin this world");
    harness.state_mut().state.edit(&[crate::spec::Edit::set("sprites.authored", "art")]);
    wait_for(&mut harness, "markers/gold changed");

    command(&mut harness, "go to gold");
    command(&mut harness, "rename");
    type_into(&mut harness, "New id", "coin");
    settle(&mut harness);
    assert_eq!(world(&harness).region().patterns[2].id, "coin");
    assert_eq!(world(&harness).region().patterns[2].sprite(), "gold");
}
