//! Where a lone box can travel, for whole sets of squares at once.

use super::bits::{Bits, Spot, SpotMap};
use super::floor::{Floor, Mode};
use super::islands::Islands;
use crate::grid::Direction;

/// Box squares, by the side of the box that the player is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sided<const N: usize>([Bits<N>; 4]);

impl<const N: usize> Sided<N> {
    pub fn every_side(squares: Bits<N>) -> Self {
        Self([squares; 4])
    }

    #[inline]
    pub fn from_fn(mut on: impl FnMut(Direction) -> Bits<N>) -> Self {
        let mut sided = Self::every_side(Bits::EMPTY);
        for side in Direction::ALL {
            sided.0[side as usize] = on(side);
        }
        sided
    }

    #[inline]
    pub fn on(&self, side: Direction) -> &Bits<N> {
        &self.0[side as usize]
    }

    pub fn any(&self) -> Bits<N> {
        self.0[0] | self.0[1] | self.0[2] | self.0[3]
    }
}

/// The moves of one box on floor that is otherwise empty.
pub struct LoneBoxMoves<const N: usize> {
    open: Bits<N>,
    /// `joined[a][b]`: the squares where the player can walk round the box from side `a` to `b`.
    joined: [[Bits<N>; 4]; 4],
}

impl<const N: usize> LoneBoxMoves<N> {
    /// Treats all floor but `open` as wall.
    pub fn new(floor: &Floor<N>, islands: &mut Islands, open: Bits<N>) -> Self {
        islands.load(floor, floor.squares - open);
        let Sided(sides) = Sided::from_fn(|side| open & floor.facing(open, side));
        let mut joined = [sides; 4];
        for (row, from) in joined.iter_mut().zip(sides) {
            row.iter_mut().for_each(|to| *to &= from);
        }
        for spot in open {
            let effect = islands.effect(spot);
            if effect.change.regions > 0 {
                for (row, reached) in joined.iter_mut().zip(effect.joined) {
                    for side in (0..4).filter(|side| reached >> side & 1 == 0) {
                        row[side] = row[side].without(spot);
                    }
                }
            }
        }
        Self { open, joined }
    }

    /// Everywhere that a box from `seeds` can be taken.
    pub fn spread(&self, floor: &Floor<N>, mode: Mode, seeds: Bits<N>) -> Sided<N> {
        self.spread_within(floor, mode, seeds, &Sided::every_side(self.open))
    }

    /// The same, with only the moves that leave the box in `allowed`.
    #[inline]
    pub fn spread_within(
        &self,
        floor: &Floor<N>,
        mode: Mode,
        seeds: Bits<N>,
        allowed: &Sided<N>,
    ) -> Sided<N> {
        let mut reached = self.seeded(seeds);
        loop {
            let further = self.advance(floor, mode, &reached, allowed);
            if further == reached {
                return reached;
            }
            reached = further;
        }
    }

    /// Reports the fewest moves that take a box from `seeds` to each square that it can get to.
    pub fn measure(
        &self,
        floor: &Floor<N>,
        mode: Mode,
        seeds: Bits<N>,
        mut report: impl FnMut(Spot, u16),
    ) {
        let mut reported = Bits::EMPTY;
        self.measure_sides(floor, mode, seeds, |moves, arrivals| {
            let fresh = arrivals.any() - reported;
            fresh.into_iter().for_each(|spot| report(spot, moves));
            reported |= fresh;
        });
    }

    /// Reports, for each number of moves, the squares and sides that need that many.
    pub fn measure_sides(
        &self,
        floor: &Floor<N>,
        mode: Mode,
        seeds: Bits<N>,
        mut report: impl FnMut(u16, &Sided<N>),
    ) {
        let mut reached = self.seeded(seeds);
        report(0, &reached);
        for moves in 1.. {
            let further = self.advance(floor, mode, &reached, &Sided::every_side(self.open));
            if further == reached {
                return;
            }
            report(
                moves,
                &Sided::from_fn(|side| *further.on(side) - *reached.on(side)),
            );
            reached = further;
        }
    }

    /// The fewest moves from `seeds` to each square, and 0 where there is no way.
    pub fn distance_map(&self, floor: &Floor<N>, mode: Mode, seeds: Bits<N>) -> SpotMap<u16> {
        let mut map = SpotMap::new(floor.numbering.spots(), 0);
        self.measure(floor, mode, seeds, |spot, moves| map[spot] = moves);
        map
    }

    /// A box on a seed needs no move, so it counts whichever side the player is on.
    fn seeded(&self, seeds: Bits<N>) -> Sided<N> {
        Sided::every_side(seeds & self.open)
    }

    /// Adds what one more move reaches.
    fn advance(
        &self,
        floor: &Floor<N>,
        mode: Mode,
        reached: &Sided<N>,
        allowed: &Sided<N>,
    ) -> Sided<N> {
        let mut further = *reached;
        for side in Direction::ALL {
            let joined = &self.joined[side as usize];
            let ready = *reached.on(side) & joined[side as usize];
            let moved = floor.shift(ready, mode.heading(side)) & *allowed.on(side);
            for (squares, &round) in further.0.iter_mut().zip(joined) {
                *squares |= moved & round;
            }
        }
        further
    }
}
