//! A generated level of either game, as an entry that says how to make it again.

use super::{AnyLevel, Entry, GameKind};
use crate::recipe::{Difficulty, Recipe};
use crate::search::{Budget, GaveUp};
use crate::{fling, sokoban};

impl Entry {
    /// The recipe's level, with its proved par. The budget can stop the work, but has no say in
    /// the result.
    pub fn generate(game: GameKind, recipe: Recipe, budget: &Budget) -> Result<Self, GaveUp> {
        let (level, par) = match game {
            GameKind::Fling => {
                let board = fling::generate::generate(recipe);
                (AnyLevel::Fling(board), board.ball_count() - 1)
            }
            GameKind::Sokoban => {
                let design = sokoban::generate::generate(recipe, budget)?;
                (
                    AnyLevel::Sokoban(design.level),
                    design.rating.pushes as usize,
                )
            }
        };
        Ok(Self::generated(level, par, recipe))
    }

    /// The entry for a level that a recipe has already given.
    pub fn generated(level: AnyLevel, par: usize, recipe: Recipe) -> Self {
        let Recipe { difficulty, seed } = recipe;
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
