//! Makes boards with exactly one solution. `docs/levels.md` describes the method.
//!
//! After the first fling of such a board, what is left has exactly one solution too. So boards are
//! grown backwards, a ball at a time, keeping only those whose other flings all lose.
//!
//! A recipe must give the same board in every release, so no number here may change.

use std::cmp::Reverse;
use std::ops::Range;

use super::bits::{self, Successors};
use super::rating::Census;
use super::{Board, Shape};
use crate::recipe::{Dice, Difficulty, Recipe};

/// What each difficulty asks for.
struct Grade {
    /// The fewest positions within reach. The next grade's is the limit.
    positions: usize,
    balls: Range<usize>,
    /// Boards with more flings on offer are harder, and are preferred, give or take this many. Small
    /// boards need the most luck, or the same few would always win.
    luck: usize,
}

/// Each step is about a ball more, and three times the positions.
#[rustfmt::skip]
const GRADES: [Grade; 10] = [
    Grade { positions: 5, balls: 3..5, luck: 40 },
    Grade { positions: 14, balls: 4..6, luck: 24 },
    Grade { positions: 32, balls: 5..8, luck: 12 },
    Grade { positions: 90, balls: 6..9, luck: 8 },
    Grade { positions: 280, balls: 7..10, luck: 6 },
    Grade { positions: 900, balls: 8..11, luck: 4 },
    Grade { positions: 3_000, balls: 9..13, luck: 4 },
    Grade { positions: 10_000, balls: 11..14, luck: 4 },
    Grade { positions: 33_000, balls: 12..15, luck: 4 },
    Grade { positions: 125_000, balls: 14..18, luck: 4 },
];

/// How many boards of each size are grown further. With fewer, most attempts die out early.
const BROOD: usize = 6;
/// How many of the ways to add a ball are tried on each board.
const TRIES: usize = 40;
/// Luck comes in fractions of a fling, so that ties are rare.
const FRACTIONS: usize = 16;

/// The difficulty of a board with this many positions within reach.
pub fn difficulty(positions: usize) -> Difficulty {
    Difficulty::nearest(GRADES.partition_point(|grade| grade.positions <= positions))
}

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
    let fewest_balls = grade.balls.start + dice.below(2);
    let mut census = Census::default();
    let mut brood = vec![first.bits()];
    for count in 2..grade.balls.end {
        brood = breed(&brood, grade.luck, &mut census, dice);
        if count >= fewest_balls {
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

/// Some boards with one more ball that still have one solution, the most promising first.
fn breed(brood: &[u64], luck: usize, census: &mut Census, dice: &mut Dice) -> Vec<u64> {
    let mut grown = Vec::new();
    for &balls in brood {
        let earlier = predecessors(balls);
        grown.extend((0..TRIES).filter_map(|_| dice.pick(&earlier)));
    }
    grown.sort_unstable();
    grown.dedup();
    grown.retain(|&balls| census.solutions(balls) == 1);
    let rank = |balls| {
        let flings = Successors::new().of(balls).count();
        (
            Reverse(FRACTIONS * flings + dice.below(FRACTIONS * luck)),
            balls,
        )
    };
    let mut ranked: Vec<_> = grown.into_iter().map(rank).collect();
    ranked.sort_unstable();
    ranked.iter().take(BROOD).map(|&(_, balls)| balls).collect()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_board_has_one_solution_and_the_difficulty_asked_for() {
        for recipe in (0..64).map(|seed| Recipe::of(1 + seed as usize % 8, seed)) {
            let board = generate(recipe);
            assert_eq!((board.shape(), board.solution_count()), (Shape::Wide, 1));
            let positions = board.reachable(usize::MAX).unwrap();
            assert_eq!(difficulty(positions), recipe.difficulty, "{board:?}");
        }
    }

    #[test]
    fn the_scale_runs_from_three_balls_to_beyond_the_phone_game() {
        let easiest = (0..50).map(|seed| generate(Recipe::of(1, seed)).ball_count());
        assert_eq!(easiest.clone().min().zip(easiest.max()), Some((3, 4)));
        let hardest = generate(Recipe::of(10, 1));
        assert!(hardest.ball_count() >= 14 && hardest.reachable(120_000).is_none());
        assert_eq!(hardest.solution_count(), 1);
        assert_eq!(
            hardest,
            Board::drawn(".....OOO|||.....O|...O|O.OOOOOO|..OOOOO")
        );
    }
}
