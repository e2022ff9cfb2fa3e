//! The stages from the terrain keys to the finished ground.

use std::sync::Arc;

use super::{ContentKey, Halt, Run};
use crate::spec::Region;
use crate::terrain::{BiomeMap, ClimateMap, Drainage, Ground, Land, Plan, Relief};

/// The content keys of the ground, as far as each stage.
pub(super) struct GroundKeys {
    pub relief: ContentKey,
    pub water: ContentKey,
    pub ground: ContentKey,
}

impl Run<'_, '_> {
    pub(super) fn ground(&mut self) -> Result<(Ground, GroundKeys), Halt> {
        let region = self.region;
        let genome = self.region.terrain_genome();
        let (rasters, files_key) = self.layer_rasters()?;
        let relief_key = files_key.and(&(&region.terrain, genome));
        let imported =
            rasters.heightmaps.values().map(|raster| 4 * raster.values.values().len()).sum();
        let planned = self.stage("import", relief_key, imported, |_| {
            Ok(Plan::new(&region.terrain, genome, rasters))
        })?;
        let plan = planned.as_ref().as_ref().map_err(|error| self.fail(*error.clone()))?;
        self.diagnostics.extend_from_slice(&plan.remarks);

        let samples = plan.lattice.shape.len();
        let relief = self.stage("terrain", relief_key, 16 * samples, |watchers| {
            let mut show =
                watchers.previews.as_mut().map(|show| |coarse| show(preview(coarse, region)));
            Ok(Relief::shape(plan, watchers.cancel, show.as_mut().map(|show| show as _))?)
        })?;
        self.diagnostics.extend(relief.remarks());

        let water_key = relief_key.and(&region.water);
        let drainage = self.stage("water", water_key, 18 * samples, |_| {
            Ok(Drainage::new(&relief, region.water))
        })?;
        let climate_key = water_key.and(&region.climate);
        let climate = self.stage("climate", climate_key, 6 * samples, |_| {
            Ok(ClimateMap::new(&relief, &drainage, &region.climate, genome))
        })?;
        let land = Land { relief, drainage, climate };
        let ground_key = climate_key.and(&region.biomes);
        let biomes = self.stage("biomes", ground_key, 3 * samples, |_| {
            Ok(BiomeMap::new(&land, &region.biomes))
        })?;
        Ok((
            Ground { land, biomes },
            GroundKeys { relief: relief_key, water: water_key, ground: ground_key },
        ))
    }
}

fn preview(relief: Relief, region: &Region) -> Ground {
    let drainage = Drainage::new(&relief, region.water);
    let climate = ClimateMap::new(&relief, &drainage, &region.climate, region.terrain_genome());
    let land =
        Land { relief: Arc::new(relief), drainage: Arc::new(drainage), climate: Arc::new(climate) };
    Ground { biomes: Arc::new(BiomeMap::new(&land, &region.biomes)), land }
}
