//! Tests of the built program, in one binary so that it is linked once.

mod bundle;
mod commands;
mod engines;
mod everyday;
mod fair_maps;
mod layout;
mod levels;
mod library;
mod limits;
mod manual;
mod models;
mod other_systems;
mod overwriting;
mod placement;
mod reexport;
mod released;
mod sharing;
mod sprites;
mod studies;
mod surface;
mod upgrade;
#[cfg(feature = "gui")]
mod window;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

/// A scratch folder in which the program is run.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    /// The arguments are parted by spaces. The designer's own settings are kept out of it.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_landwright"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.env("XDG_DATA_HOME", self.path("settings")).env_remove("MC_USE_PROCEDURAL_SPRITES");
        command
    }

    #[track_caller]
    fn expect(&self, status: i32, arguments: &str) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(
            output.status.code(),
            Some(status),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        output
    }

    /// What the program says as it refuses.
    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        String::from_utf8(self.expect(2, arguments).stderr).unwrap()
    }

    #[track_caller]
    fn report(&self, status: i32, arguments: &str) -> Value {
        serde_json::from_slice(&self.expect(status, &format!("{arguments} --json")).stdout).unwrap()
    }
}

/// Every file below a folder, by its path from there.
fn files_in(root: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    let mut pending = vec![root.to_owned()];
    while let Some(path) = pending.pop() {
        match std::fs::read_dir(&path) {
            Ok(entries) => pending.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => {
                let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
                files.insert(name, std::fs::read(&path).unwrap());
            }
        }
    }
    files
}
