//! `optimize`: shortens a solution to each level.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, ValueEnum};

use super::answer::{Answer, Count, Finding, Layout};
use super::batch::Shares;
use super::limits::SearchLimits;
use super::report::{OutputFormat, Status};
use super::selection::Selection;
use super::verify;
use crate::collection::{AnyLevel, Entry, Notation};
use crate::play::Game;
use crate::search::{Budget, Limits, Outcome, Solution};
use crate::sokoban::optimize::Metric;
use crate::sokoban::solver::shorten;

/// Shorten moves, or the solutions in the file
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban optimize levels.sok --level 4 --moves udrrLLdd --for pushes
  flingoban export levels.sok | flingoban optimize - --time 2 --format sok > shorter.sok")]
pub struct OptimizeArgs {
    #[command(flatten)]
    selection: Selection,
    /// The solution to shorten, in place of the best in the file
    #[arg(long)]
    moves: Option<String>,
    /// What to have fewer of
    #[arg(long = "for", value_name = "WHAT", default_value = "moves")]
    fewer: Count,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OptimizeFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum OptimizeFormat {
    /// For reading
    Text,
    /// One object a line
    Json,
    /// The levels with their solutions, as other Sokoban programs read them
    Sok,
}

impl OptimizeArgs {
    pub fn run(self) -> Result<Status> {
        let layout = match self.format {
            OptimizeFormat::Text => Layout::Lines(OutputFormat::Text),
            OptimizeFormat::Json => Layout::Lines(OutputFormat::Json),
            OptimizeFormat::Sok => Layout::Sok,
        };
        let chosen = Arc::new(self.selection.open(layout.format())?);
        chosen.check_moves(self.moves.as_deref())?;
        let shares = Shares::new(self.limits.get(), chosen.indices.len());
        let levels = Arc::clone(&chosen);
        let answers = shares.in_order(chosen.indices.clone(), move |index| {
            let entry = &levels.collection.entries[index];
            Some(self.answer(entry, entry.level().ok()?, shares.each))
        });
        layout.print(&chosen, answers)
    }

    fn answer(&self, entry: &Entry, level: &AnyLevel, limits: Limits) -> Result<Answer> {
        let (started, budget) = (Instant::now(), Budget::start(limits));
        let metric = match self.fewer {
            Count::Moves => Metric::Moves,
            Count::Pushes => Metric::Pushes,
        };
        let finding = match level {
            AnyLevel::Sokoban(level) => self.improve(level, entry, |moves| {
                shorten(level, &moves, metric, &budget)
            }),
            // Every solution of a board is equally long.
            AnyLevel::Fling(board) => self.improve(board, entry, |moves| Solution {
                moves,
                optimal: true,
            }),
        };
        Ok(finding?.after(started.elapsed()))
    }

    fn improve<G: Game + Notation>(
        &self,
        level: &G,
        entry: &Entry,
        shorten: impl FnOnce(Vec<G::Move>) -> Solution<G::Move>,
    ) -> Result<Finding> {
        let wins = match verify::wins(level, entry, self.moves.as_deref())? {
            Ok(wins) => wins,
            Err(reason) => return Ok(Finding::Unknown { reason }),
        };
        let best = wins.into_iter().min_by_key(|played| match self.fewer {
            Count::Moves => (played.len(), G::pushes(played)),
            Count::Pushes => (G::pushes(played), played.len()),
        });
        let moves = best.into_iter().flatten().map(G::action).collect();
        Finding::of(level, Outcome::Solved(shorten(moves)))
    }
}
