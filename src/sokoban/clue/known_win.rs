//! A solution as the pushes of numbered boxes, so that it can be replayed with only some of them.

use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, Floor, Push, Spot};

#[derive(Clone, Copy)]
pub struct BoxPush {
    /// The index of the box in [`KnownWin::starts`].
    pub id: usize,
    pub push: Push,
    pub to: Spot,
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

    /// Where each box stands after this many pushes.
    pub fn boxes_after(&self, pushes: usize) -> Vec<Spot> {
        let mut boxes = self.starts.clone();
        for push in &self.pushes[..pushes] {
            boxes[push.id] = push.to;
        }
        boxes
    }

    /// The boxes after each trip but the last. A trip is one box's run of pushes.
    pub fn stages<const N: usize>(&self) -> impl Iterator<Item = Bits<N>> {
        let mut boxes = Bits::from_iter(self.starts.iter().copied());
        self.pushes.windows(2).filter_map(move |pair| {
            boxes = boxes.moved(pair[0].push.from, pair[0].to);
            (pair[0].id != pair[1].id).then_some(boxes)
        })
    }
}
