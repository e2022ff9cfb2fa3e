//! A rename, a pin or a drop in edition 2 moves nothing else, and no two instances are one.

use serde_json::json;

use super::*;
use crate::base::geometry::Point;
use crate::placement::Instance;
use crate::spec::restructure::Item;

fn roads(world: &World) -> Vec<Vec<Point>> {
    let roads = world.network().unwrap().roads.iter();
    roads.map(|road| road.points.iter().map(|point| point.at).collect()).collect()
}

fn all_but(index: usize, instances: &[Instance]) -> Vec<Instance> {
    instances.iter().copied().filter(|one| one.index != index).collect()
}

#[test]
fn a_rename_moves_no_street_and_no_rival() {
    let world = rolling(
        129,
        "board: {kind: hex, columns: 12}
anchors: [{id: cross, at: [2000, 1800], radius: 120}]
features:
  - {id: village, use: village, instances: 2, spacing: 700, geometry: {circle: {radius: 100}}, where: {slope: {max: 12}}}
  - {id: hamlet, use: village, instances: 1, geometry: {circle: {radius: 80}}, where: {slope: {max: 12}}}
  - {id: house, use: house, along: {of: street}}
  - {id: gold, instances: 30, snap: true}
  - {id: iron, instances: 30, snap: true}
  - {id: fen, instances: 9, geometry: {circle: {radius: 700}}, biome: wetland, where: {clear_of: []}}
  - {id: waste, instances: 9, geometry: {circle: {radius: 700}}, biome: desert, where: {clear_of: []}}
routes:
  - {id: road, connect: [village, hamlet]}
  - {id: street, per: village, branches: 3, width: 3}
  - {id: lane, per: cross, branches: 3, width: 3}",
    );
    assert!(!world.instances("house").is_empty() && !world.laid(2).roads().is_empty());
    for (key, name) in [
        ("features.village", "abbey"),
        ("anchors.cross", "zenith"),
        ("features.gold", "zinc"),
        ("features.fen", "yard"),
    ] {
        let renamed =
            after(&world, &Item::at(&world.definition.tree, key).unwrap().renamed(name).unwrap());
        assert!(roads(&renamed) == roads(&world), "{key}");
        assert!(renamed.ground.biomes.index == world.ground.biomes.index, "{key}");
        for (now, then) in renamed.placed.iter().zip(&world.placed) {
            assert!(now.instances == then.instances, "{key}");
        }
    }
}

#[test]
fn a_pin_or_a_drop_of_copied_or_snapped_scatter_changes_no_other() {
    for (terrain, others, keys) in [
        ("symmetry: mirror_x,", "", ", symmetric: true"),
        ("", "board: {kind: square, columns: 30}", ", snap: true"),
    ] {
        let world = Compiler::default().world(&format!(
            "edition: 2\nmeta: {{name: t}}\n{others}\nfeatures: [{{id: tree, density: 60{keys}}}]
terrain: {{{terrain} size: 3000, resolution: 65, layers: [{{id: land, kind: island}}]}}"
        ));
        let trees = world.instances("tree");
        assert!(trees.len() > 50);
        for one in &trees[4..6] {
            let pinned = after(
                &world,
                &[Edit::set("features.tree.pins", json!([{"index": one.index, "at": one.at()}]))],
            );
            assert!(all_but(one.index, pinned.instances("tree")) == all_but(one.index, trees));
            assert_eq!(pinned.instances("tree").len(), trees.len());
            let dropped = after(&world, &[Edit::set("features.tree.drop", json!([one.at()]))]);
            assert!(dropped.instances("tree") == all_but(one.index, trees));
        }
    }
}

#[test]
fn dragging_one_of_a_row_lets_no_other_take_its_room() {
    let world = rolling(
        65,
        "routes: [{id: road, path: [[1500, 1500], [2100, 1500]], max_slope: 30, max_cut: 30}]
features: [{id: post, along: {of: road, every: 10, side: left}, spacing: 25}]",
    );
    let posts = world.instances("post");
    let one = posts[3];
    let pin = json!([{"index": one.index, "from": one.at(), "at": [1800, 2200]}]);
    let dragged = after(&world, &[Edit::set("features.post.pins", pin)]);
    assert!(
        posts.len() > 8
            && all_but(one.index, dragged.instances("post")) == all_but(one.index, posts)
    );
}

#[test]
fn a_spread_with_too_few_sites_takes_none_twice() {
    let world = rolling(
        129,
        "anchors: [{id: well, at: [2000, 1800]}]
features: [{id: stone, instances: 60, arrange: spread, where: {near: {of: well, within: 6}}}]",
    );
    let stones = world.instances("stone");
    let places =
        BTreeSet::from_iter(stones.iter().map(|one| [one.at().x.to_bits(), one.at().z.to_bits()]));
    assert!(!stones.is_empty() && places.len() == stones.len());
    assert_eq!(world.placed[0].shortfall, 60 - stones.len());
}

#[test]
fn parents_that_share_a_seed_are_refused() {
    let said = refusal(
        "features: [{id: hamlet, type: feature.settlement.a, seed: town}, {id: town, type: feature.settlement.b},
  {id: well, per: {of: feature.settlement}}]",
    );
    assert!(
        said.contains("`hamlet` and `town` are both parents here, and have one seed"),
        "{said}"
    );
}

#[test]
fn scatter_that_is_cleared_leaves_no_biome_behind() {
    let keys = "{id: town, type: feature.settlement.town, geometry: {circle: {radius: 500}}, pins: [{index: 0, at: [2000, 1800]}],
  where: {clear_of: []}}, {id: dune, density: 3000, biome: desert}";
    let world = rolling(65, &format!("features: [{keys}]"));
    let desert = world.region().biomes.index("desert").unwrap();
    let is_desert = |x| {
        world.ground.biomes.index[world.ground.lattice().nearest(Point::new(x, 1800.0))] == desert
    };
    assert!(is_desert(1200.0) && !is_desert(2000.0));
}

#[test]
fn the_fingerprint_has_what_varies_and_the_board() {
    let world = rolling(
        33,
        "board: {kind: hex, columns: 8}\nfeatures: [{id: a, instances: 3, vary: {gold: {pick: [1, 2, 3]}}}]",
    );
    for (key, value) in [("board.columns", "9"), ("features.a.vary.gold.pick", "[4, 5, 6]")] {
        assert_ne!(
            after(&world, &[Edit::typed(key, value)]).fingerprint(),
            world.fingerprint(),
            "{key}"
        );
    }
}
