//! The heaviest steps beside other libraries, on one field of 1025² samples. Each figure is the best of its runs.

use fast_poisson::Poisson2D;
use landwright::bench::{NoiseField, compile};

use crate::report::{COUNT_THE_TREES, Report};
use crate::unit::{SIDE, python};
use crate::{quantile, row, time};

/// Samples under this height can be walked on.
const WALKABLE: f32 = 200.0;

const PICTOU: &str = include_str!("../../resources/samples/pictou/region.yml");
const FIRST_PICTOU: &str = include_str!("../../tests/released/edition-1/pictou.yml");

fn best<T>(work: impl Fn() -> T) -> f64 {
    (0..9).map(|_| time(&work)).fold(f64::INFINITY, f64::min)
}

#[cfg(target_arch = "x86_64")]
fn simdnoise() -> Option<f64> {
    let mut noise = simdnoise::NoiseBuilder::fbm_2d(SIDE, SIDE);
    noise.with_freq(4.0 / (SIDE - 1) as f32).with_octaves(8).with_lacunarity(2.0).with_gain(0.5);
    Some(best(|| noise.generate()))
}

#[cfg(not(target_arch = "x86_64"))]
fn simdnoise() -> Option<f64> {
    None
}

/// Microseconds for each point of a saturated scatter over a square: Landwright's, and `fast_poisson`'s.
fn scatter() -> [f64; 2] {
    const METRES: f64 = 4096.0;
    const SPACING: f64 = 8.0;
    let folder = tempfile::tempdir().unwrap();
    let ground = format!(
        "{{size: {METRES}, sea_level: -1000, layers: [{{id: a, kind: noise, amplitude: 20}}]}}"
    );
    let trees = format!("{{id: tree, density: 100000, spacing: {SPACING}}}");
    let text = format!(
        "edition: 2\nmeta: {{name: a}}\nterrain: {ground}\nfeatures: [{trees}]\n{COUNT_THE_TREES}"
    );
    std::fs::write(folder.path().join("region.yml"), text).unwrap();
    let own = (0..3).map(|_| {
        let report = Report::of_check(folder.path(), SIDE);
        report.stages(&["features"]) / report.trees()
    });
    let peer = Poisson2D::new().with_dimensions([METRES; 2], SPACING).with_seed(1);
    let points = peer.generate().len() as f64;
    let theirs = (0..3).map(|_| time(|| peer.generate()) / points);
    [quantile(0.0, own), quantile(0.0, theirs)].map(|milliseconds| 1e3 * milliseconds)
}

pub fn run() {
    let field = NoiseField::noise(SIDE);
    let maze = field.maze(WALKABLE);
    let theirs =
        python(&field, &[WALKABLE.to_string(), maze.start.to_string(), maze.goal.to_string()]);
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for (work, own, peer, their_time) in [
        (
            "8-octave noise, one thread",
            one_thread.install(|| best(|| NoiseField::noise(SIDE))),
            "simdnoise",
            simdnoise(),
        ),
        (
            "fill, route and accumulate",
            best(|| field.drain()),
            "fastscapelib",
            theirs["drain"].as_f64(),
        ),
        (
            "edition 1's whole erosion",
            best(field.erosion(1)),
            "one fastscapelib step",
            theirs["erode"].as_f64(),
        ),
        (
            "edition 2's whole erosion",
            best(field.erosion(2)),
            "one fastscapelib step",
            theirs["erode"].as_f64(),
        ),
        (
            "distance to water",
            best(|| field.distance_to_water()),
            "edt",
            theirs["distance"].as_f64(),
        ),
        ("walks from one point", best(|| maze.walks()), "dijkstra3d", theirs["walks"].as_f64()),
        ("one shortest path", best(|| maze.path()), "pyastar2d", theirs["path"].as_f64()),
        (
            "edition 1's pictou at 513²",
            best(|| compile(FIRST_PICTOU)),
            "WorldEngine",
            theirs["world"].as_f64(),
        ),
        (
            "pictou with its roads",
            best(|| compile(PICTOU)),
            "WorldEngine",
            theirs["world"].as_f64(),
        ),
    ] {
        let beside = their_time.map_or("was not measured".to_owned(), |ms| {
            format!("{ms:.1} ms, {:.1} times as long", ms / own)
        });
        row(work, format!("{own:.1} ms; {peer} {beside}"));
    }
    row(
        "most samples drained through one",
        format!("{}; fastscapelib {}", field.drain(), theirs["drained"]),
    );
    row(
        "cells walked to the farthest sample",
        format!("{}; dijkstra3d {}", maze.walks(), theirs["walked"]),
    );
    let [own, theirs] = scatter();
    row(
        "spaced scatter, for each point",
        format!("{own:.2} µs; fast_poisson {theirs:.2} µs, {:.1} times as long", theirs / own),
    );
}
