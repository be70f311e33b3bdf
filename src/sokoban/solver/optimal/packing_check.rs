//! Judges whether packing a box on a goal for good would make later boxes waste pushes.

use rustc_hash::FxHashMap;

use crate::sokoban::bitboard::{Bits, Floor, LoneBoxMoves, Mode, Sided, Spot, matching};
use crate::sokoban::cost::{self, Work};
use crate::sokoban::solver::thread_data::ThreadData;

pub struct PackingCheck<const N: usize> {
    /// The reverse of each push that wastes nothing.
    free_pulls: Sided<N>,
    /// By the fingerprint of the packed goals: for each other goal, the squares from which a box can
    /// get there without waste.
    basins: FxHashMap<u64, Vec<Bits<N>>>,
    bytes: usize,
    holders: Vec<Spot>,
}

impl<const N: usize> PackingCheck<N> {
    pub fn new(floor: &Floor<N>, free_pushes: &Sided<N>) -> Self {
        Self {
            free_pulls: Sided::from_fn(|side| floor.shift(*free_pushes.on(side), side)),
            basins: FxHashMap::default(),
            bytes: 0,
            holders: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// How many of the loose boxes can get no goal of their own without waste.
    pub fn unmatched(
        &mut self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        packed: Bits<N>,
        loose: Bits<N>,
    ) -> u32 {
        let ThreadData { movegen, meter, .. } = data;
        let basins = self.basins.entry(packed.fingerprint(0)).or_insert_with(|| {
            meter.spend(Work::from(loose.count() + 2) * cost::spread(N));
            self.bytes += 2 * size_of::<Vec<Bits<N>>>() + loose.len() * size_of::<Bits<N>>();
            let lone_box = LoneBoxMoves::new(floor, &mut movegen.islands, floor.squares - packed);
            let basin = |goal| {
                lone_box
                    .spread_within(floor, Mode::Pull, Bits::only(goal), &self.free_pulls)
                    .any()
            };
            (floor.goals - packed).into_iter().map(basin).collect()
        });
        meter.spend(cost::goal_matching(loose.len(), N));
        matching::unmatched(basins, loose, &mut self.holders).map_or(0, |spare| spare.count())
    }
}
