//! Chooses the Fling campaign: stages that follow the phone game's curve of difficulty.

use std::collections::HashSet;

use super::CanonicalBoard;
use crate::collection::{AnyLevel, Collection, Entry};
use crate::fling::generate;
use crate::recipe::Recipe;

const STAGES: usize = 35;
const BOARDS_PER_STAGE: usize = 8;
pub const LEVELS: usize = STAGES * BOARDS_PER_STAGE;

/// The fewest positions within reach at each stage, and then the limit of the last. The phone game
/// has about 50 at stage 10, 170 at 14, 500 at 18, 5,000 at 22, 20,000 at 26 and 50,000 at 35.
#[rustfmt::skip]
const CURVE: [usize; STAGES + 1] = [
    5, 7, 11, 14, 18, 23, 28, 33, 39, 46,
    58, 79, 107, 146, 195, 255, 335, 440, 620, 1_180,
    2_100, 3_900, 6_000, 8_400, 12_000, 17_500, 21_500, 23_500, 26_000, 29_000,
    33_000, 36_000, 39_500, 43_000, 47_000, 54_000,
];

const NOTES: &str =
    "35 stages of 8 boards, from three balls to fourteen. Each has exactly one solution.";

pub fn make(on_level: &dyn Fn()) -> Collection {
    let mut stages = vec![Vec::new(); STAGES];
    let mut seen = HashSet::new();
    let mut recipe = Recipe::of(1, 0);
    while let Some(open) = stages
        .iter()
        .position(|stage| stage.len() < BOARDS_PER_STAGE)
    {
        recipe = match generate::difficulty(CURVE[open + 1] - 1) {
            difficulty if difficulty == recipe.difficulty => recipe.next(),
            difficulty => Recipe {
                difficulty,
                seed: 1,
            },
        };
        let board = generate::generate(recipe);
        // A board that misses this stage may suit a later one.
        if let Some(positions) = board.reachable(CURVE[STAGES])
            && let stage = &mut stages[CURVE.partition_point(|&least| least <= positions) - 1]
            && stage.len() < BOARDS_PER_STAGE
            && seen.insert(CanonicalBoard::of(&AnyLevel::Fling(board)))
        {
            stage.push((positions, Entry::of_board(board, recipe)));
            on_level();
        }
    }
    let mut boards = stages.concat();
    boards.sort_by_key(|&(positions, _)| positions);
    let titled = boards
        .into_iter()
        .enumerate()
        .map(|(index, (_, mut entry))| {
            let (stage, board) = (index / BOARDS_PER_STAGE + 1, index % BOARDS_PER_STAGE + 1);
            entry.title = format!("Stage {stage}, board {board}");
            entry
        });
    Collection::generated("Fling Campaign", NOTES, titled.collect())
}
