//! What can be asked of a level in play, and what comes of it.

use std::time::Instant;

use crate::play::achievement::{Completion, Day, SavedClock, Standing};
use crate::play::mode::{DailyLog, EndlessLog};
use crate::play::{Game, Hint};

/// What made the latest change to a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChangeCause {
    /// The player's own move, or a hint that they followed.
    Move,
    /// Undo, redo, a restart, or any other jump through the history.
    Travel,
    /// The solution, playing itself.
    Solution,
    /// A paste of a whole solution, from the start.
    PastedSolution,
}

pub enum PlayCommand<G: Game> {
    /// The player's own moves, or a hint that they follow, as one undo step.
    Play(Vec<G::Move>),
    /// A part of the solution, while that is playing itself.
    Watch(Vec<G::Move>),
    /// Moves from elsewhere. They are made from the start if they win from there, and otherwise
    /// from here.
    Paste(Vec<G::Move>),
    /// The player says that the solution just pasted is their own.
    ClaimPaste,
    /// The player has been shown this.
    SeeHint(Box<Hint<G>>),
    Undo,
    Redo,
    UndoPush,
    RedoPush,
    RedoAll,
    Restart,
    /// Undoes or redoes until this many moves of the line are made.
    GoTo(usize),
    /// Begins a new attempt after some moves of a solution, with the rest to be redone.
    TakeOver {
        solution: Vec<G::Move>,
        moves: usize,
    },
    SwitchLine {
        number: usize,
        moves: usize,
    },
    RenameLine {
        number: usize,
        name: Option<String>,
    },
    DeleteLine(usize),
    /// Takes back the last deletion, unless there has been a move since.
    RestoreLine,
}

/// What a level in play needs to know of the world, since it reads no clock and no file.
pub struct Situation {
    pub now: Instant,
    pub today: Day,
    /// What the player has earned on the level so far.
    pub standing: Standing,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Nothing,
    /// The command was illegal, for this reason.
    Refused(String),
    /// The moves from this index on have just been made.
    Moved {
        first: usize,
    },
    /// The position is another one from the history.
    Travelled {
        is_earlier: bool,
    },
    /// The position is as it was, but a hint has counted.
    Hinted,
    /// The position is as it was, but the lines are not.
    Lines,
}

impl Change {
    pub fn is_of_position(&self) -> bool {
        matches!(self, Self::Moved { .. } | Self::Travelled { .. })
    }

    pub(super) fn is_of_history(&self) -> bool {
        !matches!(self, Self::Nothing | Self::Refused(_))
    }
}

/// Something for the store.
#[derive(Clone, Debug)]
pub enum ToSave {
    Lines,
    ReverseLines,
    Clock(Option<SavedClock>),
    /// A solution that the coach was slow to find, in the game's notation.
    Plan(String),
    Win(Completion),
    Daily(DailyLog),
    Endless(EndlessLog),
}

#[must_use]
pub struct Response {
    pub change: Change,
    pub to_save: Vec<ToSave>,
}
