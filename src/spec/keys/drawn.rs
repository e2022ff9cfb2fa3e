//! The keys of what is drawn on the map: areas, strokes and the courses of rivers.

use super::{Key, Kind, Number, choice, enabled, id, list, position, record};
use crate::base::limits;
use crate::spec::model::{Brush, Edition, Word};

const SIZE: Number = Number::LENGTH.usually(5.0, 1000.0);

pub(super) fn area() -> Key {
    Key::new("area", list(position(), limits::POINTS), "Its corners, in order.")
}

pub(super) fn feather() -> Key {
    let metres = Number::DISTANCE.usually(0.0, 500.0);
    Key::new("feather", metres, "How far beyond the area it fades out.")
}

fn stroke_path() -> Key {
    let help = "The points that the brush passes through. One makes a dab.";
    Key::new("path", list(position(), limits::POINTS), help).required()
}

fn stroke_radius() -> Key {
    Key::new("radius", SIZE, "Nothing changes farther than this from the path.").or(100)
}

pub(super) fn sculpt_strokes() -> Key {
    let amount =
        "Metres for `raise` and `lower`. For the others, a share, in which 1 is the whole.";
    let stroke = record(vec![
        Key::new("brush", choice(Brush::NAMES), "What it does to the ground.").required(),
        stroke_path(),
        stroke_radius(),
        Key::new("amount", Number::new(0.0, 1e6).usually(0.0, 50.0), amount).or(1),
        Key::new("height", Number::HEIGHT, "What `flatten` levels the ground to.")
            .derived("the ground's, at the first point"),
    ]);
    Key::new("strokes", list(stroke, limits::STROKES), "Applied in order.")
}

pub(super) fn paint_strokes() -> Key {
    let value = Key::new("value", Number::ANY, "What it paints. 0 erases.").or(1);
    let stroke = record(vec![stroke_path(), stroke_radius(), value]);
    Key::new("strokes", list(stroke, limits::STROKES), "Painted in order, over 0.")
}

pub(super) fn courses() -> Key {
    let width = Number::new(0.5, 2000.0).usually(2.0, 60.0).unit("m");
    let depth = Number::new(0.4, 200.0).usually(0.4, 8.0).unit("m");
    let valley = "How far to each side it may cut. A deep cut steepens to end within this.";
    let course = record(vec![
        id("The river's name."),
        Key::new("path", list(position(), limits::POINTS), "From its source to its mouth.")
            .required(),
        Key::new("width", width, "From bank to bank.").or(8),
        Key::new("source_width", width, "Its width at the source, from which it grows evenly.")
            .derived("`width`"),
        Key::new("depth", depth, "From the water down to the bed.").derived("from the width"),
        Key::new("valley", SIZE, valley).or(200),
        Key::new("meander", Number::new(0.0, 1.5), "How far it winds between its points.").or(0),
        enabled(),
    ]);
    let help = "Drawn rivers, cut in order after `terrain.finish`.";
    Key::new("courses", list(course, limits::COURSES), help).since(Edition::Second)
}

/// The kinds of layer that are drawn by hand.
pub(super) fn layer_kinds() -> [Key; 2] {
    let level = record(vec![
        area().required(),
        Key::new("height", Number::HEIGHT, "The height of the level ground.")
            .derived("the mean of the ground in the area"),
        feather().or(40),
    ]);
    let sculpt: Kind = record(vec![sculpt_strokes()]);
    [
        Key::new("level", level, "Makes an area level.").since(Edition::Second),
        Key::new("sculpt", sculpt, "Strokes of a brush on the ground.").since(Edition::Second),
    ]
}
