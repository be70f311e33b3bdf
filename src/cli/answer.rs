//! What `solve` and `optimize` find for a level, and how they print it.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::chosen::{Chosen, Numbered};
use super::report::{self, OutputFormat, Report, Status};
use crate::collection::{AnyLevel, GameKind, MoveList, Notation};
use crate::play::achievement::Win;
use crate::search::{GaveUp, Outcome};

/// The two ways to measure a solution.
#[derive(Clone, Copy, ValueEnum)]
pub enum Count {
    Moves,
    Pushes,
}

#[derive(Serialize)]
pub struct LevelAnswer {
    #[serde(flatten)]
    pub finding: Finding,
    ms: u128,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Finding {
    Solved {
        #[serde(flatten)]
        win: Win,
        optimal: bool,
    },
    Unsolvable,
    Unknown {
        reason: String,
    },
}

impl Finding {
    /// Replays a solution under the plain rules before anyone sees it.
    pub fn of<P: Notation>(level: &P, outcome: Outcome<P::Move>) -> Result<Self> {
        Ok(match outcome {
            Outcome::Solved(solution) => {
                let played = level.winning_part(&solution.moves);
                Self::Solved {
                    win: Win::new::<P>(
                        &played.context("a search gave moves that do not win, which is a bug")?,
                    ),
                    optimal: solution.optimal,
                }
            }
            Outcome::Unsolvable => Self::Unsolvable,
            Outcome::Unknown(why) => Self::Unknown {
                reason: match why {
                    GaveUp::OutOfMemory => "the search ran out of memory; allow more with --memory",
                    GaveUp::OutOfTime | GaveUp::Cancelled => {
                        "the search ran out of time; allow more with --time"
                    }
                }
                .into(),
            },
        })
    }

    pub fn after(self, time: Duration) -> LevelAnswer {
        LevelAnswer {
            finding: self,
            ms: time.as_millis(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum AnswerFormat {
    /// For reading
    Text,
    /// One object a line
    Json,
    /// The levels with their solutions, as other Sokoban programs read them
    Sok,
    /// The Fling judge's output, with no time limit unless --time is given
    Judge,
}

impl AnswerFormat {
    pub fn without_judge() -> impl TypedValueParser<Value = Self> {
        let formats = [Self::Text, Self::Json, Self::Sok];
        PossibleValuesParser::new(formats.iter().filter_map(Self::to_possible_value))
            .try_map(|name| Self::from_str(&name, false))
    }

    pub fn for_report(self) -> OutputFormat {
        match self {
            Self::Json => OutputFormat::Json,
            Self::Text | Self::Sok | Self::Judge => OutputFormat::Text,
        }
    }

    /// Prints an answer for each chosen level, `None` if it is broken, and then a summary.
    pub fn print(
        self,
        chosen: &Chosen,
        answers: impl Iterator<Item = Option<Result<LevelAnswer>>>,
    ) -> Result<Status> {
        let started = Instant::now();
        let total = chosen.indices.len();
        let mut report = Report::live(self.for_report(), total);
        if self == Self::Sok {
            report.print(chosen.collection.heading())?;
        }
        let [mut solved, mut unsolvable, mut unknown, mut broken] = [0; 4];
        for (of, answer) in chosen.iter().zip(answers) {
            let answer = answer.transpose()?;
            let finding = answer.as_ref().map(|answer| &answer.finding);
            match finding {
                Some(Finding::Solved { .. }) => solved += 1,
                Some(Finding::Unsolvable) => unsolvable += 1,
                Some(Finding::Unknown { .. }) => unknown += 1,
                None => broken += 1,
            }
            let gap = if of.number == chosen.indices.start + 1 {
                ""
            } else {
                "\n"
            };
            match (self, of.entry.level(), &answer) {
                (Self::Text | Self::Json, Ok(level), Some(answer)) => {
                    report.level(of, answer, words(level, answer))?
                }
                (Self::Text | Self::Json, Err(why), _) => _ = report.broken(of, why)?,
                (_, level, _) => {
                    if let Err(why) = level {
                        report.warn(why);
                    }
                    let text = if self == Self::Sok {
                        sok(of, finding)
                    } else {
                        judge(of, finding)
                    };
                    report.print(format_args!("{gap}{text}"))?;
                }
            }
            report.advance();
        }
        report.finish()?;
        let others = [
            (unsolvable, "unsolvable"),
            (unknown, "undecided"),
            (broken, "broken"),
        ];
        let others = others.iter().filter(|(count, _)| *count > 0);
        let others: String = others
            .map(|(count, kind)| format!(", {count} {kind}"))
            .collect();
        let seconds = started.elapsed().as_secs_f64();
        report::note(format_args!(
            "{solved} of {total} solved{others}, in {seconds:.2} s"
        ));
        Ok(Status::of(solved == total))
    }
}

fn words(level: &AnyLevel, LevelAnswer { finding, ms }: &LevelAnswer) -> String {
    match finding {
        Finding::Solved { win, optimal } => {
            let length = report::length(level.game(), win.moves, win.pushes);
            let is_notable = *optimal && level.game() == GameKind::Sokoban;
            let proved = if is_notable { ", optimal" } else { "" };
            format!("solved in {length}{proved} ({ms} ms)\n  {}", win.solution)
        }
        Finding::Unsolvable => format!("unsolvable ({ms} ms)"),
        Finding::Unknown { reason } => format!("unknown: {reason} ({ms} ms)"),
    }
}

fn sok(of: Numbered, finding: Option<&Finding>) -> String {
    let mut solutions = Vec::new();
    if let Some(Finding::Solved { win, .. }) = finding {
        solutions.push(MoveList::new(win.solution.clone(), true));
    }
    of.entry.with_solutions(solutions).to_string()
}

fn judge(of: Numbered, finding: Option<&Finding>) -> String {
    let lines = match finding {
        Some(Finding::Solved { win, .. }) => &win.solution,
        Some(Finding::Unsolvable) => "NO SOLUTION",
        Some(Finding::Unknown { .. }) => "UNKNOWN",
        None => "BROKEN",
    };
    let lines: String = lines
        .split_terminator(',')
        .flat_map(|line| [line, "\n"])
        .collect();
    format!("CASE #{}:\n{lines}", of.number)
}
