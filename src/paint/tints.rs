//! The colours of the land and of the water at each sample, between which a map's pixels are blended.

use super::layer::{MapLayer, Style};
use super::palette::Palette;
use super::pixel::{Pixel, Swatches};
use super::water::beside;
use crate::base::color::Color;
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::math::smoothstep;
use crate::spec::Biomes;
use crate::terrain::{Cover, Ground, Materials, Tile, Window};

/// The most cells along a side on which materials are painted. The surface is slow to work out.
const MATERIAL_CELLS: usize = 768;

pub(super) fn land(ground: &Ground, style: Style, palette: &Palette) -> Grid<Pixel> {
    let mut colors = unshaded(ground, style.layer, palette);
    if !style.layer.covers_water() {
        extend_banks(&mut colors, &ground.drainage().cover);
    }
    if style.shaded && style.layer.shading() > 0.0 {
        let steepening = exaggeration(ground) / ground.lattice().cell as f32;
        shade(&mut colors, &ground.relief().height, steepening, palette, style.layer.shading());
    }
    colors
}

/// How much ink a pixel takes, across which the ground rises by `change`.
#[inline(always)]
pub(super) fn contour_ink(height: f32, change: f32, interval: f32) -> f32 {
    let away = (height - (height / interval).round_ties_even() * interval).abs();
    0.26 * smoothstep(1.1, 0.2, away / change)
}

/// The materials' colours, mixed by a tile's weights.
pub(super) fn blended(tile: &Tile, materials: &Materials, palette: &Palette) -> Grid<Pixel> {
    let colors =
        Vec::from_iter(materials.in_use.iter().map(|material| palette.of_material(material).0));
    Grid::from_index(tile.height.shape(), |index| {
        let mut sums = [0_u16; 3];
        for (color, weights) in colors.iter().zip(&tile.weights) {
            for (sum, &channel) in sums.iter_mut().zip(color) {
                *sum += u16::from(channel) * u16::from(weights[index]);
            }
        }
        Color(sums.map(|sum| (sum / 255) as u8)).into()
    })
}

fn materials_on_the_grid(ground: &Ground, palette: &Palette) -> Option<Grid<Pixel>> {
    let materials = ground.materials.as_ref()?;
    let map = ground.lattice();
    let coarse = if map.cells() > MATERIAL_CELLS { map.with_cells(MATERIAL_CELLS) } else { map };
    let window = Window {
        origin: Point::default(),
        spacing: coarse.cell,
        columns: 0..coarse.shape.columns,
        rows: 0..coarse.shape.rows,
    };
    let colors =
        blended(&ground.surface.as_ref()?.tile(&window, Some(materials)), materials, palette);
    Some(Grid::from_values(coarse.shape, colors.values().to_vec()).nearest_resampled(map.shape))
}

/// Under the water lies the colour of its bank, so that the shore has no fringe.
fn extend_banks(colors: &mut Grid<Pixel>, cover: &Grid<Cover>) {
    let banks = beside(cover, |cover| !cover.is_standing());
    for (index, (own, bank)) in cover.values().iter().zip(banks.values()).enumerate() {
        if own.is_standing()
            && let Some(direction) = *bank
        {
            let neighbour = cover.shape().around_index(index)[usize::from(direction)];
            colors[index] = colors[neighbour];
        }
    }
}

/// Lit from the north-west, as maps are: warm toward the light and cool away from it.
/// `steepening` takes a rise from one sample to the next to the slope that is shaded.
pub(super) fn shade(
    colors: &mut Grid<Pixel>,
    height: &Grid<f32>,
    steepening: f32,
    palette: &Palette,
    strength: f32,
) {
    let [sunlight, shadow] = [palette.sunlight, palette.shadow].map(Pixel::from);
    let light = height.map_around(
        #[inline(always)]
        |around| {
            let (east, south) = around.gradient();
            let (east, south) = (east * steepening, south * steepening);
            (1.0 + 0.75 * (east + south)) / (1.0 + east * east + south * south).sqrt() - 1.0
        },
    );
    colors.update_rows(
        #[inline(always)]
        |row, colors| {
            for (color, &light) in colors.iter_mut().zip(light.row(row)) {
                let (toward, share) = if light > 0.0 {
                    (sunlight, 0.75 * light)
                } else {
                    (shadow, 1.15 * -light / (1.0 - 0.9 * light))
                };
                *color = color.mix(toward, share * strength);
            }
        },
    );
}

fn unshaded(ground: &Ground, layer: MapLayer, palette: &Palette) -> Grid<Pixel> {
    let shape = ground.lattice().shape;
    match layer.legend(ground, palette) {
        Some(legend) => {
            let swatches = Swatches::of(|position| legend.ramp.at(position));
            Grid::from_rows(
                shape,
                #[inline(always)]
                |row, colors| {
                    for (color, position) in colors.iter_mut().zip(legend.positions(row)) {
                        *color = swatches.at(position);
                    }
                },
            )
        }
        None if layer == MapLayer::Materials
            && let Some(colors) = materials_on_the_grid(ground, palette) =>
        {
            colors
        }
        None if matches!(layer, MapLayer::Plain | MapLayer::Signal(..)) => {
            Grid::filled(shape, palette.plain.into())
        }
        None => {
            let biomes: Vec<Pixel> = ground
                .biomes
                .table
                .types
                .iter()
                .map(|biome| palette.of_biome(biome).into())
                .collect();
            ground.biomes.index.map(|biome| biomes[usize::from(biome)])
        }
    }
}

/// Gentle worlds are exaggerated until their hills read as well as a mountain range does.
pub(super) fn exaggeration(ground: &Ground) -> f32 {
    let (floor, top) = ground.relief().land_span();
    let lattice = ground.lattice();
    (0.085 * lattice.longer_side() as f32 / (top - floor)).clamp(1.0, 6.0)
}

pub(super) fn water(ground: &Ground, layer: MapLayer, palette: &Palette) -> Grid<Pixel> {
    let relief = ground.relief();
    let cover = &ground.drainage().cover;
    let [sea, lake] = [Biomes::SEA, Biomes::LAKE]
        .map(|biome| palette.of_biome(&ground.biomes.table.types[usize::from(biome)]));
    let lake = if layer == MapLayer::Biomes { lake } else { palette.lake };
    let sea = match layer {
        MapLayer::Biomes => {
            Swatches::of(|depth| sea.mix(palette.sea.at(0.0), 0.55 * smoothstep(0.35, -0.1, depth)))
        }
        MapLayer::Signal(..) => return Grid::filled(cover.shape(), palette.shadow.into()),
        _ => Swatches::of(|depth| palette.sea.at(depth)),
    };
    let deepest = (relief.sea.level - relief.extent.0).max(1e-3);
    // A survey's sea is flat, or nearly, and then shows as open water rather than as shallows.
    let has_bed = deepest > 0.05 * (relief.extent.1 - relief.extent.0);
    let by_lake = beside(cover, |cover| cover == Cover::Lake);
    let mut colors = relief.height.map(
        #[inline(always)]
        |height| sea.at(if has_bed { (relief.sea.level - height) / deepest } else { 0.4 }),
    );
    colors.update_rows(
        #[inline(always)]
        |row, colors| {
            for ((color, &cover), by_lake) in
                colors.iter_mut().zip(cover.row(row)).zip(by_lake.row(row))
            {
                // `&` and `|` do not branch, so the loop can be vectorised.
                let is_lakeside = (cover != Cover::Sea) & by_lake.is_some();
                *color = if (cover == Cover::Lake) | is_lakeside { lake.into() } else { *color };
            }
        },
    );
    colors
}
