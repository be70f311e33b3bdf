//! The solutions that a level has already, and reviewing one.

use crate::collection::Entry;
use crate::tui::context::Context;
use crate::tui::game::{Playable, Session};
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::{GameRoute, Routed};
use crate::tui::screen::shared::level_cursor::LevelCursor;

/// A level's saved solutions by name: the player's records, and then those in its file.
pub fn saved<G: Playable>(
    level: &G,
    entry: &Entry,
    context: &Context,
) -> Vec<(String, Vec<G::Move>)> {
    let record = context.progress.record(level.id());
    let own = record.wins().filter_map(|(win, assisted)| {
        let name = if assisted {
            "Your assisted record"
        } else {
            "Your record"
        };
        let played = level.read_win(&win.solution)?;
        Some((name.to_owned(), played.into_iter().map(G::action).collect()))
    });
    let filed = entry
        .solutions(level)
        .map(|it| ("From the file".to_owned(), it));
    own.chain(filed).collect()
}

/// Reviews the win on the board, or else the record.
pub fn review<G: Routed>(
    session: &Session<G>,
    cursor: &LevelCursor,
    context: &mut Context,
) -> Flow {
    let history = session.history();
    let (moves, lines) = match saved(history.level(), cursor.entry(), context)
        .into_iter()
        .next()
    {
        _ if history.is_won() => (history.moves(), history.lines_tried()),
        Some((_, record)) => (record, Vec::new()),
        None => {
            context.notices.refuse("There is no win to review yet.");
            return Flow::Stay;
        }
    };
    Flow::Push(G::route(GameRoute::Review {
        title: cursor.title(),
        coach: session.coach().clone(),
        moves,
        lines,
    }))
}
