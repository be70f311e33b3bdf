//! Every position of a room that can be won, with its fewest pushes.
//!
//! They are found by pulling the boxes off the goals in every possible way, breadth first. So a
//! depth is a proved par, and a position that is missing is proved lost.

use hashbrown::HashTable;

use super::room::Room;
use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, Push, Spot, SpotMap};

/// Enough for most rooms, and quick to clear.
const FIRST_CAPACITY: usize = 1 << 14;

/// In squares.
const LARGEST_NICHE: u32 = 3;

#[derive(Clone, Copy)]
pub struct Winnable<const N: usize> {
    pub boxes: Bits<N>,
    /// Where the player can walk.
    pub reach: Bits<N>,
    pub pushes_left: u32,
}

pub struct Tablebase<const N: usize> {
    pub room: Room<N>,
    /// How many pushes each square is from the nearest goal.
    pub distances: SpotMap<u16>,
    /// Nearest to the win first.
    pub states: Vec<Winnable<N>>,
    /// The states, by their boxes.
    index: HashTable<u32>,
}

impl<const N: usize> Tablebase<N> {
    /// `None` if there are more than `most_states`.
    pub fn new(room: Room<N>, most_states: usize) -> Option<Self> {
        Self::grown_while(room, |states| states <= most_states)
    }

    /// `None` if `may_grow`, which is told the number of states so far, ever says no.
    pub fn grown_while(room: Room<N>, mut may_grow: impl FnMut(usize) -> bool) -> Option<Self> {
        let mut tablebase = Self {
            room,
            distances: room.distances(),
            states: Vec::with_capacity(FIRST_CAPACITY),
            index: HashTable::with_capacity(FIRST_CAPACITY),
        };
        for player in room.floor - room.goals {
            tablebase.add(room.goals, player, 0);
        }
        let mut done = 0;
        while let Some(&Winnable {
            boxes,
            reach,
            pushes_left,
        }) = tablebase.states.get(done)
        {
            done += 1;
            for way in Direction::ALL {
                for to in room.shift(boxes, way) & reach & room.shift(reach, way.opposite()) {
                    let pulled = boxes.without(room.step(to, way.opposite())).with(to);
                    tablebase.add(pulled, room.step(to, way), pushes_left + 1);
                }
            }
            if !may_grow(tablebase.states.len()) {
                return None;
            }
        }
        Some(tablebase)
    }

    #[inline]
    fn add(&mut self, boxes: Bits<N>, player: Spot, pushes_left: u32) {
        if self.find(boxes, player).is_none() {
            let hash = |&index: &u32| self.states[index as usize].boxes.fingerprint(0);
            (self.index).insert_unique(boxes.fingerprint(0), self.states.len() as u32, hash);
            self.states.push(Winnable {
                boxes,
                reach: self.room.region(player, self.room.floor - boxes),
                pushes_left,
            });
        }
    }

    /// The index of a position, if it can be won.
    #[inline]
    pub fn find(&self, boxes: Bits<N>, player: Spot) -> Option<usize> {
        let is_same = |&index: &u32| {
            let state = &self.states[index as usize];
            state.boxes == boxes && state.reach.has(player)
        };
        let index = self.index.find(boxes.fingerprint(0), is_same)?;
        Some(*index as usize)
    }

    /// Each push that can be made in a state, with the state that it leads to unless it loses.
    pub fn pushes(&self, index: usize) -> impl Iterator<Item = (Push, Option<usize>)> {
        let state = self.states[index];
        Direction::ALL.into_iter().flat_map(move |way| {
            self.movable(&state, way).into_iter().map(move |from| {
                let pushed = state.boxes.without(from).with(self.room.step(from, way));
                (
                    Push {
                        from,
                        direction: way,
                    },
                    self.find(pushed, from),
                )
            })
        })
    }

    /// Whether the player has room to move and a push to choose. The states farthest from the win
    /// mostly have neither, and a level that opens with a forced push from a niche is like all the
    /// others that do.
    pub fn is_open(&self, state: &Winnable<N>) -> bool {
        let pushes = Direction::ALL.map(|way| self.movable(state, way).count());
        state.reach.count() > LARGEST_NICHE && pushes.iter().sum::<u32>() > 1
    }

    fn movable(&self, &Winnable { boxes, reach, .. }: &Winnable<N>, way: Direction) -> Bits<N> {
        let room = &self.room;
        boxes & room.shift(reach, way) & room.shift(room.floor - boxes, way.opposite())
    }
}
