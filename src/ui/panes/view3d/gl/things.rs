//! Draws the models, many instances at a time, and the specks that stand for them from afar.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use three_d::{
    Context, CoreError, Cull, InstanceBuffer, Mat4, Mipmap, Program, RenderStates, Texture2D,
    VertexBuffer, Viewport, Wrapping,
};

use super::programs::{Pass, linear, program, texture, uniform};
use crate::model::{Mesh, Model};
use crate::ui::panes::view3d::batches::Batches;

/// One part of a mesh, on the graphics card.
struct Uploaded {
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    colors: VertexBuffer<[f32; 3]>,
    texturing: Option<(VertexBuffer<[f32; 2]>, Texture2D)>,
}

pub(super) struct ThingRenderer {
    context: Context,
    /// Each without a texture, and with one.
    lit: [Program; 2],
    shadowing: [Program; 2],
    specks: Program,
    /// By the model's address, and whether it is the fine mesh. Holding the model keeps its address its own.
    uploaded: FxHashMap<(usize, bool), (Arc<Model>, Vec<Uploaded>)>,
}

fn upload(context: &Context, mesh: &Mesh) -> Vec<Uploaded> {
    let mut uploaded = Vec::new();
    for part in mesh.parts.iter().filter(|part| !part.triangles.is_empty()) {
        let corners = || part.triangles.as_flattened().iter();
        let buffer = |vectors: Vec<[f32; 3]>| VertexBuffer::new_with_data(context, &vectors);
        uploaded.push(Uploaded {
            positions: buffer(corners().map(|corner| corner.position.into()).collect()),
            normals: buffer(corners().map(|corner| corner.normal.into()).collect()),
            colors: buffer(corners().map(|corner| linear(corner.color).into()).collect()),
            texturing: part.texture.as_ref().map(|picture| {
                let uvs = Vec::from_iter(corners().map(|corner| [corner.uv.x, 1.0 - corner.uv.y]));
                let size = picture.dimensions().into();
                let picture = texture(
                    context,
                    picture.as_chunks().0,
                    size,
                    Wrapping::Repeat,
                    Some(Mipmap::default()),
                );
                (VertexBuffer::new_with_data(context, &uvs), picture)
            }),
        });
    }
    uploaded
}

impl ThingRenderer {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        let pair = |fragment: &str| -> Result<[Program; 2], CoreError> {
            let [plain, textured] = ["", "#define TEXTURED\n"].map(|head| {
                program(
                    context,
                    &[head, include_str!("thing.vert")].concat(),
                    &[head, fragment].concat(),
                )
            });
            Ok([plain?, textured?])
        };
        Ok(Self {
            context: context.clone(),
            lit: pair(include_str!("thing.frag"))?,
            shadowing: pair(include_str!("shadow.frag"))?,
            specks: program(context, include_str!("speck.vert"), include_str!("speck.frag"))?,
            uploaded: FxHashMap::default(),
        })
    }

    /// Frees the meshes of the models that nothing else has any more.
    pub fn forget_the_unused(&mut self) {
        let holders = |address: usize| {
            [true, false]
                .iter()
                .filter(|&&is_fine| self.uploaded.contains_key(&(address, is_fine)))
                .count()
        };
        let unused = self
            .uploaded
            .iter()
            .filter(|((address, _), (model, _))| Arc::strong_count(model) <= holders(*address));
        for key in Vec::from_iter(unused.map(|(&key, _)| key)) {
            self.uploaded.remove(&key);
        }
    }

    /// `prepare` is called whenever the program changes, since the two share the graphics card's textures.
    fn draw_meshes(
        &mut self,
        batches: &Batches,
        is_lit: bool,
        viewport: Viewport,
        prepare: impl Fn(&Program),
    ) {
        let context = &self.context;
        let programs = if is_lit { &self.lit } else { &self.shadowing };
        let states = RenderStates {
            cull: if is_lit { Cull::Back } else { Cull::None },
            ..RenderStates::default()
        };
        let mut prepared = None;
        for batch in &batches.all {
            let key = (Arc::as_ptr(&batch.model) as usize, batch.is_fine);
            let (_, parts) = self
                .uploaded
                .entry(key)
                .or_insert_with(|| (batch.model.clone(), upload(context, batch.mesh())));
            let stands = InstanceBuffer::new_with_data(context, &batch.stands);
            let turns = InstanceBuffer::new_with_data(context, &batch.turns);
            let scales = InstanceBuffer::new_with_data(context, &batch.scales);
            for part in parts {
                let is_textured = part.texturing.is_some();
                let program = &programs[usize::from(is_textured)];
                if prepared.replace(is_textured) != Some(is_textured) {
                    prepare(program);
                }
                for (name, buffer) in [
                    ("position", &part.positions),
                    ("normal", &part.normals),
                    ("color", &part.colors),
                ] {
                    if program.requires_attribute(name) {
                        program.use_vertex_attribute(name, buffer);
                    }
                }
                if let Some((uvs, picture)) = &part.texturing {
                    program.use_vertex_attribute("uv", uvs);
                    program.use_texture("paint", picture);
                }
                program.use_instance_attribute("stand", &stands);
                program.use_instance_attribute("turn", &turns);
                program.use_instance_attribute("scale", &scales);
                program.draw_arrays_instanced(
                    states,
                    viewport,
                    part.positions.vertex_count(),
                    stands.instance_count(),
                );
            }
        }
    }

    pub fn draw_shadows(&mut self, casters: &Batches, matrix: Mat4, viewport: Viewport) {
        self.draw_meshes(casters, false, viewport, |program| {
            program.use_uniform("matrix", matrix);
            program.use_uniform("stretch", 1.0_f32);
        });
    }

    pub fn draw(&mut self, batches: &Batches, pass: &Pass) {
        self.draw_meshes(batches, true, pass.viewport, |program| pass.prepare(program));
        if batches.speck_stands.is_empty() {
            return;
        }
        let specks = &self.specks;
        let [stands, looks] = [&batches.speck_stands, &batches.speck_looks]
            .map(|all| VertexBuffer::new_with_data(&self.context, all));
        pass.prepare(specks);
        let [_, right, up] = pass.shot.sight.rays.map(|ray| uniform(ray.normalize().as_vec3()));
        specks.use_uniform("right", right);
        specks.use_uniform("up", up);
        specks.use_vertex_attribute("stand", &stands);
        specks.use_vertex_attribute("look", &looks);
        specks.draw_arrays(RenderStates::default(), pass.viewport, stands.vertex_count());
    }
}
