//! Draws offscreen when something has changed, and copies that picture to the pane every frame.

mod ground;
mod programs;
mod shadows;
mod things;

use std::sync::Arc;

use eframe::egui::PaintCallbackInfo;
use eframe::glow::{self, HasContext};
use three_d::{
    Camera, ClearState, ColorTexture, Context, CopyEffect, CoreError, DepthTest, DepthTexture2D,
    Interpolation, Program, RenderStates, RenderTarget, ScissorBox, Texture2D, VertexBuffer,
    Viewport, Wrapping, WriteMask,
};

use super::batches::Batches;
use super::camera::Mode;
use super::shot::Shot;
use crate::base::geometry::Point;
use crate::model::{Kind, Thing};
use ground::GroundRenderer;

use programs::{MapPictures, Pass, program, uniform};
use shadows::Shadows;
use things::ThingRenderer;

const LARGEST_TARGET: f32 = 4096.0;

struct Framebuffer {
    color: Texture2D,
    depth: DepthTexture2D,
    holds: Option<Shot>,
}

pub(super) struct Renderer {
    context: Context,
    sky: Program,
    /// One triangle that covers the screen.
    backdrop: VertexBuffer<[f32; 2]>,
    pictures: MapPictures,
    ground: GroundRenderer,
    things: ThingRenderer,
    shadows: Shadows,
    target: Option<Framebuffer>,
}

/// What the driver calls itself, such as "llvmpipe".
#[expect(unsafe_code, reason = "three-d has no way to ask")]
pub(super) fn driver_name(gl: &glow::Context) -> String {
    // SAFETY: the context is current on this thread, and every version of OpenGL has this string.
    unsafe { gl.get_parameter_string(glow::RENDERER) }
}

impl Renderer {
    /// The shaders are compiled here, where a driver that cannot run them is an error and not a panic.
    pub fn new(gl: Arc<glow::Context>) -> Result<Self, String> {
        let build = || -> Result<Self, CoreError> {
            let context = Context::from_gl_context(gl)?;
            Ok(Self {
                sky: program(&context, include_str!("sky.vert"), include_str!("sky.frag"))?,
                backdrop: VertexBuffer::new_with_data(
                    &context,
                    &[[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]],
                ),
                pictures: MapPictures::new(&context),
                ground: GroundRenderer::new(&context)?,
                things: ThingRenderer::new(&context)?,
                shadows: Shadows::new(&context, 1),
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
        // A dense screen is smooth enough with less.
        let oversampling = shot.budget.oversampling / info.pixels_per_point.clamp(1.0, 2.0);
        let size = [pane.width_px, pane.height_px]
            .map(|side| (side as f32 * oversampling).clamp(1.0, LARGEST_TARGET) as u32);
        self.update(shot, size);
        let Some(target) = &self.target else { return };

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
    }

    /// Draws a shot offscreen, unless that is what is there.
    pub fn update(&mut self, shot: &Shot, [width, height]: [u32; 2]) {
        let fitting = self
            .target
            .take()
            .filter(|target| (target.color.width(), target.color.height()) == (width, height));
        let mut target = fitting.unwrap_or_else(|| self.new_target(width, height));
        if target.holds.as_ref() != Some(shot) {
            target.holds = self.draw(shot, &target).ok().map(|()| shot.clone());
        }
        self.target = Some(target);
    }

    /// The offscreen picture's pixels, which waits for the drawing to end.
    pub fn pixels(&self) -> Vec<[u8; 4]> {
        self.target.iter().flat_map(|target| target.color.as_color_target(None).read()).collect()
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

    fn draw(&mut self, shot: &Shot, target: &Framebuffer) -> Result<(), CoreError> {
        let Shot { sight, budget, .. } = shot;
        let population = shot.population.as_ref().filter(|_| sight.mode != Mode::Globe);
        let forward = Point::new(sight.rays[0].x, sight.rays[0].z).unit();
        let figure = shot
            .figure
            .map(|(at, height)| Thing::new(Kind::Figure.model(0), at, height as f32, forward));
        let with_the_figure = |batches: Option<Batches>| {
            let mut batches = batches.unwrap_or_default();
            if let Some(figure) = &figure {
                batches.add(figure, true, false, sight.origin());
            }
            batches
        };
        self.pictures.upload(shot);
        self.ground.upload(shot);
        self.things.forget_the_unused();

        self.shadows.aim(&self.context, shot);
        if let Some((centre, reach)) = self.shadows.covered {
            let casters = with_the_figure(
                population.map(|all| Batches::around(all, centre, reach, sight, *budget)),
            );
            self.shadows
                .draw(|matrix, viewport| self.things.draw_shadows(&casters, matrix, viewport))?;
        }

        let seen = with_the_figure(
            population.map(|all| Batches::in_sight(all, sight, *budget, shot.selected)),
        );
        let viewport = Viewport::new_at_origo(target.color.width(), target.color.height());
        let pass = Pass { shot, viewport, pictures: &self.pictures, shadows: &self.shadows };
        let offscreen =
            RenderTarget::new(target.color.as_color_target(None), target.depth.as_depth_target());
        // What is likely to be nearest goes first, so that what it hides is never shaded.
        offscreen.clear(ClearState::depth(1.0)).write::<CoreError>(|| {
            self.things.draw(&seen, &pass);
            self.ground.draw(&pass);
            draw_sky(&self.sky, &self.backdrop, &pass);
            Ok(())
        })?;
        Ok(())
    }
}

fn draw_sky(sky: &Program, backdrop: &VertexBuffer<[f32; 2]>, pass: &Pass) {
    let Shot { scenery, sight, .. } = pass.shot;
    pass.prepare(sky);
    let [ahead, right, up] = sight.rays.map(|ray| uniform(ray.as_vec3()));
    sky.use_uniform("rays", three_d::Mat3::from_cols(right, up, ahead));
    sky.use_uniform("hasSea", f32::from(scenery.land.has_sea));
    sky.use_vertex_attribute("position", backdrop);
    let states = RenderStates {
        write_mask: WriteMask::COLOR,
        depth_test: DepthTest::LessOrEqual,
        ..RenderStates::default()
    };
    sky.draw_arrays(states, pass.viewport, 3);
}
