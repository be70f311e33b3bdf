//! One search from start to finish: find a solution, then improve it as far as the aim asks.

use std::sync::Arc;

use super::optimal::{OptimalSearch, Optimality};
use super::portfolio::{Portfolio, Solvability};
use super::route;
use super::strategy::NoSolution;
use super::thread_data::ThreadData;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, MacroMove, with_floor};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::{Meter, table_allowance};
use crate::sokoban::optimize::{Effort, Metric, PushList};
use crate::sokoban::{Level, Position};

/// How long a hint may spend on proving the fewest pushes, and failing that on shortening.
const ADVICE_PROOF: Work = 80 * MILLISECOND;
const ADVICE_SHORTENING: Work = 40 * MILLISECOND;

pub fn search(level: &Level, position: &Position, aim: Aim) -> Box<dyn Search<Direction>> {
    with_floor!(level, position, |floor| Box::new(Solver::new(
        level, position, floor, aim
    )))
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
    fn new(level: &Level, position: &Position, floor: Floor<N>, aim: Aim) -> Self {
        Self {
            level: level.clone(),
            position: position.clone(),
            aim,
            floor,
            running: None,
        }
    }

    fn solve(&mut self, budget: &Budget) -> Result<Outcome<Direction>, GaveUp> {
        if self.level.is_won(&self.position) {
            return Ok(Outcome::Solved(Solution {
                moves: Vec::new(),
                optimal: true,
            }));
        }
        budget.check()?;
        let meter = || Meter::new(budget, Arc::default());
        let Running {
            analysis,
            thread_data,
            portfolio,
            answer,
        } = &mut **self.running.get_or_insert_with(|| {
            let analysis = LevelAnalysis::new(self.floor.clone());
            let thread_data = vec![ThreadData::new(&analysis, meter())];
            Box::new(Running {
                portfolio: Portfolio::new(&analysis),
                analysis,
                thread_data,
                answer: None,
            })
        });
        let answer = match answer {
            Some(answer) => answer,
            None => answer.insert(portfolio.run(analysis, thread_data, budget)?),
        };
        let trips = match answer {
            Ok(trips) => trips,
            Err(NoSolution { .. }) => return Ok(Outcome::Unsolvable),
        };
        let data = &mut thread_data[0];
        data.meter = meter();
        let list = push_list(analysis, data, trips)?;
        if !matches!(self.aim, Aim::Verdict | Aim::Quick) {
            portfolio.release();
        }
        let solution = improve(analysis, data, list, self.aim, budget);

        let mut end = self.position.clone();
        let legal = self.level.replay(&mut end, &solution.moves).is_ok();
        assert!(
            legal && self.level.is_won(&end),
            "the solver's solution does not solve the level"
        );
        Ok(Outcome::Solved(solution))
    }
}

impl<const N: usize> Search<Direction> for Solver<N> {
    fn run(&mut self, budget: &Budget) -> Outcome<Direction> {
        self.solve(budget).unwrap_or_else(Outcome::Unknown)
    }
}

fn push_list<const N: usize>(
    analysis: &LevelAnalysis<N>,
    data: &mut ThreadData<N>,
    trips: &[MacroMove],
) -> Result<PushList, GaveUp> {
    let floor = &analysis.floor;
    let pushes = route::pushes(floor, &mut data.movegen, trips, &mut data.meter)?;
    PushList::new(
        &floor.numbering,
        floor.starts.into_iter(),
        floor.player,
        pushes,
        &mut data.meter,
    )
}

/// Whenever the budget ends, the best solution so far is the answer.
fn improve<const N: usize>(
    analysis: &LevelAnalysis<N>,
    data: &mut ThreadData<N>,
    mut best: PushList,
    aim: Aim,
    budget: &Budget,
) -> Solution<Direction> {
    let bytes = table_allowance(budget);
    let (metric, proof_work) = match aim {
        Aim::Verdict => {
            return Solution {
                moves: best.moves(),
                optimal: false,
            };
        }
        Aim::Quick => (Metric::Pushes, 0),
        Aim::Advice => (Metric::Pushes, ADVICE_PROOF),
        Aim::FewestPushes => (Metric::Pushes, Work::MAX),
        Aim::FewestMoves => (Metric::Moves, Work::MAX),
    };
    best.shorten(metric, Effort::Tidy, &mut data.meter);
    let mut optimal = false;
    if proof_work > 0 {
        let mut prove = || {
            let proof = OptimalSearch::new(analysis, data, metric)?.run(
                analysis,
                data,
                best.cost(metric),
                proof_work,
                bytes,
            )?;
            if let Optimality::Cheaper(trips) = proof {
                best = push_list(analysis, data, &trips)?;
                best.shorten(metric, Effort::Tidy, &mut data.meter);
            }
            Ok::<_, GaveUp>(())
        };
        optimal = prove().is_ok();
        if !optimal {
            best.shorten(
                metric,
                Effort::Search {
                    work: ADVICE_SHORTENING,
                    bytes,
                },
                &mut data.meter,
            );
        }
    }
    Solution {
        moves: best.moves(),
        optimal,
    }
}
