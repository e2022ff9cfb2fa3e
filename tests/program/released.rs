//! What released versions made, which every later one must open and make again. Never regenerate these:
//! a change to the output needs a new opt-in key or a new edition.

use std::path::Path;

use crate::{Desk, files_in};

fn released() -> Desk {
    let desk = Desk::new();
    for (path, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")) {
        desk.write(&path, bytes);
    }
    desk
}

#[test]
fn edition_1_regions_make_the_same_worlds() {
    let desk = released();
    let fingerprints = desk.json("edition-1/fingerprints.json");
    assert_eq!(fingerprints.as_object().unwrap().len(), 5);
    for (name, fingerprint) in fingerprints.as_object().unwrap() {
        assert_eq!(
            &desk.report(0, &format!("check edition-1/{name}.yml"))["fingerprint"],
            fingerprint,
            "{name}"
        );
    }
}

#[test]
fn a_format_1_bundle_verifies_and_starts_an_editable_copy() {
    let desk = released();
    desk.expect(0, "verify format-1.zip");
    desk.expect(0, "new copy --from format-1.zip");
    desk.expect(0, "diff copy format-1.zip");
}
