//! Patterns that ask for too much: refused before they are placed, or warned of before they are exported.

use super::placed_so_far::PlacedSoFar;
use crate::base::diagnostic::Diagnostic;
use crate::base::lattice::Lattice;
use crate::base::limits::{ALL_INSTANCES, BALANCED_BETWEEN, BOARD_TILES, COVERAGE, INSTANCES};
use crate::base::words::grouped;
use crate::spec::{Pattern, Region};

/// The tightest packing, in hexagons, holds a little under this many times what a square grid does.
const TIGHTEST_PACKING: f64 = 1.2;

/// The error for a pattern that would take too much time or memory to place.
pub(crate) fn excess(pattern: &Pattern, so_far: PlacedSoFar) -> Option<Diagnostic> {
    let lattice = so_far.ground.lattice();
    if !pattern.enabled {
        return None;
    }
    let width = lattice.width();
    let depth = lattice.depth();
    // How much of the map lies in the square that reaches this far from a point.
    let share = |reach: f64| (2.0 * reach / width).min(1.0) * (2.0 * reach / depth).min(1.0);
    let refusal = |message: String, hint: &str, key: &str| {
        Some(Diagnostic::error(message).with_hint(hint).about(format!("{}.{key}", pattern.key())))
    };

    let mut count = match pattern.density {
        Some(density) => density * width * depth / 1e6,
        None => pattern.count_range().1 as f64,
    };
    if let Some(per) = &pattern.per {
        let named = so_far.region.parents_of(pattern);
        let parents =
            Vec::from_iter(named.into_iter().flat_map(|parent| &so_far.placed[parent].instances));
        let searched: f64 = parents
            .iter()
            .map(|parent| share(parent.footprint.outline.outer_radius() + per.within))
            .sum();
        if searched > COVERAGE {
            return refusal(
                format!("the ground around every `{}` adds up to over {COVERAGE} maps", per.of),
                "lower `within`, or use `where.near` in place of `per`",
                "per",
            );
        }
        count *= parents.len() as f64;
    }
    if let Some(of) = pattern.balance.as_ref().map(|balance| &balance.walks.of)
        && so_far
            .landmarks([of], Some(pattern))
            .shapes(of)
            .is_some_and(|starts| starts.len() > BALANCED_BETWEEN)
    {
        let message = format!("a pattern is balanced between at most {BALANCED_BETWEEN} of `{of}`");
        return refusal(message, "use `per` to give each the same", "balance");
    }
    let room =
        TIGHTEST_PACKING * (width / pattern.spacing() + 1.0) * (depth / pattern.spacing() + 1.0);
    let count = count.min(room).min(INSTANCES as f64);
    let radius = pattern.shape_width() / 2.0;
    let fading = if pattern.influence.is_empty() { 0.0 } else { pattern.falloff.unwrap_or(radius) };
    if (count + pattern.pins.len() as f64) * share(radius + fading) > COVERAGE {
        return refusal(
            format!("`{}` could cover the map over {COVERAGE} times", pattern.id),
            "ask for fewer, raise `spacing`, or make its shape or `falloff` smaller",
            "instances",
        );
    }
    let total: usize = so_far.placed.iter().map(|placed| placed.instances.len()).sum();
    if total + count as usize > ALL_INSTANCES {
        return refusal(
            format!(
                "with `{}` there could be over {} instances in all",
                pattern.id,
                grouped(ALL_INSTANCES)
            ),
            "ask for fewer, or split the region",
            "instances",
        );
    }
    None
}

/// A warning for each pattern whose export would be more files than a project can bear.
pub(crate) fn too_many_snapshots(so_far: PlacedSoFar) -> Vec<Diagnostic> {
    const MANY: usize = 10_000;
    let mut warnings = Vec::new();
    for (pattern, placed) in so_far.region.patterns.iter().zip(so_far.placed) {
        if placed.instances.len() > MANY && !pattern.states_its_export() && !pattern.exports_table()
        {
            let count = grouped(placed.instances.len());
            let message = format!("an export writes `{}` as {count} files", pattern.id);
            let hint =
                "set `export: table` for one CSV file, or `export: snapshots` to have them all";
            warnings.push(Diagnostic::warning(message).with_hint(hint).about(pattern.key()));
        }
    }
    warnings
}

pub(crate) fn too_many_tiles(region: &Region, map: Lattice) -> Option<Diagnostic> {
    let tiles = region.board?.on(map).shape.len();
    let message = format!("the board would have {} tiles", grouped(tiles));
    let hint = format!("lower `columns`; the most is {} tiles in all", grouped(BOARD_TILES));
    (tiles > BOARD_TILES).then(|| Diagnostic::error(message).with_hint(hint).about("board.columns"))
}
