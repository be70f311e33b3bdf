//! Trying the level that is being edited, or stepping through its answer. Neither sets a record.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::play::{History, PlayMode};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::game::{Playable, Session};
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::theme::Ink;
use crate::tui::widget::{Banner, Hud, Note};

pub struct Trial<G: Playable> {
    session: Session<G>,
    /// Whether every move is pointed out without being asked for.
    guided: bool,
}

impl<G: Playable> Trial<G> {
    pub fn unaided(level: G, context: &Context) -> Self {
        Self {
            session: Session::new(History::new(level), PlayMode::Trial, context),
            guided: false,
        }
    }

    /// Shows a solution a move at a time, at the player's pace, so that it can be copied.
    pub fn guided(level: G, solution: Vec<G::Move>, context: &Context) -> Self {
        let session = Session::new(History::new(level), PlayMode::Practice, context);
        session.level().learn(solution);
        Self {
            session,
            guided: true,
        }
    }

    fn ending(&self, context: &Context) -> Note {
        let pushes = count(G::pushes(self.session.history().played()), G::PUSH_NOUNS);
        let verdict = match self.guided {
            true => format!("That is the whole answer, in {pushes}."),
            false => format!(
                "Won in {pushes}. The moves are kept as a line of this board, and set no record."
            ),
        };
        let key = context.keymap.label(Action::Confirm);
        Note::new(Ink::Good, format!("{verdict} Press {key} to go back."))
    }

    fn show_next_move(&mut self, context: &Context) {
        if self.guided && !self.session.has_hint() && !self.session.history().is_won() {
            // The second request is the one that shows where the piece goes.
            self.session.show_next_move(context);
        }
    }
}

impl<G: Playable> Screen for Trial<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let is_over = self.session.history().is_won() && !self.session.is_moving();
        let path = if self.guided {
            vec!["The answer"]
        } else {
            vec!["Editor", "Trial"]
        };
        let hud = Hud {
            path,
            banner: is_over.then_some(Banner::Word("SOLVED")),
            notes: Vec::from_iter(is_over.then(|| self.ending(context))),
            ..Hud::default()
        };
        self.session.draw(hud, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let back = if self.guided {
            "back"
        } else {
            "back to the editor"
        };
        let mut commands = Vec::new();
        if self.session.history().is_won() {
            commands.push(Command::main([Action::Confirm], back));
        } else if self.guided {
            return vec![
                Command::main([Action::Confirm], "play it"),
                Command::main([Action::Undo], "take it back"),
                Command::main([Action::Restart], "restart"),
                Command::extra(Action::LEFT_RIGHT, "back, on"),
            ];
        }
        commands.extend(self.session.commands());
        commands
    }

    fn guide(&self) -> &'static str {
        G::GUIDE
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let [left, right] = Action::LEFT_RIGHT;
        let action = match action {
            Action::Confirm if self.session.history().is_won() => return Flow::Back,
            Action::Back if self.guided => return Flow::Back,
            _ if self.guided && action == left => Action::Undo,
            _ if self.guided && action == right => Action::Confirm,
            _ => action,
        };
        self.show_next_move(context);
        self.session.act(action, context);
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if !self.guided {
            self.session.mouse(mouse, context);
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.session.update(context);
        if !self.session.is_moving() {
            self.show_next_move(context);
        }
        Flow::Stay
    }
}
