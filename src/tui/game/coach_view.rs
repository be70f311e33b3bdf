//! The coach as the player meets it: a search in the background, then a hint in two grades.

use std::iter;
use std::time::Instant;

use super::{Playable, heading};
use crate::grid::Square;
use crate::play::{Coach, Hint, History};
use crate::tui::background_search::BackgroundSearch;
use crate::tui::board::Mark;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;
use crate::wording;

/// Everything here is about the position at the time of asking, and is dropped when that changes.
pub struct CoachView<G: Playable> {
    pub coach: Coach<G>,
    search: Option<BackgroundSearch<Hint<G>>>,
    hint: Option<Hint<G>>,
    /// Whether to show where the piece goes.
    detailed: bool,
}

impl<G: Playable> CoachView<G> {
    pub fn new(level: &G) -> Self {
        Self {
            coach: Coach::new(level),
            search: None,
            hint: None,

            detailed: false,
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
            return self.think_longer(context);
        }
        self.hint = self.coach.recall(history);
        if self.hint.is_none() {
            let mut search = self.coach.think(history);
            let run = move |budget: &_| search.run(budget);
            self.search = Some(BackgroundSearch::start(run, Hint::is_unfinished, context));
        }
    }

    fn can_think_longer(&self) -> bool {
        self.search
            .as_ref()
            .is_some_and(BackgroundSearch::can_think_longer)
    }

    pub fn think_longer(&mut self, context: &Context) {
        if let Some(search) = self.search.as_mut().filter(|it| it.can_think_longer()) {
            self.hint = None;
            search.think_longer(context);
        }
    }

    pub fn dismiss(&mut self) {
        (self.search, self.hint, self.detailed) = (None, None, false);
    }

    /// Returns whether a search has just ended.
    pub fn update(&mut self, context: &mut Context) -> bool {
        let Some(search) = self.search.as_mut().filter(|it| it.is_running()) else {
            return false;
        };
        self.hint = search.take_answer(context);
        !search.is_running()
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.search.as_ref()?.wake_at()
    }

    /// What can be done about the hint on show.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        match &self.hint {
            Some(Hint::Solvable(_)) => {
                commands.push(Command::main([Action::Confirm], "play it"));
                if !self.detailed {
                    commands.push(Command::main([Action::Hint], "show where"));
                }
            }
            Some(hint) if hint.rewind().is_some() => {
                commands.push(Command::main([Action::Confirm], "rewind"));
            }
            None if self.is_thinking() => {
                commands.push(Command::main([Action::Confirm], "play when found"));
            }
            _ => {}
        }
        if self.can_think_longer() {
            commands.push(Command::main([Action::ThinkLonger], "think longer"));
        }
        commands
    }

    pub fn note(&self, keymap: &Keymap) -> Option<Note> {
        if let Some(progress) = self.search.as_ref().and_then(BackgroundSearch::progress) {
            return Some(Note::new(Ink::Hint, progress));
        }
        let hint = self.hint.as_ref()?;
        let (ink, mut text) = match hint {
            Hint::Solvable(advice) if self.detailed => {
                (Ink::Hint, wording::directions(&advice.trip))
            }
            Hint::Solvable(_) => (Ink::Hint, hint.message()),
            Hint::Won => (Ink::Good, hint.message()),
            Hint::Dead(_) => (Ink::Danger, hint.message()),
            Hint::Unknown(_) => (Ink::Accent, hint.message()),
        };
        if hint.rewind().is_some() {
            let place = match hint {
                Hint::Dead(loss) if loss.exact => "just before it",
                _ => "there",
            };
            text += &format!(" {} rewinds to {place}.", keymap.label(Action::Confirm));
        }
        if self.can_think_longer() {
            text += &format!(
                " Press {} to think longer.",
                keymap.label(Action::ThinkLonger)
            );
        }
        Some(Note::new(ink, text))
    }

    /// The squares that the hint is about, the one to look at first.
    pub fn marks(&self) -> Vec<(Square, Mark)> {
        match &self.hint {
            Some(Hint::Solvable(advice)) => {
                let trip = &advice.trip;
                let mut marks = vec![(trip.piece, Mark::Hint)];
                if self.detailed {
                    let squares: Vec<_> = iter::once(&trip.piece).chain(&trip.route).collect();
                    // Each arrow points the way out of its square, and the last the way in.
                    let path = (1..squares.len()).filter_map(|index| {
                        let from = index.min(squares.len() - 2);
                        let way = heading(*squares[from], *squares[from + 1])?;
                        Some((*squares[index], Mark::Path(way)))
                    });
                    marks.extend(G::trip_marks(trip, path.collect()));
                }
                marks
            }
            Some(Hint::Dead(loss)) => blame(&loss.trouble.squares),
            _ => Vec::new(),
        }
    }
}

pub fn blame(squares: &[Square]) -> Vec<(Square, Mark)> {
    squares.iter().map(|&at| (at, Mark::Blame)).collect()
}
