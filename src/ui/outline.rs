//! The region's outline: its sections, layers, anchors and patterns.

use eframe::egui::{Align, Button, Id, Layout, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use serde_json::{Value, json};

use super::commands::{Command, OnEntry, entry_items};
use super::files::Purpose;
use super::theme::{caption, muted, theme};
use super::workspace::{Selection, Workspace};
use crate::base::words::{grouped, label};
use crate::spec::keys::{Kind, REGION};
use crate::spec::restructure::Item;
use crate::spec::{AnchorKind, Edit, Word};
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

/// The keys of all that the outline lists.
pub(super) fn keys(workspace: &Workspace) -> Vec<String> {
    let regions = workspace.project.world.iter().map(|world| world.region());
    let entries = regions.flat_map(|region| {
        let layers = region.terrain.layers.iter().map(|layer| layer.key());
        region
            .patterns
            .iter()
            .map(|pattern| pattern.key())
            .chain(region.anchors.iter().map(|anchor| anchor.key()))
            .chain(layers)
    });
    entries.chain(SECTIONS.map(str::to_owned)).collect()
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
                    ui.visuals_mut().widgets.inactive.weak_bg_fill = theme().panel;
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
    for item in tree.find(list).map_or(&[][..], Node::items) {
        let Some(id) = item.id() else { continue };
        let key = format!("{list}.{id}");
        let (sprite, note) = summary(list, item, workspace);
        let enabled = Item::at(tree, &key).is_none_or(Item::is_enabled);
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
        if workspace.shared.selection.key == key
            && ui.data_mut(|data| {
                data.get_temp::<String>(Id::unique("revealed")).as_ref() != Some(&key)
            })
        {
            ui.data_mut(|data| data.insert_temp(Id::unique("revealed"), key.clone()));
            response.response.scroll_to_me(None);
        }
        workspace.requests.commands.extend(
            response.inner.double_clicked().then(|| Command::Entry(OnEntry::Rename, key.clone())),
        );
        if response.inner.clicked() {
            workspace.shared.selection = Selection::of(&key);
        }
        response.inner.context_menu(|ui| {
            entry_items(ui, &key, workspace);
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
    let world = workspace.project.world.as_deref();
    let id = item.id().unwrap_or_default();
    let from_world = world.and_then(|world| {
        let region = world.region();
        if list == "anchors" {
            let index = region.anchor_index(id)?;
            let note = if world.anchors[index].is_ok() {
                muted("")
            } else {
                RichText::new("absent").color(theme().warning)
            };
            return Some((Some(region.anchors[index].kind().name()), note));
        }
        let index = region.pattern_index(id).filter(|_| list != LAYERS)?;
        let placed = &world.placed[index];
        let color = if placed.remarks.is_empty() { theme().muted } else { theme().warning };
        let hidden = if workspace.shared.visibility.shows(id) { "" } else { "hidden  " };
        Some((
            Some(region.patterns[index].sprite()),
            RichText::new(format!("{hidden}{}", grouped(placed.instances.len()))).color(color),
        ))
    });
    from_world
        .unwrap_or_else(|| (None, muted(item.get("kind").and_then(Node::text).unwrap_or_default())))
}

pub(super) fn add_menu(ui: &mut Ui, list: &str, tree: &Node, workspace: &mut Workspace) {
    let centre =
        workspace.project.ground().map(|ground| ground.lattice().centre()).unwrap_or_default();
    let layer = REGION.at(LAYERS, tree).and_then(|layers| layers.child("0", None));
    let offers: Vec<(&str, Value)> = match (list, layer) {
        (LAYERS, Some(Kind::Tagged { kinds, .. })) => {
            kinds.iter().map(|kind| (kind.name, json!({"kind": kind.name}))).collect()
        }
        ("anchors", _) => {
            let needs = |kind| {
                if kind == "point" {
                    json!({"at": [centre.x.round(), centre.z.round()]})
                } else if tree.unused_id(kind) == kind {
                    json!({})
                } else {
                    json!({"kind": kind})
                }
            };
            AnchorKind::NAMES.iter().map(|&kind| (kind, needs(kind))).collect()
        }
        _ => (workspace.project.world.iter().flat_map(|world| &world.definition.templates))
            .map(|template| (template.as_str(), json!({"use": template})))
            .chain([("blank", json!({}))])
            .collect(),
    };
    for (name, keys) in offers {
        if ui.button(label(name)).clicked() {
            ui.close();
            let id = tree.unused_id(name);
            let mut entry = json!({"id": id});
            for (key, value) in keys.as_object().into_iter().flatten() {
                entry[key] = value.clone();
            }
            let edit = Edit::new(list, Change::Insert(usize::MAX, entry));
            if keys["kind"] == "heightmap" {
                workspace
                    .requests
                    .commands
                    .push(Command::Ask(Purpose::Asset(format!("{list}.{id}.path"), Some(edit))))
            } else {
                workspace.requests.edits.push(edit)
            }
            workspace.shared.selection = Selection::of(format!("{list}.{id}"));
        }
    }
}
