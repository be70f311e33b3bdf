//! The coach as the player meets it: a search in the background, then a hint in two grades.

use std::time::Instant;

use super::marks::{self, Marks};
use super::{LossView, Playable};
use crate::grid::{Orientation, Square};
use crate::play::{Coach, Hint, HintSearch, History, Trip};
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
    pub coach: Coach<G>,
    /// These are about the position at the time of asking, and are dropped when that changes.
    search: Option<BackgroundSearch<Hint<G>>>,
    hint: Option<Hint<G>>,
    pub loss_view: Option<LossView<G>>,
    /// Whether to show where the piece goes.
    detailed: bool,
    /// Improves the plan while the player makes the hinted trip.
    polishing: Option<Job<()>>,
    ruled_out: Vec<LosingPush>,
}

struct LosingPush {
    /// Where the pieces stood before it.
    pieces: Vec<Square>,
    trip: Trip,
    /// The hint that named it did not count as help, so an unaided attempt may see it too.
    is_free: bool,
}

impl<G: Playable> CoachView<G> {
    pub fn new(level: &G) -> Self {
        Self {
            coach: Coach::new(level),
            search: None,
            hint: None,
            loss_view: None,
            detailed: false,
            polishing: None,
            ruled_out: Vec::new(),
        }
    }

    pub fn hint(&self) -> Option<&Hint<G>> {
        self.hint.as_ref()
    }

    pub fn is_thinking(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(BackgroundSearch::is_running)
    }

    pub fn is_active(&self) -> bool {
        self.is_thinking() || self.hint.is_some()
    }

    /// Asks for a hint, or for more of the one on show.
    pub fn ask(&mut self, history: &History<G>, context: &Context) {
        if self.is_active() {
            self.detailed = true;
            self.think_longer(context);
            self.loss_view
                .iter_mut()
                .for_each(|view| view.toggle_attempt(context));
        } else if let Some(hint) = self.coach.recall(history) {
            self.show(hint, history, context);
        } else {
            let mut search = HintSearch::new(&self.coach, &history.moves());
            let run = move |budget: &_| search.run(budget);
            self.search = Some(BackgroundSearch::start(run, Hint::is_unfinished, context));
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
        self.hint = Some(hint);
    }

    /// Keeps the losing push of the hint on show, to cross it out after the rewind.
    pub fn rule_out(&mut self, history: &History<G>) {
        if let Some(Hint::Dead(loss)) = &self.hint
            && let (Some(keep), Some(trip)) = (loss.keep, &loss.losing_push)
            && loss.is_exact()
        {
            let before = History::after(history.level(), &history.moves()[..keep.moves]);
            self.ruled_out.push(LosingPush {
                pieces: G::pieces(before.position()).collect(),
                trip: trip.clone(),
                is_free: !history.is_assisted(),
            });
        }
    }

    fn can_think_longer(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(BackgroundSearch::can_think_longer)
    }

    pub fn think_longer(&mut self, context: &Context) {
        if let Some(search) = self.search.as_mut().filter(|it| it.can_think_longer()) {
            (self.hint, self.loss_view) = (None, None);
            search.think_longer(context);
        }
    }

    pub fn dismiss(&mut self) {
        (self.search, self.hint, self.loss_view) = (None, None, None);
        self.detailed = false;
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
        let confirm = match &self.hint {
            Some(Hint::Solvable(_)) => Some("play it"),
            Some(hint) => hint.rewind().map(|_| "rewind"),
            None => self.is_thinking().then_some("play when found"),
        };
        let more = match (&self.hint, &self.loss_view) {
            _ if self.can_think_longer() => Some((Action::ThinkLonger, "think longer")),
            (Some(Hint::Solvable(_)), _) if !self.detailed => Some((Action::Hint, "show where")),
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
        let Some(hint) = &self.hint else {
            let (push, key) = (G::PUSH_NOUNS[0], keymap.label(Action::Hint));
            let text =
                format!("The crossed-out {push} loses. Look for a better one, or press {key}.");
            return self
                .ruled_out(history)
                .next()
                .map(|_| Note::new(Ink::Accent, text));
        };
        let attempt = self.loss_view.as_ref().and_then(LossView::attempt_note);
        let (ink, mut text) = match hint {
            Hint::Solvable(advice) if self.detailed => {
                (Ink::Hint, wording::directions_in(advice, orientation))
            }
            Hint::Solvable(_) => (Ink::Hint, wording::hint(hint)),
            Hint::Won => (Ink::Good, wording::hint(hint)),
            Hint::Dead(_) => (Ink::Danger, attempt.unwrap_or_else(|| wording::hint(hint))),
            Hint::Unknown(_) => (Ink::Accent, wording::hint(hint)),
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

    /// A clean attempt is shown no help that another was given.
    fn ruled_out(&self, history: &History<G>) -> impl Iterator<Item = &Trip> {
        let applies = |push: &&LosingPush| {
            (push.is_free || history.is_assisted())
                && G::pieces(history.position()).eq(push.pieces.iter().copied())
        };
        self.ruled_out.iter().filter(applies).map(|push| &push.trip)
    }

    /// The marks on the player's own board.
    pub fn marks(&self, history: &History<G>) -> Marks {
        match &self.hint {
            Some(Hint::Solvable(advice)) => [
                marks::trip::<G>(&advice.trip, self.detailed),
                marks::purpose(&advice.purpose),
            ]
            .concat(),
            _ => self.ruled_out(history).flat_map(marks::ruled_out).collect(),
        }
    }
}
