//! `generate`: prints a file of new levels.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::batch::Shares;
use super::chosen::Numbered;
use super::limits::MAX_THREADS;
use super::report::{OutputFormat, Report, Status};
use crate::collection::{Collection, Entry, GameKind};
use crate::curate::{CanonicalBoard, GeneratedPack};
use crate::recipe::{Difficulty, Recipe};
use crate::search::{Budget, Limits};
use crate::text;

/// Seeds are tried this many at a time, so that workers never run far ahead of a slow reader.
const BATCH: usize = 256;
/// After this many repeats in a row, a difficulty is taken to have no new levels left.
const MOST_REPEATS: usize = 1000;

/// Print a file of new levels; the same arguments always give the same levels
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban generate sokoban --difficulty 7 --seed 42 | flingoban -
  flingoban generate fling --difficulty 3 --count 20 > boards.txt
  flingoban generate fling --count 100 --format judge")]
pub struct GenerateArgs {
    game: GameKind,
    /// How hard the levels are
    #[arg(long, value_name = "1-10", default_value = "5")]
    difficulty: Difficulty,
    /// The first level's seed; each later level takes the next that gives something new
    #[arg(long, value_name = "S", default_value = "1")]
    seed: u64,
    /// How many levels to print
    #[arg(long, value_name = "N", default_value = "1")]
    count: NonZeroUsize,
    /// Make one of the built-in packs instead
    #[arg(long, conflicts_with_all = ["difficulty", "seed", "count"])]
    pack: Option<PackName>,
    /// How many levels to make at a time [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// How to print the levels
    #[arg(long, default_value = "text")]
    format: GenerateFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum PackName {
    Campaign,
    #[value(name = "8x8")]
    Classic,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum GenerateFormat {
    /// A level file
    Text,
    /// One object a line
    Json,
    /// Fling boards and nothing else, as the judge's program reads them
    Judge,
}

#[derive(Serialize)]
struct GeneratedLine<'a> {
    game: GameKind,
    board: Vec<&'a str>,
    par: Option<usize>,
    difficulty: Option<u8>,
    seed: Option<u64>,
}

impl GenerateArgs {
    pub fn run(self) -> Result<Status> {
        if (self.game, self.format) == (GameKind::Sokoban, GenerateFormat::Judge) {
            bail!("--format judge is for Fling");
        }
        match self.pack {
            Some(pack) => self.print_pack(pack),
            None => self.print_run(),
        }
    }

    fn print_pack(&self, pack: PackName) -> Result<Status> {
        let generated = match (self.game, pack) {
            (GameKind::Fling, PackName::Campaign) => GeneratedPack::FlingCampaign,
            (GameKind::Fling, PackName::Classic) => bail!("--pack 8x8 is for Sokoban"),
            (GameKind::Sokoban, PackName::Campaign) => GeneratedPack::SokobanCampaign,
            (GameKind::Sokoban, PackName::Classic) => GeneratedPack::Sokoban8x8,
        };
        let mut report = Report::live(OutputFormat::Json, generated.level_count());
        let collection = generated.make(&|| report.advance());
        self.print_heading(&mut report, &collection, &format!("--pack {}", name(pack)))?;
        for (entry, number) in collection.entries.iter().zip(1..) {
            self.print_level(&mut report, Numbered { number, entry })?;
        }
        report.finish().map(|()| Status::Done)
    }

    fn print_run(&self) -> Result<Status> {
        let (difficulty, seed, count) = (self.difficulty, self.seed, self.count.get());
        let mut report = Report::live(OutputFormat::Json, count);
        let title = format!("{}, difficulty {difficulty}", self.game);
        let arguments = format!("--difficulty {difficulty} --seed {seed} --count {count}");
        let collection = Collection::generated(&title, "", Vec::new());
        self.print_heading(&mut report, &collection, &arguments)?;
        let mut seen = HashSet::new();
        let (mut next, mut repeats) = (Recipe { difficulty, seed }, 0);
        while seen.len() < count {
            for entry in self.make(next, BATCH.min(count - seen.len())) {
                next = next.next();
                if entry
                    .level()
                    .is_ok_and(|level| seen.insert(CanonicalBoard::of(level)))
                {
                    let (number, entry) = (seen.len(), &entry);
                    self.print_level(&mut report, Numbered { number, entry })?;
                    report.advance();
                    repeats = 0;
                    continue;
                }
                repeats += 1;
                if repeats == MOST_REPEATS {
                    let found = text::count(seen.len(), ["level", "levels"]);
                    report.warn(format!(
                        "this difficulty gave {found}, and then only repeats"
                    ));
                    return report.finish().map(|()| Status::Failed);
                }
            }
        }
        report.finish().map(|()| Status::Done)
    }

    /// The levels of this many seeds in a row.
    fn make(&self, first: Recipe, count: usize) -> impl Iterator<Item = Entry> {
        let (game, mut limits) = (self.game, Limits::default());
        limits.threads = self.threads.unwrap_or(limits.threads).min(MAX_THREADS);
        let budget = Budget::unlimited();
        Shares::new(limits, count).in_order(0..count, move |index| {
            let seed = first.seed.wrapping_add(index as u64);
            Entry::generate(game, Recipe { seed, ..first }, &budget).expect("nothing stops it")
        })
    }

    fn print_heading(&self, report: &mut Report, of: &Collection, arguments: &str) -> Result<()> {
        if self.format != GenerateFormat::Text {
            return Ok(());
        }
        let (game, heading) = (name(self.game), of.heading());
        report.print(format_args!(
            ":: flingoban generate {game} {arguments}\n{heading}"
        ))
    }

    fn print_level(&self, report: &mut Report, of: Numbered) -> Result<()> {
        let Numbered { number, entry } = of;
        let gap = if number == 1 { "" } else { "\n" };
        let board = entry.level().map_err(Clone::clone)?.to_string();
        match self.format {
            GenerateFormat::Text => report.print(format_args!("{gap}{entry}")),
            GenerateFormat::Judge => report.print(format_args!("{gap}{board}")),
            GenerateFormat::Json => {
                let fields = GeneratedLine {
                    game: self.game,
                    board: board.lines().collect(),
                    par: entry.par,
                    difficulty: entry.difficulty,
                    seed: entry.seed,
                };
                report.level(of, fields, "")
            }
        }
    }
}

/// What the command line calls a value.
fn name(value: impl ValueEnum) -> String {
    let value = value.to_possible_value().expect("no value is hidden");
    value.get_name().to_owned()
}
