//! What a pin moves with.

use super::anchors::Located;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::spec::Region;
use crate::terrain::{LayerExtent, layer_extent};

/// The place of the layer or the anchor that a pin follows, or why it has none.
pub(crate) fn followed_place(
    name: &str,
    region: &Region,
    map: Lattice,
    anchors: &[Located],
) -> Option<Result<Point, String>> {
    let Some(layer) = region.terrain.all_layers().find(|layer| layer.id == name) else {
        return Some(anchors[region.anchor_index(name)?].clone().map(|site| site.at));
    };
    Some(match layer_extent(layer, map) {
        LayerExtent::WholeMap => Err("it covers the whole map, and has no place".to_owned()),
        extent => Ok(extent.middle(map)),
    })
}
