//! Draws regions as the 3D pane would, for the benchmarks to time.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::{Rect, pos2};

use super::budget::{Budget, usual_quality};
use super::camera::Rig;
use super::gl::{Renderer, driver_name};
use super::lens::Lens;
use super::population::Population;
use super::scenery::{Scenery, Setting};
use super::shot::Shot;
use super::stream::{Order, Stream};
use crate::base::cancel::Cancel;
use crate::compile::{Compiler, Watchers, World};
use crate::disk::Origin;
use crate::paint::{ATLAS, MapLayer};
use crate::sprite::SpriteMode;
use crate::ui::state::Visibility;

/// The 3D pane in the usual layout at 1440 × 900.
pub(super) const PANE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(676.0, 276.0));
const LAPS: u8 = 9;

/// What drawing one view of a region took.
pub struct DrawTimes {
    /// The region's name, and that of the viewpoint or "orbit".
    pub view: String,
    /// The name that the graphics driver gives itself.
    pub driver: String,
    /// How many models stand in the whole world.
    pub models: usize,
    /// Each picture, once its ground was on the graphics card.
    pub frames: Vec<Duration>,
}

/// The pane's first view of a world, with all of its ground made.
pub(super) fn first_shot(world: &World, budget: Budget) -> Shot {
    let setting = Setting {
        ground: world.ground.clone(),
        layer: MapLayer::Materials,
        hour: super::USUAL_HOUR,
        palette: Arc::new(ATLAS.clone()),
    };
    let scenery = Scenery::new(&setting, None);
    let sight = Lens::new(Rig::default(), &scenery.land, PANE).sight;
    let order = Order {
        land: scenery.land.clone(),
        sight,
        chunks: world.region().chunks,
        budget,
        round: 0,
    };
    let population = Some(Population::new(world, &Visibility::default(), None));
    let stream = Stream::new(&order, None);
    let shot = Shot {
        scenery,
        stream,
        population,
        sight,
        budget,
        figure: None,
        selected: None,
        tint: None,
        shows_chunks: false,
    };
    moved(&shot, Rig::default(), world)
}

pub(super) fn moved(shot: &Shot, rig: Rig, world: &World) -> Shot {
    let land = &shot.scenery.land;
    let sight = Lens::new(rig, land, PANE).sight;
    let order = Order {
        land: land.clone(),
        sight,
        chunks: world.region().chunks,
        budget: shot.budget,
        round: 0,
    };
    let mut stream = Stream::new(&order, Some(&shot.stream));
    if !stream.is_complete {
        stream = Stream::new(&order, Some(&stream));
    }
    Shot { stream, sight, figure: rig.figure(land), ..shot.clone() }
}

fn compiled(region: &Path) -> Option<Arc<World>> {
    let origin = Origin::at(region);
    let request = origin
        .request(std::fs::read_to_string(region.join("region.yml")).ok()?, SpriteMode::Authored);
    let watchers = Watchers { cancel: &Cancel::default(), progress: &mut (), previews: None };
    Compiler::default().compile(&request, watchers).ok()?.world
}

/// Each region is a folder, and is drawn from its first view and from its viewpoints. This needs a display, and
/// gives nothing where there is none.
pub fn time_drawing(regions: &[&Path]) -> Vec<DrawTimes> {
    let mut all = Vec::new();
    let draw = |creation: &eframe::CreationContext| {
        let context = creation.gl.clone().ok_or("there is no OpenGL context")?;
        let driver = driver_name(&context);
        let budget = Budget::of(usual_quality(&driver));
        let mut renderer = Renderer::new(context)?;
        for world in regions.iter().filter_map(|region| compiled(region)) {
            let first = first_shot(&world, budget);
            let squares = first.population.iter().flat_map(|population| &population.squares);
            let models = squares.map(|square| square.members().count()).sum();
            for viewpoint in [None].into_iter().chain(world.region().viewpoints.iter().map(Some)) {
                let mut rig = Rig::default();
                if let Some(viewpoint) = viewpoint {
                    rig.take_up(viewpoint, &first.scenery.land);
                }
                let mut shot = moved(&first, rig, &world);
                let lap = |_| {
                    rig.yaw += 0.01;
                    shot.sight = Lens::new(rig, &first.scenery.land, PANE).sight;
                    let began = Instant::now();
                    renderer.update(
                        &shot,
                        [PANE.width(), PANE.height()]
                            .map(|side| (side * budget.oversampling) as u32),
                    );
                    std::hint::black_box(renderer.pixels());
                    began.elapsed()
                };
                let frames = Vec::from_iter((0..=LAPS).map(lap)).split_off(1);
                let view = format!(
                    "{}, {}",
                    world.region().meta.name,
                    viewpoint.map_or("orbit", |viewpoint| &viewpoint.id)
                );
                all.push(DrawTimes { view, driver: driver.clone(), models, frames });
            }
        }
        Err("there is nothing more to show".into())
    };
    _ = eframe::run_native("timing", eframe::NativeOptions::default(), Box::new(draw));
    all
}
