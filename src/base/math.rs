//! Small numeric helpers that give the same bits on every platform.

/// Adding this to a small float leaves its nearest integer in the low bits. A cast would not vectorise.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

#[inline(always)]
pub(crate) fn lerp(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// As `f32::min` for numbers, in one instruction.
#[inline(always)]
pub(crate) fn lesser(a: f32, b: f32) -> f32 {
    if b < a { b } else { a }
}

/// As `f32::max` for numbers, in one instruction.
#[inline(always)]
pub(crate) fn greater(a: f32, b: f32) -> f32 {
    if b > a { b } else { a }
}

/// Rises smoothly from 0 at `from` to 1 at `to`. `from` may be the greater.
#[inline(always)]
pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// 1 at a gap of 0, falling smoothly to 0 at `feather`, which may itself be 0.
#[inline(always)]
pub(crate) fn feathered(gap: f32, feather: f32) -> f32 {
    if gap <= 0.0 { 1.0 } else { smoothstep(greater(feather, f32::MIN_POSITIVE), 0.0, gap) }
}

/// As [`greater`], with its corner rounded where the two are within `rounding` of each other.
#[inline(always)]
pub(crate) fn smooth_greater(a: f32, b: f32, rounding: f32) -> f32 {
    let closeness = greater(0.0, rounding - (a - b).abs());
    greater(a, b) + 0.25 * closeness * closeness / greater(rounding, f32::MIN_POSITIVE)
}

/// Joins points by straight lines, and holds the end values beyond them.
pub(crate) fn curve(points: &[(f32, f32)], at: f32) -> f32 {
    let next = points.partition_point(|point| point.0 < at).clamp(1, points.len() - 1);
    let (x0, y0) = points[next - 1];
    let (x1, y1) = points[next];
    lerp(y0, y1, ((at - x0) / (x1 - x0)).clamp(0.0, 1.0))
}

/// As `f32::floor` for small numbers, in a form that vectorises. A whole number may give the one below it.
#[inline(always)]
pub(crate) fn whole_part(value: f32) -> f32 {
    value - 0.5 + ROUNDER - ROUNDER
}

/// `f64::floor` is a library call on baseline x86-64.
#[inline]
pub(crate) fn floor(value: f64) -> isize {
    let truncated = value as isize;
    truncated.saturating_sub(isize::from(value < truncated as f64))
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

/// The least number of two significant digits that is at least `value`.
pub(crate) fn round_up(value: f64) -> f64 {
    if value == 0.0 {
        return 0.0;
    }
    let exponent = libm::log10(value.abs()).floor() - 1.0;
    let unit = libm::exp10(exponent);
    round_to((value / unit).ceil() * unit, (-exponent).clamp(0.0, 9.0) as u32)
}

/// The greatest number of two significant digits that is at most `value`.
pub(crate) fn round_down(value: f64) -> f64 {
    0.0 - round_up(-value)
}

/// An integer that sorts as the float does, with -0 equal to 0.
#[inline(always)]
pub(crate) fn sort_key(value: f32) -> u32 {
    let bits = (value + 0.0).to_bits();
    if bits >> 31 == 1 { !bits } else { bits | 1 << 31 }
}

/// A float and a sample index in one integer that sorts by the float, then by the index.
#[inline(always)]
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
