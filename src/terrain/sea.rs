//! Which low ground is sea.

use std::borrow::Cow;

use crate::base::grid::Grid;
use crate::base::patches::Patches;
use crate::spec::SeaExtent;

/// Low ground that covers this share of the map is sea wherever it lies.
const INLAND_SEA: f64 = 0.05;

#[derive(Debug)]
pub(crate) struct Sea {
    /// Minus infinity where there is no sea.
    pub level: f32,
    /// The samples at or below that level which the sea does not reach. None if there are none.
    closed: Option<Grid<bool>>,
}

impl Sea {
    pub fn new(height: &Grid<f32>, level: f32, extent: SeaExtent) -> Self {
        match extent {
            SeaExtent::All => Self { level, closed: None },
            SeaExtent::None => Self { level: f32::NEG_INFINITY, closed: None },
            SeaExtent::Open => Self { level, closed: closed_hollows(height, level) },
        }
    }

    pub(super) fn closed(&self) -> Option<&Grid<bool>> {
        self.closed.as_ref()
    }

    /// The heights with each closed hollow raised just above the sea, so that all which is left at or
    /// below its level is sea.
    pub fn without_closed_hollows<'a>(&self, height: &'a Grid<f32>) -> Cow<'a, Grid<f32>> {
        let Some(closed) = &self.closed else { return Cow::Borrowed(height) };
        // The next float above 0 is too small to survive any arithmetic.
        let above = self.level.next_up().max(self.level + 1e-6);
        Cow::Owned(Grid::from_index(height.shape(), |index| {
            if closed[index] { above } else { height[index] }
        }))
    }
}

fn closed_hollows(height: &Grid<f32>, level: f32) -> Option<Grid<bool>> {
    let shape = height.shape();
    let is_low = height.map(|height| height <= level);
    let patches = Patches::new(&is_low);
    let is_on_an_edge = |sample: usize| {
        let (column, row) = shape.column_row(sample);
        shape.is_edge(column, row)
    };
    let edges =
        patches.totals(|run| usize::from(is_on_an_edge(run.start) || is_on_an_edge(run.end - 1)));
    let runs = patches.runs.iter().zip(&patches.patch_of);
    let inland =
        Vec::from_iter(runs.filter(|&(run, &patch)| is_low[run.start] && edges[patch] == 0));

    // Only cells with water at all four corners count, so that a coarse grid does not swell a body.
    let is_a_wet_cell = |&corner: &usize| {
        let [.., east, south_east, south, _] = shape.around_index(corner);
        is_low[east] && is_low[south_east] && is_low[south]
    };
    let mut wet_cells = vec![0; edges.len()];
    for &(run, &patch) in &inland {
        wet_cells[patch] += run.clone().filter(is_a_wet_cell).count();
    }
    let least_sea = INLAND_SEA * (shape.cells_across() * (shape.rows - 1)) as f64;
    let mut closed = None;
    for (run, &patch) in inland {
        if (wet_cells[patch] as f64) < least_sea {
            let closed = closed.get_or_insert_with(|| Grid::filled(shape, false));
            closed.values_mut()[run.clone()].fill(true);
        }
    }
    closed
}
