//! Lists and dictionaries in the form, and adding to them.

use eframe::egui::Ui;
use serde_json::{Value, json};

use super::form::{BY_SPRITE, Form, FormField, add_menu, quiet_button};
use super::traits::new_trait;
use super::widgets::{RESET_WIDTH, committed_text};
use crate::base::words::{grouped, is_id, to_id};
use crate::spec::keys::{Kind, Referent};
use crate::spec::restructure::rules_in_order;
use crate::spec::{Axis, Edit, Word};
use crate::study::fairness_edits::{equal_counts, equal_territories, equal_walks, possible_starts};
use crate::yaml::{Change, Node};

const MOST_ROWS: usize = 60;

fn append(field: &FormField, item: Value) -> Edit {
    field.edit(Change::Insert(usize::MAX, item))
}

/// Whatever is typed, as an id.
fn typed_id(ui: &mut Ui, field: &FormField, hint: &str) -> Option<String> {
    let typed = committed_text(ui, &field.path, "", hint, ui.available_width() - RESET_WIDTH)?;
    Some(if is_id(&typed) { typed } else { to_id(&typed) })
}

/// What to call the item at a position of a list.
fn item_title(list: &FormField, kind: &Kind, position: usize, node: &Node) -> String {
    if matches!(kind, Kind::Path) {
        return format!("File {}", position + 1);
    }
    if list.path == ["terrain", "size"]
        && let Some(&side) = ["Width", "Depth"].get(position)
    {
        return side.to_owned();
    }
    let first_value = node.entries().first().and_then(|entry| entry.node.text());
    match node.id().or(first_value).or(node.text()) {
        Some(title) => title.to_owned(),
        None => position.to_string(),
    }
}

impl Form<'_, '_> {
    pub(super) fn list(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        let mut items: Vec<_> =
            field.node.map_or(&[][..], Node::items).iter().enumerate().collect();
        if matches!(&field.path[..], [_, list] if list == "rules") {
            let order = rules_in_order(self.tree, &field.path.join("."));
            items.sort_by_key(|(_, rule)| order.iter().position(|&id| rule.id() == Some(id)));
        }
        let hidden = self.leave_out_early_items(ui, field, items.len());
        for (position, node) in items.into_iter().skip(hidden) {
            let step = node.id().map_or(position.to_string(), str::to_owned);
            let mut member = field.below(&step, item, Some(node));
            if let Some(id) = node.entry("id") {
                member.inherited = id.inherited;
            }
            self.entry(ui, &item_title(field, item, position, node), &member, true);
        }
        if field.path == ["terrain", "size"] {
            if let Some([side]) = field.node.map(Node::items)
                && ui.add(quiet_button("+ A depth of its own")).clicked()
            {
                self.ask(append(field, side.to_value()));
            }
        } else if field.path == ["expect"] {
            self.add_expectation(ui, field);
        } else if item.keys(None).first().is_some_and(|key| key.name == "id") {
            self.add_by_id(ui, field, item);
        } else {
            let button =
                ui.add(quiet_button("+ Add")).accessible_name(format!("Add to {}", field.name()));
            if button.clicked() {
                self.add_another(field, item);
            }
        }
    }

    /// How many items at the start of a long list get no row, which would take too long to lay out.
    fn leave_out_early_items(&self, ui: &mut Ui, field: &FormField, count: usize) -> usize {
        let id = ui.make_persistent_id((&field.path, "rows"));
        let shown = ui.data(|data| data.get_temp(id)).unwrap_or(MOST_ROWS);
        let hidden = count.saturating_sub(shown);
        if hidden > 0
            && ui
                .add(quiet_button(&format!("Show more of the {} before these", grouped(hidden))))
                .clicked()
        {
            ui.data_mut(|data| data.insert_temp(id, shown + MOST_ROWS));
        }
        hidden
    }

    fn add_use_of_a_field(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        let mut unused = self.names(Referent::Field, &field.path);
        unused.retain(|name| field.node.is_none_or(|node| node.entry(name).is_none()));
        if unused.is_empty() {
            return;
        }
        add_menu(ui, field, "+ Add a field", |ui| {
            for name in unused {
                if ui.button(&name).clicked() {
                    let value = if matches!(item, Kind::Choice(_)) {
                        json!("high")
                    } else {
                        json!({"min": 0.5})
                    };
                    self.ask(field.below(&name, item, None).edit(Change::Set(value)));
                }
            }
        });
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
        if item.child("material", None).is_some()
            && !self.names(Referent::Material, &[]).contains(&id)
        {
            entry["material"] = json!("rock");
        }
        self.ask(append(field, entry));
    }

    fn add_another(&mut self, field: &FormField, item: &Kind) {
        let items = field.node.map_or(&[][..], Node::items);
        let mut new = self.initial(item, &field.path);
        if matches!(item, Kind::Path) {
            let key = format!("{}.{}", field.path.join("."), items.len());
            self.browse(key, Some(append(field, new)));
            return;
        }
        if field.path == ["sprites", "sheets"] {
            let key = format!("sprites.sheets.{}.image", items.len());
            self.browse(key, Some(append(field, new)));
            return;
        }
        if matches!(item, Kind::Pair(_))
            && let Some(last) = items.last()
        {
            // A step on from the last, so that a curve goes on rising and a path goes somewhere.
            let last = last.to_value();
            new = json!([0, 1].map(|part| last[part].as_f64().unwrap_or_default() + 100.0));
        } else if new.get("index").is_some() {
            let taken = items.iter().filter_map(|pin| pin.get("index")?.to_value().as_u64());
            new["index"] = taken.max().map_or(0, |highest| highest + 1).into();
            new["at"] =
                json!(self.world.map(|world| world.ground.lattice().centre()).unwrap_or_default());
        }
        self.ask(append(field, new));
    }

    fn add_expectation(&mut self, ui: &mut Ui, field: &FormField) {
        let subjects = [
            ("A pattern's count", "pattern", self.names(Referent::Pattern, &[])),
            ("An anchor", "anchor", self.names(Referent::Anchor, &[])),
            ("A biome's share", "biome", self.names(Referent::Biome, &[])),
            (
                "A place that cannot be left",
                "enclosed",
                [self.names(Referent::Anchor, &[]), self.names(Referent::Pattern, &[])].concat(),
            ),
            ("A route that joins all its places", "connected", self.names(Referent::Route, &[])),
            ("An axis's score", "axis", Axis::NAMES.iter().map(|&name| name.to_owned()).collect()),
        ];
        add_menu(ui, field, "+ Add", |ui| {
            for (title, key, names) in subjects.iter().filter(|(.., names)| !names.is_empty()) {
                if ui.button(*title).clicked() {
                    self.ask(append(field, json!({*key: names[0]})));
                }
            }
            for (title, comparison) in self.comparisons() {
                if ui.button(title).clicked() {
                    self.ask(append(field, comparison));
                }
            }
        });
    }

    /// The expectations that compare starts, with a guess at which those are.
    fn comparisons(&self) -> Vec<(&'static str, Value)> {
        let world = self.world.filter(|_| self.workspace.state.has_edition_2());
        let Some(start) = world.and_then(|world| possible_starts(world).next()) else {
            return Vec::new();
        };
        let start = &start.id;
        let other = self.names(Referent::Pattern, &[]).into_iter().find(|id| id != start);
        let mut all = vec![
            ("Equal territories", equal_territories(start)),
            ("Equal walks", equal_walks(start, other.as_ref().unwrap_or(start))),
        ];
        all.extend(other.map(|other| ("Equal counts for each start", equal_counts(start, &other))));
        all
    }

    pub(super) fn dictionary(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        for entry in field.node.map_or(&[][..], Node::entries) {
            self.entry(ui, &entry.key, &field.below(&entry.key, item, Some(&entry.node)), true);
        }
        if matches!(&field.path[..], [section, key] if section == "sprites" && BY_SPRITE.contains(&&**key))
        {
            return;
        }
        if field.path.last().is_some_and(|last| last == "fields") {
            return self.add_use_of_a_field(ui, field, item);
        }
        let is_declaring = field.path == ["traits"];
        if !is_declaring
            && field.path.last().is_some_and(|last| last != "properties" && last != "vary")
        {
            return self.add_use_of_a_trait(ui, field, item);
        }
        let typed = if is_declaring {
            typed_id(ui, field, "Add by name…")
        } else {
            committed_text(ui, &field.path, "", "Add by name…", ui.available_width() - RESET_WIDTH)
        };
        let Some(name) = typed else { return };
        if field.node.is_some_and(|node| node.entry(&name).is_some()) {
            return;
        }
        let value = if is_declaring {
            self.declare_inferred_traits();
            new_trait()
        } else if field.path.last().is_some_and(|last| last == "vary") {
            json!({"pick": ["one", "two"]})
        } else {
            json!("")
        };
        self.ask(field.below(&name, item, None).edit(Change::Set(value)));
    }
}
