//! The stages from the terrain keys to the finished ground.

use std::sync::Arc;

use super::{Halt, Key, Run};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileSource, cause, extension, file_name};
use crate::base::limits::ASSET_BYTES;
use crate::raster::{self, Raster, RawLayout};
use crate::spec::{Form, Region};
use crate::terrain::{BiomeMap, ClimateMap, Drainage, Ground, Land, Plan, Rasters, Relief};

/// The content keys of the ground, as far as each stage.
pub(super) struct GroundKeys {
    pub relief: Key,
    pub water: Key,
    pub ground: Key,
}

impl Run<'_, '_> {
    pub(super) fn ground(&mut self) -> Result<(Ground, GroundKeys), Halt> {
        let (region, genome) = (self.region, self.region.terrain_genome());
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
        let (land, ground_key) =
            (Land { relief, drainage, climate }, climate_key.and(&region.biomes));
        let biomes = self.stage("biomes", ground_key, 3 * samples, |_| {
            Ok(BiomeMap::new(&land, &region.biomes))
        })?;
        Ok((
            Ground { land, biomes },
            GroundKeys { relief: relief_key, water: water_key, ground: ground_key },
        ))
    }

    fn layer_rasters(&mut self) -> Result<(Rasters, Key), Halt> {
        let (mut rasters, mut key) = (Rasters::default(), Key::default());
        for layer in self.region.terrain.layers.iter().filter(|layer| layer.enabled) {
            if let Form::Heightmap(keys) = &layer.form {
                let layout = RawLayout { columns: keys.columns, endian: keys.endian };
                let (raster, file) =
                    self.raster(&keys.path, layout, format!("{}.path", layer.key()))?;
                rasters.heightmaps.insert(layer.id.clone(), raster);
                key = key.and(&file);
            }
            if let Some(path) = layer.mask.as_ref().and_then(|mask| mask.image.as_ref()) {
                let (raster, file) =
                    self.raster(path, RawLayout::default(), format!("{}.mask.image", layer.key()))?;
                rasters.masks.insert(layer.id.clone(), raster);
                key = key.and(&file);
            }
        }
        Ok((rasters, key))
    }

    /// A decoded file and the key of its contents. `named_at` is the key that names it.
    pub(super) fn raster(
        &mut self,
        path: &str,
        layout: RawLayout,
        named_at: String,
    ) -> Result<(Arc<Raster>, Key), Halt> {
        let problem = |cause: &str, hint: &str| {
            Diagnostic::error(format!("cannot read `{path}`: {cause}"))
                .with_hint(hint)
                .about(&named_at)
        };
        let read = self.inputs.read(path, ASSET_BYTES);
        let bytes = read.map_err(|error| {
            self.fail(problem(&cause(&error), "paths are relative to the file that names them"))
        })?;
        // An SRTM tile's name gives its latitude.
        let key = Key::of_bytes(&bytes).and(&(layout, extension(path), file_name(path)));
        let decoded = self.stage("import", key, 8 * bytes.len(), |_| {
            Ok(raster::decode(path, &bytes, layout).map(Arc::new))
        })?;
        match &*decoded {
            Ok(raster) => Ok((raster.clone(), key)),
            Err(error) => Err(self.fail(problem(&error.cause, &error.hint))),
        }
    }
}

fn preview(relief: Relief, region: &Region) -> Ground {
    let drainage = Drainage::new(&relief, region.water);
    let climate = ClimateMap::new(&relief, &drainage, &region.climate, region.terrain_genome());
    let land =
        Land { relief: Arc::new(relief), drainage: Arc::new(drainage), climate: Arc::new(climate) };
    Ground { biomes: Arc::new(BiomeMap::new(&land, &region.biomes)), land }
}
