//! An export that runs while the designer goes on editing.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::Context;

use crate::base::cancel::Cancel;
use crate::base::files::ProgressFn;
use crate::base::words::counted;
use crate::bundle::EngineFiles;
use crate::compile::World;
use crate::disk::{Exported, export};
use crate::spec::Edit;
use crate::ui::message::Message;
use crate::ui::settings::ExportChoices;

enum News {
    Step(&'static str),
    Done(Message),
}

pub(super) struct Export {
    pub step: &'static str,
    pub cancel: Cancel,
    news: Receiver<News>,
}

impl Export {
    pub fn start(world: Arc<World>, choices: ExportChoices, context: Context) -> Self {
        let (outbox, news) = channel();
        let cancel = Cancel::default();
        let flag = cancel.clone();
        std::thread::spawn(move || {
            let tell = |news| {
                let _ = outbox.send(news);
                context.request_repaint();
            };
            tell(News::Done(run(world, &choices, &flag, |step| tell(News::Step(step)))));
        });
        Self { step: "starting", cancel, news }
    }

    /// How it ended, once it has.
    pub fn poll(&mut self) -> Option<Message> {
        loop {
            match self.news.try_recv() {
                Ok(News::Step(step)) => self.step = step,
                Ok(News::Done(message)) => return Some(message),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => {
                    return Some(Message::failure("The export failed, and nothing was replaced."));
                }
            }
        }
    }
}

/// Does the export, and says how it ended.
fn run(
    world: Arc<World>,
    choices: &ExportChoices,
    cancel: &Cancel,
    tell_step: impl Fn(&'static str),
) -> Message {
    let path = choices.destination();
    let resized = match choices.resolution {
        None => Ok(world),
        Some(samples) => {
            tell_step("compiling");
            at_resolution(&world, samples, cancel)
        }
    };
    let exported = resized.and_then(|world| {
        let mut progress = ProgressFn(tell_step);
        let engines = EngineFiles { targets: &choices.targets, sampling: choices.sampling };
        let exported = export(&world, engines, &path, &mut progress, cancel);
        exported.map_err(|error| error.to_string())
    });
    match exported {
        Ok(Exported { set_aside: Some(set_aside), .. }) => {
            Message::warning(format!("Exported. {}", set_aside.words()))
        }
        Ok(Exported { files, unchanged, .. }) => {
            let changed = if unchanged > 0 {
                format!(", of which {} had changed", files - unchanged)
            } else {
                String::new()
            };
            Message::success(format!(
                "Exported {} to {}{changed}",
                counted(files, "file"),
                path.display()
            ))
        }
        Err(_) if cancel.check().is_err() => {
            Message::note("The export was cancelled, and nothing was replaced.")
        }
        Err(error) => Message::failure(error),
    }
}

fn at_resolution(world: &World, samples: usize, cancel: &Cancel) -> Result<Arc<World>, String> {
    match world.varied(&[Edit::set("terrain.resolution", samples)], cancel) {
        Ok(Ok(resized)) => Ok(resized),
        Ok(Err(error)) => {
            Err(format!("Nothing was exported: at that resolution, {}.", error.message))
        }
        Err(cancelled) => Err(cancelled.to_string()),
    }
}
