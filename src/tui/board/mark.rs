//! The marks that the coach and the player put on a board.
//!
//! A mark's kind gives it a shape, and its tone a colour, so neither has to be read alone.

use crate::grid::Direction;
use crate::tui::art::Ink;

/// Who a mark is from, and what it means for the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Advice.
    Hint,
    /// Advice that stays on the board while the player works.
    Faint,
    /// What loses the level, or is at fault in it.
    Loss,
    /// What the player has picked up, and what can be done with it.
    Hand,
}

/// Something shown on a square, over and above what stands there. A square may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// The piece in question.
    Piece(Tone),
    /// A ball that a fling hits.
    Target(Tone),
    /// The outline of a piece that is not there.
    Ghost(Tone),
    /// The way that a piece leaves the square.
    Arrow(Direction, Tone),
    /// Part of an area, which is hatched.
    Area(Tone),
    /// A square that a piece can reach. One that loses is a small cross.
    Dot(Tone),
    /// The other piece or place that a hint is about.
    Star,
    /// The end of a move that loses.
    Cross,
    /// A place in an order, from 1 to 99.
    Number(u8),
    /// A piece that has no part in what is being shown.
    Dim,
    Cursor,
    Spark,
}

impl Tone {
    fn ink(self) -> Ink {
        match self {
            Self::Hint => Ink::Hint,
            Self::Faint => Ink::Reminder,
            Self::Loss => Ink::Danger,
            Self::Hand => Ink::Chosen,
        }
    }
}

impl Mark {
    fn tone(self) -> Option<Tone> {
        match self {
            Self::Piece(tone)
            | Self::Target(tone)
            | Self::Ghost(tone)
            | Self::Arrow(_, tone)
            | Self::Area(tone)
            | Self::Dot(tone) => Some(tone),
            Self::Cross => Some(Tone::Loss),
            Self::Number(_) => Some(Tone::Hint),
            Self::Star | Self::Dim | Self::Cursor | Self::Spark => None,
        }
    }

    /// Whether it stays while pieces are moving.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Area(Tone::Loss) | Self::Dim) || self.tone() == Some(Tone::Faint)
    }

    /// The same mark in a view that turns each direction so.
    pub fn turned(self, turn: impl Fn(Direction) -> Direction) -> Self {
        match self {
            Self::Arrow(way, tone) => Self::Arrow(turn(way), tone),
            other => other,
        }
    }

    pub(super) fn ink(self) -> Ink {
        match self {
            Self::Star => Ink::Star,
            Self::Spark => Ink::Accent,
            Self::Dim => Ink::Dim,
            _ => self.tone().map_or(Ink::Cursor, Tone::ink),
        }
    }

    /// Whether the piece under it takes its colour.
    pub(super) fn tints(self) -> bool {
        match self {
            Self::Piece(tone) | Self::Ghost(tone) => tone != Tone::Faint,
            Self::Arrow(_, tone) => tone == Tone::Loss,
            _ => matches!(self, Self::Star | Self::Dim),
        }
    }

    /// A square has room for one sign and one tint, and shows those of its highest mark.
    pub(super) fn rank(self) -> (bool, u8) {
        let rank = match self {
            Self::Cursor | Self::Spark | Self::Dim => 0,
            Self::Area(_) => 1,
            Self::Ghost(_) => 2,
            Self::Dot(_) => 3,
            Self::Target(_) => 4,
            Self::Piece(_) => 5,
            Self::Arrow(..) => 6,
            Self::Star => 7,
            Self::Number(_) => 8,
            Self::Cross => 9,
        };
        (self.tone() != Some(Tone::Faint), rank)
    }
}
