//! How hard a board is, and whether its solution is the only one.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bits::{self, Successors};
use super::{Board, stranded};

/// Counts solutions as sequences of positions down to two balls, so that different flings with the
/// same result count once, and so does the last fling, which either ball can make.
#[derive(Default)]
pub(super) struct Census {
    counted: FxHashMap<u64, u8>,
}

impl Census {
    /// 2 stands for two or more.
    pub fn solutions(&mut self, balls: u64) -> u8 {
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
    /// None, one, or 2 for two or more.
    pub fn solution_count(self) -> u8 {
        Census::default().solutions(self.bits())
    }

    /// How many positions flings can lead to, this one included, unless it is `limit` or more.
    pub fn reachable(self, limit: usize) -> Option<usize> {
        self.count_while(|positions| positions < limit)
    }

    /// The same count, unless `may_go_on`, which is told the count so far, ever says no.
    pub fn count_while(self, mut may_go_on: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut successors = Successors::new();
        let mut layer = FxHashSet::from_iter([self.bits()]);
        let mut count = 0;
        while !layer.is_empty() {
            count += layer.len();
            let mut next = FxHashSet::default();
            for balls in layer {
                next.extend(successors.of(balls));
                if !may_go_on(count + next.len()) {
                    return None;
                }
            }
            layer = next;
        }
        Some(count)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::fling::Shape;
    use crate::recipe::Dice;

    /// Counts by the plain rules, and notes each position met.
    fn count_plainly(board: Board, met: &mut HashSet<Board>) -> usize {
        met.insert(board);
        let next: HashSet<_> = board.successors().map(|(_, next)| next).collect();
        let ways = next.into_iter().map(|next| count_plainly(next, met)).sum();
        match board.ball_count() {
            ..=1 => 1,
            2 => usize::min(ways, 1),
            _ => ways,
        }
    }

    #[test]
    fn counts_agree_with_the_plain_rules() {
        let mut dice = Dice::new(1);
        let mut tally = [0; 3];
        for round in 0..1000 {
            let board = Board::random(Shape::Wide, 2 + round % 7, &mut dice);
            let mut met = HashSet::new();
            let solutions = count_plainly(board, &mut met).min(2);
            assert_eq!(usize::from(board.solution_count()), solutions, "{board:?}");
            assert_eq!(board.reachable(met.len() + 1), Some(met.len()), "{board:?}");
            assert_eq!(board.reachable(met.len()), None, "{board:?}");
            tally[solutions] += 1;
        }
        assert!(tally.iter().all(|&boards| boards > 50), "{tally:?}");
    }
}
