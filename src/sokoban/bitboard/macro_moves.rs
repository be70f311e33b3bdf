//! Macro moves: everywhere that one box can be taken while the others stand still.

use super::bits::{Bits, Spot, SpotMap};
use super::floor::{Floor, Mode, Push, State};
use super::islands::{Islands, Openness};
use super::lone_box::Sided;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

/// One box's trip, and a square of the region where it leaves the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MacroMove {
    pub from: Spot,
    pub to: Spot,
    pub player: Spot,
}

/// A place where a box's trip can end. There is one for each square and region of the player.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub from: Spot,
    pub to: Spot,
    /// The side from which the last move was made.
    pub side: Direction,
    /// All the sides that the player can then reach, as a mask of directions.
    sides: u8,
    /// The fewest pushes or pulls that get here.
    pub length: u16,
    /// The stop one move earlier, unless this is the first move.
    previous: u32,
    pub openness: Openness,
}

impl Stop {
    #[inline]
    pub fn trip<const N: usize>(&self, floor: &Floor<N>) -> MacroMove {
        let (from, to, player) = (self.from, self.to, floor.next(self.to, self.side));
        MacroMove { from, to, player }
    }
}

/// The stops of one position, and the buffers for finding them.
pub struct MoveGenerator {
    pub islands: Islands,
    stops: Vec<Stop>,
    visited_sides: SpotMap<u8>,
    openness: Openness,
    without: SpotMap<Openness>,
}

impl MoveGenerator {
    pub fn new<const N: usize>(floor: &Floor<N>) -> Self {
        Self {
            islands: Islands::new(floor),
            stops: Vec::new(),
            visited_sides: SpotMap::new(floor.numbering.spots(), 0),
            openness: Openness::default(),
            without: SpotMap::new(floor.numbering.spots(), Openness::default()),
        }
    }

    /// Starts on a new position, and says how open it is.
    pub fn load<const N: usize>(&mut self, floor: &Floor<N>, boxes: Bits<N>) -> Openness {
        self.stops.clear();
        self.openness = self.islands.load(floor, boxes);
        self.openness
    }

    /// The stops found since `load`: box by box, and each box's nearest first.
    pub fn stops(&self) -> &[Stop] {
        &self.stops
    }

    /// The stops of each box in turn.
    pub fn by_box(&self) -> impl Iterator<Item = &[Stop]> {
        self.stops.chunk_by(|a, b| a.from == b.from)
    }

    /// How open the floor would be without a box that has been explored.
    pub fn openness_without(&self, spot: Spot) -> Openness {
        self.without[spot]
    }

    /// Adds about `most` stops of the box on `from`, and always those one move away. The box keeps
    /// to `live`, and is never pushed into a solid block that holds a box off its goal.
    pub fn explore<const N: usize>(
        &mut self,
        floor: &Floor<N>,
        mode: Mode,
        state: &State<N>,
        live: &Sided<N>,
        from: Spot,
        most: usize,
    ) {
        self.islands.lift(from);
        let free = (floor.squares - state.boxes).with(from);
        let lifted = self.openness.minus(self.islands.effect(from).change);
        self.without[from] = lifted;
        let in_reach = |side: Direction| u8::from(state.reach.has(floor.next(from, side)));
        let sides = Direction::ALL
            .into_iter()
            .fold(0, |sides, side| sides | in_reach(side) << side as u8);
        self.visited_sides[from] = sides;

        let first = self.stops.len();
        let (mut at, mut sides, mut length, mut previous) = (from, sides, 0, u32::MAX);
        for upcoming in first.. {
            while sides != 0 {
                let side = Direction::ALL[sides.trailing_zeros() as usize % 4];
                sides &= sides - 1;
                let to = floor.next(at, mode.heading(side));
                if self.visited_sides[to] >> side as u8 & 1 != 0
                    || !(free.has(to) && live.on(side).has(to))
                    || (mode == Mode::Pull && !free.has(floor.next(to, side)))
                {
                    continue;
                }
                let effect = self.islands.effect(to);
                if effect.solid && mode == Mode::Push && is_fatal_block(floor, free, to) {
                    continue;
                }
                self.visited_sides[to] |= effect.joined[side as usize];
                self.stops.push(Stop {
                    from,
                    to,
                    side,
                    sides: effect.joined[side as usize],
                    length: length + 1,
                    previous,
                    openness: lifted.plus(effect.change),
                });
            }
            let has_room = self.stops.len() - first < most;
            let Some(stop) = self.stops.get(upcoming).filter(|_| has_room) else {
                break;
            };
            (at, sides, length, previous) = (stop.to, stop.sides, stop.length, upcoming as u32);
        }

        self.visited_sides[from] = 0;
        for stop in &self.stops[first..] {
            self.visited_sides[stop.to] = 0;
        }
    }

    /// Appends the fewest pushes that make a trip, which must be possible, and returns where it leads.
    pub fn write_pushes<const N: usize>(
        &mut self,
        floor: &Floor<N>,
        state: &State<N>,
        trip: MacroMove,
        pushes: &mut Vec<Push>,
        meter: &mut Meter,
    ) -> Result<State<N>, GaveUp> {
        let after = floor.state(state.boxes.moved(trip.from, trip.to), trip.player);
        let arrives = |stop: &Stop| stop.to == trip.to && after.reach.has(stop.trip(floor).player);
        let last = self.find_stop(floor, state, trip.from, arrives, meter)?;
        let first = pushes.len();
        let trail = self.trail(last.expect("a trip that a search made"));
        pushes.extend(trail.map(|stop| Push {
            from: floor.next(stop.to, stop.side),
            direction: stop.side.opposite(),
        }));
        pushes[first..].reverse();
        Ok(after)
    }

    /// The nearest wanted stop of one box.
    pub fn find_stop<const N: usize>(
        &mut self,
        floor: &Floor<N>,
        state: &State<N>,
        from: Spot,
        is_wanted: impl Fn(&Stop) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<Stop>, GaveUp> {
        // Most trips are short, so look nearby before looking everywhere.
        for most in [1, 64, usize::MAX] {
            self.load(floor, state.boxes);
            self.explore(
                floor,
                Mode::Push,
                state,
                &Sided::every_side(floor.squares),
                from,
                most,
            );
            meter.spend_and_check(cost::trip_to_pushes(self.stops.len(), N))?;
            let found = self.stops.iter().copied().find(&is_wanted);
            if found.is_some() || self.stops.len() < most {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The stops on the way to this one, from the last back to the first.
    fn trail(&self, last: Stop) -> impl Iterator<Item = Stop> {
        std::iter::successors(Some(last), |stop| {
            self.stops.get(stop.previous as usize).copied()
        })
    }
}

/// Whether a box on `spot`, known to complete a solid block, freezes a box off its goal.
fn is_fatal_block<const N: usize>(floor: &Floor<N>, free: Bits<N>, spot: Spot) -> bool {
    use Direction::{Down, Left, Right, Up};
    let astray = floor.squares - free - floor.goals;
    !floor.goals.has(spot)
        || [(Up, Left), (Up, Right), (Down, Left), (Down, Right)]
            .into_iter()
            .any(|(a, b)| {
                let (first, second) = (floor.next(spot, a), floor.next(spot, b));
                let corner = floor.next(first, b).max(floor.next(second, a));
                let block = [first, second, corner];
                block.iter().all(|&at| !free.has(at)) && block.iter().any(|&at| astray.has(at))
            })
}
