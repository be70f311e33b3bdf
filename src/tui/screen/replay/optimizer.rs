//! Shortening a saved solution in the background, and what came of it.

use std::time::Instant;

use crate::search::Solution;
use crate::sokoban::optimize::Metric;
use crate::store::Win;
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;
use crate::wording::count;

/// Most of what can be gained comes in this time, and asking again goes on from there.
const SECONDS: f64 = 3.0;

/// What `metric` compares solutions by.
pub fn cost<G: Playable>(played: &[G::Played], metric: Metric) -> (usize, usize) {
    match metric {
        Metric::Moves => (played.len(), G::pushes(played)),
        Metric::Pushes => (G::pushes(played), played.len()),
    }
}

pub struct Optimizer<G: Playable> {
    metric: Metric,
    job: Option<Job<Solution<G::Move>>>,
    before: Vec<G::Played>,
    /// The best so far, once that is not what it began with.
    after: Option<Vec<G::Played>>,
    is_optimal: bool,
    is_kept: bool,
}

impl<G: Playable> Optimizer<G> {
    /// `None` in a game whose solutions are all equally long.
    pub fn start(level: &G, moves: &[G::Move], metric: Metric, context: &Context) -> Option<Self> {
        let (shorten, before) = (G::SHORTENER?, level.winning_part(moves)?);
        let (level, moves) = (level.clone(), moves.to_vec());
        let work = move |budget: &_| shorten(&level, &moves, metric, budget);
        Some(Self {
            metric,
            job: Some(context.spawn(SECONDS, work)),
            before,
            after: None,
            is_optimal: false,
            is_kept: false,
        })
    }

    /// Has this run go on from an earlier one's result, and be compared with what that began with.
    pub fn follow(&mut self, earlier: Self) {
        self.after = Some(std::mem::replace(&mut self.before, earlier.before));
        self.is_kept = earlier.is_kept;
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Ends the run early, with what it has.
    pub fn hurry(&self) {
        self.job.iter().for_each(Job::hurry);
    }

    /// A shorter solution, as it arrives. On a level that the player has solved it is kept.
    pub fn update(&mut self, level: &G, context: &mut Context) -> Option<Vec<G::Move>> {
        let warn = |crash: &_| context.notices.warn(format!("{crash}"));
        let Solution { moves, optimal } = Job::finish(&mut self.job)?.inspect_err(warn).ok()?;
        self.is_optimal = optimal;
        let best = cost::<G>(self.after.as_ref().unwrap_or(&self.before), self.metric);
        let played = level
            .winning_part(&moves)
            .filter(|it| cost::<G>(it, self.metric) < best)?;
        let progress = &context.progress;
        self.is_kept =
            progress.record(level.id()).is_solved() && progress.record_win(level, &played, true);
        self.after = Some(played);
        Some(moves)
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.job.as_ref().map(Job::next_frame)
    }

    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let figure = |played: &Vec<G::Played>| {
            let Win { moves, pushes, .. } = Win::new::<G>(played);
            format!(
                "{}, {}",
                count(moves, ["move", "moves"]),
                count(pushes, G::PUSH_NOUNS)
            )
        };
        let after = self.after.as_ref().map(|it| ("After", figure(it)));
        [("Before", figure(&self.before))]
            .into_iter()
            .chain(after)
            .collect()
    }

    pub fn note(&self, keymap: &Keymap) -> Note {
        if let Some(job) = &self.job {
            return Note::new(Ink::Hint, job.progress("Shortening"));
        }
        let (noun, action) = match self.metric {
            Metric::Moves => ("moves", Action::ShortenMoves),
            Metric::Pushes => ("pushes", Action::ShortenPushes),
        };
        let result = match (&self.after, self.is_kept) {
            (Some(_), true) => "Shortened, and kept as an assisted record.",
            (Some(_), false) => "Shortened.",
            (None, _) => "Nothing shorter was found.",
        };
        let outlook = match self.is_optimal {
            true => format!("No solution has fewer {noun}."),
            false => format!("Press {} to look further.", keymap.label(action)),
        };
        Note::new(Ink::Good, format!("{result} {outlook}"))
    }
}
