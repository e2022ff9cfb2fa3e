//! Compiling a region, and what the compile has to say.

use std::cell::RefCell;
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;
use std::ops::ControlFlow;

use super::lending::{List, LwBool, Texts, hand_over};
use super::region::LwRegion;
use super::status::{LwStatus, c_text, failure, given, guard};
use super::world::LwWorld;
use crate::api::{Diagnostic, Error, Severity};

thread_local! {
    static LAST_DIAGNOSTICS: RefCell<(Vec<Diagnostic>, Texts)> = RefCell::default();
}

/// Hears the name of the stage that is under way, which lasts only for the call. It returns 1 to go on or 0
/// to cancel, and must not throw.
pub type LwProgressFunction =
    Option<unsafe extern "C" fn(user: *mut c_void, stage: *const c_char) -> LwBool>;

/// One problem with a region or a file that it names.
#[repr(C)]
pub struct LwDiagnostic {
    /// "error", "warning" or "notice".
    pub severity: *const c_char,
    /// The path, from the region's folder.
    pub file: *const c_char,
    /// What is wrong.
    pub message: *const c_char,
    /// The likely fix, or "".
    pub hint: *const c_char,
    /// From 1, or 0 if it is about no line.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
}

/// Makes a region's world, on at most `threads` threads; 0 means every core. A region with errors gives
/// `BadSource`. `progress` may be null. It is called on this thread as each stage begins, and again every 20 ms.
///
/// # Safety
/// `progress` can be called with `user` until this returns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_world_compile(
    region: Option<&LwRegion>,
    threads: u32,
    progress: LwProgressFunction,
    user: *mut c_void,
    world: Option<&mut MaybeUninit<*mut LwWorld>>,
) -> LwStatus {
    let listen = |stage: &str| match progress {
        // SAFETY: the caller vouches for both, and the text outlives the call.
        Some(call) if unsafe { call(user, c_text(stage).as_ptr()) } == 0 => ControlFlow::Break(()),
        _ => ControlFlow::Continue(()),
    };
    guard(|| {
        LAST_DIAGNOSTICS.take();
        hand_over(world, "world", || {
            let made = given(region, "region")?.0.compile_with(threads as usize, listen);
            let diagnostics = match &made {
                Ok(world) => world.diagnostics().to_vec(),
                Err(Error::Invalid(diagnostics)) => diagnostics.clone(),
                Err(_) => Vec::new(),
            };
            LAST_DIAGNOSTICS.set((diagnostics, Texts::default()));
            made.map(LwWorld::new).map_err(failure)
        })
    })
}

/// Lists the errors, warnings and notices of this thread's latest compile, whether or not it made a world.
/// Their text lasts until this thread compiles again.
///
/// # Safety
/// `items` is null or has room for `room` items.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lw_last_diagnostics(
    items: *mut LwDiagnostic,
    room: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> LwStatus {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let list = unsafe { List::new(items, room, count) }?;
        LAST_DIAGNOSTICS.with_borrow(|(diagnostics, texts)| {
            list.fill(diagnostics, |found| LwDiagnostic {
                severity: texts.lend(match found.severity {
                    Severity::Error => "error",
                    Severity::Warning => "warning",
                    Severity::Notice => "notice",
                }),
                file: texts.lend(&found.file),
                message: texts.lend(&found.message),
                hint: texts.lend(found.hint.as_deref().unwrap_or_default()),
                line: found.line as u32,
                column: found.column as u32,
            })
        })
    })
}
