//! glTF 2.0, as one binary file, in the region's own axes and units.

use std::io;

use serde::Serialize;
use serde_json::{Value, json};

use super::maps::{self, Map};
use super::{
    Axes, Engine, EngineFolder, EngineTerrain, Entity, Footing, Resampling, Sizing, scene,
};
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
    among_all_since: Edition::First,
    sizing: Sizing { largest: 4097, ..Sizing::ANY },
    misfit_of_a_world: |_| None,
    write: |job, folder| {
        Resampling {
            axes: AXES,
            maps: maps::usual,
            write_piece: |terrain, folder| write_piece(terrain, true, folder),
            finish,
        }
        .write(job, folder)
    },
};

/// The same ground with no nodes for the features, which its script builds.
pub(super) const BLENDER: Engine = Engine {
    name: "blender",
    title: "Blender",
    among_all_since: Edition::Second,
    write: |job, folder| {
        Resampling {
            axes: AXES,
            maps: maps::usual,
            write_piece: |terrain, folder| write_piece(terrain, false, folder),
            finish: finish_for_blender,
        }
        .write(job, folder)
    },
    ..ENGINE
};

const AXES: Axes = Axes {
    placed: |_, entity| {
        ([entity.shape.centre.x, entity.height, entity.shape.centre.z], -entity.yaw)
    },
    direction: |direction| direction,
    is_triangulated: true,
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
            let mut mesh = Mesh::surface(&terrain.field, tiling, id, 0);
            // Edition 1's texture reaches from corner to corner of the region. Later ones have a texel at each sample.
            let (margin, covered) = match terrain.world.ground.surface {
                Some(_) => (tiling.lattice.cell, tiling.lattice),
                None => (0.0, region),
            };
            let share =
                |metres: f32, side: f64| (metres + margin as f32 / 2.0) / (side + margin) as f32;
            let uvs = mesh
                .positions
                .iter()
                .map(|&[x, _, z]| [share(x, covered.width()), share(z, covered.depth())])
                .collect();
            let offset = terrain.piece.offset();
            for [x, _, z] in &mut mesh.positions {
                *x += offset.x as f32;
                *z += offset.z as f32;
            }
            Self {
                name: format!("chunk_{}_{}{}", id.column, id.row, terrain.piece.ending),
                mesh,
                uvs,
            }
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

/// Its node, and that node's child, whose position in the list is given.
fn nodes_of(entity: Entity, child: usize) -> [Value; 2] {
    let (sin, cos) = libm::sincos(-entity.yaw.to_radians() / 2.0);
    let mut extras = entity.identity();
    extras["sprite"] = entity.sprite().into();
    if let Some(pattern) = entity.pattern() {
        extras["shape"] = json!(entity.shape.outline);
        extras["influence"] = json!(pattern.influence);
        extras["properties"] = json!(entity.properties);
        extras["parent"] = json!(entity.parent);
    }
    let at = entity.shape.centre;
    // An asset's front is +Z, and some readers drop the dots from a name.
    let front = json!({"name": entity.name.replace('.', "_") + "_front", "rotation": [0, 1, 0, 0]});
    let node = json!({
        "name": entity.name,
        "translation": [at.x, entity.height, at.z],
        "rotation": [0, sin, 0, cos],
        "scale": vec![entity.scale; 3],
        "children": [child],
        "extras": extras,
    });
    [node, front]
}

/// As a PNG file.
fn texture(terrain: &EngineTerrain) -> io::Result<Vec<u8>> {
    if terrain.world.ground.surface.is_none() {
        return Ok(encode_png(
            terrain.colors((2 * terrain.lattice.cells()).next_power_of_two().clamp(256, 4096)),
        ));
    }
    Ok(maps::in_memory(terrain.world, &terrain.piece.window, &[Map::Color], |_| Ok(()))?.concat())
}

fn write_piece(
    terrain: &EngineTerrain,
    has_features: bool,
    folder: &mut EngineFolder,
) -> io::Result<()> {
    let tiling = Tiling { lattice: terrain.lattice, size: terrain.world.region().chunks.size };
    let footing = Footing::of(terrain.job, true);
    let entities = || {
        footing.entities().filter(|entity| has_features && terrain.holds(entity.shape.centre, 0.0))
    };
    let mut layout = BufferLayout::default();
    let meshes: Vec<Value> =
        Chunk::all(terrain, tiling).map(|chunk| chunk.lay_out(&mut layout)).collect();
    let mut texture = texture(terrain)?;
    let texture_view = layout.view(texture.len());
    texture.resize(texture.len().next_multiple_of(4), 0);

    let nodes = || {
        let chunks = meshes
            .iter()
            .zip(0..)
            .map(|(mesh, number)| json!({"name": mesh["name"], "mesh": number}));
        let children = (meshes.len() + 1..).step_by(2);
        chunks.chain(entities().zip(children).flat_map(|(entity, child)| nodes_of(entity, child)))
    };
    let node_count = meshes.len() + 2 * entities().count();
    let document = Document {
        asset: json!({"version": "2.0", "generator": "Landwright"}),
        scene: 0,
        scenes: [GltfScene {
            name: &terrain.world.region().meta.name,
            nodes: Items(|| (0..meshes.len()).chain((meshes.len()..node_count).step_by(2))),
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
    folder.stream(&terrain.piece.file("terrain", "glb"), |file| {
        write_up_to_the_binary(file, &document, layout.length)?;
        for chunk in Chunk::all(terrain, tiling) {
            file.write_all(&chunk.bytes())?;
        }
        file.write_all(&texture)
    })
}

fn numbers(terrain: &EngineTerrain) -> Value {
    let tiling = Tiling { lattice: terrain.lattice, size: terrain.world.region().chunks.size };
    json!({"chunk_size": tiling.size, "chunks": tiling.counts().iter().product::<usize>()})
}

fn finish(terrain: &EngineTerrain, folder: &mut EngineFolder) -> io::Result<(Value, String)> {
    scene::write(&Footing::of(terrain.job, true), [terrain.low, terrain.high], folder)?;
    let instructions = format!(
        "Import `terrain.glb` at a scale of 1. It is in metres, with X east, Y up and Z south, and its
vertices are {} m apart. Each chunk is a node. Anchors and features are empty nodes that face along -Z,
with their ids and data in `extras`. Each has a child whose name ends in `_front`, under which a glTF asset faces
the right way. `features.json` has the same positions. `rotation` is about Y, in degrees.
",
        super::typed(terrain.lattice.cell)
    );
    Ok((numbers(terrain), instructions))
}

fn finish_for_blender(
    terrain: &EngineTerrain,
    folder: &mut EngineFolder,
) -> io::Result<(Value, String)> {
    scene::write(&Footing::of(terrain.job, true), [terrain.low, terrain.high], folder)?;
    folder.write(
        "import_landwright.py",
        include_bytes!("../../../resources/importers/blender/import_landwright.py"),
    )?;
    let instructions = "Run `blender --python import_landwright.py`, or open that script in Blender's text editor and run it. It builds
the ground, the water, the roads, the scatter and the features. Run it again after each export.
";
    Ok((numbers(terrain), instructions.to_owned()))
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
