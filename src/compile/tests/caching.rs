//! A world that is made from cached stages is the one that a fresh compile gives.

use std::sync::Mutex;

use serde_json::{Value, json};

use super::*;
use crate::base::files::Bytes;
use crate::base::genome::Genome;
use crate::raster::encode_png;
use crate::spec::Edition;
use crate::spec::keys::{Kind, Number, REGION};
use crate::yaml::{Change, Node};

/// Every stage of edition 1 has keys here, and the patterns refer to each other in every way that they can.
const TANGLED: &str = "\
meta: {name: isle, genome: '1'}
terrain:
  size: 6000
  resolution: 49
  erosion: {}
  layers:
    - {id: land, kind: island}
    - {id: hills, kind: noise, style: ridged, amplitude: 300, mask: {image: m.png, channel: red}}
    - {id: survey, kind: heightmap, path: m.png, range: {min: 0, max: 40}, channel: green, crop: {columns: 9}}
climate: {latitude: 40}
biomes: {rules: [{id: moor, biome: tundra, when: {altitude: {min: 200}}}]}
traits: {x: {range: {min: 0, max: 9}, default: 0}}
anchors: [{id: summit, features: [{id: cairn, instances: 2}]}]
features:
  - {id: a, type: t.k.one, instances: 9, geometry: {circle: {radius: 250}}, influence: {x: 5}, falloff: 450}
  - {id: b, instances: 9, where: {traits: {x: {min: 4}}}, prefer: {cost: low}}
  - {id: c, type: u.k.one, instances: 9, where: {mask: {image: m.png, channel: red}}}
  - {id: d, instances: 9, where: {near: {of: t.k, within: 200}, avoid: {of: summit, within: 300}}}
  - {id: e, per: {of: b}, pins: [{index: 3, at: [3000, 3000]}], where: {reach: {from: d, blocked_by: [a, tundra]}}}
  - {id: f, density: 3, cluster: {size: 900}}
";

/// Changes that the table of keys does not suggest: of names, and of what refers to what.
const REWIRINGS: [(&str, &str); 10] = [
    ("features.a.influence.x", "9"),
    ("traits.x.default", "4"),
    ("features.c.type", "t.k.two"),
    ("features.a.geometry", "{rectangle: {width: 600, height: 90}}"),
    ("features.b.pins", "[{index: 3, at: [3000, 3000]}]"),
    ("features.e.per.of", "c"),
    ("features.c.where.mask.channel", "blue"),
    ("terrain.layers.hills.mask.channel", "green"),
    ("features.d.where.near.0.of", "river"),
    ("features.f.where.biomes", "[tundra, alpine]"),
];

fn picture(chance: Genome) -> MemoryFiles {
    let level = |x: u32, y: u32, channel: u64| {
        chance.at((x / 4 + 9 * (y / 4)).into()).at(channel).pick(256) as u8
    };
    let picture =
        image::RgbImage::from_fn(12, 12, |x, y| image::Rgb([0, 1, 2].map(|at| level(x, y, at))));
    MemoryFiles::default().with("m.png", encode_png(picture))
}

/// Each key that can be set within what `node` holds, written or not.
fn settable(
    kind: &'static Kind,
    node: Option<&Node>,
    path: &str,
    edition: Edition,
    all: &mut Vec<(String, &'static Kind)>,
) {
    match kind {
        Kind::List { item, .. } => {
            for (position, own) in node.map_or(&[][..], Node::items).iter().enumerate() {
                let step = own.id().map_or(position.to_string(), str::to_owned);
                settable(item, Some(own), &format!("{path}.{step}"), edition, all);
            }
        }
        Kind::Record { .. } | Kind::Tagged { .. } => {
            for key in kind
                .keys(node)
                .into_iter()
                .filter(|key| key.name != "resolution" && key.since <= edition)
            {
                let path = format!("{path}.{}", key.name);
                settable(&key.kind, node.and_then(|node| node.get(key.name)), &path, edition, all);
            }
        }
        Kind::Number(_) | Kind::Flag | Kind::Choice(_) | Kind::Text | Kind::Genome => {
            all.push((path[1..].to_owned(), kind));
        }
        _ => {}
    }
}

fn random_value(kind: &Kind, chance: Genome) -> Value {
    match kind {
        Kind::Number(Number { usual: (low, high), whole, .. }) => {
            let number = chance.between(*low, *high);
            json!(if *whole { number.round() } else { number })
        }
        Kind::Flag => json!(chance.pick(2) == 0),
        Kind::Choice(words) => json!(words[chance.pick(words.len())]),
        _ => json!(chance.to_string()),
    }
}

fn random_edit(text: &str, chance: Genome) -> Edit {
    let tree = crate::yaml::parse("", text).unwrap();
    let mut keys = Vec::new();
    settable(&REGION, Some(&tree), "", Edition::of(&tree), &mut keys);
    // The patterns have most of the keys, and each section is to have its turn.
    let section =
        ["meta", "terrain", "water", "climate", "biomes", "anchors", "features", "features"];
    keys.retain(|(key, _)| key.starts_with(section[chance.derive("section").pick(section.len())]));
    let (key, kind) = &keys[chance.derive("key").pick(keys.len())];
    let (rewired, value) = REWIRINGS[chance.derive("rewiring").pick(REWIRINGS.len())];
    match chance.pick(10) {
        0 => Edit::new("features", Change::Swap(chance.derive("swap").pick(5))),
        1..=3 => Edit::typed(rewired, value),
        _ => Edit::set(key, random_value(kind, chance.derive("value"))),
    }
}

#[test]
fn a_cached_world_is_the_one_that_a_fresh_compile_gives() {
    let seen = |outcome: &Outcome| {
        let world = outcome.world.as_ref();
        let found = world.map(|world| (world.fingerprint(), json!(world.grade())));
        (found, outcome.diagnostics.clone())
    };
    let mut compiler = Compiler::default();
    let mut worlds = BTreeSet::new();
    for case in (0..70).map(|case| Genome::from_name("caching").at(case)) {
        let edition = 1 + case.derive("edition").pick(2);
        let mut current = request(
            &format!("edition: {edition}\n{TANGLED}"),
            picture(Genome::from_name("picture")),
        );
        for chance in (0..8).map(|step| case.at(step)) {
            let edit = random_edit(current.file.text(), chance);
            let Ok(mut next) = current.edited(std::slice::from_ref(&edit)) else { continue };
            if chance.derive("repaint").pick(10) == 0 {
                next.files = Arc::new(picture(chance));
            }
            let cached = compiler.outcome(&next).0;
            let fresh = Compiler::default().outcome(&next).0;
            assert_eq!(seen(&cached), seen(&fresh), "after {edit:?}:\n{}", next.file.text());
            if let Some(world) = cached.world {
                worlds.insert(world.fingerprint());
                current = next;
            }
        }
    }
    assert!(worlds.len() > 120, "the edits made only {} different worlds", worlds.len());
}

#[test]
fn that_is_so_with_roads_fields_and_materials_too() {
    let seen = |outcome: &Outcome| {
        let found = outcome.world.as_ref().map(|world| {
            let settled =
                Vec::from_iter(world.placed.iter().map(|placed| placed.instances.clone()));
            (
                world.fingerprint(),
                crate::bundle::graph(world),
                crate::bundle::surface_keys(world),
                settled,
            )
        });
        (found, outcome.diagnostics.clone())
    };
    let start = request(include_str!("edition2.yml"), MemoryFiles::default());
    let mut keys = Vec::new();
    settable(&REGION, start.file.tree().ok(), "", Edition::Second, &mut keys);
    let mut compiler = Compiler::default();
    let mut worlds = 0;
    for case in 0..120 {
        let chance = Genome::from_name("caching").at(case as u64);
        let section =
            ["routes", "fields", "features", "materials", "board", "water.courses"][case % 6];
        let own = Vec::from_iter(keys.iter().filter(|(key, _)| key.starts_with(section)));
        let (key, kind) = own[chance.derive("key").pick(own.len())];
        let edit = Edit::set(key, random_value(kind, chance));
        let Ok(edited) = start.edited(std::slice::from_ref(&edit)) else { continue };
        let cached = compiler.outcome(&edited).0;
        assert!(seen(&cached) == seen(&Compiler::default().outcome(&edited).0), "after {edit:?}");
        worlds += usize::from(cached.world.is_some());
    }
    assert!(worlds > 40, "only {worlds} of the edits made a world");
}

/// Files that can be changed under a world.
#[derive(Clone, Default)]
struct Changing(Arc<Mutex<MemoryFiles>>);

impl FileSource for Changing {
    fn read(&self, path: &str, limit: usize) -> std::io::Result<Bytes> {
        self.0.lock().unwrap().read(path, limit)
    }

    fn list(&self, folder: &str) -> std::io::Result<Vec<String>> {
        self.0.lock().unwrap().list(folder)
    }
}

#[test]
fn a_variation_sees_the_files_as_its_world_saw_them() {
    let text = "meta: {name: t}\ninclude: lib.yml\nfeatures: [{id: a, use: hut}]
terrain: {layers: [{id: a, kind: heightmap, path: 'maps/*.asc'}]}";
    let grid =
        |west: u32, top: u32| format!("ncols 2 nrows 2 xllcorner {west} cellsize 99 1 2 3 {top}");
    let before = MemoryFiles::default()
        .with("lib.yml", "patterns: [{id: hut, instances: 2}]")
        .with("maps/a.asc", grid(0, 4));
    let files = Changing(Arc::new(Mutex::new(before)));
    let world = compiled(text, files.clone()).0.unwrap();
    *files.0.lock().unwrap() = MemoryFiles::default()
        .with("maps/a.asc", grid(0, 9))
        .with("maps/a.prj", "Projection UTM\nZunits FEET")
        .with("maps/b.asc", grid(198, 9));
    let varied = world.varied(&[Edit::set("meta.title", "Again")], &Cancel::default());
    assert_eq!(varied.unwrap().unwrap().fingerprint(), world.fingerprint());
}

#[test]
fn a_field_keeps_its_key_until_something_that_it_reads_changes() {
    use crate::base::content::Keyed;
    // Each world has a compiler of its own, so no result is shared and only contents can be equal.
    let world = |more: &str| Compiler::default().world(&format!("{ISLAND}{more}"));
    let usual = world("");
    let changed_by = |more: &str| {
        let other = world(more);
        let is_changed = |field: &&Keyed<_>| usual.fields.signals().all(|(_, own)| own != *field);
        let changed = other.fields.signals().map(|(_, field)| field).filter(is_changed);
        Vec::from_iter(changed.map(|field| field.name.clone()))
    };
    assert!(usual == world(""));
    assert!(usual != world("features: [{id: a}]"));
    assert!(changed_by("features: [{id: a}]").is_empty());
    assert_eq!(changed_by("biomes: {preset: regional}"), ["cost"]);
    assert_eq!(
        changed_by("climate: {latitude: 9}"),
        ["water_dist", "temperature", "growth", "cost"]
    );
}

#[test]
fn a_field_reads_the_same_by_sample_and_by_row() {
    let text = format!("{ISLAND}features: [{{id: a, instances: 5, influence: {{x: 1}}}}]");
    let world = Compiler::default().world(&text);
    let signals = world.fields.signals().map(|(_, field)| field);
    for field in signals.chain(world.fields.traits().map(|(_, field)| field)) {
        let by_sample = Vec::from_iter((0..field.shape().len()).map(|sample| field.at(sample)));
        assert!(by_sample == field.to_grid().values(), "{}", field.name);
    }
}
