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

/// With fewer layouts of boxes than this, most of those that matter can simply be visited.
const TINY_BELOW: f64 = 3e8;

/// With fewer squares than this there is seldom a goal room, and searching from both ends pays best.
const CRAMPED_BELOW: u32 = 70;

/// Beyond this many boxes, pricing every move exactly costs more than it teaches.
const MOST_BOXES_PRICED_EXACTLY: u32 = 40;

/// Most levels are solved before a reserve would have finished setting up.
const RESERVES_JOIN_AT: Work = 2 * MILLISECOND;

#[derive(Clone, Copy)]
enum Size {
    Tiny,
    Cramped,
    Roomy,
}

impl Size {
    fn of(squares: u32, boxes: u32) -> Self {
        let choices = (0..boxes).map(|placed| f64::from(squares - placed) / f64::from(placed + 1));
        if choices.product::<f64>() < TINY_BELOW {
            Self::Tiny
        } else if squares < CRAMPED_BELOW {
            Self::Cramped
        } else {
            Self::Roomy
        }
    }
}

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
    let size = Size::of(survey.floor.squares.count(), survey.floor.goals.count());
    // The shares on a level of each size, and when to join.
    #[rustfmt::skip]
    let lineup = [
        (planned(50, 6, Priority::Furthest, Waiting::Far),     [ 1, 1, 5], 0),
        (rendezvous(Way::Pull, Course::Off, Pricing::Rough),   [ 6, 5, 2], 0),
        (rendezvous(Way::Push, Course::Off, exact),            [ 4, 3, 1], 0),
        (Box::new(Pincer::default()),                          [16, 3, 1], 0),
        (rendezvous(Way::Pull, Course::Apart, Pricing::Rough), [ 1, 2, 2], RESERVES_JOIN_AT),
        (planned(90, 10, Priority::Unblocking, Waiting::Near), [ 0, 1, 2], RESERVES_JOIN_AT),
        (rendezvous(Way::Pull, Course::OffAdvised, exact),     [ 0, 1, 1], RESERVES_JOIN_AT),
    ];
    let entrant = |(strategy, shares, joins_at): (_, [u64; 3], _)| Entrant {
        strategy,
        share: shares[size as usize],
        joins_at,
    };
    lineup
        .into_iter()
        .map(entrant)
        .filter(|entrant| entrant.share > 0)
        .collect()
}
