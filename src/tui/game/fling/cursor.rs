//! How the Fling cursor moves from ball to ball. It keeps four promises:
//!
//! 1. The opposite arrow takes a move back.
//! 2. Otherwise an arrow goes to the nearest ball that way, and never passes over one.
//! 3. The arrows reach every ball.
//! 4. After a fling it rests on a ball that can be flung, and such a ball wins any tie.

use std::collections::{HashMap, HashSet};

use crate::fling::Board;
use crate::grid::{Direction, Square};
use crate::tui::game::hand::{next_piece, offset};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BallCursor {
    ball: Square,
    /// Each arrow that led here, with the ball that it left. The ball nearest to the right of a
    /// ball need not have that one as its nearest to the left, so the way back is remembered.
    trail: Vec<(Square, Direction)>,
}

/// Whether a ball at exactly 45° lies ahead for both of the arrows beside it, or for only one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Diagonals {
    Shared,
    Divided,
}

fn can_be_flung(board: Board, ball: Square) -> bool {
    board.flings().any(|fling| fling.ball == ball)
}

/// How far one square lies from another in a direction, and how far to the side.
fn offset_towards(from: Square, to: Square, direction: Direction) -> (i32, i32) {
    let (rows, columns) = offset(from, to);
    let (down, right) = direction.offset();
    let (down, right) = (i32::from(down), i32::from(right));
    (rows * down + columns * right, rows * right - columns * down)
}

/// The nearest ball within 45°, or failing that the nearest on that side at all. If the way to it
/// would pass over another, it is that one instead.
fn neighbour(
    board: Board,
    from: Square,
    direction: Direction,
    diagonals: Diagonals,
) -> Option<Square> {
    let placed = board
        .balls()
        .map(|ball| (ball, offset_towards(from, ball, direction)));
    let ahead: Vec<_> = placed.filter(|&(_, (along, _))| along > 0).collect();
    let rank = |&(ball, (along, across)): &(Square, (i32, i32))| {
        (
            along * along + across * across,
            !can_be_flung(board, ball),
            across,
        )
    };
    let is_aside = |(along, across): (i32, i32)| {
        across.abs() > along || across == along && diagonals == Diagonals::Divided
    };
    let &(_, (far, side)) = ahead.iter().min_by_key(|it| (is_aside(it.1), rank(it)))?;
    let is_on_the_way = |&(_, (along, across)): &(Square, (i32, i32))| {
        along <= far && (side.min(0)..=side.max(0)).contains(&across)
    };
    let first = ahead.into_iter().filter(is_on_the_way).min_by_key(rank);
    first.map(|(ball, _)| ball)
}

/// Whether arrows that never turn straight back lead from each ball to every other.
fn reaches_every_ball(board: Board, diagonals: Diagonals) -> bool {
    let links = |ball| Direction::ALL.map(|way| neighbour(board, ball, way, diagonals));
    let links: HashMap<_, _> = board.balls().map(|ball| (ball, links(ball))).collect();
    board.balls().all(|start| {
        let (mut seen, mut open) = (HashSet::new(), vec![(start, None)]);
        while let Some((ball, back)) = open.pop() {
            if seen.insert((ball, back)) {
                let ways = Direction::ALL.into_iter().filter(|&way| Some(way) != back);
                open.extend(
                    ways.filter_map(|way| {
                        Some((links[&ball][way as usize]?, Some(way.opposite())))
                    }),
                );
            }
        }
        let reached: HashSet<_> = seen.into_iter().map(|(ball, _)| ball).collect();
        reached.len() == board.ball_count()
    })
}

/// Sharing feels right, but on about one board in 300 two arrows to one ball leave another ball
/// with none.
fn diagonals(board: Board) -> Diagonals {
    match reaches_every_ball(board, Diagonals::Shared) {
        true => Diagonals::Shared,
        false => Diagonals::Divided,
    }
}

impl BallCursor {
    pub fn on(ball: Square) -> Self {
        let trail = Vec::new();
        Self { ball, trail }
    }

    pub fn nearest(board: Board, square: Square) -> Self {
        let distance = |&ball: &Square| square.manhattan_distance(ball);
        Self::on(board.balls().min_by_key(distance).unwrap_or(square))
    }

    /// On the nearest ball that can be flung, or if there is none the nearest of all.
    pub fn nearest_to_fling(board: Board, square: Square) -> Self {
        let rank = |&ball: &Square| (!can_be_flung(board, ball), square.manhattan_distance(ball));
        Self::on(board.balls().min_by_key(rank).unwrap_or(square))
    }

    pub fn ball(&self) -> Square {
        self.ball
    }

    pub fn go(&mut self, board: Board, direction: Direction) {
        if let Some((earlier, _)) = self.trail.pop_if(|it| it.1 == direction.opposite()) {
            self.ball = earlier;
        } else if let Some(next) = neighbour(board, self.ball, direction, diagonals(board)) {
            self.trail.push((self.ball, direction));
            self.ball = next;
        }
    }

    /// To the next ball in reading order, going round. It skips none, since scripts count Tabs.
    pub fn go_to_next(&mut self, board: Board) {
        *self = Self::on(next_piece::<Board>(&board, self.ball).unwrap_or(self.ball));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::fling::Shape;

    fn boards() -> impl Strategy<Value = Board> {
        let squares = (0..7u8, 0..8u8).prop_map(|(row, column)| Square::new(row, column));
        prop::collection::vec(squares, 1..16).prop_map(|balls| Board::new(Shape::Wide, balls))
    }

    /// The balls that pressing arrows can lead to, found by pressing them.
    fn reached_by_arrows(board: Board, start: Square) -> HashSet<Square> {
        let (mut seen, mut open) = (HashSet::new(), vec![BallCursor::on(start)]);
        while let Some(cursor) = open.pop() {
            if seen.insert((cursor.ball, cursor.trail.last().map(|it| it.1))) {
                open.extend(Direction::ALL.map(|way| {
                    let mut next = cursor.clone();
                    next.go(board, way);
                    next
                }));
            }
        }
        seen.into_iter().map(|(ball, _)| ball).collect()
    }

    #[track_caller]
    fn assert_is_nearest(board: Board, from: Square, way: Direction, to: Square) {
        let (far, side) = offset_towards(from, to, way);
        let others = board.balls().filter(|&ball| ball != to);
        let placed = others.map(|ball| offset_towards(from, ball, way));
        for (along, across) in placed.filter(|it| it.0 > 0) {
            assert!(far > 0, "the cursor did not move");
            let is_between = along <= far && (side.min(0)..=side.max(0)).contains(&across);
            assert!(!is_between, "a ball was passed over");
            let is_nearer = along * along + across * across < far * far + side * side;
            assert!(across.abs() >= along || !is_nearer, "not the nearest");
        }
    }

    #[test]
    fn the_way_back_comes_before_the_nearest_ball() {
        let (board, corner) = (Board::drawn("O|OO"), Square::default());
        let mut cursor = BallCursor::on(corner);
        cursor.go(board, Direction::Right);
        let mut afresh = BallCursor::on(cursor.ball);
        cursor.go(board, Direction::Left);
        afresh.go(board, Direction::Left);
        assert_eq!([cursor.ball, afresh.ball], [corner, Square::new(1, 0)]);
    }

    #[test]
    fn a_ball_that_two_diagonals_would_hide_is_reached() {
        let board = Board::drawn("O||.O||...O..O|O.....O");
        assert!(!reaches_every_ball(board, Diagonals::Shared));
        assert_eq!(reached_by_arrows(board, Square::default()).len(), 6);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_move_is_to_the_nearest_ball_and_is_undone_by_the_opposite_arrow(
            board in boards(),
            ways in prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 12),
        ) {
            let mut cursor = BallCursor::nearest(board, Square::default());
            for way in ways {
                let from = cursor.ball;
                let is_return = cursor.trail.last().is_some_and(|it| it.1 == way.opposite());
                cursor.go(board, way);
                if !is_return {
                    assert_is_nearest(board, from, way, cursor.ball);
                }
                if cursor.ball != from {
                    let mut back = cursor.clone();
                    back.go(board, way.opposite());
                    prop_assert_eq!(back.ball, from);
                }
            }
        }

        #[test]
        fn the_arrows_reach_every_ball(board in boards()) {
            prop_assert!(reaches_every_ball(board, diagonals(board)));
        }

        #[test]
        fn the_cursor_rests_on_a_ball_that_can_be_flung(board in boards()) {
            let cursor = BallCursor::nearest_to_fling(board, Square::new(3, 3));
            prop_assert_eq!(can_be_flung(board, cursor.ball), board.flings().count() > 0);
        }

        #[test]
        fn tab_visits_every_ball_in_reading_order(board in boards()) {
            let mut cursor = BallCursor::on(board.balls().max().unwrap());
            for ball in board.balls() {
                cursor.go_to_next(board);
                prop_assert_eq!(cursor.ball, ball);
            }
        }
    }
}
