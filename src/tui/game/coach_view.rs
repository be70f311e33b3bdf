//! The coach as the player meets it: a search in the background, and then its answer in words and
//! marks. [`Coaching`] decides what each request gives.

use std::time::Instant;

use super::marks::{self, Marks};
use super::{LossView, Playable};
use crate::grid::{Orientation, Square};
use crate::play::{Advice, ClueStatus, Coach, Coaching, Detail, Hint, History};
use crate::tui::background_search::BackgroundSearch;
use crate::tui::context::Context;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;
use crate::wording;

/// How long the rest of the plan is polished after each hint, unless it is done sooner.
const POLISHING_SECONDS: f64 = 2.0;

pub struct CoachView<G: Playable> {
    coach: Coach<G>,
    coaching: Coaching<G>,
    /// These are about the position at the time of asking, and are dropped when that changes.
    search: Option<BackgroundSearch<Hint<G>>>,
    pub loss_view: Option<LossView<G>>,
    /// Improves the plan while the player makes the hinted trip.
    polishing: Option<Job<()>>,
}

impl<G: Playable> CoachView<G> {
    pub fn new(coach: &Coach<G>) -> Self {
        let coach = coach.clone();
        Self {
            coaching: Coaching::new(coach.clone()),
            coach,
            search: None,
            loss_view: None,
            polishing: None,
        }
    }

    pub fn hint(&self) -> Option<&Hint<G>> {
        self.coaching.hint()
    }

    /// The piece to move, once the hint has given it away.
    pub fn shown_piece(&self) -> Option<Square> {
        let (advice, detail) = self.coaching.advice()?;
        (detail >= Detail::Piece).then_some(advice.trip.piece)
    }

    pub fn is_thinking(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(BackgroundSearch::is_running)
    }

    pub fn is_active(&self) -> bool {
        self.is_thinking() || self.hint().is_some()
    }

    /// Asks for a hint, or for more of the one on show.
    pub fn ask(&mut self, history: &History<G>, context: &Context) {
        if !self.is_active() {
            return self.request(history, true, context);
        }
        self.coaching.request_more();
        self.think_longer(context);
        if let Some(view) = &mut self.loss_view {
            view.toggle_attempt(context);
        }
    }

    /// Asks for a hint that is to be played at once, and so needs no clue.
    pub fn ask_for_move(&mut self, history: &History<G>, context: &Context) {
        self.request(history, false, context);
    }

    fn request(&mut self, history: &History<G>, wants_clue: bool, context: &Context) {
        match self.coaching.request(history, wants_clue) {
            Ok(hint) => self.show(hint, history, context),
            Err(search) => {
                self.search = Some(BackgroundSearch::start(
                    search,
                    Hint::is_unfinished,
                    context,
                ));
            }
        }
    }

    fn show(&mut self, hint: Hint<G>, history: &History<G>, context: &Context) {
        match &hint {
            Hint::Solvable(advice) if !advice.optimal => {
                let (coach, mut next) = (self.coach.clone(), history.position().clone());
                _ = history.level().replay(&mut next, advice.next());
                self.polishing = Some(
                    context.spawn(POLISHING_SECONDS, move |budget| coach.polish(&next, budget)),
                );
            }
            Hint::Dead(loss) => {
                self.loss_view = Some(LossView::new(&self.coach, &history.moves(), loss.clone()));
            }
            _ => {}
        }
        self.coaching.show(hint, history);
    }

    /// Keeps the clue or the losing push of the hint on show, to draw after the hint has gone.
    pub fn remember(&mut self, history: &History<G>) {
        self.coaching.remember(history);
    }

    fn can_think_longer(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(BackgroundSearch::can_think_longer)
    }

    pub fn think_longer(&mut self, context: &Context) {
        if let Some(search) = self.search.as_mut().filter(|it| it.can_think_longer()) {
            self.coaching.withdraw();
            self.loss_view = None;
            search.think_longer(context);
        }
    }

    pub fn dismiss(&mut self) {
        (self.search, self.loss_view) = (None, None);
        self.coaching.dismiss();
    }

    /// Returns whether a search has just ended.
    pub fn update(&mut self, history: &History<G>, context: &mut Context) -> bool {
        self.loss_view.iter_mut().for_each(LossView::update);
        let Some(search) = self.search.as_mut().filter(|it| it.is_running()) else {
            return false;
        };
        if let Some(hint) = search.take_answer(context) {
            self.show(hint, history, context);
        }
        !self.is_thinking()
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let thinking = self.search.as_ref().and_then(BackgroundSearch::wake_at);
        thinking.or_else(|| self.loss_view.as_ref()?.wake_at())
    }

    /// What can be done about the hint on show.
    pub fn commands(&self) -> Vec<Command> {
        let confirm = match self.hint() {
            Some(Hint::Solvable(_)) if self.shown_piece().is_none() => Some("play a move"),
            Some(Hint::Solvable(_)) => Some("play it"),
            Some(hint) => hint.rewind().map(|_| "rewind"),
            None => self.is_thinking().then_some("play when found"),
        };
        let more = match (self.coaching.advice(), &self.loss_view) {
            _ if self.can_think_longer() => Some((Action::ThinkLonger, "think longer")),
            (Some((_, Detail::Clue)), _) => Some((Action::Hint, "show what to move")),
            (Some((_, Detail::Piece)), _) => Some((Action::Hint, "show where")),
            (_, Some(view)) if view.is_playing_out() => Some((Action::Hint, "show the cause")),
            (_, Some(view)) if view.has_attempt() => Some((Action::Hint, "play it out")),
            _ => None,
        };
        let commands = confirm
            .map(|label| (Action::Confirm, label))
            .into_iter()
            .chain(more);
        commands
            .map(|(action, label)| Command::main([action], label))
            .collect()
    }

    pub fn note(
        &self,
        history: &History<G>,
        orientation: Orientation,
        keymap: &Keymap,
    ) -> Option<Note> {
        if let Some(progress) = self.search.as_ref().and_then(BackgroundSearch::progress) {
            return Some(Note::new(Ink::Hint, progress));
        }
        let Some(hint) = self.hint() else {
            return self.lasting_note(history, orientation, keymap);
        };
        let (ink, mut text) = match (hint, self.coaching.advice()) {
            (
                _,
                Some((
                    Advice {
                        clue: Some(clue), ..
                    },
                    Detail::Clue,
                )),
            ) => {
                let clue = wording::clue(clue, orientation);
                (Ink::Hint, format!("This can still be won. {clue}"))
            }
            (_, Some((advice, Detail::Path))) => {
                (Ink::Hint, wording::directions_in(advice, orientation))
            }
            (Hint::Solvable(_), _) => (Ink::Hint, wording::hint(hint)),
            (Hint::Won, _) => (Ink::Good, wording::hint(hint)),
            (Hint::Dead(loss), _) => {
                let attempt = self.loss_view.as_ref().and_then(LossView::attempt_note);
                let board = wording::board_on_show::<G>(loss, history.played().len());
                let text = attempt.unwrap_or_else(|| match board {
                    Some(board) => format!("{board} {}", wording::hint(hint)),
                    None => wording::hint(hint),
                });
                (Ink::Danger, text)
            }
            (Hint::Unknown(_), _) => (Ink::Accent, wording::hint(hint)),
        };
        if hint.rewind().is_some() {
            text += &format!(" {} rewinds.", keymap.label(Action::Confirm));
        }
        if self.can_think_longer() {
            text += &format!(
                " Press {} to think longer.",
                keymap.label(Action::ThinkLonger)
            );
        }
        Some(Note::new(ink, text))
    }

    /// What there is to say between hints. A warning matters more than a clue, and takes its place.
    fn lasting_note(
        &self,
        history: &History<G>,
        orientation: Orientation,
        keymap: &Keymap,
    ) -> Option<Note> {
        if self.coaching.ruled_out(history).next().is_some() {
            let (push, key) = (G::PUSH_NOUNS[0], keymap.label(Action::Hint));
            let text =
                format!("The crossed-out {push} loses. Look for a better one, or press {key}.");
            return Some(Note::new(Ink::Accent, text));
        }
        let (clue, status) = self.coaching.clue(history)?;
        let note = match status {
            ClueStatus::Open => {
                Note::new(Ink::Wall, wording::clue_reminder(&clue.fact, orientation))
            }
            _ => Note::new(Ink::Good, wording::CLUE_MET),
        };
        self.coach
            .warning(history.position())
            .is_none()
            .then_some(note)
    }

    /// The marks on the player's own board.
    pub fn marks(&self, history: &History<G>) -> Marks {
        let open_clue = match self.coaching.clue(history) {
            Some((clue, ClueStatus::Open)) => marks::clue(&clue.fact),
            _ => Marks::new(),
        };
        match self.coaching.advice() {
            Some((_, Detail::Clue)) => open_clue,
            Some((advice, detail)) => [
                marks::trip::<G>(&advice.trip, detail == Detail::Path),
                marks::purpose(&advice.purpose),
            ]
            .concat(),
            None => {
                let ruled_out = self.coaching.ruled_out(history).flat_map(marks::ruled_out);
                open_clue.into_iter().chain(ruled_out).collect()
            }
        }
    }
}
