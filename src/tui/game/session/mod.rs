//! One level being played: actions and clicks become moves, undo steps and questions to the coach.

mod draw;
mod following;
mod mouse;

use std::time::Instant;

use super::coach_view::CoachView;
use super::{BoardView, Gesture, Handback, Playable};
use crate::explanation::Explanation;
use crate::play::achievement::ChangeCause;
use crate::play::{Coach, Hint, History};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};
use following::Following;
use mouse::Drag;

pub struct Session<G: Playable> {
    view: BoardView<G>,
    hand: G::Hand,
    coach_view: CoachView<G>,
    following: Following,
    warning: Option<Explanation>,
    refusal: Option<String>,
    drag: Option<Drag>,
    changed: bool,
    last_change: ChangeCause,
    /// A warning suggests a hint, and in a lesson that hint does not count as help.
    pub is_lesson: bool,
}

impl<G: Playable> Session<G> {
    pub fn new(history: History<G>) -> Self {
        Self::on(BoardView::new(history))
    }

    pub fn on(view: BoardView<G>) -> Self {
        let mut session = Self {
            coach_view: CoachView::new(view.history.level()),
            view,
            hand: G::Hand::default(),
            following: Following::No,
            warning: None,
            refusal: None,
            drag: None,
            changed: false,
            last_change: ChangeCause::Travel,
            is_lesson: false,
        };
        session.position_changed(ChangeCause::Travel);
        session.changed = false;
        session
    }

    pub fn history(&self) -> &History<G> {
        &self.view.history
    }

    pub fn view(&mut self) -> &mut BoardView<G> {
        &mut self.view
    }

    pub fn coach(&self) -> &Coach<G> {
        &self.coach_view.coach
    }

    /// Whether the picture is still catching up with the history.
    pub fn is_moving(&self) -> bool {
        self.view.is_moving()
    }

    /// Whether a hint is on show or on its way.
    pub fn has_hint(&self) -> bool {
        self.coach_view.is_active()
    }

    /// Whether the history has changed since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    /// What made the latest change of position.
    pub fn last_change(&self) -> ChangeCause {
        self.last_change
    }

    pub fn commands(&self) -> Vec<Command> {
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
        if !self.history().is_won() {
            commands.extend(G::commands(&self.hand));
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

    /// Whether there is something for Esc to cancel.
    pub fn is_busy(&self) -> bool {
        self.is_solving() || self.coach_view.is_active() || G::is_busy(&self.hand)
    }

    fn is_solving(&self) -> bool {
        matches!(self.following, Following::Throughout(_) | Following::Paused)
    }

    /// Whatever the player does ends an animation, a refusal and any solution that is playing.
    fn interrupt(&mut self) -> Following {
        self.view.settle();
        self.refusal = None;
        std::mem::replace(&mut self.following, Following::No)
    }

    pub fn act(&mut self, action: Action, context: &Context) {
        let to_board = self.view.orientation().inverse();
        match (action, self.interrupt()) {
            (Action::Select | Action::Solve, Following::Throughout(_)) => {
                self.following = Following::Paused;
            }
            (Action::Solve, _) | (Action::Select, Following::Paused) => {
                self.following = Following::Throughout(Instant::now());
                self.coach_view.think_longer(context);
                self.follow(context);
            }
            (Action::Go(way), _) => self.steer(Gesture::Go(to_board.direction(way)), context),
            (Action::Dash(way), _) => self.steer(Gesture::Dash(to_board.direction(way)), context),
            (Action::NextPiece, _) => self.steer(Gesture::NextPiece, context),
            (Action::Confirm, _) if self.coach_view.is_active() => {
                self.following = Following::Once;
                self.follow(context);
            }
            (Action::Select | Action::Confirm, _) => self.steer(Gesture::Select, context),
            (Action::Hint, _) => self.ask(context),
            (Action::ThinkLonger, _) => self.coach_view.think_longer(context),
            (Action::Undo, _) => self.travel(History::undo),
            (Action::Redo, _) => self.travel(History::redo),
            (Action::UndoPush, _) => self.travel(History::undo_push),
            (Action::RedoPush, _) => self.travel(History::redo_push),
            (Action::First, _) => self.travel(|history| history.rewind(0)),
            (Action::Last, _) => self.travel(History::redo_all),
            (Action::Restart, _) => self.travel(History::restart),
            _ => {
                self.coach_view.dismiss();
                G::release(&mut self.hand, &self.view.history, None);
            }
        }
    }

    fn steer(&mut self, gesture: Gesture, context: &Context) {
        let intent = G::steer(&mut self.hand, &self.view.history, gesture);
        let played = intent.and_then(|moves| self.play(&moves, ChangeCause::Move, context));
        self.refusal = played.err();
        if context.settings.warnings {
            G::find_dead_ends(&mut self.hand, &self.coach_view.coach);
        }
    }

    /// Makes the moves as one undo step. If one is refused none is made, and the reason comes back.
    fn play(
        &mut self,
        moves: &[G::Move],
        cause: ChangeCause,
        context: &Context,
    ) -> Result<(), String> {
        if moves.is_empty() {
            return Ok(());
        }
        self.view.settle();
        let first = self.history().played().len();
        let made = self.view.history.play_all(moves);
        made.map_err(|illegal| illegal.refusal.to_string())?;
        self.position_changed(cause);
        // A single footstep that cannot slide by the pixel would only seem to lag behind its key.
        let is_instant = moves.len() == 1 && G::MOVES_ARE_STEPS && !context.theme.can_slide();
        self.show_moves(first + usize::from(is_instant), context);
        Ok(())
    }

    /// Makes legal moves that are not the player's own.
    pub fn play_given(&mut self, moves: &[G::Move], context: &Context) {
        self.interrupt();
        self.view.history.match_help(true);
        self.refusal = self.play(moves, ChangeCause::Move, context).err();
    }

    /// Takes up whatever another screen has done to the history.
    pub fn take_back(&mut self, handback: &Handback<G>, context: &Context) {
        let Some(handed) = handback.take() else {
            return;
        };
        self.interrupt();
        let before = std::mem::replace(&mut self.view.history, handed.history);
        // A win that is still the same win must not be scored again.
        if !before.is_won() || before.played() != self.history().played() {
            self.position_changed(handed.cause);
        }
        if let Some(first) = handed.unseen {
            self.show_moves(first, context);
        }
    }

    /// Animates the moves that have been made from index `first` on.
    fn show_moves(&mut self, first: usize, context: &Context) {
        if context.settings.animations {
            self.view.animate(first, 1.0);
        }
    }

    /// Moves about the history. `journey` tells whether it changed anything.
    pub fn travel(&mut self, journey: impl FnOnce(&mut History<G>) -> bool) {
        self.interrupt();
        let before = self.history().played().len();
        if journey(&mut self.view.history) {
            self.position_changed(ChangeCause::Travel);
            // After taking a move back, the piece that made it is the one to try again.
            let history = &self.view.history;
            if history.played().len() < before {
                G::release(&mut self.hand, history, history.next_piece());
            }
        }
    }

    fn position_changed(&mut self, cause: ChangeCause) {
        let history = &self.view.history;
        self.coach_view.dismiss();
        self.warning = self.coach_view.coach.warning(history.position());
        let last = history.played().last();
        let moved = last.and_then(|&played| G::shifts(history.position(), played).first()?.to);
        G::release(&mut self.hand, history, moved);
        (self.changed, self.last_change) = (true, cause);
    }

    /// Gives the fullest hint at once.
    pub fn show_next_move(&mut self, context: &Context) {
        self.coach_view.ask_for_move(&self.view.history, context);
        self.ask(context);
    }

    fn ask(&mut self, context: &Context) {
        self.coach_view.ask(&self.view.history, context);
        self.hint_arrived();
    }

    fn hint_arrived(&mut self) {
        let gives_away = |hint: &&Hint<G>| {
            matches!(hint, Hint::Solvable(_) | Hint::Dead(_)) || hint.rewind().is_some()
        };
        let Some(hint) = self.coach_view.hint().filter(gives_away) else {
            return;
        };
        if let Some(piece) = self.coach_view.shown_piece() {
            G::release(&mut self.hand, &self.view.history, Some(piece));
        }
        if !(self.is_lesson && self.warning.is_some()) {
            self.view.history.note_help();
        }
        self.view.history.note_verdict(hint);
        self.coach_view.remember(&self.view.history);
        self.changed = true;
    }

    pub fn update(&mut self, context: &mut Context) {
        self.view.update();
        if self.coach_view.update(&self.view.history, context) {
            self.hint_arrived();
            // An early Enter stands for "play it". It must not wipe out bad news unread.
            if !matches!(self.coach_view.hint(), Some(Hint::Solvable(_))) {
                self.following = Following::No;
            }
        }
        self.follow(context);
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let beat = match self.following {
            Following::Throughout(at) if !self.coach_view.is_thinking() => Some(at),
            _ => None,
        };
        let times = [self.view.wake_at(), self.coach_view.wake_at(), beat];
        times.into_iter().flatten().min()
    }
}
