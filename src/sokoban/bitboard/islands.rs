//! Which sides of a box the player can walk between, found without walking.
//!
//! Walls and boxes that touch, even at a corner, form an *island*. A box set down between two
//! different islands leaves a way round one of them. A box that touches the same island twice closes
//! a ring, and cuts the floor in two. So labelling the islands answers, for every square at once,
//! what a box there would do to the floor.

use super::bits::{Bits, Spot};
use super::contacts::{Contacts, PieceId};
use super::floor::Floor;
use crate::grid::Direction;

/// How freely the player can get about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Openness {
    /// Separate areas of free floor.
    pub regions: i16,
    /// Circuits round walls that the empty board has, and that boxes now block.
    pub blocked_loops: i16,
}

impl Openness {
    pub fn plus(self, change: Self) -> Self {
        Self {
            regions: self.regions + change.regions,
            blocked_loops: self.blocked_loops + change.blocked_loops,
        }
    }

    pub fn minus(self, change: Self) -> Self {
        Self {
            regions: self.regions - change.regions,
            blocked_loops: self.blocked_loops - change.blocked_loops,
        }
    }

    pub fn is_no_worse_than(self, other: Self) -> bool {
        self.regions <= other.regions && self.blocked_loops <= other.blocked_loops
    }
}

/// What setting a box down on one square does.
pub struct Effect {
    /// For each free side, the sides that the player can reach from it, as a mask of directions.
    pub joined: [u8; 4],
    pub change: Openness,
    /// The box completes a solid 2×2 block.
    pub solid: bool,
}

/// The eight neighbours of a square, clockwise from the one above; the even ones share an edge.
const SIDE_AT: [Direction; 4] = [
    Direction::Up,
    Direction::Right,
    Direction::Down,
    Direction::Left,
];

/// A ring of neighbours, split into *arcs* of sides that are joined within the ring.
#[derive(Clone, Copy)]
struct Ring {
    arcs: u8,
    /// Each arc's sides.
    sides: [u8; 4],
    /// The place in the ring of an obstacle that follows each arc.
    gaps: [u8; 4],
    /// All the free sides.
    free: u8,
    solid: bool,
}

/// Indexed by a mask of the blocked neighbours.
static RINGS: [Ring; 256] = {
    let mut rings = [Ring::new(0); 256];
    let mut blocked = 1;
    while blocked < 256 {
        rings[blocked] = Ring::new(blocked as u8);
        blocked += 1;
    }
    rings
};

impl Ring {
    const fn new(blocked: u8) -> Self {
        let triples = blocked & blocked.rotate_right(1) & blocked.rotate_right(2);
        let mut ring = Self {
            arcs: (blocked == 0) as u8,
            sides: [0; 4],
            gaps: [0; 4],
            free: 0,
            solid: triples & 0b0101_0101 != 0,
        };
        // Starting just after an obstacle keeps an arc from wrapping round.
        let first = blocked.trailing_zeros() as usize + 1;
        let (mut place, mut sides) = (first, 0);
        while place < first + 8 {
            if blocked >> (place % 8) & 1 == 0 {
                if place % 2 == 0 {
                    sides |= 1 << SIDE_AT[place % 8 / 2] as u8;
                    ring.free |= sides;
                }
            } else if sides != 0 {
                ring.sides[ring.arcs as usize] = sides;
                ring.gaps[ring.arcs as usize] = (place % 8) as u8;
                ring.arcs += 1;
                sides = 0;
            }
            place += 1;
        }
        ring
    }
}

const FREE: PieceId = 0;

pub struct Islands {
    /// The piece on each square, with a margin of wall so that every ring can be read.
    pieces: Vec<PieceId>,
    margin: usize,
    /// The distance from the top left of a ring to each place in it.
    ring: [usize; 8],
    last_wall: PieceId,
    boxes: Vec<Spot>,
    contacts: Contacts,
    /// Each piece's island, named by its lowest piece: with every box, and without the lifted one.
    whole: Vec<PieceId>,
    split: Vec<PieceId>,
    lifted: Option<(Spot, PieceId)>,
    lifting_splits: bool,
}

impl Islands {
    pub fn new<const N: usize>(floor: &Floor<N>) -> Self {
        const UNLABELLED: PieceId = PieceId::MAX;
        let stride = floor.numbering.stride() as usize;
        let margin = stride + 1;
        let (middle, bottom) = (stride, 2 * stride);
        let ring = [1, 2, middle + 2, bottom + 2, bottom + 1, bottom, middle, 0];
        let mut pieces = vec![UNLABELLED; floor.numbering.spots() + 2 * margin];
        for spot in floor.squares {
            pieces[spot.index() + margin] = FREE;
        }
        let (mut last_wall, mut open) = (0, Vec::new());
        for seed in 0..pieces.len() {
            if pieces[seed] == UNLABELLED {
                last_wall += 1;
                open.push(seed);
            }
            while let Some(index) = open.pop() {
                if pieces.get(index) == Some(&UNLABELLED) {
                    pieces[index] = last_wall;
                    open.extend(ring.map(|place| (index + place).wrapping_sub(margin)));
                }
            }
        }
        Self {
            pieces,
            margin,
            ring,
            last_wall,
            boxes: Vec::new(),
            contacts: Contacts::default(),
            whole: Vec::new(),
            split: Vec::new(),
            lifted: None,
            lifting_splits: false,
        }
    }

    /// Replaces the boxes, and says how open they leave the floor.
    pub fn load<const N: usize>(&mut self, floor: &Floor<N>, boxes: Bits<N>) -> Openness {
        (self.lifted, self.lifting_splits) = (None, false);
        for spot in self.boxes.drain(..) {
            self.pieces[spot.index() + self.margin] = FREE;
        }
        self.contacts
            .reset(self.last_wall + boxes.count() as PieceId);
        let mut piece = self.last_wall;
        for spot in boxes {
            piece += 1;
            let mut previous = FREE;
            for other in self.neighbours(spot) {
                if other != FREE && other != previous {
                    self.contacts.touch(other, piece);
                    previous = other;
                }
            }
            self.pieces[spot.index() + self.margin] = piece;
            self.boxes.push(spot);
        }
        self.contacts.name_islands(&mut self.whole);

        let is_name = |&piece: &PieceId| self.whole[usize::from(piece)] == piece;
        let islands = (1..=piece).filter(is_name).count() as i32;
        let walled_islands = (1..=self.last_wall).filter(is_name).count() as i16;
        // Euler's formula: squares - shared edges + 2×2 blocks = regions - holes.
        let free = floor.squares - boxes;
        let across = free & floor.facing(free, Direction::Right);
        let down = free & floor.facing(free, Direction::Down);
        let blocks = across & floor.facing(across, Direction::Down);
        let euler = (free.count() + blocks.count()) as i32 - (across.count() + down.count()) as i32;
        Openness {
            regions: (euler + islands - 1) as i16,
            blocked_loops: self.last_wall as i16 - walled_islands,
        }
    }

    /// Takes one loaded box off the board, putting back any that was taken off before.
    pub fn lift(&mut self, spot: Spot) {
        if let Some((spot, piece)) = self.lifted {
            self.pieces[spot.index() + self.margin] = piece;
        }
        let piece = std::mem::replace(&mut self.pieces[spot.index() + self.margin], FREE);
        self.lifted = Some((spot, piece));
        self.lifting_splits = self.contacts.split(piece, &self.whole, &mut self.split);
    }

    #[inline(always)]
    pub fn effect(&self, spot: Spot) -> Effect {
        let ring = &RINGS[blocked_mask(self.neighbours(spot))];
        let mut effect = Effect {
            joined: [ring.free; 4],
            change: Openness::default(),
            solid: ring.solid,
        };
        match ring.arcs {
            0 => effect.change.regions = -1,
            1 => {}
            _ => self.divide(spot, ring, &mut effect),
        }
        effect
    }

    /// Works out an effect that depends on more than the square's own neighbours.
    fn divide(&self, spot: Spot, ring: &Ring, effect: &mut Effect) {
        let names = if self.lifting_splits {
            &self.split
        } else {
            &self.whole
        };
        let mut islands = [FREE; 4];
        let mut walled = 0;
        for gap in 0..usize::from(ring.arcs) {
            let piece = self.pieces[spot.index() + self.ring[usize::from(ring.gaps[gap])]];
            islands[gap] = names[usize::from(piece)];
            let Some(twin) = (0..gap).rfind(|&earlier| islands[earlier] == islands[gap]) else {
                walled += i16::from(islands[gap] <= self.last_wall);
                continue;
            };
            effect.change.regions += 1;
            let enclosed = (twin + 1..=gap).fold(0, |sides, arc| sides | ring.sides[arc]);
            for (side, joined) in effect.joined.iter_mut().enumerate() {
                let is_enclosed = enclosed >> side & 1 != 0;
                *joined &= if is_enclosed { enclosed } else { !enclosed };
            }
        }
        effect.change.blocked_loops = (walled - 1).max(0);
    }

    #[inline]
    fn neighbours(&self, spot: Spot) -> [PieceId; 8] {
        let stride = self.margin - 1;
        let row = |down: usize| &self.pieces[spot.index() + down * stride..][..3];
        let (above, level, below) = (row(0), row(1), row(2));
        [
            above[1], above[2], level[2], below[2], below[1], below[0], level[0], above[0],
        ]
    }
}

#[inline]
fn blocked_mask(neighbours: [PieceId; 8]) -> usize {
    (0..8).fold(0, |mask, place| {
        mask | usize::from(neighbours[place] != FREE) << place
    })
}
