//! The stages from the terrain keys to the finished ground.

use std::sync::Arc;

use super::cache::Cache;
use super::run::{Halt, Run};
use super::stages::{Stages, Unkeyed};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::Keyed;
use crate::spec::{Edition, Region};
use crate::terrain::{
    BiomeMap, ClimateMap, Drainage, Fields, Ground, Materials, Plan, Previews, Relief,
    SignalSource, Surface, WaterRules, signals_of,
};

/// Is shown the same ground at lower resolutions, while the full one is computed.
pub(crate) type GroundPreviews<'a> = Option<&'a mut (dyn FnMut(Ground) + Send)>;

impl Run<'_> {
    pub(super) fn ground(&mut self, previews: GroundPreviews) -> Result<Ground, Halt> {
        let region = self.region;
        let plan = self.plan()?;
        self.diagnostics.extend_from_slice(&plan.remarks);

        let plan_key = Keyed::key_of(&plan);
        let mut show_preview = previews.map(|show| {
            move |coarse: Relief| {
                let key = plan_key.and(&("preview", coarse.lattice));
                if let Ok(ground) = preview(Keyed::new(key, coarse), region) {
                    show(ground);
                }
            }
        });
        let previews: Previews = show_preview.as_mut().map(|show| show as _);
        let relief = self.stages.run(
            "terrain",
            16 * plan.lattice.shape.len(),
            (&plan, Unkeyed(previews)),
            |(plan, Unkeyed(previews)), cancel| Relief::shape(plan, cancel, previews),
        )?;
        self.diagnostics.extend(relief.remarks());
        Ok(ground_on(relief, region, &mut self.stages)?)
    }

    fn plan(&mut self) -> Result<Keyed<Plan>, Halt> {
        let region = self.region;
        let rasters = self.layer_rasters()?;
        let samples: usize =
            rasters.heightmaps.values().map(|raster| raster.values.shape().len()).sum();
        let planned = self.stages.run(
            "import",
            4 * samples,
            (region.edition, &region.terrain, region.terrain_genome(), &rasters),
            |(edition, terrain, genome, rasters), _| {
                Ok(Plan::new(edition, terrain, genome, rasters).map(Arc::new))
            },
        )?;
        planned.transpose().map_err(|error| self.fail(*error))
    }
}

/// Runs the stages that follow the relief: water, climate and biomes.
fn ground_on(
    relief: Keyed<Relief>,
    region: &Region,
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

    let biomes = stages.run(
        "biomes",
        3 * samples,
        (&relief, &drainage, &fields, &region.biomes),
        |(relief, drainage, fields, table), _| Ok(BiomeMap::new(relief, drainage, fields, table)),
    )?;
    add_signals(&mut fields, &biomes, stages)?;
    let mut ground = Ground { relief, drainage, biomes, fields, surface: None, materials: None };
    if region.edition > Edition::First {
        add_surface(&mut ground, region, stages)?;
    }
    Ok(ground)
}

/// These stages only prepare. The surface is worked out where it is asked for.
fn add_surface(ground: &mut Ground, region: &Region, stages: &mut Stages) -> Result<(), Cancelled> {
    let genome = region.terrain_genome();
    let surface = stages.run(
        "surface",
        ground.lattice().shape.len(),
        (&ground.relief, &ground.drainage, region.terrain.detail, genome),
        |(relief, drainage, detail, genome), _| Ok(Surface::new(relief, drainage, detail, genome)),
    )?;
    let materials = stages.run_unannounced(
        "materials",
        (&region.materials, &ground.biomes, &ground.fields, &surface, genome),
        |(table, biomes, fields, surface, genome), _| {
            Ok(Materials::new(table, biomes, fields, surface, genome))
        },
    )?;
    ground.surface = Some(surface);
    ground.materials = Some(materials);
    Ok(())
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
fn preview(relief: Keyed<Relief>, region: &Region) -> Result<Ground, Cancelled> {
    let mut stages = Stages {
        cache: &mut Cache::default(),
        edition: region.edition,
        cancel: &Cancel::default(),
        progress: &mut (),
    };
    ground_on(relief, region, &mut stages)
}
