//! What the browser shows of one level: its row in the list, and its details beside the list.

use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::collection::{self, AnyLevel, Collection, Entry, GameKind, Origin};
use crate::play::achievement::clock_text;
use crate::play::achievement::{Stars, Win};
use crate::tui::context::Context;
use crate::tui::screen::shared::level_cursor::{LevelCursor, is_untitled};
use crate::tui::screen::shared::preview::captioned;

use crate::text::count;
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Note, fit};

/// In a folder, a title no longer than `Level 123` needs its file's name to mean anything.
const BARE_TITLE: usize = 9;

const PAR_WIDTH: usize = 5;
const BEST_WIDTH: usize = 9;
/// The two marks, and the gaps around the number.
const MARKS_WIDTH: usize = 5;

/// What a collection's list has beside each title.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListFigures {
    StarsAndTime,
    ParAndBest,
    Best,
}

impl ListFigures {
    pub fn of(collection: &Collection) -> Self {
        let first = collection.entries.iter().find_map(|it| it.level().ok());
        match first.map(AnyLevel::game) {
            Some(GameKind::Fling) => Self::StarsAndTime,
            _ if collection.entries.iter().any(|it| it.par.is_some()) => Self::ParAndBest,
            _ => Self::Best,
        }
    }
}

/// A list's columns, and their widths.
pub struct Columns {
    figures: ListFigures,
    number: usize,
    title: usize,
    par: usize,
}

impl Columns {
    pub fn new(levels: usize, figures: ListFigures, width: usize) -> Self {
        let number = levels.to_string().len();
        let par = if figures == ListFigures::Best {
            0
        } else {
            PAR_WIDTH
        };
        let title = width.saturating_sub(MARKS_WIDTH + number + par + BEST_WIDTH);
        Self {
            figures,
            number,
            title,
            par,
        }
    }

    pub fn heading(&self, context: &Context) -> String {
        let (par, best) = match self.figures {
            ListFigures::StarsAndTime if context.settings.clock => ("Stars", "Time"),
            ListFigures::StarsAndTime => ("Stars", ""),
            _ => ("Par", "Best"),
        };
        let (indent, title) = (MARKS_WIDTH + self.number, fit("Level", self.title));
        format!(
            "  {:indent$}{title}{par:>1$.1$}{best:>BEST_WIDTH$}",
            "", self.par
        )
    }

    pub fn row(&self, collection: &Collection, index: usize, context: &Context) -> Line<'static> {
        let (entry, theme) = (&collection.entries[index], &context.theme);
        let level = entry.level().ok();
        let record = level.map(|level| context.progress.record(level.id()));
        let record = record.unwrap_or_default();
        let mut par = Span::styled(
            entry.par.map(|it| it.to_string()).unwrap_or_default(),
            theme.faint(),
        );
        let best = match level {
            None => Some("broken".to_owned()),
            Some(level @ AnyLevel::Fling(_)) => {
                let stars = context.progress.stars(level, entry.par);
                let style = if stars.count() > 0 {
                    theme.ink(Ink::Accent)
                } else {
                    theme.faint()
                };
                par = Span::styled(stars.to_string(), style);
                best_time(level, context)
            }
            Some(_) => record.bests().map(|it| score(&it.by_pushes)),
        };
        let title = match (level, file_in_folder(collection, entry)) {
            (_, Some(file)) if file != entry.title && entry.title.len() <= BARE_TITLE => {
                &format!("{file}: {}", entry.title)
            }
            (Some(level), _) if is_untitled(entry, index) => &measurements(level),
            // In `Harbour 3: The Long Quay`, the name tells more than the place.
            _ if matches!(collection.origin, Origin::Pack(_)) => {
                entry.title.rsplit(": ").next().unwrap_or_default()
            }
            _ => &entry.title,
        };
        let is_in_progress = level.is_some_and(|it| context.progress.is_under_way(it.id()));
        Line::from_iter([
            mark(entry, context),
            Span::styled(if is_in_progress { "•" } else { " " }, theme.accent()),
            Span::styled(format!(" {:>1$}  ", index + 1, self.number), theme.faint()),
            Span::raw(fit(title, self.title)),
            Span::styled(format!("{:>1$.1$}", par.content, self.par), par.style),
            Span::styled(
                format!("{:>BEST_WIDTH$}", best.unwrap_or_default()),
                theme.faint(),
            ),
        ])
    }
}

/// The name of a level's file, if the collection is a whole folder. Nothing else names its set then.
pub fn file_in_folder(collection: &Collection, entry: &Entry) -> Option<String> {
    let (first, last) = (collection.entries.first()?, collection.entries.last()?);
    let is_folder = collection.set.is_none() && first.file() != last.file();
    let file = entry.file().filter(|_| is_folder)?;
    Some(collection::stem(Path::new(file)))
}

fn score(win: &Win) -> String {
    format!("{}/{}", win.moves, win.pushes)
}

fn best_time(level: &AnyLevel, context: &Context) -> Option<String> {
    let time = context.progress.best_time(level.id());
    time.filter(|_| context.settings.clock).map(clock_text)
}

/// The player's records on a level, a line to each.
fn records(level: &AnyLevel, context: &Context) -> Vec<String> {
    if level.game() == GameKind::Fling {
        return Vec::from_iter(best_time(level, context).map(|it| format!("Best time: {it}")));
    }
    let record = context.progress.record(level.id());
    let kinds = [("Best", &record.unaided), ("Assisted", &record.assisted)];
    let lines = kinds.into_iter().filter_map(|(name, bests)| {
        let (by_moves, by_pushes) = bests.as_ref().map(|it| (&it.by_moves, &it.by_pushes))?;
        Some(match by_moves == by_pushes {
            true => format!("{name}: {} moves/pushes", score(by_moves)),
            false => format!("{name}: {} and {}", score(by_moves), score(by_pushes)),
        })
    });
    lines.collect()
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
fn mark(entry: &Entry, context: &Context) -> Span<'static> {
    let stars = |level| context.progress.stars(level, entry.par);
    let is_fling = matches!(entry.level(), Ok(AnyLevel::Fling(_)));
    let (sign, ink) = match entry.level().map(stars) {
        Err(_) => ("!", Ink::Danger),
        Ok(Stars::None) => return Span::styled("·", context.theme.faint()),
        Ok(Stars::Solved) => ("+", Ink::Hint),
        Ok(Stars::Perfect) if !is_fling => ("★", Ink::Accent),
        Ok(Stars::Unaided | Stars::Perfect) => ("✓", Ink::Good),
    };
    Span::styled(sign, context.theme.ink(ink))
}

pub fn draw_details(cursor: &LevelCursor, area: Rect, buffer: &mut Buffer, context: &Context) {
    let (entry, theme) = (cursor.entry(), &context.theme);
    let level = match entry.level() {
        Ok(level) => level,
        Err(broken) => {
            let lines = Note::new(Ink::Danger, broken.to_string()).lines(area.width, theme);
            let place = widget::centered(area, area.width, lines.len() as u16);
            return widget::write(lines, place, buffer);
        }
    };

    let facts = [
        Some(measurements(level)),
        entry
            .par
            .filter(|_| level.game() == GameKind::Sokoban)
            .map(|par| format!("par {par}")),
        (entry.author.as_ref())
            .filter(|_| entry.author != cursor.collection.author)
            .map(|author| format!("by {author}")),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    let heading = [
        (cursor.title(), theme.strong()),
        (facts.join(" · "), theme.faint()),
    ];
    let records = records(level, context).into_iter();
    let caption = heading
        .into_iter()
        .chain(records.map(|it| (it, theme.ink(Ink::Good))));
    captioned(Some(level), caption, area, buffer, context);
}
