//! Makes boards with exactly one solution. `docs/levels.md` describes the method.
//!
//! After the first fling of such a board, what is left has exactly one solution too. So boards are
//! grown backwards, a ball at a time, keeping only those whose other flings all lose. Work is
//! counted and never timed, so a recipe always gives one board.

use std::cmp::Reverse;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::bits::{self, Successors};
use super::{Board, Shape, stranded};
use crate::recipe::{Dice, Difficulty, Recipe};

/// What each difficulty asks for.
struct Grade {
    /// The fewest positions within reach. The next grade's is the limit.
    positions: usize,
    balls: Range<usize>,
}

#[rustfmt::skip]
const GRADES: [Grade; 10] = [
    Grade { positions: 5, balls: 3..5 },
    Grade { positions: 14, balls: 4..6 },
    Grade { positions: 32, balls: 5..8 },
    Grade { positions: 90, balls: 6..9 },
    Grade { positions: 280, balls: 7..10 },
    Grade { positions: 900, balls: 8..11 },
    Grade { positions: 3_000, balls: 9..13 },
    Grade { positions: 10_000, balls: 11..14 },
    Grade { positions: 33_000, balls: 12..15 },
    Grade { positions: 125_000, balls: 14..18 },
];

/// How many boards of each size are grown further. With fewer, most attempts die out early.
const BROOD: usize = 6;
/// How many of the ways to add a ball are tried on each board.
const TRIES: usize = 40;

pub fn generate(recipe: Recipe) -> Board {
    let mut dice = recipe.dice();
    let index = usize::from(recipe.difficulty.get()) - 1;
    let grade = &GRADES[index];
    let limit = GRADES
        .get(index + 1)
        .map_or(usize::MAX, |next| next.positions);
    loop {
        if let Some(board) = grow(grade, grade.positions..limit, &mut dice) {
            return board;
        }
    }
}

fn grow(grade: &Grade, wanted: Range<usize>, dice: &mut Dice) -> Option<Board> {
    let first = Board::random(Shape::Wide, 1, dice);
    let mut census = Census::default();
    let mut brood = vec![first.bits()];
    for count in 2..grade.balls.end {
        let mut grown = Vec::new();
        for balls in brood {
            let earlier = predecessors(balls);
            grown.extend((0..TRIES).filter_map(|_| dice.pick(&earlier)));
        }
        grown.sort_unstable();
        grown.dedup();
        grown.retain(|&balls| census.solutions(balls) == 1);
        // More choices make a harder board; chance keeps the boards from all looking alike.
        let mut ranked: Vec<_> = grown
            .into_iter()
            .map(|balls| {
                let choices = Successors::new().of(balls).count();
                (Reverse(16 * choices + dice.below(64)), balls)
            })
            .collect();
        ranked.sort_unstable();
        brood = ranked
            .into_iter()
            .take(BROOD)
            .map(|(_, balls)| balls)
            .collect();
        if grade.balls.contains(&count) {
            let board = first.with_bits(*brood.first()?);
            match board.reachable(wanted.end) {
                Some(positions) if wanted.contains(&positions) => return Some(board),
                Some(_) => {}
                None => return None,
            }
        }
    }
    None
}

/// The positions of a wide board from which one fling leads here.
fn predecessors(balls: u64) -> Vec<u64> {
    const WIDE: u64 = u64::MAX >> 8;
    let mut found = Vec::new();
    for square in bits::indices(WIDE & !balls) {
        found.extend(bits::before_flings_from(square, balls).filter(|&before| before & !WIDE == 0));
    }
    found
}

/// Counts solutions as sequences of positions down to two balls, so that different flings with the
/// same result count once.
#[derive(Default)]
struct Census {
    counted: FxHashMap<u64, u8>,
}

impl Census {
    /// 2 stands for two or more.
    fn solutions(&mut self, balls: u64) -> u8 {
        if stranded::divides(balls) != 0 {
            return 0;
        }
        if let Some(&count) = self.counted.get(&balls) {
            return count;
        }
        let mut next: Vec<_> = Successors::new().of(balls).collect();
        if balls.count_ones() <= 2 {
            return u8::from(bits::is_won(balls) || !next.is_empty());
        }
        next.sort_unstable();
        next.dedup();
        let mut count = 0;
        while count < 2
            && let Some(next) = next.pop()
        {
            count = (count + self.solutions(next)).min(2);
        }
        self.counted.insert(balls, count);
        count
    }
}

impl Board {
    /// How many positions flings can lead to, this one included, unless it is `limit` or more.
    pub fn reachable(self, limit: usize) -> Option<usize> {
        let mut successors = Successors::new();
        let mut layer = FxHashSet::from_iter([self.bits()]);
        let mut count = 0;
        while !layer.is_empty() {
            count += layer.len();
            let mut next = FxHashSet::default();
            for balls in layer {
                next.extend(successors.of(balls));
                if count + next.len() >= limit {
                    return None;
                }
            }
            layer = next;
        }
        Some(count)
    }
}
