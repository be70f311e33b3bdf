//! The controls of one side of a level: actions and clicks become commands for it and questions to
//! the coach, and what comes of them is shown.

mod draw;
mod following;
mod tools;

use std::collections::VecDeque;
use std::time::Instant;

use super::coach_view::CoachView;
use super::drag::Drag;
use super::lines::LinesList;
use super::marks::Marks;
use super::{BoardView, JumpPrompt, Playable};
use crate::play::{Change, PlayCommand, Side};
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::game::hand::{Gesture, Hand};
use crate::tui::keymap::{Action, Command};

pub struct Controls<G: Playable> {
    view: BoardView<G>,
    hand: G::Hand,
    coach_view: CoachView<G>,
    following: Following,
    refusal: Option<String>,
    drag: Option<Drag>,
    /// What the screen wants marked, besides what the hand and the coach do.
    pub screen_marks: Marks,
    /// While one is open, it has the keys.
    tool: Option<Tool<G>>,
    /// What the player has asked for, and the level has yet to carry out.
    queue: VecDeque<PlayCommand<G>>,
}

/// What is to be done with the coach's advice without another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Following {
    No,
    /// Enter came before the answer did.
    Once,
    /// The whole solution, with the next trip no sooner than this.
    Throughout(Instant),
    Paused,
}

enum Tool<G: Playable> {
    Jump(JumpPrompt),
    Lines(Box<LinesList<G>>),
}

impl<G: Playable> Controls<G> {
    pub fn new(side: &Side<G>, view: BoardView<G>) -> Self {
        let mut controls = Self {
            view,
            hand: G::Hand::default(),
            coach_view: CoachView::new(side.coach()),
            following: Following::No,
            refusal: None,
            drag: None,
            screen_marks: Marks::new(),
            tool: None,
            queue: VecDeque::new(),
        };
        controls.reset(side);
        controls
    }

    pub fn view(&mut self) -> &mut BoardView<G> {
        &mut self.view
    }

    /// Whether the picture is still catching up with the history.
    pub fn is_moving(&self) -> bool {
        self.view.is_moving()
    }

    /// Whether a hint is on show or on its way.
    pub fn has_hint(&self) -> bool {
        self.coach_view.is_active()
    }

    /// Whether there is something for Esc to cancel.
    pub fn is_busy(&self) -> bool {
        self.is_solving() || self.has_hint() || self.hand.is_busy()
    }

    fn is_solving(&self) -> bool {
        matches!(self.following, Following::Throughout(_) | Following::Paused)
    }

    pub fn commands(&self, side: &Side<G>) -> Vec<Command> {
        let mut commands = match self.following {
            Following::Throughout(_) => vec![Command::main([Action::Select], "pause")],
            Following::Paused => vec![Command::main([Action::Select], "go on")],
            Following::No | Following::Once => self.coach_view.commands(),
        };
        if self.is_busy() {
            let label = if self.is_solving() {
                "take over"
            } else {
                "cancel"
            };
            commands.push(Command::main([Action::Back], label));
        }
        if !side.history().is_won() {
            commands.extend(self.hand.commands());
        }
        commands.extend([
            Command::main([Action::Undo], "undo"),
            Command::main([Action::Restart], "restart"),
            Command::main([Action::Hint], "hint"),
            Command::extra([Action::Redo], "redo"),
        ]);
        let (undo, redo) = (Action::UndoPush, Action::RedoPush);
        commands.extend(match G::MOVES_ARE_STEPS {
            true => vec![Command::extra([undo, redo], G::UNDO_PUSH_LABEL)],
            false => vec![
                Command::extra([undo], "undo"),
                Command::extra([redo], "redo"),
            ],
        });
        commands.push(Command::extra(
            [Action::First, Action::Last],
            "undo, redo all",
        ));
        commands
    }

    /// Whatever the player does ends an animation, a refusal and any solution that is playing.
    pub fn interrupt(&mut self) {
        self.view.settle();
        (self.refusal, self.following) = (None, Following::No);
    }

    pub fn send(&mut self, command: PlayCommand<G>) {
        self.queue.push_back(command);
    }

    pub fn next_command(&mut self) -> Option<PlayCommand<G>> {
        self.queue.pop_front()
    }

    pub fn act(&mut self, action: Action, side: &Side<G>, context: &mut Context) {
        let (to_board, following) = (self.view.orientation().inverse(), self.following);
        if self.use_tool(action, side, context) {
            return;
        }
        self.interrupt();
        match (action, following) {
            (Action::Select | Action::Solve, Following::Throughout(_)) => {
                self.following = Following::Paused;
            }
            (Action::Solve, _) | (Action::Select, Following::Paused) => {
                self.following = Following::Throughout(Instant::now());
                self.coach_view.think_longer(context);
                self.follow(side, context);
            }
            (Action::Go(way), _) => self.steer(Gesture::Go(to_board.direction(way)), side, context),
            (Action::Dash(way), _) => {
                self.steer(Gesture::Dash(to_board.direction(way)), side, context)
            }
            (Action::NextPiece, _) => self.steer(Gesture::NextPiece, side, context),
            (Action::Confirm, _) if self.has_hint() => {
                self.following = Following::Once;
                self.follow(side, context);
            }
            (Action::Select | Action::Confirm, _) => self.steer(Gesture::Select, side, context),
            (Action::Hint, _) => self.ask(side, context),
            (Action::ThinkLonger, _) => self.coach_view.think_longer(context),
            (Action::Undo, _) => self.send(PlayCommand::Undo),
            (Action::Redo, _) => self.send(PlayCommand::Redo),
            (Action::UndoPush, _) => self.send(PlayCommand::UndoPush),
            (Action::RedoPush, _) => self.send(PlayCommand::RedoPush),
            (Action::First, _) => self.send(PlayCommand::GoTo(0)),
            (Action::Last, _) => self.send(PlayCommand::RedoAll),
            (Action::Restart, _) => self.send(PlayCommand::Restart),
            _ => {
                self.coach_view.dismiss();
                self.hand.release(side.history(), None);
            }
        }
    }

    /// The left button steers, the right one cancels, and the wheel undoes and redoes.
    pub fn mouse(&mut self, mouse: MouseEvent, side: &Side<G>, context: &mut Context) {
        if let Some(Tool::Lines(list)) = &mut self.tool {
            let command = list.mouse(mouse, side.history());
            return self.follow_list(command);
        }
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(Action::Undo, side, context),
            MouseEventKind::ScrollDown => self.act(Action::Redo, side, context),
            MouseEventKind::Down(MouseButton::Right) => self.act(Action::Back, side, context),
            _ => {
                if let Some(gesture) = Drag::follow(&mut self.drag, mouse, &self.view, &self.hand) {
                    self.interrupt();
                    if !side.history().is_won() {
                        self.steer(gesture, side, context);
                    }
                }
            }
        }
    }

    fn steer(&mut self, gesture: Gesture, side: &Side<G>, context: &Context) {
        match self.hand.steer(side.history(), gesture) {
            Ok(moves) => self.send(PlayCommand::Play(moves)),
            Err(refusal) => self.refusal = Some(refusal),
        }
        if context.settings.warnings {
            self.hand.find_dead_ends(side.coach());
        }
    }

    /// Shows what a command has done.
    pub fn show(&mut self, change: Change, side: &Side<G>, context: &Context) {
        let history = side.history();
        if change.is_of_position() {
            self.reset(side);
        }
        match change {
            Change::Refused(why) => self.refusal = Some(why),
            Change::Moved { first } => {
                // A single footstep that cannot slide by the pixel would only seem to lag behind its key.
                let is_one_step = G::MOVES_ARE_STEPS && history.played().len() == first + 1;
                let is_instant = is_one_step && !context.theme.can_slide();
                if context.settings.animations {
                    self.view
                        .animate(history, first + usize::from(is_instant), 1.0);
                }
                self.rest_between_trips(side);
            }
            // After taking a move back, the piece that made it is the one to try again.
            Change::Travelled { is_earlier: true } => {
                self.hand.release(history, history.next_piece())
            }
            Change::Hinted => self.coach_view.remember(history),
            Change::Nothing | Change::Lines | Change::Travelled { .. } => {}
        }
        if let Some(Tool::Lines(list)) = &mut self.tool {
            list.relist(history);
        }
    }

    /// Drops whatever was about an earlier position: an animation, a hint, and what the hand held.
    pub fn reset(&mut self, side: &Side<G>) {
        let history = side.history();
        self.view.settle();
        self.coach_view.dismiss();
        let last = history.played().last();
        let moved = last.and_then(|&played| G::shifts(history.position(), played).first()?.to);
        self.hand.release(history, moved);
    }
}
