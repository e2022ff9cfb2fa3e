//! What an engine needs for a dressed level: tiles, maps, water, and an export on every save.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::{Desk, files_in};

const REGION: &str = "\
edition: 2
meta: {name: cove}
terrain:
  size: 1000
  resolution: 129
  layers: [{id: land, kind: coast, height: 20}, {id: hills, kind: noise, amplitude: 30}]
features:
  - {id: hut, instances: 3, properties: {beds: 2}}
  - {id: boat, where: {surface: sea, height: {max: -3}}}
  - {id: pine, density: 100}
";

fn cove() -> Desk {
    let desk = Desk::new();
    desk.write("r.yml", REGION);
    desk
}

/// The rows of a square file, north first, each as the bytes of its samples.
fn rows(desk: &Desk, path: &str) -> Vec<Vec<Vec<u8>>> {
    let (bytes, width) = match path.rsplit_once('.').unwrap().1 {
        "png" => {
            let picture = image::open(desk.path(path)).unwrap();
            let width = usize::from(picture.color().bytes_per_pixel());
            (picture.into_bytes(), width)
        }
        "exr" => {
            let picture = exr::prelude::read_first_flat_layer_from_file(desk.path(path)).unwrap();
            let heights = picture.layer_data.channel_data.list[0].sample_data.values_as_f32();
            (heights.flat_map(f32::to_le_bytes).collect(), 4)
        }
        _ => (desk.read(path), if path.contains("unity") { 2 } else { 4 }),
    };
    let side = (bytes.len() / width).isqrt();
    let row = |bytes: &[u8]| bytes.chunks(width).map(<[u8]>::to_vec).collect();
    let mut rows = Vec::from_iter(bytes.chunks(side * width).map(row));
    if path.contains("unity") && path.ends_with(".raw") {
        rows.reverse();
    }
    rows
}

#[test]
fn each_engine_s_tiles_put_together_are_its_untiled_export() {
    for (target, side, step, files) in [
        ("unity", 257, 256, ["height.raw", "splat_0.png"].as_slice()),
        ("unreal", 253, 253, &["height.png", "normal.png", "color.png", "mask_flow.png"]),
        ("godot", 256, 256, &["height.exr", "control.raw", "normal.png", "color.png"]),
    ] {
        let desk = cove();
        let export = format!("export r.yml --target {target} --spacing 2");
        desk.expect(0, &format!("{export} --out whole"));
        desk.expect(0, &format!("{export} --out tiles --tile {side}"));
        for file in files {
            let whole = rows(&desk, &format!("whole/engines/{target}/{file}"));
            for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let name = file.replace('.', &format!("_x{x}_y{y}."));
                let tile = rows(&desk, &format!("tiles/engines/{target}/{name}"));
                assert_eq!(tile.len(), side);
                for (own, whole) in tile.iter().zip(&whole[y * step..]) {
                    let is_same =
                        own.iter().zip(&whole[x * step..]).all(|(own, whole)| own == whole);
                    assert!(is_same, "{target}: {name}");
                }
            }
        }
    }
}

#[test]
fn the_files_are_in_forms_that_the_engines_take() {
    let desk = cove();
    desk.expect(0, "export r.yml --out b --target unity:257,godot");
    let picture = |path: &str| image::open(desk.path(&format!("b/engines/{path}"))).unwrap();
    assert_eq!(picture("unity/layers_0.png").width(), 256);
    assert!(picture("godot/color.png").as_rgba8().unwrap().pixels().all(|pixel| pixel[3] == 128));
    assert_eq!(desk.json("b/engines/godot/import.json")["vertex_spacing"], 3.95);

    let places = desk.json("b/engines/godot/features.json");
    let place = |id: &str| places.as_array().unwrap().iter().find(|one| one["id"] == id).unwrap();
    assert_eq!(place("cove.boat.0")["position"]["y"], 0.0);
    assert_eq!(place("cove.hut.0")["properties"]["beds"], 2);
    let is_a_pine = |one: &Value| one["pattern_id"] == "pine";
    let scatter = desk.json("b/engines/godot/scatter.json");
    assert!(!places.as_array().unwrap().iter().any(is_a_pine));
    assert!(
        scatter.as_array().unwrap().len() > 10 && scatter.as_array().unwrap().iter().all(is_a_pine)
    );
}

#[test]
fn what_an_engine_would_not_take_is_a_warning() {
    let desk = Desk::new();
    desk.write("r.yml", "meta: {name: t}\nterrain: {size: 200000, resolution: 33}");
    let said = desk.expect(0, "export r.yml --out b --target unity,godot:256").stderr;
    let said = String::from_utf8(said).unwrap();
    assert!(said.contains("100 km") && said.contains("at most 100 m"), "{said}");
}

#[test]
fn a_geotiff_comes_back_as_the_same_ground() {
    let desk = cove();
    desk.expect(0, "export r.yml --out b --target geotiff,raw");
    desk.expect(0, "new back --from b/engines/geotiff/height.tif");
    desk.expect(0, "export back --out again");
    assert_eq!(desk.json("again/manifest.json")["grid"]["cell"], 7.8125);
    let heights = |path: &str| {
        Vec::from_iter(desk.read(path).as_chunks().0.iter().copied().map(f32::from_le_bytes))
    };
    let [sent, back] = ["b/engines/raw/height.r32", "again/fields/height.r32"].map(heights);
    assert_eq!(sent.len(), back.len());
    assert!(sent.iter().zip(back).all(|(sent, back)| (sent - back).abs() < 0.001));
}

#[test]
fn a_lake_is_an_outline_with_its_level() {
    let desk = Desk::new();
    let bowl = Vec::from_iter((0..65 * 65).flat_map(|sample| {
        let out = ((sample % 65 - 32) as f32).hypot((sample / 65 - 32) as f32);
        (if out < 10.0 { 30.0_f32 } else { 50.0 }).to_le_bytes()
    }));
    desk.write("bowl.r32", bowl);
    let terrain = "{size: 640, resolution: 65, erosion: {strength: 0}, layers: [{id: a, kind: heightmap, path: bowl.r32}]}";
    desk.write("r.yml", format!("edition: 2\nmeta: {{name: t}}\nterrain: {terrain}"));
    desk.expect(0, "export r.yml --out b");
    let lakes = desk.json("b/lakes.json");
    assert_eq!(lakes.as_array().unwrap().len(), 1);
    assert!((30.0..=50.0).contains(&lakes[0]["level"].as_f64().unwrap()));
    let outline: Vec<[f64; 2]> = serde_json::from_value(lakes[0]["outline"].clone()).unwrap();
    assert!(outline.len() > 20 && outline.first() == outline.last());
    assert!(outline.iter().all(|[x, z]| ((x - 320.0).hypot(z - 320.0) - 100.0).abs() < 15.0));
}

#[test]
fn watching_outlives_an_error_and_rewrites_only_what_changed() {
    let desk = cove();
    let mut command = desk.command("export r.yml --out b --target unity --watch");
    let mut watcher = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut told = BufReader::new(watcher.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut errors = BufReader::new(watcher.stderr.take().unwrap()).lines().map(Result::unwrap);
    let save = |text: &str| {
        desk.write("next.yml", text);
        std::fs::rename(desk.path("next.yml"), desk.path("r.yml")).unwrap();
    };
    let modified =
        |path: &str| desk.path(&format!("b/{path}")).metadata().unwrap().modified().unwrap();

    told.find(|line| line.starts_with("Wrote"));
    desk.write("b/engines/unity/height.raw.meta", "guid: 1");
    let before = files_in(&desk.path("b"));
    let times = Vec::from_iter(before.keys().map(|path| modified(path)));
    save("features: [");
    errors.find(|line| line.contains("waiting for the next save"));
    save(&REGION.replace("beds: 2", "beds: 5"));
    told.find(|line| line.starts_with("Wrote"));
    watcher.kill().unwrap();
    watcher.wait().unwrap();

    let after = files_in(&desk.path("b"));
    assert_eq!(desk.json("b/features/hut/0.json")["properties"]["beds"], 5);
    assert!(after["engines/unity/height.raw"] == before["engines/unity/height.raw"]);
    for ((path, bytes), time) in before.iter().zip(times) {
        assert_eq!(after[path] == *bytes, modified(path) == time, "{path}");
    }
    desk.expect(0, "verify b");
}

#[test]
fn a_road_s_bridge_is_the_model_of_the_instance_on_it_and_no_river_lies_in_the_sea_s_plane() {
    let desk = Desk::new();
    desk.expect(0, "new v --from vale");
    desk.expect(0, "export v --out b --target blender:65");
    let scene = desk.json("b/engines/blender/scene.json");
    let places = scene["places"].as_array().unwrap();
    let starting = |start: &'static str| {
        places.iter().filter(move |one| one["id"].as_str().unwrap().starts_with(start))
    };
    assert!(starting("vale.bridge.").count() > 0 && starting("vale.bridge:").count() == 0);
    assert!(starting("vale.bridge.").all(|bridge| bridge["things"].as_array().unwrap().len() == 1));

    let rivers = &starting("vale.ground:rivers").next().unwrap()["things"][0]["model"];
    let file = desk.read(&format!("b/engines/blender/{}", rivers.as_str().unwrap()));
    let corners = &file[28 + u32::from_le_bytes(file.as_chunks().0[3]) as usize..];
    let heights = Vec::from_iter(
        corners.chunks(36).map(|corner| f32::from_le_bytes(corner.as_chunks().0[1])),
    );
    assert!(heights.iter().any(|&height| height < 0.0) && !heights.contains(&0.0));
}

#[test]
fn a_crop_across_the_seam_has_the_roads_beyond_it_in_their_places() {
    let desk = Desk::new();
    let ground = "{size: [4000, 2000], resolution: 65, wrap: true, layers: [{id: a, kind: remap, curve: [[0, 20]]}]}";
    let routes = "[{id: lane, path: [[100, 500], [300, 500]]}]";
    desk.write(
        "r.yml",
        format!("edition: 2\nmeta: {{name: t}}\nterrain: {ground}\nwater: {{rivers: {{min_catchment: 1e9}}}}\nroutes: {routes}"),
    );
    desk.expect(0, "export r.yml --out b --target raw --spacing 10 --crop 3600,400,1000,200");
    let scene = desk.json("b/engines/raw/scene.json");
    let road =
        scene["splines"].as_array().unwrap().iter().find(|one| one["kind"] == "road").unwrap();
    assert_eq!(road["points"][0].as_f64(), Some(500.0));
    assert!(
        scene["places"].as_array().unwrap().iter().any(|place| place["id"] == "t.ground:roads")
    );
}
