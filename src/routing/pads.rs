//! Gives pads their heights.

use super::network::Network;
use crate::base::geometry::{Footprint, Point};
use crate::base::shapes::{Polygon, ShapeIndex, samples_under};
use crate::terrain::{Drainage, Pad, Relief, SHOULDER};

/// The most that the ground rises for each metre between a road and a pad beside it.
const DOORSTEP: f32 = 0.3;
/// Metres within which a road has a say in a pad's height.
const BY_A_ROAD: f64 = 10.0;
/// Metres by which a pad lies above the water beside it.
const FREEBOARD: f32 = 0.4;

/// The pads that were there, and then these new ones with their heights: the mean of the ground under each.
///
/// Pads that touch share one height. An earlier pad keeps its own, since a road may have met it, and a new one
/// beside a road comes near enough to its height to be walked onto.
pub(crate) fn with_pads(
    earlier: &[Pad],
    new: Vec<Pad>,
    relief: &Relief,
    drainage: &Drainage,
    network: Option<&Network>,
) -> Vec<Pad> {
    let map = relief.lattice;
    let mut pads = [earlier, &new].concat();
    let index = ShapeIndex::new(map, pads.iter().map(|pad| pad.shape));
    let mut is_done = vec![false; pads.len()];
    for first in earlier.len()..pads.len() {
        if std::mem::replace(&mut is_done[first], true) {
            continue;
        }
        let mut group = vec![first];
        let mut oldest: Option<usize> = None;
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            next += 1;
            let shape = pads[member].shape.grown(2.0 * SHOULDER);
            index.for_each_near(shape.centre, shape.outline.outer_radius(), |other| {
                if !shape.overlaps(
                    &pads[other].shape,
                    map.offset(shape.centre, pads[other].shape.centre),
                ) {
                    return;
                }
                if other < earlier.len() {
                    oldest = Some(oldest.map_or(other, |oldest| oldest.min(other)));
                } else if !std::mem::replace(&mut is_done[other], true) {
                    group.push(other);
                }
            });
        }
        group.sort_unstable();
        let shapes = Vec::from_iter(group.iter().map(|&member| pads[member].shape));
        let height = oldest.map_or_else(
            || height_of(&shapes, relief, drainage, network),
            |oldest| pads[oldest].height,
        );
        for member in group {
            let off = heights_under(pads[member].shape, relief)
                .into_iter()
                .map(|ground| (ground - height).abs());
            pads[member].depth = off.fold(0.0, f32::max);
            pads[member].height = height;
        }
    }
    pads
}

/// Points around a shape's border, and its centre.
fn outline(shape: Footprint) -> Vec<Point> {
    let mut points =
        Polygon::around(shape).map_or(Vec::new(), |area| area.border().points()[1..].to_vec());
    points.push(shape.centre);
    points
}

fn heights_under(shape: Footprint, relief: &Relief) -> Vec<f32> {
    let map = relief.lattice;
    let around =
        outline(shape).into_iter().filter_map(|at| map.bilinear(&relief.height, map.confine(at)));
    around.chain(samples_under(shape, map).map(|sample| relief.height[sample])).collect()
}

fn height_of(
    shapes: &[Footprint],
    relief: &Relief,
    drainage: &Drainage,
    network: Option<&Network>,
) -> f32 {
    let mut total = 0.0;
    let mut area = 0.0;
    for &shape in shapes {
        let heights = heights_under(shape, relief);
        let size = shape.outline.outer_radius() * shape.outline.inner_radius() + 1e-3;
        total += size * heights.iter().map(|&height| f64::from(height)).sum::<f64>()
            / heights.len() as f64;
        area += size;
    }
    let mut height = (total / area) as f32;
    let border = Vec::from_iter(shapes.iter().flat_map(|&shape| outline(shape)));
    let by_a_road = border.iter().filter_map(|&at| network?.nearest(at, BY_A_ROAD));
    if let Some((network, (_, gap))) =
        network.zip(by_a_road.clone().min_by(|a, b| a.1.total_cmp(&b.1)))
    {
        // The middle of the side that faces the road, and not whichever corner is nearest.
        let facing = Vec::from_iter(
            by_a_road.filter(|found| found.1 < gap + 1.0).map(|(on, _)| network.point(on).height),
        );
        let road = facing.iter().sum::<f32>() / facing.len() as f32;
        let leeway = DOORSTEP * (gap - 2.0 * SHOULDER).max(0.0) as f32;
        height = height.clamp(road - leeway, road + leeway);
    }
    let map = relief.lattice;
    let beside = border.iter().flat_map(|&at| map.square(at, map.cell));
    let waters = beside.filter(|&sample| drainage.cover[sample].is_standing());
    waters.fold(height, |height, sample| height.max(drainage.water_level[sample] + FREEBOARD))
}
