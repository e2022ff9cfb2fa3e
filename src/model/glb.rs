//! Writes a procedural model as binary glTF.

use serde_json::json;

use super::kind::{Kind, VARIATIONS};
use super::mesh::Mesh;

// The specification's names for a type and a target.
const FLOAT: u32 = 5126;
const VERTICES: u32 = 34_962;

/// glTF's colours are linear.
fn linear(channel: u8) -> f32 {
    libm::powf(f32::from(channel) / 255.0, super::gltf_reader::GAMMA)
}

/// Its colours are in its vertices.
pub(crate) fn glb(name: &str, mesh: &Mesh) -> Vec<u8> {
    let corners = Vec::from_iter(mesh.parts.iter().flat_map(|part| part.triangles.as_flattened()));
    let mut binary = Vec::new();
    for corner in &corners {
        let floats =
            [corner.position.to_array(), corner.normal.to_array(), corner.color.0.map(linear)];
        binary.extend(floats.as_flattened().iter().flat_map(|float| float.to_le_bytes()));
    }
    let mut accessors = [0, 12, 24].map(|offset| {
        json!({"bufferView": 0, "byteOffset": offset, "componentType": FLOAT, "count": corners.len(), "type": "VEC3"})
    });
    let [least, most] = mesh.bounds();
    accessors[0]["min"] = json!(least.to_array());
    accessors[0]["max"] = json!(most.to_array());
    let primitive =
        json!({"attributes": {"POSITION": 0, "NORMAL": 1, "COLOR_0": 2}, "material": 0});
    let document = json!({
        "asset": {"version": "2.0", "generator": "Landwright"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": name, "mesh": 0}],
        "meshes": [{"name": name, "primitives": [primitive]}],
        "materials": [{"name": "painted", "pbrMetallicRoughness": {"metallicFactor": 0}}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteLength": binary.len(), "byteStride": 36, "target": VERTICES}],
        "buffers": [{"byteLength": binary.len()}],
    });
    let container = gltf::Glb {
        // The length is worked out as it is written.
        header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
        json: document.to_string().into_bytes().into(),
        bin: Some(binary.into()),
    };
    container.to_vec().expect("writing to memory does not fail")
}

/// The name and the bytes of a file for each variation of some kinds.
pub(crate) fn procedural_files(
    kinds: impl IntoIterator<Item = Kind>,
) -> impl Iterator<Item = (String, Vec<u8>)> {
    kinds.into_iter().flat_map(|kind| {
        (0..VARIATIONS).map(move |variation| {
            let name = format!("{}_{variation}", kind.name());
            (format!("{name}.glb"), glb(&name, &kind.model(variation).fine))
        })
    })
}
