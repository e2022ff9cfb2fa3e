//! Anchors and feature patterns.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{
    Along, Amount, Arrangement, Balance, Edition, EntryKind, EntryRef, FeatureType, Interval,
    Levelling, Referent, Ring, Rules, Variation, Word, by_field,
};
use crate::base::geometry::Point;

words! {
    AnchorKind {
        Summit = "summit",
        Shoreline = "shoreline",
        HarborMouth = "harbor_mouth",
        RiverSource = "river_source",
        RiverMouth = "river_mouth",
        Confluence = "confluence",
        Lake = "lake",
        Pass = "pass",
        Point = "point",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Anchor {
    pub id: String,
    kind: Option<AnchorKind>,
    pub rank: usize,
    pub radius: Option<f64>,
    pub at: Option<Point>,
    seed: Option<String>,
    pub enabled: bool,
    /// Moved to the region's one list of patterns once loaded.
    pub(in crate::spec) features: Vec<Pattern>,
}

impl Anchor {
    pub fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(&self.id)
    }

    pub fn kind(&self) -> AnchorKind {
        self.kind.or(AnchorKind::from_name(&self.id)).unwrap_or(AnchorKind::Point)
    }

    pub fn entry(&self) -> EntryRef {
        EntryRef::new(EntryKind::Anchor, &self.id)
    }

    pub fn key(&self) -> String {
        self.entry().to_string()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pattern {
    pub id: String,
    /// The anchor that this is nested in.
    pub anchor: Option<String>,
    /// The edition of its region.
    #[serde(default)]
    pub edition: Edition,
    #[serde(rename = "type")]
    pub type_name: String,
    seed: Option<String>,
    pub enabled: bool,
    pub presence: f64,
    pub instances: Option<Interval>,
    pub density: Option<f64>,
    pub per: Option<Within>,
    pub along: Option<Along>,
    pub arrange: Option<Arrangement>,
    pub balance: Option<Balance>,
    pub symmetric: Option<bool>,
    pub exclusive: Option<String>,
    snap: Option<bool>,
    level: Option<Levelling>,
    pub over_built: Option<bool>,
    spacing: Option<f64>,
    #[serde(rename = "where")]
    pub rules: Rules,
    /// By the name of a field.
    #[serde(deserialize_with = "by_field")]
    pub prefer: Vec<(String, Leaning)>,
    pub cluster: Option<Cluster>,
    /// The field that says what share of its instances is kept.
    pub thin: Option<String>,
    geometry: Option<Geometry>,
    facing: Option<Facing>,
    pub yaw: Option<Interval>,
    pub scale: Option<Interval>,
    pub origin: Option<[f64; 2]>,
    sprite: Option<String>,
    pub model: Option<String>,
    pub influence: BTreeMap<String, Amount>,
    pub falloff: Option<f64>,
    /// What the ground under its instances is repainted as.
    pub biome: Option<String>,
    pub pins: Vec<Pin>,
    pub drop: Vec<Point>,
    pub properties: Map<String, Value>,
    pub vary: BTreeMap<String, Variation>,
    export: Option<ExportStyle>,
}

impl Pattern {
    pub fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(&self.id)
    }

    pub fn entry(&self) -> EntryRef {
        EntryRef { kind: EntryKind::Pattern, anchor: self.anchor.clone(), id: self.id.clone() }
    }

    pub fn key(&self) -> String {
        self.entry().to_string()
    }

    /// Each name that may stand for a water, an anchor or other patterns.
    pub fn landmark_names(&self) -> impl Iterator<Item = &String> {
        let references = self.rules.references.iter();
        let in_rules = references.filter(|reference| reference.referent != Referent::Biome);
        let in_rules = in_rules.map(|reference| &reference.name);
        let of_the_balance = self.balance.iter().flat_map(|balance| balance.walks.names());
        let around = self.ring().and_then(|ring| ring.around.as_ref());
        in_rules.chain(self.per.iter().map(|per| &per.of)).chain(of_the_balance).chain(around)
    }

    pub fn ring(&self) -> Option<&Ring> {
        if let Some(Arrangement::Ring(ring)) = &self.arrange { Some(ring) } else { None }
    }

    pub fn snaps(&self) -> bool {
        self.snap == Some(true)
    }

    /// Whether the instances of the two must keep out of each other's shapes.
    pub fn excludes(&self, other: &Self) -> bool {
        self.exclusive.is_some() && self.exclusive == other.exclusive
    }

    /// Whether its instances can have other properties than each other.
    pub fn varies(&self) -> bool {
        !self.vary.is_empty() || self.pins.iter().any(|pin| !pin.properties.is_empty())
    }

    /// Each signal and field that it tests, prefers or is thinned by.
    pub fn field_names(&self) -> Vec<String> {
        let tested = self.rules.ranges().into_iter().map(|(name, ..)| name);
        let preferred = self.prefer.iter().map(|(name, _)| name.clone());
        tested.chain(preferred).chain(self.thin.clone()).collect()
    }

    /// Without the keys that have no say in where its instances go.
    pub fn as_placed(&self) -> Self {
        Self {
            origin: None,
            over_built: None,
            sprite: None,
            model: None,
            influence: BTreeMap::new(),
            falloff: None,
            biome: None,
            properties: Map::new(),
            vary: BTreeMap::new(),
            pins: self
                .pins
                .iter()
                .map(|pin| Pin { properties: Map::new(), ..pin.clone() })
                .collect(),
            export: None,
            ..self.clone()
        }
    }

    pub fn is_scatter(&self) -> bool {
        self.density.is_some()
    }

    /// Whether it is drawn with no marker, since its markers would hide each other and the place that they belong to.
    pub fn is_shown_by_its_shape(&self) -> bool {
        self.along.is_some() || self.edition > Edition::First && self.sprite() == "field"
    }

    /// Whether its type is that of a settlement or of infrastructure, whose ground scatter is cleared from.
    pub fn is_built(&self) -> bool {
        !self.is_scatter()
            && self
                .type_name
                .split('.')
                .any(|segment| matches!(segment, "settlement" | "infrastructure"))
    }

    /// The metres by which its pads reach beyond its shapes. None if it levels nothing.
    pub fn pad_margin(&self) -> Option<f64> {
        self.level.filter(|level| level.enabled).map(|level| level.margin)
    }

    pub fn feature_type(&self) -> &'static FeatureType {
        FeatureType::of(&self.type_name, self.edition)
    }

    /// The least and the most instances, when the pattern is present.
    pub fn count_range(&self) -> (usize, usize) {
        let Interval { min, max, .. } = self.instances.unwrap_or_default();
        let least = min.unwrap_or(max.unwrap_or(1.0).min(1.0));
        (least as usize, max.unwrap_or(least) as usize)
    }

    pub fn geometry(&self) -> Geometry {
        self.geometry.unwrap_or(self.feature_type().geometry)
    }

    pub fn spacing(&self) -> f64 {
        // Along a line, the shapes themselves are kept apart.
        self.spacing.unwrap_or_else(|| if self.along.is_some() { 0.0 } else { self.shape_width() })
    }

    /// The most that its shape measures across.
    pub fn shape_width(&self) -> f64 {
        match self.geometry() {
            Geometry::Point => 0.0,
            Geometry::Circle { radius } => 2.0 * radius.ends(0.0).1,
            Geometry::Rectangle { width, height } => {
                Point::new(width.ends(0.0).1, height.ends(0.0).1).length()
            }
        }
    }

    /// None when `yaw` alone says which way instances face.
    pub fn facing(&self) -> Option<Facing> {
        let on_shore = self.rules.surface == [Surface::Shore];
        let usual = if on_shore { Facing::Water } else { self.feature_type().facing };
        if self.along.is_some() {
            return self.facing.or(Some(Facing::Line));
        }
        self.facing.or(self.yaw.is_none().then_some(usual))
    }

    /// The id of the sprite that shows it. A type with no built-in marker gets one of its own.
    pub fn sprite(&self) -> &str {
        let own = self.type_name.rsplit('.').next().filter(|&last| last != "generic");
        self.sprite.as_deref().or(self.feature_type().marker.as_deref()).or(own).unwrap_or(&self.id)
    }

    pub fn states_its_export(&self) -> bool {
        self.export.is_some()
    }

    pub fn exports_table(&self) -> bool {
        self.export.map_or(self.density.is_some(), |style| style == ExportStyle::Table)
    }

    /// Whether `name` is this pattern's id, its type, or a namespace that holds its type.
    pub fn answers_to(&self, name: &str) -> bool {
        let rest = self.type_name.strip_prefix(name).filter(|_| name.contains('.'));
        self.id == name || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Geometry {
    Point,
    Circle { radius: Interval },
    Rectangle { width: Interval, height: Interval },
}

words! {
    Facing {
        Random = "random",
        Water = "water",
        Uphill = "uphill",
        Downhill = "downhill",
        Parent = "parent",
        Line = "line",
    }
}

words! {
    Leaning { Low = "low", High = "high" }
}

words! {
    ExportStyle { Snapshots = "snapshots", Table = "table" }
}

words! {
    Surface { Land = "land", Shore = "shore", Sea = "sea", Lake = "lake", River = "river" }
}

words! {
    /// In the order of the codes in `water.png`, after land.
    Water { Sea = "sea", Lake = "lake", River = "river" }
}

impl Water {
    /// `lake` and `lakes` are the same water.
    pub fn named(name: &str) -> Option<Self> {
        Self::from_name(name.trim_end_matches('s'))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Within {
    pub of: String,
    pub within: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Cluster {
    pub size: f64,
    pub strength: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pin {
    pub index: usize,
    /// With `follows`, this is an offset.
    #[serde(default)]
    pub at: Point,
    pub follows: Option<String>,
    pub yaw: Option<f64>,
    pub from: Option<Point>,
    pub parent: Option<usize>,
    pub properties: Map<String, Value>,
}
