//! The exact solver: depth first in the judge's order, so the first solution is the smallest.
//!
//! It skips positions that are divided for good, and positions that it has seen. Every fling takes
//! a ball away, so a position met again cannot be an ancestor: it was searched in full, and lost.

use super::bits::{self, Successors};
use super::{Board, Fling, stranded};
use crate::search::{Budget, Outcome, Search, Solution};

/// How many positions are tried between looks at the clock and at the table's size.
const BATCH: usize = 256;
/// Enough for most boards of a dozen balls, and quick to clear.
const FIRST_BUCKETS: usize = 256;
/// 64 MiB. Growing a larger table would hold up a request to stop.
const MOST_BUCKETS: usize = 1 << 21;

pub struct Solver {
    start: Board,
    /// Positions still to be tried, the next one last.
    pending: Vec<u64>,
    /// The position being tried with each number of balls.
    line: [u64; 64],
    seen: Seen,
    successors: Successors,
}

impl Solver {
    pub fn new(start: Board) -> Self {
        Self {
            start,
            pending: vec![start.bits()],
            line: [0; 64],
            seen: Seen::new(FIRST_BUCKETS),
            successors: Successors::new(),
        }
    }

    /// Tries a batch of positions, and gives the outcome if that settles it.
    fn advance(&mut self) -> Option<Outcome<Fling>> {
        for _ in 0..BATCH {
            let Some(balls) = self.pending.pop() else {
                return Some(Outcome::Unsolvable);
            };
            self.line[balls.count_ones() as usize] = balls;
            if bits::is_won(balls) {
                self.pending.push(balls);
                return Some(Outcome::Solved(self.solution()));
            }
            if self.seen.insert(balls) {
                self.expand(balls);
            }
        }
        None
    }

    /// Every successor is written and only the hopeful ones are kept, which takes no branch. The
    /// table is read last and in a loop of its own, so that the reads wait for memory together.
    fn expand(&mut self, balls: u64) {
        let first = self.pending.len();
        self.pending.extend(self.successors.of(balls));
        keep_from(&mut self.pending, first, |it| stranded::divides(it) == 0);
        keep_from(&mut self.pending, first, |it| !self.seen.contains(it));
    }

    fn solution(&mut self) -> Solution<Fling> {
        let counts = (2..=self.start.ball_count()).rev();
        let flings = counts.map(|count| {
            let (ball, direction) = self
                .successors
                .fling(self.line[count], self.line[count - 1]);
            Fling { ball, direction }
        });
        Solution {
            moves: flings.collect(),
            optimal: true,
        }
    }
}

impl Search<Fling> for Solver {
    fn run(&mut self, budget: &Budget) -> Outcome<Fling> {
        loop {
            if let Some(outcome) = self.advance() {
                return outcome;
            }
            budget.add_positions(BATCH as u64);
            if let Err(why) = budget.check() {
                return Outcome::Unknown(why);
            }
            self.seen.grow_if_crowded(budget.memory_bytes());
        }
    }
}

#[inline]
fn keep_from(positions: &mut Vec<u64>, first: usize, is_kept: impl Fn(u64) -> bool) {
    let mut kept = first;
    for index in first..positions.len() {
        let balls = positions[index];
        positions[kept] = balls;
        kept += usize::from(is_kept(balls));
    }
    positions.truncate(kept);
}

/// A cache of positions, each with one bucket that it can be in. A bucket holds whole positions, so
/// a hit is certain, and forgetting one costs only the time to search it again. That is why the
/// solver never runs out of memory.
struct Seen {
    buckets: Vec<Bucket>,
    insertions: usize,
}

/// It lies within one line of the processor's cache.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bucket([u64; 4]);

impl Seen {
    fn new(buckets: usize) -> Self {
        Self {
            buckets: vec![Bucket::default(); buckets],
            insertions: 0,
        }
    }

    fn index(&self, balls: u64) -> usize {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let hash = (balls ^ balls >> 29).wrapping_mul(GOLDEN_RATIO);
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    fn contains(&self, balls: u64) -> bool {
        let Bucket(held) = &self.buckets[self.index(balls)];
        held.iter().fold(false, |found, &it| found | (it == balls))
    }

    /// Whether the position is new. It takes the place of the one with the fewest balls, which is
    /// the quickest to search again.
    fn insert(&mut self, balls: u64) -> bool {
        if self.contains(balls) {
            return false;
        }
        let index = self.index(balls);
        let held = self.buckets[index].0.iter_mut();
        *held.min_by_key(|it| it.count_ones()).expect("four places") = balls;
        self.insertions += 1;
        true
    }

    /// The old table and the new must fit in memory together.
    fn grow_if_crowded(&mut self, memory_bytes: usize) {
        let buckets = self.buckets.len();
        let fits = 3 * buckets * size_of::<Bucket>() <= memory_bytes / 2;
        if self.insertions > 2 * buckets && buckets < MOST_BUCKETS && fits {
            let mut larger = Self::new(2 * buckets);
            let held = self.buckets.iter().flat_map(|bucket| bucket.0);
            for balls in held.filter(|&balls| balls != 0) {
                larger.insert(balls);
            }
            *self = larger;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::fling::{Shape, notation};
    use crate::recipe::Dice;
    use crate::search::{GaveUp, Limits};

    fn solved(moves: Vec<Fling>) -> Outcome<Fling> {
        let optimal = true;
        Outcome::Solved(Solution { moves, optimal })
    }

    fn solve(board: Board) -> Outcome<Fling> {
        Solver::new(board).run(&Budget::start(Limits::default()))
    }

    #[test]
    fn the_judges_sample_gets_its_answers() {
        for (picture, answer) in [
            ("|..O|||.O....O", "4 6 L,1 2 D"),
            ("|.O.O.OO", "1 1 R,1 4 L,1 3 R"),
        ] {
            let expected = solved(notation::parse(answer).unwrap());
            assert_eq!(solve(Board::drawn(picture)), expected);
        }
    }

    #[test]
    fn answers_and_proofs_agree_with_brute_force() {
        let mut dice = Dice::new(1);
        let mut solvable = 0;
        for round in 0..1000 {
            let shape = [Shape::Wide, Shape::Tall][round % 2];
            let board = Board::random(shape, round % 11, &mut dice);
            let expected = board.brute_force();
            if expected.is_some() {
                solvable += 1;
                assert_eq!(
                    (board.cut_off(), board.cornered()),
                    (vec![], None),
                    "{board:?}"
                );
            }
            assert_eq!(
                solve(board),
                expected.map_or(Outcome::Unsolvable, solved),
                "{board:?}"
            );
        }
        assert!((300..700).contains(&solvable), "{solvable}");
    }

    #[test]
    fn neither_interruptions_nor_scant_memory_change_the_answer() {
        let mut dice = Dice::new(2);
        let starved = Budget::start(Limits {
            time: Some(Duration::ZERO),
            memory_bytes: 0,
            ..Limits::default()
        });
        let mut interruptions = 0;
        for _ in 0..30 {
            let board = Board::random(Shape::Wide, 14, &mut dice);
            let mut solver = Solver::new(board);
            while solver.run(&starved) == Outcome::Unknown(GaveUp::OutOfTime) {
                interruptions += 1;
            }
            assert_eq!(solver.run(&starved), solve(board));
        }
        assert!(interruptions > 0);
    }
}
