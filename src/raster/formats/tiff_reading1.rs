//! TIFF and GeoTIFF as `reading: 1` reads them. Its results never change, faults and all.

use std::io::Cursor;

use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use crate::base::grid::Grid;
use crate::base::limits::ASSET_BYTES;
use crate::raster::channel::brightness;
use crate::raster::crs::cell_from_degrees;
use crate::raster::{Raster, RasterError, Samples, checked_shape, flipped};

type Tiff<'a> = Decoder<Cursor<&'a [u8]>>;

const WHOLE_METRES: Samples = Samples::Metres { step: 1.0 };

/// GeoTIFF keys, and the codes that matter here.
const MODEL_TYPE: u16 = 1024;
const GEOGRAPHIC: u16 = 2;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_UNITS: u16 = 4099;
const FOOT: u16 = 9002;
const US_SURVEY_FOOT: u16 = 9003;

fn metres_in(unit: Option<u16>) -> f64 {
    match unit {
        Some(FOOT) => 0.3048,
        Some(US_SURVEY_FOOT) => 1200.0 / 3937.0,
        _ => 1.0,
    }
}

pub(in crate::raster) fn decode(bytes: &[u8]) -> Result<Raster, RasterError> {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = ASSET_BYTES;
    limits.intermediate_buffer_size = ASSET_BYTES;
    let mut tiff =
        Decoder::new(Cursor::new(bytes)).map_err(RasterError::damaged)?.with_limits(limits);
    let (columns, rows) = tiff.dimensions().map_err(RasterError::damaged)?;
    let shape = checked_shape(columns as usize, rows as usize)?;
    let color = tiff.colortype().map_err(RasterError::damaged)?;
    let in_color = matches!(color, ColorType::RGB(_) | ColorType::RGBA(_));
    let in_bands =
        matches!(color, ColorType::Gray(_) | ColorType::GrayA(_) | ColorType::Multiband { .. });
    if !(in_color || in_bands) || !color.bit_depth().is_multiple_of(8) {
        let hint = "save it as 16-bit or float grey";
        return Err(RasterError::new(format!("its samples are {color:?}"), hint));
    }

    let placing = Placing::read(&mut tiff);
    let no_data = tiff.get_tag_ascii_string(Tag::GdalNodata).ok();
    let no_data = no_data.and_then(|text| text.trim_matches(['\0', ' ']).parse::<f64>().ok());
    let (numbers, mut samples) = floats(tiff.read_image().map_err(RasterError::damaged)?);
    let scale = match samples {
        Samples::Brightness { bits } if placing.is_none() || in_color => {
            1.0 / (libm::exp2(bits.into()) - 1.0)
        }
        _ => metres_in(geo_key(&mut tiff, VERTICAL_UNITS)),
    };
    if placing.is_some() && !in_color && samples != Samples::Floats {
        samples = WHOLE_METRES;
    }
    let height = |pixel: &[f32]| match *pixel {
        [first, ..] if no_data.is_some_and(|none| none as f32 == first) => f32::NAN,
        [red, green, blue, ..] if in_color => {
            (f64::from(brightness(red, green, blue)) * scale) as f32
        }
        _ => (f64::from(pixel[0]) * scale) as f32,
    };
    let channels = (numbers.len() / shape.len()).max(1);
    let values: Vec<f32> = numbers.chunks_exact(channels).map(height).collect();
    if values.len() != shape.len() {
        return Err(RasterError::damaged("its samples do not cover the image"));
    }

    let mut raster = Raster::new(Grid::from_values(shape, values), samples);
    if let Some(Placing { across, down, top }) = placing {
        let unit = metres_in(geo_key(&mut tiff, LINEAR_UNITS));
        let cell = match geo_key(&mut tiff, MODEL_TYPE) {
            Some(GEOGRAPHIC) => {
                cell_from_degrees((across, down.abs()), top - down * f64::from(rows) / 2.0)
            }
            _ => (across * unit, down.abs() * unit),
        };
        if cell.0 > 0.0 && cell.1 > 0.0 {
            raster.cell = Some(cell);
        }
        if down < 0.0 {
            raster.values = flipped(&raster.values);
        }
    }
    Ok(raster)
}

/// Where the raster lies, in the file's own units. `down` is negative if the south row is first.
struct Placing {
    across: f64,
    down: f64,
    top: f64,
}

impl Placing {
    fn read(tiff: &mut Tiff) -> Option<Self> {
        let mut numbers = |tag| tiff.get_tag_f64_vec(tag).unwrap_or_default();
        if let [across, down, ..] = numbers(Tag::ModelPixelScaleTag)[..] {
            let top = match numbers(Tag::ModelTiepointTag)[..] {
                [_, row, _, _, northing, ..] => northing + row * down,
                _ => 0.0,
            };
            return Some(Self { across, down, top });
        }
        match numbers(Tag::ModelTransformationTag)[..] {
            [across, _, _, _, _, up, _, top, ..] => Some(Self { across, down: -up, top }),
            _ => None,
        }
    }
}

fn geo_key(tiff: &mut Tiff, key: u16) -> Option<u16> {
    let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).ok()?;
    let mut entries = directory.as_chunks::<4>().0.iter().skip(1);
    entries.find(|entry| entry[0] == key && entry[1] == 0).map(|entry| entry[3])
}

fn floats(decoded: DecodingResult) -> (Vec<f32>, Samples) {
    macro_rules! widen {
        ($values:expr) => {
            $values.into_iter().map(|value| value as f32).collect()
        };
    }
    match decoded {
        DecodingResult::U8(values) => (widen!(values), Samples::Brightness { bits: 8 }),
        DecodingResult::U16(values) => (widen!(values), Samples::Brightness { bits: 16 }),
        DecodingResult::U32(values) => (widen!(values), Samples::Brightness { bits: 32 }),
        DecodingResult::U64(values) => (widen!(values), WHOLE_METRES),
        DecodingResult::I8(values) => (widen!(values), WHOLE_METRES),
        DecodingResult::I16(values) => (widen!(values), WHOLE_METRES),
        DecodingResult::I32(values) => (widen!(values), WHOLE_METRES),
        DecodingResult::I64(values) => (widen!(values), WHOLE_METRES),
        DecodingResult::F16(values) => {
            (values.into_iter().map(f32::from).collect(), Samples::Floats)
        }
        DecodingResult::F32(values) => (values, Samples::Floats),
        DecodingResult::F64(values) => (widen!(values), Samples::Floats),
    }
}
