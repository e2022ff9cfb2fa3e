//! Makes the ground the same in every sector.
//!
//! Copying alone would leave a crease on a mirror's axis, and a wall between two turned sectors. So near a
//! seam each sample is a weighted mean of its copies, which is the same mean for all of them.

use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::spec::{Symmetry, Word};

/// How far to each side of a seam the sectors are mixed, as a share of the map's width. The layers' copies
/// may differ widely there. Eroded ground starts out symmetric, and differs only in its gullies.
pub(super) const WIDE_SEAM: f64 = 0.08;
pub(super) const NARROW_SEAM: f64 = 0.015;
/// With three or six sectors, the corners become their own over this share of the map's width.
const CORNER_SEAM: f64 = 0.08;

/// A symmetry, with the lattice of the grids that it is applied to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sectors {
    pub symmetry: Symmetry,
    pub lattice: Lattice,
}

impl Sectors {
    pub fn of(symmetry: Option<Symmetry>, lattice: Lattice) -> Option<Self> {
        Some(Self { symmetry: symmetry?, lattice })
    }

    /// Each sample becomes a weighted mean of its copies. `weigh` is given a copy's value, and by how many
    /// metres it is less far into the home sector than the original is.
    pub fn mixed(self, grid: &Grid<f32>, weigh: impl Fn(f32, f64) -> f64 + Sync) -> Grid<f32> {
        let Self { symmetry, lattice } = self;
        Grid::from_index(lattice.shape, |sample| {
            let mut copies = [(0.0, 0.0); 6];
            let copies = &mut copies[..symmetry.sectors()];
            if symmetry.is_exact() {
                for (copy, sample) in
                    copies.iter_mut().zip(symmetry.copies_of_sample(sample, lattice.shape))
                {
                    *copy = (grid[sample], self.homeward(lattice.point_of(sample)));
                }
            } else {
                for (copy, at) in
                    copies.iter_mut().zip(symmetry.copies(lattice.point_of(sample), lattice))
                {
                    let value = lattice.bilinear(grid, self.folded(at)).unwrap_or_default();
                    *copy = (value, self.homeward(at));
                }
            }
            let furthest = copies.iter().map(|copy| copy.1).fold(f64::MIN, f64::max);
            let mut sum = 0.0;
            let mut total = 0.0;
            for &(value, homeward) in &*copies {
                let weight = weigh(value, furthest - homeward);
                sum += weight * f64::from(value);
                total += weight;
            }
            let mean = if total > 0.0 { (sum / total) as f32 } else { 0.0 };
            if symmetry.is_exact() {
                mean
            } else {
                lerp(mean, grid[sample], self.in_a_corner(sample))
            }
        })
    }

    /// How far a sample is left as it is, from 0 to 1, since some of its copies lie off the map.
    fn in_a_corner(self, sample: usize) -> f32 {
        if self.symmetry.is_exact() {
            return 0.0;
        }
        let out = (self.lattice.point_of(sample) - self.lattice.centre()).length()
            / self.lattice.width()
            - 0.5;
        smoothstep(0.0, CORNER_SEAM as f32, out as f32)
    }

    fn homeward(self, at: Point) -> f64 {
        let homeward = self.symmetry.homeward(at, self.lattice);
        if !self.lattice.shape.wrap || self.symmetry == Symmetry::MirrorZ {
            return homeward;
        }
        // On a planet, the two halves meet again at the west and the east edge.
        homeward.signum() * homeward.abs().min(self.lattice.width() / 2.0 - homeward.abs())
    }

    /// A place beyond the map's edge reads the map as a mirror on that edge would show it.
    fn folded(self, at: Point) -> Point {
        let fold = |metres: f64, side: f64| side - (side - metres.abs()).abs();
        self.lattice
            .confine(Point::new(fold(at.x, self.lattice.width()), fold(at.z, self.lattice.depth())))
    }

    /// The home sector's values in every sector.
    pub fn copied(self, grid: &Grid<f32>, seam: f64) -> Grid<f32> {
        // A place and its mirror image part twice as fast as either leaves the axis.
        let reach = (2.0 * seam * self.lattice.width()).max(4.0 * self.lattice.cell) as f32;
        self.mixed(grid, |_, behind| smoothstep(reach, 0.0, behind as f32).into())
    }

    /// The same for values that cannot be mixed. `may_take` is asked about a sample and its original's value.
    pub fn copied_whole<T: Copy + Default + Send + Sync>(
        self,
        grid: &Grid<T>,
        may_take: impl Fn(usize, T) -> bool + Sync,
    ) -> Grid<T> {
        let Self { symmetry, lattice } = self;
        let homeward = |sample: &usize| self.homeward(lattice.point_of(*sample));
        Grid::from_index(lattice.shape, |sample| {
            let original = if symmetry.is_exact() {
                let copies = symmetry.copies_of_sample(sample, lattice.shape);
                copies.max_by(|a, b| homeward(a).total_cmp(&homeward(b))).unwrap_or(sample)
            } else {
                lattice.nearest(self.folded(symmetry.original(lattice.point_of(sample), lattice)))
            };
            if self.in_a_corner(sample) == 0.0 && may_take(sample, grid[original]) {
                grid[original]
            } else {
                grid[sample]
            }
        })
    }

    pub fn is_at_home(self, at: Point) -> bool {
        let original = self.symmetry.original(at, self.lattice);
        self.homeward(at) + self.lattice.cell >= self.homeward(original)
    }

    pub fn misfit(self) -> Option<Diagnostic> {
        let shape = self.lattice.shape;
        let fault = match self.symmetry.sectors() {
            2 => return None,
            _ if shape.wrap => "wraps",
            _ if shape.columns != shape.rows => "is not square",
            _ => return None,
        };
        let message = format!(
            "`{}` needs a square map that does not wrap, and this one {fault}",
            self.symmetry.name()
        );
        let hint = "change `size` or `wrap`, or use `rotate_2` or a mirror";
        Some(Diagnostic::error(message).with_hint(hint).about("terrain.symmetry"))
    }
}
