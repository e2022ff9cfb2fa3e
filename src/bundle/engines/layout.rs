//! The samples that an export comes to, in the sizes and the tiles that one engine takes.

use super::sampling::{Crop, ROUNDING, Sampling};
use super::{Engine, LARGEST_SIZE};
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::limits::{EXPORT_SAMPLES, EXPORT_SIDE, TILES};
use crate::base::math::round_up;
use crate::base::words::grouped;
use crate::terrain::Window;

/// How an engine wants its ground cut.
#[derive(Clone, Copy)]
pub(super) struct Sizing {
    /// Whether the ground is padded until it is a square of one of the engine's sizes.
    pub is_square: bool,
    /// Whether two tiles both have the samples along their border.
    pub shares_edges: bool,
    /// The most samples along a side of one file.
    pub largest: usize,
    /// Makes a spacing one that the engine keeps.
    pub kept_spacing: fn(f64) -> f64,
    /// The most metres between samples that it takes.
    pub widest_spacing: f64,
    /// Says why the engine would not take a layout as it is, and what would fit.
    pub misfit: fn(&Layout) -> Option<String>,
}

impl Sizing {
    pub const ANY: Self = Self {
        is_square: false,
        shares_edges: true,
        largest: EXPORT_SIDE,
        kept_spacing: |spacing| spacing,
        widest_spacing: f64::INFINITY,
        misfit: |_| None,
    };
}

pub(crate) struct Layout {
    pub whole: Window,
    pub tile: Option<usize>,
    /// The part of the map that was asked for, if that is not all of it.
    pub crop: Option<Crop>,
    sizing: Sizing,
}

/// One file's worth of samples.
pub(super) struct Piece {
    /// What its files' names end in.
    pub ending: String,
    pub window: Window,
}

impl Layout {
    /// `size` is the samples along the longer side, if the target names them. The error says what to change.
    pub(super) fn new(
        engine: &Engine,
        size: Option<usize>,
        sampling: Sampling,
        map: Lattice,
    ) -> Result<Self, String> {
        let sizing = engine.sizing;
        let crop = checked_crop(sampling, map)?;
        let spacing = (sizing.kept_spacing)(wanted_spacing(engine, size, sampling, crop, map)?);
        let covering = |metres: f64| {
            // An engine's terrain reaches to the far edge, and plain samples end within it.
            let is_plain = sizing.largest == EXPORT_SIDE;
            let steps = if is_plain {
                (metres / spacing + ROUNDING).floor()
            } else {
                (metres / spacing - ROUNDING).ceil()
            };
            (steps.max(1.0) as usize).saturating_add(1)
        };
        let mut sides = [crop.width, crop.depth].map(covering);
        let longer = sides[0].max(sides[1]);
        if longer > EXPORT_SIDE || sides[0] * sides[1] > EXPORT_SAMPLES {
            return Err(format!(
                "that is over {} samples on a side or {} in all; use a wider spacing, or a crop",
                grouped(EXPORT_SIDE),
                grouped(EXPORT_SAMPLES)
            ));
        }
        if longer > sizing.largest && sampling.tile.is_none() {
            let fitting = round_up(crop.width.max(crop.depth) / (sizing.largest - 1) as f64);
            let tile = engine.sizes().rfind(|&side| side <= 4097).unwrap_or(sizing.largest);
            return Err(format!(
                "{} takes at most {} samples a side in one piece, and that is {}; use tiles of {tile}, a spacing of {fitting} m or more, or a crop",
                engine.title,
                grouped(sizing.largest),
                grouped(longer)
            ));
        }
        if sizing.is_square && sampling.tile.is_none() {
            sides = [size
                .into_iter()
                .chain(engine.sizes())
                .find(|&side| side >= longer)
                .unwrap_or(longer); 2];
        }
        let whole = Window {
            origin: Point::new(crop.x, crop.z),
            spacing,
            columns: 0..sides[0],
            rows: 0..sides[1],
        };
        let layout = Self { whole, tile: sampling.tile, crop: sampling.crop, sizing };
        layout.check_tiles(engine)?;
        Ok(layout)
    }

    fn check_tiles(&self, engine: &Engine) -> Result<(), String> {
        let Some(side) = self.tile else { return Ok(()) };
        if !(2..=LARGEST_SIZE).contains(&side) {
            return Err(format!(
                "a tile has from 2 to {} samples on a side",
                grouped(LARGEST_SIZE)
            ));
        }
        if !(engine.is_legal)(side) {
            return Err(format!("for {}, a tile has a size of {}", engine.title, engine.legal));
        }
        let [across, down] = self.tile_counts();
        if across * down > TILES {
            return Err(format!(
                "that is {} tiles, and the most is {}; use larger ones",
                grouped(across * down),
                grouped(TILES)
            ));
        }
        Ok(())
    }

    /// Why its engine would not take it as it is, and what would fit.
    pub fn misfit(&self) -> Option<String> {
        (self.sizing.misfit)(self)
    }

    /// From west to east, and from north to south.
    pub fn tile_counts(&self) -> [usize; 2] {
        let shared = usize::from(self.sizing.shares_edges);
        let shape = self.whole.shape();
        [shape.columns, shape.rows]
            .map(|samples| self.tile.map_or(1, |side| (samples - shared).div_ceil(side - shared)))
    }

    /// All the tiles have the same size, so the last ones may pass the end of the whole.
    pub(super) fn pieces(&self) -> Vec<Piece> {
        let Some(side) = self.tile else {
            return vec![Piece { ending: String::new(), window: self.whole.clone() }];
        };
        let step = side - usize::from(self.sizing.shares_edges);
        let span = |number: usize| number * step..number * step + side;
        let [across, down] = self.tile_counts();
        let piece = |x: usize, y: usize| Piece {
            ending: format!("_x{x}_y{y}"),
            window: Window { columns: span(x), rows: span(y), ..self.whole.clone() },
        };
        (0..down).flat_map(|y| (0..across).map(move |x| piece(x, y))).collect()
    }

    /// The samples that the pieces cover together.
    pub(super) fn covered(&self) -> Window {
        let last = self.pieces().pop().map_or(self.whole.clone(), |piece| piece.window);
        Window { columns: 0..last.columns.end, rows: 0..last.rows.end, ..last }
    }

    /// The metres from the first row to the last that any piece has.
    pub(super) fn depth(&self) -> f64 {
        let [_, down] = self.tile_counts();
        let rows = self.tile.map_or(self.whole.rows.len(), |side| {
            down * side - (down - 1) * usize::from(self.sizing.shares_edges)
        });
        (rows - 1) as f64 * self.whole.spacing
    }

    /// From the first sample to a place on the map. None if the crop leaves that out.
    pub(super) fn offset_to(&self, at: Point, map: Lattice) -> Option<Point> {
        let Some(crop) = self.crop else { return Some(at) };
        let offset = map.wrapped(at - self.whole.origin);
        ((0.0..=crop.width).contains(&offset.x) && (0.0..=crop.depth).contains(&offset.z))
            .then_some(offset)
    }
}

impl Piece {
    /// From the export's first sample to its own.
    pub fn offset(&self) -> Point {
        Point::new(self.window.columns.start as f64, self.window.rows.start as f64)
            * self.window.spacing
    }

    pub fn file(&self, stem: &str, extension: &str) -> String {
        format!("{stem}{}.{extension}", self.ending)
    }
}

fn checked_crop(sampling: Sampling, map: Lattice) -> Result<Crop, String> {
    let crop = sampling.crop.unwrap_or(Crop::whole(map));
    if crop.width <= 0.0 || crop.depth <= 0.0 {
        return Err(format!(
            "the crop {crop} is empty; its last two numbers are a width and a depth"
        ));
    }
    if !crop.lies_on(map) {
        return Err(format!(
            "the crop {crop} passes the edge of the map, which is {} by {} m",
            map.width() as f32,
            map.depth() as f32
        ));
    }
    Ok(crop)
}

fn wanted_spacing(
    engine: &Engine,
    size: Option<usize>,
    sampling: Sampling,
    crop: Crop,
    map: Lattice,
) -> Result<f64, String> {
    let longer = crop.width.max(crop.depth);
    let shorter = crop.width.min(crop.depth);
    let of_size = |size: usize| longer / (size - 1) as f64;
    match (sampling.spacing, size) {
        (Some(_), Some(_)) => {
            Err(format!("give `{}` a size or a spacing, and not both", engine.name))
        }
        (Some(spacing), None) if spacing > 0.0 && spacing <= shorter * (1.0 + ROUNDING) => {
            Ok(spacing)
        }
        (Some(spacing), None) => Err(format!(
            "a spacing of {} m does not fit; give a spacing above 0, and at most the shorter side of {shorter} m",
            spacing as f32
        )),
        (None, Some(size)) => Ok(of_size(size)),
        (None, None) if sampling.tile.is_some() || engine.sizing.largest == EXPORT_SIDE => {
            Ok(map.cell.min(shorter))
        }
        (None, None) => {
            // The smallest size that is as fine as the grid, and whose spacing the engine does not cut down.
            let samples = (longer / map.cell - ROUNDING).ceil() as usize + 1;
            let suits = |&size: &usize| {
                size >= samples
                    && (engine.sizing.kept_spacing)(of_size(size)) <= engine.sizing.widest_spacing
            };
            Ok(of_size(
                engine.sizes().find(suits).or(engine.sizes().next_back()).unwrap_or(samples),
            ))
        }
    }
}
