//! How well a level has been solved.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::collection::GameKind;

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
