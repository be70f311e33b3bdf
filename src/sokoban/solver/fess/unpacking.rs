//! The guide that unpacks the goals, in order to learn how to pack them.
//!
//! It pulls boxes from the finished level. A box that gets well clear, to where boxes start, leaves
//! the board and uses up that starting square. What has to be pulled aside first shows where boxes
//! must be parked on the way in.

use std::cmp::Reverse;

use super::guide::{Advisor, BestMove, Child, Expansion, Guide, Rank, ReversibleMoves};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, Islands, LevelAnalysis, LoneBoxMoves, Mode, Openness, Spot, SpotMap, Stop,
    matching,
};
use crate::sokoban::meter::Meter;
use crate::sokoban::{cost, deadlock};

/// When a box counts as clear of the goals. No one choice suits every level.
#[derive(Clone, Copy, Debug)]
pub struct SinkRule {
    /// The box can be pulled to this percentage of the unused starts that could feed its square.
    pub share: u32,
    /// It leaves at least this many pulls away. Nearer exits make plans unrealistically easy.
    pub distance: u16,
    pub priority: RemovalOrder,
}

/// Which box leaves first, of several that would leave the floor in as many regions.
#[derive(Clone, Copy, Debug)]
pub enum RemovalOrder {
    /// The one with the longest way out.
    Furthest,
    /// The one that most frees the player, and then the one with the shortest way out.
    Unblocking,
}

pub struct UnpackingGuide<const N: usize> {
    rule: SinkRule,
    goal_distance: SpotMap<u16>,
    /// For each square asked about, the starts from which a lone box can be pushed to it.
    sources: Vec<Option<Box<Bits<N>>>>,
    sources_known: usize,
    reversible: ReversibleMoves<N>,
    /// Buffers.
    islands: Islands,
    claims: Vec<Bits<N>>,
    holders: Vec<Spot>,
    sinks: Vec<Stop>,
}

impl<const N: usize> UnpackingGuide<N> {
    pub fn new(analysis: &LevelAnalysis<N>, rule: SinkRule) -> Self {
        let floor = &analysis.floor;
        Self {
            rule,
            goal_distance: analysis
                .lone_box
                .distance_map(floor, Mode::Pull, floor.goals),
            sources: vec![None; floor.numbering.spots()],
            sources_known: 0,
            reversible: ReversibleMoves::new(analysis),
            islands: Islands::new(floor),
            claims: Vec::new(),
            holders: Vec::new(),
            sinks: Vec::new(),
        }
    }

    fn sources(
        &mut self,
        analysis: &LevelAnalysis<N>,
        spot: Spot,
        meter: &mut Meter,
    ) -> Result<Bits<N>, GaveUp> {
        if self.sources[spot.index()].is_none() {
            meter.spend_and_check(cost::spread(N))?;
            self.sources_known += 1;
        }
        Ok(**self.sources[spot.index()].get_or_insert_with(|| {
            Box::new(analysis.sources(Mode::Push, Bits::only(spot)).any() & analysis.floor.starts)
        }))
    }

    /// Where this box may leave the board, if anywhere.
    fn sink(
        &mut self,
        node: &Expansion<N>,
        stops: &[Stop],
        unused: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<Stop>, GaveUp> {
        const MOST_SINKS_TRIED: usize = 4;
        let from = stops[0].from;
        let mut reached = Bits::<N>::EMPTY;
        self.sinks.clear();
        for stop in stops.iter().filter(|it| unused.has(it.to) && it.to != from) {
            if !reached.has(stop.to) && stop.length >= self.rule.distance {
                self.sinks.push(*stop);
            }
            reached.insert(stop.to);
        }
        let possible = (self.sources(node.analysis, from, meter)? & unused) - node.state.boxes;
        if self.sinks.is_empty() || reached.count() * 100 < possible.count() * self.rule.share {
            return Ok(None);
        }
        self.claims.clear();
        for spot in node.state.boxes.without(from) {
            let claim = self.sources(node.analysis, spot, meter)?;
            self.claims.push(claim);
        }
        for sink in self.sinks.iter().rev().take(MOST_SINKS_TRIED) {
            meter.spend_and_check(cost::sink_matching(self.claims.len(), N))?;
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
        node: &Expansion<N>,
        counts: BoxCounts,
        unused: Bits<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let mut leaver = BestMove::NONE;
        for stops in node.movegen.by_box() {
            let Some(sink) = self.sink(node, stops, unused, meter)? else {
                continue;
            };
            let near = self.goal_distance[sink.from];
            let openness = node.movegen.openness_without(sink.from);
            let exits = neighbours(&node.analysis.floor, sink.from);
            let length = i32::from(sink.length);
            let priority = match self.rule.priority {
                RemovalOrder::Furthest => (0, 0, -length),
                RemovalOrder::Unblocking => (openness.blocked_loops, -exits, length),
            };
            let key = (near == 0, exits == 1, openness.regions, priority);
            leaver.offer(key, children.len());
            children.push(Child {
                vanishes: true,
                ..node.child(&sink, counts.without(near).rank(openness), false)
            });
        }
        leaver.advise(Advisor::Main, children);
        Ok(())
    }

    /// Every pull. The advice is to park a box that is on a goal, if possible where it can leave from.
    fn offer_pulls(
        &mut self,
        node: &Expansion<N>,
        counts: BoxCounts,
        unused: Bits<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let floor = &node.analysis.floor;
        meter.spend_and_check(4 * cost::spread(N))?;
        let lone_box =
            LoneBoxMoves::new(floor, &mut self.islands, floor.squares - node.state.boxes);
        let clear = lone_box.spread(floor, Mode::Push, unused).any();
        let mut parker = BestMove::NONE;
        for stops in node.movegen.by_box() {
            let (from, first) = (stops[0].from, children.len());
            let (near, in_dead_end) = (self.goal_distance[from], neighbours(floor, from) == 1);
            for stop in stops {
                let far = self.goal_distance[stop.to];
                let rank = counts.without(near).with(far).rank(stop.openness);
                if near == 0 && far > 0 && stop.openness.is_no_worse_than(node.openness) {
                    let key = (in_dead_end, !clear.has(stop.to), Reverse(stop.length), rank);
                    parker.offer(key, children.len());
                }
                children.push(node.child(stop, rank, true));
            }
            let moves = &mut children[first..];
            (self.reversible).advise_explorer(node, stops, moves, Rank::WORST, meter)?;
        }
        parker.advise(Advisor::Main, children);
        Ok(())
    }
}

/// The floor squares that share an edge with this one. A dead end has one.
fn neighbours<const N: usize>(floor: &Floor<N>, spot: Spot) -> i32 {
    let is_floor = |&side: &Direction| floor.next(spot, side) != Spot::WALL;
    Direction::ALL.into_iter().filter(is_floor).count() as i32
}

/// What a position's rank counts, apart from how open it is.
#[derive(Clone, Copy, Default)]
struct BoxCounts {
    boxes: u32,
    on_goal: u32,
    distance: u32,
}

impl BoxCounts {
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

impl<const N: usize> Guide<N> for UnpackingGuide<N> {
    fn assess(
        &mut self,
        node: &Expansion<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let (floor, boxes) = (&node.analysis.floor, node.state.boxes);
        // A forward search would not undo such a pull, so a plan must not count on it.
        let last = node.tree.node(node.id).trip.to;
        if boxes.has(last)
            && deadlock::postpones(floor, node.state, node.analysis.live(Mode::Push), last)
        {
            return Ok(None);
        }
        let path = node.tree.lineage(node.id).map(|id| node.tree.node(id));
        let removals = path.filter(|it| !it.boxes.has(it.trip.to));
        let unused = floor.starts - removals.map(|it| it.trip.to).collect();
        let counts = boxes
            .into_iter()
            .fold(BoxCounts::default(), |counts, spot| {
                counts.with(self.goal_distance[spot])
            });
        self.offer_removals(node, counts, unused, children, meter)?;
        if children.is_empty() {
            self.offer_pulls(node, counts, unused, children, meter)?;
        }
        Ok(Some(counts.rank(node.openness)))
    }

    fn cell(&self, rank: Rank) -> Rank {
        rank.leading(4)
    }

    fn bytes(&self) -> usize {
        self.reversible.bytes() + self.sources_known * size_of::<Bits<N>>()
    }

    fn removes_boxes(&self) -> bool {
        true
    }
}
