//! What outlives a frame and belongs to no one pane.

use super::diagnosis::PatternDiagnosis;
use super::genome_history::GenomeHistory;
use super::layout::Layout;
use super::pane::Panes;
use super::probe::Probe;
use super::route_fixes::RouteFixes;
use super::selection::{Chosen, LibraryPart, Selection};
use super::toolbox::Toolbox;
use super::visibility::Visibility;
use crate::base::geometry::Point;
use crate::project::{Document, Project};
use crate::spec::{Edit, Edition, EntryRef};
use crate::study::drawing_edits::Drawn;
use crate::ui::files::FileFlow;
use crate::ui::message::Message;
use crate::ui::settings::Settings;
use crate::ui::theme::Themes;
use crate::ui::widgets::icons::Icons;

/// Panes and panels can only read this. Commands change it, between frames.
pub(in crate::ui) struct StudioState {
    pub project: Project,
    pub settings: Settings,
    pub themes: Themes,
    pub files: FileFlow,
    pub panes: Panes,
    pub layout: Layout,
    pub selection: Selection,
    /// The entries that are selected besides that one.
    pub also_selected: Vec<EntryRef>,
    /// What the inspector and the YAML pane show in the selection's place.
    pub library_part: Option<LibraryPart>,
    /// The place that the pointer was last over, on a map or in 3D.
    pub cursor: Option<Point>,
    pub visibility: Visibility,
    pub genomes: GenomeHistory,
    pub diagnosis: PatternDiagnosis,
    pub route_fixes: RouteFixes,
    pub toolbox: Toolbox,
    pub probe: Probe,
    pub icons: Icons,
    pub message: Option<Message>,
    pub prompt: Option<Prompt>,
}

/// A question that is open, with what has been typed so far.
pub(in crate::ui) enum Prompt {
    Palette {
        query: String,
        chosen: usize,
    },
    Rename {
        entry: EntryRef,
        name: String,
        is_fresh: bool,
    },
    Upgrade,
    NewLibrary {
        entries: Vec<EntryRef>,
        path: String,
    },
    /// What to start from.
    Welcome,
}

impl StudioState {
    pub fn new(
        project: Project,
        settings: Settings,
        themes: Themes,
        panes: Panes,
        layout: Layout,
    ) -> Self {
        Self {
            selection: Selection::at_opening(&project),
            also_selected: Vec::new(),
            library_part: None,
            files: FileFlow::default(),
            cursor: None,
            visibility: Visibility::default(),
            genomes: GenomeHistory::default(),
            diagnosis: PatternDiagnosis::default(),
            route_fixes: RouteFixes::default(),
            toolbox: Toolbox::default(),
            probe: Probe::default(),
            icons: Icons::default(),
            message: None,
            prompt: None,
            project,
            settings,
            themes,
            panes,
            layout,
        }
    }

    /// Goes over to another region, and forgets what was about the last one.
    pub fn open(&mut self, project: Project, context: &eframe::egui::Context) {
        self.select(Selection::at_opening(&project));
        self.project = project;
        self.cursor = None;
        self.visibility = Visibility::default();
        self.genomes = GenomeHistory::default();
        self.diagnosis = PatternDiagnosis::default();
        self.toolbox = Toolbox::default();
        self.message = None;
        self.prompt = None;
        self.settings.passing_export = None;
        self.files.forget_region();
        for pane in self.panes.iter_mut() {
            pane.forget_region(context);
        }
    }

    /// Selects one thing, and nothing else.
    pub fn select(&mut self, selection: Selection) {
        self.selection = selection;
        self.also_selected.clear();
        self.library_part = None;
    }

    /// Selects all of these. The last is the one that the inspector shows.
    pub fn select_several(&mut self, mut entries: Vec<EntryRef>) {
        if let Some(last) = entries.pop() {
            self.select(last.into());
            self.also_selected = entries;
        }
    }

    pub fn selected_entries(&self) -> Vec<EntryRef> {
        self.also_selected.iter().chain([&self.selection.entry]).cloned().collect()
    }

    pub fn is_selected(&self, entry: &EntryRef) -> bool {
        self.selection.entry == *entry || self.also_selected.contains(entry)
    }

    /// Does something to each of several entries, as one step of the history. If one fails, none is changed.
    pub fn for_each(&mut self, entries: &[EntryRef], action: impl Fn(&mut Self, &EntryRef)) {
        self.message = None;
        self.project.commit();
        self.project.begin();
        for entry in entries {
            action(self, entry);
            if self.message.as_ref().is_some_and(Message::is_failure) {
                return self.project.change(Document::abort);
            }
        }
        self.project.commit();
    }

    /// Makes the edits, or says in the status bar why they cannot be made.
    pub fn edit(&mut self, edits: &[Edit]) {
        self.message = self.project.edit(edits).err().map(Message::failure);
    }

    /// Makes the edits, and selects what they made.
    pub fn draw(&mut self, Drawn { edits, entry }: Drawn) {
        self.edit(&edits);
        if self.message.is_none() {
            self.select(entry.into());
        }
    }

    /// Whether the region's edition has the keys for what is drawn.
    pub fn has_edition_2(&self) -> bool {
        self.project.tree.as_ref().is_some_and(|tree| Edition::of(tree) > Edition::First)
    }

    /// The selected pattern, as the last good world has it.
    pub fn chosen(&self) -> Option<Chosen<'_>> {
        self.selection.pattern_in(self.project.world.as_ref()?)
    }
}
