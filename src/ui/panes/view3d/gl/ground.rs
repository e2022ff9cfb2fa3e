//! Draws the patches of the ground, with their water.

use std::collections::BTreeMap;
use std::sync::Arc;

use three_d::{
    Context, CoreError, Cull, ElementBuffer, Program, RenderStates, Texture2D, VertexBuffer,
    Wrapping,
};

use super::programs::{Pass, linear, program, texture, uniform};
use crate::base::geometry::Point;
use crate::chunk::Quad;
use crate::paint::{DEEPEST_WATER, PATCH_SAMPLES, Patch};
use crate::ui::panes::view3d::chunk_census::level_color;
use crate::ui::panes::view3d::shot::Shot;

/// Vertices along a patch's side, which has one for every second sample.
const SIDE: usize = PATCH_SAMPLES / 2 + 1;
/// How far a skirt hangs, in the spacings of its patch. It hides the crack beside a coarser one.
const SKIRT: f32 = 14.0;

struct Uploaded {
    patch: Arc<Patch>,
    /// An offset from the patch's corner, and 1 on a wall around the map.
    vertices: VertexBuffer<[f32; 4]>,
    colors: Texture2D,
    shapes: Texture2D,
}

pub(super) struct GroundRenderer {
    context: Context,
    program: Program,
    indices: ElementBuffer<u16>,
    uploaded: BTreeMap<Quad, Uploaded>,
}

/// The column and the row of each vertex of one side, going clockwise from the north-west.
fn border(side: usize) -> impl Iterator<Item = (usize, usize)> {
    let last = SIDE - 1;
    (0..SIDE)
        .map(move |step| [(step, 0), (last, step), (last - step, last), (0, last - step)][side])
}

/// Each of the four sides has a skirt, with vertices of its own along its top and its bottom.
fn indices() -> Vec<u16> {
    let mut indices = Vec::new();
    for north_west in (0..SIDE * (SIDE - 1)).filter(|vertex| vertex % SIDE < SIDE - 1) {
        indices.extend([0, SIDE, 1, 1, SIDE, SIDE + 1].map(|step| (north_west + step) as u16));
    }
    for top in
        (0..4 * SIDE).filter(|pair| pair % SIDE < SIDE - 1).map(|pair| SIDE * SIDE + 2 * pair)
    {
        indices.extend([0, 2, 1, 1, 2, 3].map(|step| (top + step) as u16));
    }
    indices
}

fn vertices(patch: &Patch, quad: Quad, shot: &Shot) -> Vec<[f32; 4]> {
    let map = shot.stream.tree.map;
    let [from, to] = shot.stream.tree.corners(quad);
    let vertex = |(column, row): (usize, usize)| {
        // A patch may reach past the map, and then ends at its edge.
        let [x, z] = [(column, to.x - from.x), (row, to.z - from.z)]
            .map(|(step, most)| (2.0 * step as f64 * patch.spacing).min(most));
        let height = patch.heights.bilinear((x / patch.spacing) as f32, (z / patch.spacing) as f32);
        [x as f32, height, z as f32, 0.0]
    };
    let mut vertices =
        Vec::from_iter((0..SIDE * SIDE).map(|number| vertex((number % SIDE, number / SIDE))));
    let is_a_wall = [from.z == 0.0, to.x == map.width(), to.z == map.depth(), from.x == 0.0];
    for (side, is_a_wall) in is_a_wall.into_iter().enumerate() {
        for [x, y, z, _] in border(side).map(vertex) {
            let bottom = if is_a_wall {
                shot.floor() as f32
            } else {
                (y - SKIRT * patch.spacing as f32).max(shot.floor() as f32)
            };
            vertices.extend([y, bottom].map(|y| [x, y, z, f32::from(is_a_wall)]));
        }
    }
    vertices
}

impl GroundRenderer {
    pub fn new(context: &Context) -> Result<Self, CoreError> {
        Ok(Self {
            context: context.clone(),
            program: program(context, include_str!("ground.vert"), include_str!("ground.frag"))?,
            indices: ElementBuffer::new_with_data(context, &indices()),
            uploaded: BTreeMap::new(),
        })
    }

    /// Sends what is new and in sight, and frees what the shot no longer has.
    pub fn upload(&mut self, shot: &Shot) {
        let patches = &shot.stream.patches;
        self.uploaded.retain(|quad, held| {
            patches.get(quad).is_some_and(|patch| Arc::ptr_eq(patch, &held.patch))
        });
        for &quad in shot.stream.shown.iter().filter(|&&quad| shot.may_see(quad)) {
            let patch = &patches[&quad];
            let picture = |texels| {
                texture(
                    &self.context,
                    texels,
                    [PATCH_SAMPLES as u32; 2],
                    Wrapping::ClampToEdge,
                    None,
                )
            };
            self.uploaded.entry(quad).or_insert_with(|| Uploaded {
                vertices: VertexBuffer::new_with_data(&self.context, &vertices(patch, quad, shot)),
                colors: picture(patch.colors.values()),
                shapes: picture(patch.shapes.values()),
                patch: patch.clone(),
            });
        }
    }

    pub fn draw(&self, pass: &Pass) {
        let Self { program, indices, .. } = self;
        let shot = pass.shot;
        let palette = &shot.scenery.palette;
        pass.prepare(program);
        program.use_uniform("rock", uniform(linear(palette.rock)));
        program.use_uniform("deepestWater", DEEPEST_WATER);
        program.use_uniform("isMapped", f32::from(shot.scenery.colors.is_some()));
        for &quad in shot.stream.shown.iter().filter(|&&quad| shot.may_see(quad)) {
            let Uploaded { patch, vertices, colors, shapes } = &self.uploaded[&quad];
            let Point { x, z } = patch.corner - shot.sight.origin();
            program.use_uniform("corner", three_d::vec2(x as f32, z as f32));
            program.use_uniform("spacing", patch.spacing as f32);
            program.use_uniform(
                "level",
                uniform(linear(level_color(quad.level, palette))).extend(shot.shows_chunks.into()),
            );
            program.use_texture("colors", colors);
            program.use_texture("shapes", shapes);
            program.use_vertex_attribute("position", vertices);
            program.draw_elements(
                RenderStates { cull: Cull::Back, ..RenderStates::default() },
                pass.viewport,
                indices,
            );
        }
    }
}
