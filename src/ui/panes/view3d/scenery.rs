//! What the 3D view knows of the whole map, prepared off the UI thread.

use std::sync::Arc;

use image::RgbaImage;

use crate::base::content::{ContentKey, Keyed};
use crate::base::geometry::Point;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::smoothstep;
use crate::paint::{self, Daylight, MapLayer, Palette, PatchMaker, Style};
use crate::terrain::{Cover, Ground};

/// The most cells along the longer side of the picture of the light.
const LIGHT_CELLS: usize = 1024;

/// All that a scenery is made from.
#[derive(Clone)]
pub(super) struct Setting {
    pub ground: Ground,
    pub layer: MapLayer,
    pub hour: f64,
    pub palette: Arc<Palette>,
}

impl Setting {
    fn land_key(&self) -> ContentKey {
        MapLayer::Materials.content_key(&self.ground).and(&*self.palette)
    }

    fn key(&self) -> ContentKey {
        self.land_key().and(&(self.layer.name(), self.layer.content_key(&self.ground), self.hour))
    }
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

/// The land under some light.
pub(super) struct Scenery {
    pub land: Keyed<Land>,
    pub daylight: Daylight,
    /// Direct sun and open sky, as red and green, with a texel at each sample.
    pub light: RgbaImage,
    /// The map that takes the place of the natural colours, if one does.
    pub colors: Option<RgbaImage>,
    pub palette: Arc<Palette>,
}

pub(super) struct Land {
    pub map: Lattice,
    ground: Ground,
    pub patches: PatchMaker,
    /// The grid, with the sea and the lakes lying level on it.
    heights: Grid<f32>,
    /// The lowest and the highest of those.
    pub extent: (f32, f32),
    /// Whether any of the map is sea, which then goes on to the horizon.
    pub has_sea: bool,
}

impl Scenery {
    /// The land of an `earlier` scenery is used again if it is the same.
    pub fn new(setting: &Setting, earlier: Option<&Self>) -> Keyed<Self> {
        let Setting { ground, layer, hour, palette } = setting;
        let land = earlier
            .map(|earlier| earlier.land.clone())
            .filter(|land| Keyed::key_of(land) == setting.land_key());
        let land =
            land.unwrap_or_else(|| Keyed::new(setting.land_key(), Land::new(ground, palette)));
        let daylight = Daylight::at(*hour);
        let style =
            Style { layer: *layer, side: (2 * land.map.cells()).clamp(256, 2048), shaded: false };
        let (light, colors) = rayon::join(
            || light(&land, daylight),
            || (*layer != MapLayer::Materials).then(|| paint::map(ground, style, palette)),
        );
        Keyed::new(setting.key(), Self { land, daylight, light, colors, palette: palette.clone() })
    }
}

impl Land {
    fn new(ground: &Ground, palette: &Palette) -> Self {
        let map = ground.lattice();
        let drainage = ground.drainage();
        let heights = Grid::from_index(map.shape, |sample| {
            if drainage.cover[sample].is_standing() {
                drainage.water_level[sample]
            } else {
                ground.relief().height[sample]
            }
        });
        Self {
            patches: PatchMaker::new(ground, palette),
            extent: heights.extent(),
            has_sea: drainage.cover.values().contains(&Cover::Sea),
            ground: ground.clone(),
            heights,
            map,
        }
    }

    /// From the grid, which is quick. Off the map, it is the height of the nearest edge.
    pub fn rough_height(&self, at: Point) -> f64 {
        self.map.bilinear(&self.heights, self.map.confine(at)).unwrap_or_default().into()
    }

    /// From the surface.
    pub fn height(&self, at: Point) -> f64 {
        self.ground.standing_height(at).into()
    }
}

/// The ground's own shadows are baked, so they reach across the whole map and cost nothing for each frame.
fn light(land: &Land, daylight: Daylight) -> RgbaImage {
    let lattice = land.map.with_cells(land.map.cells().min(LIGHT_CELLS));
    let heights = land.heights.resampled(lattice.shape);
    let cell = lattice.cell as f32;
    let (sunlit, surroundings) =
        rayon::join(|| daylight.sunlit(&heights, cell), || heights.blurred(5.0));
    paint::to_picture(Grid::from_index(lattice.shape, |sample| {
        let open = smoothstep(-2.0 * cell, cell, heights[sample] - surroundings[sample]);
        [sunlit[sample], open, 0.0, 1.0].map(|share| (255.0 * share) as u8)
    }))
}
