//! What a procedural sprite shows: a pure function of its entry and its id.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::Group;
use crate::base::color::Color;
use crate::base::genome::Genome;
use crate::spec::{CatalogEntry, Family, Gender, Race, Role, Word};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Design {
    /// From the id, for the details that tell like sprites apart.
    pub(super) genome: Genome,
    pub(super) subject: Subject,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) enum Subject {
    Unit { color: Color, gender: Gender, role: Role },
    Building { roof: Color },
    Wonder(Family),
    City { tier: u8 },
    Marker { glyph: String, color: Color },
}

#[derive(Deserialize)]
struct Vocabulary {
    roles: Vec<(Role, Vec<String>)>,
    families: Vec<(Family, Vec<String>)>,
    tiers: Vec<(u8, Vec<String>)>,
    roofs: BTreeMap<String, Color>,
    markers: BTreeMap<String, Color>,
    fallback: [Color; 8],
}

static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("../../resources/tables/sprites.yml"))
        .expect("the built-in sprite table is valid")
});

/// Lower case, with a space wherever a capital starts a new word: `HorseArcher` gives `horse archer`.
fn spaced_lowercase(id: &str) -> String {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in id.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
        previous = letter;
    }
    spaced
}

/// Whether `word` is `known`, its plural, or a name for a person that is made from it.
fn is_form_of(word: &str, known: &str) -> bool {
    let ending = word.strip_prefix(known);
    matches!(ending, Some("" | "s" | "es" | "man" | "men" | "sman" | "smen" | "woman"))
}

/// The first meaning that any whole word of the id has, so that a fragment never misleads.
fn meaning<T: Copy>(id: &str, table: &[(T, Vec<String>)]) -> Option<T> {
    let id = spaced_lowercase(id);
    let words: Vec<&str> = id.split(|letter: char| !letter.is_alphabetic()).collect();
    let is_in_id = |known: &String| words.iter().any(|word| is_form_of(word, known));
    let (meaning, _) = table.iter().find(|(_, known)| known.iter().any(is_in_id))?;
    Some(*meaning)
}

fn fallback_color(name: &str) -> Color {
    VOCABULARY.fallback[Genome::from_name(name).pick(8)]
}

/// The colour of a marker's badge, which also outlines its footprints.
pub(super) fn marker_color(id: &str) -> Color {
    VOCABULARY.markers.get(id).copied().unwrap_or_else(|| fallback_color(id))
}

pub(super) fn is_built_in_marker(id: &str) -> bool {
    VOCABULARY.markers.contains_key(id)
}

/// The colours for things that name none.
pub(super) fn spare_colors() -> &'static [Color] {
    &VOCABULARY.fallback
}

/// A unit may name its race in the singular: `dwarf` finds `dwarves`.
pub(super) fn race_named<'a>(name: &str, races: &'a [Race]) -> Option<&'a Race> {
    let plurals = [
        name.to_owned(),
        format!("{name}s"),
        format!("{name}es"),
        format!("{}ves", name.trim_end_matches('f')),
    ];
    plurals.iter().find_map(|form| races.iter().find(|race| race.id.eq_ignore_ascii_case(form)))
}

fn race_color(name: &str, races: &[Race]) -> Color {
    race_named(name, races).and_then(|race| race.color).unwrap_or_else(|| fallback_color(name))
}

impl Design {
    pub fn new(group: &Group, entry: &CatalogEntry, races: &[Race]) -> Self {
        let id = entry.id.as_str();
        let genome = Genome::from_name(&entry.id);
        let subject = match group {
            Group::Units => Subject::Unit {
                color: race_color(entry.race.as_deref().unwrap_or(id), races),
                gender: entry.gender.unwrap_or(Gender::Neutral),
                role: entry
                    .role
                    .or_else(|| meaning(id, &VOCABULARY.roles))
                    .unwrap_or(Role::Generic),
            },
            Group::Buildings => {
                let category = entry.category.as_deref().unwrap_or(id).to_lowercase();
                let roof = VOCABULARY.roofs.get(&category).copied();
                Subject::Building { roof: roof.unwrap_or_else(|| fallback_color(&category)) }
            }
            Group::Wonders => {
                let by_chance = VOCABULARY.families[genome.derive("family").pick(3)].0;
                let family = entry.family.or_else(|| meaning(id, &VOCABULARY.families));
                Subject::Wonder(family.unwrap_or(by_chance))
            }
            Group::Cities => Subject::City {
                tier: entry.tier.or_else(|| meaning(id, &VOCABULARY.tiers)).unwrap_or(1),
            },
            Group::Markers | Group::Own(_) => Subject::Marker {
                glyph: entry.symbol.as_deref().unwrap_or(id).to_owned(),
                color: entry.color.unwrap_or_else(|| marker_color(id)),
            },
        };
        Self { genome, subject }
    }

    pub(super) fn description(&self) -> String {
        match &self.subject {
            Subject::Unit { gender, role, .. } => format!("{} {}", gender.name(), role.name()),
            Subject::Building { .. } => "building".to_owned(),
            Subject::Wonder(family) => family.name().to_owned(),
            Subject::City { tier } => format!("city of tier {tier}"),
            Subject::Marker { .. } => "marker".to_owned(),
        }
    }
}
