//! Connected patches of a grid.

use super::grid::Shape;

/// The connected sets of samples that are `inside`, over eight neighbours.
pub(crate) fn components(
    shape: Shape,
    inside: impl Fn(usize) -> bool,
) -> impl Iterator<Item = Vec<usize>> {
    let mut seen = vec![false; shape.len()];
    (0..shape.len()).filter_map(move |start| {
        if !inside(start) || std::mem::replace(&mut seen[start], true) {
            return None;
        }
        let mut members = vec![start];
        let mut visited = 0;
        while let Some(&sample) = members.get(visited) {
            let around = shape.around_index(sample).into_iter();
            members.extend(
                around.filter(|&near| inside(near) && !std::mem::replace(&mut seen[near], true)),
            );
            visited += 1;
        }
        Some(members)
    })
}
