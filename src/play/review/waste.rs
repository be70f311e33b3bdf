//! Which pushes of a win were wasted.
//!
//! A position's *excess* is the pushes that the player went on to make from it, less the fewest
//! that win from it. Along a game the excess only falls, to nothing at the win, and each fall is
//! what one push wasted. So the wasteful pushes can be found by bisection, and add up exactly.

use std::sync::Arc;
use std::time::Duration;

use super::moment::{BetterMove, Misplay, ReviewMoment, Shortest, Waste};
use crate::play::plans::{Fingerprint, Plans};
use crate::play::played_line::PlayedLine;
use crate::play::{Coach, Game};
use crate::search::{Aim, Budget, Outcome, Solution};

/// No one position may take more than one part in this many of the time left.
const PARTS: u32 = 6;
/// The time for polishing the rest of the game from one position, and from the start.
const POLISHING_TIME: Duration = Duration::from_millis(60);
const FIRST_POLISHING_TIME: Duration = Duration::from_millis(600);
/// Even when the budget has ended, going over the game with what has been found gets this long.
const LOOKING_UP_TIME: Duration = Duration::from_millis(200);

pub struct WasteSearch<'a, G: Game> {
    coach: &'a Coach<G>,
    moves: Arc<[G::Move]>,
    line: PlayedLine<G>,
    /// How many of its pushes are the player's.
    judged: usize,
    plans: Plans<G>,
    /// These two are by the number of pushes made.
    shortest: Vec<Shortest>,
    is_searched: Vec<bool>,
    /// There was no time to look up the positions before this one, so their wins may be out of date.
    looked_up_from: usize,
    /// The latest position at which a proof has failed. Earlier ones are unlikely to be easier.
    unproved: Option<usize>,
}

impl<'a, G: Game> WasteSearch<'a, G> {
    /// The moves must win. Only their first `judged` pushes can be blamed.
    pub fn new(coach: &'a Coach<G>, moves: &[G::Move], judged: usize) -> Self {
        let (level, mut plans) = (coach.level(), Plans::new());
        let (line, start) = (PlayedLine::new(level, moves), level.start());
        let own = Solution {
            moves: moves.to_vec(),
            optimal: !G::SOLUTIONS_VARY,
        };
        for solution in [own]
            .into_iter()
            .chain(coach.proof(&start, Fingerprint::of::<G>(&start)))
        {
            plans.learn(level, &start, &solution);
        }
        let as_played = |pushes| Shortest {
            pushes,
            proved: pushes == 0 || !G::SOLUTIONS_VARY,
        };
        Self {
            coach,
            moves: Arc::from(moves),
            judged,
            plans,
            shortest: (0..=line.pushes()).rev().map(as_played).collect(),
            is_searched: vec![false; line.pushes() + 1],
            looked_up_from: 0,
            unproved: None,
            line,
        }
    }

    pub fn run(&mut self, budget: &Budget, progress: &dyn Fn(f32)) {
        let mut next = (!self.shortest().proved).then_some(0);
        while let Some(pushes) = next {
            self.search(pushes, &budget.part_of_time_left(PARTS));
            self.look_up_shortest(&budget.at_least(LOOKING_UP_TIME));
            let is_settled = |&at: &usize| self.is_searched[at] || self.shortest[at].proved;
            let settled = Vec::from_iter((0..=self.line.pushes()).filter(is_settled));
            let gaps = settled.windows(2).map(|pair| {
                let fall = self.excess(pair[0]) - self.excess(pair[1]);
                (fall, pair[0], pair[1])
            });
            let open = Vec::from_iter(gaps.filter(|&(fall, from, to)| fall > 0 && from + 1 < to));
            let unsettled: usize = open.iter().map(|(_, from, to)| to - from).sum();
            progress(1.0 - unsettled as f32 / self.line.pushes() as f32);
            next = open
                .into_iter()
                .max()
                .map(|(_, from, to)| from.midpoint(to))
                .filter(|_| budget.check().is_ok());
        }
    }

    /// From the start of the level.
    pub fn shortest(&self) -> Shortest {
        self.shortest[0]
    }

    /// Each wasteful trip. Pushing one box too far is one mistake, however many squares it goes.
    pub fn moments(&self, budget: &Budget) -> Vec<ReviewMoment<G>> {
        let level = self.coach.level();
        let budget = budget.at_least(LOOKING_UP_TIME);
        let is_current = |made: usize| made >= self.looked_up_from || self.shortest[made].proved;
        let is_wasteful =
            |&push: &usize| self.excess(push) > self.excess(push + 1) && is_current(push + 1);
        let wasteful = Vec::from_iter((0..self.judged).filter(is_wasteful));
        let (mut position, mut replayed, mut moments) = (level.start(), 0, Vec::new());
        for run in wasteful.chunk_by(|push, next| push + 1 == *next) {
            let (mut first, end) = (run[0], self.line.after_push(run[0] + run.len()));
            while first < end.pushes {
                let moves_before = self.line.before_next_push(first).moves;
                _ = level.replay(&mut position, &self.moves[replayed..moves_before]);
                replayed = moves_before;
                let played = level.trip(&position, &self.moves[moves_before..end.moves]);
                let last = first + played.directions.len();
                let waste = Waste {
                    pushes: self.excess(first) - self.excess(last),
                    proved: self.shortest[first].proved && self.shortest[last].proved,
                };
                let better = has_time(&budget).then(|| self.better(&position)).flatten();
                moments.push(ReviewMoment {
                    line: Arc::clone(&self.moves),
                    moves_before,
                    push: first + 1,
                    played,
                    mistake: Misplay::Wasted(waste),
                    better: better.filter(|it| it.win.pushes <= self.shortest[first].pushes),
                });
                first = last;
            }
        }
        moments
    }

    /// The coach is told the win too, so that it knows the move when the player tries again.
    fn better(&self, position: &G::Position) -> Option<BetterMove<G>> {
        let (level, fingerprint) = (self.coach.level(), Fingerprint::of::<G>(position));
        let solution = self.plans.find(level, position, fingerprint)?;
        let (pushes, proved) = self.plans.pushes_left(level, position, fingerprint)?;
        self.coach.adopt(position, &solution);
        let win = Shortest { pushes, proved };
        Some(BetterMove::new(level, position, &solution.moves, win))
    }

    fn excess(&self, pushes: usize) -> usize {
        self.line.pushes() - pushes - self.shortest[pushes].pushes
    }

    /// Looks for the shortest win after this many pushes, or failing that, a shorter one.
    fn search(&mut self, pushes: usize, budget: &Budget) {
        self.is_searched[pushes] = true;
        let (level, position) = (self.coach.level(), self.line.position(pushes));
        if self.unproved.is_none_or(|latest| latest < pushes) {
            // The start is worth a real attempt, since `fewest` rests on it.
            let aim = if pushes == 0 {
                Aim::FewestPushes
            } else {
                Aim::Advice
            };
            let mut search = level.probe(self.coach.inspector(), &position, aim, &[]);
            if let Outcome::Solved(solution) = search.run(budget) {
                self.plans.learn(level, &position, &solution);
                if solution.optimal {
                    return;
                }
            }
            self.unproved = Some(pushes);
        }
        let time = if pushes == 0 {
            FIRST_POLISHING_TIME
        } else {
            POLISHING_TIME
        };
        let own = &self.moves[self.line.before_next_push(pushes).moves..];
        let known = self
            .plans
            .find(level, &position, Fingerprint::of::<G>(&position));
        let other = known.as_ref().map(|it| &it.moves[..]);
        for win in other.filter(|&other| other != own).into_iter().chain([own]) {
            let budget = budget.at_least(POLISHING_TIME).at_most(time);
            let (moves, optimal) = (level.polish(&position, win, &budget), false);
            self.plans
                .learn(level, &position, &Solution { moves, optimal });
        }
    }

    fn look_up_shortest(&mut self, budget: &Budget) {
        let (level, shortest) = (self.coach.level(), &mut self.shortest);
        self.looked_up_from = self.line.pushes();
        self.line.find_back(|made, position, fingerprint| {
            // The player's own push and the best way on from there is a way to win too.
            let own = (shortest[made + 1].pushes + 1, false);
            if self.looked_up_from == made + 1 && has_time(budget) {
                self.looked_up_from = made;
            }
            let is_worth_a_look =
                !shortest[made].proved && (self.is_searched[made] || self.looked_up_from == made);
            let known =
                is_worth_a_look.then(|| self.plans.pushes_left(level, position, fingerprint));
            let so_far = (shortest[made].pushes, shortest[made].proved);
            let ways = [own, so_far].into_iter().chain(known.flatten());
            let (pushes, proved) = ways
                .min_by_key(|&(pushes, proved)| (pushes, !proved))
                .unwrap_or(own);
            shortest[made] = Shortest { pushes, proved };
            false
        });
        // Whatever follows a best position with no fall in the excess is best as well.
        for made in 1..shortest.len() {
            let before = shortest[made - 1];
            shortest[made].proved |= before.proved && before.pushes == shortest[made].pushes + 1;
        }
    }
}

/// Unlike [`Budget::check`] this ignores a cancellation, since a hurried review is still shown.
fn has_time(budget: &Budget) -> bool {
    budget.time_left() != Some(Duration::ZERO)
}
