//! Every collection that the player has, with their progress in it; or the sets of one folder.
//!
//! The screen shows at once. Files are read, and their levels counted, in the background.

mod listing;
mod listing_view;
mod readme;
mod section;

use std::collections::HashSet;
use std::path::PathBuf;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::collection::Collection;
use crate::store::Tally;
use crate::text;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::widget::{self, List, TextField, fit, take_left, take_top};

use listing::{Listing, Match, Tallies};
use section::Section;

const LIST_WIDTH: u16 = 46;
/// Narrower windows have only the list.
const PREVIEW_FROM_WIDTH: u16 = 66;

enum LibraryScope {
    Everything {
        data_folders: Vec<PathBuf>,
    },
    /// The first section has the folder as one collection, if it has several sets of its own.
    Folder {
        title: String,
    },
}

#[derive(PartialEq, Eq)]
enum LibraryRow {
    Gap,
    /// That of the section at this index.
    Heading(usize),
    /// A section, a place in it, and what the search found there.
    Listing(usize, usize, Match),
    AddMore,
}

pub struct Library {
    scope: LibraryScope,
    sections: Vec<Section>,
    rows: Vec<LibraryRow>,
    list: List,
    search: Option<TextField>,
    counting: Option<Job<Tallies>>,
    /// Known once every section has been read and counted.
    total: Option<Tally>,
    /// Until the player chooses, the collection that they were last in is chosen for them.
    seeks_latest: bool,
}

impl Library {
    /// The whole library, with the levels that are installed under these folders.
    pub fn of_everything(data_folders: Vec<PathBuf>) -> Self {
        Self::new(
            LibraryScope::Everything { data_folders },
            vec![Section::built_in()],
        )
    }

    /// The sets of a folder or an archive, after one row for all of its levels.
    pub fn of_folder(folder: Collection, context: &Context) -> Self {
        let title = folder.title.clone();
        let whole = folder.has_sets().then(|| folder.clone());
        let sections = vec![Section::of("", whole), Section::of_folder(folder, context)];
        Self::new(LibraryScope::Folder { title }, sections)
    }

    fn new(scope: LibraryScope, sections: Vec<Section>) -> Self {
        Self {
            scope,
            sections,
            rows: Vec::new(),
            list: List::default(),
            search: None,
            counting: None,
            total: None,
            seeks_latest: true,
        }
    }

    fn listing(&self, row: usize) -> Option<&Listing> {
        match *self.rows.get(row)? {
            LibraryRow::Listing(section, place, _) => Some(&self.sections[section].listings[place]),
            _ => None,
        }
    }

    fn whole_folder(&self) -> Option<&Listing> {
        let is_folder = matches!(self.scope, LibraryScope::Folder { .. });
        self.sections[0].listings.first().filter(|_| is_folder)
    }

    /// Makes a change to the sections or the search, and keeps the same collection chosen.
    fn relist(&mut self, change: impl FnOnce(&mut Self), context: &Context) {
        let chosen = self.listing(self.list.selected);
        let chosen = chosen.map(|it| it.cursor.collection.clone());
        let was_adding = self.rows.get(self.list.selected) == Some(&LibraryRow::AddMore);
        change(self);
        self.rows = self.make_rows();
        let collections = (0..self.rows.len())
            .filter_map(|row| Some((row, &self.listing(row)?.cursor.collection)));
        let ages = collections.clone().filter(|_| self.seeks_latest);
        let ages = ages.filter_map(|(row, it)| Some((context.progress.place_age(it)?, row)));
        let mut same = collections.filter(|it| {
            chosen
                .iter()
                .any(|old| old.origin == it.1.origin && old.set == it.1.set)
        });
        let row = ages.min().map(|it| it.1).or(same.next().map(|it| it.0));
        let row = row.unwrap_or(if was_adding { self.rows.len() } else { 0 });
        let is_gap = |row: &_| matches!(row, LibraryRow::Gap | LibraryRow::Heading(_));
        self.list.set_gaps(self.rows.iter().map(is_gap));
        self.list.select(row, self.rows.len(), false);
    }

    fn make_rows(&self) -> Vec<LibraryRow> {
        let wanted = self
            .search
            .as_ref()
            .map_or("", TextField::text)
            .to_lowercase();
        let (mut rows, mut seen, mut last_heading) = (Vec::new(), HashSet::new(), "");
        for (index, section) in self.sections.iter().enumerate() {
            for (place, listing) in section.listings.iter().enumerate() {
                let Collection { origin, set, .. } = &*listing.cursor.collection;
                let Some(found) = listing
                    .search(&wanted)
                    .filter(|_| seen.insert((origin, set)))
                else {
                    continue;
                };
                if section.heading != last_heading {
                    rows.extend((!rows.is_empty()).then_some(LibraryRow::Gap));
                    rows.push(LibraryRow::Heading(index));
                    last_heading = &section.heading;
                }
                rows.push(LibraryRow::Listing(index, place, found));
            }
        }
        if self.search.is_none() && matches!(self.scope, LibraryScope::Everything { .. }) {
            rows.extend([LibraryRow::Gap, LibraryRow::AddMore]);
        }
        rows
    }

    /// The chosen collection, and what the search found in it.
    fn chosen(&self) -> Option<(&Listing, &Match)> {
        match self.rows.get(self.list.selected)? {
            LibraryRow::Listing(_, _, found) => Some((self.listing(self.list.selected)?, found)),
            _ => None,
        }
    }

    fn choose(&self) -> Flow {
        Flow::Push(match self.chosen() {
            Some((it, Match::Levels(found))) if it.cursor.collection.entries.len() > 1 => {
                let (cursor, search) = (it.cursor.clone(), Some(found.words.clone()));
                Route::LevelList { cursor, search }
            }
            Some((it, _)) => Route::Levels(it.cursor.clone()),
            None if self.rows.is_empty() => return Flow::Stay,
            None => Route::Open,
        })
    }

    fn is_reading(&self) -> bool {
        self.sections.iter().any(|it| it.reading.is_some())
    }

    fn listings(&mut self) -> impl Iterator<Item = &mut Listing> {
        self.sections.iter_mut().flat_map(|it| &mut it.listings)
    }

    /// Brings each collection to the player's place in it, and counts them all afresh.
    fn recount(&mut self, context: &Context) {
        let mut collections = Vec::new();
        for Listing { cursor, .. } in self.listings() {
            let place = context.progress.place(&cursor.collection);
            cursor.go_to(place.map_or(0, |place| place.index));
            collections.push(cursor.collection.clone());
        }
        let progress = context.progress.clone();
        let count = move |budget: &_| Tallies::of(&collections, &progress, budget);
        self.counting = Some(context.spawn_task(count));
    }

    fn draw_details(&self, area: Rect, buffer: &mut Buffer, context: &Context) {
        if let Some((listing, found)) = self.chosen() {
            return listing_view::draw_details(listing, found, area, buffer, context);
        }
        let mut advice =
            "Open any file or folder of levels, or paste some, and they are listed here."
                .to_owned();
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
            LibraryScope::Everything { .. } => "Library",
            LibraryScope::Folder { title } => title,
        };
        let total = match self.total {
            None => "Reading…".to_owned(),
            Some(_) if self.search.is_some() => String::new(),
            Some(total) => format!("{} of {} solved", total.solved, total.levels),
        };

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
            LibraryRow::Gap => Line::default(),
            LibraryRow::Heading(at) => {
                Line::styled(fit(&self.sections[at].heading, width), theme.accent())
            }
            LibraryRow::AddMore => Line::raw("Add your own…"),
            LibraryRow::Listing(section, place, _) => {
                let listing = &self.sections[section].listings[place];
                let name = match has_whole && section == 0 {
                    true => "All levels in one list",
                    false => &listing.cursor.collection.title,
                };
                listing_view::row(listing, name, width, theme)
            }
        };
        self.list.draw(self.rows.len(), &row, rows, buffer, theme);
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
         progress. It opens where you left it. The search looks at the titles and authors of \
         collections and of their levels."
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
                    search: Some(String::new()),
                });
            }
            (Action::Search | Action::Back, _) => {
                let search = (action == Action::Search).then(TextField::default);
                self.relist(|library| library.search = search, context);
            }
            _ => self.list.act(action, self.rows.len()),
        }
        Flow::Stay
    }

    fn field(&mut self) -> Option<&mut TextField> {
        self.search.as_mut()
    }

    fn edited(&mut self, context: &mut Context) {
        self.list.selected = 0;
        self.relist(|_| {}, context);
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Context) -> Flow {
        if !List::heeds(mouse) {
            return Flow::Stay;
        }
        self.seeks_latest = false;
        match self.list.mouse(mouse, self.rows.len()) {
            Some(_) => self.choose(),
            None => Flow::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        let finished = self.sections.iter_mut().map(Section::finish_reading);
        if finished.filter(|&is_finished| is_finished).count() > 0 {
            self.relist(|_| {}, context);
            self.recount(context);
        }
        if let Some(Tallies { each, total }) = Job::finish(&mut self.counting) {
            for (listing, tally) in self.listings().zip(each) {
                listing.tally = Some(tally);
            }
            self.total = (!self.is_reading()).then_some(total);
        }
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        self.listings().for_each(Listing::catch_up);
        let refresh = |library: &mut Self| {
            library.search = None;
            if let LibraryScope::Everything { data_folders } = &library.scope {
                section::refresh(&mut library.sections, data_folders, context);
            }
        };
        self.relist(refresh, context);
        self.recount(context);
    }
}
