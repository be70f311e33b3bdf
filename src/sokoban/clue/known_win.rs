//! A solution as the pushes of numbered boxes, so that it can be replayed with only some of them.

use std::ops::RangeInclusive;

use crate::grid::{Direction, Square};
use crate::sokoban::bitboard::{Floor, Push, Spot};

#[derive(Clone, Copy)]
pub struct BoxPush {
    /// The index of the box in [`KnownWin::starts`].
    pub id: usize,
    pub push: Push,
    pub to: Spot,
}

/// What becomes of a box straight after a push.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    /// It stays while another box is pushed.
    Waits,
    /// It is pushed from another side.
    Turns,
    /// It goes straight on, or the level is won.
    Passes,
}

impl BoxPush {
    /// Where the player stands to make it.
    pub fn stand<const N: usize>(self, floor: &Floor<N>) -> Spot {
        floor.next(self.push.from, self.push.direction.opposite())
    }
}

pub struct KnownWin {
    pub starts: Vec<Spot>,
    pub pushes: Vec<BoxPush>,
}

impl KnownWin {
    /// `moves` win from the start of the floor.
    pub fn new<const N: usize>(floor: &Floor<N>, moves: &[Direction]) -> Self {
        let starts = Vec::from_iter(floor.starts);
        let (mut boxes, mut player, mut pushes) = (starts.clone(), floor.player, Vec::new());
        let mut occupied = floor.starts;
        for &direction in moves {
            player = floor.next(player, direction);
            if occupied.has(player) {
                let id = boxes.iter().position(|&spot| spot == player);
                let id = id.expect("a box on an occupied square");
                let (from, to) = (player, floor.next(player, direction));
                (boxes[id], occupied) = (to, occupied.moved(from, to));
                let push = Push { from, direction };
                pushes.push(BoxPush { id, push, to });
            }
        }
        Self { starts, pushes }
    }

    /// The square by which a clue names a box: the one that it starts on.
    pub fn name<const N: usize>(&self, floor: &Floor<N>, id: usize) -> Square {
        floor.numbering.square(self.starts[id])
    }

    /// Where each box stands after this many pushes.
    pub fn boxes_after(&self, pushes: usize) -> Vec<Spot> {
        let mut boxes = self.starts.clone();
        for push in &self.pushes[..pushes] {
            boxes[push.id] = push.to;
        }
        boxes
    }

    /// Whether the push is the last of a trip, which is one box's run of pushes.
    pub fn ends_trip(&self, index: usize) -> bool {
        let next = self.pushes.get(index + 1);
        next.is_none_or(|next| next.id != self.pushes[index].id)
    }

    /// The indices of the pushes of the trip that this one is in.
    pub fn trip(&self, index: usize) -> RangeInclusive<usize> {
        let earlier_end = (0..index).rfind(|&it| self.ends_trip(it));
        let end = (index..).find(|&it| self.ends_trip(it));
        earlier_end.map_or(0, |it| it + 1)..=end.expect("a last push")
    }

    pub fn visit(&self, index: usize) -> Visit {
        let arrival = self.pushes[index];
        match self.pushes.get(index + 1) {
            Some(next) if next.id != arrival.id => Visit::Waits,
            Some(next) if next.push.direction != arrival.push.direction => Visit::Turns,
            _ => Visit::Passes,
        }
    }
}
