//! One search from start to finish: find a solution, then improve it as far as the aim asks.

use std::sync::Arc;

use super::learned::Learned;
use super::optimal::{self, Bounds};
use super::portfolio::{Portfolio, Solvability};
use super::route;
use super::strategy::NoSolution;
use super::thread_data::{SharedTables, ThreadData};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Spot, with_floor};
use crate::sokoban::cost::{self, MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{Metric, PushList};
use crate::sokoban::{Level, Position, optimize};

/// How long a hint may spend on proving the fewest pushes.
const ADVICE_PROOF: Work = 80 * MILLISECOND;
/// How long it spends on a solution that it could not prove the best.
const POLISHING: Work = 50 * MILLISECOND;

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
    /// The strategies of the phase.
    portfolio: Portfolio<N>,
    phase: Phase,
}

enum Phase {
    Finding,
    Answered(Solvability),
    Proving(Arc<Bounds>),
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
                Phase::Finding => {
                    *phase = Phase::Answered(portfolio.run(analysis, thread_data, budget, None)?);
                    continue;
                }
                Phase::Answered(Ok(trips)) => trips,
                Phase::Answered(Err(NoSolution { .. })) => return Ok(None),
                Phase::Proving(bounds) => {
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
                    return Ok(Some((
                        route::push_list(&analysis.floor, data, trips)?,
                        false,
                    )));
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
            let bounds = Arc::new(Bounds::new(best, metric));
            portfolio.replace_entrants(optimal::entrants(analysis, &bounds));
            *phase = Phase::Proving(bounds);
        }
    }
}

/// A level that took long to solve is never quick to prove. Nor is a vast one, and the proof's
/// tables cannot be left half made when its time is up.
pub(super) fn may_prove_briefly<const N: usize>(floor: &Floor<N>, solving: Work) -> bool {
    solving.max(cost::potentials(floor.goals.count() as usize, N)) <= ADVICE_PROOF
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
            let (shared, meter) = (SharedTables::new(&analysis.floor), Meter::new(budget));
            Box::new(Running {
                thread_data: vec![self.learned.thread_data(&analysis, shared, meter)],
                portfolio: Portfolio::new(&analysis, &self.learned, &self.suspects),
                analysis,
                phase: Phase::Finding,
            })
        });
        let Some((mut best, optimal)) = running.advance(self.aim, budget)? else {
            return Ok(Outcome::Unsolvable);
        };
        if self.aim == Aim::Advice && !optimal {
            optimize::polish(
                &running.analysis,
                &mut best,
                POLISHING,
                &mut Meter::new(budget),
            );
        }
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
