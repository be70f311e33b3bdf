//! A player's best wins on one level.

use serde::{Deserialize, Serialize};

use super::Merge;
use crate::collection::{GameKind, Notation};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Win {
    pub moves: usize,
    pub pushes: usize,
    /// In the game's notation.
    pub solution: String,
}

impl Win {
    pub fn new<P: Notation>(played: &[P::Played]) -> Self {
        Self {
            moves: played.len(),
            pushes: P::pushes(played),
            solution: P::write_moves(played),
        }
    }
}

/// The win with the fewest moves and the one with the fewest pushes, which may be the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bests {
    pub by_moves: Win,
    pub by_pushes: Win,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// `None` until there is a win.
    pub game: Option<GameKind>,
    pub unaided: Option<Bests>,
    /// Won with hints, or shortened by the optimiser.
    pub assisted: Option<Bests>,
}

impl Merge for Record {
    fn merge(&mut self, other: &Self) {
        self.game = self.game.or(other.game);
        for (win, assisted) in other.wins() {
            self.add(win, assisted);
        }
    }
}

impl Record {
    pub fn of(game: GameKind, win: &Win, assisted: bool) -> Self {
        let mut record = Self {
            game: Some(game),
            ..Self::default()
        };
        record.add(win, assisted);
        record
    }

    /// What to show as the player's record: the unaided one, if there is one.
    pub fn bests(&self) -> Option<&Bests> {
        self.unaided.as_ref().or(self.assisted.as_ref())
    }

    /// Whether the level has been won, but only with help.
    pub fn is_assisted(&self) -> bool {
        self.unaided.is_none() && self.assisted.is_some()
    }

    /// Each different win that is kept, and whether it was assisted. The unaided come first.
    pub fn wins(&self) -> impl Iterator<Item = (&Win, bool)> {
        let kinds = [(&self.unaided, false), (&self.assisted, true)];
        kinds.into_iter().flat_map(|(bests, assisted)| {
            let wins = bests.iter().flat_map(
                |Bests {
                     by_moves,
                     by_pushes,
                 }| {
                    [
                        Some(by_moves),
                        Some(by_pushes).filter(|&win| win != by_moves),
                    ]
                },
            );
            wins.flatten().map(move |win| (win, assisted))
        })
    }

    /// Whether the win would be the first, or better than any that had no more help.
    pub fn would_gain(&self, win: &Win, assisted: bool) -> bool {
        let gains = |assisted| self.clone().add(win, assisted);
        gains(false) && (!assisted || gains(true))
    }

    /// Whether the win is the first of its kind, or betters one.
    pub fn add(&mut self, win: &Win, assisted: bool) -> bool {
        let kind = if assisted {
            &mut self.assisted
        } else {
            &mut self.unaided
        };
        let Some(Bests {
            by_moves,
            by_pushes,
        }) = kind
        else {
            *kind = Some(Bests {
                by_moves: win.clone(),
                by_pushes: win.clone(),
            });
            return true;
        };
        let fewer_moves = (win.moves, win.pushes) < (by_moves.moves, by_moves.pushes);
        let fewer_pushes = (win.pushes, win.moves) < (by_pushes.pushes, by_pushes.moves);
        if fewer_moves {
            by_moves.clone_from(win);
        }
        if fewer_pushes {
            by_pushes.clone_from(win);
        }
        fewer_moves || fewer_pushes
    }
}
