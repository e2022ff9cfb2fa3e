//! Controls for what a pattern writes to a trait and asks of it, which follow that trait's scale.

use eframe::egui::Ui;
use serde_json::{Value, json};

use super::form::{Form, FormField, add_menu};
use super::widgets::{RESET_WIDTH, committed_text, pick, slider, toggled, words_of};
use crate::spec::keys::{Kind, Number};
use crate::spec::{Edit, Scale};
use crate::yaml::Change;

fn is_a_test(path: &[String]) -> bool {
    path.iter().any(|step| step == "where")
}

fn numbers(min: f32, max: f32) -> Number {
    let (low, high) = (f64::from(min).max(-1e6), f64::from(max).min(1e6));
    Number::new(low, high).usually(low.max(-100.0).min(high), high.min(low.max(0.0) + 100.0))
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
        match (scale, is_a_test(&field.path)) {
            (Scale::Range { min, max }, false) => {
                slider(ui, field, value.as_f64().unwrap_or_default(), numbers(*min, *max), width)
                    .map(Value::from)
            }
            (Scale::Levels { names, .. }, false) => {
                pick(ui, field, &words_of(&value), names, width, false).map(Value::from)
            }
            (Scale::Tags(names), false) => Some(
                toggled(words_of(&value), pick(ui, field, &words_of(&value), names, width, true)?)
                    .into(),
            ),
            (Scale::Range { min, max }, true) => {
                let end = |ui: &mut Ui, (end, usual): (&str, &f32)| {
                    let field = field.below(end, field.kind, None);
                    let row = ui.horizontal(|ui| {
                        ui.label(if end == "min" { "≥" } else { "≤" });
                        slider(
                            ui,
                            &field,
                            value[end].as_f64().unwrap_or((*usual).into()),
                            numbers(*min, *max),
                            ui.available_width() - RESET_WIDTH,
                        )
                    });
                    Some((end.to_owned(), row.inner?))
                };
                let (end, number) = ui
                    .vertical(|ui| {
                        [("min", min), ("max", max)]
                            .into_iter()
                            .filter_map(|limit| end(ui, limit))
                            .last()
                    })
                    .inner?;
                let mut test = value.as_object().cloned().unwrap_or_default();
                test.insert(end, number.into());
                Some(test.into())
            }
            (_, true) => word_test(ui, field, &value, scale.words(), width),
        }
    }

    pub(super) fn add_use_of_a_trait(&mut self, ui: &mut Ui, field: &FormField, item: &Kind) {
        let traits = self.world.iter().flat_map(|world| &world.region().traits);
        let unused: Vec<_> = traits
            .filter(|(name, _)| field.node.is_none_or(|node| node.entry(name).is_none()))
            .collect();
        if !unused.is_empty() {
            add_menu(ui, field, "+ Add a trait", |ui| {
                for (name, declared) in
                    unused.into_iter().filter(|(name, _)| ui.button(*name).clicked())
                {
                    let value = match (&declared.scale, is_a_test(&field.path)) {
                        (Scale::Range { .. }, true) => {
                            json!({
                                "min": declared.scale.show(declared.default).parse::<f64>().ok(),
                            })
                        }
                        (Scale::Range { min, max }, false) => json!(
                            numbers(*min, *max).usual.1.floor().max(numbers(*min, *max).usual.0)
                        ),
                        (Scale::Tags(names), false) => json!(names[..names.len().min(1)]),
                        (scale, _) => json!(scale.words().last()),
                    };
                    self.ask(field.below(name, item, None).edit(Change::Set(value)));
                }
            });
        }
        if !is_a_test(&field.path)
            && let Some(name) = committed_text(
                ui,
                &field.path,
                "",
                "New trait…",
                ui.available_width() - RESET_WIDTH,
            )
        {
            let name = crate::base::words::to_id(&name);
            if self.tree.get("traits").is_some_and(|declared| declared.entry(&name).is_none()) {
                self.ask(Edit::set(
                    &format!("traits.{name}"),
                    json!({"levels": ["none", "low", "high"]}),
                ));
            }
            self.ask(field.below(&name, item, None).edit(Change::Set("high".into())));
        }
    }

    /// Once one trait is declared none is inferred, so those in use are written out first.
    pub(super) fn declare_inferred_traits(&mut self) {
        for (name, inferred) in self
            .world
            .filter(|_| self.tree.get("traits").is_none())
            .iter()
            .flat_map(|world| &world.region().traits)
        {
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
    let chosen = toggled(chosen.clone(), pick(ui, field, &chosen, &options, width, true)?);
    let required: Vec<_> = words.iter().filter(|word| chosen.contains(word)).collect();
    let refused: Vec<_> = words.iter().filter(|word| chosen.contains(&negated(word))).collect();
    Some(match (required.is_empty(), refused.is_empty()) {
        (_, true) => json!(required),
        (true, _) => json!({"not": refused}),
        _ => json!({"is": required, "not": refused}),
    })
}
