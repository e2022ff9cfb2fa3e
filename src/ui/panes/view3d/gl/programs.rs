//! What all the shaders share: their common code, the light, the air, and the pictures of the whole map.

use glam::{DMat4, dvec3};
use image::RgbaImage;
use three_d::{
    Context, CoreError, CpuTexture, CpuTexture3D, Mipmap, Program, Texture2D, Texture3D,
    TextureData, Viewport, Wrapping,
};

use super::shadows::Shadows;
use crate::base::color::Color;
use crate::base::content::{ContentKey, Keyed};
use crate::base::genome::quick_unit;
use crate::base::geometry::Point;
use crate::ui::panes::view3d::camera::Mode;
use crate::ui::panes::view3d::lens::globe_radius;
use crate::ui::panes::view3d::shot::Shot;

/// Texels along each side of the cube of noise. The shaders have the same number.
const GRAIN_SIDE: u32 = 32;
/// Metres after which the noise starts again, which keeps its coordinates small.
const GRAIN_PERIOD: f64 = 65_536.0;
/// The haze takes half of a colour over this many times the map's side, or over this many metres if that is more.
const VISIBILITY: f64 = 2.2;
const LEAST_VISIBILITY: f64 = 9000.0;

pub(super) fn program(
    context: &Context,
    vertex: &str,
    fragment: &str,
) -> Result<Program, CoreError> {
    let vertex = [include_str!("scene.glsl"), vertex].concat();
    let fragment = [include_str!("light.glsl"), fragment].concat();
    Program::from_source(context, &vertex, &fragment)
}

pub(super) fn linear(color: Color) -> glam::Vec3 {
    color.0.map(|channel| (f32::from(channel) / 255.0).powi(2)).into()
}

pub(super) fn uniform(vector: glam::Vec3) -> three_d::Vec3 {
    vector.to_array().into()
}

/// A matrix that takes offsets from `origin`.
pub(super) fn from_offsets(matrix: DMat4, origin: Point) -> three_d::Mat4 {
    (matrix * DMat4::from_translation(dvec3(origin.x, 0.0, origin.z)))
        .as_mat4()
        .to_cols_array_2d()
        .into()
}

/// three-d stores a picture's last row first.
pub(super) fn texture(
    context: &Context,
    texels: &[[u8; 4]],
    size: [u32; 2],
    wrapping: Wrapping,
    mipmap: Option<Mipmap>,
) -> Texture2D {
    let data = TextureData::RgbaU8(texels.to_vec());
    let [width, height] = size;
    Texture2D::new(
        context,
        &CpuTexture {
            data,
            width,
            height,
            wrap_s: wrapping,
            wrap_t: wrapping,
            mipmap,
            ..CpuTexture::default()
        },
    )
}

/// A picture on the graphics card, and the key of what it shows. With no key it is clear.
struct Held(Option<ContentKey>, Texture2D);

impl Held {
    fn new(context: &Context, shown: Option<(ContentKey, &RgbaImage)>) -> Self {
        let clear = RgbaImage::new(1, 1);
        let picture = shown.map_or(&clear, |(_, picture)| picture);
        let size = picture.dimensions().into();
        Self(
            shown.map(|(key, _)| key),
            texture(context, picture.as_chunks().0, size, Wrapping::ClampToEdge, None),
        )
    }

    fn show(&mut self, context: &Context, shown: Option<(ContentKey, &RgbaImage)>) {
        if self.0 != shown.map(|(key, _)| key) {
            *self = Self::new(context, shown);
        }
    }
}

pub(super) struct MapPictures {
    context: Context,
    light: Held,
    colors: Held,
    canopy: Held,
    tint: Held,
    grain: Texture3D,
}

impl MapPictures {
    pub fn new(context: &Context) -> Self {
        let texel = |index: u32| {
            [0, 1, 2, 3].map(|channel| (256.0 * quick_unit(4 * index + channel, 0x51ed_270b)) as u8)
        };
        let grain = CpuTexture3D {
            data: TextureData::RgbaU8((0..GRAIN_SIDE.pow(3)).map(texel).collect()),
            width: GRAIN_SIDE,
            height: GRAIN_SIDE,
            depth: GRAIN_SIDE,
            mipmap: None,
            ..CpuTexture3D::default()
        };
        let [light, colors, canopy, tint] = [(); 4].map(|()| Held::new(context, None));
        Self {
            context: context.clone(),
            light,
            colors,
            canopy,
            tint,
            grain: Texture3D::new(context, &grain),
        }
    }

    pub fn upload(&mut self, Shot { scenery, population, tint, .. }: &Shot) {
        let context = &self.context;
        let key = Keyed::key_of(scenery);
        self.light.show(context, Some((key, &scenery.light)));
        self.colors.show(context, scenery.colors.as_ref().map(|colors| (key, colors)));
        self.canopy.show(context, population.as_ref().map(|all| (Keyed::key_of(all), &all.canopy)));
        self.tint.show(context, tint.as_ref().map(|tint| (Keyed::key_of(tint), &tint.picture)));
    }
}

/// One picture as it is drawn.
pub(super) struct Pass<'a> {
    pub shot: &'a Shot,
    pub viewport: Viewport,
    pub pictures: &'a MapPictures,
    pub shadows: &'a Shadows,
}

impl Pass<'_> {
    /// Gives a program whatever it uses of the common code's inputs.
    pub fn prepare(&self, program: &Program) {
        let Shot { scenery, sight, .. } = self.shot;
        let palette = &scenery.palette;
        let daylight = scenery.daylight;
        let origin = sight.origin();
        let map = sight.map;
        program.use_uniform_if_required("matrix", from_offsets(sight.matrix, origin));
        program.use_uniform_if_required("shadowMatrix", self.shadows.matrix);
        let visibility = (VISIBILITY * map.longer_side()).max(LEAST_VISIBILITY)
            * (1.0 + 2.0 * f64::from(sight.detachment));
        for (name, number) in [
            ("stretch", sight.stretch),
            ("steepening", sight.steepening.into()),
            ("globeRadius", if sight.mode == Mode::Globe { globe_radius(map) } else { 0.0 }),
            ("visibility", visibility),
            ("detachment", sight.detachment.into()),
            ("pointAngle", sight.point_angle),
            ("shadowTexel", self.shadows.texel()),
        ] {
            program.use_uniform_if_required(name, number as f32);
        }
        for (name, Point { x, z }) in [
            ("origin", origin),
            (
                "grainOrigin",
                Point::new(origin.x.rem_euclid(GRAIN_PERIOD), origin.z.rem_euclid(GRAIN_PERIOD)),
            ),
            ("extent", Point::new(map.width(), map.depth())),
        ] {
            program.use_uniform_if_required(name, three_d::vec2(x as f32, z as f32));
        }
        for (name, vector) in [
            ("eye", (sight.eye - dvec3(origin.x, 0.0, origin.z)).as_vec3()),
            ("sunward", daylight.sunward),
            ("sun", daylight.sun),
            ("ambient", daylight.ambient),
            ("sky", linear(palette.sky) * daylight.sky),
            ("haze", linear(palette.haze) * daylight.haze),
            ("shallows", linear(palette.sea.at(0.1))),
            ("deeps", linear(palette.sea.at(0.85))),
        ] {
            program.use_uniform_if_required(name, uniform(vector));
        }
        let MapPictures { light, colors, canopy, tint, grain, .. } = self.pictures;
        for (name, Held(_, picture)) in
            [("light", light), ("mapColors", colors), ("canopy", canopy), ("tint", tint)]
        {
            if program.requires_uniform(name) {
                program.use_texture(name, picture);
            }
        }
        if program.requires_uniform("grain") {
            program.use_texture_3d("grain", grain);
        }
        if program.requires_uniform("shadowMap") {
            program.use_depth_texture("shadowMap", &self.shadows.depths);
        }
    }
}
