//! The coach as the player meets it: a search in the background, then a hint in two grades.

use std::iter;
use std::thread;
use std::time::Instant;

use super::{Playable, heading};
use crate::grid::Square;
use crate::play::{Coach, Hint, HintSearch, History};
use crate::tui::board::Mark;
use crate::tui::context::Context;
use crate::tui::job::{Job, TimeSpent};
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;

/// Each request to think longer gets this many times the last one's time.
const PATIENCE_GROWTH: f64 = 3.0;

/// A hint, and the search behind it if that could go on.
type Answer<G> = (Hint<G>, Option<HintSearch<G>>);

/// Everything here is about the position at the time of asking, and is dropped when that changes.
pub struct CoachView<G: Playable> {
    pub coach: Coach<G>,
    job: Option<Job<Answer<G>>>,
    hint: Option<Hint<G>>,
    unfinished: Option<HintSearch<G>>,
    /// Whether to show where the piece goes.
    detailed: bool,
    seconds: f64,
    /// What has gone into the search so far.
    effort: TimeSpent,
}

impl<G: Playable> CoachView<G> {
    pub fn new(level: &G) -> Self {
        Self {
            coach: Coach::new(level),
            job: None,
            hint: None,
            unfinished: None,
            detailed: false,
            seconds: 0.0,
            effort: TimeSpent::default(),
        }
    }

    pub fn hint(&self) -> Option<&Hint<G>> {
        self.hint.as_ref()
    }

    pub fn is_thinking(&self) -> bool {
        self.job.is_some()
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
            (self.seconds, self.effort) = (context.settings.hint_seconds, TimeSpent::default());
            self.start(self.coach.think(history), context);
        }
    }

    pub fn think_longer(&mut self, context: &Context) {
        if let Some(thinking) = self.unfinished.take() {
            self.hint = None;
            self.seconds = (self.seconds * PATIENCE_GROWTH).max(context.settings.hint_seconds);
            self.start(thinking, context);
        }
    }

    fn start(&mut self, mut thinking: HintSearch<G>, context: &Context) {
        let job = context.spawn(self.seconds, move |budget| {
            let hint = thinking.run(budget);
            let unfinished = hint.is_unfinished().then_some(thinking);
            (hint, unfinished)
        });
        self.job = Some(job.after(self.effort));
    }

    pub fn dismiss(&mut self) {
        (self.job, self.hint, self.detailed) = (None, None, false);
        // Freeing a large search takes long enough to be felt.
        if let Some(thinking) = self.unfinished.take() {
            thread::spawn(move || drop(thinking));
        }
    }

    /// Returns whether a search has just ended.
    pub fn update(&mut self, context: &mut Context) -> bool {
        self.effort = self.job.as_ref().map_or(self.effort, Job::effort);
        match Job::finish(&mut self.job) {
            None => return false,
            Some(Ok((hint, unfinished))) => (self.hint, self.unfinished) = (Some(hint), unfinished),
            Some(Err(crash)) => context.notices.warn(crash.to_string()),
        }
        true
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.job.as_ref().map(Job::next_frame)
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
        if self.unfinished.is_some() {
            commands.push(Command::main([Action::ThinkLonger], "think longer"));
        }
        commands
    }

    pub fn note(&self, keymap: &Keymap) -> Option<Note> {
        if let Some(job) = &self.job {
            return Some(Note::new(Ink::Hint, job.progress("Thinking")));
        }
        let hint = self.hint.as_ref()?;
        let (ink, mut text) = match hint {
            Hint::Solvable(advice) if self.detailed => (Ink::Hint, advice.directions().to_owned()),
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
        if self.unfinished.is_some() {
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
