//! Anything that has a height at each sample, and reading between its samples.

use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::lerp;

pub(crate) trait Heightfield {
    fn lattice(&self) -> Lattice;

    /// The column and the row are on the lattice.
    fn sample(&self, column: usize, row: usize) -> f32;

    /// Why some sample since the last call could not be had, and was given as 0.
    fn take_fault(&self) -> Option<String> {
        None
    }

    /// As [`Self::sample`], across the seam of a wrapped map and else held to the edge.
    fn at(&self, column: isize, row: isize) -> f32 {
        let shape = self.lattice().shape;
        self.sample(shape.clamp_column(column), row.clamp(0, shape.rows as isize - 1) as usize)
    }

    /// From central differences over the whole field, so that light does not change across a chunk's border.
    fn normal(&self, column: isize, row: isize) -> [f32; 3] {
        let Lattice { shape, cell } = self.lattice();
        // At an edge there is a neighbour on one side only, so the difference spans one cell.
        let cells =
            |at: isize, count: usize| if at == 0 || at + 1 == count as isize { 1.0 } else { 2.0 };
        let cells_across = if shape.wrap { 2.0 } else { cells(column, shape.columns) };
        let cells_down = cells(row, shape.rows);
        let east = (self.at(column + 1, row) - self.at(column - 1, row)) / cells_across;
        let south = (self.at(column, row + 1) - self.at(column, row - 1)) / cells_down;
        unit([-east, cell as f32, -south])
    }

    /// Bilinear between the samples; none off the map.
    fn height_at(&self, point: Point) -> Option<f32> {
        let [height] = bilinear(self.lattice(), point, |column, row| [self.at(column, row)])?;
        Some(height)
    }

    fn normal_at(&self, point: Point) -> Option<[f32; 3]> {
        bilinear(self.lattice(), point, |column, row| self.normal(column, row)).map(unit)
    }
}

fn unit(vector: [f32; 3]) -> [f32; 3] {
    let length = vector.iter().map(|&part| f64::from(part) * f64::from(part)).sum::<f64>().sqrt();
    vector.map(|part| (f64::from(part) / length) as f32)
}

fn bilinear<const N: usize>(
    lattice: Lattice,
    point: Point,
    value: impl Fn(isize, isize) -> [f32; N],
) -> Option<[f32; N]> {
    if !lattice.contains(point) {
        return None;
    }
    // The cell that a coordinate lies in, and how far through that cell it is.
    let split = |metres: f64, cells: usize| {
        let whole = (metres / lattice.cell).floor().min(cells as f64 - 1.0);
        (whole as isize, (metres / lattice.cell - whole) as f32)
    };
    let (west, across) = split(point.x, lattice.shape.cells_across());
    let (north, down) = split(point.z, lattice.shape.rows - 1);
    let north_west = value(west, north);
    let north_east = value(west + 1, north);
    let south_west = value(west, north + 1);
    let south_east = value(west + 1, north + 1);
    Some(std::array::from_fn(|part| {
        let northern = lerp(north_west[part], north_east[part], across);
        let southern = lerp(south_west[part], south_east[part], across);
        lerp(northern, southern, down)
    }))
}

/// Heights in memory.
pub(crate) struct Sampled {
    pub heights: Grid<f32>,
    pub cell: f64,
}

impl Heightfield for Sampled {
    fn lattice(&self) -> Lattice {
        Lattice { shape: self.heights.shape(), cell: self.cell }
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        self.heights.row(row)[column]
    }
}

/// The same ground on another lattice, read as it is needed.
pub(crate) struct Resampled<'a>(pub &'a dyn Heightfield, pub Lattice);

impl Heightfield for Resampled<'_> {
    fn lattice(&self) -> Lattice {
        self.1
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        let Self(source, lattice) = *self;
        let source_lattice = source.lattice();
        if source_lattice == lattice {
            return source.sample(column, row);
        }
        let point = source_lattice.confine(lattice.point(column, row));
        source.height_at(point).unwrap_or_default()
    }

    fn take_fault(&self) -> Option<String> {
        self.0.take_fault()
    }
}
