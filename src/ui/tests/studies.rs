use super::*;

#[test]
fn an_improvement_is_one_click_and_one_undo() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let before = world(&harness).grade().weakest().unwrap().clone();
    click(&mut harness, "Axis range_usage");
    wait_for(&mut harness, "raise terrain.layers.land.height");
    click(&mut harness, "Show or hide: Improve");
    wait_for(&mut harness, "Apply ");
    harness.get_all_by_label_contains("Apply ").next().unwrap().click();
    wait_for(&mut harness, "region.yml, edited");
    assert!(world(&harness).grade().axes[before.id as usize].score > before.score);
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    assert_eq!(text(&harness), REGION);
}

#[test]
fn a_sweep_is_filtered_by_an_expectation_and_a_genome_adopted() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    std::fs::write(
        folder.path().join("region.yml"),
        format!("{REGION}    presence: 0.3\nexpect: [{{pattern: camp}}]"),
    )
    .unwrap();
    click(&mut harness, "Expect");
    wait_for(&mut harness, "Actions on expect.0");
    command(&mut harness, "start a sweep");
    wait_for(&mut harness, "24 worlds:");
    harness.get_by_label_contains("% of worlds").click();
    harness.run_steps(3);
    assert!((2..16).contains(&harness.query_all_by_label_contains("Adopt ").count()));
    harness.get_all_by_label_contains("Adopt ").last().unwrap().click();
    wait_for(&mut harness, "region.yml, edited");
    assert_eq!(world(&harness).instances("camp").len(), 2);
    press(&mut harness, Modifiers::ALT, Key::ArrowLeft);
    wait_for(&mut harness, "Up to date");
    assert_eq!(world(&harness).region().genome(), crate::base::genome::Genome::from_name("isle"));
}

#[test]
fn a_baseline_lists_what_an_edit_added() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    command(&mut harness, "pin this world");
    wait_for(&mut harness, "The worlds are the same.");
    type_into(&mut harness, "instances min value", "3");
    wait_for(&mut harness, "camp 2 added at ");
    harness.get_by_label("instances: 1 added");
    harness.get_by_label("Heightmap wipe");
}

#[test]
fn the_fairness_table_has_a_row_for_each_start_and_an_edit_holds_the_attempt() {
    let mut harness = studio(Origin::Sample(crate::disk::Sample::Skirmish));
    wait_for(&mut harness, "Up to date");
    click(&mut harness, "Show or hide: Fairness");
    wait_for(&mut harness, "Your first edit holds it.");
    harness.get_by_label("to rich_gold");
    harness.get_all_by_label("start 3").next().unwrap().click_accesskit();
    harness.run_steps(3);
    assert_eq!(harness.state().state.selection.instance, Some(3));

    press(&mut harness, Modifiers::NONE, Key::P);
    wait_for(&mut harness, "is held, so edits keep this world.");
    click(&mut harness, "Search again");
    wait_for(&mut harness, "Your first edit holds it.");
    assert!(!text(&harness).contains("attempt:"));
}

#[test]
fn a_viewpoint_is_saved_in_the_file_and_gone_back_to() {
    let mut harness = studio(Origin::Sample(crate::disk::Sample::Blank));
    harness
        .state_mut()
        .state
        .panes
        .get_mut::<crate::ui::panes::view3d::View3d>()
        .unwrap()
        .go_without_drawing();
    let saved = |harness: &mut Harness<Studio>, count: usize| {
        settle(harness);
        command(harness, "save this viewpoint");
        wait_for(harness, &format!("Saved as view_{count}"));
        crate::spec::Viewpoint {
            id: String::new(),
            ..world(harness).region().viewpoints[count - 1].clone()
        }
    };
    wait_for(&mut harness, "Up to date");
    let from_orbit = saved(&mut harness, 1);
    command(&mut harness, "3d camera: walk");
    assert!(from_orbit.height > Some(1000.0) && saved(&mut harness, 2).height.is_none());
    command(&mut harness, "viewpoint: view_1");
    assert!(from_orbit.orbit > Some(1000.0));
    assert_eq!(saved(&mut harness, 3), from_orbit);
}

#[test]
fn a_baseline_names_the_keys_and_leaves_the_tint_on_the_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    command(&mut harness, "pin this world");
    type_into(&mut harness, "instances max value", "5");
    wait_for(&mut harness, "features.camp.instances.max: 2 → 5");
    settle(&mut harness);
    assert!(painted_texts(&harness).iter().any(|(text, _)| text.contains("Where camp may go")));
}
