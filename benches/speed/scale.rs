//! Time and memory at each resolution, in each edition, and for a sweep.

use crate::report::{GROUND, Report};
use crate::{Sample, landwright, quantile, row, time};

/// The same layers in each edition, taking turns so that the machine's drift falls on all alike.
fn editions() {
    let layers = "[{id: land, kind: island, height: 80}, {id: hills, kind: noise, style: ridged, wavelength: 5000, amplitude: 600}]";
    let landscapes = ["rolling", "mountain", "glacial", "mesa", "badlands"];
    let mut cases = vec![(1, String::new())];
    cases.extend(landscapes.map(|landscape| (2, format!("landscape: {landscape}"))));
    let folder = tempfile::tempdir().unwrap();
    let region = folder.path().join("region.yml");
    let mut times = vec![Vec::new(); cases.len()];
    for _ in 0..15 {
        for ((edition, erosion), times) in cases.iter().zip(&mut times) {
            let terrain = format!("{{size: 12000, layers: {layers}, erosion: {{{erosion}}}}}");
            let text = format!("edition: {edition}\nmeta: {{name: a}}\nterrain: {terrain}");
            std::fs::write(&region, text).unwrap();
            times.push(Report::of_check(&region, 513).stages(&GROUND));
        }
    }
    let first = quantile(0.5, times[0].iter().copied());
    for ((edition, erosion), times) in cases.iter().zip(times) {
        let time = quantile(0.5, times);
        row(
            &format!("513², edition {edition} {erosion}"),
            format!("{time:.0} ms, {:.2} of edition 1's", time / first),
        );
    }
}

pub fn run() {
    editions();
    let region = Sample::new("pictou");
    for (resolution, runs) in [(513, 9), (1025, 5), (4097, 1), (8193, 1)] {
        let checks: Vec<_> =
            (0..runs).map(|_| Report::of_check(region.folder(), resolution)).collect();
        let ground = quantile(0.5, checks.iter().map(|check| check.stages(&GROUND)));
        let memory =
            checks[0].peak_megabytes.map_or(String::new(), |peak| format!(", peak {peak} MB"));
        row(
            &format!("pictou at {resolution}²"),
            format!(
                "{:.0} ms, of which the ground {ground:.0} ms{memory}",
                quantile(0.5, checks.iter().map(Report::total))
            ),
        );
    }
    let mut sweep = landwright("sweep", region.folder());
    sweep.args(["--count", "1000", "--resolution", "129", "--json"]);
    row(
        "sweep of 1,000 genomes at 129²",
        format!("{:.1} s", time(|| assert!(!sweep.output().unwrap().stdout.is_empty())) / 1e3),
    );
}
