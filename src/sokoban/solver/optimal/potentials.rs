//! Splits the matching bound among the boxes, so that each push can be judged by itself.
//!
//! Give each goal a *toll*, which a box pays for ending there. Every solution pays every toll once,
//! so whatever the tolls are, they change the cost of all solutions alike. A box's *potential* is the
//! least that it could cost alone on the board, in pushes and toll. A push *wastes* what it costs
//! beyond the fall in potential, and so does ending on a goal. Then, for any solution,
//!
//! ```text
//! pushes = the potentials at the start - all the tolls + all the waste
//! ```
//!
//! With the dual prices of the cheapest matching as tolls, the first two terms are that matching's cost.

use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Assignment, Bits, Distances, Floor, LevelAnalysis, Mode, Pricing, Sided, Spot, SpotMap,
};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

/// The potential of a box that can reach no goal. Sums of it stay within an `i32`.
const HOPELESS: i32 = 1 << 16;

pub struct Potentials<const N: usize> {
    /// By the box's square and the player's side of it. The side matters where the box cuts the
    /// floor in two: the player may have to push it the wrong way just to get behind it.
    table: SpotMap<[i32; 4]>,
    tolls: SpotMap<i32>,
    /// The pushes that waste nothing, by where they leave the box.
    pub free_pushes: Sided<N>,
    /// The pushes of a solution that wastes nothing.
    pub least_pushes: usize,
}

impl<const N: usize> Potentials<N> {
    pub fn new(analysis: &LevelAnalysis<N>, meter: &mut Meter) -> Result<Self, GaveUp> {
        let LevelAnalysis {
            floor, lone_box, ..
        } = analysis;
        let spots = floor.numbering.spots();
        let at_start = Sided::from_fn(|side| {
            let is_on_side =
                |&spot: &Spot| player_sides(floor, spot, floor.player).any(|it| it == side);
            floor.starts.into_iter().filter(is_on_side).collect()
        });
        let distances =
            Distances::from_sides(floor, lone_box, Mode::Push, floor.goals, &at_start, meter)?;
        let mut matching = Assignment::new(distances, Pricing::Rough);
        matching.load(floor.starts, meter)?;

        let (mut table, mut tolls) = (SpotMap::new(spots, [HOPELESS; 4]), SpotMap::new(spots, 0));
        for (goal, &discount) in floor.goals.into_iter().zip(matching.discounts()) {
            meter.spend_and_check(4 * cost::spread(N))?;
            tolls[goal] = -i32::from(discount);
            lone_box.measure_sides(floor, Mode::Pull, Bits::only(goal), |moves, arrivals| {
                for side in Direction::ALL {
                    for spot in *arrivals.on(side) {
                        let least = &mut table[spot][side as usize];
                        *least = (i32::from(moves) + tolls[goal]).min(*least);
                    }
                }
            });
        }
        let mut potentials = Self {
            table,
            tolls,
            free_pushes: at_start,
            least_pushes: 0,
        };
        potentials.free_pushes = Sided::from_fn(|side| {
            let live = analysis.live(Mode::Push).on(side).into_iter();
            live.filter(|&to| potentials.push_waste(floor, to, side) == 0)
                .collect()
        });
        let starts = floor
            .starts
            .into_iter()
            .map(|spot| potentials.of(floor, spot, floor.player));
        let tolls = floor.goals.into_iter().map(|goal| potentials.tolls[goal]);
        potentials.least_pushes = (starts.sum::<i32>() - tolls.sum::<i32>()).max(0) as usize;
        Ok(potentials)
    }

    /// The waste of a push from this side that leaves a box on `to`.
    pub fn push_waste(&self, floor: &Floor<N>, to: Spot, side: Direction) -> usize {
        let [before, after] =
            [floor.next(to, side), to].map(|spot| self.table[spot][side as usize]);
        (1 + after - before).max(0) as usize
    }

    /// The waste of leaving a box on this goal for good.
    pub fn ending_waste(&self, floor: &Floor<N>, goal: Spot, player: Spot) -> usize {
        (self.tolls[goal] - self.of(floor, goal, player)) as usize
    }

    /// Whether a box can stay here without waste.
    pub fn is_home(&self, floor: &Floor<N>, spot: Spot, player: Spot) -> bool {
        floor.goals.has(spot) && self.ending_waste(floor, spot, player) == 0
    }

    /// The deeper in its room a goal lies, the lower its toll.
    pub fn toll(&self, goal: Spot) -> i32 {
        self.tolls[goal]
    }

    fn of(&self, floor: &Floor<N>, spot: Spot, player: Spot) -> i32 {
        let sides = self.table[spot];
        if sides == [sides[0]; 4] {
            return sides[0];
        }
        // A box that is walled in on its goal has no side, and pays the toll.
        let reached = player_sides(floor, spot, player).map(|side| sides[side as usize]);
        reached.min().unwrap_or(self.tolls[spot])
    }
}

/// The sides of a box that the player could walk to if it were the only one.
fn player_sides<const N: usize>(
    floor: &Floor<N>,
    spot: Spot,
    player: Spot,
) -> impl Iterator<Item = Direction> {
    let reach = floor.state(Bits::only(spot), player).reach;
    Direction::ALL
        .into_iter()
        .filter(move |&side| reach.has(floor.next(spot, side)))
}
