//! Makes levels by search and selection. `docs/levels.md` describes the method.
//!
//! A room is changed a little at a time. For each room every winnable position is mapped, and the
//! farthest from the win are rated as starts. Changes that bring the rating nearer to the one asked
//! for are kept.
//!
//! A recipe must give the same level in every release. So work is counted in positions and never
//! timed, the solver is not consulted, and no number in this folder may change.

mod candidate;
mod grade;
mod hill_climb;
mod rating;
mod room;
mod style;
mod tablebase;
#[cfg(test)]
mod tests;
mod trim;

use candidate::Candidate;
use hill_climb::HillClimb;
pub use rating::{MappingLimit, Rating, Unrated};
use style::CLASSIC_SIDE;

use super::Level;
use crate::recipe::{Dice, Recipe};
use crate::search::{Budget, GaveUp};

/// One level in this many is a block of 8 × 8.
const CLASSIC_ONE_IN: usize = 5;

pub struct Design {
    pub level: Level,
    pub rating: Rating,
}

/// Whether a recipe's level is a block of 8 × 8. This is instant.
pub fn is_classic(recipe: Recipe) -> bool {
    throw_for_classic(&mut recipe.dice())
}

fn throw_for_classic(dice: &mut Dice) -> bool {
    dice.below(CLASSIC_ONE_IN) == 0
}

/// The budget can stop the work, but has no say in the result.
pub fn generate(recipe: Recipe, budget: &Budget) -> Result<Design, GaveUp> {
    let mut dice = recipe.dice();
    let classic = throw_for_classic(&mut dice);
    let Candidate {
        draft,
        start,
        route,
    } = HillClimb::new(recipe.difficulty, &mut dice, budget).search(classic)?;
    let off_goal = Some(start.reach - draft.goals).filter(|squares| !squares.is_empty());
    let player = style::any(off_goal.unwrap_or(start.reach), &mut dice);
    let player = player.expect("the player stands somewhere");
    Ok(Design {
        level: draft.level(start.boxes, player, classic.then_some(CLASSIC_SIDE)),
        rating: route.rating,
    })
}
