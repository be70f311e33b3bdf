//! A win: its stars, how it compares with par and the records, and the offer to shorten it.
//! It is a part of the play screen, so that undo still works.

use std::time::{Duration, Instant};

use crate::collection::GameKind;
use crate::play::History;
use crate::play::achievement::{Stage, Stars, clock_text};
use crate::sokoban::optimize::Metric;
use crate::tui::context::Context;
use crate::tui::game::{Optimizer, Playable};
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::{Banner, Note};
use crate::wording::count;

/// What one win has earned.
#[derive(Default)]
pub struct Earnings {
    pub stars: Stars,
    /// Whether the level counts as solved, by this win or an earlier one.
    pub is_solved: bool,
    pub time: Option<Duration>,
    /// Whether it beat the player's earlier best.
    pub is_best: bool,
    /// What it did for a streak or an endless run.
    pub news: Option<String>,
    pub clears_stage: bool,
    /// A later stage that the player may skip to.
    pub skip: Option<Stage>,
}

pub struct Victory<G: Playable> {
    moves: Vec<G::Move>,
    pushes: usize,
    earnings: Earnings,
    /// There is one once the player has asked for a shorter solution.
    optimizer: Option<Optimizer<G>>,
}

impl<G: Playable> Victory<G> {
    /// For a level that is won as it opens.
    pub fn at_start(history: &History<G>) -> Self {
        let stars = Stars::of_win(history.is_assisted(), false);
        Self::earning(
            history,
            Earnings {
                stars,
                ..Earnings::default()
            },
        )
    }

    pub fn earning(history: &History<G>, earnings: Earnings) -> Self {
        Self {
            moves: history.moves(),
            pushes: G::pushes(history.played()),
            earnings,
            optimizer: None,
        }
    }

    pub fn earnings(&self) -> &Earnings {
        &self.earnings
    }

    /// The optimizer, while it is at work.
    fn shortening(&self) -> Option<&Optimizer<G>> {
        self.optimizer.as_ref().filter(|it| it.is_running())
    }

    /// What there is to replay, the newest first.
    pub fn solutions(&self) -> Vec<(String, Vec<G::Move>)> {
        let shortened = self.optimizer.as_ref().filter(|it| it.gain().is_some());
        let shortened = shortened.map(|it| ("Shortened".to_owned(), it.moves()));
        let own = ("This win".to_owned(), self.moves.clone());
        shortened.into_iter().chain([own]).collect()
    }

    pub fn commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::main([Action::Review], "review"),
            Command::main([Action::Replay], "replay"),
        ];
        if self.shortening().is_some() {
            commands.push(Command::main([Action::Back], "stop"));
        } else if G::SHORTENER.is_some() {
            commands.push(Command::main([Action::ShortenMoves], "shorten"));
            commands.push(Command::extra([Action::ShortenPushes], "shorten by pushes"));
        }
        commands
    }

    /// Returns whether the action was about shortening.
    pub fn act(&mut self, action: Action, history: &History<G>, context: &Context) -> bool {
        let metric = match (action, self.shortening()) {
            (Action::ShortenMoves, _) => Metric::Moves,
            (Action::ShortenPushes, _) => Metric::Pushes,
            (Action::Back, Some(optimizer)) => {
                optimizer.hurry();
                return true;
            }
            _ => return false,
        };
        if self.optimizer.is_none() {
            self.optimizer = Optimizer::new(history.level(), &self.moves);
        }
        if let Some(optimizer) = &mut self.optimizer {
            optimizer.run(metric, context);
        }
        true
    }

    pub fn update(&mut self, context: &mut Context) {
        if let Some(optimizer) = &mut self.optimizer {
            optimizer.update(context);
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.optimizer.as_ref()?.wake_at()
    }

    pub fn banner(&self) -> Banner {
        match (self.earnings.stars, G::GAME) {
            (Stars::None, _) | (_, GameKind::Sokoban) => Banner::Word("SOLVED"),
            (stars, GameKind::Fling) => Banner::Stars(stars.count() as u8),
        }
    }

    pub fn notes(&self, par: Option<usize>, keymap: &Keymap) -> Vec<Note> {
        let skip = self.earnings.skip.as_ref().map(|stage| {
            let key = keymap.label(Action::SkipAhead);
            format!("Too easy? {key} skips ahead to {}.", stage.name)
        });
        let notes = [
            (Ink::Good, Some(self.verdict(par))),
            (Ink::Accent, self.earnings.news.clone()),
            (Ink::Accent, skip),
        ];
        let written = |(ink, text): (_, Option<String>)| Some(Note::new(ink, text?));
        let shortening = self
            .optimizer
            .iter()
            .map(|it| Self::shortening_note(it, keymap));
        shortening
            .chain(notes.into_iter().filter_map(written))
            .collect()
    }

    fn verdict(&self, par: Option<usize>) -> String {
        let Earnings {
            stars,
            time,
            is_best,
            is_solved,
            ..
        } = self.earnings;
        let length = Self::length(self.moves.len(), self.pushes);
        let measure = match par.filter(|_| G::SOLUTIONS_VARY) {
            _ if stars == Stars::None => format!("{length} by the coach"),
            None => time.map_or(length, clock_text),
            Some(par) => match self.pushes.checked_sub(par) {
                Some(0) => format!("{length}: right on par"),
                Some(over) => format!("{length}: {over} over the par of {par}"),
                None => format!("{length}: under the par of {par}"),
            },
        };
        let remark = match (stars, G::GAME) {
            (Stars::None, _) if !is_solved => Some("Win it yourself to make it count."),
            (Stars::Perfect, GameKind::Fling) => Some("Perfect!"),
            (_, GameKind::Fling) => stars.next_step(G::GAME),
            (Stars::Solved, GameKind::Sokoban) => Some("Recorded as assisted."),
            (_, GameKind::Sokoban) => None,
        };
        let mut sentences = vec![format!("Solved in {measure}.")];
        // Fling has its stars in the banner.
        if G::GAME == GameKind::Sokoban && stars.is_solved() && Stars::are_shown(G::GAME, par) {
            sentences.push(stars.to_string());
        }
        sentences.extend(remark.map(String::from));
        sentences.extend(is_best.then(|| "A new personal best!".to_owned()));
        sentences.join(" ")
    }

    fn length(moves: usize, pushes: usize) -> String {
        let pushes = count(pushes, G::PUSH_NOUNS);
        match G::MOVES_ARE_STEPS {
            true => format!("{} and {pushes}", count(moves, ["move", "moves"])),
            false => pushes,
        }
    }

    fn shortening_note(optimizer: &Optimizer<G>, keymap: &Keymap) -> Note {
        let Some(played) = optimizer.gain().filter(|_| !optimizer.is_running()) else {
            return optimizer.note(keymap);
        };
        let (length, key) = (
            Self::length(played.len(), G::pushes(played)),
            keymap.label(Action::Replay),
        );
        Note::new(
            Ink::Hint,
            format!("Shortened to {length}, which counts as assisted. Press {key} to watch."),
        )
    }
}
