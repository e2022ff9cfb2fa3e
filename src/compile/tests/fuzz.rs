//! Damaged input, from fixed seeds. `FUZZ_ROUNDS` multiplies the number of cases.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde_json::{Value, json};

use super::*;
use crate::base::files::FileSink;
use crate::base::genome::Genome;
use crate::bundle::EngineFiles;
use crate::bundle::{self, ENGINES, Target};
use crate::raster::{self, Options};
use crate::spec::Expression;
use crate::spec::restructure::Item;
use crate::yaml::{self, Change, Node};

const EVERY_KEY: &str = include_str!("../../../tests/released/edition-1/every_key.yml");
pub(super) const EDITION_2: &str = include_str!("edition2.yml");
const CATALOG: &str = include_str!("../../../resources/samples/sprites/catalog.yml");

const SCRAPS: [&str; 34] = [
    "\n", "\r\n", "\r", "\t", " ", "  ", "- ", ": ", ":", ",", "[", "]", "{", "}", "'", "\"", " #",
    "&a ", "*a", "<<: ", "? ", "|\n", ">-\n", "---\n", "!!str ", "~", "é", "島", "\u{feff}",
    "\u{2028}", "\0", "\\", "-1", "1e999",
];

/// Runs a case for each seed, and names the input of any that panics.
fn fuzz<T: std::fmt::Debug>(cases: u64, make: impl Fn(Genome) -> T, check: impl Fn(&T, Genome)) {
    let rounds: u64 = std::env::var("FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let fails = |seed: u64| {
        let chance = Genome::from_name("check").at(seed);
        let input = make(Genome::from_name("fuzz").at(seed));
        catch_unwind(AssertUnwindSafe(|| check(&input, chance)))
            .err()
            .map(|_| format!("case {seed}: {input:?}"))
    };
    let failures: Vec<_> = (0..cases * rounds).filter_map(fails).take(8).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn one_of<T: Clone>(options: &[T], chance: Genome) -> T {
    options[chance.pick(options.len())].clone()
}

fn damaged(bytes: &[u8], chance: Genome) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for chance in (0..=chance.pick(3) as u64).map(|step| chance.at(step)) {
        let [at, other] = [1, 2].map(|draw| chance.at(draw).pick(bytes.len() + 1));
        let stretch = |from: usize| from..bytes.len().min(from + 1 + chance.at(3).pick(12));
        let (gone, new) = match chance.pick(8) {
            0 => (stretch(at), Vec::new()),
            1 => (at..at, bytes[stretch(other)].to_vec()),
            2 => (
                stretch(at),
                stretch(at)
                    .map(|index| one_of(&[0, 0xff, 0x7f, index as u8], chance.at(4)))
                    .collect(),
            ),
            3 => (at..bytes.len().min(at + 1), vec![chance.at(4).bits() as u8]),
            4 if chance.at(4).unit() < 0.2 => (at..bytes.len(), Vec::new()),
            _ => (at..at, one_of(&SCRAPS, chance.at(4)).into()),
        };
        bytes.splice(gone, new);
    }
    bytes
}

/// The key of every node.
fn keys(node: &Node, key: &str, all: &mut Vec<String>) {
    let items =
        node.items().iter().enumerate().filter(|_| matches!(node.content, yaml::Content::List(_)));
    let items =
        items.map(|(position, item)| (item.id().map_or(position.to_string(), str::to_owned), item));
    for (step, child) in
        node.entries().iter().map(|entry| (entry.key.clone(), &entry.node)).chain(items)
    {
        all.push(if key.is_empty() { step } else { format!("{key}.{step}") });
        keys(child, &all[all.len() - 1].clone(), all);
    }
}

fn any_edits(tree: &Node, chance: Genome) -> Vec<Edit> {
    let mut all = vec!["meta.title".to_owned()];
    keys(tree, "", &mut all);
    let key = one_of(&all, chance.at(0));
    let values = [
        json!(3),
        json!("a: b # c\n"),
        json!("島"),
        json!([1, [2]]),
        json!({"id": "new"}),
        json!({}),
        Value::Null,
    ];
    let value = one_of(&values, chance.at(1));
    let position = chance.at(2).pick(4);
    let change = [
        Change::Set(value.clone()),
        Change::Remove,
        Change::Insert(position, value),
        Change::Swap(position),
        Change::Rename("other".into()),
    ];
    match (Item::at(tree, &key), chance.pick(6)) {
        (Some(item), 0) => item.deleted(),
        (Some(item), 1) => item.renamed("other").unwrap_or_default(),
        (Some(item), 2) => {
            vec![item.duplicated(YamlFile::new("", &tree.span.source.text).tree().unwrap()).1]
        }
        (Some(item), 3) => item.moved(position < 2).unwrap_or_default(),
        (Some(item), 4) => Vec::from_iter(item.switched()),
        _ => vec![Edit::new(&key, one_of(&change, chance.at(3)))],
    }
}

#[test]
fn damaged_text_is_read_or_placed_and_no_edit_breaks_it() {
    let make = |chance: Genome| {
        let text = one_of(&[EVERY_KEY, EDITION_2], chance.derive("edition"));
        yaml::decode(&damaged(text.as_bytes(), chance)).0
    };
    fuzz(1200, make, |text, chance| {
        let request = request(text, MemoryFiles::default());
        for error in spec::load(&request.file, &*request.files).err().unwrap_or_default() {
            assert!(
                error.place.line > 0
                    && error.place.excerpt.get(error.place.marked.clone()).is_some(),
                "{error}"
            );
            assert_ne!(error.hint.as_deref(), Some("this is a fault in Landwright"), "{error}");
        }
        let Ok(tree) = spec::merged_tree(&request.file, &*request.files) else {
            return;
        };
        for edited in (0..4).flat_map(|step| request.edited(&any_edits(&tree, chance.at(step)))) {
            assert!(yaml::parse("", edited.file.text()).is_ok(), "{}", edited.file.text());
        }
    });
}

/// Keeps nothing.
impl FileSink for () {
    fn create(&mut self, _path: &str) -> std::io::Result<Box<dyn std::io::Write + '_>> {
        Ok(Box::new(std::io::sink()))
    }
}

/// All that it has is at a finite place and height.
pub(super) fn assert_sound(world: &World) {
    assert!(
        world.ground.relief().height.values().iter().all(|height| height.is_finite())
            && world.grade().score.is_finite()
    );
    assert!(
        world
            .placed
            .iter()
            .flat_map(|placed| &placed.instances)
            .all(|one| (one.at().x + one.yaw + f64::from(one.height)).is_finite())
    );
    let map = world.ground.lattice();
    let places = (0..map.shape.len()).step_by(7).map(|sample| map.point_of(sample));
    assert!(places.map(|at| world.ground.height_at(at)).all(f32::is_finite));
    let roads = world.network().into_iter().flat_map(|network| &network.roads);
    let mut points = roads.flat_map(|road| &road.points);
    assert!(points.all(|point| (point.at.x + point.at.z + f64::from(point.height)).is_finite()));
}

#[test]
fn any_number_gives_an_error_or_a_sound_world() {
    const EXTREMES: [&str; 14] = [
        "0", "1", "2", "3", "-1", "0.001", "0.01", "0.999", "90", "360", "1e-30", "1e6", "-1e6",
        "1e9",
    ];
    let tree = yaml::parse("", EVERY_KEY).unwrap();
    let mut all = Vec::new();
    keys(&tree, "", &mut all);
    all.retain(|key| {
        tree.find(key).unwrap().to_value().is_number()
            && !["terrain.resolution", "edition"].contains(&&**key)
    });
    let make = |chance: Genome| {
        let extreme =
            |step| (one_of(&all, chance.at(step)), one_of(&EXTREMES, chance.at(step).at(0)));
        let usual = [
            ("terrain.resolution", ["2", "3", "5", "17"]),
            ("terrain.wrap", ["no", "no", "no", "yes"]),
        ];
        (0..3)
            .map(extreme)
            .chain(usual.map(|(key, values)| (key.to_owned(), one_of(&values, chance.derive(key)))))
            .collect::<Vec<_>>()
    };
    fuzz(150, make, |changes, chance| {
        let mut request = request(EVERY_KEY, MemoryFiles::default());
        for (key, value) in changes {
            let edited = request.edited(&[Edit::typed(key, value)]).unwrap();
            if spec::load(&edited.file, &*edited.files).is_ok() {
                request = edited;
            }
        }
        let Some(world) = Compiler::default().outcome(&request).0.world else { return };
        assert_sound(&world);
        if chance.unit() < 0.1 {
            let target = Target { engine: chance.at(0).pick(ENGINES.len()), size: None };
            let engines = EngineFiles { targets: &[target], ..EngineFiles::default() };
            if engines.check(&world).is_ok() {
                bundle::write(&world, engines, &mut (), &mut (), &Cancel::default()).unwrap();
            }
        }
    });
}

#[test]
fn a_damaged_catalog_gives_sprites_or_an_error_in_it() {
    let unit = r##"[{"id": "horse_archer", "race": "elf", "gender": "female"}, {"id": "elf", "color": [0.1, 0.5, 1]}]"##;
    let make = |chance: Genome| {
        one_of(
            &[("c.yml", CATALOG), ("game/units/a.json", unit), ("game/races/a.json", unit)],
            chance,
        )
    };
    fuzz(
        300,
        |chance| (make(chance).0, damaged(make(chance).1.as_bytes(), chance.derive("damage"))),
        |(path, bytes), _| {
            let text = format!(
                "meta: {{name: t}}\nterrain: {{resolution: 2}}\nsprites: {{catalog: {}}}",
                path.split('/').next().unwrap()
            );
            let outcome = Compiler::default()
                .outcome(&request(&text, MemoryFiles::default().with(path, bytes)))
                .0;
            assert!(
                outcome.world.is_some()
                    || outcome.diagnostics.iter().all(|found| found.place.line > 0)
            );
        },
    );
}

#[test]
fn a_damaged_heightmap_gives_numbers_or_an_error() {
    use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
    use tiff::tags::Tag;
    let ramp = image::GrayImage::from_fn(6, 6, |x, y| image::Luma([(9 * x + y) as u8]));
    let [mut jpeg, mut tiff, mut exr] = [(); 3].map(|()| Cursor::new(Vec::new()));
    ramp.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    Image::from_channels((6, 6), SpecificChannels::rgb(|Vec2(x, y)| (x as f32, y as f32, 0.0_f32)))
        .write()
        .to_buffered(&mut exr)
        .unwrap();
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut tiff).unwrap();
    let mut image = encoder.new_image::<tiff::encoder::colortype::Gray32Float>(3, 2).unwrap();
    image.encoder().write_tag(Tag::ModelPixelScaleTag, &[0.001, 0.001, 0.0][..]).unwrap();
    image
        .encoder()
        .write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, 10.0, 60.0, 0.0][..])
        .unwrap();
    image
        .encoder()
        .write_tag(Tag::GeoKeyDirectoryTag, &[1_u16, 1, 0, 1, 1024, 0, 1, 2][..])
        .unwrap();
    image.write_data(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]).unwrap();
    let files = [
        ("a.png", raster::encode_png(ramp)),
        ("a.jpg", jpeg.into_inner()),
        ("a.tif", tiff.into_inner()),
        ("a.exr", exr.into_inner()),
        (
            "a.asc",
            b"ncols 3\nnrows 2\nyllcorner 40\ncellsize 0.01\nnodata_value -9\n1 2 -9\n4 5,5 6\n"
                .to_vec(),
        ),
        ("a.r32", vec![1; 64]),
        ("N45W063.hgt", vec![1; 32]),
    ];
    let make = |chance: Genome| {
        (one_of(&files, chance).0, damaged(&one_of(&files, chance).1, chance.derive("damage")))
    };
    fuzz(2000, make, |(path, bytes), _| {
        let Ok(raster) = raster::decode(path, bytes, &Options::default()) else { return };
        assert!(raster.values.values().iter().all(|value| value.is_finite()));
        let text = format!(
            "meta: {{name: t}}\nterrain: {{resolution: 5, layers: {{id: a, kind: heightmap, path: {path}}}}}"
        );
        let world = Compiler::default()
            .outcome(&request(&text, MemoryFiles::default().with(path, bytes)))
            .0
            .world;
        assert!(world.is_none_or(|world| world.grade().score.is_finite()
            && world.ground.relief().slope.values().iter().all(|slope| slope.is_finite())));
    });
}

#[test]
fn a_damaged_expression_is_worked_out_or_has_the_place_of_its_error() {
    const WHOLE: &str =
        "clamp(-a ^ 2 / (b + 1.5e1), 0, 1) * if(x >= 3, smoothstep(9, .5, a), sin(z))";
    let make = |chance| String::from_utf8_lossy(&damaged(WHOLE.as_bytes(), chance)).into_owned();
    fuzz(5000, make, |text, _| match Expression::parse(text) {
        Ok(expression) => {
            let values = expression.values(4, &|_| vec![0.0, -1.0, 1e30, f32::INFINITY]);
            assert_eq!(values.len(), 4);
            let renamed =
                Expression::with_name_replaced(text, "a", "other").unwrap_or(text.clone());
            assert!(
                Expression::parse(&renamed).unwrap().names().iter().all(|(name, _)| *name != "a")
            );
        }
        Err(error) => assert!(text.is_char_boundary(error.offset)),
    });
}

#[test]
fn a_damaged_sheet_gives_sprites_or_says_where_it_is_wrong() {
    const SHEETS: &str = "sprites:
  sheets:
    - {image: a.png, group: units, grid: [8, 12], margin: 1, spacing: 2, pivot: [0.5, 1],
       sprites: [one, {id: two, cell: 3}, {id: three, rect: [4, 10, 16, 8]}]}
  frames: {units/three: 2}
  atlas: {native: true}";
    let sheet = image::RgbaImage::from_fn(32, 28, |x, y| image::Rgba([x as u8, y as u8, 0, 255]));
    let sheet = raster::encode_png(sheet);
    let make = |chance: Genome| {
        if chance.derive("which").unit() < 0.3 {
            (SHEETS.to_owned(), damaged(&sheet, chance))
        } else {
            (yaml::decode(&damaged(SHEETS.as_bytes(), chance)).0, sheet.clone())
        }
    };
    let compile = |keys: &str, sheet: &[u8]| {
        let text = format!("meta: {{name: t}}\nterrain: {{resolution: 2}}\n{keys}");
        Compiler::default().outcome(&request(&text, MemoryFiles::default().with("a.png", sheet))).0
    };
    assert_eq!(compile(SHEETS, &sheet).diagnostics, []);
    fuzz(1500, make, |(keys, sheet), _| {
        let outcome = compile(keys, sheet);
        assert!(outcome.diagnostics.iter().all(|found| found.place.line > 0));
        if let Some(world) = outcome.world {
            bundle::atlas(&world).unwrap();
        }
    });
}

#[test]
fn a_damaged_tile_among_whole_ones_gives_a_world_or_an_error() {
    let tile = |east: usize| {
        format!(
            "ncols 3\nnrows 2\nxllcorner {}\nyllcorner 900\ncellsize 30\n1 2 3\n4 5 6\n",
            500 + 90 * east
        )
    };
    let text = "edition: 2\nmeta: {name: t}\nterrain: {resolution: 5, layers: {id: a, kind: heightmap, path: 't*.asc'}}";
    let compile = |last: &[u8]| {
        let files = MemoryFiles::default().with("t0.asc", tile(0)).with("t1.asc", last);
        Compiler::default().outcome(&request(text, files)).0
    };
    assert!(compile(tile(1).as_bytes()).world.is_some());
    fuzz(
        600,
        |chance| damaged(tile(1).as_bytes(), chance),
        |bytes, _| {
            let outcome = compile(bytes);
            match outcome.world {
                Some(world) => assert_sound(&world),
                None => assert!(outcome.diagnostics[0].place.line > 0),
            }
        },
    );
}
