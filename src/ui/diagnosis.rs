//! Why the selected pattern came out as it did, worked out in the background.

use std::sync::Arc;

use eframe::egui::Context;

use super::background::Background;
use super::maps::OverlayTexture;
use super::workspace::Chosen;
use crate::base::content::{ContentKey, Keyed};
use crate::compile::World;
use crate::paint::{Overlay, Palette};
use crate::placement::Inquiry;
use crate::study::{Remedy, remedies};

/// A world, and the position of one of its patterns.
type Subject = (Arc<World>, usize);

/// A subject, which is the same one for as long as its pattern has not been placed again.
#[derive(Clone)]
struct Placing(Subject);

impl PartialEq for Placing {
    fn eq(&self, other: &Self) -> bool {
        let [one, other] = [self, other].map(|Self((world, pattern))| &world.placed[*pattern]);
        one == other
    }
}

/// The pattern's rules, and the tint of where they let it go.
type Findings = (Arc<Inquiry>, OverlayTexture);

#[derive(Default)]
pub(super) struct PatternDiagnosis {
    subject: Option<Subject>,
    findings: Background<(Placing, Arc<Palette>), Findings>,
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
        self.subject = chosen.map(|chosen| (chosen.world.clone(), chosen.position));
        let Some(subject) = self.subject.clone() else {
            *self = Self::default();
            return false;
        };
        let textures = context.clone();
        self.findings.remember_for(&subject.0.ground);
        let inquiring = self.findings.update(
            context,
            (Placing(subject.clone()), palette.clone()),
            move |(Placing((world, pattern)), palette), _| {
                let inquiry = world.inquire(*pattern);
                let texture = OverlayTexture::new(
                    &textures,
                    Overlay::likelihood(&inquiry.likelihood, palette),
                );
                (Arc::new(inquiry), texture)
            },
        );
        if !subject.0.placed[subject.1].is_wanting() {
            self.remedies = Background::default();
            return inquiring;
        }
        inquiring
            | self.remedies.pursue(context, subject, |(world, pattern), cancel| {
                remedies(world, *pattern, cancel)
            })
    }

    /// Those of the world just before will do, so that nothing flickers during a drag.
    pub fn findings(&self) -> Option<&Findings> {
        let id = |(world, pattern): &Subject| world.region().patterns[*pattern].id.clone();
        let ((Placing(subject), _), findings) = self.findings.ready()?;
        (id(subject) == id(self.subject.as_ref()?)).then_some(findings)
    }

    /// The picture of [`Self::findings`], with its content key.
    pub fn tint(&self) -> Option<Keyed<Overlay>> {
        let (_, texture) = self.findings()?;
        let ((Placing((world, pattern)), palette), _) = self.findings.ready()?;
        let key = ContentKey::of(&(&world.placed[*pattern], &**palette));
        Some(Keyed::new(key, texture.overlay.clone()))
    }

    /// None until they are known.
    pub fn remedies(&self) -> Option<&[Remedy]> {
        let subject @ (world, pattern) = self.subject.as_ref()?;
        if world.placed[*pattern].is_wanting() {
            self.remedies.get(subject).map(Vec::as_slice)
        } else {
            Some(&[])
        }
    }
}
