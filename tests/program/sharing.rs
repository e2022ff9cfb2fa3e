//! Working with others: libraries on their own, and what `diff` says of the keys.

use serde_json::json;

use crate::Desk;

const REGION: &str = "\
edition: 2
meta: {name: isle}
terrain: {resolution: 65, size: 2000, layers: [{id: land, kind: island, height: 20}]}
features:
  - {id: camp, type: feature.settlement.camp, instances: 3, spacing: 200, level: true}
  - {id: well, instances: 1, where: {near: [{of: camp, within: 300}]}}
routes: [{id: lane, use: lane, connect: camp}]
expect: [{pattern: camp, count: 3}]
";

fn printed(desk: &Desk, status: i32, arguments: &str) -> String {
    String::from_utf8(desk.expect(status, arguments).stdout).unwrap()
}

#[test]
fn a_library_is_checked_and_set_on_its_own() {
    let desk = Desk::new();
    let library = "patterns:\n  - id: inn # warm\n    use: village\n    instances: 2 # few\n";
    desk.write("lib.yml", library);
    assert_eq!(printed(&desk, 0, "check lib.yml"), "lib.yml, a library\n  patterns  inn\n");

    desk.expect(0, "set lib.yml patterns.inn.instances.max=5 patterns.inn.spacing=90");
    let edited = library.replace(": 2 # few\n", ": {min: 2, max: 5} # few\n    spacing: 90\n");
    assert_eq!(desk.read("lib.yml"), edited.as_bytes());
    assert!(
        desk.refusal("set lib.yml patterns.inn.use=vilage").contains("did you mean `village`?")
    );
    assert!(desk.refusal("set lib.yml patterns.imn.spacing=1").contains("did you mean `inn`?"));
    assert_eq!(desk.read("lib.yml"), edited.as_bytes());
    assert!(desk.refusal("export lib.yml --out b").contains("this file is a library"));

    desk.write("lib.yml", format!("{library}    presense: 1\n"));
    assert_eq!(desk.report(2, "check lib.yml")["diagnostics"][0]["line"], 5);
}

#[test]
fn diff_names_the_keys_with_their_values_and_passes_over_their_spelling() {
    let desk = Desk::new();
    desk.write("a.yml", REGION);
    desk.expect(0, "export a.yml --out bundle");
    desk.write("b.yml", REGION.replace("spacing: 200", "spacing: '200', presence: 100%"));
    assert_eq!(desk.report(0, "diff bundle b.yml")["keys"], json!([]));

    let changed = REGION.replace("spacing: 200", "spacing: 250");
    desk.write(
        "b.yml",
        changed.replace("routes:", "  - {id: tree, use: tree, density: 5}\nroutes:"),
    );
    let keys = "\
keys:
  features.camp.spacing: 200 → 250
  features.tree added: {id: tree, use: tree, density: 5}
";
    let said = printed(&desk, 1, "diff bundle b.yml");
    assert!(said.ends_with(keys), "{said}");
}

#[test]
fn diff_sees_a_rename_as_a_rename() {
    let desk = Desk::new();
    desk.write("a.yml", REGION);
    let renamed = REGION.replace(" camp", " tents").replace("id: tents", "id: tents, seed: camp");
    desk.write("b.yml", renamed.replace("id: lane", "id: track"));
    let said = "\
Nothing has moved.
keys:
  features.tents renamed from camp
  routes.track renamed from lane
";
    assert_eq!(printed(&desk, 1, "diff a.yml b.yml"), said);
}

#[test]
fn an_expectation_is_worded_for_people_and_keeps_its_name_for_programs() {
    let desk = Desk::new();
    desk.write("a.yml", REGION.replace("count: 3", "count: 4"));
    let warning = String::from_utf8(desk.expect(1, "check a.yml").stderr).unwrap();
    assert!(warning.contains("expected that the count of camp is exactly 4, and it is 3"));
    let tested = &desk.report(1, "check a.yml")["expectations"][0];
    assert_eq!(tested["expectation"], "the count of camp ≥ 4 and ≤ 4");
}
