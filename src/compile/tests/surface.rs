//! The surface between the grid's samples: how it looks at one metre, its rivers and its materials.

use std::ops::Range;

use super::*;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::spec::{Landscape, Word};
use crate::terrain::{Surface, Tile, Window};

type Measure = fn(&Grid<f32>) -> f32;

const PLANET: &str = "size: [8000, 4000], resolution: 257, wrap: true, erosion: {}, layers: [{id: land, kind: continents, land: 0.8}, \
                      {id: hills, kind: noise, style: ridged, amplitude: 500}]";

fn surface(ground: &Ground) -> &Surface {
    ground.surface.as_ref().unwrap()
}

fn tile(ground: &Ground, spacing: f64, columns: Range<usize>, rows: Range<usize>) -> Tile {
    surface(ground).tile(
        &Window { origin: Point::default(), spacing, columns, rows },
        ground.materials.as_deref(),
    )
}

fn degrees(heights: &Grid<f32>, spacing: f32) -> Grid<f32> {
    heights.map_around(|around| {
        let (east, south) = around.gradient();
        (east.hypot(south) / spacing).atan().to_degrees()
    })
}

/// The slope that is gained between a scale and twice it.
fn bumps(heights: &Grid<f32>, metres: f32) -> f32 {
    let [fine, coarse] = [metres / 2.0, metres].map(|reach| heights.blurred(reach));
    let band = Grid::from_index(heights.shape(), |index| fine[index] - coarse[index]);
    quantile(0.5, degrees(&band, 1.0).values().iter().copied())
}

/// The sharpest bends against the usual one.
fn crispness(heights: &Grid<f32>) -> f32 {
    let bends = heights.blurred(2.0).map_around(|around| {
        let [west, _, north, _, east, _, south, _] = around.values;
        (west + north + east + south - 4.0 * around.value).abs()
    });
    let inner = || (8..248).flat_map(|row| bends.row(row)[8..248].iter().copied());
    quantile(0.99, inner()) / quantile(0.5, inner())
}

/// How much more the ground bends along some rows or columns than along those beside them.
fn grid_imprint(heights: &Grid<f32>) -> f32 {
    let along = |read: &dyn Fn(isize, isize) -> f32| {
        let bend = |line| {
            (0..256)
                .map(|step| {
                    (read(line - 1, step) + read(line + 1, step) - 2.0 * read(line, step)).abs()
                })
                .sum()
        };
        let bends: Vec<f32> = (1..255).map(bend).collect();
        let ratios =
            Vec::from_iter(bends.windows(17).map(|near| 17.0 * near[8] / near.iter().sum::<f32>()));
        let mean = ratios.iter().sum::<f32>() / ratios.len() as f32;
        (ratios.iter().map(|ratio| (ratio - mean).powi(2)).sum::<f32>() / ratios.len() as f32)
            .sqrt()
    };
    along(&|column, row| heights.at(column, row)).max(along(&|row, column| heights.at(column, row)))
}

#[test]
fn at_one_metre_the_ground_measures_as_surveys_do() {
    for (landscape, amplitude) in [("rolling", 130), ("mountain", 350)] {
        for genome in 1..=6 {
            let ground =
                second(&format!("genome: '{genome}', {}", hills(landscape, amplitude)), "");
            let corners = (0..36)
                .map(|number| Point::new(f64::from(number % 6), f64::from(number / 6)) * 700.0);
            let windows = corners.map(|origin| Window {
                origin,
                spacing: 1.0,
                columns: 0..256,
                rows: 0..256,
            });
            let mut parts =
                Vec::from_iter(windows.map(|window| surface(&ground).tile(&window, None).height));
            parts.retain(|part| {
                part.extent().0 > 0.0
                    && quantile(0.5, degrees(part, 1.0).values().iter().copied()) > 3.0
            });
            let measures: [(&str, Measure, Range<f32>); 4] = [
                ("bumps at 2 m", |part| bumps(part, 2.0), 0.3..2.0),
                ("bumps at 8 m", |part| bumps(part, 8.0), 0.4..2.5),
                ("crispness", crispness, 5.0..f32::INFINITY),
                ("grid imprint", grid_imprint, 0.0..0.2),
            ];
            for (name, measure, wanted) in measures {
                let found = quantile(0.5, parts.iter().map(measure));
                assert!(wanted.contains(&found), "{landscape}, genome {genome}: {name} is {found}");
            }
        }
    }
}

#[test]
fn a_sample_is_the_same_in_any_tile_at_any_spacing_and_alone() {
    for terrain in [hills("mountain", 350), PLANET.to_owned()] {
        let ground = second(&terrain, "");
        // Where there are rivers, whose beds are found by a search around each batch of points.
        let river = ground.drainage().rivers.iter().max_by_key(|river| river.course.len()).unwrap();
        let at = ground.lattice().confine(river.course[river.course.len() / 2].at);
        let [west, north] =
            [at.x, at.z].map(|metres| (metres as usize).saturating_sub(150) / 6 * 6);
        let whole = tile(&ground, 1.0, west..west + 300, north..north + 300);
        let part = tile(&ground, 1.0, west + 123..west + 190, north + 131..north + 172);
        let sparse = tile(&ground, 6.0, west / 6..west / 6 + 50, north / 6..north / 6 + 50);
        for (other, first, step) in [(part, [123, 131], 1), (sparse, [0, 0], 6)] {
            for index in 0..other.height.shape().len() {
                let (column, row) = other.height.shape().column_row(index);
                let (column, row) = (first[0] + step * column, first[1] + step * row);
                let same = whole.height.shape().index(column, row);
                assert_eq!(other.height[index].to_bits(), whole.height[same].to_bits());
                assert!(other.weights.iter().zip(&whole.weights).all(|(a, b)| a[index] == b[same]));
                let alone = surface(&ground)
                    .height_at(Point::new((west + column) as f64, (north + row) as f64));
                assert_eq!(alone.to_bits(), whole.height[same].to_bits());
            }
        }
    }
}

#[test]
fn a_planet_s_surface_has_no_seam() {
    let ground = second(PLANET, "");
    let mut steps = [0.0; 2];
    for z in (0..4000).step_by(3).map(f64::from) {
        for (step, x) in steps.iter_mut().zip([8000.0, 7000.0]) {
            let [west, east] =
                [x - 0.02, x + 0.02].map(|x| surface(&ground).height_at(Point::new(x, z)));
            *step = (east - west).abs().max(*step);
        }
    }
    let [across_the_seam, elsewhere] = steps;
    assert!(across_the_seam < 1.5 * elsewhere, "{steps:?}");
}

#[test]
fn the_surface_stays_within_a_fifth_of_a_cell_of_the_grid() {
    for landscape in Landscape::NAMES {
        let ground = second(&format!("detail: 2, {}", hills(landscape, 350)), "");
        let map = ground.lattice();
        let window =
            Window { origin: Point::default(), spacing: map.cell, columns: 0..513, rows: 0..513 };
        let heights = surface(&ground).tile(&window, None).height;
        let gap =
            |sample: usize| f64::from((heights[sample] - ground.relief().height[sample]).abs());
        // River beds are among these, and there are few enough of them.
        let close = share(land(&ground).map(|sample| gap(sample) <= 0.2 * map.cell));
        assert!(close > 0.99, "{landscape}: {close}");
    }
}

#[test]
fn with_no_detail_a_heightmap_is_only_interpolated() {
    let wave = |x: f64, z: f64| 100.0 + 40.0 * (x / 170.0).sin() * (z / 230.0).cos();
    let samples = (0..65 * 65)
        .map(|index| wave(f64::from(index % 65 * 30), f64::from(index / 65 * 30)) as f32);
    let files =
        MemoryFiles::default().with("a.r32", Vec::from_iter(samples.flat_map(f32::to_le_bytes)));
    let worst_error = |detail: u32| {
        let text = format!(
            "edition: 2\nmeta: {{name: t}}\nterrain: {{size: 1920, detail: {detail}, layers: [{{id: a, kind: heightmap, path: a.r32}}]}}"
        );
        let heights =
            tile(&compiled(&text, files.clone()).0.unwrap().ground, 7.0, 10..260, 10..260).height;
        let errors = (0..heights.shape().len()).map(|index| {
            let (column, row) = heights.shape().column_row(index);
            (f64::from(heights[index]) - wave(7.0 * (column + 10) as f64, 7.0 * (row + 10) as f64))
                .abs()
        });
        errors.fold(0.0, f64::max)
    };
    // Straight lines between the samples would be out by 0.24 m.
    assert!(worst_error(0) < 0.02, "{}", worst_error(0));
    assert!(worst_error(1) > 0.5);
}

#[test]
fn every_river_runs_downhill_in_a_bed_of_its_stated_depth() {
    let uneroded =
        "size: 4000, layers: [{id: land, kind: island}, {id: hills, kind: noise, amplitude: 90}]";
    let terrains = Landscape::NAMES.iter().map(|landscape| hills(landscape, 250));
    for terrain in
        terrains.chain([PLANET.to_owned(), uneroded.to_owned(), format!("detail: 0, {uneroded}")])
    {
        let ground = second(&terrain, "");
        let mut errors = Vec::new();
        for course in ground.drainage().rivers.iter().map(|river| &river.course) {
            assert!(course.is_sorted_by(|a, b| a.level >= b.level), "{terrain}");
            for station in course {
                let found = station.level - surface(&ground).height_at(station.at);
                assert!(
                    station.depth > 0.399 && found > station.depth - 0.03,
                    "{found} m at {station:?} in {terrain}"
                );
                errors.push(found - station.depth);
            }
        }
        let deeper = quantile(0.97, errors);
        assert!(deeper < 0.1, "{deeper} m in {terrain}");
    }
}

#[test]
fn rivers_meander_on_their_floors_and_still_meet() {
    let length = |meander: f32| {
        let ground =
            second(&hills("rolling", 100), &format!("water: {{rivers: {{meander: {meander}}}}}"));
        let rivers = &ground.drainage().rivers;
        for (number, river) in
            rivers.iter().enumerate().filter(|(_, river)| serde_json::json!(river.end) == "river")
        {
            let mouth = river.course.last().unwrap();
            let others = rivers.iter().enumerate().filter(|(other, _)| *other != number);
            let mut stations = others.flat_map(|(_, other)| &other.course);
            assert!(stations.any(|other| (other.at - mouth.at).length() < 4.0
                && (other.level - mouth.level).abs() < 0.3));
        }
        let stretches = rivers.iter().flat_map(|river| river.course.windows(2));
        stretches.map(|pair| (pair[1].at - pair[0].at).length()).sum::<f64>()
    };
    let [straight, winding] = [0.0, 1.0].map(length);
    assert!(winding > 1.08 * straight, "{straight} and {winding}");
}

fn weights_of<'a>(id: &str, tile: &'a Tile, ground: &Ground) -> &'a Grid<u8> {
    let in_use = &ground.materials.as_ref().unwrap().in_use;
    &tile.weights[in_use.iter().position(|material| material.id == id).unwrap()]
}

#[test]
fn steep_ground_is_rock_and_borders_are_soft() {
    let ground = second(&hills("mountain", 400), "biomes: {preset: climate}");
    let tile = tile(&ground, 1.0, 1200..2200, 800..1800);
    let all = 0..tile.height.shape().len();
    assert!(
        all.clone().all(|index| tile
            .weights
            .iter()
            .map(|weights| u32::from(weights[index]))
            .sum::<u32>()
            == 255)
    );
    let slope = degrees(&tile.height, 1.0);
    let rock = weights_of("rock", &tile, &ground);
    assert!(
        share(all.clone().filter(|&index| slope[index] > 40.0).map(|index| rock[index] > 127))
            > 0.9
    );
    assert!(
        share(all.clone().filter(|&index| slope[index] < 15.0).map(|index| rock[index] > 127))
            < 0.02
    );

    let forest = weights_of("temperate_forest", &tile, &ground);
    let is_mixed = |index: usize| (30..225).contains(&forest[index]);
    assert!(share(all.filter(|&index| forest[index] > 0).map(is_mixed)) > 0.1);
}

#[test]
fn a_region_s_own_material_lies_where_its_rule_says_and_moves_no_feature() {
    let terrain = format!(
        "edition: 2\nmeta: {{name: t}}\nterrain: {{resolution: 129, {}}}\nfeatures: [{{id: a}}]\n",
        hills("rolling", 200)
    );
    let materials = "materials: {types: [{id: chalk, color: '#ffffff'}], rules: [{id: chalk, when: {height: {min: 150}}, feather: 0.1}]}";
    let mut compiler = Compiler::default();
    compiler.world(&terrain);
    let (outcome, stages) =
        compiler.outcome(&request(&format!("{terrain}{materials}"), MemoryFiles::default()));
    assert_eq!(stages, ["parse"]);

    let ground = &outcome.world.unwrap().ground;
    let tile = tile(ground, 20.0, 0..200, 0..200);
    let chalk = weights_of("chalk", &tile, ground);
    let (high, low): (Vec<_>, Vec<_>) = (0..40_000).partition(|&index| tile.height[index] > 150.0);
    assert!(share(high.iter().map(|&index| chalk[index] == 255)) > 0.7);
    assert!(low.iter().all(|&index| chalk[index] == 0 || tile.height[index] > 144.0));
    let (column, row) =
        tile.height.shape().column_row(*high.iter().find(|&&index| chalk[index] == 255).unwrap());
    let at = Point::new(column as f64, row as f64) * 20.0;
    let (material, rule) = ground.materials.as_ref().unwrap().at(surface(ground), at);
    assert_eq!((&*material.id, &*rule.unwrap().id), ("chalk", "chalk"));
}

#[test]
fn features_stand_on_the_surface() {
    let text = format!(
        "edition: 2\nmeta: {{name: t}}\nterrain: {{{}}}\nfeatures: [{{id: a, instances: 50}}]",
        hills("mountain", 300)
    );
    let world = Compiler::default().world(&text);
    assert_eq!(world.instances("a").len(), 50);
    for instance in world.instances("a") {
        assert_eq!(instance.height, surface(&world.ground).height_at(instance.at()));
    }
}

#[test]
fn heights_found_together_are_those_found_one_at_a_time() {
    let ground = second(PLANET, "");
    let chance = |number: u64| Genome::from_name("points").at(number);
    let point = |number| {
        Point::new(
            chance(number).at(0).between(-100.0, 8100.0),
            chance(number).at(1).between(0.0, 4000.0),
        )
    };
    let points = Vec::from_iter((0..3001).map(point));
    let alone = Vec::from_iter(points.iter().map(|&at| ground.standing_height(at)));
    assert!(ground.standing_heights(&points) == alone);
}

#[test]
fn the_material_at_a_point_is_the_heaviest_of_a_tile_s() {
    let ground = second(&format!("resolution: 129, {}", hills("rolling", 200)), "");
    let materials = ground.materials.as_deref().unwrap();
    let window = Window { origin: Point::default(), spacing: 31.0, columns: 0..128, rows: 0..128 };
    let tile = surface(&ground).tile(&window, Some(materials));
    for sample in 0..window.shape().len() {
        let (column, row) = window.shape().column_row(sample);
        let (found, _) = materials.at(surface(&ground), window.point(column, row));
        let own = materials.in_use.iter().position(|one| one.id == found.id).unwrap();
        let heaviest = tile.weights.iter().map(|plane| plane[sample]).max().unwrap();
        // Rounding may put a weight out by one.
        assert!(heaviest - tile.weights[own][sample] <= 2, "{column}, {row}");
    }
}

#[test]
fn a_level_layer_leaves_the_detail_where_its_mask_keeps_it_off() {
    let terrain = format!("resolution: 129, {}", hills("rolling", 200));
    let level = "{id: a, kind: level, area: [[1000, 1000], [2000, 1000], [1000, 2000]], mask: {height: {min: 5000}}}";
    let masked = second(&format!("{terrain}, finish: [{level}]"), "");
    let plain = second(&terrain, "");
    assert!(
        tile(&masked, 4.0, 300..330, 300..330).height
            == tile(&plain, 4.0, 300..330, 300..330).height
    );
}
