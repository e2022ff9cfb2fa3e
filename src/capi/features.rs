//! A bundle's features.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use super::LwTerrain;
use super::status::{LwStatus, c_text, given, guard};
use crate::bundle::{Feature, Stored};
use crate::chunk::Heightfield;

/// One placed feature. Its text is UTF-8, and lasts until the terrain is freed.
#[repr(C)]
pub struct LwFeature {
    /// The id of its pattern.
    pub pattern: *const c_char,
    /// Such as "feature.terrain.peat_bog".
    pub feature_type: *const c_char,
    /// Its whole snapshot as JSON, or null if its pattern was exported as a table.
    pub snapshot: *const c_char,
    /// Metres east.
    pub x: f64,
    /// Metres up: on this terrain as `lw_terrain_height` gives it, or on the sea or a lake.
    pub y: f64,
    /// Metres south.
    pub z: f64,
    /// Degrees clockwise from north.
    pub yaw: f64,
    /// For its model.
    pub scale: f64,
    /// Its number within its pattern, or 4294967295 if that is higher. `lw_terrain_feature_index` has it in full.
    pub index: u32,
}

#[derive(Default)]
pub(super) struct Features {
    /// Each pattern's id and type.
    patterns: Vec<[CString; 2]>,
    /// Each feature, with its snapshot moved out of it into text that C can read.
    all: Vec<(Option<CString>, Feature)>,
    /// Whether each is afloat, if the bundle has a surface. The rest stand on that, and not on the grid.
    afloat: Option<Vec<bool>>,
}

impl Features {
    pub fn of(bundle: &Stored) -> std::io::Result<Self> {
        let patterns = bundle
            .manifest
            .patterns
            .iter()
            .map(|pattern| [c_text(&pattern.id), c_text(&pattern.type_name)])
            .collect();
        let features = bundle.features()?;
        let has_a_surface = bundle.manifest.surface.is_some();
        let afloat = has_a_surface.then(|| bundle.are_afloat(&features)).transpose()?;
        let mut all = Vec::new();
        for mut feature in features {
            let snapshot = feature.snapshot.take().map(|snapshot| c_text(&snapshot));
            all.push((snapshot, feature));
        }
        Ok(Self { patterns, all, afloat })
    }

    fn numbered(&self, number: u64) -> Result<&(Option<CString>, Feature), (LwStatus, String)> {
        let missing =
            || (LwStatus::OutOfRange, format!("there is no feature {number}, of {}", self.len()));
        self.all.get(usize::try_from(number).unwrap_or(usize::MAX)).ok_or_else(missing)
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }
}

/// Reads a feature, numbered from 0 to under `LwInfo.feature_count`.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_feature(
    terrain: Option<&LwTerrain>,
    number: u64,
    feature: Option<&mut MaybeUninit<LwFeature>>,
) -> LwStatus {
    guard(|| {
        let terrain = given(terrain, "terrain")?;
        let features = &terrain.features;
        let (snapshot, found) = features.numbered(number)?;
        let [pattern, feature_type] = &features.patterns[found.pattern];
        let Feature { at, height, yaw, scale, index, .. } = found;
        let mut y = *height;
        if features.afloat.as_ref().is_some_and(|afloat| !afloat[number as usize]) {
            y = terrain.read(|field| field.height_at(*at))?.map_or(y, f64::from);
        }
        given(feature, "feature")?.write(LwFeature {
            pattern: pattern.as_ptr(),
            feature_type: feature_type.as_ptr(),
            snapshot: snapshot.as_ref().map_or(std::ptr::null(), |text| text.as_ptr()),
            x: at.x,
            y,
            z: at.z,
            yaw: *yaw,
            scale: *scale,
            index: u32::try_from(*index).unwrap_or(u32::MAX),
        });
        Ok(())
    })
}

/// Reads a feature's number within its pattern. From edition 2 that may need up to 53 bits.
#[unsafe(no_mangle)]
pub extern "C" fn lw_terrain_feature_index(
    terrain: Option<&LwTerrain>,
    number: u64,
    index: Option<&mut MaybeUninit<u64>>,
) -> LwStatus {
    guard(|| {
        let (_, found) = given(terrain, "terrain")?.features.numbered(number)?;
        given(index, "index")?.write(found.index);
        Ok(())
    })
}
