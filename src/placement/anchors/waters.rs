//! Anchors on rivers and lakes.

use super::Scored;
use crate::base::components::components;
use crate::base::distance::distance_to;
use crate::terrain::{Cover, Drainage};

fn river_samples(drainage: &Drainage) -> impl Iterator<Item = usize> {
    (0..drainage.lattice.shape.len()).filter(|&index| drainage.cover[index] == Cover::River)
}

/// The last sample of each river system, with the area that it drains.
fn ends(drainage: &Drainage) -> impl Iterator<Item = (f32, usize)> {
    let is_last = |&index: &usize| {
        let next = drainage.receiver(index);
        next == index || drainage.cover[next] == Cover::Sea
    };
    river_samples(drainage).filter(is_last).map(|index| (drainage.catchment(index), index))
}

/// Where rivers meet the sea or, on a map where none does, leave it.
pub(super) fn mouths(drainage: &Drainage) -> Scored {
    let at_sea: Scored =
        ends(drainage).filter(|&(_, index)| drainage.receiver(index) != index).collect();
    if at_sea.is_empty() { ends(drainage).collect() } else { at_sea }
}

/// The head of each system's main stream, which is followed through any lakes on its way.
pub(super) fn sources(drainage: &Drainage) -> Scored {
    let larger =
        |&sample: &usize| drainage.donors(sample).max_by_key(|&donor| drainage.drained[donor]);
    let head = |(size, mouth)| {
        let stream = std::iter::successors(Some(mouth), larger);
        Some((size, stream.filter(|&sample| drainage.cover[sample] == Cover::River).last()?))
    };
    mouths(drainage).into_iter().filter_map(head).collect()
}

/// Ranked by the smaller of the rivers that meet.
pub(super) fn confluences(drainage: &Drainage) -> Scored {
    let lesser = |index: usize| {
        let rivers = drainage.donors(index).filter(|&donor| drainage.cover[donor] == Cover::River);
        let mut sizes: Vec<u32> = rivers.map(|donor| drainage.drained[donor]).collect();
        sizes.sort_unstable();
        Some((*sizes.iter().nth_back(1)? as f32, index))
    };
    river_samples(drainage).filter_map(lesser).collect()
}

/// The point of each lake that is farthest from its shore, ranked by the lake's area.
pub(super) fn lakes(drainage: &Drainage) -> Scored {
    let shape = drainage.lattice.shape;
    let is_lake = |index: usize| drainage.cover[index] == Cover::Lake;
    let offshore = distance_to(shape, |index| !is_lake(index));
    let middle = |lake: Vec<usize>| {
        Some((
            lake.len() as f32,
            lake.into_iter().max_by(|&a, &b| offshore[a].total_cmp(&offshore[b]))?,
        ))
    };
    components(shape, is_lake).filter_map(middle).collect()
}
