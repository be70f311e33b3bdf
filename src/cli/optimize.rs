//! `optimize`: shortens a solution to each level.

use std::sync::{Arc, LazyLock};
use std::time::Instant;

use anyhow::Result;
use clap::Args;

use super::answer::{AnswerFormat, Count, Finding, LevelAnswer};
use super::batch::Shares;
use super::limits::SearchLimits;
use super::report::{self, Status};
use super::selection::Selection;
use super::verify;
use crate::collection::{AnyLevel, Entry, Notation};
use crate::play::Game;
use crate::search::{Budget, Limits, Outcome, Solution};
use crate::sokoban::optimize::Metric;
use crate::sokoban::solver::shorten;
use crate::store::Progress;

/// Opened only if a level needs its record, and shared by the threads.
type Records = LazyLock<Progress>;

/// Shorten moves, the solutions in the file, or else your records
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban optimize levels.sok --level 4 --moves udrrLLdd --for pushes
  flingoban export levels.sok | flingoban optimize - --time 2 --format sok > shorter.sok")]
pub struct OptimizeArgs {
    #[command(flatten)]
    selection: Selection,
    /// The solution to shorten, in place of the best in the file or your record
    #[arg(long)]
    moves: Option<String>,
    /// What to have fewer of
    #[arg(long = "for", value_name = "WHAT", default_value = "moves")]
    fewer: Count,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text", value_parser = AnswerFormat::without_judge())]
    format: AnswerFormat,
}

impl OptimizeArgs {
    pub fn run(self) -> Result<Status> {
        let format = self.format;
        let chosen = Arc::new(self.selection.open(format.for_report())?);
        chosen.check_moves(self.moves.as_deref())?;
        let shares = Shares::new(self.limits.get(), chosen.indices.len());
        let levels = Arc::clone(&chosen);
        let records: Records = LazyLock::new(|| Progress::open(report::warn));
        let answers = shares.in_order(chosen.indices.clone(), move |index| {
            let entry = &levels.collection.entries[index];
            Some(self.answer(entry, entry.level().ok()?, &records, shares.each))
        });
        format.print(&chosen, answers)
    }

    fn metric(&self) -> Metric {
        match self.fewer {
            Count::Moves => Metric::Moves,
            Count::Pushes => Metric::Pushes,
        }
    }

    fn answer(
        &self,
        entry: &Entry,
        level: &AnyLevel,
        records: &Records,
        limits: Limits,
    ) -> Result<LevelAnswer> {
        let (started, budget) = (Instant::now(), Budget::start(limits));
        let finding = match level {
            AnyLevel::Sokoban(level) => self.improve(level, entry, records, |moves| {
                shorten(level, &moves, self.metric(), &budget)
            }),
            // Every solution of a board is equally long.
            AnyLevel::Fling(board) => self.improve(board, entry, records, |moves| Solution {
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
        records: &Records,
        shorten: impl FnOnce(Vec<G::Move>) -> Solution<G::Move>,
    ) -> Result<Finding> {
        let wins = match verify::wins(level, entry, self.moves.as_deref())? {
            Ok(wins) => wins,
            Err(reason) if self.moves.is_some() => return Ok(Finding::Unknown { reason }),
            Err(reason) => {
                let known = records.known_solutions(level, entry);
                if known.is_empty() {
                    return Ok(Finding::Unknown { reason });
                }
                Vec::from_iter(known.iter().filter_map(|it| level.winning_part(&it.1)))
            }
        };
        let cost = |played: &Vec<_>| self.metric().cost_of(played.len(), G::pushes(played));
        let best = wins.into_iter().min_by_key(cost);
        let moves = best.into_iter().flatten().map(G::action).collect();
        Finding::of(level, Outcome::Solved(shorten(moves)))
    }
}
