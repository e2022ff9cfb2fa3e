//! What an export holds, and what it leaves alone.

use serde_json::json;
use sha2::{Digest, Sha256};

use crate::{Desk, files_in};

#[test]
fn exports_are_byte_identical_on_one_thread_and_on_several() {
    let desk = Desk::new();
    desk.expect(0, "new here");
    desk.expect(0, "new far/away");
    for (out, region, threads) in [("one", "here", 1), ("several", "far/away", 5)] {
        desk.expect(0, &format!("export {region} --out {out} --threads {threads}"));
        desk.expect(
            0,
            &format!(
                "export {region} --out {out}.zip --threads {threads} --resolution 129 --target all"
            ),
        );
    }
    let mut files = files_in(&desk.path("one"));
    assert!(files == files_in(&desk.path("several")));
    assert!(desk.read("one.zip") == desk.read("several.zip"));

    files.remove("manifest.json");
    let hex = |bytes: &[u8]| {
        Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>()
    };
    let hashes: serde_json::Value =
        files.iter().map(|(path, bytes)| (path.clone(), hex(bytes))).collect();
    assert_eq!(desk.json("one/manifest.json")["files"], hashes);
    assert_eq!(files["fields/height.r32"].len(), 4 * 513 * 513);

    let harbor = desk.json("one/features/working_harbor/0.json");
    assert_eq!(harbor["id"], "pictou.working_harbor.0");
    assert_eq!(harbor["location"]["location_id"], "pictou.harbor_mouth.working_harbor.0");
    assert_eq!(harbor["location"]["parent_cell_id"], "pictou.harbor_mouth");
    assert_eq!(harbor["geometry"], json!({"shape": {"circle": {"radius": 120.0}}}));
    assert_eq!(desk.json("one/features.json")[0], harbor);
    assert_eq!(
        desk.json("one/features/mill/0.json")["location"]["parent_cell_id"],
        "pictou.village.0"
    );
}

#[test]
fn fields_are_north_row_first_and_repeat_the_seam() {
    let desk = Desk::new();
    desk.write("a.asc", "ncols 4 nrows 3 cellsize 10\n1 5 3 1\n4 9 6 4\n-7 8 9 -7");
    desk.write(
        "r.yml",
        "meta: {name: t}\nterrain: {wrap: true, layers: [{id: a, kind: heightmap, path: a.asc}]}",
    );
    desk.expect(0, "export r.yml --out b");
    let heights: Vec<f32> = desk
        .read("b/fields/height.r32")
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(f32::from_le_bytes)
        .collect();
    assert_eq!(heights, [1.0, 5.0, 3.0, 1.0, 4.0, 9.0, 6.0, 4.0, -7.0, 8.0, 9.0, -7.0]);
    // The middle row drains south, south-west, and south-east across the seam.
    assert_eq!(image::open(desk.path("b/fields/flow.png")).unwrap().as_bytes()[4..8], [7, 8, 6, 7]);
}

#[test]
fn the_source_stands_alone_with_the_flags_applied() {
    let desk = Desk::new();
    desk.write("work/maps/a.asc", "ncols 2 nrows 2 1 2 3 40");
    desk.write(
        "work/lib/house.yml",
        "patterns: [{id: hut, instances: 3, where: {mask: ../maps/a.asc}}]",
    );
    let heightmap = serde_json::to_string(&desk.path("work/maps/a.asc")).unwrap();
    let text = format!(
        "meta: {{name: t}}\ninclude: ../lib/house.yml # shared\nfeatures: [{{id: a, use: hut}}]\nterrain: {{layers: [{{id: a, kind: heightmap, path: {heightmap}}}]}}"
    );
    desk.write("work/isle/isle.yaml", text);
    desk.expect(0, "export work/isle/isle.yaml --out b --genome beef --resolution 33");
    std::fs::remove_dir_all(desk.path("work")).unwrap();

    assert_eq!(
        desk.report(0, "check b")["fingerprint"],
        desk.json("b/manifest.json")["fingerprint"]
    );
    let source = String::from_utf8(desk.read("b/source/region.yml")).unwrap();
    assert!(source.contains("# shared") && !source.contains("work/"), "{source}");
}

#[test]
fn an_export_replaces_only_a_bundle() {
    let desk = Desk::new();
    desk.write("r.yml", "meta: {name: t}\nterrain: {resolution: 9, sea_level: -1}\nfeatures: [{id: a, instances: 2}]");
    desk.expect(0, "export r.yml --out b");
    desk.expect(0, "set r.yml features.a.instances=1");
    desk.expect(0, "export r.yml --out b");
    assert!(!desk.path("b/features/a/1.json").exists());

    desk.write("b/fields/notes.txt", "mine");
    desk.write("mine.zip", "not a bundle");
    let before = files_in(desk.0.path());
    for out in ["b", ".", "mine.zip", "r.yml"] {
        desk.expect(2, &format!("export r.yml --out {out}"));
    }
    assert!(files_in(desk.0.path()) == before);
}

#[test]
fn verify_names_each_fault_wherever_the_bundle_has_gone() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 65");
    desk.expect(0, "export isle --out made.zip --target tiled");
    desk.expect(0, "export isle --out made");
    std::fs::rename(desk.path("made"), desk.path("b"))
        .and_then(|()| std::fs::remove_dir_all(desk.path("isle")))
        .unwrap();
    for bundle in ["b", "made.zip"] {
        desk.expect(0, &format!("verify {bundle}"));
    }

    // The heights are changed and their hash with them, so only the recompile can tell.
    let mut heights = desk.read("b/fields/height.r32");
    heights[..4].copy_from_slice(&999_f32.to_le_bytes());
    let mut manifest = desk.json("b/manifest.json");
    manifest["files"]["fields/height.r32"] = Sha256::digest(&heights)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect::<String>()
        .into();
    desk.write("b/fields/height.r32", heights);
    desk.write("b/manifest.json", manifest.to_string());
    assert!(desk.report(1, "verify b")["differences"][0].as_str().unwrap().starts_with("height"));

    desk.write("b/grade.json", "{}");
    desk.write("b/fields/mine.txt", "");
    std::fs::remove_file(desk.path("b/previews/radar.png")).unwrap();
    let found = desk.report(1, "verify b");
    assert_eq!(
        json!([found["changed"], found["missing"], found["extra"]]),
        json!([["grade.json"], ["previews/radar.png"], ["fields/mine.txt"]])
    );

    for (key, value, cause) in [
        ("files", json!({"../made.zip": "00"}), "leads outside"),
        ("format", json!(2), "update Landwright"),
    ] {
        manifest[key] = value;
        desk.write("b/manifest.json", manifest.to_string());
        for command in ["verify b", "check b"] {
            assert!(String::from_utf8(desk.expect(2, command).stderr).unwrap().contains(cause));
        }
    }
}

#[test]
fn a_killed_export_leaves_the_earlier_bundle_whole() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 33");
    for out in ["out/b", "out/b.zip"] {
        desk.expect(0, &format!("export isle --out {out}"));
        let before = files_in(&desk.path("out"));
        let mut export = desk
            .command(&format!("export isle --out {out} --genome 5 --target godot:4096,unreal:4033"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        let is_a_draft = |entry: std::io::Result<std::fs::DirEntry>| {
            entry.unwrap().file_name().to_string_lossy().starts_with('.')
        };
        while !desk.path("out").read_dir().unwrap().any(is_a_draft) {
            assert!(export.try_wait().unwrap().is_none());
        }
        std::thread::sleep(std::time::Duration::from_millis(100));
        export.kill().and_then(|()| export.wait()).unwrap();
        assert!(
            files_in(&desk.path("out"))
                .into_iter()
                .filter(|(path, _)| !path.starts_with('.'))
                .eq(before.clone())
        );
        desk.expect(0, &format!("export isle --out {out}"));
        assert!(files_in(&desk.path("out")) == before, "the next export clears up");
    }
}

#[test]
fn the_report_keeps_the_region_s_text_as_text() {
    let desk = Desk::new();
    desk.write("game/units/a.json", r#"{"id": "<script>x</script>"}"#);
    desk.write("r.yml", "meta: {name: t, title: '</title><img src=x> & co'}\nterrain: {resolution: 9}\nsprites: {catalog: game}");
    desk.expect(0, "export r.yml --out b");
    let page = String::from_utf8(desk.read("b/report.html")).unwrap();
    assert!(
        page.contains("<h1>&lt;/title&gt;&lt;img src=x&gt; &amp; co</h1>")
            && !page.contains("<script")
            && !page.contains("http:")
    );
    assert_eq!(page.matches("<img src=").count(), page.matches("<img src=\"data:").count());
    desk.expect(0, "verify b");
}
