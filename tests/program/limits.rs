//! Input beyond a limit is refused by name, before it is allocated.

use std::io::Write;
use std::process::{Command, Output};

use crate::Desk;

const HEAD: &str = "meta: {name: t}\nterrain: {resolution: 65, sea_level: -1}\n";

fn list(count: usize, entry: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(entry)).join(", ")
}

/// On Linux, with this much memory to write to and a minute of processor time.
fn run_within(desk: &Desk, megabytes: usize, arguments: &str) -> Output {
    let mut command = desk.command(arguments);
    if cfg!(target_os = "linux") {
        let program = command.get_program().to_owned();
        let limits = format!("ulimit -v 1000000 && ulimit -d {megabytes}000 && ulimit -t 60");
        command = Command::new("sh");
        command.args(["-c", &format!("{limits} && exec \"$@\""), "sh"]).arg(program);
        command.args(arguments.split_whitespace()).current_dir(desk.path(""));
    }
    command.args(["--threads", "1"]).output().unwrap()
}

/// With enough memory to refuse, and not to try.
#[track_caller]
fn assert_refused(desk: &Desk, arguments: &str, cause: &str) {
    let output = run_within(desk, 1000, arguments);
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && said.contains(cause),
        "{cause}: {}: {said:.600}",
        output.status
    );
}

#[test]
fn a_region_beyond_a_limit_is_refused() {
    let desk = Desk::new();
    let terrain = |keys: &str| format!("meta: {{name: t}}\nterrain: {{{keys}}}");
    let features = |entries: &str| format!("{HEAD}features: [{entries}]");
    let aliases = (1..30).map(|level| {
        format!("l{level}: &l{level} [{}]\n", list(9, |_| format!("*l{}", level - 1)))
    });
    let nested = |anchor| {
        format!(
            "{{id: n{anchor}, features: [{}]}}",
            list(1000, |number| format!("{{id: p{anchor}_{number}}}"))
        )
    };
    desk.write(
        "catalog.yml",
        format!("units: [{}]", list(50_001, |number| format!("{{id: u{number}}}"))),
    );
    for (text, cause) in [
        (terrain("resolution: 8194"), "from 2 to 8193"),
        (terrain("resolution: 8193, size: [1000, 9000]"), "67,125,249 samples in all"),
        (terrain("resolution: 3, size: [1, 1000000]"), "256 times as deep"),
        (
            terrain(&format!(
                "layers: [{}]",
                list(65, |number| format!("{{id: l{number}, kind: noise}}"))
            )),
            "the most is 64",
        ),
        (terrain("layers: [{id: a, kind: noise, octaves: 17}]"), "from 1 to 16"),
        (format!("{HEAD}#{}", " ".repeat(16 << 20)), "over the limit of 16 megabytes"),
        (format!("{HEAD}a: {}", "[".repeat(65) + &"]".repeat(65)), "more than 64 levels deep"),
        (format!("l0: &l0 x\n{}", aliases.collect::<String>()), "expands to over 1,000,000 values"),
        (format!("{HEAD}{}", "a: 1\n".repeat(300_000)), "given twice"),
        (format!("{HEAD}anchors: [{}]", list(3, nested)), "at most 2,000 patterns"),
        (features("{id: a, instances: 1000001}"), "from 0 to 1000000"),
        (
            features(&list(500, |number| format!("{{id: p{number}, instances: 1000000}}"))),
            "over 2,000,000 instances",
        ),
        (
            features("{id: a, instances: 5000}, {id: b, per: {of: a, within: 9000}}"),
            "over 256 maps",
        ),
        (
            features("{id: a, instances: 100000, spacing: 0, geometry: {circle: {radius: 900}}}"),
            "over 256 times",
        ),
        (
            features(&format!(
                "{{id: a, influence: {{{}}}}}",
                list(5000, |number| format!("t{number}: 1"))
            )),
            "at most 64 traits",
        ),
        (format!("{HEAD}sprites: {{catalog: catalog.yml}}"), "the most is 50,000"),
    ] {
        desk.write("r.yml", text);
        assert_refused(&desk, "check r.yml", cause);
    }
}

#[test]
fn a_region_beyond_a_limit_of_edition_2_is_refused() {
    let desk = Desk::new();
    let region = |keys: String| format!("edition: 2\n{HEAD}{keys}");
    let many = |key: &str, count: usize, more: &str| {
        format!("{key}: [{}]", list(count, |number| format!("{{id: a{number}, {more}}}")))
    };
    let points = |count: usize| list(count, |number| format!("[{}, 9]", number % 2 * 9000));
    let paint = |count: usize, stroke: &str| {
        format!("fields: [{{id: a, strokes: [{}]}}]", list(count, |_| stroke.to_owned()))
    };
    let field = |source: String| format!("fields: [{{id: b, {source}}}]\n");
    let pattern = |keys: &str| format!("features: [{{id: a, {keys}}}]\n");
    for (keys, cause) in [
        (many("fields", 65, "expr: x"), "the most is 64"),
        (many("routes", 65, "path: [[0, 0], [9, 9]]"), "the most is 64"),
        (format!("water: {{{}}}", many("courses", 65, "path: [[0, 0], [9, 9]]")), "the most is 64"),
        (many("viewpoints", 257, "at: [0, 0]"), "the most is 256"),
        (paint(10_001, "{path: [[0, 0]]}"), "the most is 10,000"),
        (
            paint(20, &format!("{{path: [{}], radius: 9000}}", points(1000))),
            "cover the map over 4096 times",
        ),
        (field(format!("area: [{}]", points(1001))), "the most is 1,000"),
        (field(format!("expr: {}1", "1+".repeat(500))), "1,000"),
        (field(format!("expr: {}1{}", "(".repeat(33), ")".repeat(33))), "32"),
        (field("visible: a".into()) + &pattern("instances: 1025"), "1,024"),
        (pattern("instances: 1001") + "routes: [{id: b, connect: a}]", "the most is 1,000"),
        (pattern("instances: 1001, arrange: spread"), "1,000"),
        ("board: {columns: 513}".to_owned(), "to 512"),
    ] {
        desk.write("r.yml", region(keys));
        assert_refused(&desk, "check r.yml", cause);
    }
}

#[test]
fn a_picture_is_refused_by_its_header() {
    let desk = Desk::new();
    image::GrayImage::new(8, 8).save(desk.path("small.jpg")).unwrap();
    let mut jpeg = desk.read("small.jpg");
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    jpeg[frame + 5..frame + 9].copy_from_slice(&[16_000_u16.to_be_bytes(); 2].concat());
    desk.write("huge.jpg", jpeg);
    assert_refused(&desk, "grade huge.jpg", "it is 16000 × 16000 samples");
    desk.write("huge.asc", "ncols 90000\nnrows 90000\n1");
    assert_refused(&desk, "grade huge.asc", "it is 90000 × 90000 samples");
    std::fs::File::create(desk.path("huge.r16")).unwrap().set_len((1 << 30) + 2).unwrap();
    assert_refused(&desk, "grade huge.r16", "over the limit of 1024 megabytes");
}

#[test]
fn a_zip_is_refused_by_what_it_says_it_holds() {
    let desk = Desk::new();
    for (entries, cause) in
        [(1, "over the limit of 1024 megabytes"), (9, "over the limit of 16 gigabytes")]
    {
        let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for name in ["manifest.json".to_owned()]
            .into_iter()
            .chain((1..entries).map(|number| format!("{number}.bin")))
        {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(b"{}").unwrap();
        }
        let mut bytes = zip.finish().unwrap().into_inner();
        for at in 0..bytes.len() {
            if bytes[at..].starts_with(b"PK\x01\x02") {
                bytes[at + 24..at + 28].copy_from_slice(&(2_u32 << 30).to_le_bytes());
            }
        }
        desk.write("bomb.zip", bytes);
        assert_refused(&desk, "verify bomb.zip", cause);
    }
}

#[test]
fn only_files_that_load_as_what_they_claim_to_be_are_exported() {
    let desk = Desk::new();
    // Of a length that would pass for 4 × 4 samples.
    let secret = "password: correct horse battery!";
    desk.write("private/key", secret);
    for keys in [
        "terrain: {layers: [{id: a, kind: heightmap, path: ../private/key}]}",
        "terrain: {resolution: 9}\ninclude: ../private/key",
        "terrain: {resolution: 9}\nsprites: {catalog: ../private/key}",
        "terrain: {resolution: 9}\nfeatures: [{id: a, where: {mask: ../private/key}}]",
    ] {
        desk.write("shared/region.yml", format!("meta: {{name: t}}\n{keys}"));
        desk.expect(2, "export shared --out b");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../private/key", desk.path("shared/heights.r16")).unwrap();
        desk.write(
            "shared/region.yml",
            "meta: {name: t}\nterrain: {layers: [{id: a, kind: heightmap, path: heights.r16}]}",
        );
        assert!(desk.refusal("export shared --out b").contains("a link to another kind of file"));
    }
    desk.write("shared/region.yml", format!("{HEAD}features: [{{id: a, sprite: a}}]\nsprites: {{authored: .., art: {{markers/a: ../private/key}}}}"));
    desk.expect(0, "export shared --out b");
    assert!(
        crate::files_in(&desk.path("b"))
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains(secret))
    );
}

#[test]
fn an_export_s_memory_does_not_grow_with_what_it_writes() {
    let desk = Desk::new();
    for (keys, flags) in [("100000, export: table", "--target tiled,gltf"), ("30000", "")] {
        desk.write(
            "r.yml",
            format!("{}features: [{{id: tree, instances: {keys}}}]", HEAD.replace("65", "129")),
        );
        let output = run_within(&desk, 150, &format!("export r.yml --out b {flags}"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert_eq!(desk.json("b/features.json")[29_999]["instance_index"], 29_999);
}

#[test]
fn a_survey_beyond_the_limit_can_be_cropped() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("huge.r16")).unwrap().set_len(2 * 9000 * 9000).unwrap();
    desk.write(
        "r.yml",
        "meta: {name: t}\nterrain: {layers: [{id: a, kind: heightmap, path: huge.r16}]}",
    );
    assert_refused(&desk, "check r.yml", "set `crop`");
    desk.expect(0, "set r.yml terrain.layers.a.crop=[8900,8900,65,33]");
    let summary = String::from_utf8(desk.expect(0, "check r.yml").stdout).unwrap();
    assert!(summary.contains("65 × 33 samples"), "{summary}");
}
