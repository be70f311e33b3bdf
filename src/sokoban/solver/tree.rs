//! The positions that a search has visited, and how it got to each.
//!
//! Positions are stored and compared whole, never by hash alone, so a tree that has been searched to
//! the end is a proof.

use hashbrown::HashTable;

use crate::sokoban::bitboard::{Bits, Floor, MacroMove, Mode, Spot, State};
use crate::sokoban::meter::held;

/// The index is split so that growing one part never delays a cancellation.
const SHARDS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    /// The root of a forward tree.
    pub const FIRST: Self = Self(0);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

pub struct Node<const N: usize> {
    pub boxes: Bits<N>,
    /// A root is its own parent.
    parent: NodeId,
    /// The move from the parent. A root has only its `player`.
    pub trip: MacroMove,
    pub dead: bool,
}

#[derive(Default)]
pub struct Tree<const N: usize> {
    nodes: Vec<Node<N>>,
    index: [HashTable<(u32, NodeId)>; SHARDS],
}

/// A position's place in the index of any tree.
#[derive(Clone, Copy)]
pub struct IndexKey {
    shard: usize,
    tag: u32,
}

impl IndexKey {
    pub fn of<const N: usize>(boxes: &Bits<N>) -> Self {
        let hash = boxes.fingerprint(0);
        Self {
            shard: (hash >> 32) as usize % SHARDS,
            tag: hash as u32,
        }
    }

    pub fn tag(self) -> u32 {
        self.tag
    }
}

/// A move from a node, which may not have been made yet, and the boxes after it.
#[derive(Clone, Copy)]
pub struct TreeStep<const N: usize> {
    pub parent: NodeId,
    pub trip: MacroMove,
    pub boxes: Bits<N>,
    pub key: IndexKey,
}

/// The table reads both ends of a hash, and storing all of one would double an entry's size.
fn stretched(tag: u32) -> u64 {
    u64::from(tag) << 32 | u64::from(tag)
}

impl<const N: usize> Tree<N> {
    /// A tree with only the positions where a search in this mode begins.
    pub fn with_roots(floor: &Floor<N>, mode: Mode) -> Self {
        let players: Vec<Spot> = match mode {
            Mode::Push => vec![floor.player],
            // The player may finish anywhere beside a box.
            Mode::Pull => floor
                .regions(floor.squares - floor.goals)
                .filter_map(Bits::first)
                .collect(),
        };
        Self::rooted(floor.targets(mode.reversed()), players)
    }

    /// A tree with a root for each place of the player.
    pub fn rooted(boxes: Bits<N>, players: impl IntoIterator<Item = Spot>) -> Self {
        let mut tree = Self::default();
        for player in players {
            let (from, to) = (Spot::WALL, Spot::WALL);
            let trip = MacroMove { from, to, player };
            tree.add(
                IndexKey::of(&boxes),
                boxes,
                NodeId(tree.nodes.len() as u32),
                trip,
            );
        }
        tree
    }

    /// The usual roots, and the way to one node. This tree must have those roots too.
    pub fn path_only(&self, floor: &Floor<N>, mode: Mode, end: NodeId) -> Self {
        let (mut tree, mut path) = (
            Self::with_roots(floor, mode),
            Vec::from_iter(self.lineage(end)),
        );
        let mut parent = path.pop().expect("a root");
        for &id in path.iter().rev() {
            let Node { boxes, trip, .. } = *self.node(id);
            parent = tree.add(IndexKey::of(&boxes), boxes, parent, trip);
        }
        tree
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn ids(&self) -> impl Iterator<Item = NodeId> + use<N> {
        (0..self.nodes.len() as u32).map(NodeId)
    }

    pub fn roots(&self) -> impl Iterator<Item = NodeId> {
        self.ids().take_while(|&id| self.parent(id).is_none())
    }

    pub fn bytes(&self) -> usize {
        let index: usize = self.index.iter().map(HashTable::allocation_size).sum();
        index + held(&self.nodes)
    }

    pub fn node(&self, id: NodeId) -> &Node<N> {
        &self.nodes[id.index()]
    }

    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        Some(self.node(id).parent).filter(|&parent| parent != id)
    }

    pub fn state(&self, floor: &Floor<N>, id: NodeId) -> State<N> {
        floor.state(self.node(id).boxes, self.node(id).trip.player)
    }

    pub fn mark_dead(&mut self, id: NodeId) {
        self.nodes[id.index()].dead = true;
    }

    /// Whether it is worth working out the player's reach in order to call `find`.
    #[inline]
    fn may_have(&self, key: IndexKey) -> bool {
        self.index[key.shard]
            .find(stretched(key.tag), |entry| entry.0 == key.tag)
            .is_some()
    }

    pub fn find(&self, key: IndexKey, state: &State<N>) -> Option<NodeId> {
        let same = |&(tag, id): &(u32, NodeId)| {
            tag == key.tag
                && self.node(id).boxes == state.boxes
                && state.reach.has(self.node(id).trip.player)
        };
        self.index[key.shard]
            .find(stretched(key.tag), same)
            .map(|entry| entry.1)
    }

    pub fn add(
        &mut self,
        key: IndexKey,
        boxes: Bits<N>,
        parent: NodeId,
        trip: MacroMove,
    ) -> NodeId {
        let id = NodeId(self.nodes.len() as u32);
        self.nodes.push(Node {
            boxes,
            parent,
            trip,
            dead: false,
        });
        self.index[key.shard].insert_unique(stretched(key.tag), (key.tag, id), |entry| {
            stretched(entry.0)
        });
        id
    }

    /// This node and its ancestors, ending with a root.
    pub fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// The pushes that lead from the start to a node of a forward tree.
    pub fn trips_to(&self, id: NodeId) -> Vec<MacroMove> {
        let mut trips: Vec<MacroMove> = self.lineage(id).map(|id| self.node(id).trip).collect();
        trips.pop();
        trips.reverse();
        trips
    }

    /// The whole solution, if a move in this tree, grown in `mode`, leads into an opposite one.
    #[inline]
    pub fn meet(
        &mut self,
        floor: &Floor<N>,
        mode: Mode,
        step: TreeStep<N>,
        opposite: &Self,
    ) -> Option<Vec<MacroMove>> {
        let key = Some(step.key).filter(|&key| opposite.may_have(key))?;
        let there = opposite.find(key, &floor.state(step.boxes, step.trip.player))?;
        let here = self.add(key, step.boxes, step.parent, step.trip);
        Some(self.joined(mode, here, opposite, there))
    }

    fn joined(&self, mode: Mode, here: NodeId, opposite: &Self, there: NodeId) -> Vec<MacroMove> {
        if mode == Mode::Pull {
            return opposite.joined(Mode::Push, there, self, here);
        }
        let unpulled = opposite.lineage(there).filter_map(|id| {
            let (from, to) = (opposite.node(id).trip.to, opposite.node(id).trip.from);
            let player = opposite.node(opposite.parent(id)?).trip.player;
            Some(MacroMove { from, to, player })
        });
        self.trips_to(here).into_iter().chain(unpulled).collect()
    }
}
