//! The stages from the terrain keys to the finished ground.

use std::sync::Arc;

use super::cache::Cache;
use super::custom_fields::{Available, CustomFields, FieldImages};
use super::previews::{Preview, Previews};
use super::run::{Halt, Run};
use super::stages::{Stages, Unkeyed};
use super::world::World;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::{ContentKey, Keyed};
use crate::spec::{Biomes, Edition, Layer, Mask, Region, Stage};
use crate::terrain::{
    self, BiomeMap, ClimateMap, Drainage, Field, Fields, Finish, Ground, Materials, Plan, Rasters,
    Relief, SignalSource, Surface, WaterRules, signals_of, too_many_strokes,
};

/// The ground as features find it.
#[derive(Clone)]
pub(super) struct BareGround {
    /// It has no materials yet, and no fields but the signals.
    pub ground: Ground,
    /// What `prefer` ranks against.
    pub usual: Ground,
    /// The key of the relief before its finish.
    pub eroded: ContentKey,
}

impl<'a> Run<'a> {
    pub(super) fn ground<'i>(
        &mut self,
        images: &'i FieldImages,
        previews: &mut Previews,
    ) -> Result<(BareGround, CustomFields<'i>), Halt>
    where
        'a: 'i,
    {
        let region = self.region;
        let terrain = &region.terrain;
        let mut rasters = self.layer_rasters()?;
        let mut finish_rasters = self.rasters_of(&terrain.finish)?;
        let map = Plan::lattice_of(region.edition, terrain, &rasters)
            .map_err(|error| self.fail(*error))?;
        if let Some(error) = too_many_strokes(region, map) {
            return Err(self.fail(error));
        }
        let mut customs = CustomFields::new(region, images, map);
        let erosion_mask = terrain.erosion.as_ref().and_then(|erosion| erosion.mask.as_ref());
        rasters.erosion_mask.field = field_of_mask(erosion_mask, &mut customs, &mut self.stages)?;
        add_mask_fields(&mut rasters, &terrain.layers, &mut customs, &mut self.stages)?;
        add_mask_fields(&mut finish_rasters, &terrain.finish, &mut customs, &mut self.stages)?;
        let plan = self.plan(&rasters)?;
        self.diagnostics.extend_from_slice(&plan.remarks);
        let finish = Finish::of(region, finish_rasters);

        let mut show_preview = previews.as_mut().map(|show| {
            |coarse: Relief| {
                if let Ok(ground) = preview(coarse, &plan, finish.as_ref(), region, images) {
                    show(Preview::Ground(ground));
                }
            }
        });
        let previews: terrain::Previews = show_preview.as_mut().map(|show| show as _);
        let stages = &mut self.stages;
        let eroded = stages.run(
            "terrain",
            16 * map.shape.len(),
            (&plan, Unkeyed(previews)),
            |(plan, Unkeyed(previews)), cancel| Relief::shape(plan, cancel, previews),
        )?;
        let relief = finished(&eroded, finish.as_ref(), &plan, stages)?;
        self.diagnostics.extend(relief.remarks());
        let mut ground = ground_on(relief, region, &region.biomes, &mut customs, stages)?;
        let usual = usual_ground(&ground, eroded.clone(), region, &mut customs, stages)?;
        ground.surface = surface(&ground, region, stages)?;
        Ok((BareGround { ground, usual, eroded: Keyed::key_of(&eroded) }, customs))
    }

    /// New ground as it is shown while its roads are laid, with the earthworks of the last world.
    pub(super) fn ground_to_show(
        &mut self,
        bare: &BareGround,
        customs: &mut CustomFields,
        last: Option<&World>,
    ) -> Result<Ground, Cancelled> {
        let mut ground = bare.ground.clone();
        if let Some(earthworks) = last.and_then(|last| last.ground.earthworks()) {
            ground = ground.with_earthworks(earthworks.clone());
        }
        dressed_early(&ground, customs, self.region, &mut self.stages)
    }

    fn plan(&mut self, rasters: &Rasters) -> Result<Keyed<Plan>, Halt> {
        let region = self.region;
        let samples: usize =
            rasters.heightmaps.values().map(|raster| raster.values.shape().len()).sum();
        let planned = self.stages.run(
            "import",
            4 * samples,
            (region.edition, &region.terrain, region.terrain_genome(), rasters),
            |(edition, terrain, genome, rasters), _| {
                Ok(Plan::new(edition, terrain, genome, rasters).map(Arc::new))
            },
        )?;
        planned.transpose().map_err(|error| self.fail(*error))
    }
}

fn field_of_mask(
    mask: Option<&Mask>,
    customs: &mut CustomFields,
    stages: &mut Stages,
) -> Result<Option<Keyed<Field>>, Cancelled> {
    let name = mask.and_then(|mask| mask.field.as_ref());
    Ok(customs.named(name, Available::default(), stages)?.pop())
}

fn add_mask_fields(
    rasters: &mut Rasters,
    layers: &[Layer],
    customs: &mut CustomFields,
    stages: &mut Stages,
) -> Result<(), Cancelled> {
    for layer in layers.iter().filter(|layer| layer.enabled) {
        if let Some(field) = field_of_mask(layer.mask.as_ref(), customs, stages)? {
            rasters.masks.entry(layer.id.clone()).or_default().field = Some(field);
        }
    }
    Ok(())
}

fn finished(
    eroded: &Keyed<Relief>,
    finish: Option<&Finish>,
    plan: &Keyed<Plan>,
    stages: &mut Stages,
) -> Result<Keyed<Relief>, Cancelled> {
    let Some(finish) = finish else { return Ok(eroded.clone()) };
    let bytes = 28 * eroded.lattice.shape.len();
    stages.run("finish", bytes, (finish, eroded, plan), |(finish, eroded, plan), cancel| {
        finish.apply(eroded, plan, cancel)
    })
}

/// The ground without its finish, its courses, or the biomes that the region's own fields give. It is made
/// only if a pattern prefers something, and costs nothing where there is none of those.
fn usual_ground(
    ground: &Ground,
    eroded: Keyed<Relief>,
    region: &Region,
    customs: &mut CustomFields,
    stages: &mut Stages,
) -> Result<Ground, Cancelled> {
    if region.patterns.iter().all(|pattern| pattern.prefer.is_empty()) {
        return Ok(ground.clone());
    }
    let mut table = region.biomes.clone();
    table.rules.retain(|rule| rule.when.iter().all(|(name, _)| region.field(name).is_none()));
    ground_on(eroded, region, &table, customs, stages)
}

/// Runs the stages that follow the relief: water, climate and biomes.
fn ground_on(
    relief: Keyed<Relief>,
    region: &Region,
    table: &Biomes,
    customs: &mut CustomFields,
    stages: &mut Stages,
) -> Result<Ground, Cancelled> {
    let samples = relief.lattice.shape.len();
    let mut fields = Fields::default();
    add_signals(&mut fields, &relief, stages)?;

    let drainage = stages.run(
        "water",
        18 * samples,
        (&relief, WaterRules::of(region)),
        |(relief, rules), _| Ok(Drainage::new(relief, rules)),
    )?;
    add_signals(&mut fields, &drainage, stages)?;

    let climate = stages.run(
        "climate",
        6 * samples,
        (region.edition, &relief, &drainage, &region.climate, region.terrain_genome()),
        |(edition, relief, drainage, keys, genome), _| {
            Ok(ClimateMap::new(edition, relief, drainage, keys, genome))
        },
    )?;
    add_signals(&mut fields, &climate, stages)?;

    let available = Available {
        signals: Some(&fields),
        water: Some((&relief, &drainage)),
        ..Available::default()
    };
    let rules = table.rules.iter().filter(|rule| rule.enabled);
    let read = customs.named(
        rules.flat_map(|rule| &rule.when).map(|(name, _)| name),
        available,
        stages,
    )?;
    let biomes = stages.run(
        "biomes",
        3 * samples,
        (&relief, &drainage, fields.with(&read), table),
        |(relief, drainage, fields, table), _| Ok(BiomeMap::new(relief, drainage, &fields, table)),
    )?;
    add_signals(&mut fields, &biomes, stages)?;
    Ok(Ground { relief, drainage, biomes, fields, surface: None, materials: None })
}

/// This stage only prepares. The surface is worked out where it is asked for.
fn surface(
    ground: &Ground,
    region: &Region,
    stages: &mut Stages,
) -> Result<Option<Keyed<Surface>>, Cancelled> {
    if region.edition == Edition::First {
        return Ok(None);
    }
    Ok(Some(surface_with(region.terrain.detail, ground, region, stages)?))
}

pub(super) fn surface_with(
    detail: f32,
    ground: &Ground,
    region: &Region,
    stages: &mut Stages,
) -> Result<Keyed<Surface>, Cancelled> {
    stages.run(
        "surface",
        ground.lattice().shape.len(),
        (&ground.relief, &ground.drainage, detail, region.terrain_genome()),
        |(relief, drainage, detail, genome), _| Ok(Surface::new(relief, drainage, detail, genome)),
    )
}

/// The ground as it is shown and exported: with these biomes, the region's own fields, and its materials.
pub(super) fn dressed(
    bare: &Ground,
    biomes: Keyed<BiomeMap>,
    customs: &[Keyed<Field>],
    region: &Region,
    stages: &mut Stages,
) -> Result<Ground, Cancelled> {
    let mut signals = bare.fields.before(Stage::Biomes);
    add_signals(&mut signals, &biomes, stages)?;
    let mut ground = Ground { biomes, fields: signals.with(customs), ..bare.clone() };
    if let Some(surface) = &ground.surface {
        let is_read = |field: &&Keyed<Field>| {
            region
                .materials
                .rules
                .iter()
                .flat_map(|rule| &rule.when)
                .any(|(name, _)| *name == field.name)
        };
        let read = signals.with(&Vec::from_iter(customs.iter().filter(is_read).cloned()));
        ground.materials = Some(stages.run_unannounced(
            "materials",
            (&region.materials, &ground.biomes, &read, surface, region.terrain_genome()),
            |(table, biomes, fields, surface, genome), _| {
                Ok(Materials::new(table, biomes, fields, surface, genome))
            },
        )?);
    }
    Ok(ground)
}

fn add_signals(
    fields: &mut Fields,
    result: &Keyed<impl SignalSource>,
    stages: &mut Stages,
) -> Result<(), Cancelled> {
    let signals =
        stages.run_unannounced("signals", (result, stages.edition), |(result, edition), _| {
            Ok(signals_of(result, edition))
        })?;
    *fields = fields.with(&signals);
    Ok(())
}

/// Nothing of a preview is kept.
fn preview(
    coarse: Relief,
    plan: &Keyed<Plan>,
    finish: Option<&Finish>,
    region: &Region,
    images: &FieldImages,
) -> Result<Ground, Cancelled> {
    let stages = &mut Stages {
        cache: &mut Cache::default(),
        edition: region.edition,
        cancel: &Cancel::default(),
        progress: &mut (),
        stand_ins: None,
    };
    let mut customs = CustomFields::new(region, images, coarse.lattice);
    let eroded = Keyed::new(Keyed::key_of(plan).and(&("preview", coarse.lattice)), coarse);
    let relief = finished(&eroded, finish, plan, stages)?;
    let mut ground = ground_on(relief, region, &region.biomes, &mut customs, stages)?;
    ground.surface = surface(&ground, region, stages)?;
    dressed_early(&ground, &mut customs, region, stages)
}

/// With the fields that can be had before any feature is placed.
fn dressed_early(
    ground: &Ground,
    customs: &mut CustomFields,
    region: &Region,
    stages: &mut Stages,
) -> Result<Ground, Cancelled> {
    let fields = customs.up_to(Stage::Climate, Available::on(ground), stages)?;
    dressed(ground, ground.biomes.clone(), &fields, region, stages)
}
