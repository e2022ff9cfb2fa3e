//! The heaviest steps beside other libraries, on one field of 1025² samples. Each figure is the best of its runs.

use std::process::{Command, Stdio};

use landwright::bench::{NoiseField, pictou};
use serde_json::Value;

use crate::{row, time};

const SIDE: usize = 1025;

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

/// What `peers.py` measures with the interpreter that `PYTHON` names.
fn python(field: &NoiseField) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, field.bytes()).unwrap();
    let mut script = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/peers.py")).arg(file.path());
    let output = script.stderr(Stdio::inherit()).output().ok();
    output.and_then(|output| serde_json::from_slice(&output.stdout).ok()).unwrap_or_default()
}

pub fn run() {
    let field = NoiseField::noise(SIDE);
    let theirs = python(&field);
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
            "the whole erosion",
            best(field.erosion()),
            "one fastscapelib step",
            theirs["erode"].as_f64(),
        ),
        (
            "distance to water",
            best(|| field.distance_to_water()),
            "edt",
            theirs["distance"].as_f64(),
        ),
        ("a whole world at 513²", best(pictou), "WorldEngine", theirs["world"].as_f64()),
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
}
