//! Reverse mode's side of a Sokoban level, and where its lines meet the forward ones.
//!
//! The two sides share their help. A hint on either makes both assisted, and a restart on either
//! makes both clean. A forward win is finished, so it shares no help, and stays on its board until
//! the reverse side has help to share or lines to join.

use super::command::{Change, ChangeCause};
use super::side::Side;
use crate::play::History;
use crate::play::achievement::{Record, Win};
use crate::play::meeting::{Meeting, PositionIndex};
use crate::sokoban::Level;
use crate::sokoban::reverse::Reverse;

/// The lines of the side that is not being played, which stay as they are until it is.
enum OtherSide {
    Forward(PositionIndex<Level>),
    Reverse(PositionIndex<Reverse>),
}

pub(super) struct ReverseMode {
    pub side: Side<Reverse>,
    other: OtherSide,
    pub meeting: Option<Meeting>,
}

impl ReverseMode {
    /// It begins with the forward side being played.
    pub fn new(history: History<Reverse>) -> Self {
        Self {
            other: OtherSide::Reverse(PositionIndex::of(&history)),
            side: Side::new(history),
            meeting: None,
        }
    }

    pub fn is_played(&self) -> bool {
        matches!(self.other, OtherSide::Forward(_))
    }

    /// Changes the side that is played.
    pub fn turn(&mut self, forward: &History<Level>) {
        if self.is_played() {
            self.other = OtherSide::Reverse(PositionIndex::of(&self.side.history));
            return;
        }
        let is_assisted = forward.is_assisted() && !forward.is_won();
        self.side.travel(|history| history.match_help(is_assisted));
        self.other = OtherSide::Forward(PositionIndex::of(forward));
    }

    /// Gives the forward side the help of the reverse one.
    pub fn share_help(&self, forward: &mut Side<Level>) -> Change {
        let is_assisted = self.side.history.is_assisted();
        forward.travel(|history| match history.is_won() {
            true => is_assisted && history.restart() && history.match_help(true),
            false => history.match_help(is_assisted),
        })
    }

    pub fn find_meeting(&mut self, forward: &History<Level>, record: &Record) {
        self.meeting = match &self.other {
            OtherSide::Forward(lines) => lines.meeting(&self.side.history),
            // Once a level has been solved in reverse, every step of that solution is a meeting.
            // So only one that would set a record is worth a word.
            OtherSide::Reverse(lines) => lines.meeting(forward).filter(|meeting| {
                record.would_gain(&Win::new::<Level>(&meeting.solution), meeting.is_assisted)
            }),
        };
    }

    /// Plays the meeting's solution on the forward side.
    pub fn join(&mut self, forward: &mut Side<Level>) -> Change {
        let Some(meeting) = self.meeting.take() else {
            return Change::Nothing;
        };
        // Joining is the player's own move, unless they have only watched the way here.
        let cause = match self.side.cause {
            ChangeCause::Solution if self.is_played() => ChangeCause::Solution,
            _ => ChangeCause::Move,
        };
        if self.is_played() {
            self.turn(&forward.history);
        }
        if forward.history.is_won() {
            forward.history.restart();
        }
        let first = meeting.play(&mut forward.history);
        forward.position_changed(cause);
        Change::Moved { first }
    }
}
