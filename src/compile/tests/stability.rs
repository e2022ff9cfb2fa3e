//! What an edit leaves in place, over patterns drawn at random from a fixed sequence.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{ISLAND, after};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::compile::{Compiler, World};
use crate::placement::Instance;
use crate::spec::{Edit, Edition, SIGNALS};
use crate::yaml::Change;

const CASES: u64 = 40;

/// A pattern with any mix of keys, which may refer to `other`.
pub(super) fn random_pattern(chance: Genome, id: &str, other: &str) -> Value {
    let number = |name: &str, low: f64, high: f64| chance.derive(name).between(low, high).round();
    let mut pattern =
        json!({"id": id, "instances": {"min": 2, "max": number("max", 2.0, 9.0)}, "where": {}});
    let signals = Vec::from_iter(SIGNALS.iter().filter(|signal| signal.since == Edition::First));
    let keys = [
        ("spacing", json!(number("spacing", 50.0, 900.0))),
        ("geometry", json!({"rectangle": {"width": {"min": 20, "max": 300}, "height": 90}})),
        ("prefer", json!({signals[chance.derive("signal").pick(signals.len())].name: "low"})),
        ("cluster", json!({"size": 900})),
        ("per", json!({"of": other, "within": 900})),
        ("presence", json!(0.7)),
    ];
    let rules = [
        ("slope", json!({"max": number("slope", 6.0, 30.0)})),
        ("near", json!([{"of": "river", "within": number("near", 300.0, 2000.0)}])),
        ("avoid", json!([{"of": other, "within": number("avoid", 50.0, 500.0)}])),
        ("reach", json!({"from": "sea"})),
        ("surface", json!(["land", "sea"])),
    ];
    let is_given = |(key, _): &(&str, Value)| chance.derive("given").derive(key).unit() < 0.35;
    for (key, value) in keys.into_iter().filter(is_given) {
        pattern[key] = value;
    }
    for (key, value) in rules.into_iter().filter(is_given) {
        pattern["where"][key] = value;
    }
    pattern
}

/// Each case has `base`, and two patterns `a` and `z` that may refer to it but not to each other.
fn for_each_case(test: impl Fn(&Arc<World>, Genome)) {
    let mut compiler = Compiler::default();
    let mut instances = 0;
    for chance in (0..CASES).map(|case| Genome::from_name("stability").at(case)) {
        let patterns = json!([{"id": "base", "instances": 4}, random_pattern(chance.at(1), "a", "base"), random_pattern(chance.at(2), "z", "base")]);
        let world = compiler.world(&format!(
            "{}features: {patterns}",
            ISLAND.replace("'1'", &format!("'{chance}'"))
        ));
        instances += world.instances("a").len() as u64;
        test(&world, chance);
    }
    assert!(instances > 3 * CASES, "the cases placed only {instances}");
}

fn places(world: &World, id: &str) -> Vec<Point> {
    world.instances(id).iter().map(Instance::at).collect()
}

#[test]
fn other_patterns_move_nothing() {
    for_each_case(|world, chance| {
        for edit in [
            Edit::new("features", Change::Insert(0, random_pattern(chance.at(3), "y", "a"))),
            Edit::new("features.z", Change::Remove),
            Edit::set("features.z", random_pattern(chance.at(4), "z", "a")),
            Edit::new("features", Change::Swap(chance.pick(2))),
        ] {
            assert_eq!(
                after(world, std::slice::from_ref(&edit)).instances("a"),
                world.instances("a"),
                "{edit:?}"
            );
        }
    });
}

#[test]
fn raising_the_most_or_the_presence_only_adds() {
    for_each_case(|world, _| {
        for edit in [Edit::set("features.a.instances.max", 30), Edit::set("features.a.presence", 1)]
        {
            let before = world.instances("a");
            let raised = after(world, &[edit]);
            assert!(places(world, "a").iter().all(|at| places(&raised, "a").contains(at)));
            assert!(
                world.region().patterns[1].per.is_some()
                    || raised.instances("a").starts_with(before)
            );
        }
    });
}

#[test]
fn influence_and_sprites_move_nothing() {
    for_each_case(|world, _| {
        let edits = [
            Edit::set("features.base.influence.noise", "loud"),
            Edit::set("features.a.influence.wet", 0.5),
            Edit::set("features.a.sprite", "camp"),
        ];
        let changed = after(world, &edits);
        assert!(["base", "a", "z"].iter().all(|id| changed.instances(id) == world.instances(id)));
    });
}

#[test]
fn tightening_a_rule_keeps_whatever_still_passes() {
    for_each_case(|world, chance| {
        // With no spacing there are no knock-ons.
        let loose = after(world, &[Edit::set("features.a.spacing", 0)]);
        let limit = chance.between(0.2, 0.8) as f32;
        let tight = after(&loose, &[Edit::set("features.a.where.elev_pct.max", limit)]);
        for one in loose.instances("a") {
            assert_eq!(
                places(&tight, "a").contains(&one.at()),
                loose.ground.relief().elev_pct[one.sample] <= limit
            );
        }
    });
}

#[test]
fn a_new_genome_leaves_the_pins_and_the_ground_and_a_new_name_leaves_everything() {
    for_each_case(|world, chance| {
        let pin = Edit::set("features.a.pins", json!([{"index": 1, "at": [6000, 5000]}]));
        let rolled = after(world, &[pin, Edit::set("meta.genome", chance.at(9).to_string())]);
        assert_eq!(rolled.placed[1].instance(1).unwrap().at(), Point::new(6000.0, 5000.0));
        assert!(rolled.ground.relief().height == world.ground.relief().height);
        assert_ne!(places(&rolled, "base"), places(world, "base"));

        let renamed =
            after(world, &[Edit::set("features.a.seed", "a"), Edit::set("features.a.id", "b")]);
        assert_eq!(renamed.instances("b"), world.instances("a"));
    });
}

#[test]
fn presence_and_counts_follow_their_distributions() {
    let text = "terrain: {genome: 1, resolution: 33, sea_level: -1}\nfeatures: [{id: a, presence: 0.8, instances: {min: 1, max: 4}}]";
    let mut compiler = Compiler::default();
    let mut counts = [0_u32; 5];
    for genome in 0..2000 {
        counts[compiler
            .world(&format!("meta: {{name: t, genome: '{genome}'}}\n{text}"))
            .instances("a")
            .len()] += 1;
    }
    // Each of the five outcomes has a chance of a fifth; 72 is four standard deviations.
    assert!(counts.iter().all(|count| count.abs_diff(400) < 72), "{counts:?}");
}
