//! The control for each kind of value.

use eframe::egui::{
    ComboBox, DragValue, Key, PopupCloseBehavior, Response, Slider, SliderClamping, TextEdit, Ui,
    vec2,
};
use serde_json::{Value, json};

use super::form::{Form, FormField};
use crate::base::color::Color;
use crate::base::math::round_to;
use crate::spec::keys::{Kind, Number};
use crate::spec::typed_value;
use crate::ui::widgets::long_menu::long_menu;
use crate::yaml;
use crate::yaml::Node;

/// Kept free at the right of each row for its remove button.
pub(super) const RESET_WIDTH: f32 = 22.0;
const NUMBER_WIDTH: f32 = 62.0;
/// Dragging a number this many points takes it across its usual span.
const DRAG_ACROSS_SPAN: f64 = 400.0;
/// A slider is logarithmic if its top is at least this many times its bottom.
const LOGARITHMIC_RATIO: f64 = 100.0;

/// As many decimals as a slider over the number's usual span can tell apart.
pub(super) fn rounded(value: f64, number: Number) -> f64 {
    let span = number.usual.1 - number.usual.0;
    let decimals = if number.whole || span > 200.0 {
        0
    } else if span > 10.0 {
        1
    } else {
        2
    };
    round_to(value, decimals)
}

fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => yaml::flow(other),
    }
}

pub(super) fn words_of(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::Array(items) => items.iter().map(text_of).collect(),
        lone => vec![text_of(lone)],
    }
}

/// The words with one more or, if it is among them, without it.
fn toggled(mut words: Vec<String>, word: String) -> Vec<String> {
    match words.iter().position(|held| *held == word) {
        Some(position) => {
            words.remove(position);
        }
        None => words.push(word),
    }
    words
}

impl Form<'_, '_> {
    /// The span and the unit of the field that an end of a range is about, if it is about one.
    fn number_of_a_field(&self, path: &[String]) -> Option<Number> {
        let [_, .., owner, name, _] = path else { return None };
        let field = self.world?.fields.find_named(name).filter(|_| owner == "fields")?;
        Some(field.number())
    }

    /// The new value, if the designer has just changed it.
    pub(super) fn control(&mut self, ui: &mut Ui, field: &FormField) -> Option<Value> {
        let value = field.value();
        let width = ui.available_width() - RESET_WIDTH;
        if let Some(scale) = self.scale_of(field) {
            return self.trait_control(ui, field, scale, width);
        }
        let text =
            field.node.and_then(|node| node.text()).map_or_else(|| text_of(&value), str::to_owned);
        let options = |kind: &Kind| match kind {
            Kind::Choice(words) => words.iter().map(|&word| word.to_owned()).collect(),
            Kind::Reference(target) => self.names(*target, &field.path),
            _ => Vec::new(),
        };
        match field.kind {
            Kind::Number(number) => {
                let number = &self.number_of_a_field(&field.path).unwrap_or(*number);
                let before = number.parse(&text).unwrap_or(number.usual.0);
                slider(ui, field, before, *number, width).map(Value::from)
            }
            Kind::Flag => checkbox(ui, field, &text),
            Kind::Color => color_button(ui, field, &text, value),
            Kind::Pair(number) => pair(ui, field, &value, *number, width),
            Kind::Choice(_) | Kind::Reference(_) => {
                pick_one(ui, field, &[text], &options(field.kind), width).map(Value::from)
            }
            Kind::OneOf(variants) => {
                let current =
                    value.as_object().and_then(|one| one.keys().next().cloned()).unwrap_or(text);
                let names: Vec<String> =
                    variants.iter().map(|variant| variant.name.to_owned()).collect();
                let picked = pick_one(ui, field, std::slice::from_ref(&current), &names, width)?;
                if picked == current {
                    return None;
                }
                let variant = variants.iter().find(|variant| variant.name == picked)?;
                Some(self.variant(variant, &field.path))
            }
            Kind::List { item, .. } if matches!(**item, Kind::Text) => {
                let typed =
                    committed_text(ui, &field.path, &words_of(&value).join(", "), "", width)?;
                Some(between_commas(&typed).collect())
            }
            Kind::List { item, .. } if matches!(**item, Kind::Anything) => {
                let written = field.node.map_or(&[][..], Node::items).iter().filter_map(Node::text);
                let written = Vec::from_iter(written).join(", ");
                let typed = committed_text(ui, &field.path, &written, "", width)?;
                Some(between_commas(&typed).map(|word| typed_value(Some(item), word)).collect())
            }
            Kind::List { item, .. } => {
                pick_several(ui, field, words_of(&value), &options(item), width).map(Value::from)
            }
            Kind::Path => {
                let browse =
                    ui.small_button("…").accessible_name(format!("Choose {}", field.name()));
                if browse.clicked() {
                    self.browse(field.path.join("."), None);
                }
                committed_text(ui, &field.path, &text, "", ui.available_width() - RESET_WIDTH)
                    .map(Value::from)
            }
            Kind::Id | Kind::TypeName if field.path != ["meta", "name"] => {
                let menu = ui.menu_button("…", |ui| {
                    let known = self.suggestions(field.kind);
                    let mut clicked = None;
                    long_menu(ui, |ui| {
                        for name in known {
                            if ui.button(&name).clicked() {
                                clicked = Some(name);
                            }
                        }
                    });
                    clicked
                });
                menu.response.accessible_name(format!("Choose {}", field.name()));
                committed_text(ui, &field.path, &text, "", ui.available_width() - RESET_WIDTH)
                    .or(menu.inner.flatten())
                    .map(Value::from)
            }
            Kind::Amount | Kind::Anything => {
                let typed = committed_text(ui, &field.path, &text, "", width)?;
                Some(if typed.is_empty() {
                    Value::Null
                } else {
                    typed_value(Some(field.kind), &typed)
                })
            }
            _ => committed_text(ui, &field.path, &text, "", width).map(Value::from),
        }
    }
}

fn checkbox(ui: &mut Ui, field: &FormField, text: &str) -> Option<Value> {
    let mut is_on = matches!(&*text.to_lowercase(), "true" | "yes" | "on");
    let response = ui.checkbox(&mut is_on, "").accessible_name(field.name());
    if response.changed() { Some(is_on.into()) } else { None }
}

/// A colour is written as text, or as a list of red, green and blue.
fn color_button(ui: &mut Ui, field: &FormField, text: &str, value: Value) -> Option<Value> {
    let mut rgb = match text.parse() {
        Ok(Color(rgb)) => rgb,
        Err(_) => serde_json::from_value(value).unwrap_or_default(),
    };
    let response = ui.color_edit_button_srgb(&mut rgb).accessible_name(field.name());
    if response.changed() { Some(json!(Color(rgb))) } else { None }
}

fn number_box(ui: &mut Ui, value: &mut f64, number: Number, width: f32) -> Response {
    let unit = if number.unit.starts_with(['m', 'M']) {
        format!(" {}", number.unit)
    } else {
        number.unit.to_owned()
    };
    let shown =
        move |value: f64, _| format!("{}", round_to(value, if number.whole { 0 } else { 4 }));
    let drag = DragValue::new(value)
        .range(number.limits.0..=number.limits.1)
        .clamp_existing_to_range(false);
    let drag = drag
        .speed((number.usual.1 - number.usual.0) / DRAG_ACROSS_SPAN)
        .suffix(unit)
        .custom_formatter(shown);
    ui.add_sized(vec2(width, 20.0), drag.update_while_editing(false))
}

pub(super) fn slider(
    ui: &mut Ui,
    field: &FormField,
    before: f64,
    number: Number,
    width: f32,
) -> Option<f64> {
    let mut value = before;
    let digits = format!("{before:.0} {}", number.unit).chars().count() as f32;
    let box_width = NUMBER_WIDTH.max(7.5 * digits + 14.0);
    ui.spacing_mut().slider_width = (width - box_width - ui.spacing().item_spacing.x).max(16.0);
    let is_wide = number.usual.0 > 0.0 && number.usual.1 / number.usual.0 >= LOGARITHMIC_RATIO;
    let rail = Slider::new(&mut value, number.usual.0..=number.usual.1)
        .show_value(false)
        .clamping(SliderClamping::Never);
    let rail = if number.whole { rail.step_by(1.0) } else { rail.logarithmic(is_wide) };
    let slid = ui.add(rail).accessible_name(field.name()).changed();
    let typed = number_box(ui, &mut value, number, box_width)
        .accessible_name(format!("{} value", field.name()));
    let value =
        if slid || typed.dragged() || number.whole { rounded(value, number) } else { value };
    let is_changed = (slid || typed.changed()) && value != before;
    if is_changed { Some(value.clamp(number.limits.0, number.limits.1)) } else { None }
}

fn pair(
    ui: &mut Ui,
    field: &FormField,
    value: &Value,
    number: Number,
    width: f32,
) -> Option<Value> {
    let mut both = [0, 1].map(|index| value[index].as_f64().unwrap_or_default());
    let mut changed = false;
    for (part, name) in both.iter_mut().zip(["first", "second"]) {
        let response = number_box(ui, part, number, width / 2.0 - 3.0)
            .accessible_name(format!("{} {name}", field.name()));
        if response.dragged() {
            *part = rounded(*part, number);
        }
        changed |= response.changed();
    }
    if changed { Some(json!(both)) } else { None }
}

/// The option that was clicked.
pub(super) fn pick_one(
    ui: &mut Ui,
    field: &FormField,
    chosen: &[String],
    options: &[String],
    width: f32,
) -> Option<String> {
    drop_down(ui, field, chosen, options, width, PopupCloseBehavior::CloseOnClick)
}

/// The chosen words, once a click has added or removed one. The list stays open for more.
pub(super) fn pick_several(
    ui: &mut Ui,
    field: &FormField,
    chosen: Vec<String>,
    options: &[String],
    width: f32,
) -> Option<Vec<String>> {
    let closing = PopupCloseBehavior::CloseOnClickOutside;
    let clicked = drop_down(ui, field, &chosen, options, width, closing)?;
    Some(toggled(chosen, clicked))
}

fn drop_down(
    ui: &mut Ui,
    field: &FormField,
    chosen: &[String],
    options: &[String],
    width: f32,
    closing: PopupCloseBehavior,
) -> Option<String> {
    let combo = ComboBox::from_id_salt(&field.path)
        .selected_text(chosen.join(", "))
        .width(width)
        .height(400.0)
        .truncate();
    let shown = ui.allocate_ui(vec2(width, 20.0), |ui| {
        combo.close_behavior(closing).show_ui(ui, |ui| {
            let mut clicked = None;
            for option in options {
                if ui.selectable_label(chosen.contains(option), option).clicked() {
                    clicked = Some(option.clone());
                }
            }
            clicked
        })
    });
    shown.inner.response.accessible_name(field.name());
    shown.inner.inner.flatten()
}

/// A text field whose text counts only once it is left, so that half a word is never compiled.
pub(super) fn committed_text(
    ui: &mut Ui,
    path: &[String],
    current: &str,
    hint: &str,
    width: f32,
) -> Option<String> {
    let id = ui.make_persistent_id((path, hint));
    let mut draft =
        ui.data_mut(|data| data.remove_temp::<String>(id)).unwrap_or_else(|| current.to_owned());
    let response =
        ui.add_sized(vec2(width, 20.0), TextEdit::singleline(&mut draft).id(id).hint_text(hint));
    let response = response.accessible_name(
        format!("{} {hint}", path[path.len().saturating_sub(2)..].join(" ")).trim_end(),
    );
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, draft.clone()));
    }
    let abandoned = ui.input(|input| input.key_pressed(Key::Escape));
    let is_committed = response.lost_focus() && !abandoned && draft != current;
    if is_committed { Some(draft.trim().to_owned()) } else { None }
}

fn between_commas(typed: &str) -> impl Iterator<Item = &str> {
    typed.split(',').map(str::trim).filter(|word| !word.is_empty())
}
