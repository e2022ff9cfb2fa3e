//! Roads and bridges, as a map draws them.

use super::line_cover::LineCover;
use super::palette::Palette;
use super::pixel::Pixel;
use crate::base::geometry::Point;
use crate::base::grid::{Grid, Shape};
use crate::terrain::Ground;

/// A road of this many metres is drawn no thinner than the picture's least, and a narrower one a little thinner.
const USUAL_WIDTH: f32 = 6.0;

/// What the roads cover of each pixel of a picture, out of 255.
pub(super) struct RoadCover {
    bed: Grid<u8>,
    edge: Grid<u8>,
    parapet: Grid<u8>,
    /// How strongly the bed and its edge are drawn. From close by, the earthworks show through.
    opacity: [f32; 2],
}

impl RoadCover {
    /// None where there is no road. `least` is in pixels.
    pub fn new(
        ground: &Ground,
        picture: Shape,
        corner: Point,
        scale: f64,
        least: f32,
    ) -> Option<Self> {
        let roads = &ground.earthworks().filter(|works| !works.roads.is_empty())?.roads;
        let [mut bed, mut edge, mut parapet] =
            [(); 3].map(|()| LineCover::new(ground.lattice(), picture, corner, scale));
        for road in roads {
            let width = ((road.width * scale) as f32)
                .max(least * (road.width as f32 / USUAL_WIDTH).sqrt().min(1.3));
            let line = road.line();
            // From afar, most of its points fall within one pixel.
            for ends in line.simplified(0.2 / scale).in_steps(24.0 / scale).points().windows(2) {
                bed.draw([ends[0], ends[1]], width);
                edge.draw([ends[0], ends[1]], width + 0.8 * least);
            }
            for ends in
                road.bridges.iter().flat_map(|bridge| line.points()[bridge.clone()].windows(2))
            {
                parapet.draw([ends[0], ends[1]], width + 2.0 * least);
            }
        }
        let is_close = USUAL_WIDTH * scale as f32 > 3.0 * least;
        let opacity = if is_close { [0.6, 0.25] } else { [1.0, 0.7] };
        Some(Self { bed: bed.cover, edge: edge.cover, parapet: parapet.cover, opacity })
    }

    #[inline(always)]
    pub fn over(&self, color: Pixel, pixel: usize, palette: &Palette) -> Pixel {
        if self.edge[pixel] == 0 && self.parapet[pixel] == 0 {
            return color;
        }
        let [bed, edge, parapet] =
            [&self.bed, &self.edge, &self.parapet].map(|cover| f32::from(cover[pixel]) / 255.0);
        let [bed_opacity, edge_opacity] = self.opacity;
        let dark = ((edge - bed).max(0.0) * edge_opacity).max(parapet);
        color
            .mix(palette.road_edge.into(), dark)
            .mix(palette.road.into(), bed * bed_opacity.max(parapet))
    }
}
