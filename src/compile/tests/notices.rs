//! What a compile says of a region that makes a world, though perhaps not the one that was meant.

use super::*;

const FLAT: &str = "meta: {name: t}\nterrain: {size: 1000, resolution: 33, sea_level: -1}\n";

fn with_features(features: &str) -> (Arc<World>, String) {
    let (world, said) = compiled(&format!("{FLAT}features: [{features}]"), MemoryFiles::default());
    (world.unwrap_or_else(|| panic!("{said}")), said)
}

#[test]
fn points_and_scatter_are_counted_where_they_stand_in_a_shape() {
    let village = "{id: village, geometry: {circle: {radius: 200}}}";
    for pine in [
        "density: 900",
        "instances: 900, geometry: point",
        "density: 900, geometry: {circle: {radius: 2}}",
    ] {
        let (world, said) = with_features(&format!("{{id: pine, {pine}}}, {village}"));
        let centre = world.instances("village")[0].at();
        let reach = 200.0 + world.instances("pine")[0].footprint.outline.outer_radius();
        let inside =
            world.instances("pine").iter().filter(|one| (one.at() - centre).length() <= reach);
        let expected = format!("`pine` overlaps `village`, with {} instances", inside.count());
        assert!(said.contains(&expected) && said.lines().count() == 1, "{expected}: {said}");

        let rule = said.split('`').find(|part| part.starts_with("avoid")).unwrap();
        let parted = with_features(&format!("{{id: pine, {pine}, where: {{{rule}}}}}, {village}"));
        assert_eq!(parted.1, "");
    }
}

#[test]
fn many_overlaps_are_summed_up() {
    let pattern = |number| {
        format!(
            "{{id: p{number}, geometry: {{circle: {{radius: 9}}}}, pins: {{index: 0, at: [500, 500]}}}}"
        )
    };
    let said = with_features(&Vec::from_iter((0..30).map(pattern)).join(", ")).1;
    assert_eq!(said.lines().count(), 21);
    // Of the 435 pairs, 20 are listed.
    assert!(said.contains("415 pairs of patterns overlap"), "{said}");
}

#[test]
fn a_pattern_that_is_cut_to_the_limit_says_so() {
    let text = "meta: {name: t}\nterrain: {size: 1000, resolution: 257, sea_level: -1}
features: [{id: a, density: 1100000, spacing: 0}]";
    let (world, said) = compiled(text, MemoryFiles::default());
    assert_eq!(world.unwrap().instances("a").len(), 1_000_000);
    assert!(
        said.starts_with("warning") && said.contains("cut to the limit of 1,000,000"),
        "{said}"
    );
}

#[test]
fn a_table_is_advised_for_very_many_snapshots() {
    assert!(with_features("{id: a, instances: 10001}").1.contains("`export: table`"));
    for keys in ["instances: 10000", "density: 10001", "instances: 10001, export: snapshots"] {
        assert_eq!(with_features(&format!("{{id: a, {keys}}}")).1, "");
    }
}

#[test]
fn a_name_that_means_two_things_in_blocked_by_is_warned_of_and_keeps_its_meaning() {
    let walker = |wall: &str, list: &str| {
        let wall = format!("{{id: {wall}, seed: w, geometry: {{circle: {{radius: 300}}}}}}");
        with_features(&format!(
            "{wall}, {{id: gate}}, {{id: a, instances: 30, where: {{reach: {{from: gate{list}}}}}}}"
        ))
    };
    let (open, said) = walker("river", ", blocked_by: [river]");
    assert!(
        said.contains("`river` is the water here, though in `near` and `avoid` it is the pattern"),
        "{said}"
    );
    assert_eq!(open.instances("a"), walker("wall", ", blocked_by: [river]").0.instances("a"));
    assert!(
        walker("wetland", ", blocked_by: wetland")
            .1
            .contains("is the pattern here, and not the biome")
    );
    assert!(!walker("lake", "").1.contains("warning"));
}

#[test]
fn a_library_or_a_catalog_that_is_not_utf_8_is_pointed_out() {
    let stray = |text: &str| [text.as_bytes(), "\n# Île \n# caf".as_bytes(), b"\xe9"].concat();
    let files = MemoryFiles::default()
        .with("lib.yml", stray("patterns: []"))
        .with("art.yml", stray("units: []"));
    let said = compiled(&format!("{FLAT}include: lib.yml\nsprites: {{catalog: art.yml}}"), files).1;
    for file in ["lib.yml", "art.yml"] {
        assert!(
            said.contains(&format!("notice: {file}:3:6: the byte 0xE9 here is not UTF-8")),
            "{said}"
        );
    }
}

#[test]
fn an_edit_to_a_profile_s_terrain_keeps_its_default_island() {
    let profile =
        request("apiVersion: net.plantange/v1\nmeta: {name: p}\n", MemoryFiles::default());
    let coarse = profile.edited(&[Edit::set("terrain.resolution", 65)]).unwrap();
    let spelled_out = format!(
        "meta: {{name: p}}\n{}  resolution: 65",
        include_str!("../../../resources/tables/edition1/profile.yml")
    );
    let mut compiler = Compiler::default();
    let world = compiler.world(coarse.file.text());
    assert!(world.ground.relief().extent.1 > 300.0);
    assert_eq!(world.fingerprint(), compiler.world(&spelled_out).fingerprint());
}
