use crate::base::files::MemoryFiles;
use crate::compile::Compiler;
use crate::spec::restructure::{Item, renamed_region, rules_in_order};
use crate::spec::{Edit, merged_tree};
use crate::yaml::Node;
use crate::yaml::YamlFile;

const REGION: &str = "\
meta: {name: isle}
terrain:
  resolution: 65
  layers:
    - {id: land, kind: island}
    - {id: hills, kind: noise, style: ridged}
biomes:
  types: [{id: moor}]
  rules: [{id: moor, when: {height: {min: 200}}}]
traits:
  # How loud.
  noise: {levels: [quiet, loud]}
  wet: {range: {min: 0, max: 1}}
anchors:
  - id: summit
    features: [{id: cairn}]
features:
  # Where people live.
  - id: town
    instances: 3
    influence: {noise: loud} # at all hours
    where: {near: {of: summit, within: 9000}}
  - id: well
    per: {of: town}
    where:
      traits: {noise: quiet}
      avoid: [{of: cairn}, {of: sea, within: 9}]
expect:
  - {pattern: town}
  - {anchor: summit}
  - {biome: moor}
";

fn tree(text: &str) -> Node {
    merged_tree(&YamlFile::new("r.yml", text), &MemoryFiles::default()).unwrap()
}

#[track_caller]
fn edited(text: &str, edits: Vec<Edit>) -> String {
    edits.iter().fold(text.to_owned(), |text, edit| {
        edit.apply_to_text("r.yml", &text, &MemoryFiles::default()).unwrap()
    })
}

#[track_caller]
fn with(text: &str, key: &str, edits: impl Fn(Item) -> Vec<Edit>) -> String {
    edited(text, edits(Item::at(&tree(text), key).unwrap()))
}

#[test]
fn renaming_anything_moves_nothing() {
    let mut compiler = Compiler::default();
    let mut content = |text: &str| {
        let world = compiler.world(text);
        let instances = Vec::from_iter(world.placed.iter().map(|placed| placed.instances.clone()));
        (
            world.ground.relief().height.clone(),
            world.ground.biomes.index.clone(),
            world.anchors.clone(),
            instances,
        )
    };
    let before = content(REGION);
    for key in [
        "terrain.layers.hills",
        "biomes.types.moor",
        "biomes.rules.moor",
        "traits.noise",
        "anchors.summit",
        "anchors.summit.features.cairn",
        "features.town",
    ] {
        let renamed = with(REGION, key, |item| item.renamed("other").unwrap());
        assert!(content(&renamed) == before && renamed.matches('#').count() == 3, "{renamed}");
    }
    assert!(content(&edited(REGION, renamed_region(&tree(REGION), "other"))) == before);

    let there = with(REGION, "features.town", |item| item.renamed("city").unwrap());
    assert_eq!(
        there,
        REGION.replace("town", "city").replace("9000}}\n", "9000}}\n    seed: town\n")
    );
    assert_eq!(with(&there, "features.city", |item| item.renamed("town").unwrap()), REGION);
    for name in ["well", "cairn", "sea", "Big Town"] {
        assert!(Item::at(&tree(REGION), "features.town").unwrap().renamed(name).is_err(), "{name}");
    }
}

#[test]
fn every_entry_can_be_duplicated_disabled_and_deleted() {
    let mut compiler = Compiler::default();
    for key in [
        "terrain.layers.hills",
        "biomes.rules.moor",
        "traits.noise",
        "anchors.summit",
        "features.town",
        "expect.1",
    ] {
        let (copy, edit) = Item::at(&tree(REGION), key)
            .unwrap()
            .duplicated(&crate::yaml::parse("", REGION).unwrap());
        let doubled = edited(REGION, vec![edit]);
        compiler.world(&doubled);
        assert_eq!(with(&doubled, &copy, |item| item.deleted()), REGION, "{key}");

        let disabled = with(REGION, key, |item| Vec::from_iter(item.switched()));
        assert!(
            compiler.world(&disabled).fingerprint() != compiler.world(REGION).fingerprint()
                || key == "expect.1",
            "{key}"
        );
        assert_eq!(with(&disabled, key, |item| Vec::from_iter(item.switched())), REGION);
        compiler.world(&with(REGION, key, |item| item.deleted()));
    }
    let without = with(REGION, "features.town", |item| item.deleted());
    assert!(
        !without.contains("town")
            && !without.contains("Where people live")
            && without.contains("How loud"),
        "{without}"
    );
}

#[test]
fn traits_and_rules_move_up_and_down() {
    let moved = with(REGION, "traits.wet", |item| item.moved(false).unwrap());
    assert!(
        moved.contains("traits:\n  wet: {range: {min: 0, max: 1}}\n  # How loud.\n  noise:"),
        "{moved}"
    );

    let mut text = REGION.to_owned();
    for step in 0..40 {
        let before = tree(&text);
        let mut order = rules_in_order(&before, "biomes.rules");
        let position =
            crate::base::genome::Genome::from_name("rules").at(step).pick(order.len() - 1);
        text = with(&text, &format!("biomes.rules.{}", order[position]), |item| {
            item.moved(true).unwrap()
        });
        order.swap(position, position + 1);
        assert_eq!(
            Vec::from_iter(super::region(&text).biomes.rules.iter().map(|rule| rule.id.as_str())),
            order
        );
        assert!(step > 0 || text.matches("before").count() == 1, "{text}");
    }
}

const SHARING: &str = "\
meta: {name: t}
terrain: {resolution: 65, layers: [&l {id: land, kind: island}, {<<: *l, id: skerry, radius: 900}]}
anchors: [&s {id: summit}, {<<: *s, id: shoreline}, {id: lake, kind: summit, rank: 2}]
features:
  - &v
    id: &name village # the id
    instances: 4
  - id: mill
    where: &w
      near: [
        {of: village, # close by
         within: 900}]
      reach: {from: *name, blocked_by: [lake]}
  - {id: farm, where: *w}
  - &h
    <<: *v
    id: hamlet
  - {<<: *h, id: croft}
";

#[test]
fn renaming_an_entry_that_others_share_moves_nothing_and_cuts_no_alias() {
    let mut compiler = Compiler::default();
    let mut content = |text: &str| {
        let world = compiler.world(text);
        let instances = Vec::from_iter(world.placed.iter().map(|placed| placed.instances.clone()));
        (world.ground.relief().height.clone(), world.anchors.clone(), instances)
    };
    let before = content(SHARING);
    for key in [
        "terrain.layers.land",
        "anchors.summit",
        "anchors.lake",
        "features.village",
        "features.hamlet",
        "features.croft",
    ] {
        let renamed = with(SHARING, key, |item| item.renamed("other").unwrap());
        let (list, id) = key.rsplit_once('.').unwrap();
        let back = with(&renamed, &format!("{list}.other"), |item| item.renamed(id).unwrap());
        for text in [renamed, back] {
            assert!(content(&text) == before, "{text}");
            for mark in ['#', '*', '&'] {
                assert_eq!(text.matches(mark).count(), SHARING.matches(mark).count(), "{text}");
            }
        }
    }
}

#[test]
fn a_pin_or_a_new_seed_is_not_passed_on_through_a_merge() {
    let mut compiler = Compiler::default();
    let before = compiler.world(SHARING);
    for (key, value) in
        [("seed", "again"), ("pins", "[{index: 0, at: [6000, 6000]}]"), ("enabled", "false")]
    {
        let edit = Edit::typed(&format!("features.village.{key}"), value);
        let after = compiler.world(&edited(SHARING, vec![edit]));
        assert_ne!(after.instances("village"), before.instances("village"));
        assert!(
            ["hamlet", "croft"].iter().all(|id| after.instances(id) == before.instances(id)),
            "{key}"
        );
    }
}

#[test]
fn a_biome_s_soil_follows_its_rename_and_its_rules_go_with_it() {
    let materials = "materials:\n  types: [{id: moor, color: '#503020'}, {id: peat}]\n  rules: [{id: moor}, {id: peat, biomes: [moor]}]\n";
    let text = format!("edition: 2\n{REGION}{materials}");
    let renamed = with(&text, "biomes.types.moor", |item| item.renamed("heath").unwrap());
    let world = Compiler::default().world(&renamed);
    let heath =
        world.ground.materials.as_ref().unwrap().in_use.iter().find(|one| one.id == "heath");
    assert_eq!(heath.unwrap().color.0, [0x50, 0x30, 0x20]);
    let deleted = with(&text, "biomes.types.moor", |item| item.deleted());
    assert!(tree(&deleted).find("materials.rules.peat").is_none(), "{deleted}");
}

#[test]
fn rules_that_share_an_id_have_an_order_all_the_same() {
    assert_eq!(crate::spec::trying_order(&[("moor", None), ("moor", Some("moor"))]), [1, 0]);
}
