//! How the player stands in each level of a collection. It is looked up a slice at a time, so the
//! size of the collection makes no difference to a key press.

use crate::collection::{Collection, Entry};
use crate::store::places::LevelFilter;
use crate::store::{FileSolution, Progress};

/// About a millisecond's work, counted in squares or in moves replayed.
pub const SLICE: usize = 30_000;
/// What looking up a level's record and its game costs, in the same measure.
const COST_OF_LOOKUP: usize = 200;

#[derive(Clone, Copy, Default)]
pub struct Standing {
    is_playable: bool,
    is_solved: bool,
    is_in_progress: bool,
}

impl Standing {
    pub fn passes(self, filter: LevelFilter) -> bool {
        match filter {
            LevelFilter::All => true,
            LevelFilter::Unsolved => self.is_playable && !self.is_solved,
            LevelFilter::InProgress => self.is_in_progress,
            LevelFilter::Solved => self.is_solved,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub solved: usize,
    pub in_progress: usize,
}

#[derive(Default)]
pub struct Survey {
    /// Those of the levels looked at so far, from the first on.
    pub standings: Vec<Standing>,
    pub tally: Tally,
    /// Whether a level's file has a solution that beats the record. `None` if nobody asks.
    pub has_better_solution: Option<bool>,
}

impl Survey {
    pub fn is_done(&self, collection: &Collection) -> bool {
        self.standings.len() >= collection.entries.len()
    }

    /// Looks at more levels, and takes their cost from `allowance` until that is spent.
    pub fn advance(&mut self, collection: &Collection, progress: &Progress, allowance: &mut usize) {
        while *allowance > 0
            && let Some(entry) = collection.entries.get(self.standings.len())
        {
            let (mut standing, mut cost) = (Standing::default(), COST_OF_LOOKUP);
            if let Ok(level) = entry.level() {
                let id = level.id();
                cost += usize::from(level.width()) * usize::from(level.height());
                standing = Standing {
                    is_playable: true,
                    is_solved: progress.is_solved(id),
                    is_in_progress: progress.is_under_way(id),
                };
            }
            if self.has_better_solution == Some(false) {
                cost += entry
                    .move_lists
                    .iter()
                    .map(|it| it.text.len())
                    .sum::<usize>();
                self.has_better_solution = Some(has_better_solution(entry, progress));
            }
            self.tally.solved += usize::from(standing.is_solved);
            self.tally.in_progress += usize::from(standing.is_in_progress);
            self.standings.push(standing);
            *allowance = allowance.saturating_sub(cost);
        }
    }
}

pub fn has_better_solution(entry: &Entry, progress: &Progress) -> bool {
    let mut solutions = FileSolution::all_of(entry).into_iter();
    solutions.any(|it| it.beats(&progress.record(it.level)))
}
