//! Reads each engine's files back by that engine's own rules.

use std::process::Command;

use serde_json::Value;

use crate::Desk;

/// The peak is a fifth of the way in from the north-east corner, and the hut on it faces east.
fn fixture(desk: &Desk, depth: u32, targets: &str) {
    let at = format!("[4800, {}]", depth / 5);
    let text = format!(
        "meta: {{name: t}}
terrain: {{size: [6000, {depth}], resolution: 121, sea_level: -5, layers: [{{id: a, kind: peak, at: {at}, radius: 900, height: 500, ruggedness: 0}}]}}
anchors: [{{id: summit}}]
features: [{{id: hut, geometry: {{rectangle: {{width: 200, height: 100}}}}, influence: {{soil: [peat, clay]}}, pins: [{{index: 0, at: {at}, yaw: 90}}]}}]"
    );
    desk.write("r.yml", text);
    desk.expect(0, &format!("export r.yml --out b --target {targets}"));
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn hut(desk: &Desk, target: &str) -> ([f64; 3], f64) {
    let hut = &desk.json(&format!("b/engines/{target}/features.json"))[1];
    (["x", "y", "z"].map(|axis| number(&hut["position"][axis])), number(&hut["rotation"]))
}

fn bilinear(sample: impl Fn(usize, usize) -> f64, x: f64, z: f64) -> f64 {
    let along = |row: f64| {
        sample(x as usize, row as usize) * (1.0 - x.fract())
            + sample(x.ceil() as usize, row as usize) * x.fract()
    };
    along(z.floor()) * (1.0 - z.fract()) + along(z.ceil()) * z.fract()
}

/// Every sample is the compiled field's, and the hut stands on them at its place. All is in metres east and south.
#[track_caller]
fn assert_matches(
    desk: &Desk,
    depth: u32,
    (columns, rows, spacing): (usize, usize, f64),
    height: impl Fn(usize, usize) -> f64,
    hut: [f64; 3],
) {
    let field: Vec<f64> = desk
        .read("b/fields/height.r32")
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| f32::from_le_bytes(bytes).into())
        .collect();
    let step = 500.0 / 65_535.0;
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let (x, z) = (
            (column as f64 * spacing / 50.0).min(120.0),
            (row as f64 * spacing / 50.0).min(f64::from(depth / 50)),
        );
        assert!(
            (height(column, row) - bilinear(|column, row| field[row * 121 + column], x, z)).abs()
                <= step,
            "at {column}, {row}"
        );
    }
    assert!(
        (hut[0] - 4800.0).abs() < 0.01 && (hut[2] - f64::from(depth / 5)).abs() < 0.01,
        "{hut:?}"
    );
    assert!(
        hut[1] > 440.0
            && (hut[1] - bilinear(height, hut[0] / spacing, hut[2] / spacing)).abs() <= step,
        "{hut:?}"
    );
}

fn assert_full_weight(desk: &Desk, target: &str, maps: &Value) {
    let pictures: Vec<_> = maps
        .as_array()
        .unwrap()
        .iter()
        .map(|map| {
            image::open(desk.path(&format!("b/engines/{target}/{}", map["file"].as_str().unwrap())))
                .unwrap()
        })
        .collect();
    let channels = usize::from(pictures[0].color().channel_count());
    let sums = (0..pictures[0].as_bytes().len() / channels).map(|pixel| {
        pictures
            .iter()
            .flat_map(|picture| &picture.as_bytes()[channels * pixel..][..channels])
            .map(|&weight| u32::from(weight))
            .sum::<u32>()
    });
    assert!(sums.into_iter().all(|sum| sum == 255));
}

const DEPTHS: [u32; 3] = [6000, 2500, 9000];

#[test]
fn unity_gets_the_south_row_first() {
    for (desk, depth) in DEPTHS.map(|depth| (Desk::new(), depth)) {
        fixture(&desk, depth, "unity");
        let import = desk.json("b/engines/unity/import.json");
        let raw = desk.read("b/engines/unity/height.raw");
        let side = if depth > 6400 { 257 } else { 129 };
        let size = number(&import["terrain_size"]["z"]);
        let steps = raw.as_chunks().0;
        let steps: Vec<u16> = steps.iter().copied().map(u16::from_le_bytes).collect();
        assert_eq!(
            (steps.len(), steps.iter().min(), steps.iter().max()),
            (side * side, Some(&0), Some(&65_535))
        );
        let height = |column: usize, row: usize| {
            number(&import["terrain_position"]["y"])
                + f64::from(steps[(side - 1 - row) * side + column]) / 65_535.0
                    * number(&import["terrain_size"]["y"])
        };
        let ([x, y, z], rotation) = hut(&desk, "unity");
        assert_matches(
            &desk,
            depth,
            (side, side, size / (side - 1) as f64),
            height,
            [x, y, size - z],
        );
        assert_eq!(rotation, 90.0);
        assert_full_weight(&desk, "unity", &import["splat_maps"]);
    }
}

#[test]
fn unreal_gets_centimetres_about_the_actor() {
    for (desk, depth) in DEPTHS.map(|depth| (Desk::new(), depth)) {
        fixture(&desk, depth, "unreal:253");
        let import = desk.json("b/engines/unreal/import.json");
        let picture = image::open(desk.path("b/engines/unreal/height.png")).unwrap();
        let steps = picture.as_luma16().unwrap();
        let height = |column: usize, row: usize| {
            (number(&import["actor_z"])
                + (f64::from(steps[(column as u32, row as u32)][0]) - 32_768.0) / 128.0
                    * number(&import["z_scale"]))
                / 100.0
        };
        let ([x, y, z], rotation) = hut(&desk, "unreal");
        assert_eq!((steps.dimensions(), rotation), ((253, 253), 0.0));
        assert_matches(
            &desk,
            depth,
            (253, 253, number(&import["xy_scale"]) / 100.0),
            height,
            [x, z, y].map(|part| part / 100.0),
        );
        assert_full_weight(&desk, "unreal", &import["weight_maps"]);
        assert!(
            String::from_utf8(desk.read("b/engines/unreal/IMPORT.md"))
                .unwrap()
                .contains(&format!("Z {},", number(&import["z_scale"]) as f32))
        );
        desk.expect(2, "export r.yml --out b --target unreal:513");
    }
}

#[test]
fn godot_gets_metres_in_an_rgb_exr() {
    for (desk, depth) in DEPTHS.map(|depth| (Desk::new(), depth)) {
        fixture(&desk, depth, "godot");
        let layer =
            exr::prelude::read_first_flat_layer_from_file(desk.path("b/engines/godot/height.exr"))
                .unwrap()
                .layer_data;
        assert_eq!((layer.size.0, layer.size.1, layer.channel_data.list.len()), (256, 256, 3));
        let height = |column: usize, row: usize| {
            layer.channel_data.list[2]
                .sample_data
                .value_by_flat_index(256 * row + column)
                .to_f32()
                .into()
        };
        let (position, rotation) = hut(&desk, "godot");
        assert_matches(
            &desk,
            depth,
            (256, 256, number(&desk.json("b/engines/godot/import.json")["vertex_spacing"])),
            height,
            position,
        );
        assert_eq!(
            (rotation, image::open(desk.path("b/engines/godot/color.png")).unwrap().height()),
            (-90.0, 256)
        );
    }
}

#[test]
fn tiled_gets_the_biomes_and_a_turned_rectangle() {
    for (desk, depth) in DEPTHS.map(|depth| (Desk::new(), depth)) {
        fixture(&desk, depth, "tiled");
        let map = desk.json("b/engines/tiled/map.tmj");
        let biomes = image::open(desk.path("b/fields/biome.png")).unwrap();
        assert_eq!(
            map["layers"][0]["data"],
            Value::from_iter(biomes.as_bytes().iter().map(|biome| biome + 1))
        );
        let hut = &map["layers"][2]["objects"][0];
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| number(&hut[key]) / 8.0 * 50.0);
        // Turned a quarter clockwise about its corner, its width runs south and its height west.
        assert_eq!(
            (number(&hut["rotation"]), x - height / 2.0 - 25.0, y + width / 2.0 - 25.0),
            (90.0, 4800.0, f64::from(depth / 5))
        );
        assert_eq!(
            (&hut["properties"][0]["name"], &hut["properties"][0]["value"]),
            (&"soil".into(), &"peat,clay".into())
        );
    }
}

#[test]
fn gltf_gets_every_sample_as_a_vertex() {
    for (desk, depth) in DEPTHS.map(|depth| (Desk::new(), depth)) {
        fixture(&desk, depth, "gltf");
        let file = desk.read("b/engines/gltf/terrain.glb");
        let (document, binary) =
            file[20..].split_at(u32::from_le_bytes(file.as_chunks().0[3]) as usize);
        let (document, mut heights): (Value, _) =
            (serde_json::from_slice(document).unwrap(), std::collections::HashMap::new());
        for mesh in document["meshes"].as_array().unwrap() {
            let accessor = &document["accessors"]
                [number(&mesh["primitives"][0]["attributes"]["POSITION"]) as usize];
            let view = &document["bufferViews"][number(&accessor["bufferView"]) as usize];
            let floats: Vec<f32> = binary[8 + number(&view["byteOffset"]) as usize..]
                [..number(&view["byteLength"]) as usize]
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(f32::from_le_bytes)
                .collect();
            heights.extend(floats.chunks(3).map(|at| {
                (
                    ((at[0] / 50.0).round() as usize, (at[2] / 50.0).round() as usize),
                    f64::from(at[1]),
                )
            }));
        }
        let hut = document["nodes"]
            .as_array()
            .unwrap()
            .iter()
            .find(|node| node["name"] == "t.hut.0")
            .unwrap();
        assert_matches(
            &desk,
            depth,
            (121, depth as usize / 50 + 1, 50.0),
            |column, row| heights[&(column, row)],
            [0, 1, 2].map(|axis| number(&hut["translation"][axis])),
        );
        assert!(
            number(&hut["rotation"][1]) < -0.7 && hut["extras"]["influence"]["soil"][0] == "peat"
        );
    }
}

#[test]
#[ignore = "needs Tiled's tmxrasterizer, and node with gltf-validator on NODE_PATH"]
fn other_people_s_readers_take_the_files() {
    const VALIDATE: &str = "require('gltf-validator').validateBytes(new Uint8Array(require('fs').readFileSync('b/engines/gltf/terrain.glb')), {maxIssues: 0})
        .then(report => console.log(JSON.stringify({...report.issues, messages: report.issues.messages.filter(one => one.severity < 2)})))";
    let desk = Desk::new();
    desk.expect(0, "new sample --from highlands --resolution 129");
    for is_fixture in [true, false] {
        if is_fixture {
            fixture(&desk, 2500, "gltf,tiled")
        } else {
            _ = desk.expect(0, "export sample --out b --target all")
        }
        let report = Command::new("node")
            .args(["-e", VALIDATE])
            .current_dir(desk.0.path())
            .output()
            .unwrap();
        let issues: Value = serde_json::from_slice(&report.stdout)
            .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&report.stderr)));
        assert_eq!(
            (&issues["numErrors"], &issues["numWarnings"]),
            (&0.into(), &0.into()),
            "{issues:#}"
        );

        let mut draw = Command::new("tmxrasterizer");
        draw.args([
            "--hide-layer",
            "features",
            "--hide-layer",
            "anchors",
            "b/engines/tiled/map.tmj",
            "drawn.png",
        ])
        .env("QT_QPA_PLATFORM", "offscreen");
        assert!(draw.current_dir(desk.0.path()).output().unwrap().status.success());
        let drawn = image::open(desk.path("drawn.png")).unwrap().into_rgb8();
        let biomes = image::open(desk.path("b/fields/biome.png")).unwrap().into_luma8();
        let manifest = desk.json("b/manifest.json");
        for (x, y, biome) in biomes.enumerate_pixels() {
            let [red, green, blue] = drawn[(8 * x + 4, 8 * y + 4)].0;
            assert_eq!(
                manifest["biomes"][usize::from(biome[0])]["color"],
                format!("#{red:02x}{green:02x}{blue:02x}")
            );
        }
    }
}
