//! The search for one hint: can the position be won, and if not, which move lost it?
//!
//! Whatever follows a dead position is dead, so a line of play is a solvable part and then a dead
//! part. An exact answer always needs a verdict on the last position not yet known to be dead, so
//! that one gets most of the time. Earlier ones get the rest: one that is dead moves the boundary
//! back, and one that is solved may lead to a solution for the last.

use std::time::{Duration, Instant};

use super::loss::loss;
use super::plans::Fingerprint;
use super::played_line::PlayedLine;
use super::{Coach, Doubt, Game, Hint};
use crate::search::{Aim, Budget, GaveUp, Outcome, Search, Solution};

/// How long to look for good advice when a rough solution is already in hand.
const POLISHING_TIME: Duration = Duration::from_millis(150);
/// The same with a solution from the file or the records, which may well be good: too short to feel.
const SECOND_OPINION_TIME: Duration = Duration::from_millis(40);
/// How long to look for a way back onto a known solution, before looking for a new one.
const REJOINING_TIME: Duration = Duration::from_millis(100);
/// The last undecided position's first turn. Each turn is twice as long as the one before.
const FIRST_TURN: Duration = Duration::from_millis(900);
/// An earlier position gets one part in this many of that time, and of the memory.
const EARLIER_PART: u32 = 3;
/// A leap back over a run of dead positions only pays if its verdict comes at once.
const LEAP_TIME: Duration = Duration::from_millis(20);
/// Even when the time has run out, a solution gets this long for its clue.
const LEAST_TIME_FOR_CLUE: Duration = Duration::from_millis(200);
/// A solution that took this long to find is worth saving.
const SLOW_TO_FIND: Duration = Duration::from_secs(1);

/// It owns all that it needs, so it can run on any thread.
pub struct HintSearch<G: Game> {
    coach: Coach<G>,
    line: PlayedLine<G>,
    /// Positions before `solvable` are proved solvable, and those from `dead` on are proved dead.
    /// Until the player's own position is, `dead` lies just beyond it.
    solvable: usize,
    dead: usize,
    /// The search of the position before `dead`, once it has begun.
    search: Option<Box<dyn Search<G::Move>>>,
    /// The turns that it has had, and the verdicts of dead that came in a row.
    turns: u32,
    dead_streak: u32,
    /// When the question was asked.
    asked: Instant,
    /// Whether a solution was found, and only after a long search.
    was_slow: bool,
}

impl<G: Game> HintSearch<G> {
    /// For the position after these moves, which must be legal. The work happens in [`Self::run`].
    pub fn new(coach: &Coach<G>, moves: &[G::Move]) -> Self {
        let (line, coach) = (PlayedLine::new(coach.level(), moves), coach.clone());
        Self {
            solvable: 0,
            dead: line.pushes() + 1,
            search: None,
            turns: 0,
            dead_streak: 0,
            asked: Instant::now(),
            was_slow: false,
            coach,
            line,
        }
    }

    /// Thinks until there is an answer or the budget ends. While the hint
    /// [is unfinished](Hint::is_unfinished), another call carries on from where this one stopped.
    pub fn run(&mut self, budget: &Budget) -> Hint<G> {
        if let Some(hint) = self.coach.recall_at(self.line.end()) {
            self.coach.learn_line(self.line.moves(), self.line.end());
            return hint;
        }
        let stopped = self.narrow(budget);
        let keep = self
            .solvable
            .checked_sub(1)
            .map(|pushes| self.line.before_next_push(pushes));
        let hint = match stopped {
            _ if self.solvable > self.line.pushes() => self.advise(budget),
            Err(why) if self.dead > self.line.pushes() => {
                let guess = self.search.as_mut().and_then(|search| search.furthest());
                Hint::Unknown(Doubt { why, keep, guess })
            }
            _ => Hint::Dead(loss(&self.coach, &self.line, keep, self.dead, budget)),
        };
        if let Some(keep) = keep {
            let moves = self.line.moves()[..keep.moves].to_vec();
            let win = self.coach.learn_line(moves, &self.line.position_at(keep));
            if let Some(win) = win.filter(|_| self.was_slow) {
                self.coach.keep_slow_plan(win);
            }
        }
        hint
    }

    /// The same, with a clue if the position can be won.
    pub fn run_for_clue(&mut self, budget: &Budget) -> Hint<G> {
        let mut hint = self.run(budget);
        if let Hint::Solvable(advice) = &mut hint {
            let (line, budget) = (&self.line, budget.at_least(LEAST_TIME_FOR_CLUE));
            advice.clue = line.level.clue(line.end(), &advice.solution, &budget);
        }
        hint
    }

    /// Some solution is known. Unless it is already the plan, a brief search may find a better one.
    fn advise(&mut self, budget: &Budget) -> Hint<G> {
        let (coach, position) = (&self.coach, self.line.end());
        coach.recall_at(position).unwrap_or_else(|| {
            let fingerprint = Fingerprint::of::<G>(position);
            let known = coach.proof(position, fingerprint).expect("a solution");
            let time = if coach.is_given(position, fingerprint) {
                SECOND_OPINION_TIME
            } else {
                POLISHING_TIME
            };
            let search = self.search.get_or_insert_with(|| {
                self.line
                    .level
                    .probe(coach.inspector(), position, Aim::Advice, &[])
            });
            if let Outcome::Solved(solution) = search.run(&budget.at_most(time)) {
                coach.adopt(position, &solution);
            }
            coach.adopt(position, &known);
            coach.recall_at(position).expect("a known solution wins")
        })
    }

    fn narrow(&mut self, budget: &Budget) -> Result<(), GaveUp> {
        self.use_knowledge(budget);
        while self.solvable < self.dead {
            let last = self.dead - 1;
            if self.search.is_none() {
                if self.dead_streak > 1 && self.solvable < last {
                    let leap = 1 << self.dead_streak.min(16);
                    self.dead_streak = match self
                        .probe_earlier(last.saturating_sub(leap), &budget.at_most(LEAP_TIME))
                    {
                        true => self.dead_streak,
                        false => 0,
                    };
                    continue;
                }
                if self.rejoin(&budget.at_most(REJOINING_TIME)) {
                    continue;
                }
            }
            let aim = if last == self.line.pushes() {
                Aim::Advice
            } else {
                Aim::Verdict
            };
            let mut search = self.search.take().unwrap_or_else(|| self.probe(last, aim));
            let turn = FIRST_TURN.saturating_mul(1 << self.turns.min(16));
            let is_only_one = self.solvable == last;
            let outcome = search.run(&if is_only_one {
                budget.clone()
            } else {
                budget.at_most(turn)
            });
            let Outcome::Unknown(why) = outcome else {
                drop(search);
                self.note(last, outcome, aim, budget);
                continue;
            };
            self.search = Some(search);
            budget.check()?;
            self.turns += 1;
            if is_only_one
                || why == GaveUp::OutOfMemory && self.turns > usize::BITS - last.leading_zeros()
            {
                return Err(why);
            }
            // Further back each time, until something solvable is found, and then halfway to that.
            let earlier = last
                .saturating_sub(1 << (2 * self.turns).min(16))
                .max(self.solvable.midpoint(last) * usize::from(self.solvable > 0));
            let part = budget
                .at_most(turn / EARLIER_PART)
                .with_memory_part(EARLIER_PART);
            let solvable = self.solvable;
            self.probe_earlier(earlier, &part);
            if self.solvable > solvable {
                self.rejoin(
                    &budget
                        .at_most(turn / EARLIER_PART)
                        .with_memory_part(EARLIER_PART),
                );
            }
        }
        Ok(())
    }

    fn probe(&self, pushes: usize, aim: Aim) -> Box<dyn Search<G::Move>> {
        let (position, suspects) = (self.line.position(pushes), self.line.suspects(pushes));
        self.line
            .level
            .probe(self.coach.inspector(), &position, aim, &suspects)
    }

    /// Tells whether the position proved dead.
    fn probe_earlier(&mut self, pushes: usize, budget: &Budget) -> bool {
        let pushes = pushes.max(self.solvable);
        let outcome = self.probe(pushes, Aim::Verdict).run(budget);
        self.note(pushes, outcome, Aim::Verdict, budget);
        self.dead <= pushes
    }

    fn note(&mut self, pushes: usize, outcome: Outcome<G::Move>, aim: Aim, budget: &Budget) {
        self.was_slow |=
            matches!(outcome, Outcome::Solved(_)) && self.asked.elapsed() >= SLOW_TO_FIND;
        match outcome {
            Outcome::Solved(solution) if aim == Aim::Advice => {
                self.coach.adopt(self.line.end(), &solution)
            }
            Outcome::Solved(solution) => self
                .coach
                .learn_rough(&self.line.position(pushes), &solution),
            Outcome::Unsolvable => {
                self.found_dead(pushes);
                self.dead_streak += 1;
            }
            Outcome::Unknown(_) => return,
        }
        self.use_knowledge(budget);
    }

    fn found_dead(&mut self, pushes: usize) {
        if pushes < self.dead {
            (self.dead, self.search, self.turns) = (pushes, None, 0);
        }
    }

    /// Narrows the boundary by known solutions, warnings and cores, none of which takes a search.
    fn use_knowledge(&mut self, budget: &Budget) {
        let (coach, line) = (&self.coach, &self.line);
        let (solvable, mut dead) = (self.solvable, self.dead);
        let mut is_solvable = |pushes, position: &G::Position, fingerprint| {
            if pushes >= dead {
                return false;
            }
            if pushes < solvable
                || line.level.is_won(position)
                || coach.proof(position, fingerprint).is_some()
            {
                return true;
            }
            // A long line is not looked over once the time is up, but its last position always is.
            let looks = pushes == line.pushes() || budget.check().is_ok();
            if looks
                && (coach.warning(position).is_some()
                    || G::is_known_dead(coach.inspector(), position))
            {
                dead = pushes;
            }
            false
        };
        let is_end = is_solvable(line.pushes(), line.end(), Fingerprint::of::<G>(line.end()));
        let last = is_end
            .then_some(line.pushes())
            .or_else(|| line.find_back(is_solvable));
        self.solvable = last.map_or(0, |pushes| pushes + 1);
        self.found_dead(dead);
    }

    /// Looks for a way from the last undecided position back onto the solution that the player left.
    fn rejoin(&mut self, budget: &Budget) -> bool {
        let Some(known) = self
            .solvable
            .checked_sub(1)
            .map(|pushes| self.line.position(pushes))
        else {
            return false;
        };
        let (plan, position) = (
            self.coach.proof(&known, Fingerprint::of::<G>(&known)),
            self.line.position(self.dead - 1),
        );
        let Some(moves) = plan.and_then(|plan| {
            self.line
                .level
                .rejoin(&position, &known, &plan.moves, budget)
        }) else {
            return false;
        };
        self.coach.learn_rough(
            &position,
            &Solution {
                moves,
                optimal: false,
            },
        );
        self.use_knowledge(budget);
        self.solvable == self.dead
    }
}
