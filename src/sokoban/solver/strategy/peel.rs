//! The guide that unpacks the goals, in order to learn how to pack them.
//!
//! It pulls boxes from the finished level. A box that gets well clear, to where boxes start, leaves
//! the board and uses up that starting square. What has to be pulled aside first shows where boxes
//! must be parked on the way in.

use std::cmp::Reverse;

use super::guide::{Advisor, Child, Guide, Nominee, Rank, Returns, Scene};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Openness, Spot, SpotMap, Stop, Way, matching};
use crate::sokoban::solver::deadlock;
use crate::sokoban::solver::meter::Meter;
use crate::sokoban::solver::tune;
use crate::sokoban::solver::workshop::Survey;

/// When a box counts as clear of the goals. No one choice suits every level.
#[derive(Clone, Copy, Debug)]
pub struct Exit {
    /// The box can be pulled to this percentage of the unused starts that could feed its square.
    pub share: u32,
    /// It leaves at least this many pulls away. Nearer exits make plans unrealistically easy.
    pub distance: u16,
    pub order: u8,
}

pub struct Peel<const N: usize> {
    exit: Exit,
    goal_distance: SpotMap<u16>,
    /// For each square asked about, the starts from which a lone box can be pushed to it.
    feeders: Vec<Option<Box<Bits<N>>>>,
    /// Squares from which a box could leave if the goals not yet cleared were all that blocked it.
    returns: Returns<N>,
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
            returns: Returns::new(survey),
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
}

fn rank(boxes: u32, openness: Openness, on_goal: u32, distance: u32) -> Rank {
    let Openness {
        regions,
        blocked_loops,
    } = openness;
    Rank::new([
        boxes,
        regions as u32,
        on_goal,
        blocked_loops as u32,
        0,
        Rank::LAST_MAX.saturating_sub(distance),
    ])
}

impl<const N: usize> Guide<N> for Peel<N> {
    fn assess(
        &mut self,
        scene: &Scene<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let (floor, boxes) = (&scene.survey.floor, scene.stance.boxes);
        let mut unused = floor.starts;
        for id in scene.tree.lineage(scene.id) {
            let node = scene.tree.node(id);
            if !node.boxes.has(node.leg.to) {
                unused = unused.without(node.leg.to);
            }
        }
        let last = scene.tree.node(scene.id).leg.to;
        if tune(10, 1) == 1
            && boxes.has(last)
            && deadlock::postpones(floor, scene.stance, scene.survey.live(Way::Push), last)
        {
            return Ok(None);
        }
        let (count, on_goal) = (boxes.count(), (boxes & floor.goals).count());
        let distance: u32 = boxes
            .into_iter()
            .map(|spot| u32::from(self.goal_distance[spot]))
            .sum();
        let own = rank(count, scene.openness, on_goal, distance);
        let exits = |spot| {
            Direction::ALL
                .into_iter()
                .filter(|&way| floor.next(spot, way) != Spot::WALL)
                .count() as u16
        };

        let mut leaver = Nominee::NONE;
        for stops in scene.trips.by_box() {
            let Some(sink) = self.sink(scene, stops, unused, meter)? else {
                continue;
            };
            let (from, openness) = (sink.from, scene.trips.openness_without(sink.from));
            let was_on_goal = floor.goals.has(from);
            let rank = rank(
                count - 1,
                openness,
                on_goal - u32::from(was_on_goal),
                distance - u32::from(self.goal_distance[from]),
            );
            let length = i32::from(sink.length);
            let key = match self.exit.order {
                0 => (0, 0, -length),
                1 => (0, 0, length),
                2 => (openness.blocked_loops, -(exits(from) as i32), length),
                _ => (openness.blocked_loops, -(exits(from) as i32), -length),
            };
            leaver.offer(
                (was_on_goal, exits(from) == 1, openness.regions, key),
                children.len(),
            );
            children.push(Child {
                vanishes: true,
                ..scene.child(&sink, rank, false)
            });
        }
        if !children.is_empty() {
            leaver.advise(Advisor::Progress, children);
            return Ok(Some(own));
        }

        // Where a box could leave from, if nothing else moved.
        let clear = if tune(11, 1) == 1 {
            meter.spend(4 * Meter::spread_cost(N));
            let lanes = crate::sokoban::solver::board::Lanes::new(
                floor,
                &mut crate::sokoban::solver::board::Islands::new(floor),
                floor.squares - boxes,
            );
            lanes.spread(floor, Way::Push, unused).any()
        } else {
            Bits::EMPTY
        };
        let mut parker = Nominee::NONE;
        for stops in scene.trips.by_box() {
            let (from, first) = (stops[0].from, children.len());
            let (near, was_on_goal) = (self.goal_distance[from], floor.goals.has(from));
            for stop in stops {
                let far = self.goal_distance[stop.to];
                let on_goal = on_goal - u32::from(was_on_goal) + u32::from(far == 0);
                let rank = rank(
                    count,
                    stop.openness,
                    on_goal,
                    distance - u32::from(near) + u32::from(far),
                );
                if (was_on_goal || tune(12, 0) == 1)
                    && far > near
                    && stop.openness.is_no_worse_than(scene.openness)
                {
                    parker.offer(
                        (
                            !was_on_goal,
                            exits(from) == 1,
                            !clear.has(stop.to),
                            Reverse(stop.length),
                            rank,
                        ),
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
        Ok(Some(own))
    }

    fn cell(&self, rank: Rank) -> Rank {
        rank.only([true, true, true, tune(13, 1) == 1, false, false])
    }

    fn bytes(&self) -> usize {
        self.returns.bytes() + self.feeders.len() * size_of::<Bits<N>>()
    }

    fn removes_boxes(&self) -> bool {
        true
    }
}
