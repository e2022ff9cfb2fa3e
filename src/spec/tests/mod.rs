mod random_edits;
mod reference;
mod restructure;

use serde_json::json;

use super::*;
use crate::base::files::MemoryFiles;
use crate::yaml::Change;
use crate::yaml::YamlFile;

const HEAD: &str = "meta: {name: t}\nterrain: {}\n";

/// The region that a whole file's text describes.
pub(crate) fn region(text: &str) -> Region {
    let loaded = load(&YamlFile::new("region.yml", text), &MemoryFiles::default());
    Region::clone(&loaded.unwrap_or_else(|errors| panic!("{}", errors[0])).region)
}

fn errors_with(body: &str, files: &MemoryFiles) -> Vec<String> {
    let errors = load(&YamlFile::new("region.yml", format!("{HEAD}{body}")), files).unwrap_err();
    errors.iter().map(ToString::to_string).collect()
}

fn errors(body: &str) -> Vec<String> {
    errors_with(body, &MemoryFiles::default())
}

#[test]
fn every_error_is_reported_with_its_place_and_a_fix() {
    let body = "features:\n  - id: bog\n    presense: 0.5\n    instances: {min: 4, max: 2}\n    spacing: 0,5\n";
    assert_eq!(
        errors(body),
        [
            "region.yml:5:5: unknown key `presense`; did you mean `presence`?",
            "region.yml:6:22: `min` (4) is above `max` (2); swap them",
            "region.yml:7:14: `0,5` has a comma in it; use a point for decimals, and nothing between thousands",
        ]
    );
}

#[test]
fn other_spellings_give_the_same_region() {
    let clean = "meta: {name: t}\nterrain: {wrap: true, size: [9000]}\n\
                 features: [{id: a, presence: 0.5, instances: {min: 3, max: 3}, where: {surface: [shore]}}]";
    let loose = "---\r\nmeta: {name: t}\r\nwater:\r\nterrain: {wrap: yes, size: '9000'}\r\n\
                 features: {id: a, presence: 50%, instances: 3, where: {surface: Shore}}";
    assert_eq!(region(loose), region(clean));
}

#[test]
fn a_genome_that_looks_like_a_number_stays_text() {
    for genome in ["0412345678901234", "1234567890123e45"] {
        let text = format!("terrain: &t {{genome: {genome}}}\nmeta: {{<<: *t, name: t}}");
        assert_eq!(region(&text).genome().to_string(), genome);
    }
}

#[test]
fn names_must_refer_to_something() {
    let body = "features:\n  - {id: mill, where: {near: {of: rivr}, biomes: wetlnd}}\n";
    let found = errors(body).join("\n");
    assert!(
        found.contains(
            "4:35: no water, anchor, pattern or type is called `rivr`; did you mean `river`?"
        ),
        "{found}"
    );
    assert!(found.contains("no biome is called `wetlnd`; did you mean `wetland`?"), "{found}");
}

#[test]
fn influence_must_fit_the_declared_traits() {
    let body = "traits: {moisture: {levels: [dry, retained]}}\n\
                features: [{id: a, influence: {moisture: retaned}}, {id: b, influence: {moistur: dry}}]";
    let found = errors(body);
    assert!(found[0].ends_with("`retaned` is not a value of this trait; did you mean `retained`?"));
    assert!(found[1].ends_with("no trait is called `moistur`; did you mean `moisture`?"));
}

#[test]
fn a_loop_of_patterns_is_named() {
    let body = "features:\n- {id: a, per: {of: b}}\n- {id: b, where: {avoid: {of: c}}}\n- {id: c, where: {near: {of: a}}}";
    assert!(errors(body)[0].contains("in a loop: a → b → c → a"));
}

#[test]
fn an_unquoted_colour_is_not_silently_lost() {
    assert!(
        errors("biomes:\n  types:\n    - id: moor\n      color: #aa88cc\n")[0]
            .ends_with("write \"#aa88cc\"")
    );
}

#[test]
fn a_newer_edition_is_said_alone() {
    let found = errors("edition: 3\nweather: {}");
    assert!(found.len() == 1 && found[0].contains("update Landwright"), "{found:?}");
    assert_eq!(errors("edition: 3.0\nweather: {}"), found);
}

#[test]
fn libraries_merge_key_by_key_and_local_keys_win() {
    let library = "patterns:\n- {id: village, use: village, spacing: 7, where: {mask: m.png, slope: {min: 1}}}";
    let files = MemoryFiles::default().with("../lib/house.yml", library);
    let text = format!(
        "{HEAD}include: ../lib/house.yml\nfeatures: [{{id: v, use: village, instances: {{max: 9}}, geometry: point}}]"
    );
    let pattern =
        load(&YamlFile::new("region.yml", &text), &files).unwrap().region.patterns[0].clone();
    assert_eq!((pattern.count_range(), pattern.spacing()), ((3, 9), 7.0));
    assert_eq!(pattern.rules.get::<Interval>("slope").unwrap().inclusive(), (1.0, 7.0));
    assert_eq!(pattern.rules.mask.as_ref().unwrap().image, "../lib/m.png");
}

#[test]
fn faults_in_libraries_point_into_them() {
    let files = MemoryFiles::default()
        .with("a.yml", "include: b.yml")
        .with("b.yml", "include: a.yml\nterain: 1");
    let found = errors_with("include: [a.yml, gone.yml]", &files).join("\n");
    assert!(
        found.contains(
            "b.yml:1:10: files include each other in a loop: region.yml → a.yml → b.yml → a.yml"
        ),
        "{found}"
    );
    assert!(found.contains("b.yml:2:1: unknown key `terain`"), "{found}");
    assert!(
        found.contains("region.yml:3:18: cannot read `gone.yml`: there is no such file"),
        "{found}"
    );
}

#[test]
fn every_preset_is_a_valid_pattern() {
    for edition in [Edition::First, Edition::Second] {
        for name in edition.presets().iter().filter_map(crate::yaml::Node::id) {
            let text = format!("edition: {edition}\n{HEAD}features: [{{id: a, use: {name}}}]");
            assert!(region(&text).patterns[0].feature_type().marker.is_some(), "{name}");
        }
    }
}

#[test]
fn biome_rules_merge_with_the_preset_by_id() {
    let body = "biomes:\n  types: [{id: moor, cost: 170}]\n  rules:\n  - {id: alpine, when: {slope: {min: 9}}}\n  - {id: moor, before: tundra}";
    let biomes = region(&format!("{HEAD}{body}")).biomes;
    let ids: Vec<_> = biomes.rules.iter().map(|rule| rule.id.as_str()).take(6).collect();
    assert_eq!(ids, ["volcanic", "alpine", "wetland", "coastal_lowland", "moor", "tundra"]);
    assert_eq!(biomes.rules[1].when.len(), 2);
    assert_eq!(
        (biomes.index("sea"), biomes.index("lake"), biomes.index("moor")),
        (Some(Biomes::SEA), Some(Biomes::LAKE), Some(13))
    );
}

#[test]
fn a_profile_file_gets_an_island_and_one_notice() {
    let text = "apiVersion: net.plantange/v1\nkind: simulation.region\n\
                meta: {name: p, biome: x, description: {common: {en: Hi}}}\nhydrology: {a: 1}\n\
                anchors: [{id: summit, presence: 1}, {id: far, ref: 'file://far.yml'}]";
    let loaded = load(&YamlFile::new("region.yml", text), &MemoryFiles::default()).unwrap();
    assert_eq!((loaded.remarks.len(), loaded.region.anchors.len()), (1, 1));
    assert_eq!(loaded.region.terrain.layers[0].kind, "island");
    assert!(errors("hydrology: {a: 1}")[0].contains("unknown key `hydrology`"));
}

#[track_caller]
fn edited(body: &str, edit: &Edit) -> String {
    let text = format!("{HEAD}{body}");
    edit.apply_to_text("region.yml", &text, &MemoryFiles::default()).unwrap().replace(HEAD, "")
}

#[test]
fn edits_spell_out_shorthands_and_what_is_inherited() {
    let max = Edit::set("features.a.instances.max", 9);
    assert_eq!(
        edited("features: [{id: a, instances: 3}]", &max),
        "features: [{id: a, instances: {min: 3, max: 9}}]"
    );
    let within = Edit::set("features.a.where.near.0.within", 5);
    assert_eq!(
        edited("features: [{id: a, use: mill}]", &within),
        "features: [{id: a, use: mill, where: {near: [{of: river, within: 5}]}}]"
    );
    let treeline = Edit::set("biomes.rules.alpine.when.elev_pct.above", 0.9);
    assert_eq!(
        edited("", &treeline),
        "biomes:\n  rules:\n    - id: alpine\n      when: {elev_pct: {above: 0.9}}\n"
    );
}

#[test]
fn removing_a_last_key_leaves_no_husk_but_keeps_a_switch_on() {
    let slope = Edit::new("features.a.where.slope.max", Change::Remove);
    assert_eq!(
        edited("features: [{id: a, where: {slope: {max: 3}}}]", &slope),
        "features: [{id: a}]"
    );
    let size = Edit::new("features.a.cluster.size", Change::Remove);
    assert_eq!(
        edited("features:\n- id: a\n  cluster:\n    size: 9\n", &size),
        "features:\n- id: a\n  cluster: {}\n"
    );
}

#[test]
fn the_schema_accepts_a_region_and_refuses_a_slip() {
    let validator = jsonschema::validator_for(&json_schema()).unwrap();
    let file = |layer| json!({"meta": {"name": "t"}, "terrain": {"size": 9000, "layers": [layer]}});
    assert!(validator.is_valid(&file(json!({"id": "a", "kind": "noise", "octaves": 3}))));
    assert!(!validator.is_valid(&file(json!({"id": "a", "kind": "peak", "octaves": 3}))));
}

impl Edit {
    pub(crate) fn apply_to_text(
        &self,
        name: &str,
        text: &str,
        files: &dyn crate::base::files::FileSource,
    ) -> Result<String, crate::yaml::EditError> {
        self.apply(&YamlFile::new(name, text), files).map(|edited| edited.text().to_owned())
    }
}

#[test]
fn no_key_of_the_game_s_own_data_is_merged_as_a_table() {
    let library = "patterns: [{id: hut, properties: {types: [x, y], rules: lax, roof: {pitch: 30, tile: red}}}]";
    let files = MemoryFiles::default().with("lib.yml", library);
    let own = "{id: a, use: hut, properties: {types: [a], rules: strict, roof: {pitch: 45}}}";
    let file = YamlFile::new(
        "region.yml",
        format!("edition: 2\n{HEAD}include: lib.yml\nfeatures: [{own}]"),
    );
    let properties = load(&file, &files).unwrap().region.patterns[0].properties.clone();
    assert_eq!(
        json!(properties),
        json!({"types": ["a"], "rules": "strict", "roof": {"pitch": 45, "tile": "red"}})
    );
}

#[test]
fn an_edit_of_an_inherited_sheet_keeps_the_way_to_its_picture() {
    let files = MemoryFiles::default()
        .with("lib/house.yml", "sprites: {sheets: [{image: sheet.png, grid: [16, 16]}]}");
    let text = format!("edition: 2\n{HEAD}include: lib/house.yml\n");
    let edited =
        Edit::set("sprites.sheets.0.margin", 1).apply_to_text("region.yml", &text, &files).unwrap();
    assert!(edited.contains("image: lib/sheet.png"), "{edited}");
}
