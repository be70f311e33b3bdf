//! Which strategies take part in a search, and with what share of the work.
//!
//! Each was run alone on some hundreds of levels by several authors. These are the ones that between
//! them solved the most, in order of what each added.

use super::Strategy;
use super::pack::Waiting;
use super::peel::{Exit, Priority};
use super::pincer::Pincer;
use super::planned::Planned;
use super::rendezvous::Rendezvous;
use super::steer::Course;
use crate::sokoban::solver::board::{Pricing, Way};
use crate::sokoban::solver::meter::{MILLISECOND, Work};
use crate::sokoban::solver::workshop::Survey;

/// With fewer squares than this there is seldom a goal room, and searching from both ends pays best.
const ROOMY_FROM: u32 = 70;

/// Beyond this many boxes, pricing every move exactly costs more than it teaches.
const MOST_BOXES_PRICED_EXACTLY: u32 = 40;

/// Most levels are solved before a reserve would have finished setting up.
const RESERVES_JOIN_AT: Work = 2 * MILLISECOND;

pub struct Entrant<const N: usize> {
    pub strategy: Box<dyn Strategy<N>>,
    /// Its part of the work, relative to the others.
    pub share: u64,
    /// It waits until the others have had this much work for each share.
    pub joins_at: Work,
}

pub fn entrants<const N: usize>(survey: &Survey<N>) -> Vec<Entrant<N>> {
    let exact = if survey.floor.goals.count() <= MOST_BOXES_PRICED_EXACTLY {
        Pricing::Exact
    } else {
        Pricing::Rough
    };
    let planned = |share, distance, priority, waiting| -> Box<dyn Strategy<N>> {
        Box::new(Planned::new(
            survey,
            Exit {
                share,
                distance,
                priority,
            },
            waiting,
        ))
    };
    let rendezvous = |way, course, pricing| -> Box<dyn Strategy<N>> {
        Box::new(Rendezvous::new(survey, way, course, pricing))
    };
    let is_roomy = survey.floor.squares.count() >= ROOMY_FROM;
    // The shares on a cramped and on a roomy level, and when to join.
    let lineup = [
        (planned(50, 6, Priority::Furthest, Waiting::Far), [1, 5], 0),
        (
            rendezvous(Way::Pull, Course::Off, Pricing::Rough),
            [4, 2],
            0,
        ),
        (rendezvous(Way::Push, Course::Off, exact), [4, 1], 0),
        (Box::new(Pincer::new(exact)), [3, 1], 0),
        (
            rendezvous(Way::Pull, Course::Apart, Pricing::Rough),
            [2, 2],
            RESERVES_JOIN_AT,
        ),
        (
            planned(90, 10, Priority::Unblocking, Waiting::Near),
            [1, 2],
            RESERVES_JOIN_AT,
        ),
        (
            rendezvous(Way::Pull, Course::OffAdvised, exact),
            [1, 1],
            RESERVES_JOIN_AT,
        ),
    ];
    let entrant = |(strategy, shares, joins_at): (_, [u64; 2], _)| Entrant {
        strategy,
        share: shares[usize::from(is_roomy)],
        joins_at,
    };
    lineup.into_iter().map(entrant).collect()
}
