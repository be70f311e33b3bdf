//! The coach: it keeps what is known about one level. A [`HintSearch`](super::HintSearch) adds to that.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::plans::{Fingerprint, Plans};
use super::{Advice, Game, Hint, History};
use crate::explanation::Explanation;
use crate::search::{Budget, Solution};

/// The plan is brought up to date after this much polishing, and then after twice as much, and so on.
const FIRST_POLISH: Duration = Duration::from_millis(100);

/// Clones share their knowledge, so what a worker thread finds is known to the game at once.
#[derive(Clone)]
pub struct Coach<G: Game> {
    level: G,
    shared: Arc<CoachData<G>>,
}

struct CoachData<G: Game> {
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
    /// A win from the start that took long to find, until it is taken to be saved.
    slow_plan: Option<Vec<G::Move>>,
}

impl<G: Game> Coach<G> {
    pub fn new(level: &G) -> Self {
        Self {
            level: level.clone(),
            shared: Arc::new(CoachData {
                inspector: level.inspector(),
                knowledge: Mutex::new(Knowledge {
                    plans: Plans::new(),
                    given: Plans::new(),
                    rough: Plans::new(),
                    slow_plan: None,
                }),
            }),
        }
    }

    pub fn level(&self) -> &G {
        &self.level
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
    pub fn warning(&self, position: &G::Position) -> Option<Explanation> {
        G::obvious(self.inspector(), position)
    }

    /// The hint, if it needs no search.
    pub fn recall(&self, history: &History<G>) -> Option<Hint<G>> {
        let hint = self.recall_at(history.position())?;
        self.learn_line(history.moves(), history.position());
        Some(hint)
    }

    /// A win from the start that took long to find, and so is worth saving for [`Self::learn`].
    /// Each is given once.
    pub fn take_slow_plan(&self) -> Option<Vec<G::Move>> {
        self.knowledge().slow_plan.take()
    }

    /// Improves the plan from a position on it, until nothing more is found or the budget ends.
    /// Hints that are asked for meanwhile get whatever has been gained.
    pub fn polish(&self, position: &G::Position, budget: &Budget) {
        let mut time = FIRST_POLISH;
        while let Some(Hint::Solvable(advice)) = self.recall_at(position)
            && !advice.optimal
            && budget.check().is_ok()
        {
            let round = budget.at_most(time);
            let moves = self.level.polish(position, &advice.solution, &round);
            self.adopt(
                position,
                &Solution {
                    moves,
                    optimal: false,
                },
            );
            if round.check().is_ok() {
                return;
            }
            time *= 2;
        }
    }

    pub(super) fn recall_at(&self, position: &G::Position) -> Option<Hint<G>> {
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
            purpose: self.level.purpose(position, &moves),
            solution: moves,
            optimal,
            clue: None,
        }))
    }

    /// Makes a solution the plan, unless a better one is.
    pub(super) fn adopt(&self, position: &G::Position, solution: &Solution<G::Move>) {
        self.knowledge()
            .plans
            .learn(&self.level, position, solution);
    }

    /// Takes note of a solution that was found without regard to its length.
    pub(super) fn learn_rough(&self, position: &G::Position, solution: &Solution<G::Move>) {
        let Knowledge { plans, rough, .. } = &mut *self.knowledge();
        let book = if solution.optimal { plans } else { rough };
        book.learn(&self.level, position, solution);
    }

    /// Moves from the start to a position with a known solution are the first part of a win, so
    /// every position on their way is known to be solvable too. Returns that win.
    pub(super) fn learn_line(
        &self,
        mut moves: Vec<G::Move>,
        end: &G::Position,
    ) -> Option<Vec<G::Move>> {
        moves.extend(self.proof(end, Fingerprint::of::<G>(end))?.moves);
        let optimal = !G::SOLUTIONS_VARY;
        let win = Solution { moves, optimal };
        self.learn_rough(&self.level.start(), &win);
        Some(win.moves)
    }

    pub(super) fn keep_slow_plan(&self, moves: Vec<G::Move>) {
        self.knowledge().slow_plan = Some(moves);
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
            ..
        } = &*self.knowledge();
        let find = |book: &Plans<G>| book.find(&self.level, position, fingerprint);
        [plans, given, rough].into_iter().find_map(find)
    }

    /// Whether a solution from the file or the records passes this position.
    pub(super) fn is_given(&self, position: &G::Position, fingerprint: Fingerprint) -> bool {
        self.knowledge()
            .given
            .find(&self.level, position, fingerprint)
            .is_some()
    }

    /// Solutions are replayed before use, so a panic on another thread cannot have spoiled them.
    fn knowledge(&self) -> MutexGuard<'_, Knowledge<G>> {
        let locked = self.shared.knowledge.lock();
        locked.unwrap_or_else(PoisonError::into_inner)
    }
}
