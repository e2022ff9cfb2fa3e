//! The ways in which a map can repeat itself.

use crate::base::geometry::Point;
use crate::base::grid::Shape;
use crate::base::lattice::Lattice;

words! {
    Symmetry {
        MirrorX = "mirror_x",
        MirrorZ = "mirror_z",
        Rotate2 = "rotate_2",
        Rotate3 = "rotate_3",
        Rotate4 = "rotate_4",
        Rotate6 = "rotate_6",
    }
}

impl Symmetry {
    pub fn sectors(self) -> usize {
        match self {
            Self::MirrorX | Self::MirrorZ | Self::Rotate2 => 2,
            Self::Rotate3 => 3,
            Self::Rotate4 => 4,
            Self::Rotate6 => 6,
        }
    }

    /// Whether it takes every sample to another sample.
    pub fn is_exact(self) -> bool {
        !matches!(self, Self::Rotate3 | Self::Rotate6)
    }

    /// The way from the map's centre into the home sector, which the others are copies of.
    pub fn home(self) -> Point {
        match self {
            Self::MirrorX | Self::Rotate2 => Point::new(-1.0, 0.0),
            Self::MirrorZ => Point::new(0.0, -1.0),
            _ => Point::new(-1.0, -1.0).unit(),
        }
    }

    pub fn home_in_words(self) -> &'static str {
        match self {
            Self::MirrorX | Self::Rotate2 => "west half",
            Self::MirrorZ => "north half",
            Self::Rotate3 => "north-west third",
            Self::Rotate4 => "north-west quarter",
            Self::Rotate6 => "north-west sixth",
        }
    }

    /// A direction, as it is so many sectors further clockwise.
    pub fn turned(self, way: Point, sectors: usize) -> Point {
        let Point { x, z } = way;
        match (self, sectors) {
            (_, 0) => way,
            (Self::MirrorX, _) => Point::new(-x, z),
            (Self::MirrorZ, _) => Point::new(x, -z),
            (Self::Rotate2, _) | (Self::Rotate4, 2) => Point::new(-x, -z),
            (Self::Rotate4, 1) => Point::new(-z, x),
            (Self::Rotate4, _) => Point::new(z, -x),
            _ => {
                let (sin, cos) =
                    libm::sincos(std::f64::consts::TAU * sectors as f64 / self.sectors() as f64);
                Point::new(x * cos - z * sin, x * sin + z * cos)
            }
        }
    }

    /// A place, and then its copies. With three or six sectors, those of a corner lie off the map.
    pub fn copies(self, at: Point, map: Lattice) -> impl Iterator<Item = Point> {
        let offset = at - map.centre();
        (0..self.sectors()).map(move |sectors| map.centre() + self.turned(offset, sectors))
    }

    /// How far a place lies from the map's centre, measured toward the home sector.
    pub fn homeward(self, at: Point, map: Lattice) -> f64 {
        (at - map.centre()).dot(self.home())
    }

    /// The copy of a place that lies in the home sector.
    pub fn original(self, at: Point, map: Lattice) -> Point {
        let by_homeward =
            |a: &Point, b: &Point| self.homeward(*a, map).total_cmp(&self.homeward(*b, map));
        self.copies(at, map).max_by(by_homeward).unwrap_or(at)
    }

    /// A sample and its copies, the same for each of them and in the same order. It must be exact.
    pub fn copies_of_sample(
        self,
        sample: usize,
        shape: Shape,
    ) -> impl Iterator<Item = usize> + Clone {
        let (column, row) = shape.column_row(sample);
        let mirrored_column = (shape.cells_across() - column) % shape.columns;
        let mirrored_row = shape.rows - 1 - row;
        let places = match self {
            Self::MirrorX => [(column, row), (mirrored_column, row), (0, 0), (0, 0)],
            Self::MirrorZ => [(column, row), (column, mirrored_row), (0, 0), (0, 0)],
            Self::Rotate2 => [(column, row), (mirrored_column, mirrored_row), (0, 0), (0, 0)],
            _ => [
                (column, row),
                (mirrored_row, column),
                (mirrored_column, mirrored_row),
                (row, mirrored_column),
            ],
        };
        let mut samples = places.map(|(column, row)| shape.index(column, row));
        samples[..self.sectors()].sort_unstable();
        samples.into_iter().take(self.sectors())
    }
}
