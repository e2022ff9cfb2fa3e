//! References to the entries of a region: its sections, layers, anchors, patterns and so on.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum EntryKind {
    /// A top-level key, such as `terrain`.
    Section,
    Layer,
    /// A layer that is applied after erosion.
    FinishLayer,
    Course,
    Field,
    Anchor,
    Pattern,
    Route,
    Trait,
    BiomeRule,
    Biome,
    MaterialRule,
    Material,
    Expectation,
}

/// The sections whose `rules` and `types` merge by id with the program's own.
pub(crate) const TABLES: [&str; 2] = ["biomes", "materials"];

impl EntryKind {
    pub fn is_layer(self) -> bool {
        matches!(self, Self::Layer | Self::FinishLayer)
    }

    /// Whether the outline gives each entry of this kind a row.
    fn is_in_the_outline(self) -> bool {
        self.is_layer()
            || matches!(
                self,
                Self::Course | Self::Field | Self::Anchor | Self::Pattern | Self::Route
            )
    }

    /// For a rule of a table, the key that says what it gives.
    pub fn giving_key(self) -> Option<&'static str> {
        match self {
            Self::BiomeRule => Some("biome"),
            Self::MaterialRule => Some("material"),
            _ => None,
        }
    }

    /// For a type of a table, the kind of the rules that give it.
    pub fn given_by(self) -> Option<Self> {
        match self {
            Self::Biome => Some(Self::BiomeRule),
            Self::Material => Some(Self::MaterialRule),
            _ => None,
        }
    }
}

/// One entry of a region. It displays as its dotted key, such as `anchors.summit.features.cairn`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EntryRef {
    pub kind: EntryKind,
    /// The anchor that a pattern is nested in.
    pub anchor: Option<String>,
    /// For a section its name, and for an expectation its position.
    pub id: String,
}

impl EntryRef {
    pub fn new(kind: EntryKind, id: impl Into<String>) -> Self {
        Self { kind, anchor: None, id: id.into() }
    }

    pub fn section(name: &str) -> Self {
        Self::new(EntryKind::Section, name)
    }

    /// The entry that has exactly this dotted key.
    pub fn parse(key: &str) -> Option<Self> {
        Self::from_steps(&Vec::from_iter(key.split('.')))
    }

    fn from_steps(steps: &[&str]) -> Option<Self> {
        let (id, list) = steps.split_last()?;
        let (kind, anchor) = match list {
            [] => (EntryKind::Section, None),
            ["terrain", "layers"] => (EntryKind::Layer, None),
            ["terrain", "finish"] => (EntryKind::FinishLayer, None),
            ["water", "courses"] => (EntryKind::Course, None),
            ["fields"] => (EntryKind::Field, None),
            ["anchors"] => (EntryKind::Anchor, None),
            ["anchors", anchor, "features"] => (EntryKind::Pattern, Some((*anchor).to_owned())),
            ["features"] => (EntryKind::Pattern, None),
            ["routes"] => (EntryKind::Route, None),
            ["traits"] => (EntryKind::Trait, None),
            ["biomes", "rules"] => (EntryKind::BiomeRule, None),
            ["biomes", "types"] => (EntryKind::Biome, None),
            ["materials", "rules"] => (EntryKind::MaterialRule, None),
            ["materials", "types"] => (EntryKind::Material, None),
            ["expect"] => (EntryKind::Expectation, None),
            _ => return None,
        };
        Some(Self { kind, anchor, id: (*id).to_owned() })
    }

    /// The innermost entry of the outline that holds a dotted key, or else its section.
    pub fn holding(key: &str) -> Self {
        let steps = Vec::from_iter(key.split('.'));
        let mut around =
            (2..=steps.len()).rev().filter_map(|depth| Self::from_steps(&steps[..depth]));
        let found = around.find(|entry| entry.kind.is_in_the_outline());
        found.unwrap_or_else(|| Self::section(steps[0]))
    }

    pub fn list(&self) -> EntryList {
        EntryList { kind: self.kind, anchor: self.anchor.clone() }
    }

    /// Another entry of the same list.
    pub fn sibling(&self, id: impl Into<String>) -> Self {
        self.list().entry(id)
    }

    /// Its id, if it is an entry of this kind.
    pub fn id_if(&self, kind: EntryKind) -> Option<&str> {
        (self.kind == kind).then_some(&self.id)
    }
}

/// The list or the mapping that holds the entries of one kind.
pub(crate) struct EntryList {
    pub kind: EntryKind,
    /// The anchor that a list of patterns is nested in.
    pub anchor: Option<String>,
}

impl EntryList {
    pub fn patterns_of(anchor: &str) -> Self {
        Self { kind: EntryKind::Pattern, anchor: Some(anchor.to_owned()) }
    }

    pub fn entry(&self, id: impl Into<String>) -> EntryRef {
        EntryRef { kind: self.kind, anchor: self.anchor.clone(), id: id.into() }
    }

    /// Its dotted key. For the sections that is empty.
    pub fn key(&self) -> String {
        let list = match self.kind {
            EntryKind::Section => "",
            EntryKind::Layer => "terrain.layers",
            EntryKind::FinishLayer => "terrain.finish",
            EntryKind::Course => "water.courses",
            EntryKind::Field => "fields",
            EntryKind::Anchor => "anchors",
            EntryKind::Pattern => "features",
            EntryKind::Route => "routes",
            EntryKind::Trait => "traits",
            EntryKind::BiomeRule => "biomes.rules",
            EntryKind::Biome => "biomes.types",
            EntryKind::MaterialRule => "materials.rules",
            EntryKind::Material => "materials.types",
            EntryKind::Expectation => "expect",
        };
        match &self.anchor {
            Some(anchor) => format!("anchors.{anchor}.{list}"),
            None => list.to_owned(),
        }
    }
}

impl fmt::Display for EntryRef {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            EntryKind::Section => formatter.write_str(&self.id),
            _ => write!(formatter, "{}.{}", self.list().key(), self.id),
        }
    }
}

/// What a key whose value is a name may refer to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Referent {
    Anchor,
    Pattern,
    Route,
    /// A water, an anchor, a course, a route, a pattern or a type.
    Landmark,
    /// An anchor, a pattern or a type, which a route goes to.
    Place,
    /// A route, a course, or a line that every region has.
    Line,
    /// A layer or an anchor, which a pin moves with.
    Followed,
    /// One of the region's own fields.
    Field,
    /// A water, a biome or a pattern.
    Obstacle,
    Biome,
    BiomeRule,
    /// A material, or a biome's soil.
    Material,
    MaterialRule,
    Template,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_and_its_key_stand_for_each_other() {
        for key in
            ["meta", "terrain.layers.a", "anchors.a.features.b", "biomes.rules.a", "expect.0"]
        {
            assert_eq!(EntryRef::parse(key).unwrap().to_string(), key);
        }
        assert_eq!(EntryRef::parse("features.a.where"), None);
    }

    #[test]
    fn an_id_that_is_also_a_key_misleads_nothing() {
        for (key, kind, id) in [
            ("terrain.layers.features.at", EntryKind::Layer, "features"),
            ("anchors.features.radius", EntryKind::Anchor, "features"),
            ("anchors.a.features.anchors.pins.0", EntryKind::Pattern, "anchors"),
            ("traits.features.default", EntryKind::Section, "traits"),
        ] {
            let entry = EntryRef::holding(key);
            assert_eq!((entry.kind, entry.id.as_str()), (kind, id));
        }
    }
}
