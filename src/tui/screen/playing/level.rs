//! Playing one level of a collection, and keeping its progress saved.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::backward::{self, Backward};
use super::board::PlayBoard;
use super::next_level::NextLevel;
use super::scorecard::{self, Scorecard};
use super::win::Victory;
use super::{reverse, solutions};
use crate::collection::{AnyLevel, LevelId};
use crate::play::PlayLine;
use crate::store::Bookmark;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::{GameRoute, Route, Routed};
use crate::tui::screen::shared::level_cursor::{LevelCursor, is_untitled};
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note};

pub use super::backward::Reversible;

pub struct LevelScreen<G: Playable> {
    cursor: LevelCursor,
    id: LevelId,
    board: PlayBoard<G>,
    /// `None` in a game that has no reverse mode.
    backward: Option<Box<dyn Backward<G>>>,
    victory: Option<Victory<G>>,
    scorecard: Scorecard<G>,
    next_level: NextLevel,
    /// Whether the coach has been given the solutions in the file and the records.
    briefed: bool,
    figures: Vec<(&'static str, String)>,
    /// Whether the editor has put another board in this one's place.
    is_replaced: bool,
}

impl<G: Reversible + Routed> LevelScreen<G> {
    pub fn new(level: &G, cursor: LevelCursor, context: &Context) -> Self {
        let board = PlayBoard::open(level, cursor.entry(), context);
        let history = board.history();
        Self {
            id: level.id(),
            backward: level.backward(),
            victory: (history.is_won()).then(|| Victory::at_start(history)),
            scorecard: Scorecard::new(history, context),
            next_level: NextLevel::new(&cursor, context),
            briefed: false,
            figures: Vec::new(),
            is_replaced: false,
            board,
            cursor,
        }
    }

    pub fn take_over(&self, line: PlayLine<G::Move>, moves: usize) {
        let (mut history, handback) = self.board.lend();
        history.take_over(line, moves);
        handback.give(history);
    }

    /// Saves whatever the last input changed, and notices a win or a meeting.
    fn keep_up(&mut self, context: &Context) {
        if self.board.session.take_change() {
            let (history, cause) = (self.board.history(), self.board.session.last_change());
            self.victory = self.scorecard.follow(&self.cursor, history, cause, context);
            context.progress.save_game(history);
            if let Some(backward) = &mut self.backward {
                backward.follow(history, context);
            }
        }
    }

    fn title(&self) -> String {
        let (entry, index) = (self.cursor.entry(), self.cursor.index());
        match (index + 1, self.cursor.collection.entries.len()) {
            (_, 1) => self.cursor.title(),
            (number, levels) if is_untitled(entry, index) => format!("Level {number} of {levels}"),
            (number, levels) => format!("{number}/{levels}  {}", entry.title),
        }
    }

    /// Reverse mode, while it has a solution to offer and Enter is free to accept it.
    fn offer(&self) -> Option<&dyn Backward<G>> {
        let backward = self.backward.as_deref();
        backward.filter(|it| it.meeting().is_some() && !self.board.session.is_busy())
    }

    /// What there is to say while the level is not won.
    fn notes(&self, context: &Context) -> Vec<Note> {
        let keymap = &context.keymap;
        let offer = self.offer().and_then(Backward::meeting);
        let lesson = self.cursor.entry().lesson.as_deref();
        let lessons = lesson
            .into_iter()
            .chain(self.board.history().level().caveat());
        let lessons = lessons.map(|text| Note::new(Ink::Wall, scorecard::lesson(text, keymap)));
        let offer = offer.map(|it| reverse::offer("your reverse lines", it, keymap));
        offer.into_iter().chain(lessons).collect()
    }

    /// The actions that lead to another screen. `None` for any other.
    fn leave(&self, action: Action, context: &mut Context) -> Option<Flow> {
        let (cursor, history) = (&self.cursor, self.board.history());
        Some(match action {
            Action::Replay => Flow::Push(G::route(GameRoute::Replay {
                cursor: cursor.clone(),
                level: history.level().clone(),
                latest: self
                    .victory
                    .as_ref()
                    .map(Victory::solutions)
                    .unwrap_or_default(),
            })),
            Action::Review => solutions::review(&self.board.session, cursor, context),
            Action::Reverse => self
                .backward
                .as_ref()?
                .open(self.board.lend(), cursor, context),
            Action::Notes => Flow::Push(Route::Notes(cursor.clone())),
            Action::Edit => Flow::Push(Route::Edit(cursor.clone())),
            Action::Open => Flow::Push(Route::Open),
            Action::Import => Flow::Push(Route::Import(cursor.collection.clone())),
            _ => return None,
        })
    }
}

impl<G: Reversible + Routed> Screen for LevelScreen<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (title, is_moving) = (self.title(), self.board.session.is_moving());
        // A new record must not show before the moves that set it have.
        if !is_moving || self.victory.is_none() {
            self.figures = self.scorecard.figures(&self.cursor, context);
        }
        let mut hud = Hud {
            path: vec![&self.cursor.collection.title, &title],
            aside: self
                .scorecard
                .status(&self.cursor, self.board.history(), context),
            figures: self.figures.clone(),
            ..Hud::default()
        };
        // A lesson names the keys that it needs, and more would only distract from it.
        if !self.board.session.is_lesson {
            hud.keys = context.keymap.legend(&self.commands());
        }
        match &self.victory {
            Some(victory) if !is_moving => {
                hud.banner = Some(victory.banner());
                hud.notes = victory.notes(self.cursor.entry().par, &context.keymap);
            }
            _ => hud.notes = self.notes(context),
        }
        self.board.draw(hud, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let mut first = self
            .next_level
            .commands(&self.cursor, self.victory.as_ref());
        first.extend(self.victory.iter().flat_map(Victory::commands));
        first.extend(
            self.offer()
                .map(|_| Command::main([Action::Confirm], "join")),
        );
        let mut later = Vec::new();
        later.extend(
            (self.backward.as_ref()).map(|_| Command::extra([Action::Reverse], "reverse mode")),
        );
        later.extend([
            Command::extra([Action::Replay], "replay"),
            Command::extra([Action::Review], "review"),
            Command::extra([Action::Notes], "the level's notes"),
            Command::extra([Action::Open], "open a file"),
            Command::extra([Action::Edit], "edit this level"),
        ]);
        if !self.cursor.entry().move_lists.is_empty() {
            later.push(Command::extra(
                [Action::Import],
                "import the file's solutions",
            ));
        }
        self.board.commands(first, later)
    }

    fn guide(&self) -> &'static str {
        G::GUIDE
    }

    fn is_typing(&self) -> bool {
        self.board.is_typing()
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        self.board.intercept(key)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.scorecard.resume(context);
        if matches!(action, Action::Hint | Action::Solve | Action::Review) && !self.briefed {
            self.briefed = true;
            let coach = self.board.session.coach();
            for (_, moves) in solutions::saved(coach.level(), self.cursor.entry(), context) {
                coach.learn(&moves);
            }
        }
        let mut flow = None;
        if !self.board.is_typing() {
            let history = self.board.history();
            if self
                .victory
                .as_mut()
                .is_some_and(|it| it.act(action, history, context))
            {
                return Flow::Stay;
            }
            flow = self
                .next_level
                .act(action, &self.cursor, self.victory.as_ref(), context);
            flow = flow.or_else(|| self.leave(action, context));
            if let Some(backward) = self.offer().filter(|_| action == Action::Confirm) {
                backward.join(self.board.lend());
                self.board.take_back(context);
                flow = Some(Flow::Stay);
            }
        }
        let flow = flow.unwrap_or_else(|| self.board.act(action, &self.cursor, context));
        self.keep_up(context);
        flow
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        self.scorecard.resume(context);
        self.board.session.mouse(mouse, context);
        self.keep_up(context);
        Flow::Stay
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        if self.backward.is_some() && backward::are_moves(&text) {
            let key = context.keymap.label(Action::Reverse);
            let refusal =
                format!("These moves are for reverse mode. Press {key}, and paste them there.");
            context.notices.refuse(refusal);
            return Flow::Stay;
        }
        let flow = self.board.paste(text, context);
        self.keep_up(context);
        flow
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if self.is_replaced {
            return Flow::Replace(Route::Level(self.cursor.clone()));
        }
        self.board.session.update(context);
        self.keep_up(context);
        if let Some(victory) = &mut self.victory {
            victory.update(context);
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        let shortening = self.victory.as_ref().and_then(Victory::wake_at);
        let times = [
            self.board.session.wake_at(),
            self.scorecard.wake_at(),
            shortening,
        ];
        times.into_iter().flatten().min()
    }

    fn focus(&mut self, is_focused: bool, context: &mut Context) {
        match is_focused {
            true => self.scorecard.resume(context),
            false => self.scorecard.pause(context),
        }
    }

    fn show(&mut self, context: &mut Context) {
        if self.cursor.catch_up() {
            self.is_replaced = self.cursor.entry().level().map(AnyLevel::id) != Ok(self.id);
        }
        let bookmark = Bookmark::new(&self.cursor.collection, self.cursor.index());
        context.progress.set_bookmark(Some(bookmark));
        self.cursor.remember(&context.progress);
        self.scorecard.resume(context);
        self.board.take_back(context);
        if let Some(backward) = &mut self.backward {
            backward.load(self.cursor.entry(), context);
            backward.follow(self.board.history(), context);
        }
        self.keep_up(context);
    }

    fn hide(&mut self, context: &mut Context) {
        self.scorecard.pause(context);
    }
}
