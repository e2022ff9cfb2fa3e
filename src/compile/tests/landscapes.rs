//! Edition 2's erosion and its sea: what was drawn stays, and each landscape is itself.

use super::*;
use crate::base::components::components;
use crate::base::geometry::Point;
use crate::grade::Verdict;
use crate::spec::{Landscape, Water, Word};
use crate::terrain::Cover;

const LOW_COAST: &str = "{id: land, kind: coast, facing: 180, land: 0.85, height: 40}";

fn within(ground: &Ground, centre: Point, radius: f64) -> Vec<usize> {
    let map = ground.lattice();
    map.square(centre, radius)
        .filter(|&sample| map.distance(centre, map.point_of(sample)) < radius)
        .collect()
}

#[test]
fn a_plateau_keeps_its_level_top_its_cliffs_and_a_dry_foot() {
    let table = |keys: &str| {
        let plateau = format!(
            "{{id: table, kind: plateau, at: [2100, 1900], radius: 280, height: 140, edge: 0.1, blend: max, {keys}}}"
        );
        second(
            &format!("size: 4000, layers: [{LOW_COAST}, {plateau}], erosion: {{strength: 0.5}}"),
            "",
        )
    };
    let middle = Point::new(2100.0, 1900.0);
    let ground = table("");
    let relief = ground.relief();
    let top = within(&ground, middle, 150.0);
    assert!(quantile(0.5, top.iter().map(|&sample| relief.slope[sample])) < 5.0);
    assert!(top.iter().all(|&sample| (relief.height[sample] - 140.0).abs() < 14.0));
    let around = within(&ground, middle, 420.0);
    assert!(share(around.iter().map(|&sample| relief.slope[sample] > 55.0)) > 0.05);
    assert!(around.iter().all(|&sample| !ground.drainage().cover[sample].is_standing()));

    let worn = |keep: f32| {
        let ground = table(&format!("keep: {keep}"));
        quantile(0.5, top.iter().map(|&sample| 140.0 - ground.relief().height[sample]))
    };
    let [half, none] = [0.5, 0.0].map(worn);
    assert!(none > 3.0 && (0.3 * none..0.7 * none).contains(&half), "{half} and {none}");
}

#[test]
fn erosion_leaves_alone_what_its_mask_leaves_out() {
    let terrain = hills("mountain", 300);
    let drawn = second(&terrain.replace("landscape: mountain", "strength: 0"), "");
    let masked = second(
        &terrain.replace("landscape: mountain", "mask: {height: {max: 150}, feather: 0.1}"),
        "",
    );
    let change =
        |sample: usize| (masked.relief().height[sample] - drawn.relief().height[sample]).abs();
    let (high, low): (Vec<_>, Vec<_>) =
        land(&drawn).partition(|&sample| drawn.relief().height[sample] > 166.0);
    assert!(high.len() > 1000 && high.iter().all(|&sample| change(sample) == 0.0));
    assert!(quantile(0.5, low.into_iter().map(change)) > 3.0);
}

#[test]
fn erosion_that_is_masked_out_everywhere_leaves_every_shore_as_it_was() {
    let terrain =
        "resolution: 257, layers: [{id: a, kind: island}, {id: b, kind: noise, amplitude: 200}]";
    let drawn = second(terrain, "");
    let masked = second(&format!("{terrain}, erosion: {{mask: {{height: {{min: 9000}}}}}}"), "");
    assert!(drawn.relief().height == masked.relief().height);
}

#[test]
fn the_crater_of_a_plain_volcano_keeps_its_lake() {
    let layers = "[{id: a, kind: island}, {id: v, kind: volcano, height: 450}]";
    for landscape in Landscape::NAMES {
        let erosion = format!("{{landscape: {landscape}}}");
        let ground = second(
            &format!("size: 6000, resolution: 257, layers: {layers}, erosion: {erosion}"),
            "",
        );
        let middle = ground.lattice().nearest(Point::new(3000.0, 3000.0));
        assert_eq!(ground.drainage().cover[middle], Cover::Lake, "{landscape}");
    }
}

#[test]
fn a_ridge_along_the_edge_has_no_needles() {
    for landscape in Landscape::NAMES {
        let ridge =
            "{id: border, kind: ridge, path: [[3950, 100], [3950, 3700]], width: 800, height: 450}";
        let ground = second(
            &format!(
                "size: 4000, layers: [{LOW_COAST}, {ridge}], erosion: {{landscape: {landscape}}}"
            ),
            "",
        );
        let height = &ground.relief().height;
        for row in 1..512 {
            let beside = [(512, row - 1), (512, row + 1), (511, row)]
                .map(|(column, row)| height.at(column, row));
            let spike = height.at(512, row) - beside.into_iter().fold(f32::MIN, f32::max);
            assert!(spike < 4.0, "{landscape}: {spike} m in row {row}");
        }
    }
}

#[test]
fn the_sea_is_what_is_open_to_the_edge_or_very_large() {
    let cover = |sea: &str, radius: u32| {
        let layers = format!(
            "[{{id: up, kind: remap, curve: [[0, 100]]}}, {{id: pit, kind: basin, radius: {radius}, height: 180}}]"
        );
        let ground = second(&format!("size: 4000, resolution: 129, {sea} layers: {layers}"), "");
        let middle = ground.lattice().nearest(ground.lattice().centre());
        (ground.drainage().cover[middle], ground.drainage().water_level[middle])
    };
    assert_eq!(cover("", 600), (Cover::Lake, 100.0));
    assert_eq!(cover("", 1500), (Cover::Sea, 0.0));
    assert_eq!(cover("sea: all,", 600), (Cover::Sea, 0.0));
    assert_eq!(cover("sea: none,", 1500), (Cover::Lake, 100.0));

    let dry = second(&format!("resolution: 129, sea: none, {}", hills("mountain", 200)), "");
    assert!(dry.relief().extent.0 < -20.0 && !dry.drainage().cover.values().contains(&Cover::Sea));
}

#[test]
fn erosion_leaves_no_pits_under_the_sea_inland() {
    for (landscape, genome) in
        Landscape::NAMES.iter().flat_map(|landscape| [(landscape, 1), (landscape, 2)])
    {
        let terrain =
            hills(landscape, 250).replace("erosion: {", "erosion: {inlets: 1, strength: 1, ");
        let ground =
            second(&format!("genome: '{genome}', resolution: 257, sea: all, {terrain}"), "");
        let shape = ground.lattice().shape;
        for body in components(shape, |sample| ground.drainage().cover[sample] == Cover::Sea) {
            let mut places = body.iter().map(|&sample| shape.column_row(sample));
            assert!(
                places.any(|(column, row)| shape.is_edge(column, row)),
                "{landscape}, genome {genome}"
            );
        }
    }
}

#[test]
fn each_landscape_has_its_own_slopes() {
    let [rolling, mountain, glacial, mesa, badlands] =
        ["rolling", "mountain", "glacial", "mesa", "badlands"]
            .map(|landscape| second(&hills(landscape, 220), ""));
    let slopes = |ground: &Ground, holds: fn(f32) -> bool| {
        share(land(ground).map(|sample| holds(ground.relief().slope[sample])))
    };
    let level_tops = |ground: &Ground| {
        let tops = land(ground).filter(|&sample| ground.relief().elev_pct[sample] > 0.6);
        share(tops.map(|sample| ground.relief().slope[sample] < 10.0))
    };
    let median = |ground: &Ground, name: &str| {
        quantile(0.5, land(ground).map(|sample| ground.fields.signal(name).at(sample).abs()))
    };
    assert!(slopes(&rolling, |slope| slope < 15.0) > 1.5 * slopes(&mountain, |slope| slope < 15.0));
    assert!(slopes(&rolling, |slope| slope > 35.0) < 0.01);
    assert!(level_tops(&mesa) > 0.4 && level_tops(&mountain) < 0.2);
    assert!(slopes(&mesa, |slope| slope > 50.0) > 5.0 * slopes(&mountain, |slope| slope > 50.0));
    assert!(median(&badlands, "curvature") > 1.3 * median(&mountain, "curvature"));

    // Ice leaves its main valleys wide: the ground a hillside away from a river has hardly risen.
    let valley_sides = |ground: &Ground| {
        let to_river = ground.drainage().cells_to(Water::River);
        let beside = land(ground)
            .filter(|&sample| to_river[sample] < 6.0 && ground.relief().elev_pct[sample] > 0.3);
        quantile(0.5, beside.map(|sample| ground.relief().slope[sample]))
    };
    assert!(valley_sides(&glacial) < 0.8 * valley_sides(&mountain));
}

#[test]
fn rivers_lay_down_level_floors_as_wide_as_floodplains_says() {
    let floors = |floodplains: f32| {
        let ground = second(&hills(&format!("rolling, floodplains: {floodplains}"), 120), "");
        let sediment = ground.fields.signal("sediment");
        let floors = Vec::from_iter(land(&ground).filter(|&sample| sediment.at(sample) > 1.0));
        (floors.len(), quantile(0.5, floors.iter().map(|&sample| ground.relief().slope[sample])))
    };
    let (narrow, _) = floors(0.2);
    let (wide, slope) = floors(1.0);
    assert!(wide > 2 * narrow && slope < 2.0, "{narrow}, {wide} and {slope}°");
}

#[test]
fn a_steep_coast_gets_cliffs_and_a_gentle_one_beaches() {
    // The slopes of the land within 40 m of the sea.
    let shore = |height: u32, strength: f32| {
        let island = format!("{{id: land, kind: island, height: {height}, depth: {height}}}");
        let ground = second(
            &format!(
                "size: 4000, layers: [{island}], erosion: {{landscape: rolling, strength: {strength}}}"
            ),
            "",
        );
        let to_sea = ground.drainage().cells_to(Water::Sea);
        Vec::from_iter(
            land(&ground)
                .filter(|&sample| to_sea[sample] < 5.0)
                .map(|sample| ground.relief().slope[sample]),
        )
    };
    let cliffs = |slopes: Vec<f32>| share(slopes.into_iter().map(|slope| slope > 35.0));
    assert!(cliffs(shore(500, 0.6)) > 0.05 + cliffs(shore(500, 0.0)));
    assert!(cliffs(shore(40, 0.6)) < 0.001);
    assert!(quantile(0.5, shore(40, 0.6)) < 0.8 * quantile(0.5, shore(40, 0.0)));
}

#[test]
fn a_finer_grid_has_the_same_heights_and_the_same_main_rivers() {
    for (landscape, size) in Landscape::NAMES.iter().zip([4000, 12_000, 9000, 12_000, 4000]) {
        let terrain = hills(landscape, 300).replace("size: 4000", &format!("size: {size}"));
        let [usual, fine] =
            [513, 1025].map(|samples| second(&format!("resolution: {samples}, {terrain}"), ""));
        let map = usual.lattice();
        let there = |sample| fine.lattice().nearest(map.point_of(sample));
        let gaps = land(&usual).map(|sample| {
            (usual.relief().height[sample] - fine.relief().height[there(sample)]).abs()
        });
        let mean = gaps.clone().sum::<f32>() / gaps.count() as f32;
        assert!(mean < 0.02 * usual.relief().extent.1, "{landscape}: {mean} m");

        let is_main = |ground: &Ground, sample| {
            ground.drainage().drained[sample] as usize > ground.lattice().shape.len() / 60
        };
        let to_river = fine.drainage().cells_to(Water::River);
        let main = land(&usual).filter(|&sample| is_main(&usual, sample));
        let in_place = share(main.map(|sample| to_river[there(sample)] < 10.0));
        assert!(in_place > 0.9, "{landscape}: {in_place}");
    }
}

#[test]
fn edition_2_s_keys_are_errors_that_point_to_upgrade_in_edition_1() {
    for keys in [
        "terrain: {sea: none}",
        "terrain: {erosion: {landscape: mesa}}",
        "terrain: {layers: [{id: a, kind: peak, keep: 1}]}",
        "terrain: {}\nbiomes: {preset: climate}",
        "terrain: {}\nmaterials: {types: [{id: a}]}",
        "terrain: {}\nfeatures: [{id: a, where: {rain: {min: 0.5}}}]",
    ] {
        let text = format!("meta: {{name: t}}\n{keys}");
        let (world, said) = compiled(&text, MemoryFiles::default());
        assert!(
            world.is_none() && said.contains("needs edition 2") && said.contains("upgrade"),
            "{said}"
        );
        Compiler::default().world(&format!("edition: 2\n{text}"));
    }
}

#[test]
fn the_grade_calls_no_landscape_crummy_and_still_catches_a_pancake() {
    let verdict = |terrain: &str| {
        let text =
            format!("edition: 2\nmeta: {{name: t}}\nterrain: {{resolution: 257, {terrain}}}");
        Compiler::default().world(&text).grade().verdict
    };
    for (landscape, height) in [("rolling", 90), ("rolling", 200), ("mesa", 150), ("mesa", 300)] {
        assert_ne!(verdict(&hills(landscape, height)), Verdict::Crummy, "{landscape}, {height} m");
    }
    let pancake = "size: 4000, sea: none, layers: [{id: a, kind: noise, amplitude: 2}], erosion: {landscape: rolling}";
    assert_eq!(verdict(pancake), Verdict::Crummy);
}

#[test]
fn flat_high_ground_and_an_infinite_mask_erode_to_numbers() {
    for (terrain, others) in [
        ("layers: [{id: a, kind: remap, curve: [[0, 3000]]}]", ""),
        ("sea_level: 300, layers: [{id: a, kind: remap, curve: [[0, 300]]}]", ""),
        (
            "layers: [{id: a, kind: island}, {id: b, kind: noise, mask: {field: f}}]",
            "fields: [{id: f, expr: 100 / x}]",
        ),
    ] {
        let ground = second(&format!("resolution: 129, erosion: {{}}, {terrain}"), others);
        assert!(
            ground.relief().height.values().iter().all(|height| height.is_finite()),
            "{terrain}"
        );
    }
}
