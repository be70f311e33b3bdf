//! One search from start to finish: find a solution, then improve it as far as the aim asks.

use std::sync::Arc;

use super::learned::Learned;
use super::portfolio::{Portfolio, Solvability};
use super::strategy::NoSolution;
use super::thread_data::ThreadData;
use super::{optimal, route};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Spot, with_floor};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{Metric, PushList};
use crate::sokoban::{Level, Position, optimize};

/// How long a hint may spend on proving the fewest pushes.
const ADVICE_PROOF: Work = 80 * MILLISECOND;
/// How long is spent on a solution that could not be proved the best.
const SHORTENING: Work = 50 * MILLISECOND;

pub fn search(level: &Level, position: &Position, aim: Aim) -> Box<dyn Search<Direction>> {
    with_floor!(level, position, |floor| search_with(
        level,
        position,
        floor,
        aim,
        Arc::default(),
        Vec::new()
    ))
}

/// A search that shares what is learnt. `suspects` are boxes from which it also looks for a core,
/// the likeliest first.
pub fn search_with<const N: usize>(
    level: &Level,
    position: &Position,
    floor: Floor<N>,
    aim: Aim,
    learned: Arc<Learned<N>>,
    suspects: Vec<Spot>,
) -> Box<dyn Search<Direction>> {
    let (level, position) = (level.clone(), position.clone());
    Box::new(Solver {
        level,
        position,
        aim,
        floor,
        learned,
        suspects,
        running: None,
    })
}

struct Solver<const N: usize> {
    level: Level,
    position: Position,
    aim: Aim,
    floor: Floor<N>,
    learned: Arc<Learned<N>>,
    suspects: Vec<Spot>,
    /// Made on the first run, so that making a solver is instant.
    running: Option<Box<Running<N>>>,
}

struct Running<const N: usize> {
    analysis: LevelAnalysis<N>,
    thread_data: Vec<ThreadData<N>>,
    portfolio: Portfolio<N>,
    answer: Option<Solvability>,
}

impl<const N: usize> Solver<N> {
    fn solve(&mut self, budget: &Budget) -> Result<Outcome<Direction>, GaveUp> {
        if self.level.is_won(&self.position) {
            let (moves, optimal) = (Vec::new(), true);
            return Ok(Outcome::Solved(Solution { moves, optimal }));
        }
        budget.check()?;
        let running = self.running.get_or_insert_with(|| {
            let analysis = LevelAnalysis::new(self.floor.clone());
            Box::new(Running {
                thread_data: vec![self.learned.thread_data(&analysis, Meter::new(budget))],
                portfolio: Portfolio::new(&analysis, &self.learned, &self.suspects),
                analysis,
                answer: None,
            })
        });
        let (analysis, thread_data) = (&running.analysis, &mut running.thread_data);
        let answer = match &mut running.answer {
            Some(answer) => answer,
            unknown => unknown.insert(running.portfolio.run(analysis, thread_data, budget)?),
        };
        let trips = match answer {
            Ok(trips) => trips,
            Err(NoSolution { .. }) => return Ok(Outcome::Unsolvable),
        };
        let data = &mut thread_data[0];
        data.meter = Meter::new(budget);
        let mut best = route::push_list(&analysis.floor, data, trips)?;
        if !matches!(self.aim, Aim::Verdict | Aim::Quick) {
            running.portfolio.release();
        }
        let optimal = improve(analysis, data, &mut best, self.aim);
        let moves = best.moves();

        let mut end = self.position.clone();
        let legal = self.level.replay(&mut end, &moves).is_ok();
        assert!(
            legal && self.level.is_won(&end),
            "the solver's solution does not solve the level"
        );
        Ok(Outcome::Solved(Solution { moves, optimal }))
    }
}

impl<const N: usize> Search<Direction> for Solver<N> {
    fn run(&mut self, budget: &Budget) -> Outcome<Direction> {
        self.solve(budget).unwrap_or_else(Outcome::Unknown)
    }
}

impl<const N: usize> Drop for Solver<N> {
    fn drop(&mut self) {
        let thread_data = self
            .running
            .take()
            .into_iter()
            .flat_map(|running| running.thread_data);
        thread_data.for_each(|data| self.learned.keep(data));
    }
}

/// Improves the solution until the budget ends, and tells whether it is proved optimal.
fn improve<const N: usize>(
    analysis: &LevelAnalysis<N>,
    data: &mut ThreadData<N>,
    best: &mut PushList,
    aim: Aim,
) -> bool {
    let (metric, proof_work) = match aim {
        Aim::Verdict => return false,
        Aim::Quick => (Metric::Pushes, None),
        Aim::Advice => (Metric::Pushes, Some(ADVICE_PROOF)),
        Aim::FewestPushes => (Metric::Pushes, Some(Work::MAX)),
        Aim::FewestMoves => (Metric::Moves, Some(Work::MAX)),
    };
    optimize::tidy(best, metric, &mut data.meter);
    let Some(work) = proof_work else { return false };
    let is_optimal = optimal::prove(analysis, data, best, metric, work).is_ok();
    if !is_optimal {
        match aim {
            Aim::Advice => optimize::polish(analysis, best, SHORTENING, &mut data.meter),
            _ => optimize::search(best, metric, SHORTENING, &mut data.meter),
        }
    }
    is_optimal
}
