//! `vary`, and the properties of pins.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::*;

const VILLAGES: &str = "features:
  - id: village
    instances: 5
    properties: {walled: false}
    vary:
      name: {pick: [A, B, C, D, E, F, G, H], unique: true}
      people: {min: 40, max: 200}
      tax: {min: 0, max: 1, step: 0.25}";

fn properties(world: &World) -> BTreeMap<usize, Value> {
    let own = world.properties(&world.region().patterns[0]);
    world.instances("village").iter().map(|one| (one.index, own.of(one.index).into())).collect()
}

fn names(world: &World) -> BTreeSet<String> {
    properties(world).values().map(|own| own["name"].to_string()).collect()
}

#[test]
fn each_instance_draws_its_own_values() {
    let world = rolling(65, VILLAGES);
    assert_eq!(names(&world).len(), 5);
    let all = properties(&world);
    for own in all.values() {
        assert!((40..=200).contains(&own["people"].as_i64().unwrap()), "{own}");
        assert!([0.0, 0.25, 0.5, 0.75, 1.0].contains(&own["tax"].as_f64().unwrap()), "{own}");
        assert_eq!(own["walled"], false);
    }
    assert!(all.values().any(|own| own["people"] != all[&0]["people"]));
}

#[test]
fn values_stay_with_their_ids_under_other_edits() {
    let world = rolling(65, VILLAGES);
    let before = properties(&world);
    for (key, value) in [
        ("features.village.instances", json!(8)),
        ("features.village.instances", json!(3)),
        ("features.village.where.slope.max", json!(4)),
        ("features.village.vary.luck", json!({"pick": [1, 2]})),
        ("features.village.drop", json!([world.instances("village")[1].at()])),
        ("terrain.resolution", json!(97)),
    ] {
        for (index, own) in properties(&after(&world, &[Edit::set(key, value)])) {
            for name in ["name", "people", "tax"] {
                assert!(before.get(&index).is_none_or(|old| old[name] == own[name]), "{key}");
            }
        }
    }
}

#[test]
fn a_pin_s_value_wins_and_stays_unique() {
    let world = rolling(65, VILLAGES);
    let wanted = properties(&world)[&3]["name"].clone();
    let pins =
        json!([{"index": 0, "at": [2000, 1500], "properties": {"name": wanted, "walled": true}}]);
    let pinned = after(&world, &[Edit::set("features.village.pins", pins)]);
    assert_eq!(
        [&properties(&pinned)[&0]["name"], &properties(&pinned)[&0]["walled"]],
        [&wanted, &json!(true)]
    );
    assert_eq!(names(&pinned).len(), 5);
}

#[test]
fn too_few_unique_values_are_a_warning() {
    let text = rolling_text(65, &VILLAGES.replace("instances: 5", "instances: 9"));
    let (_, said) = compiled(&text, MemoryFiles::default());
    assert!(said.contains("`name` has too few values for 9 instances"), "{said}");
    assert!(refusal("features: [{id: a, vary: {x: {min: 1}}}]").contains("nothing to draw from"));
}
