//! A win: how it compares with par and the records, and the offer to shorten it.
//! It is a part of the play screen, so that undo still works.

use std::time::Instant;

use crate::play::History;
use crate::search::Solution;
use crate::sokoban::optimize::Metric;
use crate::store::Win;
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::{Note, count};

/// Most of what can be gained comes in this time, and asking again goes on from there.
const SHORTENING_SECONDS: f64 = 3.0;

/// Moves and pushes, as Sokoban players write them.
pub fn score(win: &Win) -> String {
    format!("{}/{}", win.moves, win.pushes)
}

pub struct Victory<G: Playable> {
    moves: Vec<G::Move>,
    pushes: usize,
    assisted: bool,
    beat_record: bool,
    shortening: Option<Job<Solution<G::Move>>>,
    /// What the optimiser made of the moves, and its pushes.
    shortened: Option<(Vec<G::Move>, usize)>,
}

impl<G: Playable> Victory<G> {
    pub fn new(history: &History<G>, beat_record: bool) -> Self {
        Self {
            moves: history.moves(),
            pushes: G::pushes(history.played()),
            assisted: history.is_assisted(),
            beat_record,
            shortening: None,
            shortened: None,
        }
    }

    fn gain(&self) -> Option<&(Vec<G::Move>, usize)> {
        let is_better = |it: &&(Vec<_>, usize)| it.0.len() < self.moves.len() || it.1 < self.pushes;
        self.shortened.as_ref().filter(is_better)
    }

    /// What there is to replay, the newest first.
    pub fn solutions(&self) -> Vec<(String, Vec<G::Move>)> {
        let shortened = self.gain().map(|it| ("Shortened".to_owned(), it.0.clone()));
        let own = ("This win".to_owned(), self.moves.clone());
        shortened.into_iter().chain([own]).collect()
    }

    pub fn commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::main([Action::Review], "review"),
            Command::main([Action::Replay], "replay"),
        ];
        if self.shortening.is_some() {
            commands.push(Command::main([Action::Back], "stop"));
        } else if G::SHORTENER.is_some() {
            commands.push(Command::main([Action::ShortenMoves], "shorten"));
            commands.push(Command::extra([Action::ShortenPushes], "shorten by pushes"));
        }
        commands
    }

    /// Returns whether the action was about shortening.
    pub fn act(&mut self, action: Action, history: &History<G>, context: &Context) -> bool {
        let metric = match (action, &self.shortening) {
            (Action::ShortenMoves, _) => Metric::Moves,
            (Action::ShortenPushes, _) => Metric::Pushes,
            (Action::Back, Some(job)) => {
                job.hurry();
                return true;
            }
            _ => return false,
        };
        let level = history.level().clone();
        let moves = self.gain().map_or(&self.moves, |it| &it.0).clone();
        self.shortening = G::SHORTENER.map(|shorten| {
            context.spawn(SHORTENING_SECONDS, move |budget| {
                shorten(&level, &moves, metric, budget)
            })
        });
        true
    }

    pub fn update(&mut self, level: &G, context: &mut Context) {
        match Job::finish(&mut self.shortening) {
            Some(Ok(Solution { moves, .. })) => {
                if let Some(played) = level.winning_part(&moves) {
                    self.shortened = Some((moves, G::pushes(&played)));
                    if self.gain().is_some() {
                        context.progress.record_win(level, &played, true);
                    }
                }
            }
            Some(Err(crash)) => context.notices.warn(crash.to_string()),
            None => {}
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.shortening.as_ref().map(Job::next_frame)
    }

    pub fn notes(&self, par: Option<usize>, keymap: &Keymap) -> Vec<Note> {
        let effort = |moves, pushes| match G::MOVES_ARE_STEPS {
            true => format!(
                "{} and {}",
                count(moves, ["move", "moves"]),
                count(pushes, G::PUSH_NOUNS)
            ),
            false => count(pushes, G::PUSH_NOUNS),
        };
        let star = if self.assisted { "" } else { " ★" };
        let mut verdict = format!("Solved in {}", effort(self.moves.len(), self.pushes));
        verdict += &match par.map(|par| (self.pushes.checked_sub(par), par)) {
            Some((Some(0), _)) => format!(": right on par.{star}"),
            Some((Some(over), par)) => format!(": {over} over the par of {par}."),
            Some((None, par)) => format!(": under the par of {par}.{star}"),
            None => ".".to_owned(),
        };
        verdict += match (self.assisted, self.beat_record) {
            (true, _) => " Recorded as assisted.",
            (false, true) => " A new personal best!",
            (false, false) => "",
        };
        let shortening = match (&self.shortening, self.gain()) {
            (Some(job), _) => Some(job.progress("Shortening")),
            (None, Some((moves, pushes))) => Some(format!(
                "Shortened to {}, and kept as an assisted record. Press {} to watch.",
                effort(moves.len(), *pushes),
                keymap.label(Action::Replay)
            )),
            (None, None) => (self.shortened.as_ref()).map(|_| "Nothing shorter was found.".into()),
        };
        let shortening = shortening.map(|text| Note::new(Ink::Hint, text));
        shortening
            .into_iter()
            .chain([Note::new(Ink::Good, verdict)])
            .collect()
    }
}
