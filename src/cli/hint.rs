//! `hint`: what the hint key would say after some moves.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::chosen::Numbered;
use super::limits::SearchLimits;
use super::mentions::{self, MentionFields, listed, pairs, place};
use super::report::{self, OutputFormat, Report, Status};
use super::selection::{self, Selection};
use crate::clue::{Clue, Fact, Mentions};
use crate::collection::{Entry, GameKind, Notation, with_level};
use crate::explanation::Cause;
use crate::grid::Orientation;
use crate::needed::Needed;
use crate::play::{Coach, Doubt, Game, Hint, HintSearch, History};
use crate::search::Budget;
use crate::store::Progress;
use crate::text::count;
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
struct HintFields {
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
        purpose: &'static str,
        purpose_squares: Vec<[u8; 2]>,
        clue: Option<ClueFields>,
    },
    Dead {
        keep: Option<usize>,
        keep_exact: bool,
        reason: String,
        squares: Vec<[u8; 2]>,
        cause: Cause,
        #[serde(skip_serializing_if = "Option::is_none")]
        alone: Option<bool>,
        area: Vec<[u8; 2]>,
        line: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        fewest_left: Option<usize>,

        needed: Option<ClueFields>,
        #[serde(skip_serializing_if = "MentionFields::is_empty")]
        mentions: MentionFields,
    },
    Unknown {
        keep: Option<usize>,
        attempt: String,
        order: Option<Vec<[u8; 2]>>,
    },
}

#[derive(Serialize)]
struct ClueFields {
    kind: &'static str,
    #[serde(flatten)]
    mentions: MentionFields,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<char>,
    certain: bool,
    message: String,
}

impl ClueFields {
    fn to_aim_for(clue: &Clue) -> Self {
        Self::of(
            clue,
            clue.fact.kind(),
            clue.mentions(),
            wording::clue(clue, Orientation::default()),
        )
    }

    fn needed<Move>(needed: &Needed<Move>) -> Self {
        let kind = needed.clue.fact.kind_when_needed();
        Self::of(
            &needed.clue,
            kind,
            needed.mentions(),
            wording::needed(needed),
        )
    }

    fn of(clue: &Clue, kind: &'static str, mentions: Mentions, message: String) -> Self {
        let direction = match clue.fact {
            Fact::Push { direction, .. } => Some(direction.letter().to_ascii_lowercase()),
            _ => None,
        };
        Self {
            kind,
            mentions: MentionFields::of(&mentions),
            direction,
            certain: clue.is_certain,
            message,
        }
    }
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
        let moves = selection::read_moves::<G>(self.moves.as_deref().unwrap_or_default())?;
        if let Err(illegal) = level.replay(&mut level.start(), &moves) {
            report.warn(format_args!("--moves: {illegal}"));
            return Ok(Status::Failed);
        }
        let history = History::after(level, &moves);
        let coach = informed_coach(level, of.entry, progress);
        let hint = HintSearch::new(&coach, &moves).run_for_clue(&budget);
        let fields = HintFields {
            verdict: Verdict::of(&hint, &history)?,
            message: wording::hint(&hint),
        };
        let words = format!("{}{}", fields.message, details(&hint, &fields.verdict));
        report.level(of, &fields, words)?;
        Ok(Status::of(!matches!(hint, Hint::Unknown(_))))
    }
}

/// A coach that knows the solutions in the file and the records, and the plan that was saved.
pub fn informed_coach<G: Game + Notation>(
    level: &G,
    entry: &Entry,
    progress: &Progress,
) -> Coach<G> {
    let coach = Coach::new(level);
    for solution in progress.solutions_for_coach(level, entry) {
        coach.learn(&solution);
    }
    coach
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
                    purpose: advice.purpose.name(),
                    purpose_squares: pairs(
                        &[advice.purpose.starred(), advice.purpose.shaded()].concat(),
                    ),
                    clue: advice.clue.as_ref().map(ClueFields::to_aim_for),
                }
            }
            Hint::Dead(loss) => {
                let mut position =
                    History::after(history.level(), &history.moves()[..loss.lost.moves])
                        .position()
                        .clone();
                Self::Dead {
                    keep: loss.keep.map(|keep| keep.moves),
                    keep_exact: loss.is_exact(),
                    reason: wording::reason(&loss.explanation),
                    squares: pairs(&loss.explanation.pieces),
                    cause: loss.explanation.cause,
                    alone: (G::GAME == GameKind::Sokoban).then_some(loss.explanation.alone),
                    area: pairs(&loss.explanation.area),
                    line: G::write_moves(
                        &history.level().replay(&mut position, &loss.attempt.moves)?,
                    ),
                    fewest_left: loss.attempt.fewest_left,
                    needed: loss.given_up.impossible.as_ref().map(ClueFields::needed),
                    mentions: MentionFields::of(&loss.mentions()),
                }
            }
            Hint::Unknown(Doubt { keep, guess, .. }) => {
                let moves = guess.as_ref().map_or(&[][..], |guess| &guess.moves);
                let played = history
                    .level()
                    .replay(&mut history.position().clone(), moves)?;
                let order = guess.as_ref().map(|guess| pairs(&guess.goal_order));
                Self::Unknown {
                    keep: keep.map(|keep| keep.moves),
                    attempt: G::write_moves(&played),
                    order: order.filter(|order| !order.is_empty()),
                }
            }
        })
    }
}

/// What the game would mark on the board, as lines under the message.
fn details<G: Game>(hint: &Hint<G>, verdict: &Verdict) -> String {
    let mut lines = Vec::new();
    match (hint, verdict) {
        (Hint::Solvable(advice), Verdict::Solvable { solution, next, .. }) => {
            if let Some(clue) = &advice.clue {
                let words = wording::clue(clue, Orientation::default());
                lines.push(format!("Clue: {words}"));
                lines.extend(mentions::lines(&clue.mentions()));
            }
            lines.push(format!(
                "At {}: {}",
                place(advice.trip.piece),
                wording::directions(advice)
            ));
            lines.extend(listed("Starred", advice.purpose.starred()));
            lines.extend(listed("Shaded", advice.purpose.shaded()));
            lines.push(format!("Next: {next}"));
            lines.push(format!("Solution: {solution}"));
        }
        (Hint::Dead(loss), Verdict::Dead { line, .. }) => {
            if loss.given_up.told.is_none() {
                lines.extend(listed("To blame", &loss.explanation.pieces));
                lines.extend(listed("Shaded", &loss.explanation.area));
            }
            lines.extend(mentions::lines(&loss.mentions()));
            lines.extend((!line.is_empty()).then(|| format!("Played out: {line}")));
            if let Some(keep) = loss.keep {
                lines.push(format!("Keep: {}", count(keep.moves, ["move", "moves"])));
            }
        }
        (
            Hint::Unknown(Doubt {
                guess: Some(guess), ..
            }),
            Verdict::Unknown { attempt, .. },
        ) => {
            lines.push("What follows is a guess, and proves nothing.".into());
            lines.extend(listed("Goals in order", &guess.goal_order));
            lines.extend((!attempt.is_empty()).then(|| format!("Furthest attempt: {attempt}")));
        }
        _ => {}
    }
    lines.iter().flat_map(|line| ["\n  ", line]).collect()
}
