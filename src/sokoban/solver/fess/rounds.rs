//! The timetable of planned packing: one phase prepares a plan, and the other searches by it.
//!
//! Nobody knows beforehand how much preparation a level needs. So the phases alternate, and each
//! round is twice as long as the last.

use crate::sokoban::cost::{MILLISECOND, Work};

/// Enough to prepare most small levels completely.
const FIRST_PREPARATION: Work = 4 * MILLISECOND;

/// The search gets this many times the work of the preparation.
const SEARCH_FACTOR: Work = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoundPhase {
    Prepare,
    /// The preparation is over, and the search is yet to be told its result.
    HandOver,
    Search,
}

pub struct Rounds {
    phase: RoundPhase,
    preparation: Work,
    spent: Work,
}

impl Rounds {
    pub const START: Self = Self {
        phase: RoundPhase::Prepare,
        preparation: FIRST_PREPARATION,
        spent: 0,
    };

    pub fn phase(&self) -> RoundPhase {
        self.phase
    }

    /// Counts one step of the present phase, which ends if that has used up its work.
    pub fn spend(&mut self, work: Work) {
        self.spent += work;
        let allowed = match self.phase {
            RoundPhase::Prepare => self.preparation,
            RoundPhase::HandOver => 0,
            RoundPhase::Search => self.preparation * SEARCH_FACTOR,
        };
        if self.spent >= allowed {
            self.end_phase();
        }
    }

    pub fn end_phase(&mut self) {
        self.spent = 0;
        self.phase = match self.phase {
            RoundPhase::Prepare => RoundPhase::HandOver,
            RoundPhase::HandOver => RoundPhase::Search,
            RoundPhase::Search => {
                self.preparation *= 2;
                RoundPhase::Prepare
            }
        };
    }
}
