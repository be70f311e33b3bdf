//! `list`: the levels of a collection with the player's records, or the built-in packs.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, ValueHint};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::chosen::Chosen;
use super::report::{self, OutputFormat, Report, Status};
use super::selection::Filter;
use crate::collection::{AnyLevel, Collection, GameKind, PACKS};
use crate::play::achievement::{Standing, Win};
use crate::store::Progress;
use crate::text::count;

/// A longer title pushes the rest of its own row along, rather than every row.
const MAX_TITLE_COLUMNS: usize = 32;

/// List levels and your records, or the built-in packs
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban list
  flingoban list levels.sok
  flingoban list ~/levels --format json")]
pub struct ListArgs {
    /// A level file, a folder of them, a built-in pack, or - for standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    path: Option<PathBuf>,
    #[command(flatten)]
    filter: Filter,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Serialize)]
struct PackLine<'a> {
    name: &'a str,
    title: String,
    game: GameKind,
    levels: usize,
    solved: usize,
}

#[derive(Serialize)]
struct LevelLine<'a> {
    /// The name of the level's set.
    collection: &'a str,
    game: GameKind,
    width: u8,
    height: u8,
    pieces: usize,
    solved: bool,
    best_moves: Option<usize>,
    best_pushes: Option<usize>,
    by_moves: Option<Length>,
    by_pushes: Option<Length>,
    assisted: bool,
    author: Option<&'a str>,
    par: Option<usize>,
}

#[derive(Serialize)]
struct Length {
    moves: usize,
    pushes: usize,
}

impl Length {
    fn of(&Win { moves, pushes, .. }: &Win) -> Self {
        Self { moves, pushes }
    }
}

impl ListArgs {
    pub fn run(self) -> Result<Status> {
        let progress = Progress::open(report::warn);
        match &self.path {
            None => self.packs(&progress)?,
            Some(path) => self.levels(path, &progress)?,
        }
        Ok(Status::Done)
    }

    fn packs(&self, progress: &Progress) -> Result<()> {
        let line = |pack: &'static crate::collection::Pack| {
            let Collection { title, entries, .. } = pack.open();
            let levels = entries.iter().filter_map(|entry| entry.level().ok());
            PackLine {
                name: pack.name,
                title,
                game: pack.game,
                levels: entries.len(),
                solved: progress.tally(levels.map(AnyLevel::id)).solved,
            }
        };
        let lines: Vec<_> = PACKS.iter().map(line).collect();
        let names = column_width(lines.iter().map(|line| line.name));
        let titles = column_width(lines.iter().map(|line| line.title.as_str()));
        let mut report = Report::new(self.format);
        for line in &lines {
            let PackLine {
                name,
                title,
                game,
                levels,
                solved,
            } = line;
            match self.format {
                OutputFormat::Json => report.json(line)?,
                OutputFormat::Text => report.print(format_args!(
                    "{name:names$}  {game:7}  {}  {solved:3} of {levels:3} solved\n",
                    padded(title, titles)
                ))?,
            }
        }
        report.finish()
    }

    fn levels(&self, path: &Path, progress: &Progress) -> Result<()> {
        let chosen = self.filter.open(path, self.format)?;
        if self.format == OutputFormat::Text {
            return table(&chosen, progress);
        }
        let listed = Report::new(self.format).each(&chosen, |report, of, level| {
            let standing = progress.standing(level.id());
            let bests = standing.record.bests();
            let line = LevelLine {
                collection: chosen.collection.set_name(of.number - 1),
                game: level.game(),
                width: level.width(),
                height: level.height(),
                pieces: level.pieces(),
                solved: standing.is_solved(),
                best_moves: bests.map(|bests| bests.by_moves.moves),
                best_pushes: bests.map(|bests| bests.by_pushes.pushes),
                by_moves: bests.map(|bests| Length::of(&bests.by_moves)),
                by_pushes: bests.map(|bests| Length::of(&bests.by_pushes)),
                assisted: standing.is_assisted(),
                author: of.entry.author.as_deref(),
                par: of.entry.par,
            };
            report.level(of, line, "").map(|()| Status::Done)
        });
        listed.map(drop)
    }
}

fn table(chosen: &Chosen, progress: &Progress) -> Result<()> {
    let Collection {
        title,
        author,
        notes,
        ..
    } = &chosen.collection;
    let mut report = Report::new(OutputFormat::Text);
    let by = author
        .as_ref()
        .map_or_else(String::new, |author| format!(", by {author}"));
    report.print(format_args!("{title}{by}\n\n"))?;
    if !notes.is_empty() {
        report.print(format_args!("{notes}\n\n"))?;
    }
    let numbers = chosen.indices.end.to_string().len();
    let titles = column_width(chosen.iter().map(|of| of.entry.title.as_str()));
    for of in chosen.iter() {
        let details = match of.entry.level() {
            Ok(level) => details(level, &progress.standing(level.id())),
            Err(broken) => format!("broken: {broken}"),
        };
        let (number, title) = (of.number, padded(&of.entry.title, titles));
        report.print(format_args!(
            "{number:numbers$}  {title}  {}\n",
            details.trim_end()
        ))?;
    }
    report.finish()
}

fn details(level: &AnyLevel, standing: &Standing) -> String {
    let size = format!("{:2} × {}", level.width(), level.height());
    let nouns = match level.game() {
        GameKind::Fling => ["ball", "balls"],
        GameKind::Sokoban => ["box", "boxes"],
    };
    let length = |win: &Win| report::length(level.game(), win.moves, win.pushes);
    let how = match (standing.is_solved(), standing.is_assisted()) {
        (false, _) => "watched",
        (true, true) => "solved with help",
        (true, false) => "solved",
    };
    let best = standing.record.bests().map_or_else(String::new, |bests| {
        let (by_moves, by_pushes) = (length(&bests.by_moves), length(&bests.by_pushes));
        match by_moves == by_pushes {
            true => format!("{how}: {by_moves}"),
            false => format!("{how}: {by_moves}; or {by_pushes}"),
        }
    });
    format!("{size:8} {:9}  {best}", count(level.pieces(), nouns))
}

fn column_width<'a>(cells: impl Iterator<Item = &'a str>) -> usize {
    let widest = cells.map(UnicodeWidthStr::width).max();
    widest.unwrap_or(0).min(MAX_TITLE_COLUMNS)
}

/// Pads by the columns that text takes up, which for Chinese or emoji is not its length.
fn padded(text: &str, columns: usize) -> String {
    format!("{text}{:1$}", "", columns.saturating_sub(text.width()))
}
