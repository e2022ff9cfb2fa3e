//! The region's text, to read and to type in.

mod highlight;
mod typing;

use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui::text::{CCursor, CCursorRange, LayoutJob};
use eframe::egui::text_edit::TextEditOutput;
use eframe::egui::{
    Align, Align2, Color32, Context, Event, FontId, Frame, Galley, Id, Key, Margin, Rect,
    ScrollArea, Shape, Stroke, TextBuffer, TextEdit, TextFormat, Ui, Vec2, pos2,
};

use crate::base::diagnostic::Diagnostic;
use crate::project::{OWN, Project};
use crate::spec::{EntryRef, own_place};
use crate::ui::settings::PaneId;
use crate::ui::state::{Command, Pane, PaneInfo, Place, Workspace};
use crate::ui::theme::theme;
use highlight::Token;

/// Typing with no longer a pause than this is one step of the history.
const LONGEST_PAUSE: Duration = Duration::from_millis(1200);
const GUTTER: f32 = 38.0;
const ID: PaneId = PaneId("Text");

fn font() -> FontId {
    FontId::monospace(11.5)
}

pub(in crate::ui) fn editor_id() -> Id {
    Id::unique("region text")
}

#[derive(Default)]
pub(super) struct TextPane {
    /// When the text was last typed, and as what.
    typed: Option<(Instant, String)>,
    going_to: Option<Destination>,
    /// The line that was last gone to.
    marked: Option<usize>,
    /// The text as it was last laid out, with the theme's text colour at the time.
    last_galley: Option<(Color32, Arc<Galley>)>,
}

/// Both count from 1.
#[derive(Clone, Copy)]
struct Destination {
    line: usize,
    /// With a column, the cursor goes there too.
    column: Option<usize>,
}

pub(in crate::ui) fn go_to_line(line: usize, column: usize) -> Command {
    Command::new("Go to the line", move |state, _| {
        state.settings.side = Some(ID);
        if let Some(pane) = state.panes.get_mut::<TextPane>() {
            pane.going_to = Some(Destination { line, column: Some(column) });
        }
    })
}

impl Pane for TextPane {
    fn info(&self) -> PaneInfo {
        PaneInfo { key: Some(Key::T), ..PaneInfo::new(ID, "YAML", Place::Beside) }
    }

    /// Goes to the entry, unless the cursor is on its way somewhere already.
    fn follow_selection(&mut self, entry: &EntryRef, project: &Project) {
        if self.going_to.is_none_or(|to| to.column.is_none()) {
            let place = project.tree.as_ref().and_then(|tree| own_place(tree, &entry.to_string()));
            self.going_to = place.map(|place| Destination { line: place.line, column: None });
        }
    }

    fn forget_region(&mut self, _context: &Context) {
        self.going_to = None;
    }

    fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let state = workspace.state;
        let document = state.project.document();
        let name = state.library_part.as_ref().map_or(OWN, |part| &part.path);
        let file = document.text_of(name).unwrap_or_default();
        if name != OWN {
            ui.colored_label(theme().warning, format!("  The library {name}"));
        }
        let before = file.replace("\r\n", "\n");
        let mut text = before.clone();
        let going_to = self.going_to.take();
        prepare_editor(ui, &text, going_to);
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let beneath = ui.painter().add(Shape::Noop);
            let mut layouter =
                |ui: &Ui, text: &dyn TextBuffer, _width: f32| self.galley(ui, text.as_str());
            let frame = Frame::new().inner_margin(Margin {
                left: GUTTER as i8,
                right: 6,
                top: 4,
                bottom: 60,
            });
            let editor = TextEdit::multiline(&mut text)
                .id(editor_id())
                .code_editor()
                .font(font())
                .frame(frame)
                .desired_width(f32::INFINITY);
            let shown = editor.min_size(ui.available_size()).layouter(&mut layouter).show(ui);
            let lines = line_bands(&shown, ui.clip_rect());
            if let Some(Destination { line, .. }) = going_to
                && let Some(rect) = lines.get(line.wrapping_sub(1))
            {
                self.marked = Some(line);
                ui.scroll_to_rect(rect.expand2(Vec2::new(-4.0, 60.0)), Some(Align::Center));
            }
            let tints = self.annotate(ui, &shown, &text, &lines, name, &state.project);
            ui.painter().set(beneath, Shape::Vec(tints));
            paint_gutter(ui, &lines);
            shown.response.response.accessible_name("Region text");
        });
        if text != before {
            let after = typing::retyped(file, &before, &text);
            let continues = self
                .typed
                .as_ref()
                .is_some_and(|(when, typed)| when.elapsed() < LONGEST_PAUSE && typed == file);
            self.typed = Some((Instant::now(), after.clone()));
            self.marked = None;
            let name = name.to_owned();
            workspace.ask(Command::new("Type", move |state, _| {
                state
                    .project
                    .change(|document| document.replace_files([(&name, after.clone())], continues));
            }));
        }
    }
}

impl TextPane {
    /// Points out the file's problems. Returns the tints that go beneath their lines and the marked one.
    fn annotate(
        &self,
        ui: &Ui,
        shown: &TextEditOutput,
        text: &str,
        lines: &[Rect],
        name: &str,
        project: &Project,
    ) -> Vec<Shape> {
        let mut tints = Vec::new();
        if let Some(line) = self.marked
            && let Some(&band) = lines.get(line - 1)
        {
            tints.push(Shape::rect_filled(band, 0, theme().selection.gamma_multiply(0.5)));
        }
        let region = project.tree.as_ref().map(|tree| tree.span.source.path.as_str());
        let own_file = if name == OWN { region } else { Some(name) };
        for problem in &project.diagnostics {
            if own_file.is_none_or(|file| problem.place.file == file) {
                tints.extend(point_out(ui, shown, text, lines, problem));
            }
        }
        tints
    }

    fn galley(&mut self, ui: &Ui, text: &str) -> Arc<Galley> {
        let ink = theme().text;
        // Only the colouring is kept. The fonts have a cache of their own, which knows when their texture changes.
        let job = match &self.last_galley {
            Some((last_ink, galley)) if *last_ink == ink && galley.text() == text => {
                LayoutJob::clone(&galley.job)
            }
            _ => colored(text),
        };
        let galley = ui.painter().layout_job(job);
        self.last_galley = Some((ink, galley.clone()));
        galley
    }
}

/// The line numbers, over a strip that hides the text when it is scrolled sideways.
fn paint_gutter(ui: &Ui, lines: &[Rect]) {
    let strip = ui.clip_rect().with_max_x(ui.clip_rect().left() + GUTTER - 5.0);
    ui.painter().rect_filled(strip, 0, theme().backdrop);
    for (number, &band) in (1..).zip(lines) {
        if ui.is_rect_visible(band) {
            let at = pos2(band.left() + GUTTER - 10.0, band.top());
            ui.painter().text(at, Align2::RIGHT_TOP, format!("{number}"), font(), theme().muted);
        }
    }
}

fn colored(text: &str) -> LayoutJob {
    let mut job = LayoutJob::default();
    let theme = theme();

    for (token, piece) in text.split_inclusive('\n').flat_map(highlight::tokens) {
        let color = match token {
            Token::Plain => theme.text,
            Token::Key => theme.accent,
            Token::Literal => theme.warning,
            Token::Quoted => theme.good,
            Token::Mark | Token::Comment => theme.muted,
        };
        job.append(piece, 0.0, TextFormat::simple(font(), color));
    }
    job
}

/// The cursor before a column of a line, both from 1.
fn cursor_at(text: &str, line: usize, column: usize) -> CCursor {
    let above: usize = text
        .split_inclusive('\n')
        .take(line.saturating_sub(1))
        .map(|line| line.chars().count())
        .sum();
    CCursor::new(above + column.saturating_sub(1))
}

/// Moves the cursor if asked to, and makes Tab and Enter indent as YAML needs.
fn prepare_editor(ui: &Ui, text: &str, going_to: Option<Destination>) {
    let mut state = TextEdit::load_state(ui.ctx(), editor_id()).unwrap_or_default();
    // The document has the one history.
    state.clear_undoer();
    if let Some(Destination { line, column: Some(column) }) = going_to {
        state.cursor.set_char_range(Some(CCursorRange::one(cursor_at(text, line, column))));
        ui.memory_mut(|memory| memory.request_focus(editor_id()));
    }
    let has_focus = ui.memory(|memory| memory.has_focus(editor_id()));
    if has_focus && let Some(range) = state.cursor.char_range() {
        let mut before: String = text.chars().take(range.sorted_cursors()[0].index.0).collect();
        ui.input_mut(|input| {
            for event in &mut input.events {
                match event {
                    Event::Key { key: Key::Tab, pressed: true, modifiers, .. }
                        if modifiers.is_none() =>
                    {
                        *event = Event::Paste("  ".into())
                    }
                    Event::Key { key: Key::Enter, pressed: true, .. } => {
                        *event = Event::Paste(typing::new_line(&before))
                    }
                    _ => {}
                }
                if let Event::Text(typed) | Event::Paste(typed) = event {
                    before.push_str(typed);
                }
            }
        });
    }
    state.store(ui.ctx(), editor_id());
}

/// The band that each line takes up.
fn line_bands(shown: &TextEditOutput, pane: Rect) -> Vec<Rect> {
    let band = |rows: &[eframe::epaint::text::PlacedRow]| {
        let top = rows[0].rect().top();
        let bottom = rows[rows.len() - 1].rect().bottom();
        Rect::from_x_y_ranges(
            pane.x_range(),
            shown.galley_pos.y + top..=shown.galley_pos.y + bottom,
        )
    };
    shown.galley.rows.split_inclusive(|row| row.ends_with_newline).map(band).collect()
}

/// Underlines a problem and says it after its line. Returns the tint that goes beneath that line.
fn point_out(
    ui: &Ui,
    shown: &TextEditOutput,
    text: &str,
    lines: &[Rect],
    problem: &Diagnostic,
) -> Option<Shape> {
    let place = &problem.place;
    let color = theme().of_severity(problem.severity);
    let band = *lines.get(place.line.checked_sub(1)?)?;
    if !ui.is_rect_visible(band) {
        return None;
    }
    let foot = |column: usize| {
        shown.galley.pos_from_cursor(cursor_at(text, place.line, column)).left_bottom()
            + shown.galley_pos.to_vec2()
    };
    let length = place.excerpt.get(place.marked.clone()).map_or(0, |marked| marked.chars().count());
    let from = foot(place.column);
    let to = foot(place.column + length);
    let end = foot(place.excerpt.chars().count() + 1);
    ui.painter().hline(from.x..=to.x.max(from.x + 7.0), from.y, Stroke::new(1.5, color));
    let mut words = LayoutJob::simple(
        problem.message.clone(),
        FontId::proportional(10.5),
        color,
        band.right() - end.x - 18.0,
    );
    words.wrap.max_rows = 1;
    words.wrap.break_anywhere = true;
    if words.wrap.max_width > 50.0 {
        let words = ui.painter().layout_job(words);
        ui.painter().galley(pos2(end.x + 12.0, end.y - words.size().y), words, color);
    }
    if ui.rect_contains_pointer(band) {
        shown.response.response.clone().on_hover_text_at_pointer(problem.to_string());
    }
    Some(Shape::rect_filled(band, 0, color.gamma_multiply(0.14)))
}
