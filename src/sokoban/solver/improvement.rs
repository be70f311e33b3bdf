//! Which strategies take part once there is a solution, and with what share of the work.
//!
//! They work on two [`Bounds`]: some raise the least that any solution can cost, and some find
//! cheaper solutions. Proving and shortening differ only in their shares, and in when they stop.

use std::sync::Arc;

use super::bounds::{Bounds, ProofWanted};
use super::lineup::{LevelKind, WorkShares};
use super::optimal::{AStar, LowWasteSearch, Potentials, RelaxedSearch};
use super::optimizer::{Challenger, Refiner};
use super::portfolio::Entrant;
use super::strategy::Deferred;
use crate::sokoban::bitboard::{LevelAnalysis, Mode};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::optimize::Metric;

/// A* alone proves a small level, and is seldom any use on a large one.
const A_STAR_SHARES: WorkShares = WorkShares {
    tiny: 16,
    cramped: 4,
    near: 1,
    far: 1,
};

struct ImprovementShares {
    relaxed: u64,
    low_waste: u64,
    refiner: u64,
    challenger: u64,
    /// The last two wait until the others have had this much work for each share.
    shorteners_join_at: Work,
}

/// A hint's brief proof is over before the shorteners join in, since a hint is polished anyway.
const PROVING: ImprovementShares = ImprovementShares {
    relaxed: 8,
    low_waste: 4,
    refiner: 1,
    challenger: 1,
    shorteners_join_at: 40 * MILLISECOND,
};

const SHORTENING: ImprovementShares = ImprovementShares {
    relaxed: 1,
    low_waste: 2,
    refiner: 16,
    challenger: 16,
    shorteners_join_at: 0,
};

/// A* has this much work for each share before the other proofs set up.
const OTHERS_JOIN_AT: Work = MILLISECOND / 4;

pub fn entrants<const N: usize>(
    analysis: &LevelAnalysis<N>,
    bounds: &Arc<Bounds>,
    threads: usize,
) -> Vec<Entrant<N>> {
    let shares = match bounds.wanted {
        ProofWanted::FirstCount => PROVING,
        ProofWanted::BothCounts => SHORTENING,
    };
    let a_star = |mode| {
        let bounds = bounds.clone();
        let search =
            Deferred::new(move |analysis, meter| AStar::new(analysis, mode, bounds.clone(), meter));
        Entrant::new(search, A_STAR_SHARES.on(LevelKind::of(analysis)), 0)
    };
    let (refiner, joins_at) = (Refiner::new(bounds.clone()), shares.shorteners_join_at);
    let mut entrants = vec![
        a_star(Mode::Push),
        Entrant::new(refiner, shares.refiner, joins_at),
    ];
    // The refiner can use one thread, and each of the others needs a challenger.
    entrants.extend((1..threads.max(2) as u64).map(|seed| {
        let challenger = Challenger::new(bounds.clone(), seed);
        Entrant::new(challenger, shares.challenger, joins_at + OTHERS_JOIN_AT)
    }));
    if bounds.metric == Metric::Moves {
        return entrants;
    }
    // Pushes count the same from either end, and one end is often far easier than the other.
    entrants.push(a_star(Mode::Pull));
    // A level that starts solved needs a push all the same, which waste takes no account of.
    if analysis.floor.starts != analysis.floor.goals {
        let (lower, upper) = (bounds.clone(), bounds.clone());
        let relaxed = Deferred::new(move |analysis, meter| {
            let potentials = Potentials::new(analysis, meter)?;
            Ok(RelaxedSearch::new(analysis, potentials, lower.clone()))
        });
        let low_waste = Deferred::new(move |analysis, meter| {
            let (floor, potentials) = (&analysis.floor, Potentials::new(analysis, meter)?);
            Ok(LowWasteSearch::new(floor, potentials, upper.clone()))
        });
        entrants.push(Entrant::new(relaxed, shares.relaxed, OTHERS_JOIN_AT));
        entrants.push(Entrant::new(low_waste, shares.low_waste, OTHERS_JOIN_AT));
    }
    entrants
}
