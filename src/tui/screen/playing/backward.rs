//! Reverse mode as forward play sees it: a screen to open, and lines that the position may meet.

use super::board::Loan;
use super::reverse::{self, ReverseScreen};
use crate::collection::{Entry, Notation};
use crate::fling::Board;
use crate::play::achievement::ChangeCause;
use crate::play::{History, Meeting, Positions};
use crate::sokoban::Level;
use crate::sokoban::reverse::Reverse;
use crate::store::Win;
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;

pub trait Reversible: Playable {
    /// `None` if the game cannot be played backwards.
    fn backward(&self) -> Option<Box<dyn Backward<Self>>>;
}

pub trait Backward<G: Playable> {
    /// Reads the reverse lines as they are now.
    fn load(&mut self, entry: &Entry, context: &Context);

    /// Looks for a meeting at the forward position.
    fn follow(&mut self, forward: &History<G>, context: &Context);

    fn meeting(&self) -> Option<&Meeting>;

    /// Plays the meeting's solution.
    fn join(&self, forward: Loan<G>);

    fn open(&self, forward: Loan<G>, cursor: &LevelCursor, context: &Context) -> Flow;
}

impl Reversible for Board {
    fn backward(&self) -> Option<Box<dyn Backward<Self>>> {
        None
    }
}

impl Reversible for Level {
    fn backward(&self) -> Option<Box<dyn Backward<Self>>> {
        let reverse = Reverse::new(self);
        Some(Box::new(ReverseLines {
            positions: Positions::of(&History::new(reverse.clone())),
            reverse,
            meeting: None,
        }))
    }
}

struct ReverseLines {
    reverse: Reverse,
    positions: Positions<Reverse>,
    meeting: Option<Meeting>,
}

impl Backward<Level> for ReverseLines {
    fn load(&mut self, entry: &Entry, context: &Context) {
        self.positions = Positions::of(&context.progress.game_with_snapshots(&self.reverse, entry));
    }

    /// Once a level has been solved in reverse, every step of that solution is a meeting. So only
    /// one that would set a record is worth a word.
    fn follow(&mut self, forward: &History<Level>, context: &Context) {
        self.meeting = self.positions.meeting(forward).filter(|meeting| {
            let record = context.progress.record(forward.level().id());
            record.would_gain(&Win::new::<Level>(&meeting.solution), meeting.is_assisted)
        });
    }

    fn meeting(&self) -> Option<&Meeting> {
        self.meeting.as_ref()
    }

    fn join(&self, forward: Loan<Level>) {
        if let Some(meeting) = &self.meeting {
            reverse::join(meeting, forward, ChangeCause::Move);
        }
    }

    fn open(&self, forward: Loan<Level>, cursor: &LevelCursor, context: &Context) -> Flow {
        Flow::Push(Route::Built(Box::new(ReverseScreen::new(
            &self.reverse,
            forward,
            cursor,
            context,
        ))))
    }
}

pub fn are_moves(text: &str) -> bool {
    Reverse::read_moves(text).is_ok()
}
