//! The tool bar: what each tool writes, and that one undo takes it back.

use super::tools::hold_and_move;
use super::*;
use crate::base::geometry::Point;

const ISLAND: &str = "\
edition: 2
meta: {name: isle}
terrain:
  resolution: 129
  layers:
    - {id: land, kind: island}
    - {id: hills, kind: noise, style: ridged}
  erosion: {}
features:
  - id: camp
    instances: 2
";

fn island(folder: &Path) -> Harness<'static, Studio> {
    std::fs::write(folder.join("region.yml"), ISLAND).unwrap();
    let mut harness = studio(Origin::at(folder));
    wait_for(&mut harness, "2 instances placed");
    harness
}

fn place(harness: &Harness<Studio>, x: f64, z: f64) -> egui::Pos2 {
    on_the_map(harness, Point::new(x, z))
}

fn stroke(harness: &mut Harness<Studio>, z: f64) {
    let [from, to] = [4500.0, 7000.0].map(|x| place(harness, x, z));
    drag(harness, from, to);
}

fn click_at(harness: &mut Harness<Studio>, x: f64, z: f64, button: egui::PointerButton) {
    let pos = place(harness, x, z);
    harness.hover_at(pos);
    for pressed in [true, false] {
        harness.event(egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    harness.run_steps(3);
    wait_for(harness, "Up to date");
}

fn value(harness: &Harness<Studio>, name: &str, x: f64, z: f64) -> f32 {
    let world = world(harness);
    world.fields.named(name).at(world.ground.lattice().nearest(Point::new(x, z)))
}

#[track_caller]
fn assert_one_undo(harness: &mut Harness<Studio>, to: &str) {
    assert!(!harness.state().state.project.has_errors(), "{}", text(harness));
    press(harness, Modifiers::COMMAND, Key::Z);
    assert_eq!(text(harness), to);
    wait_for(harness, "Up to date");
}

#[test]
fn a_stroke_is_one_short_line_and_one_undo_and_escape_abandons_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = island(folder.path());
    let before = value(&harness, "height", 6000.0, 6000.0);
    click(&mut harness, "Tool: Raise");
    stroke(&mut harness, 6000.0);
    assert!((value(&harness, "height", 6000.0, 6000.0) - before - 10.0).abs() < 0.3);
    let once = text(&harness);

    press(&mut harness, Modifiers::NONE, Key::Num5);
    press(&mut harness, Modifiers::NONE, Key::CloseBracket);
    stroke(&mut harness, 5000.0);
    let twice = text(&harness);
    let added = Vec::from_iter(twice.lines().filter(|line| !once.contains(line)));
    assert!(
        matches!(added[..], [line] if line.contains("flatten") && line.contains("radius: 440") && line.matches('[').count() == 3),
        "{twice}"
    );

    let [from, to] = [4000.0, 8000.0].map(|z| place(&harness, 6000.0, z));
    hold_and_move(&mut harness, from, to);
    assert_ne!(text(&harness), twice);
    press(&mut harness, Modifiers::NONE, Key::Escape);
    harness.drop_at(to);
    wait_for(&mut harness, "Up to date");
    assert_eq!(text(&harness), twice);
    assert_one_undo(&mut harness, &once);
    assert_one_undo(&mut harness, ISLAND);
}

#[test]
fn painting_a_biome_makes_its_field_and_its_rule() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = island(folder.path());
    click(&mut harness, "Tool: Paint");
    stroke(&mut harness, 6000.0);
    let once = text(&harness);
    stroke(&mut harness, 4800.0);
    let painted = world(&harness);
    for z in [6000.0, 4800.0] {
        assert_eq!(
            painted.ground.biomes.at(painted.ground.lattice().nearest(Point::new(6000.0, z))).id,
            "desert"
        );
    }
    assert_eq!(painted.region().fields.len(), 1);
    assert_one_undo(&mut harness, &once);
    assert_one_undo(&mut harness, ISLAND);
}

#[test]
fn an_area_is_drawn_by_its_corners_which_can_then_be_added_and_removed() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = island(folder.path());
    click(&mut harness, "Tool: Area");
    click(&mut harness, "Forest");
    click_at(&mut harness, 3000.0, 9000.0, egui::PointerButton::Primary);
    press(&mut harness, Modifiers::COMMAND, Key::Z);
    assert!(harness.state().state.toolbox.points.is_empty());
    for (x, z) in [(4500.0, 4500.0), (7500.0, 4500.0), (7500.0, 7500.0), (4500.0, 4500.0)] {
        click_at(&mut harness, x, z, egui::PointerButton::Primary);
    }
    assert_eq!(
        [value(&harness, "wood", 7000.0, 5000.0), value(&harness, "wood", 4500.0, 7500.0)],
        [1.0, 0.0]
    );
    assert!(world(&harness).instances("wood_trees").len() > 1000);
    let triangle = text(&harness);

    let from = harness.get_by_label("Heightmap handle new point 2").rect().center();
    let to = place(&harness, 4300.0, 7700.0);
    drag(&mut harness, from, to);
    assert_eq!(value(&harness, "wood", 4800.0, 7200.0), 1.0);
    let square = text(&harness);
    click_at(&mut harness, 4300.0, 7700.0, egui::PointerButton::Secondary);
    assert_eq!(text(&harness), triangle);
    for earlier in [&square, &triangle, ISLAND] {
        assert_one_undo(&mut harness, earlier);
    }
}

#[test]
fn a_river_is_drawn_or_taken_over_and_things_are_added_at_a_place() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = island(folder.path());
    click(&mut harness, "Tool: River");
    // From the sea inland, which is turned round.
    let [from, to] = [11_800.0, 6000.0].map(|z| place(&harness, 6000.0, z));
    drag(&mut harness, from, to);
    assert_eq!(serde_json::json!(world(&harness).ground.drainage().rivers[0].end), "sea");
    assert_one_undo(&mut harness, ISLAND);

    let natural = world(&harness);
    let river =
        natural.ground.drainage().rivers.iter().max_by_key(|river| river.course.len()).unwrap();
    let at = river.course[river.course.len() / 2].at;
    for (item, made) in [("Make this river a course", "courses:"), ("Anchor", "id: place")] {
        click_at(&mut harness, at.x, at.z, egui::PointerButton::Secondary);
        harness.get_by_label(item).click();
        wait_for(&mut harness, "Up to date");
        assert!(text(&harness).contains(made), "{}", text(&harness));
        assert_one_undo(&mut harness, ISLAND);
    }
}

#[test]
fn measuring_and_probing_write_nothing_and_edition_1_cannot_be_drawn_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    press(&mut harness, Modifiers::NONE, Key::Num2);
    stroke(&mut harness, 3000.0);
    click(&mut harness, "Tool: Measure");
    stroke(&mut harness, 3000.0);
    let [from, to] = harness.state().state.toolbox.points[..] else {
        panic!("a drag measures one stretch")
    };
    assert!(((to - from).length() - 2500.0).abs() < 60.0);

    for (tool, said) in [("Tool: Reach", "Walks of up to"), ("Tool: Sight", "in sight")] {
        click(&mut harness, tool);
        click_at(&mut harness, 6000.0, 6000.0, egui::PointerButton::Primary);
        let deadline = Instant::now() + Duration::from_secs(60);
        while harness.state().state.probe.answer().is_none() && Instant::now() < deadline {
            harness.run_steps(2);
        }
        assert!(harness.state().state.probe.answer().unwrap().caption.contains(said));
    }
    assert_eq!(text(&harness), REGION);
}
