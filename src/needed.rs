//! What a losing move gave up, as data. Each game works it out, the coach passes it on, and
//! `wording` puts it into sentences.

use crate::clue::{Clue, Fact, Mentions};
use crate::grid::Square;

/// What a losing move is proved to have made impossible, and what is best told of it. That is the
/// same, unless there is a plainer need, which can still be met but no longer in a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GivenUp<Move> {
    pub impossible: Option<Needed<Move>>,
    pub told: Option<Needed<Move>>,
}

impl<Move: Clone> From<Option<Needed<Move>>> for GivenUp<Move> {
    fn from(impossible: Option<Needed<Move>>) -> Self {
        let told = impossible.clone();
        Self { impossible, told }
    }
}

/// Sokoban: the first thing in a known win that the losing push upsets. It proves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upset {
    /// The win pushes this other box onto the square that the pushed one is on now.
    BlocksBox(Square),
    /// The win makes a push from this square, which the player cannot get to, now or by then.
    BlocksPlayer(Square),
    /// The win's first push of that box is onto this square.
    GoesElsewhere(Square),
    /// The win makes the same push, but only after it has pushed this other box.
    TooEarly(Square),
}

impl Upset {
    pub fn square(self) -> Square {
        let (Self::BlocksBox(square)
        | Self::BlocksPlayer(square)
        | Self::GoesElsewhere(square)
        | Self::TooEarly(square)) = self;
        square
    }
}

/// A certain clue of the position before the move, which the move has spoilt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Needed<Move> {
    pub clue: Clue,
    /// Whether no play at all can meet it now.
    pub is_impossible: bool,
    pub obstacle: Option<Obstacle>,
    /// Fling: the ball that the loss is about, if it is left over.
    pub left_over: Option<LeftOver>,
    /// Moves from the lost position that show the obstacle, or leave that ball over.
    pub attempt: Option<Vec<Move>>,
}

/// Why the clue cannot be met. In Sokoban this is about play that gets no box stuck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A push that meets it can be made, and every such push gets a box stuck.
    Sticks,
    /// No such push can be made. The known win makes one from `floor`, which cannot be walked to.
    CutOff { floor: Vec<Square> },
    /// No such push can be made, though the player can walk to where the known win makes one from.
    NoWayBehind,
    /// Any of the goals can be left empty and the others filled.
    OneTooMany,
    /// The fling moves a ball that a meeting of two depended on, or knocks it off.
    Displaced { role: BallRole, is_off: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BallRole {
    /// The ball that had to wait.
    Waiting,
    /// The ball of the example, which was to meet it.
    Partner,
    /// The ball that stops that one.
    Stopper,
}

/// Which plays leave a ball on the board. The best are those that leave the fewest balls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeftOver {
    InSomeBestPlay,
    InEveryBestPlay,
    /// No play even moves it.
    Unmoved,
}

impl<Move> Needed<Move> {
    /// Where nothing more is known.
    pub fn bare(fact: Fact) -> Self {
        Self {
            clue: Clue::certain(fact),
            is_impossible: true,
            obstacle: None,
            left_over: None,
            attempt: None,
        }
    }

    pub fn mentions(&self) -> Mentions {
        let mut mentions = self.clue.mentions();
        if let Some([ball, other]) = self.parted_balls() {
            (mentions.piece, mentions.starred) = (Some(ball), Some(other));
        }
        mentions
            .ringed
            .take_if(|_| self.displaced() != Some(BallRole::Stopper));
        if let Some(Obstacle::CutOff { floor }) = &self.obstacle {
            mentions.shaded.clone_from(floor);
        }
        mentions
    }

    pub fn displaced(&self) -> Option<BallRole> {
        match self.obstacle {
            Some(Obstacle::Displaced { role, .. }) => Some(role),
            _ => None,
        }
    }

    /// Fling: of two balls that had to meet, the one that the fling leaves behind, and the other.
    pub fn parted_balls(&self) -> Option<[Square; 2]> {
        let ((waiting, _), arrival) = self.clue.fact.meeting().zip(self.clue.arrival())?;
        Some(match self.displaced() {
            Some(BallRole::Waiting) => [arrival.ball(), waiting],
            _ => [waiting, arrival.ball()],
        })
    }
}
