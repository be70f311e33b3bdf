//! Puzzles that are made to order: Endless mode, and the puzzle of the day.

use time::Date;

use crate::collection::{Collection, Entry, GameKind, Origin};
use crate::recipe::{Difficulty, Recipe};
use crate::search::{Budget, GaveUp};

/// The collections' titles. A saved game keeps them, so Continue can carry on an endless run.
const ENDLESS: &str = "Endless";
const DAILY: &str = "Daily";

/// From Monday to Sunday. The week gets harder, but no day's puzzle takes long to make.
const DAILY_DIFFICULTIES: [usize; 7] = [3, 4, 4, 5, 5, 6, 7];

/// A puzzle that is yet to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PuzzleRequest {
    pub game: GameKind,
    pub recipe: Recipe,
    day: Option<Date>,
}

impl PuzzleRequest {
    pub fn endless(game: GameKind, recipe: Recipe) -> Self {
        let day = None;
        Self { game, recipe, day }
    }

    /// The seed is the date as it is written, such as 20270131.
    pub fn daily(game: GameKind, day: Date) -> Self {
        let weekday = usize::from(day.weekday().number_days_from_monday());
        let (year, month) = (day.year().unsigned_abs(), u8::from(day.month()));
        let recipe = Recipe {
            difficulty: Difficulty::nearest(DAILY_DIFFICULTIES[weekday]),
            seed: 10_000 * u64::from(year) + 100 * u64::from(month) + u64::from(day.day()),
        };
        let day = Some(day);
        Self { game, recipe, day }
    }

    /// The place in an endless run that this collection is, if it is one.
    pub fn endless_at(collection: &Collection) -> Option<Self> {
        let entry = collection.entries.first()?;
        let is_endless = collection.origin == Origin::Text && collection.title == ENDLESS;
        let game = entry.level().ok().filter(|_| is_endless)?.game();
        Some(Self::endless(game, entry.recipe()?))
    }

    /// The puzzle after this one in an endless run.
    pub fn next(self) -> Self {
        Self::endless(self.game, self.recipe.next())
    }

    pub fn previous(self) -> Self {
        Self::endless(self.game, self.recipe.previous())
    }

    /// A collection of the one level. It can take seconds, and fails only if the budget ends.
    pub fn make(self, budget: &Budget) -> Result<Collection, GaveUp> {
        let mut entry = Entry::generate(self.game, self.recipe, budget)?;
        let Some(day) = self.day else {
            return Ok(Collection::single(ENDLESS, entry));
        };
        entry.title = format!("{}, {} {day}", self.game, day.weekday());
        Ok(Collection::single(DAILY, entry))
    }
}

#[cfg(test)]
mod tests {
    use time::Month;

    use super::*;

    #[test]
    fn a_day_names_its_recipe_and_is_no_endless_run() {
        let monday = Date::from_calendar_date(2027, Month::February, 1).unwrap();
        let request = PuzzleRequest::daily(GameKind::Fling, monday);
        let Recipe { difficulty, seed } = request.recipe;
        assert_eq!((difficulty.get(), seed), (3, 20270201));
        let made = request.make(&Budget::unlimited()).unwrap();
        assert_eq!(made.entries[0].title, "Fling, Monday 2027-02-01");
        assert_eq!(made.entries[0].recipe(), Some(request.recipe));
        assert_eq!(PuzzleRequest::endless_at(&made), None);
    }

    #[test]
    fn an_endless_run_is_known_by_its_level() {
        for game in [GameKind::Fling, GameKind::Sokoban] {
            let request = PuzzleRequest::endless(game, Recipe::of(1, u64::MAX));
            let made = request.make(&Budget::unlimited()).unwrap();
            assert_eq!(PuzzleRequest::endless_at(&made), Some(request));
            assert_eq!(request.next().recipe, Recipe::of(1, 0));
            assert_eq!(request.next().previous(), request);
        }
    }
}
