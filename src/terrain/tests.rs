//! Laws that any ground must obey.

use super::biomes::{Classifier, build_cost};
use super::plan::Budget;
use super::*;
use crate::base::cancel::Cancel;
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, step_length};
use crate::raster::{self, Options};
use crate::spec::Region;
use crate::spec::tests::region;

fn with_terrain(keys: &str) -> Region {
    region(&format!("meta: {{name: t}}\nterrain: {{{keys}}}"))
}

fn shaped(region: &Region, rasters: Rasters) -> Relief {
    let plan =
        Plan::new(region.edition, &region.terrain, region.terrain_genome(), &rasters).unwrap();
    Relief::shape(&plan, &Cancel::default(), None).unwrap()
}

/// The relief that the keys of a `terrain` mapping give.
pub(crate) fn relief(keys: &str) -> Relief {
    shaped(&with_terrain(keys), Rasters::default())
}

fn imported(path: &str, bytes: &[u8], keys: &str) -> Relief {
    let mut rasters = Rasters::default();
    rasters.heightmaps.insert(
        "a".into(),
        Keyed::new(Default::default(), raster::decode(path, bytes, &Options::default()).unwrap()),
    );
    shaped(
        &with_terrain(&format!("layers: [{{id: a, kind: heightmap, path: a.x, {keys}}}]")),
        rasters,
    )
}

fn usual_waters() -> WaterRules {
    WaterRules::of(&with_terrain(""))
}

/// The water level by its definition: lowered from infinity until nothing changes.
fn slow_water_level(relief: &Relief) -> Grid<f32> {
    let shape = relief.lattice.shape;
    let floor = relief.height.map(|height| height.max(relief.sea_level));
    let is_outlet = |x, z| shape.is_edge(x, z) || relief.height.row(z)[x] <= relief.sea_level;
    let mut level =
        Grid::from_fn(shape, |x, z| if is_outlet(x, z) { floor.row(z)[x] } else { f32::INFINITY });
    loop {
        let before = level.clone();
        for index in (0..shape.len()).chain((0..shape.len()).rev()) {
            let lowest = shape
                .around_index(index)
                .map(|near| level[near])
                .into_iter()
                .fold(level[index], f32::min);
            level[index] = lowest.max(floor[index]);
        }
        if level == before {
            return level;
        }
    }
}

fn assert_drains(relief: &Relief) {
    let shape = relief.lattice.shape;
    let drainage = Drainage::new(relief, usual_waters());
    let level = &drainage.water_level;
    assert!(*level == slow_water_level(relief));
    let mut through_outlets = 0;
    for index in 0..shape.len() {
        let (column, row) = shape.column_row(index);
        let next = drainage.receiver(index);
        assert_eq!(
            next == index,
            shape.is_edge(column, row) || drainage.cover[index] == Cover::Sea
        );
        if next == index {
            through_outlets += drainage.drained[index] as usize;
            continue;
        }
        let falls: Vec<f32> = (0..8)
            .map(|way| (level[index] - level[shape.around_index(index)[way]]) / step_length(way))
            .collect();
        assert!(level[next] <= level[index]);
        assert!(falls.iter().all(|&fall| fall <= falls[usize::from(drainage.flow[index] - 1)]));
        assert_eq!(
            drainage.drained[index],
            1 + drainage.donors(index).map(|donor| drainage.drained[donor]).sum::<u32>()
        );
        if drainage.cover[index] == Cover::River {
            assert_ne!(drainage.cover[next], Cover::Land, "a river ends in water or at the edge");
        }
        if drainage.cover[index] == Cover::Lake {
            assert!(shape.around_index(index).iter().all(|&near| drainage.cover[near] != Cover::Lake || level[near] == level[index]));
        }
    }
    // A loop would keep its samples from ever being counted at an outlet.
    assert_eq!(through_outlets, shape.len());
    assert!(
        drainage
            .rivers
            .iter()
            .all(|river| river.course.is_sorted_by(|a, b| a.width <= b.width + 1e-3))
    );
}

#[test]
fn generated_ground_drains() {
    let land =
        "{id: a, kind: continents, land: 0.7}, {id: b, kind: noise, style: ridged, amplitude: 500}";
    for keys in [
        format!("resolution: 129, layers: [{land}]"),
        format!("resolution: 150, size: [9000, 4000], wrap: true, erosion: {{}}, layers: [{land}]"),
        format!("resolution: 31, size: [2000, 9000], erosion: {{strength: 1}}, layers: [{land}]"),
        format!("resolution: 2, erosion: {{}}, layers: [{land}]"),
        "resolution: 40, sea_level: -1, erosion: {}".to_owned(),
        "resolution: 90, sea_level: -999, layers: [{id: a, kind: noise}, {id: b, kind: terrace, sharpness: 1}]".to_owned(),
    ] {
        assert_drains(&relief(&keys));
    }
}

#[test]
fn imported_ground_with_wide_flats_drains() {
    let hills = relief("resolution: 97, layers: [{id: a, kind: noise, amplitude: 9}]").height;
    let picture = image::GrayImage::from_fn(97, 97, |x, y| {
        image::Luma([(hills.at(x as isize, y as isize) + 6.0) as u8])
    });
    assert_drains(&imported("a.png", &raster::encode_png(picture), ""));
}

#[test]
#[ignore = "needs the outside heightmaps, in the folder that LANDWRIGHT_DATA names"]
fn outside_ground_drains() {
    let folder = std::path::PathBuf::from(std::env::var("LANDWRIGHT_DATA").unwrap());
    for path in
        ["dem/N57E011.hgt", "dem/bigtujunga.tif", "dem/hugo_site.asc", "game/raylib_heightmap.png"]
    {
        assert_drains(&imported(path, &std::fs::read(folder.join(path)).unwrap(), ""));
    }
}

#[test]
fn a_leading_heightmap_sets_the_grid_and_passes_through_unchanged() {
    let file = b"ncols 3\nnrows 2\ncellsize 30\n0.1 20.7 3\n4 5 -6.25";
    let plain = imported("a.asc", file, "");
    assert_eq!(plain.height.values(), [0.1, 20.7, 3.0, 4.0, 5.0, -6.25]);
    assert_eq!((plain.lattice.width(), plain.lattice.depth()), (60.0, 30.0));
    assert_eq!(plain.budget, Budget { min: -6.25, max: 20.7, derived: true, stated: false });
    assert_eq!(plain.elev_pct.values(), [0.0, 0.8, 0.2, 0.4, 0.6, 0.0]);
    assert_eq!(imported("a.asc", file, "flip: true").height.row(0), [4.0, 5.0, -6.25]);

    let raw: Vec<u8> = [0_u16, 65_535, 0, 0].iter().flat_map(|value| value.to_le_bytes()).collect();
    assert_eq!(imported("a.r16", &raw, "").extent, (0.0, 600.0));
    assert_eq!(imported("a.r16", &raw, "range: {min: -5, max: 40}").extent, (-5.0, 40.0));
}

#[test]
fn blends_and_masks_do_what_they_say() {
    let middle = |layer: &str| {
        let layers = format!(
            "{{id: a, kind: remap, curve: [[0, 100]]}}, {{id: b, kind: plateau, height: 30, {layer}}}"
        );
        let height = relief(&format!("resolution: 33, layers: [{layers}]")).height;
        assert_eq!(height.at(0, 0), 100.0, "a landform leaves the rest alone");
        height.at(16, 16)
    };
    assert_eq!(
        ["add", "max", "min", "multiply", "replace"]
            .map(|blend| middle(&format!("blend: {blend}"))),
        [130.0, 100.0, 30.0, 3000.0, 30.0]
    );
    assert_eq!(middle("mask: {height: {min: 400}}"), 100.0);
    assert_eq!(middle("mask: {height: {min: 400}, invert: true}"), 130.0);
    assert_eq!(middle("mask: {slope: {max: 9}}"), 130.0);
    assert_eq!(middle("mask: {slope: {min: 30}}"), 100.0);
    assert_eq!(middle("enabled: false"), 100.0);
}

#[test]
fn a_peak_stays_where_it_was_put_and_near_its_height() {
    for genome in 1..=4 {
        let peak = "{id: a, kind: peak, at: [4000, 7000], radius: 3000, height: 800}";
        let ground =
            relief(&format!("genome: {genome}, resolution: 257, erosion: {{}}, layers: [{peak}]"));
        let top =
            ground.height.values().iter().position(|&height| height == ground.extent.1).unwrap();
        let moved =
            ground.lattice.distance(ground.lattice.point_of(top), Point::new(4000.0, 7000.0));
        assert!(
            moved < 250.0 && (ground.extent.1 - 800.0).abs() < 80.0,
            "{moved} m away, {} m high",
            ground.extent.1
        );
    }
}

#[test]
fn a_basin_keeps_its_lake_through_erosion() {
    for genome in 1..=8 {
        let layers = "{id: a, kind: island, height: 400}, {id: b, kind: noise, amplitude: 60}, {id: c, kind: basin, radius: 1200, height: 200}";
        let [drawn, eroded] = ["", "erosion: {strength: 1},"].map(|erosion| {
            relief(&format!("genome: {genome}, resolution: 257, {erosion} layers: [{layers}]"))
        });
        let inside = drawn.lattice.square(drawn.lattice.centre(), 400.0);
        let deepest = inside.min_by(|&a, &b| drawn.height[a].total_cmp(&drawn.height[b])).unwrap();
        let covers =
            [drawn, eroded].map(|ground| Drainage::new(&ground, usual_waters()).cover[deepest]);
        assert_eq!(covers, [Cover::Lake; 2], "genome {genome}");
    }
}

#[test]
fn a_wrapped_world_is_no_rougher_at_its_seam() {
    let layers = "{id: a, kind: ridge, path: [[-3000, 3000], [3000, 3000]]}, {id: b, kind: noise}, {id: c, kind: volcano, at: [100, 1500]}";
    let height = relief(&format!("size: [12000, 6000], resolution: 257, wrap: true, sea_level: -999, erosion: {{}}, layers: [{layers}]")).height;
    let bend = |x: isize| {
        (0..129)
            .map(|z| (height.at(x - 1, z) - 2.0 * height.at(x, z) + height.at(x + 1, z)).abs())
            .sum::<f32>()
    };
    assert!(
        bend(0).max(bend(-1)) < 1.3 * (2..8).flat_map(|x| [bend(x), bend(-x)]).fold(0.0, f32::max)
    );
}

#[test]
fn only_a_volcano_is_volcanic() {
    assert!(relief("resolution: 33, layers: [{id: a, kind: peak}]").volcanic.is_none());
    let volcanic = relief("resolution: 33, layers: [{id: a, kind: volcano}]").volcanic.unwrap();
    assert_eq!((volcanic.at(16, 16), volcanic.at(0, 0)), (1.0, 0.0));
}

#[test]
fn the_classic_table_holds_on_both_sides_of_every_threshold() {
    let table = with_terrain("").biomes;
    let by_the_book = |volcanic: f32, pct: f32, water: f32, heat: f32| match () {
        () if volcanic > 0.5 => ("volcanic", 450),
        () if pct > 0.8 => ("alpine", 380),
        () if water <= 2.0 && pct < 0.3 => ("wetland", 320),
        () if water <= 5.0 && pct < 0.4 => ("coastal_lowland", 140),
        () if heat < 0.2 => ("tundra", 160),
        () if heat < 0.4 => ("boreal_forest", 150),
        () if heat > 0.75 && water < 20.0 => ("tropical_wet", 200),
        () if heat > 0.75 && water < 45.0 => ("savanna", 110),
        () if heat > 0.75 || water > 60.0 => ("desert", 120),
        () if water < 25.0 => ("temperate_forest", 130),
        () => ("temperate_grassland", 100),
    };
    let around = |thresholds: &[f32]| {
        thresholds.iter().flat_map(|at| [at.next_down(), *at, at.next_up()]).collect::<Vec<_>>()
    };
    let classifier = Classifier::new(&table);
    for volcanic in around(&[0.5]) {
        for pct in around(&[0.3, 0.4, 0.8]) {
            for water in around(&[2.0, 5.0, 20.0, 25.0, 45.0, 60.0]) {
                for heat in around(&[0.2, 0.4, 0.75]) {
                    let read = |signal: &str| match signal {
                        "volcanic" => volcanic,
                        "elev_pct" => pct,
                        "water_dist" => water,
                        _ => heat,
                    };
                    let biome =
                        &table.types[usize::from(classifier.first_match(read).unwrap().biome)];
                    assert_eq!(
                        (biome.id.as_str(), biome.cost),
                        by_the_book(volcanic, pct, water, heat)
                    );
                }
            }
        }
    }
    assert_eq!(
        [0.0, 0.07, 6.0, 18.0, 60.0].map(|slope| build_cost(140, slope)),
        [140, 141, 190, 290, 290]
    );
}

#[test]
fn climate_follows_latitude_and_counts_steps_to_water() {
    let text = "meta: {name: t}\nterrain: {size: 3200, resolution: 33, sea_level: 1, layers: [{id: a, kind: plateau, ruggedness: 0, radius: 1000}]}\n\
                climate: {latitude: {north: 45, south: -45}, water: sea, step: 50}";
    let keys = region(text);
    let mut ground = shaped(&keys, Rasters::default());
    let climate = |ground: &Relief| {
        ClimateMap::new(
            keys.edition,
            ground,
            &Drainage::new(ground, WaterRules::of(&keys)),
            &keys.climate,
            keys.genome(),
        )
    };
    let map = climate(&ground);
    assert_eq!([0, 16, 32].map(|row| map.temperature[row]), [0.5, 1.0, 0.5]);
    assert_eq!([16, 25, 26].map(|column| map.water_dist.at(column, 16)), [20, 2, 0]);
    ground.sea.level = -1.0;
    assert_eq!(climate(&ground).water_dist[0], 65_535);
}

#[test]
fn every_kind_in_the_table_of_keys_is_drawn() {
    use crate::spec::keys::{Kind, REGION};
    let layers = REGION.child("terrain", None).unwrap().child("layers", None).unwrap();
    let Some(Kind::Tagged { kinds, .. }) = layers.child("0", None) else { panic!("no kinds") };
    assert!(kinds.len() > 10);
    let heights = |layer: &str| {
        let terrain = format!("resolution: 17, layers: [{{id: below, kind: noise}}, {layer}]");
        let text = format!("edition: 2\nmeta: {{name: t}}\nterrain: {{{terrain}}}");
        shaped(&region(&text), Rasters::default()).height
    };
    for kind in kinds.iter().map(|kind| kind.name).filter(|&kind| kind != "heightmap") {
        let keys = match kind {
            "level" => "area: [[0, 0], [4000, 0], [0, 4000]]",
            "remap" => "curve: [[-100, 0], [100, 500]]",
            "sculpt" => "strokes: [{brush: raise, path: [[3000, 3000]], radius: 2000}]",
            _ => "",
        };
        assert!(heights(&format!("{{id: a, kind: {kind}, {keys}}}")) != heights(""), "{kind}");
    }
}
