//! Squares where a box stands between other boxes and their goals.

use std::cmp::Reverse;

use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, LoneBoxMoves, Mode, Spot, SpotMap};
use crate::sokoban::cost;
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::solver::thread_data::ThreadData;

/// Goals that the same squares can reach are followed together, in at most this many groups.
const MOST_GROUPS: usize = 6;

/// A level so large that the table would take longer than this goes without.
const MOST_WORK: Work = 60 * MILLISECOND;

pub struct Hotspots<const N: usize> {
    /// For each square: the squares from which a box there cuts off some goal, and the reverse.
    table: Option<SpotMap<[Bits<N>; 2]>>,
}

impl<const N: usize> Hotspots<N> {
    pub fn new(analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Result<Self, GaveUp> {
        let floor = &analysis.floor;
        let waiting = analysis.live(Mode::Push).any() - floor.goals;
        let squares = waiting.count() * (MOST_GROUPS as u32 + 3) + floor.goals.count();
        if Work::from(squares) * cost::spread(N) > MOST_WORK {
            return Ok(Self { table: None });
        }

        // Each group is its basin and its goals.
        let mut groups: Vec<(Bits<N>, Bits<N>)> = Vec::new();
        for goal in floor.goals {
            data.meter.spend_and_check(cost::spread(N))?;
            let basin = analysis.sources(Mode::Push, Bits::only(goal)).any() & waiting;
            match groups.iter_mut().find(|group| group.0 == basin) {
                Some(group) => group.1.insert(goal),
                None => groups.push((basin, Bits::only(goal))),
            }
        }
        let take_largest = || {
            let largest = (0..groups.len()).min_by_key(|&index| Reverse(groups[index].1.count()));
            Some(groups.remove(largest?))
        };
        let groups = Vec::from_iter(std::iter::from_fn(take_largest).take(MOST_GROUPS));

        let mut table = SpotMap::new(floor.numbering.spots(), [Bits::EMPTY; 2]);
        for blocker in waiting {
            data.meter
                .spend_and_check((3 + groups.len() as Work) * cost::spread(N))?;
            let open = floor.squares.without(blocker);
            let lone_box = LoneBoxMoves::new(floor, &mut data.movegen.islands, open);
            for &(basin, goals) in &groups {
                table[blocker][0] |=
                    basin.without(blocker) - lone_box.spread(floor, Mode::Pull, goals).any();
            }
            for blocked in table[blocker][0] {
                table[blocked][1].insert(blocker);
            }
        }
        Ok(Self { table: Some(table) })
    }

    /// The boxes that obstruct another.
    pub fn among(&self, boxes: Bits<N>) -> Bits<N> {
        let Some(table) = &self.table else {
            return Bits::EMPTY;
        };
        let blockers = boxes.into_iter().map(|spot| table[spot][1]);
        boxes & blockers.fold(Bits::EMPTY, |all, some| all | some)
    }

    /// How many more boxes obstruct another once a box arrives on `spot`. `innocent` are those of
    /// the `others` that obstruct nothing yet.
    #[inline]
    pub fn added_by(&self, spot: Spot, others: Bits<N>, innocent: Bits<N>) -> u32 {
        let Some(table) = &self.table else { return 0 };
        let [blocked, blockers] = table[spot];
        let implicated = blockers & innocent;
        let implicated = (!implicated.is_empty()).then(|| implicated.count());
        u32::from(blocked.meets(others)) + implicated.unwrap_or(0)
    }
}
