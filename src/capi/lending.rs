//! How text and lists reach the caller.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;
use std::sync::{PoisonError, RwLock};

use super::status::{Fallible, c_text, given, not_null, within};

/// 1 for true and 0 for false.
pub type LwBool = u32;

/// Text that has been lent. Each is kept once, and stays where it is until all are dropped.
#[derive(Default)]
pub(super) struct Texts(RwLock<HashMap<String, CString>>);

impl Texts {
    pub fn lend(&self, text: &str) -> *const c_char {
        if let Some(kept) = self.0.read().unwrap_or_else(PoisonError::into_inner).get(text) {
            return kept.as_ptr();
        }
        let mut all = self.0.write().unwrap_or_else(PoisonError::into_inner);
        all.entry(text.to_owned()).or_insert_with(|| c_text(text)).as_ptr()
    }
}

/// The caller's array for a list, and where it hears how long the whole list is.
pub(super) struct List<'a, T> {
    items: &'a mut [MaybeUninit<T>],
    count: &'a mut usize,
}

impl<'a, T> List<'a, T> {
    /// Leaves 0 in `count` until it is filled.
    ///
    /// # Safety
    /// `items` is null or has room for `room` items.
    pub unsafe fn new(
        items: *mut T,
        room: usize,
        count: Option<&'a mut MaybeUninit<usize>>,
    ) -> Fallible<Self> {
        let count = given(count, "count")?.write(0);
        if room == 0 {
            return Ok(Self { items: &mut [], count });
        }
        not_null(items, "items")?;
        // SAFETY: it is not null, and the caller vouches for its room.
        let items = unsafe { std::slice::from_raw_parts_mut(items.cast(), room) };
        Ok(Self { items, count })
    }

    /// Only those that fit are converted.
    pub fn fill<Found>(self, found: &[Found], mut convert: impl FnMut(&Found) -> T) -> Fallible {
        for (item, one) in self.items.iter_mut().zip(found) {
            item.write(convert(one));
        }
        *self.count = found.len();
        Ok(())
    }
}

/// Copies all of `found` into the caller's array, or nothing if it does not fit.
///
/// # Safety
/// `array` is null or has room for `room` items.
pub(super) unsafe fn copy_out<T: Copy>(
    found: &[T],
    array: *mut T,
    name: &str,
    room: usize,
) -> Fallible {
    not_null(array, name)?;
    within(room, found.len(), usize::MAX, "room")?;
    // SAFETY: it is not null, the caller vouches for its room, and that has been found enough.
    unsafe { array.copy_from_nonoverlapping(found.as_ptr(), found.len()) };
    Ok(())
}

/// Makes something for the caller to own, and leaves null in `out` unless that succeeds.
pub(super) fn hand_over<T>(
    out: Option<&mut MaybeUninit<*mut T>>,
    name: &str,
    make: impl FnOnce() -> Fallible<T>,
) -> Fallible {
    let out = given(out, name)?.write(std::ptr::null_mut());
    *out = Box::into_raw(Box::new(make()?));
    Ok(())
}
