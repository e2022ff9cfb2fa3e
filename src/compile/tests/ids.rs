//! Edition 2's placing: an instance that stays keeps its id, and few instances move.

use std::collections::HashMap;

use serde_json::json;

use super::stability::random_pattern;
use super::*;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::placement::Instance;
use crate::study::instance_edits;
use crate::yaml::Change;

fn stays(one: &Instance, id: &str, world: &World) -> bool {
    world
        .instances(id)
        .iter()
        .any(|other| (other.index, other.at(), other.parent) == (one.index, one.at(), one.parent))
}

/// Each case has `base`, a random pattern `a` that may refer to it, and scatter.
fn for_each_case(test: impl Fn(&World, Genome)) {
    let mut compiler = Compiler::default();
    for chance in (0..30).map(|case| Genome::from_name("ids").at(case)) {
        let patterns = json!([{"id": "base", "instances": 4}, random_pattern(chance.at(1), "a", "base"), {"id": "moss", "density": 9, "spacing": 120}]);
        test(
            &compiler.world(&format!(
                "edition: 2\n{}features: {patterns}",
                ISLAND.replace("'1'", &format!("'{chance}'"))
            )),
            chance,
        );
    }
}

#[test]
fn an_instance_that_stays_keeps_its_id_under_every_kind_of_edit() {
    for_each_case(|world, chance| {
        let mut stayed = 0;
        for id in ["a", "moss"] {
            let set = |key: &str, value| Edit::set(&format!("features.{id}.{key}"), value);
            let mut edits = vec![
                set("where.slope.max", json!(chance.between(3.0, 12.0))),
                set("where.elev_pct.min", json!(0.4)),
                set("spacing", json!(1100)),
                set("spacing", json!(0)),
                set("prefer.height", json!("high")),
                set("cluster.size", json!(1500)),
                set("geometry", json!({"circle": {"radius": 140}})),
                set("pins", json!([{"index": 1, "at": [6000, 5000]}])),
                set("drop", json!(Vec::from_iter(world.instances(id).first().map(Instance::at)))),
                if id == "a" { set("instances", json!(12)) } else { set("density", json!(4)) },
                Edit::set("features.base.instances", 7),
                Edit::set("features.base.where.elev_pct.max", 0.5),
                Edit::set("terrain.resolution", 97),
                Edit::set("terrain.sea_level", 20),
                Edit::set(
                    "terrain.finish",
                    json!([{"id": "hill", "kind": "peak", "radius": 1500}]),
                ),
            ];
            edits.push(Edit::new("features", Change::Swap(chance.pick(2))));
            let by_place: HashMap<_, _> = world
                .instances(id)
                .iter()
                .map(|one| ((one.at().x.to_bits(), one.at().z.to_bits()), one))
                .collect();
            for edit in edits {
                for one in after(world, std::slice::from_ref(&edit)).instances(id) {
                    if let Some(before) =
                        by_place.get(&(one.at().x.to_bits(), one.at().z.to_bits()))
                    {
                        assert_eq!(
                            (one.index, one.parent),
                            (before.index, before.parent),
                            "{edit:?}"
                        );
                        stayed += 1;
                    }
                }
            }
        }
        assert!(stayed > 1000, "{stayed}");
    });
}

#[test]
fn raising_the_most_or_the_density_only_adds() {
    for_each_case(|world, _| {
        let raised = after(
            world,
            &[Edit::set("features.a.instances.max", 30), Edit::set("features.moss.density", 14)],
        );
        for id in ["a", "moss"] {
            assert!(world.instances(id).iter().all(|one| stays(one, id, &raised)), "{id}");
        }
    });
}

#[test]
fn pinning_moving_or_dropping_one_instance_leaves_the_others() {
    for_each_case(|world, _| {
        let Some(one) = world.instances("a").get(1) else { return };
        let tree = &world.definition.tree;
        let pattern = &world.region().patterns[1];
        for edits in [
            instance_edits::pin(tree, pattern, &[*one]),
            instance_edits::move_to(tree, pattern, one, Point::new(-5000.0, 0.0)),
            instance_edits::drop(tree, pattern, one),
        ] {
            let edited = after(world, &edits);
            assert!(edited.instances("a").len() <= world.instances("a").len());
            assert!(
                world.instances("a").iter().all(|other| other == one || stays(other, "a", &edited)),
                "{edits:?}"
            );
        }
    });
}

#[test]
fn an_instance_that_must_move_seldom_pushes_out_one_that_still_passes() {
    let roomy = share_that_stays_when_tightened(120);
    assert!(roomy > 0.95, "{roomy}");
    // Thirty camps this far apart nearly fill the gentle ground, so those that move must crowd the rest.
    let crowded = share_that_stays_when_tightened(250);
    assert!(crowded > 0.8, "{crowded}");
}

fn share_that_stays_when_tightened(spacing: u32) -> f64 {
    let mut survivors = Vec::new();
    let camp =
        format!("{{id: camp, instances: 30, spacing: {spacing}, where: {{slope: {{max: 25}}}}}}");
    let world = rolling(257, &format!("features: [{camp}]"));
    for seed in 0..20 {
        let loose = after(&world, &[Edit::set("features.camp.seed", seed)]);
        let tight = after(&loose, &[Edit::set("features.camp.where.slope.max", 14)]);
        assert_eq!(tight.instances("camp").len(), 30);
        let passing = loose
            .instances("camp")
            .iter()
            .filter(|one| loose.ground.relief().slope[one.sample] <= 14.0);
        survivors.extend(passing.map(|one| stays(one, "camp", &tight)));
    }
    assert!(survivors.len() < 500, "the rule hardly moves any");
    share(survivors)
}

#[test]
fn loosely_ruled_instances_keep_their_places_and_ids_on_a_finer_grid() {
    let features = "features: [{id: village, instances: 40, spacing: 200, geometry: {circle: {radius: 40}}, where: {slope: {max: 25}}, prefer: {height: low}}, \
                    {id: well, instances: 2, per: {of: village, within: 150}}, {id: pine, density: 300, spacing: 15, where: {slope: {max: 30}}}]";
    let [usual, fine] = [513, 1025].map(|samples| rolling(samples, features));
    for id in ["village", "well", "pine"] {
        let kept = share(usual.instances(id).iter().map(|one| stays(one, id, &fine)));
        assert!(kept >= 0.8, "{id}: {kept}");
    }
}

#[test]
fn scatter_has_its_density_whatever_its_spacing_and_preferences() {
    for keys in ["", "spacing: 12", "spacing: 20", "prefer: {height: low}", "cluster: {size: 300}"]
    {
        let world = rolling(257, &format!("features: [{{id: pine, density: 1000, {keys}}}]"));
        let (samples, _) = world.placed[0].funnel.last().unwrap();
        let wanted = *samples as f64 * world.ground.lattice().cell.powi(2) / 1000.0;
        let found = world.instances("pine").len() as f64;
        assert!((found / wanted - 1.0).abs() < 0.12, "{keys}: {found} and {wanted}");
    }
    let (_, said) = compiled(
        &rolling_text(65, "features: [{id: pine, density: 1000, spacing: 60}]"),
        MemoryFiles::default(),
    );
    assert!(said.contains("no more fit 60 m apart"), "{said}");
}

#[test]
fn a_lone_sample_is_found_and_a_full_map_is_left_at_once() {
    let world = rolling(
        513,
        "features: [{id: top, where: {elev_pct: {min: 0.99999}}}, {id: crowd, instances: 200000, spacing: 300}]",
    );
    assert_eq!(world.instances("top").len(), 1);
    assert!(
        (90..160).contains(&world.instances("crowd").len()) && world.placed[1].shortfall > 199_000
    );
}

#[test]
fn drawing_in_one_place_moves_nothing_that_prefers_something_elsewhere() {
    // The hill turns rivers aside, whose channels would clear scatter far from it.
    let world = rolling(
        257,
        "features: [{id: pine, density: 500, prefer: {height: high, slope: low}, where: {elev_pct: {min: 0.2}}, over_built: true}]",
    );
    let drawn = after(
        &world,
        &[Edit::set(
            "terrain.finish",
            json!([{"id": "hill", "kind": "peak", "at": [1000, 1000], "radius": 600, "height": 300}]),
        )],
    );
    let is_dry = |one: &&Instance| {
        [&world, &drawn]
            .iter()
            .all(|world| world.ground.drainage().cover[one.sample] == crate::terrain::Cover::Land)
    };
    let far = world
        .instances("pine")
        .iter()
        .filter(|one| (one.at() - Point::new(1000.0, 1000.0)).length() > 650.0);
    assert_eq!(share(far.filter(is_dry).map(|one| stays(one, "pine", &drawn))), 1.0);
}

#[test]
fn a_bare_type_takes_its_preset_s_rules_and_an_edit_keeps_them() {
    let world = rolling(
        129,
        "features: [{id: a, type: feature.infrastructure.marina}, {id: b, type: my.marina, where: {}}]",
    );
    assert!(world.ground.drainage().is_shore(world.instances("a")[0].sample));
    assert_eq!(world.region().patterns[1].rules.surface, [crate::spec::Surface::Land]);
    let edited = after(&world, &[Edit::set("features.a.where.slope.max", 20)]);
    assert!(edited.request.file.text().contains("where: {surface: [shore], slope: {max: 20}}"));
}

#[test]
fn undeclared_levels_rank_as_the_words_do() {
    let pinned = |id: &str, level: &str| {
        format!("{{id: {id}, pins: [{{index: 0, at: [900, 900]}}], influence: {{noise: {level}}}}}")
    };
    let world = rolling(
        33,
        &format!(
            "features: [{}, {}, {}]",
            pinned("a", "high"),
            pinned("b", "low"),
            pinned("c", "medium")
        ),
    );
    let (declared, field) = world.fields.traits().next().unwrap();
    assert_eq!(declared.scale.words(), ["none", "low", "medium", "high"]);
    assert_eq!(field.show(field.at(world.instances("a")[0].sample)), "high");
}
