//! The coach as the player meets it: a search in the background, and then its answer in words and
//! marks. [`Coaching`] decides what each request gives.

use super::ghost_play::{GhostPlay, MarkedBoard};
use super::marks::{self, Marks};
use super::{LossView, Playable};
use crate::grid::{Orientation, Square};
use crate::play::{ClueStatus, Coach, Coaching, Detail, Doubt, Hint, History};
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
    coaching: Coaching<G>,
    /// These are about the position at the time of asking, and are dropped when that changes.
    search: Option<BackgroundSearch<Hint<G>>>,
    loss_view: Option<LossView<G>>,
    /// The furthest attempt of a search that ran out.
    guess: Option<GhostPlay<G>>,
    /// Improves the plan while the player makes the hinted trip.
    polishing: Option<Job<()>>,
}

impl<G: Playable> CoachView<G> {
    pub fn new(coach: &Coach<G>) -> Self {
        Self {
            coaching: Coaching::new(coach.clone()),
            search: None,
            loss_view: None,
            guess: None,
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

    /// Whether there is advice on show or on its way. That a level is won is no advice.
    pub fn is_active(&self) -> bool {
        self.is_thinking() || self.hint().is_some_and(|hint| !matches!(hint, Hint::Won))
    }

    /// Asks for a hint, or for more of the one on show.
    pub fn ask(&mut self, history: &History<G>, context: &Context) {
        if !self.is_active() {
            return self.request(history, true, context);
        }
        if let Some(guess) = &mut self.guess {
            return guess.toggle(context);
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
                let (coach, mut next) = (self.coaching.coach().clone(), history.position().clone());
                _ = history.level().replay(&mut next, advice.next());
                self.polishing = Some(
                    context.spawn(POLISHING_SECONDS, move |budget| coach.polish(&next, budget)),
                );
            }
            Hint::Dead(loss) => {
                self.loss_view = Some(LossView::new(
                    self.coaching.coach(),
                    &history.moves(),
                    loss.clone(),
                ));
            }
            Hint::Unknown(Doubt {
                guess: Some(guess), ..
            }) => {
                let play = GhostPlay::new(history.level(), &history.moves(), &guess.moves);
                self.guess = Some(play).filter(GhostPlay::has_moves);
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
            (self.loss_view, self.guess) = (None, None);
            search.think_longer(context);
        }
    }

    pub fn dismiss(&mut self) {
        (self.search, self.loss_view, self.guess) = (None, None, None);
        self.coaching.dismiss();
    }

    /// Returns whether a search has just ended.
    pub fn update(&mut self, history: &History<G>, context: &Context) -> bool {
        let Some(search) = self.search.as_mut().filter(|it| it.is_running()) else {
            return false;
        };
        if let Some(hint) = search.take_answer() {
            self.show(hint, history, context);
        }
        !self.is_thinking()
    }

    /// What can be done about the hint on show.
    pub fn commands(&self) -> Vec<Command> {
        let confirm = match self.hint() {
            Some(Hint::Solvable(_)) if self.shown_piece().is_none() => Some("play a move"),
            Some(Hint::Solvable(_)) => Some("play it"),
            Some(hint) => hint.rewind().map(|_| "rewind"),
            None => self.is_thinking().then_some("play when found"),
        };
        let detail = self.coaching.advice().map(|(_, detail)| detail);
        let more = match (detail, &self.loss_view, &self.guess) {
            (_, _, Some(guess)) if guess.is_playing_out() => Some("back to my board"),
            (_, _, Some(_)) => Some("show its attempt"),
            _ if self.can_think_longer() => None,
            (Some(Detail::Clue), ..) => Some("show what to move"),
            (Some(Detail::Piece), ..) => Some("show where"),
            (_, Some(view), _) if view.is_playing_out() => Some("show the cause"),
            (_, Some(view), _) if view.has_attempt() => Some("play it out"),
            _ => None,
        };
        let longer = self.can_think_longer().then_some("think longer");
        let labels = [
            (Action::Confirm, confirm),
            (Action::Hint, more),
            (Action::ThinkLonger, longer),
        ];
        let command = |(action, label): (_, Option<_>)| Some(Command::main([action], label?));
        labels.into_iter().filter_map(command).collect()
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
        let ink = match hint {
            Hint::Solvable(_) => Ink::Hint,
            Hint::Won => Ink::Good,
            Hint::Dead(_) => Ink::Danger,
            Hint::Unknown(_) => Ink::Accent,
        };
        let played_out = (self.loss_view.as_ref().and_then(LossView::attempt_note))
            .or_else(|| self.guess.as_ref()?.note(wording::GUESS_END.into()));
        let mut text = played_out.unwrap_or_else(|| self.words(hint, history, orientation));
        if let Some(view) = self.loss_view.as_ref().filter(|it| !it.is_playing_out()) {
            text.extend(view.legend().map(|legend| format!(" {legend}")));
        }
        if self.can_think_longer() {
            text += &format!(
                " Press {} to think longer.",
                keymap.label(Action::ThinkLonger)
            );
        }
        Some(Note::new(ink, text))
    }

    fn words(&self, hint: &Hint<G>, history: &History<G>, orientation: Orientation) -> String {
        let verdict = wording::hint(hint);
        match (hint, self.coaching.advice()) {
            (_, Some((advice, Detail::Path))) => Some(wording::directions_in(advice, orientation)),
            (_, Some((advice, Detail::Clue))) => (advice.clue.as_ref()).map(|clue| {
                format!(
                    "This can still be won. {}",
                    wording::clue(clue, orientation)
                )
            }),
            (Hint::Dead(_), _) => wording::loss_and_its_board(hint, history.played().len()),
            (Hint::Unknown(doubt), _) => (doubt.guess.as_ref().and_then(wording::guess))
                .map(|guess| format!("{verdict} {guess}")),
            _ => None,
        }
        .unwrap_or(verdict)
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
        self.coaching
            .coach()
            .warning(history.position())
            .is_none()
            .then_some(note)
    }

    /// The marks on the player's own board. While a hint is on show, the first is the one to look at.
    pub fn marks(&self, history: &History<G>) -> Marks {
        let pieces = Vec::from_iter(G::pieces(history.position()));
        if let Some((advice, Detail::Clue)) = self.coaching.advice() {
            let clue = advice.clue.iter();
            return clue.flat_map(|clue| marks::clue(clue, &pieces)).collect();
        }
        let mut marks = match (self.hint(), self.coaching.advice()) {
            (_, Some((advice, detail))) => [
                marks::trip::<G>(&advice.trip, detail == Detail::Path),
                marks::purpose(&advice.purpose),
            ]
            .concat(),
            (
                Some(Hint::Unknown(Doubt {
                    guess: Some(guess), ..
                })),
                _,
            ) => {
                let goals = guess.goal_order.iter().copied();
                marks::numbered(goals.filter(|goal| !pieces.contains(goal)))
            }
            _ => (self.coaching.ruled_out(history).flat_map(marks::ruled_out)).collect(),
        };
        // A path ends in an outline of its own, which the clue's would be taken for.
        let has_path = matches!(self.coaching.advice(), Some((_, Detail::Path)));
        if !has_path && let Some((clue, ClueStatus::Open)) = self.coaching.clue(history) {
            marks.extend(marks::reminder(&clue.fact));
        }
        marks
    }

    /// The board that takes the place of the player's while the hint is on one.
    pub fn own_board(&mut self) -> Option<MarkedBoard<'_, G>> {
        if let Some(view) = &mut self.loss_view {
            return Some(view.marked_board());
        }
        let guess = self.guess.as_mut().filter(|it| it.is_playing_out())?;
        Some((guess, Default::default()))
    }
}
