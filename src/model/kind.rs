//! The procedural models, and which of them a pattern's type asks for.

use std::sync::{Arc, OnceLock};

use super::builder::{Builder, build};
use super::mesh::Model;
use super::{bridges, buildings, harbour, plants, small_things};
use crate::base::genome::Genome;
use crate::spec::Pattern;

/// How many models of each kind there are. An instance's id chooses one.
pub(crate) const VARIATIONS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Kind {
    Conifer,
    Broadleaf,
    Palm,
    Shrub,
    Rock,
    House,
    Mill,
    Tower,
    Castle,
    Tent,
    Quay,
    Boat,
    Lighthouse,
    Bridge,
    Block,
    Figure,
}

/// How the instances of a pattern are shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Look {
    One(Kind),
    /// Several that fill its shape.
    Several(Kind),
    Crops,
    /// A stretch of ground, which the ground itself shows.
    Ground,
}

type Recipe = fn(&mut Builder);

/// In the order of the kinds.
const RECIPES: [(Kind, &str, Recipe); 16] = [
    (Kind::Conifer, "conifer", plants::conifer),
    (Kind::Broadleaf, "broadleaf", plants::broadleaf),
    (Kind::Palm, "palm", plants::palm),
    (Kind::Shrub, "shrub", plants::shrub),
    (Kind::Rock, "rock", small_things::rock),
    (Kind::House, "house", buildings::house),
    (Kind::Mill, "mill", buildings::mill),
    (Kind::Tower, "tower", buildings::tower),
    (Kind::Castle, "castle", buildings::castle),
    (Kind::Tent, "tent", small_things::tent),
    (Kind::Quay, "quay", harbour::quay),
    (Kind::Boat, "boat", harbour::boat),
    (Kind::Lighthouse, "lighthouse", buildings::lighthouse),
    (Kind::Bridge, "bridge", bridges::usual_bridge),
    (Kind::Block, "block", small_things::block),
    (Kind::Figure, "figure", small_things::figure),
];

/// The first row that has one of a name's words wins, so a `boulder_field` is no farmer's field.
const WORDS: [(&str, Look); 23] = [
    ("conifer pine spruce fir larch cedar", Look::One(Kind::Conifer)),
    ("palm", Look::One(Kind::Palm)),
    ("broadleaf tree oak birch beech maple willow elm", Look::One(Kind::Broadleaf)),
    ("shrub bush hedge scrub fern reed", Look::One(Kind::Shrub)),
    ("forest wood grove orchard", Look::Several(Kind::Broadleaf)),
    ("bog marsh fen swamp", Look::Several(Kind::Shrub)),
    ("rock boulder stone scree ore mine quarry", Look::One(Kind::Rock)),
    ("lighthouse beacon", Look::One(Kind::Lighthouse)),
    ("mill windmill watermill sawmill", Look::One(Kind::Mill)),
    ("castle keep citadel fortress", Look::One(Kind::Castle)),
    ("tower watchtower outpost fort", Look::One(Kind::Tower)),
    ("house cottage hut barn inn farmhouse welcome", Look::One(Kind::House)),
    ("tent", Look::One(Kind::Tent)),
    ("camp market", Look::Several(Kind::Tent)),
    ("quay pier jetty dock wharf", Look::One(Kind::Quay)),
    ("boat ship", Look::One(Kind::Boat)),
    ("harbor harbour port marina", Look::Several(Kind::Boat)),
    ("bridge", Look::One(Kind::Bridge)),
    ("village town hamlet city", Look::Several(Kind::House)),
    ("field farmland pasture", Look::Crops),
    ("figure person spawn", Look::One(Kind::Figure)),
    ("mudflat beach sandbar headland cliff", Look::Ground),
    ("spring geyser vent fumarole junction crossroad", Look::Ground),
];

impl Kind {
    pub fn all() -> impl Iterator<Item = Self> {
        RECIPES.iter().map(|&(kind, ..)| kind)
    }

    pub fn name(self) -> &'static str {
        RECIPES[self as usize].1
    }

    pub fn model(self, variation: usize) -> &'static Arc<Model> {
        static MADE: [[OnceLock<Arc<Model>>; VARIATIONS]; RECIPES.len()] =
            [const { [const { OnceLock::new() }; VARIATIONS] }; RECIPES.len()];
        let (_, name, recipe) = RECIPES[self as usize];
        let make = || Arc::new(build(Genome::from_name(name).at(variation as u64), recipe));
        MADE[self as usize][variation].get_or_init(make)
    }

    /// The kind that a pattern is shown with, by itself or several at a time. None for a field, or bare ground.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        match Look::of(pattern) {
            Look::One(kind) | Look::Several(kind) => Some(kind),
            Look::Crops | Look::Ground => None,
        }
    }

    /// The same, if each of its instances is one model.
    pub(super) fn of_one(pattern: &Pattern) -> Option<Self> {
        if let Look::One(kind) = Look::of(pattern) { Some(kind) } else { None }
    }

    /// The width and the depth of the ground that it is made for, if it is stretched to fit an instance's shape.
    pub(super) fn plan(self) -> Option<[f32; 2]> {
        match self {
            Self::House => Some([10.0, 7.0]),
            Self::Castle => Some([64.0, 48.0]),
            Self::Quay => Some([24.0, 8.0]),
            Self::Bridge => Some([6.0, 20.0]),
            Self::Rock => Some([2.0, 2.0]),
            Self::Block => Some([1.0, 1.0]),
            _ => None,
        }
    }
}

impl Look {
    /// By the words of its type, from the last segment back, and else by those of its id.
    pub fn of(pattern: &Pattern) -> Self {
        let by_words = |name: &str| {
            let has = |word: &str| {
                name.split(['_', '-']).any(|own| own == word || own.strip_suffix('s') == Some(word))
            };
            WORDS.iter().find(|(words, _)| words.split(' ').any(has)).map(|&(_, look)| look)
        };
        let named = pattern.type_name.rsplit('.').chain([pattern.id.as_str()]).find_map(by_words);
        let is_ground = pattern.biome.is_some()
            || pattern.type_name.starts_with("feature.terrain.") && pattern.shape_width() > 20.0;
        named.unwrap_or(if is_ground { Self::Ground } else { Self::One(Kind::Block) })
    }
}
