use super::*;
use crate::base::geometry::Point;

#[test]
fn the_suggested_fix_takes_a_pattern_from_none_to_some() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    std::fs::write(
        folder.path().join("region.yml"),
        format!("{REGION}    where: {{height: {{min: 500}}}}\n"),
    )
    .unwrap();
    wait_for(&mut harness, "Apply where.height.min: 500 → ");
    harness.get_by_label("0 instances placed, 2 too few");
    harness.hover_at(on_the_map(&harness, Point::new(6000.0, 6000.0)));
    wait_for(&mut harness, "✗ height is ");
    assert!(harness.query_by_label_contains("✓ surface is ").is_none());
    hold(&mut harness, Modifiers::SHIFT);
    harness.get_by_label_contains("✓ surface is ");
    hold(&mut harness, Modifiers::NONE);

    harness.get_by_label_contains("Apply where.height.min").click();
    wait_for(&mut harness, "2 instances placed");
}

#[test]
fn dragging_an_instance_pins_it_in_one_step() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let before = world(&harness);
    let to = Point::new(6000.0, 6000.0);
    let from = on_the_map(&harness, before.instances("camp")[1].at());
    let target = on_the_map(&harness, to);
    drag(&mut harness, from, target);
    wait_for(&mut harness, "region::isle/features/camp/1/");
    let [still, moved] = world(&harness).instances("camp").to_vec().try_into().unwrap();
    assert!(
        still == before.instances("camp")[0] && moved.pinned && (moved.at() - to).length() < 40.0
    );

    harness.key_press_modifiers(Modifiers::COMMAND, Key::Z);
    wait_for(&mut harness, "No. 1, at ");
    assert_eq!(text(&harness), REGION);
    harness.key_press(Key::X);
    wait_for(&mut harness, "1 instance placed");
    click(&mut harness, "Hide");
    assert!(!harness.state().state.visibility.shows("camp"));
}

#[test]
fn every_preset_can_be_added_and_places_something() {
    let mut harness = studio(Origin::Sample(crate::disk::Sample::Pictou));
    wait_for(&mut harness, "Up to date");
    for preset in crate::spec::Edition::First.presets().iter().filter_map(crate::yaml::Node::id) {
        click(&mut harness, "Add to features");
        click(&mut harness, &crate::base::words::label(preset));
        wait_for(&mut harness, "Up to date");
        assert!(!world(&harness).placed.last().unwrap().is_wanting(), "{preset}");
    }
    assert_eq!(world(&harness).placed.len(), 6 + 13);
}
