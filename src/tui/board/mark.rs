//! Marks, and how they are drawn. Each keeps within its square, and hides neither a goal, a piece
//! nor another mark.

use super::item::{Item, Role};
use crate::grid::{Direction, Square};
use crate::tui::art::{Ink, Sprite};

/// Something shown on a square, over and above what stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cursor,
    /// The piece that the player has picked up.
    Chosen,
    /// A square that the chosen piece can reach.
    Reachable,
    /// A square that it can reach, but only by losing the level.
    ReachableDead,
    /// A way that the chosen piece can go.
    Option(Direction),
    /// The piece that a hint is about.
    Hint,
    /// A square that the hinted piece passes through.
    Path(Direction),
    /// The way that the hinted box is pushed first, shown on the box.
    Push(Direction),
    /// Where the hinted piece ends up.
    Ghost,
    /// A ball that the hinted fling hits.
    Hit,
    /// At fault, in a lost position or an invalid level.
    Blame,
    /// The other piece or place that a hint is about.
    Star,
    /// Floor that a hint opens.
    Opened,
    /// The squares that a loss is about.
    LostArea,
    /// A piece that has no part in a loss.
    Dim,
    /// A square on the way of a move that was a mistake, and the square where it is crossed out.
    WrongPath(Direction),
    Cross,
    Spark,
}

impl Mark {
    /// Whether it is still true while pieces are moving.
    pub fn lasts(self) -> bool {
        matches!(self, Self::LostArea | Self::Dim)
    }

    /// The same mark in a view that turns each direction so.
    pub fn turned(self, turn: impl Fn(Direction) -> Direction) -> Self {
        match self {
            Self::Option(way) => Self::Option(turn(way)),
            Self::Path(way) => Self::Path(turn(way)),
            Self::Push(way) => Self::Push(turn(way)),
            Self::WrongPath(way) => Self::WrongPath(turn(way)),
            other => other,
        }
    }

    pub(super) fn ink(self) -> Ink {
        match self {
            Self::Cursor | Self::Dim => Ink::Cursor,
            Self::Chosen | Self::Reachable | Self::Option(_) => Ink::Chosen,
            Self::Spark | Self::Star => Ink::Accent,
            Self::Hint | Self::Path(_) | Self::Push(_) | Self::Ghost | Self::Hit | Self::Opened => {
                Ink::Hint
            }
            Self::Blame
            | Self::ReachableDead
            | Self::LostArea
            | Self::WrongPath(_)
            | Self::Cross => Ink::Danger,
        }
    }

    /// Whether it picks out the piece on its square.
    pub(super) fn is_frame(self) -> bool {
        matches!(self, Self::Chosen | Self::Hint | Self::Hit | Self::Blame)
    }
}

/// What else is on a marked square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    Goal,
    Wall,
    Box,
    /// The player or a ball, whose face should stay in sight.
    Figure,
}

/// The marks of a board, with a way to ask what is on a square.
pub struct Marking<'a, F> {
    pub marks: &'a [(Square, Mark)],
    pub occupant: F,
}

impl<F: Fn(Square) -> Occupant> Marking<'_, F> {
    /// The cursor comes first or last, and the others keep their order.
    fn in_order(&self, is_cursor_last: bool) -> impl Iterator<Item = (Square, Mark)> {
        let some = |is_cursor| {
            self.marks
                .iter()
                .copied()
                .filter(move |it| (it.1 == Mark::Cursor) == is_cursor)
        };
        some(!is_cursor_last).chain(some(is_cursor_last))
    }

    /// What lies on the floor, under the goals and the pieces.
    pub fn below(&self, items: &mut Vec<Item>) {
        for (at, mark) in self.in_order(false) {
            let occupant = (self.occupant)(at);
            let has_wash = match mark {
                Mark::Dim | Mark::Spark | Mark::Push(_) => false,
                // It would pass for part of the lost area. But on a goal there may be no room for an arrow.
                Mark::WrongPath(_) => occupant == Occupant::Goal,
                _ => occupant != Occupant::Wall,
            };
            if has_wash {
                let is_framing =
                    occupant == Occupant::Figure && (mark.is_frame() || mark == Mark::Cursor);
                let role = if is_framing { Role::Glow } else { Role::Ground };
                items.push(Item::new(at, Sprite::Wash, role, mark.ink()));
                if matches!(mark, Mark::Opened | Mark::LostArea) {
                    items.push(Item::new(at, Sprite::Shade, Role::Overlay, mark.ink()));
                }
            }
        }
    }

    pub fn above(&self, items: &mut Vec<Item>) {
        items.extend(self.in_order(true).filter_map(|(at, mark)| {
            let (sprite, role) = self.figure(at, mark)?;
            Some(Item::new(at, sprite, role, mark.ink()))
        }));
    }

    fn figure(&self, at: Square, mark: Mark) -> Option<(Sprite, Role)> {
        let occupant = (self.occupant)(at);
        let sign = |sprite| match occupant {
            Occupant::Nothing => Some((sprite, Role::Overlay)),
            Occupant::Goal => Some((sprite, Role::OverGoal)),
            Occupant::Wall | Occupant::Box | Occupant::Figure => None,
        };
        match (mark, occupant) {
            (Mark::Cursor, _) => Some((self.cursor(at), Role::Frame)),
            (Mark::Chosen | Mark::Hint | Mark::Hit | Mark::Blame, Occupant::Box) => {
                Some((Sprite::Frame, Role::BoxFrame))
            }
            (Mark::Chosen | Mark::Hint | Mark::Hit | Mark::Blame, _) => {
                Some((Sprite::Frame, Role::Frame))
            }
            (Mark::Push(way) | Mark::WrongPath(way), Occupant::Box) => {
                Some((Sprite::push(way), Role::Detail))
            }
            (Mark::Option(way) | Mark::Path(way) | Mark::WrongPath(way), _) => {
                sign(Sprite::arrow(way))
            }
            (Mark::Ghost, Occupant::Box | Occupant::Figure) => Some((Sprite::Frame, Role::Frame)),
            (Mark::Ghost, _) => sign(Sprite::Ghost),
            (Mark::Reachable, _) => sign(Sprite::Dot),
            (Mark::ReachableDead, _) => sign(Sprite::DeadEnd),
            (Mark::Star, Occupant::Box | Occupant::Figure) => Some((Sprite::Star, Role::Detail)),
            (Mark::Star, _) => sign(Sprite::Star),
            (Mark::Cross, Occupant::Box | Occupant::Figure) => Some((Sprite::Cross, Role::Detail)),
            (Mark::Cross, _) => Some((Sprite::Cross, Role::Overlay)),
            (Mark::Spark, _) => Some((Sprite::Spark, Role::Overlay)),
            (Mark::Push(_) | Mark::Opened | Mark::LostArea | Mark::Dim, _) => None,
        }
    }

    /// Where there is a frame, the cursor leaves half of it showing.
    fn cursor(&self, at: Square) -> Sprite {
        if self.marks.contains(&(at, Mark::Blame)) {
            Sprite::CursorWarned
        } else if self.marks.iter().any(|it| it.0 == at && it.1.is_frame()) {
            Sprite::CursorShared
        } else {
            Sprite::Cursor
        }
    }
}
