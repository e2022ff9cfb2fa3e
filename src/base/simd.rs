//! Runs a loop with the widest vectors that the processor has.
//!
//! Both paths are the same source, and Rust never reorders or fuses float operations, so both give the
//! same bits.

/// `work` gets the wider instructions only as far as it is inlined, so mark it `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[expect(unsafe_code, reason = "SIMD dispatch")]
        // SAFETY: the processor has just been found to support AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}
