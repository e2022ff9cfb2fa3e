//! What the ground is like at a position.

use std::fmt;

use super::{Error, World};
use crate::base::geometry::Point;
use crate::base::limits::{FARTHEST, SAMPLES};
use crate::terrain::{self, Window};

/// Metres to either side over which the surface's normal is measured.
const NORMAL_STEP: f64 = 0.5;

pub(crate) fn checked_coordinate(metres: f64, name: &str) -> Result<f64, Error> {
    Error::unless_within(metres, -FARTHEST, FARTHEST, name)
}

/// A signal, one of the region's own fields or a trait. It is read at the nearest sample of the grid, as
/// the region's rules read it.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    world: &'a World,
    values: &'a terrain::Field,
}

impl Field<'_> {
    /// A trait's levels are numbered from 0, and its tags are bits.
    pub fn at(&self, x: f64, z: f64) -> Option<f32> {
        Some(self.values.at(self.world.sample_at(x, z)?))
    }

    /// The value as the studio shows it, which for a trait is the name of its level or its tags.
    pub fn text_at(&self, x: f64, z: f64) -> Option<String> {
        Some(self.values.show(self.at(x, z)?))
    }
}

impl fmt::Debug for Field<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Field").field(&self.values.name).finish()
    }
}

impl World {
    pub(super) fn point_at(&self, x: f64, z: f64) -> Option<Point> {
        let point = self.map().wrapped(Point::new(x, z));
        self.map().contains(point).then_some(point)
    }

    fn sample_at(&self, x: f64, z: f64) -> Option<usize> {
        Some(self.map().nearest(self.point_at(x, z)?))
    }

    /// Off the map it is that of the nearest edge.
    pub(super) fn height_near(&self, point: Point) -> f32 {
        self.compiled().ground.height_at(point)
    }

    pub(super) fn heights_over(&self, window: &Window) -> Vec<f32> {
        if let Some(surface) = &self.compiled().ground.surface {
            return self.on_its_threads(|| surface.tile(window, None)).height.values().to_vec();
        }
        let row = |row| window.columns.clone().map(move |column| window.point(column, row));
        window.rows.clone().flat_map(row).map(|point| self.height_near(point)).collect()
    }

    /// The height of the surface, with its detail, river beds and roads. Under water it is that of the bed.
    pub fn height(&self, x: f64, z: f64) -> Option<f32> {
        Some(self.height_near(self.point_at(x, z)?))
    }

    /// Many heights at once, which is quicker: rows from north to south, of samples that lie `spacing` metres
    /// apart from `[west, north]`. Off the map they are those of the nearest edge.
    pub fn heights(
        &self,
        [west, north]: [f64; 2],
        spacing: f64,
        [columns, rows]: [usize; 2],
    ) -> Result<Vec<f32>, Error> {
        checked_coordinate(west, "west")?;
        checked_coordinate(north, "north")?;
        Error::unless_within(spacing, 0.001, 1e6, "spacing")?;
        Error::unless_within(columns.saturating_mul(rows), 1, SAMPLES, "columns * rows")?;
        let origin = Point::new(west, north);
        Ok(self.heights_over(&Window { origin, spacing, columns: 0..columns, rows: 0..rows }))
    }

    /// The unit normal of the surface, measured over one metre.
    pub fn normal(&self, x: f64, z: f64) -> Option<[f32; 3]> {
        let point = self.point_at(x, z)?;
        let map = self.map();
        let rise_toward = |way: Point| {
            let step = way * NORMAL_STEP.min(map.cell / 2.0);
            let [behind, ahead] = [point - step, point + step].map(|end| map.confine(end));
            let rise = self.height_near(ahead) - self.height_near(behind);
            f64::from(rise) / map.distance(behind, ahead)
        };
        let east = rise_toward(Point::new(1.0, 0.0));
        let south = rise_toward(Point::new(0.0, 1.0));
        Some(glam::DVec3::new(-east, 1.0, -south).normalize().as_vec3().to_array())
    }

    /// The metres of sea, lake or river over the surface, which are 0 on dry ground.
    pub fn water_depth(&self, x: f64, z: f64) -> Option<f32> {
        let point = self.point_at(x, z)?;
        let ground = &self.compiled().ground;
        let depth = match &ground.surface {
            Some(surface) => surface.water_depth_at(point),
            None => ground.standing_height(point) - self.height_near(point),
        };
        Some(depth.max(0.0))
    }

    /// The id of the biome.
    pub fn biome(&self, x: f64, z: f64) -> Option<&str> {
        Some(&self.compiled().ground.biomes.at(self.sample_at(x, z)?).id)
    }

    /// The id of the material that covers most of the spot. Edition 1 has no materials, and gives the biome.
    pub fn material(&self, x: f64, z: f64) -> Option<&str> {
        let ground = &self.compiled().ground;
        let Some((materials, surface)) = ground.materials.as_ref().zip(ground.surface.as_ref())
        else {
            return self.biome(x, z);
        };
        let (material, _) = materials.at(surface, self.point_at(x, z)?);
        Some(&material.id)
    }

    /// The build cost, which is 100 on flat grassland.
    pub fn cost(&self, x: f64, z: f64) -> Option<u16> {
        Some(self.compiled().ground.biomes.cost[self.sample_at(x, z)?])
    }

    /// A signal such as `slope` or `moisture`, or one of the region's own `fields`.
    pub fn field(&self, name: &str) -> Result<Field<'_>, Error> {
        let fields = &self.compiled().fields;
        let Some(values) = fields.find_named(name) else {
            let known = fields.signals().map(|(_, field)| field).chain(fields.customs());
            return Err(Error::unknown("field", name, known.map(|field| field.name.as_str())));
        };
        Ok(Field { world: self, values })
    }

    /// One of the traits that the region's patterns spread over the ground.
    pub fn trait_field(&self, name: &str) -> Result<Field<'_>, Error> {
        let known = || self.compiled().fields.traits().map(|(_, field)| field);
        match known().find(|field| field.name == name) {
            Some(values) => Ok(Field { world: self, values }),
            None => Err(Error::unknown("trait", name, known().map(|field| field.name.as_str()))),
        }
    }
}
