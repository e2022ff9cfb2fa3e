//! Coordinate systems, as far as they say how large a cell is on the ground.

use proj_core::{CrsDef, HorizontalCrsDef, ProjectionMethod};

use crate::spec::HeightUnit;

/// At the equator, in WGS 84.
const EARTH_RADIUS: f64 = 6_378_137.0;
/// Web Mercator's earlier EPSG code, which old files still carry.
const OLD_WEB_MERCATOR: u32 = 3785;
const WEB_MERCATOR: u32 = 3857;

/// What the two coordinates of a position are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum PlanUnit {
    #[default]
    Unstated,
    Degrees,
    Lengths {
        metres: f64,
    },
}

/// How a projection enlarges the ground. `equator` is its northing, in metres.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Stretch {
    /// Projections made for surveys are true to within a few percent wherever they are used.
    #[default]
    Slight,
    Mercator {
        scale: f64,
        equator: f64,
    },
    Equirectangular {
        parallel: f64,
        equator: f64,
    },
}

impl Stretch {
    /// One that is true along `parallel`, or else has `scale` at the equator.
    pub fn mercator(parallel: f64, scale: f64, equator: f64) -> Self {
        let scale = if parallel == 0.0 { scale } else { libm::cos(parallel.to_radians()) };
        Self::Mercator { scale, equator }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Crs {
    pub plan: PlanUnit,
    pub stretch: Stretch,
    /// The planet's radius, in metres.
    pub radius: f64,
    /// Metres in one unit of height, if the system says.
    pub height_unit: Option<f64>,
    /// The EPSG code of a projection, which tells tiles of different zones apart.
    pub code: Option<u32>,
}

impl Default for Crs {
    fn default() -> Self {
        Self {
            plan: PlanUnit::Unstated,
            stretch: Stretch::Slight,
            radius: EARTH_RADIUS,
            height_unit: None,
            code: None,
        }
    }
}

impl Crs {
    pub fn degrees() -> Self {
        Self { plan: PlanUnit::Degrees, ..Self::default() }
    }

    pub fn from_code(code: u32) -> Option<Self> {
        let code = if code == OLD_WEB_MERCATOR { WEB_MERCATOR } else { code };
        Self::from_definition(&proj_core::lookup_epsg(code)?)
    }

    pub fn vertical_unit(code: u32) -> Option<f64> {
        Some(proj_core::lookup_vertical_epsg(code)?.linear_unit_to_meter())
    }

    /// From well-known text, or from the lines of an ArcInfo `.prj`.
    pub fn from_text(text: &str) -> Option<Self> {
        // Esri writes a vertical system after the other, and not within a compound one.
        let (horizontal, vertical) =
            text.trim().split_once(",VERTCS[").unwrap_or((text.trim(), ""));
        let Ok(definition) = proj_wkt::parse_crs(horizontal) else {
            return Self::from_arc_info(text);
        };
        let crs = Self::from_definition(&definition)?;
        let unit = || {
            let (_, name_and_metres) = vertical.split_once("UNIT[")?;
            name_and_metres.split([',', ']']).nth(1)?.trim().parse().ok()
        };
        Some(Self { height_unit: crs.height_unit.or_else(unit), ..crs })
    }

    fn from_definition(definition: &CrsDef) -> Option<Self> {
        let radius = definition.datum().ellipsoid().semi_major_axis();
        let height_unit = definition.vertical_crs().map(|vertical| vertical.linear_unit_to_meter());
        let crs = Self { radius, height_unit, ..Self::degrees() };
        let horizontal = HorizontalCrsDef::try_from(definition.horizontal_crs()?).ok()?;
        let Some(projected) = horizontal.as_projected() else { return Some(crs) };
        let stretch = match projected.method() {
            ProjectionMethod::WebMercator => Stretch::mercator(0.0, 1.0, 0.0),
            ProjectionMethod::Mercator { lat_ts, k0, false_northing, .. } => {
                Stretch::mercator(lat_ts, k0, false_northing)
            }
            ProjectionMethod::EquidistantCylindrical { lat_ts, false_northing, .. } => {
                Stretch::Equirectangular { parallel: lat_ts, equator: false_northing }
            }
            _ => Stretch::Slight,
        };
        let plan = PlanUnit::Lengths { metres: projected.linear_unit_to_meter() };
        let code = if projected.epsg() == 0 { None } else { Some(projected.epsg()) };
        Some(Self { plan, stretch, code, ..crs })
    }

    fn from_arc_info(text: &str) -> Option<Self> {
        let value = |key: &str| {
            text.lines().find_map(|line| {
                let (name, value) = line.trim().split_once(char::is_whitespace)?;
                if name.eq_ignore_ascii_case(key) { Some(value.trim()) } else { None }
            })
        };
        // ArcInfo's feet are US survey feet.
        let metres = |key| match HeightUnit::from_spelling(value(key)?)? {
            HeightUnit::Feet => Some(HeightUnit::UsFeet.metres()),
            other => Some(other.metres()),
        };
        let plan = if value("projection")?.eq_ignore_ascii_case("geographic") {
            PlanUnit::Degrees
        } else {
            PlanUnit::Lengths { metres: metres("units").unwrap_or(1.0) }
        };
        Some(Self { plan, height_unit: metres("zunits"), ..Self::default() })
    }

    /// The metres on the ground in a cell of this size in the system's own units, at the northing `y`.
    pub fn cell_in_metres(&self, (across, down): (f64, f64), y: f64) -> (f64, f64) {
        let metres = match self.plan {
            PlanUnit::Unstated => 1.0,
            PlanUnit::Lengths { metres } => metres,
            PlanUnit::Degrees => {
                let (across, down) = cell_from_degrees((across, down), y);
                // The Earth's ellipsoids differ too little to matter, so only other planets are scaled.
                let planet = self.radius / EARTH_RADIUS;
                let planet = if (planet - 1.0).abs() < 0.01 { 1.0 } else { planet };
                return (across * planet, down * planet);
            }
        };
        let across = across * metres;
        let down = down * metres;
        let y = y * metres;
        match self.stretch {
            Stretch::Slight => (across, down),
            Stretch::Mercator { scale, equator } => {
                let enlarged = scale * libm::cosh((y - equator) / (scale * self.radius));
                (across / enlarged, down / enlarged)
            }
            Stretch::Equirectangular { parallel, equator } => {
                let latitude = (y - equator) / self.radius;
                (across * libm::cos(latitude) / libm::cos(parallel.to_radians()), down)
            }
        }
    }
}

/// The metres in cells that are given in degrees, at the raster's central latitude.
pub(super) fn cell_from_degrees((across, down): (f64, f64), latitude: f64) -> (f64, f64) {
    const METRES_A_DEGREE: f64 = 111_320.0;
    (across * METRES_A_DEGREE * libm::cos(latitude.to_radians()), down * METRES_A_DEGREE)
}
