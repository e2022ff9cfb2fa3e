//! What one run of the program says of itself, and the memory that it took.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::{landwright, megabytes};

/// The stages that make the ground.
pub const GROUND: [&str; 5] = ["terrain", "water", "climate", "biomes", "surface"];

pub const COUNT_THE_TREES: &str = "expect: [{pattern: tree, count: {min: 1}}]";

pub struct Report {
    json: Value,
    pub peak_megabytes: Option<u64>,
}

impl Report {
    pub fn of(command: &mut Command) -> Self {
        let output = tempfile::NamedTempFile::new().unwrap();
        command.arg("--json").stderr(Stdio::null());
        let mut child = command.stdout(output.reopen().unwrap()).spawn().unwrap();
        let mut peak_megabytes = None;
        while child.try_wait().unwrap().is_none() {
            peak_megabytes = peak_megabytes.max(megabytes(child.id(), "VmHWM"));
            std::thread::sleep(Duration::from_millis(10));
        }
        let json: Value = serde_json::from_slice(&std::fs::read(output).unwrap()).unwrap();
        assert!(json["fingerprint"].is_string(), "{json}");
        Self { json, peak_megabytes }
    }

    pub fn of_check(region: &Path, resolution: usize) -> Self {
        Self::of(landwright("check", region).args(["--resolution", &resolution.to_string()]))
    }

    pub fn stages(&self, names: &[&str]) -> f64 {
        names.iter().filter_map(|name| self.json["timings"][name].as_f64()).sum()
    }

    pub fn total(&self) -> f64 {
        self.json["timings"].as_object().unwrap().values().filter_map(Value::as_f64).sum()
    }

    /// The region must end with [`COUNT_THE_TREES`].
    pub fn trees(&self) -> f64 {
        self.json["expectations"][0]["actual"].as_f64().unwrap()
    }
}
