use egui_kittest::kittest::NodeT;

use super::*;
use crate::base::geometry::Point;
use crate::ui::theme::theme;

#[test]
fn a_region_is_made_without_typing_yaml() {
    let mut harness = studio(Origin::Sample(crate::disk::Sample::Blank));
    wait_for(&mut harness, "Up to date");
    for name in [
        "Add to terrain.layers",
        "Peak",
        "Add to anchors",
        "Summit",
        "+ Pattern here",
        "Outpost",
        "Traits",
    ] {
        click(&mut harness, name);
        wait_for(&mut harness, "Up to date");
    }
    type_into(&mut harness, "traits Add by name…", "Danger");
    command(&mut harness, "go to outpost");
    for name in [
        "Add to features outpost",
        "Influence",
        "Add to outpost influence",
        "danger",
        "Expect",
        "Add to expect",
        "A pattern's count",
    ] {
        wait_for(&mut harness, "Up to date");
        click(&mut harness, name);
    }
    command(&mut harness, "go to outpost");
    press(&mut harness, Modifiers::NONE, Key::F2);
    type_into(&mut harness, "New id", "fort");
    wait_for(&mut harness, "Actions on anchors.summit.features.fort");
    let world = world(&harness);
    assert!(
        world.region().expect[0].pattern.as_deref() == Some("fort")
            && world
                .fields
                .traits()
                .any(|(_, field)| field.name == "danger" && field.to_grid().extent() == (0.0, 2.0))
    );
}

#[test]
fn handles_move_a_layer_and_set_its_radius() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    click(&mut harness, "land");
    for (handle, to) in [("radius", Point::new(3000.0, 6000.0)), ("at", Point::new(4000.0, 5000.0))]
    {
        let (from, to) = (
            harness.get_by_label(&format!("Heightmap handle {handle}")).rect().center(),
            on_the_map(&harness, to),
        );
        drag(&mut harness, from, to);
    }
    assert!(
        text(&harness).contains("{id: land, kind: island, radius: 3000, at: [4000, 5000]}"),
        "{}",
        text(&harness)
    );
    for _ in 0..2 {
        press(&mut harness, Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(text(&harness), REGION);
}

#[test]
fn a_problem_leads_to_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    std::fs::write(folder.path().join("region.yml"), REGION.replace("instances", "stances"))
        .unwrap();
    wait_for(&mut harness, "region.yml:7:5");
    click(&mut harness, "region.yml:7:5");
    harness.event(egui::Event::Text("in".to_owned()));
    wait_for(&mut harness, "Up to date");
    assert_eq!(text(&harness), REGION);
}

#[test]
fn genomes_are_rolled_and_walked_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let mut after = |name: &str| {
        click(&mut harness, name);
        wait_for(&mut harness, "Up to date");
        world(&harness).region().genome()
    };
    let [first, second, back, home, forth] =
        ["New genome", "New genome", "Earlier genome", "Earlier genome", "Later genome"]
            .map(&mut after);
    assert!(
        first != second
            && back == first
            && forth == first
            && home == crate::base::genome::Genome::from_name("isle")
    );
}

#[test]
fn a_designer_s_own_theme_is_followed_as_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    command(&mut harness, "theme light");
    let light = theme();
    command(&mut harness, "theme of my own");
    std::fs::write(
        folder.path().join("home/themes/my_light_1.yml"),
        "extends: light\naccent: '#010203'\npanl: '#000'\ntext: #fff",
    )
    .unwrap();
    wait_for(&mut harness, "did you mean `panel`?");
    assert_eq!(
        (theme().accent, theme().text, harness.state().state.themes.problems.len()),
        (egui::Color32::from_rgb(1, 2, 3), light.text, 2)
    );
}

#[test]
fn every_control_has_a_name() {
    use egui::accesskit::Role;
    let mut harness = studio(Origin::Sample(crate::disk::Sample::Pictou));
    wait_for(&mut harness, "Up to date");
    press(&mut harness, Modifiers::COMMAND, Key::T);
    for entry in [
        "village",
        "old_peat_bog",
        "harbor_mouth",
        "estuary",
        "meta",
        "terrain",
        "biomes",
        "traits",
        "sprites",
        "expect",
    ] {
        command(&mut harness, &format!("go to {entry}"));
        let controls = [
            Role::Button,
            Role::CheckBox,
            Role::ComboBox,
            Role::Slider,
            Role::SpinButton,
            Role::TextInput,
            Role::MultilineTextInput,
            Role::ColorWell,
            Role::Link,
            Role::Tab,
        ];
        let nodes: Vec<_> = harness
            .root()
            .children_recursive()
            .filter(|node| controls.contains(&node.accesskit_node().role()))
            .collect();
        let nameless: Vec<_> = nodes
            .iter()
            .filter(|node| {
                node.accesskit_node()
                    .label()
                    .is_none_or(|name| !name.contains(char::is_alphanumeric))
            })
            .collect();
        assert!(nodes.len() > 40 && nameless.is_empty(), "{entry}: {nameless:#?}");
    }
}
