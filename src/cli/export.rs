//! `export`: a collection with the player's best solutions, as a `.sok` file.

use anyhow::Result;
use clap::Args;

use super::report::{self, OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::{MoveList, Notation, with_level};
use crate::store::{Progress, Record, Win};

/// Print the levels with your best solutions, as a .sok file
#[derive(Args)]
#[command(after_help = "Example:\n  flingoban export levels.sok > my-solutions.sok")]
pub struct ExportArgs {
    #[command(flatten)]
    selection: Selection,
}

impl ExportArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(OutputFormat::Text)?;
        let progress = Progress::open(report::warn);
        let mut report = Report::new(OutputFormat::Text);
        report.print(chosen.collection.heading())?;
        let (mut solved, mut status) = (0, Status::Done);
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
                let lists = report::count(dropped, ["saved solution", "saved solutions"]);
                report.warn(format_args!(
                    "level {}: left out {lists} whose moves do not win",
                    of.number
                ));
                status = Status::Failed;
            }
            solved += usize::from(!solutions.is_empty());
            report.print(format_args!("{}\n", of.entry.with_solutions(solutions)))?;
        }
        report.finish()?;
        let levels = report::count(chosen.indices.len(), ["level", "levels"]);
        report::note(format_args!("Exported {levels}, {solved} with solutions"));
        Ok(status)
    }
}

/// Those wins of a record that do win. Its file may have been damaged or edited.
fn replayed<P: Notation>(level: &P, record: &Record) -> Vec<MoveList> {
    let replay = |(win, assisted): (&Win, bool)| {
        let text = P::write_moves(&level.read_win(&win.solution)?);
        Some(MoveList { text, assisted })
    };
    record.wins().filter_map(replay).collect()
}
