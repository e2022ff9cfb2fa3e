//! How a call across the boundary reports failure, and checks its pointers.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::api::Error;

/// What every call that can fail returns. After any but `Ok`, `lw_last_error` says why. Later releases may
/// add statuses, so take any that you do not know for a failure.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LwStatus {
    /// It worked.
    Ok = 0,
    /// A pointer that is needed was null.
    NullPointer = 1,
    /// A size, an index or a number is out of range.
    OutOfRange = 2,
    /// The position is not on the terrain, so it has no height.
    Outside = 3,
    /// A file, a region, or a height from the source could not be used.
    BadSource = 4,
    /// A fault in Landwright.
    Internal = 5,
    /// Nothing has the name that was asked for.
    NotFound = 6,
    /// The progress function stopped the compile.
    Cancelled = 7,
}

pub(super) type Fallible<T = ()> = Result<T, (LwStatus, String)>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

pub(super) fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', "")).unwrap_or_default()
}

/// Runs the body of a call, letting no panic out.
pub(super) fn guard(body: impl FnOnce() -> Fallible) -> LwStatus {
    let (status, message) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return LwStatus::Ok,
        Ok(Err(failure)) => failure,
        Err(_) => (LwStatus::Internal, "Landwright failed; please report this".to_owned()),
    };
    // A thread that is ending has nowhere to keep the message, and still gets the status.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_text(&message)));
    status
}

pub(super) fn given<T>(pointer: Option<T>, name: &str) -> Fallible<T> {
    pointer.ok_or_else(|| null_pointer(name))
}

pub(super) fn not_null<T>(pointer: *const T, name: &str) -> Fallible {
    if pointer.is_null() { Err(null_pointer(name)) } else { Ok(()) }
}

fn null_pointer(name: &str) -> (LwStatus, String) {
    (LwStatus::NullPointer, format!("`{name}` is null"))
}

pub(super) fn within<T: PartialOrd + std::fmt::Display>(
    value: T,
    least: T,
    most: T,
    name: &str,
) -> Fallible<T> {
    Error::unless_within(value, least, most, name).map_err(failure)
}

pub(super) fn failure(error: Error) -> (LwStatus, String) {
    let status = match error {
        Error::Unreadable(_) | Error::Invalid(_) => LwStatus::BadSource,
        Error::Cancelled => LwStatus::Cancelled,
        Error::NotFound(_) => LwStatus::NotFound,
        Error::OutOfRange(_) => LwStatus::OutOfRange,
    };
    (status, error.to_string())
}

pub(super) fn outside(x: f64, z: f64) -> (LwStatus, String) {
    (LwStatus::Outside, format!("({x}, {z}) is outside the terrain"))
}

pub(super) fn bad_source(why: impl ToString) -> (LwStatus, String) {
    (LwStatus::BadSource, why.to_string())
}

/// # Safety
/// `text` is null, or ends in a zero byte and outlives the result.
pub(super) unsafe fn bytes_at<'a>(text: *const c_char, name: &str) -> Fallible<&'a [u8]> {
    not_null(text, name)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// # Safety
/// As for [`bytes_at`].
pub(super) unsafe fn text_at<'a>(text: *const c_char, name: &str) -> Fallible<&'a str> {
    // SAFETY: the caller vouches for it.
    let bytes = unsafe { bytes_at(text, name) }?;
    str::from_utf8(bytes).map_err(|_| bad_source(format!("`{name}` is not UTF-8")))
}

/// Why this thread's latest failed call failed, in UTF-8. It is never null, and lasts until the next failure.
#[unsafe(no_mangle)]
pub extern "C" fn lw_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn lw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
