//! `review`: the mistakes in some moves, or in the record.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::chosen::Numbered;
use super::hint::informed_coach;
use super::limits::SearchLimits;
use super::mentions::{self, place};
use super::report::{self, OutputFormat, Report, Status};
use super::selection::{self, Selection};
use crate::collection::{Notation, with_level};
use crate::play::{self, Ending, Game, Misplay, ReviewMoment, Waste};
use crate::search::Budget;
use crate::store::Progress;
use crate::wording;

/// Show where pushes were wasted, and which move lost
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban review sokoban-tutorial --level 3
  flingoban review levels.sok --level 2 --moves ullDRuR --format json")]
pub struct ReviewArgs {
    #[command(flatten)]
    selection: Selection,
    /// The moves to review, in place of your record
    #[arg(long)]
    moves: Option<String>,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Serialize)]
struct ReviewFields {
    /// As `hint` would give it after the same moves.
    status: &'static str,
    pushes: usize,
    fewest: Option<usize>,
    moments: Vec<MomentFields>,
    message: String,
}

#[derive(Serialize)]
struct MomentFields {
    r#move: usize,
    push: usize,
    #[serde(flatten)]
    kind: Kind,
    better: Option<String>,
    message: String,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Kind {
    Wasted { wasted: usize, proved: bool },
    Lost { lost: bool, exact: bool },
}

impl ReviewArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(self.format)?;
        chosen.check_moves(self.moves.as_deref())?;
        let progress = Progress::open(report::warn);
        Report::live(self.format, chosen.indices.len()).each(&chosen, |report, of, level| {
            with_level!(level, |level| self.review(report, &progress, of, level))
        })
    }

    fn review<G: Game + Notation>(
        &self,
        report: &mut Report,
        progress: &Progress,
        of: Numbered,
        level: &G,
    ) -> Result<Status> {
        let budget = Budget::start(self.limits.get());
        let moves = match &self.moves {
            Some(text) => Some(selection::read_moves::<G>(text)?),
            None => progress.solution_to_review(level, of.entry),
        };
        let Some(mut moves) = moves else {
            let error = "there is no record or solution to review; give --moves";
            return report.fail(of, error, error);
        };
        if let Some(won) = level.winning_part(&moves) {
            moves.truncate(won.len());
        } else if let Err(illegal) = level.replay(&mut level.start(), &moves) {
            return report.fail(of, &illegal.to_string(), illegal);
        }
        let coach = informed_coach(level, of.entry, progress);
        let review = play::review(&coach, &moves, &[], &budget, &|_| {});
        let moments = Vec::from_iter(review.moments.iter().map(MomentFields::of));
        let message = wording::review(&review);
        let lines = moments.iter().flat_map(|moment| ["\n  ", &moment.message]);
        let words = message.clone() + &String::from_iter(lines);
        let (status, exit) = match review.ending {
            Ending::Won => ("won", Status::Done),
            Ending::Winnable => ("solvable", Status::Done),
            Ending::Lost => ("dead", Status::Done),
            Ending::Unsolvable(_) => ("dead", Status::Failed),
            Ending::Undecided(_) => ("unknown", Status::Failed),
        };
        let fields = ReviewFields {
            status,
            pushes: review.pushes,
            fewest: review.shortest.filter(|it| it.proved).map(|it| it.pushes),
            moments,
            message,
        };
        report.level(of, fields, words)?;
        Ok(exit)
    }
}

impl MomentFields {
    fn of<G: Game + Notation>(moment: &ReviewMoment<G>) -> Self {
        let start = moment.better.as_ref().map(|better| {
            let piece = if better.trip.struck.is_empty() {
                "box"
            } else {
                "ball"
            };
            format!("The {piece} to move is at {}.", place(better.trip.piece))
        });
        let sentences = [
            Some(wording::mistake(moment)),
            wording::better(moment),
            start,
        ];
        let pointed_at = match &moment.mistake {
            Misplay::Lost(loss) => Vec::from_iter(mentions::lines(&loss.mentions())),
            Misplay::Wasted(_) => Vec::new(),
        };
        let pointed_at = pointed_at.into_iter().map(|line| line + ".");
        Self {
            r#move: moment.before().len() + 1,
            push: moment.push,
            kind: match &moment.mistake {
                &Misplay::Wasted(Waste { pushes, proved }) => Kind::Wasted {
                    wasted: pushes,
                    proved,
                },
                Misplay::Lost(loss) => Kind::Lost {
                    lost: true,
                    exact: loss.is_exact(),
                },
            },
            better: moment.better.as_ref().map(|it| G::write_moves(&it.played)),
            message: Vec::from_iter(sentences.into_iter().flatten().chain(pointed_at)).join(" "),
        }
    }
}
