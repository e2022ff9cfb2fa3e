//! Controls for what a pattern writes to a trait and asks of it, which follow that trait's scale.

use eframe::egui::Ui;
use serde_json::{Value, json};

use super::form::{Form, FormField, add_menu};
use super::widgets::{RESET_WIDTH, committed_text, pick_one, pick_several, slider, words_of};
use crate::base::words::to_id;
use crate::spec::keys::{Kind, Number};
use crate::spec::{Edit, Scale};
use crate::yaml::Change;

fn is_a_test(path: &[String]) -> bool {
    path.iter().any(|step| step == "where")
}

/// The declaration that a trait starts with.
pub(super) fn new_trait() -> Value {
    json!({"levels": ["none", "low", "high"]})
}

/// A range may be open at either end, so its slider covers only the part near zero.
fn numbers(min: f32, max: f32) -> Number {
    let (least, most) = Number::ANY.limits;
    let [low, high] = [min, max].map(|end| f64::from(end).clamp(least, most));
    let usual_low = low.max(-100.0).min(high);
    let usual_high = high.min(low.max(0.0) + 100.0);
    Number::new(low, high).usually(usual_low, usual_high)
}

impl<'a> Form<'a, '_> {
    /// The scale of the declared trait that a field is a value or a test of. Inferred traits take any word.
    pub(super) fn scale_of(&self, field: &FormField) -> Option<&'a Scale> {
        let name = match &field.path[..] {
            [traits, name, default] if traits == "traits" && default == "default" => name,
            [_, .., owner, name]
                if owner == "traits"
                    || owner == "influence" && self.tree.get("traits").is_some() =>
            {
                name
            }
            _ => return None,
        };
        Some(&self.world?.region().traits.get(name)?.scale)
    }

    pub(super) fn trait_control(
        &self,
        ui: &mut Ui,
        field: &FormField,
        scale: &Scale,
        width: f32,
    ) -> Option<Value> {
        let value = field.value();
        match scale {
            Scale::Range { min, max } if is_a_test(&field.path) => {
                range_test(ui, field, &value, *min, *max)
            }
            _ if is_a_test(&field.path) => word_test(ui, field, &value, scale.words(), width),
            Scale::Range { min, max } => {
                let before = value.as_f64().unwrap_or_default();
                slider(ui, field, before, numbers(*min, *max), width).map(Value::from)
            }
            Scale::Levels { names, .. } => {
                pick_one(ui, field, &words_of(&value), names, width).map(Value::from)
            }
            Scale::Tags(names) => {
                pick_several(ui, field, words_of(&value), names, width).map(Value::from)
            }
        }
    }

    pub(super) fn add_use_of_a_trait(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        let traits = self.world.iter().flat_map(|world| &world.region().traits);
        let unused: Vec<_> = traits
            .filter(|(name, _)| field.node.is_none_or(|node| node.entry(name).is_none()))
            .collect();
        if !unused.is_empty() {
            add_menu(ui, field, "+ Add a trait", |ui| {
                for (name, declared) in unused {
                    if !ui.button(name).clicked() {
                        continue;
                    }
                    let value = match &declared.scale {
                        Scale::Range { .. } if is_a_test(&field.path) => {
                            let default = declared.scale.show(declared.default).parse::<f64>().ok();
                            json!({"min": default})
                        }
                        Scale::Range { min, max } => {
                            let (low, high) = numbers(*min, *max).usual;
                            json!(high.floor().max(low))
                        }
                        Scale::Tags(names) if !is_a_test(&field.path) => {
                            json!(names[..names.len().min(1)])
                        }
                        scale => json!(scale.words().last()),
                    };
                    self.ask(field.below(name, item, None).edit(Change::Set(value)));
                }
            });
        }
        if is_a_test(&field.path) {
            return;
        }
        let width = ui.available_width() - RESET_WIDTH;
        let Some(typed) = committed_text(ui, &field.path, "", "New trait…", width) else {
            return;
        };
        let name = to_id(&typed);
        if self.tree.get("traits").is_some_and(|declared| declared.entry(&name).is_none()) {
            self.ask(Edit::set(&format!("traits.{name}"), new_trait()));
        }
        self.ask(field.below(&name, item, None).edit(Change::Set("high".into())));
    }

    /// Once one trait is declared none is inferred, so those in use are written out first.
    pub(super) fn declare_inferred_traits(&mut self) {
        let Some(world) = self.world else { return };
        if self.tree.get("traits").is_some() {
            return;
        }
        for (name, inferred) in &world.region().traits {
            let declaration = match &inferred.scale {
                Scale::Levels { names, .. } => json!({"levels": names}),
                Scale::Tags(names) => json!({"tags": names}),
                Scale::Range { min, max } => {
                    json!({"range": {"min": min.floor(), "max": max.ceil()}, "default": 0})
                }
            };
            self.ask(Edit::set(&format!("traits.{name}"), declaration));
        }
    }
}

/// A slider for the least that a trait may be, and one for the most.
fn range_test(ui: &mut Ui, field: &FormField, value: &Value, min: f32, max: f32) -> Option<Value> {
    let mut moved = None;
    ui.vertical(|ui| {
        for (end, sign, unset) in [("min", "≥", min), ("max", "≤", max)] {
            let end_field = field.below(end, field.kind, None);
            let before = value[end].as_f64().unwrap_or(unset.into());
            ui.horizontal(|ui| {
                ui.label(sign);
                let width = ui.available_width() - RESET_WIDTH;
                if let Some(number) = slider(ui, &end_field, before, numbers(min, max), width) {
                    moved = Some((end, number));
                }
            });
        }
    });
    let (end, number) = moved?;
    let mut test = value.as_object().cloned().unwrap_or_default();
    test.insert(end.to_owned(), number.into());
    Some(test.into())
}

/// Each word can be required or ruled out.
fn word_test(
    ui: &mut Ui,
    field: &FormField,
    value: &Value,
    words: &[String],
    width: f32,
) -> Option<Value> {
    let (required, refused) =
        if value.is_object() { (&value["is"], &value["not"]) } else { (value, &Value::Null) };
    let negated = |word: &String| format!("not {word}");
    let chosen: Vec<String> =
        words_of(required).into_iter().chain(words_of(refused).iter().map(negated)).collect();
    let options: Vec<String> = words.iter().cloned().chain(words.iter().map(negated)).collect();
    let chosen = pick_several(ui, field, chosen, &options, width)?;
    let required: Vec<_> = words.iter().filter(|word| chosen.contains(word)).collect();
    let refused: Vec<_> = words.iter().filter(|word| chosen.contains(&negated(word))).collect();
    if refused.is_empty() {
        Some(json!(required))
    } else if required.is_empty() {
        Some(json!({"not": refused}))
    } else {
        Some(json!({"is": required, "not": refused}))
    }
}
