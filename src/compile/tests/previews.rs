//! What is shown while roads are laid.

use super::*;
use crate::base::content::Keyed;
use crate::routing::Laid;

const REGION: &str = "
edition: 2
meta: {name: a}
terrain:
  size: 2000
  resolution: 129
  layers: [{id: land, kind: coast, land: 0.95, height: 30}]
features:
  - {id: village, use: village, instances: 3, spacing: 500, where: {water_dist: {max: 2000}}}
  - {id: inn, along: {of: road, every: 200}}
  - {id: well, instances: 2}
routes: [{id: road, connect: [village]}]
expect: [{connected: road}]
";

/// Compiles the region with some edits. The world must be the one that is made with no previews.
fn watched(compiler: &mut Compiler, edits: &[Edit]) -> (Vec<Preview>, Arc<World>) {
    let request = request(REGION, MemoryFiles::default()).edited(edits).unwrap();
    let mut shown = Vec::new();
    let previews = &mut |preview| shown.push(preview);
    let watchers =
        Watchers { cancel: &Cancel::default(), progress: &mut (), previews: Some(previews) };
    let outcome = compiler.compile(&request, watchers).unwrap();
    let (unwatched, _) = Compiler::default().outcome(&request);
    assert_eq!(outcome.diagnostics, unwatched.diagnostics);
    let world = outcome.world.unwrap();
    assert_eq!(world.fingerprint(), unwatched.world.unwrap().fingerprint());
    (shown, world)
}

fn roads(world: &World) -> ContentKey {
    Keyed::key_of(&Laid::by_network(world.laid(0)))
}

#[test]
fn moved_places_are_shown_with_the_old_roads_before_the_new_are_laid() {
    let mut compiler = Compiler::default();
    let (_, mut before) = watched(&mut compiler, &[]);
    for (key, value) in [("seed", "b"), ("instances", "2"), ("instances", "5")] {
        let edit = Edit::typed(&format!("features.village.{key}"), value);
        let (shown, after) = watched(&mut compiler, &[edit]);
        let [Preview::World(shown)] = &shown[..] else { panic!("no world was shown for {key}") };
        assert_eq!(shown.unsettled[0].instances, after.unsettled[0].instances);
        assert!(roads(shown) == roads(&before) && roads(shown) != roads(&after));
        assert!(shown.key != after.key);
        before = after;
    }
}

#[test]
fn nothing_is_shown_first_if_the_roads_are_known_or_a_route_has_changed() {
    let mut compiler = Compiler::default();
    watched(&mut compiler, &[]);
    for edit in [Edit::set("features.well.instances", 3), Edit::set("routes.road.width", 3)] {
        assert!(watched(&mut compiler, &[edit]).0.is_empty());
    }
}

#[test]
fn new_ground_is_shown_at_once_and_keeps_the_old_earthworks_unless_it_was_eroded_again() {
    let mut compiler = Compiler::default();
    let (_, before) = watched(&mut compiler, &[]);
    let hill = "[{id: hill, kind: peak, at: [900, 900], radius: 200, height: 20}]";
    for (key, value, earthworks) in [
        ("terrain.finish", hill, before.ground.earthworks()),
        ("terrain.layers.land.height", "35", None),
    ] {
        let (shown, after) = watched(&mut compiler, &[Edit::typed(key, value)]);
        let Some(Preview::Ground(shown)) = shown.last() else { panic!("no ground for {key}") };
        assert!(shown.relief == after.ground.relief && shown.earthworks() == earthworks);
    }
    assert!(before.ground.earthworks().is_some());
}

#[test]
fn new_roads_are_shown_before_the_scatter_and_the_sight_lines_around_them() {
    let mut compiler = Compiler::default();
    let mut edits = vec![
        Edit::typed("fields", "[{id: seen, visible: {from: road}}]"),
        Edit::typed(
            "features.well",
            "{id: well, density: 200, where: {avoid: [{of: road, within: 30}]}}",
        ),
    ];
    let (_, before) = watched(&mut compiler, &edits);
    edits.push(Edit::typed("features.village.seed", "b"));
    let (shown, after) = watched(&mut compiler, &edits);
    let [Preview::World(first), Preview::World(second)] = &shown[..] else {
        panic!("not two worlds")
    };
    assert!(roads(first) == roads(&before) && roads(second) == roads(&after));
    assert_eq!(second.instances("inn"), after.instances("inn"));
    assert!(
        second.unsettled[2] == before.unsettled[2] && second.unsettled[2] != after.unsettled[2]
    );
    assert!(second.fields.named("seen") == before.fields.named("seen"));
    assert!(second.key != first.key && second.key != after.key);
}
