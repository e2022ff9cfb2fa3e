use super::*;
use crate::base::geometry::Point;
use crate::placement::Instance;
use crate::terrain::Cover;

const GENOMES: std::ops::Range<u32> = 1..13;

/// Compiles patterns on one island, whose ground the cache keeps.
#[derive(Default)]
struct Island(Compiler);

impl Island {
    #[track_caller]
    fn with(&mut self, genome: u32, rest: &str) -> Arc<World> {
        self.0.world(&format!("{}{rest}", ISLAND.replace("'1'", &format!("'{genome:x}'"))))
    }

    #[track_caller]
    fn a(&mut self, genome: u32, features: &str) -> Vec<Instance> {
        self.with(genome, &format!("features: [{features}]")).instances("a").to_vec()
    }
}

fn places(instances: &[Instance]) -> Vec<Point> {
    instances.iter().map(Instance::at).collect()
}

#[test]
fn pinning_or_dropping_one_instance_leaves_the_others_and_their_ids() {
    let mut island = Island::default();
    for genome in GENOMES {
        let mut with = |rest: &str| {
            island.a(genome, &format!("{{id: a, instances: 5, spacing: 900, {rest}}}"))
        };
        let mut expected = with("");
        let Point { x, z } = expected.remove(1).at();
        assert_eq!(with(&format!("drop: [[{x}, {z}]]")), expected);
        let mut moved = with(&format!("pins: [{{index: 1, at: [10, 20], from: [{x}, {z}]}}]"));
        assert_eq!((moved.remove(1).at(), moved), (Point::new(10.0, 20.0), expected));
        assert_eq!(
            places(&with("presence: 0, pins: [{index: 3, at: [10, 20]}]")),
            [Point::new(10.0, 20.0)]
        );
    }
}

#[test]
fn every_instance_keeps_its_rules() {
    let rest = "anchors: [{id: shoreline, radius: 2500, features: [{id: dock, instances: 3, where: {surface: shore}}]}]
features:
- {id: town, instances: 8, spacing: 700, geometry: {rectangle: {width: 500, height: 200}}, influence: {noise: loud}, falloff: 0,
   where: {slope: {max: 12}, near: {of: sea, within: 400}, avoid: {of: dock, within: 600}}}
- {id: well, instances: 2, per: {of: town, within: 300}, where: {traits: {noise: {not: loud}}}}";
    let mut island = Island::default();
    for genome in GENOMES {
        let world = island.with(genome, rest);
        let lattice = world.ground.lattice();
        let drainage = world.ground.drainage();
        let [docks, towns, wells] = ["dock", "town", "well"].map(|id| world.instances(id));
        assert_eq!([docks.len(), towns.len(), wells.len()], [3, 8, 16]);
        let sea: Vec<Point> = (0..lattice.shape.len())
            .filter(|&i| drainage.cover[i] == Cover::Sea)
            .map(|i| lattice.point_of(i))
            .collect();
        for dock in docks {
            assert!(
                drainage.is_shore(lattice.nearest(dock.at()))
                    && (dock.at() - world.anchors[0].clone().unwrap().at).length() <= 2500.0
            );
        }
        for town in towns {
            assert!(world.ground.relief().slope[lattice.nearest(town.at())] <= 12.0);
            assert!(sea.iter().any(|&wet| (wet - lattice.point_of(town.sample)).length() <= 400.0));
            assert!(sea.iter().all(|&wet| town.footprint.gap(wet - town.at()) > 0.0));
            assert!(docks.iter().all(|dock| (dock.at() - town.at()).length() > 600.0));
            assert!(
                towns
                    .iter()
                    .all(|other| other == town || (other.at() - town.at()).length() >= 700.0)
            );
        }
        for well in wells {
            let town = towns[well.parent.unwrap()];
            assert!(town.footprint.gap(well.at() - town.at()) <= 300.0);
            assert!(towns.iter().all(|town| town.footprint.gap(lattice.point_of(well.sample) - town.at()) > 0.0));
        }
    }
}

#[test]
fn a_walk_does_not_cross_the_sea() {
    let text = "meta: {name: t}\nanchors: [{id: home, at: [3000, 6000]}]\nfeatures: [{id: a, instances: 60, where: {reach: {from: home}}}]
terrain: {resolution: 65, layers: [{id: west, kind: plateau, at: [3000, 6000]}, {id: east, kind: plateau, at: [9500, 6000]}]}";
    let world = Compiler::default().world(text);
    assert_eq!(world.instances("a").iter().filter(|one| one.at().x < 6000.0).count(), 60);
}

#[test]
fn a_pattern_with_no_room_names_the_rule_to_blame() {
    let text = format!(
        "{ISLAND}features:\n- {{id: a, where: {{slope: {{min: 89}}}}}}\n- {{id: b, instances: 9, spacing: 90000}}"
    );
    let found = Compiler::default().outcome(&request(&text, MemoryFiles::default())).0.diagnostics;
    let found: Vec<_> = found.iter().map(ToString::to_string).collect();
    assert!(found[0].starts_with("region.yml:8:19: `a` placed 0 of at least 1: no ground is left with slope ≥ 89; 16,641 samples → "), "{found:?}");
    assert!(
        found[1]
            .starts_with("region.yml:9:34: `b` placed 1 of at least 9: no more fit 90000 m apart"),
        "{found:?}"
    );
}

#[test]
fn overlapping_influence_does_not_depend_on_the_order_of_the_file() {
    let pattern = |id, value| {
        format!(
            "{{id: {id}, instances: 30, geometry: {{circle: {{radius: 300}}}}, spacing: 0, influence: {{wet: {value}, soil: [{id}]}}}}"
        )
    };
    let a = pattern("a", 0.1);
    let b = pattern("b", 1.0);
    let mut island = Island::default();
    let mut traits = |first, second| {
        let declared =
            "traits: {wet: {range: {min: 0, max: 1}, default: 0.5}, soil: {tags: [a, b]}}";
        let world = island.with(1, &format!("{declared}\nfeatures: [{first}, {second}]"));
        let grids = world.fields.traits().map(|(_, field)| (field.name.clone(), field.to_grid()));
        std::collections::BTreeMap::from_iter(grids)
    };
    let forward = traits(&a, &b);
    assert!(forward == traits(&b, &a));
    assert_eq!((forward["wet"].extent(), forward["soil"].extent()), ((0.1, 1.0), (0.0, 3.0)));
}
