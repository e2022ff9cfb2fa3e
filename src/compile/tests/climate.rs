//! Edition 2's weather, and the biomes that follow it.

use super::*;
use crate::base::components::components;

fn mean(ground: &Ground, name: &str, samples: impl Iterator<Item = usize>) -> f32 {
    let values = Vec::from_iter(samples.map(|sample| ground.fields.signal(name).at(sample)));
    values.iter().sum::<f32>() / values.len() as f32
}

/// A plain with a ridge from north to south through its middle.
fn ridge(climate: &str) -> Ground {
    let ridge =
        "{id: ridge, kind: ridge, path: [[6000, -2000], [6000, 14000]], width: 3500, height: 900}";
    second(
        &format!("resolution: 257, layers: [{{id: up, kind: remap, curve: [[0, 50]]}}, {ridge}]"),
        &format!("climate: {{{climate}}}"),
    )
}

/// The samples between two distances east.
fn strip(ground: &Ground, metres: std::ops::Range<f64>) -> impl Iterator<Item = usize> {
    land(ground).filter(move |&sample| metres.contains(&ground.lattice().point_of(sample).x))
}

#[test]
fn it_is_drier_behind_a_ridge_than_before_it() {
    let sides = |climate: &str| {
        let ground = ridge(climate);
        [2500.0..5500.0, 6500.0..9500.0].map(|side| mean(&ground, "rain", strip(&ground, side)))
    };
    let [before, behind] = sides("wind: 270");
    assert!(behind < 0.5 * before, "{before} and {behind}");
    let [behind, before] = sides("wind: 90");
    assert!(behind < 0.5 * before, "{before} and {behind}");
    let [west, east] = sides("wind: 0");
    assert!((0.8..1.25).contains(&(west / east)), "{west} and {east}");
    assert!(sides("rainfall: 0.1")[0] < 0.3 * sides("rainfall: 0.6")[0]);
}

#[test]
fn warmth_falls_with_height_and_latitude() {
    let ground = ridge("latitude: 45");
    let warmth = ground.fields.signal("warmth");
    let at_sea_level = |sample: usize| warmth.at(sample) + 0.0065 * ground.relief().height[sample];
    assert!(land(&ground).all(|sample| (at_sea_level(sample) - at_sea_level(0)).abs() < 1e-3));
    let [tropic, temperate, polar] = [5, 45, 80]
        .map(|latitude| ridge(&format!("latitude: {latitude}")).fields.signal("warmth").at(0));
    assert!(tropic > 24.0 && (8.0..16.0).contains(&temperate) && polar < -10.0);
}

#[test]
fn the_sun_favours_slopes_that_face_the_equator_and_crests_curve_outward() {
    let layers = "[{id: peak, kind: peak, radius: 3000, height: 1500, ruggedness: 0}]";
    for (latitude, sunny_row, shady_row) in [(50, 74, 54), (-50, 54, 74)] {
        let ground = second(
            &format!("resolution: 129, layers: {layers}"),
            &format!("climate: {{latitude: {latitude}}}"),
        );
        let at = |name: &str, row: usize| {
            ground.fields.signal(name).at(ground.lattice().shape.index(64, row))
        };
        assert!(at("sun", sunny_row) > 0.9 && at("sun", shady_row) < 0.3);
        assert!(at("curvature", 64) > 0.5 && at("curvature", 90) < 0.0);
    }
}

#[test]
fn the_climate_preset_has_no_speckle() {
    let specks = |keys: &str| {
        let ground = second(
            &hills("mountain", 500),
            &format!("climate: {{latitude: 52}}\nbiomes: {{preset: climate, {keys}}}"),
        );
        let biomes = &ground.biomes;
        let mut count = 0;
        for biome in biomes.present().into_iter().filter(|&biome| biome > 1) {
            count += components(biomes.index.shape(), |sample| biomes.index[sample] == biome)
                .filter(|patch| patch.len() < 10)
                .count();
        }
        count
    };
    // What is left are islets.
    assert!(
        specks("") < 10 && specks("min_patch: 0") > 100,
        "{} and {}",
        specks(""),
        specks("min_patch: 0")
    );
}

#[test]
fn a_level_planet_has_no_straight_bands() {
    let terrain =
        "size: [32000, 16000], wrap: true, layers: [{id: up, kind: remap, curve: [[0, 50]]}]";
    let ground = second(terrain, "biomes: {preset: climate}");
    let biomes = &ground.biomes.index;
    assert!(ground.biomes.ranked().len() >= 6);
    for row in 1..biomes.shape().rows {
        let changes =
            share(biomes.row(row).iter().zip(biomes.row(row - 1)).map(|(own, above)| own != above));
        assert!(changes < 0.4, "{changes} of row {row}");
    }
}

#[test]
fn a_plane_has_the_same_sun_at_its_edges_as_within() {
    let text = "edition: 2\nmeta: {name: t}\nclimate: {latitude: 40}\nfields: [{id: ramp, expr: x / 1000}]
terrain: {size: 1000, resolution: 33, layers: [{id: a, kind: remap, curve: [[0, 600]], mask: {field: ramp}}]}";
    let world = Compiler::default().world(text);
    let row = world.fields.signal("sun").row(16);
    assert!(
        row[16] < 0.7 && [0, 32].iter().all(|&edge| (row[edge] - row[16]).abs() < 1e-3),
        "{row:?}"
    );
}
