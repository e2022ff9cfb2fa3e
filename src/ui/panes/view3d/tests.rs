use eframe::egui::PaintCallbackInfo;
use eframe::glow::{self, HasContext};
use winit::platform::x11::EventLoopBuilderExtX11;

use super::batches::Batches;
use super::budget::{Budget, usual_quality};
use super::camera::{Mode, Rig};
use super::gl::Renderer;
use super::lens::Lens;
use super::timing::{PANE, first_shot, moved};
use crate::base::geometry::Point;
use crate::compile::tests::ISLAND;
use crate::compile::{Compiler, World};
use crate::spec::Viewpoint;
use crate::ui::ground_view::GroundView;
use crate::ui::mark::Mark;
use crate::ui::settings::Quality;

const LOW: Quality = Quality::Low;

/// A plain of 2 km, with a cliff round a plateau at [1500, 1000].
fn plain(others: &str) -> std::sync::Arc<World> {
    let layers = "[{id: land, kind: level, area: [[-9, -9], [2009, -9], [2009, 2009], [-9, 2009]], height: 20}, \
        {id: crag, kind: plateau, at: [1500, 1000], radius: 200, height: 90, edge: 0.1}]";
    let terrain = format!("terrain: {{size: 2000, resolution: 257, sea: none, layers: {layers}}}");
    Compiler::default().world(&format!("edition: 2\nmeta: {{name: t}}\n{terrain}\n{others}"))
}

fn standing(at: Point, yaw: f64, shot: &super::Shot) -> Rig {
    let mut rig = Rig::default();
    rig.take_up(
        &Viewpoint {
            id: String::new(),
            at,
            height: None,
            yaw,
            pitch: 0.0,
            orbit: None,
            hour: 12.0,
        },
        &shot.scenery.land,
    );
    rig
}

#[test]
fn a_walk_is_at_true_scale_and_is_stopped_by_a_cliff() {
    let world = plain("");
    let shot = first_shot(&world, Budget::of(LOW));
    let land = &shot.scenery.land;
    let mut rig = standing(Point::new(1000.0, 1000.0), 90.0, &shot);
    rig.exaggeration = 3.0;
    assert_eq!(rig.stretch(), 1.0);
    rig.walk(Point::new(100.0, 0.0), land, |at| land.height(at));
    assert!(rig.stopped_by.is_none() && (rig.place(land).x - 1100.0).abs() < 0.01);
    rig.walk(Point::new(400.0, 0.0), land, |at| land.height(at));
    assert!(rig.stopped_by > Some(45.0) && land.height(rig.place(land)) < 50.0);

    let mut on_top = standing(Point::new(1500.0, 1000.0), 270.0, &shot);
    on_top.walk(Point::new(-400.0, 0.0), land, |at| land.height(at));
    assert!(on_top.stopped_by.is_none() && (on_top.place(land).x - 1100.0).abs() < 0.01);
}

#[test]
fn a_walk_across_the_map_stays_under_the_cap_with_fine_ground_underfoot() {
    let world = plain("chunks: {memory: 16}");
    let mut shot = first_shot(&world, Budget::of(Quality::High));
    for along in (50..2000).step_by(150) {
        let at = Point::new(along.into(), 700.0);
        let before = shot.stream.bytes();
        shot = moved(&shot, standing(at, 90.0, &shot), &world);
        assert!(before + shot.stream.bytes() <= 16 << 20);
        let underfoot = &shot.stream.patches[&shot.stream.shown[0]];
        assert!(
            underfoot.spacing <= 1.0 && (underfoot.corner - at).length() < 100.0,
            "{}",
            underfoot.spacing
        );
    }
}

#[test]
fn a_forest_has_fewer_triangles_the_farther_it_is_and_still_shows_from_orbit() {
    let world = plain("features: [{id: pine, type: feature.terrain.pine, density: 25000}]");
    assert!(world.instances("pine").len() > 90_000);
    let budget = Budget::of(LOW);
    let orbit = first_shot(&world, budget);
    let population = orbit.population.as_ref().unwrap();
    let from_afar = Batches::in_sight(population, &orbit.sight, budget, None);
    assert!(
        from_afar.triangles == 0
            && (10_000..budget.specks * 11 / 10).contains(&(from_afar.speck_stands.len() / 3))
    );

    let walk = moved(&orbit, standing(Point::new(1000.0, 1000.0), 0.0, &orbit), &world);
    let from_within = Batches::in_sight(population, &walk.sight, budget, None);
    assert!(
        [true, false]
            .iter()
            .all(|&is_fine| from_within.all.iter().any(|batch| batch.is_fine == is_fine))
    );
    assert!(from_within.triangles <= 2 * budget.triangles);
    assert!(from_within.all.iter().flat_map(|batch| &batch.stands).all(|stand| stand[2] < 120.0));
}

#[test]
fn a_model_is_picked_where_it_is_seen_and_its_marker_steps_back() {
    let world = plain(
        "features: [{id: inn, use: house, instances: 1, pins: [{index: 0, at: [1000, 960]}]}]",
    );
    let shot = first_shot(&world, Budget::of(LOW));
    let lens = |rig: Rig| {
        let mut lens = Lens::new(rig, &shot.scenery.land, PANE);
        lens.population = shot.population.as_ref().map(|population| (&world, population));
        lens
    };
    let inn = Point::new(1000.0, 960.0);
    let near = lens(standing(Point::new(1000.0, 1000.0), 0.0, &shot));
    let wall = near.project(inn).unwrap() - eframe::egui::vec2(0.0, 12.0);
    assert_eq!(near.model_at(wall).map(|(_, mark)| mark), Some(Mark::Instance(0, 0)));
    assert!(near.model_at(wall + eframe::egui::vec2(150.0, 0.0)).is_none());
    assert!(
        near.is_plain_to_see(0, inn, 6.0) && !lens(Rig::default()).is_plain_to_see(0, inn, 6.0)
    );
}

#[test]
fn a_place_is_found_again_where_it_is_drawn_on_the_map_and_on_the_globe() {
    let world = Compiler::default()
        .world(&ISLAND.replace("resolution: 129", "resolution: 129\n  wrap: true"));
    let land = &first_shot(&world, Budget::of(LOW)).scenery.land.clone();
    for mode in [Mode::Orbit, Mode::Globe] {
        let mut rig = Rig::default();
        rig.switch(mode, land);
        let lens = Lens::new(rig, land, PANE);
        let at = rig.place(land) + Point::new(150.0, -100.0);
        assert!((lens.place(lens.project(at).unwrap()).unwrap() - at).length() < 120.0, "{mode:?}");
        assert_eq!(lens.project(Point::new(0.0, at.z)).is_none(), mode == Mode::Globe);
    }
}

#[test]
fn a_software_renderer_gets_the_lowest_quality() {
    let names = [
        "llvmpipe (LLVM 15.0.6, 256 bits)",
        "Mesa Intel(R) UHD Graphics 620",
        "NVIDIA GeForce RTX 3060/PCIe/SSE2",
    ];
    assert_eq!(names.map(usual_quality), [Quality::Low, Quality::Medium, Quality::High]);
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
fn gl_objects_do_not_pile_up_over_60_regenerations() {
    let mut counts = Vec::new();
    let options = eframe::NativeOptions {
        event_loop_builder: Some(Box::new(|events| _ = events.with_any_thread(true))),
        ..Default::default()
    };
    let regenerate = |creation: &eframe::CreationContext| {
        let gl = creation.gl.clone().unwrap();
        let mut renderer = Renderer::new(gl.clone()).unwrap();
        let mut compiler = Compiler::default();
        counts.push(live_objects(&gl));
        for round in 0..60_u8 {
            // A field has a mesh of its own in each world.
            let field = "features: [{id: a, use: field, instances: 1, geometry: {rectangle: {width: 900, height: 900}}, where: {slope: {max: 90}}}]";
            let text = format!(
                "edition: 2\n{ISLAND}{field}\nclimate: {{latitude: {}}}",
                40.0 + f32::from(round) / 100.0
            );
            let shot = first_shot(&compiler.world(&text), Budget::of(LOW));
            let viewport = PANE.with_max_x(100.0 + f32::from(round % 3));
            let info = PaintCallbackInfo {
                viewport,
                clip_rect: PANE,
                pixels_per_point: 1.0,
                screen_size_px: [160, 90],
            };
            renderer.paint(&shot, &info);
            counts.extend([5, 59].contains(&round).then(|| live_objects(&gl)));
        }
        Err("there is nothing more to show".into())
    };
    assert!(eframe::run_native("regenerations", options, Box::new(regenerate)).is_err());
    assert!(counts[1] > counts[0] + 3 * 16 && counts[2] == counts[1], "{counts:?}");
}

#[test]
fn the_first_view_shows_every_corner_in_a_pane_of_any_shape() {
    let shot = first_shot(&plain(""), Budget::of(LOW));
    let land = &shot.scenery.land;
    for size in [[500.0, 250.0], [300.0, 700.0], [1400.0, 300.0]] {
        let pane = eframe::egui::Rect::from_min_size(PANE.min, size.into());
        let lens = Lens::new(super::lens::overview(land, pane), land, pane);
        let (width, depth) = (land.map.width(), land.map.depth());
        let corners = [(0.0, 0.0), (width, 0.0), (0.0, depth), (width, depth)];
        let seen = corners.map(|(x, z)| lens.project(Point::new(x, z)).unwrap());
        let taken = eframe::egui::Rect::from_points(&seen);
        assert!(
            pane.contains_rect(taken) && (taken.size() / pane.size()).max_elem() > 0.55,
            "{size:?}"
        );
    }
}
