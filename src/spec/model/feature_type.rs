//! What a pattern's `type` supplies when the pattern does not say.

use serde::Deserialize;

use super::{Edition, Facing, Geometry};

#[derive(Debug, Deserialize)]
pub(crate) struct FeatureType {
    /// Words or phrases of a type name that select this entry.
    words: Vec<String>,
    #[serde(with = "serde_yaml::with::singleton_map")]
    pub geometry: Geometry,
    pub facing: Facing,
    /// The built-in marker; with none, the type gets a stable one of its own.
    pub marker: Option<String>,
}

impl FeatureType {
    pub(super) fn table(text: &str) -> Vec<Self> {
        serde_yaml::from_str(text).expect("the built-in type table is valid")
    }

    /// Adds a later edition's entries to a table.
    pub(super) fn add_to(table: &mut Vec<Self>, text: &str) {
        #[derive(Deserialize)]
        struct Additions {
            first: Vec<FeatureType>,
            later: Vec<FeatureType>,
        }
        let Additions { first, later } =
            serde_yaml::from_str(text).expect("the built-in type table is valid");
        let namespaces = table.iter().position(|entry| entry.marker.is_none()).unwrap_or_default();
        table.splice(namespaces..namespaces, later);
        table.splice(0..0, first);
    }

    /// The first entry that a word of the last segment selects, else of the segment before it, and
    /// so on. The table's last entry is for everything else.
    pub fn of(type_name: &str, edition: Edition) -> &'static Self {
        let types = &edition.defaults().feature_types;
        let selected = type_name.rsplit('.').find_map(|segment| {
            let segment = segment.trim_end_matches('s');
            let tails = std::iter::successors(Some(segment), |tail| Some(tail.split_once('_')?.1));
            let tails: Vec<_> = tails.collect();
            let occurs = |word: &String| {
                let rests =
                    tails.iter().filter_map(|tail| tail.strip_prefix(word.trim_end_matches('s')));
                rests.into_iter().any(|rest| rest.is_empty() || rest.starts_with('_'))
            };
            types.iter().find(|entry| entry.words.iter().any(occurs))
        });
        selected.unwrap_or(&types[types.len() - 1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn types_supply_the_documented_shapes() {
        let shape = |name| match FeatureType::of(name, Edition::First).geometry {
            Geometry::Point => "point",
            Geometry::Circle { .. } => "circle",
            Geometry::Rectangle { .. } => "rectangle",
        };
        for (name, expected) in [
            ("feature.infrastructure.harbor", "circle"),
            ("feature.settlement.commune", "circle"),
            ("feature.terrain.peat_bog", "circle"),
            ("feature.infrastructure.mill", "rectangle"),
            ("feature.infrastructure.aqueduct", "rectangle"),
            ("feature.terrain.mudflat", "rectangle"),
            ("feature.terrain.granite_headlands", "rectangle"),
            ("feature.infrastructure.waypoint", "point"),
            ("game.spawn_marker", "point"),
            ("feature.terrain.resource_node", "point"),
            ("game.portal", "point"),
        ] {
            assert_eq!(shape(name), expected, "{name}");
        }
    }
}
