//! Which strategies take part in a search, and with what share of the work.
//!
//! Each was run alone on some hundreds of levels by several authors. These are the ones that between
//! them solved the most, with shares rounded from those that did best on each kind of level.

use std::ops::RangeInclusive;

use super::bidirectional::Bidirectional;
use super::direct::DirectPacking;
use super::fess::{
    IdleBoxes, MeetInMiddle, Objective, PlannedPacking, RemovalOrder, SinkRule, Supply,
};
use super::repair::LocalRepair;
use super::strategy::{Deferred, Seed, Strategy};
use crate::recipe::Dice;
use crate::sokoban::bitboard::{LevelAnalysis, Mode, Pricing};
use crate::sokoban::cost::{MILLISECOND, Work};

/// With fewer layouts of boxes than this, most of those that matter can simply be visited.
const TINY_BELOW: f64 = 3e8;

/// With fewer squares than this there is seldom a goal room, and searching from both ends pays best.
const CRAMPED_BELOW: u32 = 70;

/// Boxes that start nearer than this many pushes to a goal, on average, leave a packing plan nowhere
/// to bring them from.
const NEAR_BELOW: usize = 2;

/// Beyond this many boxes, pricing every move exactly costs more than it teaches.
const MOST_BOXES_PRICED_EXACTLY: u32 = 40;

/// With fewer boxes a window is most of the level, and with more its matching is too slow.
const BOXES_FOR_REPAIR: RangeInclusive<u32> = 12..=500;
/// On a larger floor than this, each repair spends most of its time on floor that it does not touch.
const MOST_SPOTS_FOR_REPAIR: usize = 2048;

/// Most levels are solved before a reserve would have finished setting up.
const RESERVES_JOIN_AT: Work = 2 * MILLISECOND;

/// The share of a strategy that soon succeeds or gives up. On a huge level, another's first step
/// can take longer than that.
const BEFORE_ALL: u64 = u64::MAX;

#[derive(Clone, Copy)]
pub enum LevelKind {
    Tiny,
    Cramped,
    /// Roomy, with the boxes starting among the goals.
    Near,
    /// Roomy, with the boxes starting away from the goals.
    Far,
}

impl LevelKind {
    pub fn of<const N: usize>(analysis: &LevelAnalysis<N>) -> Self {
        let floor = &analysis.floor;
        let (squares, boxes) = (floor.squares.count(), floor.goals.count());
        let total_distance = || -> usize {
            let distance = analysis
                .lone_box
                .distance_map(floor, Mode::Pull, floor.goals);
            floor
                .origins
                .into_iter()
                .map(|spot| usize::from(distance[spot]))
                .sum()
        };
        let choices = (0..boxes).map(|placed| f64::from(squares - placed) / f64::from(placed + 1));
        match squares {
            _ if choices.product::<f64>() < TINY_BELOW => Self::Tiny,
            ..CRAMPED_BELOW => Self::Cramped,
            _ if total_distance() < NEAR_BELOW * floor.goals.len() => Self::Near,
            _ => Self::Far,
        }
    }
}

pub struct LineupEntry {
    pub variant: Variant,
    pub shares: WorkShares,
    /// It waits until the others have had this much work for each share.
    pub joins_at: Work,
}

/// A strategy's part of the work, relative to the others, on a level of each kind.
pub struct WorkShares {
    pub tiny: u64,
    pub cramped: u64,
    pub near: u64,
    pub far: u64,
}

impl WorkShares {
    pub fn on(&self, kind: LevelKind) -> u64 {
        [self.tiny, self.cramped, self.near, self.far][kind as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Variant {
    PlannedPacking {
        sink: SinkRule,
        idle: IdleBoxes,
        supply: Supply,
    },
    MeetInMiddle {
        scatter: Mode,
        objective: Objective,
        pricing: Pricing,
    },
    Bidirectional,
    DirectPacking,
    LocalRepair,
}

#[rustfmt::skip]
pub const LINEUP: [LineupEntry; 11] = [
    LineupEntry { shares: WorkShares { tiny: 0, cramped: 0, near: BEFORE_ALL, far: BEFORE_ALL }, joins_at: 0,
        variant: Variant::DirectPacking },
    LineupEntry { shares: WorkShares { tiny: 1, cramped: 1, near: 2, far: 6 }, joins_at: 0,
        variant: Variant::PlannedPacking { idle: IdleBoxes::Far, supply: Supply::Present,
            sink: SinkRule { share: 50, distance: 6, priority: RemovalOrder::Furthest } } },
    LineupEntry { shares: WorkShares { tiny: 6, cramped: 4, near: 2, far: 1 }, joins_at: 0,
        variant: Variant::MeetInMiddle { scatter: Mode::Pull, objective: Objective::Off, pricing: Pricing::Rough } },
    LineupEntry { shares: WorkShares { tiny: 4, cramped: 2, near: 4, far: 1 }, joins_at: 0,
        variant: Variant::MeetInMiddle { scatter: Mode::Push, objective: Objective::Off, pricing: Pricing::Exact } },
    LineupEntry { shares: WorkShares { tiny: 16, cramped: 4, near: 2, far: 1 }, joins_at: 0,
        variant: Variant::Bidirectional },
    LineupEntry { shares: WorkShares { tiny: 1, cramped: 5, near: 3, far: 3 }, joins_at: RESERVES_JOIN_AT,
        variant: Variant::MeetInMiddle { scatter: Mode::Pull, objective: Objective::Apart, pricing: Pricing::Exact } },
    LineupEntry { shares: WorkShares { tiny: 0, cramped: 1, near: 1, far: 1 }, joins_at: RESERVES_JOIN_AT,
        variant: Variant::MeetInMiddle { scatter: Mode::Push, objective: Objective::Apart, pricing: Pricing::Exact } },
    LineupEntry { shares: WorkShares { tiny: 0, cramped: 0, near: 0, far: 2 }, joins_at: RESERVES_JOIN_AT,
        variant: Variant::PlannedPacking { idle: IdleBoxes::Near, supply: Supply::Present,
            sink: SinkRule { share: 90, distance: 10, priority: RemovalOrder::Unblocking } } },
    LineupEntry { shares: WorkShares { tiny: 0, cramped: 1, near: 2, far: 1 }, joins_at: RESERVES_JOIN_AT,
        variant: Variant::MeetInMiddle { scatter: Mode::Pull, objective: Objective::OffAdvised, pricing: Pricing::Exact } },
    LineupEntry { shares: WorkShares { tiny: 0, cramped: 1, near: 1, far: 3 }, joins_at: 0,
        variant: Variant::PlannedPacking { idle: IdleBoxes::Far, supply: Supply::Origin,
            sink: SinkRule { share: 50, distance: 6, priority: RemovalOrder::Furthest } } },
    LineupEntry { shares: WorkShares { tiny: 0, cramped: 1, near: 12, far: 2 }, joins_at: RESERVES_JOIN_AT,
        variant: Variant::LocalRepair },
];

/// The search for a core joins these once the player has moved.
pub const CORE_SHARES: WorkShares = WorkShares {
    tiny: 4,
    cramped: 4,
    near: 4,
    far: 4,
};

/// One of those that search a tree, each as likely as another.
pub fn any_variant<const N: usize>(analysis: &LevelAnalysis<N>, dice: &mut Dice) -> Variant {
    let variants = LINEUP.iter().map(|entry| entry.variant);
    let searches = |it: &Variant| {
        !matches!(it, Variant::DirectPacking | Variant::LocalRepair) && it.suits(analysis)
    };
    let chosen = dice.pick(&Vec::from_iter(variants.filter(searches)));
    chosen.expect("a variant that suits any level")
}

impl Variant {
    /// Whether it has anything to add to the others.
    pub fn suits<const N: usize>(self, analysis: &LevelAnalysis<N>) -> bool {
        let floor = &analysis.floor;
        match self {
            Self::PlannedPacking { supply, .. } => {
                supply == Supply::Present || floor.starts != floor.origins
            }
            Self::DirectPacking => floor.goals.count() > MOST_BOXES_PRICED_EXACTLY,
            Self::LocalRepair => {
                BOXES_FOR_REPAIR.contains(&floor.goals.count())
                    && floor.numbering.spots() <= MOST_SPOTS_FOR_REPAIR
            }
            _ => true,
        }
    }

    /// Whether another seed makes it search differently.
    pub fn is_seeded(self) -> bool {
        matches!(
            self,
            Self::PlannedPacking { .. } | Self::MeetInMiddle { .. } | Self::LocalRepair
        )
    }

    pub fn start<const N: usize>(
        self,
        analysis: &LevelAnalysis<N>,
        seed: Seed,
    ) -> Box<dyn Strategy<N>> {
        match self {
            Self::PlannedPacking { sink, idle, supply } => {
                Box::new(PlannedPacking::new(analysis, sink, idle, supply, seed))
            }
            Self::MeetInMiddle {
                scatter,
                objective,
                pricing,
            } => {
                let is_affordable = analysis.floor.goals.count() <= MOST_BOXES_PRICED_EXACTLY;
                let pricing = if is_affordable {
                    pricing
                } else {
                    Pricing::Rough
                };
                Box::new(MeetInMiddle::new(
                    analysis, scatter, objective, pricing, seed,
                ))
            }
            Self::Bidirectional => Box::new(Deferred::new(Bidirectional::new)),
            Self::LocalRepair => Box::new(LocalRepair::new(analysis, seed)),
            Self::DirectPacking => Box::new(DirectPacking::new(&analysis.floor)),
        }
    }
}
