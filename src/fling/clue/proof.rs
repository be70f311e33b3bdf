//! The exhaustive searches behind a Fling clue. Each gives up, and proves nothing, after a fixed
//! number of positions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::clue::{Fact, Trap, WaitingBall};
use crate::fling::bits::{self, Successors};
use crate::fling::{Board, Flung, stranded};
use crate::grid::Square;
use crate::search::Budget;

/// Some milliseconds of searching. The campaign's hardest boards have a third as many.
const MOST_POSITIONS: usize = 200_000;
/// A board with more balls than this nearly always has too many plays to try, and wins that share
/// nothing. Its hint should not wait for that, so it gets a brief search.
const MOST_BALLS: usize = 18;
const MOST_POSITIONS_WHEN_CROWDED: usize = 5_000;
/// How many positions are tried between looks at the clock.
const BATCH: usize = 1024;

/// What one fling does for a fact that is still to be met.
#[derive(PartialEq, Eq)]
enum FactOutcome {
    Meets,
    RulesOut,
    None,
}

/// It remembers which positions can be won, so each further fact costs little.
pub struct FactProver<'a> {
    can_win: FxHashMap<u64, bool>,
    most_positions: usize,
    budget: &'a Budget,
}

impl<'a> FactProver<'a> {
    pub fn new(board: Board, budget: &'a Budget) -> Self {
        let most_positions = match board.ball_count() {
            ..=MOST_BALLS => MOST_POSITIONS,
            _ => MOST_POSITIONS_WHEN_CROWDED,
        };
        Self {
            can_win: FxHashMap::default(),
            most_positions,
            budget,
        }
    }

    /// Whether it is proved that no win from this board goes without the fact.
    pub fn is_in_every_win(&mut self, board: Board, fact: &Fact) -> bool {
        let (mut pending, mut seen) = (vec![board], FxHashSet::default());
        while let Some(before) = pending.pop() {
            if before.ball_count() <= 1 {
                return false;
            }
            for (fling, after) in before.successors() {
                let effect = effect(fact, Flung { fling, before }, after);
                if effect == FactOutcome::Meets {
                    continue;
                }
                match (self.can_win(after.bits()), effect) {
                    (None, _) | (Some(true), FactOutcome::RulesOut) => return false,
                    (Some(true), _) if seen.insert(after) => pending.push(after),
                    _ => {}
                }
            }
        }
        true
    }

    /// Whether flings from this board that put balls on all the squares are proved to lose.
    pub fn trap(&mut self, board: Board, squares: &[Square]) -> Option<Trap> {
        let next = board.successors().map(|(_, after)| after);
        let meeting = next.filter(|&after| has_all(after, squares));
        let losses = Vec::from_iter(meeting.map(|after| self.can_win(after.bits()) == Some(false)));
        match (losses.contains(&true), losses.contains(&false)) {
            (false, _) => None,
            (true, true) => Some(Trap::SomeLose),
            (true, false) => Some(Trap::AllLose(None)),
        }
    }

    /// `None` once the search has had its share.
    fn can_win(&mut self, balls: u64) -> Option<bool> {
        if bits::is_won(balls) || stranded::divides(balls) != 0 {
            return Some(bits::is_won(balls));
        }
        if let Some(&known) = self.can_win.get(&balls) {
            return Some(known);
        }
        let tried = self.can_win.len();
        if tried >= self.most_positions
            || tried.is_multiple_of(BATCH) && self.budget.check().is_err()
        {
            return None;
        }
        let mut can_win = false;
        for next in Successors::new().of(balls) {
            if self.can_win(next)? {
                can_win = true;
                break;
            }
        }
        self.can_win.insert(balls, can_win);
        Some(can_win)
    }
}

fn effect(fact: &Fact, flung: Flung, after: Board) -> FactOutcome {
    let rolls = flung.rolls();

    let is_met = match *fact {
        Fact::BallOn {
            square,
            waiting: Some(WaitingBall { square: ball, .. }),
        }
        | Fact::FirstUse { ball, square } => match (passes(flung, ball), passes(flung, square)) {
            (true, false) => return FactOutcome::RulesOut,
            (is_touched, _) => is_touched,
        },
        Fact::BallOn { square, .. } => rolls.iter().any(|roll| roll.to == Some(square)),
        Fact::BallsOn(ref squares) => has_all(after, squares),
        Fact::Fling { from, into } => (rolls[0].from, rolls[1].from) == (from, into),
        _ => false,
    };
    if is_met {
        FactOutcome::Meets
    } else {
        FactOutcome::None
    }
}

pub fn passes(flung: Flung, square: Square) -> bool {
    flung.each_roll().any(|roll| roll.from == square)
}

pub fn has_all(board: Board, squares: &[Square]) -> bool {
    squares.iter().all(|&square| board.has_ball(square))
}
