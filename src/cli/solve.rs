//! `solve`: finds a solution to each level.

use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};

use super::answer::{Answer, Count, Finding, Layout};
use super::batch::Shares;
use super::limits::SearchLimits;
use super::report::{Format, Status};
use super::selection::Selection;
use crate::collection::{GameKind, Notation, with_level};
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
pub struct Solve {
    #[command(flatten)]
    selection: Selection,
    /// Find a solution with the fewest of these, and prove it
    #[arg(long, value_name = "WHAT")]
    optimal: Option<Count>,
    #[command(flatten)]
    limits: SearchLimits,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: SolveFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum SolveFormat {
    /// For reading
    Text,
    /// One object a line
    Json,
    /// The levels with their solutions, as other Sokoban programs read them
    Sok,
    /// The Fling judge's output, with no time limit unless --time is given
    Judge,
}

impl Solve {
    pub fn run(self) -> Result<Status> {
        let layout = match self.format {
            SolveFormat::Text => Layout::Lines(Format::Text),
            SolveFormat::Json => Layout::Lines(Format::Json),
            SolveFormat::Sok => Layout::Sok,
            SolveFormat::Judge => Layout::Judge,
        };
        let chosen = Arc::new(self.selection.open(layout.format())?);
        let mut limits = self.limits.get();
        if layout == Layout::Judge {
            limits.time = self.limits.time;
            let mut levels = chosen.iter().filter_map(|of| of.entry.level().ok());
            if levels.any(|level| level.game() != GameKind::Fling) {
                bail!("--format judge is for Fling, and these are Sokoban levels");
            }
        }
        let shares = Shares::new(limits, chosen.indices.len());
        let solver = Solver {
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
        layout.print(&chosen, answers)
    }
}

struct Solver {
    aim: Aim,
    limits: Limits,
    shares: Shares,
    /// Read to use a share of the cores and memory, and written to use them all.
    machine: RwLock<()>,
}

impl Solver {
    fn solve<P: Notation>(&self, level: &P) -> Result<Answer> {
        let attempt = |limits| {
            let started = Instant::now();
            let mut search = level.search(&level.start(), self.aim);
            (search.run(&Budget::start(limits)), started.elapsed())
        };
        let is_shared = self.shares.workers > 1;
        // The Fling solver has no use for a second core, so only lack of memory moves it on.
        let is_brief = is_shared && P::GAME == GameKind::Sokoban;
        let mut share = self.shares.each;
        if is_brief {
            share.time = Some(
                share
                    .time
                    .map_or(SHARED_TIME, |time| SHARED_TIME.min(time / SHARED_PARTS)),
            );
        }
        let (mut outcome, mut spent) = {
            let _share = self.machine.read().unwrap_or_else(PoisonError::into_inner);
            attempt(share)
        };
        if let Outcome::Unknown(why) = outcome
            && (is_brief || (is_shared && why == GaveUp::OutOfMemory))
        {
            let _whole = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            let time = self.limits.time.map(|time| time.saturating_sub(spent));
            let (second, more) = attempt(Limits {
                time,
                ..self.limits
            });
            (outcome, spent) = (second, spent + more);
        }
        Ok(Finding::of(level, outcome)?.after(spent))
    }
}
