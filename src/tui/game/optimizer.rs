//! Shortening a saved solution in the background, and what came of it.

use super::Playable;
use crate::search::Solution;
use crate::sokoban::optimize::{Cost, Metric};
use crate::tui::context::Context;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;

/// Most of what can be gained comes in this time, and asking again goes on from there.
const SECONDS: f64 = 3.0;

pub struct Optimizer<G: Playable> {
    level: G,
    metric: Metric,
    job: Option<Job<Solution<G::Move>>>,
    before: Vec<G::Played>,
    /// The best so far, once that is not what it began with.
    after: Option<Vec<G::Played>>,
    /// Whether the last run found anything shorter.
    has_gained: bool,
    is_optimal: bool,
    is_kept: bool,
}

impl<G: Playable> Optimizer<G> {
    /// What `metric` compares solutions by.
    pub fn cost(played: &[G::Played], metric: Metric) -> Cost {
        metric.cost_of(played.len(), G::pushes(played))
    }

    /// `None` unless the moves win, in a game whose solutions differ in length.
    pub fn new(level: &G, moves: &[G::Move]) -> Option<Self> {
        Some(Self {
            before: G::SHORTENER.and_then(|_| level.winning_part(moves))?,
            level: level.clone(),
            metric: Metric::Moves,
            job: None,
            after: None,
            has_gained: false,
            is_optimal: false,
            is_kept: false,
        })
    }

    /// What starts a run, or stops the one under way.
    pub fn commands(optimizer: Option<&Self>) -> Vec<Command> {
        match G::SHORTENER {
            None => Vec::new(),
            Some(_) if optimizer.is_some_and(Self::is_running) => {
                vec![Command::main([Action::Back], "stop")]
            }
            Some(_) => vec![
                Command::main([Action::ShortenMoves], "shorten"),
                Command::extra([Action::ShortenPushes], "shorten by pushes"),
            ],
        }
    }

    /// Starts a run, from the best so far.
    pub fn run(&mut self, metric: Metric, context: &Context) {
        let (level, moves) = (self.level.clone(), self.moves());
        (self.metric, self.has_gained) = (metric, false);
        self.job = G::SHORTENER.map(|shorten| {
            context.spawn(SECONDS, move |budget| {
                shorten(&level, &moves, metric, budget)
            })
        });
    }

    /// The shorter solution, if one has been found.
    pub fn gain(&self) -> Option<&[G::Played]> {
        self.after.as_deref()
    }

    fn best(&self) -> &[G::Played] {
        self.after.as_ref().unwrap_or(&self.before)
    }

    /// The best solution so far.
    pub fn moves(&self) -> Vec<G::Move> {
        self.best().iter().copied().map(G::action).collect()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Ends the run early, with what it has.
    pub fn hurry(&self) {
        self.job.iter().for_each(Job::hurry);
    }

    /// A shorter solution, as it arrives. On a level that has a record it is kept, as assisted.
    pub fn update(&mut self, context: &Context) -> Option<Vec<G::Move>> {
        let Solution { moves, optimal } = Job::finish(&mut self.job)?;
        self.is_optimal = optimal;
        let (level, progress) = (&self.level, &context.progress);
        let cost = |played: &[_]| Self::cost(played, self.metric);
        let played = level.winning_part(&moves);
        let played = played.filter(|it| cost(it) < cost(self.best()))?;
        self.is_kept = progress.keep_shortened(level, &played);
        (self.after, self.has_gained) = (Some(played), true);
        Some(self.moves())
    }

    pub fn figures(&self) -> Vec<(&'static str, String)> {
        let figure = |played: &[_]| G::length(played.len(), ", ", G::pushes(played));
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
        let result = match (self.has_gained, self.is_kept) {
            (true, true) => "Shortened, and kept as an assisted record.",
            (true, false) => "Shortened.",
            (false, _) => "Nothing shorter was found.",
        };
        let outlook = match self.is_optimal {
            true => format!("No solution has fewer {noun}."),
            false => format!("Press {} to look further.", keymap.label(action)),
        };
        Note::new(Ink::Good, format!("{result} {outlook}"))
    }
}
