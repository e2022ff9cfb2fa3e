//! `grade`, `sweep` and `diff`.

use serde_json::{Value, json};

use crate::Desk;

fn by_index(reports: &[Value]) -> Vec<Value> {
    let mut worlds: Vec<Value> =
        reports.iter().flat_map(|report| report["worlds"].as_array().unwrap().clone()).collect();
    worlds.sort_by_key(|world| world["index"].as_u64());
    worlds
}

#[test]
fn a_sweep_split_over_processes_gives_the_same_worlds() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 65");
    let whole = desk.report(0, "sweep isle --count 7 --threads 3");
    let parts = ["--count 2", "--start 2 --count 4 --threads 1", "--start 6 --count 1"]
        .map(|part| desk.report(0, &format!("sweep isle {part}")));
    assert_eq!(by_index(&parts), by_index(std::slice::from_ref(&whole)));

    let worlds = whole["worlds"].as_array().unwrap();
    assert!(
        worlds.len() == 7
            && worlds
                .iter()
                .map(|world| [&world["weakest"], &world["score"]].map(Value::as_f64))
                .rev()
                .is_sorted()
    );
    let adopted = desk
        .command(&format!("grade isle --json --genome {}", worlds[0]["genome"].as_str().unwrap()))
        .output()
        .unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&adopted.stdout).unwrap()["score"],
        worlds[0]["score"]
    );
}

#[test]
fn diff_names_what_changed_between_regions_and_bundles() {
    let desk = Desk::new();
    desk.expect(0, "new isle --from highlands --resolution 129");
    desk.expect(0, "export isle --out old.zip");
    assert_eq!(desk.report(0, "diff old.zip isle")["same"], true);

    desk.expect(
        0,
        "set isle features.shieling.properties.roof=turf features.silver_mine.enabled=false",
    );
    let found = desk.report(1, "diff old.zip isle");
    let kinds = std::collections::BTreeSet::from_iter(
        found["instances"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| format!("{} {}", one["id"], one["change"]).replace('"', "")),
    );
    assert_eq!(
        (Vec::from_iter(kinds), &found["height"]["changed"]),
        (vec!["shieling changed".to_owned(), "silver_mine removed".to_owned()], &json!(0.0))
    );

    desk.expect(0, "set isle terrain.layers.loch.height=300");
    desk.expect(0, "export isle --out new");
    assert!(desk.report(1, "diff old.zip new")["height"]["lowest"].as_f64().unwrap() < -50.0);
    desk.expect(2, "diff old.zip gone.zip");
}

#[test]
fn a_bare_heightmap_is_graded_on_what_it_is_given() {
    let desk = Desk::new();
    desk.expect(0, "new isle --resolution 129");
    desk.expect(0, "export isle --out b");
    let region = desk.json("b/grade.json");
    let colors: Vec<_> = desk.json("b/manifest.json")["biomes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|biome| biome["color"].to_string())
        .collect();
    desk.write("colors.txt", colors.join("\n"));
    desk.write("level.csv", "angle\n1.5\n1.5\n1.6");
    let skipped = |grade: &Value| {
        Vec::from_iter(grade["axes"].as_array().unwrap().iter().map(|axis| axis["skipped"] == true))
    };
    assert_eq!(
        skipped(&desk.report(0, "grade b/fields/height.r32")),
        [true, false, false, true, true, true, false]
    );

    let given = desk.report(1, "grade b/fields/height.r32 --relief -120,620 --biome-map b/fields/biome.png --palette colors.txt --horizon level.csv");
    assert_eq!(
        (skipped(&given), &given["axes"][0]["score"]),
        (vec![false; 7], &region["axes"][0]["score"])
    );
    let score = |grade: &Value, axis: usize| grade["axes"][axis]["score"].as_f64().unwrap();
    assert!(
        (score(&given, 3) - score(&region, 3)).abs() < 0.05
            && score(&given, 4) >= 0.5
            && score(&given, 5) < 0.1
    );
    desk.expect(2, "grade b/fields/height.r32 --palette level.csv");
}

#[test]
#[ignore = "needs the outside heightmaps, in the folder that LANDWRIGHT_DATA names"]
fn outside_ground_is_crummy_on_no_axis() {
    let data = std::path::PathBuf::from(std::env::var("LANDWRIGHT_DATA").unwrap());
    for file in ["dem/bigtujunga.tif", "game/panda3d_heightfield.png"] {
        let desk = Desk::new();
        let path = data.join(file);
        assert!(desk.command("grade").arg(&path).output().unwrap().status.success(), "{file}");
        desk.write(
            "r.yml",
            format!(
                "meta: {{name: real}}\nterrain: {{layers: [{{id: a, kind: heightmap, path: {}}}]}}",
                json!(path)
            ),
        );
        desk.expect(0, "grade r.yml");
    }
}

#[test]
#[ignore = "needs the outside heightmaps, in the folder that LANDWRIGHT_DATA names"]
fn outside_surveys_are_not_crummy_in_edition_2() {
    let data = std::path::PathBuf::from(std::env::var("LANDWRIGHT_DATA").unwrap());
    for file in [
        "prairie_1m.tif",
        "slovenia_valley_1m.tif",
        "zion_canyon.tif",
        "bigtujunga.tif",
        "N57E011.hgt",
    ] {
        let desk = Desk::new();
        let layer = json!({"id": "a", "kind": "heightmap", "path": data.join("dem").join(file)});
        desk.write(
            "r.yml",
            format!(
                "edition: 2\nmeta: {{name: real}}\nterrain: {{resolution: 513, layers: [{layer}]}}"
            ),
        );
        desk.expect(0, "grade r.yml");
    }
}

#[test]
fn a_sweep_names_the_genomes_that_give_an_error_and_ranks_the_rest() {
    let desk = Desk::new();
    // Each parent's surroundings are the whole map, and over 256 of them are refused.
    let features = "[{id: a, instances: {min: 1, max: 400}}, {id: b, per: {of: a, within: 99000}}]";
    desk.write(
        "r.yml",
        format!(
            "meta: {{name: t}}\nterrain: {{resolution: 33, sea_level: -1}}\nfeatures: {features}"
        ),
    );
    let works = |genome: &u32| {
        desk.command(&format!("check r.yml --genome {genome}")).output().unwrap().status.success()
    };
    let sweep = format!("sweep r.yml --count 12 --genome {}", (0..50).find(works).unwrap());
    let report = desk.report(2, &sweep);
    let [worlds, failed] = ["worlds", "failed"].map(|key| report[key].as_array().unwrap());
    assert!(!worlds.is_empty() && worlds.len() + failed.len() == 12);
    let expected = format!(
        "with genome {}, the ground around every `a`",
        failed[0]["genome"].as_str().unwrap()
    );
    assert!(desk.refusal(&sweep).contains(&expected));
}
