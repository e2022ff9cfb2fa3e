//! The heaviest steps on their own, on one field of noise, for the benchmarks to set beside other libraries.

use std::hint::black_box;
use std::io;

use super::import::Rasters;
use super::noise::Fractal;
use super::plan::Plan;
use super::water::Flow;
use super::{edition1, erosion};
use crate::base::cancel::Cancel;
use crate::base::content::{ContentKey, Keyed};
use crate::base::distance::distance_to;
use crate::base::files::{Bytes, FileSource};
use crate::base::genome::Genome;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::shortest_walk::shortest_walk;
use crate::base::walks::shortest_walks;
use crate::raster::{self, Options};
use crate::yaml::YamlFile;

const CELL: f64 = 30.0;
/// Under all of the field, so that every sample is routed and only the edges are outlets.
const SEA_LEVEL: f32 = -5000.0;

/// Heights of up to about 1000 m either way, on square cells of 30 m.
pub struct NoiseField(Grid<f32>);

/// The samples of a field that can be walked on.
pub struct Maze {
    open: Grid<bool>,
    /// The first open sample after the middle one.
    pub start: usize,
    /// The one that is the longest walk from there.
    pub goal: usize,
}

impl Maze {
    /// Walks to every sample. Gives the cells to the goal.
    pub fn walks(&self) -> f32 {
        shortest_walks(&self.open, &[self.start])[self.goal]
    }

    /// Finds the way to the goal. Gives the number of its samples.
    pub fn path(&self) -> usize {
        shortest_walk(&self.open, self.start, self.goal).map_or(0, |samples| samples.len())
    }
}

struct NoFiles;

impl FileSource for NoFiles {
    fn read(&self, _path: &str, _limit: usize) -> io::Result<Bytes> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _folder: &str) -> io::Result<Vec<String>> {
        Ok(Vec::new())
    }
}

impl NoiseField {
    /// Eight octaves, the first with a wavelength of a quarter of the side.
    pub fn noise(side: usize) -> Self {
        let width = CELL * (side - 1) as f64;
        let mut heights = Fractal::fbm(Genome::from_name("field"), width / 4.0, 8)
            .render(Lattice::covering(width, width, side, false), None);
        heights.update(|_, height| 1000.0 * height);
        Self(heights)
    }

    /// As an `.r32` file.
    pub fn bytes(&self) -> Vec<u8> {
        self.0.values().iter().flat_map(|height| height.to_le_bytes()).collect()
    }

    /// Fills the hollows, routes and accumulates. Gives the most samples that drain through one.
    pub fn drain(&self) -> u32 {
        Flow::new(&self.0, SEA_LEVEL, &[]).drained.values().iter().copied().fold(0, u32::max)
    }

    /// To the nearest sample at or under 0.
    pub fn distance_to_water(&self) {
        black_box(distance_to(self.0.shape(), |index| self.0[index] <= 0.0));
    }

    /// With the samples under a height open.
    pub fn maze(&self, walkable: f32) -> Maze {
        let open = self.0.map(|height| height < walkable);
        let samples = open.shape().len();
        let start = (samples / 2..samples).find(|&sample| open[sample]).unwrap_or_default();
        let walked = shortest_walks(&open, &[start]);
        let reached = (0..samples).filter(|&sample| walked[sample].is_finite());
        let goal = reached.max_by(|&a, &b| walked[a].total_cmp(&walked[b])).unwrap_or(start);
        Maze { open, start, goal }
    }

    /// The whole erosion at its default strength, with the reading of the field left out of it.
    pub fn erosion(&self, edition: u32) -> impl Fn() + use<> {
        let width = CELL * self.0.shape().cells_across() as f64;
        let text = format!(
            "edition: {edition}\nmeta: {{name: field}}\nterrain: {{size: {width}, sea_level: {SEA_LEVEL}, erosion: {{strength: 0.6}}, layers: [{{id: a, kind: heightmap, path: a.r32}}]}}"
        );
        let region = crate::spec::load(&YamlFile::new("field.yml", text), &NoFiles)
            .expect("the text is valid")
            .region;
        let mut rasters = Rasters::default();
        let heights = raster::decode("a.r32", &self.bytes(), &Options::default())
            .expect("the field is square");
        rasters.heightmaps.insert("a".into(), Keyed::new(ContentKey::default(), heights));
        let plan = Plan::new(region.edition, &region.terrain, region.terrain_genome(), &rasters)
            .expect("the field is within the limits");
        let erode = if edition == 1 { edition1::erode } else { erosion::erode };
        move || {
            drop(black_box(
                plan.erosion
                    .as_ref()
                    .map(|keys| erode(&plan, keys, &Cancel::default(), &mut |_| ())),
            ))
        }
    }
}
