//! The pushes that compete for a place in a sweep's next beam.

use crate::grid::Direction;
use crate::sokoban::bitboard::Spot;
use crate::sokoban::meter::held;
use crate::sokoban::solver::strategy::Coverage;

/// Positions on the solution itself are few, and the sweep is lost without them.
const LEAST_WIDTH_ON_SOLUTION: usize = 64;
/// Positions beyond the near tiers seldom come back, and get one part in this many of the width.
const FAR_PART: usize = 4;
/// Most candidates turn out to be dead or known, so this many are kept for each place.
const CANDIDATES_A_PLACE: usize = 4;

#[derive(Clone, Copy)]
pub struct ScoredPush {
    /// Less is better.
    pub score: i32,
    /// An index into the beam.
    pub parent: u32,
    pub moves: u32,
    pub from: Spot,
    pub side: Direction,
}

struct Tier {
    width: usize,
    candidates: Vec<ScoredPush>,
    /// A score that has already proved too high.
    cutoff: i32,
}

#[derive(Default)]
pub struct Tiers {
    /// By the number of displaced boxes. The last is for any greater number.
    tiers: Vec<Tier>,
    /// Partial once a candidate has been left out for lack of room.
    pub coverage: Coverage,
}

impl Tiers {
    pub fn new(near_tiers: usize, width: usize) -> Self {
        let widths = std::iter::once(width.max(LEAST_WIDTH_ON_SOLUTION))
            .chain(std::iter::repeat_n(width, near_tiers))
            .chain([width.div_ceil(FAR_PART)]);
        let tier = |width| Tier {
            width,
            candidates: Vec::new(),
            cutoff: i32::MAX,
        };
        Self {
            tiers: widths.map(tier).collect(),
            coverage: Coverage::Complete,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tiers.iter().map(|tier| held(&tier.candidates)).sum()
    }

    /// `displaced` is `None` beyond the near tiers.
    #[inline]
    pub fn offer(&mut self, displaced: Option<usize>, candidate: ScoredPush) {
        let index = displaced.unwrap_or(self.tiers.len() - 1);
        let tier = &mut self.tiers[index];
        if candidate.score < tier.cutoff {
            tier.candidates.push(candidate);
            if tier.candidates.len() > 2 * CANDIDATES_A_PLACE * tier.width {
                tier.drop_worse_half();
                self.coverage = Coverage::Partial;
            }
        }
    }

    /// Empties each tier, best first, until `admit` has taken as many as there is room for.
    pub fn admit_best(&mut self, admit: &mut dyn FnMut(ScoredPush) -> bool) {
        for tier in &mut self.tiers {
            tier.candidates.sort_unstable_by_key(|it| it.score);
            let mut room = tier.width;
            for candidate in tier.candidates.drain(..) {
                if room == 0 {
                    self.coverage = Coverage::Partial;
                    break;
                }
                room -= usize::from(admit(candidate));
            }
            tier.cutoff = i32::MAX;
        }
    }
}

impl Tier {
    fn drop_worse_half(&mut self) {
        let kept = self.candidates.len() / 2;
        let (_, first_dropped, _) =
            (self.candidates).select_nth_unstable_by_key(kept, |it| it.score);
        self.cutoff = first_dropped.score;
        self.candidates.truncate(kept);
    }
}
