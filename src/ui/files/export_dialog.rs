//! Asks where a bundle goes, and for which engines.

use eframe::egui::{ComboBox, Context, Grid, TextEdit, Ui};

use crate::bundle::{ENGINES, Target};
use crate::compile::World;
use crate::disk::is_zip;
use crate::ui::settings::ExportChoices;
use crate::ui::theme::{caption, theme};
use crate::ui::widgets::modal::{ask, choices};

#[derive(Clone, Copy)]
pub(super) enum Step {
    Export,
    Browse,
    Cancel,
}

impl ExportChoices {
    pub(super) fn ask(&mut self, context: &Context, world: &World) -> Option<Step> {
        ask(context, "Export a bundle", 520.0, |ui| {
            let mut text = self.path.to_string_lossy().into_owned();
            let browses = ui.horizontal(|ui| {
                if ui
                    .add(TextEdit::singleline(&mut text).desired_width(ui.available_width() - 80.0))
                    .accessible_name("Bundle path")
                    .changed()
                {
                    self.path = text.into();
                }
                ui.button("Browse…").clicked()
            });
            ui.horizontal(|ui| {
                let mut zipped = is_zip(&self.path);
                if ui.checkbox(&mut zipped, "As one zip").changed() {
                    self.path = if zipped {
                        self.path.with_added_extension("zip")
                    } else {
                        self.path.with_extension("")
                    };
                }
                ui.checkbox(&mut self.keeps_earlier, "Keep earlier exports, by numbering each");
            });
            self.resolution(ui, world);
            ui.label(caption("Engines"));
            Grid::new("targets").spacing([16.0, 4.0]).min_row_height(22.0).show(ui, |ui| {
                for engine in 0..ENGINES.len() {
                    self.target(ui, engine, world);
                }
            });
            let entered = ui
                .input(|input| input.key_pressed(eframe::egui::Key::Enter))
                .then_some(Step::Export);
            choices(ui, &[("Export", Step::Export), ("Cancel", Step::Cancel)])
                .or(browses.inner.then_some(Step::Browse))
                .or(entered)
        })
    }

    fn resolution(&mut self, ui: &mut Ui, world: &World) {
        let own = world.ground.lattice().shape.unwrapped().columns;
        let name = |samples: Option<usize>| {
            samples.map_or(format!("{own} samples, as on screen"), |samples| {
                format!("{samples} samples")
            })
        };
        ui.horizontal(|ui| {
            ui.label("Resolution");
            let combo = ComboBox::from_id_salt("export resolution")
                .selected_text(name(self.resolution))
                .show_ui(ui, |ui| {
                    for samples in [None].into_iter().chain(
                        [257, 513, 1025, 2049, 4097]
                            .into_iter()
                            .filter(|&samples| samples != own)
                            .map(Some),
                    ) {
                        ui.selectable_value(&mut self.resolution, samples, name(samples));
                    }
                });
            combo.response.accessible_name("Export resolution");
            if self.resolution.is_some_and(|samples| samples != own) {
                ui.colored_label(
                    theme().warning,
                    "Features may move. An engine's size only resamples.",
                );
            }
        });
    }

    fn target(&mut self, ui: &mut Ui, engine: usize, world: &World) {
        let usual = Target { engine, size: None };
        let about = ENGINES[engine];
        let position = self.targets.iter().position(|target| target.engine == engine);
        match (ui.checkbox(&mut position.is_some(), about.name).changed(), position) {
            (true, Some(position)) => _ = self.targets.remove(position),
            (true, None) => self.targets.push(usual),
            (false, Some(position)) => {
                let name = |size: Option<usize>| {
                    size.map_or(format!("{}, to cover the grid", usual.side(world)), |size| {
                        size.to_string()
                    })
                };
                let size = &mut self.targets[position].size;
                let takes_any = about.sizes().nth(100).is_some();
                let offered = about
                    .sizes()
                    .filter(|size| !takes_any || *size > 32 && (size - 1).is_power_of_two());
                let combo = ComboBox::from_id_salt(engine).selected_text(name(*size));
                let shown = combo.show_ui(ui, |ui| {
                    for one in [None].into_iter().chain(offered.map(Some)) {
                        ui.selectable_value(size, one, name(one));
                    }
                });
                shown.response.accessible_name(format!("{} size", about.name));
            }
            (false, None) => {}
        }
        ui.end_row();
    }
}
