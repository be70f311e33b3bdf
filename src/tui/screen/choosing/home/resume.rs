//! Where Continue leads.

use crate::collection::{AnyLevel, Collection};
use crate::play::PuzzleRequest;
use crate::store::Progress;
use crate::tui::context::Context;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::puzzle_job::make_puzzle;

/// Whether the level has been won and left.
pub fn is_done(level: &AnyLevel, progress: &Progress) -> bool {
    progress.is_solved(level.id()) && !progress.is_under_way(level.id())
}

/// Reopens the bookmarked level, or the next one if that is done, or after the last their list.
pub fn resume((collection, index): (Collection, usize), context: &mut Context) -> Flow {
    let entries = &collection.entries;
    let level = entries[index].level();
    if !level.is_ok_and(|level| is_done(level, &context.progress)) {
        let daily = PuzzleRequest::daily_at(&collection).zip(level.ok());
        let mut routes =
            Vec::from_iter(daily.map(|(day, level)| Route::Calendar(level.game(), day)));
        routes.push(Route::Collection(Box::new(collection), Some(index)));
        return Flow::Replace(Route::Stack(routes));
    }
    if let Some(run) = PuzzleRequest::endless_at(&collection) {
        let next = run.after(&context.progress.endless(run.game));
        return Flow::Replace(Route::Puzzle(make_puzzle(next, context)));
    }
    if entries.len() == 1 {
        let title = &collection.title;
        context
            .notices
            .tell(format!("{title} is solved, and has no other level."));
        context.progress.set_bookmark(None);
        return Flow::Back;
    }
    let next = (index + 1..entries.len()).find(|&it| entries[it].level().is_ok());
    if next.is_none() {
        context.notices.tell("You have solved the last level.");
    }
    Flow::Replace(Route::Collection(Box::new(collection), next))
}
