//! From an action in the studio until every view's new picture is ready to draw. Medians, on pictou at 513².

use std::time::Duration;

use landwright::bench::{HeadlessStudio, Lap};

use crate::growth::strokes;
use crate::unit::shown;
use crate::{Sample, megabytes, milliseconds, quantile, row};

const LAPS: usize = 21;

/// Each key with its value at a step, which is never the same twice so that no cache can answer.
type Dial = (&'static str, fn(usize) -> String);

const DIALS: [Dial; 9] = [
    ("features.old_peat_bog.spacing", |step| (901 + step).to_string()),
    ("features.village.seed", |step| format!("a{step}")),
    ("traits.soil.tags", |step| format!("[peat, clay, granite, loam{step}]")),
    ("features.village.sprite", |step| format!("hamlet{step}")),
    ("climate.latitude.north", |step| (47.01 + 0.001 * step as f64).to_string()),
    ("biomes.types.wetland.cost", |step| (301 + step).to_string()),
    ("terrain.finish", |step| {
        let stroke =
            format!("{{brush: raise, path: [[3000, 5000], [3400, 5200]], radius: {}}}", 200 + step);
        format!("[{{id: a, kind: sculpt, strokes: [{stroke}]}}]")
    }),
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
        format!(
            "{half:.1} ms; 95% within {}; longest of {} {all:.1} ms",
            shown(most),
            frames.len()
        ),
    );
}

pub fn run() {
    let region = Sample::new("pictou");
    let (mut studio, start) = HeadlessStudio::open(region.folder());
    row("start to first world", format!("{:.0} ms", milliseconds(start.settled)));

    let file = region.file();
    let mut all = Vec::new();
    let text = &region.text;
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
        let undone_in = median(&undone, |lap| Some(lap.settled));
        row(key, format!("{}; undone in {undone_in:.0} ms", first_and_last(&laps)));
        all.extend(laps);
    }
    frames("a frame while editing", &all);
    studio.rest(Duration::from_secs(1));
    row("frames asked for in 5 idle seconds", studio.rest(Duration::from_secs(5)));

    let mut memory = Vec::new();
    for (step, (key, value)) in (1..=200).zip(DIALS.iter().cycle()) {
        studio.set(key, &value(LAPS + step));
        memory.extend(megabytes(std::process::id(), "VmRSS").filter(|_| step % 50 == 0));
    }
    row("MB after each 50 of 200 edits", format!("{memory:?}"));
    frames("a frame while sweeping", [&studio.run("start a sweep")]);
    drop(studio);
    drag_a_village();
    many_strokes();
}

fn first_and_last(laps: &[Lap]) -> String {
    let first = median(laps, |lap| lap.first_picture.or(Some(lap.settled)));
    format!(
        "first picture {}; settled {}",
        shown(first),
        shown(median(laps, |lap| Some(lap.settled)))
    )
}

/// One of vale's, which has streets, houses and fields.
fn drag_a_village() {
    let region = Sample::new("vale");
    let (mut studio, _) = HeadlessStudio::open(region.folder());
    let pin = |step: usize| format!("[{{index: 0, at: [{}, 1900]}}]", 1400 + 5 * step);
    let laps =
        Vec::from_iter((0..LAPS).map(|step| studio.set("features.village.pins", &pin(step))));
    row("a village of vale is moved", first_and_last(&laps));
    row("its roads and houses follow", shown(median(&laps, |lap| lap.new_roads)));
}

/// One more stroke, and one more dab of paint, on a region that has 2,000 of each.
fn many_strokes() {
    let region = Sample::new("pictou");
    let (mut studio, _) = HeadlessStudio::open(region.folder());
    studio.set(
        "terrain.finish",
        &format!("[{{id: a, kind: sculpt, strokes: {}}}]", strokes(2000, ", brush: raise")),
    );
    studio.set("fields", &format!("[{{id: b, strokes: {}}}]", strokes(2000, "")));
    for (name, list) in [("sculpted", "terrain.finish.a"), ("painted", "fields.b")] {
        let key = format!("{list}.strokes.1999.radius");
        let laps =
            Vec::from_iter((0..LAPS).map(|step| studio.set(&key, &(241 + step).to_string())));
        row(&format!("the last of 2,000 {name} strokes"), first_and_last(&laps));
        frames("a frame meanwhile", &laps);
    }
}
