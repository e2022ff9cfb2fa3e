//! The region's outline: its sections, layers, anchors, patterns and libraries.

mod offers;
mod row;

use eframe::egui::collapsing_header::{CollapsingState, paint_default_icon};
use eframe::egui::{
    Align, Button, Id, Key, Label, Layout, Modifiers, RichText, ScrollArea, Sense, TextEdit, Ui,
    vec2,
};

use crate::base::words::label;
use crate::spec::keys::REGION;
use crate::spec::{Edition, EntryKind, EntryList, EntryRef};
use crate::ui::commands::library;
use crate::ui::state::{Command, LibraryPart, StudioState, Workspace};
use crate::ui::theme::{caption, muted, theme};
use crate::ui::widgets::long_menu::long_menu;
use crate::yaml::Node;
pub(super) use offers::add_menu;
use row::{Row, is_news};

/// In the order in which the world is made. The flag says whether a list needs edition 2.
const LISTS: [(&str, EntryKind, bool); 7] = [
    ("Layers", EntryKind::Layer, false),
    ("Finish, after erosion", EntryKind::FinishLayer, true),
    ("Drawn rivers", EntryKind::Course, true),
    ("Fields", EntryKind::Field, true),
    ("Anchors", EntryKind::Anchor, false),
    ("Routes", EntryKind::Route, true),
    ("Features", EntryKind::Pattern, false),
];
/// With more rows than this in all, the lists start folded, so that every heading is in sight.
const MOST_UNFOLDED: usize = 10;

const SECTIONS: [&str; 13] = [
    "meta",
    "terrain",
    "water",
    "climate",
    "biomes",
    "materials",
    "traits",
    "board",
    "sprites",
    "chunks",
    "grade",
    "expect",
    "include",
];

/// Those that the region's edition has.
fn sections(state: &StudioState) -> impl Iterator<Item = EntryRef> + use<> {
    let edition = state.project.tree.as_ref().map(Edition::of).unwrap_or_default();
    let is_known = move |name: &&str| {
        REGION.keys(None).iter().any(|key| key.name == *name && key.since <= edition)
    };
    SECTIONS.into_iter().filter(is_known).map(EntryRef::section)
}

/// All that the outline lists.
pub(in crate::ui) fn listed(state: &StudioState) -> Vec<EntryRef> {
    let mut entries = Vec::new();
    if let Some(world) = &state.project.world {
        let region = world.region();
        entries.extend(region.patterns.iter().map(|pattern| pattern.entry()));
        entries.extend(region.routes.iter().map(|route| route.entry()));
        entries.extend(region.anchors.iter().map(|anchor| anchor.entry()));
        entries.extend(region.terrain.all_layers().map(|layer| layer.entry()));
        entries.extend(region.water.courses.iter().map(|course| course.entry()));
        entries.extend(region.fields.iter().map(|field| field.entry()));
    }
    entries.extend(sections(state));
    entries
}

/// Each library, followed by its patterns.
pub(in crate::ui) fn library_parts(state: &StudioState) -> Vec<LibraryPart> {
    let mut parts = Vec::new();
    for library in &state.project.libraries {
        let patterns = library.tree.get("patterns").map(Node::items).unwrap_or_default();
        let keys = patterns.iter().filter_map(Node::id).map(|id| Some(format!("patterns.{id}")));
        let part = |key| LibraryPart { path: library.path.clone(), key };
        parts.extend([None].into_iter().chain(keys).map(part));
    }
    parts
}

fn search_id() -> Id {
    Id::unique("outline search")
}

pub(in crate::ui) fn search() -> Command {
    Command::new("Search the outline", |_, context| {
        context.memory_mut(|memory| memory.request_focus(search_id()));
    })
    .shortcut(Modifiers::COMMAND, Key::F)
}

/// The words that are searched for, in lower case.
struct Search(Vec<String>);

impl Search {
    fn field(ui: &mut Ui) -> Self {
        let mut typed: String = ui.data(|data| data.get_temp(search_id())).unwrap_or_default();
        ui.horizontal(|ui| {
            let width = ui.available_width() - 30.0;
            let field = TextEdit::singleline(&mut typed)
                .id(search_id())
                .hint_text("Search by name or kind");
            let field = ui.add(field.desired_width(width)).accessible_name("Search the outline");
            let is_escaped = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
            let clear = ui.add_visible(!typed.is_empty(), Button::new("×").frame(false));
            if clear.accessible_name("Clear the search").clicked() || is_escaped {
                typed.clear();
            }
        });
        let words = typed.to_lowercase().split_whitespace().map(str::to_owned).collect();
        ui.data_mut(|data| data.insert_temp(search_id(), typed));
        Self(words)
    }

    fn is_on(&self) -> bool {
        !self.0.is_empty()
    }

    fn finds(&self, text: &str) -> bool {
        self.0.iter().all(|word| text.contains(word))
    }
}

/// One list, with those of its rows that the search finds.
struct Group<'a> {
    title: &'static str,
    list: EntryList,
    rows: Vec<Row<'a>>,
}

pub(in crate::ui) fn show(ui: &mut Ui, workspace: &mut Workspace) {
    let state = workspace.state;
    let Some(tree) = &state.project.tree else { return ui.take_available_space() };
    let search = Search::field(ui);
    let mut groups = Vec::new();
    for (title, kind, is_drawn) in LISTS {
        let list = EntryList { kind, anchor: None };
        let mut rows = Row::all_of(&list, tree);
        rows.retain(|row| !search.is_on() || search.finds(&row.searched_text()));
        if (!is_drawn || state.has_edition_2()) && !(search.is_on() && rows.is_empty()) {
            groups.push(Group { title, list, rows });
        }
    }
    let starts_open = groups.iter().map(|group| group.rows.len()).sum::<usize>() <= MOST_UNFOLDED;
    let selected = &state.selection.entry;
    let is_newly_selected = is_news(ui, "unfolded for", selected);
    let folds = groups.iter().map(|group| {
        let mut fold = fold_of(ui, group.title, starts_open);
        if is_newly_selected && group.rows.iter().any(|row| row.entry == *selected) {
            fold.set_open(true);
        }
        fold
    });
    let folds = Vec::from_iter(folds);
    let open = groups.iter().zip(&folds).filter(|(_, fold)| fold.is_open() || search.is_on());
    let in_order = Vec::from_iter(open.flat_map(|(group, _)| &group.rows).map(|row| &row.entry));

    ui.spacing_mut().item_spacing = vec2(2.0, 1.0);
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().button_padding = vec2(4.0, 1.0);
    let has_sections = show_sections(ui, &search, workspace);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for (Group { title, list, rows }, fold) in groups.iter().zip(folds) {
            let count = rows.iter().filter(|row| row.entry.kind == list.kind).count();
            let is_open = heading(ui, title, count, fold, |ui| {
                ui.visuals_mut().widgets.inactive.weak_bg_fill = theme().panel;
                let menu = ui.menu_button(muted("+ Add").small(), |ui| {
                    long_menu(ui, |ui| add_menu(ui, list, tree, workspace))
                });
                menu.response.accessible_name(format!("Add to {}", list.key()));
            });
            for row in rows.iter().filter(|_| is_open || search.is_on()) {
                row.show(ui, &in_order, tree, workspace);
            }
        }
        let has_libraries = show_libraries(ui, &search, workspace);
        if groups.is_empty() && !has_sections && !has_libraries {
            ui.label(muted("Nothing matches."));
        }
    });
}

fn fold_of(ui: &Ui, title: &str, starts_open: bool) -> CollapsingState {
    CollapsingState::load_with_default_open(
        ui.ctx(),
        Id::unique(("outline fold", title)),
        starts_open,
    )
}

/// Says whether the list is unfolded. `trailing` fills the line from the right.
fn heading(
    ui: &mut Ui,
    title: &str,
    count: usize,
    mut fold: CollapsingState,
    trailing: impl FnOnce(&mut Ui),
) -> bool {
    let was_open = fold.is_open();
    ui.horizontal(|ui| {
        fold.show_toggle_button(ui, paint_default_icon)
            .accessible_name(format!("Fold or unfold {title}"));
        if ui.add(Label::new(caption(&format!("{title}  {count}"))).sense(Sense::click())).clicked()
        {
            fold.toggle(ui);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), trailing);
    });
    fold.store(ui.ctx());
    was_open
}

/// Says whether the search finds any.
fn show_sections(ui: &mut Ui, search: &Search, workspace: &mut Workspace) -> bool {
    let state = workspace.state;
    let found = Vec::from_iter(sections(state).filter(|section| search.finds(&section.id)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
        for section in &found {
            let is_selected = state.library_part.is_none() && state.selection.entry == *section;
            let name = RichText::new(label(&section.id)).size(11.5);
            if ui.add(Button::new(name).selected(is_selected)).clicked() {
                workspace.select(section.clone());
            }
        }
    });
    ui.add_space(3.0);
    !found.is_empty()
}

/// Says whether the search finds any.
fn show_libraries(ui: &mut Ui, search: &Search, workspace: &mut Workspace) -> bool {
    let state = workspace.state;
    let name_of = |part: &LibraryPart| match &part.key {
        Some(key) => key.trim_start_matches("patterns.").to_owned(),
        None => part.path.clone(),
    };
    let mut parts = library_parts(state);
    parts.retain(|part| search.finds(&name_of(part).to_lowercase()));
    if parts.is_empty() {
        return false;
    }
    let count = state.project.libraries.len();
    if !heading(ui, "Libraries", count, fold_of(ui, "Libraries", true), |_| {}) && !search.is_on() {
        return true;
    }
    for part in parts {
        let name = name_of(&part);
        let is_edited = state.project.document().modified_libraries().any(|path| path == name);
        ui.horizontal(|ui| {
            ui.add_space(if part.key.is_some() { 36.0 } else { 20.0 });
            let button = Button::selectable(state.library_part.as_ref() == Some(&part), &name)
                .right_text(muted(if is_edited { "edited" } else { "" }))
                .truncate();
            let button = ui.add(button.min_size(vec2(ui.available_width(), 0.0)));
            if button.accessible_name(format!("Library: {name}")).clicked() {
                workspace.ask(library::show(part));
            }
        });
    }
    true
}
