//! One search from start to finish: find a solution, then improve it as far as the aim asks.

use std::sync::Arc;

use super::bounds::{Bounds, ProofWanted};
use super::learned::Learned;
use super::portfolio::{Portfolio, Solvability};
use super::strategy::NoSolution;
use super::thread_data::{SharedTables, ThreadData};
use super::{improvement, optimizer, route};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Furthest, GaveUp, Outcome, Search, Solution};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Spot, with_floor};
use crate::sokoban::cost::{self, MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{Metric, PushList};
use crate::sokoban::{Level, Position, optimize};

/// How long a hint may spend on proving the fewest pushes.
const ADVICE_PROOF: Work = 80 * MILLISECOND;
/// How long it spends on a solution that it could not prove the best.
const POLISHING: Work = 50 * MILLISECOND;
/// Tidying a solution that is to be shortened may take one part in this many of the time.
const TIDYING_PART: u32 = 2;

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
    Box::new(LevelSolver {
        level,
        position,
        aim,
        floor,
        learned,
        suspects,
        running: None,
    })
}

/// Shortens `moves`, which must win the level from its start, until the budget ends or both counts
/// are proved. The result is never longer by the metric.
pub fn shorten(
    level: &Level,
    moves: &[Direction],
    metric: Metric,
    budget: &Budget,
) -> Solution<Direction> {
    let start = level.start();
    let Ok(mut list) = PushList::of_moves(level, &start, moves, &mut Meter::new(budget)) else {
        let (moves, optimal) = (moves.to_vec(), false);
        return Solution { moves, optimal };
    };
    let meter = &mut Meter::new(&budget.part_of_time_left(TIDYING_PART));
    optimize::tidy_within(&mut list, metric, Work::MAX, meter);
    let bounds = Arc::new(Bounds::new(list, metric, ProofWanted::BothCounts));
    with_floor!(level, &start, |floor| improve(floor, &bounds, budget));
    Solution {
        moves: checked_moves(level, &start, bounds.best()),
        optimal: bounds.have_met(),
    }
}

fn improve<const N: usize>(floor: Floor<N>, bounds: &Arc<Bounds>, budget: &Budget) {
    let analysis = LevelAnalysis::new(floor);
    let mut portfolio = Portfolio::of(improvement::entrants(&analysis, bounds, budget.threads()));
    let shared = SharedTables::new(&analysis.floor);
    let mut thread_data = vec![ThreadData::new(&analysis, shared, Meter::new(budget))];
    _ = portfolio.run(&analysis, &mut thread_data, budget, None);
}

/// Makes moves that win from a position better to learn from, until little more is to be found or
/// the budget ends.
pub fn polish(
    level: &Level,
    position: &Position,
    moves: &[Direction],
    budget: &Budget,
) -> Vec<Direction> {
    let meter = &mut Meter::new(budget);
    let list = PushList::of_moves(level, position, moves, meter).ok();
    let Some(mut list) = list.filter(|list| !list.pushes().is_empty()) else {
        return moves.to_vec();
    };
    with_floor!(level, position, |floor| {
        optimizer::polish(&LevelAnalysis::new(floor), &mut list, Work::MAX, meter);
    });
    checked_moves(level, position, list)
}

/// Every solution is replayed under the plain rules before anyone sees it.
fn checked_moves(level: &Level, start: &Position, mut list: PushList) -> Vec<Direction> {
    let (moves, mut end) = (list.moves(), start.clone());
    let is_legal = level.replay(&mut end, &moves).is_ok();
    assert!(
        is_legal && level.is_won(&end),
        "the solver's solution does not solve the level"
    );
    moves
}

struct LevelSolver<const N: usize> {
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
    /// The strategies of the phase.
    portfolio: Portfolio<N>,
    phase: SolverPhase,
}

enum SolverPhase {
    Finding,
    Answered(Solvability),
    Improving(Arc<Bounds>),
}

impl<const N: usize> Running<N> {
    /// The best solution that the aim asks for, and whether it is proved optimal. A later call goes
    /// on from where this one stops.
    fn advance(&mut self, aim: Aim, budget: &Budget) -> Result<Option<(PushList, bool)>, GaveUp> {
        let Self {
            analysis,
            thread_data,
            portfolio,
            phase,
        } = self;
        loop {
            let trips = match phase {
                SolverPhase::Finding => {
                    *phase = SolverPhase::Answered(portfolio.run(
                        analysis,
                        thread_data,
                        budget,
                        None,
                    )?);
                    continue;
                }
                SolverPhase::Answered(Ok(trips)) => trips,
                SolverPhase::Answered(Err(NoSolution { .. })) => return Ok(None),
                SolverPhase::Improving(bounds) => {
                    let most_work = (aim == Aim::Advice).then_some(ADVICE_PROOF);
                    if !bounds.have_met() {
                        _ = portfolio.run(analysis, thread_data, budget, most_work);
                    }
                    return Ok(Some((bounds.best(), bounds.have_met())));
                }
            };
            let data = &mut thread_data[0];
            data.meter = Meter::new(budget);
            let metric = match aim {
                Aim::Verdict => {
                    let (movegen, meter) = (&mut data.movegen, &mut data.meter);
                    let first = route::push_list(&analysis.floor, movegen, trips, meter)?;
                    return Ok(Some((first, false)));
                }
                Aim::FewestMoves => Metric::Moves,
                _ => Metric::Pushes,
            };
            let best = route::tidied(&analysis.floor, data, trips, metric)?;
            if aim == Aim::Quick
                || (aim == Aim::Advice && !may_prove_briefly(&analysis.floor, portfolio.spent()))
            {
                return Ok(Some((best, false)));
            }
            let bounds = Arc::new(Bounds::new(best, metric, ProofWanted::FirstCount));
            portfolio.replace_entrants(improvement::entrants(analysis, &bounds, budget.threads()));
            *phase = SolverPhase::Improving(bounds);
        }
    }
}

/// A level that took long to solve is never quick to prove. Nor is a vast one, and the proof's
/// tables cannot be left half made when its time is up.
pub(super) fn may_prove_briefly<const N: usize>(floor: &Floor<N>, solving: Work) -> bool {
    solving.max(cost::potentials(floor.goals.count() as usize, N)) <= ADVICE_PROOF
}

impl<const N: usize> LevelSolver<N> {
    fn solve(&mut self, budget: &Budget) -> Result<Outcome<Direction>, GaveUp> {
        if self.level.is_won(&self.position) {
            let (moves, optimal) = (Vec::new(), true);
            return Ok(Outcome::Solved(Solution { moves, optimal }));
        }
        budget.check()?;
        let running = self.running.get_or_insert_with(|| {
            let analysis = LevelAnalysis::new(self.floor.clone());
            let (shared, meter) = (SharedTables::new(&analysis.floor), Meter::new(budget));
            Box::new(Running {
                thread_data: vec![self.learned.thread_data(&analysis, shared, meter)],
                portfolio: Portfolio::new(&analysis, &self.learned, &self.suspects),
                analysis,
                phase: SolverPhase::Finding,
            })
        });
        let Some((mut best, optimal)) = running.advance(self.aim, budget)? else {
            return Ok(Outcome::Unsolvable);
        };
        if self.aim == Aim::Advice && !optimal {
            optimizer::polish(
                &running.analysis,
                &mut best,
                POLISHING,
                &mut Meter::new(budget),
            );
        }
        let moves = checked_moves(&self.level, &self.position, best);
        Ok(Outcome::Solved(Solution { moves, optimal }))
    }
}

impl<const N: usize> Search<Direction> for LevelSolver<N> {
    fn run(&mut self, budget: &Budget) -> Outcome<Direction> {
        self.solve(budget).unwrap_or_else(Outcome::Unknown)
    }

    fn furthest(&mut self) -> Option<Furthest<Direction>> {
        let (floor, running) = (&self.floor, self.running.as_mut()?);
        let packing = running.portfolio.best_packing(floor)?;
        let data = &mut running.thread_data[0];
        data.meter = Meter::new(&Budget::unlimited());
        let mut list = route::tidied(floor, data, &packing.trips, Metric::Pushes).ok()?;
        let goals = packing.goal_order.into_iter();
        Some(Furthest {
            moves: list.moves(),
            goal_order: goals.map(|goal| floor.numbering.square(goal)).collect(),
        })
    }
}

impl<const N: usize> Drop for LevelSolver<N> {
    fn drop(&mut self) {
        let thread_data = self
            .running
            .take()
            .into_iter()
            .flat_map(|running| running.thread_data);
        thread_data.for_each(|data| self.learned.keep(data));
    }
}
