//! The first screen: Continue, each game's packs and modes, and the way to everything else.

mod menu;
mod resume;

use std::env;
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::grid::Direction;
use crate::play::PuzzleRequest;
use crate::store::today;
use crate::tui::board::{Poster, Viewport};
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::preview::preview;
use crate::tui::screen::shared::puzzle_job::{make_puzzle, random_seed};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, List, fit, take_bottom, take_left, take_top, wrap};
use menu::{Destination, MenuItem};
pub use resume::resume;

/// Room for the longest label.
const MENU_WIDTH: u16 = 33;
/// Narrower windows have only the menu.
const PICTURE_FROM_WIDTH: u16 = 60;
/// On a large screen the page stays this size, so that it holds together.
const LARGEST: (u16, u16) = (120, 36);
const ABOUT_ROWS: u16 = 2;
/// The system's data folders, where `XDG_DATA_DIRS` does not name them.
const DATA_FOLDERS: [&str; 2] = ["/usr/local/share", "/usr/share"];

fn system_data_folders() -> Vec<PathBuf> {
    match env::var_os("XDG_DATA_DIRS").filter(|named| !named.is_empty()) {
        Some(named) => env::split_paths(&named).collect(),
        None => DATA_FOLDERS.map(PathBuf::from).into(),
    }
}

#[derive(Default)]
pub struct Home {
    items: Vec<MenuItem>,
    list: List,
}

impl Home {
    /// Moves off a heading or a gap, onwards if there is anything that way.
    fn settle(&mut self, upwards: bool) {
        let is_choice = |row: usize| !self.items[row].is_heading();
        self.list.settle(self.items.len(), is_choice, upwards);
    }

    fn start(&self, context: &Context) -> Flow {
        Flow::Push(match self.items[self.list.selected].destination {
            Destination::Nowhere => return Flow::Stay,
            Destination::Continue(ref bookmark) => Route::Continue(Box::new(bookmark.clone())),
            Destination::Pack(ref pack) => Route::Collection(Box::new(pack.clone()), None),
            Destination::Timed(mode) => Route::Timed(mode, random_seed()),
            Destination::Endless(game) => Route::Endless(game),
            Destination::Daily(game) => {
                // Today's puzzle is on top of the calendar until it is solved.
                let mut routes = vec![Route::Calendar(game, today())];
                if context.progress.daily(game).result(today()).is_none() {
                    let request = PuzzleRequest::daily(game, today());
                    routes.push(Route::Puzzle(make_puzzle(request, context)));
                }
                Route::Stack(routes)
            }
            Destination::Phone => Route::Phone,
            Destination::Library => Route::Library(system_data_folders()),
            Destination::Editor => Route::Editor(Box::default(), None),
            Destination::Statistics => Route::Statistics,
            Destination::Settings => Route::Settings,
        })
    }

    fn draw_showcase(&self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (item, theme) = (&self.items[self.list.selected], &context.theme);
        let logo = Banner::Word("flingoban").lines(area.width, theme);
        let top = take_top(&mut area, logo.len() as u16 + 1);
        widget::write(logo, top, buffer);
        let about = wrap(&item.about, area.width, theme.ink(Ink::Text));
        let foot = take_bottom(&mut area, ABOUT_ROWS);
        widget::write(about.into_iter().map(Line::centered), foot, buffer);

        match &item.picture {
            Some(level) => preview(level, area, buffer, context),
            None => Viewport::preview().draw(&Poster, area, buffer, theme),
        }
    }
}

impl Screen for Home {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let mut area = widget::centered(area, LARGEST.0, LARGEST.1);
        let keys = [
            (Action::Undo, "undo"),
            (Action::Restart, "restart"),
            (Action::Hint, "hint"),
        ];
        let mut reminder = Line::styled("In play:", theme.faint());
        for (action, name) in keys {
            let key = format!("  {} ", context.keymap.label(action));
            reminder.extend([Span::styled(key, theme.accent()), Span::raw(name)]);
        }

        let mut menu = area;
        if area.width >= PICTURE_FROM_WIDTH {
            take_left(&mut area, 1);
            menu = take_left(&mut area, MENU_WIDTH);
            let foot = take_bottom(&mut area, 2);
            widget::write([reminder.centered()], foot, buffer);
            take_top(&mut area, 1);
            self.draw_showcase(area.inner(Margin::new(1, 0)), buffer, context);
        }
        let menu = widget::centered(menu, menu.width, self.items.len() as u16);
        let row = |index: usize| {
            let item = &self.items[index];
            if item.is_heading() {
                return Line::styled(&item.label, theme.accent());
            }
            let room = List::text_width(menu).saturating_sub(item.status.width());
            let status = Span::styled(&item.status, theme.faint());
            Line::from_iter([Span::raw(fit(&item.label, room)), status])
        };
        self.list.draw(self.items.len(), row, menu, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "start"));
        commands.push(Command::main([Action::Open], "open a file"));
        commands.push(Command::main([Action::Settings], "settings"));
        commands
    }

    fn guide(&self) -> &'static str {
        "New here? Each game's tutorial teaches it in a few minutes. Everything is saved as you \
         play, so you can quit at any moment. To play a level from elsewhere, open its file or \
         just paste it."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match action {
            Action::Open => Flow::Push(Route::Open),
            Action::Settings => Flow::Push(Route::Settings),
            Action::Confirm => self.start(context),
            _ => {
                self.list.act(action, self.items.len());
                self.settle(action == Action::Go(Direction::Up));
                Flow::Stay
            }
        }
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        let before = self.list.selected;
        if self.list.mouse(mouse, self.items.len()) && !self.items[self.list.selected].is_heading()
        {
            return self.act(Action::Confirm, context);
        }
        self.settle(self.list.selected < before);
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        let items = menu::items(&context.progress);
        // Rows may have come or gone above the chosen one.
        let chosen = self.items.get(self.list.selected).map(|it| &it.about);
        let same = (0..items.len()).filter(|&row| Some(&items[row].about) == chosen);
        let nearest = same.min_by_key(|row| row.abs_diff(self.list.selected));
        let shifted = (self.list.selected + items.len()).saturating_sub(self.items.len());
        self.list.selected = nearest
            .or(chosen.map(|_| shifted))
            .unwrap_or(0)
            .min(items.len() - 1);
        self.items = items;
        self.settle(false);
    }
}
