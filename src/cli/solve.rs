//! `solve`: finds a solution to each level.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;

use super::answer::{AnswerFormat, Count, Finding, LevelAnswer};
use super::batch::Shares;
use super::limits::SearchLimits;
use super::report::Status;
use super::selection::Selection;
use crate::collection::{GameKind, Notation, with_level};
use crate::play::Game;
use crate::search::{Aim, Budget, GaveUp, Limits, Outcome};

/// Most levels take less than this, and are best solved side by side, one on each core. A Sokoban
/// level that takes longer starts again with every core and all the memory.
const SHARED_TIME: Duration = Duration::from_millis(200);
/// The shared attempt takes no more than one part in this many of a level's time.
const SHARED_PARTS: u32 = 4;

/// Solve each level
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban solve levels.sok --level 1-10 --time 60
  flingoban solve levels.sok --optimal pushes --format sok > solved.sok
  flingoban solve - --format judge < boards.txt")]
pub struct SolveArgs {
    #[command(flatten)]
    selection: Selection,
    /// Find a solution with the fewest of these, and prove it
    #[arg(long, value_name = "WHAT")]
    optimal: Option<Count>,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: AnswerFormat,
}

impl SolveArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = Arc::new(self.selection.open(self.format.for_report())?);
        let mut limits = self.limits.get();
        if self.format == AnswerFormat::Judge {
            limits.time = self.limits.time;
            let mut levels = chosen.iter().filter_map(|of| of.entry.level().ok());
            if levels.any(|level| level.game() != GameKind::Fling) {
                bail!("--format judge is for Fling, and there are Sokoban levels here");
            }
        }
        let shares = Shares::new(limits, chosen.indices.len());
        let solver = SolveJob {
            aim: match self.optimal {
                None => Aim::Quick,
                Some(Count::Pushes) => Aim::FewestPushes,
                Some(Count::Moves) => Aim::FewestMoves,
            },
            limits,
            shares,
            machine: RwLock::new(()),
        };
        let levels = Arc::clone(&chosen);
        let answers = shares.in_order(chosen.indices.clone(), move |index| {
            let level = levels.collection.entries[index].level().ok()?;
            Some(with_level!(level, |level| solver.solve(level)))
        });
        self.format.print(&chosen, answers)
    }
}

struct SolveJob {
    aim: Aim,
    limits: Limits,
    shares: Shares,
    /// Read to use a share of the cores and memory, and written to use them all.
    machine: RwLock<()>,
}

impl SolveJob {
    fn solve<P: Game + Notation>(&self, level: &P) -> Result<LevelAnswer> {
        let attempt = |limits| {
            let (started, budget) = (Instant::now(), Budget::start(limits));
            let mut search = level.search(&level.start(), self.aim);
            let outcome = search.run(&budget);
            (outcome, started.elapsed(), budget.check().is_err())
        };
        let is_shared = self.shares.workers > 1;
        let mut share = self.shares.each;
        // The Fling solver has no use for a second core, so only lack of memory moves it on.
        let is_brief = is_shared && P::GAME == GameKind::Sokoban;
        if is_brief {
            let part = share.time.map(|time| time / SHARED_PARTS);
            share.time = Some(part.map_or(SHARED_TIME, |part| part.min(SHARED_TIME)));
        }
        let (mut outcome, mut spent, timed_out) = {
            let _share = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            attempt(share)
        };
        if is_shared && is_held_back(&outcome, self.aim, is_brief && timed_out) {
            let _whole = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            let time = self.limits.time.map(|time| time.saturating_sub(spent));
            let (second, more, _) = attempt(Limits {
                time,
                ..self.limits
            });
            spent += more;
            if !matches!(
                (&outcome, &second),
                (Outcome::Solved(_), Outcome::Unknown(_))
            ) {
                outcome = second;
            }
        }
        Ok(Finding::of(level, outcome)?.after(spent))
    }
}

/// Whether a search might have done better with more than its share. One that is stopped early
/// gives the best solution that it has, which may be neither tidied nor proved.
fn is_held_back<Move>(outcome: &Outcome<Move>, aim: Aim, stopped_early: bool) -> bool {
    match outcome {
        Outcome::Unsolvable => false,
        Outcome::Unknown(why) => stopped_early || *why == GaveUp::OutOfMemory,
        Outcome::Solved(solution) => !solution.optimal && (stopped_early || aim != Aim::Quick),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Solution;

    #[test]
    fn a_solution_that_is_unproved_or_cut_short_gets_the_whole_machine() {
        let solved = |optimal| {
            Outcome::Solved(Solution {
                moves: vec![()],
                optimal,
            })
        };
        assert!(is_held_back(&solved(false), Aim::FewestMoves, false));
        assert!(is_held_back(&solved(false), Aim::Quick, true));
        assert!(!is_held_back(&solved(false), Aim::Quick, false));
        assert!(!is_held_back(&solved(true), Aim::FewestMoves, true));
    }
}
