//! Anchors: single places that the shape of the land decides, with no chance involved.

mod coast;
mod heights;
mod waters;

use crate::base::geometry::Point;
use crate::base::lattice::Lattice;
use crate::base::words::counted;
use crate::spec::{Anchor, AnchorKind};
use crate::terrain::{Drainage, Ground, Relief};

/// Where an anchor is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site {
    pub at: Point,
    /// The ground, or the surface of the sea or a lake.
    pub height: f32,
    pub sample: usize,
    pub radius: f64,
}

/// An anchor's site, or why the land does not offer one.
pub(crate) type Located = Result<Site, String>;

/// As many as `rank` can ask for.
const MOST_SITES: usize = 64;
/// Two sites nearer than this share of the map are the same place.
const DISTINCT: f64 = 0.07;

/// The distinct samples that suit a kind of anchor, best first.
pub(crate) fn candidate_sites(
    kind: AnchorKind,
    relief: &Relief,
    drainage: &Drainage,
) -> Vec<usize> {
    let mut scored = match kind {
        AnchorKind::Summit => heights::summits(relief),
        AnchorKind::Pass => heights::passes(relief, drainage),
        AnchorKind::Shoreline => coast::beaches(relief, drainage),
        AnchorKind::HarborMouth => coast::inlets(drainage),
        AnchorKind::RiverMouth => waters::mouths(drainage),
        AnchorKind::RiverSource => waters::sources(drainage),
        AnchorKind::Confluence => waters::confluences(drainage),
        AnchorKind::Lake => waters::lakes(drainage),
        AnchorKind::Point => Vec::new(),
    };
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let lattice = relief.lattice;
    let apart = |a, b| {
        lattice.distance(lattice.point_of(a), lattice.point_of(b))
            >= DISTINCT * lattice.longer_side()
    };
    let mut sites: Vec<usize> = Vec::new();
    for (_, sample) in scored {
        if sites.len() < MOST_SITES && sites.iter().all(|&site| apart(site, sample)) {
            sites.push(sample);
        }
    }
    sites
}

pub(crate) fn locate(anchor: &Anchor, candidates: &[usize], ground: &Ground) -> Located {
    let lattice = ground.lattice();
    let at = place_of(anchor, candidates, lattice)?;
    let radius = anchor.radius.unwrap_or(lattice.width() / 10.0);
    Ok(Site { at, height: ground.standing_height(at), sample: lattice.nearest(at), radius })
}

/// The error says why the land does not offer it.
pub(crate) fn place_of(
    anchor: &Anchor,
    candidates: &[usize],
    lattice: Lattice,
) -> Result<Point, String> {
    if !anchor.enabled {
        return Err("it is disabled".to_owned());
    }
    match (anchor.at, candidates.get(anchor.rank - 1)) {
        (Some(at), _) if lattice.contains(at) => Ok(at),
        (Some(_), _) => Err(format!(
            "it lies outside the map, which is {:.0} by {:.0} m",
            lattice.width(),
            lattice.depth()
        )),
        (None, Some(&sample)) => Ok(lattice.point_of(sample)),
        (None, None) if candidates.is_empty() => Err(why_absent(anchor.kind()).to_owned()),
        (None, None) => Err(format!(
            "the land has only {} of this kind",
            counted(candidates.len(), "distinct site")
        )),
    }
}

fn why_absent(kind: AnchorKind) -> &'static str {
    match kind {
        AnchorKind::Summit | AnchorKind::Point => "there is no land above `terrain.sea_level`",
        AnchorKind::Pass => "no saddle joins two distinct peaks",
        AnchorKind::Shoreline => "no land meets the sea",
        AnchorKind::HarborMouth => "the coast has no sheltered inlet",
        AnchorKind::RiverMouth | AnchorKind::RiverSource => {
            "no stream drains `water.rivers.min_catchment`"
        }
        AnchorKind::Confluence => "no two rivers meet",
        AnchorKind::Lake => "no hollow covers `water.lakes.min_area`",
    }
}

/// Samples, each with how well it suits.
type Scored = Vec<(f32, usize)>;
