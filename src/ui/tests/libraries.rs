use std::fs;

use super::*;

const LIBRARY: &str = "\
# Shared by the isles.\r
patterns:\r
  - id: tents # canvas\r
    instances: {min: 2, max: 2} # a pair\r
";

fn with_a_library(folder: &Path) -> Harness<'static, Studio> {
    crate::disk::write_atomically(&folder.join("lib/house.yml"), LIBRARY.as_bytes()).unwrap();
    let region = REGION.replace("instances: {min: 2, max: 2}", "use: tents");
    studio_with(folder, &format!("{region}include: lib/house.yml\n"))
}

#[test]
fn a_library_is_edited_under_the_region_s_undo_and_saved_with_it() {
    let folder = tempfile::tempdir().unwrap();
    let on_disk = || fs::read_to_string(folder.path().join("lib/house.yml")).unwrap();
    let mut harness = with_a_library(folder.path());
    let region = text(&harness);
    click(&mut harness, "Edit in the library");
    type_into(&mut harness, "instances min value", "5");
    wait_for(&mut harness, "5 features");
    assert_eq!((text(&harness), on_disk()), (region, LIBRARY.to_owned()));

    press(&mut harness, Modifiers::COMMAND, Key::S);
    wait_for(&mut harness, "and lib/house.yml");
    assert_eq!(on_disk(), LIBRARY.replace('2', "5"));
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    wait_for(&mut harness, "2 features");
    harness.get_by_label("region.yml, edited");

    // An outside save of the library is merged as one of the region is.
    fs::write(folder.path().join("lib/house.yml"), on_disk().replace("canvas", "hide")).unwrap();
    wait_for(&mut harness, "Merged a save from outside");
    press(&mut harness, Modifiers::COMMAND, Key::S);
    assert_eq!(on_disk(), LIBRARY.replace("canvas", "hide"));
}

#[test]
fn unsaved_edits_to_a_library_outlive_an_end_that_did_not_ask() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = with_a_library(folder.path());
    click(&mut harness, "Library: tents");
    type_into(&mut harness, "instances min value", "5");
    wait_for(&mut harness, "5 features");
    drop(harness);
    let mut harness = with_a_library(folder.path());
    click(&mut harness, "Recover");
    wait_for(&mut harness, "5 instances placed");
}

#[test]
fn a_pattern_moves_to_a_new_library_with_its_comments_and_the_world_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mask = crate::raster::encode_png(image::GrayImage::from_pixel(2, 2, image::Luma([255])));
    fs::write(folder.path().join("mask.png"), mask).unwrap();
    let more =
        "    # only where it is painted\n    where: {mask: mask.png}\n    seed: mine # stays\n";
    let region = format!("{REGION}{more}");
    let mut harness = studio_with(folder.path(), &region);
    let before = world(&harness).fingerprint();

    command(&mut harness, "move to a library");
    type_into(&mut harness, "Library file", "lib/shared");
    wait_for(&mut harness, "Moved to lib/shared.yml");
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    assert!(text(&harness) == region && !harness.state().state.project.document().is_modified());
    press(&mut harness, Modifiers::COMMAND, Key::Y);
    press(&mut harness, Modifiers::COMMAND, Key::S);
    wait_for(&mut harness, "Up to date");

    assert_eq!(world(&harness).fingerprint(), before);
    let left = "    seed: mine # stays\n    use: isle_camp\ninclude: [lib/shared.yml]\n";
    assert_eq!(text(&harness), REGION.replace("    instances: {min: 2, max: 2}\n", left));
    let moved = "\
patterns:
  - id: isle_camp # by the shore
    instances: {min: 2, max: 2}
    # only where it is painted
    where: {mask: ../mask.png}
";
    let library = fs::read_to_string(folder.path().join("lib/shared.yml")).unwrap();
    assert!(library.ends_with(moved), "{library}");
}

#[test]
fn every_pattern_of_vale_and_skirmish_can_move_to_a_library_without_changing_a_key() {
    for sample in [crate::disk::Sample::Vale, crate::disk::Sample::Skirmish] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("region.yml");
        fs::write(&path, sample.text()).unwrap();
        let wake: crate::project::Wake = Arc::new(|| ());
        let mode = crate::sprite::SpriteMode::Procedural;
        let mut project = crate::project::Project::open(Origin::at(&path), mode, &wake).unwrap();
        let tree = project.tree.clone().unwrap();
        // From the end, so that no pattern goes before those that merge it.
        for id in tree.get("features").unwrap().items().iter().rev().filter_map(|one| one.id()) {
            let entry = crate::spec::EntryRef::new(crate::spec::EntryKind::Pattern, id);
            project.move_to_library(&entry, "library.yml").unwrap();
        }
        assert!(!project.document().text().contains("where:"));
    }
}
