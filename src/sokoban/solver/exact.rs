//! Proves a solution the cheapest there is, or finds the one that is.

use super::board::Way;
use super::meter::Work;
use super::route::Leg;
use super::shorten::Metric;
use super::strategy::{BestFirst, Order, Progress, Tree};
use super::workshop::{Survey, WORKSHOPS_PART, Workshop};
use crate::search::GaveUp;

pub enum Proof {
    /// Nothing beats the solution in hand.
    Unbeaten,
    Cheaper(Vec<Leg>),
}

/// A* from one end of the game to the other.
struct Attempt<const N: usize> {
    search: BestFirst<N>,
    far_end: Tree<N>,
    spent: Work,
}

pub struct Exact<const N: usize> {
    attempts: Vec<Attempt<N>>,
}

impl<const N: usize> Exact<N> {
    pub fn new(survey: &Survey<N>, shop: &mut Workshop<N>, metric: Metric) -> Result<Self, GaveUp> {
        // Pushes count the same from either end, and one end is often far easier than the other.
        let (order, ways): (_, &[Way]) = match metric {
            Metric::Pushes => (Order::FewestPushes, &[Way::Push, Way::Pull]),
            Metric::Moves => (Order::FewestMoves, &[Way::Push]),
        };
        let attempts = ways.iter().map(|&way| {
            let search = BestFirst::new(survey, way, order, &mut shop.meter)?;
            Ok(Attempt {
                search,
                far_end: Tree::planted(&survey.floor, way.reversed()),
                spent: 0,
            })
        });
        Ok(Self {
            attempts: attempts.collect::<Result<_, _>>()?,
        })
    }

    /// Searches for a solution cheaper than `to_beat`, within the work and memory allowed.
    pub fn run(
        &mut self,
        survey: &Survey<N>,
        shop: &mut Workshop<N>,
        to_beat: usize,
        work: Work,
        bytes: usize,
    ) -> Result<Proof, GaveUp> {
        const STEPS_A_TURN: usize = 64;
        let end = shop.meter.spent().saturating_add(work);
        while shop.meter.spent() < end {
            shop.trim(survey, bytes / WORKSHOPS_PART);
            if shop.bytes()
                + self
                    .attempts
                    .iter()
                    .map(|attempt| attempt.search.bytes())
                    .sum::<usize>()
                > bytes
            {
                return Err(GaveUp::OutOfMemory);
            }
            let attempt = self
                .attempts
                .iter_mut()
                .min_by_key(|attempt| attempt.spent)
                .expect("an attempt");
            let before = shop.meter.spent();
            for _ in 0..STEPS_A_TURN {
                if attempt.search.lower_bound() >= to_beat {
                    return Ok(Proof::Unbeaten);
                }
                match attempt.search.step(survey, shop, &attempt.far_end)? {
                    Progress::Searching => {}
                    Progress::Solved(legs) => return Ok(Proof::Cheaper(legs)),
                    Progress::Exhausted => unreachable!("the level has a solution"),
                }
            }
            attempt.spent += shop.meter.spent() - before;
        }
        Err(GaveUp::OutOfTime)
    }
}
