//! What a feature-space search asks of its guide, and the advisors that all guides share.

use super::tree::{NodeId, Tree};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Openness, Sided, Spot, Stance, Stop, Trips, Way};
use crate::sokoban::solver::meter::Meter;
use crate::sokoban::solver::route::Leg;
use crate::sokoban::solver::workshop::Survey;

/// Six features in order of importance, packed so that a lower rank is a better position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    pub const WORST: Self = Self(u64::MAX);

    /// The first and last features count boxes or distances; those between are small.
    const BITS: [u32; 6] = [14, 8, 8, 8, 10, 16];

    /// For a last feature of which more is better: subtract it from this.
    pub const LAST_MAX: u32 = (1 << Self::BITS[5]) - 1;

    #[inline]
    pub fn new(features: [u32; 6]) -> Self {
        let fields = features.into_iter().zip(Self::BITS);
        Self(fields.fold(0, |rank, (feature, bits)| {
            rank << bits | u64::from(feature.min((1 << bits) - 1))
        }))
    }

    /// The rank with only the chosen features.
    pub fn only(self, chosen: [bool; 6]) -> Self {
        Self(self.0 & Self::new(chosen.map(|keep| if keep { u32::MAX } else { 0 })).0)
    }
}

/// Each advisor vouches for some moves, and the best of them that is not dead costs nothing.
#[derive(Clone, Copy)]
pub enum Advisor {
    /// Gains in the guide's main measure.
    Progress,
    /// Joins regions of floor.
    Joiner,
    /// Reopens a circuit round a wall.
    Unblocker,
    /// Lets the player get at another box.
    Explorer,
    /// Takes a box out of other boxes' way.
    Tidier,
    /// Clears the approach to the plan's next square.
    Opener,
    /// Gets a box out of an area that the plan is about to shut.
    Rescuer,
}

pub const ADVISORS: usize = Advisor::Rescuer as usize + 1;

/// A ranked move.
#[derive(Clone, Copy)]
pub struct Child {
    pub rank: Rank,
    pub leg: Leg,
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
pub struct Scene<'a, const N: usize> {
    pub survey: &'a Survey<N>,
    pub way: Way,
    pub tree: &'a Tree<N>,
    pub id: NodeId,
    pub stance: &'a Stance<N>,
    pub openness: Openness,
    pub trips: &'a Trips,
}

pub trait Guide<const N: usize>: Send {
    /// Ranks the position's moves into `children`, and returns its own rank, or `None` to drop it.
    fn assess(
        &mut self,
        scene: &Scene<N>,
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

    /// Such a search plays an easier game, so it neither finds solutions nor proves anything.
    fn removes_boxes(&self) -> bool {
        false
    }
}

impl<const N: usize> Scene<'_, N> {
    /// A move to this stop, with the advice on openness if it is `acceptable` to the guide.
    #[inline]
    pub fn child(&self, stop: &Stop, rank: Rank, acceptable: bool) -> Child {
        let leg = Leg {
            from: stop.from,
            to: stop.to,
            player: self.survey.floor.next(stop.to, stop.side),
        };
        let mut child = Child {
            rank,
            leg,
            vanishes: false,
            advisors: 0,
        };
        child.advise(
            Advisor::Joiner,
            acceptable & (stop.openness.regions < self.openness.regions),
        );
        child.advise(
            Advisor::Unblocker,
            acceptable & (stop.openness.blocked_loops < self.openness.blocked_loops),
        );
        child
    }
}

/// Knows which moves a lone box could take back.
pub struct Returns<const N: usize> {
    /// For each square asked about, where a box can come back to it from.
    sources: Vec<Option<Box<Sided<N>>>>,
    known: usize,
}

impl<const N: usize> Returns<N> {
    pub fn new(survey: &Survey<N>) -> Self {
        Self {
            sources: vec![None; survey.floor.frame.spots()],
            known: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.known * size_of::<Sided<N>>()
    }

    pub fn to(&mut self, scene: &Scene<N>, spot: Spot, meter: &mut Meter) -> &Sided<N> {
        self.sources[spot.index()].get_or_insert_with(|| {
            meter.spend(Meter::spread_cost(N));
            self.known += 1;
            Box::new(scene.survey.lanes.spread(
                &scene.survey.floor,
                scene.way.reversed(),
                Bits::only(spot),
            ))
        })
    }

    /// Gives the explorer's advice on one box's moves: the best that lets the player reach a new
    /// square from which another box can be moved. Each check is a flood, so only the best few get one.
    pub fn advise_explorer(
        &mut self,
        scene: &Scene<N>,
        stops: &[Stop],
        children: &mut [Child],
        worst: Rank,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        const MOST_CHECKS: usize = 3;
        let (floor, from) = (&scene.survey.floor, stops[0].from);
        meter.spend_and_check(Meter::flood_cost(N))?;
        let others = scene.stance.boxes.without(from);
        let free = floor.squares - others;
        let mut handles = Bits::EMPTY;
        for side in Direction::ALL {
            let live = *scene.survey.live(scene.way).on(side);
            let movable = floor.movable(
                scene.way,
                &Stance {
                    boxes: others,
                    reach: free,
                },
                side,
                live,
            );
            handles |= floor.shift(movable, side);
        }
        handles -= scene.stance.reach;
        let opens_region = scene.trips.openness_without(from).regions < scene.openness.regions;
        if !(handles.has(from)
            || (opens_region && floor.flood(scene.stance.reach, free).meets(handles)))
        {
            return Ok(());
        }

        let returns = self.to(scene, from, meter);
        let mut checked = None;
        for _ in 0..MOST_CHECKS {
            let eligible = stops.iter().zip(children.iter()).enumerate().filter_map(
                |(index, (stop, child))| {
                    let key = (child.rank, index);
                    (child.rank <= worst
                        && Some(key) > checked
                        && returns.on(stop.side).has(stop.to))
                    .then_some(key)
                },
            );
            checked = eligible.min();
            let Some((_, index)) = checked else { break };
            meter.spend(Meter::flood_cost(N) + 5 * stops.len() as u64);
            let leg = children[index].leg;
            if floor
                .stance(others.with(leg.to), leg.player)
                .reach
                .meets(handles)
            {
                children[index].advise(Advisor::Explorer, true);
                break;
            }
        }
        Ok(())
    }
}

/// The move that does best by some measure other than rank.
pub struct Nominee<Key>(Option<(Key, usize)>);

impl<Key: Ord> Nominee<Key> {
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
