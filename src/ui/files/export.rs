//! An export that runs while the designer goes on editing.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::Context;

use super::ExportChoices;
use crate::base::cancel::Cancel;
use crate::base::files::Telling;
use crate::base::words::counted;
use crate::compile::World;
use crate::disk::export;
use crate::spec::Edit;
use crate::ui::status::Message;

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
        let ((outbox, news), cancel) = (channel(), Cancel::default());
        let flag = cancel.clone();
        std::thread::spawn(move || {
            let tell = |news| {
                let _ = outbox.send(news);
                context.request_repaint();
            };
            let path = choices.destination();
            let resized = choices.resolution.map(|samples| {
                tell(News::Step("compiling"));
                world.varied(&[Edit::set("terrain.resolution", samples)], &flag).ok().flatten()
            });
            let exported = resized
                .unwrap_or(Some(world))
                .ok_or("The region does not compile at that resolution.".to_owned())
                .and_then(|world| {
                    export(
                        &world,
                        &choices.targets,
                        &path,
                        &mut Telling(|step| tell(News::Step(step))),
                        &flag,
                    )
                    .map_err(|error| error.to_string())
                });
            tell(News::Done(match exported {
                Ok(files) => Message::success(format!(
                    "Exported {} to {}",
                    counted(files, "file"),
                    path.display()
                )),
                Err(_) if flag.check().is_err() => {
                    Message::note("The export was cancelled, and nothing was replaced.")
                }
                Err(error) => Message::failure(error),
            }));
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
