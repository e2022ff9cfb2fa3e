//! Checks on what is drawn: that areas, strokes and courses have the points that they need.

use std::collections::HashSet;

use super::Problems;
use crate::base::geometry::Point;
use crate::spec::model::{Brush, FieldSource, Region, SculptStroke};

impl Problems {
    pub(super) fn drawings(&mut self, region: &Region) {
        let mut ids = HashSet::new();
        for layer in region.terrain.all_layers() {
            let key = layer.key();
            if !ids.insert(&layer.id) {
                let message = format!("the id `{}` is used twice", layer.id);
                self.error(&key, message, "`layers` and `finish` share one set of ids; rename one");
            }
            if let Some(corners) = layer.get::<Vec<Point>>("area") {
                self.area(&corners, &key);
            }
            let strokes = layer.get::<Vec<SculptStroke>>("strokes").unwrap_or_default();
            for (position, stroke) in strokes.iter().enumerate() {
                self.stroke(&stroke.path, &key, position);
                if stroke.height.is_some() && stroke.brush != Brush::Flatten {
                    let key = format!("{key}.strokes.{position}.height");
                    self.error(
                        key,
                        "only `flatten` takes a height",
                        "write the metres in `amount`",
                    );
                }
            }
        }
        for field in &region.fields {
            match field.sources().next() {
                Some(FieldSource::Area(corners)) => self.area(corners, &field.key()),
                Some(FieldSource::Strokes(strokes)) => {
                    for (position, stroke) in strokes.iter().enumerate() {
                        self.stroke(&stroke.path, &field.key(), position);
                    }
                }
                _ => {}
            }
        }
        for course in &region.water.courses {
            if course.path.iter().all(|&point| point == course.path[0]) {
                let key = format!("{}.path", course.key());
                self.error(key, "a course needs two points", "give its source, and then its mouth");
            }
        }
    }

    fn area(&mut self, corners: &[Point], owner: &str) {
        if corners.len() < 3 {
            let hint = "write them as `[[100, 100], [400, 100], [400, 300]]`";
            self.error(format!("{owner}.area"), "an area needs three corners", hint);
        }
    }

    fn stroke(&mut self, path: &[Point], owner: &str, position: usize) {
        if path.is_empty() {
            let key = format!("{owner}.strokes.{position}.path");
            self.error(key, "a stroke needs a point", "write one as `[[100, 100]]`");
        }
    }
}
