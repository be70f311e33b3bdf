//! The solution that a sweep tries to beat, and how near any layout comes to one of its positions.

use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, MacroMove, Mode, Push, Spot, SpotMap};
use crate::sokoban::meter::{Meter, held};
use crate::sokoban::optimize::{Metric, PushList};

/// A set of the positions in the window, one bit each, with the earliest lowest.
type Times = u128;

const WINDOW: usize = Times::BITS as usize;
/// How many of the window's positions lie before the one that the sweep has reached.
const LOOK_BACK: usize = 56;

/// The most near tiers that a sweep may have.
const MOST_DISPLACED: usize = 4;

/// A position of the solution, and the push or pull that follows it.
#[derive(Clone, Copy)]
struct Waypoint {
    /// The box's squares before and after.
    from: Spot,
    to: Spot,
    /// Where the player must walk to. It is a wall at the end of a solution that is played forwards.
    stand: Spot,
    /// The moves that are left after that walk.
    moves_left: u32,
    /// The sum of the boxes' scores.
    box_score: i32,
}

pub struct Reference<const N: usize> {
    mode: Mode,
    spots: usize,
    waypoints: Vec<Waypoint>,
    /// The index of the window's first position. It is negative at first.
    first: isize,
    /// The layout of the window's last position.
    last_layout: Bits<N>,
    /// For each square, when it holds a box.
    occupied: SpotMap<Times>,
    /// For each position in the window, by its index modulo the window's length: the footsteps to
    /// its `stand` on empty floor.
    walks: Vec<SpotMap<u16>>,
}

/// How near a layout comes to the window's positions.
pub struct Nearness {
    /// For each number of boxes, the positions from which it differs by no more than that many.
    within: [Times; MOST_DISPLACED + 2],
    /// The fewest by which it differs from any.
    pub displaced: usize,
}

impl<const N: usize> Reference<N> {
    /// In pull mode the solution is played backwards.
    pub fn new(floor: &Floor<N>, mode: Mode, list: &PushList, box_scores: &SpotMap<i32>) -> Self {
        let (pushes, moves) = (list.pushes(), list.cost(Metric::Moves) as u32);
        let start = floor.targets(mode.reversed());
        let mut box_score = start.into_iter().map(|spot| box_scores[spot]).sum();
        let waypoints = (0..=pushes.len()).map(|made| {
            let index = match mode {
                Mode::Push => made,
                Mode::Pull => (pushes.len() - made).wrapping_sub(1),
            };
            let Push { from, direction } = pushes.get(index).copied().unwrap_or(Push {
                from: Spot::WALL,
                direction: Direction::Up,
            });
            let landing = floor.next(from, direction);
            let waypoint = match mode {
                Mode::Push => Waypoint {
                    from,
                    to: landing,
                    stand: floor.next(from, direction.opposite()),
                    moves_left: match made < pushes.len() {
                        true => moves + 1 - list.moves_before(made + 1),
                        false => 0,
                    },
                    box_score,
                },
                Mode::Pull => Waypoint {
                    from: landing,
                    to: from,
                    stand: list.player_at(pushes.len() - made),
                    moves_left: list.moves_before(pushes.len() - made),
                    box_score,
                },
            };
            box_score += box_scores[waypoint.to] - box_scores[waypoint.from];
            waypoint
        });
        let spots = floor.numbering.spots();
        Self {
            waypoints: waypoints.collect(),
            first: -(WINDOW as isize),
            last_layout: start,
            occupied: SpotMap::new(spots, 0),
            walks: vec![SpotMap::new(0, 0); WINDOW],
            mode,
            spots,
        }
    }

    /// The index of the last position.
    pub fn end(&self) -> usize {
        self.waypoints.len() - 1
    }

    pub fn bytes(&self) -> usize {
        held(&self.waypoints) + self.spots * (size_of::<Times>() + WINDOW * size_of::<u16>())
    }

    /// Whether the window has yet to get to its place round this position.
    pub fn lags_behind(&self, index: usize) -> bool {
        self.first < index as isize - LOOK_BACK as isize
    }

    /// Moves the window one position on.
    pub fn slide(&mut self, floor: &Floor<N>) {
        let entering = (self.first + WINDOW as isize) as usize;
        self.first += 1;
        for spot in floor.squares {
            self.occupied[spot] >>= 1;
        }
        if let Some(waypoint) = self.waypoints.get(entering) {
            for spot in self.last_layout {
                self.occupied[spot] |= 1 << (WINDOW - 1);
            }
            self.last_layout = self.last_layout.moved(waypoint.from, waypoint.to);
            let mut walks = SpotMap::new(floor.numbering.spots(), 0);
            floor.measure_walks(
                Bits::only(waypoint.stand) & floor.squares,
                floor.squares,
                &mut walks,
            );
            self.walks[entering % WINDOW] = walks;
        }
    }

    pub fn nearness(&self, boxes: Bits<N>) -> Nearness {
        let all = boxes.into_iter().map(|spot| self.occupied[spot]);
        let real = self.real_times();
        let mut within = [real; MOST_DISPLACED + 2];
        for occupied in all.filter(|&times| times != real) {
            for displaced in (1..within.len()).rev() {
                within[displaced] = within[displaced] & occupied | within[displaced - 1];
            }
            within[0] &= occupied;
        }
        let displaced = within.iter().take_while(|&&times| times == 0).count();
        Nearness { within, displaced }
    }

    /// The window may reach beyond either end of the solution.
    fn real_times(&self) -> Times {
        let before = (-self.first).max(0) as u32;
        let beyond = (self.first + WINDOW as isize - self.waypoints.len() as isize).max(0) as u32;
        Times::MAX << before & Times::MAX >> beyond
    }

    /// The fewest boxes by which a layout differs from any position once one box has moved, and the
    /// latest such position. `None` if they are more than `most`.
    #[inline]
    pub fn nearest_after(
        &self,
        Nearness { within, displaced }: &Nearness,
        from: Spot,
        to: Spot,
        most: usize,
    ) -> Option<(usize, usize)> {
        let (before, after) = (self.occupied[from], self.occupied[to]);
        let (joins, leaves) = (after & !before, before & !after);
        (displaced.saturating_sub(1)..=most).find_map(|count| {
            let nearer = count.checked_sub(1).map_or(0, |fewer| within[fewer]);
            let times = nearer | within[count] & !leaves | within[count + 1] & joins;
            Some((count, self.index(times.checked_ilog2()?)))
        })
    }

    /// The positions that have just this layout.
    pub fn matches(&self, nearness: &Nearness) -> impl Iterator<Item = usize> {
        let mut times = nearness.within[0];
        std::iter::from_fn(move || {
            let time = times.checked_ilog2()?;
            times ^= 1 << time;
            Some(self.index(time))
        })
    }

    /// The solution that makes these single pushes or pulls, and goes on from one of these positions.
    pub fn joined(
        &self,
        floor: &Floor<N>,
        steps: &[MacroMove],
        index: usize,
        meter: &mut Meter,
    ) -> Result<PushList, GaveUp> {
        let first = steps.iter().map(|step| (step.from, step.to));
        let rest = self.waypoints[index..self.end()]
            .iter()
            .map(|it| (it.from, it.to));
        let push = |(from, to)| {
            let direction = Direction::ALL
                .into_iter()
                .find(|&it| floor.next(from, it) == to);
            let direction = direction.expect("neighbouring squares");
            Push { from, direction }
        };
        let all = first.chain(rest);
        let pushes = match self.mode {
            Mode::Push => all.map(push).collect(),
            Mode::Pull => all.rev().map(|(from, to)| push((to, from))).collect(),
        };
        PushList::on_floor(floor, pushes, meter)
    }

    fn index(&self, time: u32) -> usize {
        (self.first + time as isize) as usize
    }

    pub fn stand(&self, index: usize) -> Spot {
        self.waypoints[index].stand
    }

    pub fn box_score(&self, index: usize) -> i32 {
        self.waypoints[index].box_score
    }

    /// The moves that are left once the player has walked to a position's `stand`.
    pub fn moves_left(&self, index: usize) -> u32 {
        self.waypoints[index].moves_left
    }

    /// The least that such a walk could take. The position must be in the window.
    pub fn least_walk(&self, index: usize, player: Spot) -> u32 {
        self.walks[index % WINDOW][player].into()
    }
}
