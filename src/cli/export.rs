//! `export`: a collection with the player's best solutions, as a `.sok` file.

use anyhow::Result;
use clap::Args;

use super::report::{self, OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::MoveList;
use crate::store::{Progress, Record};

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
            let record = match of.entry.level() {
                Ok(level) => progress.record(level.id()),
                Err(broken) => {
                    report.warn(broken);
                    status = Status::Failed;
                    Record::default()
                }
            };
            solved += usize::from(record.is_solved());
            let solutions = record.wins().map(|(win, assisted)| MoveList {
                text: win.solution.clone(),
                assisted,
            });
            report.print(format_args!(
                "{}\n",
                of.entry.with_solutions(solutions.collect())
            ))?;
        }
        report.finish()?;
        let levels = report::count(chosen.indices.len(), ["level", "levels"]);
        report::note(format_args!("Exported {levels}, {solved} with solutions"));
        Ok(status)
    }
}
