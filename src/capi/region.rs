//! Loading a region, and changing it.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::lending::hand_over;
use super::status::{LwStatus, bytes_at, failure, given, guard, not_null, text_at, within};
use crate::api::Region;
use crate::base::limits::{ASSET_BYTES, RESOLUTION};

/// The description of a kind of world. Several threads may compile one at once, while none changes it.
pub struct LwRegion(pub(super) Region);

/// Reads a region file, the folder that holds one, a bundle, or a heightmap.
///
/// # Safety
/// `path` is null or ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_region_open(
    path: *const c_char,
    region: Option<&mut MaybeUninit<*mut LwRegion>>,
) -> LwStatus {
    guard(|| {
        hand_over(region, "region", || {
            // SAFETY: the caller vouches for it.
            let path = unsafe { text_at(path, "path") }?;
            Region::open(path).map(LwRegion).map_err(failure)
        })
    })
}

/// Takes one of the samples that are built in, such as "skirmish" or "vale".
///
/// # Safety
/// `name` is null or ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_region_sample(
    name: *const c_char,
    region: Option<&mut MaybeUninit<*mut LwRegion>>,
) -> LwStatus {
    guard(|| {
        hand_over(region, "region", || {
            // SAFETY: the caller vouches for it.
            let name = unsafe { text_at(name, "name") }?;
            Region::sample(name).map(LwRegion).map_err(failure)
        })
    })
}

/// Takes the contents of a region file. It never reads the disk, so add each file that it names.
///
/// # Safety
/// `text` is null or ends in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_region_from_text(
    text: *const c_char,
    region: Option<&mut MaybeUninit<*mut LwRegion>>,
) -> LwStatus {
    guard(|| {
        hand_over(region, "region", || {
            // SAFETY: the caller vouches for it.
            let text = unsafe { bytes_at(text, "text") }?;
            Region::from_text(text).map(LwRegion).map_err(failure)
        })
    })
}

/// Takes a copy of a bare heightmap: metres, row by row, north row first, `cell` metres apart.
///
/// # Safety
/// `heights` is null or holds `columns * rows` floats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_region_from_heights(
    heights: *const f32,
    columns: u32,
    rows: u32,
    cell: f64,
    region: Option<&mut MaybeUninit<*mut LwRegion>>,
) -> LwStatus {
    guard(|| {
        hand_over(region, "region", || {
            not_null(heights, "heights")?;
            let columns = within(columns as usize, 2, RESOLUTION, "columns")?;
            let rows = within(rows as usize, 2, RESOLUTION, "rows")?;
            // SAFETY: it is not null, and the caller vouches for its length.
            let heights = unsafe { std::slice::from_raw_parts(heights, columns * rows) };
            Region::from_heights(heights, columns, cell).map(LwRegion).map_err(failure)
        })
    })
}

/// Supplies a copy of a library, a heightmap or art, by its path from the region's folder. It is used in
/// the place of any such file on disk. `bytes` may be null if `length` is 0.
///
/// # Safety
/// `path` is null or ends in a zero byte, and `bytes` is null or holds `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_region_add_file(
    region: Option<&mut LwRegion>,
    path: *const c_char,
    bytes: *const u8,
    length: usize,
) -> LwStatus {
    guard(|| {
        let LwRegion(region) = given(region, "region")?;
        // SAFETY: the caller vouches for it.
        let path = unsafe { text_at(path, "path") }?;
        let mut contents: &[u8] = &[];
        if within(length, 0, ASSET_BYTES, "length")? > 0 {
            not_null(bytes, "bytes")?;
            // SAFETY: it is not null, and the caller vouches for its length.
            contents = unsafe { std::slice::from_raw_parts(bytes, length) };
        }
        region.add_file(path, contents);
        Ok(())
    })
}

/// Changes a key, as `landwright set` does. The value is written as in the file, and "" removes the key.
///
/// # Safety
/// `key` and `value` are null or end in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_region_set(
    region: Option<&mut LwRegion>,
    key: *const c_char,
    value: *const c_char,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let key = unsafe { text_at(key, "key") }?;
        // SAFETY: as above.
        let value = unsafe { text_at(value, "value") }?;
        given(region, "region")?.0.set(key, value).map_err(failure)
    })
}

/// Changes the seed. The file and the command line write the same number in hexadecimal.
#[unsafe(no_mangle)]
pub extern "C" fn lw_region_set_genome(region: Option<&mut LwRegion>, genome: u64) -> LwStatus {
    guard(|| given(region, "region")?.0.set_genome(genome).map_err(failure))
}

/// Frees a region. Its worlds live on. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn lw_region_free(region: Option<Box<LwRegion>>) {
    guard(|| {
        drop(region);
        Ok(())
    });
}
