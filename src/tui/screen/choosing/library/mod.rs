//! Every collection that the player has, with their progress in it; or the sets of one folder.
//!
//! The screen shows at once. Files are read in the background, and levels counted a slice at a time.

mod listing_view;
mod section;

use std::collections::HashSet;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::survey::{SLICE, Survey};
use crate::collection::Collection;
use crate::grid::Direction;
use crate::text;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::widget::{self, List, TextField, fit, take_left, take_top};

use section::{Listing, Section};

const LIST_WIDTH: u16 = 46;
/// Narrower windows have only the list.
const PREVIEW_FROM_WIDTH: u16 = 66;

enum Scope {
    Everything {
        data_folders: Vec<PathBuf>,
    },
    /// The first section has the folder as one collection, if it has several sets of its own.
    Folder {
        title: String,
    },
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Gap,
    /// That of the section at this index.
    Heading(usize),
    /// A section, and a place in it.
    Listing(usize, usize),
    AddMore,
}

pub struct Library {
    scope: Scope,
    sections: Vec<Section>,
    rows: Vec<Row>,
    list: List,
    search: Option<TextField>,
    /// Until the player chooses, the collection that they were last in is chosen for them.
    seeks_latest: bool,
}

impl Library {
    /// The whole library, with the levels that are installed under these folders.
    pub fn of_everything(data_folders: Vec<PathBuf>) -> Self {
        Self::new(
            Scope::Everything { data_folders },
            vec![Section::built_in()],
        )
    }

    /// The sets of a folder or an archive, after one row for all of its levels.
    pub fn of_folder(folder: Collection, context: &Context) -> Self {
        let title = folder.title.clone();
        let whole = folder.has_sets().then(|| folder.clone());
        let sections = vec![Section::of("", whole), Section::of_folder(folder, context)];
        Self::new(Scope::Folder { title }, sections)
    }

    fn new(scope: Scope, sections: Vec<Section>) -> Self {
        Self {
            scope,
            sections,
            rows: Vec::new(),
            list: List::default(),
            search: None,
            seeks_latest: true,
        }
    }

    fn listing(&self, row: usize) -> Option<&Listing> {
        match *self.rows.get(row)? {
            Row::Listing(section, place) => Some(&self.sections[section].listings[place]),
            _ => None,
        }
    }

    fn whole_folder(&self) -> Option<&Listing> {
        let is_folder = matches!(self.scope, Scope::Folder { .. });
        self.sections[0].listings.first().filter(|_| is_folder)
    }

    /// Makes a change to the sections or the search, and keeps the same collection chosen.
    fn relist(&mut self, change: impl FnOnce(&mut Self), context: &Context) {
        let chosen = self.listing(self.list.selected);
        let chosen = chosen.map(|it| Rc::clone(&it.cursor.collection));
        let was_adding = self.rows.get(self.list.selected) == Some(&Row::AddMore);
        change(self);
        self.rows = self.make_rows();
        let collections = (0..self.rows.len())
            .filter_map(|row| Some((row, &self.listing(row)?.cursor.collection)));
        let ages = collections.clone().filter(|_| self.seeks_latest);
        let ages = ages.filter_map(|(row, it)| Some((context.progress.place_age(it)?, row)));
        let mut same = collections.filter(|it| chosen.iter().any(|old| Rc::ptr_eq(old, it.1)));
        let row = ages.min().map(|it| it.1).or(same.next().map(|it| it.0));
        self.list.selected = row.unwrap_or(if was_adding { self.rows.len() } else { 0 });
        self.settle(false);
    }

    fn show_matches(&mut self, context: &Context) {
        self.list.selected = 0;
        self.relist(|_| {}, context);
    }

    fn make_rows(&self) -> Vec<Row> {
        let wanted = self
            .search
            .as_ref()
            .map_or("", TextField::text)
            .to_lowercase();
        let (mut rows, mut seen, mut last_heading) = (Vec::new(), HashSet::new(), "");
        for (index, section) in self.sections.iter().enumerate() {
            for (place, listing) in section.listings.iter().enumerate() {
                let Collection {
                    title,
                    author,
                    origin,
                    set,
                    ..
                } = &*listing.cursor.collection;
                let text = format!("{title} {}", author.as_deref().unwrap_or_default());
                let text = text.to_lowercase();
                let is_found = wanted.split_whitespace().all(|word| text.contains(word));
                if !is_found || !seen.insert((origin, set)) {
                    continue;
                }
                if section.heading != last_heading {
                    rows.extend((!rows.is_empty()).then_some(Row::Gap));
                    rows.push(Row::Heading(index));
                    last_heading = &section.heading;
                }
                rows.push(Row::Listing(index, place));
            }
        }
        if self.search.is_none() && matches!(self.scope, Scope::Everything { .. }) {
            rows.extend([Row::Gap, Row::AddMore]);
        }
        rows
    }

    fn settle(&mut self, upwards: bool) {
        let is_choice = |row: usize| matches!(self.rows[row], Row::Listing(..) | Row::AddMore);
        self.list.settle(self.rows.len(), is_choice, upwards);
    }

    fn choose(&self) -> Flow {
        match (self.listing(self.list.selected), self.rows.is_empty()) {
            (Some(it), _) => Flow::Push(Route::Levels(it.cursor.clone())),
            (None, false) => Flow::Push(Route::Open),
            (None, true) => Flow::Stay,
        }
    }

    fn is_reading(&self) -> bool {
        self.sections.iter().any(|it| it.reading.is_some())
    }

    /// The sum over the rows, once they have all been read and counted.
    fn total(&self) -> Option<String> {
        let first = self.whole_folder().is_some().into();
        let (mut solved, mut levels) = (0, 0);
        for listing in (first..self.rows.len()).filter_map(|row| self.listing(row)) {
            solved += listing.tally?.solved;
            levels += listing.cursor.collection.entries.len();
        }
        (!self.is_reading()).then(|| format!("{solved} of {levels} solved"))
    }

    fn draw_details(&self, area: Rect, buffer: &mut Buffer, context: &Context) {
        if let Some(listing) = self.listing(self.list.selected) {
            return listing_view::draw_details(listing, area, buffer, context);
        }
        let mut advice = "Open any file or folder of levels, and it is listed here.".to_owned();
        if let Some(folder) = context.progress.levels_folder() {
            let folder = text::clean(&folder.to_string_lossy());
            advice += &format!("\n\nTo keep levels here for good, put them in\n{folder}");
        }
        let lines = widget::wrap(&advice, area.width, context.theme.page());
        let place = widget::centered(area, area.width, lines.len() as u16);
        widget::write(lines, place, buffer);
    }
}

impl Screen for Library {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let title = match &self.scope {
            Scope::Everything { .. } => "Library",
            Scope::Folder { title } => title,
        };
        let total = Line::styled(self.total().unwrap_or("Reading…".into()), theme.faint());
        widget::header(&[title], total, &mut area, buffer, theme);
        let top = take_top(&mut area, 1).inner(Margin::new(1, 0));
        let search = self.search.iter();
        widget::write(
            search.map(|it| it.line("Search: ", top.width, theme)),
            top,
            buffer,
        );
        if self.rows.is_empty() {
            let none = match self.search {
                Some(_) => "  Nothing matches.",
                None if self.is_reading() => "",
                None => "  No file in this folder or its subfolders holds a level.",
            };
            return widget::write([Line::styled(none, theme.faint())], area, buffer);
        }

        let mut rows = area;
        if area.width >= PREVIEW_FROM_WIDTH {
            rows = take_left(&mut area, LIST_WIDTH);
            self.draw_details(area.inner(Margin::new(1, 0)), buffer, context);
        }
        let (width, has_whole) = (List::text_width(rows), self.whole_folder().is_some());
        let row = |row: usize| match self.rows[row] {
            Row::Gap => Line::default(),
            Row::Heading(at) => {
                Line::styled(fit(&self.sections[at].heading, width), theme.accent())
            }
            Row::AddMore => Line::raw("Add your own…"),
            Row::Listing(section, place) => {
                let listing = &self.sections[section].listings[place];
                let name = match has_whole && section == 0 {
                    true => "All levels in one list",
                    false => &listing.cursor.collection.title,
                };
                listing_view::row(listing, name, width, theme)
            }
        };
        self.list.draw(self.rows.len(), row, rows, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "open"));
        if self.search.is_some() {
            commands.push(Command::main([Action::Back], "clear"));
        }
        commands.push(Command::main([Action::Search], "search"));
        commands.push(Command::main([Action::Open], "open a file"));
        if self.listing(self.list.selected).is_some() {
            commands.push(Command::extra([Action::Import], "import its solutions"));
        }
        commands
    }

    fn guide(&self) -> &'static str {
        "Each collection shows how many of its levels you have solved, and • if any is in \
         progress. It opens where you left it. A folder is split into its sets: one for each \
         subfolder, each file of several levels, and each series of numbered files."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.seeks_latest = false;
        match (action, self.whole_folder()) {
            (Action::Confirm, _) => return self.choose(),
            (Action::Open, _) => return Flow::Push(Route::Open),
            (Action::Import, _) => {
                let chosen = self.listing(self.list.selected);
                return chosen.map_or(Flow::Stay, |it| {
                    Flow::Push(Route::Import(it.cursor.collection.clone()))
                });
            }
            (Action::Search, Some(whole)) => {
                return Flow::Push(Route::LevelList {
                    cursor: whole.cursor.clone(),
                    is_searching: true,
                });
            }
            (Action::Search | Action::Back, _) => {
                let search = (action == Action::Search).then(TextField::default);
                self.relist(|library| library.search = search, context);
            }
            _ => {
                self.list.act(action, self.rows.len());
                self.settle(action == Action::Go(Direction::Up));
            }
        }
        Flow::Stay
    }

    fn is_typing(&self) -> bool {
        self.search.is_some()
    }

    fn intercept(&mut self, key: Key, context: &mut Context) -> bool {
        let edited = self.search.as_mut().is_some_and(|field| field.edit(key));
        if edited {
            self.show_matches(context);
        }
        edited
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Context) -> Flow {
        if !List::heeds(mouse) {
            return Flow::Stay;
        }
        self.seeks_latest = false;
        let before = self.list.selected;
        let clicked = self.list.mouse(mouse, self.rows.len());
        let target = self.list.selected;
        self.settle(target < before);
        match clicked && self.list.selected == target {
            true => self.choose(),
            false => Flow::Stay,
        }
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        let Some(field) = &mut self.search else {
            return Flow::Push(Route::Pasted(text));
        };
        field.insert(&text);
        self.show_matches(context);
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        let finished = self.sections.iter_mut().map(Section::finish_reading);
        if finished.filter(|&is_finished| is_finished).count() > 0 {
            self.relist(|_| {}, context);
        }
        let mut allowance = SLICE;
        for listing in self.sections.iter_mut().flat_map(|it| &mut it.listings) {
            listing.count(&context.progress, &mut allowance);
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        let mut listings = self.sections.iter().flat_map(|it| &it.listings);
        if listings.any(|it| !it.survey.is_done(&it.cursor.collection)) {
            return Some(Instant::now());
        }
        let mut jobs = self.sections.iter().filter_map(|it| it.reading.as_ref());
        jobs.next().map(Job::next_frame)
    }

    fn show(&mut self, context: &mut Context) {
        for listing in self.sections.iter_mut().flat_map(|it| &mut it.listings) {
            listing.cursor.catch_up();
            listing.survey = Survey::default();
        }
        let refresh = |library: &mut Self| {
            library.search = None;
            if let Scope::Everything { data_folders } = &library.scope {
                section::refresh(&mut library.sections, data_folders, context);
            }
        };
        self.relist(refresh, context);
    }
}
