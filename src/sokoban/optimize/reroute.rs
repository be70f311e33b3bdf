//! Finds the cheapest way to take one box somewhere while the others stand still.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::metric::{Cost, Metric};
use super::push_list::{Pass, PushList};
use super::scratch_board::ScratchBoard;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Push, Spot, SpotMap};
use crate::sokoban::cost;

/// Takes every trip by its best route.
pub fn each_trip(list: &mut PushList, pass: &mut Pass) -> Result<(), GaveUp> {
    let (mut router, mut start) = (Router::new(&list.board), 0);
    while start < list.pushes.len() {
        let trip = list.trip(start);
        let pushes = &list.pushes[trip.clone()];
        let request = RouteRequest {
            player: list.player_at(start),
            from: pushes[0].from,
            to: list.board.landing(pushes[pushes.len() - 1]),
            then: list.pushes.get(trip.end).copied(),
        };
        if (pushes.iter()).any(|push| push.direction != pushes[0].direction) {
            list.seek(start);
            if let Some(route) = router.route(&mut list.board, request, pass)? {
                list.offer(trip, &route, pass)?;
            }
        }
        if start < list.pushes.len() {
            start = list.trip(start).end;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct RouteRequest {
    pub player: Spot,
    pub from: Spot,
    pub to: Spot,
    /// The push that the player must be able to walk to afterwards.
    pub then: Option<Push>,
}

#[derive(Clone, Copy)]
struct RouteStep {
    cost: Cost,
    previous: Option<Push>,
}

const UNREACHED: RouteStep = RouteStep {
    cost: Cost::MAX,
    previous: None,
};

/// A* over the last push made, with its buffers.
pub struct Router {
    arrivals: SpotMap<[RouteStep; 4]>,
    /// The pushes to the destination if the player could always get round the box.
    estimates: SpotMap<u16>,
    measured: Vec<Spot>,
    queue: BinaryHeap<Reverse<(Cost, u16, Spot, Direction)>>,
}

impl Router {
    pub fn new(board: &ScratchBoard) -> Self {
        Self {
            arrivals: SpotMap::new(board.numbering.spots(), [UNREACHED; 4]),
            estimates: SpotMap::new(board.numbering.spots(), u16::MAX),
            measured: Vec::new(),
            queue: BinaryHeap::new(),
        }
    }

    /// Leaves the board without the box.
    pub fn route(
        &mut self,
        board: &mut ScratchBoard,
        request: RouteRequest,
        pass: &mut Pass,
    ) -> Result<Option<Vec<Push>>, GaveUp> {
        board.set_blocked(request.from, false);
        if board.is_blocked(request.to) {
            return Ok(None);
        }
        self.measure(board, request.to);
        pass.spend(cost::route_estimates(self.measured.len()))?;
        if self.estimates[request.from] == u16::MAX {
            return Ok(None);
        }
        self.queue.clear();
        let (mut best, mut last) = (UNREACHED, None::<Push>);
        loop {
            let player = last.map_or(request.player, |push| push.from);
            let at = last.map_or(request.from, |push| board.landing(push));
            let (cost, previous) = (last.map_or(0, |push| self.arrival(board, push).cost), last);
            board.set_blocked(at, true);
            if at == request.to {
                let onward = request.then.map_or(Some(0), |push| {
                    board.walk(player, board.behind(push), u32::MAX)
                });
                let total = onward.map(|steps| cost + pass.metric.cost(steps, 0));
                if let Some(cost) = total.filter(|&total| total < best.cost) {
                    best = RouteStep { cost, previous };
                }
            }
            self.branch(board, player, at, RouteStep { cost, previous }, pass.metric);
            board.set_blocked(at, false);
            pass.spend(cost::route_step() + board.take_work())?;
            last = self.next(board, best.cost, pass.metric);
            if last.is_none() {
                break;
            }
        }
        let backwards =
            std::iter::successors(best.previous, |&push| self.arrival(board, push).previous);
        let mut route: Vec<Push> = backwards.collect();
        route.reverse();
        Ok((best.cost != Cost::MAX).then_some(route))
    }

    fn arrival(&self, board: &ScratchBoard, push: Push) -> RouteStep {
        self.arrivals[board.landing(push)][push.direction as usize]
    }

    /// The most promising push, while one might still beat `best`.
    fn next(&mut self, board: &ScratchBoard, best: Cost, metric: Metric) -> Option<Push> {
        loop {
            let Reverse((total, left, from, direction)) =
                self.queue.pop().filter(|entry| entry.0.0 < best)?;
            let push = Push { from, direction };
            if total == self.arrival(board, push).cost + metric.cost(left.into(), left.into()) {
                return Some(push);
            }
        }
    }

    fn branch(
        &mut self,
        board: &mut ScratchBoard,
        player: Spot,
        from: Spot,
        so_far: RouteStep,
        metric: Metric,
    ) {
        let (mut pushes, mut sides, mut count) = (Push::each_way(from), [player; 4], 0);
        for push in Push::each_way(from) {
            if board.allows(push)
                && self.estimates[board.landing(push)] != u16::MAX
                && self.arrival(board, push).cost > so_far.cost
            {
                (pushes[count], sides[count]) = (push, board.behind(push));
                count += 1;
            }
        }
        board.explore(player, &sides[..count], u32::MAX);
        for (push, side) in pushes.into_iter().zip(sides).take(count) {
            let Some(steps) = board.steps_to(side) else {
                continue;
            };
            let (landing, cost) = (board.landing(push), so_far.cost + metric.cost(steps + 1, 1));
            let known = &mut self.arrivals[landing][push.direction as usize];
            if cost < known.cost {
                *known = RouteStep { cost, ..so_far };
                let left = self.estimates[landing];
                let total = cost + metric.cost(left.into(), left.into());
                self.queue
                    .push(Reverse((total, left, from, push.direction)));
            }
        }
    }

    fn measure(&mut self, board: &ScratchBoard, destination: Spot) {
        for spot in self.measured.drain(..) {
            (self.estimates[spot], self.arrivals[spot]) = (u16::MAX, [UNREACHED; 4]);
        }
        self.estimates[destination] = 0;
        self.measured.push(destination);
        let mut next = 0;
        while let Some(&spot) = self.measured.get(next) {
            next += 1;
            for side in Direction::ALL {
                let source = board.numbering.next(spot, side);
                if self.estimates[source] == u16::MAX
                    && !board.is_blocked(source)
                    && !board.is_blocked(board.numbering.next(source, side))
                {
                    self.estimates[source] = self.estimates[spot] + 1;
                    self.measured.push(source);
                }
            }
        }
    }
}
