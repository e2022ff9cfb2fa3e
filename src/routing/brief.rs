//! All that the laying of one route can read. It is also that route's cache key.

use serde::Serialize;

use super::laid::Laid;
use super::network::NodeId;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Footprint;
use crate::base::shapes::MapShape;
use crate::spec::{Route, Water};
use crate::terrain::{BiomeMap, Drainage, Pad, Relief, Surface};

#[derive(Serialize)]
pub(crate) struct Brief {
    pub route: Route,
    /// The route's own.
    pub genome: Genome,
    pub relief: Keyed<Relief>,
    pub drainage: Keyed<Drainage>,
    pub biomes: Keyed<BiomeMap>,
    /// With no earthworks.
    pub surface: Keyed<Surface>,
    /// What it joins or gives streets to, in the order of their seeded ids.
    pub places: Vec<Place>,
    /// Each name among those that stands for nothing in this world.
    pub absent: Vec<String>,
    pub avoided: Vec<Avoided>,
    pub pads: Keyed<Vec<Pad>>,
    /// What it goes round if it can.
    pub buildings: Vec<Footprint>,
    /// The route that was laid last, which holds all the roads so far.
    pub earlier: Option<Keyed<Laid>>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Place {
    pub id: NodeId,
    /// Its id with its seed for its name, which a rename leaves as it is.
    pub seeded_id: NodeId,
    pub shape: Footprint,
}

#[derive(Serialize)]
pub(crate) struct Avoided {
    pub within: f64,
    pub ground: AvoidedGround,
}

#[derive(Serialize)]
pub(crate) enum AvoidedGround {
    Water(Water),
    Shapes(Vec<MapShape>),
}
