//! What can be added to each list of the outline.

use eframe::egui::Ui;
use serde_json::{Value, json};

use crate::base::words::label;
use crate::spec::keys::{Kind, REGION};
use crate::spec::{AnchorKind, Edition, EntryKind, EntryList, Geometry, Pattern, Route, Word};
use crate::study::drawing_edits::addition;
use crate::terrain::Ground;
use crate::ui::commands::file;
use crate::ui::files::{Asset, Purpose};
use crate::ui::state::{StudioState, Workspace};
use crate::yaml::Node;

/// Something that can be added to a list.
struct Offer<'a> {
    name: &'a str,
    /// All but the id.
    keys: Value,
}

fn offers<'a>(list: &EntryList, tree: &Node, state: &'a StudioState) -> Vec<Offer<'a>> {
    let mut offers = Vec::new();
    let map = state.project.ground().map(Ground::lattice);
    let place = |(east, south): (f64, f64)| {
        map.map(|map| [(east * map.width()).round(), (south * map.depth()).round()])
    };
    let square = json!([(0.4, 0.4), (0.6, 0.4), (0.6, 0.6), (0.4, 0.6)].map(place));
    match list.kind {
        EntryKind::Course => {
            offers.push(Offer {
                name: "stream",
                keys: json!({"path": [place((0.5, 0.5)), place((0.5, 1.0))]}),
            });
        }
        EntryKind::Route => {
            let patterns = state.project.world.iter().flat_map(|world| &world.region().patterns);
            // A round settlement is a whole place, and a rectangle one building.
            let is_round =
                |pattern: &&Pattern| matches!(pattern.geometry(), Geometry::Circle { .. });
            let is_a_place = |pattern: &&Pattern| {
                pattern.is_built()
                    && (matches!(pattern.sprite(), "town" | "village" | "castle" | "harbor"))
            };
            let places = Vec::from_iter(patterns.filter(is_a_place));
            for name in Route::PRESETS {
                let mut keys = json!({"use": name});
                if places.is_empty() {
                    keys["via"] = json!([(0.4, 0.5), (0.6, 0.5)].map(place));
                } else {
                    keys["connect"] = places.iter().map(|pattern| pattern.id.as_str()).collect();
                }
                offers.push(Offer { name, keys });
            }
            let has_streets = |pattern: &Pattern| {
                let mut routes =
                    state.project.world.iter().flat_map(|world| &world.region().routes);
                routes.any(|route| route.per.as_ref() == Some(&pattern.id))
            };
            let round = places
                .into_iter()
                .filter(is_round)
                .max_by_key(|pattern| (!has_streets(pattern), pattern.sprite() == "village"));
            offers.extend(round.map(|pattern| Offer {
                name: "street",
                keys: json!({"per": pattern.id, "branches": 3, "width": 3}),
            }));
        }
        EntryKind::Field => {
            let first_anchor =
                tree.find("anchors").and_then(|anchors| anchors.items().first()?.id());
            let from = first_anchor.unwrap_or("sea");
            let sources = [
                ("area", square),
                ("strokes", json!([])),
                ("image", json!("choose/a/file")),
                ("noise", json!({})),
                ("distance", json!(from)),
                ("walk", json!({"from": from})),
                ("visible", json!({"from": from})),
                ("expr", json!("smoothstep(35, 20, slope)")),
            ];
            offers
                .extend(sources.map(|(name, source)| Offer { name, keys: json!({name: source}) }));
        }
        EntryKind::Layer | EntryKind::FinishLayer => {
            let layer = REGION.at(&list.key(), tree).and_then(|layers| layers.child("0", None));
            if let Some(Kind::Tagged { kinds, .. }) = layer {
                for kind in kinds.iter().filter(|kind| kind.since <= Edition::of(tree)) {
                    let mut keys = json!({"kind": kind.name});
                    if kind.name == "level" {
                        keys["area"] = square.clone();
                    }
                    offers.push(Offer { name: kind.name, keys });
                }
            }
        }
        EntryKind::Anchor => {
            let centre =
                state.project.ground().map(|ground| ground.lattice().centre()).unwrap_or_default();
            for &kind in AnchorKind::NAMES {
                let keys = match kind {
                    "point" => json!({"at": [centre.x.round(), centre.z.round()]}),
                    // An anchor whose id is a kind needs no more.
                    _ if tree.unused_id(kind) == kind => json!({}),
                    _ => json!({"kind": kind}),
                };
                offers.push(Offer { name: kind, keys });
            }
        }
        _ => {
            if let Some(world) = &state.project.world {
                for template in &world.definition.templates {
                    let mut keys = json!({"use": template});
                    if template == "house"
                        && let Some(streets) =
                            world.region().routes.iter().find(|route| route.per.is_some())
                    {
                        keys["along"] = json!({"of": streets.id});
                    }
                    if template == "field"
                        && let Some(village) =
                            world.region().patterns.iter().find(|one| one.sprite() == "village")
                    {
                        keys["per"] = json!({"of": village.id, "within": 200});
                        keys["where"] = json!({"avoid": [{"of": village.id, "within": 45}]});
                    }
                    offers.push(Offer { name: template, keys });
                }
            }
            offers.push(Offer { name: "blank", keys: json!({}) });
        }
    }
    offers
}

pub(in crate::ui::panels) fn add_menu(
    ui: &mut Ui,
    list: &EntryList,
    tree: &Node,
    workspace: &mut Workspace,
) {
    for Offer { name, keys } in offers(list, tree, workspace.state) {
        if !ui.button(label(name)).clicked() {
            continue;
        }
        ui.close();
        let added = list.entry(tree.unused_id(name));
        let file_key = if keys["kind"] == "heightmap" {
            Some("path")
        } else {
            keys.get("image").and(Some("image"))
        };
        let edit = addition(&added, keys);
        if let Some(key) = file_key {
            // The entry is added only once its file has been chosen.
            let purpose =
                Purpose::Asset(Asset { first: Some(edit), ..Asset::at(format!("{added}.{key}")) });
            workspace.ask(file::choose("Choose…", purpose));
        } else {
            workspace.requests.edits.push(edit);
        }
        workspace.select(added);
    }
}
