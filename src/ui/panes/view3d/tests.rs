use eframe::egui::{PaintCallbackInfo, Rect, pos2};
use eframe::glow::HasContext;
use winit::platform::x11::EventLoopBuilderExtX11;

use super::scenery::Scenery;
use super::*;
use crate::base::geometry::Point;
use crate::chunk::{Reach, Stream, Tiling, Window};
use crate::compile::Compiler;
use crate::compile::tests::ISLAND;
use crate::terrain::Ground;
use crate::ui::ground_view::GroundView;

const PANE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(160.0, 90.0));

fn shot(ground: &Ground, stretch: f32, rig: Rig) -> Shot {
    let palette = Arc::new(crate::paint::ATLAS.clone());
    let setting = Setting { ground: ground.clone(), layer: MapLayer::Biomes, stretch, palette };
    let scenery = Scenery::new(&setting, None);
    let lens = Lens::new(rig, &scenery, PANE);
    let mut stream =
        Stream::new(Window::new(Tiling { lattice: scenery.lattice, size: 16 }, Reach::default()));
    stream.advance(&scenery.surface, lens.viewer, usize::MAX);
    Shot {
        sight: lens.sight,
        scenery: scenery.clone(),
        stream: crate::base::content::Keyed::new(Default::default(), stream),
        tint: None,
        shows_chunks: false,
    }
}

#[test]
fn a_walker_sees_what_it_faces_and_not_the_chunks_behind() {
    let ground = Compiler::default().world(ISLAND).ground.clone();
    let mut rig = Rig::default();
    let scenery = shot(&ground, 1.0, Rig::default()).scenery;
    let target = Point::new(6000.0, 3000.0);
    let from_above = Lens::new(rig, &scenery, PANE);
    assert!(
        (from_above.place(from_above.project(scenery.lattice.centre()).unwrap()).unwrap()
            - scenery.lattice.centre())
        .length()
            < 120.0
    );

    rig.visit(
        Visit { at: Point::new(6000.0, 5900.0), stands: true, facing: Some(target) },
        &scenery,
    );
    let shot = shot(&ground, 1.0, rig);
    assert!((Lens::new(rig, &scenery, PANE).project(target).unwrap().x - 80.0).abs() < 0.1);
    assert!(
        shot.may_see(crate::chunk::ChunkId { column: 4, row: 1 })
            && shot.stream.meshes.keys().all(|&id| id.row < 5 || !shot.may_see(id))
    );
}

#[expect(unsafe_code, reason = "only GL itself knows what is alive")]
fn live_objects(gl: &glow::Context) -> usize {
    // SAFETY: the context is current, and these only ask whether a name is in use.
    let kinds = |name| unsafe {
        [
            gl.is_buffer(glow::NativeBuffer(name)),
            gl.is_texture(glow::NativeTexture(name)),
            gl.is_framebuffer(glow::NativeFramebuffer(name)),
        ]
    };
    (1..100_000)
        .filter_map(std::num::NonZeroU32::new)
        .flat_map(kinds)
        .filter(|&is_alive| is_alive)
        .count()
}

#[test]
#[ignore = "needs a display"]
fn gl_objects_do_not_pile_up_over_200_regenerations() {
    let ground = Compiler::default().world(ISLAND).ground.clone();
    let mut counts = Vec::new();
    let options = eframe::NativeOptions {
        event_loop_builder: Some(Box::new(|events| _ = events.with_any_thread(true))),
        ..Default::default()
    };
    let regenerate = |creation: &eframe::CreationContext| {
        let gl = creation.gl.clone().unwrap();
        let mut renderer = Renderer::new(gl.clone()).unwrap();
        counts.push(live_objects(&gl));
        for round in 0..200_u8 {
            let viewport = PANE.with_max_x(100.0 + f32::from(round % 3));
            let info = PaintCallbackInfo {
                viewport,
                clip_rect: PANE,
                pixels_per_point: 1.0,
                screen_size_px: [160, 90],
            };
            renderer.paint(&shot(&ground, 1.0 + f32::from(round) / 200.0, Rig::default()), &info);
            counts.extend([0, 199].contains(&round).then(|| live_objects(&gl)));
        }
        Err("there is nothing more to show".into())
    };
    assert!(eframe::run_native("regenerations", options, Box::new(regenerate)).is_err());
    assert!(counts[1] > counts[0] + 3 * 64 && counts[2] == counts[1], "{counts:?}");
}
