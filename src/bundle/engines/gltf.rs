//! glTF 2.0, as one binary file, in the region's own axes and units.

use std::io;

use serde_json::{Value, json};

use super::{Engine, Folder, Sheet, Thing};
use crate::chunk::{ChunkId, Mesh, Tiling};
use crate::raster::encode_png;

pub(super) const ENGINE: Engine = Engine {
    name: "gltf",
    title: "any glTF reader",
    is_legal: |side| (2..=4097).contains(&side),
    legal: "2 to 4097",
    is_square: false,
    placed: |_, thing| ([thing.shape.centre.x, thing.height, thing.shape.centre.z], -thing.yaw),
    write,
};

// The specification's names for types, targets and wrapping.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;
const CLAMP: u32 = 33_071;

#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    fn view(&mut self, bytes: impl Iterator<Item = u8>) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.views.push(
            json!({"buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start}),
        );
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let view = self.view(vectors.as_flattened().iter().flat_map(|part| part.to_le_bytes()));
        let end = |pick: fn(f32, f32) -> f32| {
            Vec::from_iter(
                (0..N).map(|axis| vectors.iter().map(|vector| vector[axis]).reduce(pick)),
            )
        };
        self.views[view]["target"] = VERTICES.into();
        self.accessors.push(json!({
            "bufferView": view, "componentType": FLOAT, "count": vectors.len(),
            "type": format!("VEC{N}"), "min": end(f32::min), "max": end(f32::max),
        }));
        self.accessors.len() - 1
    }

    fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(indices.iter().flat_map(|index| index.to_le_bytes()));
        self.views[view]["target"] = INDICES.into();
        self.accessors.push(json!({
            "bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(),
            "type": "SCALAR",
        }));
        self.accessors.len() - 1
    }
}

fn node(thing: Thing) -> Value {
    let (sin, cos) = libm::sincos(-thing.yaw.to_radians() / 2.0);
    let mut extras = thing.identity();
    if let Some((pattern, _)) = thing.pattern {
        (extras["shape"], extras["influence"], extras["properties"]) =
            (json!(thing.shape.outline), json!(pattern.influence), json!(pattern.properties));
    }
    let at = thing.shape.centre;
    json!({
        "name": thing.name, "translation": [at.x, thing.height, at.z], "rotation": [0, sin, 0, cos],
        "scale": vec![thing.scale; 3], "extras": extras,
    })
}

fn write(sheet: &Sheet, folder: &mut Folder) -> io::Result<(Value, String)> {
    let (region, tiling) = (
        sheet.world.ground.lattice(),
        Tiling { lattice: sheet.lattice, size: sheet.world.region().chunks.size },
    );
    let ([across, down], mut buffer) = (tiling.counts(), Buffer::default());
    let (mut meshes, mut nodes) = (Vec::new(), Vec::new());
    for id in (0..down).flat_map(|row| (0..across).map(move |column| ChunkId { column, row })) {
        let (mesh, name) =
            (Mesh::surface(&sheet.field, tiling, id, 0), format!("chunk_{}_{}", id.column, id.row));
        let places: Vec<_> = mesh
            .positions
            .iter()
            .map(|&[x, _, z]| [x / region.width() as f32, z / region.depth() as f32])
            .collect();
        let attributes = json!({
            "POSITION": buffer.vectors(&mesh.positions), "NORMAL": buffer.vectors(&mesh.normals),
            "TEXCOORD_0": buffer.vectors(&places),
        });
        nodes.push(json!({"name": name, "mesh": meshes.len()}));
        meshes.push(json!({
            "name": name,
            "primitives": [{"attributes": attributes, "indices": buffer.indices(&mesh.indices), "material": 0}],
        }));
    }
    nodes.extend(sheet.things().map(node));
    let texture = buffer.view(
        encode_png(sheet.colors((2 * sheet.lattice.cells()).next_power_of_two().clamp(256, 4096)))
            .into_iter(),
    );
    let document = json!({
        "asset": {"version": "2.0", "generator": "Landwright"},
        "scene": 0,
        "scenes": [{"name": sheet.world.region().meta.name, "nodes": Vec::from_iter(0..nodes.len())}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [{"name": "biomes", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": CLAMP, "wrapT": CLAMP}],
        "images": [{"bufferView": texture, "mimeType": "image/png"}],
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.bytes.len()}],
    });
    folder.write("terrain.glb", &container(serde_json::to_vec(&document)?, &buffer.bytes)?)?;
    let instructions = format!(
        "Import `terrain.glb` at a scale of 1. It is in metres, with X east, Y up and Z south, and its vertices are
{} m apart. Each of the {} chunks is a node. Anchors and features are empty nodes that face along -Z, with their
data in `extras`; Blender imports those as custom properties.

`features.json` has the same positions. `rotation` is about Y, in degrees.
",
        super::typed(sheet.lattice.cell),
        across * down
    );
    Ok((json!({"chunk_size": tiling.size, "chunks": across * down}), instructions))
}

fn container(mut document: Vec<u8>, binary: &[u8]) -> io::Result<Vec<u8>> {
    document.resize(document.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| {
        u32::try_from(bytes)
            .map(u32::to_le_bytes)
            .map_err(|_| io::Error::other("a glTF file holds at most 4 GB; choose a smaller size"))
    };
    let [whole, first, second] = [
        length(28 + document.len() + binary.len())?,
        length(document.len())?,
        length(binary.len())?,
    ];
    Ok([
        b"glTF",
        &2_u32.to_le_bytes()[..],
        &whole,
        &first,
        b"JSON",
        &document,
        &second,
        b"BIN\0",
        binary,
    ]
    .concat())
}
