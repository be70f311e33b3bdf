//! `merge`: takes another computer's progress into this one's.

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Result;
use clap::{Args, ValueHint};

use super::report::{self, Status};
use crate::store::Progress;
use crate::text::count;
use crate::tui;

/// The kinds of file that the summary counts, and what it calls them.
const COUNTED: [(&str, [&str; 2]); 4] = [
    ("records", ["record", "records"]),
    ("games", ["saved game", "saved games"]),
    ("drafts", ["draft", "drafts"]),
    ("levels", ["level file", "level files"]),
];

/// Take in another computer's progress, and lose none of your own
#[derive(Args)]
#[command(after_help = "Example:\n  flingoban merge /media/stick/flingoban")]
pub struct MergeArgs {
    /// The other computer's flingoban data folder, or a copy of it, which is left as it is
    #[arg(value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

impl MergeArgs {
    pub fn run(self) -> Result<Status> {
        let progress = Progress::open(report::warn);
        let (leave_out, left_out) = mpsc::channel();
        let notify = move |it| _ = leave_out.send(it);
        let mut changed = progress.merge_folder(&self.folder, tui::draft_originals, notify)?;
        let left_out = left_out.try_iter().map(report::warn).count();
        if !progress.close() {
            return Ok(Status::Failed);
        }
        let counted = |&(kind, nouns)| Some(count(changed.remove(kind)?, nouns));
        let mut parts = Vec::from_iter(COUNTED.iter().filter_map(counted));
        if !changed.is_empty() {
            let others = ["other file", "other files"];
            parts.push(count(changed.values().sum(), others));
        }
        match parts.is_empty() {
            true => report::note("Nothing there is new"),
            false => report::note(format_args!("Took in {}", parts.join(", "))),
        }
        Ok(Status::of(left_out == 0))
    }
}
