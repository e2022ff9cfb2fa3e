//! The built-in silhouettes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{Path, PathBuilder};

use super::pen::{Pen, circle};
use crate::base::color::Color;
use crate::base::genome::Genome;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Glyph {
    fill: String,
    line: String,
    dots: Vec<[f32; 3]>,
}

static GLYPHS: LazyLock<BTreeMap<String, Glyph>> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../resources/tables/glyphs.yml"))
        .expect("the built-in glyph table is valid")
});

const LINE_WIDTH: f32 = 10.0;

impl Glyph {
    /// The silhouette called `name` or, if there is none, a mirrored pattern of dots from `genome`.
    pub fn named(name: &str, genome: Genome) -> Self {
        match GLYPHS.get(name) {
            Some(glyph) => glyph.clone(),
            None => Self::dotted(genome),
        }
    }

    /// Four rows of up to four dots, whose right half mirrors the left.
    fn dotted(genome: Genome) -> Self {
        let mut dots = Vec::new();
        for row in 0..4_u64 {
            for column in 0..4_u64 {
                let left_column = column.min(3 - column);
                // One pair of dots is always drawn, so that no glyph is empty.
                let is_always_drawn = left_column == 1 && row == 1;
                if is_always_drawn || genome.at(4 * row + left_column).unit() < 0.55 {
                    dots.push([14.0 + 24.0 * column as f32, 14.0 + 24.0 * row as f32, 10.0]);
                }
            }
        }
        Self { dots, ..Self::default() }
    }

    /// `grown` widens it on every side, to draw an outline beneath it.
    pub fn draw(&self, pen: &mut Pen, color: Color, grown: f32) {
        let filled = path(&self.fill);
        pen.fill_with_opacity(filled.as_ref(), color, 255);
        if grown > 0.0 {
            pen.stroke(filled.as_ref(), color, 2.0 * grown);
        }
        pen.stroke(path(&self.line).as_ref(), color, LINE_WIDTH + 2.0 * grown);
        for &[x, y, radius] in &self.dots {
            pen.fill(circle(x, y, radius + grown), color);
        }
    }
}

fn path(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data).flatten() {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32)
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}
