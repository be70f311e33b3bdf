//! Finding the move that lost the game.
//!
//! Whatever follows a dead position is dead, so a history is a solvable part and then a dead part,
//! and the boundary can be found by bisection. Walking changes nothing, so positions are numbered
//! by the pushes that led to them.

use std::time::Duration;

use super::plans::Fingerprint;
use super::{Coach, Game, History, Loss, Reason, Trouble};
use crate::grid::Square;
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};

/// The time that each position gets at first. One that is hard to decide must not hold up the
/// others, whose verdicts may settle it.
const FIRST_SLICE: Duration = Duration::from_millis(200);
/// A search that is set aside starts afresh, so slices grow fast enough to make that cheap.
const SLICE_GROWTH: u32 = 4;

/// The player's way from the start to the position asked about.
pub struct PlayedLine<G: Game> {
    level: G,
    played: Vec<G::Played>,
    /// The index in `played` of each push.
    pushes: Vec<usize>,
    end: G::Position,
}

impl<G: Game> PlayedLine<G> {
    pub fn new(history: &History<G>) -> Self {
        let played = history.played().to_vec();
        let pushes = (0..played.len()).filter(|&index| G::is_push(played[index]));
        Self {
            level: history.level().clone(),
            pushes: pushes.collect(),
            played,
            end: history.position().clone(),
        }
    }

    pub fn end(&self) -> &G::Position {
        &self.end
    }

    pub fn moves_before_next_push(&self, pushes: usize) -> usize {
        *self.pushes.get(pushes).unwrap_or(&self.played.len())
    }

    /// The position after this many pushes and the walk that followed.
    fn position(&self, pushes: usize) -> G::Position {
        let mut position = self.end.clone();
        let later = &self.played[self.moves_before_next_push(pushes)..];
        for &played in later.iter().rev() {
            self.level.undo(&mut position, played);
        }
        position
    }

    /// The most pushes after which the coach already knows a way to win.
    pub fn last_known_solvable(&self, coach: &Coach<G>) -> Option<usize> {
        let mut position = self.end.clone();
        let mut fingerprint = Fingerprint::of::<G>(&position);
        let mut pushes = self.pushes.len();
        for &played in self.played.iter().rev() {
            fingerprint.toggle::<G>(&position, played);
            self.level.undo(&mut position, played);
            if G::is_push(played) {
                pushes -= 1;
                if self.level.is_won(&position) || coach.proof(&position, fingerprint).is_some() {
                    return Some(pushes);
                }
            }
        }
        None
    }

    /// A way to win that goes back onto the known solution that the player left.
    pub fn way_back(&self, coach: &Coach<G>, budget: &Budget) -> Option<Solution<G::Move>> {
        let known = self.position(self.last_known_solvable(coach)?);
        let plan = coach.proof(&known, Fingerprint::of::<G>(&known))?;
        let moves = self.level.rejoin(&self.end, &known, &plan.moves, budget)?;
        Some(Solution {
            moves,
            optimal: false,
        })
    }

    /// What is wrong after this many pushes, with the pieces followed to where they are now.
    fn trouble(&self, coach: &Coach<G>, pushes: usize) -> Trouble {
        let mut position = self.position(pushes);
        let mut trouble = G::explain(coach.inspector(), &position).unwrap_or_else(|| Trouble {
            reason: Reason::EveryContinuationFails,
            squares: Vec::from_iter(self.pushed_to(pushes)),
        });
        for &played in &self.played[self.moves_before_next_push(pushes)..] {
            let replayed = self.level.apply(&mut position, G::action(played));
            debug_assert!(replayed.is_ok());
            let shifts = G::shifts(&position, played);
            let follow = |square| {
                let shift = shifts.iter().find(|shift| shift.from == square);
                shift.map_or(Some(square), |shift| shift.to)
            };
            trouble.squares = trouble.squares.into_iter().filter_map(follow).collect();
        }
        trouble.squares.sort();
        trouble
    }

    /// Where the push with this number, from 1, left its piece.
    fn pushed_to(&self, number: usize) -> Option<Square> {
        let before = number.checked_sub(1)?;
        let mut position = self.position(before);
        let action = G::action(self.played[self.pushes[before]]);
        let played = self.level.apply(&mut position, action).ok()?;
        G::shifts(&position, played).first()?.to
    }
}

/// The search for the boundary. Positions before `solvable` are proved solvable, and those from
/// `dead` on are proved dead.
pub struct LosingMoveSearch<G: Game> {
    solvable: usize,
    dead: usize,
    /// This round looks only below here, having failed to decide the position here.
    ceiling: usize,
    slice: Duration,
    /// Whether more time might decide a position that this round gave up on.
    hopeful: bool,
    /// The search under way. Only one is kept, to stay within the memory limit.
    probe: Option<Probe<G::Move>>,
    /// Players mostly ask soon after the mistake, so the first probe is of the latest position.
    probed: bool,
}

/// A search, and how many pushes lead to its position.
type Probe<Move> = (usize, Box<dyn Search<Move>>);

impl<G: Game> LosingMoveSearch<G> {
    /// The trail must end in a dead position.
    pub fn new(coach: &Coach<G>, line: &PlayedLine<G>) -> Self {
        let solvable = line.last_known_solvable(coach).map_or(0, |last| last + 1);
        let (mut unflagged, mut dead) = (solvable, line.pushes.len());
        while unflagged < dead {
            let middle = unflagged.midpoint(dead);
            match coach.warning(&line.position(middle)) {
                Some(_) => dead = middle,
                None => unflagged = middle + 1,
            }
        }
        Self {
            solvable,
            dead,
            ceiling: dead,
            slice: FIRST_SLICE,
            hopeful: false,
            probe: None,
            probed: false,
        }
    }

    /// Narrows the boundary until it is exact or the budget ends.
    pub fn run(&mut self, coach: &Coach<G>, line: &PlayedLine<G>, budget: &Budget) -> Loss {
        while self.solvable < self.dead && budget.check().is_ok() {
            if self.solvable < self.ceiling {
                self.probe(coach, line, budget);
            } else if self.hopeful {
                self.slice = self.slice.saturating_mul(SLICE_GROWTH);
                (self.ceiling, self.hopeful) = (self.dead, false);
            } else {
                break;
            }
        }
        let last_solvable = self.solvable.checked_sub(1);
        Loss {
            keep: last_solvable.map(|pushes| line.moves_before_next_push(pushes)),
            exact: self.solvable == self.dead,
            push: self.dead,
            trouble: line.trouble(coach, self.dead),
        }
    }

    fn probe(&mut self, coach: &Coach<G>, line: &PlayedLine<G>, budget: &Budget) {
        let pushes = match self.probed {
            true => self.solvable.midpoint(self.ceiling),
            false => self.ceiling - 1,
        };
        let position = line.position(pushes);
        let resumed = self.probe.take().filter(|&(probed, _)| probed == pushes);
        let fresh = || line.level.search(&position, Aim::Verdict);
        let mut search = resumed.map_or_else(fresh, |(_, search)| search);
        match search.run(&budget.at_most(self.slice)) {
            Outcome::Solved(solution) => {
                coach.learn_rough(&position, &solution);
                self.solvable = pushes + 1;
            }
            Outcome::Unsolvable => (self.dead, self.ceiling) = (pushes, pushes),
            Outcome::Unknown(why) => {
                self.probe = Some((pushes, search));
                if budget.check().is_err() {
                    return;
                }
                self.ceiling = pushes;
                self.hopeful |= why != GaveUp::OutOfMemory;
            }
        }
        self.probed = true;
    }
}
