//! A plain board on which pushes are tried out, with the shortest walk before each.

use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, Numbering, Push, Spot, SpotMap};
use crate::sokoban::cost;
use crate::sokoban::cost::Work;

const UNSEEN: u16 = u16::MAX;

/// Names a layout of boxes by the exclusive or of its squares' hashes. Two layouts could share a
/// name, so it only suggests edits: `PushList::offer` checks each one.
pub type LayoutHash = u64;

#[inline]
pub fn square_hash(spot: Spot) -> LayoutHash {
    Bits::<1>::EMPTY.fingerprint(spot.0.into())
}

#[derive(Clone)]
pub struct ScratchBoard {
    pub numbering: Numbering,
    /// Boxes, and [`Spot::WALL`].
    blocked: SpotMap<bool>,
    steps: SpotMap<u16>,
    seen: Vec<Spot>,
    work: Work,
}

impl ScratchBoard {
    pub fn new(numbering: &Numbering) -> Self {
        Self {
            numbering: numbering.clone(),
            blocked: SpotMap::new(numbering.spots(), false),
            steps: SpotMap::new(numbering.spots(), UNSEEN),
            seen: Vec::new(),
            work: 0,
        }
    }

    /// Sets out the boxes, and makes these pushes unchecked.
    pub fn set(&mut self, boxes: &[Spot], pushes: &[Push]) {
        self.blocked.fill(false);
        self.blocked[Spot::WALL] = true;
        boxes.iter().for_each(|&spot| self.blocked[spot] = true);
        pushes.iter().for_each(|&push| self.make(push));
        self.work += cost::board_reset(self.numbering.spots(), boxes.len(), pushes.len());
    }

    /// The work done since the last call.
    pub fn take_work(&mut self) -> Work {
        std::mem::take(&mut self.work)
    }

    pub fn is_blocked(&self, spot: Spot) -> bool {
        self.blocked[spot]
    }

    pub fn set_blocked(&mut self, spot: Spot, blocked: bool) {
        self.blocked[spot] = blocked;
    }

    pub fn landing(&self, push: Push) -> Spot {
        self.numbering.next(push.from, push.direction)
    }

    /// Where the player stands to make a push.
    pub fn behind(&self, push: Push) -> Spot {
        self.numbering.next(push.from, push.direction.opposite())
    }

    /// Whether the push needs this square, for the box or for the player.
    pub fn touches(&self, push: Push, spot: Spot) -> bool {
        [push.from, self.landing(push), self.behind(push)].contains(&spot)
    }

    pub fn make(&mut self, push: Push) {
        let landing = self.landing(push);
        (self.blocked[push.from], self.blocked[landing]) = (false, true);
    }

    /// Whether the push is possible for a player who can get behind it.
    pub fn allows(&self, push: Push) -> bool {
        self.blocked[push.from]
            && !self.blocked[self.landing(push)]
            && !self.blocked[self.behind(push)]
    }

    /// Walks to a push and makes it, if that takes at most `most` moves. Returns how many it took.
    pub fn perform(&mut self, player: Spot, push: Push, most: u32) -> Option<u32> {
        self.work += cost::board_push();
        let walk = self
            .allows(push)
            .then(|| self.walk(player, self.behind(push), most.checked_sub(1)?))??;
        self.make(push);
        Some(walk + 1)
    }

    /// The length of the shortest walk, if it is at most `most`.
    pub fn walk(&mut self, from: Spot, to: Spot, most: u32) -> Option<u32> {
        if from == to {
            return Some(0);
        }
        self.explore(from, &[to], most);
        self.steps_to(to)
    }

    /// Walks outwards until all of `wanted` are found, or for `most` steps.
    pub fn explore(&mut self, from: Spot, wanted: &[Spot], most: u32) {
        for spot in self.seen.drain(..) {
            self.steps[spot] = UNSEEN;
        }
        self.steps[from] = 0;
        self.seen.push(from);
        let (mut next, mut missing) = (0, wanted);
        while let Some(&spot) = self.seen.get(next) {
            while let [first, rest @ ..] = missing
                && self.steps[*first] != UNSEEN
            {
                missing = rest;
            }
            let steps = self.steps[spot];
            if missing.is_empty() || u32::from(steps) >= most {
                break;
            }
            next += 1;
            for direction in Direction::ALL {
                let neighbour = self.numbering.next(spot, direction);
                if !self.blocked[neighbour] && self.steps[neighbour] == UNSEEN {
                    self.steps[neighbour] = steps + 1;
                    self.seen.push(neighbour);
                }
            }
        }
        self.work += cost::board_walk(next);
    }

    /// What the last `explore` found.
    pub fn steps_to(&self, spot: Spot) -> Option<u32> {
        (self.steps[spot] != UNSEEN).then(|| self.steps[spot].into())
    }

    /// Appends the shortest walk between two connected squares.
    pub fn write_walk(&mut self, mut from: Spot, to: Spot, moves: &mut Vec<Direction>) {
        self.explore(to, &[from], u32::MAX);
        while from != to {
            let closer = |&direction: &Direction| {
                self.steps[self.numbering.next(from, direction)] < self.steps[from]
            };
            let direction = Direction::ALL.into_iter().find(closer);
            let direction = direction.expect("a way there");
            moves.push(direction);
            from = self.numbering.next(from, direction);
        }
    }
}
