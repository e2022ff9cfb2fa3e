//! Lists and dictionaries in the form, and adding to them.

use eframe::egui::Ui;
use serde_json::{Value, json};

use super::form::{Form, FormField, add_menu, quiet};
use super::widgets::{RESET_WIDTH, committed_text};
use crate::base::words::{is_id, to_id};
use crate::spec::keys::{Kind, Referent};
use crate::spec::restructure::rules_in_order;
use crate::spec::{Axis, Word};
use crate::yaml::{Change, Node};

fn append(field: &FormField, item: Value) -> crate::spec::Edit {
    field.edit(Change::Insert(usize::MAX, item))
}

/// Whatever is typed, as an id.
fn typed_id(ui: &mut Ui, field: &FormField, hint: &str) -> Option<String> {
    let typed = committed_text(ui, &field.path, "", hint, ui.available_width() - RESET_WIDTH)?;
    Some(if is_id(&typed) { typed } else { to_id(&typed) })
}

impl Form<'_, '_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        let mut items: Vec<_> =
            field.node.map_or(&[][..], Node::items).iter().enumerate().collect();
        if field.path == ["biomes", "rules"] {
            let order = rules_in_order(self.tree);
            items.sort_by_key(|(_, rule)| order.iter().position(|&id| rule.id() == Some(id)));
        }
        for (position, node) in items {
            let step = node.id().map_or(position.to_string(), str::to_owned);
            let title = node
                .id()
                .or_else(|| node.entries().first()?.node.text())
                .map_or(step.clone(), str::to_owned);
            let title = ["Width", "Depth"]
                .get(position)
                .filter(|_| field.path == ["terrain", "size"])
                .map_or(title, |&side| side.to_owned());
            let title =
                if matches!(item, Kind::Path) { format!("File {}", position + 1) } else { title };
            let member = field.below(&step, item, Some(node));
            self.entry(
                ui,
                &title,
                &FormField {
                    inherited: node.entry("id").map_or(member.inherited, |id| id.inherited),
                    ..member
                },
                true,
            );
        }
        if field.path == ["terrain", "size"] {
            let square = field
                .node
                .map(Node::items)
                .filter(|sides| sides.len() == 1)
                .map(|sides| sides[0].to_value());
            if let Some(side) = square.filter(|_| ui.add(quiet("+ A depth of its own")).clicked()) {
                self.ask(append(field, side));
            }
        } else if field.path == ["expect"] {
            self.add_expectation(ui, field);
        } else if item.keys(None).first().is_some_and(|key| key.name == "id") {
            self.add_by_id(ui, field, item);
        } else if ui
            .add(quiet("+ Add"))
            .accessible_name(format!("Add to {}", field.name()))
            .clicked()
        {
            self.add_another(field, item);
        }
    }

    fn add_by_id(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        let Some(id) = typed_id(ui, field, "Add by id…") else { return };
        let mut entry = json!({"id": id});
        // A rule that is not named after a biome must say which it gives.
        if item.child("biome", None).is_some()
            && self.tree.find(&format!("biomes.types.{id}")).is_none()
        {
            entry["biome"] = json!("temperate_grassland");
        }
        self.ask(append(field, entry));
    }

    fn add_another(&mut self, field: &FormField, item: &Kind) {
        let items = field.node.map_or(&[][..], Node::items);
        let mut new = self.initial(item, &field.path);
        match (item, items.last().map(Node::to_value)) {
            (Kind::Path, _) => {
                return self.browse(
                    format!("{}.{}", field.path.join("."), items.len()),
                    Some(append(field, new)),
                );
            }
            // A step on from the last, so that a curve goes on rising and a path goes somewhere.
            (Kind::Pair(_), Some(last)) => {
                new = json!([0, 1].map(|part| last[part].as_f64().unwrap_or_default() + 100.0))
            }
            _ if new.get("index").is_some() => {
                new["index"] = items
                    .iter()
                    .filter_map(|pin| pin.get("index")?.to_value().as_u64())
                    .max()
                    .map_or(0, |last| last + 1)
                    .into();
            }
            _ => {}
        }
        self.ask(append(field, new));
    }

    fn add_expectation(&mut self, ui: &mut Ui, field: &FormField) {
        let subjects = [
            ("A pattern's count", "pattern", self.names(Referent::Pattern, &[])),
            ("An anchor", "anchor", self.names(Referent::Anchor, &[])),
            ("A biome's share", "biome", self.names(Referent::Biome, &[])),
            ("An axis's score", "axis", Axis::NAMES.iter().map(|&name| name.to_owned()).collect()),
        ];
        add_menu(ui, field, "+ Add", |ui| {
            for (title, key, names) in subjects.iter().filter(|(.., names)| !names.is_empty()) {
                if ui.button(*title).clicked() {
                    self.ask(append(field, json!({*key: names[0]})));
                }
            }
        });
    }

    pub(super) fn dictionary(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        for entry in field.node.map_or(&[][..], Node::entries) {
            self.entry(ui, &entry.key, &field.below(&entry.key, item, Some(&entry.node)), true);
        }
        // Art is chosen in the gallery.
        if matches!(item, Kind::Path) {
            return;
        }
        let is_declaring = field.path == ["traits"];
        if !is_declaring && field.path.last().is_some_and(|last| last != "properties") {
            return self.add_use_of_a_trait(ui, field, item);
        }
        let typed = if is_declaring {
            typed_id(ui, field, "Add by name…")
        } else {
            committed_text(ui, &field.path, "", "Add by name…", ui.available_width() - RESET_WIDTH)
        };
        if let Some(name) =
            typed.filter(|name| field.node.is_none_or(|node| node.entry(name).is_none()))
        {
            if is_declaring {
                self.declare_inferred_traits();
            }
            let value =
                if is_declaring { json!({"levels": ["none", "low", "high"]}) } else { json!("") };
            self.ask(field.below(&name, item, None).edit(Change::Set(value)));
        }
    }
}
