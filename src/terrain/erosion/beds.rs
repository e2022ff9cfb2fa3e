//! Hard and soft beds of rock. Each hard bed stands as a cliff, with a bench on top and scree below.
//!
//! Heights are sent through a rising curve, so the cliffs follow the valleys and every river still falls.

use super::setting::Setting;
use crate::base::grid::Grid;
use crate::base::lattice::Lattice;
use crate::base::math::{lerp, smoothstep};
use crate::terrain::noise::Fractal;

/// The lowest share of the relief is soft, and stays as the rivers left it.
const SOFT_FOOT: f32 = 0.06;
/// The highest share of the relief all becomes the top of the last bed.
const CAP: f32 = 0.21;
/// The share of the relief that the beds rise to. Erosion has taken the rest.
const TOP: f32 = 0.96;
/// Of a bed's height, the share in its cliff and in its scree. The rest is the bench's gentle rise.
const CLIFF: f32 = 0.42;
const SCREE: f32 = 0.35;
/// Of the slope that a bed replaces, the shares that its scree and its cliff take up.
const SCREE_RUN: f32 = 0.42;
const CLIFF_RUN: f32 = 0.07;
/// How far the edges of the beds wander, as a share of the relief.
const RAGGEDNESS: f32 = 0.012;
/// How far the beds dip and rise across the map, as a share of the relief. Every other one does so the
/// opposite way, so cliffs join in one place and part in another. Any more would dam the canyons.
const WARPING: f32 = 0.07;

/// From its foot to the foot of the next, in shares of the relief.
struct Bed {
    foot: f32,
    thickness: f32,
    /// How far it raises the ground.
    rise: f32,
}

fn beds(setting: &Setting) -> Vec<Bed> {
    let count = setting.character.hard_beds;
    let genome = setting.genome.derive("beds");
    let sizes =
        Vec::from_iter((0..count).map(|bed| genome.at(bed.into()).between(0.6, 1.4) as f32));
    let total: f32 = sizes.iter().sum();
    let mut foot = SOFT_FOOT;
    let mut beds = Vec::new();
    for size in sizes {
        let thickness = (1.0 - SOFT_FOOT - CAP) * size / total;
        beds.push(Bed { foot, thickness, rise: (TOP - SOFT_FOOT) * size / total });
        foot += thickness;
    }
    beds
}

pub(super) fn carve(height: &mut Grid<f32>, sediment: &Grid<f32>, map: Lattice, setting: &Setting) {
    if setting.character.hard_beds == 0 {
        return;
    }
    let beds = beds(setting);
    let foot = setting.datum.foot();
    let relief = setting.datum.relief;
    let genome = setting.genome.derive("beds");
    let joints = Fractal {
        roughness: 0.6,
        ..Fractal::fbm(genome.derive("joints"), 2.0 * f64::from(setting.character.hillside), 3)
    };
    let joints = joints.render(map, None);
    let warps = Fractal::fbm(genome.derive("warps"), map.longer_side() / 1.3, 1).render_smooth(map);
    let falls = height.map_around(
        #[inline(always)]
        |around| {
            let (east, south) = around.gradient();
            (east * east + south * south).sqrt() / relief
        },
    );
    height.update(|index, height| {
        let level = (height - foot) / relief;
        let on_a_slope = smoothstep(0.003 * relief, 0.0, sediment[index]);
        let ragged = level + on_a_slope * RAGGEDNESS * joints[index];
        let mut stepped =
            level.min(SOFT_FOOT) + (1.0 - CLIFF - SCREE) * (level - SOFT_FOOT).max(0.0);
        // The lowest ground is left alone, or the coast would move.
        let mut warp = WARPING * warps[index] * smoothstep(0.0, 4.0 * SOFT_FOOT, level);
        for bed in &beds {
            warp = -warp;
            let through = (ragged + warp - bed.foot) / bed.thickness;
            // The grid can show no cliff that is narrower than about two cells.
            let half_run = (0.5 * CLIFF_RUN).max(1.2 * falls[index] / bed.thickness);
            let cliff = smoothstep(-half_run, half_run, through - SCREE_RUN - 0.5 * CLIFF_RUN);
            // Scree is gentle at its toe, and steepest under the cliff.
            let up = (through / (SCREE_RUN + 0.5 * CLIFF_RUN)).clamp(0.0, 1.0);
            stepped +=
                bed.rise * (CLIFF * cliff + SCREE * lerp(up * up, smoothstep(0.0, 1.0, up), 0.3));
        }
        if level <= 0.0 { height } else { foot + relief * stepped }
    });
}
