//! Squares where a box stands between other boxes and their goals.

use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Lanes, Spot, SpotMap, Way};
use crate::sokoban::solver::meter::{MILLISECOND, Meter, Work};
use crate::sokoban::solver::workshop::{Survey, Workshop};

/// Goals that the same squares can reach are followed together, in at most this many groups.
const MOST_GROUPS: usize = 6;

/// A level so large that the table would take longer than this goes without.
const MOST_WORK: Work = 60 * MILLISECOND;

pub struct Hotspots<const N: usize> {
    /// For each square: the squares from which a box there cuts off some goal, and the reverse.
    table: Option<SpotMap<[Bits<N>; 2]>>,
}

impl<const N: usize> Hotspots<N> {
    pub fn new(survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Self, GaveUp> {
        let floor = &survey.floor;
        let waiting = survey.live(Way::Push).any() - floor.goals;
        let squares = waiting.count() * (MOST_GROUPS as u32 + 3) + floor.goals.count();
        if Work::from(squares) * Meter::spread_cost(N) > MOST_WORK {
            return Ok(Self { table: None });
        }

        // Each group is its basin and its goals.
        let mut groups: Vec<(Bits<N>, Bits<N>)> = Vec::new();
        for goal in floor.goals {
            shop.meter.spend_and_check(Meter::spread_cost(N))?;
            let basin = survey
                .lanes
                .spread(floor, Way::Pull, Bits::only(goal))
                .any()
                & waiting;
            match groups.iter_mut().find(|group| group.0 == basin) {
                Some(group) => group.1.insert(goal),
                None => groups.push((basin, Bits::only(goal))),
            }
        }
        groups.sort_by_key(|group| std::cmp::Reverse(group.1.count()));
        groups.truncate(MOST_GROUPS);

        let mut table = SpotMap::new(floor.frame.spots(), [Bits::EMPTY; 2]);
        for blocker in waiting {
            shop.meter
                .spend_and_check((3 + groups.len() as Work) * Meter::spread_cost(N))?;
            let lanes = Lanes::new(
                floor,
                &mut shop.trips.islands,
                floor.squares.without(blocker),
            );
            for &(basin, goals) in &groups {
                table[blocker][0] |=
                    basin.without(blocker) - lanes.spread(floor, Way::Pull, goals).any();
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
        boxes
            & boxes
                .into_iter()
                .fold(Bits::EMPTY, |all, spot| all | table[spot][1])
    }

    /// How many more boxes obstruct another once a box arrives on `spot`. `innocent` are those of
    /// the `others` that obstruct nothing yet.
    #[inline]
    pub fn added_by(&self, spot: Spot, others: Bits<N>, innocent: Bits<N>) -> u32 {
        let Some(table) = &self.table else { return 0 };
        let [blocked, blockers] = table[spot];
        let implicated = blockers & innocent;
        u32::from(blocked.meets(others))
            + if implicated.is_empty() {
                0
            } else {
                implicated.count()
            }
    }
}
