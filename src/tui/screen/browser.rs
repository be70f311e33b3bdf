//! A collection's levels, with marks, records, a preview and a search.
//!
//! Levels are read only as they come into view, and the count of solved ones is taken a slice at a
//! time, so the size of the collection makes no difference to a key press.

use std::path::Path;
use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::level_cursor::{LevelCursor, is_untitled};
use super::preview::preview;
use super::replay::{self, Replay};
use super::win::score;
use super::{Flow, Page, Screen, editor, open, play};
use crate::collection::{AnyLevel, Collection, Entry, GameKind, Origin, with_level};
use crate::store::Record;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{
    self, List, Note, TextField, count, fit, take_bottom, take_left, take_top,
};

/// About a millisecond's work, where each level also costs as much as this many more squares.
const SURVEY_SQUARES: usize = 30_000;
const SQUARES_PER_RECORD: usize = 200;
/// Narrower windows have no room for a preview.
const PREVIEW_FROM_WIDTH: u16 = 60;
/// The list gets this much more than half, which in 80 columns fits the built-in titles.
const LIST_EXTRA: u16 = 4;
const WIDEST_LIST: u16 = 54;
/// In a folder, a title no longer than `Level 123` needs its file's name to mean anything.
const BARE_TITLE: usize = 9;
const DETAIL_ROWS: u16 = 5;
const PAR_WIDTH: usize = 5;
const BEST_WIDTH: usize = 9;

/// The screens for a collection just opened: its browser, and on top the level if one is named.
/// A single level needs no browser.
pub fn open_collection(
    collection: Collection,
    level: Option<usize>,
    context: &mut Context,
) -> Vec<Box<dyn Screen>> {
    if let Origin::File(path) = &collection.origin {
        context.progress.add_recent_file(path);
    }
    if let [first, others @ ..] = &collection.warnings[..] {
        context.notices.warn(match others.len() {
            0 => first.clone(),
            more => format!("{first} (and {more} more, which `flingoban list` prints)"),
        });
    }
    let cursor = LevelCursor::new(collection, level.unwrap_or(0));
    if cursor.collection.entries.len() == 1 {
        return play::open(cursor, context);
    }
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Browser {
        seeking_unsolved: level.is_none(),
        ..Browser::new(cursor.clone())
    })];
    if level.is_some() {
        screens.extend(play::open(cursor, context));
    }
    screens
}

struct Browser {
    cursor: LevelCursor,
    list: List,
    search: Option<TextField>,
    /// The index of each level listed.
    matches: Vec<usize>,
    has_pars: bool,
    /// How many levels have been looked at for the count, and how many of those are solved.
    surveyed: usize,
    solved: usize,
    /// Until the player chooses, the first unsolved level is chosen for them.
    seeking_unsolved: bool,
}

/// The list, at the cursor's level.
pub fn open(cursor: LevelCursor, is_searching: bool) -> Box<dyn Screen> {
    Box::new(Browser {
        search: is_searching.then(TextField::default),
        ..Browser::new(cursor)
    })
}

/// Offers to take the solutions in a collection's files into the player's records.
pub fn offer_import(_collection: &Collection, _context: &mut Context) -> Flow {
    Flow::Stay
}

impl Browser {
    fn new(cursor: LevelCursor) -> Self {
        Self {
            list: List::default(),
            search: None,
            matches: (0..cursor.collection.entries.len()).collect(),
            has_pars: cursor.collection.entries.iter().any(|it| it.par.is_some()),
            surveyed: 0,
            solved: 0,
            seeking_unsolved: false,
            cursor,
        }
    }

    /// Lists the levels whose number, title, author or file hold each word of the search.
    fn filter(&mut self) {
        let wanted = self.search.as_ref().map_or("", TextField::text);
        let wanted = wanted.trim().to_lowercase();
        let words: Vec<_> = wanted
            .split([' ', ':'])
            .filter(|word| !word.is_empty())
            .collect();
        let number = wanted.parse().ok();
        let collection = &self.cursor.collection;
        let holds = |entry: &Entry| {
            let others = [entry.author.as_deref(), file_in_folder(collection, entry)];
            let [author, file] = others.map(Option::unwrap_or_default);
            let text = format!("{} {author} {file}", entry.title).to_lowercase();
            words.iter().all(|word| text.contains(word))
        };
        let entries = collection.entries.iter().enumerate();
        let found = entries.filter(|&(index, entry)| {
            words.is_empty() || number == Some(index + 1) || holds(entry)
        });
        self.matches = found.map(|(index, _)| index).collect();
        let aim = number.map_or(self.cursor.index(), |number: usize| {
            number.saturating_sub(1)
        });
        self.list.selected = self.matches.binary_search(&aim).unwrap_or(0);
        self.follow_list();
    }

    fn follow_list(&mut self) {
        if let Some(&index) = self.matches.get(self.list.selected) {
            self.cursor.go_to(index);
        }
    }

    fn play(&mut self, context: &mut Context) -> Flow {
        if self.matches.is_empty() {
            return Flow::Stay;
        }
        let screens = play::open(self.cursor.clone(), context);
        if screens.is_empty() {
            Flow::Stay
        } else {
            Flow::Push(screens)
        }
    }

    fn draw_details(&self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (entry, theme) = (self.cursor.entry(), &context.theme);
        let level = match entry.level() {
            Ok(level) => level,
            Err(broken) => {
                let lines = Note::new(Ink::Danger, broken.to_string()).lines(area.width, theme);
                let place = widget::centered(area, area.width, lines.len() as u16);
                return widget::write(lines, place, buffer);
            }
        };
        let mut text = take_bottom(&mut area, DETAIL_ROWS);
        preview(level, area, buffer, context);
        take_top(&mut text, 1);

        let facts = [
            Some(measurements(level)),
            entry.par.map(|par| format!("par {par}")),
            entry.author.as_ref().map(|author| format!("by {author}")),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        let record = context.progress.record(level.id());
        let kinds = [("Best", &record.unaided), ("Assisted", &record.assisted)];
        let records = kinds.into_iter().filter_map(|(name, bests)| {
            let (by_moves, by_pushes) = bests.as_ref().map(|it| (&it.by_moves, &it.by_pushes))?;
            Some(match level {
                AnyLevel::Fling(_) => {
                    format!("{name}: {}", count(by_moves.moves, ["fling", "flings"]))
                }
                _ if by_moves == by_pushes => format!("{name}: {} moves/pushes", score(by_moves)),
                _ => format!("{name}: {} and {}", score(by_moves), score(by_pushes)),
            })
        });
        let shorten = |text: &str| fit(text, area.width.into()).trim_end().to_owned();
        let lines = [
            Line::styled(shorten(&self.cursor.title()), theme.strong()),
            Line::styled(shorten(&facts.join(" · ")), theme.faint()),
        ];
        let records = records.map(|text| Line::styled(text, theme.ink(Ink::Good)));
        widget::write(
            lines.into_iter().chain(records).map(Line::centered),
            text,
            buffer,
        );
    }
}

/// The name of a level's file, if the collection is of several. Often nothing else names its set.
fn file_in_folder<'a>(collection: &Collection, entry: &'a Entry) -> Option<&'a str> {
    let (first, last) = (collection.entries.first()?, collection.entries.last()?);
    let file = entry.file().filter(|_| first.file() != last.file())?;
    Path::new(file).file_stem()?.to_str()
}

fn measurements(level: &AnyLevel) -> String {
    match level.game() {
        GameKind::Fling => count(level.pieces(), ["ball", "balls"]),
        GameKind::Sokoban => {
            let boxes = count(level.pieces(), ["box", "boxes"]);
            format!("{} × {}, {boxes}", level.width(), level.height())
        }
    }
}

/// A level's standing, as a sign that differs by shape.
fn mark(entry: &Entry, record: &Record, theme: &Theme) -> Span<'static> {
    let pushes = record.bests().map(|bests| bests.by_pushes.pushes);
    match pushes {
        _ if entry.level().is_err() => Span::styled("!", theme.ink(Ink::Danger)),
        None => Span::styled("·", theme.faint()),
        Some(_) if record.is_assisted() => Span::styled("+", theme.ink(Ink::Hint)),
        Some(_) if pushes <= entry.par => Span::styled("★", theme.ink(Ink::Accent)),
        Some(_) => Span::styled("✓", theme.ink(Ink::Good)),
    }
}

impl Screen for Browser {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (collection, theme) = (&self.cursor.collection, &context.theme);
        let levels = collection.entries.len();
        let tally = match self.surveyed == levels {
            true => format!("{} of {levels} solved", self.solved),
            false => format!("{levels} levels"),
        };
        let tally = Line::styled(tally, theme.faint());
        widget::header(&[&collection.title], tally, &mut area, buffer, theme);

        let top = take_top(&mut area, 2).inner(Margin::new(1, 0));
        let byline = collection
            .author
            .iter()
            .map(|author| format!("by {author}"));
        let about = collection.notes.lines().find(|line| !line.is_empty());
        let about: Vec<_> = byline.chain(about.map(str::to_owned)).collect();
        let first_line = match &self.search {
            Some(field) => field.line("Search: ", top.width, theme),
            None => Line::styled(fit(&about.join(" · "), top.width.into()), theme.faint()),
        };
        widget::write([first_line], top, buffer);

        let mut rows = area;
        if area.width >= PREVIEW_FROM_WIDTH {
            let width = (area.width / 2 + LIST_EXTRA).min(WIDEST_LIST);
            rows = take_left(&mut area, width);
            if !self.matches.is_empty() {
                self.draw_details(area.inner(Margin::new(1, 0)), buffer, context);
            }
        }
        let par_width = if self.has_pars { PAR_WIDTH } else { 0 };
        let par_and_best =
            |par: &str, best: &str| format!("{par:>par_width$.par_width$}{best:>BEST_WIDTH$}");
        let digits = levels.to_string().len();
        let others = digits + 4 + par_and_best("", "").len();
        let title_width = List::text_width(rows).saturating_sub(others);
        let columns = par_and_best("Par", "Best");
        let heading = match self.matches.len() {
            0 => "  Nothing matches.".to_owned(),
            _ => format!("{:digits$}      {}{columns}", "", fit("Level", title_width)),
        };
        widget::write(
            [Line::styled(heading, theme.faint())],
            take_top(&mut rows, 1),
            buffer,
        );
        let row = |place: usize| {
            let index = self.matches[place];
            let entry = &collection.entries[index];
            let level = entry.level().ok();
            let record = level.map(|level| context.progress.record(level.id()));
            let record = record.unwrap_or_default();
            let best = match (level, record.bests()) {
                (None, _) => "broken".to_owned(),
                (Some(AnyLevel::Fling(_)), Some(bests)) => bests.by_moves.moves.to_string(),
                (_, bests) => bests.map(|it| score(&it.by_pushes)).unwrap_or_default(),
            };
            let par = entry.par.map(|par| par.to_string()).unwrap_or_default();
            let title = match (level, file_in_folder(collection, entry)) {
                (_, Some(file)) if file != entry.title && entry.title.len() <= BARE_TITLE => {
                    &format!("{file}: {}", entry.title)
                }
                (Some(level), _) if is_untitled(entry, index) => &measurements(level),
                _ => &entry.title,
            };
            Line::from_iter([
                mark(entry, &record, theme),
                Span::styled(format!(" {:>digits$}  ", index + 1), theme.faint()),
                Span::raw(fit(title, title_width)),
                Span::styled(par_and_best(&par, &best), theme.faint()),
            ])
        };
        self.list.draw(self.matches.len(), row, rows, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "play"));
        commands.extend(
            self.search
                .iter()
                .map(|_| Command::main([Action::Back], "clear")),
        );
        commands.extend([
            Command::main([Action::Search], "search"),
            Command::main([Action::Replay], "replay"),
            Command::main([Action::Notes], "notes"),
            Command::extra([Action::Open], "open a file"),
            Command::extra([Action::Edit], "edit this level"),
        ]);
        commands
    }

    fn guide(&self) -> &'static str {
        "No level is locked. The marks: ★ solved at par, ✓ solved, + solved with help, ! broken. \
         Par counts pushes, and a record such as 33/9 is moves/pushes. Search by number, title, \
         author or file."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.seeking_unsolved = false;
        let entry = self.cursor.entry();
        match (action, entry.level()) {
            (Action::Confirm, _) => return self.play(context),
            (Action::Search | Action::Back, _) => {
                self.search = (action == Action::Search).then(TextField::default);
                self.filter();
            }
            (Action::Notes, _) => return Flow::push(Page::notes(&self.cursor.collection, entry)),
            (Action::Edit, _) => return editor::edit(&self.cursor, context),
            (Action::Open, _) => return Flow::push(open::Open::new(context)),
            (Action::Replay, Ok(level)) => {
                return with_level!(level, |level| {
                    let solutions = replay::solutions(level, entry, context);
                    Replay::open(level, &self.cursor.title(), solutions, context)
                });
            }
            _ => {
                self.list.act(action, self.matches.len());
                self.follow_list();
            }
        }
        Flow::Stay
    }

    fn is_typing(&self) -> bool {
        self.search.is_some()
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        let edited = self.search.as_mut().is_some_and(|field| field.edit(key));
        if edited {
            self.filter();
        }
        edited
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        self.seeking_unsolved = false;
        let before = self.list.selected;
        let clicked = self.list.mouse(mouse, self.matches.len());
        self.follow_list();
        match clicked && self.list.selected == before {
            true => self.play(context),
            false => Flow::Stay,
        }
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        let Some(field) = &mut self.search else {
            return open::pasted(text, context);
        };
        field.insert(&text);
        self.filter();
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        let mut squares = 0;
        while squares < SURVEY_SQUARES
            && let Some(entry) = self.cursor.collection.entries.get(self.surveyed)
        {
            squares += SQUARES_PER_RECORD;
            if let Ok(level) = entry.level() {
                squares += usize::from(level.width()) * usize::from(level.height());
                if context.progress.is_solved(level.id()) {
                    self.solved += 1;
                } else if std::mem::take(&mut self.seeking_unsolved) {
                    self.list.selected = self.surveyed;
                    self.cursor.go_to(self.surveyed);
                }
            }
            self.surveyed += 1;
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        (self.surveyed < self.cursor.collection.entries.len()).then(Instant::now)
    }

    fn show(&mut self, _: &mut Context) {
        self.cursor.catch_up();
        (self.surveyed, self.solved, self.search) = (0, 0, None);
        self.filter();
    }
}
