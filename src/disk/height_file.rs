//! A bundle folder's heights, read a tile at a time as they are asked for.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::DiskError;
use crate::base::files::cause;
use crate::base::lattice::Lattice;
use crate::bundle::{HEIGHTS, Stored};
use crate::chunk::Heightfield;

/// Samples along a tile's side.
const TILE: usize = 128;
/// Enough for two rows of tiles across the largest chunk, in 2 MB.
const MOST_TILES: usize = 32;

struct Tile {
    /// Its column and row among the tiles.
    place: (usize, usize),
    /// Little-endian floats, as the file has them.
    heights: Vec<[u8; 4]>,
}

pub(crate) struct HeightFile {
    file: File,
    lattice: Lattice,
    /// The latest used first.
    tiles: RefCell<VecDeque<Tile>>,
    fault: RefCell<Option<String>>,
}

impl HeightFile {
    pub fn open(folder: &Path, bundle: &Stored) -> Result<Self, DiskError> {
        let path = folder.join(HEIGHTS);
        let open = || {
            bundle.check_length(HEIGHTS, path.metadata()?.len())?;
            File::open(&path)
        };
        let file = open().map_err(|error| DiskError::new("read", &path, &error))?;
        Ok(Self {
            file,
            lattice: bundle.lattice(),
            tiles: RefCell::default(),
            fault: RefCell::default(),
        })
    }

    fn read(&self, place: (usize, usize)) -> io::Result<Tile> {
        let shape = self.lattice.shape.unwrapped();
        let west = place.0 * TILE;
        let north = place.1 * TILE;
        let width = TILE.min(shape.columns - west);
        let mut file = &self.file;
        let mut heights = vec![[0; 4]; TILE * TILE];
        for (row, line) in (north..shape.rows).zip(heights.chunks_mut(TILE)) {
            file.seek(SeekFrom::Start(4 * shape.index(west, row) as u64))?;
            file.read_exact(line[..width].as_flattened_mut())?;
        }
        if heights.iter().all(|&bytes| f32::from_le_bytes(bytes).is_finite()) {
            Ok(Tile { place, heights })
        } else {
            Err(io::Error::other("it holds something that is not a number"))
        }
    }
}

impl Heightfield for HeightFile {
    fn lattice(&self) -> Lattice {
        self.lattice
    }

    fn sample(&self, column: usize, row: usize) -> f32 {
        let place = (column / TILE, row / TILE);
        let mut tiles = self.tiles.borrow_mut();
        match tiles.iter().position(|tile| tile.place == place) {
            Some(0) => {}
            Some(position) => {
                let tile = tiles.remove(position).expect("it was just found there");
                tiles.push_front(tile);
            }
            None => match self.read(place) {
                Ok(tile) => {
                    tiles.push_front(tile);
                    tiles.truncate(MOST_TILES);
                }
                Err(error) => {
                    self.fault.replace(Some(format!("cannot read `{HEIGHTS}`: {}", cause(&error))));
                    return 0.0;
                }
            },
        }
        f32::from_le_bytes(tiles[0].heights[row % TILE * TILE + column % TILE])
    }

    fn take_fault(&self) -> Option<String> {
        self.fault.take()
    }
}
