//! The region's outline: its sections, layers, anchors and patterns.

use eframe::egui::{Align, Button, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use serde_json::{Value, json};

use super::theme::{THEME, caption, muted};
use super::workspace::{Selection, Workspace};
use crate::base::words::{grouped, label};
use crate::spec::keys::{Kind, REGION};
use crate::spec::{AnchorKind, Edit, Word, presets};
use crate::yaml::{Change, Node};

const SECTIONS: [&str; 11] = [
    "meta", "terrain", "water", "climate", "biomes", "traits", "sprites", "chunks", "grade",
    "expect", "include",
];
const LAYERS: &str = "terrain.layers";

/// The outline's entry that holds a key.
pub(super) fn entry_for(key: &str) -> String {
    let steps: Vec<&str> = key.split('.').collect();
    let length = match steps[..] {
        ["anchors", _, "features", _, ..] => 4,
        ["terrain", "layers", _, ..] => 3,
        ["anchors" | "features", _, ..] => 2,
        _ => 1,
    };
    steps[..length].join(".")
}

pub(super) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let Some(tree) = &workspace.project.tree else { return ui.take_available_space() };
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().button_padding = vec2(4.0, 1.0);
        ui.horizontal_wrapped(|ui| {
            for section in &SECTIONS {
                if ui
                    .selectable_label(workspace.shared.selection.key == *section, label(section))
                    .clicked()
                {
                    workspace.shared.selection = Selection::of(*section);
                }
            }
        });
        for (title, list) in [("Features", "features"), ("Anchors", "anchors"), ("Layers", LAYERS)]
        {
            ui.add_space(4.0);
            ui.horizontal(|ui| {
                ui.label(caption(title));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.visuals_mut().widgets.inactive.weak_bg_fill = THEME.panel;
                    let menu = ui.menu_button(muted("+ Add").small(), |ui| {
                        add_menu(ui, list, tree, workspace)
                    });
                    menu.response.accessible_name(format!("Add to {list}"));
                });
            });
            entries(ui, list, tree, workspace, 0.0);
        }
    });
}

fn entries(ui: &mut Ui, list: &str, tree: &Node, workspace: &mut Workspace, indent: f32) {
    let items = tree.find(list).map_or(&[][..], Node::items);
    for (position, item) in items.iter().enumerate() {
        let Some(id) = item.id() else { continue };
        let key = format!("{list}.{id}");
        let (sprite, note) = summary(list, item, workspace);
        let enabled = item.get("enabled").is_none_or(|flag| flag.to_value() != false);
        let name = if enabled { RichText::new(id) } else { muted(id).strikethrough() };
        let response = ui.horizontal(|ui| {
            ui.add_space(indent);
            let (slot, _) = ui.allocate_exact_size(vec2(18.0, 18.0), Sense::hover());
            if let Some((world, sprite)) = workspace.project.world.as_ref().zip(sprite) {
                workspace.shared.icons.paint_named(
                    ui.painter(),
                    world,
                    sprite,
                    Rect::from_center_size(slot.center(), vec2(16.0, 16.0)),
                );
            }
            let row = Button::selectable(workspace.shared.selection.key == key, name)
                .right_text(note)
                .truncate();
            ui.add(row.min_size(vec2(ui.available_width(), 0.0))).accessible_name(id)
        });
        if response.inner.clicked() {
            workspace.shared.selection = Selection::of(&key);
        }
        response.inner.context_menu(|ui| {
            let mut offer = |ui: &mut Ui, text, possible, edit: Edit| {
                if ui.add_enabled(possible, Button::new(text)).clicked() {
                    workspace.requests.edits.push(edit);
                }
            };
            offer(
                ui,
                "Move up",
                position > 0,
                Edit::new(list, Change::Swap(position.saturating_sub(1))),
            );
            offer(
                ui,
                "Move down",
                position + 1 < items.len(),
                Edit::new(list, Change::Swap(position)),
            );
            offer(ui, "Delete", true, Edit::new(&key, Change::Remove));
            if list == "anchors" {
                ui.menu_button("Add a pattern here", |ui| {
                    add_menu(ui, &format!("{key}.features"), tree, workspace)
                });
            }
        });
        if list == "anchors" {
            entries(ui, &format!("{key}.features"), tree, workspace, 16.0);
        }
    }
}

/// An entry's sprite, and what it came to.
fn summary<'a>(list: &str, item: &Node, workspace: &Workspace<'a>) -> (Option<&'a str>, RichText) {
    let (world, id) = (workspace.project.world.as_deref(), item.id().unwrap_or_default());
    let from_world = world.and_then(|world| {
        let region = world.region();
        if list == "anchors" {
            let index = region.anchor_index(id)?;
            let note = if world.anchors[index].is_ok() {
                muted("")
            } else {
                RichText::new("absent").color(THEME.warning)
            };
            return Some((Some(region.anchors[index].kind().name()), note));
        }
        let index = region.pattern_index(id).filter(|_| list != LAYERS)?;
        let placed = &world.placed[index];
        let color = if placed.remarks.is_empty() { THEME.muted } else { THEME.warning };
        let hidden = if workspace.shared.visibility.shows(id) { "" } else { "hidden  " };
        Some((
            Some(region.patterns[index].sprite()),
            RichText::new(format!("{hidden}{}", grouped(placed.instances.len()))).color(color),
        ))
    });
    from_world
        .unwrap_or_else(|| (None, muted(item.get("kind").and_then(Node::text).unwrap_or_default())))
}

fn add_menu(ui: &mut Ui, list: &str, tree: &Node, workspace: &mut Workspace) {
    let centre =
        workspace.project.ground().map(|ground| ground.lattice().centre()).unwrap_or_default();
    let layer = REGION.at(LAYERS, tree).and_then(|layers| layers.child("0", None));
    let offers: Vec<(&str, Value)> = match (list, layer) {
        (LAYERS, Some(Kind::Tagged { kinds, .. })) => {
            let needs = |kind| {
                if kind == "heightmap" {
                    json!({"kind": kind, "path": "heightmap.png"})
                } else {
                    json!({"kind": kind})
                }
            };
            kinds.iter().map(|kind| (kind.name, needs(kind.name))).collect()
        }
        ("anchors", _) => {
            let needs = |kind| {
                if kind == "point" {
                    json!({"at": [centre.x.round(), centre.z.round()]})
                } else {
                    json!({"kind": kind})
                }
            };
            AnchorKind::NAMES.iter().map(|&kind| (kind, needs(kind))).collect()
        }
        _ => presets()
            .iter()
            .filter_map(Node::id)
            .map(|preset| (preset, json!({"use": preset})))
            .chain([("blank", json!({}))])
            .collect(),
    };
    for (name, keys) in offers {
        if ui.button(label(name)).clicked() {
            ui.close();
            let id = tree.unused_id(name);
            let mut entry = json!({"id": id});
            keys.as_object()
                .into_iter()
                .flatten()
                .for_each(|(key, value)| entry[key] = value.clone());
            workspace.requests.edits.push(Edit::new(list, Change::Insert(usize::MAX, entry)));
            workspace.shared.selection = Selection::of(format!("{list}.{id}"));
        }
    }
}
