//! Reads a designer's glTF: the triangles of its scene, with their base colours and textures.
//!
//! The crate trusts some of what a file says, and would panic where that is wrong. So those things are tested first.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use glam::{Mat3, Mat4, Vec2, Vec3};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::Mode;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};
use image::RgbaImage;

use super::mesh::{Corner, Mesh, Model, Part, flat_triangle};
use crate::base::color::Color;
use crate::base::files::{Bytes, extension, resolve};
use crate::base::limits::{MODEL_NODES, MODEL_TEXTURE_SIDE, MODEL_TRIANGLES};
use crate::base::words::grouped;
use crate::raster::{RasterError, decode_picture};

/// What takes a linear colour to sRGB, near enough.
pub(super) const GAMMA: f32 = 2.2;
/// Pixels. A larger texture is made this small, which is enough to judge a place by.
const KEPT_TEXTURE_SIDE: u32 = 1024;
/// Metres from its origin beyond which a point cannot be meant.
const FARTHEST: f32 = 1e6;

fn parsed(bytes: &[u8]) -> Result<Gltf, String> {
    let has_no_length = bytes.starts_with(b"glTF")
        && bytes.get(8..12).is_none_or(|length| length[1..] == [0; 3] && length[0] < 12);
    if has_no_length {
        return Err("it is cut short".to_owned());
    }
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    Gltf::from_slice_without_validation(bytes)
        .map_err(|error| format!("it is not glTF 2 ({error})"))
}

/// None for data that is in the address itself.
fn path_of(uri: &str, model: &str) -> Option<String> {
    let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
    (!uri.starts_with("data:")).then(|| resolve(model, &name))
}

/// What a model keeps in another file.
#[derive(Clone, Copy)]
pub(super) enum Companion {
    Buffer,
    Image,
}

impl Companion {
    /// A model could otherwise name any private file, and have it copied into a bundle.
    pub fn checked(self, path: &str, bytes: Bytes) -> Result<Bytes, String> {
        match self {
            Self::Buffer if extension(path) != "bin" => {
                Err("its name does not end in .bin".to_owned())
            }
            Self::Image if image::guess_format(&bytes).is_err() => {
                Err("it is not a picture".to_owned())
            }
            _ => Ok(bytes),
        }
    }
}

pub(super) fn companions(path: &str, bytes: &[u8]) -> Vec<(String, Companion)> {
    let Ok(file) = parsed(bytes) else { return Vec::new() };
    let root = file.as_json();
    let buffers = root.buffers.iter().map(|buffer| (&buffer.uri, Companion::Buffer));
    let images = root.images.iter().map(|image| (&image.uri, Companion::Image));
    buffers
        .chain(images)
        .filter_map(|(uri, kind)| Some((path_of(uri.as_ref()?, path)?, kind)))
        .collect()
}

struct Reader<'a> {
    path: &'a str,
    /// Its companions, or why each could not be read.
    files: &'a BTreeMap<String, Result<Bytes, String>>,
    document: &'a Document,
    buffers: Vec<Bytes>,
    /// By the position of their image.
    parts: BTreeMap<Option<usize>, Part>,
    triangles: usize,
}

/// The error finishes "cannot use the model: ".
pub(super) fn read(
    path: &str,
    bytes: &[u8],
    files: &BTreeMap<String, Result<Bytes, String>>,
) -> Result<Model, String> {
    let Gltf { document, blob } = parsed(bytes)?;
    let document = validated(document)?;
    let mut reader = Reader {
        path,
        files,
        document: &document,
        buffers: Vec::new(),
        parts: BTreeMap::new(),
        triangles: 0,
    };
    let blob = Bytes::from(blob.unwrap_or_default());
    for buffer in &document.as_json().buffers {
        let bytes = buffer.uri.as_ref().map_or(Ok(blob.clone()), |uri| reader.fetch(uri))?;
        reader.buffers.push(bytes);
    }

    let scene = document.default_scene().or(document.scenes().next()).ok_or("it has no scene")?;
    let mut waiting = Vec::from_iter(scene.nodes().map(|node| (node, Mat4::IDENTITY)));
    let mut visited = 0;
    while let Some((node, outer)) = waiting.pop() {
        let frame = outer * Mat4::from_cols_array_2d(&node.transform().matrix());
        waiting.extend(node.children().map(|child| (child, frame)));
        visited += 1;
        if visited + waiting.len() > MODEL_NODES {
            return Err(format!(
                "its nodes form a loop, or are more than {}",
                grouped(MODEL_NODES)
            ));
        }
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            reader.add(&primitive, frame)?;
        }
    }
    let fine = Mesh {
        parts: reader.parts.into_values().filter(|part| !part.triangles.is_empty()).collect(),
    };
    if fine.parts.is_empty() {
        return Err("it has no triangles".to_owned());
    }
    let simple = fine.simplified();
    Ok(Model::new(fine, simple))
}

fn validated(document: Document) -> Result<Document, String> {
    let root = document.into_json();
    if let Some(name) = root.extensions_required.first() {
        return Err(format!("it needs the extension {name}; export it again without that"));
    }
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives
        .flat_map(|one| one.attributes.values())
        .any(|accessor| accessor.value() >= root.accessors.len())
    {
        return Err("a mesh names data that it does not have".to_owned());
    }
    Document::from_json(root).map_err(|error| format!("it is damaged ({error})"))
}

impl Reader<'_> {
    fn fetch(&self, uri: &str) -> Result<Bytes, String> {
        let Some(path) = path_of(uri, self.path) else {
            let encoded = uri.split_once(";base64,").map_or("", |(_, encoded)| encoded);
            let bytes = base64::engine::general_purpose::STANDARD.decode(encoded);
            return bytes
                .map(Bytes::from)
                .map_err(|error| format!("its embedded data is damaged ({error})"));
        };
        let found =
            self.files.get(&path).cloned().unwrap_or(Err("it has too many files".to_owned()));
        found.map_err(|cause| format!("it needs `{path}`, and {cause}"))
    }

    fn bytes_of(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffers[view.buffer().index()]
            .get(view.offset()..view.offset().checked_add(view.length())?)
    }

    /// Whether an accessor is of one of some types, and lies within its buffer.
    fn is_sound(&self, accessor: &Accessor, dimensions: &[Dimensions], types: &[DataType]) -> bool {
        let fits = |view: gltf::buffer::View| {
            let stride = view.stride().unwrap_or(accessor.size());
            let end = (accessor.count() as u128).saturating_sub(1) * stride as u128
                + accessor.offset() as u128;
            let is_held = |bytes: &[u8]| end + accessor.size() as u128 <= bytes.len() as u128;
            stride >= accessor.size() && self.bytes_of(&view).is_some_and(is_held)
        };
        let is_plain = accessor.count() > 0
            && accessor.sparse().is_none()
            && accessor.view().is_some_and(fits);
        is_plain
            && dimensions.contains(&accessor.dimensions())
            && types.contains(&accessor.data_type())
    }

    fn check(&self, primitive: &Primitive, uv_set: u32) -> Result<(), String> {
        use DataType::{F32, U8, U16, U32};
        use Dimensions::{Scalar, Vec2, Vec3, Vec4};
        let wanted: [(_, _, &[_], &[_]); 5] = [
            ("positions", primitive.get(&Semantic::Positions), &[Vec3], &[F32]),
            ("normals", primitive.get(&Semantic::Normals), &[Vec3], &[F32]),
            ("colours", primitive.get(&Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32]),
            (
                "texture coordinates",
                primitive.get(&Semantic::TexCoords(uv_set)),
                &[Vec2],
                &[U8, U16, F32],
            ),
            ("indices", primitive.indices(), &[Scalar], &[U8, U16, U32]),
        ];
        for (name, accessor, dimensions, types) in wanted {
            if accessor.is_some_and(|accessor| !self.is_sound(&accessor, dimensions, types)) {
                return Err(format!("the {name} of a mesh are damaged, or are sparse"));
            }
        }
        Ok(())
    }

    fn texture(&self, image: usize) -> Result<RgbaImage, String> {
        let image = &self.document.as_json().images[image];
        let view = image.buffer_view.and_then(|view| self.document.views().nth(view.value()));
        let bytes = match (&image.uri, view.as_ref().and_then(|view| self.bytes_of(view))) {
            (_, Some(bytes)) => bytes.into(),
            (Some(uri), None) => self.fetch(uri)?,
            (None, None) => return Err("a texture has no data".to_owned()),
        };
        let fits = |width: u32, height: u32| {
            let too_large =
                RasterError::new(format!("it is over {MODEL_TEXTURE_SIDE} pixels across"), "");
            if width.max(height) <= MODEL_TEXTURE_SIDE { Ok(()) } else { Err(too_large) }
        };
        let picture = decode_picture(&bytes, fits)
            .map_err(|error| format!("a texture cannot be read: {}", error.cause))?;
        let is_large = picture.width().max(picture.height()) > KEPT_TEXTURE_SIDE;
        Ok(if is_large { picture.thumbnail(KEPT_TEXTURE_SIDE, KEPT_TEXTURE_SIDE) } else { picture }
            .into_rgba8())
    }

    fn corners(
        &self,
        primitive: &Primitive,
        uv_set: u32,
        frame: Mat4,
    ) -> (Vec<Corner>, Vec<usize>) {
        let data = primitive.reader(|buffer| Some(&self.buffers[buffer.index()]));
        let paint =
            Vec3::from_slice(&primitive.material().pbr_metallic_roughness().base_color_factor());
        let turn = Mat3::from_mat4(frame).inverse().transpose();
        let mut normals = data.read_normals().into_iter().flatten();
        let mut colors = data.read_colors(0).into_iter().flat_map(|colors| colors.into_rgb_f32());
        let mut uvs = data.read_tex_coords(uv_set).into_iter().flat_map(|uvs| uvs.into_f32());
        let corner = |position: [f32; 3]| {
            let linear = paint * colors.next().map_or(Vec3::ONE, Vec3::from);
            Corner {
                position: frame.transform_point3(position.into()),
                normal: normals
                    .next()
                    .map_or(Vec3::ZERO, |normal| (turn * Vec3::from(normal)).normalize_or_zero()),
                color: Color(
                    linear
                        .to_array()
                        .map(|share| (255.0 * libm::powf(share, 1.0 / GAMMA) + 0.5) as u8),
                ),
                uv: uvs.next().map_or(Vec2::ZERO, Vec2::from),
            }
        };
        let corners = Vec::from_iter(data.read_positions().into_iter().flatten().map(corner));
        let order = match data.read_indices() {
            Some(indices) => indices.into_u32().map(|index| index as usize).collect(),
            None => (0..corners.len()).collect(),
        };
        (corners, order)
    }

    fn add(&mut self, primitive: &Primitive, frame: Mat4) -> Result<(), String> {
        let material = primitive.material();
        let texture = material.pbr_metallic_roughness().base_color_texture();
        let uv_set = texture.as_ref().map_or(0, gltf::texture::Info::tex_coord);
        self.check(primitive, uv_set)?;
        let count = |accessor: Option<Accessor>| accessor.map_or(0, |accessor| accessor.count());
        self.triangles +=
            count(primitive.indices()).max(count(primitive.get(&Semantic::Positions))).div_ceil(3);
        if self.triangles > MODEL_TRIANGLES {
            return Err(format!("it has more than {} triangles", grouped(MODEL_TRIANGLES)));
        }
        let image = texture
            .map(|info| self.document.as_json().textures[info.texture().index()].source.value());
        let image = image.filter(|&image| image < self.document.as_json().images.len());
        if !self.parts.contains_key(&image) {
            let texture = image.map(|image| self.texture(image)).transpose()?.map(Arc::new);
            self.parts.insert(image, Part { triangles: Vec::new(), texture });
        }

        let (corners, order) = self.corners(primitive, uv_set, frame);
        if order.iter().any(|&index| {
            corners
                .get(index)
                .is_none_or(|one| !one.position.abs().cmple(Vec3::splat(FARTHEST)).all())
        }) {
            return Err("a triangle has a corner that is missing, or is not a number".to_owned());
        }
        let triangles = &mut self.parts.entry(image).or_default().triangles;
        for indices in triples(&order, primitive.mode()) {
            let mut triangle = indices.map(|index| corners[index]);
            if frame.determinant() < 0.0 {
                triangle.reverse();
            }
            let [flat, ..] = flat_triangle(triangle.map(|one| one.position), Color::BLACK);
            let triangle = triangle.map(|one| {
                if one.normal == Vec3::ZERO { Corner { normal: flat.normal, ..one } } else { one }
            });
            triangles.push(triangle);
            if material.double_sided() {
                triangles.push(
                    [2, 1, 0].map(|corner| Corner {
                        normal: -triangle[corner].normal,
                        ..triangle[corner]
                    }),
                );
            }
        }
        Ok(())
    }
}

/// Points and lines give none.
fn triples(order: &[usize], mode: Mode) -> Vec<[usize; 3]> {
    let runs = order.windows(3);
    match mode {
        Mode::Triangles => order.as_chunks().0.to_vec(),
        Mode::TriangleStrip => runs
            .enumerate()
            .map(|(step, run)| [run[0], run[1 + step % 2], run[2 - step % 2]])
            .collect(),
        Mode::TriangleFan => runs.map(|run| [order[0], run[1], run[2]]).collect(),
        _ => Vec::new(),
    }
}
