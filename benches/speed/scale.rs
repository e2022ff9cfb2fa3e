//! How the program's time and memory grow, each in a process of its own.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use serde_json::Value;

use crate::{landwright, megabytes, pictou, quantile, row, time};

/// The stages that make the ground.
const GROUND: [&str; 5] = ["terrain", "water", "climate", "biomes", "surface"];

/// One run of `landwright check`.
struct Check {
    report: Value,
    peak_megabytes: Option<u64>,
}

impl Check {
    fn of(region: &Path, resolution: usize) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        let mut check = landwright("check", region);
        check.args(["--json", "--resolution", &resolution.to_string()]).stderr(Stdio::null());
        let mut child = check.stdout(output.reopen().unwrap()).spawn().unwrap();
        let mut peak_megabytes = None;
        while child.try_wait().unwrap().is_none() {
            peak_megabytes = peak_megabytes.max(megabytes(child.id(), "VmHWM"));
            std::thread::sleep(Duration::from_millis(20));
        }
        Self {
            report: serde_json::from_slice(&std::fs::read(output).unwrap()).unwrap(),
            peak_megabytes,
        }
    }

    fn stages(&self, names: &[&str]) -> f64 {
        names.iter().filter_map(|name| self.report["timings"][name].as_f64()).sum()
    }

    fn total(&self) -> f64 {
        self.report["timings"].as_object().unwrap().values().filter_map(Value::as_f64).sum()
    }
}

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
            times.push(Check::of(&region, 513).stages(&GROUND));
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
    let region = pictou();
    for (resolution, runs) in [(513, 9), (1025, 9), (4097, 1), (8193, 1)] {
        let checks: Vec<_> = (0..runs).map(|_| Check::of(region.path(), resolution)).collect();
        let ground = quantile(0.5, checks.iter().map(|check| check.stages(&GROUND)));
        let memory =
            checks[0].peak_megabytes.map_or(String::new(), |peak| format!(", peak {peak} MB"));
        row(
            &format!("pictou at {resolution}²"),
            format!(
                "{:.0} ms, of which the ground {ground:.0} ms{memory}",
                quantile(0.5, checks.iter().map(Check::total))
            ),
        );
    }
    let mut sweep = landwright("sweep", region.path());
    sweep.args(["--count", "1000", "--resolution", "129", "--json"]);
    row(
        "sweep of 1,000 genomes at 129²",
        format!("{:.1} s", time(|| assert!(!sweep.output().unwrap().stdout.is_empty())) / 1e3),
    );

    let list = |count: usize, entry: &dyn Fn(usize) -> String| {
        Vec::from_iter((0..count).map(entry)).join(", ")
    };
    let pattern = |number: usize| {
        let before =
            number.checked_sub(1).map_or("river".to_owned(), |before| format!("p{before}"));
        format!(
            "{{id: p{number}, instances: 5, spacing: 400, where: {{slope: {{max: 10}}, avoid: [{{of: {before}, within: 200}}]}}}}"
        )
    };
    grow("instances", [10_000, 100_000], &|count| {
        (format!("features: [{{id: tree, instances: {count}, spacing: 15}}]"), String::new())
    });
    grow("small shapes beside one large", [3000, 30_000], &|count| {
        let small = format!("{{id: a, instances: {count}, geometry: {{circle: {{radius: 3}}}}}}");
        let large = "{id: b, geometry: {circle: {radius: 2500}}, where: {clear_of: []}}";
        (format!("features: [{small}, {large}]"), String::new())
    });
    grow("parents, each with a pinned child", [2000, 20_000], &|count| {
        let pin = |index: usize| {
            format!("{{index: {index}, at: [{}, {}]}}", index * 37 % 12_000, index * 101 % 9000)
        };
        let children =
            format!("{{id: b, per: {{of: a, within: 20}}, pins: [{}]}}", list(count, &pin));
        (format!("features: [{{id: a, instances: {count}}}, {children}]"), String::new())
    });
    grow("patterns", [20, 200], &|count| {
        (format!("features: [{}]", list(count, &pattern)), String::new())
    });
    grow("catalog entries", [1000, 10_000], &|count| {
        (
            "sprites: {catalog: [catalog.yml]}".to_owned(),
            format!("units: [{}]", list(count, &|number| format!("{{id: archer_{number}}}"))),
        )
    });
}

/// Times all but the ground, on pictou's ground. `files` gives the region's other keys, and a catalog.
fn grow(what: &str, counts: [usize; 2], files: &dyn Fn(usize) -> (String, String)) {
    let region = pictou();
    let path = region.path().join("region.yml");
    let catalog_path = region.path().join("catalog.yml");
    let sample = std::fs::read_to_string(&path).unwrap();
    for count in counts {
        let (keys, catalog) = files(count);
        std::fs::write(&path, format!("{}\n{keys}\n", sample.split_once("\ntraits:").unwrap().0))
            .unwrap();
        std::fs::write(&catalog_path, catalog).unwrap();
        let check = |_| {
            Check::of(region.path(), 513).stages(&["parse", "sprites", "features", "influence"])
        };
        row(&format!("{count} {what}"), format!("{:.0} ms", quantile(0.5, (0..5).map(check))));
    }
}
