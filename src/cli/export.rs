//! `export`: a collection with the player's best solutions, as a `.sok` file.

use anyhow::Result;
use clap::Args;

use super::report::{self, OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::{AnyLevel, Entry, MoveList, Notation, with_level};
use crate::play::{Game, History, PlayLine};
use crate::sokoban::reverse::Reverse;
use crate::store::{Progress, Record, Win};
use crate::wording;

/// Print the levels with your best solutions, as a .sok file
#[derive(Args)]
#[command(after_help = "Example:\n  flingoban export levels.sok > my-solutions.sok")]
pub struct ExportArgs {
    #[command(flatten)]
    selection: Selection,
    /// Also write your unfinished lines of play, each under a Snapshot heading
    #[arg(long)]
    snapshots: bool,
}

impl ExportArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(OutputFormat::Text)?;
        let progress = Progress::open(report::warn);
        let mut report = Report::new(OutputFormat::Text);
        report.print(chosen.collection.heading())?;
        let (mut solved, mut lines, mut status) = (0, 0, Status::Done);
        for of in chosen.iter() {
            let (mut solutions, mut dropped) = (Vec::new(), 0);
            match of.entry.level() {
                Ok(level) => {
                    let record = progress.record(level.id());
                    solutions = with_level!(level, |level| replayed(level, &record));
                    dropped = record.wins().count() - solutions.len();
                }
                Err(broken) => {
                    report.warn(broken);
                    status = Status::Failed;
                }
            }
            if dropped > 0 {
                let lists = wording::count(dropped, ["saved solution", "saved solutions"]);
                report.warn(format_args!(
                    "level {}: left out {lists} whose moves do not win",
                    of.number
                ));
                status = Status::Failed;
            }
            solved += usize::from(!solutions.is_empty());
            let unfinished = match self.snapshots {
                true => all_snapshots(of.entry, &progress),
                false => Vec::new(),
            };
            lines += unfinished.len();
            let entry = of.entry.with_solutions([solutions, unfinished].concat());
            report.print(format_args!("{entry}\n"))?;
        }
        report.finish()?;
        let levels = wording::count(chosen.indices.len(), ["level", "levels"]);
        let lines = match self.snapshots {
            true => format!(", and {}", wording::count(lines, ["snapshot", "snapshots"])),
            false => String::new(),
        };
        report::note(format_args!(
            "Exported {levels}, {solved} with solutions{lines}"
        ));
        Ok(status)
    }
}

/// Those wins of a record that do win. Its file may have been damaged or edited.
fn replayed<P: Notation>(level: &P, record: &Record) -> Vec<MoveList> {
    let replay = |(win, assisted): (&Win, bool)| {
        let text = P::write_moves(&level.read_win(&win.solution)?);
        Some(MoveList::new(text, assisted))
    };
    record.wins().filter_map(replay).collect()
}

/// The lines that are no solution, which is all of those in reverse mode.
fn all_snapshots(entry: &Entry, progress: &Progress) -> Vec<MoveList> {
    match entry.level() {
        Ok(AnyLevel::Fling(board)) => snapshots(&progress.game_with_snapshots(board, entry), false),
        Ok(AnyLevel::Sokoban(level)) => {
            let forward = progress.game_with_snapshots(level, entry);
            let backward = progress.game_with_snapshots(&Reverse::new(level), entry);
            [snapshots(&forward, false), snapshots(&backward, true)].concat()
        }
        Err(_) => Vec::new(),
    }
}

/// The line that was played last comes last, since that is the one that a file opens with.
fn snapshots<G: Game + Notation>(game: &History<G>, with_wins: bool) -> Vec<MoveList> {
    let (level, mut lines) = (game.level(), game.timeline().tree.lines().to_vec());
    lines.sort_by_key(|line| (line.visited, line.number));
    let write = |line: &PlayLine<G::Move>| {
        let mut end = level.start();
        let played = level.replay(&mut end, &line.moves).ok()?;
        (with_wins || !level.is_won(&end)).then(|| MoveList {
            name: line.name.clone(),
            ..MoveList::new(G::write_moves(&played), line.is_assisted())
        })
    };
    lines.iter().filter_map(|line| write(line)).collect()
}
