//! The editor's first screen: a new level of either game, or one that the file already has.

use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;
use crossterm::event::MouseEvent;
use encoding_rs::Encoding;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::sketch::Sketch;
use super::sokoban::SokobanSketch;
use super::{begin, begin_with};
use crate::collection::{AnyLevel, Collection, Entry};
use crate::fling::{Board, Shape};
use crate::grid::Square;
use crate::text;
use crate::tui::board::Viewport;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::{Flow, Screen};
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
    list: List,
}

impl EditorMenu {
    /// `collection` is what has just been read from `file`, or from elsewhere if there is no file.
    pub fn new(
        file: Option<PathBuf>,
        collection: Option<Collection>,
        encoding: Option<&'static Encoding>,
    ) -> Self {
        let mut menu = Self {
            file,
            encoding,
            collection,
            ..Self::default()
        };
        menu.stamp = menu.stamp();
        menu
    }

    /// This screen, with the editor on top if a level is named or there is only one.
    pub fn open(mut self, level: Option<usize>, context: &mut Context) -> Vec<Box<dyn Screen>> {
        let mut screen = Vec::new();
        if let Some(collection) = &self.collection {
            for warning in &collection.warnings {
                context.notices.warn(warning);
            }
            if let Some(index) = level.or((collection.entries.len() == 1).then_some(0)) {
                self.list.selected = NEW_LEVELS.len() + index;
                screen = super::open(collection, index, context);
            }
        }
        screen.insert(0, Box::new(self));
        screen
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
        NEW_LEVELS.len() + self.entries().len()
    }

    fn choose(&self, context: &mut Context) -> Flow {
        let row = self.list.selected;
        Flow::Push(
            match (row.checked_sub(NEW_LEVELS.len()), &self.collection) {
                (Some(index), Some(collection)) => super::open(collection, index, context),
                _ => vec![begin(NEW_LEVELS[row].2, self.file.clone(), context)],
            },
        )
    }

    fn draw_picture(&self, mut area: Rect, buffer: &mut Buffer, theme: &Theme) {
        fn draw(sketch: &impl Sketch, area: Rect, buffer: &mut Buffer, theme: &Theme) {
            let scene = sketch.scene(Square::default(), Vec::new());
            Viewport::preview().draw(&scene, area, buffer, theme);
        }
        let foot = take_bottom(&mut area, ABOUT_ROWS);
        let (about, ink) = if let Some(&(_, about, shape)) = NEW_LEVELS.get(self.list.selected) {
            match shape {
                Some(shape) => draw(&Board::new(shape, []), area, buffer, theme),
                None => draw(&SokobanSketch::empty_room(), area, buffer, theme),
            }
            (about.to_owned(), Ink::Text)
        } else {
            let entry = &self.entries()[self.list.selected - NEW_LEVELS.len()];
            match (entry.level(), SokobanSketch::of(entry)) {
                (Ok(AnyLevel::Fling(board)), _) => draw(board, area, buffer, theme),
                (_, Some(sketch)) => draw(&sketch, area, buffer, theme),
                _ => {}
            }
            match entry.level() {
                Ok(_) => (entry.title.clone(), Ink::Text),
                Err(broken) => (widget::capitalized(&broken.fault.to_string()), Ink::Danger),
            }
        };
        let about = wrap(&about, foot.width, theme.ink(ink));
        widget::write(about.into_iter().map(Line::centered), foot, buffer);
    }
}

impl Screen for EditorMenu {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let file = self.file.as_ref().and_then(|file| file.file_name());
        let file = file.map(|name| text::clean(&name.to_string_lossy()));
        let name = file.or_else(|| Some(self.collection.as_ref()?.title.clone()));
        let path: Vec<_> = ["Editor"].into_iter().chain(name.as_deref()).collect();
        widget::header(&path, Line::default(), &mut area, buffer, theme);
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
        let count = NEW_LEVELS.len() + entries.len();
        self.list.draw(count, row, rows, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "edit"));
        commands
    }

    fn guide(&self) -> &'static str {
        "Begin a new level, or paste one to start from. Any level that you can play can also be \
         edited, from its list or from its board. A broken level is marked !."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        if action == Action::Confirm {
            return self.choose(context);
        }
        self.list.act(action, self.rows());
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match self.list.mouse(mouse, self.rows()) {
            true => self.choose(context),
            false => Flow::Stay,
        }
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        begin_with(text, self.file.clone(), context)
    }

    fn show(&mut self, context: &mut Context) {
        if let Err(error) = self.reread() {
            context.notices.refuse(format!("{error:#}"));
        }
        self.list.selected = self.list.selected.min(self.rows() - 1);
    }
}
