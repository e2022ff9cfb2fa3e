//! The region's outline: its sections, layers, anchors and patterns.

use eframe::egui::{Align, Button, Id, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use serde_json::{Value, json};

use crate::base::words::{grouped, label};
use crate::spec::keys::{Kind, REGION};
use crate::spec::restructure::Item;
use crate::spec::{
    AnchorKind, Edition, EntryKind, EntryList, EntryRef, FieldSource, Geometry, Pattern, Route,
    Word,
};
use crate::study::drawing_edits::addition;
use crate::terrain::Ground;
use crate::ui::commands::{entry, file};
use crate::ui::files::Purpose;
use crate::ui::state::{StudioState, Workspace};
use crate::ui::theme::{caption, muted, theme};
use crate::yaml::Node;

const SECTIONS: [&str; 13] = [
    "meta",
    "terrain",
    "water",
    "climate",
    "biomes",
    "materials",
    "traits",
    "board",
    "sprites",
    "chunks",
    "grade",
    "expect",
    "include",
];

/// Those that the region's edition has.
fn sections(state: &StudioState) -> impl Iterator<Item = EntryRef> + use<> {
    let edition = state.project.tree.as_ref().map(Edition::of).unwrap_or_default();
    let is_known = move |name: &&str| {
        REGION.keys(None).iter().any(|key| key.name == *name && key.since <= edition)
    };
    SECTIONS.into_iter().filter(is_known).map(EntryRef::section)
}

/// All that the outline lists.
pub(in crate::ui) fn listed(state: &StudioState) -> Vec<EntryRef> {
    let mut entries = Vec::new();
    if let Some(world) = &state.project.world {
        let region = world.region();
        entries.extend(region.patterns.iter().map(|pattern| pattern.entry()));
        entries.extend(region.routes.iter().map(|route| route.entry()));
        entries.extend(region.anchors.iter().map(|anchor| anchor.entry()));
        entries.extend(region.terrain.all_layers().map(|layer| layer.entry()));
        entries.extend(region.water.courses.iter().map(|course| course.entry()));
        entries.extend(region.fields.iter().map(|field| field.entry()));
    }
    entries.extend(sections(state));
    entries
}

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(tree) = &workspace.state.project.tree else { return ui.take_available_space() };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        ui.horizontal_wrapped(|ui| {
            for section in sections(workspace.state) {
                let is_selected = workspace.state.selection.entry == section;
                if ui.selectable_label(is_selected, label(&section.id)).clicked() {
                    workspace.select(section);
                }
            }
        });
        for (title, kind) in [
            ("Features", EntryKind::Pattern),
            ("Routes", EntryKind::Route),
            ("Anchors", EntryKind::Anchor),
            ("Layers", EntryKind::Layer),
            ("Finish, after erosion", EntryKind::FinishLayer),
            ("Drawn rivers", EntryKind::Course),
            ("Fields", EntryKind::Field),
        ] {
            let is_drawn = matches!(
                kind,
                EntryKind::FinishLayer | EntryKind::Course | EntryKind::Field | EntryKind::Route
            );
            if is_drawn && !workspace.state.can_draw() {
                continue;
            }
            let list = &EntryList { kind, anchor: None };
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                ui.label(caption(title));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.visuals_mut().widgets.inactive.weak_bg_fill = theme().panel;
                    let menu = ui.menu_button(muted("+ Add").small(), |ui| {
                        add_menu(ui, list, tree, workspace)
                    });
                    menu.response.accessible_name(format!("Add to {}", list.key()));
                });
            });
            rows(ui, list, tree, workspace);
        }
    });
}

fn rows(ui: &mut Ui, list: &EntryList, tree: &Node, workspace: &mut Workspace) {
    for item in tree.find(&list.key()).map_or(&[][..], Node::items) {
        let Some(id) = item.id() else { continue };
        let entry = list.entry(id);
        row(ui, &entry, item, tree, workspace);
        if entry.kind == EntryKind::Anchor {
            rows(ui, &EntryList::patterns_of(id), tree, workspace);
        }
    }
}

fn row(ui: &mut Ui, entry: &EntryRef, item: &Node, tree: &Node, workspace: &mut Workspace) {
    let state = workspace.state;
    let id = entry.id.as_str();
    let is_selected = state.selection.entry == *entry;
    let is_enabled = Item::at(tree, &entry.to_string()).is_none_or(Item::is_enabled);
    let name = if is_enabled { RichText::new(id) } else { muted(id).strikethrough() };
    let source = || {
        FieldSource::KEYS
            .into_iter()
            .find(|key| entry.kind == EntryKind::Field && item.get(key).is_some())
    };
    let kind = item.get("kind").and_then(Node::text).or_else(source).unwrap_or_default();
    let outcome = outcome(entry, state);

    let line = ui.horizontal(|ui| {
        ui.add_space(if entry.anchor.is_some() { 16.0 } else { 0.0 });
        let (slot, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
        if let Some(world) = &state.project.world
            && let Some(Outcome { sprite: Some(sprite), .. }) = &outcome
        {
            let rect = Rect::from_center_size(slot.center(), vec2(16.0, 16.0));
            state.icons.paint_named(ui.painter(), world, sprite, rect);
        }
        let note = match outcome {
            Some(outcome) => outcome.note,
            None => muted(kind),
        };
        let button = Button::selectable(is_selected, name).right_text(note).truncate();
        ui.add(button.min_size(vec2(ui.available_width(), 0.0))).accessible_name(id)
    });
    // The outline scrolls to a new selection once, and then leaves the scrolling to the designer.
    let revealed = Id::unique("revealed");
    if is_selected && ui.data(|data| data.get_temp::<EntryRef>(revealed)).as_ref() != Some(entry) {
        ui.data_mut(|data| data.insert_temp(revealed, entry.clone()));
        line.response.scroll_to_me(None);
    }
    let button = line.inner;
    if button.clicked() {
        workspace.select(entry.clone());
    }
    if button.double_clicked() {
        workspace.ask(entry::rename(entry, state));
    }
    button.context_menu(|ui| {
        entry::menu_items(ui, entry, workspace);
        if entry.kind == EntryKind::Anchor {
            ui.menu_button("Add a pattern here", |ui| {
                add_menu(ui, &EntryList::patterns_of(id), tree, workspace)
            });
        }
    });
}

/// What an anchor, a route or a pattern came to in the last good world.
struct Outcome<'a> {
    sprite: Option<&'a str>,
    note: RichText,
}

fn outcome<'a>(entry: &EntryRef, state: &'a StudioState) -> Option<Outcome<'a>> {
    let world = state.project.world.as_ref()?;
    let region = world.region();
    if let Some(index) = region.anchor_at(entry) {
        let note = match world.anchors[index] {
            Ok(_) => muted(""),
            Err(_) => RichText::new("absent").color(theme().warning),
        };
        return Some(Outcome { sprite: Some(region.anchors[index].kind().name()), note });
    }
    if let Some(position) = region.route_at(entry) {
        let laid = world.laid(position);
        let color = if laid.remarks.is_empty() { theme().muted } else { theme().warning };
        return Some(Outcome {
            sprite: None,
            note: RichText::new(format!("{:.1} km", laid.figures().length / 1000.0)).color(color),
        });
    }
    let index = region.pattern_index(entry.id_if(EntryKind::Pattern)?)?;
    let placed = &world.placed[index];
    let color = if placed.remarks.is_empty() { theme().muted } else { theme().warning };
    let hidden = if state.visibility.shows(&entry.id) { "" } else { "hidden  " };
    let note = RichText::new(format!("{hidden}{}", grouped(placed.instances.len()))).color(color);
    Some(Outcome { sprite: Some(region.patterns[index].sprite()), note })
}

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

pub(super) fn add_menu(ui: &mut Ui, list: &EntryList, tree: &Node, workspace: &mut Workspace) {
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
            let purpose = Purpose::Asset(format!("{added}.{key}"), Some(edit));
            workspace.ask(file::choose("Choose…", purpose));
        } else {
            workspace.requests.edits.push(edit);
        }
        workspace.select(added);
    }
}
