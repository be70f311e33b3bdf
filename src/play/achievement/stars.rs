//! How well a level has been solved.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::collection::{Entry, GameKind, Notation};
use crate::play::{Game, History};

/// Whether the level's lesson suggests a hint, which then costs nothing.
pub fn invites_hint(entry: &Entry) -> bool {
    (entry.lesson.as_ref()).is_some_and(|lesson| lesson.contains("a hint"))
}

/// Each star needs the ones before it. It is saved as the number of stars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "usize", try_from = "usize")]
pub enum Stars {
    /// Not solved, or the solution was only watched.
    #[default]
    None,
    Solved,
    /// With no hint.
    Unaided,
    /// Fling: with no undo or restart either. Sokoban: at par.
    Perfect,
}

impl Stars {
    pub const ALL: [Self; 4] = [Self::None, Self::Solved, Self::Unaided, Self::Perfect];
    pub const MOST: usize = Self::Perfect as usize;

    pub fn of_win(is_assisted: bool, is_perfect: bool) -> Self {
        match (is_assisted, is_perfect) {
            (true, _) => Self::Solved,
            (false, false) => Self::Unaided,
            (false, true) => Self::Perfect,
        }
    }

    /// What the player's win on this entry's level is worth.
    pub fn earned<G: Game + Notation>(history: &History<G>, entry: &Entry) -> Self {
        // A hint in a lost position leads to an undo, so that is forgiven with it.
        let is_forgiven = invites_hint(entry);
        let is_perfect = match G::GAME {
            GameKind::Fling => !history.has_retraced() || is_forgiven,
            GameKind::Sokoban => Some(G::pushes(history.played())) <= entry.par,
        };
        Self::of_win(history.is_assisted() && !is_forgiven, is_perfect)
    }

    /// A Sokoban level with no par has no third star to earn, and so gets a plain tick.
    pub fn are_shown(game: GameKind, par: Option<usize>) -> bool {
        game == GameKind::Fling || par.is_some()
    }

    /// How a solved level earns its next star.
    pub fn next_step(self, game: GameKind) -> Option<&'static str> {
        match (self, game) {
            (Self::None | Self::Perfect, _) => None,
            (Self::Solved, _) => Some("For two stars, win with no hint."),
            (Self::Unaided, GameKind::Fling) => {
                Some("For three stars, win with no undo or restart.")
            }
            (Self::Unaided, GameKind::Sokoban) => Some("For three stars, win at par."),
        }
    }

    pub fn count(self) -> usize {
        self as usize
    }

    pub fn is_solved(self) -> bool {
        self != Self::None
    }
}

impl fmt::Display for Stars {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["☆☆☆", "★☆☆", "★★☆", "★★★"][self.count()])
    }
}

impl From<Stars> for usize {
    fn from(stars: Stars) -> Self {
        stars.count()
    }
}

impl TryFrom<usize> for Stars {
    type Error = &'static str;

    fn try_from(count: usize) -> Result<Self, Self::Error> {
        Self::ALL.get(count).copied().ok_or("too many stars")
    }
}
