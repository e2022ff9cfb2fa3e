//! The first frame of an Aseprite file, as the editor shows it.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunk::Chunk;
use aseprite_loader::binary::chunks::layer::LayerFlags;
use aseprite_loader::binary::raw_file::parse_raw_file;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::RgbaImage;

use crate::base::limits::{ART_PIXELS, SPRITE_SIDE};
use crate::spec::Pivot;

const DAMAGED: &str = "it is damaged, or has a tilemap layer; export it as a PNG";

/// The crate's own constant for this flag has other bits too.
const REFERENCE_LAYER: u16 = 64;

pub(super) fn starts(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// The picture, and the pivot of the first slice that has one.
pub(super) fn decode(bytes: &[u8]) -> Result<(RgbaImage, Option<Pivot>), String> {
    if !has_cels_in_its_layers(bytes) {
        return Err(DAMAGED.to_owned());
    }
    let mut file = AsepriteFile::load(bytes).map_err(|_| DAMAGED)?;
    let (width, height) = file.size();
    if u32::from(width.max(height)) > SPRITE_SIDE {
        return Err(format!("it is over {SPRITE_SIDE} pixels across"));
    }
    let has_unknown_blend =
        file.layers.iter().any(|layer| matches!(layer.blend_mode, BlendMode::Unknown(_)));
    if width.min(height) == 0 || has_unknown_blend || !has_a_sound_first_frame(&file) {
        return Err(DAMAGED.to_owned());
    }
    // The crate blends by a layer's opacity alone, and a cel has one of its own.
    for cel in file.file.frames[0].cels.iter().flatten() {
        if let Some(layer) = file.layers.get_mut(usize::from(cel.layer_index)) {
            layer.opacity = (u16::from(layer.opacity) * u16::from(cel.opacity) / 255) as u8;
        }
    }
    let mut picture = RgbaImage::new(width.into(), height.into());
    file.render_frame(0, &mut picture, &shown_layers(&file)).map_err(|_| DAMAGED)?;
    Ok((picture, pivot(&file)))
}

/// The crate makes a table of every frame by every layer, and takes for granted that each cel is within it.
fn has_cels_in_its_layers(bytes: &[u8]) -> bool {
    const LARGEST_TABLE: usize = 1 << 20;
    let Ok(file) = parse_raw_file(bytes) else { return false };
    let chunks = file.frames.iter().flat_map(|frame| &frame.chunks);
    let layers = chunks.filter(|chunk| matches!(chunk, Chunk::Layer(_))).count();
    let mut cels = file.frames.iter().flat_map(|frame| frame.cels());
    layers * file.frames.len() <= LARGEST_TABLE
        && cels.all(|cel| usize::from(cel.layer_index) < layers)
}

/// It also takes for granted that each cel can be read.
fn has_a_sound_first_frame(file: &AsepriteFile) -> bool {
    let Some(frame) = file.frames.first() else { return false };
    let bytes_a_pixel = file.file.header.color_depth.pixel_size().unwrap_or(0);
    let mut pixels_so_far = 0;
    frame.cels.iter().all(|cel| {
        let image = &file.images[cel.image_index];
        let pixels = usize::from(image.width) * usize::from(image.height);
        pixels_so_far += pixels as u64;
        u32::from(image.width.max(image.height)) <= 2 * SPRITE_SIDE
            && pixels_so_far <= ART_PIXELS
            && (image.compressed || image.data.len() == pixels * bytes_a_pixel)
            && file.load_image(cel.image_index, &mut vec![0; 4 * pixels]).is_ok()
    })
}

/// A layer is hidden along with the group that it is in. Reference layers are only for tracing.
fn shown_layers(file: &AsepriteFile) -> LayerSelection {
    let mut shown = Vec::new();
    let mut hidden_level = None;
    for layer in &file.file.layers {
        hidden_level = hidden_level.filter(|&level| layer.child_level > level);
        let is_hidden =
            !layer.flags.contains(LayerFlags::VISIBLE) || layer.flags.bits() & REFERENCE_LAYER != 0;
        if is_hidden {
            hidden_level = hidden_level.or(Some(layer.child_level));
        }
        shown.push(hidden_level.is_none());
    }
    LayerSelection::Mask(shown)
}

fn pivot(file: &AsepriteFile) -> Option<Pivot> {
    let (width, height) = file.size();
    let mut keys = file.slices().iter().filter_map(|slice| slice.slice_keys.first());
    let (slice, pivot) = keys.find_map(|key| Some((key, key.pivot?)))?;
    let share = |corner: i32, offset: i32, side: u16| {
        ((f64::from(corner) + f64::from(offset)) / f64::from(side)).clamp(0.0, 1.0)
    };
    Some([share(slice.x, pivot.x, width), share(slice.y, pivot.y, height)])
}
