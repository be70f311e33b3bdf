//! Reverse mode: pulling the boxes back from the finished level, until the position meets one of
//! the forward lines.
//!
//! The two sides of a level share their help. A hint on either makes both assisted, and a restart
//! on either makes both clean.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::board::{Loan, PlayBoard};
use super::solutions;
use crate::collection::Notation;
use crate::play::achievement::ChangeCause;
use crate::play::{Game, Meeting, Positions};
use crate::puzzle::Puzzle;
use crate::sokoban::reverse::Reverse;
use crate::sokoban::{Level, pull_search};
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Command, Key, Keymap};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note};
use crate::wording::count;

/// Plays the meeting's solution in the forward game.
pub fn join(meeting: &Meeting, (mut history, handback): Loan<Level>, cause: ChangeCause) {
    let first = meeting.play(&mut history);
    handback.give_moves(history, first, cause);
}

/// `met` is what the position has met.
pub fn offer(met: &str, meeting: &Meeting, keymap: &Keymap) -> Note {
    let moves = count(meeting.solution.len(), ["move", "moves"]);
    let pushes = count(Level::pushes(&meeting.solution), Level::PUSH_NOUNS);
    let kind = if meeting.is_assisted {
        "an assisted"
    } else {
        "a"
    };
    let key = keymap.label(Action::Confirm);
    let text =
        format!("This meets {met}. {key} joins them into {kind} solution of {moves} and {pushes}.");
    Note::new(Ink::Good, text)
}

pub struct ReverseScreen {
    cursor: LevelCursor,
    board: PlayBoard<Reverse>,
    forward: Loan<Level>,
    positions: Positions<Level>,
    meeting: Option<Meeting>,
}

impl ReverseScreen {
    pub fn new(
        reverse: &Reverse,
        mut forward: Loan<Level>,
        cursor: &LevelCursor,
        context: &Context,
    ) -> Self {
        if forward.0.is_won() {
            forward.0.restart();
        }
        let mut board = PlayBoard::open(reverse, cursor.entry(), context);
        board
            .session
            .travel(|history| history.match_help(forward.0.is_assisted()));
        for (_, moves) in solutions::saved(reverse.forward(), cursor.entry(), context) {
            let pulls = pull_search::retrace(reverse, &reverse.start(), &moves);
            pulls
                .iter()
                .for_each(|pulls| board.session.coach().learn(pulls));
        }
        let positions = Positions::of(&forward.0);
        Self {
            cursor: cursor.clone(),
            meeting: positions.meeting(board.history()),
            board,
            forward,
            positions,
        }
    }

    /// Saves whatever the last input changed, and notices a meeting.
    fn keep_up(&mut self, context: &Context) {
        if !self.board.session.take_change() {
            return;
        }
        let (history, (forward, handback)) = (self.board.history(), &mut self.forward);
        context.progress.save_game(history);
        self.meeting = self.positions.meeting(history);
        if forward.match_help(history.is_assisted()) {
            context.progress.save_game(forward);
            handback.give(forward.clone());
        }
    }

    /// The meeting, while Enter is free to accept it.
    fn offered(&self) -> Option<&Meeting> {
        self.meeting
            .as_ref()
            .filter(|_| !self.board.session.is_busy() && !self.board.is_typing())
    }

    fn note(&self, keymap: &Keymap) -> Option<Note> {
        let history = self.board.history();
        let (position, is_won) = (history.position(), history.is_won());
        if let Some(meeting) = self.offered().filter(|_| !self.board.session.is_moving()) {
            return Some(offer(
                if is_won {
                    "the start"
                } else {
                    "your forward lines"
                },
                meeting,
                keymap,
            ));
        }
        let text = match (position.pushes(), position.boxes_off_goal()) {
            (0, _) if !self.board.session.has_hint() => {
                "Pull the boxes back to the goals, or until you meet a forward line. First you may jump anywhere."
            }
            (1.., 0) if !is_won => {
                "The boxes are back, but you must also be able to walk to the star."
            }
            _ => return None,
        };
        Some(Note::new(Ink::Wall, text))
    }
}

impl Screen for ReverseScreen {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let title = self.cursor.title();
        let status = if self.board.history().is_assisted() {
            "assisted"
        } else {
            ""
        };
        let hud = Hud {
            path: vec![&title, "Reverse mode"],
            aside: status.to_owned(),
            notes: Vec::from_iter(self.note(&context.keymap)),
            keys: context.keymap.legend(&self.commands()),
            ..Hud::default()
        };
        self.board.draw(hud, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let join = self
            .offered()
            .map(|_| Command::main([Action::Confirm], "join"));
        let leave = Command::main([Action::Reverse], "play forwards");
        self.board.commands(Vec::from_iter(join), vec![leave])
    }

    fn guide(&self) -> &'static str {
        Reverse::GUIDE
    }

    fn is_typing(&self) -> bool {
        self.board.is_typing()
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        self.board.intercept(key)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match (action, self.offered()) {
            (Action::Confirm, Some(meeting)) => {
                // Joining is the player's own move, unless they have only watched the way here.
                let cause = match self.board.session.last_change() {
                    ChangeCause::Solution => ChangeCause::Solution,
                    ChangeCause::Move | ChangeCause::Travel => ChangeCause::Move,
                };
                join(meeting, self.forward.clone(), cause);
            }
            (Action::Reverse, _) => {}
            _ => {
                let flow = self.board.act(action, &self.cursor, context);
                self.keep_up(context);
                return flow;
            }
        }
        Flow::Back
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        self.board.session.mouse(mouse, context);
        self.update(context)
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        match Reverse::read_moves(&text) {
            Err(why) if Level::read_moves(&text).is_ok() => {
                context
                    .notices
                    .refuse(format!("Nothing was pasted: {why}."));
                Flow::Stay
            }
            _ => self.board.paste(text, context),
        }
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.board.session.update(context);
        self.keep_up(context);
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.board.session.wake_at()
    }

    fn show(&mut self, context: &mut Context) {
        self.board.take_back(context);
    }

    fn hide(&mut self, context: &mut Context) {
        self.keep_up(context);
    }
}
