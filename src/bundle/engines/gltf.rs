//! glTF 2.0, as one binary file, in the region's own axes and units.

use std::io;

use serde::Serialize;
use serde_json::{Value, json};

use super::{Engine, EngineFolder, EngineTerrain, Entity, Resampling};
use crate::bundle::Items;
use crate::chunk::{ChunkId, Mesh, Tiling};
use crate::raster::encode_png;
use crate::spec::Edition;

pub(super) const ENGINE: Engine = Engine {
    name: "gltf",
    title: "any glTF reader",
    is_legal: |side| (2..=4097).contains(&side),
    legal: "2 to 4097",
    since: Edition::First,
    write: |job, folder| RESAMPLING.write(job, folder),
};

const RESAMPLING: Resampling = Resampling {
    is_square: false,
    placed: |_, entity| {
        ([entity.shape.centre.x, entity.height, entity.shape.centre.z], -entity.yaw)
    },
    write,
};

// The specification's names for types, targets and wrapping.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34_962;
const INDICES: u32 = 34_963;
const CLAMP: u32 = 33_071;

/// What the binary part holds and where, without its bytes.
#[derive(Default)]
struct BufferLayout {
    length: usize,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl BufferLayout {
    fn view(&mut self, bytes: usize) -> usize {
        self.views.push(json!({"buffer": 0, "byteOffset": self.length, "byteLength": bytes}));
        self.length = (self.length + bytes).next_multiple_of(4);
        self.views.len() - 1
    }

    fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let view = self.view(size_of_val(vectors));
        let bound = |pick: fn(f32, f32) -> f32| -> Vec<Option<f32>> {
            let along = |axis: usize| vectors.iter().map(|vector| vector[axis]).reduce(pick);
            (0..N).map(along).collect()
        };
        self.views[view]["target"] = VERTICES.into();
        self.accessors.push(json!({
            "bufferView": view, "componentType": FLOAT, "count": vectors.len(),
            "type": format!("VEC{N}"), "min": bound(f32::min), "max": bound(f32::max),
        }));
        self.accessors.len() - 1
    }

    fn indices(&mut self, indices: &[u32]) -> usize {
        let view = self.view(size_of_val(indices));
        self.views[view]["target"] = INDICES.into();
        self.accessors.push(json!({
            "bufferView": view, "componentType": UNSIGNED_INT, "count": indices.len(),
            "type": "SCALAR",
        }));
        self.accessors.len() - 1
    }
}

/// One chunk of the ground.
struct Chunk {
    name: String,
    mesh: Mesh,
    /// Where each vertex lies in the texture.
    uvs: Vec<[f32; 2]>,
}

impl Chunk {
    /// Row by row. They are made once for the layout and again for their bytes, and never all held.
    fn all(terrain: &EngineTerrain, tiling: Tiling) -> impl Iterator<Item = Self> {
        let region = terrain.world.ground.lattice();
        let [across, down] = tiling.counts();
        let ids =
            (0..down).flat_map(move |row| (0..across).map(move |column| ChunkId { column, row }));
        ids.map(move |id| {
            let mesh = Mesh::surface(&terrain.field, tiling, id, 0);
            let uv = |&[x, _, z]: &[f32; 3]| [x / region.width() as f32, z / region.depth() as f32];
            let uvs = mesh.positions.iter().map(uv).collect();
            Self { name: format!("chunk_{}_{}", id.column, id.row), mesh, uvs }
        })
    }

    /// Returns its entry among the document's meshes.
    fn lay_out(&self, layout: &mut BufferLayout) -> Value {
        let attributes = json!({
            "POSITION": layout.vectors(&self.mesh.positions),
            "NORMAL": layout.vectors(&self.mesh.normals),
            "TEXCOORD_0": layout.vectors(&self.uvs),
        });
        let indices = layout.indices(&self.mesh.indices);
        json!({
            "name": self.name,
            "primitives": [{"attributes": attributes, "indices": indices, "material": 0}],
        })
    }

    /// In the order of [`Self::lay_out`].
    fn bytes(&self) -> Vec<u8> {
        let Mesh { positions, normals, indices, .. } = &self.mesh;
        let floats = [positions.as_flattened(), normals.as_flattened(), self.uvs.as_flattened()];
        let floats = floats.into_iter().flatten().flat_map(|part| part.to_le_bytes());
        floats.chain(indices.iter().flat_map(|index| index.to_le_bytes())).collect()
    }
}

#[derive(Serialize)]
struct Document<Scene, Nodes> {
    asset: Value,
    scene: usize,
    scenes: [Scene; 1],
    nodes: Nodes,
    #[serde(flatten)]
    rest: Value,
}

#[derive(Serialize)]
struct GltfScene<'a, Numbers> {
    name: &'a str,
    nodes: Numbers,
}

/// Counts bytes, and keeps none.
struct ByteCounter(usize);

impl io::Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn node(entity: Entity) -> Value {
    let (sin, cos) = libm::sincos(-entity.yaw.to_radians() / 2.0);
    let mut extras = entity.identity();
    if let Some((pattern, _)) = entity.pattern {
        extras["shape"] = json!(entity.shape.outline);
        extras["influence"] = json!(pattern.influence);
        extras["properties"] = json!(entity.properties);
    }
    let at = entity.shape.centre;
    json!({
        "name": entity.name, "translation": [at.x, entity.height, at.z], "rotation": [0, sin, 0, cos],
        "scale": vec![entity.scale; 3], "extras": extras,
    })
}

fn write(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    let tiling = Tiling { lattice: terrain.lattice, size: terrain.world.region().chunks.size };
    let [across, down] = tiling.counts();
    let mut layout = BufferLayout::default();
    let meshes: Vec<Value> =
        Chunk::all(terrain, tiling).map(|chunk| chunk.lay_out(&mut layout)).collect();
    let side = (2 * terrain.lattice.cells()).next_power_of_two().clamp(256, 4096);
    let mut texture = encode_png(terrain.colors(side));
    let texture_view = layout.view(texture.len());
    texture.resize(texture.len().next_multiple_of(4), 0);

    let nodes = || {
        let chunks = meshes
            .iter()
            .zip(0..)
            .map(|(mesh, number)| json!({"name": mesh["name"], "mesh": number}));
        chunks.chain(terrain.entities().map(node))
    };
    let node_count = meshes.len() + terrain.entities().count();
    let document = Document {
        asset: json!({"version": "2.0", "generator": "Landwright"}),
        scene: 0,
        scenes: [GltfScene {
            name: &terrain.world.region().meta.name,
            nodes: Items(|| 0..node_count),
        }],
        nodes: Items(nodes),
        rest: json!({
            "meshes": meshes,
            "materials": [{"name": "biomes", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
            "textures": [{"source": 0, "sampler": 0}],
            "samplers": [{"wrapS": CLAMP, "wrapT": CLAMP}],
            "images": [{"bufferView": texture_view, "mimeType": "image/png"}],
            "accessors": layout.accessors,
            "bufferViews": layout.views,
            "buffers": [{"byteLength": layout.length}],
        }),
    };
    folder.stream("terrain.glb", |file| {
        write_up_to_the_binary(file, &document, layout.length)?;
        for chunk in Chunk::all(terrain, tiling) {
            file.write_all(&chunk.bytes())?;
        }
        file.write_all(&texture)
    })?;
    let instructions = format!(
        "Import `terrain.glb` at a scale of 1. It is in metres, with X east, Y up and Z south, and its vertices are
{} m apart. Each of the {} chunks is a node. Anchors and features are empty nodes that face along -Z, with their
data in `extras`; Blender imports those as custom properties.

`features.json` has the same positions. `rotation` is about Y, in degrees.
",
        super::typed(terrain.lattice.cell),
        across * down
    );
    Ok((json!({"chunk_size": tiling.size, "chunks": across * down}), instructions))
}

/// The container's header, the JSON part, and the header of a binary part of `binary` bytes.
fn write_up_to_the_binary(
    file: &mut dyn io::Write,
    document: &impl Serialize,
    binary: usize,
) -> io::Result<()> {
    const HEADERS: usize = 12 + 8 + 8;
    // The JSON is made twice, so that its length can go before it without holding it in memory.
    let mut counter = ByteCounter(0);
    serde_json::to_writer(&mut counter, document)?;
    let ByteCounter(unpadded) = counter;
    let padded = unpadded.next_multiple_of(4);
    let length = |bytes: usize| {
        u32::try_from(bytes)
            .map(u32::to_le_bytes)
            .map_err(|_| io::Error::other("a glTF file holds at most 4 GB; choose a smaller size"))
    };
    let version = 2_u32.to_le_bytes();
    file.write_all([*b"glTF", version, length(HEADERS + padded + binary)?].as_flattened())?;
    file.write_all([length(padded)?, *b"JSON"].as_flattened())?;
    serde_json::to_writer(&mut *file, document)?;
    file.write_all(&b"   "[..padded - unpadded])?;
    file.write_all([length(binary)?, *b"BIN\0"].as_flattened())
}
