//! The look of the window: colours by role, fonts and spacing.

mod library;

use std::cell::Cell;
use std::sync::Arc;

use eframe::egui::{
    self, Color32, FontData, FontFamily, FontId, RichText, Stroke, TextStyle, vec2,
};
use serde::{Deserialize, Deserializer};

use crate::base::color::Color;
use crate::base::diagnostic::Severity;
use crate::grade::Verdict;

pub(super) use library::Themes;

thread_local! {
    /// Only the UI thread paints in the window's colours.
    static CURRENT: Cell<Theme> = Cell::default();
}

pub(super) fn theme() -> Theme {
    CURRENT.get()
}

macro_rules! roles {
    ($($role:ident),+) => {
        #[derive(Clone, Copy, Default, Deserialize)]
        pub(super) struct Theme {
            $(#[serde(deserialize_with = "role")] pub $role: Color32),+
        }
    };
}

roles!(
    backdrop,
    panel,
    control,
    control_hovered,
    border,
    text,
    muted,
    accent,
    selection,
    good,
    warning,
    error
);

fn role<'de, D: Deserializer<'de>>(written: D) -> Result<Color32, D::Error> {
    Color::deserialize(written).map(color32)
}

pub(super) fn color32(Color([red, green, blue]): Color) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

const STRONG: &str = "strong";

pub(super) fn strong_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

/// A small heading over a group of things.
pub(super) fn caption(text: &str) -> RichText {
    RichText::new(text.to_uppercase())
        .font(strong_font(10.5))
        .color(theme().muted)
        .extra_letter_spacing(0.6)
}

pub(super) fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme().muted)
}

/// Says why a pane has nothing else to show.
pub(super) fn placeholder(ui: &mut egui::Ui, why: &str) {
    // A justified layout would spread the words of a wrapped line.
    let room = ui.available_rect_before_wrap().shrink(12.0);
    ui.add_space((room.height() / 2.0 - 12.0).max(0.0));
    ui.vertical_centered(|ui| {
        ui.set_max_width(room.width().max(0.0));
        ui.label(muted(why));
    });
}

impl Theme {
    pub fn of_verdict(&self, verdict: Verdict) -> Color32 {
        match verdict {
            Verdict::Crummy => self.error,
            Verdict::Marginal => self.warning,
            Verdict::Good => self.good,
        }
    }

    pub fn of_severity(&self, severity: Severity) -> Color32 {
        match severity {
            Severity::Error => self.error,
            Severity::Warning => self.warning,
            Severity::Notice => self.accent,
        }
    }

    fn apply(self, context: &egui::Context) {
        CURRENT.set(self);
        let is_dark = self.text.intensity() > self.panel.intensity();
        context.set_theme(if is_dark { egui::Theme::Dark } else { egui::Theme::Light });
        context.global_style_mut(|style| {
            style.text_styles.extend([
                (TextStyle::Small, FontId::proportional(11.0)),
                (TextStyle::Body, FontId::proportional(12.5)),
                (TextStyle::Button, FontId::proportional(12.5)),
                (TextStyle::Monospace, FontId::monospace(12.0)),
                (TextStyle::Heading, strong_font(15.0)),
            ]);
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(7.0, 2.0);
            style.spacing.interact_size.y = 20.0;
            style.spacing.slider_rail_height = 4.0;
            // A bar that shows only under the pointer does not say that there is more, and covers buttons.
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            style.spacing.scroll.bar_width = 5.0;
            style.spacing.scroll.bar_inner_margin = 2.0;
            style.interaction.selectable_labels = false;
            self.color(&mut style.visuals);
        });
    }

    fn color(&self, visuals: &mut egui::Visuals) {
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.extreme_bg_color = self.backdrop;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.weak_text_color = Some(self.muted);
        visuals.window_stroke = Stroke::new(1.0, self.border);
        visuals.selection.bg_fill = self.selection;
        visuals.selection.stroke = Stroke::new(1.0, self.text);
        visuals.slider_trailing_fill = true;
        visuals.hyperlink_color = self.accent;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.45 };
        let egui::style::Widgets { noninteractive, inactive, hovered, active, open } =
            &mut visuals.widgets;
        for (widget, fill, border) in [
            (noninteractive, self.panel, self.border),
            (inactive, self.control, Color32::TRANSPARENT),
            (hovered, self.control_hovered, self.muted),
            (active, self.selection, self.accent),
            (open, self.control_hovered, self.border),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.corner_radius = 4.into();
            widget.bg_stroke = Stroke::new(1.0, border);
            widget.fg_stroke = Stroke::new(1.0, self.text);
        }
    }
}

pub(super) fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, family, bytes) in [
        ("Inter", FontFamily::Proportional, crate::paint::FONT),
        (
            "Inter SemiBold",
            FontFamily::Name(STRONG.into()),
            include_bytes!("../../../resources/fonts/Inter-SemiBold.otf"),
        ),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        let mut in_order = vec![name.to_owned()];
        in_order.extend_from_slice(&fallbacks);
        fonts.families.insert(family, in_order);
    }
    fonts
}
