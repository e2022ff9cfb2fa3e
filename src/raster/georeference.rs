//! Where a raster lies in its coordinate system, whose x runs east and whose y runs north.

use super::crs::{Crs, PlanUnit};
use super::file::SampleRect;
use crate::base::diagnostic::Diagnostic;
use crate::base::grid::Shape;

/// No survey in metres has cells smaller than this so near the origin, so they are degrees.
const FINEST_CELL: f64 = 0.05;
/// Ground that rises this many times its own width cannot be in the same units as its plan.
const STEEPEST: f64 = 2.0;

type Vector = [f64; 2];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Placing {
    centre: Vector,
    /// From one column to the next, and from one row to the next.
    across: Vector,
    down: Vector,
}

fn length([x, y]: Vector) -> f64 {
    libm::hypot(x, y)
}

impl Placing {
    pub fn north_up(centre: Vector, across: f64, down: f64) -> Self {
        Self { centre, across: [across, 0.0], down: [0.0, -down] }
    }

    /// From the outer corner of the first sample. None if the cells have no area.
    pub fn from_corner(corner: Vector, across: Vector, down: Vector, shape: Shape) -> Option<Self> {
        let placing = Self { centre: corner, across, down };
        let centre = placing.moved(shape.columns as f64 / 2.0, shape.rows as f64 / 2.0).centre;
        if placing.area().abs() > 0.0 { Some(Self { centre, ..placing }) } else { None }
    }

    /// The same placing, moved by a number of columns and of rows.
    pub fn moved(self, columns: f64, rows: f64) -> Self {
        let along = |axis: usize| columns * self.across[axis] + rows * self.down[axis];
        Self { centre: [0, 1].map(|axis| self.centre[axis] + along(axis)), ..self }
    }

    /// The placing of a part of the raster, where `shape` is that of the whole.
    pub fn of_window(self, window: &SampleRect, shape: Shape) -> Self {
        let shift =
            |start: usize, end: usize, all: usize| ((start + end) as f64 - all as f64) / 2.0;
        let SampleRect { columns, rows } = window;
        self.moved(
            shift(columns.start, columns.end, shape.columns),
            shift(rows.start, rows.end, shape.rows),
        )
    }

    /// The signed area of a cell, which is negative when the raster is seen from above.
    fn area(self) -> f64 {
        self.across[0] * self.down[1] - self.across[1] * self.down[0]
    }

    /// The same ground seen from above, and whether its columns and its rows are reversed for that.
    pub fn upright(self) -> (Self, [bool; 2]) {
        let reversed = |vector: Vector| vector.map(|part| -part);
        let runs_west = self.across[0] < 0.0 && self.across[1] == 0.0;
        let mut upright = self;
        if runs_west {
            upright.across = reversed(self.across);
        }
        let is_mirrored = upright.area() > 0.0;
        if is_mirrored {
            upright.down = reversed(self.down);
        }
        (upright, [runs_west, is_mirrored])
    }

    /// The columns and the rows from this raster's centre to another's. None if their cells differ.
    pub fn steps_to(self, other: Self) -> Option<Vector> {
        let is_alike =
            |a: Vector, b: Vector| length([a[0] - b[0], a[1] - b[1]]) <= 1e-3 * length(a);
        if !is_alike(self.across, other.across) || !is_alike(self.down, other.down) {
            return None;
        }
        let [x, y] = [0, 1].map(|axis| other.centre[axis] - self.centre[axis]);
        Some([
            (x * self.down[1] - y * self.down[0]) / self.area(),
            (y * self.across[0] - x * self.across[1]) / self.area(),
        ])
    }

    fn cell(self) -> (f64, f64) {
        (length(self.across), length(self.down))
    }

    /// Whether a file that does not say must be in degrees, going by its cells alone.
    pub fn has_cells_of_degrees(self) -> bool {
        self.cell().0 < FINEST_CELL && self.centre[1].abs() < 90.0
    }

    /// The metres across and down a cell, and what is in doubt about them. The ground rises by `relief`.
    pub fn cell_in_metres(
        self,
        name: &str,
        crs: Crs,
        shape: Shape,
        relief: f64,
    ) -> ((f64, f64), Vec<Diagnostic>) {
        let (across, down) = self.cell();
        let width = across * shape.columns as f64;
        let height = down * shape.rows as f64;
        let side = width.max(height);
        // The limits of longitude and latitude, with a degree to spare.
        let fits_on_the_globe = self.centre[0].abs() + width / 2.0 <= 361.0
            && self.centre[1].abs() + height / 2.0 <= 91.0;
        let may_be_degrees =
            crs.plan == PlanUnit::Unstated && fits_on_the_globe && relief > STEEPEST * side;
        let are_degrees = may_be_degrees && self.has_cells_of_degrees();
        let crs = if are_degrees { Crs::degrees() } else { crs };
        let cell = crs.cell_in_metres((across, down), self.centre[1]);

        let mut remarks = Vec::new();
        let set_size = "if that is wrong, set `terrain.size` to its width in metres";
        if are_degrees {
            let message = format!(
                "`{name}` names no coordinate system; its cells are taken for degrees, which makes them {:.1} m",
                cell.0
            );
            remarks.push(Diagnostic::notice(message).with_hint(set_size));
        } else if may_be_degrees {
            let message = format!(
                "`{name}` names no coordinate system; taken for metres, it is {side:.1} m across and {relief:.0} m high"
            );
            remarks.push(Diagnostic::warning(message).with_hint(set_size));
        }
        let turn = libm::atan2(self.across[1], self.across[0]).to_degrees();
        if turn.abs() >= 1.0 {
            let way = if turn > 0.0 { "anticlockwise" } else { "clockwise" };
            let message = format!(
                "`{name}` is turned {:.0}° {way}; the map follows its rows, so its top is not true north",
                turn.abs()
            );
            remarks.push(Diagnostic::notice(message));
        }
        (cell, remarks)
    }
}
