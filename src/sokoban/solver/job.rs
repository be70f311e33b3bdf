//! One search from start to finish: find a solution, then improve it as far as the aim asks.

use std::sync::Arc;

use super::board::Floor;
use super::exact::{Exact, Proof};
use super::meter::{MILLISECOND, Meter, Work};
use super::portfolio::{self, Answer, Portfolio};
use super::route::{self, Leg};
use super::shorten::{Effort, Metric, Script};
use super::workshop::{Survey, Workshop};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};
use crate::sokoban::{Level, Position};

/// How long a hint may spend on proving the fewest pushes, and failing that on shortening.
const ADVICE_PROOF: Work = 80 * MILLISECOND;
const ADVICE_SHORTENING: Work = 40 * MILLISECOND;

pub struct Job<const N: usize> {
    level: Level,
    position: Position,
    aim: Aim,
    floor: Floor<N>,
    /// Made on the first run, so that making a job is instant.
    underway: Option<Box<Underway<N>>>,
}

struct Underway<const N: usize> {
    survey: Survey<N>,
    shops: Vec<Workshop<N>>,
    portfolio: Portfolio<N>,
    answer: Option<Answer>,
}

impl<const N: usize> Job<N> {
    pub fn new(level: &Level, position: &Position, floor: Floor<N>, aim: Aim) -> Self {
        Self {
            level: level.clone(),
            position: position.clone(),
            aim,
            floor,
            underway: None,
        }
    }

    fn solve(&mut self, budget: &Budget) -> Result<Option<Solution<Direction>>, GaveUp> {
        if self.level.is_won(&self.position) {
            return Ok(Some(Solution {
                moves: Vec::new(),
                optimal: true,
            }));
        }
        budget.check()?;
        let meter = || Meter::new(budget, Arc::default());
        let Underway {
            survey,
            shops,
            portfolio,
            answer,
        } = &mut **self.underway.get_or_insert_with(|| {
            let survey = Survey::new(self.floor.clone());
            let shops = vec![Workshop::new(&survey, meter())];
            Box::new(Underway {
                portfolio: Portfolio::new(&survey),
                survey,
                shops,
                answer: None,
            })
        });
        let answer = match answer {
            Some(answer) => answer,
            None => answer.insert(portfolio.run(survey, shops, budget)?),
        };
        let Some(legs) = answer else { return Ok(None) };
        let shop = &mut shops[0];
        shop.meter = meter();
        let script = script(survey, shop, legs)?;
        if !matches!(self.aim, Aim::Verdict | Aim::Quick) {
            portfolio.release();
        }
        let solution = improve(survey, shop, script, self.aim, budget);

        let mut end = self.position.clone();
        let legal = self.level.replay(&mut end, &solution.moves).is_ok();
        assert!(
            legal && self.level.is_won(&end),
            "the solver's solution does not solve the level"
        );
        Ok(Some(solution))
    }
}

impl<const N: usize> Search<Direction> for Job<N> {
    fn run(&mut self, budget: &Budget) -> Outcome<Direction> {
        match self.solve(budget) {
            Ok(Some(solution)) => Outcome::Solved(solution),
            Ok(None) => Outcome::Unsolvable,
            Err(why) => Outcome::Unknown(why),
        }
    }
}

fn script<const N: usize>(
    survey: &Survey<N>,
    shop: &mut Workshop<N>,
    legs: &[Leg],
) -> Result<Script, GaveUp> {
    let floor = &survey.floor;
    let pushes = route::pushes(floor, &mut shop.trips, legs, &mut shop.meter)?;
    Script::new(
        &floor.frame,
        floor.starts.into_iter(),
        floor.player,
        pushes,
        &mut shop.meter,
    )
}

/// Whenever the budget ends, the best solution so far is the answer.
fn improve<const N: usize>(
    survey: &Survey<N>,
    shop: &mut Workshop<N>,
    mut best: Script,
    aim: Aim,
    budget: &Budget,
) -> Solution<Direction> {
    let bytes = portfolio::table_allowance(budget);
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
    best.shorten(metric, Effort::Tidy, &mut shop.meter);
    let mut optimal = false;
    if proof_work > 0 {
        let mut prove = || {
            let proof = Exact::new(survey, shop, metric)?.run(
                survey,
                shop,
                best.cost(metric),
                proof_work,
                bytes,
            )?;
            if let Proof::Cheaper(legs) = proof {
                best = script(survey, shop, &legs)?;
                best.shorten(metric, Effort::Tidy, &mut shop.meter);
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
                &mut shop.meter,
            );
        }
    }
    Solution {
        moves: best.moves(),
        optimal,
    }
}
