use super::status::{LwStatus, guard};

const BINDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/resources/bindings");

fn binding(name: &str) -> String {
    std::fs::read_to_string(format!("{BINDINGS}/{name}")).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(format!("{BINDINGS}/cbindgen.toml")).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/src/capi/mod.rs");
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(source)
        .generate()
        .unwrap()
        .write(&mut header);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(format!("{BINDINGS}/landwright.h"), &header).unwrap();
    }
    assert!(
        binding("landwright.h").as_bytes() == header,
        "run `UPDATE_DOCS=1 cargo test header` to write it again"
    );
}

#[test]
fn each_wrapper_declares_and_calls_every_export() {
    let sources = [
        include_str!("mod.rs"),
        include_str!("status.rs"),
        include_str!("create.rs"),
        include_str!("chunks.rs"),
        include_str!("features.rs"),
    ];
    assert_eq!(
        sources.len(),
        1 + include_str!("mod.rs")
            .lines()
            .filter(|line| line.starts_with("mod ") && *line != "mod tests;")
            .count()
    );
    let exports: Vec<_> = sources
        .iter()
        .flat_map(|source| source.split("extern \"C\" fn ").skip(1))
        .filter_map(|rest| rest.split('(').next())
        .collect();
    assert!(exports.len() > 10);
    for (wrapper, export) in ["landwright.py", "Landwright.cs"]
        .into_iter()
        .flat_map(|wrapper| exports.iter().map(move |export| (wrapper, export)))
    {
        let text = binding(wrapper);
        assert!(
            text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
                .filter(|word| word == export)
                .count()
                >= 2,
            "{wrapper} lacks {export}"
        );
    }
}

#[test]
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("on purpose")), LwStatus::Internal);
}
