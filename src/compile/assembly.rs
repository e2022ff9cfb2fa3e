//! Makes one attempt's world from the results of its stages.

use std::sync::Arc;

use super::cache::Cache;
use super::custom_fields::CustomFields;
use super::previews::{Audience, Preview, StandIns};
use super::run::{Halt, Run};
use super::{Request, World, expectations};
use crate::base::content::ContentKey;
use crate::base::later::Later;
use crate::spec::Definition;

pub(super) fn make_world<'a>(
    run: &mut Run<'a>,
    request: &Request,
    definition: &Arc<Definition>,
    Audience { mut previews, last }: Audience<'a, '_>,
    is_lean: bool,
) -> Result<World, Halt> {
    // Files are read first, so that a missing one is reported before any long stage runs.
    let (sprites, catalog_paths) =
        if is_lean { Default::default() } else { run.sprites(request.sprites)? };
    let models = if is_lean { Default::default() } else { run.models(request.sprites)? };
    let images = run.field_images()?;
    let misses = run.stages.cache.misses;
    let (bare, mut customs) = run.ground(&images, &mut previews)?;
    let is_new_ground = run.stages.cache.misses > misses;

    let populate = |run: &mut Run, customs: &mut CustomFields| -> Result<World, Halt> {
        let (features, grade) = if is_lean {
            (run.features(&bare, customs)?, Later::default())
        } else {
            let (features, grade) = run.features_and_grade(&bare, customs)?;
            (features, grade.into())
        };
        let text = (request.file.path(), request.file.text());
        let files = run.inputs.content_keys();
        let mut world = World {
            expectations: Vec::new(),
            properties: features.properties,
            key: ContentKey::of(&(text, request.sprites, request.reading, files)),
            stages: Cache::default(),
            files: run.inputs.contents(),
            paths: definition.paths.iter().chain(&catalog_paths).cloned().collect(),
            companions: run.companions.clone(),
            definition: definition.clone(),
            anchors: features.anchors,
            placed: features.settled,
            unsettled: features.placed,
            routes: features.routes,
            fields: features.fields,
            ground: features.ground,
            request: request.clone(),
            bare: bare.clone(),
            sprites: sprites.clone(),
            models: models.clone(),
            grade,
        };
        world.expectations = expectations::test_all(&world, &mut run.stages)?;
        world.stages = run.stages.cache.in_use();
        Ok(world)
    };

    let has_roads = run.region.routes.iter().any(|route| route.enabled);
    let Some(show) = previews.filter(|_| has_roads) else { return populate(run, &mut customs) };
    // Old roads fit ground that has been drawn on or repainted, and none that was eroded again.
    let last = last.filter(|last| last.bare.eroded == bare.eroded);
    if is_new_ground {
        show(Preview::Ground(run.ground_to_show(&bare, &mut customs.clone(), last)?));
        return populate(run, &mut customs);
    }
    let said = run.diagnostics.len();
    // First the places move, then their roads and what stands along those, and last the scatter around them.
    for includes_roads in [true, false] {
        run.stages.stand_ins = last.and_then(|last| StandIns::of(last, run.region, includes_roads));
        let made = populate(run, &mut customs.clone());
        let Some(stand_ins) = run.stages.stand_ins.take().filter(|old| old.is_any_used.get())
        else {
            return made;
        };
        if let Ok(world) = made {
            let key = world.key.and(&("preview", includes_roads));
            show(Preview::World(Arc::new(World { key, ..world })));
        }
        run.diagnostics.truncate(said);
        if !stand_ins.has_old_roads.get() {
            break;
        }
    }
    populate(run, &mut customs)
}
