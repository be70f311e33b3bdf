//! Playing one level of a collection, and keeping its progress saved.

use std::time::Instant;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::generator_job::GeneratorJob;
use super::level_cursor::{LevelCursor, is_untitled};
use super::replay::{self, Replay};
use super::review::ReviewScreen;
use super::save::Save;
use super::win::{Victory, score};
use super::{Flow, Page, Screen, editor, open};
use crate::collection::{AnyLevel, Entry, LevelId, MoveList, with_level};
use crate::play::{History, PlayLine, PuzzleRequest};
use crate::store::Bookmark;
use crate::tui::context::Context;
use crate::tui::game::{Playable, Session};
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{Banner, Hud, Note, count};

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

/// Makes a puzzle in the background, to be played when it is ready.
pub fn generate(request: PuzzleRequest, context: &Context) -> GeneratorJob {
    let show = |made, context: &mut _| Flow::Replace(open(LevelCursor::new(made, 0), context));
    GeneratorJob::new(request, show, context)
}

struct Play<G: Playable> {
    cursor: LevelCursor,
    id: LevelId,
    session: Session<G>,
    victory: Option<Victory<G>>,
    /// Whether the coach has been given the solutions in the file and the records.
    briefed: bool,
    figures: Vec<(&'static str, String)>,
    /// The next level of an endless run.
    upcoming: Option<GeneratorJob>,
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
        let order_next = |this: PuzzleRequest| generate(this.next(), context);
        Self {
            id: history.level().id(),
            victory: (history.is_won()).then(|| Victory::new(&history, false)),
            session: Session::new(history),

            briefed: false,
            figures: Vec::new(),
            upcoming: PuzzleRequest::endless_at(&cursor.collection).map(order_next),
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
        self.victory = history.is_won().then(|| {
            let (level, played) = (history.level(), history.played());
            let had_record = context.progress.is_solved(self.id);
            let improved = context
                .progress
                .record_win(level, played, history.is_assisted());
            Victory::new(history, had_record && improved)
        });
        context.progress.save_game(history);
    }

    fn go_to(&self, index: Option<usize>, context: &mut Context) -> Flow {
        let Some(index) = index else {
            let last = self.cursor.after().is_none();
            let edge = if last { "last" } else { "first" };
            let only = last && self.cursor.before().is_none();
            let edge = if only { "only" } else { edge };
            context.notices.tell(format!("This is the {edge} level."));
            return Flow::Stay;
        };
        self.cursor.go_to(index);
        Flow::Replace(open(self.cursor.clone(), context))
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

    fn figures(&self, context: &Context) -> Vec<(&'static str, String)> {
        let entry = self.cursor.entry();
        let record = context.progress.record(self.id);
        let best = if record.is_assisted() {
            "Best, assisted"
        } else {
            "Best"
        };
        let bests = record.bests();
        let by_pushes = bests.filter(|bests| bests.by_pushes != bests.by_moves);
        let figures = [
            ("Par", entry.par.map(|par| count(par, G::PUSH_NOUNS))),
            (best, bests.map(|bests| score(&bests.by_moves))),
            (
                "Fewest pushes",
                by_pushes.map(|bests| score(&bests.by_pushes)),
            ),
            ("Difficulty", entry.difficulty.map(|it| it.to_string())),
            ("Seed", entry.seed.map(|it| it.to_string())),
        ];
        // Every Fling solution is equally long, so it has no par or record to beat.
        let shown = figures
            .into_iter()
            .skip(if G::MOVES_ARE_STEPS { 0 } else { 3 });
        shown
            .filter_map(|(name, value)| Some((name, value?)))
            .collect()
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
        let status = match self.session.history().is_assisted() {
            true => "assisted",
            _ if context.progress.is_solved(self.id) => "✓ solved",
            _ => "",
        };
        // A new record must not show before the moves that set it have.
        if !self.session.is_moving() {
            self.figures = self.figures(context);
        }
        let mut hud = Hud {
            path: vec![&collection.title, &title],
            aside: status.to_owned(),
            figures: self.figures.clone(),
            keys: context.keymap.legend(&self.commands()),
            ..Hud::default()
        };
        match &self.victory {
            Some(victory) if !self.session.is_moving() => {
                hud.banner = Some(Banner::Word("SOLVED"));
                hud.notes = victory.notes(entry.par, &context.keymap);
            }
            _ => {
                let caveat = self.session.history().level().caveat();
                let lessons = entry.lesson.as_deref().into_iter().chain(caveat);
                hud.notes.extend(lessons.map(|it| Note::new(Ink::Wall, it)));
            }
        }
        self.session.draw(hud, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        if let Some(victory) = &self.victory {
            let goes_on = self.upcoming.is_some() || self.cursor.after().is_some();
            let label = if goes_on { "next level" } else { "done" };
            commands.push(Command::main([Action::Confirm], label));
            commands.extend(victory.commands());
        }
        commands.extend(self.session.commands());
        commands.push(Command::extra([Action::Solve], "play the solution"));
        if self.upcoming.is_some() || self.cursor.collection.entries.len() > 1 {
            commands.push(Command::extra(
                [Action::NextLevel, Action::PreviousLevel],
                "next, previous level",
            ));
        }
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
        let moves_on = action == Action::Confirm && self.victory.is_some();
        match action {
            _ if moves_on || action == Action::NextLevel => {
                return match (self.upcoming.take(), self.cursor.after()) {
                    (Some(order), _) => Flow::Replace(vec![order.wait()]),
                    (None, None) if moves_on => Flow::Back,
                    (None, next) => self.go_to(next, context),
                };
            }
            Action::PreviousLevel => {
                return match PuzzleRequest::endless_at(&self.cursor.collection) {
                    Some(this) => Flow::Replace(vec![generate(this.previous(), context).wait()]),
                    None => self.go_to(self.cursor.before(), context),
                };
            }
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
        self.session.wake_at().into_iter().chain(shortening).min()
    }

    fn show(&mut self, context: &mut Context) {
        if self.cursor.catch_up() {
            self.is_replaced = self.cursor.entry().level().map(AnyLevel::id) != Ok(self.id);
        }
        let bookmark = Bookmark::new(&self.cursor.collection, self.cursor.index());
        context.progress.set_bookmark(Some(bookmark));
    }
}
