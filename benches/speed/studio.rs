//! From an action in the studio until every view's new picture is ready to draw. Medians, on pictou at 513².

use std::time::Duration;

use landwright::bench::{HeadlessStudio, Lap};

use crate::{megabytes, milliseconds, pictou, quantile, row};

const LAPS: usize = 21;

/// Each key with its value at a step, which is never the same twice so that no cache can answer.
type Dial = (&'static str, fn(usize) -> String);

const DIALS: [Dial; 8] = [
    ("features.old_peat_bog.spacing", |step| (901 + step).to_string()),
    ("features.village.spacing", |step| (2001 + step).to_string()),
    ("traits.soil.tags", |step| format!("[peat, clay, granite, loam{step}]")),
    ("features.village.sprite", |step| format!("hamlet{step}")),
    ("climate.latitude.north", |step| (47.01 + 0.001 * step as f64).to_string()),
    ("biomes.types.wetland.cost", |step| (301 + step).to_string()),
    ("terrain.layers.hills.amplitude", |step| (220.5 + 0.01 * step as f64).to_string()),
    ("meta.genome", |step| format!("a{step}")),
];

fn median(laps: &[Lap], figure: impl Fn(&Lap) -> Option<Duration>) -> f64 {
    quantile(0.5, laps.iter().filter_map(figure).map(milliseconds))
}

fn frames<'a>(name: &str, laps: impl IntoIterator<Item = &'a Lap>) {
    let frames =
        Vec::from_iter(laps.into_iter().flat_map(|lap| &lap.frames).copied().map(milliseconds));
    let [half, most, all] = [0.5, 0.95, 1.0].map(|share| quantile(share, frames.iter().copied()));
    row(
        name,
        format!("{half:.1} ms; 95% within {most:.1} ms; longest of {} {all:.1} ms", frames.len()),
    );
}

pub fn run() {
    many_strokes();
    let region = pictou();
    let (mut studio, start) = HeadlessStudio::open(region.path());
    row("start to first world", format!("{:.0} ms", milliseconds(start.settled)));

    let file = region.path().join("region.yml");
    let mut all = Vec::new();
    let text = std::fs::read_to_string(&file).unwrap();
    let save = |step| studio.follow(|| std::fs::write(&file, format!("{text}# {step}\n")).unwrap());
    row(
        "a save in another editor is noticed",
        format!("{:.0} ms", median(&Vec::from_iter((0..LAPS).map(save)), |lap| lap.noticed)),
    );

    for (key, value) in DIALS {
        let mut undone = Vec::new();
        let mut lap = |step| {
            let lap = studio.set(key, &value(step));
            undone.push(studio.run("undo"));
            lap
        };
        let laps = Vec::from_iter((0..LAPS).map(&mut lap));
        let preview = if laps.iter().any(|lap| lap.stages.contains(&"terrain")) {
            format!(", first preview {:.0} ms", median(&laps, |lap| lap.first_maps))
        } else {
            ", no terrain stage".to_owned()
        };
        let [done, undone_in] = [&laps, &undone].map(|laps| median(laps, |lap| Some(lap.settled)));
        row(key, format!("{done:.0} ms{preview}; undone in {undone_in:.0} ms"));
        all.extend(laps);
    }
    frames("a frame while editing", &all);
    studio.rest(Duration::from_secs(1));
    row("frames asked for in 5 idle seconds", studio.rest(Duration::from_secs(5)));

    let mut memory = Vec::new();
    for (step, (key, value)) in (1..=1000).zip(DIALS.iter().cycle()) {
        studio.set(key, &value(LAPS + step));
        memory.extend(megabytes(std::process::id(), "VmRSS").filter(|_| step % 250 == 0));
    }
    row("MB after each 250 of 1,000 edits", format!("{memory:?}"));
    frames("a frame while sweeping", [&studio.run("start a sweep")]);
}

/// One more stroke, and one more dab of paint, on a region that has 2,000 of each.
fn many_strokes() {
    let region = pictou();
    let (mut studio, _) = HeadlessStudio::open(region.path());
    let strokes = |more: &str| {
        let stroke = |number: usize| {
            let [x, z] = [7919, 104_729].map(|prime| 500 + number * prime % 11_000);
            format!(
                "{{path: [[{x}, {z}], [{}, {}], [{x}, {}]], radius: 240{more}}}",
                x + 300,
                z + 200,
                z + 500
            )
        };
        Vec::from_iter((0..2000).map(stroke)).join(", ")
    };
    studio.set(
        "terrain.finish",
        &format!("[{{id: a, kind: sculpt, strokes: [{}]}}]", strokes(", brush: raise")),
    );
    studio.set("fields", &format!("[{{id: b, strokes: [{}]}}]", strokes("")));
    for (name, list) in [("sculpted", "terrain.finish.a"), ("painted", "fields.b")] {
        let key = format!("{list}.strokes.1999.radius");
        let laps =
            Vec::from_iter((0..LAPS).map(|step| studio.set(&key, &(241 + step).to_string())));
        row(
            &format!("the last of 2,000 {name} strokes"),
            format!("{:.0} ms", median(&laps, |lap| Some(lap.settled))),
        );
        frames("a frame meanwhile", &laps);
    }
}
