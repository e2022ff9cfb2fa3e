//! The region as a whole.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Anchor, Biomes, BoardKeys, CommonLine, Course, CustomField, Dependency, Edition, EntryKind,
    EntryRef, Expectation, Followed, Layer, MaterialTable, Pattern, Route, Sprites, Symmetry,
    Terrain, Trait, TraitDeclaration, Water, Word,
};
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::base::words::label;

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Region {
    pub edition: Edition,
    pub meta: Meta,
    pub terrain: Terrain,
    pub water: Waters,
    pub climate: Climate,
    pub biomes: Biomes,
    pub materials: MaterialTable,
    pub fields: Vec<CustomField>,
    #[serde(rename = "traits")]
    pub(in crate::spec) declared_traits: Option<BTreeMap<String, TraitDeclaration>>,
    /// Declared, or else inferred from the patterns.
    #[serde(skip)]
    pub traits: BTreeMap<String, Trait>,
    pub anchors: Vec<Anchor>,
    /// Every pattern, nested or not, in the order of the file.
    #[serde(rename = "features")]
    pub patterns: Vec<Pattern>,
    pub routes: Vec<Route>,
    /// The patterns and the routes, each after all that it refers to.
    #[serde(skip)]
    pub placing_order: Vec<Dependency>,
    /// For each pattern, those that take their ground or their tiles before it does.
    #[serde(skip)]
    pub rivals: Vec<Vec<usize>>,
    pub board: Option<BoardKeys>,
    /// Which of `meta.attempts` its world is made with.
    #[serde(skip)]
    pub attempt: u32,
    pub sprites: Sprites,
    pub chunks: Chunks,
    pub viewpoints: Vec<Viewpoint>,
    pub grade: Grading,
    pub expect: Vec<Expectation>,
}

/// What a name in `near`, `avoid` or `reach` stands for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Landmark {
    Water(Water),
    Anchor(usize),
    Course(usize),
    Route(usize),
    Patterns(Vec<usize>),
}

impl Region {
    pub fn genome(&self) -> Genome {
        self.meta.genome.unwrap_or_else(|| Genome::from_name(&self.meta.name))
    }

    /// "genome 000000000000005e, attempt 2"
    pub fn genome_in_words(&self) -> String {
        let has_attempts = self.meta.attempts > 1 || self.attempt > 0;
        let attempt =
            if has_attempts { format!(", attempt {}", self.attempt) } else { String::new() };
        format!("genome {}{attempt}", self.genome())
    }

    /// What chance draws from: the given genome or, after the first attempt, one that is derived from it.
    pub fn attempted_genome(&self) -> Genome {
        match self.attempt {
            0 => self.genome(),
            attempt => self.genome().derive("attempt").at(attempt.into()),
        }
    }

    pub fn terrain_genome(&self) -> Genome {
        self.terrain.genome.unwrap_or_else(|| self.attempted_genome())
    }

    pub fn title(&self) -> String {
        self.meta.title.clone().unwrap_or_else(|| label(&self.meta.name))
    }

    pub fn pattern_index(&self, id: &str) -> Option<usize> {
        self.patterns.iter().position(|pattern| pattern.id == id)
    }

    pub fn anchor_index(&self, id: &str) -> Option<usize> {
        self.anchors.iter().position(|anchor| anchor.id == id)
    }

    /// The position of the pattern that an entry is, if it is one.
    pub fn pattern_at(&self, entry: &EntryRef) -> Option<usize> {
        self.pattern_index(&entry.id).filter(|&index| self.patterns[index].entry() == *entry)
    }

    /// The position of the anchor that an entry is, if it is one.
    pub fn anchor_at(&self, entry: &EntryRef) -> Option<usize> {
        self.anchor_index(entry.id_if(EntryKind::Anchor)?)
    }

    pub fn layer_at(&self, entry: &EntryRef) -> Option<&Layer> {
        self.terrain.all_layers().find(|layer| layer.id == entry.id && layer.entry() == *entry)
    }

    pub fn course_at(&self, entry: &EntryRef) -> Option<&Course> {
        let id = entry.id_if(EntryKind::Course)?;
        self.water.courses.iter().find(|course| course.id == id)
    }

    pub fn route_index(&self, id: &str) -> Option<usize> {
        self.routes.iter().position(|route| route.id == id)
    }

    /// The position of the route that an entry is, if it is one.
    pub fn route_at(&self, entry: &EntryRef) -> Option<usize> {
        self.route_index(entry.id_if(EntryKind::Route)?)
    }

    /// What a name in `along.of` stands for. The region's own ids win.
    pub fn line(&self, name: &str) -> Option<Followed> {
        match self.landmark(name, None) {
            Some(Landmark::Route(route)) => Some(Followed::Route(route)),
            Some(Landmark::Course(course)) => Some(Followed::Course(course)),
            _ => {
                let is_meant = |line: &&CommonLine| {
                    line.name().trim_end_matches('s') == name.trim_end_matches('s')
                };
                CommonLine::ALL.iter().find(is_meant).copied().map(Followed::Common)
            }
        }
    }

    pub fn field_index(&self, id: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.id == id)
    }

    /// One of its own fields. None for a signal.
    pub fn field(&self, id: &str) -> Option<&CustomField> {
        Some(&self.fields[self.field_index(id)?])
    }

    /// The region's own ids win over the waters, so an anchor called `lake` is that anchor. A type
    /// stands for the patterns of that type other than `asker`.
    pub fn landmark(&self, name: &str, asker: Option<&Pattern>) -> Option<Landmark> {
        if let Some(anchor) = self.anchor_index(name) {
            return Some(Landmark::Anchor(anchor));
        }
        if let Some(course) = self.water.courses.iter().position(|course| course.id == name) {
            return Some(Landmark::Course(course));
        }
        if let Some(route) = self.route_index(name) {
            return Some(Landmark::Route(route));
        }
        let named = self.patterns.iter().enumerate().filter(|(_, other)| other.answers_to(name));
        let named: Vec<_> = named.collect();
        if named.is_empty() {
            return Water::named(name).map(Landmark::Water);
        }
        let is_the_asker = |other: &Pattern| asker.is_some_and(|asker| asker.id == other.id);
        let others = named.iter().filter(|(_, other)| !is_the_asker(other) || other.id == name);
        Some(Landmark::Patterns(others.map(|(index, _)| *index).collect()))
    }

    /// The patterns that a pattern's `per` names.
    pub fn parents_of(&self, pattern: &Pattern) -> Vec<usize> {
        match pattern.per.as_ref().and_then(|per| self.landmark(&per.of, Some(pattern))) {
            Some(Landmark::Patterns(named)) => named,
            _ => Vec::new(),
        }
    }

    /// The symmetry by which a pattern's instances are copied, if they are.
    pub fn symmetry_of(&self, pattern: &Pattern) -> Option<Symmetry> {
        let symmetry = self.terrain.symmetry?;
        let is_usual = || {
            let (least, most) = pattern.count_range();
            let is_copied = |&parent: &usize| self.symmetry_of(&self.patterns[parent]).is_some();
            if pattern.is_scatter() || pattern.along.is_some() || pattern.anchor.is_some() {
                false
            } else if pattern.per.is_some() {
                self.parents_of(pattern).iter().all(is_copied)
            } else {
                least % symmetry.sectors() == 0 && most % symmetry.sectors() == 0
            }
        };
        pattern.symmetric.unwrap_or_else(is_usual).then_some(symmetry)
    }

    /// The patterns other than `asker` that write a trait.
    pub fn writers(&self, name: &str, asker: Option<&Pattern>) -> Vec<usize> {
        let writes = |other: &Pattern| {
            asker.is_none_or(|asker| other.id != asker.id) && other.influence.contains_key(name)
        };
        (0..self.patterns.len()).filter(|&index| writes(&self.patterns[index])).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Meta {
    pub name: String,
    title: Option<String>,
    genome: Option<Genome>,
    pub coordinate_space: String,
    pub attempts: u32,
    pub attempt: Option<u32>,
}

impl Meta {
    /// Whether compiling searches for an attempt that passes.
    pub fn is_searching(&self) -> bool {
        self.attempts > 1 && self.attempt.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub(crate) struct Waters {
    pub rivers: RiverRule,
    pub lakes: LakeRule,
    pub courses: Vec<Course>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RiverRule {
    pub min_catchment: Option<f64>,
    pub meander: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LakeRule {
    pub min_area: Option<f64>,
    pub min_depth: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Climate {
    pub latitude: Option<Latitude>,
    /// `sea`, `lakes` or `rivers`.
    pub water: Option<Vec<String>>,
    pub step: Option<f64>,
    pub wind: f64,
    pub rainfall: Option<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Latitude {
    pub north: f64,
    pub south: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct Chunks {
    pub size: usize,
    pub view_distance: Option<f64>,
    pub memory: usize,
}

/// For a preview, which has no region yet.
impl Default for Chunks {
    fn default() -> Self {
        Self { size: 64, view_distance: None, memory: 128 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Viewpoint {
    pub id: String,
    pub at: Point,
    /// None for someone who stands there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    pub yaw: f64,
    pub pitch: f64,
    /// Metres across the map from `at` to the place that the camera turns about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orbit: Option<f64>,

    pub hour: f64,
}

words! {
    /// The ways in which a world can be dull, in the order of the radar.
    Axis {
        RangeUsage = "range_usage",
        LocalContrast = "local_contrast",
        SignaturePeakCount = "signature_peak_count",
        BiomeDiversity = "biome_diversity",
        PaletteRichness = "palette_richness",
        HorizonVariation = "horizon_variation",
        SpatialNonRepetition = "spatial_non_repetition",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Grading {
    pub waive: Vec<Axis>,
}
