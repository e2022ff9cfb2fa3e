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
fn a_panic_becomes_a_status() {
    assert_eq!(guard(|| panic!("on purpose")), LwStatus::Internal);
}
