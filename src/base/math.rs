//! Small numeric helpers that give the same bits on every platform.

pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Rises smoothly from 0 at `from` to 1 at `to`. `from` may be the greater.
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rounds to a number of decimals, so that written numbers stay short.
pub(crate) fn round_to(value: f64, decimals: u32) -> f64 {
    let scale = f64::from(10_u32.pow(decimals));
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// The greatest of 1, 2, 5, 10, 20 and so on, or their fractions, that is at most `value`.
pub(crate) fn round_step(value: f64) -> f64 {
    let power = libm::exp10(libm::log10(value).floor());
    [5.0, 2.0].into_iter().map(|factor| factor * power).find(|&step| step <= value).unwrap_or(power)
}

/// An integer that sorts as the float does, with -0 equal to 0.
pub(crate) fn sort_key(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}

/// A float and a sample index in one integer that sorts by the float, then by the index.
pub(crate) fn ranked(value: f32, index: usize) -> u64 {
    u64::from(sort_key(value)) << 32 | index as u64
}

/// The index that [`ranked`] packed.
pub(crate) fn ranked_index(packed: u64) -> usize {
    packed as u32 as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sort_keys_follow_the_floats() {
        let keys = [-1e9, -1.0, -1e-30, 0.0, 1e-30, 2.0, f32::INFINITY].map(sort_key);
        assert!(keys.is_sorted_by(|a, b| a < b));
        assert_eq!(sort_key(-0.0), sort_key(0.0));
    }
}
