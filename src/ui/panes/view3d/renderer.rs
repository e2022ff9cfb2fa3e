//! Draws offscreen when something has changed, and copies that picture to the pane every frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::PaintCallbackInfo;
use eframe::glow;
use image::RgbaImage;
use three_d::{
    Camera, ClearState, ColorTexture, Context, CopyEffect, CoreError, CpuTexture, DepthTest,
    DepthTexture2D, ElementBuffer, Interpolation, Mat3, Program, RenderStates, RenderTarget,
    ScissorBox, Texture2D, TextureData, Vec3, Vec4, VertexBuffer, Viewport, Wrapping, WriteMask,
    Zero, vec2, vec3,
};

use super::lens::Sight;
use super::scenery::Scenery;
use crate::base::color::Color;
use crate::base::content::Keyed;
use crate::chunk::{ChunkId, Mesh, Stream};
use crate::paint::Overlay;

/// Drawing larger and shrinking smooths the edges.
const OVERSAMPLING: f32 = 1.5;
const LARGEST_TARGET: f32 = 4096.0;

/// All that a picture depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Shot {
    pub scenery: Keyed<Scenery>,
    pub stream: Keyed<Stream>,
    pub sight: Sight,
    pub tint: Option<Keyed<Overlay>>,
    pub shows_chunks: bool,
}

impl Shot {
    pub fn may_see(&self, id: ChunkId) -> bool {
        let [from, to] = self.stream.window.tiling.corners(id);
        let (low, high) = self.scenery.extent;
        self.sight.may_see([[from.x as f32, low, from.z as f32], [to.x as f32, high, to.z as f32]])
    }
}

struct Buffers {
    positions: VertexBuffer<Vec3>,
    normals: VertexBuffer<Vec3>,
    indices: ElementBuffer<u32>,
}

/// A scenery on the graphics card.
struct Uploaded {
    scenery: Keyed<Scenery>,
    colors: Texture2D,
    light: Texture2D,
    walls: Buffers,
    rivers: Buffers,
    tint: Texture2D,
    /// What `tint` shows. With none, it is clear.
    overlay: Option<Keyed<Overlay>>,
    /// Cells along the side of each chunk.
    chunk_size: usize,
    /// Each with its level.
    chunks: BTreeMap<ChunkId, (u32, Buffers)>,
}

struct Framebuffer {
    color: Texture2D,
    depth: DepthTexture2D,
    holds: Option<Shot>,
}

pub(super) struct Renderer {
    context: Context,
    terrain: Program,
    sky: Program,
    /// One triangle that covers the screen.
    backdrop: VertexBuffer<Vec3>,
    uploaded: Option<Uploaded>,
    target: Option<Framebuffer>,
}

fn rgb(color: Color) -> Vec3 {
    color.0.map(|channel| f32::from(channel) / 255.0).into()
}

impl Renderer {
    /// The shaders are compiled here, where a driver that cannot run them is an error and not a panic.
    pub fn new(gl: Arc<glow::Context>) -> Result<Self, String> {
        let build = || -> Result<Self, CoreError> {
            let context = Context::from_gl_context(gl)?;
            Ok(Self {
                terrain: Program::from_source(
                    &context,
                    include_str!("terrain.vert"),
                    concat!(include_str!("air.glsl"), include_str!("terrain.frag")),
                )?,
                sky: Program::from_source(
                    &context,
                    include_str!("sky.vert"),
                    concat!(include_str!("air.glsl"), include_str!("sky.frag")),
                )?,
                backdrop: VertexBuffer::new_with_data(
                    &context,
                    &[vec3(-1.0, -1.0, 0.0), vec3(3.0, -1.0, 0.0), vec3(-1.0, 3.0, 0.0)],
                ),
                uploaded: None,
                target: None,
                context,
            })
        };
        build().map_err(|error| {
            format!(
                "it needs OpenGL 3.3 ({})",
                error.to_string().lines().next().unwrap_or_default()
            )
        })
    }

    pub fn paint(&mut self, shot: &Shot, info: &PaintCallbackInfo) {
        let pane = info.viewport_in_pixels();
        let clip = info.clip_rect_in_pixels();
        if pane.width_px < 1 || pane.height_px < 1 {
            return;
        }
        let [width, height] = [pane.width_px, pane.height_px]
            .map(|side| (side as f32 * OVERSAMPLING).min(LARGEST_TARGET) as u32);
        let fitting = self
            .target
            .take()
            .filter(|target| (target.color.width(), target.color.height()) == (width, height));
        let mut target = fitting.unwrap_or_else(|| self.new_target(width, height));
        if target.holds.as_ref() != Some(shot) {
            let uploaded = self.upload(shot);
            let offscreen = RenderTarget::new(
                target.color.as_color_target(None),
                target.depth.as_depth_target(),
            );
            let drawn = offscreen.clear(ClearState::depth(1.0)).write::<CoreError>(|| {
                self.draw(shot, &uploaded, Viewport::new_at_origo(width, height));
                Ok(())
            });
            let holds = drawn.ok().map(|_| shot.clone());
            drop(offscreen);
            target.holds = holds;
            self.uploaded = Some(uploaded);
        }

        let mut viewer = Camera::new_2d(Viewport {
            x: pane.left_px,
            y: pane.from_bottom_px,
            width: pane.width_px as u32,
            height: pane.height_px as u32,
        });
        viewer.disable_tone_and_color_mapping();
        let visible = ScissorBox {
            x: clip.left_px,
            y: clip.from_bottom_px,
            width: clip.width_px as u32,
            height: clip.height_px as u32,
        };
        let copy = CopyEffect { write_mask: WriteMask::COLOR, ..CopyEffect::default() };
        let screen =
            RenderTarget::screen(&self.context, info.screen_size_px[0], info.screen_size_px[1]);
        screen.apply_screen_effect_partially(
            visible,
            &copy,
            &viewer,
            &[],
            Some(ColorTexture::Single(&target.color)),
            None,
        );
        self.target = Some(target);
    }

    fn new_target(&self, width: u32, height: u32) -> Framebuffer {
        let smooth = Interpolation::Linear;
        let edge = Wrapping::ClampToEdge;
        let color = Texture2D::new_empty::<[u8; 4]>(
            &self.context,
            width,
            height,
            smooth,
            smooth,
            None,
            edge,
            edge,
        );
        Framebuffer {
            color,
            depth: DepthTexture2D::new::<f32>(&self.context, width, height, edge, edge),
            holds: None,
        }
    }

    fn buffers(&self, mesh: &Mesh) -> Buffers {
        let vectors = |all: &[[f32; 3]]| {
            VertexBuffer::new_with_data(
                &self.context,
                &all.iter().copied().map(Vec3::from).collect::<Vec<_>>(),
            )
        };
        Buffers {
            positions: vectors(&mesh.positions),
            normals: vectors(&mesh.normals),
            indices: ElementBuffer::new_with_data(&self.context, &mesh.indices),
        }
    }

    fn texture(&self, picture: &RgbaImage) -> Texture2D {
        let data = TextureData::RgbaU8(picture.as_chunks().0.to_vec());
        let (width, height) = picture.dimensions();
        let wrap_s = Wrapping::ClampToEdge;
        let wrap_t = Wrapping::ClampToEdge;
        Texture2D::new(
            &self.context,
            &CpuTexture {
                data,
                width,
                height,
                wrap_s,
                wrap_t,
                mipmap: Some(three_d::Mipmap { max_ratio: 4, ..Default::default() }),
                ..CpuTexture::default()
            },
        )
    }

    /// Sends what is new, and frees what the shot no longer has.
    fn upload(&mut self, Shot { scenery, stream, tint, .. }: &Shot) -> Uploaded {
        let meshes = &stream.meshes;
        let chunk_size = stream.window.tiling.size;
        let clear = RgbaImage::new(1, 1);
        let mut uploaded = self
            .uploaded
            .take()
            .filter(|held| held.scenery == *scenery && held.chunk_size == chunk_size)
            .unwrap_or_else(|| Uploaded {
                scenery: scenery.clone(),
                colors: self.texture(&scenery.colors),
                light: self.texture(&scenery.light),
                walls: self.buffers(&scenery.walls),
                rivers: self.buffers(&scenery.rivers),
                tint: self.texture(&clear),
                overlay: None,
                chunk_size,
                chunks: BTreeMap::new(),
            });
        if uploaded.overlay != *tint {
            uploaded.tint = self.texture(tint.as_ref().map_or(&clear, |tint| &tint.picture));
            uploaded.overlay = tint.clone();
        }
        uploaded
            .chunks
            .retain(|id, (held, _)| meshes.get(id).is_some_and(|(wanted, _)| wanted == held));
        for (&id, (level, mesh)) in meshes {
            uploaded.chunks.entry(id).or_insert_with(|| (*level, self.buffers(mesh)));
        }
        uploaded
    }

    fn draw(&self, shot: &Shot, uploaded: &Uploaded, viewport: Viewport) {
        let palette = &shot.scenery.palette;
        for program in [&self.sky, &self.terrain] {
            program.use_uniform("sky", rgb(palette.sky));
            program.use_uniform("haze", rgb(palette.haze));
            program.use_uniform("isModel", f32::from(shot.sight.is_model));
        }
        self.draw_sky(shot, viewport);
        self.draw_terrain(shot, uploaded, viewport);
    }

    fn draw_sky(&self, Shot { scenery, sight, .. }: &Shot, viewport: Viewport) {
        let sky = &self.sky;
        let palette = &scenery.palette;
        let [ahead, right, up] = sight.rays;
        sky.use_uniform("rays", Mat3::from_cols(right, up, ahead));
        sky.use_uniform("beyond", rgb(palette.sea.at(0.6)).extend(scenery.has_sea.into()));
        sky.use_vertex_attribute("position", &self.backdrop);
        sky.draw_arrays(
            RenderStates {
                write_mask: WriteMask::COLOR,
                depth_test: DepthTest::Always,
                ..RenderStates::default()
            },
            viewport,
            3,
        );
    }

    fn draw_terrain(&self, shot: &Shot, uploaded: &Uploaded, viewport: Viewport) {
        let terrain = &self.terrain;
        let Shot { scenery, sight, stream, .. } = shot;
        let palette = &scenery.palette;
        let lattice = scenery.lattice;
        terrain.use_uniform("matrix", sight.matrix);
        terrain.use_uniform("eye", sight.eye);
        terrain.use_uniform("extent", vec2(lattice.width() as f32, lattice.depth() as f32));
        terrain.use_uniform("cell", lattice.cell as f32);
        terrain.use_uniform("chunkSide", (stream.window.tiling.size as f64 * lattice.cell) as f32);
        terrain.use_uniform("rock", rgb(palette.rock));
        terrain.use_uniform("river", rgb(palette.river));
        let draw_mesh = |buffers: &Buffers, part: Part, level_tint: Vec4| {
            if buffers.indices.count() == 0 {
                return;
            }
            terrain.use_uniform("part", part as i32);
            terrain.use_uniform("level", level_tint);
            terrain.use_texture("colors", &uploaded.colors);
            terrain.use_texture("light", &uploaded.light);
            terrain.use_texture("tint", &uploaded.tint);
            terrain.use_vertex_attribute("position", &buffers.positions);
            terrain.use_vertex_attribute("normal", &buffers.normals);
            terrain.draw_elements(RenderStates::default(), viewport, &buffers.indices);
        };
        // The nearest first, so that what they hide is never shaded.
        for (id, _) in stream.window.wanted() {
            if shot.may_see(*id)
                && let Some((_, buffers)) = uploaded.chunks.get(id)
            {
                let (level, _) = stream.meshes[id];
                let color = rgb(palette.category(level as usize));
                draw_mesh(buffers, Part::Ground, color.extend(shot.shows_chunks.into()));
            }
        }
        // The walls and the rivers span the whole map, and would hang in the air where a chunk is missing.
        let [across, down] = stream.window.tiling.counts();
        if stream.meshes.len() == across * down {
            draw_mesh(&uploaded.walls, Part::Wall, Vec4::zero());
            draw_mesh(&uploaded.rivers, Part::River, Vec4::zero());
        }
    }
}

/// What a mesh is, by the numbers that the shaders know.
enum Part {
    Ground = 0,
    Wall = 1,
    River = 2,
}
