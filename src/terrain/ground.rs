//! The finished ground, on which features are placed.

use serde::Serialize;

use super::biomes::BiomeMap;
use super::fields::Fields;
use super::relief::Relief;
use super::surface::{Earthworks, Materials, Surface};
use super::water::Drainage;
use crate::base::content::Keyed;
use crate::base::geometry::Point;
use crate::base::lattice::Lattice;

/// It is cheap to clone, and it compares and serialises by its content keys.
#[derive(Clone, PartialEq, Serialize)]
pub(crate) struct Ground {
    pub relief: Keyed<Relief>,
    pub drainage: Keyed<Drainage>,
    pub biomes: Keyed<BiomeMap>,
    /// Every signal, and those of the region's own fields that its user reads.
    pub fields: Fields,
    /// None in edition 1, which has only the grid.
    pub surface: Option<Keyed<Surface>>,
    pub materials: Option<Keyed<Materials>>,
}

impl Ground {
    pub fn relief(&self) -> &Relief {
        &self.relief
    }

    pub fn drainage(&self) -> &Drainage {
        &self.drainage
    }

    pub fn lattice(&self) -> Lattice {
        self.relief.lattice
    }

    /// None where nothing is built.
    pub fn earthworks(&self) -> Option<&Keyed<Earthworks>> {
        self.surface.as_ref()?.earthworks.as_ref()
    }

    pub fn with_earthworks(&self, earthworks: Keyed<Earthworks>) -> Self {
        let surface = self.surface.as_ref().map(|surface| {
            Keyed::new(Keyed::key_of(surface).and(&earthworks), surface.with_earthworks(earthworks))
        });
        Self { surface, ..self.clone() }
    }

    /// That of the surface, or in edition 1 of the grid. Off the map it is that of the nearest edge.
    pub fn height_at(&self, point: Point) -> f32 {
        let map = self.lattice();
        match &self.surface {
            Some(surface) => surface.height_at(point),
            None => map.bilinear(&self.relief().height, map.confine(point)).unwrap_or_default(),
        }
    }

    /// The height that something stands or floats at: the ground's, or the sea's or a lake's.
    pub fn standing_height(&self, point: Point) -> f32 {
        self.drainage.standing_level(point).unwrap_or_else(|| self.height_at(point))
    }

    /// The same for many points, and far sooner than one at a time.
    pub fn standing_heights(&self, points: &[Point]) -> Vec<f32> {
        let Some(surface) = &self.surface else {
            return points.iter().map(|&point| self.standing_height(point)).collect();
        };
        let mut heights = surface.heights_at(points);
        for (height, &point) in heights.iter_mut().zip(points) {
            *height = self.drainage.standing_level(point).unwrap_or(*height);
        }
        heights
    }
}
