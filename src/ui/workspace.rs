//! What the panes share.

use std::sync::Arc;

use super::commands::Command;
use super::diagnosis::PatternDiagnosis;
use super::gallery::SpritePreview;
use super::icons::Icons;
use super::markers::Visibility;
use super::settings::Settings;
use super::studies::Studies;
use super::theme::Themes;
use crate::base::content::Keyed;
use crate::base::genome::Genome;
use crate::base::geometry::Point;
use crate::chunk::Stream;
use crate::compile::World;
use crate::placement::{Instance, Placed};
use crate::project::Project;
use crate::spec::{Edit, Pattern};
use crate::sprite::Sprite;

/// What is selected: a key of the region file and, under a pattern, perhaps one instance.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Selection {
    pub key: String,
    pub instance: Option<usize>,
}

impl Selection {
    pub fn of(key: impl Into<String>) -> Self {
        Self { key: key.into(), instance: None }
    }

    /// The last step of the key.
    pub fn id(&self) -> &str {
        self.key.rsplit('.').next().unwrap_or_default()
    }

    pub fn name(&self) -> String {
        self.instance.map_or(self.id().to_owned(), |index| format!("{} {index}", self.id()))
    }
}

/// The genomes that a re-roll has left behind, and those that going back has.
#[derive(Default)]
pub(super) struct Rolls {
    pub earlier: Vec<Genome>,
    pub later: Vec<Genome>,
}

impl Rolls {
    /// Leaves `current` for a genome that is not among the later ones, and returns that.
    pub fn branch(&mut self, current: Genome, next: Genome) -> Genome {
        self.later.clear();
        self.earlier.push(current);
        next
    }
}

#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub at: Point,
    /// At eye level, whatever the camera was doing.
    pub stands: bool,
    pub facing: Option<Point>,
}

/// Where the 3D view's camera is, and what it has loaded.
#[derive(PartialEq)]
pub(super) struct CameraMark {
    pub at: Point,
    pub yaw: f64,
    pub stream: Keyed<Stream>,
}

/// State that outlives a frame but is not part of the region.
#[derive(Default)]
pub(super) struct Shared {
    pub selection: Selection,
    /// The place that the pointer was last over, on a map or in 3D.
    pub cursor: Option<Point>,
    /// A place that a map has asked the 3D view to go to.
    pub visit: Option<Visit>,
    pub camera: Option<CameraMark>,
    pub shows_chunks: bool,
    pub icons: Icons,
    /// The sprite that the inspector shows, while `sprites` is selected.
    pub sprite: Option<String>,
    pub sprite_preview: SpritePreview,
    pub visibility: Visibility,
    pub diagnosis: PatternDiagnosis,
    /// A line for the text pane to go to, from 1, and a column to put its cursor at.
    pub line: Option<(usize, Option<usize>)>,
    pub rolls: Rolls,
    pub studies: Studies,
}

/// What the panes ask for in one frame.
#[derive(Default)]
pub(super) struct Requests {
    pub edits: Vec<Edit>,
    /// The whole text as it has been typed, and whether that goes on from the last step of the history.
    pub text: Option<(String, bool)>,
    pub commands: Vec<Command>,
    /// Some pane's picture is still being made.
    pub unsettled: bool,
}

pub(super) struct Workspace<'a> {
    pub project: &'a Project,
    pub themes: &'a Themes,
    pub settings: &'a Settings,
    pub shared: &'a mut Shared,
    pub requests: &'a mut Requests,
}

/// The selected pattern, as the last good world has it.
#[derive(Clone, Copy)]
pub(super) struct Chosen<'a> {
    pub world: &'a Arc<World>,
    pub position: usize,
    pub pattern: &'a Pattern,
    pub placed: &'a Placed,
    pub instance: Option<&'a Instance>,
}

impl<'a> Workspace<'a> {
    /// A place from which to look at the selected anchor or instance.
    pub fn vantage(&self) -> Option<Visit> {
        let world = self.project.world.as_ref()?;
        if let Some((_, site)) =
            world.sites().find(|(anchor, _)| anchor.key() == self.shared.selection.key)
        {
            // A step down the steepest side, where the anchor's own ground does not fill the view.
            let lattice = world.ground.lattice();
            let lowest =
                ring(site.at, 2.5 * lattice.cell, world).min_by(|a, b| a.1.total_cmp(&b.1))?;
            let is_high = site.height - lowest.1 > 0.2 * lattice.cell as f32;
            return Some(Visit {
                at: if is_high { lowest.0 } else { site.at },
                stands: true,
                facing: None,
            });
        }
        let chosen = self.chosen()?;
        let shape = chosen.instance.or(chosen.placed.instances.first())?.footprint;
        let lattice = world.ground.lattice();
        let back = 1.6 * shape.outline.outer_radius() + 3.0 * lattice.cell;
        let (highest, _) = ring(shape.centre, back, world).max_by(|a, b| a.1.total_cmp(&b.1))?;
        Some(Visit { at: highest, stands: true, facing: Some(shape.centre) })
    }

    pub fn chosen_sprite(&self) -> Option<&'a Sprite> {
        let name =
            self.shared.sprite.as_ref().filter(|_| self.shared.selection.key == "sprites")?;
        self.project
            .world
            .as_ref()?
            .sprites
            .sprites
            .iter()
            .find(|sprite| name.starts_with(sprite.group.name()) && sprite.name() == *name)
    }

    pub fn chosen(&self) -> Option<Chosen<'a>> {
        let world = self.project.world.as_ref()?;
        let selection = &self.shared.selection;
        let position = world.region().pattern_index(selection.id())?;
        let pattern = &world.region().patterns[position];
        let placed = &*world.placed[position];
        let instance = selection.instance.and_then(|index| placed.instance(index));
        (pattern.key() == selection.key).then_some(Chosen {
            world,
            position,
            pattern,
            placed,
            instance,
        })
    }
}

/// Places around a centre, each with its height.
fn ring(centre: Point, radius: f64, world: &World) -> impl Iterator<Item = (Point, f32)> {
    let places = (0..16).map(move |step| {
        world.ground.lattice().confine(centre + Point::toward(22.5 * f64::from(step)) * radius)
    });
    places.map(|at| (at, world.ground.surface_at(at)))
}
