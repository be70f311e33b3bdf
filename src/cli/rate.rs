//! `rate`: measures levels as the generators do.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::chosen::Numbered;
use super::report::{OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::AnyLevel;
use crate::fling::{self, Board};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Limits, Outcome};
use crate::sokoban::forecast::Forecast;
use crate::sokoban::generate::{Rating, Unrated};
use crate::sokoban::{Level, solver};
use crate::wording;

/// A Fling board with more positions is not rated. Counting this many takes about a second.
const MOST_POSITIONS: usize = 10_000_000;
/// A Sokoban level that takes longer to solve and measure gets no forecast.
const FORECAST_TIME: Duration = Duration::from_secs(10);

/// Say how hard each level is, on the scale that `generate` uses
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban rate sokoban-campaign --level 91-100
  flingoban rate my-levels.sok --format json")]
pub struct RateArgs {
    #[command(flatten)]
    selection: Selection,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Serialize)]
struct Fields {
    #[serde(flatten)]
    grade: Grade,
    #[serde(flatten)]
    forecast: Option<Forecast>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Grade {
    Rated {
        difficulty: u8,
        #[serde(flatten)]
        counts: Counts,
    },
    Unrated {
        reason: String,
    },
}

#[derive(Serialize)]
#[serde(untagged)]
enum Counts {
    Fling {
        positions: usize,
        unique: bool,
    },
    Sokoban {
        score: u32,
        #[serde(flatten)]
        rating: Rating,
    },
}

impl RateArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(self.format)?;
        Report::live(self.format, chosen.indices.len()).each(&chosen, rate)
    }
}

fn rate(report: &mut Report, of: Numbered, level: &AnyLevel) -> Result<Status> {
    let rated = match level {
        AnyLevel::Fling(board) => rate_fling(*board),
        AnyLevel::Sokoban(level) => rate_sokoban(level),
    };
    let status = Status::of(rated.is_ok());
    let forecast = match (level, &rated) {
        (AnyLevel::Sokoban(level), Ok(_) | Err(Unrated::TooLarge)) => forecast(level),
        _ => None,
    };
    let (mut words, grade) = match rated {
        Ok((difficulty, counts)) => (
            format!("difficulty {difficulty}, {}", counts.words()),
            Grade::Rated { difficulty, counts },
        ),
        Err(why) => (
            format!("not rated: {why}"),
            Grade::Unrated {
                reason: why.to_string(),
            },
        ),
    };
    if let Some(Forecast { failure_rate, .. }) = forecast {
        words += &format!("; about {:.0}% would give up", 100.0 * failure_rate);
    }
    report.level(of, Fields { grade, forecast }, words)?;
    Ok(status)
}

/// One thread always finds the same solution, and so the same forecast.
fn forecast(level: &Level) -> Option<Forecast> {
    let budget = Budget::start(Limits {
        time: Some(FORECAST_TIME),
        threads: NonZeroUsize::MIN,
        ..Limits::default()
    });
    match solver::search(level, &level.start(), Aim::Advice).run(&budget) {
        Outcome::Solved(solution) => Forecast::of(level, &solution.moves, &budget).ok(),
        Outcome::Unsolvable | Outcome::Unknown(_) => None,
    }
}

fn rate_fling(board: Board) -> Result<(u8, Counts), Unrated> {
    let positions = board.reachable(MOST_POSITIONS).ok_or(Unrated::TooLarge)?;
    let unique = match board.solution_count() {
        0 => return Err(Unrated::Unsolvable),
        count => count == 1,
    };
    let difficulty = fling::generate::difficulty(positions);
    Ok((difficulty.get(), Counts::Fling { positions, unique }))
}

fn rate_sokoban(level: &Level) -> Result<(u8, Counts), Unrated> {
    let rating = Rating::of(level)?;
    let score = rating.score();
    Ok((rating.difficulty().get(), Counts::Sokoban { score, rating }))
}

impl Counts {
    fn words(&self) -> String {
        match *self {
            Self::Fling { positions, unique } => {
                let solutions = if unique {
                    "one solution"
                } else {
                    "several solutions"
                };
                format!(
                    "{}, {solutions}",
                    wording::count(positions, ["position", "positions"])
                )
            }
            Self::Sokoban { score, rating } => {
                let counts = [
                    (rating.pushes, ["push", "pushes"]),
                    (rating.box_changes, ["box change", "box changes"]),
                    (rating.turns, ["turn", "turns"]),
                    (rating.retreats, ["retreat", "retreats"]),
                    (rating.evictions, ["eviction", "evictions"]),
                    (rating.traps, ["trap", "traps"]),
                ];
                let counts = counts.map(|(count, nouns)| wording::count(count as usize, nouns));
                format!("score {score} ({})", counts.join(", "))
            }
        }
    }
}
