//! Upgrading in the window, and what edition 2 adds to it.

use super::*;
use crate::spec::Edition;

fn upgrade(harness: &mut Harness<Studio>, button: &str) {
    click(harness, "File");
    click(harness, "Upgrade to edition 2…");
    click(harness, button);
    wait_for(harness, "Materials");
    assert_eq!(world(harness).region().edition, Edition::Second);
}

#[test]
fn an_upgrade_that_keeps_the_world_is_one_step_of_the_history() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let before = world(&harness);
    assert!(harness.query_by_label("Materials").is_none());
    upgrade(&mut harness, "Upgrade and keep the world");

    let after = world(&harness);
    assert!(after.ground.relief().height == before.ground.relief().height);
    for (new, old) in after.instances("camp").iter().zip(before.instances("camp")) {
        assert!(new.pinned && (new.index, new.at()) == (old.index, old.at()));
    }
    assert!(folder.path().join("kept_ground.r32").is_file());
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    assert_eq!(text(&harness), REGION);
}

#[test]
fn a_map_layer_that_an_undo_takes_away_gives_way_to_the_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    upgrade(&mut harness, "Upgrade");
    click(&mut harness, "Heightmap layer");
    click(&mut harness, "Rain");
    assert_eq!(harness.get_by_label("Heightmap layer").value().unwrap(), "Rain");
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    wait_for(&mut harness, "Up to date");
    assert_eq!(harness.get_by_label("Heightmap layer").value().unwrap(), "Relief");
}
