//! Puzzles that are made to order: Endless mode, and the puzzle of the day.

use super::EndlessLog;
use crate::collection::{Collection, Entry, GameKind, Origin};
use crate::play::achievement::Day;
use crate::recipe::{Difficulty, Recipe};
use crate::search::{Budget, GaveUp};

/// From Monday to Sunday. The week gets harder, but no day's puzzle takes long to make.
const DAILY_DIFFICULTIES: [usize; 7] = [3, 4, 4, 5, 5, 6, 7];

/// A puzzle that is yet to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleRequest {
    pub game: GameKind,
    pub recipe: Recipe,
    day: Option<Day>,
}

impl PuzzleRequest {
    pub fn endless(game: GameKind, recipe: Recipe) -> Self {
        let day = None;
        Self { game, recipe, day }
    }

    /// The seed is the date as it is written, such as 20270131.
    pub fn daily(game: GameKind, day: Day) -> Self {
        let weekday = usize::from(day.0.weekday().number_days_from_monday());

        let recipe = Recipe {
            difficulty: Difficulty::nearest(DAILY_DIFFICULTIES[weekday]),
            seed: day.number(),
        };
        let day = Some(day);
        Self { game, recipe, day }
    }

    /// The game and the recipe of a generated collection, if it has this origin.
    fn made_as(origin: Origin, collection: &Collection) -> Option<(GameKind, Recipe)> {
        let is_made = collection.origin == origin;
        let entry = collection.entries.first().filter(|_| is_made)?;
        Some((entry.level().ok()?.game(), entry.recipe()?))
    }

    /// The place in an endless run that this collection is, if it is one.
    pub fn endless_at(collection: &Collection) -> Option<Self> {
        Self::made_as(Origin::Endless, collection).map(|(game, recipe)| Self::endless(game, recipe))
    }

    /// The day whose puzzle this collection is, if it is one.
    pub fn daily_at(collection: &Collection) -> Option<Day> {
        let (_, recipe) = Self::made_as(Origin::Daily, collection)?;
        Day::from_number(recipe.seed)
    }

    /// The puzzle after this one in an endless run.
    pub fn after(self, log: &EndlessLog) -> Self {
        Self::endless(self.game, log.after(self.recipe))
    }

    pub fn previous(self) -> Self {
        Self::endless(self.game, self.recipe.previous())
    }

    /// A collection of the one level. It can take seconds, and fails only if the budget ends.
    pub fn make(self, budget: &Budget) -> Result<Collection, GaveUp> {
        let mut entry = Entry::generate(self.game, self.recipe, budget)?;
        let (origin, title) = match self.day {
            None => (Origin::Endless, "Endless"),
            Some(day) => {
                entry.title = format!("{}, {} {day}", self.game, day.0.weekday());
                (Origin::Daily, "Daily")
            }
        };
        let mut collection = Collection::single(title, entry);
        collection.origin = origin;
        Ok(collection)
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn a_day_names_its_recipe_and_is_no_endless_run() {
        let monday = Day::from_number(20270201).unwrap();
        let request = PuzzleRequest::daily(GameKind::Fling, monday);
        let Recipe { difficulty, seed } = request.recipe;
        assert_eq!((difficulty.get(), seed), (3, 20270201));
        let made = request.make(&Budget::unlimited()).unwrap();
        assert_eq!(made.entries[0].title, "Fling, Monday 2027-02-01");
        assert_eq!(made.entries[0].recipe(), Some(request.recipe));
        assert_eq!(PuzzleRequest::endless_at(&made), None);
        assert_eq!(PuzzleRequest::daily_at(&made), Some(monday));
    }

    #[test]
    fn no_text_can_pose_as_a_daily_or_an_endless_puzzle() {
        let daily = PuzzleRequest::daily(GameKind::Fling, Day::from_number(20270201).unwrap());
        for request in [daily, PuzzleRequest::endless(daily.game, daily.recipe)] {
            let made = request.make(&Budget::unlimited()).unwrap();
            let text = format!("{}{}", made.heading(), made.entries[0]);
            let pasted = Collection::from_text(&made.title, &text).unwrap();
            assert_eq!(pasted.entries[0].recipe(), Some(daily.recipe));
            assert_eq!(PuzzleRequest::daily_at(&pasted), None);
            assert_eq!(PuzzleRequest::endless_at(&pasted), None);
        }
    }

    #[test]
    fn an_endless_run_is_known_by_its_level() {
        for game in [GameKind::Fling, GameKind::Sokoban] {
            let request = PuzzleRequest::endless(game, Recipe::of(1, u64::MAX));
            let made = request.make(&Budget::unlimited()).unwrap();
            assert_eq!(PuzzleRequest::endless_at(&made), Some(request));
            let next = request.after(&EndlessLog::default());
            assert_eq!(next.recipe, Recipe::of(1, 0));
            assert_eq!(next.previous(), request);
        }
    }
}
