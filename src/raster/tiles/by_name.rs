//! Lays out tiles that have no coordinates, such as `isle_x0_y1.png`.
//!
//! Tools differ on which number comes first, on whether rows count from the north, and on whether
//! neighbours share an edge. The names give the likely layouts, and the one whose edges meet is taken.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::diagnostic::Diagnostic;
use crate::base::files::file_name;
use crate::raster::RasterError;
use crate::raster::file::SampleRect;
use crate::raster::open_raster::{Findings, OpenRaster};
use crate::raster::roughness::mean;

const COLUMN_LABELS: [&str; 5] = ["x", "c", "col", "column", "u"];
const ROW_LABELS: [&str; 5] = ["y", "z", "r", "row", "v"];
/// A less likely layout is taken only if it is this many times better.
const CLEARLY_BETTER: f64 = 3.0;
/// A step across a seam shows as a cliff when it is this many times the steps on either side.
const CLIFF: f64 = 4.0;

/// The column and the row of each tile, counted in tiles.
type TileLayout = Vec<[usize; 2]>;

/// Each number in a name, with the letters before it.
fn numbers_in(path: &str) -> Vec<(String, i64)> {
    let name = file_name(path).to_lowercase();
    let mut rest = name.rsplit_once('.').map_or(&*name, |(stem, _)| stem);
    let mut numbers = Vec::new();
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let (before, tail) = rest.split_at(start);
        let length = tail.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(tail.len());
        let (digits, after) = tail.split_at(length);
        let label = before.trim_end_matches(['_', '-', ' ']);
        let label = label.rsplit(|letter: char| !letter.is_ascii_alphabetic()).next();
        let label = label.unwrap_or_default();
        // A dash straight after an axis is a sign, as in `x-1`.
        let is_negative =
            ["x", "y", "z"].contains(&label) && before.ends_with(&format!("{label}-"));
        let number: i64 = digits.parse().unwrap_or(i64::MAX);
        numbers.push((label.to_owned(), if is_negative { -number } else { number }));
        rest = after;
    }
    numbers
}

/// A number that varies from name to name.
struct Counter {
    /// Whether its label says that it counts columns, or rows.
    counts_columns: Option<bool>,
    /// Each tile's place in the order of its values.
    ranks: Vec<usize>,
}

fn counters(sources: &[OpenRaster]) -> Vec<Counter> {
    let names: Vec<_> = sources.iter().map(|source| numbers_in(&source.input.path)).collect();
    if names.iter().any(|numbers| numbers.len() != names[0].len()) {
        return Vec::new();
    }
    let mut counters = Vec::new();
    for (position, (label, _)) in names[0].iter().enumerate() {
        let values: BTreeSet<i64> = names.iter().map(|numbers| numbers[position].1).collect();
        if values.len() <= 1 {
            continue;
        }
        let counts_columns = if COLUMN_LABELS.contains(&label.as_str()) {
            Some(true)
        } else if ROW_LABELS.contains(&label.as_str()) {
            Some(false)
        } else {
            None
        };
        let rank = |numbers: &Vec<(String, i64)>| values.range(..numbers[position].1).count();
        let ranks = names.iter().map(rank).collect();
        counters.push(Counter { counts_columns, ranks });
    }
    counters
}

fn paired(columns: &[usize], rows: &[usize]) -> TileLayout {
    columns.iter().zip(rows).map(|(&column, &row)| [column, row]).collect()
}

/// Every way to fill a rectangle with tiles in this order, by rows or by columns, the squarest first.
fn in_sequence(order: &[usize]) -> Vec<TileLayout> {
    let count = order.len();
    let mut widths: Vec<usize> = (1..=count).filter(|&width| count.is_multiple_of(width)).collect();
    widths.sort_by_key(|&width| (width.abs_diff(count / width), count / width));
    let mut layouts = Vec::new();
    for width in widths {
        let height = count / width;
        let by_rows = order.iter().map(|rank| [rank % width, rank / width]).collect();
        let by_columns = order.iter().map(|rank| [rank / height, rank % height]).collect();
        layouts.push(by_rows);
        layouts.push(by_columns);
    }
    layouts
}

/// The same layout with its rows in the opposite order.
fn with_rows_reversed(layout: &TileLayout) -> TileLayout {
    let last = layout.iter().map(|&[_, row]| row).max().unwrap_or(0);
    layout.iter().map(|&[column, row]| [column, last - row]).collect()
}

/// The layouts that the names allow, the likeliest first, and whether the names say which that is.
fn candidates(sources: &[OpenRaster]) -> (Vec<TileLayout>, bool) {
    let count = sources.len();
    let zeros = vec![0; count];
    let (north_first, is_named): (Vec<TileLayout>, bool) = match &counters(sources)[..] {
        [first, second] => {
            let x_first = paired(&first.ranks, &second.ranks);
            let y_first = paired(&second.ranks, &first.ranks);
            match first.counts_columns.or(second.counts_columns.map(|columns| !columns)) {
                Some(true) => (vec![x_first], true),
                Some(false) => (vec![y_first], true),
                None => (vec![x_first, y_first], false),
            }
        }
        [Counter { counts_columns: Some(true), ranks }] => (vec![paired(ranks, &zeros)], true),
        [Counter { counts_columns: Some(false), ranks }] => (vec![paired(&zeros, ranks)], true),
        [Counter { ranks, .. }] => (in_sequence(ranks), false),
        _ => (in_sequence(&Vec::from_iter(0..count)), false),
    };
    let south_first = north_first.iter().map(with_rows_reversed).collect();
    ([north_first, south_first].concat(), is_named)
}

/// The line of samples along one side of a tile.
struct Edge {
    heights: Vec<f32>,
    /// The mean difference from the line inside it.
    step: f64,
}

fn mismatch(a: &[f32], b: &[f32]) -> f64 {
    mean(a.iter().zip(b).map(|(a, b)| f64::from(a - b).abs()))
}

/// One column of a tile if `axis` is 0, and one row if it is 1.
fn read_line(source: &OpenRaster, axis: usize, at: usize) -> Result<Vec<f32>, RasterError> {
    let mut window = SampleRect::whole(source.header.shape);
    if axis == 0 {
        window.columns = at..at + 1;
    } else {
        window.rows = at..at + 1;
    }
    let line = source
        .read(&window, &mut Findings::default())
        .map_err(|error| error.in_file(&source.input.path))?;
    Ok(line.values().to_vec())
}

impl Edge {
    /// The line `at` along `axis`, whose neighbour within the tile is the line `inside`.
    fn read(
        source: &OpenRaster,
        axis: usize,
        at: usize,
        inside: usize,
    ) -> Result<Self, RasterError> {
        let heights = read_line(source, axis, at)?;
        let step = mismatch(&heights, &read_line(source, axis, inside)?);
        Ok(Self { heights, step })
    }

    /// The first and the last edge along each axis.
    fn all_of(source: &OpenRaster) -> Result<[[Self; 2]; 2], RasterError> {
        let last_column = source.header.shape.columns - 1;
        let last_row = source.header.shape.rows - 1;
        let west = Self::read(source, 0, 0, last_column.min(1))?;
        let east = Self::read(source, 0, last_column, last_column.saturating_sub(1))?;
        let north = Self::read(source, 1, 0, last_row.min(1))?;
        let south = Self::read(source, 1, last_row, last_row.saturating_sub(1))?;
        Ok([[west, east], [north, south]])
    }

    /// How far its heights lie from their mean.
    fn relief(&self) -> f64 {
        let heights = || self.heights.iter().copied().map(f64::from);
        let middle = mean(heights());
        mean(heights().map(|height| (height - middle).abs()))
    }
}

/// A layout in which the tiles fit.
struct Fit {
    layout: TileLayout,
    /// The samples across each column of tiles, and down each row.
    sizes: [BTreeMap<usize, usize>; 2],
    /// How much the seams differ in all, and how much of that shows as cliffs.
    mismatch: f64,
    cliffs: f64,
    /// The relief along the seams between columns, and between rows.
    relief: [f64; 2],
}

impl Fit {
    fn new(layout: TileLayout, sources: &[OpenRaster], edges: &[[[Edge; 2]; 2]]) -> Option<Self> {
        let tile_at: BTreeMap<[usize; 2], usize> = layout.iter().copied().zip(0..).collect();
        if tile_at.len() < layout.len() {
            return None;
        }
        // Along a level edge, one step of a coarse file is no cliff.
        let least_step = mean(edges.iter().flatten().flatten().map(|edge| edge.step)) / CLIFF;
        let mut fit = Self {
            layout,
            sizes: Default::default(),
            mismatch: 0.0,
            cliffs: 0.0,
            relief: [0.0; 2],
        };
        for (&place, &tile) in &tile_at {
            let shape = sources[tile].header.shape;
            for (axis, size) in [shape.columns, shape.rows].into_iter().enumerate() {
                let expected_size = *fit.sizes[axis].entry(place[axis]).or_insert(size);
                if size != expected_size {
                    return None;
                }
                let mut beyond = place;
                beyond[axis] += 1;
                let Some(&next) = tile_at.get(&beyond) else { continue };
                let [_, own] = &edges[tile][axis];
                let [other, _] = &edges[next][axis];
                let difference = mismatch(&own.heights, &other.heights);
                let step = own.step.midpoint(other.step).max(least_step);
                fit.mismatch += difference;
                fit.cliffs += (difference - CLIFF * step).max(0.0);
                fit.relief[axis] += own.relief();
            }
        }
        Some(fit)
    }

    /// The open sea round an island meets itself in any layout. So of two that have no cliffs, the
    /// true one is that whose seams run through more relief.
    fn is_clearly_better_than(&self, other: &Self) -> bool {
        if self.cliffs > 0.0 || other.cliffs > 0.0 {
            return self.cliffs * CLEARLY_BETTER < other.cliffs;
        }
        let has_far_more = |a: &Self, b: &Self| {
            (0..2).any(|axis| a.relief[axis] > CLEARLY_BETTER * b.relief[axis])
        };
        has_far_more(self, other) && !has_far_more(other, self)
    }
}

/// The column and the row of each tile's first sample.
pub(super) fn corners(
    name: &str,
    sources: &[OpenRaster],
    remarks: &mut Vec<Diagnostic>,
) -> Result<Vec<[usize; 2]>, RasterError> {
    const NAMING: &str = "name them by column and row, as in `isle_x0_y0.png` and `isle_x1_y0.png`";
    let edges = sources.iter().map(Edge::all_of).collect::<Result<Vec<_>, _>>()?;
    let (layouts, is_named) = candidates(sources);
    let likeliest = layouts[0].clone();
    let fits = layouts.into_iter().filter_map(|layout| Fit::new(layout, sources, &edges));
    let better =
        |best: Fit, next: Fit| if next.is_clearly_better_than(&best) { next } else { best };
    let Some(fit) = fits.reduce(better) else {
        let first = sources.iter().take(4).map(|source| file_name(&source.input.path));
        let cause = format!(
            "its {} files, which start with {}, do not fit together in rows and columns",
            sources.len(),
            Vec::from_iter(first).join(", ")
        );
        let hint = format!("name no file that is not a tile, and {NAMING}");
        return Err(RasterError::new(cause, hint));
    };

    let [across, down] = fit.sizes.each_ref().map(BTreeMap::len);
    let top_left = fit.layout.iter().zip(sources).min_by_key(|([column, row], _)| (*row, *column));
    let top_left = top_left.map_or("", |(_, source)| file_name(&source.input.path));
    let joined = format!("`{name}` is joined {across} across and {down} down, from `{top_left}`");
    if fit.cliffs > 0.0 {
        let hint = format!("export them with one range of heights, and {NAMING}");
        remarks.push(
            Diagnostic::warning(format!("{joined}, but the edges do not meet")).with_hint(hint),
        );
    } else if !is_named || fit.layout != likeliest {
        remarks.push(Diagnostic::notice(format!("{joined}, which is how the edges meet")));
    }

    // Flat edges are equal whether or not they are shared. Tools that share them use sizes of 2ⁿ + 1.
    let has_shared_size = (sources[0].header.shape.columns - 1).is_power_of_two();
    let are_edges_shared = fit.mismatch == 0.0 && (fit.relief != [0.0; 2] || has_shared_size);
    let overlap = usize::from(are_edges_shared);
    let start = |axis: usize, place: usize| {
        fit.sizes[axis].range(..place).map(|(_, size)| size - overlap).sum()
    };
    Ok(fit.layout.iter().map(|place| [start(0, place[0]), start(1, place[1])]).collect())
}
