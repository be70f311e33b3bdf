//! What a feature-space search asks of its guide, and the advisors that all guides share.

use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, LevelAnalysis, MacroMove, Mode, MoveGenerator, Openness, Sided, Spot, State, Stop,
};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::tree::{NodeId, Tree};

/// Six features in order of importance, packed so that a lower rank is a better position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    pub const WORST: Self = Self(u64::MAX);

    /// The first and last features count boxes or distances; those between are small.
    const BITS: [u32; 6] = [14, 8, 8, 8, 10, 16];

    const JITTERED_BITS: u32 = 2;

    /// For a last feature of which more is better: subtract it from this.
    pub const LAST_MAX: u32 = (1 << Self::BITS[5]) - 1;

    #[inline]
    pub fn new(features: [u32; 6]) -> Self {
        let fields = features.into_iter().zip(Self::BITS);
        Self(fields.fold(0, |rank, (feature, bits)| {
            rank << bits | u64::from(feature.min((1 << bits) - 1))
        }))
    }

    /// The rank with the lowest bits of its last feature scrambled, which reorders near equals.
    pub fn jittered(self, noise: u64) -> Self {
        Self(self.0 ^ noise >> (u64::BITS - Self::JITTERED_BITS))
    }

    /// The worst rank whose first feature is this.
    pub fn worst_with(first: u32) -> Self {
        Self(Self::new([first, 0, 0, 0, 0, 0]).0 | !Self::WORST.leading(1).0)
    }

    /// The rank with only its first features.
    pub fn leading(self, features: usize) -> Self {
        Self(self.0 & u64::MAX << Self::BITS[features..].iter().sum::<u32>())
    }

    /// The rank with only the features that are at their worst in `kept`.
    pub fn masked(self, kept: Self) -> Self {
        Self(self.0 & kept.0)
    }
}

/// Each advisor vouches for some moves, and the best of them that is not dead costs nothing.
#[derive(Clone, Copy)]
pub enum Advisor {
    /// Gains in the guide's main measure.
    Main,
    /// Joins regions of floor.
    Connectivity,
    /// Reopens a circuit round a wall.
    Loops,
    /// Lets the player get at another box.
    Explorer,
    /// Takes a box out of other boxes' way.
    Hotspot,
    /// Clears the approach to the plan's next square.
    Opener,
    /// Gets a box out of an area that the plan is about to shut.
    OutOfPlan,
}

pub const ADVISORS: usize = Advisor::OutOfPlan as usize + 1;

/// A ranked move.
#[derive(Clone, Copy)]
pub struct Child {
    pub rank: Rank,
    pub trip: MacroMove,
    /// The box leaves the board at the end of its trip.
    pub vanishes: bool,
    /// A mask of the advisors that vouch for it.
    pub advisors: u8,
}

impl Child {
    #[inline]
    pub fn advise(&mut self, advisor: Advisor, vouches: bool) {
        self.advisors |= u8::from(vouches) << advisor as u8;
    }
}

/// A position with its possible trips.
pub struct Expansion<'a, const N: usize> {
    pub analysis: &'a LevelAnalysis<N>,
    pub mode: Mode,
    pub tree: &'a Tree<N>,
    pub id: NodeId,
    pub state: &'a State<N>,
    pub openness: Openness,
    pub movegen: &'a MoveGenerator,
}

pub trait Guide<const N: usize>: Send {
    /// Ranks the position's moves into `children`, and returns its own rank, or `None` to drop it.
    /// The search notices if a position or a move is dropped, and then proves nothing.
    fn assess(
        &mut self,
        node: &Expansion<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp>;

    /// The part of a rank that names its cell.
    fn cell(&self, rank: Rank) -> Rank;

    /// The memory held.
    fn bytes(&self) -> usize;

    /// With 0, each cell is searched greedily by rank.
    fn unadvised_cost(&self) -> u32 {
        1
    }

    /// Such a search plays an easier game, so it finds no solutions.
    fn removes_boxes(&self) -> bool {
        false
    }
}

impl<const N: usize> Expansion<'_, N> {
    /// A move to this stop, with the advice on openness if it is `acceptable` to the guide.
    #[inline]
    pub fn child(&self, stop: &Stop, rank: Rank, acceptable: bool) -> Child {
        let (before, after) = (self.openness, stop.openness);
        let mut child = Child {
            rank,
            trip: stop.trip(&self.analysis.floor),
            vanishes: false,
            advisors: 0,
        };
        child.advise(
            Advisor::Connectivity,
            acceptable & (after.regions < before.regions),
        );
        let reopens_loop = after.blocked_loops < before.blocked_loops;
        child.advise(Advisor::Loops, acceptable & reopens_loop);
        child
    }
}

/// Knows which moves a lone box could take back.
pub struct ReversibleMoves<const N: usize> {
    /// For each square asked about, where a box can come back to it from.
    sources: Vec<Option<Box<Sided<N>>>>,
    known: usize,
}

impl<const N: usize> ReversibleMoves<N> {
    pub fn new(analysis: &LevelAnalysis<N>) -> Self {
        Self {
            sources: vec![None; analysis.floor.numbering.spots()],
            known: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.known * size_of::<Sided<N>>()
    }

    pub fn to(&mut self, node: &Expansion<N>, spot: Spot, meter: &mut Meter) -> &Sided<N> {
        self.sources[spot.index()].get_or_insert_with(|| {
            meter.spend(cost::spread(N));
            self.known += 1;
            Box::new(node.analysis.sources(node.mode, Bits::only(spot)))
        })
    }

    /// Gives the explorer's advice on one box's moves: the best that lets the player reach a new
    /// square from which another box can be moved. Each check is a flood, so only the best few get one.
    pub fn advise_explorer(
        &mut self,
        node: &Expansion<N>,
        stops: &[Stop],
        children: &mut [Child],
        worst: Rank,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        const MOST_CHECKS: usize = 3;
        let (floor, from) = (&node.analysis.floor, stops[0].from);
        meter.spend_and_check(cost::flood(N))?;
        let others = node.state.boxes.without(from);
        let free = floor.squares - others;
        let anywhere = State {
            boxes: others,
            reach: free,
        };
        let mut handles = Bits::EMPTY;
        for side in Direction::ALL {
            let live = *node.analysis.live(node.mode).on(side);
            handles |= floor.shift(floor.movable(node.mode, &anywhere, side, live), side);
        }
        handles -= node.state.reach;
        let opens_region = node.movegen.openness_without(from).regions < node.openness.regions;
        if !(handles.has(from)
            || (opens_region && floor.flood(node.state.reach, free).meets(handles)))
        {
            return Ok(());
        }

        let reversible = self.to(node, from, meter);
        let mut checked = None;
        for _ in 0..MOST_CHECKS {
            let can_return = |stop: &Stop| reversible.on(stop.side).has(stop.to);
            let keys = children.iter().map(|child| child.rank).zip(0..stops.len());
            let unchecked = keys.filter(|&key| key.0 <= worst && Some(key) > checked);
            checked = unchecked.filter(|key| can_return(&stops[key.1])).min();
            let Some((_, index)) = checked else { break };
            meter.spend(cost::explorer_check(stops.len(), N));
            let trip = children[index].trip;
            let after = floor.state(others.with(trip.to), trip.player);
            if after.reach.meets(handles) {
                children[index].advise(Advisor::Explorer, true);
                break;
            }
        }
        Ok(())
    }
}

/// The move that does best by some measure other than rank.
pub struct BestMove<Key>(Option<(Key, usize)>);

impl<Key: Ord> BestMove<Key> {
    pub const NONE: Self = Self(None);

    /// A lower key wins.
    #[inline]
    pub fn offer(&mut self, key: Key, index: usize) {
        if self.0.as_ref().is_none_or(|(best, _)| key < *best) {
            self.0 = Some((key, index));
        }
    }

    pub fn advise(self, advisor: Advisor, children: &mut [Child]) {
        if let Some((_, index)) = self.0 {
            children[index].advise(advisor, true);
        }
    }
}
