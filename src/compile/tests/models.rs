//! Which model each pattern gets, and where its things stand.

use super::*;
use crate::model::tests::square;
use crate::model::{Kind, Thing, VARIATIONS};

fn things(world: &World, id: &str) -> Vec<Thing> {
    let staging = world.staging(world.region().pattern_index(id).unwrap());
    let mut things = Vec::new();
    for instance in world.instances(id) {
        staging.add_things(instance, &mut things);
    }
    things
}

fn variation(thing: &Thing, kind: Kind) -> Option<usize> {
    (0..VARIATIONS).find(|&variation| Arc::ptr_eq(kind.model(variation), &thing.model))
}

#[test]
fn a_type_chooses_the_kind_and_an_id_the_variation() {
    let features = "features:
  - {id: a, type: feature.terrain.pine, instances: 30}
  - {id: b, type: game.altar, geometry: {rectangle: {width: 12, height: 5}}}
  - {id: c, type: feature.settlement.village}";
    let world = rolling(65, features);
    let variations = |world: &World| {
        Vec::from_iter(things(world, "a").iter().map(|one| variation(one, Kind::Conifer).unwrap()))
    };
    assert!(BTreeSet::from_iter(variations(&world)).len() > 4);
    assert_eq!(variations(&world), variations(&after(&world, &[Edit::set("meta.genome", "77")])));

    let [block] = &things(&world, "b")[..] else { panic!() };
    assert!(
        variation(block, Kind::Block).is_some() && [block.scale[0], block.scale[2]] == [12.0, 5.0]
    );
    let houses = things(&world, "c");
    assert!(
        houses.len() > 10
            && houses.iter().all(|one| one.height == world.ground.standing_height(one.at))
    );
    let with_streets = after(&world, &[Edit::typed("routes", "[{id: street, per: c}]")]);
    assert!(things(&with_streets, "c").is_empty());
}

#[test]
fn authored_models_have_the_precedence_of_sprites() {
    let (apart, buffer) = square(Some("my%20keep.bin"));
    let whole = square(None).0.to_string();
    let files = MemoryFiles::default()
        .with("keep.gltf", apart.to_string())
        .with("my keep.bin", buffer)
        .with("broken.glb", "glTF")
        .with("art/models/Inn.gltf", &whole)
        .with("art/models/house.gltf", &whole);
    let others = "sprites: {authored: art, procedural: [models/shed]}
features:
  - {id: keep, use: house, model: keep.gltf}
  - {id: inn, use: house}
  - {id: home, use: house}
  - {id: shed, use: house}
  - {id: ruin, use: house, model: broken.glb}";
    let mut request = request(&rolling_text(65, others), files);
    let (outcome, _) = Compiler::default().outcome(&request);
    let world = outcome.world.unwrap();
    let paths = world
        .region()
        .patterns
        .iter()
        .map(|one| world.models.in_use(one).map(|art| art.path.as_str()));
    assert_eq!(
        Vec::from_iter(paths),
        [Some("keep.gltf"), Some("art/models/Inn.gltf"), Some("art/models/house.gltf"), None, None]
    );
    let said = outcome.diagnostics[0].to_string();
    assert!(
        said.starts_with("region.yml:10:") && said.contains("cannot use `broken.glb`"),
        "{said}"
    );
    assert!(variation(&things(&world, "ruin")[0], Kind::House).is_some());
    assert!(outcome.asked.contains("broken.glb") && !world.files.contains_key("broken.glb"));
    assert!(world.files.contains_key("my keep.bin"));

    request.sprites = SpriteMode::Procedural;
    let plain = Compiler::default().outcome(&request).0.world.unwrap();
    assert!(plain.models.authored.is_empty() && plain.fingerprint() == world.fingerprint());
}
