//! One level being played: actions and clicks become moves, undo steps and questions to the coach.

use std::time::{Duration, Instant};

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::coach_view::CoachView;
use super::{BoardView, Gesture, Playable, marks};
use crate::explanation::Explanation;
use crate::grid::Square;
use crate::play::{Coach, Hint, History};
use crate::tui::board::Mark;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note, capitalized};
use crate::wording;

/// The rest between two trips of a solution that is playing itself.
const BEAT: Duration = Duration::from_millis(250);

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

pub struct Session<G: Playable> {
    view: BoardView<G>,
    hand: G::Hand,
    coach_view: CoachView<G>,
    following: Following,
    warning: Option<Explanation>,
    refusal: Option<String>,
    /// Where the mouse button went down, and the last square that it was dragged over.
    drag: Option<(Square, Square)>,
    changed: bool,
    pub cause: crate::play::achievement::ChangeCause,
}

impl<G: Playable> Session<G> {
    pub fn new(history: History<G>) -> Self {
        let mut session = Self {
            coach_view: CoachView::new(history.level()),
            view: BoardView::new(history),
            hand: G::Hand::default(),
            following: Following::No,
            warning: None,
            refusal: None,
            drag: None,
            changed: false,
            cause: Default::default(),
        };
        session.position_changed();
        session.changed = false;
        session
    }

    pub fn history(&self) -> &History<G> {
        &self.view.history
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

    /// The coach has given something away, or moves have come from elsewhere.
    pub fn note_help(&mut self) {
        self.view.history.note_help();
        self.changed = true;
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
            true => vec![Command::extra([undo, redo], "undo, redo a push")],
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

    pub fn act(&mut self, action: Action, context: &Context) {
        self.view.settle();
        self.refusal = None;
        let following = std::mem::replace(&mut self.following, Following::No);
        match (action, following) {
            (Action::Select | Action::Solve, Following::Throughout(_)) => {
                self.following = Following::Paused;
            }
            (Action::Solve, _) | (Action::Select, Following::Paused) => {
                self.following = Following::Throughout(Instant::now());
                self.coach_view.think_longer(context);
                self.follow(context);
            }
            (Action::Go(direction), _) => self.steer(Gesture::Go(direction), context),
            (Action::Dash(direction), _) => self.steer(Gesture::Dash(direction), context),
            (Action::NextPiece, _) => self.steer(Gesture::NextPiece, context),
            (Action::Confirm, _) if self.coach_view.is_active() => {
                self.following = Following::Once;
                self.follow(context);
            }
            (Action::Select | Action::Confirm, _) => self.steer(Gesture::Select, context),
            (Action::Hint, _) => {
                self.coach_view.ask(&self.view.history, context);
                self.hint_arrived();
            }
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

    /// The left button steers, the right one cancels, and the wheel undoes and redoes.
    pub fn mouse(&mut self, mouse: MouseEvent, context: &Context) {
        let square = self.view.square_at(Position::new(mouse.column, mouse.row));
        let gesture = match (mouse.kind, square) {
            (MouseEventKind::ScrollUp, _) => return self.act(Action::Undo, context),
            (MouseEventKind::ScrollDown, _) => return self.act(Action::Redo, context),
            (MouseEventKind::Down(MouseButton::Right), _) => {
                return self.act(Action::Back, context);
            }
            (MouseEventKind::Down(MouseButton::Left), Some(square)) => {
                self.drag = Some((square, square));
                Gesture::Press(square)
            }
            (MouseEventKind::Drag(MouseButton::Left), Some(square)) => {
                self.drag = self.drag.map(|(from, _)| (from, square));
                return;
            }
            (MouseEventKind::Up(MouseButton::Left), _) => match self.drag.take() {
                Some((from, last)) if square.unwrap_or(last) != from => {
                    Gesture::Drop(square.unwrap_or(last))
                }
                _ => return,
            },
            _ => return,
        };
        self.view.settle();
        (self.refusal, self.following) = (None, Following::No);
        if !self.history().is_won() {
            self.steer(gesture, context);
        }
    }

    fn steer(&mut self, gesture: Gesture, context: &Context) {
        let intent = G::steer(&mut self.hand, &self.view.history, gesture);
        let played = intent.and_then(|moves| self.play(&moves, context).map_err(|it| it.1));
        self.refusal = played.err();
    }

    /// Makes the moves as one undo step. If one is refused none is made, and its number comes back
    /// with the reason.
    pub fn play(&mut self, moves: &[G::Move], context: &Context) -> Result<(), (usize, String)> {
        if moves.is_empty() {
            return Ok(());
        }
        self.cause = crate::play::achievement::ChangeCause::Move;
        self.view.settle();
        let first = self.history().played().len();
        let made = self.view.history.play_all(moves);
        made.map_err(|illegal| (illegal.number, illegal.refusal.to_string()))?;
        self.position_changed();
        if context.settings.animations {
            // A single footstep has no stages to show, and must not seem to lag behind its key.
            let is_instant = moves.len() == 1 && G::MOVES_ARE_STEPS;
            self.view.animate(first + usize::from(is_instant), 1.0);
        }
        Ok(())
    }

    fn travel(&mut self, journey: impl FnOnce(&mut History<G>) -> bool) {
        self.cause = crate::play::achievement::ChangeCause::Travel;
        let before = self.history().played().len();
        if journey(&mut self.view.history) {
            self.position_changed();
            // After taking a move back, the piece that made it is the one to try again.
            if self.history().played().len() < before {
                G::release(
                    &mut self.hand,
                    &self.view.history,
                    self.view.history.next_piece(),
                );
            }
        }
    }

    fn position_changed(&mut self) {
        let history = &self.view.history;
        self.coach_view.dismiss();
        self.warning = self.coach_view.coach.warning(history.position());
        let last = history.played().last();
        let moved = last.and_then(|&played| G::shifts(history.position(), played).first()?.to);
        G::release(&mut self.hand, history, moved);
        self.changed = true;
    }

    fn hint_arrived(&mut self) {
        match self.coach_view.hint() {
            Some(Hint::Solvable(advice)) => {
                G::release(&mut self.hand, &self.view.history, Some(advice.trip.piece));
                self.note_help();
            }
            Some(hint) if matches!(hint, Hint::Dead(_)) || hint.rewind().is_some() => {
                self.note_help()
            }
            _ => {}
        }
    }

    /// Carries out the hint, if the player has asked for that and its time has come.
    fn follow(&mut self, context: &Context) {
        let throughout = match self.following {
            Following::Once => false,
            Following::Throughout(at) if at <= Instant::now() && !self.is_moving() => true,
            _ => return,
        };
        if !self.coach_view.is_active() {
            self.coach_view.ask(&self.view.history, context);
            self.hint_arrived();
        }
        let Some(hint) = self.coach_view.hint() else {
            return;
        };
        self.following = Following::No;
        if let Hint::Solvable(advice) = hint {
            let trip = advice.next().to_vec();
            self.refusal = self.play(&trip, context).err().map(|it| it.1);
            if throughout {
                self.cause = crate::play::achievement::ChangeCause::Solution;
            }
            if throughout && !self.history().is_won() {
                self.following = Following::Throughout(self.view.rests_at() + BEAT);
            }
        } else if let Some(keep) = hint.rewind().filter(|_| !throughout) {
            self.view.settle();
            self.travel(|history| history.rewind(keep.moves));
        }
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

    /// Draws the board, with what the session has to say ahead of the hud's own notes.
    pub fn draw(&mut self, mut hud: Hud, area: Rect, buffer: &mut Buffer, context: &Context) {
        let history = &self.view.history;
        let warning = self.warning.as_ref();
        let warning = warning.filter(|_| context.settings.warnings && !self.coach_view.is_active());
        let mut marks = self.coach_view.marks(history);
        let mut pointer = marks.first().filter(|it| it.1 == Mark::Hint).map(|it| it.0);
        marks.extend(warning.map_or_else(Vec::new, marks::trouble));
        if !history.is_won() && !self.is_solving() {
            for (at, mark) in G::hand_marks(&self.hand, history) {
                let is_cursor = mark == Mark::Cursor;
                if is_cursor || mark == Mark::Chosen {
                    pointer = Some(at);
                }
                if !(is_cursor && marks.contains(&(at, Mark::Hint))) {
                    marks.push((at, mark));
                }
            }
        }

        let solving = match self.following {
            Following::Throughout(_) => Some("Playing the solution. Move to take over."),
            Following::Paused => Some("Paused. Move to take over."),
            Following::No | Following::Once => None,
        };
        let advise = |trouble: &Explanation| {
            let [undo, hint] = [Action::Undo, Action::Hint].map(|it| context.keymap.label(it));
            let (reason, push) = (wording::reason(trouble), G::PUSH_NOUNS[0]);
            if history.played().is_empty() {
                return format!("This level cannot be solved at all: {reason}.");
            }
            format!(
                "This can no longer be won: {reason}. Press {undo} to undo, or {hint} to find the losing {push}."
            )
        };
        let notes = [
            (self.refusal.as_deref()).map(|why| Note::new(Ink::Accent, capitalized(why) + ".")),
            self.coach_view.note(history, &context.keymap),
            solving.map(|text| Note::new(Ink::Hint, text)),
            (warning.filter(|_| !self.is_moving())).map(|it| Note::new(Ink::Danger, advise(it))),
        ];
        hud.notes.splice(0..0, notes.into_iter().flatten());

        if let Some(view) = &mut self.coach_view.loss_view {
            return view.draw(hud, area, buffer, context);
        }

        let shaded = &mut self.view.dead_squares;
        if !context.settings.dead_squares {
            *shaded = None;
        } else if shaded.is_none() {
            *shaded = history
                .level()
                .dead_squares(self.coach_view.coach.inspector());
        }
        self.view
            .draw(hud, (marks, pointer), area, buffer, &context.theme);
    }
}
