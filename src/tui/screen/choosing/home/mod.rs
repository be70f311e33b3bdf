//! The first screen, and the short menus that it leads to. Each opens on the thing to play next.

mod menu;
mod next;
mod resume;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::tui::board::{Poster, Viewport};
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::{Menu, Route};
use crate::tui::screen::shared::preview::preview;
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, List, take_bottom, take_left, take_top, wrap};
use menu::MenuItem;
pub use resume::resume;

/// Room for the longest label.
const MENU_WIDTH: u16 = 33;
/// Narrower windows have only the menu.
const PICTURE_FROM_WIDTH: u16 = 60;
/// On a large screen the page stays this size, so that it holds together.
const LARGEST: (u16, u16) = (120, 36);
const ABOUT_ROWS: u16 = 3;

pub struct Home {
    menu: Menu,
    items: Vec<MenuItem>,
    list: List,
}

impl Home {
    pub fn new(menu: Menu) -> Self {
        Self {
            menu,
            items: Vec::new(),
            list: List::default(),
        }
    }

    fn draw_showcase(&self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (item, theme) = (&self.items[self.list.selected], &context.theme);
        let logo = Banner::Word("flingoban").lines(area.width, theme);
        let top = take_top(&mut area, logo.len() as u16 + 1);
        widget::write(logo, top, buffer);
        let about = wrap(&item.about, area.width, theme.ink(Ink::Text));
        let foot = take_bottom(&mut area, ABOUT_ROWS);
        take_bottom(&mut area, 1);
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
        let mut menu = area;
        if area.width >= PICTURE_FROM_WIDTH {
            take_left(&mut area, 1);
            menu = take_left(&mut area, MENU_WIDTH);
            take_top(&mut area, 1);
            self.draw_showcase(area.inner(Margin::new(1, 0)), buffer, context);
        }
        let title_rows = if self.menu == Menu::Home { 0 } else { 2 };
        let mut menu = widget::centered(menu, menu.width, title_rows + self.items.len() as u16);
        let title = Line::styled(format!("  {}", menu::title(self.menu)), theme.accent());
        widget::write([title], take_top(&mut menu, title_rows), buffer);
        let row = |index: usize| {
            let item = &self.items[index];
            let status = Span::styled(item.status.trim_end(), theme.faint());
            widget::spread(Span::raw(&item.label), status, List::text_width(menu))
        };
        self.list.draw(self.items.len(), &row, menu, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "go"));
        commands.push(Command::main([Action::Open], "open a file"));

        commands
    }

    fn guide(&self) -> &'static str {
        "New here? Choose a game: its tutorial takes a few minutes. Everything is saved as you \
         play, so you can quit at any moment. To play a level from elsewhere, open its file or \
         just paste it."
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Flow {
        let route = match action {
            Action::Open => Some(Route::Open),
            // The rows are made anew when the player comes back.
            Action::Confirm => self.items[self.list.selected].route.take(),
            _ => {
                self.list.act(action, self.items.len());
                None
            }
        };
        route.map_or(Flow::Stay, Flow::Push)
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match self.list.mouse(mouse, self.items.len()) {
            Some(_) => self.act(Action::Confirm, context),
            None => Flow::Stay,
        }
    }

    fn show(&mut self, context: &mut Context) {
        let chosen = self
            .items
            .get(self.list.selected)
            .map(|it| it.label.clone());
        self.items = menu::items(self.menu, &context.progress);
        self.list
            .set_gaps(self.items.iter().map(|it| it.route.is_none()));
        // Continue may have come or gone above the chosen row.
        let same = self
            .items
            .iter()
            .position(|it| Some(&it.label) == chosen.as_ref());
        let next = self.items.iter().position(|it| it.is_next);
        self.list.selected = same.or(next).unwrap_or(0);
    }
}
