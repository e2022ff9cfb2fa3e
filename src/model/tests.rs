use std::collections::{BTreeMap, BTreeSet};

use base64::Engine;
use glam::vec3;
use serde_json::{Value, json};

use super::*;
use crate::base::color::Color;
use crate::base::genome::Genome;
use crate::raster::encode_png;

fn read(bytes: &[u8]) -> Result<Model, String> {
    gltf_reader::read("a.glb", bytes, &BTreeMap::new())
}

/// An upright square of 2 m, with a texture, under a node that lifts it by 5 m. Its buffer is at `uri` if one is given.
pub(crate) fn square(uri: Option<&str>) -> (Value, Vec<u8>) {
    let positions: [f32; 12] = [-1.0, 0.0, 0.0, 1.0, 0.0, 0.0, -1.0, 2.0, 0.0, 1.0, 2.0, 0.0];
    let bytes =
        [positions.map(f32::to_le_bytes).concat(), [0.5_f32; 8].map(f32::to_le_bytes).concat()]
            .concat();
    let embedded = |bytes: &[u8]| {
        format!(
            "data:application/octet-stream;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(bytes)
        )
    };
    let paint = encode_png(image::RgbaImage::from_pixel(2, 2, image::Rgba([200, 10, 90, 255])));
    let document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [0, 5, 0], "children": [1]}, {"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
        "textures": [{"source": 0}],
        "images": [{"uri": embedded(&paint)}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [-1, 0, 0], "max": [1, 2, 0]},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 80}],
        "buffers": [{"byteLength": 80, "uri": uri.map_or(embedded(&bytes), str::to_owned)}],
    });
    (document, bytes)
}

#[test]
fn every_kind_has_variations_of_a_true_size_and_a_simpler_mesh() {
    for kind in Kind::all() {
        let models = Vec::from_iter((0..VARIATIONS).map(|variation| kind.model(variation)));
        let pictures =
            BTreeSet::from_iter(models.iter().map(|model| picture(model, 24).into_raw()));
        assert!(pictures.len() >= 3, "{kind:?}");
        let heights = match kind {
            Kind::Conifer | Kind::Broadleaf | Kind::Palm | Kind::Boat => 7.0..18.0,
            Kind::House => 5.5..11.0,
            Kind::Mill | Kind::Tower | Kind::Lighthouse | Kind::Castle => 14.0..38.0,
            Kind::Figure => 1.79..1.82,
            _ => 0.5..5.0,
        };
        for model in models {
            assert!(heights.contains(&model.bounds[1].y), "{kind:?}: {}", model.bounds[1].y);
            assert!(
                (1..=model.fine.triangle_count()).contains(&model.simple.triangle_count()),
                "{kind:?}"
            );
        }
    }
}

#[test]
fn a_written_model_reads_back_as_itself() {
    for kind in Kind::all() {
        let model = kind.model(3);
        let read = read(&glb::glb("a", &model.fine)).unwrap();
        assert!(read.fine.facets().eq(model.fine.facets()), "{kind:?}");
    }
}

#[test]
fn nodes_strips_and_textures_are_read() {
    let model = read(square(None).0.to_string().as_bytes()).unwrap();
    assert_eq!(model.bounds, [vec3(-1.0, 5.0, 0.0), vec3(1.0, 7.0, 0.0)]);
    assert!(model.fine.facets().all(|(_, color)| color == Color([200, 10, 90])));
    let normals =
        Vec::from_iter(model.fine.parts[0].triangles.iter().map(|corners| corners[0].normal));
    assert_eq!(normals, [vec3(0.0, 0.0, 1.0); 2]);
}

#[test]
fn what_is_wrong_with_a_file_is_named() {
    for (pointer, value, cause) in [
        ("/nodes/1", json!({"mesh": 0, "children": [0]}), "form a loop"),
        ("/accessors/0/count", json!(400), "positions of a mesh are damaged"),
        ("/accessors/1/type", json!("MAT4"), "texture coordinates"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "does not have"),
        ("/meshes/0/primitives/0/mode", json!(0), "no triangles"),
        ("/images/0/uri", json!("bark.png"), "it needs `bark.png`"),
        ("/scenes", json!([]), "no scene"),
    ] {
        let (mut document, _) = square(None);
        *document.pointer_mut(pointer).unwrap() = value;
        let said = read(document.to_string().as_bytes()).unwrap_err();
        assert!(said.contains(cause), "{pointer}: {said}");
    }
}

#[test]
fn fuzzed_files_never_panic() {
    let files =
        [glb::glb("a", &Kind::Block.model(0).fine), square(None).0.to_string().into_bytes()];
    let mut refused = 0;
    for round in 0..6000 {
        let chance = Genome::from_name("gltf").at(round);
        let mut bytes = files[round as usize % 2].clone();
        let digits = Vec::from_iter((0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()));
        match round % 3 {
            0 => bytes[digits[chance.pick(digits.len())]] = b'0' + chance.at(1).pick(10) as u8,
            1 => bytes[chance.pick(700)] = chance.at(1).bits() as u8,
            _ => bytes.truncate(chance.pick(bytes.len())),
        }
        refused += usize::from(read(&bytes).map(|model| picture(&model, 8)).is_err());
    }
    assert!((2000..5900).contains(&refused), "{refused}");
}
