//! Finds the cheapest way to take one box somewhere while the others stand still.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::script::{Pass, Script};
use super::stage::Stage;
use super::{Cost, Metric};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Spot, SpotMap};
use crate::sokoban::solver::route::Push;

/// Takes every trip by its best route.
pub fn each_trip(script: &mut Script, pass: &mut Pass) -> Result<(), GaveUp> {
    let (mut router, mut start) = (Router::new(&script.stage), 0);
    while start < script.pushes.len() {
        let trip = script.trip(start);
        let pushes = &script.pushes[trip.clone()];
        let errand = Errand {
            player: script.player_at(start),
            from: pushes[0].from,
            to: script.stage.landing(pushes[pushes.len() - 1]),
            then: script.pushes.get(trip.end).copied(),
        };
        if pushes
            .iter()
            .any(|push| push.direction != pushes[0].direction)
        {
            script.seek(start);
            if let Some(route) = router.route(&mut script.stage, errand, pass)? {
                script.offer(trip, &route, pass)?;
            }
        }
        if start < script.pushes.len() {
            start = script.trip(start).end;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Errand {
    pub player: Spot,
    pub from: Spot,
    pub to: Spot,
    /// The push that the player must be able to walk to afterwards.
    pub then: Option<Push>,
}

#[derive(Clone, Copy)]
struct Arrival {
    cost: Cost,
    previous: Option<Push>,
}

const UNREACHED: Arrival = Arrival {
    cost: Cost::MAX,
    previous: None,
};

/// A* over the last push made, with its buffers.
pub struct Router {
    arrivals: SpotMap<[Arrival; 4]>,
    /// The pushes to the destination if the player could always get round the box.
    estimates: SpotMap<u16>,
    measured: Vec<Spot>,
    queue: BinaryHeap<Reverse<(Cost, u16, Spot, Direction)>>,
}

impl Router {
    pub fn new(stage: &Stage) -> Self {
        Self {
            arrivals: SpotMap::new(stage.frame.spots(), [UNREACHED; 4]),
            estimates: SpotMap::new(stage.frame.spots(), u16::MAX),
            measured: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Leaves the stage without the errand's box.
    pub fn route(
        &mut self,
        stage: &mut Stage,
        errand: Errand,
        pass: &mut Pass,
    ) -> Result<Option<Vec<Push>>, GaveUp> {
        stage.set_blocked(errand.from, false);
        if stage.is_blocked(errand.to) {
            return Ok(None);
        }
        self.measure(stage, errand.to);
        pass.spend(25 * self.measured.len() as u64)?;
        if self.estimates[errand.from] == u16::MAX {
            return Ok(None);
        }
        self.queue.clear();
        let (mut best, mut last) = (UNREACHED, None);
        loop {
            let (player, at, cost) = last.map_or((errand.player, errand.from, 0), |push: Push| {
                (
                    push.from,
                    stage.landing(push),
                    self.arrival(stage, push).cost,
                )
            });
            stage.set_blocked(at, true);
            if at == errand.to {
                let onward = errand.then.map_or(Some(0), |push| {
                    stage.walk(player, stage.behind(push), u32::MAX)
                });
                if let Some(total) = onward
                    .map(|steps| cost + pass.metric.cost(steps, 0))
                    .filter(|&total| total < best.cost)
                {
                    best = Arrival {
                        cost: total,
                        previous: last,
                    };
                }
            }
            self.branch(
                stage,
                player,
                at,
                Arrival {
                    cost,
                    previous: last,
                },
                pass.metric,
            );
            stage.set_blocked(at, false);
            pass.spend(100 + stage.take_work())?;
            last = self.next(stage, best.cost, pass.metric);
            if last.is_none() {
                break;
            }
        }
        let backwards =
            std::iter::successors(best.previous, |&push| self.arrival(stage, push).previous);
        let mut route: Vec<Push> = backwards.collect();
        route.reverse();
        Ok((best.cost != Cost::MAX).then_some(route))
    }

    fn arrival(&self, stage: &Stage, push: Push) -> Arrival {
        self.arrivals[stage.landing(push)][push.direction as usize]
    }

    /// The most promising push, while one might still beat `best`.
    fn next(&mut self, stage: &Stage, best: Cost, metric: Metric) -> Option<Push> {
        loop {
            let Reverse((total, left, from, direction)) =
                self.queue.pop().filter(|entry| entry.0.0 < best)?;
            let push = Push { from, direction };
            if total == self.arrival(stage, push).cost + metric.cost(left.into(), left.into()) {
                return Some(push);
            }
        }
    }

    fn branch(
        &mut self,
        stage: &mut Stage,
        player: Spot,
        from: Spot,
        so_far: Arrival,
        metric: Metric,
    ) {
        let (mut pushes, mut sides, mut count) = (
            [Push {
                from,
                direction: Direction::Up,
            }; 4],
            [player; 4],
            0,
        );
        for push in Direction::ALL.map(|direction| Push { from, direction }) {
            if stage.allows(push)
                && self.estimates[stage.landing(push)] != u16::MAX
                && self.arrival(stage, push).cost > so_far.cost
            {
                (pushes[count], sides[count]) = (push, stage.behind(push));
                count += 1;
            }
        }
        stage.explore(player, &sides[..count], u32::MAX);
        for (push, side) in pushes.into_iter().zip(sides).take(count) {
            let Some(steps) = stage.steps_to(side) else {
                continue;
            };
            let (landing, cost) = (stage.landing(push), so_far.cost + metric.cost(steps + 1, 1));
            let known = &mut self.arrivals[landing][push.direction as usize];
            if cost < known.cost {
                *known = Arrival { cost, ..so_far };
                let left = self.estimates[landing];
                self.queue.push(Reverse((
                    cost + metric.cost(left.into(), left.into()),
                    left,
                    from,
                    push.direction,
                )));
            }
        }
    }

    fn measure(&mut self, stage: &Stage, destination: Spot) {
        for spot in self.measured.drain(..) {
            (self.estimates[spot], self.arrivals[spot]) = (u16::MAX, [UNREACHED; 4]);
        }
        self.estimates[destination] = 0;
        self.measured.push(destination);
        let mut next = 0;
        while let Some(&spot) = self.measured.get(next) {
            next += 1;
            for side in Direction::ALL {
                let source = stage.frame.next(spot, side);
                if self.estimates[source] == u16::MAX
                    && !stage.is_blocked(source)
                    && !stage.is_blocked(stage.frame.next(source, side))
                {
                    self.estimates[source] = self.estimates[spot] + 1;
                    self.measured.push(source);
                }
            }
        }
    }
}
