//! Generated levels of either game, as entries that say how to make them again, and the packs that
//! are chosen from them.

mod fling_campaign;
mod likeness;
mod sokoban_packs;

pub use likeness::Likeness;

use super::{AnyLevel, Collection, Entry, GameKind, Origin};
use crate::recipe::{Difficulty, Recipe};
use crate::search::{Budget, GaveUp};
use crate::sokoban::generate::Design;
use crate::{fling, sokoban};

/// The built-in packs that are generated. The files in `levels/` are what this makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anthology {
    FlingCampaign,
    SokobanCampaign,
    Sokoban8x8,
}

impl Anthology {
    /// Takes up to a minute or so. `on_level` is called as each level is chosen.
    pub fn make(self, on_level: &dyn Fn()) -> Collection {
        match self {
            Self::FlingCampaign => fling_campaign::make(on_level),
            Self::SokobanCampaign => sokoban_packs::campaign(on_level),
            Self::Sokoban8x8 => sokoban_packs::classic(on_level),
        }
    }

    pub fn level_count(self) -> usize {
        match self {
            Self::FlingCampaign => fling_campaign::LEVELS,
            Self::SokobanCampaign => sokoban_packs::CAMPAIGN.iter().sum(),
            Self::Sokoban8x8 => {
                sokoban_packs::MAPS.len() + sokoban_packs::CLASSIC.iter().sum::<usize>()
            }
        }
    }
}

impl Collection {
    /// Generated levels, which are in no file yet.
    pub fn generated(title: &str, notes: &str, entries: Vec<Entry>) -> Self {
        Self {
            author: Some("flingoban".into()),
            notes: notes.into(),
            entries,
            ..Self::empty(Origin::Text, title)
        }
    }
}

impl Entry {
    /// The recipe's level, with its proved par. The budget can stop the work, but has no say in
    /// the result.
    pub fn generate(game: GameKind, recipe: Recipe, budget: &Budget) -> Result<Self, GaveUp> {
        Ok(match game {
            GameKind::Fling => Self::of_board(fling::generate::generate(recipe), recipe),
            GameKind::Sokoban => {
                Self::of_design(sokoban::generate::generate(recipe, budget)?, recipe)
            }
        })
    }

    fn of_board(board: fling::Board, recipe: Recipe) -> Self {
        Self::of_recipe(AnyLevel::Fling(board), board.ball_count() - 1, recipe)
    }

    fn of_design(Design { level, rating }: Design, recipe: Recipe) -> Self {
        Self::of_recipe(AnyLevel::Sokoban(level), rating.pushes as usize, recipe)
    }

    fn of_recipe(level: AnyLevel, par: usize, Recipe { difficulty, seed }: Recipe) -> Self {
        let title = format!("{}, difficulty {difficulty}, seed {seed}", level.game());
        let mut entry = Self::new(title, level);
        (entry.par, entry.difficulty, entry.seed) = (Some(par), Some(difficulty.get()), Some(seed));
        entry
    }

    /// The recipe that the entry claims to come from.
    pub fn recipe(&self) -> Option<Recipe> {
        Some(Recipe {
            difficulty: Difficulty::new(self.difficulty?)?,
            seed: self.seed?,
        })
    }
}
