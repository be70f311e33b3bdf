//! The solutions that a level has already, by name.

use crate::collection::Entry;
use crate::store::{Progress, SolutionSource};
use crate::tui::game::Playable;

pub fn saved<G: Playable>(
    level: &G,
    entry: &Entry,
    progress: &Progress,
) -> Vec<(String, Vec<G::Move>)> {
    let name = |source| match source {
        SolutionSource::Record => "Your record",
        SolutionSource::AssistedRecord => "Your assisted record",
        SolutionSource::File => "From the file",
    };
    let known = progress.known_solutions(level, entry).into_iter();
    known
        .map(|(source, moves)| (name(source).to_owned(), moves))
        .collect()
}
