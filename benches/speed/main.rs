//! The figures of `docs/performance.md`. `cargo bench` prints them all, and `cargo bench -- studio` one part.

mod drawing;
mod library;
mod peers;
mod scale;
mod studio;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

fn main() {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    // The studio goes first, so that its start is a cold one.
    for (name, part) in [
        ("studio", studio::run as fn()),
        ("peers", peers::run),
        ("scale", scale::run),
        ("drawing", drawing::run),
        ("library", library::run),
    ] {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            println!("\n{name}");
            part();
        }
    }
}

fn landwright(command: &str, region: &Path) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_landwright"));
    program.arg(command).arg(region);
    program
}

fn pictou() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(landwright("new", folder.path()).output().unwrap().status.success());
    folder
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn time<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    milliseconds(began.elapsed())
}

fn quantile(share: f64, values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[((values.len() - 1) as f64 * share).round() as usize]
}

/// A line of a process's status, such as `VmRSS`, where Linux gives one.
fn megabytes(process: u32, name: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix(name))?;
    Some(
        line.trim_matches(|letter: char| !letter.is_ascii_digit()).parse::<u64>().ok()? * 1024
            / 1_000_000,
    )
}

fn row(name: &str, figure: impl std::fmt::Display) {
    println!("  {name:<44}{figure}");
}
