//! The keys in which a GeoTIFF gives its coordinate system.

use tiff_reader::Ifd;

use super::geotiff::{numbers, text};
use crate::raster::crs::{Crs, PlanUnit, Stretch};
use crate::spec::HeightUnit;

// Tags.
const DIRECTORY: u16 = 34_735;
const NUMBERS: u16 = 34_736;
const TEXT: u16 = 34_737;

// Keys.
const MODEL_TYPE: u16 = 1024;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_SYSTEM: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;
const STANDARD_PARALLEL: u16 = 3078;
const FALSE_NORTHING: u16 = 3083;
const SCALE_AT_ORIGIN: u16 = 3092;
const VERTICAL_SYSTEM: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

// Values.
const PROJECTED: u16 = 1;
const GEOGRAPHIC: u16 = 2;
const MERCATOR: u16 = 7;
const EQUIRECTANGULAR: u16 = 17;

fn metres_in(unit: u16) -> Option<f64> {
    let unit = match unit {
        1025 => HeightUnit::Millimetres,
        1033 => HeightUnit::Centimetres,
        9001 => HeightUnit::Metres,
        9002 => HeightUnit::Feet,
        9003 => HeightUnit::UsFeet,
        9036 => HeightUnit::Kilometres,
        _ => return None,
    };
    Some(unit.metres())
}

pub(super) struct GeoKeys<'a> {
    /// Each key, the tag that holds its value, a count, and the value or its position in that tag.
    entries: &'a [[u16; 4]],
    numbers: Vec<f64>,
    text: &'a str,
}

impl<'a> GeoKeys<'a> {
    pub fn of(image: &'a Ifd) -> Self {
        let directory = image.tag(DIRECTORY).and_then(|tag| tag.value.as_u16_slice());
        let (rows, _) = directory.unwrap_or_default().as_chunks();
        Self {
            // The first row is the directory's own header.
            entries: rows.get(1..).unwrap_or_default(),
            numbers: numbers(image, NUMBERS),
            text: text(image, TEXT).unwrap_or_default(),
        }
    }

    fn find(&self, key: u16, tag: u16) -> Option<u16> {
        self.entries.iter().find(|entry| entry[..2] == [key, tag]).map(|entry| entry[3])
    }

    fn code(&self, key: u16) -> Option<u16> {
        self.find(key, 0)
    }

    fn number(&self, key: u16) -> Option<f64> {
        self.numbers.get(usize::from(self.find(key, NUMBERS)?)).copied()
    }

    pub fn crs(&self) -> Crs {
        let mut crs = match self.code(MODEL_TYPE) {
            Some(GEOGRAPHIC) => Crs::degrees(),
            _ => self.registered().unwrap_or_else(|| self.spelled_out()),
        };
        if let Some(radius) = self.number(SEMI_MAJOR_AXIS) {
            crs.radius = radius;
        }
        let unit = self.code(LINEAR_UNIT).and_then(metres_in).or(self.number(LINEAR_UNIT_SIZE));
        if let Some(metres) = unit
            && crs.plan != PlanUnit::Degrees
        {
            crs.plan = PlanUnit::Lengths { metres };
        }
        let of_system = || Crs::vertical_unit(self.code(VERTICAL_SYSTEM)?.into());
        let stated = self.code(VERTICAL_UNIT).and_then(metres_in).or_else(of_system);
        Crs { height_unit: stated.or(crs.height_unit), ..crs }
    }

    /// The system given by its EPSG code or, as Esri's programs write it, in full within a citation.
    fn registered(&self) -> Option<Crs> {
        if let Some(code) = self.code(PROJECTED_SYSTEM)
            && let Some(crs) = Crs::from_code(code.into())
        {
            return Some(crs);
        }
        let start = self.text.find("PROJCS[")?;
        let definition = self.text[start..].split('|').next()?;
        Crs::from_text(definition)
    }

    fn spelled_out(&self) -> Crs {
        if self.code(MODEL_TYPE) != Some(PROJECTED) {
            return Crs::default();
        }
        let parallel = self.number(STANDARD_PARALLEL).unwrap_or(0.0);
        let equator = self.number(FALSE_NORTHING).unwrap_or(0.0);
        let stretch = match self.code(PROJECTION_METHOD) {
            Some(MERCATOR) => {
                Stretch::mercator(parallel, self.number(SCALE_AT_ORIGIN).unwrap_or(1.0), equator)
            }
            Some(EQUIRECTANGULAR) => Stretch::Equirectangular { parallel, equator },
            _ => Stretch::Slight,
        };
        Crs { plan: PlanUnit::Lengths { metres: 1.0 }, stretch, ..Crs::default() }
    }
}
