use std::sync::Arc;

use super::{improvements, instance_edits, remedies};
use crate::base::cancel::Cancel;
use crate::base::geometry::Point;
use crate::compile::tests::ISLAND;
use crate::compile::{Compiler, World};
use crate::grade::Verdict;
use crate::placement::Instance;
use crate::spec::Edit;

#[track_caller]
fn after(world: &World, edits: &[Edit]) -> Arc<World> {
    world.varied(edits, &Cancel::default()).unwrap().expect("the edits are valid")
}

#[test]
fn each_way_of_placing_too_few_has_its_remedy() {
    let mut compiler = Compiler::default();
    let anchors = "anchors: [{id: summit}, {id: far, kind: summit, rank: 60}]";
    for (keys, changed) in [
        ("where: {height: {min: 900}}", "where.height.min: 900 → "),
        ("where: {height: {above: 900}, cost: {below: 5}}", "where.cost.below: 5 → "),
        ("where: {biomes: [tundra]}", "where.biomes: [tundra] → [tundra, "),
        ("where: {surface: shore, near: {of: summit, within: 500}}", "where.near.0.within: 500 → "),
        ("where: {avoid: {of: sea, within: 9000}}", "where.avoid.0.within: 9000 → "),
        ("where: {near: {of: far}}", "where.near.0: remove"),
        (
            "where: {surface: shore, reach: {from: summit, max_slope: 60, within: 100}}",
            "where.reach.within: 100 → ",
        ),
        (
            "where: {near: {of: summit, within: 300}, reach: {from: sea, max_slope: 2}}",
            "where.reach.max_slope: 2 → ",
        ),
        ("where: {traits: {wet: {min: 0.9}}}", "where.traits.wet.min: 0.9 → 0.5"),
        ("geometry: {circle: {radius: 7000}}", "geometry: "),
        ("instances: 9, spacing: 6000", "spacing: 6000 → "),
        ("presence: 0", "presence: 0 → 1"),
        ("enabled: false", "enabled: false → true"),
        ("per: {of: none}", "features.none.instances: 0 → 1"),
        ("use: village, where: {height: {min: 900}}", "where.height.min"),
    ] {
        let others = "{id: none, instances: 0}, {id: bog, influence: {wet: 0.5}}";
        let world =
            compiler.world(&format!("{ISLAND}{anchors}\nfeatures: [{{id: a, {keys}}}, {others}]"));
        assert!(world.placed[0].is_wanting(), "{keys}");
        let found = remedies(&world, 0, &Cancel::default()).unwrap();
        assert!(
            found.first().is_some_and(|best| best.summary.starts_with(changed)),
            "{keys}: {found:#?}"
        );
        assert!(!after(&world, &found[0].edits).placed[0].is_wanting(), "{keys}");
    }
}

#[test]
fn a_remedy_gives_no_more_than_it_must() {
    let world = Compiler::default()
        .world(&format!("{ISLAND}features: [{{id: a, where: {{height: {{min: 5000}}}}}}]"));
    let top = (world.ground.relief().extent.1 / 10.0).floor() * 10.0;
    assert_eq!(
        remedies(&world, 0, &Cancel::default()).unwrap()[0].edits,
        [Edit::set("features.a.where.height.min", top)]
    );
}

#[test]
fn an_inquiry_agrees_with_the_placing() {
    let rules = "slope: {max: 9}, avoid: {of: sea, within: 300}, near: {of: b, within: 900}";
    let world = Compiler::default().world(&format!("{ISLAND}features: [{{id: a, instances: 5, spacing: 99, where: {{{rules}}}}}, {{id: b, instances: 40}}]"));
    let inquiry = world.inquire(0);
    let placed = &world.placed[0];
    assert_eq!(
        inquiry.likelihood.values().iter().filter(|&&weight| weight > 0.0).count(),
        placed.funnel.last().unwrap().0
    );
    assert!(placed.instances.iter().flat_map(|one| inquiry.at(one.at())).all(|check| check.passed));
    let at_sea = inquiry.at(Point::default());
    assert_eq!((at_sea[0].passed, at_sea[0].reading.as_str()), (false, "surface is sea"));
    assert_eq!(
        (at_sea[3].passed, at_sea[3].reading.as_str()),
        (false, "sea is 0 m away, needs > 300")
    );
}

#[test]
fn curating_one_instance_leaves_the_rest() {
    let world = Compiler::default().world(&format!("{ISLAND}features:\n  - id: a\n    instances: 5\n    spacing: 900\n  - {{id: b, per: {{of: a}}}}\n"));
    let pattern = &world.region().patterns[0];
    let standing = |world: &World, id| {
        world
            .instances(id)
            .iter()
            .map(|one: &Instance| (one.index, one.at(), one.yaw))
            .collect::<Vec<_>>()
    };
    let mut expected = standing(&world, "a");
    let to = Point::new(6000.0, 6000.0);

    let nudged = after(
        &world,
        &instance_edits::move_to(
            &world.definition.tree,
            pattern,
            &world.instances("a")[2],
            Point::new(1.0, 2.0),
        ),
    );
    let moved = after(
        &nudged,
        &instance_edits::move_to(&nudged.definition.tree, pattern, &world.instances("a")[2], to),
    );
    let one = &moved.instances("a")[2];
    assert_eq!((one.at(), one.pinned), (to, true));
    assert_eq!(
        after(&moved, &instance_edits::unpin(&moved.definition.tree, pattern, one))
            .request
            .file
            .text(),
        world.request.file.text()
    );

    let fixed =
        after(&world, &instance_edits::pin(&world.definition.tree, pattern, world.instances("a")));
    assert_eq!(standing(&fixed, "b"), standing(&world, "b"));
    assert_eq!(standing(&after(&fixed, &[Edit::set("meta.genome", "99")]), "a"), expected);
    assert_eq!(fixed.request.file.text().matches("\n      - {index: ").count(), 5);

    expected.remove(2);
    assert_eq!(
        standing(&after(&moved, &instance_edits::drop(&moved.definition.tree, pattern, one)), "a"),
        expected
    );

    let once = after(
        &world,
        &Vec::from_iter(instance_edits::reroll(&world.definition.tree, "features.b")),
    );
    assert_eq!(
        instance_edits::reroll(&once.definition.tree, "features.b"),
        Some(Edit::set("features.b.seed", "b-3"))
    );
    assert!(
        once.instances("a") == world.instances("a") && once.instances("b") != world.instances("b")
    );
}

#[test]
fn removing_an_inherited_list_s_last_entry_leaves_it_empty() {
    let world = Compiler::default().world(&format!("{ISLAND}features: [{{id: a, use: mill}}]"));
    let edited = after(&world, &[Edit::typed("features.a.where.near.0", "")]);
    assert_eq!(
        (world.region().patterns[0].rules.near.len(), edited.region().patterns[0].rules.near.len()),
        (1, 0)
    );
}

#[test]
fn improve_lifts_dull_regions_out_of_crummy() {
    let monochrome =
        ["alpine", "wetland", "coastal_lowland", "temperate_forest", "temperate_grassland"]
            .map(|id| format!("{{id: {id}, color: '#4a4'}}"));
    for keys in [
        "layers: [{id: land, kind: island, height: 20}]}".to_owned(),
        "sea_level: -1, elevation: {min: 0, max: 600}, layers: [{id: a, kind: remap, curve: [[0, 300]]}, {id: b, kind: noise, amplitude: 25, octaves: 1}]}".to_owned(),
        format!("layers: [{{id: land, kind: island}}, {{id: hills, kind: noise, style: ridged, amplitude: 700}}]}}\nbiomes: {{types: [{}]}}", monochrome.join(", ")),
        "sea_level: 50}".to_owned(),
    ] {
        let mut world = Compiler::default().world(&format!("meta: {{name: dull}}\nterrain: {{resolution: 129, {keys}"));
        assert_eq!(world.grade().verdict, Verdict::Crummy, "{keys}");
        for _ in 0..6 {
            let weakest = world.grade().weakest().unwrap().clone();
            if world.grade().verdict == Verdict::Crummy {
                assert!(world.definition.tree.find(weakest.key.split('.').next().unwrap()).is_some() || weakest.key.starts_with("climate"), "{}", weakest.hint);
                let offered = improvements(&world, &Cancel::default()).unwrap();
                world = after(&world, &offered.first().unwrap_or_else(|| panic!("{}\n{}", weakest.hint, world.request.file.text())).edits);
                assert!(world.grade().axes[weakest.id as usize].score > weakest.score && world.grade() == offered[0].world.grade());
            }
        }
        assert_ne!(world.grade().verdict, Verdict::Crummy, "{}", world.request.file.text());
    }
}

#[test]
fn advice_names_the_layer_of_this_file() {
    let world = Compiler::default().world("meta: {name: t}\nterrain: {resolution: 65, layers: [{id: skerry, kind: island, height: 20}]}");
    assert_eq!(world.grade().axes[0].key, "terrain.layers.skerry.height");
}
