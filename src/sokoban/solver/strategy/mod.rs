//! The ways of searching. Each is a resumable state machine that takes one small step at a time.

mod best_first;
mod features;
mod guide;
mod hotspots;
mod pack;
mod peel;
mod pincer;
mod plan;
mod planned;
mod rendezvous;
mod steer;
mod tree;

pub use self::best_first::{BestFirst, Order};
use self::peel::Exit;
use self::pincer::Pincer;
use self::planned::Planned;
use self::rendezvous::Rendezvous;
pub use self::tree::Tree;
use super::board::Way;
use super::route::Leg;
use super::workshop::{Survey, Workshop};
use crate::search::GaveUp;

pub enum Progress {
    Searching,
    Solved(Vec<Leg>),
    /// Every move has been tried. From a [`Strategy`], this is a proof that there is no solution.
    Exhausted,
}

pub trait Strategy<const N: usize>: Send {
    /// Does a little work. After an error, the same step can be taken again.
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp>;

    /// The memory held.
    fn bytes(&self) -> usize;
}

/// A strategy, and its share of the work relative to the others.
pub type Entrant<const N: usize> = (Box<dyn Strategy<N>>, u64);

pub fn entrants<const N: usize>(_survey: &Survey<N>) -> Vec<Entrant<N>> {
    let spec = std::env::var("S").unwrap_or("P,50,6,0,0,3;R,1,0,4,2;B,4,4,1".into());
    spec.split(';')
        .map(|one| {
            let v: Vec<i64> = one.split(',').skip(1).map(|x| x.parse().unwrap()).collect();
            let way = |x| if x == 0 { Way::Push } else { Way::Pull };
            let strategy: Box<dyn Strategy<N>> = match &one[..1] {
                "P" => Box::new(Planned::new(
                    Exit {
                        share: v[0] as u32,
                        distance: v[1] as u16,
                        order: v[2] as u8,
                    },
                    v[3] as u8,
                )),
                "R" => Box::new(Rendezvous::new(way(v[0]), v[1] as u8, v[2] as u8)),
                _ => Box::new(Pincer::new([
                    Order::Greedy(v[0] as u32),
                    Order::Greedy(v[1] as u32),
                ])),
            };
            (strategy, *v.last().unwrap() as u64)
        })
        .collect()
}
