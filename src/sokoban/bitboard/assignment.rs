//! The cheapest way to give each box its own target: a lower bound on the moves left.
//!
//! This is the Hungarian method, kept alive between positions. Positions examined one after
//! another differ in few boxes, and each of those costs one augmenting path.

use super::bits::{Bits, Spot};
use super::floor::{Floor, Mode};
use super::lone_box::{LoneBoxMoves, Sided};
use crate::search::GaveUp;
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

/// Stands for "no way", and caps real distances. Both keep the bound a lower bound, and sums of a
/// few costs within an `i16`.
const FAR: i16 = 4000;

/// Filling a larger table of distances would delay a cancellation.
const LARGEST_TABLE_BYTES: usize = 32 << 20;

/// How a move is priced before it is made. Either way, the price is a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pricing {
    Exact,
    /// Ignores what the other boxes lose when the moved one changes its target. Much quicker.
    Rough,
}

/// The moves that a lone box needs from each square to each target.
pub struct Distances {
    targets: usize,
    table: Vec<i16>,
}

impl Distances {
    pub fn new<const N: usize>(
        floor: &Floor<N>,
        lone_box: &LoneBoxMoves<N>,
        mode: Mode,
        targets: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let anywhere = Sided::every_side(floor.squares);
        Self::from_sides(floor, lone_box, mode, targets, &anywhere, meter)
    }

    /// For a player who starts on one of these sides of each square.
    pub fn from_sides<const N: usize>(
        floor: &Floor<N>,
        lone_box: &LoneBoxMoves<N>,
        mode: Mode,
        targets: Bits<N>,
        sides: &Sided<N>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let count = targets.count() as usize;
        let bytes = floor.numbering.spots() * count * size_of::<i16>();
        if bytes > LARGEST_TABLE_BYTES.min(meter.most_bytes_at_once()) {
            return Err(GaveUp::OutOfMemory);
        }
        let mut table = vec![FAR; floor.numbering.spots() * count];
        for (column, target) in targets.into_iter().enumerate() {
            meter.spend_and_check(cost::spread(N))?;
            let mut reported = Bits::EMPTY;
            lone_box.measure_sides(
                floor,
                mode.reversed(),
                Bits::only(target),
                |moves, arrivals| {
                    let fresh = Sided::from_fn(|side| *arrivals.on(side) & *sides.on(side)).any()
                        - reported;
                    for spot in fresh {
                        table[spot.index() * count + column] = moves.min(FAR as u16) as i16;
                    }
                    reported |= fresh;
                },
            );
        }
        Ok(Self {
            targets: count,
            table,
        })
    }

    /// Joins tables of one target each. Only the distances from these squares are filled in.
    pub fn joined<const N: usize>(columns: &[&Self], squares: Bits<N>) -> Self {
        let (targets, spots) = (
            columns.len(),
            columns.first().map_or(0, |it| it.table.len()),
        );
        let mut table = vec![FAR; spots * targets];
        for spot in squares {
            let row = &mut table[spot.index() * targets..][..targets];
            for (distance, column) in row.iter_mut().zip(columns) {
                *distance = column.table[spot.index()];
            }
        }
        Self { targets, table }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.table[..])
    }

    #[inline]
    fn from(&self, spot: Spot) -> &[i16] {
        &self.table[spot.index() * self.targets..][..self.targets]
    }
}

pub struct Assignment<const N: usize> {
    distances: Distances,
    pricing: Pricing,
    assigned: Bits<N>,
    /// The box that each target has, or [`Spot::WALL`].
    holders: Vec<Spot>,
    /// Each target's dual price. Every box holds a target that is cheapest for it after discount.
    discounts: Vec<i16>,
    total: i32,
    /// `regret[a * n + b]`: what the holder of target `b` would lose by taking `a` instead.
    regret: Vec<i16>,
    /// The total without the lifted box, plus what giving it each target costs the others.
    base: i32,
    surcharges: Vec<i16>,
    /// Buffers for shortest paths.
    costs: Vec<i16>,
    settled: Vec<i16>,
    previous: Vec<u16>,
}

impl<const N: usize> Assignment<N> {
    pub fn new(distances: Distances, pricing: Pricing) -> Self {
        let n = distances.targets;
        Self {
            distances,
            pricing,
            assigned: Bits::EMPTY,
            holders: vec![Spot::WALL; n],
            discounts: vec![0; n],
            total: 0,
            regret: Vec::new(),
            base: 0,
            surcharges: vec![0; n],
            costs: vec![0; n],
            settled: vec![0; n],
            previous: vec![0; n],
        }
    }

    pub fn bytes(&self) -> usize {
        self.distances.bytes() + size_of_val(&self.regret[..])
    }

    /// Moves to a new position, and returns its least total distance.
    pub fn load(&mut self, boxes: Bits<N>, meter: &mut Meter) -> Result<u32, GaveUp> {
        let n = self.holders.len();
        for holder in self.holders.iter_mut().filter(|it| !boxes.has(**it)) {
            *holder = Spot::WALL;
        }
        self.assigned &= boxes;
        for spot in boxes - self.assigned {
            meter.spend_and_check(cost::augmenting_path(n))?;
            self.augment(spot);
            self.assigned.insert(spot);
        }
        // Only differences matter, and left alone the discounts would drift out of range.
        let level = self.discounts[0];
        self.discounts
            .iter_mut()
            .for_each(|discount| *discount -= level);

        self.total = (0..n)
            .map(|target| i32::from(self.held_distance(target)))
            .sum();
        if self.pricing == Pricing::Exact {
            meter.spend(cost::regret_table(n));
            self.regret.resize(n * n, 0);
            for (held, &holder) in self.holders.iter().enumerate() {
                let row = self.distances.from(holder);
                let own = row[held] - self.discounts[held];
                for (other, (distance, discount)) in row.iter().zip(&self.discounts).enumerate() {
                    self.regret[other * n + held] = distance - discount - own;
                }
            }
        }
        Ok(self.total as u32)
    }

    /// The targets' dual prices, in their order.
    pub fn discounts(&self) -> &[i16] {
        &self.discounts
    }

    /// The least that a box on this square could pay for a target, after discount.
    pub fn least_price(&self, spot: Spot) -> i32 {
        let prices = self.distances.from(spot).iter().zip(&self.discounts);
        let least = prices.map(|(distance, discount)| distance - discount).min();
        least.map_or(0, i32::from)
    }

    /// Prepares to price the moves of one box.
    pub fn lift(&mut self, spot: Spot, meter: &mut Meter) -> Result<(), GaveUp> {
        let n = self.holders.len();
        let held = self.holders.iter().position(|&holder| holder == spot);
        let held = held.expect("a loaded box");
        self.base = self.total - i32::from(self.held_distance(held) - self.discounts[held]);
        // Without the search below, every other target looks free: still a lower bound.
        self.costs.fill(0);
        if self.pricing == Pricing::Exact {
            meter.spend_and_check(cost::exact_pricing(n))?;
            self.costs.copy_from_slice(&self.regret[held * n..][..n]);
            self.settled.fill(0);
            self.settled[held] = i16::MAX;
            for _ in 2..n {
                let (nearest, cost) = self.settle_nearest();
                for (known, &regret) in self.costs.iter_mut().zip(&self.regret[nearest * n..][..n])
                {
                    *known = (*known).min(cost.saturating_add(regret));
                }
            }
        }
        let prices = self.costs.iter().zip(&self.discounts);
        for (surcharge, (cost, discount)) in self.surcharges.iter_mut().zip(prices) {
            *surcharge = cost - discount;
        }
        Ok(())
    }

    /// The least total distance with the lifted box set down on `spot`.
    #[inline]
    pub fn total_with(&self, spot: Spot) -> u32 {
        let offers = self.distances.from(spot).iter().zip(&self.surcharges);
        let best = offers.fold(i16::MAX, |best, (distance, surcharge)| {
            best.min(distance + surcharge)
        });
        (self.base + i32::from(best)).max(0) as u32
    }

    fn held_distance(&self, target: usize) -> i16 {
        self.distances.from(self.holders[target])[target]
    }

    /// The step of Dijkstra's search that picks the next target. Costs are never negative, so a
    /// mask hides the settled ones without a branch.
    fn settle_nearest(&mut self) -> (usize, i16) {
        let masked = |(cost, mask): (&i16, &i16)| cost | mask;
        let open = || self.costs.iter().zip(&self.settled).map(masked);
        let least = open().fold(i16::MAX, i16::min);
        let nearest = open().position(|cost| cost == least).expect("a target");
        self.settled[nearest] = i16::MAX;
        (nearest, least)
    }

    /// Finds the box a target, moving other boxes along the cheapest chain to a vacant one.
    fn augment(&mut self, spot: Spot) {
        const DIRECT: u16 = u16::MAX;
        let row = self.distances.from(spot);
        for ((cost, distance), discount) in self.costs.iter_mut().zip(row).zip(&self.discounts) {
            *cost = distance - discount;
        }
        let cheapest = self.costs.iter().copied().fold(i16::MAX, i16::min);
        self.costs.iter_mut().for_each(|cost| *cost -= cheapest);
        self.settled.fill(0);
        self.previous.fill(DIRECT);

        let (mut target, reached) = loop {
            let (nearest, cost) = self.settle_nearest();
            if self.holders[nearest] == Spot::WALL {
                break (nearest, cost);
            }
            let row = self.distances.from(self.holders[nearest]);
            let own = row[nearest] - self.discounts[nearest];
            let known = self.costs.iter_mut().zip(&mut self.previous);
            for ((known, previous), (distance, discount)) in
                known.zip(row.iter().zip(&self.discounts))
            {
                let through = cost.saturating_add(distance - discount - own);
                let is_nearer = through < *known;
                *previous = if is_nearer { nearest as u16 } else { *previous };
                *known = through.min(*known);
            }
        };
        for (discount, cost) in self.discounts.iter_mut().zip(&self.costs) {
            *discount -= (reached - cost).max(0);
        }
        while self.previous[target] != DIRECT {
            let source = usize::from(self.previous[target]);
            self.holders[target] = self.holders[source];
            target = source;
        }
        self.holders[target] = spot;
    }
}
