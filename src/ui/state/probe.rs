//! Where a player can walk from a place, or what can be seen from it, worked out in the background.

use std::sync::Arc;

use eframe::egui::Context;

use super::toolbox::{ToolChoice, Toolbox};
use crate::base::cancel::{Cancel, Cancelled};
use crate::base::content::{ContentKey, Keyed};
use crate::base::geometry::Point;
use crate::base::words::percent;
use crate::paint::{Overlay, Palette};
use crate::placement::{Outlook, Walk};
use crate::spec::{Notation, Stage};
use crate::terrain::{Custom, Ground};
use crate::ui::background_job::Background;
use crate::ui::widgets::overlay_texture::OverlayTexture;

#[derive(Clone, PartialEq)]
struct Question {
    ground: Ground,
    at: Point,
    is_a_walk: bool,
    /// The steepest slope of a walk, or the height of the eye.
    limit: f32,
    palette: Arc<Palette>,
}

#[derive(Clone)]
pub(in crate::ui) struct Answer {
    pub tint: Keyed<Overlay>,
    pub texture: OverlayTexture,
    pub caption: String,
}

impl Answer {
    fn new(question: &Question, context: &Context) -> Result<Self, Cancelled> {
        let Question { ground, at, is_a_walk, limit, palette } = question;
        let cover = &ground.drainage().cover;
        let share_of_the_land = |holds: &dyn Fn(usize) -> bool| {
            let land = (0..cover.shape().len()).filter(|&sample| !cover[sample].is_standing());
            percent(
                land.clone().filter(|&sample| holds(sample)).count() as f64
                    / land.count().max(1) as f64,
            )
        };
        let (overlay, caption) = if *is_a_walk {
            let metres = Walk::metres_from(*at, *limit, ground);
            let farthest = metres
                .values()
                .iter()
                .copied()
                .filter(|metres| metres.is_finite())
                .fold(0.0, f32::max);
            let custom = Custom {
                stage: Stage::Water,
                notation: Notation::Metres,
                extent: (0.0, farthest),
                is_a_share: false,
            };
            let share = share_of_the_land(&|sample| metres[sample].is_finite());
            let besides = if ground.earthworks().is_some() { ", not counting roads" } else { "" };
            (
                Overlay::of_values(&metres, custom, palette),
                format!("Walks of up to {farthest:.0} m reach {share} of the land{besides}"),
            )
        } else {
            let Ground { relief, drainage, .. } = ground;
            let seen = Outlook { relief, drainage, eyes: vec![*at], eye: *limit, target: 0.0 }
                .seen(&Cancel::default())?;
            let share = share_of_the_land(&|sample| seen[sample] > 0.0);
            (
                Overlay::of_area(&seen.map(|seen| seen > 0.0), palette),
                format!("{share} of the land is in sight"),
            )
        };
        let texture = OverlayTexture::new(context, overlay);
        let key = ContentKey::of(&(ground, at, is_a_walk, limit, &**palette));
        Ok(Self { tint: Keyed::new(key, texture.overlay.clone()), texture, caption })
    }
}

#[derive(Default)]
pub(in crate::ui) struct Probe(Background<Question, Answer>);

impl Probe {
    /// Says whether an answer is still to come.
    pub fn follow(
        &mut self,
        context: &Context,
        toolbox: &Toolbox,
        ground: Option<&Ground>,
        palette: &Arc<Palette>,
    ) -> bool {
        let (ToolChoice::Walk | ToolChoice::Sight, Some(ground), &[at]) =
            (toolbox.choice, ground, &toolbox.points[..])
        else {
            *self = Self::default();
            return false;
        };
        let is_a_walk = toolbox.choice == ToolChoice::Walk;
        let limit = if is_a_walk { toolbox.settings.max_slope } else { toolbox.settings.eye };
        let question =
            Question { ground: ground.clone(), at, is_a_walk, limit, palette: palette.clone() };
        let textures = context.clone();
        // Never cancelled, so that answers keep coming during a drag.
        self.0.pursue(context, question, move |question, _| Answer::new(question, &textures))
    }

    pub fn answer(&self) -> Option<&Answer> {
        self.0.ready().map(|(_, answer)| answer)
    }
}
