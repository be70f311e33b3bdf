//! The Endless puzzles that have been finished, and the difficulty that suits the player.

use serde::{Deserialize, Serialize};

use crate::play::achievement::{Merge, Stars};
use crate::recipe::{Difficulty, Recipe};

/// What a finish says about the difficulty, by its stars. With [`STEP_AT`], two perfect wins or
/// four unaided ones lead up, and two wins with hints or one watched solution lead down.
const EVIDENCE: [i32; 4] = [-4, -2, 1, 2];
const STEP_AT: i32 = 4;

/// A difficulty, a seed and the stars earned, which is saved as three numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Finish(u8, u64, Stars);

/// One game's finished puzzles, the latest last. Each is listed once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EndlessLog {
    finished: Vec<Finish>,
    /// Whether the difficulty follows the player. `None` until they have chosen.
    follows: Option<bool>,
}

impl EndlessLog {
    pub fn of(Recipe { difficulty, seed }: Recipe, stars: Stars) -> Self {
        Self {
            finished: vec![Finish(difficulty.get(), seed, stars)],
            follows: None,
        }
    }

    pub fn following(follows: bool) -> Self {
        Self {
            finished: Vec::new(),
            follows: Some(follows),
        }
    }

    pub fn follows(&self) -> bool {
        self.follows.unwrap_or(false)
    }

    /// The difficulty of each win.
    pub fn wins(&self) -> impl Iterator<Item = u8> {
        let won = self.finished.iter().filter(|it| it.2.is_solved());
        won.map(|it| it.0)
    }

    /// Where the player left off.
    pub fn latest_difficulty(&self) -> Option<Difficulty> {
        let latest = Difficulty::new(self.finished.last()?.0)?;
        Some(self.difficulty_after(latest))
    }

    /// The puzzle to play after this one.
    pub fn after(&self, recipe: Recipe) -> Recipe {
        Recipe {
            difficulty: self.difficulty_after(recipe.difficulty),
            ..recipe.next()
        }
    }

    fn difficulty_after(&self, present: Difficulty) -> Difficulty {
        let latest = self.finished.iter().rev();
        let here = latest.take_while(|it| self.follows() && it.0 == present.get());
        let mut evidence = 0;
        for finish in here {
            evidence += EVIDENCE[finish.2.count()];
            if evidence.abs() >= STEP_AT {
                let step = evidence.signum() as isize;
                return Difficulty::nearest(usize::from(present.get()).saturating_add_signed(step));
            }
        }
        present
    }
}

impl Merge for EndlessLog {
    fn merge(&mut self, other: &Self) {
        for &new in &other.finished {
            let mut kept = self.finished.iter_mut();
            match kept.find(|it| (it.0, it.1) == (new.0, new.1)) {
                Some(kept) => kept.2 = kept.2.max(new.2),
                None => self.finished.push(new),
            }
        }
        self.follows = other.follows.or(self.follows);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The difficulty after each of these finishes, starting from 3.
    fn course(follows: bool, stars: &[usize]) -> Vec<u8> {
        let (mut log, mut recipe) = (EndlessLog::following(follows), Recipe::of(3, 1));
        let play = |&stars: &usize| {
            log.merge(&EndlessLog::of(recipe, Stars::ALL[stars]));
            recipe = log.after(recipe);
            recipe.difficulty.get()
        };
        stars.iter().map(play).collect()
    }

    #[test]
    fn the_difficulty_follows_the_stars_only_if_asked() {
        let stars = [3, 3, 2, 2, 2, 2, 1, 1, 0, 0, 0, 0, 3, 3];
        let followed = [3, 4, 4, 4, 4, 5, 5, 4, 3, 2, 1, 1, 1, 2];
        assert_eq!(course(true, &stars), followed);
        assert_eq!(course(false, &stars), [3; 14]);
    }

    #[test]
    fn a_puzzle_counts_once_and_not_if_it_was_watched() {
        let mut log = EndlessLog::default();
        for (seed, stars) in [(1, 0), (2, 0), (1, 2), (1, 3), (3, 1)] {
            log.merge(&EndlessLog::of(Recipe::of(4, seed), Stars::ALL[stars]));
        }
        assert_eq!(log.wins().collect::<Vec<_>>(), [4, 4]);
    }
}
