//! Finds and decodes the heightmaps and the masks that a region names.

use std::sync::Arc;

use wildmatch::WildMatch;

use super::custom_fields::FieldImages;
use super::run::{Halt, Run};
use crate::base::content::{ContentKey, Keyed};
use crate::base::diagnostic::Diagnostic;
use crate::base::files::{FileSource, cause, extension, file_name, folder_of, join};
use crate::base::limits::{ASSET_BYTES, TILE_BYTES, TILES};
use crate::base::words::grouped;
use crate::raster::{self, Input, Options, Raster, RasterError, Sidecars};
use crate::spec::{FieldSource, Heightmap, Layer, Mask, Pattern, Reading};
use crate::terrain::{Rasters, lattice};

/// A place in the region that names a raster.
struct RasterUse<'a> {
    /// What messages call it.
    name: String,
    paths: &'a [String],
    /// The key that names the files.
    key: String,
    /// The key of its `reading`, and the value that is written there.
    reading_key: String,
    reading: Option<Reading>,
    sizes_the_map: bool,
    options: Options,
}

fn heightmap_options(keys: &Heightmap) -> Options {
    Options {
        channel: keys.channel.clone(),
        encoding: keys.encoding,
        nodata: keys.nodata,
        unit: keys.unit,
        crop: keys.crop,
        flip: keys.flip && keys.crop.is_some(),
        has_range: keys.range.is_some(),
        columns: keys.columns,
        endian: keys.endian,
        ..Options::default()
    }
}

fn mask_options(channel: Option<&String>) -> Options {
    Options { is_mask: true, channel: channel.cloned(), ..Options::default() }
}

/// The error for a raster that states `reading: 1` and uses something that came later.
fn too_new_for_its_reading(usage: &RasterUse, files: usize) -> Option<Diagnostic> {
    if usage.reading != Some(Reading::First) {
        return None;
    }
    let newer = if files > 1 { "path" } else { usage.options.newer_key()? };
    let what = if newer == "path" { "tiles".to_owned() } else { format!("`{newer}`") };
    let error = Diagnostic::error(format!("`reading: 1` does not know {what}"));
    Some(error.with_hint("remove `reading`").about(&usage.reading_key))
}

impl Run<'_> {
    /// Those of the enabled layers before erosion, and of the erosion.
    pub(super) fn layer_rasters(&mut self) -> Result<Rasters, Halt> {
        let mut rasters = self.rasters_of(&self.region.terrain.layers)?;
        rasters.erosion_mask.image = self.erosion_mask()?;
        Ok(rasters)
    }

    pub(super) fn field_images(&mut self) -> Result<FieldImages, Halt> {
        let mut images = FieldImages::new();
        for field in &self.region.fields {
            let Some(FieldSource::Image(path)) = field.source() else { continue };
            let usage = RasterUse {
                name: path.clone(),
                paths: std::slice::from_ref(path),
                key: format!("{}.image", field.key()),
                reading_key: field.key(),
                reading: Some(Reading::Second),
                sizes_the_map: false,
                options: mask_options(field.channel.as_ref()),
            };
            images.insert(field.id.clone(), self.raster(usage)?);
        }
        Ok(images)
    }

    pub(super) fn rasters_of(&mut self, layers: &[Layer]) -> Result<Rasters, Halt> {
        let mut rasters = Rasters::default();
        let layers = layers.iter().filter(|layer| layer.enabled);
        for (position, layer) in layers.enumerate() {
            if let Some(keys) = &layer.heightmap() {
                let raster = self.raster(RasterUse {
                    name: keys.name(),
                    paths: &keys.path,
                    key: format!("{}.path", layer.key()),
                    reading_key: format!("{}.reading", layer.key()),
                    reading: layer.reading,
                    sizes_the_map: position == 0 && !layer.is_finish,
                    options: heightmap_options(keys),
                })?;
                rasters.heightmaps.insert(layer.id.clone(), raster);
            }
            if let Some(raster) = self.layer_mask(layer)? {
                rasters.masks.entry(layer.id.clone()).or_default().image = Some(raster);
            }
        }
        Ok(rasters)
    }

    fn layer_mask(&mut self, layer: &Layer) -> Result<Option<Keyed<Raster>>, Halt> {
        self.mask_image(layer.mask.as_ref(), &layer.key(), layer.reading)
    }

    fn erosion_mask(&mut self) -> Result<Option<Keyed<Raster>>, Halt> {
        let erosion = self.region.terrain.erosion.as_ref();
        let mask = erosion.and_then(|erosion| erosion.mask.as_ref());
        self.mask_image(mask, "terrain.erosion", Some(Reading::Second))
    }

    /// `owner` is the key of what has the mask.
    fn mask_image(
        &mut self,
        mask: Option<&Mask>,
        owner: &str,
        reading: Option<Reading>,
    ) -> Result<Option<Keyed<Raster>>, Halt> {
        let Some(Mask { image: Some(path), channel, .. }) = mask else { return Ok(None) };
        let usage = RasterUse {
            name: path.clone(),
            paths: std::slice::from_ref(path),
            key: format!("{owner}.mask.image"),
            reading_key: format!("{owner}.reading"),
            reading,
            sizes_the_map: false,
            options: mask_options(channel.as_ref()),
        };
        self.raster(usage).map(Some)
    }

    pub(super) fn pattern_mask(
        &mut self,
        pattern: &Pattern,
    ) -> Result<Option<Keyed<Raster>>, Halt> {
        if !pattern.enabled {
            return Ok(None);
        }
        let Some(mask) = &pattern.rules.mask else { return Ok(None) };
        let usage = RasterUse {
            name: mask.image.clone(),
            paths: std::slice::from_ref(&mask.image),
            key: format!("{}.where.mask", pattern.key()),
            reading_key: format!("{}.where.mask.reading", pattern.key()),
            reading: mask.reading,
            sizes_the_map: false,
            options: mask_options(mask.channel.as_ref()),
        };
        self.raster(usage).map(Some)
    }

    fn raster(&mut self, mut usage: RasterUse) -> Result<Keyed<Raster>, Halt> {
        usage.options.reading = usage.reading.unwrap_or(self.reading);
        let unreadable = |error: &RasterError| {
            let path = error.path.as_ref().unwrap_or(&usage.name);
            let message = format!("cannot read `{path}`: {}", error.cause);
            Diagnostic::error(message).with_hint(&error.hint).about(&usage.key)
        };
        let inputs = self.raster_inputs(&usage).map_err(|error| self.fail(unreadable(&error)))?;
        if let Some(error) = too_new_for_its_reading(&usage, inputs.len()) {
            return Err(self.fail(error));
        }

        let bytes = inputs.iter().map(|input| 8 * input.bytes.len()).sum();
        let inputs: Keyed<Vec<Input>> = Keyed::new(self.key_of_inputs(&inputs), inputs);
        let decoded = self.stages.run(
            "import",
            bytes,
            (&usage.name, inputs, &usage.options),
            |(name, inputs, options), _| Ok(raster::read(name, &inputs, options).map(Arc::new)),
        )?;
        let raster = decoded.transpose().map_err(|error| self.fail(unreadable(&error)))?;
        if usage.options.is_mask {
            let remarks = raster.remarks.iter().map(|remark| remark.clone().about(&usage.key));
            self.diagnostics.extend(remarks);
        }
        if usage.reading.is_none() {
            self.note_correction(&raster, &usage);
        }
        Ok(raster)
    }

    /// Names count too: they place tiles, and they are in the remarks.
    fn key_of_inputs(&self, inputs: &[Input]) -> ContentKey {
        let mut contents = Vec::new();
        for Input { path, bytes: _, sidecars } in inputs {
            let paths = sidecars.files().map(|(path, _)| path).chain([&**path]);
            let files = Vec::from_iter(paths.map(|path| (path, self.inputs.key_of(path))));
            contents.push((files, sidecars.unused()));
        }
        ContentKey::of(&contents)
    }

    /// Tells the designer if the first release read this file differently.
    fn note_correction(&mut self, raster: &Raster, usage: &RasterUse) {
        let Some(correction) = &raster.correction else { return };
        let mut changes = Vec::from_iter(correction.values.clone());
        let map = |cell| {
            lattice(self.region.edition, &self.region.terrain, Some((raster.values.shape(), cell)))
                .ok()
        };
        if usage.sizes_the_map
            && let Some(now) = map(raster.cell)
            && map(correction.first_cell) != Some(now)
        {
            changes.push(format!("the map is {:.0} × {:.0} m", now.width(), now.depth()));
        }
        if changes.is_empty() {
            return;
        }
        let message = format!(
            "the first release misread `{}`, so this world differs from the one that it made: {}",
            usage.name,
            changes.join(", and ")
        );
        let owner = if usage.reading_key.ends_with("mask.reading") { "mask" } else { "layer" };
        let hint = format!(
            "`reading: 1` on the {owner} gives the old world, and `reading: 2` ends this notice"
        );
        self.diagnostics.push(Diagnostic::notice(message).with_hint(hint).about(&usage.key));
        self.corrected.push(usage.reading_key.clone());
    }

    fn raster_inputs(&mut self, usage: &RasterUse) -> Result<Vec<Input>, RasterError> {
        let mut inputs: Vec<Input> = Vec::new();
        let mut total = 0;
        for named in usage.paths {
            let paths =
                if usage.options.is_mask { vec![named.clone()] } else { self.tiles(named)? };
            if inputs.len() + paths.len() > TILES {
                let cause = format!("it names over {} tiles", grouped(TILES));
                return Err(RasterError::new(cause, "name only those that you need"));
            }
            for path in paths {
                let input = self.raster_input(path, &usage.options)?;
                total += input.bytes.len() as u64;
                if total > TILE_BYTES {
                    let cause = format!("its tiles are over {} gigabytes in all", TILE_BYTES >> 30);
                    return Err(RasterError::new(cause, "name only those that you need"));
                }
                let found = input.sidecars.files().map(|(path, _)| path).chain([&*input.path]);
                let unnamed = found.filter(|path| path != named);
                self.companions.extend(unnamed.map(|path| (path.to_owned(), named.clone())));
                if inputs.iter().all(|other| other.path != input.path) {
                    inputs.push(input);
                }
            }
        }
        Ok(inputs)
    }

    fn raster_input(&self, path: String, options: &Options) -> Result<Input, RasterError> {
        let bytes = self.inputs.read(&path, ASSET_BYTES).map_err(|error| RasterError {
            path: Some(path.clone()),
            ..RasterError::new(cause(&error), "paths are relative to the file that names them")
        })?;
        self.inputs.own(&path);
        // A mask is stretched over the map, wherever it lies in the world.
        let has_sidecars = !options.is_mask
            && (options.reading != Reading::First || options.newer_key().is_some());
        let sidecars =
            if has_sidecars { Sidecars::find(&path, self.inputs) } else { Sidecars::default() };
        for unused in sidecars.unused() {
            self.inputs.disown(unused);
        }
        Ok(Input { path, bytes, sidecars })
    }

    /// The file of this very name, or else those that it matches as a pattern.
    fn tiles(&self, named: &str) -> Result<Vec<String>, RasterError> {
        let pattern = file_name(named);
        if !pattern.contains(['*', '?']) || self.inputs.read(named, ASSET_BYTES).is_ok() {
            return Ok(vec![named.to_owned()]);
        }
        let folder = folder_of(named);
        let matcher = WildMatch::new_case_insensitive(pattern);
        // `tiles/*` means the heightmaps there, and not their sidecars or an engine's files.
        let is_tile = |name: &String| {
            let ending = extension(name);
            let is_raster = raster::EXTENSIONS.contains(&&*ending) || ending == extension(pattern);
            matcher.matches(name) && is_raster && !name.starts_with('.')
        };
        let names = self.inputs.list(&folder).unwrap_or_default().into_iter().filter(is_tile);
        let paths: Vec<String> = names.map(|name| join(&folder, &name)).collect();
        if paths.is_empty() {
            let hint = "`*` and `?` stand for letters of a file's name, and not of a folder's";
            let error = RasterError::new("no file matches it", hint);
            return Err(RasterError { path: Some(named.to_owned()), ..error });
        }
        Ok(paths)
    }
}
