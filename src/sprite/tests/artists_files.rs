//! Sheets, strips, Aseprite files and folders, as artists hand them over.

use super::*;
use crate::base::genome::Genome;
use crate::spec::AtlasKeys;

/// Each pixel's red and green say where it is.
fn coordinates(width: u32, height: u32) -> Vec<u8> {
    encode_png(RgbaImage::from_fn(width, height, |x, y| Rgba([x as u8, y as u8, 0, 255])))
}

/// The sprites of the catalog `c.yml` with the art in `art`, and all that is said about them.
fn load(files: &MemoryFiles, native: bool) -> (SpriteSet, Vec<String>) {
    let keys = Sprites {
        catalog: vec!["c.yml".into()],
        authored: Some("art".into()),
        atlas: AtlasKeys { native, extrude: None },
        ..Sprites::default()
    };
    let sources = Sources::gather(&keys, &[], SpriteMode::Authored, files);
    let set = SpriteSet::new(&sources);
    let words = |one: &Diagnostic| format!("{one} {}", one.hint.as_deref().unwrap_or_default());
    let said = sources.problems.iter().chain(&set.remarks).map(words).collect();
    (set, said)
}

/// Where on its picture a sprite's art starts, and how large it is.
fn cut(set: &SpriteSet, id: &str) -> Option<([u8; 2], (u32, u32))> {
    let art = set.find(id)?.art.as_ref()?;
    Some(([art.picture[(0, 0)][0], art.picture[(0, 0)][1]], art.size))
}

#[test]
fn a_sheet_is_cut_by_its_grid_and_its_rectangles() {
    let catalog = "\
sheets:
  - image: s.png
    grid: [16, 24]
    margin: 1
    spacing: 2
    pivot: [0.5, 1]
    sprites: [a, b, {id: c, cell: 3}, d, {id: e, rect: [5, 6, 40, 10], pivot: [0, 0]}, {id: f, cell: 6}]
";
    let files = MemoryFiles::default().with("c.yml", catalog).with("s.png", coordinates(54, 52));
    let (set, said) = load(&files, false);
    let cell = |corner| Some((corner, (16, 24)));
    assert_eq!(
        ["a", "b", "c", "d", "e", "f"].map(|id| cut(&set, id)),
        [
            cell([1, 1]),
            cell([19, 1]),
            cell([1, 27]),
            cell([19, 27]),
            Some(([5, 6], (40, 10))),
            None
        ]
    );
    assert!(
        matches!(&said[..], [only] if only.contains("units/f, it has 3 × 2 cells")),
        "{said:?}"
    );
    // In its square, the wide art has clear bands above and below.
    assert_eq!(["a", "e"].map(|id| set.find(id).unwrap().pivot()), [[0.5, 1.0], [0.0, 0.375]]);
}

#[test]
fn a_strip_shows_its_first_frame_unless_it_is_said_to_be_one_picture() {
    let files = MemoryFiles::default()
        .with("c.yml", "units: [guessed, {id: whole, frames: 1}, {id: pair, frames: 2}, wide]")
        .with("art/units/guessed.png", coordinates(256, 32))
        .with("art/units/whole.png", coordinates(256, 32))
        .with("art/units/pair.png", coordinates(40, 32))
        .with("art/units/wide.png", coordinates(96, 32));
    let (set, said) = load(&files, false);
    let sizes = ["guessed", "whole", "pair", "wide"].map(|id| cut(&set, id).unwrap().1);
    assert_eq!(sizes, [(32, 32), (256, 32), (20, 32), (96, 32)]);
    assert!(matches!(&said[..], [only] if only.contains("guessed.png` is taken for a strip of 8")));
}

#[test]
fn what_matches_nothing_is_a_notice_with_the_nearest_name() {
    let files = MemoryFiles::default()
        .with("c.yml", "races: [elves]\nunits:\n  elf_scout: {race: elf}\n  orc: {race: elvs}\nresources: [gold]")
        .with("art/units/elf_scuot.png", "")
        .with("art/units/notes.txt", "")
        .with("art/markers/lighthouse.png", "")
        .with("art/buildings/orc.png", "")
        .with("art/gold.webp", "");
    let (_, said) = load(&files, false);
    let wanted = [
        ("c.yml:4:15: no race is called `elvs`", "`elves`"),
        ("`art/units/elf_scuot.png` matches no sprite", "`units/elf_scout`"),
        ("`art/buildings/orc.png` matches no sprite", "`units/orc`"),
        ("`art/gold.webp` matches no sprite", "`resources/gold`"),
    ];
    assert_eq!(said.len(), wanted.len(), "{said:?}");
    for (words, (problem, hint)) in said.iter().zip(wanted) {
        assert!(words.contains(problem) && words.contains(hint), "{words}");
    }
}

#[test]
fn a_catalog_keyed_by_id_is_the_same_as_its_list_and_a_mistyped_group_is_no_new_one() {
    let load = |catalog: &str| load(&MemoryFiles::default().with("c.yml", catalog), false);
    let (listed, _) =
        load("units: [{id: a, role: naval}, {id: b}]\nresources: [{id: gold, symbol: mine}]");
    let (keyed, said) = load("units: {a: {role: naval}, b: }\nresources: {gold: {symbol: mine}}");
    assert!(said.is_empty() && keyed.sprites == listed.sprites);
    assert_eq!(
        Vec::from_iter(keyed.sprites.iter().map(Sprite::name)),
        ["units/a", "units/b", "resources/gold"]
    );
    assert!(load("unit: [a]").1[0].contains("did you mean `units`?"));
    assert!(load("../up: [a]").1[0].contains("is not an id"));
}

#[test]
fn filtering_an_atlas_leaves_no_dark_rim_and_native_art_keeps_every_pixel() {
    let disk = RgbaImage::from_fn(20, 12, |x, y| match x.abs_diff(10) + y.abs_diff(6) {
        ..8 => Rgba([255, 255, 255, 255]),
        _ => Rgba([0; 4]),
    });
    let files = MemoryFiles::default()
        .with("c.yml", "units: [a, {id: b, frames: 2}]")
        .with("art/units/a.png", encode_png(disk))
        .with("art/units/b.png", encode_png(RgbaImage::from_pixel(1200, 8, Rgba([255; 4]))));
    for native in [false, true] {
        let layout = AtlasLayout { size: 32, keys: AtlasKeys { native, extrude: None } };
        let atlas = Atlas::new(&load(&files, native).0, layout).unwrap();
        for (x, y, _) in atlas.sheet.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
            for (x, y) in [(x + 1, y), (x, y + 1), (x.max(1) - 1, y), (x, y.max(1) - 1)] {
                let is_bright = atlas.sheet.get_pixel_checked(x, y).is_none_or(|one| one[0] > 250);
                // Beyond what is extruded lies the empty sheet, which no filter reaches.
                assert!(is_bright || native && atlas.sheet[(x, y)].0 == [0; 4], "{x}, {y}");
            }
        }
        let frames = &atlas.for_texture_packer()["frames"];
        let size = |name: &str| ["w", "h"].map(|side| frames[name]["frame"][side].as_u64());
        if native {
            assert_eq!(
                [size("units/a"), size("units/b/1")],
                [[Some(20), Some(12)], [Some(600), Some(8)]]
            );
            let [x, y] =
                ["x", "y"].map(|key| frames["units/b/1"]["frame"][key].as_u64().unwrap() as u32);
            assert_eq!(atlas.sheet[(x - 1, y - 1)], Rgba([255; 4]));
        } else {
            assert_eq!([size("units/b"), size("units/b/1")], [[Some(32); 2], [None; 2]]);
        }
    }
}

/// A file of 4 × 2 pixels: a red layer, a blue one in a hidden group, a half-clear green pixel, and a slice.
fn aseprite_file() -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let chunk =
        |kind: u16, data: Vec<u8>| [words(&[data.len() as u16 + 6, 0, kind]), data].concat();
    let layer = |is_visible: u16, is_group: u16, level: u16| {
        chunk(0x2004, words(&[is_visible, is_group, level, 0, 0, 0, 255, 0, 0]))
    };
    let cel = |layer: u16, opacity: u8, [width, height]: [u16; 2], color: [u8; 4]| {
        let pixels = color.repeat(usize::from(width * height));
        let parts =
            [words(&[layer, 0, 0]), vec![opacity], vec![0; 9], words(&[width, height]), pixels];
        chunk(0x2005, parts.concat())
    };
    let slice = words(&[1, 0, 2, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 3, 0, 2, 0, 1, 0, 2, 0]);
    let chunks = [
        layer(1, 0, 0),
        layer(0, 1, 0),
        layer(1, 0, 1),
        layer(1, 0, 0),
        cel(0, 255, [4, 2], [255, 0, 0, 255]),
        cel(2, 255, [4, 2], [0, 0, 255, 255]),
        cel(3, 128, [1, 1], [0, 255, 0, 255]),
        chunk(0x2022, slice),
    ];
    let body = chunks.concat();
    let frame = [words(&[body.len() as u16 + 16, 0, 0xf1fa, 8, 100, 0, 8, 0]), body].concat();
    let mut header = words(&[frame.len() as u16 + 128, 0, 0xa5e0, 1, 4, 2, 32, 1]);
    header.resize(128, 0);
    [header, frame].concat()
}

#[test]
fn an_aseprite_file_is_shown_as_its_editor_shows_it() {
    let files = MemoryFiles::default()
        .with("c.yml", "units: [a]")
        .with("art/units/a.aseprite", aseprite_file());
    let (set, said) = load(&files, false);
    assert_eq!(said, [""; 0]);
    let picture = &set.sprites[0].art.as_ref().unwrap().picture;
    assert!(matches!(picture[(0, 0)].0, [126..=128, 127..=129, 0, 255]), "{:?}", picture[(0, 0)]);
    assert_eq!((picture[(3, 1)].0, set.sprites[0].native_pivot()), ([255, 0, 0, 255], [0.5, 1.0]));
}

#[test]
fn a_damaged_aseprite_file_is_refused_or_read_and_never_panics() {
    let sound = aseprite_file();
    let mut refused = 0;
    for round in 0..20_000 {
        let chance = Genome::from_name("aseprite").at(round);
        let mut bytes = sound.clone();
        for slip in 0..=round % 3 {
            let value = [0, 1, 2, 8, 16, 255, chance.at(slip + 9).pick(256)];
            bytes[chance.at(slip).pick(sound.len())] = value[chance.at(slip + 5).pick(7)] as u8;
        }
        refused += usize::from(aseprite::decode(&bytes).is_err());
    }
    assert!((1000..19_000).contains(&refused), "{refused}");
}
