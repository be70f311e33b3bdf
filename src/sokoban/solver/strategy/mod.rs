//! The ways of searching. Each is a resumable state machine that takes one small step at a time.

mod best_first;
mod features;
mod guide;
mod hotspots;
mod lineup;
mod pack;
mod peel;
mod pincer;
mod plan;
mod planned;
mod rendezvous;
mod rounds;
mod steer;
mod tree;

pub use self::best_first::{BestFirst, Order};
pub use self::lineup::{Entrant, entrants};
pub use self::tree::Tree;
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
    /// Does a little work. After an error the same step can be taken again, though one that ran out
    /// of memory would only do so again.
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp>;

    /// The memory held.
    fn bytes(&self) -> usize;
}
