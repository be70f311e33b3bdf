//! A beam search for crowded boards. They have solutions in plenty, and yet a depth-first search
//! that makes one bad early fling can spend minutes below it. It proves nothing.

use super::bits::{self, Successors};
use super::{Board, Fling, Solver, stranded};
use crate::search::{Budget, Furthest, Outcome, Search, Solution};

/// With fewer balls the exact search is as quick.
const FEWEST_BALLS: usize = 17;
/// The positions kept at each depth, in one try after another.
const WIDTHS: [usize; 5] = [4, 16, 64, 256, 1024];
/// What one more possible fling is worth, in squared distance from the balls' centre.
const WORTH_OF_A_FLING: i32 = 12;

/// Flings that leave only this many balls, if a beam finds some before the budget ends.
pub fn play_down_to(board: Board, left: usize, budget: &Budget) -> Option<Vec<Fling>> {
    let widths = WIDTHS
        .into_iter()
        .filter(|_| board.ball_count() >= FEWEST_BALLS);
    widths
        .into_iter()
        .find_map(|width| beam(board, left, width, budget))
}

fn beam(board: Board, left: usize, width: usize, budget: &Budget) -> Option<Vec<Fling>> {
    let mut successors = Successors::new();
    // Each position, with the index of its parent in the layer before.
    let mut layers = vec![vec![(board.bits(), 0)]];
    for _ in left..board.ball_count() {
        budget.check().ok()?;
        let mut next = Vec::new();
        for (parent, &(balls, _)) in layers.last()?.iter().enumerate() {
            let hopeful = successors
                .of(balls)
                .filter(|&it| stranded::fewest_left_at_least(it) <= left);
            next.extend(hopeful.map(|it| (it, parent)));
        }
        budget.add_positions(next.len() as u64);
        next.sort_unstable();
        next.dedup_by_key(|it| it.0);
        next.sort_by_cached_key(|it| awkwardness(it.0));
        next.truncate(width);
        layers.push(next);
    }
    let (mut at, mut flings) = (*layers.pop()?.first()?, Vec::new());
    for layer in layers.iter().rev() {
        let (ball, direction) = successors.fling(layer[at.1].0, at.0);
        flings.insert(0, Fling { ball, direction });
        at = layer[at.1];
    }
    Some(flings)
}

/// Lower for balls that keep together and have many flings. It compares boards of equally many balls.
fn awkwardness(balls: u64) -> i32 {
    let (mut rows, mut columns, mut squares) = (0, 0, 0);
    for ball in bits::squares(balls) {
        let (row, column) = (i32::from(ball.row), i32::from(ball.column));
        (rows, columns, squares) = (
            rows + row,
            columns + column,
            squares + row * row + column * column,
        );
    }
    let flings: u32 = bits::can_go(balls).map(u64::count_ones).iter().sum();
    let count = balls.count_ones() as i32;
    count * (squares - WORTH_OF_A_FLING * flings as i32) - rows * rows - columns * columns
}

/// Finds any solution: by a beam if it can, and otherwise by the exact search.
pub struct BeamFirst {
    board: Board,
    has_tried_beams: bool,
    exact: Solver,
}

impl BeamFirst {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            has_tried_beams: false,
            exact: Solver::new(board),
        }
    }
}

impl Search<Fling> for BeamFirst {
    fn run(&mut self, budget: &Budget) -> Outcome<Fling> {
        if !self.has_tried_beams
            && let Some(moves) = play_down_to(self.board, 1, budget)
        {
            return Outcome::Solved(Solution {
                moves,
                optimal: true,
            });
        }
        self.has_tried_beams |= budget.check().is_ok();
        self.exact.run(budget)
    }

    /// The narrowest beam's best play, which takes a few milliseconds at most.
    fn furthest(&mut self) -> Option<Furthest<Fling>> {
        let play = |left| beam(self.board, left, WIDTHS[0], &Budget::unlimited());
        let moves = (2..self.board.ball_count()).find_map(play)?;
        let goal_order = Vec::new();
        Some(Furthest { moves, goal_order })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fling::Shape;
    use crate::puzzle::Puzzle;
    use crate::recipe::Dice;

    #[test]
    fn a_beam_wins_crowded_boards_by_legal_flings() {
        let mut dice = Dice::new(4);
        for balls in 24..50 {
            let board = Board::random([Shape::Wide, Shape::Tall][balls % 2], balls, &mut dice);
            let (flings, mut end) = (play_down_to(board, 1, &Budget::unlimited()), board);
            board.replay(&mut end, &flings.unwrap()).unwrap();
            assert!(board.is_won(&end), "{board:?}");
        }
    }

    #[test]
    fn a_crowded_board_that_is_lost_is_left_to_the_exact_search() {
        let board = Board::drawn("OOOOO|OOOOO|OOOOO|OOOOO||.......O");
        assert_eq!(
            BeamFirst::new(board).run(&Budget::unlimited()),
            Outcome::Unsolvable
        );
    }
}
