//! `import`: takes the solutions in a file into the player's records.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::report::{self, OutputFormat, Report, Status};
use super::selection::Selection;
use super::verify;
use crate::collection::{Entry, Notation, with_level};
use crate::store::{FileSolution, Progress};
use crate::text::count;

/// Take the solutions in a file into your records
#[derive(Args)]
#[command(after_help = "Example:\n  flingoban import my-solutions.sok")]
pub struct ImportArgs {
    #[command(flatten)]
    selection: Selection,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Default, Serialize)]
struct Imported {
    /// How many of the move lists win.
    solutions: usize,
    improved: bool,
    /// Why none wins, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

impl ImportArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(self.format)?;
        let progress = Progress::open(report::warn);
        let (mut solutions, mut records) = (0, 0);
        let status = Report::new(self.format).each(&chosen, |report, of, level| {
            let imported = with_level!(level, |level| import(level, of.entry, &progress))?;
            solutions += imported.solutions;
            records += usize::from(imported.improved);
            let words = match &imported {
                Imported {
                    reason: Some(reason),
                    ..
                } => &format!("not imported: {reason}"),
                Imported { solutions: 0, .. } => "no solution in the file",
                Imported { improved: true, .. } => "a new record",
                Imported { .. } => "no better than your record",
            };
            report.level(of, &imported, words)?;
            Ok(Status::of(imported.reason.is_none()))
        })?;
        if !progress.close() {
            return Ok(Status::Failed);
        }
        let solutions = count(solutions, ["solution", "solutions"]);
        let outcome = match count(records, ["level", "levels"]) {
            _ if records == 0 => "nothing improved".into(),
            levels => format!("set new records on {levels}"),
        };
        report::note(format_args!("Found {solutions}, and {outcome}"));
        Ok(status)
    }
}

fn import<P: Notation>(level: &P, entry: &Entry, progress: &Progress) -> Result<Imported> {
    let mut imported = Imported::default();
    for solution in FileSolution::all_of(entry) {
        imported.solutions += 1;
        imported.improved |= solution.import(progress);
    }
    if imported.solutions == 0 && !entry.move_lists.is_empty() {
        imported.reason = verify::wins(level, entry, None)?.err();
    }
    Ok(imported)
}
