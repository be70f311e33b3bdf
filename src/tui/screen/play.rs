//! Playing one level of a collection, and keeping its progress saved.

use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::level_cursor::{LevelCursor, is_untitled};
use super::replay::{self, Replay};
use super::review::ReviewScreen;
use super::save::Save;
use super::win::Victory;
use super::{Flow, Page, Screen, editor, open};
use crate::collection::{AnyLevel, Entry, LevelId, MoveList, with_level};
use crate::play::{History, PlayLine};
use crate::store::Bookmark;
use crate::tui::context::Context;
use crate::tui::game::{Playable, Session};
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note};

/// The screen for the cursor's level, or a refusal and no screen if the level is broken.
pub fn open(cursor: LevelCursor, context: &mut Context) -> Vec<Box<dyn Screen>> {
    match cursor.entry().level() {
        Ok(level) => with_level!(level, |level| {
            vec![Box::new(Play::new(level, cursor.clone(), context))]
        }),
        Err(broken) => {
            context.notices.refuse(broken.to_string());
            Vec::new()
        }
    }
}

struct Play<G: Playable> {
    cursor: LevelCursor,
    id: LevelId,
    session: Session<G>,
    victory: Option<Victory<G>>,
    /// Whether the coach has been given the solutions in the file and the records.
    briefed: bool,
    figures: Vec<(&'static str, String)>,
    onward: super::onward::Onward,
    scorecard: super::scorecard::Scorecard<G>,
    /// Whether the editor has put another board in this one's place.
    is_replaced: bool,
}

impl<G: Playable> Play<G> {
    fn new(level: &G, cursor: LevelCursor, context: &Context) -> Self {
        let saved = context.progress.game(level);
        let mut history = saved.unwrap_or_else(|| History::new(level.clone()));
        history.add_lines(
            cursor
                .entry()
                .snapshots(level)
                .map(|(moves, _)| PlayLine::new(moves, false)),
        );

        Self {
            id: history.level().id(),
            victory: (history.is_won()).then(|| Victory::new(&history, false)),
            scorecard: super::scorecard::Scorecard::new(&history, context),
            session: Session::new(history),

            briefed: false,
            figures: Vec::new(),
            onward: super::onward::Onward::new(&cursor, context),
            is_replaced: false,
            cursor,
        }
    }

    /// The player's own best solutions, and then the file's.
    fn solutions(&self, context: &Context) -> Vec<(String, Vec<G::Move>)> {
        let level = self.session.history().level();
        replay::solutions(level, self.cursor.entry(), context)
    }

    /// Saves whatever the last input changed, and notices a win.
    fn keep_up(&mut self, context: &Context) {
        if !self.session.take_change() {
            return;
        }
        let history = self.session.history();
        self.victory = self
            .scorecard
            .follow(&self.cursor, history, self.session.cause, context);
        context.progress.save_game(history);
    }

    /// The level, with the moves so far as its only move list.
    fn entry_with_moves(&self) -> Entry {
        let moves = MoveList {
            text: G::write_moves(self.session.history().played()),
            assisted: self.session.history().is_assisted(),
        };
        let moves = Some(moves).filter(|moves| !moves.text.is_empty());
        self.cursor.entry().with_solutions(Vec::from_iter(moves))
    }

    /// Makes pasted moves: from the start if they win from there, and otherwise from here.
    fn paste_moves(&mut self, moves: &[G::Move], context: &mut Context) {
        let history = self.session.history();
        let level = history.level();
        let fits = |mut position| level.replay(&mut position, moves).is_ok();
        let from_start = level.winning_part(moves).is_some()
            || fits(level.start()) && (history.is_won() || !fits(history.position().clone()));
        if from_start {
            self.session.act(Action::Restart, context);
        } else if history.is_won() {
            return context
                .notices
                .refuse("The pasted moves do not fit this level.");
        }
        if self
            .session
            .history()
            .level()
            .replay(&mut self.session.history().position().clone(), moves)
            .is_ok()
        {
            self.session.note_help();
        }
        match self.session.play(moves, context) {
            Ok(()) => {}
            Err((number, why)) => {
                let refusal = format!("Pasted move {number} is illegal: {why}. None was made.");
                context.notices.refuse(refusal);
            }
        }
        self.keep_up(context);
    }

    /// Reviews the win on the board, or else the record.
    fn review(&self, context: &mut Context) -> Flow {
        let history = self.session.history();
        let (moves, lines) = match self.solutions(context).into_iter().next() {
            _ if history.is_won() => (history.moves(), history.lines_tried()),
            Some((_, mut record)) => {
                record.truncate(
                    history
                        .level()
                        .winning_part(&record)
                        .map_or(0, |won| won.len()),
                );
                (record, Vec::new())
            }
            None => {
                context.notices.refuse("There is no win to review yet.");
                return Flow::Stay;
            }
        };
        ReviewScreen::open(
            self.session.coach(),
            &self.cursor.title(),
            moves,
            lines,
            context,
        )
    }
}

impl<G: Playable> Screen for Play<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (collection, entry) = (&self.cursor.collection, self.cursor.entry());
        let (number, levels) = (self.cursor.index() + 1, collection.entries.len());
        let title = match levels {
            1 => self.cursor.title(),
            _ if is_untitled(entry, number - 1) => format!("Level {number} of {levels}"),
            _ => format!("{number}/{levels}  {}", entry.title),
        };
        // A new record must not show before the moves that set it have.
        if !self.session.is_moving() {
            self.figures = self.scorecard.figures(&self.cursor, context);
        }
        let mut hud = Hud {
            path: vec![&collection.title, &title],
            aside: self
                .scorecard
                .status(&self.cursor, self.session.history(), context),
            figures: self.figures.clone(),
            keys: context.keymap.legend(&self.commands()),
            ..Hud::default()
        };
        match &self.victory {
            Some(victory) if !self.session.is_moving() => {
                hud.banner = Some(victory.banner());
                hud.notes = victory.notes(entry.par, &context.keymap);
            }
            _ => {
                let caveat = self.session.history().level().caveat();
                let lessons = entry.lesson.as_deref().into_iter().chain(caveat);
                hud.notes.extend(
                    lessons.map(|it| {
                        Note::new(Ink::Wall, super::scorecard::lesson(it, &context.keymap))
                    }),
                );
            }
        }
        self.session.draw(hud, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = self.onward.commands(&self.cursor, self.victory.as_ref());
        if let Some(victory) = &self.victory {
            commands.extend(victory.commands());
        }
        commands.extend(self.session.commands());
        commands.push(Command::extra([Action::Solve], "play the solution"));
        if G::MOVES_ARE_STEPS {
            commands.push(Command::extra([Action::DeadSquares], "shade dead squares"));
        }
        commands.extend([
            Command::extra([Action::Replay], "replay"),
            Command::extra([Action::Review], "review"),
            Command::extra([Action::CopyLevel, Action::CopyMoves], "copy level, moves"),
            Command::extra([Action::Save], "save both to a file"),
            Command::extra([Action::Notes], "the level's notes"),
            Command::extra([Action::Open], "open a file"),
            Command::extra([Action::Edit], "edit this level"),
        ]);
        commands
    }

    fn guide(&self) -> &'static str {
        G::GUIDE
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        if matches!(action, Action::Hint | Action::Solve | Action::Review) && !self.briefed {
            self.briefed = true;
            for (_, moves) in self.solutions(context) {
                self.session.coach().learn(&moves);
            }
        }
        let history = self.session.history();
        if let Some(victory) = &mut self.victory
            && victory.act(action, history, context)
        {
            return Flow::Stay;
        }
        if let Some(flow) = self
            .onward
            .act(action, &self.cursor, self.victory.as_ref(), context)
        {
            return flow;
        }
        match action {
            Action::Replay => {
                let latest = self.victory.as_ref().map(Victory::solutions);
                let mut solutions = latest.unwrap_or_default();
                solutions.extend(self.solutions(context));
                return Replay::open(history.level(), &self.cursor.title(), solutions, context);
            }
            Action::Review => return self.review(context),
            Action::Notes => {
                return Flow::push(Page::notes(&self.cursor.collection, self.cursor.entry()));
            }
            Action::Edit => return editor::edit(&self.cursor, context),
            Action::Open => return Flow::push(open::Open::new(context)),
            Action::Save => return Flow::push(Save::new(&self.entry_with_moves(), G::GAME)),
            Action::CopyLevel => {
                let level = self.cursor.entry().with_solutions(Vec::new());
                context.copy(level.to_string(), "level");
            }
            Action::CopyMoves if history.played().is_empty() => {
                context.notices.refuse("There are no moves to copy yet.");
            }
            Action::CopyMoves => context.copy(G::write_moves(history.played()), "moves"),
            Action::DeadSquares => {
                context.settings.dead_squares ^= true;
                context.save_setting("dead_squares");
            }
            _ => self.session.act(action, context),
        }
        self.keep_up(context);
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        self.session.mouse(mouse, context);
        self.keep_up(context);
        Flow::Stay
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        match G::read_moves(&text) {
            Ok(moves) if !moves.is_empty() => {
                self.paste_moves(&moves, context);
                Flow::Stay
            }
            _ => open::pasted(text, context),
        }
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if self.is_replaced {
            return Flow::Replace(open(self.cursor.clone(), context));
        }
        self.session.update(context);
        self.keep_up(context);
        if let Some(victory) = &mut self.victory {
            victory.update(self.session.history().level(), context);
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        let shortening = self.victory.as_ref().and_then(Victory::wake_at);
        self.session
            .wake_at()
            .into_iter()
            .chain(self.scorecard.wake_at())
            .chain(shortening)
            .min()
    }

    fn hide(&mut self, c: &mut Context) {
        self.scorecard.pause(c)
    }
    fn show(&mut self, context: &mut Context) {
        self.scorecard.resume(context);
        if self.cursor.catch_up() {
            self.is_replaced = self.cursor.entry().level().map(AnyLevel::id) != Ok(self.id);
        }
        let bookmark = Bookmark::new(&self.cursor.collection, self.cursor.index());
        context.progress.set_bookmark(Some(bookmark));
    }
}
