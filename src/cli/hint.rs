//! `hint`: what the hint key would say after some moves.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::chosen::Numbered;
use super::limits::SearchLimits;
use super::report::{self, OutputFormat, Report, Status};
use super::selection::{self, Selection};
use crate::collection::{Notation, with_level};
use crate::grid::Square;
use crate::play::{Coach, Game, Hint, History};
use crate::search::Budget;
use crate::store::Progress;
use crate::wording;

/// Say how to go on from a position, or which move lost it
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban hint sokoban-tutorial --level 3
  flingoban hint levels.sok --level 2 --moves ullDR --format json
  flingoban hint board.txt --moves '4 6 L'")]
pub struct HintArgs {
    #[command(flatten)]
    selection: Selection,
    /// The moves made so far: LURD for Sokoban; ROW COLUMN DIRECTION, joined by commas, for Fling
    #[arg(long)]
    moves: Option<String>,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Serialize)]
struct Fields {
    #[serde(flatten)]
    verdict: Verdict,
    message: String,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Verdict {
    Won,
    Solvable {
        solution: String,
        next: String,
        optimal: bool,
    },
    Dead {
        keep: Option<usize>,
        keep_exact: bool,
        reason: String,
        squares: Vec<[u8; 2]>,
    },
    Unknown {
        keep: Option<usize>,
    },
}

impl HintArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(self.format)?;
        chosen.check_moves(self.moves.as_deref())?;
        let progress = Progress::open(report::warn);
        Report::live(self.format, chosen.indices.len()).each(&chosen, |report, of, level| {
            with_level!(level, |level| self.hint(report, &progress, of, level))
        })
    }

    fn hint<G: Game + Notation>(
        &self,
        report: &mut Report,
        progress: &Progress,
        of: Numbered,
        level: &G,
    ) -> Result<Status> {
        let budget = Budget::start(self.limits.get());
        let mut history = History::new(level.clone());
        let moves = selection::read_moves::<G>(self.moves.as_deref().unwrap_or_default())?;
        if let Err(illegal) = level.replay(&mut level.start(), &moves) {
            report.warn(format_args!("--moves: {illegal}"));
            return Ok(Status::Failed);
        }
        for action in moves {
            history.play(action)?;
        }
        let coach = Coach::new(level);
        let record = progress.record(level.id());
        let recorded = record
            .wins()
            .flat_map(|(win, _)| G::read_moves(&win.solution));
        for solution in of.entry.solutions(level).chain(recorded) {
            coach.learn(&solution);
        }
        let hint = coach.think(&history).run(&budget);
        let fields = Fields {
            verdict: Verdict::of(&hint, &history)?,
            message: hint.message(),
        };
        let words = format!("{}{}", fields.message, details(&hint, &fields.verdict));
        report.level(of, &fields, words)?;
        Ok(Status::of(!matches!(hint, Hint::Unknown(_))))
    }
}

impl Verdict {
    fn of<G: Game + Notation>(hint: &Hint<G>, history: &History<G>) -> Result<Self> {
        Ok(match hint {
            Hint::Won => Self::Won,
            Hint::Solvable(advice) => {
                let mut position = history.position().clone();
                let played = history.level().replay(&mut position, &advice.solution)?;
                Self::Solvable {
                    solution: G::write_moves(&played),
                    next: G::write_moves(&played[..advice.trip.length]),
                    optimal: advice.optimal,
                }
            }
            Hint::Dead(loss) => Self::Dead {
                keep: loss.keep,
                keep_exact: loss.exact,
                reason: loss.trouble.to_string(),
                squares: Vec::from_iter(loss.trouble.squares.iter().map(|at| [at.row, at.column])),
            },
            Hint::Unknown(doubt) => Self::Unknown { keep: doubt.keep },
        })
    }
}

/// What the game would mark on the board, as lines under the message.
fn details<G: Game>(hint: &Hint<G>, verdict: &Verdict) -> String {
    let place = |at: &Square| format!("row {}, column {}", at.row, at.column);
    let mut lines = Vec::new();
    match (hint, verdict) {
        (Hint::Solvable(advice), Verdict::Solvable { solution, next, .. }) => {
            lines.push(format!(
                "At {}: {}",
                place(&advice.trip.piece),
                wording::directions(&advice.trip)
            ));
            lines.push(format!("Next: {next}"));
            lines.push(format!("Solution: {solution}"));
        }
        (Hint::Dead(loss), _) => {
            let blamed: Vec<_> = loss.trouble.squares.iter().map(place).collect();
            if !blamed.is_empty() {
                lines.push(format!("To blame: {}", blamed.join("; ")));
            }
            if let Some(keep) = loss.keep {
                lines.push(format!("Keep: {}", report::count(keep, ["move", "moves"])));
            }
        }
        _ => {}
    }
    lines.iter().flat_map(|line| ["\n  ", line]).collect()
}
