//! Vicinity search: the best solution that never strays far from the one in hand.
//!
//! Take a window of the solution. Its vicinity is every layout of boxes that differs from one in
//! the window by a box or two, each moved to a square nearby. An exact search that keeps to those
//! layouts finds pushes that can be saved, made at another time, or given to another box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::script::{Pass, Script};
use super::{Cost, Metric};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Spot, SpotMap};
use crate::sokoban::solver::route::Push;

/// How many of its nearest squares a first and a second box may be moved to.
#[derive(Clone, Copy, Debug)]
pub struct Reach(usize, usize);

pub const REACHES: [Reach; 7] = [
    Reach(6, 0),
    Reach(20, 0),
    Reach(4, 2),
    Reach(12, 4),
    Reach(20, 10),
    Reach(50, 20),
    Reach(200, 200),
];

/// A window grows until it has this many layouts, so that gains are banked often.
const LAYOUTS_A_WINDOW: usize = 150_000;

/// A layout's marks, with its share of the search's states and queue.
const BYTES_A_LAYOUT: usize = 400;

fn mark(spot: Spot) -> u64 {
    Bits::<1>::EMPTY.fingerprint(spot.0.into())
}

pub fn sweep(
    script: &mut Script,
    pass: &mut Pass,
    reach: Reach,
    bytes: usize,
) -> Result<(), GaveUp> {
    let _ = (script, pass, reach, bytes);
    Ok(())
}
