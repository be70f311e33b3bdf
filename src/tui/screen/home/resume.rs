//! Where Continue leads.

use crate::collection::{AnyLevel, Collection};
use crate::play::PuzzleRequest;
use crate::store::Progress;
use crate::tui::context::Context;
use crate::tui::screen::calendar::Calendar;
use crate::tui::screen::generator_job::GeneratorJob;
use crate::tui::screen::{Flow, Screen, open_collection};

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
        let calendar = daily.map(|(day, level)| Box::new(Calendar::new(level.game(), day)));
        let mut screens = Vec::from_iter(calendar.map(|it| it as Box<dyn Screen>));
        screens.extend(open_collection(collection, Some(index), context));
        return Flow::Replace(screens);
    }
    if let Some(run) = PuzzleRequest::endless_at(&collection) {
        let next = run.after(&context.progress.endless(run.game));
        return Flow::Replace(vec![GeneratorJob::play(next, context).wait()]);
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
    Flow::Replace(open_collection(collection, next, context))
}
