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
        GLYPHS.get(name).cloned().unwrap_or_else(|| {
            let lit = |column: u64, row: u64| {
                (column, row) == (1, 1) || genome.at(4 * row + column).unit() < 0.55
            };
            let cells = (0..4).flat_map(|row| (0..4).map(move |column| (column, row)));
            let dots = cells.filter(|&(column, row)| lit(column.min(3 - column), row));
            Self {
                dots: dots
                    .map(|(x, y)| [14.0 + 24.0 * x as f32, 14.0 + 24.0 * y as f32, 10.0])
                    .collect(),
                ..Self::default()
            }
        })
    }

    /// `grown` widens it on every side, to draw an outline beneath it.
    pub fn draw(&self, pen: &mut Pen, color: Color, grown: f32) {
        let filled = path(&self.fill);
        pen.wash(filled.as_ref(), color, 255);
        pen.stroke(filled.as_ref().filter(|_| grown > 0.0), color, 2.0 * grown);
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
