//! The coach: it keeps what is known about one level, and thinks only when asked.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::losing_move::{LosingMoveSearch, PlayedLine};
use super::plans::{Fingerprint, Plans};
use super::{Advice, Doubt, Game, Hint, History, Trouble};
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};

/// How long to look for good advice when a rough solution is already in hand.
const POLISHING_TIME: Duration = Duration::from_millis(300);

/// The same with a solution from the file or the records, which may well be good: too short to feel.
const SECOND_OPINION_TIME: Duration = Duration::from_millis(40);

/// How long to look for a way back onto a known solution, before looking for a new one.
const REJOINING_TIME: Duration = Duration::from_millis(100);

/// Clones share their knowledge, so what a worker thread finds is known to the game at once.
#[derive(Clone)]
pub struct Coach<G: Game> {
    level: G,
    shared: Arc<Shared<G>>,
}

struct Shared<G: Game> {
    inspector: G::Inspector,
    knowledge: Mutex<Knowledge<G>>,
}

struct Knowledge<G: Game> {
    /// Solutions fit to teach from.
    plans: Plans<G>,
    /// Other people's solutions and the player's own, not yet compared with the solver's.
    given: Plans<G>,
    /// Solutions that were found only to show that one exists. They may wander.
    rough: Plans<G>,
}

impl<G: Game> Coach<G> {
    pub fn new(level: &G) -> Self {
        Self {
            level: level.clone(),
            shared: Arc::new(Shared {
                inspector: level.inspector(),
                knowledge: Mutex::new(Knowledge {
                    plans: Plans::new(),
                    given: Plans::new(),
                    rough: Plans::new(),
                }),
            }),
        }
    }

    pub fn inspector(&self) -> &G::Inspector {
        &self.shared.inspector
    }

    /// Takes note of a solution from the start. Moves that do not win are ignored.
    pub fn learn(&self, moves: &[G::Move]) {
        let solution = Solution {
            moves: moves.to_vec(),
            optimal: !G::SOLUTIONS_VARY,
        };
        let start = self.level.start();
        let Knowledge { plans, given, .. } = &mut *self.knowledge();
        let book = if solution.optimal { plans } else { given };
        book.learn(&self.level, &start, &solution);
    }

    /// An obvious deadlock, found without a search.
    pub fn warning(&self, position: &G::Position) -> Option<Trouble> {
        G::obvious(self.inspector(), position)
    }

    /// The hint, if it needs no search.
    pub fn recall(&self, history: &History<G>) -> Option<Hint<G>> {
        self.recall_at(history.position())
    }

    /// Sets up the search for a hint, which is instant. The work happens in [`HintSearch::run`].
    pub fn think(&self, history: &History<G>) -> HintSearch<G> {
        HintSearch {
            coach: self.clone(),
            line: PlayedLine::new(history),
            phase: HintPhase::NotStarted,
        }
    }

    fn recall_at(&self, position: &G::Position) -> Option<Hint<G>> {
        if self.level.is_won(position) {
            return Some(Hint::Won);
        }
        let fingerprint = Fingerprint::of::<G>(position);
        let plans = &self.knowledge().plans;
        let Solution { moves, optimal } = plans.find(&self.level, position, fingerprint)?;
        let played = self.level.replay(&mut position.clone(), &moves).ok()?;
        Some(Hint::Solvable(Advice {
            pushes: played.into_iter().filter(|&step| G::is_push(step)).count(),
            trip: self.level.trip(position, &moves),
            solution: moves,
            optimal,
        }))
    }

    /// Makes a solution the plan, and advises from it.
    fn adopt(&self, position: &G::Position, solution: &Solution<G::Move>) -> Hint<G> {
        let level = &self.level;
        self.knowledge().plans.learn(level, position, solution);
        self.recall_at(position).expect("a solver's solution wins")
    }

    /// Takes note of a solution that was found without regard to its length.
    pub(super) fn learn_rough(&self, position: &G::Position, solution: &Solution<G::Move>) {
        let Knowledge { plans, rough, .. } = &mut *self.knowledge();
        let book = if solution.optimal { plans } else { rough };
        book.learn(&self.level, position, solution);
    }

    /// Any known solution, however rough.
    pub(super) fn proof(
        &self,
        position: &G::Position,
        fingerprint: Fingerprint,
    ) -> Option<Solution<G::Move>> {
        let Knowledge {
            plans,
            given,
            rough,
        } = &*self.knowledge();
        let find = |book: &Plans<G>| book.find(&self.level, position, fingerprint);
        [plans, given, rough].into_iter().find_map(find)
    }

    /// Moves a given solution that passes this position into the plans, and tells whether there was one.
    fn adopt_given(&self, position: &G::Position, fingerprint: Fingerprint) -> bool {
        let Knowledge { plans, given, .. } = &mut *self.knowledge();
        let found = given.find(&self.level, position, fingerprint);
        found
            .map(|solution| plans.learn(&self.level, position, &solution))
            .is_some()
    }

    /// Solutions are replayed before use, so a panic on another thread cannot have spoiled them.
    fn knowledge(&self) -> MutexGuard<'_, Knowledge<G>> {
        let locked = self.shared.knowledge.lock();
        locked.unwrap_or_else(PoisonError::into_inner)
    }
}

/// The search for one hint. It owns all that it needs, so it can run on any thread.
pub struct HintSearch<G: Game> {
    coach: Coach<G>,
    line: PlayedLine<G>,
    phase: HintPhase<G>,
}

enum HintPhase<G: Game> {
    NotStarted,
    Searching(Box<dyn Search<G::Move>>),
    /// The position is dead, and the question is since when.
    FindingLosingMove(LosingMoveSearch<G>),
}

impl<G: Game> HintSearch<G> {
    /// Thinks until there is an answer or the budget ends. While the hint
    /// [is unfinished](Hint::is_unfinished), another call carries on from where this one stopped.
    pub fn run(&mut self, budget: &Budget) -> Hint<G> {
        let Self { coach, line, phase } = self;
        let position = line.end();
        if let Some(hint) = coach.recall_at(position) {
            return hint;
        }
        let fingerprint = Fingerprint::of::<G>(position);
        let mut rough = coach.proof(position, fingerprint);
        let is_given = coach.adopt_given(position, fingerprint);
        if rough.is_none()
            && matches!(phase, HintPhase::NotStarted)
            && coach.warning(position).is_none()
        {
            rough = line.way_back(coach, &budget.at_most(REJOINING_TIME));
        }
        let budget = &match rough {
            Some(_) if is_given => budget.at_most(SECOND_OPINION_TIME),
            Some(_) => budget.at_most(POLISHING_TIME),
            None => budget.clone(),
        };
        loop {
            *phase = match phase {
                HintPhase::NotStarted => match coach.warning(position) {
                    Some(_) => HintPhase::FindingLosingMove(LosingMoveSearch::new(coach, line)),
                    None => HintPhase::Searching(coach.level.search(position, Aim::Advice)),
                },
                HintPhase::Searching(search) => match (search.run(budget), &rough) {
                    (Outcome::Solved(solution), _) => return coach.adopt(position, &solution),
                    (Outcome::Unsolvable, _) => {
                        HintPhase::FindingLosingMove(LosingMoveSearch::new(coach, line))
                    }
                    (Outcome::Unknown(why), Some(rough)) if why != GaveUp::Cancelled => {
                        return coach.adopt(position, rough);
                    }
                    (Outcome::Unknown(why), _) => {
                        let known = line.last_known_solvable(coach);
                        let keep = known.map(|pushes| line.moves_before_next_push(pushes));
                        return Hint::Unknown(Doubt { why, keep });
                    }
                },
                HintPhase::FindingLosingMove(search) => {
                    return Hint::Dead(search.run(coach, line, budget));
                }
            };
        }
    }
}
