//! One search from start to finish: find a solution, then improve it as far as the aim asks.

use super::portfolio::{Portfolio, Solvability};
use super::strategy::NoSolution;
use super::thread_data::ThreadData;
use super::{optimal, route};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, with_floor};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{Metric, PushList};
use crate::sokoban::{Level, Position, optimize};

/// How long a hint may spend on proving the fewest pushes, and failing that on shortening.
const ADVICE_PROOF: Work = 80 * MILLISECOND;
const ADVICE_SHORTENING: Work = 40 * MILLISECOND;

pub fn search(level: &Level, position: &Position, aim: Aim) -> Box<dyn Search<Direction>> {
    with_floor!(level, position, |floor| Box::new(Solver {
        level: level.clone(),
        position: position.clone(),
        aim,
        floor,
        running: None,
    }))
}

struct Solver<const N: usize> {
    level: Level,
    position: Position,
    aim: Aim,
    floor: Floor<N>,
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
                thread_data: vec![ThreadData::new(&analysis, Meter::new(budget))],
                portfolio: Portfolio::new(&analysis),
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
        optimize::search(best, metric, ADVICE_SHORTENING, &mut data.meter);
    }
    is_optimal
}
