//! The figures of `docs/performance.md`. `cargo bench` prints them all, and `cargo bench -- studio` one part.

mod commands;
mod drawing;
mod growth;
mod library;
mod peers;
mod report;
mod scale;
mod studio;
mod unit;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

fn main() {
    let asked: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("P is {}", unit::P.map_or("not measured".to_owned(), |ms| format!("{ms:.0} ms")));
    // The studio goes first, so that its start is a cold one.
    for (name, part) in [
        ("studio", studio::run as fn()),
        ("commands", commands::run),
        ("peers", peers::run),
        ("scale", scale::run),
        ("growth", growth::run),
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

/// A copy of a built-in sample.
struct Sample {
    folder: TempDir,
    text: String,
}

impl Sample {
    fn new(name: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let made = landwright("new", folder.path()).args(["--from", name]).output().unwrap();
        assert!(made.status.success());
        let text = std::fs::read_to_string(folder.path().join("region.yml")).unwrap();
        Self { folder, text }
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }

    fn file(&self) -> PathBuf {
        self.folder().join("region.yml")
    }

    /// Keeps its ground, and puts these keys in place of the rest.
    fn repopulate(&self, keys: &str) {
        let ground = self.text.split_once("\ntraits:").unwrap().0;
        std::fs::write(self.file(), format!("{ground}\n{keys}\n")).unwrap();
    }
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
