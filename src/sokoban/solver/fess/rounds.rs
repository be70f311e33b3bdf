//! The timetable of a strategy with two phases: one prepares, and the other searches by the result.
//!
//! Nobody knows beforehand how much preparation a level needs. So the phases alternate, and each
//! round is twice as long as the last.

use crate::sokoban::cost::{MILLISECOND, Work};

/// Enough to prepare most small levels completely.
const FIRST_PREPARATION: Work = 4 * MILLISECOND;

/// The search gets this many times the work of the preparation.
const SEARCH_FACTOR: Work = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Prepare,
    /// The preparation is over, and the search is yet to be told its result.
    HandOver,
    Search,
}

pub struct Rounds {
    phase: Phase,
    preparation: Work,
    spent: Work,
}

impl Rounds {
    pub const START: Self = Self {
        phase: Phase::Prepare,
        preparation: FIRST_PREPARATION,
        spent: 0,
    };

    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Counts one step of the present phase, which ends if that has used up its work.
    pub fn spend(&mut self, work: Work) {
        self.spent += work;
        let allowed = match self.phase {
            Phase::Prepare => self.preparation,
            Phase::HandOver => 0,
            Phase::Search => self.preparation * SEARCH_FACTOR,
        };
        if self.spent >= allowed {
            self.end_phase();
        }
    }

    pub fn end_phase(&mut self) {
        self.spent = 0;
        self.phase = match self.phase {
            Phase::Prepare => Phase::HandOver,
            Phase::HandOver => Phase::Search,
            Phase::Search => {
                self.preparation *= 2;
                Phase::Prepare
            }
        };
    }
}
