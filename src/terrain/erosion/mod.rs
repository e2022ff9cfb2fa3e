//! Turns the drawn shape into a landscape.
//!
//! Rivers are cut from a coarse lattice down to the size of a hillside, and no further, so a finer grid
//! shows the same valleys. Then the valley floors are laid, and ice, hard beds and the sea do their work.

mod beds;
mod buttresses;
mod coast;
pub(super) mod datum;
mod fans;
mod floors;
mod hillsides;
mod ice;
mod incision;
pub(super) mod lakes;
mod landscape;
mod level;
mod refinement;
pub(super) mod routing;
mod setting;
mod sparing;
pub(super) mod summits;

pub(super) use landscape::Character;

use super::layers::Drawing;
use super::plan::Plan;
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::spec::Erosion;
use floors::Floors;
use ice::Troughs;
use level::{Eroded, Level};
use setting::Setting;

/// Cells along the longer side of the first level, unless the map is only a few hillsides across.
const COARSEST: usize = 64;
const FEWEST_CELLS: usize = 8;
/// Cells along the longer side of the lattice on which the lakes and the sea are surveyed.
const SURVEY: usize = 128;

/// The lattices to erode on, each with twice the cells of the one before.
fn lattices(map: Lattice, character: &Character) -> Vec<Lattice> {
    let useful = map.longer_side() / f64::from(character.finest_cell);
    let mut cells = (useful as usize).clamp(FEWEST_CELLS, COARSEST);
    let mut all = vec![map.with_cells(cells)];
    // A lattice within this ratio of a limit has reached it.
    let reaches = |cells: usize, limit: f64| 1.4 * cells as f64 >= limit;
    while !reaches(cells, useful) && !reaches(cells, map.cells() as f64) {
        cells *= 2;
        all.push(if reaches(cells, map.cells() as f64) { map } else { map.with_cells(cells) });
    }
    all
}

/// `passing` is shown the coarser levels.
pub(super) fn erode(
    plan: &Plan,
    keys: &Erosion,
    cancel: &Cancel,
    passing: &mut (dyn FnMut(&Drawing) + Send),
) -> Result<Drawing, Cancelled> {
    let character = Character::of(keys.landscape);
    let lattices = lattices(plan.lattice, character);
    let draw = |lattice| plan.stack.draw(lattice, cancel);
    // The first two levels are too small to keep two threads busy, so the third is drawn meanwhile.
    let (begun, third) = rayon::join(
        || erode_first_levels(plan, keys, &lattices, cancel, passing),
        || lattices.get(2).map(|&lattice| draw(lattice)).transpose(),
    );
    let (setting, mut eroded) = begun?;
    let mut third = third?;
    for (number, &lattice) in lattices.iter().enumerate().skip(2) {
        let drawn = match third.take().or_else(|| eroded.enlarged_drawing(lattice, &setting)) {
            Some(drawn) => drawn,
            None => draw(lattice)?,
        };
        eroded = Level::new(drawn, number, &setting).erode(Some(eroded), &setting, cancel)?;
        if number + 1 < lattices.len() {
            passing(&eroded.as_drawing());
        }
    }
    finish(eroded, plan, &setting, cancel)
}

/// Surveys the drawn shape, chooses its lakes, and erodes on the first two of the lattices.
fn erode_first_levels<'a>(
    plan: &'a Plan,
    keys: &'a Erosion,
    lattices: &[Lattice],
    cancel: &Cancel,
    passing: &mut (dyn FnMut(&Drawing) + Send),
) -> Result<(Setting<'a>, Eroded), Cancelled> {
    let survey = plan.stack.draw(plan.lattice.with_cells(SURVEY), cancel)?;
    let mut setting = Setting::new(&survey, plan, keys);
    let first = Level::new(plan.stack.draw(lattices[0], cancel)?, 0, &setting);
    let trial = first.trial().erode(None, &setting, cancel)?;
    setting.keep_lakes(&survey, &trial.height);

    let mut eroded = first.erode(None, &setting, cancel)?;
    if let Some(&lattice) = lattices.get(1) {
        let drawn =
            if lattice == survey.lattice { survey } else { plan.stack.draw(lattice, cancel)? };
        eroded = Level::new(drawn, 1, &setting).erode(Some(eroded), &setting, cancel)?;
        passing(&eroded.as_drawing());
    }
    Ok((setting, eroded))
}

/// Brings the last level to the world's own lattice, on which the edges of floors and cliffs are drawn.
fn finish(
    mut eroded: Eroded,
    plan: &Plan,
    setting: &Setting,
    cancel: &Cancel,
) -> Result<Drawing, Cancelled> {
    let map = plan.lattice;
    let lattice = eroded.drawn.lattice;
    hillsides::round_off(&mut eroded.height, setting, lattice);
    let routes = eroded.routes;
    let lakes = eroded.lakes;
    incision::open_hollows(&mut eroded.height, &routes, &lakes, setting, lattice);
    let (floors, troughs) = rayon::join(
        || Floors::new(&eroded.height, &routes, &lakes, lattice, setting),
        || Troughs::new(&eroded.height, &routes, lattice, setting),
    );
    cancel.check()?;

    let mut height = eroded.height.into_shape(map.shape);
    let mut sediment = floors.lay(&mut height, map, setting);
    beds::carve(&mut height, &sediment, map, setting);
    if let Some(troughs) = troughs {
        troughs.carve(&mut height, &mut sediment, map);
    }
    buttresses::raise(&mut height, &sediment, map, setting);
    coast::shape(&mut height, map, setting);
    setting.deepen_hollows(&mut height);

    let mut drawing = eroded.drawn;
    if setting.spares_any_of(&drawing) {
        drawing = plan.stack.draw(map, cancel)?;
        let gorges = level::gorges(&routes, lattice).resampled(map.shape);
        sparing::restore(&mut height, &mut sediment, &drawing, &gorges, setting);
    }
    setting.fill_pits_under_the_sea(&mut height, map, &drawing);
    sparing::silt_up_pockets(&mut height, &drawing, setting);
    let volcanic = drawing.volcanic.as_ref().map(|field| within_one(field.resampled(map.shape)));
    let levelled = drawing.levelled.take().filter(|_| drawing.lattice == map);
    let sediment = Some(sediment);
    Ok(Drawing { lattice: map, height, volcanic, sediment, levelled, kept: None, ..drawing })
}

/// Resampling overshoots a little.
fn within_one(mut shares: Grid<f32>) -> Grid<f32> {
    shares.update(|_, share| share.clamp(0.0, 1.0));
    shares
}
