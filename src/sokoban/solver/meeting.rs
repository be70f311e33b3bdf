//! The meeting table: a forward and a backward tree into which every search copies its positions.
//! So any search can meet any other, on whichever thread, and even one that has been dropped.

use std::hint::black_box;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::tree::{IndexKey, NodeId, Tree, TreeStep};
use crate::search::lock;
use crate::sokoban::bitboard::{Bits, Floor, MacroMove, Mode, State};
use crate::sokoban::cost;
use crate::sokoban::meter::{Meter, held};

/// A search keeps this many positions to itself at first, so that an easy level never pays for the table.
const FIRST_BATCH: usize = 512;
/// Later it takes the lock once for this many.
const BATCH: usize = 32;
/// No one search may crowd out the others.
const MOST_FROM_ONE_SEARCH: usize = 1 << 18;
/// Each tree may hold one part in this many of the memory for tables.
const MEMORY_PART: usize = 8;
/// A megabyte.
const FILTER_WORDS: usize = 1 << 17;

pub struct MeetingTable<const N: usize>([SharedTree<N>; 2]);

struct SharedTree<const N: usize> {
    tree: Mutex<Tree<N>>,
    /// A Bloom filter of the tree's layouts. It turns away nearly every question without the lock.
    filter: OnceLock<Box<[AtomicU64]>>,
    bytes: AtomicUsize,
}

/// The shared tree's node for each node of a search's own tree, as far as that has been copied.
#[derive(Default)]
pub struct Published(Vec<NodeId>);

impl Published {
    pub fn bytes(&self) -> usize {
        held(&self.0)
    }
}

fn filter_bits(key: IndexKey) -> (usize, u64) {
    let tag = key.tag();
    (
        (tag >> 12) as usize % FILTER_WORDS,
        1 << (tag % 64) | 1 << ((tag >> 6) % 64),
    )
}

impl<const N: usize> MeetingTable<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        Self([Mode::Push, Mode::Pull].map(|mode| SharedTree {
            tree: Mutex::new(Tree::with_roots(floor, mode)),
            filter: OnceLock::new(),
            bytes: AtomicUsize::new(0),
        }))
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|it| it.bytes.load(Relaxed)).sum()
    }

    /// Copies the tree's new nodes, once there are enough of them. It must have the usual roots.
    pub fn publish(
        &self,
        mode: Mode,
        tree: &Tree<N>,
        Published(ids): &mut Published,
        meter: &mut Meter,
    ) {
        let side = &self.0[mode as usize];
        if tree.len() < FIRST_BATCH.max(ids.len() + BATCH)
            || ids.len() > MOST_FROM_ONE_SEARCH
            || side.bytes.load(Relaxed) + FILTER_WORDS * 8 > meter.table_allowance() / MEMORY_PART
        {
            return;
        }
        meter.spend(cost::publishing(tree.len() - ids.len()));
        let filter = side
            .filter
            .get_or_init(|| (0..FILTER_WORDS).map(|_| AtomicU64::new(0)).collect());
        let mut shared = lock(&side.tree);
        for id in tree.ids().skip(ids.len()) {
            let node = tree.node(id);
            // Roots are the same in every tree, and nothing grows from a dead node.
            let Some(parent) = tree.parent(id).filter(|_| !node.dead) else {
                ids.push(id);
                continue;
            };
            let (key, (boxes, reach)) = (
                IndexKey::of(&node.boxes),
                (node.boxes, Bits::only(node.trip.player)),
            );
            let known = shared.find(key, &State { boxes, reach });
            ids.push(
                known.unwrap_or_else(|| shared.add(key, boxes, ids[parent.index()], node.trip)),
            );
            let (word, bits) = filter_bits(key);
            filter[word].store(filter[word].load(Relaxed) | bits, Relaxed);
        }
        side.bytes
            .store(shared.bytes() + size_of_val(&**filter), Relaxed);
    }

    /// Brings these keys' parts of the filter into the processor's cache. Read in one tight loop,
    /// they wait for memory together instead of in turn.
    pub fn prefetch(&self, mode: Mode, keys: &[IndexKey]) {
        if let Some(filter) = self.0[mode.reversed() as usize].filter.get() {
            for &key in keys {
                black_box(filter[filter_bits(key).0].load(Relaxed));
            }
        }
    }

    /// A solution, if this move of a search in this mode leads to a position from the other end.
    #[inline]
    pub fn meet(
        &self,
        floor: &Floor<N>,
        mode: Mode,
        tree: &mut Tree<N>,
        step: TreeStep<N>,
    ) -> Option<Vec<MacroMove>> {
        let (side, (word, bits)) = (&self.0[mode.reversed() as usize], filter_bits(step.key));
        let may_have = side.filter.get()?[word].load(Relaxed) & bits == bits;
        may_have.then(|| tree.meet(floor, mode, step, &lock(&side.tree)))?
    }
}
