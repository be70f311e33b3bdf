//! The ball or the corner that can never be cleared, if there is one.

use rustc_hash::FxHashSet;

use crate::explanation::{Cause, Explanation};
use crate::fling::bits::{self, Successors};
use crate::fling::{Board, stranded};

/// Listing this many positions takes a few milliseconds.
const MOST_POSITIONS: usize = 200_000;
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
            let corners = corners(board).filter(|corner| corner & board.bits() == group);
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
    let reachable = reachable(board);
    let unmoved = reachable.as_ref().and_then(|boards| {
        let unmoved = boards.iter().fold(board.bits(), |all, balls| all & balls);
        (unmoved != 0).then(|| shade(board, Cause::UnmovedBall, unmoved))
    });
    let by_rule = || Some(shade(board, Cause::Corner, board.cornered()?));
    let by_search = || {
        let boards = reachable.as_ref()?;
        let is_never_cleared = |&corner: &u64| {
            let is_divided = |balls: &u64| balls & corner != 0 && balls & !corner != 0;
            corner.count_ones() <= LARGEST_CORNER && boards.iter().all(is_divided)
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

/// Every position that can follow, this one included, unless there are too many.
fn reachable(board: Board) -> Option<Vec<u64>> {
    let (mut found, mut seen) = (vec![board.bits()], FxHashSet::default());
    let mut successors = Successors::new();
    for next in 0..MOST_POSITIONS {
        let Some(&balls) = found.get(next) else {
            return Some(found);
        };
        found.extend(successors.of(balls).filter(|&after| seen.insert(after)));
        if found.len() > MOST_POSITIONS {
            break;
        }
    }
    None
}
