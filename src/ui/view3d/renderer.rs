//! Draws offscreen when something has changed, and copies that picture to the pane every frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::PaintCallbackInfo;
use eframe::glow;
use image::RgbaImage;
use three_d::{
    Camera, ClearState, ColorTexture, Context, CopyEffect, CoreError, CpuTexture, DepthTest,
    DepthTexture2D, ElementBuffer, Interpolation, Mat4, Program, RenderStates, RenderTarget,
    ScissorBox, Texture2D, TextureData, Vec3, VertexBuffer, Viewport, Wrapping, WriteMask, vec2,
    vec3,
};

use super::scenery::{Meshes, Scenery};
use crate::base::color::Color;
use crate::chunk::{ChunkId, Mesh};

/// Drawing larger and shrinking smooths the edges.
const OVERSAMPLING: f32 = 1.5;
const LARGEST_TARGET: f32 = 4096.0;

/// All that a picture depends on.
#[derive(Clone)]
pub(super) struct Shot {
    pub scenery: Arc<Scenery>,
    pub meshes: Arc<Meshes>,
    pub matrix: Mat4,
    pub eye: Vec3,
    /// Metres between the chunk borders that are drawn, or 0 for none.
    pub border_spacing: f32,
}

impl PartialEq for Shot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.meshes, &other.meshes)
            && (self.matrix, self.border_spacing) == (other.matrix, other.border_spacing)
    }
}

struct Buffers {
    positions: VertexBuffer<Vec3>,
    normals: VertexBuffer<Vec3>,
    indices: ElementBuffer<u32>,
}

/// A scenery on the graphics card.
struct Uploaded {
    scenery: Arc<Scenery>,
    colors: Texture2D,
    light: Texture2D,
    walls: Buffers,
    chunks: BTreeMap<ChunkId, (Arc<Mesh>, Buffers)>,
}

struct Target {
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
    target: Option<Target>,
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
                    include_str!("terrain.frag"),
                )?,
                sky: Program::from_source(
                    &context,
                    include_str!("sky.vert"),
                    include_str!("sky.frag"),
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
        let (pane, clip) = (info.viewport_in_pixels(), info.clip_rect_in_pixels());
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
            (target.holds, self.uploaded) = (holds, Some(uploaded));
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

    fn new_target(&self, width: u32, height: u32) -> Target {
        let (smooth, edge) = (Interpolation::Linear, Wrapping::ClampToEdge);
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
        Target {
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
        let (data, (width, height)) =
            (TextureData::RgbaU8(picture.as_chunks().0.to_vec()), picture.dimensions());
        let (wrap_s, wrap_t) = (Wrapping::ClampToEdge, Wrapping::ClampToEdge);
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
    fn upload(&mut self, Shot { scenery, meshes, .. }: &Shot) -> Uploaded {
        let mut uploaded =
            self.uploaded.take().filter(|held| held.scenery == *scenery).unwrap_or_else(|| {
                Uploaded {
                    scenery: scenery.clone(),
                    colors: self.texture(&scenery.colors),
                    light: self.texture(&scenery.light),
                    walls: self.buffers(&scenery.walls),
                    chunks: BTreeMap::new(),
                }
            });
        uploaded.chunks.retain(|id, (held, _)| {
            meshes.get(id).is_some_and(|(_, wanted)| Arc::ptr_eq(held, wanted))
        });
        for (&id, (_, mesh)) in meshes.iter() {
            uploaded.chunks.entry(id).or_insert_with(|| (mesh.clone(), self.buffers(mesh)));
        }
        uploaded
    }

    fn draw(&self, shot: &Shot, uploaded: &Uploaded, viewport: Viewport) {
        let Self { sky, terrain, .. } = self;
        sky.use_uniform("sky", rgb(shot.scenery.palette.sky));
        sky.use_uniform("haze", rgb(shot.scenery.palette.haze));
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

        let lattice = shot.scenery.lattice;
        let chunks = uploaded.chunks.values().map(|(_, buffers)| (buffers, 0.0));
        for (buffers, is_wall) in chunks.chain([(&uploaded.walls, 1.0_f32)]) {
            terrain.use_uniform("matrix", shot.matrix);
            terrain.use_uniform("eye", shot.eye);
            terrain.use_uniform("extent", vec2(lattice.width() as f32, lattice.depth() as f32));
            terrain.use_uniform("borderSpacing", shot.border_spacing);
            terrain.use_uniform("isWall", is_wall);
            terrain.use_uniform("rock", rgb(shot.scenery.palette.rock));
            terrain.use_uniform("haze", rgb(shot.scenery.palette.haze));
            terrain.use_texture("colors", &uploaded.colors);
            terrain.use_texture("light", &uploaded.light);
            terrain.use_vertex_attribute("position", &buffers.positions);
            terrain.use_vertex_attribute("normal", &buffers.normals);
            terrain.draw_elements(RenderStates::default(), viewport, &buffers.indices);
        }
    }
}
