//! What a first start offers: the samples as pictures, a heightmap, or a blank region.

use clap::ValueEnum;
use eframe::egui::{Button, Context, Id, Image, Label, TextureHandle, Ui, Vec2, vec2};
use include_dir::{Dir, include_dir};

use super::commands::file;
use super::files::Purpose;
use super::state::Workspace;
use super::theme::{caption, muted};
use super::widgets::modal::{ask, choices};
use super::widgets::thumbnail::texture;
use crate::base::words::label;
use crate::disk::Sample;

/// `screenshots/take` makes them from the samples, which would take too long to compile here.
static PICTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/resources/sample_pictures");
/// In points.
const SIDE: f32 = 164.0;
const COLUMNS: usize = 4;

/// Says when something has been chosen, or nothing is wanted.
pub(super) fn show(context: &Context, workspace: &mut Workspace) -> Option<()> {
    let width = COLUMNS as f32 * (SIDE + 14.0);
    ask(context, "Start a region", width, |ui| {
        let mut chosen = None;
        ui.label(caption("From a sample, or from a blank island"));
        for row in Sample::value_variants().chunks(COLUMNS) {
            ui.columns(COLUMNS, |columns| {
                for (ui, &sample) in columns.iter_mut().zip(row) {
                    if card(ui, sample) {
                        chosen = Some(file::open_sample(sample));
                    }
                }
            });
        }
        ui.separator();
        let others = [
            ("From a heightmap…", Some(&file::choose("Choose…", Purpose::Heightmap))),
            ("Open a region…", Some(&file::open())),
            ("Close", None),
        ];
        let other = choices(ui, &others);
        let is_done = chosen.is_some() || other.is_some();
        workspace.requests.commands.extend(chosen.or(other.flatten().cloned()));
        is_done.then_some(())
    })
}

/// Says whether it was clicked.
fn card(ui: &mut Ui, sample: Sample) -> bool {
    let name = label(sample.name());
    let help = sample.to_possible_value().and_then(|value| Some(value.get_help()?.to_string()));
    ui.with_layout(Default::default(), |ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        // Two rows must fit a low window too.
        let side = (ui.available_width() - 6.0).min(0.2 * ui.ctx().content_rect().height());
        let button = match picture(ui.ctx(), sample) {
            Some(texture) => Button::image(
                Image::new(&texture).fit_to_exact_size(Vec2::splat(side)).corner_radius(3),
            ),
            None => Button::new(&name),
        };
        let button = ui.add(button).accessible_name(format!("Start from {name}"));
        ui.strong(name);
        ui.add(Label::new(muted(help.unwrap_or_default()).small()).wrap());
        button.clicked()
    })
    .inner
}

fn picture(context: &Context, sample: Sample) -> Option<TextureHandle> {
    let id = Id::unique(("sample picture", sample.name()));
    if let Some(known) = context.data(|data| data.get_temp(id)) {
        return Some(known);
    }
    let bytes = PICTURES.get_file(format!("{}.jpg", sample.name()))?.contents();
    let loaded = texture(context, &image::load_from_memory(bytes).ok()?.into_rgba8());
    context.data_mut(|data| data.insert_temp(id, loaded.clone()));
    Some(loaded)
}

#[test]
fn every_sample_has_a_picture() {
    for &sample in Sample::value_variants() {
        assert!(picture(&Context::default(), sample).is_some(), "{sample:?}");
    }
}
