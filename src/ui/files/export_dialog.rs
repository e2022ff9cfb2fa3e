//! Asks where a bundle goes, and for which engines.

use eframe::egui::{ComboBox, Context, Grid, Key, TextEdit, Ui};

use super::sampling_form;
use crate::base::lattice::Lattice;
use crate::base::math::round_to;
use crate::base::words::grouped;
use crate::bundle::Layout;
use crate::bundle::Sampling;
use crate::bundle::{ENGINES, Target};
use crate::bundle::{EngineFiles, Estimate};
use crate::compile::World;
use crate::disk::is_zip;
use crate::ui::settings::ExportChoices;
use crate::ui::theme::muted;
use crate::ui::theme::{caption, theme};
use crate::ui::widgets::modal::{ask, choices};
use eframe::egui::Checkbox;

/// Samples across. Each is one more than a power of two, which is what engines take.
const RESOLUTIONS: [usize; 5] = [257, 513, 1025, 2049, 4097];
/// An engine with more sizes than this takes nearly any, and is offered only the round ones.
const MOST_SIZES: usize = 100;
/// The failed expectations that it names.
const MOST_FAILURES: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Step {
    Export,
    Browse,
    Cancel,
}

impl ExportChoices {
    pub(super) fn ask(&mut self, context: &Context, world: &World) -> Option<Step> {
        ask(context, "Export a bundle", 640.0, |ui| {
            // Enter in a field ends the typing, as it does in the inspector.
            let was_typing = ui.memory(|memory| memory.focused().is_some());
            let mut text = self.path.to_string_lossy().into_owned();
            let browses = ui.horizontal(|ui| {
                let field =
                    TextEdit::singleline(&mut text).desired_width(ui.available_width() - 80.0);
                if ui.add(field).accessible_name("Bundle path").changed() {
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
                self.on_each_save &= !self.keeps_earlier;
                ui.add_enabled(
                    !self.keeps_earlier,
                    Checkbox::new(&mut self.on_each_save, "Export again on each save"),
                );
            });
            self.resolution(ui, world);
            ui.label(caption("Engines"));
            Grid::new("targets").spacing([16.0, 4.0]).min_row_height(22.0).show(ui, |ui| {
                for (engine, about) in ENGINES.iter().enumerate() {
                    if about.since <= world.region().edition {
                        self.target(ui, engine, world);
                    } else {
                        self.targets.retain(|target| target.engine != engine);
                    }
                }
            });
            if world.ground.surface.is_none() {
                self.sampling = Sampling::default();
            } else {
                ui.label(caption("The surface, for the engines that are ticked"));
                ui.add_enabled_ui(!self.targets.is_empty(), |ui| {
                    sampling_form::show(ui, &mut self.sampling, world.ground.lattice());
                });
            }
            self.forecast(ui, world);
            let entered = !was_typing && ui.input(|input| input.key_pressed(Key::Enter));
            match choices(ui, &[("Export", Step::Export), ("Cancel", Step::Cancel)]) {
                Some(step) => Some(step),
                None if browses.inner => Some(Step::Browse),
                None if entered => Some(Step::Export),
                None => None,
            }
        })
    }

    /// That of the world as it will be exported.
    fn lattice(&self, world: &World) -> Lattice {
        let own = world.ground.lattice();
        let resized =
            |samples| Lattice::covering(own.width(), own.depth(), samples, own.shape.wrap);
        self.resolution.map_or(own, resized)
    }

    /// What it will come to, and what an engine would not take.
    fn forecast(&self, ui: &mut Ui, world: &World) {
        let mut total = Estimate::of_a_bundle(world, self.lattice(world));
        for &target in &self.targets {
            match target.layout(self.lattice(world), self.sampling) {
                Ok(layout) => total = total + Estimate::of_a_target(target, &layout, world),
                Err(why) => drop(ui.colored_label(theme().error, why)),
            }
        }
        for misfit in
            (EngineFiles { targets: &self.targets, sampling: self.sampling }).misfits(world)
        {
            ui.colored_label(theme().warning, misfit);
        }
        for failure in
            world.expectations.iter().flat_map(|tested| &tested.failure).take(MOST_FAILURES)
        {
            ui.colored_label(theme().warning, format!("The region {}.", failure.message));
        }
        ui.label(format!("In all, {}.", total.in_words()));
    }

    fn resolution(&mut self, ui: &mut Ui, world: &World) {
        let own = world.ground.lattice().shape.unwrapped().columns;
        let name = |samples: Option<usize>| match samples {
            Some(samples) => format!("{samples} samples"),
            None => format!("{own} samples, as on screen"),
        };
        ui.horizontal(|ui| {
            ui.label("Resolution");
            let combo = ComboBox::from_id_salt("export resolution")
                .selected_text(name(self.resolution))
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut self.resolution, None, name(None));
                    for samples in RESOLUTIONS {
                        if samples != own {
                            ui.selectable_value(
                                &mut self.resolution,
                                Some(samples),
                                name(Some(samples)),
                            );
                        }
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
        let position = self.targets.iter().position(|target| target.engine == engine);
        let map = self.lattice(world);
        let mut is_ticked = position.is_some();
        ui.checkbox(&mut is_ticked, ENGINES[engine].name);
        match position {
            Some(position) if is_ticked => {
                let target = &mut self.targets[position];
                if self.sampling.spacing.is_some() {
                    target.size = None;
                    ui.label(muted("by the spacing"));
                } else {
                    choose_size(ui, target);
                }
                if let Ok(layout) = target.layout(map, self.sampling) {
                    ui.label(
                        muted(format!(
                            "{}: {}",
                            in_words(&layout),
                            Estimate::of_a_target(*target, &layout, world).in_words()
                        ))
                        .small(),
                    );
                }
            }
            Some(position) => {
                self.targets.remove(position);
            }
            None if is_ticked => self.targets.push(Target { engine, size: None }),
            None => {}
        }
        ui.end_row();
    }
}

fn in_words(layout: &Layout) -> String {
    let shape = layout.whole.shape();
    let [across, down] = layout.tile_counts();
    let tiles = if layout.tile.is_some() {
        format!(", in {across} × {down} tiles")
    } else {
        String::new()
    };
    format!(
        "{} × {} at {} m{tiles}",
        grouped(shape.columns),
        grouped(shape.rows),
        round_to(layout.whole.spacing, 2)
    )
}

fn choose_size(ui: &mut Ui, target: &mut Target) {
    let engine = ENGINES[target.engine];

    let name = |size: Option<usize>| match size {
        Some(size) => size.to_string(),
        None => "as fine as the grid".to_owned(),
    };
    let takes_any = engine.sizes().nth(MOST_SIZES).is_some();
    let combo = ComboBox::from_id_salt(target.engine).selected_text(name(target.size));
    let shown = combo.show_ui(ui, |ui| {
        ui.selectable_value(&mut target.size, None, name(None));
        for size in engine.sizes() {
            let is_round = size > 32 && (size - 1).is_power_of_two();
            if is_round || !takes_any {
                ui.selectable_value(&mut target.size, Some(size), name(Some(size)));
            }
        }
    });
    shown.response.accessible_name(format!("{} size", engine.name));
}
