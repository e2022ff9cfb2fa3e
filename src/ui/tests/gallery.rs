use super::*;
use crate::sprite::SpriteMode;

#[test]
fn dropped_art_wins_until_it_is_switched_off_alone_or_everywhere() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    let art = folder.path().join("my tent.png");
    std::fs::write(&art, crate::raster::encode_png(image::RgbaImage::new(4, 4))).unwrap();
    click(&mut harness, "markers/camp");
    harness.input_mut().dropped_files.push(Arc::new(Dropped(art)));
    wait_for(&mut harness, "Authored: my tent.png");
    harness.get_by_label("1 of 1 authored");

    let source = |harness: &Harness<Studio>| world(harness).sprites.sprites[0].source();
    for (shown, expected) in [
        ("Procedural by choice", SpriteMode::Procedural),
        ("Authored: my tent.png", SpriteMode::Authored),
    ] {
        click(&mut harness, "Always procedural");
        wait_for(&mut harness, shown);
        assert_eq!(
            (source(&harness), text(&harness).contains("procedural: [markers/camp]")),
            (expected, expected == SpriteMode::Procedural)
        );
    }
    press(&mut harness, Modifiers::NONE, Key::B);
    wait_for(&mut harness, "all 1 procedural");
    assert_eq!(source(&harness), SpriteMode::Procedural);
}

#[test]
fn of_five_thousand_sprites_only_those_in_sight_are_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    std::fs::write(
        folder.path().join("c.yml"),
        format!(
            "units:\n{}",
            String::from_iter((0..5000).map(|number| format!("- id: u{number}\n")))
        ),
    )
    .unwrap();
    std::fs::write(
        folder.path().join("region.yml"),
        format!("{REGION}sprites: {{catalog: c.yml}}"),
    )
    .unwrap();
    wait_for(&mut harness, "0 of 5,001 authored");
    assert!((7..60).contains(&harness.query_all_by_label_contains("units/u").count()));
    type_into(&mut harness, "Search sprites", "u4999");
    harness.get_by_label("units/u4999");
    type_into(&mut harness, "Search sprites", "War galley");
    harness.get_by_label("units/war_galley");
}

#[test]
fn a_pattern_s_model_is_in_the_gallery_and_selects_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut harness = studio_on(folder.path());
    click(&mut harness, "Terrain");
    click(&mut harness, "models/camp");
    assert_eq!(harness.state().state.selection.entry.id, "camp");
}

#[test]
fn two_folders_are_compared_and_the_winner_is_written_down() {
    let folder = tempfile::tempdir().unwrap();
    for (name, red) in [("old", 10), ("new", 200)] {
        let art = image::RgbaImage::from_pixel(4, 4, image::Rgba([red, 0, 0, 255]));
        let path = folder.path().join(name).join("markers/camp.png");
        crate::disk::write_atomically(&path, &crate::raster::encode_png(art)).unwrap();
    }
    let region = format!("{REGION}sprites:\n  authored: old\n  alternative: new\n");
    let mut harness = studio_with(folder.path(), &region);
    let red = |harness: &Harness<Studio>| world(harness).sprites.sprites[0].render(8)[(4, 4)][0];
    assert_eq!(red(&harness), 10);

    click(&mut harness, "Sprites side by side");
    click(&mut harness, "markers/camp: alternative wins");
    wait_for(&mut harness, "Alternative: new/markers/camp.png");
    assert_eq!(red(&harness), 200);
    assert_eq!(text(&harness), format!("{region}  winners: {{markers/camp: alternative}}\n"));

    type_into(&mut harness, "Pivot y", "1");
    wait_for(&mut harness, "Up to date");
    assert_eq!(world(&harness).sprites.sprites[0].pivot(), [0.5, 1.0]);
}

#[test]
fn long_ids_that_begin_alike_have_captions_that_differ() {
    let folder = tempfile::tempdir().unwrap();
    let ids = ["axe", "bow", "club"].map(|end| format!("reaver_of_the_northern_isles_with_{end}"));
    std::fs::write(folder.path().join("c.yml"), format!("units: [{}]", ids.join(", "))).unwrap();
    let harness = studio_with(folder.path(), &format!("{REGION}sprites: {{catalog: c.yml}}"));
    for end in ["axe", "bow", "club"] {
        assert!(
            painted_texts(&harness)
                .iter()
                .any(|(text, _)| text.starts_with('…') && text.ends_with(end))
        );
    }
}
