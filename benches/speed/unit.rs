//! P, the time of one step of fastscapelib's erosion at 1025². Machines differ twofold, and ratios to it far less.

use std::process::{Command, Stdio};
use std::sync::LazyLock;

use landwright::bench::NoiseField;
use serde_json::Value;

pub const SIDE: usize = 1025;

/// In milliseconds. None if fastscapelib is not installed.
pub static P: LazyLock<Option<f64>> =
    LazyLock::new(|| python(&NoiseField::noise(SIDE), &[])["erode"].as_f64());

/// What `peers.py` measures with the interpreter that `PYTHON` names.
pub fn python(field: &NoiseField, arguments: &[String]) -> Value {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, field.bytes()).unwrap();
    let mut script = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    script.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/benches/speed/peers.py")).arg(file.path());
    let output = script.args(arguments).stderr(Stdio::inherit()).output().ok();
    output.and_then(|output| serde_json::from_slice(&output.stdout).ok()).unwrap_or_default()
}

/// "212.0 ms (0.313 P)"
pub fn shown(milliseconds: f64) -> String {
    let ratio = P.map_or(String::new(), |unit| format!(" ({:.3} P)", milliseconds / unit));
    format!("{milliseconds:.1} ms{ratio}")
}
