//! Which pushes of a win were wasted.
//!
//! A position's *excess* is the pushes that the player went on to make from it, less the fewest
//! that win from it. Along a game the excess only falls, to nothing at the win, and each fall is
//! what one push wasted. So the wasteful pushes can be found by bisection, and add up exactly.

use std::collections::BTreeSet;
use std::time::Duration;

use super::plans::{Fingerprint, Plans};
use super::played_line::PlayedLine;
use super::{Coach, Game};
use crate::search::{Aim, Budget, Outcome, Solution};

/// No one position may take more than one part in this many of the time left.
const PARTS: u32 = 6;
/// The time for polishing the rest of the game from one position, and from the start.
const POLISHING_TIME: Duration = Duration::from_millis(60);
const FIRST_POLISHING_TIME: Duration = Duration::from_millis(600);

/// Pushes of one trip, from `first` up to but not including `last`, and what they wasted.
pub struct Waste {
    pub first: usize,
    pub last: usize,
    pub pushes: usize,
    pub proved: bool,
}

pub struct WasteSearch<'a, G: Game> {
    coach: &'a Coach<G>,
    line: &'a PlayedLine<G>,
    plans: Plans<G>,
    /// After each number of pushes: the fewest known to win, and whether that is proved.
    best: Vec<(usize, bool)>,
    searched: BTreeSet<usize>,
    /// The latest position at which a proof has failed. Earlier ones are unlikely to be easier.
    unproved: Option<usize>,
}

impl<'a, G: Game> WasteSearch<'a, G> {
    /// The line must win.
    pub fn new(coach: &'a Coach<G>, line: &'a PlayedLine<G>) -> Self {
        let (level, mut plans) = (&line.level, Plans::new());
        let start = level.start();
        let own = Solution {
            moves: line.moves(),
            optimal: !G::SOLUTIONS_VARY,
        };
        for solution in [own]
            .into_iter()
            .chain(coach.proof(&start, Fingerprint::of::<G>(&start)))
        {
            plans.learn(level, &start, &solution);
        }
        let best = (0..=line.pushes())
            .rev()
            .map(|left| (left, left == 0))
            .collect();
        Self {
            coach,
            line,
            plans,
            best,
            searched: BTreeSet::from([line.pushes()]),
            unproved: None,
        }
    }

    pub fn run(&mut self, budget: &Budget, progress: &dyn Fn(f32)) {
        let mut next = (self.line.pushes() > 0).then_some(0);
        while let Some(pushes) = next {
            self.search(pushes, &budget.part_of_time_left(PARTS));
            let neighbours = self.searched.iter().zip(self.searched.iter().skip(1));
            let gaps =
                neighbours.map(|(&from, &to)| (self.excess(from) - self.excess(to), from, to));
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

    pub fn best_from_start(&self) -> (usize, bool) {
        self.best[0]
    }

    /// The best known way to win from a position of the line.
    pub fn solution(&self, position: &G::Position) -> Option<Vec<G::Move>> {
        let found = self
            .plans
            .find(&self.line.level, position, Fingerprint::of::<G>(position));
        found.map(|solution| solution.moves)
    }

    pub fn found(&self) -> Vec<Waste> {
        let mut found: Vec<Waste> = Vec::new();
        for first in (0..self.line.pushes()).filter(|&at| self.excess(at) > self.excess(at + 1)) {
            let (last, pushes) = (first + 1, self.excess(first) - self.excess(first + 1));
            let proved = self.best[first].1 && self.best[last].1;
            match found.last_mut() {
                // Pushing one box too far is one mistake, however many squares it goes.
                Some(waste)
                    if waste.last == first
                        && self.line.trip(waste.first, last).directions.len()
                            == last - waste.first =>
                {
                    *waste = Waste {
                        last,
                        pushes: waste.pushes + pushes,
                        proved: waste.proved && proved,
                        ..*waste
                    };
                }
                _ => found.push(Waste {
                    first,
                    last,
                    pushes,
                    proved,
                }),
            }
        }
        found
    }

    fn excess(&self, pushes: usize) -> usize {
        self.line.pushes() - pushes - self.best[pushes].0
    }

    fn search(&mut self, pushes: usize, budget: &Budget) {
        self.searched.insert(pushes);
        let (level, position) = (&self.line.level, self.line.position(pushes));
        let mut is_proved = self.best[pushes].1;
        if !is_proved && self.unproved.is_none_or(|latest| latest < pushes) {
            // The start is worth a real attempt, since `fewest` rests on it.
            let aim = if pushes == 0 {
                Aim::FewestPushes
            } else {
                Aim::Advice
            };
            if let Outcome::Solved(solution) = level
                .probe(self.coach.inspector(), &position, aim, &[])
                .run(budget)
            {
                self.plans.learn(level, &position, &solution);
                is_proved = solution.optimal;
            }
            self.unproved = self.unproved.max((!is_proved).then_some(pushes));
        }
        if !is_proved {
            let time = if pushes == 0 {
                FIRST_POLISHING_TIME
            } else {
                POLISHING_TIME
            };
            let own = self
                .line
                .moves()
                .split_off(self.line.before_next_push(pushes).moves);
            for known in self
                .solution(&position)
                .into_iter()
                .filter(|known| *known != own)
                .chain([own.clone()])
                .collect::<Vec<_>>()
            {
                let moves = level.polish(
                    &position,
                    &known,
                    &budget.at_least(POLISHING_TIME).at_most(time),
                );
                self.plans.learn(
                    level,
                    &position,
                    &Solution {
                        moves,
                        optimal: false,
                    },
                );
            }
        }

        // The player's own push and the best way on from there is a way to win too.
        self.line.find_back(|pushes, position, fingerprint| {
            let own = (self.best[pushes + 1].0 + 1, false);
            let known = self.plans.pushes_left(level, position, fingerprint);
            self.best[pushes] = known.filter(|known| known.0 <= own.0).unwrap_or(own);
            false
        });
        // Whatever follows a best position with no fall in the excess is best as well.
        for pushes in 1..self.best.len() {
            self.best[pushes].1 |= self.best[pushes - 1] == (self.best[pushes].0 + 1, true);
        }
    }
}
