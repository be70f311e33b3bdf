//! Generated levels of either game, as entries that say how to make them again.

use super::{AnyLevel, Collection, Entry, GameKind, Origin};
use crate::recipe::{Difficulty, Recipe};
use crate::search::{Budget, GaveUp};
use crate::sokoban::generate::Design;
use crate::{fling, sokoban};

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

    pub fn of_board(board: fling::Board, recipe: Recipe) -> Self {
        Self::of_recipe(AnyLevel::Fling(board), board.ball_count() - 1, recipe)
    }

    pub fn of_design(Design { level, rating }: Design, recipe: Recipe) -> Self {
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
