//! The first screen: Continue, each game's packs and modes, and the way to everything else.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::arcade::ArcadeScreen;
use super::endless::{Endless, random_seed};
use super::generator_job::GeneratorJob;
use super::open::Open;
use super::preview::preview;
use super::waiting::Waiting;
use super::{Flow, Screen, SettingsScreen, open_collection};
use crate::collection::{AnyLevel, Collection, GameKind, PACKS, with_level};
use crate::grid::Direction;
use crate::play::PuzzleRequest;
use crate::store::{Bookmark, Progress, today};
use crate::tui::board::{Poster, Viewport};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, List, fit, take_bottom, take_left, take_top, wrap};

const MENU_WIDTH: u16 = 30;
/// Narrower windows have only the menu.
const PICTURE_FROM_WIDTH: u16 = 56;
/// On a large screen the page stays this size, so that it holds together.
const LARGEST: (u16, u16) = (120, 36);
const ABOUT_ROWS: u16 = 2;

enum Destination {
    /// A heading or a gap, which the cursor passes over.
    Nowhere,
    Continue(Bookmark),
    Pack(Collection),
    Arcade,
    Endless(GameKind),
    Daily(GameKind),
    Open,
    Editor,
    Settings,
}

struct Item {
    label: String,
    /// Stands at the right of the label.
    status: String,
    about: String,
    /// Without one, the poster is shown.
    picture: Option<AnyLevel>,
    destination: Destination,
}

impl Item {
    fn new(label: &str, about: &str, destination: Destination) -> Self {
        Self {
            label: label.to_owned(),
            status: String::new(),
            about: about.to_owned(),
            picture: None,
            destination,
        }
    }

    fn heading(label: &str) -> Self {
        Self::new(label, "", Destination::Nowhere)
    }

    fn is_heading(&self) -> bool {
        matches!(self.destination, Destination::Nowhere)
    }

    /// `None` if the level is done, and nothing comes after it.
    fn resume(bookmark: Bookmark, progress: &Progress) -> Option<Self> {
        let alone = bookmark.alone().ok();
        let is_endless = alone.as_ref().and_then(PuzzleRequest::endless_at).is_some();
        let level = alone.and_then(|it| it.entries[0].level().ok().cloned());
        let mut about = format!("{} › {}", bookmark.collection, bookmark.title);
        if level.as_ref().is_some_and(|level| is_done(level, progress)) {
            if !is_endless && !bookmark.has_other_levels() {
                return None;
            }
            about += " is solved.";
        }
        Some(Self {
            picture: level,
            ..Self::new("Continue", &about, Destination::Continue(bookmark))
        })
    }

    /// Once it is begun, its picture is the first level still to be solved.
    fn pack(game: GameKind, collection: Collection, progress: &Progress) -> Self {
        let levels = collection.entries.iter().filter_map(|it| it.level().ok());
        let (solved, unsolved): (Vec<_>, Vec<_>) =
            levels.partition(|it| progress.is_solved(it.id()));
        let name = collection.title.trim_start_matches(&format!("{game} "));
        let about = collection.notes.split_inclusive(['.', '\n']).next();
        Self {
            label: widget::capitalized(name),
            status: format!("{}/{}", solved.len(), collection.entries.len()),
            about: about.unwrap_or_default().trim().to_owned(),
            picture: solved
                .last()
                .map(|&last| unsolved.first().copied().unwrap_or(last).clone()),
            destination: Destination::Pack(collection),
        }
    }

    fn modes(game: GameKind, progress: &Progress) -> Vec<Self> {
        let mut modes = Vec::new();
        if game == GameKind::Fling {
            let about = "Clear as many boards as you can before the clock runs out.";
            let best = Some(progress.arcade_high_score()).filter(|&best| best > 0);
            modes.push(Self {
                status: best.map_or_else(String::new, |best| format!("best {best}")),
                ..Self::new("Arcade", about, Destination::Arcade)
            });
        }
        let endless = "New puzzles for ever, as hard as you like, or one from a friend's seed.";
        let daily = "Today's puzzle, the same for everyone. The week gets harder as it goes.";
        modes.push(Self::new("Endless", endless, Destination::Endless(game)));
        modes.push(Self::new("Daily puzzle", daily, Destination::Daily(game)));
        modes
    }
}

#[derive(Default)]
pub struct Home {
    items: Vec<Item>,
    list: List,
}

impl Home {
    /// Moves off a heading or a gap, onwards if there is anything that way.
    fn settle(&mut self, upwards: bool) {
        let is_choice = |&index: &usize| !self.items[index].is_heading();
        let above = (0..=self.list.selected).rfind(is_choice);
        let below = (self.list.selected..self.items.len()).find(is_choice);
        let nearest = if upwards {
            above.or(below)
        } else {
            below.or(above)
        };
        self.list.selected = nearest.unwrap_or(0);
    }

    fn draw_showcase(&self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (item, theme) = (&self.items[self.list.selected], &context.theme);
        let logo = Banner::Word("flingoban").lines(area.width, theme);
        let top = take_top(&mut area, logo.len() as u16);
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

/// Whether the level has been won and left.
fn is_done(level: &AnyLevel, progress: &Progress) -> bool {
    progress.is_solved(level.id()) && with_level!(level, |level| progress.game(level).is_none())
}

/// Reopens the bookmarked level, or the next one if that is done, or after the last their list.
fn resume((collection, index): (Collection, usize), context: &mut Context) -> Flow {
    let entries = &collection.entries;
    let level = entries[index].level();
    if !level.is_ok_and(|level| is_done(level, &context.progress)) {
        return Flow::Replace(open_collection(collection, Some(index), context));
    }
    if let Some(run) = PuzzleRequest::endless_at(&collection) {
        return Flow::Replace(vec![
            GeneratorJob::play(run.after(&context.progress.endless(run.game)), context).wait(),
        ]);
    }
    if entries.len() == 1 {
        let title = &collection.title;
        context
            .notices
            .tell(format!("{title} is solved, and has no other level."));
        context.progress.set_bookmark(None);
        return Flow::Back;
    }
    let next = (index + 1..entries.len()).find(|&it| entries[it].level().is_ok());
    if next.is_none() {
        context.notices.tell("You have solved the last level.");
    }
    Flow::Replace(open_collection(collection, next, context))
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
            let room = List::text_width(menu).saturating_sub(item.status.len());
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
        match (action, &self.items[self.list.selected].destination) {
            (Action::Open, _) | (Action::Confirm, Destination::Open) => {
                Flow::push(Open::new(context))
            }
            (Action::Settings, _) | (Action::Confirm, Destination::Settings) => {
                Flow::push(SettingsScreen::default())
            }
            (Action::Confirm, Destination::Editor) => Flow::push(super::EditorMenu::default()),
            (Action::Confirm, Destination::Continue(bookmark)) => {
                let bookmark = bookmark.clone();
                let job = context.spawn_task(move || bookmark.reopen());
                Flow::push(Waiting::new("Reading", job, resume))
            }
            (Action::Confirm, Destination::Pack(collection)) => {
                Flow::Push(open_collection(collection.clone(), None, context))
            }
            (Action::Confirm, Destination::Arcade) => Flow::push(ArcadeScreen::new(random_seed())),
            (Action::Confirm, &Destination::Endless(game)) => {
                Flow::push(Endless::new(game, context))
            }
            (Action::Confirm, &Destination::Daily(game)) => Flow::Push(vec![
                GeneratorJob::play(PuzzleRequest::daily(game, today()), context).wait(),
            ]),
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
        let progress = &context.progress;
        let mut items = Vec::new();
        if let Some(item) = progress
            .bookmark()
            .and_then(|it| Item::resume(it, progress))
        {
            items.extend([item, Item::heading("")]);
        }
        for game in [GameKind::Fling, GameKind::Sokoban] {
            items.push(Item::heading(&game.to_string().to_uppercase()));
            let packs = PACKS.iter().filter(|pack| pack.game == game);
            items.extend(packs.map(|pack| Item::pack(game, pack.open(), progress)));
            items.extend(Item::modes(game, progress));
            items.push(Item::heading(""));
        }
        let files = "Any Sokoban or Fling level file, or a folder of them.";
        items.push(Item::new("Open a file", files, Destination::Open));
        let editor = "Draw a level of your own, or get the answer to a Fling board on your phone.";
        items.push(Item::new("Editor", editor, Destination::Editor));
        items.push(Item::new(
            "Settings",
            "Themes, keys and comforts.",
            Destination::Settings,
        ));

        // Continue may have come or gone above the chosen row.
        if !self.items.is_empty() {
            self.list.selected =
                (self.list.selected + items.len()).saturating_sub(self.items.len());
        }
        self.list.selected = self.list.selected.min(items.len() - 1);
        self.items = items;
        self.settle(false);
    }
}
