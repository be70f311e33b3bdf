//! The guide that unpacks the goals, in order to learn how to pack them.
//!
//! It pulls boxes from the finished level. A box that gets well clear, to where boxes start, leaves
//! the board and uses up that starting square. What has to be pulled aside first shows where boxes
//! must be parked on the way in.

use std::cmp::Reverse;

use super::guide::{Advisor, Child, Guide, Nominee, Rank, Returns, Scene};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{
    Bits, Floor, Islands, Lanes, Openness, Spot, SpotMap, Stop, Way, matching,
};
use crate::sokoban::solver::deadlock;
use crate::sokoban::solver::meter::Meter;
use crate::sokoban::solver::workshop::Survey;

/// When a box counts as clear of the goals. No one choice suits every level.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The box can be pulled to this percentage of the unused starts that could feed its square.
    pub share: u32,
    /// It leaves at least this many pulls away. Nearer exits make plans unrealistically easy.
    pub distance: u16,
    pub priority: Priority,
}

/// Which box leaves first, of several that would leave the floor in as many regions.
#[derive(Clone, Copy, Debug)]
pub enum Priority {
    /// The one with the longest way out.
    Furthest,
    /// The one that most frees the player, and then the one with the shortest way out.
    Unblocking,
}

pub struct Peel<const N: usize> {
    exit: Exit,
    goal_distance: SpotMap<u16>,
    /// For each square asked about, the starts from which a lone box can be pushed to it.
    feeders: Vec<Option<Box<Bits<N>>>>,
    feeders_known: usize,
    returns: Returns<N>,
    /// Buffers.
    islands: Islands,
    claims: Vec<Bits<N>>,
    holders: Vec<Spot>,
    sinks: Vec<Stop>,
}

impl<const N: usize> Peel<N> {
    pub fn new(survey: &Survey<N>, exit: Exit) -> Self {
        let floor = &survey.floor;
        Self {
            exit,
            goal_distance: survey.lanes.distance_map(floor, Way::Pull, floor.goals),
            feeders: vec![None; floor.frame.spots()],
            feeders_known: 0,
            returns: Returns::new(survey),
            islands: Islands::new(floor),
            claims: Vec::new(),
            holders: Vec::new(),
            sinks: Vec::new(),
        }
    }

    fn feeders(
        &mut self,
        survey: &Survey<N>,
        spot: Spot,
        meter: &mut Meter,
    ) -> Result<Bits<N>, GaveUp> {
        if self.feeders[spot.index()].is_none() {
            meter.spend_and_check(Meter::spread_cost(N))?;
            self.feeders_known += 1;
        }
        Ok(**self.feeders[spot.index()].get_or_insert_with(|| {
            Box::new(
                survey
                    .lanes
                    .spread(&survey.floor, Way::Pull, Bits::<N>::only(spot))
                    .any()
                    & survey.floor.starts,
            )
        }))
    }

    /// Where this box may leave the board, if anywhere.
    fn sink(
        &mut self,
        scene: &Scene<N>,
        stops: &[Stop],
        unused: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Stop>, GaveUp> {
        const MOST_SINKS_TRIED: usize = 4;
        let from = stops[0].from;
        let mut reached = Bits::<N>::EMPTY;
        self.sinks.clear();
        for stop in stops
            .iter()
            .filter(|stop| unused.has(stop.to) && stop.to != from)
        {
            if !reached.has(stop.to) && stop.length >= self.exit.distance {
                self.sinks.push(*stop);
            }
            reached.insert(stop.to);
        }
        let possible = (self.feeders(scene.survey, from, meter)? & unused) - scene.stance.boxes;
        if self.sinks.is_empty() || reached.count() * 100 < possible.count() * self.exit.share {
            return Ok(None);
        }
        self.claims.clear();
        for spot in scene.stance.boxes.without(from) {
            let claim = self.feeders(scene.survey, spot, meter)?;
            self.claims.push(claim);
        }
        for sink in self.sinks.iter().rev().take(MOST_SINKS_TRIED) {
            meter.spend_and_check(self.claims.len() as u64 * (10 + 3 * N as u64))?;
            if matching::unmatched(&self.claims, unused.without(sink.to), &mut self.holders)
                .is_none()
            {
                return Ok(Some(*sink));
            }
        }
        Ok(None)
    }

    /// One move for each box that can leave the board.
    fn offer_removals(
        &mut self,
        scene: &Scene<N>,
        tally: Tally,
        unused: Bits<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let mut leaver = Nominee::NONE;
        for stops in scene.trips.by_box() {
            let Some(sink) = self.sink(scene, stops, unused, meter)? else {
                continue;
            };
            let (near, openness) = (
                self.goal_distance[sink.from],
                scene.trips.openness_without(sink.from),
            );
            let (exits, length) = (
                neighbours(&scene.survey.floor, sink.from),
                i32::from(sink.length),
            );
            let priority = match self.exit.priority {
                Priority::Furthest => (0, 0, -length),
                Priority::Unblocking => (openness.blocked_loops, -exits, length),
            };
            leaver.offer(
                (near == 0, exits == 1, openness.regions, priority),
                children.len(),
            );
            children.push(Child {
                vanishes: true,
                ..scene.child(&sink, tally.without(near).rank(openness), false)
            });
        }
        leaver.advise(Advisor::Progress, children);
        Ok(())
    }

    /// Every pull. The advice is to park a box that is on a goal, if possible where it can leave from.
    fn offer_pulls(
        &mut self,
        scene: &Scene<N>,
        tally: Tally,
        unused: Bits<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let floor = &scene.survey.floor;
        meter.spend_and_check(4 * Meter::spread_cost(N))?;
        let lanes = Lanes::new(floor, &mut self.islands, floor.squares - scene.stance.boxes);
        let clear = lanes.spread(floor, Way::Push, unused).any();
        let mut parker = Nominee::NONE;
        for stops in scene.trips.by_box() {
            let (from, first) = (stops[0].from, children.len());
            let (near, in_dead_end) = (self.goal_distance[from], neighbours(floor, from) == 1);
            for stop in stops {
                let far = self.goal_distance[stop.to];
                let rank = tally.without(near).with(far).rank(stop.openness);
                if near == 0 && far > 0 && stop.openness.is_no_worse_than(scene.openness) {
                    parker.offer(
                        (in_dead_end, !clear.has(stop.to), Reverse(stop.length), rank),
                        children.len(),
                    );
                }
                children.push(scene.child(stop, rank, true));
            }
            self.returns.advise_explorer(
                scene,
                stops,
                &mut children[first..],
                Rank::WORST,
                meter,
            )?;
        }
        parker.advise(Advisor::Progress, children);
        Ok(())
    }
}

/// The floor squares that share an edge with this one. A dead end has one.
fn neighbours<const N: usize>(floor: &Floor<N>, spot: Spot) -> i32 {
    let is_floor = |&side: &Direction| floor.next(spot, side) != Spot::WALL;
    Direction::ALL.into_iter().filter(is_floor).count() as i32
}

/// What a position's rank counts, apart from how open it is.
#[derive(Clone, Copy)]
struct Tally {
    boxes: u32,
    on_goal: u32,
    distance: u32,
}

impl Tally {
    const NONE: Self = Self {
        boxes: 0,
        on_goal: 0,
        distance: 0,
    };

    /// With one more box, this far from a goal.
    fn with(self, distance: u16) -> Self {
        Self {
            boxes: self.boxes + 1,
            on_goal: self.on_goal + u32::from(distance == 0),
            distance: self.distance + u32::from(distance),
        }
    }

    fn without(self, distance: u16) -> Self {
        Self {
            boxes: self.boxes - 1,
            on_goal: self.on_goal - u32::from(distance == 0),
            distance: self.distance - u32::from(distance),
        }
    }

    fn rank(self, openness: Openness) -> Rank {
        let (regions, loops) = (openness.regions as u32, openness.blocked_loops as u32);
        let far = Rank::LAST_MAX.saturating_sub(self.distance);
        Rank::new([self.boxes, regions, self.on_goal, loops, 0, far])
    }
}

impl<const N: usize> Guide<N> for Peel<N> {
    fn assess(
        &mut self,
        scene: &Scene<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let (floor, boxes) = (&scene.survey.floor, scene.stance.boxes);
        // A forward search would not undo such a pull, so a plan must not count on it.
        let last = scene.tree.node(scene.id).leg.to;
        if boxes.has(last)
            && deadlock::postpones(floor, scene.stance, scene.survey.live(Way::Push), last)
        {
            return Ok(None);
        }
        let path = scene.tree.lineage(scene.id).map(|id| scene.tree.node(id));
        let removals = path.filter(|node| !node.boxes.has(node.leg.to));
        let unused = floor.starts - removals.map(|node| node.leg.to).collect();
        let tally = boxes.into_iter().fold(Tally::NONE, |tally, spot| {
            tally.with(self.goal_distance[spot])
        });
        self.offer_removals(scene, tally, unused, children, meter)?;
        if children.is_empty() {
            self.offer_pulls(scene, tally, unused, children, meter)?;
        }
        Ok(Some(tally.rank(scene.openness)))
    }

    fn cell(&self, rank: Rank) -> Rank {
        rank.only([true, true, true, true, false, false])
    }

    fn bytes(&self) -> usize {
        self.returns.bytes() + self.feeders_known * size_of::<Bits<N>>()
    }

    fn removes_boxes(&self) -> bool {
        true
    }
}
