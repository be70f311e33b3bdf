//! A level being generated in the background.

use std::hash::{BuildHasher, RandomState};

use anyhow::{Result, anyhow};

use crate::collection::Collection;
use crate::play::PuzzleRequest;
use crate::tui::context::Context;
use crate::tui::job::Job;

/// What the progress line calls the work.
pub const MAKING: &str = "Making a puzzle";
/// Seeds stay short enough to tell to a friend.
const SEEDS: u64 = 1_000_000;

pub type PuzzleJob = Job<Result<Collection>>;

pub fn make_puzzle(request: PuzzleRequest, context: &Context) -> PuzzleJob {
    context.spawn_task(move |budget| {
        let made = request.make(budget);
        made.map_err(|_| anyhow!("The puzzle could not be made."))
    })
}

pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) % SEEDS
}
