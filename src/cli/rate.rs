//! `rate`: measures levels as the generators do.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::chosen::Numbered;
use super::limits::SearchLimits;
use super::report::{OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::AnyLevel;
use crate::fling::{self, Board};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Limits, Outcome};
use crate::sokoban::forecast::Forecast;
use crate::sokoban::generate::{MappingLimit, Rating, Unrated};
use crate::sokoban::{Level, solver};
use crate::text;

/// A Fling board with more positions is not rated. Counting this many takes about a second.
const MOST_POSITIONS: usize = 10_000_000;
/// A position's share of the tables that count positions and solutions.
const BYTES_A_POSITION: usize = 48;

/// Say how hard each level is, on the scale that `generate` uses
#[derive(Args)]
// One thread always finds the same solution, and so the same forecast.
#[command(mut_arg("threads", |threads| threads.hide(true)))]
#[command(after_help = "\
Examples:
  flingoban rate sokoban-campaign --level 91-100
  flingoban rate my-levels.sok --format json")]
pub struct RateArgs {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Serialize)]
struct RateFields {
    #[serde(flatten)]
    grade: LevelRating,
    #[serde(flatten)]
    forecast: Option<Forecast>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum LevelRating {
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
        let limits = Limits {
            threads: NonZeroUsize::MIN,
            ..self.limits.get()
        };
        Report::live(self.format, chosen.indices.len()).each(&chosen, |report, of, level| {
            rate(report, of, level, &Budget::start(limits))
        })
    }
}

fn rate(report: &mut Report, of: Numbered, level: &AnyLevel, budget: &Budget) -> Result<Status> {
    let (forecast, rated) = match level {
        AnyLevel::Fling(board) => (None, rate_fling(*board, budget)),
        // The forecast comes first, since a level that it is slow for is too large to map anyway.
        AnyLevel::Sokoban(level) => (forecast(level, budget), rate_sokoban(level, budget)),
    };
    let status = Status::of(rated.is_ok());
    let (mut words, grade) = match rated {
        Ok((difficulty, counts)) => (
            format!("difficulty {difficulty}, {}", counts.words()),
            LevelRating::Rated { difficulty, counts },
        ),
        Err(why) => (
            format!("not rated: {why}"),
            LevelRating::Unrated {
                reason: why.to_string(),
            },
        ),
    };
    if let Some(Forecast { failure_rate, .. }) = forecast {
        words += &format!("; about {:.0}% would give up", 100.0 * failure_rate);
    }
    report.level(of, RateFields { grade, forecast }, words)?;
    Ok(status)
}

fn forecast(level: &Level, budget: &Budget) -> Option<Forecast> {
    let start = Some(level.start()).filter(|start| start.boxes_off_goal() > 0)?;
    let outcome = solver::search(level, &start, Aim::Advice).run(budget);
    match outcome {
        Outcome::Solved(solution) => Forecast::of(level, &solution.moves, budget).ok(),
        Outcome::Unsolvable | Outcome::Unknown(_) => None,
    }
}

fn rate_fling(board: Board, budget: &Budget) -> Result<(u8, Counts), Unrated> {
    // Counting solutions goes over the same positions at most, and gets the other half of the time.
    let half = budget.part_of_time_left(2);
    let mut limit = MappingLimit::new(MOST_POSITIONS, BYTES_A_POSITION, &half);
    let positions = board.count_while(|positions| limit.allows(positions));
    let positions = positions.ok_or_else(|| limit.why_not())?;
    let unique = match board.solution_count() {
        0 => return Err(Unrated::Unsolvable),
        count => count == 1,
    };
    let difficulty = fling::generate::difficulty(positions);
    Ok((difficulty.get(), Counts::Fling { positions, unique }))
}

fn rate_sokoban(level: &Level, budget: &Budget) -> Result<(u8, Counts), Unrated> {
    let rating = Rating::within(level, budget)?;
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
                    text::count(positions, ["position", "positions"])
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
                let counts = counts.map(|(count, nouns)| text::count(count as usize, nouns));
                format!("score {score} ({})", counts.join(", "))
            }
        }
    }
}
