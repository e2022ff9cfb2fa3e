//! OpenEXR, as RGB or as a lone channel of any name.

use std::io::Cursor;

use exr::prelude::{MetaData, ReadChannels, ReadLayers, read};

use super::{Raster, RasterError, Samples, brightness, checked_shape};

pub(super) fn decode(bytes: &[u8]) -> Result<Raster, RasterError> {
    let meta = MetaData::read_from_buffered(bytes, false).map_err(RasterError::damaged)?;
    for header in &meta.headers {
        checked_shape(header.layer_size.0, header.layer_size.1)?;
    }
    let reader =
        read().no_deep_data().largest_resolution_level().all_channels().first_valid_layer();
    let image = reader.all_attributes().from_buffered(Cursor::new(bytes));
    let layer = image.map_err(RasterError::damaged)?.layer_data;
    let shape = checked_shape(layer.size.0, layer.size.1)?;

    let channels = &layer.channel_data.list;
    let named = |name: &str| {
        let found = channels
            .iter()
            .find(|channel| channel.name.to_string().rsplit('.').next() == Some(name));
        found.map(|channel| channel.sample_data.values_as_f32().collect::<Vec<_>>())
    };
    let is_blank = |values: &[f32]| values.iter().all(|&value| value == 0.0);
    let values = match (named("R"), named("G"), named("B")) {
        // Engines often keep the height in red alone.
        (Some(red), Some(green), Some(blue)) if !(is_blank(&green) && is_blank(&blue)) => {
            (red.iter().zip(green).zip(blue)).map(|((&r, g), b)| brightness(r, g, b)).collect()
        }
        (Some(red), ..) => red,
        _ => {
            let not_alpha = channels.iter().find(|channel| channel.name.to_string() != "A");
            let lone =
                not_alpha.or(channels.first()).map(|one| one.sample_data.values_as_f32().collect());
            named("Y").or(lone).unwrap_or_default()
        }
    };
    if values.len() != shape.len() {
        return Err(RasterError::damaged("its channel does not cover the image"));
    }
    Ok(Raster::new(shape, values, Samples::Floats))
}
