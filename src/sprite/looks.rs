//! Tells apart the patterns that share a sprite.

use std::collections::BTreeMap;

use super::design::{marker_color, spare_colors};
use crate::base::color::Color;
use crate::spec::Pattern;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    /// That of its dots, its outlines and its tag.
    pub color: Color,
    /// A letter or two from its id. None for a pattern that has its sprite to itself.
    pub tag: Option<String>,
}

impl Look {
    /// One for each pattern, in their order.
    pub fn of_patterns(patterns: &[Pattern]) -> Vec<Self> {
        let plain = |pattern: &Pattern| Self { color: marker_color(pattern.sprite()), tag: None };
        let mut looks = Vec::from_iter(patterns.iter().map(plain));
        let mut sharers: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (position, pattern) in patterns.iter().enumerate() {
            sharers.entry(pattern.sprite()).or_default().push(position);
        }
        for positions in sharers.values().filter(|positions| positions.len() > 1) {
            let mut tags: Vec<String> = Vec::new();
            for (rank, &position) in positions.iter().enumerate() {
                let pattern = &patterns[position];
                let tag = unused_tag(&pattern.id, &tags);
                tags.push(tag.clone());
                let look = &mut looks[position];
                look.tag = Some(tag);
                if rank > 0 {
                    // Every third colour, so that neighbours in the list differ the most.
                    let spare = spare_colors()[(3 * rank + 2) % spare_colors().len()];
                    // Trees and houses are seen as a texture, which must still look like its kind.
                    let is_a_texture = pattern.is_scatter() || pattern.is_shown_by_its_shape();
                    look.color = look.color.mix(spare, if is_a_texture { 0.25 } else { 1.0 });
                }
            }
        }
        looks
    }
}

/// The initials of an id or, if those are taken, its first letter with another or with a number.
fn unused_tag(id: &str, taken: &[String]) -> String {
    let initials = id.split('_').filter_map(|word| word.chars().next()).take(2);
    let initials = String::from_iter(initials).to_uppercase();
    let first = &initials[..1];
    let letters = id.chars().skip(1).filter(|&letter| letter != '_');
    let mut tags = [initials.clone()]
        .into_iter()
        .chain(letters.map(|letter| format!("{first}{letter}")))
        .chain((2..).map(|number| format!("{first}{number}")));
    tags.find(|tag| !taken.contains(tag)).unwrap_or_default()
}
