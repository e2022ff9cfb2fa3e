//! Connected patches of a grid.

use super::grid::Shape;

/// The connected sets of samples that are `inside`, over eight neighbours.
pub(crate) fn components(
    shape: Shape,
    inside: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Vec<usize>> {
    let mut seen = vec![false; shape.len()];
    (0..shape.len()).filter_map(move |start| {
        if !inside(start) || seen[start] {
            return None;
        }
        seen[start] = true;
        let mut members = vec![start];
        let mut visited = 0;
        while let Some(&sample) = members.get(visited) {
            for near in shape.around_index(sample) {
                if inside(near) && !seen[near] {
                    seen[near] = true;
                    members.push(near);
                }
            }
            visited += 1;
        }
        Some(members)
    })
}
