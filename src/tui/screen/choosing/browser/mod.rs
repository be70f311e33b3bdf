//! A collection's levels, with marks, records, a preview, a search and a filter. Levels are read
//! only as they come into view.

mod level_row;
mod survey;

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::import::has_better_solution;
use crate::collection::AnyLevel;
use crate::store::places::LevelFilter;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::background_save::SHORT_WAIT;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Click, List, TextField, fit, take_left, take_top};
use level_row::{Columns, ListFigures, draw_details, file_in_folder};
use survey::Survey;

/// Narrower windows have no room for a preview.
const PREVIEW_FROM_WIDTH: u16 = 60;
/// The list gets this much more than half, which in 80 columns fits the built-in titles.
const LIST_EXTRA: u16 = 4;
const WIDEST_LIST: u16 = 54;
/// Most surveys end within a frame. Waiting for them spares the list a jump.
const PATIENCE: Duration = Duration::from_millis(15);

/// The filters in the order that the key steps through them, each with its name.
const FILTERS: [(LevelFilter, &str); 4] = [
    (LevelFilter::All, "all"),
    (LevelFilter::Unsolved, "unsolved"),
    (LevelFilter::InProgress, "in progress"),
    (LevelFilter::Solved, "solved"),
];

pub struct Browser {
    cursor: LevelCursor,
    list: List,
    search: Option<TextField>,
    filter: LevelFilter,
    /// The last one, which stays in use while the next is taken.
    survey: Option<Survey>,
    surveying: Option<Job<Survey>>,
    /// Whether a level's file has a solution that beats the record.
    has_better_solution: bool,
    replaying: Option<Job<bool>>,
    /// The index of each level listed.
    matches: Vec<usize>,
    figures: ListFigures,
    /// Until the player chooses, the first unsolved level is chosen for them.
    seeks_unsolved: bool,
}

impl Browser {
    pub fn at_first_unsolved(cursor: LevelCursor) -> Self {
        Self {
            seeks_unsolved: true,
            ..Self::at_cursor(cursor, None)
        }
    }

    pub fn at_cursor(cursor: LevelCursor, search: Option<&str>) -> Self {
        Self {
            list: List::default(),
            search: search.map(TextField::new),
            filter: LevelFilter::All,
            survey: None,
            surveying: None,
            has_better_solution: false,
            replaying: None,
            matches: Vec::new(),

            figures: ListFigures::of(&cursor.collection),
            seeks_unsolved: false,
            cursor,
        }
    }

    /// The filter in force. A search looks at every level.
    fn active_filter(&self) -> LevelFilter {
        match self.search {
            Some(_) => LevelFilter::All,
            None => self.filter,
        }
    }

    /// Lists the levels whose number, title, author or file hold each word of the search, or else
    /// those that pass the filter.
    fn relist(&mut self) {
        let wanted = self.search.as_ref().map_or("", TextField::text);
        let wanted = wanted.trim().to_lowercase();
        let words = Vec::from_iter(wanted.split([' ', ':']).filter(|word| !word.is_empty()));
        let named = wanted.parse().ok().and_then(|it: usize| it.checked_sub(1));
        let collection = &self.cursor.collection;
        let is_found = |&index: &usize| {
            let entry = &collection.entries[index];
            let author = entry.author.as_deref().unwrap_or_default();
            let file = file_in_folder(collection, entry).unwrap_or_default();
            let text = format!("{} {author} {file}", entry.title).to_lowercase();
            named == Some(index) || words.iter().all(|word| text.contains(word))
        };
        let all = 0..collection.entries.len();
        self.matches = match self.active_filter() {
            LevelFilter::All if words.is_empty() => all.collect(),
            LevelFilter::All => all.filter(is_found).collect(),
            filter => self
                .survey
                .iter()
                .flat_map(|it| it.passing(filter))
                .collect(),
        };
        let aim = named.unwrap_or(self.cursor.index());
        let is_lost = self.search.is_some() && self.matches.binary_search(&aim).is_err();
        let place = self
            .matches
            .partition_point(|&index| index < aim && !is_lost);
        self.list.selected = place.min(self.matches.len().saturating_sub(1));
        // An old survey must not move the player's place.
        if self.surveying.is_none() || self.active_filter() == LevelFilter::All {
            self.follow_list();
        }
    }

    fn take_survey(&mut self, patience: Duration) {
        let Some(survey) = Job::finish_within(&mut self.surveying, patience) else {
            return;
        };
        if std::mem::take(&mut self.seeks_unsolved)
            && let Some(first) = survey.passing(LevelFilter::Unsolved).next()
        {
            self.cursor.go_to(first);
        }
        self.survey = Some(survey);
        self.relist();
    }

    fn follow_list(&mut self) {
        if let Some(&index) = self.matches.get(self.list.selected) {
            self.cursor.go_to(index);
        }
    }

    fn filter_place(&self) -> usize {
        let place = FILTERS.iter().position(|it| it.0 == self.filter);
        place.unwrap_or_default()
    }

    fn remember(&self, context: &Context) {
        let (collection, index) = (&self.cursor.collection, self.cursor.index());
        context
            .progress
            .set_place(collection, index, Some(self.filter));
    }

    /// The actions that are about the chosen level.
    fn use_level(&mut self, action: Action, context: &mut Context) -> Flow {
        self.follow_list();
        match self.cursor.entry().level() {
            _ if self.matches.is_empty() => {}
            Err(broken) if action != Action::Edit => context.notices.refuse(broken.to_string()),
            _ => return Route::about_level(action, &self.cursor).map_or(Flow::Stay, Flow::Push),
        }
        Flow::Stay
    }

    fn draw_top(&self, area: &mut Rect, buffer: &mut Buffer, context: &Context) {
        let (collection, theme) = (&self.cursor.collection, &context.theme);
        let tally = match self.survey.as_ref().map(|it| it.tally) {
            Some(tally) => format!("{} of {} solved", tally.solved, tally.levels),
            None => format!("{} levels", collection.entries.len()),
        };
        let mut aside = Line::default();
        if self.active_filter() != LevelFilter::All {
            let shown = format!("Only {}  ", FILTERS[self.filter_place()].1);
            aside.push_span(Span::styled(shown, theme.accent()));
        }
        aside.push_span(Span::styled(tally, theme.faint()));
        widget::header(&[&collection.title], aside, area, buffer, theme);

        let top = take_top(area, 2).inner(Margin::new(1, 0));
        let byline = collection.author.iter().map(|it| format!("by {it}"));
        let about = collection.notes.lines().find(|line| !line.is_empty());
        let about: Vec<_> = byline.chain(about.map(str::to_owned)).collect();
        let first_line = match &self.search {
            Some(field) => field.line("Search: ", top.width, theme),
            None => Line::styled(fit(&about.join(" · "), top.width.into()), theme.faint()),
        };
        let offer = self.has_better_solution.then(|| {
            let key = context.keymap.label(Action::Import);
            let offer = format!("These levels come with solutions. Press {key} to import them.");
            // Someone who has been here before has seen it, and may mean to solve them alone.
            match context.progress.place_age(collection) {
                None => Line::styled(offer, theme.ink(Ink::Hint)),
                Some(_) => Line::styled(offer, theme.faint()),
            }
        });
        let lines = [first_line].into_iter().chain(offer);
        let is_blank = about.is_empty() && self.search.is_none();
        widget::write(lines.skip(is_blank.into()), top, buffer);
    }
}

impl Screen for Browser {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        self.draw_top(&mut area, buffer, context);
        let (collection, theme) = (&self.cursor.collection, &context.theme);
        let mut rows = area;
        if area.width >= PREVIEW_FROM_WIDTH {
            let width = (area.width / 2 + LIST_EXTRA).min(WIDEST_LIST);
            rows = take_left(&mut area, width);
            if !self.matches.is_empty() {
                draw_details(&self.cursor, area.inner(Margin::new(1, 0)), buffer, context);
            }
        }
        let levels = collection.entries.len();
        let columns = Columns::new(levels, self.figures, List::text_width(rows));
        let heading = match (self.matches.len(), self.active_filter()) {
            (0, LevelFilter::All) => "  Nothing matches.".to_owned(),
            (0, _) if self.surveying.is_none() => {
                let (name, key) = (
                    FILTERS[self.filter_place()].1,
                    context.keymap.label(Action::Filter),
                );
                format!("  No level is {name}. Press {key} for others.")
            }
            _ => columns.heading(context),
        };
        let heading = Line::styled(heading, theme.faint());
        widget::write([heading], take_top(&mut rows, 1), buffer);
        let row = |place: usize| columns.row(collection, self.matches[place], context);
        self.list
            .draw(self.matches.len(), &row, rows, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "play"));
        if self.search.is_some() {
            commands.push(Command::main([Action::Back], "clear"));
        }
        commands.extend([
            Command::main([Action::Search], "search"),
            Command::main([Action::Filter], "filter"),
            Command::main([Action::Replay], "replay"),
            Command::extra([Action::Notes], "notes"),
            Command::extra([Action::Import], "import solutions"),
            Command::extra([Action::Open], "open a file"),
            Command::extra([Action::Edit], "edit this level"),
        ]);
        if let Ok(AnyLevel::Sokoban(_)) = self.cursor.entry().level() {
            commands.push(Command::extra([Action::ShortenMoves], "shorten the record"));
            commands.push(Command::extra([Action::ShortenPushes], "shorten by pushes"));
        }
        if self.cursor.collection.file().is_some() {
            commands.push(Command::extra([Action::Details], "edit the collection"));
        }
        commands
    }

    fn guide(&self) -> &'static str {
        "No level is locked. The marks: ★ solved at par, ✓ solved, + solved with help, • in \
         progress, ! broken. Par counts pushes, and a record such as 33/9 is moves/pushes. Search \
         by number, title, author or file. Your place and your filter are remembered."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        // An Enter that was typed ahead is meant for the level that the survey will choose.
        if action == Action::Confirm && self.survey.is_none() {
            self.take_survey(SHORT_WAIT);
        }
        self.seeks_unsolved = false;
        match action {
            Action::Search | Action::Back => {
                self.search = (action == Action::Search).then(TextField::default);
                self.relist();
            }
            Action::Filter => {
                self.filter = FILTERS[(self.filter_place() + 1) % FILTERS.len()].0;
                self.relist();
                self.remember(context);
            }
            Action::Notes | Action::Details | Action::Import | Action::Open => {
                return Route::about_level(action, &self.cursor).map_or(Flow::Stay, Flow::Push);
            }
            Action::Confirm
            | Action::Edit
            | Action::Replay
            | Action::ShortenMoves
            | Action::ShortenPushes => {
                return self.use_level(action, context);
            }
            _ => {
                self.list.act(action, self.matches.len());
                self.follow_list();
            }
        }
        Flow::Stay
    }

    fn field(&mut self) -> Option<&mut TextField> {
        self.search.as_mut()
    }

    fn edited(&mut self, _: &mut Context) {
        self.relist();
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if !List::heeds(mouse) {
            return Flow::Stay;
        }
        self.seeks_unsolved = false;
        let click = self.list.mouse(mouse, self.matches.len());
        self.follow_list();
        match click == Some(Click::Again) {
            true => self.use_level(Action::Confirm, context),
            false => Flow::Stay,
        }
    }

    fn update(&mut self, _: &mut Context) -> Flow {
        self.take_survey(Duration::ZERO);
        if let Some(has_any) = Job::finish(&mut self.replaying) {
            self.has_better_solution = has_any;
        }
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        let is_edited = self.cursor.catch_up();
        if let Some(place) = context.progress.place(&self.cursor.collection) {
            self.filter = place.filter;
            if is_edited {
                self.cursor.go_to(place.index);
            }
        }
        let shared = (self.cursor.collection.clone(), context.progress.clone());
        let (collection, progress) = shared.clone();
        let survey = move |budget: &_| Survey::of(&collection, &progress, budget);
        self.surveying = Some(context.spawn_task(survey));
        let (collection, progress) = shared;
        self.replaying = Some(context.spawn_task(move |budget| {
            let mut entries = collection
                .entries
                .iter()
                .take_while(|_| budget.check().is_ok());
            entries.any(|entry| has_better_solution(entry, &progress))
        }));
        self.has_better_solution = false;
        self.relist();
        self.take_survey(PATIENCE);
    }

    fn hide(&mut self, context: &mut Context) {
        self.remember(context);
        self.search = None;
    }
}
