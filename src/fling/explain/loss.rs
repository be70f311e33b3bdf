//! The ball or the corner that can never be cleared, if there is one.

use crate::explanation::{Cause, Explanation};
use crate::fling::bits::{self, above, below, left_of, right_of};
use crate::fling::futures::Futures;
use crate::fling::{Board, stranded};

/// A larger part of the board is no longer a corner.
const LARGEST_CORNER: u32 = 20;

/// A loss that can be seen without looking ahead.
pub fn obvious(board: Board) -> Option<Explanation> {
    if board.ball_count() > 1 && board.flings().next().is_none() {
        return Some(Explanation::new(Cause::NoFling, board.balls().collect()));
    }
    let apart = board.cut_off();
    match apart.len() {
        0 => None,
        1 => Some(Explanation {
            area: apart.clone(),
            ..Explanation::new(Cause::StrandedBall, apart)
        }),
        _ => {
            let group = Board::new(board.shape(), apart).bits();
            let is_apart = |&corner: &u64| {
                let lines = above(corner) | below(corner) | left_of(corner) | right_of(corner);
                (corner | lines) & board.bits() == group && corner & group == group
            };
            let corners = corners(board).filter(is_apart);
            corners
                .min_by_key(|corner| corner.count_ones())
                .map(|corner| shade(board, Cause::Corner, corner))
        }
    }
}

/// The board must be lost. `None` if there is no simpler reason than that.
pub fn explain(board: Board) -> Option<Explanation> {
    if let Some(obvious) = obvious(board) {
        return Some(obvious);
    }
    let futures = Futures::of(board);
    let unmoved = futures.as_ref().map(Futures::unmoved);
    let unmoved = unmoved
        .filter(|&balls| balls != 0)
        .map(|balls| shade(board, Cause::UnmovedBall, balls));
    let by_rule = || Some(shade(board, Cause::Corner, board.cornered()?));
    let by_search = || {
        let futures = futures.as_ref()?;
        let is_never_cleared = |&corner: &u64| {
            let is_divided = |it: Board| it.bits() & corner != 0 && it.bits() & !corner != 0;
            corner.count_ones() <= LARGEST_CORNER && futures.positions().all(is_divided)
        };
        let corner = corners(board)
            .filter(is_never_cleared)
            .min_by_key(|corner| corner.count_ones())?;
        Some(shade(board, Cause::UnclearedCorner, corner))
    };
    unmoved.or_else(by_rule).or_else(by_search)
}

/// Every rectangle that starts in a corner, and stops short of the far sides.
fn corners(board: Board) -> impl Iterator<Item = u64> {
    let centres = bits::squares(board.squares()).map(bits::bit);
    centres
        .flat_map(stranded::quarters)
        .map(move |quarter| quarter & board.squares())
}

fn shade(board: Board, cause: Cause, area: u64) -> Explanation {
    let balls = bits::squares(board.bits() & area).collect();
    Explanation {
        area: bits::squares(area & board.squares()).collect(),
        ..Explanation::new(cause, balls)
    }
}
