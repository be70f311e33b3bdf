//! Proves a solution the cheapest there is, or finds the one that is.
//!
//! A proof is a portfolio too. Its strategies work on two [`Bounds`]: some raise the least that any
//! solution can cost, and some find cheaper solutions. It is complete when the two meet.

mod a_star;
mod bounds;
mod low_waste;
mod packing_check;
mod potentials;
mod relaxed;
mod shortening;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use self::a_star::AStar;
pub use self::bounds::Bounds;
use self::low_waste::LowWasteSearch;
use self::potentials::Potentials;
use self::relaxed::RelaxedSearch;
use self::shortening::Shortening;
use super::lineup::{LevelKind, WorkShares};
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
const RELAXED_SHARE: u64 = 8;
const LOW_WASTE_SHARE: u64 = 4;
const SHORTENING_SHARE: u64 = 1;

/// A* has this much work for each share before the others set up.
const OTHERS_JOIN_AT: Work = MILLISECOND / 4;
/// A hint's brief proof is over before shortening joins in, since a hint is polished anyway.
const SHORTENING_JOINS_AT: Work = 40 * MILLISECOND;

/// The strategies of a proof.
pub fn entrants<const N: usize>(
    analysis: &LevelAnalysis<N>,
    bounds: &Arc<Bounds>,
) -> Vec<Entrant<N>> {
    let a_star = |mode| {
        let bounds = bounds.clone();
        let search =
            Deferred::new(move |analysis, meter| AStar::new(analysis, mode, bounds.clone(), meter));
        Entrant::new(search, A_STAR_SHARES.on(LevelKind::of(analysis)), 0)
    };
    let shortening = Entrant::new(
        Shortening::new(bounds.clone()),
        SHORTENING_SHARE,
        SHORTENING_JOINS_AT,
    );
    let mut entrants = vec![a_star(Mode::Push), shortening];
    if bounds.metric == Metric::Moves {
        return entrants;
    }
    // Pushes count the same from either end, and one end is often far easier than the other.
    entrants.push(a_star(Mode::Pull));
    // A level that starts solved needs a push all the same, which waste takes no account of.
    if analysis.floor.starts != analysis.floor.goals {
        let (lower, upper) = (bounds.clone(), bounds.clone());
        let relaxed = Deferred::new(move |analysis, meter| {
            Ok(RelaxedSearch::new(
                analysis,
                Potentials::new(analysis, meter)?,
                lower.clone(),
            ))
        });
        let low_waste = Deferred::new(move |analysis, meter| {
            Ok(LowWasteSearch::new(
                &analysis.floor,
                Potentials::new(analysis, meter)?,
                upper.clone(),
            ))
        });
        entrants.push(Entrant::new(relaxed, RELAXED_SHARE, OTHERS_JOIN_AT));
        entrants.push(Entrant::new(low_waste, LOW_WASTE_SHARE, OTHERS_JOIN_AT));
    }
    entrants
}
