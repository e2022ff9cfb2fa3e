//! OpenEXR, with channels of any name.

use std::io::Cursor;

use exr::prelude::{AnyChannels, FlatSamples, Layer, MetaData, ReadChannels, ReadLayers, read};

use super::decodable_shape;
use crate::raster::file::{Channel, Header, Planes, RasterFile, Storage};
use crate::raster::{Options, RasterError};
use crate::spec::Reading;

type Part = Layer<AnyChannels<FlatSamples>>;

pub(super) fn open(bytes: &[u8], options: &Options) -> Result<RasterFile, RasterError> {
    let meta = MetaData::read_from_buffered(bytes, false).map_err(RasterError::damaged)?;
    for header in &meta.headers {
        decodable_shape(header.layer_size.0, header.layer_size.1, options)?;
    }
    let reader = read().no_deep_data().largest_resolution_level().all_channels();
    let is_all_flat = meta.headers.iter().all(|header| !header.deep);
    let parts: Vec<Part> = if is_all_flat && options.reading != Reading::First {
        let image = reader.all_layers().all_attributes().from_buffered(Cursor::new(bytes));
        image.map_err(RasterError::damaged)?.layer_data.into_vec()
    } else {
        let image = reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes));
        vec![image.map_err(RasterError::damaged)?.layer_data]
    };
    let size = parts.first().ok_or_else(|| RasterError::damaged("it holds no image"))?.size;
    let shape = decodable_shape(size.0, size.1, options)?;

    let has_several = parts.len() > 1;
    let mut found: Vec<(String, Vec<f32>)> = Vec::new();
    for part in parts.into_iter().filter(|part| part.size == size) {
        let prefix = match part.attributes.layer_name {
            Some(name) if has_several => format!("{name}."),
            _ => String::new(),
        };
        for channel in part.channel_data.list {
            let values = channel.sample_data.values_as_f32().collect();
            found.push((format!("{prefix}{}", channel.name), values));
        }
    }
    if options.reading == Reading::First {
        found = of_the_first_reading(found);
    }
    let (channels, planes): (Vec<_>, Vec<_>) =
        found.into_iter().map(|(name, values)| (Channel::named(name), values)).unzip();
    if planes.is_empty() || planes.iter().any(|plane| plane.len() != shape.len()) {
        return Err(RasterError::damaged("its channels do not cover the image"));
    }
    let header = Header { channels, ..Header::new(shape, Storage::Floats) };
    Ok(RasterFile { header, pixels: Box::new(Planes { shape, planes }) })
}

/// Only the channels that `reading: 1` takes: the colours, else red, else luminance, else the first.
fn of_the_first_reading(mut channels: Vec<(String, Vec<f32>)>) -> Vec<(String, Vec<f32>)> {
    let named = |letter: &str| {
        channels.iter().position(|(name, _)| name.rsplit('.').next() == Some(letter))
    };
    let taken = match ["R", "G", "B"].map(named) {
        [Some(red), Some(green), Some(blue)] => vec![red, green, blue],
        [red, ..] => {
            let not_alpha = channels.iter().position(|(name, _)| name != "A");
            vec![red.or(named("Y")).or(not_alpha).unwrap_or(0)]
        }
    };
    let mut kept = Vec::new();
    for (position, letter) in taken.into_iter().zip(["R", "G", "B"]) {
        if let Some((_, values)) = channels.get_mut(position) {
            kept.push((letter.to_owned(), std::mem::take(values)));
        }
    }
    kept
}
