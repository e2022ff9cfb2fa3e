//! Files as people really save them give the same world as clean ones, or a message that names the cause.

use crate::{Desk, files_in};

const REGION: &str = "\
meta: {name: isle, title: Côte, genome: '0412345678901234'}
terrain:
  resolution: 33
  wrap: false
  layers:
    - {id: land, kind: island, height: 300}
    - {id: scan, kind: heightmap, path: maps/scan.asc, enabled: true}
features:
  - {id: camp, presence: 1.0, spacing: 500, where: {surface: [land]}}
  - {id: well, presence: 0.5, spacing: 500, where: {surface: [land]}}
sprites: {catalog: [catalog.yml]}
";

const CATALOG: &str = "\
# é
units:
  - {id: one, role: archer, gender: female}
  - {id: two, role: archer, gender: female}
cities: [{id: town, tier: 3}]
";

const SCAN: &str = "ncols 2\nnrows 2\n0 10\n20 40\n";

/// Each way to store a text.
fn stored(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let windows = text.replace('\n', "\r\n");
    vec![
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.chars().map(|letter| letter as u8).collect(),
        marked.into(),
        windows.into(),
        format!("---\n{text}...\n").into(),
    ]
}

fn respelled(text: &str, changes: &[(&str, &str)]) -> Vec<Vec<u8>> {
    let change = |(from, to): &(&str, &str)| {
        assert!(text.contains(from), "{from}");
        text.replace(from, to).into()
    };
    changes.iter().map(change).chain(stored(text)).collect()
}

fn desk() -> Desk {
    let desk = Desk::new();
    for (name, text) in [
        ("r.yml", REGION),
        ("catalog.yml", CATALOG),
        ("maps/scan.asc", SCAN),
        ("мои карты/島 1.ASC", SCAN),
    ] {
        desk.write(name, text);
    }
    desk
}

#[test]
fn a_region_in_any_spelling_makes_the_same_world() {
    let desk = desk();
    let fingerprint = |path: &str| desk.report(0, &format!("check {path}"))["fingerprint"].clone();
    let clean = fingerprint("r.yml");
    let changes = [
        ("'0412345678901234'", "0412345678901234"),
        ("resolution: 33", "resolution: \"33\""),
        ("wrap: false", "wrap: no"),
        ("enabled: true", "enabled: Yes"),
        ("0.5", "50%"),
        ("[land]", "land"),
        ("[catalog.yml]", "catalog.yml"),
        ("[land]", "[LAND]"),
        ("kind: island", "kind: Island"),
        ("maps/scan.asc", r".\maps\scan.asc"),
        ("maps/scan.asc", "мои карты/島 1.ASC"),
        ("Côte", "島 of Ελλάδα"),
        ("features:", "water:\nanchors: ~\nbiomes: {}\nexpect: []\nfeatures:"),
        (
            "{id: camp, presence: 1.0, spacing: 500, where: {surface: [land]}}\n  - {id: well, presence: 0.5, spacing: 500, where: {surface: [land]}}",
            "&camp {id: camp, presence: 1.0, spacing: 500, where: {surface: [land]}}\n  - {<<: *camp, id: well, presence: 0.5}",
        ),
    ];
    for bytes in respelled(REGION, &changes) {
        desk.write("other.yml", &bytes);
        assert_eq!(fingerprint("other.yml"), clean, "{}", String::from_utf8_lossy(&bytes));
    }
    for (number, name) in ["region.yaml", "REGION.YML", "Region.Yaml"].into_iter().enumerate() {
        desk.write(
            &format!("島{number}/{name}"),
            REGION.replace("maps/", "../maps/").replace("catalog.", "../catalog."),
        );
        assert_eq!(
            [format!("島{number}"), format!("島{number}/{name}")].map(|path| fingerprint(&path)),
            [clean.clone(), clean.clone()]
        );
    }
    desk.write("other.yml", REGION.replace("'0412345678901234'", "1234567890123e45"));
    assert_eq!(fingerprint("other.yml"), fingerprint("r.yml --genome 1234567890123e45"));
    assert_ne!(fingerprint("other.yml"), clean);
}

#[test]
fn a_region_of_edition_2_in_any_spelling_makes_the_same_world() {
    let desk = Desk::new();
    let fingerprint = |text: &[u8]| {
        desk.write("r.yml", text);
        desk.report(0, "check r.yml")["fingerprint"].clone()
    };
    let region = include_str!("../../src/compile/tests/edition2.yml");
    let clean = fingerprint(region.as_bytes());
    let changes = [
        ("edition: 2", "edition: '2'"),
        ("rolling", "Rolling"),
        ("brush: raise", "brush: RAISE"),
        ("kind: hex", "kind: Hex"),
        ("arrange: spread", "arrange: Spread"),
        ("snap: true", "snap: yes"),
        ("keep: 0.5", "keep: 50%"),
        ("loops: 0.5", "loops: .5"),
        ("width: 5", "width: 5 m"),
        ("radius: 200", "radius: 2e2"),
        ("size: 1200", "size: 1_200"),
        ("connect: [village]", "connect: village"),
        ("walk: {from: village}", "walk: village"),
        ("visible: {from: village}", "visible: village"),
        ("balance: {of: start}", "balance: start"),
        ("level: {margin: 2}", "level: true"),
        ("[[620, 450]]", "[[620.0, '450'],]"),
        ("wood * smoothstep(35, 20, slope)", "wood*smoothstep( 35.0,20,slope )"),
        (
            "viewpoints: [{id: gate, at: [300, 700], yaw: 20}]",
            "viewpoints:\n- id: gate\n  at:\n  - 300\n  - 700\n  yaw: 20",
        ),
    ];
    for bytes in respelled(region, &changes) {
        assert_eq!(fingerprint(&bytes), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_catalog_in_any_spelling_gives_the_same_sprites() {
    let desk = desk();
    let sprites = |path: &str| {
        desk.expect(0, &format!("sprites {path} --out art --size 16"));
        files_in(&desk.path("art"))
    };
    let clean = sprites("catalog.yml");
    let changes = [
        ("archer", "Archer"),
        ("female", "FEMALE"),
        ("tier: 3", "tier: '3'"),
        ("[{id: town, tier: 3}]", "{id: town, tier: 3}\nwonders:"),
        (
            "{id: one, role: archer, gender: female}\n  - {id: two, role: archer, gender: female}",
            "&one {id: one, role: archer, gender: female}\n  - {<<: *one, id: two}",
        ),
    ];
    for bytes in respelled(CATALOG, &changes) {
        desk.write("Другой.YAML", &bytes);
        assert!(sprites("Другой.YAML") == clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn each_slip_gets_its_own_message_with_its_line() {
    let desk = desk();
    for (from, to, line, cause) in [
        ("  wrap", "\twrap", 4, "tab"),
        ("wrap: false", "wrap:\u{a0}false", 4, "no-break space"),
        ("  wrap", "\u{a0}\u{a0}wrap", 4, "no-break space"),
        ("wrap: false", "resolution: 65", 4, "`resolution` is given twice"),
        ("id: well", "id: camp", 10, "the id `camp` is used twice"),
        ("presence: 0.5", "presence: 0,5", 10, "use a point for decimals"),
        ("wrap: false", "sea_level: 1,5", 4, "has a comma in it"),
        ("features:", "<<<<<<< HEAD\nfeatures:", 8, "unresolved merge conflict"),
        ("presence: 1.0", "instances: {min: 3, max: 2}", 9, "`min` (3) is above `max` (2)"),
        ("height: 300", "height: .NaN", 6, "`.NaN` is not a number"),
        ("maps/scan.asc", "maps/gone.asc", 7, "cannot read `maps/gone.asc`: there is no such file"),
        (
            "features:",
            "edition: 3\nfeatures:",
            8,
            "this file is edition 3, and the newest known is 2",
        ),
    ] {
        desk.write("r.yml", REGION.replace(from, to));
        let said = desk.refusal("check r.yml");
        assert!(said.contains(cause) && said.contains(&format!("r.yml:{line}:")), "{said}");
    }
}
