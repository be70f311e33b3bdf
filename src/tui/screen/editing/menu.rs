//! The editor's first screen: a new level of either game, or the levels that the file already has,
//! to be edited, described and rearranged. With no file, it offers the recent ones.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use encoding_rs::Encoding;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::any_sketch::AnySketch;
use super::document::{SaveTarget, file_name};
use super::file_history::{FileHistory, StepKind};
use super::request::{EditorFile, LastSaved, SketchRequest, SketchSource};
use super::sketch::Sketch;
use crate::collection::{Collection, Entry, UNKNOWN_AUTHOR};
use crate::fling::Shape;
use crate::grid::Square;
use crate::text;
use crate::tui::board::Viewport;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::background_save::LONGEST_WAIT;
use crate::tui::screen::shared::level_cursor::is_untitled;
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, List, fit, take_bottom, take_left, take_top, wrap};

const LIST_WIDTH: u16 = 36;
/// Narrower windows have only the list.
const PICTURE_FROM_WIDTH: u16 = 60;
const ABOUT_ROWS: u16 = 3;

/// Each way to begin: its name, what it is for, and the shape if it is a Fling board.
const NEW_LEVELS: [(&str, &str, Option<Shape>); 3] = [
    (
        "New Sokoban level",
        "An empty room, which grows as you draw.",
        None,
    ),
    (
        "New Fling board, as on a phone",
        "Seven across and eight down. Stuck on your phone? Copy the board here for the answer.",
        Some(Shape::Tall),
    ),
    (
        "New Fling board, wide",
        "Eight across and seven down, like the built-in boards.",
        Some(Shape::Wide),
    ),
];

#[derive(Default)]
pub struct EditorMenu {
    /// An absolute path. The file need not exist yet.
    file: Option<PathBuf>,
    encoding: Option<&'static Encoding>,
    collection: Option<Collection>,
    /// The file's time and size when it was read.
    stamp: Option<(SystemTime, u64)>,
    /// The files to choose from, while there is neither a file nor a collection.
    recent: Vec<PathBuf>,
    list: List,
    history: FileHistory,
    last_saved: LastSaved,
    /// The author whom the player last named here, to suggest for the next new level.
    author: String,
}

impl EditorMenu {
    /// With the level at this index chosen.
    pub fn new(file: EditorFile, level: Option<usize>) -> Self {
        let mut menu = Self {
            file: file.path,
            encoding: file.encoding,
            collection: file.collection,
            ..Self::default()
        };
        menu.stamp = menu.stamp();
        if let Some(index) = level {
            menu.select(index);
        }
        menu
    }

    pub fn request_level(&self, index: usize) -> Option<SketchRequest> {
        Some(SketchRequest {
            last_saved: self.last_saved.clone(),
            ..SketchRequest::of_level(self.collection.as_ref()?, index)
        })
    }

    fn select(&mut self, index: usize) {
        self.list.selected = (NEW_LEVELS.len() + index).min(self.rows() - 1);
    }

    fn request_new(&self, source: SketchSource) -> SketchRequest {
        let mut target = SaveTarget {
            file: self.file.clone(),
            ..SaveTarget::default()
        };
        target.suggested.level.author.clone_from(&self.author);
        SketchRequest {
            source,
            target,
            last_saved: self.last_saved.clone(),
        }
    }

    /// Takes up the file that a new level has gone into, if the list has none yet, and its author.
    fn follow_save(&mut self, SaveTarget { file, saved, .. }: SaveTarget) {
        let Some((index, entry)) = saved else { return };
        if self.file.is_none() && self.collection.is_none() {
            self.file.clone_from(&file);
        }
        if self.file == file && index >= self.entries().len() {
            self.author = entry
                .author
                .filter(|it| it != UNKNOWN_AUTHOR)
                .unwrap_or_default();
        }
    }

    fn arrange(&mut self, action: Action, context: &mut Context) -> Flow {
        let index = self.list.selected.saturating_sub(NEW_LEVELS.len());
        let (Some(file), Some(collection)) = (&self.file, &self.collection) else {
            context.notices.tell(match self.collection {
                None => "A collection is a file of levels. Save a level first.",
                Some(_) => "These levels are in no file that the editor can write.",
            });
            return Flow::Stay;
        };
        self.history.act(action, (file, collection, index), context)
    }

    fn stamp(&self) -> Option<(SystemTime, u64)> {
        let metadata = self.file.as_ref()?.metadata().ok()?;
        Some((metadata.modified().ok()?, metadata.len()))
    }

    fn reread(&mut self) -> Result<()> {
        let stamp = self.stamp();
        if let Some(file) = self.file.as_ref().filter(|_| stamp != self.stamp) {
            (self.stamp, self.collection) = (stamp, None);
            self.collection = Collection::open_to_edit(file, self.encoding)?;
        }
        Ok(())
    }

    fn entries(&self) -> &[Entry] {
        self.collection.as_ref().map_or(&[], |it| &it.entries)
    }

    fn rows(&self) -> usize {
        NEW_LEVELS.len() + self.entries().len() + self.recent.len()
    }

    fn recent_file(&self, row: usize) -> Option<&PathBuf> {
        self.recent.get(row.checked_sub(NEW_LEVELS.len())?)
    }

    fn choose(&self) -> Flow {
        let row = self.list.selected;
        if let Some(path) = self.recent_file(row) {
            return Flow::Push(Route::EditorListOf(path.clone()));
        }
        let request = match NEW_LEVELS.get(row) {
            Some(&(.., shape)) => Some(self.request_new(SketchSource::Blank(shape))),
            None => self.request_level(row - NEW_LEVELS.len()),
        };
        request.map_or(Flow::Stay, |it| Flow::Push(Route::Sketch(Box::new(it))))
    }

    fn draw_picture(&self, mut area: Rect, buffer: &mut Buffer, theme: &Theme) {
        fn draw(sketch: &impl Sketch, area: Rect, buffer: &mut Buffer, theme: &Theme) {
            let scene = sketch.scene(Square::default(), Vec::new());
            Viewport::preview().draw(&scene, area, buffer, theme);
        }
        let foot = take_bottom(&mut area, ABOUT_ROWS);
        let mut picture = |sketch| match sketch {
            AnySketch::Fling(board) => draw(&board, area, buffer, theme),
            AnySketch::Sokoban(sketch) => draw(&sketch, area, buffer, theme),
        };
        let (about, ink) = if let Some(&(_, about, shape)) = NEW_LEVELS.get(self.list.selected) {
            picture(AnySketch::blank(shape));
            (about.to_owned(), Ink::Text)
        } else if let Some(path) = self.recent_file(self.list.selected) {
            (text::clean(&path.to_string_lossy()), Ink::Text)
        } else {
            let entry = &self.entries()[self.list.selected - NEW_LEVELS.len()];
            if let Ok(sketch) = AnySketch::of(entry) {
                picture(sketch);
            }
            match entry.level() {
                Ok(_) => (
                    caption(entry, self.list.selected - NEW_LEVELS.len()),
                    Ink::Text,
                ),
                Err(broken) => (widget::capitalized(&broken.fault.to_string()), Ink::Danger),
            }
        };
        let about = wrap(&about, foot.width, theme.ink(ink));
        widget::write(about.into_iter().map(Line::centered), foot, buffer);
    }
}

fn caption(entry: &Entry, index: usize) -> String {
    let level = if is_untitled(entry, index) {
        "Level "
    } else {
        ""
    };
    let author = entry.author.as_ref().map(|author| format!("\nby {author}"));
    let note = entry.notes.lines().next().map(|note| format!("\n{note}"));
    format!(
        "{level}{}{}{}",
        entry.title,
        author.unwrap_or_default(),
        note.unwrap_or_default()
    )
}

impl Screen for EditorMenu {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let file = self.file.as_deref().map(file_name);
        let title = self.collection.as_ref().map(|it| it.title.as_str());
        let path: Vec<_> = ["Editor"]
            .into_iter()
            .chain(title.or(file.as_deref()))
            .collect();
        let aside = self.history.saving.progress().or(title.and(file.clone()));
        let aside = aside.unwrap_or_default();
        widget::header(&path, aside, &mut area, buffer, theme);
        take_top(&mut area, 1);

        let mut rows = area;
        if area.width >= PICTURE_FROM_WIDTH {
            rows = take_left(&mut area, LIST_WIDTH);
            self.draw_picture(area.inner(Margin::new(1, 0)), buffer, theme);
        }
        let entries = self.collection.as_ref().map_or(&[][..], |it| &it.entries);
        let digits = entries.len().to_string().len();
        let row = |row: usize| match row.checked_sub(NEW_LEVELS.len()) {
            None => Line::styled(NEW_LEVELS[row].0, theme.accent()),
            Some(index) if entries.is_empty() => {
                let name = format!("Open {}", file_name(&self.recent[index]));
                Line::raw(fit(&name, List::text_width(rows)))
            }
            Some(index) => {
                let entry = &entries[index];
                let mark = if entry.level().is_ok() { " " } else { "!" };
                let room = List::text_width(rows).saturating_sub(digits + 3);
                Line::from_iter([
                    Span::styled(format!("{:>digits$} ", index + 1), theme.faint()),
                    Span::styled(mark, theme.ink(Ink::Danger)),
                    Span::raw(format!(" {}", fit(&entry.title, room))),
                ])
            }
        };
        let count = self.rows();
        self.list.draw(count, &row, rows, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "edit"));
        let about_collection = [Action::Details];
        match (
            self.file.is_some() && self.collection.is_some(),
            self.list.selected >= NEW_LEVELS.len(),
        ) {
            (false, _) => commands.push(Command::extra(about_collection, "name the collection")),
            (true, is_level) => {
                if is_level {
                    commands.extend([
                        Command::main([Action::Rename], "details"),
                        Command::main([Action::MoveEarlier, Action::MoveLater], "move"),
                        Command::main([Action::Delete], "delete"),
                        Command::main([Action::Duplicate], "duplicate"),
                    ]);
                }
                commands.extend([
                    Command::main(about_collection, "name the collection"),
                    Command::extra([Action::Undo, Action::Redo], "undo, redo"),
                ]);
            }
        }
        commands
    }

    fn guide(&self) -> &'static str {
        "Begin a new level, or paste one to start from. Any level that you can play can also be \
         edited, from its list or from its board. A broken level is marked !. Moving, duplicating or \
         deleting a level changes its file at once, and can be undone until you leave this list."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match action {
            Action::Confirm => self.choose(),
            Action::Go(_) | Action::PageUp | Action::PageDown | Action::First | Action::Last => {
                self.list.act(action, self.rows());
                Flow::Stay
            }
            _ => self.arrange(action, context),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Context) -> Flow {
        match self.list.mouse(mouse, self.rows()) {
            Some(_) => self.choose(),
            None => Flow::Stay,
        }
    }

    fn paste(&mut self, text: String, _: &mut Context) -> Flow {
        Flow::Push(Route::Sketch(Box::new(
            self.request_new(SketchSource::Pasted(text)),
        )))
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if let Some(step) = self.history.update(context) {
            // A change may leave the file's size, and even its time, as they were.
            self.stamp = None;
            self.show(context);
            if let StepKind::NewAuthor(author) = step.kind {
                self.author = author;
            }
            step.edit.level().inspect(|(index, _)| self.select(*index));
        }
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        if let Some(target) = self.last_saved.take() {
            self.follow_save(target);
        }
        if let Err(error) = self.reread() {
            context.notices.refuse(format!("{error:#}"));
        }
        self.recent.clear();
        if self.file.is_none() && self.collection.is_none() {
            self.recent = context.progress.recent_files();
            self.recent.retain(|path| path.is_file());
        }
        self.list.selected = self.list.selected.min(self.rows() - 1);
    }

    fn hide(&mut self, context: &mut Context) {
        self.history.saving.wait(LONGEST_WAIT, context);
    }
}
