//! `terrain.symmetry`, and the patterns that follow it.

use super::*;
use crate::base::geometry::Point;
use crate::spec::{Symmetry, Word};

fn symmetric(symmetry: Symmetry, others: &str) -> Arc<World> {
    let finish = "finish: [{id: crag, kind: plateau, at: [2900, 1300], radius: 200, height: 40}]";
    let keys = format!("terrain: {{symmetry: {}, {finish}, ", symmetry.name());
    Compiler::default().world(&rolling_text(129, others).replace("terrain: {", &keys))
}

/// Where a sample of 129 by 129 goes under one step of a symmetry.
type Step = fn(usize, usize) -> (usize, usize);

const EXACT: [(Symmetry, Step); 4] = [
    (Symmetry::MirrorX, |column, row| (128 - column, row)),
    (Symmetry::MirrorZ, |column, row| (column, 128 - row)),
    (Symmetry::Rotate2, |column, row| (128 - column, 128 - row)),
    (Symmetry::Rotate4, |column, row| (128 - row, column)),
];

#[test]
fn the_exact_symmetries_hold_bit_for_bit_in_the_heights() {
    for (symmetry, step) in EXACT {
        let world = symmetric(symmetry, "");
        let heights = &world.ground.relief().height;
        let (low, high) = heights.extent();
        assert!(high - low > 100.0);
        let biomes = &world.ground.biomes.index;
        let mut same_biomes = Vec::new();
        for sample in 0..129 * 129 {
            let (column, row) = step(sample % 129, sample / 129);
            let copy = 129 * row + column;
            assert_eq!(heights[sample].to_bits(), heights[copy].to_bits(), "{symmetry:?}");
            same_biomes.push(biomes[sample] == biomes[copy]);
        }
        assert!(share(same_biomes) > 0.99, "{symmetry:?}");
    }
}

#[test]
fn three_and_six_sectors_are_alike_between_the_samples() {
    for symmetry in [Symmetry::Rotate3, Symmetry::Rotate6] {
        let world = symmetric(symmetry, "");
        let map = world.ground.lattice();
        let height = |at: Point| map.bilinear(&world.ground.relief().height, at).unwrap();
        let places = (0..map.shape.len()).map(|sample| map.point_of(sample));
        let inside = places.filter(|&at| (at - map.centre()).length() < 1900.0);
        let gap = |at: Point| (height(at) - height(symmetry.copies(at, map).nth(1).unwrap())).abs();
        assert!(quantile(0.9, inside.map(gap)) < 2.0, "{symmetry:?}");
    }
}

#[test]
fn a_seam_is_no_more_creased_than_other_ground() {
    for (symmetry, _) in EXACT {
        let world = symmetric(symmetry, "");
        let heights = &world.ground.relief().height;
        let height = |across: isize, along: isize| match symmetry {
            Symmetry::MirrorZ => heights.at(along, across),
            _ => heights.at(across, along),
        };
        let crease = |across: isize| {
            let bend = |along| {
                height(across - 1, along) + height(across + 1, along) - 2.0 * height(across, along)
            };
            (0..129).map(|along| bend(along).abs()).sum::<f32>()
        };
        let elsewhere = quantile(0.9, (1..60).map(crease));
        assert!(crease(64) < 1.5 * elsewhere, "{symmetry:?}: {} and {elsewhere}", crease(64));
    }
}

#[test]
fn instances_and_their_children_are_copied_where_the_count_divides() {
    let world = symmetric(
        Symmetry::Rotate4,
        "features:
  - {id: start, instances: 4, spacing: 900}
  - {id: gold, instances: 2, per: {of: start, within: 300}}
  - {id: tree, density: 20, over_built: true, symmetric: true}
  - {id: odd, instances: 3}
  - {id: free, instances: 4, symmetric: false}",
    );
    let is_copied = |id: &str| {
        let all = world.instances(id);
        let turned = |at: Point| Point::new(4000.0 - at.z, at.x);
        all.iter()
            .all(|one| all.iter().any(|other| (other.at() - turned(one.at())).length() < 0.02))
    };
    assert_eq!(["start", "gold", "odd", "free"].map(|id| world.instances(id).len()), [4, 8, 3, 4]);
    assert!(world.instances("tree").len() > 100);
    assert_eq!(
        ["start", "gold", "tree", "odd", "free"].map(is_copied),
        [true, true, true, false, false]
    );
}

#[test]
fn the_copies_follow_a_pin_and_keep_their_children() {
    for index in [0, 2, 40] {
        let start =
            format!("{{id: start, instances: 4, pins: [{{index: {index}, at: [1200, 900]}}]}}");
        let world = symmetric(
            Symmetry::Rotate4,
            &format!("features: [{start}, {{id: gold, instances: 2, per: {{of: start}}}}]"),
        );
        let places =
            world.instances("start").iter().map(|one| (one.at().x as u32, one.at().z as u32));
        assert_eq!(
            BTreeSet::from_iter(places),
            [(1200, 900), (3100, 1200), (2800, 3100), (900, 2800)].into()
        );
        assert_eq!(["start", "gold"].map(|id| world.instances(id).len()), [4, 8]);
    }
}

#[test]
fn a_symmetry_that_cannot_be_had_is_refused() {
    for (terrain, others, cause) in [
        ("symmetry: rotate_4, size: [4000, 2000]", "", "is not square"),
        ("symmetry: rotate_3, wrap: true", "", "wraps"),
        (
            "symmetry: rotate_4",
            "features: [{id: a, instances: 6, symmetric: true}]",
            "does not divide",
        ),
    ] {
        let text = format!(
            "edition: 2\nmeta: {{name: t}}\nterrain: {{resolution: 33, {terrain}}}\n{others}"
        );
        let (world, said) = compiled(&text, MemoryFiles::default());
        assert!(world.is_none() && said.contains(cause), "{said}");
    }
}
