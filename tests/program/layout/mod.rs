//! The invariants of `docs/architecture.md` that can be read off the source.

mod import_circles;

use std::path::Path;

use crate::files_in;

/// Each module's files other than its tests, in the order in which `lib.rs` declares them.
fn modules() -> Vec<(String, Vec<(String, String)>)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = std::fs::read_to_string(source.join("lib.rs")).unwrap();
    let files = |name: &str| {
        let code =
            files_in(&source.join(name)).into_iter().filter(|(path, _)| !path.contains("tests"));
        code.map(|(path, bytes)| (format!("{name}/{path}"), String::from_utf8(bytes).unwrap()))
            .collect()
    };
    root.lines()
        .filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'))
        .map(|name| (name.to_owned(), files(name)))
        .collect()
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let modules = modules();
    assert!(modules.len() > 10);
    for (position, (_, files)) in modules.iter().enumerate() {
        for ((path, text), (later, _)) in files
            .iter()
            .flat_map(|file| modules[position + 1..].iter().map(move |later| (file, later)))
        {
            assert!(!text.contains(&format!("crate::{later}")), "{path} imports from {later}");
        }
    }
}

#[test]
fn the_compiler_has_no_disk_clock_window_or_platform_mathematics() {
    let outside = ["std::fs", "std::env", "std::time", "std::thread", "eframe", "mul_add"];
    let platform = [
        ".sin()",
        ".cos()",
        ".tan()",
        ".atan()",
        ".atan2(",
        ".exp()",
        ".ln()",
        ".powf(",
        ".powi(",
        ".hypot(",
        ".sin_cos()",
    ];
    let modules = modules();
    for (path, text) in
        modules.iter().take_while(|(name, _)| name != "disk").flat_map(|(_, files)| files)
    {
        assert_eq!(
            outside.iter().chain(&platform).find(|banned| text.contains(**banned)),
            None,
            "in {path}"
        );
    }
    for (path, text) in modules.iter().flat_map(|(_, files)| files) {
        assert!(
            !text.contains("three_d") || path.starts_with("ui/panes/view3d/gl/"),
            "{path} knows three-d"
        );
    }
}
