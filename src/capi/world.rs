//! What is known of a world as a whole.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use super::lending::{List, LwBool, Texts, copy_out};
use super::status::{LwStatus, failure, given, guard, text_at};
use crate::api::World;

/// A compiled region. Any number of threads may use one at once. All the text that it gives lasts until it is freed.
pub struct LwWorld {
    pub(super) world: World,
    pub(super) texts: Texts,
}

impl LwWorld {
    pub(super) fn new(world: World) -> Self {
        Self { world, texts: Texts::default() }
    }
}

/// A world's name and size.
#[repr(C)]
pub struct LwWorldInfo {
    /// The region's `meta.name`.
    pub name: *const c_char,
    /// The hash that `landwright check` prints.
    pub fingerprint: *const c_char,
    /// Metres from west to east.
    pub width: f64,
    /// Metres from north to south.
    pub depth: f64,
    /// Whether every expectation holds.
    pub passes: LwBool,
}

/// One entry of the region's `expect` list, as tested on a world.
#[repr(C)]
pub struct LwExpectation {
    /// What is expected, in words.
    pub text: *const c_char,
    /// Why it does not hold, or "".
    pub failure: *const c_char,
    /// The figure that was found. It is infinite where a start has none.
    pub actual: f64,
    /// Whether it holds.
    pub passed: LwBool,
}

/// Whether a world is dull.
#[repr(C)]
pub struct LwGrade {
    /// "crummy", "marginal" or "good", by the weakest axis that counts.
    pub verdict: *const c_char,
    /// The mean of the axes that count, from 0 to 1.
    pub score: f64,
}

/// One axis of the grade.
#[repr(C)]
pub struct LwAxis {
    /// Such as "local_contrast".
    pub name: *const c_char,
    /// What was found and, unless that is good, what to change.
    pub hint: *const c_char,
    /// From 0 to 1.
    pub score: f64,
    /// False if it is waived, or has nothing to measure.
    pub counts: LwBool,
}

/// Describes a world. The first call works out its fingerprint.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_info(
    world: Option<&LwWorld>,
    info: Option<&mut MaybeUninit<LwWorldInfo>>,
) -> LwStatus {
    guard(|| {
        let LwWorld { world, texts } = given(world, "world")?;
        let [width, depth] = world.size();
        given(info, "info")?.write(LwWorldInfo {
            name: texts.lend(world.name()),
            fingerprint: texts.lend(world.fingerprint()),
            width,
            depth,
            passes: world.passes().into(),
        });
        Ok(())
    })
}

/// Lists the expectations that are enabled, in the order of the file.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_expectations(
    world: Option<&LwWorld>,
    items: *mut LwExpectation,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let LwWorld { world, texts } = given(world, "world")?;
        list.fill(&Vec::from_iter(world.expectations()), |tested| LwExpectation {
            text: texts.lend(tested.text),
            failure: texts.lend(tested.failure.unwrap_or_default()),
            actual: tested.actual,
            passed: tested.passed.into(),
        })
    })
}

/// Grades a world. The first call measures it. One made from a bare heightmap is graded on its heights alone.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_grade(
    world: Option<&LwWorld>,
    grade: Option<&mut MaybeUninit<LwGrade>>,
) -> LwStatus {
    guard(|| {
        let LwWorld { world, texts } = given(world, "world")?;
        let grade = given(grade, "grade")?;
        let found = world.grade();
        grade.write(LwGrade { verdict: texts.lend(found.verdict), score: found.score });
        Ok(())
    })
}

/// Lists the seven axes of the grade.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_axes(
    world: Option<&LwWorld>,
    items: *mut LwAxis,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        let LwWorld { world, texts } = given(world, "world")?;
        list.fill(&world.grade().axes, |axis| LwAxis {
            name: texts.lend(axis.name),
            hint: texts.lend(&axis.hint),
            score: axis.score,
            counts: axis.counts.into(),
        })
    })
}

/// Renders a sprite of `size` by `size` pixels, from 8 to 512, as rows of RGBA bytes from the top. It needs
/// `4 * size * size` bytes. An id that starts with its group, as "units/elf_scout" does, need not be in any catalog.
///
/// # Safety
/// `id` is null or ends in a zero byte, and `pixels` is null or has room for `room` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_sprite(
    world: Option<&LwWorld>,
    id: *const c_char,
    size: u32,
    pixels: *mut u8,
    room: usize,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let id = unsafe { text_at(id, "id") }?;
        let picture = given(world, "world")?.world.sprite(id, size).map_err(failure)?;
        // SAFETY: the caller vouches for it.
        unsafe { copy_out(&picture, pixels, "pixels", room) }
    })
}

/// Frees a world and all the text that it has lent. Terrains that were made from it live on. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn lw_world_free(world: Option<Box<LwWorld>>) {
    guard(|| {
        drop(world);
        Ok(())
    });
}
