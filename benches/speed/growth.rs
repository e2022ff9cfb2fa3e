//! Time and memory for some number of things, and for ten times as many. Each run is a process of its own.

use crate::report::{COUNT_THE_TREES, GROUND, Report};
use crate::unit::shown;
use crate::{Sample, landwright, quantile, row, time};

const RUNS: usize = 3;

fn list(count: usize, entry: impl Fn(usize) -> String) -> String {
    format!("[{}]", Vec::from_iter((0..count).map(entry)).join(", "))
}

/// One of many places that are spread over pictou.
fn place(number: usize) -> [usize; 2] {
    [7919, 104_729].map(|prime| 500 + number * prime % 11_000)
}

/// `measure` gives the milliseconds and the report of one run.
fn compare(what: &str, count: usize, measure: impl Fn(usize) -> (f64, Report)) {
    let [few, many] = [count, 10 * count].map(|count| {
        let runs = Vec::from_iter((0..RUNS).map(|_| measure(count)));
        let time = quantile(0.5, runs.iter().map(|(time, _)| *time));
        let memory = runs[0].1.peak_megabytes.map_or(String::new(), |peak| format!(", {peak} MB"));
        (time, format!("{}{memory}", shown(time)))
    });
    let times = many.0 / few.0;
    row(
        &format!("{count} {what}"),
        format!("{}; ten times: {}; {times:.1} as long", few.1, many.1),
    );
}

/// Times all but the ground and the grade, on pictou's ground. `keys` gives the region's other keys.
fn on_pictou(what: &str, count: usize, keys: impl Fn(usize, &Sample) -> String) {
    let pictou = Sample::new("pictou");
    compare(what, count, |count| {
        pictou.repopulate(&keys(count, &pictou));
        let report = Report::of_check(pictou.folder(), 513);
        (report.total() - report.stages(&GROUND) - report.stages(&["grade"]), report)
    });
}

pub fn run() {
    features();
    drawings();
    roads();
    tiles();
}

fn features() {
    let pictou = Sample::new("pictou");
    compare("scattered instances", 100_000, |count| {
        // Its land is a little over 98 km².
        let density = count as f64 / 98.0;
        pictou.repopulate(&format!(
            "features: [{{id: tree, density: {density}, spacing: 3}}]\n{COUNT_THE_TREES}"
        ));
        let report = Report::of_check(pictou.folder(), 513);
        assert!((report.trees() / count as f64 - 1.0).abs() < 0.03, "{}", report.trees());
        (report.stages(&["features"]), report)
    });
    on_pictou("counted instances", 10_000, |count, _| {
        format!("features: [{{id: tree, instances: {count}, spacing: 15}}]")
    });
    on_pictou("small shapes beside one large", 3000, |count, _| {
        let small = format!("{{id: a, instances: {count}, geometry: {{circle: {{radius: 3}}}}}}");
        let large = "{id: b, geometry: {circle: {radius: 2500}}, where: {clear_of: []}}";
        format!("features: [{small}, {large}]")
    });
    on_pictou("parents, each with a pinned child", 2000, |count, _| {
        let pins = list(count, |index| format!("{{index: {index}, at: {:?}}}", place(index)));
        let children = format!("{{id: b, per: {{of: a, within: 20}}, pins: {pins}}}");
        format!("features: [{{id: a, instances: {count}}}, {children}]")
    });
    let pattern = |number: usize| {
        let before =
            number.checked_sub(1).map_or("river".to_owned(), |before| format!("p{before}"));
        let rules = format!("{{slope: {{max: 10}}, avoid: [{{of: {before}, within: 200}}]}}");
        format!("{{id: p{number}, instances: 5, spacing: 400, where: {rules}}}")
    };
    on_pictou("patterns", 20, |count, _| format!("features: {}", list(count, pattern)));
    on_pictou("catalog entries", 1000, |count, pictou| {
        let units = list(count, |number| format!("{{id: archer_{number}}}"));
        std::fs::write(pictou.folder().join("catalog.yml"), format!("units: {units}")).unwrap();
        "sprites: {catalog: [catalog.yml]}".to_owned()
    });
}

/// A list of strokes all over pictou. `more` is added to the keys of each.
pub fn strokes(count: usize, more: &str) -> String {
    list(count, |number| {
        let [x, z] = place(number);
        format!("{{path: {:?}, radius: 240{more}}}", [[x, z], [x + 300, z + 200], [x, z + 500]])
    })
}

fn drawings() {
    on_pictou("painted strokes", 500, |count, _| {
        format!("fields: [{{id: a, strokes: {}}}]", strokes(count, ""))
    });
    let pictou = Sample::new("pictou");
    compare("sculpted strokes", 500, |count| {
        let strokes = strokes(count, ", brush: raise");
        let finish = format!("\nterrain:\n  finish: [{{id: a, kind: sculpt, strokes: {strokes}}}]");
        let ground = pictou.text.split_once("\ntraits:").unwrap().0;
        std::fs::write(pictou.file(), ground.replace("\nterrain:", &finish)).unwrap();
        let report = Report::of_check(pictou.folder(), 513);
        (report.stages(&["parse", "finish"]), report)
    });
    let field = |number: usize| match number % 2 {
        0 => format!("{{id: f{number}, noise: {{wavelength: 900}}}}"),
        _ => format!("{{id: f{number}, expr: \"f{} * smoothstep(30, 10, slope)\"}}", number - 1),
    };
    on_pictou("fields", 6, |count, _| format!("fields: {}", list(count, field)));
}

fn roads() {
    let farms = |id: &str, count: usize| {
        let rules = "{slope: {max: 6}, altitude: {max: 150}}";
        format!("{{id: {id}, instances: {count}, spacing: 250, where: {rules}}}")
    };
    on_pictou("places joined", 10, |count, _| {
        format!("features: [{}]\nroutes: [{{id: road, connect: [farm]}}]", farms("farm", count))
    });
    on_pictou("routes", 3, |count, _| {
        let features = list(count, |number| farms(&format!("farm{number}"), 2));
        let routes = list(count, |number| format!("{{id: road{number}, connect: [farm{number}]}}"));
        format!("features: {features}\nroutes: {routes}")
    });
}

fn tiles() {
    let pictou = Sample::new("pictou");
    pictou.repopulate("");
    compare("tiles of 257²", 10, |count| {
        let out = tempfile::tempdir().unwrap();
        let crop = format!("2000,6000,{},{}", 256 * 10, 256 * count / 10);
        let mut export = landwright("export", pictou.folder());
        export.args(["--target", "raw", "--spacing", "1", "--tile", "257", "--crop", &crop]);
        let mut report = None;
        let taken =
            time(|| report = Some(Report::of(export.arg("--out").arg(out.path().join("b")))));
        (taken, report.unwrap())
    });
}
