//! Nothing is lost.

use std::fs;

use super::*;

fn with_an_edit(folder: &Path) -> Harness<'static, Studio> {
    let mut harness = studio_on(folder);
    type_into(&mut harness, "instances min value", "7");
    wait_for(&mut harness, "7 instances placed");
    harness
}

#[test]
fn one_history_spans_the_inspector_the_text_and_an_outside_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let mut texts = vec![text(&harness)];
    fs::write(folder.path().join("region.yml"), REGION.replace('2', "3")).unwrap();
    wait_for(&mut harness, "3 instances placed");
    texts.push(text(&harness));
    type_into(&mut harness, "instances max value", "8");
    texts.push(text(&harness));

    press(&mut harness, Modifiers::COMMAND, Key::T);
    harness.get_by_label("Region text").focus();
    harness.run_steps(2);
    press(&mut harness, Modifiers::COMMAND, Key::End);
    for typed in ["# my ", "note"] {
        harness.event(egui::Event::Text(typed.to_owned()));
        harness.step();
    }
    assert_eq!(text(&harness), format!("{}# my note", texts[2]));
    texts.push(text(&harness));

    for (modifiers, order) in
        [(Modifiers::COMMAND, [2, 1, 0]), (Modifiers::COMMAND | Modifiers::SHIFT, [1, 2, 3])]
    {
        for position in order {
            press(&mut harness, modifiers, Key::Z);
            assert_eq!(text(&harness), texts[position]);
        }
    }
}

#[test]
fn an_outside_save_of_other_keys_is_merged_without_a_question() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = with_an_edit(folder.path());
    let mine = text(&harness);
    let theirs = |text: &str| text.replace("by the shore", "inland") + "    spacing: 50\n";
    fs::write(folder.path().join("region.yml"), theirs(REGION)).unwrap();
    wait_for(&mut harness, "Merged a save from outside");
    assert_eq!(text(&harness), theirs(&mine));
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    assert_eq!(text(&harness), mine);
}

#[test]
fn an_outside_save_of_the_same_keys_asks_about_each() {
    for (answers, ends) in [
        (&["Keep all of mine"][..], "{min: 7, max: 7}"),
        (&["Take all from the file"], "{min: 4, max: 4}"),
        (&["Take the file's features.camp.instances.min", "Merge as chosen"], "{min: 4, max: 7}"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let mut harness = with_an_edit(folder.path());
        let theirs = REGION.replace("isle}", "isle, title: Skye}");
        fs::write(folder.path().join("region.yml"), theirs.replace('2', "4")).unwrap();
        wait_for(&mut harness, "The file changed while you had unsaved edits");
        for answer in answers {
            click(&mut harness, answer);
        }
        assert_eq!(text(&harness), theirs.replace("{min: 2, max: 2}", ends));
    }
}

#[test]
fn edits_are_offered_again_after_an_end_that_did_not_ask() {
    let folder = tempfile::tempdir().unwrap();
    drop(with_an_edit(folder.path()));
    let mut harness = studio_on(folder.path());
    click(&mut harness, "Recover");
    wait_for(&mut harness, "7 instances placed");

    press(&mut harness, Modifiers::COMMAND, Key::Q);
    click(&mut harness, "Discard");
    drop(harness);
    assert!(studio_on(folder.path()).query_by_label("Recover").is_none());
}

#[test]
fn a_failed_save_says_why_and_keeps_the_edits() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = with_an_edit(folder.path());
    let path = folder.path().join("region.yml");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    press(&mut harness, Modifiers::COMMAND, Key::Q);
    click(&mut harness, "Save");
    wait_for(&mut harness, "it is read-only");
    assert!(
        harness.state().state.project.document().is_modified() && text(&harness).contains("min: 7")
    );
    assert_eq!(fs::read_to_string(path).unwrap(), REGION);
}

#[test]
fn an_export_holds_the_unsaved_edits_is_repeated_by_one_key_and_can_be_restored() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = with_an_edit(folder.path());
    press(&mut harness, Modifiers::COMMAND, Key::E);
    for name in ["tiled", "Keep earlier exports, by numbering each", "Export"] {
        click(&mut harness, name);
    }
    wait_for(&mut harness, "isle-bundle");
    let first = text(&harness);
    assert_eq!(
        fs::read_to_string(folder.path().join("isle-bundle/source/region.yml")).unwrap(),
        first
    );

    type_into(&mut harness, "instances max value", "3");
    press(&mut harness, Modifiers::NONE, Key::F6);
    wait_for(&mut harness, "isle-bundle-2");
    assert!(
        folder.path().join("isle-bundle-2/engines/tiled/map.tmj").exists()
            && !folder.path().join("isle-bundle-2/features/camp/3.json").exists()
    );

    click(&mut harness, "Show or hide: Compare");
    wait_for(&mut harness, "Restore isle-bundle-2");
    click(&mut harness, "Compare isle-bundle");
    wait_for(&mut harness, "instances: 4 removed");
    click(&mut harness, "Restore isle-bundle");
    assert_eq!(text(&harness), first);
}

#[test]
fn the_export_dialog_says_what_it_will_come_to_and_can_export_on_each_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    press(&mut harness, Modifiers::COMMAND, Key::E);
    click(&mut harness, "godot");
    wait_for(&mut harness, "256 × 256 at");
    wait_for(&mut harness, "In all, ");
    click(&mut harness, "Export again on each save");
    click(&mut harness, "Export");
    wait_for(&mut harness, "Exported");

    type_into(&mut harness, "instances min value", "7");
    wait_for(&mut harness, "7 instances placed");
    let source =
        || fs::read_to_string(folder.path().join("isle-bundle/source/region.yml")).unwrap();
    assert_eq!(source(), REGION);
    press(&mut harness, Modifiers::COMMAND, Key::S);
    wait_for(&mut harness, "Exported");
    assert_eq!(source(), text(&harness));
}

#[test]
fn exporting_again_never_replaces_the_bundle_of_a_namesake() {
    let [first, second] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut harness = studio_on(first.path());
    press(&mut harness, Modifiers::COMMAND, Key::E);
    click(&mut harness, "Export");
    wait_for(&mut harness, "Exported");
    assert_eq!(colors_of(&harness, "Exported"), [crate::ui::theme::theme().good]);

    fs::write(second.path().join("region.yml"), REGION.replace('2', "5")).unwrap();
    harness.input_mut().dropped_files.push(Arc::new(Dropped(second.path().to_owned())));
    wait_for(&mut harness, "5 instances placed");
    press(&mut harness, Modifiers::NONE, Key::F6);
    click(&mut harness, "Export");
    wait_for(&mut harness, "Exported");
    let source =
        |folder: &Path| fs::read_to_string(folder.join("isle-bundle/source/region.yml")).unwrap();
    assert_eq!([source(first.path()), source(second.path())], [REGION.to_owned(), text(&harness)]);
}

/// The colours in which the last frame drew the texts that start so.
fn colors_of(harness: &Harness<Studio>, start: &str) -> Vec<egui::Color32> {
    let texts = harness.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
        egui::Shape::Text(text) if text.galley.text().starts_with(start) => Some(text),
        _ => None,
    });
    texts.map(|text| text.galley.job.sections[0].format.color).collect()
}

#[test]
fn a_number_typed_without_enter_is_kept_by_a_save_and_by_a_drag() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    start_typing(&mut harness, "instances max value", "9");
    press(&mut harness, Modifiers::COMMAND, Key::S);
    let saved = fs::read_to_string(folder.path().join("region.yml")).unwrap();
    assert_eq!(saved, REGION.replace("max: 2", "max: 9"));

    wait_for(&mut harness, "Up to date");
    start_typing(&mut harness, "instances max value", "12");
    let from = on_the_map(&harness, world(&harness).instances("camp")[0].footprint.centre);
    drag(&mut harness, from, from + egui::vec2(12.0, 0.0));
    assert!(text(&harness).contains("max: 12"), "{}", text(&harness));
}

#[test]
fn the_window_says_when_unsaved_edits_are_not_being_kept() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("home"), "a file, where the folder should be").unwrap();
    let mut harness = with_an_edit(folder.path());
    wait_for(&mut harness, "A crash would lose your unsaved edits");
}
