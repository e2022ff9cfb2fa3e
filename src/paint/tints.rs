//! The colours of the land and of the water at each sample, between which a map's pixels are blended.

use super::layer::{MapLayer, Style};
use super::palette::Palette;
use super::pixel::{Pixel, Swatches};
use super::water::beside;
use crate::base::grid::Grid;
use crate::base::math::smoothstep;
use crate::spec::Biomes;
use crate::terrain::{Cover, Ground};

pub(super) fn land(ground: &Ground, style: Style, palette: &Palette) -> Grid<Pixel> {
    let mut colors = unshaded(ground, style.layer, palette);
    if !style.layer.covers_water() {
        extend_banks(&mut colors, &ground.drainage().cover);
    }
    let strength = match style.layer {
        MapLayer::Relief if style.shaded => 1.0,
        MapLayer::Biomes | MapLayer::Plain if style.shaded => 0.7,
        MapLayer::Signal(_, signal) if style.shaded && signal.is_shaded => 0.35,
        _ => return colors,
    };
    shade(&mut colors, ground, palette, strength);
    colors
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
fn shade(colors: &mut Grid<Pixel>, ground: &Ground, palette: &Palette, strength: f32) {
    let steepening = exaggeration(ground);
    let [sunlight, shadow] = [palette.sunlight, palette.shadow].map(Pixel::from);
    let light = ground.relief().height.map_around(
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
        None if layer == MapLayer::Plain => Grid::filled(shape, palette.plain.into()),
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

/// From a rise per cell to the slope that is shaded. Gentle worlds are exaggerated until their hills
/// read as well as a mountain range does.
fn exaggeration(ground: &Ground) -> f32 {
    let (floor, top) = ground.relief().land_span();
    let lattice = ground.lattice();
    (0.085 * lattice.longer_side() as f32 / (top - floor)).clamp(1.0, 6.0) / lattice.cell as f32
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
    let deepest = (relief.sea_level - relief.extent.0).max(1e-3);
    // A survey's sea is flat, or nearly, and then shows as open water rather than as shallows.
    let has_bed = deepest > 0.05 * (relief.extent.1 - relief.extent.0);
    let by_lake = beside(cover, |cover| cover == Cover::Lake);
    let mut colors = relief.height.map(
        #[inline(always)]
        |height| sea.at(if has_bed { (relief.sea_level - height) / deepest } else { 0.4 }),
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
