mod artists_files;

use image::Rgba;

use super::design::Subject;
use super::*;
use crate::base::files::MemoryFiles;
use crate::raster::encode_png;
use crate::spec::{CatalogEntry, Role, Sprites, Word};

fn design(group: Group, id: &str) -> Design {
    Design::new(
        &group,
        &CatalogEntry { id: id.into(), race: Some("elf".into()), ..CatalogEntry::default() },
        &[],
    )
}

#[test]
fn roles_come_from_whole_words() {
    for (id, expected) in [
        ("warship", Role::Naval),
        ("horse_archer", Role::Archer),
        ("dwarf_spearmen", Role::Warrior),
        ("crossbowman", Role::Archer),
        ("DwarfScout2", Role::Scout),
        ("worshipper", Role::Generic),
        ("cartographer", Role::Generic),
    ] {
        assert!(
            matches!(design(Group::Units, id).subject, Subject::Unit { role, .. } if role == expected),
            "{id}"
        );
    }
}

#[test]
fn the_ten_roles_differ_by_silhouette_at_32_pixels() {
    let silhouette = |role: &Role| {
        let mut pen = pen::Pen::new(32);
        glyph::Glyph::named(role.name(), design(Group::Units, "x").genome).draw(
            &mut pen,
            pen::INK,
            0.0,
        );
        pen.finish().pixels().map(|pixel| pixel[3] > 127).collect::<Vec<_>>()
    };
    let all: Vec<_> = Role::ALL.iter().map(silhouette).collect();
    for (first, second) in (0..all.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let count = |test: fn(bool, bool) -> bool| {
            all[first].iter().zip(&all[second]).filter(|(a, b)| test(**a, **b)).count()
        };
        assert!(
            4 * count(|a, b| a && b) < 3 * count(|a, b| a || b),
            "{:?} and {:?}",
            Role::ALL[first],
            Role::ALL[second]
        );
    }
}

#[test]
fn like_units_differ_and_stand_on_a_clear_background() {
    let [first, second] =
        ["elf_archer", "elf_ranger"].map(|id| painters::paint(&design(Group::Units, id), 64));
    assert_ne!(first, second);
    assert_eq!((first[(63, 63)][3], first[(32, 32)][3]), (0, 255));
}

#[test]
fn authored_art_wins_unless_it_is_unreadable_or_switched_off() {
    let red = encode_png(RgbaImage::from_pixel(4, 2, Rgba([255, 0, 0, 255])));
    let files = MemoryFiles::default()
        .with("c.yml", "units: [{id: a}, {id: b, sprite: b.png}, {id: c}, {id: d}, {id: e}, {id: f, sprite: gone.png}]")
        .with("art/units/A.PNG", &red)
        .with("b.png", &red)
        .with("art/units/c.png", "not a picture")
        .with("art/units/e.png", &red);
    let keys = Sprites {
        catalog: vec!["c.yml".into()],
        authored: Some("art".into()),
        art: [("units/f".into(), "b.png".into())].into(),
        procedural: vec!["units/e".into()],
        ..Sprites::default()
    };
    let set = |mode| SpriteSet::new(&Sources::gather(&keys, &[], mode, &files));
    let authored = |set: &SpriteSet| {
        set.sprites.iter().map(|sprite| sprite.source() == SpriteMode::Authored).collect::<Vec<_>>()
    };

    let usual = set(SpriteMode::Authored);
    assert_eq!(
        (authored(&usual), usual.remarks.len()),
        (vec![true, true, false, false, false, true], 1)
    );
    let wide = usual.sprites[0].render(16);
    assert_eq!((wide[(8, 8)], wide[(8, 0)][3]), (Rgba([255, 0, 0, 255]), 0));
    let forced = set(SpriteMode::Procedural);
    assert_eq!((authored(&forced), forced.remarks.len()), (vec![false; 6], 0));
}

#[test]
fn a_game_s_folder_gives_what_the_same_catalog_does() {
    let catalog = "races: [{id: dwarves, color: [181, 101, 29]}]\nunits: [{id: axeman, race: dwarf, gender: female}, {id: cart}]\n\
                   buildings: [{id: granary, category: food}]\nwonders: [{id: spire}]";
    let files = MemoryFiles::default()
        .with("c.yml", catalog)
        .with("game/races/all.json", r#"[{"id": "dwarves", "color": [181, 101, 29], "lore": {}}]"#)
        .with("game/units/a.json", "\u{feff}{\"id\": \"axeman\", \"race_required\": \"dwarf\", \"gender\": \"Female\"}")
        .with("game/units/b.JSON", r#"[{"id": "cart", "race_required": null, "role": "support"}]"#)
        .with("game/units/broken.json", "{\n  \"id\": ,\n}")
        .with("game/buildings/all.json", r#"[{"id": "spire", "wonder_type": "world"}, {"id": "granary", "category": "food", "wonder_type": null}]"#);
    let [listed, found] = ["c.yml", "game"].map(|path| {
        Sources::gather(
            &Sprites { catalog: vec![path.into()], ..Sprites::default() },
            &[],
            SpriteMode::Authored,
            &files,
        )
    });
    let designs = |sources: &Sources| {
        Vec::from_iter(
            sources
                .entries
                .iter()
                .map(|entry| (entry.id.clone(), entry.group.clone(), entry.design.clone())),
        )
    };
    assert!(designs(&found) == designs(&listed) && found.entries.len() == 4);
    assert!(
        found.problems[0].to_string().starts_with("game/units/broken.json:2:9: this is not JSON")
            && found.unused == ["game/units/broken.json"]
    );
}

#[test]
fn pixel_art_stays_crisp() {
    let checks = RgbaImage::from_fn(24, 24, |x, y| Rgba([255 * ((x + y) % 2) as u8, 0, 0, 255]));
    assert!(fitted(&checks, 48).pixels().all(|pixel| [0, 255].contains(&pixel[0])));
}

#[test]
fn art_is_found_in_every_format_that_is_read_and_any_other_is_warned_of() {
    use image::ImageFormat::{Bmp, Gif, Jpeg, Png, WebP};
    let mut files = MemoryFiles::default().with("art/units/other.psd", "8BPS");
    let named =
        [("a.jpg", Jpeg), ("b.GIF", Gif), ("c.webp", WebP), ("d.bmp", Bmp), ("%61ux.png", Png)];
    for (name, format) in named {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(4, 4, image::Rgb([250, 0, 0]))
            .write_to(&mut bytes, format)
            .unwrap();
        files = files.with(&format!("art/units/{name}"), bytes.into_inner());
    }
    let files =
        files.with("c.yml", "units: [{id: a}, {id: b}, {id: c}, {id: d}, {id: aux}, {id: other}]");
    let keys = Sprites {
        catalog: vec!["c.yml".into()],
        authored: Some("art".into()),
        ..Sprites::default()
    };
    let sources = Sources::gather(&keys, &[], SpriteMode::Authored, &files);
    let is_red =
        |sprite: &Sprite| matches!(sprite.render(8)[(0, 0)].0, [245..=255, 0..5, 0..5, 255]);
    let red = Vec::from_iter(SpriteSet::new(&sources).sprites.iter().map(is_red));
    assert_eq!(red, [true, true, true, true, true, false]);
    assert!(matches!(&sources.problems[..], [only] if only.message.contains("other.psd")));
}

#[test]
fn a_game_s_entries_may_be_keyed_by_id() {
    for json in [
        r#"{"sling": {"id": 1}, "raft": {"role": "naval"}}"#,
        r#"{"version": 3, "units": {"sling": {}, "7": {"id": "raft"}}}"#,
        r#"{"units": [{"id": "sling"}, {"id": "raft"}]}"#,
    ] {
        let files = MemoryFiles::default()
            .with("game/units/all.json", json)
            .with("game/units/._all.json", "\0");
        let keys = Sprites { catalog: vec!["game".into()], ..Sprites::default() };
        let sources = Sources::gather(&keys, &[], SpriteMode::Authored, &files);
        assert_eq!(
            Vec::from_iter(sources.entries.iter().map(|entry| &*entry.id)),
            ["sling", "raft"]
        );
        assert_eq!(sources.problems, []);
    }
}
