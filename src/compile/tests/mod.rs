//! Whole compiles: what the cache saves, what edits leave in place, and what the samples show.

mod caching;
mod climate;
mod fairness;
mod fields;
mod finish;
mod fuzz;
mod heightmaps;
mod identity;
mod ids;
mod landscapes;
mod models;
mod notices;
mod patterns;
mod previews;
mod range_ends;
mod routes;
mod samples;
mod stability;
mod surface;
mod symmetry;
mod variation;

use super::*;
use crate::base::content::ContentKey;
use crate::base::files::FileSource;
use crate::base::files::MemoryFiles;
use crate::spec::{Edit, Reading};
use crate::sprite::SpriteMode;
use crate::terrain::Ground;
use crate::yaml::YamlFile;

/// The names of the stages that ran.
impl Progress for Vec<&'static str> {
    fn begin(&mut self, step: &'static str) {
        self.push(step);
    }
}

fn request(text: &str, files: impl FileSource + 'static) -> Request {
    Request {
        file: YamlFile::new("region.yml", text),
        files: Arc::new(files),
        sprites: SpriteMode::Authored,
        expected_fingerprint: None,
        reading: Reading::default(),
        remarks: Vec::new(),
    }
}

impl Compiler {
    fn outcome(&mut self, request: &Request) -> (Outcome, Vec<&'static str>) {
        let mut stages = Vec::new();
        let watchers =
            Watchers { cancel: &Cancel::default(), progress: &mut stages, previews: None };
        (self.compile(request, watchers).unwrap(), stages)
    }

    #[track_caller]
    pub(crate) fn world(&mut self, text: &str) -> Arc<World> {
        let (outcome, _) = self.outcome(&request(text, MemoryFiles::default()));
        outcome.world.unwrap_or_else(|| panic!("{}", outcome.diagnostics[0]))
    }
}

/// The world, if there is one, and all that is said of it.
fn compiled(text: &str, files: impl FileSource + 'static) -> (Option<Arc<World>>, String) {
    let (outcome, _) = Compiler::default().outcome(&request(text, files));
    let said = outcome.diagnostics.iter().map(|one| format!("{}: {one}\n", one.severity));
    (outcome.world, said.collect())
}

/// The ground of an edition 2 region with these `terrain` keys, and these other sections.
#[track_caller]
fn second(terrain: &str, others: &str) -> Ground {
    let text =
        format!("edition: 2\nmeta: {{name: t, genome: '15'}}\nterrain: {{{terrain}}}\n{others}");
    Compiler::default().world(&text).ground.clone()
}

/// An edition 2 region on rolling hills, with these other sections.
#[track_caller]
fn rolling(resolution: usize, others: &str) -> Arc<World> {
    Compiler::default().world(&rolling_text(resolution, others))
}

fn rolling_text(resolution: usize, others: &str) -> String {
    let terrain = hills("rolling", 200);
    format!(
        "edition: 2\nmeta: {{name: t, genome: '15'}}\nterrain: {{resolution: {resolution}, {terrain}}}\n{others}"
    )
}

#[track_caller]
fn after(world: &World, edits: &[Edit]) -> Arc<World> {
    world.varied(edits, &Cancel::default()).unwrap().unwrap_or_else(|error| panic!("{error}"))
}

/// All that is said of a region on rolling hills that gives no world.
#[track_caller]
fn refusal(others: &str) -> String {
    let (world, said) = compiled(&rolling_text(33, others), MemoryFiles::default());
    assert!(world.is_none(), "{others}");
    said
}

/// The `terrain` keys of 4 km of hills behind a coast.
fn hills(landscape: &str, amplitude: u32) -> String {
    format!(
        "size: 4000, erosion: {{landscape: {landscape}}}, layers: [{{id: land, kind: coast, facing: 200, land: 0.85, height: 50}}, \
         {{id: hills, kind: noise, style: ridged, wavelength: 2000, amplitude: {amplitude}}}]"
    )
}

/// The share of some answers that are yes.
fn share(answers: impl IntoIterator<Item = bool>) -> f64 {
    let answers = Vec::from_iter(answers);
    assert!(!answers.is_empty());
    answers.iter().filter(|&&yes| yes).count() as f64 / answers.len() as f64
}

fn quantile(rank: f64, values: impl IntoIterator<Item = f32>) -> f32 {
    let mut values = Vec::from_iter(values);
    let position = ((values.len() - 1) as f64 * rank) as usize;
    *values.select_nth_unstable_by(position, f32::total_cmp).1
}

/// The samples that are neither sea nor lake.
fn land(ground: &Ground) -> impl Iterator<Item = usize> + Clone {
    (0..ground.lattice().shape.len())
        .filter(|&sample| !ground.drainage().cover[sample].is_standing())
}

pub(crate) const ISLAND: &str = "\
meta: {name: isle, genome: '1'}
terrain:
  genome: '7'
  resolution: 129
  erosion: {}
  layers: [{id: land, kind: island}, {id: hills, kind: noise, style: ridged, amplitude: 300}]
";

#[test]
fn an_edit_runs_only_the_stages_that_it_touches() {
    let text = format!(
        "{ISLAND}climate: {{latitude: 40}}\nfeatures: [{{id: a, instances: 2}}, {{id: b}}, {{id: c, per: {{of: b}}}}]\n"
    );
    let mut compiler = Compiler::default();
    let mut stages = |from: &str, to: &str| {
        compiler.outcome(&request(&text.replace(from, to), MemoryFiles::default())).1
    };
    assert!(stages("", "").contains(&"terrain"));
    assert_eq!(stages("instances: 2", "instances: 3"), ["parse", "features"]);
    assert_eq!(stages("{id: b}", "{id: b, seed: x}"), ["parse", "features", "features"]);
    assert_eq!(
        stages("latitude: 40", "latitude: 9"),
        ["parse", "climate", "biomes", "features", "features", "features"]
    );
    for unmoving in ["sprite: hut", "properties: {x: 1}", "origin: [1, 2]"] {
        assert!(!stages("{id: b}", &format!("{{id: b, {unmoving}}}")).contains(&"features"));
    }
    assert_eq!(stages("{id: b}", "{id: b, influence: {x: 1}}"), ["parse", "influence"]);
    // Its one instance stays where it is, so what refers to it is not placed again.
    assert_eq!(stages("{id: b}", "{id: b, spacing: 9}"), ["parse", "features"]);
    assert_eq!(stages("meta:", "# a comment\nmeta:"), ["parse"]);
}

#[test]
fn a_changed_file_is_a_changed_input() {
    let text = "meta: {name: t}\nterrain: {layers: [{id: a, kind: heightmap, path: a.asc}]}";
    let mut compiler = Compiler::default();
    let mut top = |file: &str| {
        let (outcome, _) = compiler.outcome(&request(
            text,
            MemoryFiles::default().with("a.asc", format!("ncols 2 nrows 2 1 2 3 {file}")),
        ));
        outcome.world.unwrap().ground.relief().extent.1
    };
    assert_eq!([top("4"), top("9")], [4.0, 9.0]);

    let (missing, _) = compiler.outcome(&request(text, MemoryFiles::default()));
    assert!(
        missing.diagnostics[0].to_string().starts_with("region.yml:2:51: cannot read `a.asc`"),
        "{}",
        missing.diagnostics[0]
    );
    assert!(missing.asked.contains("a.asc"));
}

#[test]
fn a_compile_can_be_cancelled_from_its_preview() {
    let cancel = Cancel::default();
    let mut shown = Vec::new();
    let mut preview = |preview| {
        if let Preview::Ground(ground) = preview {
            shown.push(ground.lattice().shape.columns);
        }
        cancel.cancel();
    };
    let watchers = Watchers { cancel: &cancel, progress: &mut (), previews: Some(&mut preview) };
    let result = Compiler::default()
        .compile(&request(&ISLAND.replace("129", "513"), MemoryFiles::default()), watchers);
    assert_eq!((result.err(), shown), (Some(Cancelled), vec![129]));
}

#[test]
fn the_fingerprint_is_of_the_world_and_not_of_the_text() {
    let mut compiler = Compiler::default();
    let mut fingerprint =
        |features: &str| compiler.world(&format!("{ISLAND}features: {features}")).fingerprint();
    assert_eq!(
        fingerprint("[{id: a}, {id: b}]"),
        fingerprint("[{id: b, presence: 1}, {id: a}] # reordered")
    );
    assert_ne!(fingerprint("[{id: a}, {id: b}]"), fingerprint("[{id: a}, {id: b, seed: c}]"));
}
