//! An export that runs while the designer goes on editing.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use eframe::egui::Context;

use crate::base::cancel::Cancel;
use crate::base::files::Telling;
use crate::base::words::counted;
use crate::compile::World;
use crate::disk::export;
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
    pub fn start(world: Arc<World>, path: PathBuf, context: Context) -> Self {
        let ((outbox, news), cancel) = (channel(), Cancel::default());
        let flag = cancel.clone();
        std::thread::spawn(move || {
            let tell = |news| {
                let _ = outbox.send(news);
                context.request_repaint();
            };
            tell(News::Done(
                match export(&world, &path, &mut Telling(|step| tell(News::Step(step))), &flag) {
                    Ok(files) => Message::success(format!(
                        "Exported {} to {}",
                        counted(files, "file"),
                        path.display()
                    )),
                    Err(_) if flag.check().is_err() => {
                        Message::note("The export was cancelled, and nothing was replaced.")
                    }
                    Err(error) => Message::failure(error),
                },
            ));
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
