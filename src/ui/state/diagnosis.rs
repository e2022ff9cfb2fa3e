//! Why the selected pattern came out as it did, worked out in the background.

use std::sync::Arc;

use eframe::egui::Context;

use super::selection::Chosen;
use crate::base::content::{ContentKey, Keyed};
use crate::compile::World;
use crate::paint::{Overlay, Palette};
use crate::placement::{Inquiry, Placed};
use crate::study::{Remedy, remedies};
use crate::ui::background_job::Background;
use crate::ui::widgets::overlay_texture::OverlayTexture;

/// One pattern of one world.
#[derive(Clone, PartialEq)]
struct Subject {
    world: Arc<World>,
    pattern: usize,
}

impl Subject {
    fn id(&self) -> &str {
        &self.world.region().patterns[self.pattern].id
    }

    fn placed(&self) -> &Keyed<Placed> {
        &self.world.placed[self.pattern]
    }
}

/// All that the findings are made from. It stays the same until the pattern is placed again.
#[derive(Clone)]
struct Question {
    subject: Subject,
    palette: Arc<Palette>,
}

impl PartialEq for Question {
    fn eq(&self, other: &Self) -> bool {
        self.subject.placed() == other.subject.placed() && self.palette == other.palette
    }
}

#[derive(Clone)]
pub(in crate::ui) struct Findings {
    /// The pattern's rules.
    pub inquiry: Arc<Inquiry>,
    /// Where they let it go.
    pub tint: Keyed<Overlay>,
    pub texture: OverlayTexture,
}

impl Findings {
    fn new(Question { subject, palette }: &Question, context: &Context) -> Self {
        let inquiry = subject.world.inquire(subject.pattern);
        let texture =
            OverlayTexture::new(context, Overlay::likelihood(&inquiry.likelihood, palette));
        let key = ContentKey::of(&(subject.placed(), &**palette));
        Self { inquiry: Arc::new(inquiry), tint: Keyed::new(key, texture.overlay.clone()), texture }
    }
}

#[derive(Default)]
pub(in crate::ui) struct PatternDiagnosis {
    subject: Option<Subject>,
    findings: Background<Question, Findings>,
    remedies: Background<Subject, Vec<Remedy>>,
}

impl PatternDiagnosis {
    /// Says whether anything is still to come.
    pub fn follow(
        &mut self,
        context: &Context,
        chosen: Option<Chosen>,
        palette: &Arc<Palette>,
    ) -> bool {
        let Some(chosen) = chosen else {
            *self = Self::default();
            return false;
        };
        let subject = Subject { world: chosen.world.clone(), pattern: chosen.position };
        self.subject = Some(subject.clone());

        self.findings.remember_for(&subject.world.ground);
        let question = Question { subject: subject.clone(), palette: palette.clone() };
        let textures = context.clone();
        let is_inquiring = self
            .findings
            .update(context, question, move |question, _| Findings::new(question, &textures));
        if !chosen.placed.is_wanting() {
            self.remedies = Background::default();
            return is_inquiring;
        }
        let is_searching = self.remedies.pursue(context, subject, |subject, cancel| {
            remedies(&subject.world, subject.pattern, cancel)
        });
        is_inquiring || is_searching
    }

    /// Those of the world just before will do, so that nothing flickers during a drag.
    pub fn findings(&self) -> Option<&Findings> {
        let (question, findings) = self.findings.ready()?;
        if question.subject.id() == self.subject.as_ref()?.id() { Some(findings) } else { None }
    }

    /// None until they are known.
    pub fn remedies(&self) -> Option<&[Remedy]> {
        let subject = self.subject.as_ref()?;
        if !subject.placed().is_wanting() {
            return Some(&[]);
        }
        self.remedies.get(subject).map(Vec::as_slice)
    }
}
