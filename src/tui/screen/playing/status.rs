//! What stands around the board of a level: its lesson, its stars and its figures.

use std::time::Instant;

use crate::collection::{Entry, Notation};
use crate::play::achievement::{Standing, Stars, Win, clock_text};
use crate::play::{History, LevelInPlay, Meeting, PlayMode, Side};
use crate::sokoban::Level;
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::game::{Playable, Session};
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;

pub type Figures = Vec<(&'static str, String)>;

/// A lesson with the player's own keys in place of the default ones, which it has in backticks.
fn lesson(text: &str, keymap: &Keymap) -> String {
    let label = |actions: &[Action]| {
        keymap
            .labels(&Command::main(actions, ""))
            .into_iter()
            .next()
    };
    let keys = [
        ("`Space`", label(&[Action::Select])),
        ("`h`", label(&[Action::Hint])),
        ("`Tab`", label(&[Action::NextPiece])),
        ("`Shift-arrow`", label(&Action::DASH)),
    ];
    let bound = keys
        .iter()
        .filter_map(|(key, own)| Some((key, own.as_ref()?)));
    bound.fold(text.to_owned(), |text, (key, own)| text.replace(key, own))
}

/// What there is to say while the level is not won.
pub fn notes<G: Playable>(session: &Session<G>, entry: &Entry, keymap: &Keymap) -> Vec<Note> {
    let level = session.level();
    let meeting = level.meeting().filter(|_| !session.is_busy());
    let Some(history) = level.played_reverse().map(Side::history) else {
        let lessons = entry
            .lesson
            .as_deref()
            .into_iter()
            .chain(level.history().level().caveat());
        let lessons = lessons.map(|text| Note::new(Ink::Wall, lesson(text, keymap)));
        let offer = meeting.map(|it| offer("your reverse lines", it, keymap));
        return offer.into_iter().chain(lessons).collect();
    };
    if let Some(meeting) = meeting.filter(|_| !session.is_moving()) {
        let met = if history.is_won() {
            "the start"
        } else {
            "your forward lines"
        };
        return vec![offer(met, meeting, keymap)];
    }
    let text = match (
        history.position().pushes(),
        history.position().boxes_off_goal(),
    ) {
        (0, _) if !session.has_hint() => {
            "Pull the boxes back to the goals, or until you meet a forward line. First you may jump: click any free square, or hop over a wall or a box."
        }
        (1.., 0) if !history.is_won() => {
            "The boxes are back, but you must also be able to walk to the star."
        }
        _ => return Vec::new(),
    };
    vec![Note::new(Ink::Wall, text)]
}

/// `met` is what the position has met.
fn offer(met: &str, meeting: &Meeting, keymap: &Keymap) -> Note {
    let solution = &meeting.solution;
    let length = Level::length(solution.len(), " and ", Level::pushes(solution));
    let kind = if meeting.is_assisted {
        "an assisted"
    } else {
        "a"
    };
    let key = keymap.label(Action::Confirm);
    let text = format!("This meets {met}. {key} joins them into {kind} solution of {length}.");
    Note::new(Ink::Good, text)
}

/// What the header says of the level.
pub fn aside<G: Playable>(
    level: &LevelInPlay<G>,
    standing: &Standing,
    par: Option<usize>,
) -> String {
    match standing.stars(par) {
        _ if level.is_assisted() => "assisted".to_owned(),
        _ if level.has_had_help() => "hints are free in this lesson".to_owned(),
        Stars::None => String::new(),
        stars if Stars::are_shown(G::GAME, par) => stars.to_string(),
        _ => "✓ solved".to_owned(),
    }
}

/// The figures to show beside the game's own counts.
pub fn figures<G: Playable>(
    level: &LevelInPlay<G>,
    standing: &Standing,
    entry: &Entry,
    context: &Context,
) -> Figures {
    let mut figures = match G::SOLUTIONS_VARY {
        true => length_figures(level.history(), standing, entry),
        false if context.settings.clock => vec![
            ("Time", level.time(Instant::now()).map(clock_text)),
            ("Best", standing.best_time().map(clock_text)),
        ],
        false => Vec::new(),
    };
    if let PlayMode::Endless(recipe) = level.mode() {
        let wins = context.progress.endless(G::GAME).wins().count();
        // A friend needs these two to play the same puzzle.
        figures.extend([
            ("Difficulty", Some(recipe.difficulty.to_string())),
            ("Seed", Some(recipe.seed.to_string())),
            ("Wins", Some(wins.to_string())),
        ]);
    }
    let known = |(name, value): (_, Option<_>)| Some((name, value?));
    figures.into_iter().filter_map(known).collect()
}

/// After a win its own sentence gives the par and its length, so only other records are left.
fn length_figures<G: Playable>(
    history: &History<G>,
    standing: &Standing,
    entry: &Entry,
) -> Vec<(&'static str, Option<String>)> {
    let best = match standing.is_assisted() {
        true => "Best, assisted",
        false => "Best",
    };
    let length = |win: &Win| G::length(win.moves, ", ", win.pushes);
    let bests = standing.record.bests();
    let by_pushes = bests.filter(|bests| bests.by_pushes != bests.by_moves);
    let played = history.played();
    let won = history.is_won().then(|| (played.len(), G::pushes(played)));
    let other = |win: &Win| (won != Some((win.moves, win.pushes))).then(|| length(win));
    let par = entry.par.filter(|_| won.is_none());
    vec![
        ("Par", par.map(|par| count(par, G::PUSH_NOUNS))),
        (best, bests.and_then(|it| other(&it.by_moves))),
        (
            "Fewest pushes",
            by_pushes.and_then(|it| other(&it.by_pushes)),
        ),
    ]
}
