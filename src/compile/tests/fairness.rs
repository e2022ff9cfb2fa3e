//! Sites that are chosen together, the expectations that compare starts, and attempts.

use super::*;
use crate::base::geometry::Point;
use crate::placement::Instance;

fn least_gap(instances: &[Instance]) -> f64 {
    let mut least = f64::INFINITY;
    for (position, one) in instances.iter().enumerate() {
        for other in &instances[..position] {
            least = least.min((one.at() - other.at()).length());
        }
    }
    least
}

fn spread(world: &World, position: usize) -> f64 {
    world.expectations[position].comparison.as_ref().unwrap().spread
}

#[test]
fn spread_starts_are_far_apart_with_even_territories() {
    let world = rolling(
        129,
        "features: [{id: start, instances: 4, arrange: spread}, {id: plain, instances: 4}]
expect: [{territory: start}, {territory: plain}]",
    );
    assert!(least_gap(world.instances("start")) > 1800.0);
    assert!(spread(&world, 0) < 0.25 && spread(&world, 1) > 0.25, "{}", spread(&world, 0));
}

#[test]
fn a_ring_has_even_angles() {
    let world = rolling(
        129,
        "features: [{id: stone, instances: 6, arrange: {ring: {around: centre, radius: 700}}}]",
    );
    let offsets = world.instances("stone").iter().map(|one| one.at() - Point::new(2000.0, 2000.0));
    assert_eq!(offsets.clone().filter(|offset| (offset.length() - 700.0).abs() < 1.0).count(), 6);
    assert!((least_gap(world.instances("stone")) - 700.0).abs() < 1.0);
}

#[test]
fn balance_evens_out_the_walks_that_chance_does_not() {
    let world = rolling(
        129,
        "features:
  - {id: start, instances: 4, arrange: spread}
  - {id: even, instances: 4, balance: {of: start, spread: 0.05}}
  - {id: shared, instances: 2, balance: {of: start, spread: 0.1}}
  - {id: lucky, instances: 4}
expect:
  - {walk: {from: start, to: even}, spread: {max: 0.05}}
  - {walk: {from: start, to: shared}, spread: 0.1}
  - {walk: {from: start, to: lucky}, spread: {max: 0.1}}",
    );
    assert_eq!(
        Vec::from_iter(world.expectations.iter().map(|one| one.passed)),
        [true, true, false]
    );
    let said = world.expectations[2].failure.as_ref().unwrap().to_string();
    assert!((0..4).all(|index| said.contains(&format!("start {index} has "))), "{said}");
}

#[test]
fn exclusive_patterns_never_overlap_and_the_first_id_wins() {
    let pattern = |id: &str, keys: &str| {
        format!("{{id: {id}, instances: 25, geometry: {{circle: {{radius: 150}}}}{keys}}}")
    };
    let world = |keys: &str| {
        rolling(129, &format!("features: [{}, {}]", pattern("stone", keys), pattern("gold", keys)))
    };
    let overlaps = |world: &World| {
        let touches = |one: &Instance| {
            world.instances("gold").iter().any(|gold| (gold.at() - one.at()).length() < 299.0)
        };
        world.instances("stone").iter().any(touches)
    };
    let [free, apart] = ["", ", exclusive: resources"].map(world);
    assert!(overlaps(&free) && !overlaps(&apart));
    assert_eq!(apart.instances("stone").len(), 25);
    let [before, now] = [&free, &apart]
        .map(|world| Vec::from_iter(world.instances("gold").iter().map(Instance::at)));
    assert_eq!(before, now);
}

#[test]
fn per_takes_every_pattern_of_a_type_and_is_counted_for_each_parent() {
    let world = rolling(
        129,
        "features:
  - {id: port, type: feature.base.port, instances: 2, spacing: 900}
  - {id: fort, type: feature.base.fort, instances: 3, spacing: 900}
  - {id: well, instances: 2, per: {of: feature.base, within: 100}}
expect:
  - {pattern: well, per: feature.base, count: 2}
  - {pattern: well, per: feature.base, count: 3}",
    );
    let wells = world.instances("well");
    assert_eq!(BTreeSet::from_iter(wells.iter().map(|well| well.index)).len(), 10);
    let parent = |well| {
        world
            .parent_of(&world.region().patterns[2], well)
            .map(|(pattern, index)| (&pattern.id, index))
    };
    assert_eq!(BTreeSet::from_iter(wells.iter().filter_map(parent)).len(), 5);
    assert!(world.expectations[0].passed);
    assert!(world.expectations[1].failure.as_ref().unwrap().message.contains("fort 2 has 2"));
}

#[test]
fn no_two_snapped_instances_share_a_tile() {
    for kind in ["hex", "square"] {
        let world = rolling(
            129,
            &format!(
                "board: {{kind: {kind}, columns: 12}}
features:
  - {{id: a, instances: 30, snap: true}}
  - {{id: b, instances: 10, snap: true, arrange: spread}}
  - {{id: c, density: 4, snap: true}}"
            ),
        );
        let board = world.board().unwrap();
        let mut taken = BTreeSet::new();
        for one in ["a", "b", "c"].iter().flat_map(|id| world.instances(id)) {
            let tile = board.tile_at(one.at());
            assert!(taken.insert(tile) && (board.centre(tile) - one.at()).length() < 0.02);
        }
        assert!(taken.len() > 50, "{}", taken.len());
    }
}

#[test]
fn attempts_go_on_until_the_expectations_hold_and_an_edit_keeps_the_one_found() {
    let text = |meta: &str, count: u8| {
        let others = format!(
            "features: [{{id: a, presence: 0.1}}]\nexpect: [{{pattern: a, count: {count}}}]"
        );
        rolling_text(33, &others).replace("name: t,", &format!("name: t, {meta}"))
    };
    let mut compiler = Compiler::default();
    assert!(!compiler.world(&text("", 1)).passes());
    let found = compiler.world(&text("attempts: 100,", 1));
    let attempt = found.region().attempt;
    assert!(found.passes() && attempt > 0);
    assert_eq!(found.region().genome(), compiler.world(&text("", 1)).region().genome());
    for earlier in 0..attempt {
        assert!(!compiler.world(&text(&format!("attempt: {earlier},"), 1)).passes());
    }
    let fixed = compiler.world(&text(&format!("attempt: {attempt},"), 1));
    assert_eq!(fixed.fingerprint(), found.fingerprint());
    assert_eq!(after(&found, &[Edit::set("features.a.presence", 1)]).region().attempt, attempt);

    let hopeless = compiler.world(&text("attempts: 5,", 7));
    assert!(!hopeless.passes() && hopeless.region().attempt == 0);
}

#[test]
fn a_pattern_that_runs_out_of_room_is_offered_spread() {
    let world = rolling(129, "features: [{id: start, instances: 5, spacing: 2200}]");
    assert!(world.instances("start").len() < 5);
    let fixes = crate::study::remedies(&world, 0, &Cancel::default()).unwrap();
    let words = Vec::from_iter(fixes.iter().map(|fix| format!("{fix:?}"))).join("\n");
    assert!(words.contains("spread"), "{words}");
}

#[test]
fn a_shortfall_names_the_ring_the_board_or_the_attempts() {
    for (others, cause) in [
        (
            "features: [{id: a, instances: 3, arrange: {ring: {radius: 5000}}}]",
            "its ring, 5000 m out",
        ),
        (
            "board: {columns: 8}\nfeatures: [{id: a}, {id: b, instances: 3, per: {of: a, within: 100}, snap: true}]",
            "too few free tiles",
        ),
        ("features: [{id: a}]\nexpect: [{pattern: a, count: 2}]", "none of the 3 attempts passes"),
    ] {
        let text = rolling_text(65, others).replace("name: t,", "name: t, attempts: 3,");
        let (_, said) = compiled(&text, MemoryFiles::default());
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn keys_that_cannot_work_together_are_refused() {
    for (others, cause) in [
        ("features: [{id: a, density: 3, arrange: spread}]", "a number of `instances`"),
        ("features: [{id: a, instances: 5000, arrange: spread}]", "at most 1,000"),
        ("features: [{id: a, balance: strat}, {id: start}]", "did you mean `start`"),
        ("features: [{id: a, snap: true}]", "no board"),
        ("features: [{id: a}]\nexpect: [{pattern: a, spread: {max: 1}}]", "exactly one thing"),
    ] {
        let said = refusal(others);
        assert!(said.contains(cause), "{said}");
    }
}
