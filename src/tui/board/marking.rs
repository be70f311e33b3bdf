//! Turns a board's marks into items of its display list.
//!
//! A mark never changes the size or the outline of a piece. It may colour the piece, and put a small
//! sign on it. A sentence that names the mark is given the same colour and sign.

use rustc_hash::FxHashMap;

use super::item::{Item, Occupant, Role};
use super::mark::{Mark, Tone};
use crate::grid::Square;
use crate::tui::art::{Ink, Sprite};

/// How a mark on the board looks, for the words that name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MarkLook {
    pub mark: Mark,
    pub ink: Ink,
    pub sign: Option<Sprite>,
}

pub struct Marking<'a, F> {
    marks: &'a [(Square, Mark)],
    occupant: F,
    /// The outline of this game's pieces.
    ghost: Sprite,
    /// For each square, the mark whose sign it shows, and the one whose colour its piece takes.
    signs: FxHashMap<Square, Mark>,
    tints: FxHashMap<Square, Mark>,
}

impl<'a, F: Fn(Square) -> Occupant> Marking<'a, F> {
    pub fn new(marks: &'a [(Square, Mark)], ghost: Sprite, occupant: F) -> Self {
        let mut marking = Self {
            marks,
            occupant,
            ghost,
            signs: FxHashMap::default(),
            tints: FxHashMap::default(),
        };
        let mut rising = marks.to_vec();
        rising.sort_by_key(|it| it.1.rank());
        for (at, mark) in rising {
            if marking.has_sign(at, mark) {
                marking.signs.insert(at, mark);
            }
            if mark.tints() {
                marking.tints.insert(at, mark);
            }
        }
        marking
    }

    fn has_sign(&self, at: Square, mark: Mark) -> bool {
        match (mark, (self.occupant)(at)) {
            (Mark::Cursor | Mark::Spark | Mark::Dim, _) => false,
            // The player is not what goes this way, and will have left by then.
            (Mark::Arrow(..) | Mark::Dot(_), Occupant::Player) => false,
            // These lie on the floor, where only a box or a ball would hide them.
            (Mark::Ghost(_) | Mark::Area(_), occupant) => occupant.is_piece(),
            _ => true,
        }
    }

    fn sprite(&self, at: Square, mark: Mark) -> Option<Sprite> {
        Some(match mark {
            Mark::Piece(Tone::Hint | Tone::Faint) => Sprite::Hinted,
            Mark::Piece(Tone::Loss) => Sprite::Blamed,
            Mark::Piece(Tone::Hand) => Sprite::Held,
            Mark::Target(_) => Sprite::Target,
            Mark::Ghost(_) => self.ghost,
            Mark::Arrow(way, _) if (self.occupant)(at).is_piece() => Sprite::push(way),
            Mark::Arrow(way, _) => Sprite::arrow(way),
            Mark::Area(_) => Sprite::Shade,
            Mark::Dot(Tone::Loss) => Sprite::DeadEnd,
            Mark::Dot(_) => Sprite::Dot,
            Mark::Star => Sprite::Star,
            Mark::Cross => Sprite::Cross,
            Mark::Cursor => Sprite::Cursor,
            Mark::Spark => Sprite::Spark,
            Mark::Number(_) | Mark::Dim => return None,
        })
    }

    /// The mark whose colour the piece on this square takes.
    pub fn tint(&self, at: Square) -> Option<Mark> {
        self.tints.get(&at).copied()
    }

    /// What lies on the floor, under the goals and the pieces.
    pub fn below(&self, items: &mut Vec<Item>) {
        for &(at, mark) in self.marks {
            let mut add = |sprite, role| items.push(Item::new(at, sprite, role, mark.ink()));
            match mark {
                Mark::Area(_) => {
                    add(Sprite::Wash, Role::Glow);
                    add(Sprite::Shade, Role::Overlay);
                }
                Mark::Ghost(_) if !(self.occupant)(at).is_piece() => add(self.ghost, Role::Overlay),
                Mark::Piece(_) | Mark::Target(_) | Mark::Star => add(Sprite::Wash, Role::Glow),
                _ => {}
            }
        }
    }

    /// What lies over the pieces. The cursor is over any frame, and the signs are over all else.
    pub fn above(&self, items: &mut Vec<Item>) {
        let first = items.len();
        for &(at, mark) in self.marks {
            let mut add = |sprite, role| items.push(Item::new(at, sprite, role, mark.ink()));
            match mark {
                Mark::Piece(_) if mark.tints() => add(Sprite::Frame, Role::Frame),
                Mark::Cursor => add(Sprite::Cursor, Role::Cursor),
                Mark::Spark => add(Sprite::Spark, Role::Overlay),
                _ if self.signs.get(&at) != Some(&mark) => {}
                Mark::Number(number) => {
                    // The number covers the middle, which is where a goal shows.
                    if matches!((self.occupant)(at), Occupant::Goal | Occupant::BoxOnGoal) {
                        items.push(Item::new(at, Sprite::GoalUnder, Role::Overlay, Ink::Goal));
                    }
                    items.push(Item::new(
                        at,
                        Sprite::Wash,
                        Role::Number(number),
                        mark.ink(),
                    ));
                }
                _ => {}
            }
            let sprite = self.sprite(at, mark);
            if let Some(sprite) = sprite.filter(|_| self.signs.get(&at) == Some(&mark)) {
                items.push(Item::new(
                    at,
                    sprite,
                    Role::Sign((self.occupant)(at)),
                    mark.ink(),
                ));
            }
        }
        items[first..].sort_by_key(|it| match it.role {
            Role::Cursor => 1,
            Role::Sign(_) | Role::Number(_) => 2,
            _ => 0,
        });
    }

    /// A mark whose sign has given way to another's on its square goes by that one. An outline or an
    /// arrow on a piece also picks that piece out, so those come last as marks of the piece.
    pub fn looks(&self) -> Vec<MarkLook> {
        let look = |at: Square, mark: Mark| {
            let is_seen =
                matches!(mark, Mark::Area(_) | Mark::Ghost(_)) && !(self.occupant)(at).is_piece();
            let shown = self.signs.get(&at).filter(|_| !is_seen);
            let shown = shown.copied().unwrap_or(mark);
            MarkLook {
                mark,
                ink: shown.ink(),
                sign: self.sprite(at, shown),
            }
        };
        let own = self.marks.iter().map(|&(at, mark)| look(at, mark));
        let pieces = self.marks.iter().filter_map(|&(at, mark)| match mark {
            Mark::Ghost(tone) | Mark::Arrow(_, tone) if (self.occupant)(at).is_piece() => {
                Some(look(at, Mark::Piece(tone)))
            }
            _ => None,
        });
        own.chain(pieces).collect()
    }
}
