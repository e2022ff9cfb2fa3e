//! Times the program compiling the `pictou` sample, and reads its peak memory where Linux tells it.
//!
//! `cargo bench` runs the usual sizes; `cargo bench -- 2049` runs those given.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

const GROUND: [&str; 4] = ["terrain", "water", "climate", "biomes"];

fn landwright() -> Command {
    Command::new(env!("CARGO_BIN_EXE_landwright"))
}

/// The milliseconds of each stage, and the peak resident megabytes if `watch_memory`.
fn compile(folder: &Path, resolution: usize, watch_memory: bool) -> (Value, Option<u64>) {
    let mut command = landwright();
    command.arg("check").arg(folder).args(["--json", "--resolution", &resolution.to_string()]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut peak = None;
    while watch_memory && child.try_wait().unwrap().is_none() {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let kilobytes = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse::<u64>().ok()
        });
        peak = peak.max(kilobytes.map(|kilobytes| kilobytes * 1024 / 1_000_000));
        std::thread::sleep(Duration::from_millis(5));
    }
    let report: Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    (report["timings"].clone(), peak)
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    assert!(landwright().arg("new").arg(folder.path()).output().unwrap().status.success());
    let asked: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    println!(
        "samples  terrain   water climate  biomes    ground  everything  peak memory   (medians, ms)"
    );
    for resolution in if asked.is_empty() { vec![513, 1025, 4097] } else { asked } {
        let (_, peak) = compile(folder.path(), resolution, true);
        let runs: Vec<Value> = (0..if resolution > 2000 { 1 } else { 9 })
            .map(|_| compile(folder.path(), resolution, false).0)
            .collect();
        let median = |counts: &dyn Fn(&str) -> bool| {
            let total = |run: &Value| {
                run.as_object()
                    .unwrap()
                    .iter()
                    .filter(|(stage, _)| counts(stage))
                    .filter_map(|(_, ms)| ms.as_f64())
                    .sum()
            };
            let mut totals: Vec<f64> = runs.iter().map(total).collect();
            totals.sort_by(f64::total_cmp);
            totals[totals.len() / 2]
        };
        let stages = GROUND.map(|name| format!("{:8.0}", median(&|stage| stage == name))).concat();
        let (ground, everything) = (median(&|stage| GROUND.contains(&stage)), median(&|_| true));
        let memory = peak.map_or("unknown".to_owned(), |megabytes| format!("{megabytes} MB"));
        println!("{resolution:>6}² {stages}{ground:10.0}{everything:12.0}{memory:>13}");
    }
}
