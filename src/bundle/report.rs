//! One page that needs no other file, for a reviewer who does not have the studio.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use serde_json::Value;

use crate::base::geometry::Point;
use crate::base::words::{grouped, label, percent};
use crate::compile::World;
use crate::grade::Verdict;
use crate::spec::Word;

const POLICY: &str = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";
/// PNG files.
pub(super) struct Pictures {
    pub height: Vec<u8>,
    pub biomes: Vec<u8>,
    pub radar: Vec<u8>,
    pub atlas: Vec<u8>,
    /// From the first of the viewpoints.
    pub views: Vec<Vec<u8>>,
}

/// More instances of a pattern than this are counted, and not listed.
const MOST_LISTED: usize = 12;

fn inlined(png: &[u8]) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(png))
}

/// `atlas` is the contents of `atlas.json`.
pub(super) fn page(world: &World, pictures: &Pictures, atlas: &Value) -> String {
    let region = world.region();
    let lattice = world.ground.lattice();
    let (low, high) = world.ground.relief().extent;
    let style = format!(
        "{}.sprites i {{ background: url({}); }}",
        include_str!("report.css"),
        inlined(&pictures.atlas)
    );
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                title { (region.title()) }
                style { (PreEscaped(style)) }
            }
            body {
                h1 { (region.title()) }
                p.facts {
                    (region.meta.name) ", " (region.genome_in_words()) ". "
                    (format!("{:.0} by {:.0} m, ", lattice.width(), lattice.depth()))
                    (format!("from {low:.0} to {high:.0} m high."))
                }
                div.pair {
                    figure {
                        img src=(inlined(&pictures.height)) alt="Shaded relief";
                        figcaption { "Relief, with north up" }
                    }
                    figure {
                        img src=(inlined(&pictures.biomes)) alt="Biomes and features";
                        figcaption {
                            @for (biome, share) in world.ground.biomes.ranked() {
                                span.word {
                                    span.swatch style={ "background:" (biome.color) } {}
                                    (label(&biome.id)) " " (percent(share))
                                }
                            }
                        }
                    }
                }
                (views(world, &pictures.views))
                (grade(world, &pictures.radar))
                (expectations(world))
                (features(world))
                (routes(world))
                (sprites(atlas))
            }
        }
    };
    page.into_string() + "\n"
}

fn views(world: &World, pictures: &[Vec<u8>]) -> Markup {
    html! {
        @if !pictures.is_empty() {
            h2 { "Viewpoints" }
            div.pair {
                @for (view, picture) in world.region().viewpoints.iter().zip(pictures) {
                    figure {
                        img src=(inlined(picture)) alt={ "The view from " (view.id) };
                        figcaption { (label(&view.id)) (format!(", at [{:.0}, {:.0}]", view.at.x, view.at.z)) }
                    }
                }
            }
        }
    }
}

fn grade(world: &World, radar: &[u8]) -> Markup {
    html! {
        h2 { "Grade: " span class=(world.grade().verdict.name()) { (world.grade().verdict.name()) } }
        div.pair {
            figure { img src=(inlined(radar)) alt="The radar of the seven axes"; }
            table {
                tr { th { "Axis" } th { "Score" } th { "Finding" } }
                @for axis in &world.grade().axes {
                    @let verdict = Verdict::of(axis.score).name();
                    tr {
                        td.word { (label(axis.id.name())) }
                        td.word.(if axis.counts() { verdict } else { "facts" }) { (axis.standing()) }
                        td { (axis.hint) }
                    }
                }
            }
        }
    }
}

fn expectations(world: &World) -> Markup {
    html! {
        @if !world.expectations.is_empty() {
            h2 { "Expectations" }
            table {
                tr { th { "Expected" } th { "Result" } th { "Found" } }
                @for tested in &world.expectations {
                    tr {
                        td { (tested.words) }
                        @if tested.passed { td.word.good { "holds" } } @else { td.word.crummy { "fails" } }
                        @match &tested.comparison {
                            Some(found) => td { (format!("spread {:.3}: ", found.spread)) (found.in_words()) }
                            None => td { (format!("{} {}", tested.actual, tested.unit).trim_end()) }
                        }
                    }
                }
            }
        }
    }
}

fn features(world: &World) -> Markup {
    let place = |at: Point| format!("[{:.0}, {:.0}]", at.x, at.z);
    html! {
        h2 { "Anchors and features" }
        table {
            tr { th { "Id" } th { "Type" } th { "Count" } th { "Where, as [x, z]" } }
            @for (anchor, located) in world.region().anchors.iter().zip(&world.anchors) {
                tr {
                    td.word { (anchor.id) }
                    td { "anchor: " (anchor.kind().name()) }
                    td { (u8::from(located.is_ok())) }
                    @match located {
                        Ok(site) => td { (place(site.at)) (format!(", {:.0} m high", site.height)) }
                        Err(why) => td { (why) }
                    }
                }
            }
            @for (pattern, placed) in world.patterns() {
                tr {
                    td.word { (pattern.id) }
                    td { (pattern.type_name) }
                    td.word { (grouped(placed.instances.len())) }
                    td {
                        @for one in placed.instances.iter().take(MOST_LISTED) {
                            span.word {
                                @if let Some(name) = world.properties(pattern).label(one.index) { (name) " " }
                                (place(one.at()))
                            } " "
                        }
                        @if placed.instances.len() > MOST_LISTED { "…" }
                        @if let Some(why) = &placed.absence { small { (why) } }
                    }
                }
            }
        }
    }
}

fn routes(world: &World) -> Markup {
    html! {
        @if world.routes().next().is_some() {
            h2 { "Routes" }
            table {
                tr { th { "Id" } th { "Width" } th { "What was built" } }
                @for (route, laid) in world.routes() {
                    tr {
                        td.word { (route.id) }
                        td.word { (route.width) " m" }
                        td {
                            (laid.in_words()) ". " (laid.costs_in_words())
                            @for one in laid.cut_off.iter().take(MOST_LISTED) {
                                br;
                                small { (one.name) " is cut off " (one.reason) "." }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn sprites(atlas: &Value) -> Markup {
    html! {
        h2 { "Sprites" }
        div.sprites {
            @for sprite in atlas["sprites"].as_array().into_iter().flatten() {
                div {
                    i style={
                        "width:" (sprite["width"]) "px;height:" (sprite["height"]) "px;"
                        "background-position:-" (sprite["x"]) "px -" (sprite["y"]) "px"
                    } {}
                    (label(sprite["id"].as_str().unwrap_or_default()))
                    br;
                    small { (sprite["source"].as_str().unwrap_or_default()) }
                }
            }
        }
    }
}
