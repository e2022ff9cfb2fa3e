//! What makes each landscape itself. A new one is a new row here, and a new word in `Landscape`.

use crate::spec::Landscape;

/// Lengths are metres. A slope is a rise for each metre across.
#[derive(Debug)]
pub(in crate::terrain) struct Character {
    /// From a crest down to the nearest channel. No valley is cut at a smaller size.
    pub hillside: f32,
    /// Erosion needs no finer lattice than this to resolve a hillside.
    pub finest_cell: f32,
    /// `K dt` of the stream-power law at a strength of 1: for the main valleys, and for their branches.
    pub trunk_cutting: f32,
    pub branch_cutting: f32,
    /// The share of the talus slope toward which rivers steepen the hillsides. Beyond it they cut little.
    pub steepness: f32,
    /// The share of what the branches take away that rises again around them, as ridges.
    pub rebound: f32,
    /// How deeply side valleys and cols break up the large slopes and crests, from 0 to 1.
    pub ruggedness: f32,
    /// How far soil creeps, which rounds the crests.
    pub creep: f32,
    /// How fully hillsides come to one even slope, and meet in sharp crests.
    pub straightness: f32,
    /// How much of the layers' own detail survives at the size of a hillside.
    pub drawn_detail: f32,
    /// The depth of the valley fill under the largest rivers, as a share of the relief.
    pub fill: f32,
    /// The slope of the fan at the foot of a small stream.
    pub fan_slope: f32,
    /// Scales how many natural hollows stay lakes, and how large.
    pub lakes: f32,
    /// The share of the relief above which ice gathers, if it does.
    pub snowline: Option<f32>,
    /// How many hard beds the relief holds. Each makes a cliff and a bench.
    pub hard_beds: u8,
    /// How readily steep ground is bare rock, from 0 to 1.
    pub rockiness: f32,
    /// How deeply bare slopes are rilled between the grid's samples, from 0 to 1.
    pub rills: f32,
}

const ROLLING: Character = Character {
    hillside: 90.0,
    finest_cell: 14.0,
    trunk_cutting: 0.6,
    branch_cutting: 0.9,
    steepness: 0.35,
    rebound: 0.4,
    ruggedness: 0.05,
    creep: 36.0,
    straightness: 0.4,
    drawn_detail: 0.3,
    fill: 0.06,
    fan_slope: 0.04,
    lakes: 0.5,
    snowline: None,
    hard_beds: 0,
    rockiness: 0.15,
    rills: 0.1,
};

const MOUNTAIN: Character = Character {
    hillside: 70.0,
    finest_cell: 9.0,
    trunk_cutting: 0.3,
    branch_cutting: 1.1,
    steepness: 0.8,
    rebound: 0.5,
    ruggedness: 0.65,
    creep: 6.0,
    straightness: 1.0,
    drawn_detail: 0.35,
    fill: 0.032,
    fan_slope: 0.14,
    lakes: 0.5,
    snowline: None,
    hard_beds: 0,
    rockiness: 0.6,
    rills: 0.3,
};

const GLACIAL: Character = Character {
    hillside: 80.0,
    lakes: 1.0,
    snowline: Some(0.4),
    rockiness: 0.8,
    fill: 0.012,
    ..MOUNTAIN
};

const MESA: Character = Character {
    hillside: 90.0,
    branch_cutting: 0.7,
    rebound: 0.2,
    ruggedness: 0.0,
    trunk_cutting: 0.4,
    drawn_detail: 0.15,
    creep: 6.0,
    straightness: 0.4,
    lakes: 0.2,
    hard_beds: 3,
    rockiness: 0.9,
    rills: 0.6,
    ..MOUNTAIN
};

const BADLANDS: Character = Character {
    hillside: 18.0,
    finest_cell: 4.0,
    branch_cutting: 1.3,
    creep: 2.0,
    fill: 0.03,
    fan_slope: 0.04,
    lakes: 0.2,
    rockiness: 0.0,
    rills: 1.0,
    ..MOUNTAIN
};

impl Character {
    pub fn of(landscape: Landscape) -> &'static Self {
        match landscape {
            Landscape::Rolling => &ROLLING,
            Landscape::Mountain => &MOUNTAIN,
            Landscape::Glacial => &GLACIAL,
            Landscape::Mesa => &MESA,
            Landscape::Badlands => &BADLANDS,
        }
    }

    /// The catchment below which no channel forms, in square metres.
    pub fn least_catchment(&self) -> f32 {
        self.hillside * self.hillside
    }
}
